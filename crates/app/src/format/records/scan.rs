//! Finds where one JSON object ends, or where it goes wrong, without parsing its values.

use std::io::Read;
use std::ops::Range;

use super::MAX_NESTING;
use super::cursor::{Cursor, Stall, is_line_end};

const SHAPELESS: [bool; 256] = byte_set(b"0123456789.eE+-,: \t");
const STOPS_STRING: [bool; 256] = byte_set(b"\"\\\n\r");

const fn byte_set(mut members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [first, rest @ ..] = members {
        set[*first as usize] = true;
        members = rest;
    }
    set
}

/// How an object ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Closed,
    /// The stream ended, or the next record began, while it was open.
    CutOff,
    /// It cannot be JSON; the parser will say why.
    Malformed,
    TooDeep,
    TooLong,
}

/// What a scan found. Offsets are the stream's.
#[derive(Debug, Default)]
pub(super) struct Scan {
    pub(super) end: u64,
    /// The object has one of the keys that only a record has.
    pub(super) has_marker: bool,
    /// Where its second line starts, if that line could as well be a record of its own.
    pub(super) loose_second_line: Option<u64>,
    /// Comments, trailing commas and odd spaces, which strict JSON must not see.
    pub(super) blanks: Vec<Range<u64>>,
}

impl Scan {
    /// Scans the object whose `{` is next. `margin` is the column at which records start.
    pub(super) fn object<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        margin: u64,
        markers: &[&str],
    ) -> Result<Outcome, Stall> {
        // One bit for each open bracket, the innermost lowest; set for an object.
        let (mut open, mut depth) = (0_u128, 0);
        // The last byte that was not blank, and its offset.
        let (mut last, mut last_offset) = (b':', 0);
        let (mut opens_line, mut lines) = (false, 1);
        // An object at the margin, with its depth: a value, unless a marker shows it is a record.
        let mut suspect = None;
        loop {
            let here = cursor.at.offset;
            self.end = here;
            let Some(byte) = cursor.peek()? else { return Ok(Outcome::CutOff) };
            match byte {
                b' ' | b'\t' => {
                    cursor.advance(1);
                    continue;
                }
                b'\n' | b'\r' => {
                    cursor.step(byte);
                    opens_line = true;
                    continue;
                }
                b'/' | b'#' | 0x80.. if skip_blank(cursor)? => {
                    self.blanks.push(here..cursor.at.offset);
                    continue;
                }
                _ => {}
            }
            let at_margin = opens_line && cursor.at.column() <= margin;
            if std::mem::take(&mut opens_line) {
                lines += 1;
                if lines == 2 && at_margin && !continues_record(byte) {
                    self.loose_second_line = Some(here);
                }
            }
            let expects_key = open & 1 == 1 && matches!(last, b'{' | b',');
            let follows_value = matches!(last, b'"' | b'}' | b']');
            cursor.advance(1);
            match byte {
                b'"' if !follows_value => {
                    if !close_string(cursor)? {
                        self.end = cursor.at.offset;
                        return Ok(Outcome::Malformed);
                    }
                    let suspect_start = suspect.filter(|&(_, level)| level == depth);
                    if expects_key && (depth == 1 || suspect_start.is_some()) {
                        let key = cursor.bytes(here + 1, cursor.at.offset - 1);
                        if markers.iter().any(|marker| marker.as_bytes() == key) {
                            if let Some((start, _)) = suspect_start {
                                self.end = start;
                                return Ok(Outcome::CutOff);
                            }
                            self.has_marker = true;
                        }
                    }
                }
                b'{' | b'[' => {
                    if expects_key || !matches!(last, b':' | b'[' | b',') {
                        self.end += u64::from(!at_margin);
                        return Ok(if at_margin { Outcome::CutOff } else { Outcome::Malformed });
                    }
                    if depth == MAX_NESTING {
                        return Ok(Outcome::TooDeep);
                    }
                    (open, depth) = (open << 1 | u128::from(byte == b'{'), depth + 1);
                    if at_margin && byte == b'{' {
                        suspect = Some((here, depth));
                    }
                }
                b'}' | b']' => {
                    self.end += 1;
                    if (open & 1 == 1) != (byte == b'}') {
                        return Ok(Outcome::Malformed);
                    }
                    if last == b',' {
                        self.blanks.push(last_offset..last_offset + 1);
                    }
                    suspect = suspect.filter(|&(_, level)| level < depth);
                    (open, depth) = (open >> 1, depth - 1);
                    if depth == 0 {
                        return self.rest_of_line(cursor);
                    }
                }
                b',' | b':' => {}
                // A lost quote shows here, before it can turn later records inside out.
                _ if follows_value => {
                    return self.malformed_at(cursor);
                }
                _ => {}
            }
            // Most of a scene is numbers and what parts them, of which only the last byte matters.
            cursor.seek(|byte| !SHAPELESS[usize::from(byte)])?;
            let passed = cursor.bytes(here, cursor.at.offset).trim_ascii_end();
            if let Some(&end) = passed.last() {
                (last, last_offset) = (end, here + passed.len() as u64 - 1);
            }
        }
    }

    /// Stray text after the closing brace spoils this record rather than making another.
    fn rest_of_line<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Outcome, Stall> {
        match cursor.seek(|byte| !matches!(byte, b' ' | b'\t' | b','))? {
            None | Some(b'\n' | b'\r' | b'{' | b'[' | b']') => Ok(Outcome::Closed),
            Some(_) if skip_blank(cursor)? => Ok(Outcome::Closed),
            Some(_) => {
                cursor.advance(1);
                self.malformed_at(cursor)
            }
        }
    }

    /// Ends the record after the word just begun, so that the parser can quote it.
    fn malformed_at<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Outcome, Stall> {
        cursor.seek(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric())?;
        self.end = cursor.at.offset;
        Ok(Outcome::Malformed)
    }
}

/// Whether a line that opens with `byte` can only be the inside of a record.
pub(super) fn continues_record(byte: u8) -> bool {
    matches!(byte, b'"' | b']' | b'}')
}

/// Steps over a comment, or a space that JSON does not know. False if neither is next.
pub(super) fn skip_blank<R: Read>(cursor: &mut Cursor<R>) -> Result<bool, Stall> {
    // A byte-order mark turns up in the middle when files are joined.
    for space in ["\u{a0}", "\u{3000}", "\u{200b}", "\u{feff}"] {
        if cursor.sees(space)? {
            cursor.advance(space.len());
            return Ok(true);
        }
    }
    if cursor.sees("//")? || cursor.sees("#")? {
        cursor.seek(is_line_end)?;
        return Ok(true);
    }
    if !cursor.sees("/*")? {
        return Ok(false);
    }
    let start = cursor.at;
    cursor.advance(2);
    while !cursor.sees("*/")? {
        let Some(byte) = cursor.peek()? else {
            // A comment that never ends would hide every later record.
            cursor.at = start;
            return Ok(false);
        };
        cursor.step(byte);
    }
    cursor.advance(2);
    Ok(true)
}

/// Steps past the quote that ends a string. False if the line ends first.
#[inline]
fn close_string<R: Read>(cursor: &mut Cursor<R>) -> Result<bool, Stall> {
    loop {
        match cursor.seek(|byte| STOPS_STRING[usize::from(byte)])? {
            Some(b'"') => {
                cursor.advance(1);
                return Ok(true);
            }
            Some(b'\\') => {
                let escapes = matches!(cursor.peek_ahead(1)?, Some(b'"' | b'\\'));
                cursor.advance(1 + usize::from(escapes));
            }
            _ => return Ok(false),
        }
    }
}
