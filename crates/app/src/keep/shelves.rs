//! What a player saves by name.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::{KeepError, Store, files, names};
use crate::session::Session;

const EXTENSION: &str = "json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    /// The balls and the stroke, without the plays that led there.
    Positions,
    /// Whole sessions.
    Replays,
    /// Table files with the physics that was in force.
    Tables,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

impl Shelf {
    pub(crate) const ALL: [Self; 3] = [Self::Positions, Self::Replays, Self::Tables];
}

impl Entry {
    fn at(path: PathBuf) -> Self {
        Self { name: path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect(), path }
    }
}

impl Store {
    /// Newest first. The files are not opened, so a damaged one is listed too.
    pub(crate) fn list(&self, shelf: Shelf) -> Vec<Entry> {
        let listing = self.shelf_folder(shelf).and_then(|folder| fs::read_dir(folder).ok());
        let dated = |item: fs::DirEntry| {
            let entry = Entry::at(item.path());
            let is_ours = entry.path.extension()?.eq_ignore_ascii_case(EXTENSION);
            let metadata = fs::metadata(&entry.path).ok()?;
            (is_ours && metadata.is_file() && !entry.name.starts_with('.'))
                .then(|| (Reverse(metadata.modified().ok()), entry))
        };
        let mut entries: Vec<_> =
            listing.into_iter().flatten().flatten().filter_map(dated).collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| b.1.name.cmp(&a.1.name)));
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Adds a file. A name that is in use gets a number.
    pub(crate) fn shelve(
        &self,
        shelf: Shelf,
        name: &str,
        session: &Session,
    ) -> Result<Entry, KeepError> {
        let Some(folder) = self.shelf_folder(shelf) else {
            return Ok(Entry { name: names::safe(name), path: PathBuf::new() });
        };
        let (venue, wanted) = (session.position.venue(), folder.join(names::safe(name)));
        let text = match shelf {
            Shelf::Positions => {
                let alone = Session::practice(session.position.clone(), session.stroke);
                self.text_of(&alone, 0, &wanted)?
            }
            Shelf::Replays => self.text_of(session, usize::MAX, &wanted)?,
            Shelf::Tables => {
                venue.spec.clone().named(name.trim()).with_params(venue.params()).to_file_text()
            }
        };
        files::add(&folder, name, EXTENSION, text.as_bytes()).map(Entry::at)
    }

    /// Deletes a file from its shelf. One that has gone already is no error.
    pub(crate) fn discard(&self, entry: &Entry) -> Result<(), KeepError> {
        if self.data_folder().is_none() {
            return Ok(());
        }
        let holds_it = |shelf| self.shelf_folder(shelf).as_deref() == entry.path.parent();
        let removed = if Shelf::ALL.into_iter().any(holds_it) {
            fs::remove_file(&entry.path)
        } else {
            Err(io::Error::other("it is not one of the game's own files"))
        };
        match removed {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(KeepError::io("delete", &entry.path, cause))
            }
            Ok(()) | Err(_) => Ok(()),
        }
    }

    fn shelf_folder(&self, shelf: Shelf) -> Option<PathBuf> {
        Some(self.data_folder()?.join(match shelf {
            Shelf::Positions => "positions",
            Shelf::Replays => "replays",
            Shelf::Tables => "tables",
        }))
    }
}
