//! Cuts a stream into records: one JSON object, a list of them, or one after another.
//!
//! Only one record is held at a time, so a file of any length streams. A broken record yields one
//! error and costs no other: the reader steps back into it and looks for the next object that
//! starts a line or has a *marker*, a key that records have and nothing inside them does.

mod cursor;
mod scan;
#[cfg(test)]
mod tests;

use std::io::Read;

use self::cursor::{Cursor, Place, Stall, is_line_end};
use self::scan::{Outcome, Scan, continues_record, skip_blank};
use super::problem::{Problem, quoted};

const MAX_RECORD_BYTES: usize = 64 << 20;
const MAX_NESTING: usize = 64;

/// What the records of a file are.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RecordKind {
    /// What messages call one.
    pub(crate) noun: &'static str,
    /// Keys that a record has and no object inside it does.
    pub(crate) markers: &'static [&'static str],
}

/// The text of one object, not yet parsed. Comments are blanked, so places in it still hold.
#[derive(Debug)]
pub(crate) struct Record {
    pub(super) text: Vec<u8>,
    /// The line of the file on which it starts.
    pub(crate) line: u64,
}

/// The records of a UTF-8 stream, in order.
pub(crate) struct Records<R> {
    cursor: Cursor<R>,
    kind: RecordKind,
    list: List,
    debris: Option<Debris>,
    /// The last good record took one line, as in JSON Lines.
    one_a_line: bool,
    must_not_be_empty: bool,
    finished: bool,
}

/// Whether the reader is inside a list of records.
#[derive(Debug, Clone, Copy, PartialEq)]
enum List {
    Outside,
    OpenSince {
        line: u64,
    },
    /// A bracket may have been skipped with a broken record.
    Unknown,
}

/// The remains of a broken record, which has had its error. A marked record ends them.
#[derive(Debug, Clone, Copy)]
struct Debris {
    /// The column at which the broken record started.
    margin: u64,
    /// From this offset on, so does any line that starts at the margin.
    sure_until: u64,
}

impl<R: Read> Records<R> {
    pub(crate) fn new(input: R, kind: RecordKind) -> Self {
        Self {
            cursor: Cursor::new(input),
            kind,
            list: List::Outside,
            debris: None,
            one_a_line: false,
            must_not_be_empty: false,
            finished: false,
        }
    }

    /// Makes a blank stream an error: as a file, it is what a failed export leaves.
    pub(crate) fn refusing_blank(self) -> Self {
        Self { must_not_be_empty: true, ..self }
    }

    /// Waits for one record, then adds those that have already arrived, up to `most`.
    /// Empty at the end of the stream.
    pub(crate) fn batch(&mut self, most: usize) -> Vec<Result<Record, Problem>> {
        let first = self.read(true);
        first.into_iter().chain(std::iter::from_fn(|| self.read(false))).take(most).collect()
    }

    fn read(&mut self, may_wait: bool) -> Option<Result<Record, Problem>> {
        self.cursor.may_wait = may_wait;
        while !self.finished {
            self.cursor.keep_from_here();
            let item = match self.advance() {
                Ok(item) => item,
                Err(Stall::WouldWait) => {
                    self.cursor.rewind();
                    return None;
                }
                Err(Stall::TooLong) => {
                    self.cursor.rewind();
                    Some(Err(self.stray(Some("a comment of more than 64 MiB"))))
                }
                Err(Stall::Unreadable(error)) => {
                    self.finished = true;
                    Some(Err(Problem::new(format_args!("cannot read it: {error}"))))
                }
            };
            if item.is_some() {
                self.must_not_be_empty = false;
                return item;
            }
        }
        None
    }

