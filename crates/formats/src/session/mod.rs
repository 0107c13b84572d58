//! What the game stores: sessions, settings, players, the record of lessons, and trajectories.
//!
//! Each JSON file is one object, whose `cueframe` says what it holds and whose `version` says how.
//! Every number reads back to the same bits, so angles are in radians and balls go by their index.

mod action;
mod error;
pub(crate) mod fixture;
pub mod link;
pub mod message;
mod motion;
mod opened;
pub mod parts;
mod position;
mod prop_motion;
pub mod read;
pub mod records;
pub mod roster;
pub mod seats;
pub mod settings;
pub mod trajectory;
pub(crate) mod write;

use cueframe_game_logic::{Level, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use self::error::MOTION_IDS;
pub use self::error::StoredError;
pub use self::opened::Opened;
pub use self::write::{SplitSession, Writer};
use crate::game::values::{Integer, Word, check_version};
use crate::json::{JsonError, Whole, choose};
use crate::problem::{At, Problem, quoted};
use crate::records::Record;

/// The size of the largest file that is read or written.
pub const MAX_BYTES: usize = 64 << 20;

/// One kind of file.
#[derive(Clone, Copy)]
struct Format {
    name: &'static str,
    /// This is raised whenever an older release could not read all that is written.
    version: u32,
}

const SESSION: Format = Format { name: "session", version: 3 };
/// A session is written as the earliest version that can hold it. This one has no fixture, no
/// stroke as it was meant, no side with points of its own, and no movable prop.
const SESSION_WITHOUT_FIXTURE: u32 = 2;
/// This one has no parts either, and every release reads it.
const SESSION_WITHOUT_PARTS: u32 = 1;

/// A session's file. The reader parses its parts, and the writer has them as finished text.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SessionFile<Fixture, Position, Stroke, Setup, Play> {
    cueframe: Option<Word>,
    version: Option<Whole>,
    /// The names of the [`parts`] that hold the plays before `plays`, oldest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    earlier: Option<Vec<String>>,
    seats: Option<[Word; 2]>,
    seed: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixture: Option<Fixture>,
    /// Which of `venues` the position is on.
    venue: Option<Whole>,
    position: Position,
    stroke: Option<Stroke>,
    venues: Vec<Setup>,
    plays: Option<Vec<Play>>,
}

impl Format {
    /// Parses a file of this kind as a `T`, and gives that to `check`.
    fn read<T: DeserializeOwned, U>(
        self,
        bytes: &[u8],
        check: impl FnOnce(T) -> Result<U, Problem>,
    ) -> Result<U, Problem> {
        #[derive(Deserialize)]
        struct Header {
            cueframe: Option<String>,
            version: Option<Integer>,
        }
        let record = Record::only(bytes, "saved file")?;
        // The header comes first, since a newer file may well have fields that we do not know.
        record.read(|Header { cueframe, version }| match cueframe {
            Some(kind) if !kind.trim().eq_ignore_ascii_case(self.name) => {
                Err(StoredError::OtherKind { found: quoted(&kind), wanted: self.name })
                    .at("cueframe")
            }
            Some(_) | None => check_version(version, self.version),
        })?;
        record.read(check)
    }
}

/// One of `count` things, which are counted from 0. `noun` says what they are.
fn index(Whole(index): Whole, noun: &'static str, count: usize) -> Result<usize, StoredError> {
    let index = index as usize;
    if index < count { Ok(index) } else { Err(StoredError::NoSuchIndex { noun, index, count }) }
}

/// The index of a ball, a segment or another item of a list, none of which has 2³² items.
fn whole(index: usize) -> Whole {
    Whole(index as u32)
}

fn seat_name(seat: Seat) -> &'static str {
    match seat {
        Seat::Person => "person",
        Seat::Computer(level) => level.name(),
    }
}

fn seat_names(seats: [Seat; 2]) -> [Word; 2] {
    seats.map(|seat| seat_name(seat).into())
}

fn read_seats(names: &Option<[Word; 2]>) -> Result<Option<[Seat; 2]>, Problem> {
    let Some(names) = names else { return Ok(None) };
    let seat = |side: usize| read_seat(&names[side]).at(side).at("seats");
    Ok(Some([seat(0)?, seat(1)?]))
}

fn read_seat(name: &str) -> Result<Seat, JsonError> {
    let computers = Level::ALL.iter().copied().map(Seat::Computer);
    let all: Vec<Seat> = std::iter::once(Seat::Person).chain(computers).collect();
    choose(name, "player", &all, seat_name)
}
