//! What outlasts a run: settings, unfinished games, positions, replays, records and exports.
//!
//! This module decides where files go and which may be replaced; `format::session` spells them.

mod error;
pub(crate) mod export;
mod files;
mod names;
mod records;
mod shelves;
mod standing;
mod store;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use self::error::KeepError;
pub(crate) use self::records::{Record, Records};
pub(crate) use self::shelves::{Entry, Shelf};
pub(crate) use self::store::Store;
pub(crate) use crate::format::session::Opened;
use crate::format::{self, write_atomically};

/// A stored session, a table file or a file of scenes, whatever it is called.
pub(crate) fn open(path: &Path) -> Result<Opened, KeepError> {
    let folder = path.parent().unwrap_or(Path::new(""));
    format::session::open(&files::read(path)?, folder).map_err(|it| KeepError::wrong(path, it))
}

/// As [`open`], for text from the clipboard.
pub(crate) fn open_text(text: &str) -> Result<Opened, KeepError> {
    let opened = files::check_size(text.len() as u64)
        .and_then(|()| format::session::open(text.as_bytes(), Path::new("")));
    opened.map_err(|problem| KeepError::wrong(Path::new("the pasted text"), problem))
}

/// Writes a file that the player has chosen, whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), KeepError> {
    write_atomically(path, bytes).map_err(|cause| KeepError::io("write", path, cause))
}