    /// Takes one record, or one piece of what lies between them. A stall changes no state but the
    /// cursor's place, so the step can be taken again.
    fn advance(&mut self) -> Result<Option<Result<Record, Problem>>, Stall> {
        let Some(byte) = self.cursor.peek()? else {
            self.finished = true;
            return Ok(self.fault_at_end().map(Err));
        };
        if matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',') {
            self.cursor.step(byte);
            return Ok(None);
        }
        let here = self.cursor.at;
        let past_debris = |debris: &mut Debris| {
            let at_margin = here.column() <= debris.margin;
            at_margin && here.offset >= debris.sure_until && !continues_record(byte)
        };
        self.debris.take_if(past_debris);
        match (byte, self.list) {
            (b'{', _) if self.debris.is_none() || !self.cursor.sees("{\\")? => {
                return self.record();
            }
            _ if self.debris.is_some() => self.cursor.advance(1),
            (b'[', List::Outside | List::Unknown) => {
                self.list = List::OpenSince { line: here.line };
                self.must_not_be_empty = false;
                self.cursor.advance(1);
            }
            (b']', List::OpenSince { .. } | List::Unknown) => {
                self.list = List::Outside;
                self.cursor.advance(1);
            }
            _ if skip_blank(&mut self.cursor)? => {}
            // The fence of a code block, copied along with it.
            _ if self.cursor.sees("```")? => {
                self.cursor.seek(|byte| is_line_end(byte) || matches!(byte, b'{' | b'['))?;
            }
            _ => {
                let start = self.start_of_line()?;
                let found = (!start.contains(['\0', '\u{fffd}'])).then(|| quoted(&start));
                return Ok(Some(Err(self.stray(found.as_deref()))));
            }
        }
        Ok(None)
    }

    fn record(&mut self) -> Result<Option<Result<Record, Problem>>, Stall> {
        let start = self.cursor.at;
        let margin = self.debris.map_or(start.column(), |debris| debris.margin);
        let mut scan = Scan::default();
        let mut outcome = match scan.object(&mut self.cursor, margin, self.kind.markers) {
            Err(Stall::TooLong) => Outcome::TooLong,
            Ok(_) if scan.end - start.offset > MAX_RECORD_BYTES as u64 => Outcome::TooLong,
            other => other?,
        };
        let one_line = self.cursor.at.line == start.line;
        if self.debris.is_some() && !scan.has_marker {
            if outcome != Outcome::Closed {
                self.step_into(start);
            }
            return Ok(None);
        }
        if outcome == Outcome::Closed {
            (self.debris, self.one_a_line) = (None, one_line);
            return Ok(Some(Ok(self.copy(start, &scan))));
        }

        if let Some(second_line) = scan.loose_second_line.filter(|_| self.one_a_line) {
            (scan.end, outcome) = (second_line, Outcome::CutOff);
        }
        let noun = self.kind.noun;
        let refusal = |cause: String| Err(Problem::new(cause).on_line(start.line));
        let item = match outcome {
            Outcome::TooDeep => refusal(format!("the {noun} nests more than {MAX_NESTING} deep")),
            Outcome::TooLong => refusal(format!("the {noun} is larger than the limit of 64 MiB")),
            Outcome::Closed | Outcome::CutOff | Outcome::Malformed => Ok(self.copy(start, &scan)),
        };
        // Past a fault in a record of many lines, nothing tells where those lines end.
        let bounded = one_line || outcome == Outcome::CutOff;
        let sure_until = if bounded { scan.end } else { u64::MAX };
        (self.debris, self.list) = (Some(Debris { margin, sure_until }), List::Unknown);
        self.step_into(start);
        Ok(Some(item))
    }

    /// A lost quote or bracket can swallow good records, so look again from inside the bad one.
    fn step_into(&mut self, start: Place) {
        self.cursor.at = start;
        self.cursor.advance(1);
    }

    fn copy(&self, start: Place, scan: &Scan) -> Record {
        let mut text = self.cursor.bytes(start.offset, scan.end).to_vec();
        for offset in scan.blanks.iter().cloned().flatten() {
            let byte = text.get_mut((offset - start.offset) as usize);
            if let Some(byte) = byte.filter(|byte| !is_line_end(**byte)) {
                *byte = b' ';
            }
        }
        text.truncate(text.trim_ascii_end().len());
        Record { text, line: start.line }
    }

    /// The text that comes next, to show in a message.
    fn start_of_line(&mut self) -> Result<String, Stall> {
        const SHOWN_BYTES: u64 = 30;
        let mut bytes = Vec::new();
        for distance in 0..SHOWN_BYTES {
            match self.cursor.peek_ahead(distance)? {
                Some(byte) if !is_line_end(byte) => bytes.push(byte),
                _ => break,
            }
        }
        let text = String::from_utf8_lossy(&bytes);
        // The limit may have cut a letter in two.
        Ok(text.strip_suffix('\u{fffd}').unwrap_or(&text).to_owned())
    }

    /// Reports what stands where a record should, and treats it as debris. `None` is binary
    /// data, which has no lines to report one by one.
    fn stray(&mut self, found: Option<&str>) -> Problem {
        let here = self.cursor.at;
        let sure_until = if found.is_some() { here.offset } else { u64::MAX };
        let found = found.unwrap_or("bytes that are not UTF-8 text");
        self.debris = Some(Debris { margin: here.column(), sure_until });
        self.list = List::Unknown;
        self.cursor.advance(1);
        let cause = format!("expected a {}, a JSON object in {{ }}; found {found}", self.kind.noun);
        Problem::new(cause).on_line(here.line)
    }

    fn fault_at_end(&self) -> Option<Problem> {
        let noun = self.kind.noun;
        if let List::OpenSince { line } = self.list {
            let cause = format!("the list of {noun}s has no closing `]`; is the file cut off?");
            return Some(Problem::new(cause).on_line(line));
        }
        self.must_not_be_empty.then(|| Problem::new(format!("it is empty; expected a {noun}")))
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}
