//! The requests and answers of `cueframe env`, each of which is one line of JSON.

mod answer;
mod episode;
mod error;
mod request;
mod server;

use std::io::{self, BufRead, Read};

pub use self::answer::Answer;
pub(crate) use self::answer::{TableJson, TurnJson};
pub use self::episode::{Episode, EpisodeSetup};
use self::error::RequestError;
pub(crate) use self::error::refusal;
pub use self::request::{Message, Request};
pub use self::server::{SEED_LIMIT, Server};
use crate::problem::Problem;
use crate::records::{Record, Records};

/// The longest saved game takes about 6 kB.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// The record on each line of `input` that is neither blank nor a comment.
///
/// A request ends with its line, brackets closed or not, since its sender is waiting for an answer.
pub fn requests(
    mut input: impl BufRead,
) -> impl Iterator<Item = io::Result<Result<Record, Problem>>> {
    let lines = std::iter::from_fn(move || next_line(&mut input).transpose());
    (1..).zip(lines).filter_map(|(line, text)| text.map(|it| record_on(line, &it)).transpose())
}

/// The start of the next line, up to the limit.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut text = Vec::new();
    input.take(MAX_LINE_BYTES).read_until(b'\n', &mut text)?;
    if is_cut_off(&text) {
        input.skip_until(b'\n')?;
    }
    Ok((!text.is_empty()).then_some(text))
}

fn is_cut_off(text: &[u8]) -> bool {
    text.len() as u64 == MAX_LINE_BYTES && !text.ends_with(b"\n")
}

fn record_on(line: u64, text: &[u8]) -> Option<Result<Record, Problem>> {
    let mut records = Records::of(text, "request");
    let record = match (records.next(), records.next()) {
        _ if is_cut_off(text) => Err(RequestError::LongLine.into()),
        (Some(Ok(_)), Some(_)) => Err(RequestError::SecondRequest.into()),
        (Some(first), _) => first,
        (None, _) if b"#/".contains(text.trim_ascii().first()?) => return None,
        (None, _) => Err(RequestError::NoRequest.into()),
    };
    Some(record.map(|record| Record { line, ..record }).map_err(|problem| problem.on_line(line)))
}
