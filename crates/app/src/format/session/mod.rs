//! What the game keeps: sessions, settings and the record of drills.
//!
//! Each file is one JSON object whose `cueframe` says what it holds and whose `version` says how.

mod action;
mod motion;
mod opened;
mod position;
pub(crate) mod read;
pub(crate) mod records;
pub(crate) mod settings;
pub(crate) mod trajectory;
mod venue;
mod write;

use std::io::Read;

use cueframe_game_logic::Level;
use glam::DVec3;
use serde_json::Value;

pub(crate) use self::opened::{Opened, open};
pub(crate) use self::write::Writer;
use super::json::{Document, Field, Slot};
use super::problem::{Problem, quoted};
use super::records::{RecordKind, Records};
use super::text::decode;
use crate::session::Seat;

/// The size of the largest file that is read or written.
pub(crate) const MOST_BYTES: usize = 64 << 20;

/// The key that tells these files from scenes and tables.
const MARK: &str = "cueframe";
const KEPT: RecordKind = RecordKind { noun: "saved file", markers: &[MARK] };

/// One kind of file.
#[derive(Clone, Copy)]
struct Format {
    name: &'static str,
    /// Raised whenever an older release could not read all that is written.
    version: u32,
}

const SESSION: Format = Format { name: "session", version: 1 };

impl Format {
    /// A file with these keys, each with its JSON text.
    fn text(self, entries: &[(&str, String)]) -> String {
        let mut text = self.opening();
        for (key, json) in entries {
            text.extend([",\n  \"", key, "\": ", json]);
        }
        text + "\n}\n"
    }

    fn opening(self) -> String {
        format!("{{\n  \"{MARK}\": \"{}\",\n  \"version\": {}", self.name, self.version)
    }

    /// Hands the file's one object to `read`, if it is of this kind.
    fn read<T>(
        self,
        bytes: &[u8],
        read: impl FnOnce(Field) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut records = records_in(bytes, KEPT)?;
        let first = records.next().ok_or_else(|| Problem::new("it is empty"))??;
        let document = Document::parse(&first)?;
        self.check(document.root())?;
        refuse_more(records)?;
        read(document.root())
    }

    /// Comes before all else, since a newer file may well have fields that we do not know.
    fn check(self, root: Field) -> Result<(), Problem> {
        if let Some(mark) = root.slot(MARK).optional()
            && !mark.text()?.trim().eq_ignore_ascii_case(self.name)
        {
            let (found, wanted) = (quoted(mark.text()?), self.name);
            return Err(mark.problem(format_args!("this is a {found} file, not a `{wanted}` file")));
        }
        let Some(field) = root.slot("version").optional() else { return Ok(()) };
        match (whole(field)?, self.version) {
            (0, _) => Err(field.expected("a version from 1")),
            (version, known) if version > known => Err(field.problem(format_args!(
                "version {version} needs a newer Cueframe; this one reads up to version {known}"
            ))),
            _ => Ok(()),
        }
    }
}

fn records_in(bytes: &[u8], kind: RecordKind) -> Result<Records<impl Read>, Problem> {
    Ok(Records::new(decode(bytes).map_err(Problem::new)?, kind).refusing_blank())
}

fn refuse_more(mut rest: Records<impl Read>) -> Result<(), Problem> {
    match rest.next().transpose()? {
        Some(second) => Err(Problem::new("more follows the file's end").on_line(second.line)),
        None => Ok(()),
    }
}

fn whole(field: Field) -> Result<u32, Problem> {
    let number = field.number()?;
    let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number);
    whole.ok_or_else(|| field.expected(&format!("a whole number from 0 to {}", u32::MAX)))
}

/// Which of `count` things, counting from 0. `noun` says what they are.
fn index(field: Field, noun: &str, count: usize) -> Result<usize, Problem> {
    match whole(field)? as usize {
        index if index < count => Ok(index),
        index => Err(field.problem(format_args!(
            "there is no {noun} {index}; there are {count}, counted from 0"
        ))),
    }
}

fn optional<'d, 't, T>(
    slot: Slot<'d, 't>,
    read: impl FnOnce(Field<'d, 't>) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    slot.optional().map(read).transpose()
}

/// The items of a list, of which a missing one has none.
fn each<'d, 't, T>(
    slot: Slot<'d, 't>,
    read: impl FnMut(Field<'d, 't>) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    slot.optional().map_or(Ok(Vec::new()), |list| list.items()?.map(read).collect())
}

/// Whether a vector can be left out and still read back with the same bits.
fn is_blank(vector: DVec3) -> bool {
    vector.to_array().map(f64::to_bits) == [0; 3]
}

fn seat_name(seat: Seat) -> &'static str {
    match seat {
        Seat::Person => "person",
        Seat::Computer(level) => level.name(),
    }
}

fn seats_json(seats: [Seat; 2]) -> Value {
    seats.map(seat_name).into()
}

fn read_seats(list: Field) -> Result<[Seat; 2], Problem> {
    let computers = Level::ALL.iter().copied().map(Seat::Computer);
    let all: Vec<Seat> = std::iter::once(Seat::Person).chain(computers).collect();
    let seats: Result<Vec<Seat>, _> =
        list.items()?.map(|seat| seat.choice("player", &all, seat_name)).collect();
    seats?.try_into().map_err(|_| list.expected("[first, second]"))
}
