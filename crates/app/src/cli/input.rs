//! Opens the scene file that a command was given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Failure;
use super::console::Console;
use crate::format::{Records, SCENES, SceneReader, TableSpec, decode};

/// An open stream of records.
pub(super) struct Input<'a> {
    /// What messages call it.
    pub(super) name: String,
    pub(super) records: Records<Box<dyn Read + 'a>>,
    pub(super) scenes: SceneReader,
}

impl<'a> Input<'a> {
    /// `-` is standard input. A `table` replaces that of every scene.
    pub(super) fn open(
        path: &Path,
        stdin: Box<dyn Read + 'a>,
        table: Option<TableSpec>,
        console: &Console,
    ) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        let unreadable = |error: io::Error| Failure::Fatal(format!("cannot read {name}: {error}"));
        let bytes = if is_stdin {
            console.follow(stdin, None)
        } else {
            let file = File::open(path).map_err(unreadable)?;
            let metadata = file.metadata().map_err(unreadable)?;
            console.follow(file, metadata.is_file().then_some(metadata.len()))
        };
        let text: Box<dyn Read> = Box::new(decode(bytes).map_err(unreadable)?);
        let records = Records::new(text, SCENES);
        // A program that had nothing to ask closes its pipe; that is no error.
        let records = if is_stdin { records } else { records.refusing_blank() };
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        tracing::debug!(file = ?name, "reading scenes");
        Ok(Self { name, records, scenes: SceneReader::new(folder, table) })
    }
}
