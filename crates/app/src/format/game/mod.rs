//! Games in files: house rules, states, actions and verdicts, and the answers built from them.
//!
//! Each `…Json` type serializes one thing and can be a field of any larger record; each `read_…`
//! takes it back from a parsed field and checks it. Balls go by name, never by index.

pub(super) mod action;
pub(super) mod house;
pub(crate) mod protocol;
pub(crate) mod solution;
pub(super) mod state;
pub(crate) mod tally;
pub(crate) mod terms;
mod turn;
pub(super) mod verdict;

use std::ops::RangeInclusive;

use cueframe_game_logic::Side;
use serde::Serialize;

pub(crate) use self::house::{find_name, set_option};
use super::json::Field;
use super::output::Output;
use super::problem::Problem;
use super::rounded;

const SIDES: [&str; 2] = ["first", "second"];

/// Writes a value as one line.
pub(crate) fn line(out: &mut Output, value: &impl Serialize) {
    // These types have only text for keys, so serializing them cannot fail.
    out.raw(&serde_json::to_string(value).unwrap_or_default()).raw("\n");
}

fn side_name(side: Side) -> &'static str {
    SIDES[side.index()]
}

fn read_side(field: Field) -> Result<Side, Problem> {
    read_name(field, &Side::BOTH, side_name)
}

/// The one of `all` that the field names.
fn read_name<T: Copy>(field: Field, all: &[T], name: fn(T) -> &'static str) -> Result<T, Problem> {
    find_name(field.text()?, all, name).map_err(|cause| field.problem(cause))
}

fn read_whole(field: Field, range: RangeInclusive<i64>) -> Result<i64, Problem> {
    let (number, least, most) = (field.number()?, *range.start(), *range.end());
    if number.fract() == 0.0 && (least as f64..=most as f64).contains(&number) {
        Ok(number as i64)
    } else {
        Err(field.expected(&format!("a whole number from {least} to {most}")))
    }
}

/// A seed or a count, up to the greatest that every JSON reader holds exactly.
fn read_count(field: Field) -> Result<u64, Problem> {
    read_whole(field, 0..=(1 << 53) - 1).map(i64::unsigned_abs)
}

/// An angle in degrees: the short number that gives these radians back, if there is one.
fn degrees(radians: f64) -> f64 {
    let short = rounded(radians.to_degrees(), 6);
    if short.to_radians() == radians { short } else { radians.to_degrees() }
}
