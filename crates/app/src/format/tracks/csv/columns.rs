//! What the columns of a sheet hold, going by its header.

use std::collections::HashSet;

use csv::StringRecord;

use super::cell::DecimalMark;
use crate::format::problem::{Problem, quoted, shortened};
use crate::format::tracks::{LengthUnit, TimeUnit, Units};

/// The titles of each column, the most telling first.
const TIME: &[&str] = &["time", "t", "timestamp", "time stamp", "elapsed", "elapsed time", ""];
const FRAME: &[&str] = &["frame", "frame number", "frame no", "frame id", "frame index"];
const BALL: &[&str] = &[
    "ball",
    "ball id",
    "ball name",
    "ball color",
    "ball colour",
    "color",
    "colour",
    "object",
    "label",
    "name",
    "track id",
    "track",
    "id",
];
const SHOT: &[&str] = &["shot", "shot id", "shot no", "shot number", "id"];
const CUE: &[&str] = &["cue", "cue ball"];

/// Words that may stand beside `x` or `z` without naming a ball.
const FILLERS: &[&str] = &["pos", "position", "coord", "coordinate", "centre", "center"];

pub(super) struct Columns {
    pub(super) time: usize,
    pub(super) places: Places,
    pub(super) shot: Option<usize>,
    pub(super) cue: Option<usize>,
    pub(super) table: Option<usize>,
    pub(super) units: Units,
    /// As typed; the usual four if the file has no header.
    titles: Vec<String>,
}

pub(super) enum Places {
    /// A row for each ball.
    Long { ball: usize, x: usize, z: usize },
    /// Each ball's name, with its columns of x and z.
    Wide(Vec<(String, [usize; 2])>),
}

/// A header cell taken apart: `White X (mm)` has the words `white` and `x`, and a unit.
struct Title {
    words: Vec<String>,
    unit: Option<Unit>,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Length(LengthUnit),
    Time(TimeUnit),
    /// One that cannot be converted.
    Other,
}

impl Columns {
    /// `None` if `row` is no header, nor a row of time, ball, x and z.
    pub(super) fn of(row: &StringRecord) -> Option<Result<Self, String>> {
        if is_data(row) {
            Self::of_header(&["time", "ball", "x", "z"])
        } else {
            Self::of_header(&row.iter().collect::<Vec<_>>())
        }
    }

    fn of_header(cells: &[&str]) -> Option<Result<Self, String>> {
        let titles: Vec<Title> = cells.iter().map(|cell| Title::of(cell)).collect();
        let find = |names: &[&str]| {
            names.iter().find_map(|name| titles.iter().position(|title| title.is(name)))
        };
        let time = find(TIME).or_else(|| find(FRAME))?;
        let axis = |ball: &str, axis: &str| {
            titles.iter().position(|title| title.ball_for(axis).is_some_and(|name| name == ball))
        };
        let place =
            |ball: &str| Some([axis(ball, "x")?, axis(ball, "z").or_else(|| axis(ball, "y"))?]);
        let (places, ball) = if let Some([x, z]) = place("").or_else(|| place("ball")) {
            let Some(ball) = find(BALL) else {
                return Some(Err("no column names the ball; give it the title `ball`".to_owned()));
            };
            (Places::Long { ball, x, z }, Some(ball))
        } else {
            let names = titles.iter().filter_map(|title| title.ball_for("x"));
            let balls: Vec<_> = names.filter_map(|name| Some((place(&name)?, name))).collect();
            balls.first()?;
            (Places::Wide(balls.into_iter().map(|(place, name)| (name, place)).collect()), None)
        };
        let mut columns = Self {
            time,
            places,
            shot: find(SHOT).filter(|&shot| Some(shot) != ball),
            cue: find(CUE),
            table: find(&["table"]),
            units: Units::default(),
            titles: cells.iter().map(|&cell| cell.to_owned()).collect(),
        };
        Some(columns.units_of(&titles).map(|units| {
            columns.units = units;
            columns
        }))
    }

    fn units_of(&self, titles: &[Title]) -> Result<Units, String> {
        let wrong = |column: usize, cause: &str| Err(format!("{} {cause}", self.title(column)));
        for column in self.numeric() {
            let same = |title: &&Title| {
                title.words == titles[column].words && title.unit == titles[column].unit
            };
            if titles.iter().filter(same).count() > 1 {
                return wrong(column, "is there twice; keep one");
            }
        }
        let is_frame = FRAME.iter().any(|name| titles[self.time].is(name));
        let time = match titles[self.time].unit {
            Some(Unit::Time(unit)) => Some(unit),
            Some(Unit::Length(_) | Unit::Other) => {
                return wrong(self.time, "must be in seconds, milliseconds or frames");
            }
            None => is_frame.then_some(TimeUnit::Frames(None)),
        };
        let mut length = None;
        for column in self.numeric().skip(1) {
            match titles[column].unit {
                Some(Unit::Length(unit)) if length.is_none_or(|other| other == unit) => {
                    length = Some(unit)
                }
                Some(Unit::Length(_)) => {
                    return wrong(column, "has another unit than the one before");
                }
                Some(Unit::Time(_) | Unit::Other) => {
                    return wrong(column, "must be in m, cm, mm or inches on the cloth");
                }
                None => {}
            }
        }
        Ok(Units { length, time })
    }

