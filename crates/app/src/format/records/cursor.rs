//! A position in a stream that counts lines and can step back as far as a kept place.

use std::io::{self, Read};

use super::MAX_RECORD_BYTES;

const READ_BYTES: usize = 128 << 10;

/// Why the next byte cannot be had.
#[derive(Debug)]
pub(super) enum Stall {
    /// It needs a read, and the cursor was told not to wait for one.
    WouldWait,
    /// It lies more than a record's limit past the kept place.
    TooLong,
    Unreadable(io::Error),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Place {
    /// Bytes since the start of the stream.
    pub(super) offset: u64,
    pub(super) line: u64,
    line_start: u64,
    /// The line began with a CR, so an LF at its very start is the rest of a CRLF.
    after_cr: bool,
}

impl Place {
    /// Bytes since the start of the line.
    pub(super) fn column(self) -> u64 {
        self.offset - self.line_start
    }
}

pub(super) struct Cursor<R> {
    input: R,
    /// Holds the stream from offset `base` up to index `filled`.
    buffer: Vec<u8>,
    base: u64,
    filled: usize,
    ended: bool,
    kept: Place,
    pub(super) at: Place,
    pub(super) may_wait: bool,
}

impl<R: Read> Cursor<R> {
    pub(super) fn new(input: R) -> Self {
        let at = Place { offset: 0, line: 1, line_start: 0, after_cr: false };
        let buffer = Vec::new();
        Self { input, buffer, base: 0, filled: 0, ended: false, kept: at, at, may_wait: true }
    }

    /// Lets go of everything before the present place.
    pub(super) fn keep_from_here(&mut self) {
        self.kept = self.at;
    }

    pub(super) fn rewind(&mut self) {
        self.at = self.kept;
    }

    /// The bytes between two offsets, both of them between the kept place and the last peek.
    #[inline]
    pub(super) fn bytes(&self, from: u64, to: u64) -> &[u8] {
        &self.buffer[self.index(from)..self.index(to)]
    }

    /// The next byte, or `None` at the end of the stream.
    #[inline]
    pub(super) fn peek(&mut self) -> Result<Option<u8>, Stall> {
        self.peek_ahead(0)
    }

    #[inline]
    pub(super) fn peek_ahead(&mut self, distance: u64) -> Result<Option<u8>, Stall> {
        while self.index(self.at.offset + distance) >= self.filled {
            if !self.fill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.index(self.at.offset + distance)]))
    }

    /// Whether `text` comes next. Reads no further than the first byte that differs.
    pub(super) fn sees(&mut self, text: &str) -> Result<bool, Stall> {
        for (distance, wanted) in (0..).zip(text.bytes()) {
            if self.peek_ahead(distance)? != Some(wanted) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Steps over bytes that were peeked and hold no line end.
    #[inline]
    pub(super) fn advance(&mut self, count: usize) {
        self.at.offset += count as u64;
    }

    /// Steps over any one peeked byte. CR, LF and CRLF each end a line.
    pub(super) fn step(&mut self, byte: u8) {
        let rest_of_crlf = byte == b'\n' && self.at.after_cr && self.at.column() == 0;
        self.at.offset += 1;
        if is_line_end(byte) {
            self.at.line += u64::from(!rest_of_crlf);
            self.at.line_start = self.at.offset;
            self.at.after_cr = byte == b'\r';
        }
    }

    /// Moves to the first byte that `stops`, and returns it. Line ends must stop it.
    #[inline]
    pub(super) fn seek(&mut self, stops: impl Fn(u8) -> bool) -> Result<Option<u8>, Stall> {
        loop {
            let ahead = &self.buffer[self.index(self.at.offset)..self.filled];
            if let Some(distance) = ahead.iter().position(|&byte| stops(byte)) {
                let found = ahead[distance];
                self.advance(distance);
                return Ok(Some(found));
            }
            self.advance(ahead.len());
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    #[inline]
    fn index(&self, offset: u64) -> usize {
        (offset - self.base) as usize
    }

    /// Reads once, taking whatever has arrived. False at the end of the stream.
    #[cold]
    fn fill(&mut self) -> Result<bool, Stall> {
        if self.ended {
            return Ok(false);
        }
        if !self.may_wait {
            return Err(Stall::WouldWait);
        }
        let done_with = self.index(self.kept.offset);
        if done_with > 0 {
            self.buffer.copy_within(done_with..self.filled, 0);
            self.filled -= done_with;
            self.base = self.kept.offset;
        }
        // The slack lets a record of just the limit be followed to the end of its line.
        if self.filled > MAX_RECORD_BYTES + READ_BYTES {
            return Err(Stall::TooLong);
        }
        let room = self.filled..self.filled + READ_BYTES;
        self.buffer.resize(self.buffer.len().max(room.end), 0);
        loop {
            match self.input.read(&mut self.buffer[room.clone()]) {
                Ok(count) => {
                    self.filled += count;
                    self.ended = count == 0;
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Stall::Unreadable(error)),
            }
        }
    }
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Records, SCENES};

    #[test]
    fn a_long_list_on_one_line_is_never_held_whole() {
        let scene = format!("{{\"id\":\"{}\"}},", "x".repeat(1000));
        let list = format!("[{}]", scene.repeat(5000));
        let mut records = Records::new(list.as_bytes(), SCENES);
        assert_eq!(records.by_ref().flatten().count(), 5000);
        assert!(records.cursor.buffer.len() <= 2 * READ_BYTES);
    }
}
