//! Tells JSON from CSV by its content, and hands out a file's shots in order.

use std::io::{self, BufRead, BufReader, Read};

use super::{Listing, csv};
use crate::format::json::Document;
use crate::format::problem::Problem;
use crate::format::records::{Record, RecordKind, Records};

const SHOTS: RecordKind = RecordKind { noun: "tracked shot", markers: &["table", "tracks"] };
const SCENES_OR_SHOTS: RecordKind =
    RecordKind { noun: "scene", markers: &["table", "balls", "tracks"] };

/// The rows of a shot may lie anywhere in a CSV file, so it is held whole.
const MOST_CSV_BYTES: u64 = 64 << 20;

/// A file's kind shows within this many bytes.
const MOST_HEAD_BYTES: usize = 64 << 10;

/// One shot of a file, not yet checked.
pub(crate) enum Entry {
    Json(Record),
    Rows(Box<Listing>),
}

impl Entry {
    /// The record, or the entry again if it holds tracks.
    pub(crate) fn into_scene(self) -> Result<Record, Self> {
        let has_tracks = |record: &Record| {
            Document::parse(record).is_ok_and(|document| document.root().get("tracks").is_some())
        };
        match self {
            Self::Json(record) if !has_tracks(&record) => Ok(record),
            Self::Json(_) | Self::Rows(_) => Err(self),
        }
    }
}

/// The entries of a stream of UTF-8.
pub(crate) enum TrackFile<'a> {
    Json(Records<Box<dyn Read + 'a>>),
    Rows(std::vec::IntoIter<Result<Listing, Problem>>),
}

#[derive(PartialEq)]
enum Kind {
    Json,
    Csv,
    Unknown,
}

impl<'a> TrackFile<'a> {
    /// With `or_scenes`, the file may as well hold scenes. Being blank is a fault if it is `stored`.
    pub(crate) fn open(text: impl Read + 'a, or_scenes: bool, stored: bool) -> io::Result<Self> {
        let mut rest = BufReader::new(text);
        let (kind, mut head) = sniff(&mut rest)?;
        if kind == Kind::Json
            || (kind == Kind::Unknown && (or_scenes || head.trim_ascii().is_empty()))
        {
            let text: Box<dyn Read> = Box::new(io::Cursor::new(head).chain(rest));
            let records = Records::new(text, if or_scenes { SCENES_OR_SHOTS } else { SHOTS });
            return Ok(Self::Json(if stored { records.refusing_blank() } else { records }));
        }
        if kind == Kind::Csv {
            rest.take(MOST_CSV_BYTES + 1 - head.len() as u64).read_to_end(&mut head)?;
        }
        let shots = if head.len() as u64 > MOST_CSV_BYTES {
            vec![Err(Problem::new("it is larger than the limit of 64 MiB for CSV; split it"))]
        } else {
            csv::read(&head)
        };
        Ok(Self::Rows(shots.into_iter()))
    }

    /// Waits for one entry, then adds those that have already arrived, up to `most`.
    /// Empty at the end of the stream.
    pub(crate) fn batch(&mut self, most: usize) -> Vec<Result<Entry, Problem>> {
        match self {
            Self::Json(records) => {
                records.batch(most).into_iter().map(|item| item.map(Entry::Json)).collect()
            }
            Self::Rows(shots) => {
                shots.take(most).map(|item| item.map(Box::new).map(Entry::Rows)).collect()
            }
        }
    }
}

impl Iterator for TrackFile<'_> {
    type Item = Result<Entry, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.batch(1).pop()
    }
}

/// Reads no further than it must, since a program may be waiting for its first answer.
fn sniff(text: &mut impl BufRead) -> io::Result<(Kind, Vec<u8>)> {
    let (mut head, mut line_start) = (Vec::new(), 0);
    for byte in text.bytes().take(MOST_HEAD_BYTES) {
        let byte = byte?;
        let before = &head[line_start..];
        let opens_object = byte == b'{' && matches!(before.trim_ascii(), b"" | b"[");
        let ends_line = matches!(byte, b'\n' | b'\r');
        let begins_rows = ends_line && csv::begins_with(&String::from_utf8_lossy(before));
        head.push(byte);
        if opens_object || begins_rows {
            return Ok((if opens_object { Kind::Json } else { Kind::Csv }, head));
        }
        line_start = if ends_line { head.len() } else { line_start };
    }
    let is_list = head.trim_ascii().starts_with(b"[");
    Ok((if is_list { Kind::Json } else { Kind::Unknown }, head))
}