    /// An `id` column that differs in every row counts rows, not shots.
    pub(super) fn forget_row_numbers<'a>(
        &mut self,
        mut rows: impl Iterator<Item = &'a StringRecord>,
    ) {
        let mut seen = HashSet::new();
        self.shot.take_if(|shot| rows.all(|row| seen.insert(row.get(*shot))));
    }

    /// Whether `row` is the header, which comes again in files that were joined.
    pub(super) fn is_header(&self, row: &StringRecord) -> bool {
        let same = |column: usize| {
            let cell = row.get(column).unwrap_or_default().trim_start_matches(['#', ' ']);
            cell.eq_ignore_ascii_case(&self.titles[column])
        };
        self.numeric().all(same) || row.get(0) == Some("#")
    }

    /// The column of times, then those of places.
    pub(super) fn numeric(&self) -> impl Iterator<Item = usize> {
        let (long, wide) = match &self.places {
            Places::Long { x, z, .. } => (Some([*x, *z]), &[][..]),
            Places::Wide(balls) => (None, &balls[..]),
        };
        let places = long.into_iter().chain(wide.iter().map(|ball| ball.1));
        std::iter::once(self.time).chain(places.flatten())
    }

    pub(super) fn count(&self) -> usize {
        self.titles.len()
    }

    /// What messages call a column.
    pub(super) fn title(&self, column: usize) -> String {
        format!("column {}", quoted(&self.titles[column]))
    }
}

impl Title {
    fn of(cell: &str) -> Self {
        // `posX` is two words.
        let mut spaced = String::new();
        for (letter, next) in cell.chars().zip(cell.chars().skip(1).chain([' '])) {
            spaced.extend(letter.to_lowercase());
            spaced.extend((letter.is_lowercase() && next.is_uppercase()).then_some(' '));
        }
        let words = spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut words: Vec<String> = words.map(str::to_owned).collect();
        let unit = words.last().and_then(|word| Unit::named(word));
        if unit.is_some() {
            words.pop();
            words.pop_if(|word| word == "in");
        }
        Self { words, unit }
    }

    /// A bare unit of time, such as `seconds`, goes by the empty name.
    fn is(&self, name: &str) -> bool {
        self.words.join(" ") == name
            && (!name.is_empty() || matches!(self.unit, Some(Unit::Time(_))))
    }

    /// The ball whose `axis` this is: empty if it names none.
    fn ball_for(&self, axis: &str) -> Option<String> {
        let words = self.words.iter().map(String::as_str).filter(|word| !FILLERS.contains(word));
        let words: Vec<&str> = words.collect();
        match words[..] {
            [ref name @ .., last] if last == axis => Some(name.join(" ")),
            [first, ref name @ ..] if first == axis => Some(name.join(" ")),
            [word] => {
                word.strip_prefix(axis).filter(|n| n.parse::<u8>().is_ok()).map(str::to_owned)
            }
            _ => None,
        }
    }
}

impl Unit {
    fn named(word: &str) -> Option<Self> {
        Some(match word {
            "m" | "metre" | "metres" | "meter" | "meters" => Self::Length(LengthUnit::M),
            "cm" | "centimetres" | "centimeters" => Self::Length(LengthUnit::Cm),
            "mm" | "millimetres" | "millimeters" => Self::Length(LengthUnit::Mm),
            "in" | "inch" | "inches" => Self::Length(LengthUnit::In),
            "s" | "sec" | "secs" | "seconds" => Self::Time(TimeUnit::Seconds),
            "ms" | "msec" | "millis" | "milliseconds" => Self::Time(TimeUnit::Milliseconds),
            "frames" => Self::Time(TimeUnit::Frames(None)),
            "px" | "pixel" | "pixels" | "ft" | "feet" | "min" | "us" | "µs" | "ns" => Self::Other,
            _ => return None,
        })
    }
}

/// Whether `row` could be a time, a ball, x and z.
pub(super) fn is_data(row: &StringRecord) -> bool {
    let is_number = |cell: &str| DecimalMark::Comma.time(cell).is_some();
    match row.iter().collect::<Vec<_>>()[..] {
        [time, _, x, z] | [time, _, x, z, ""] => [time, x, z].into_iter().all(is_number),
        _ => false,
    }
}

/// Why `text`, in which no header was found, cannot be read.
pub(super) fn no_header(text: &str) -> Problem {
    if text.starts_with("PK\u{3}\u{4}") || text.contains('\0') {
        return Problem::new("it is not text; save a workbook as CSV");
    }
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let first = lines.clone().next().unwrap_or((1, ""));
    let (number, line) =
        lines.find(|(_, line)| line.matches([',', ';', '\t']).count() > 1).unwrap_or(first);
    let wanted = "expected tracks: JSON, or CSV with the columns time, ball, x and z";
    Problem::new(format!("{wanted}; found `{}`", shortened(line.trim()))).on_line(number)
}
