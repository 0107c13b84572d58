//! Files that are saved over again and again, and must not be saved over once they are damaged.
//!
//! `game.json` has the siblings `game-2.json`, `game-3.json` and so on. Saving takes a free name
//! when the file in use may not be replaced. So a damaged or newer file stays as it is, and comes
//! back into use if it is mended.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cueframe_formats::Problem;
use cueframe_formats::session::MAX_BYTES;

use super::{FileFault, FileInfo, Files, Operation, StorageError, files};

const MAX_SIBLINGS: usize = 20;

/// A file of one kind in one folder, with its numbered siblings.
pub(super) struct Siblings<'a> {
    pub(super) files: &'a dyn Files,
    pub(super) folder: &'a Path,
    pub(super) stem: &'static str,
}

impl Siblings<'_> {
    /// What `parse` makes of each sibling that it can read, newest first. A damaged or newer file
    /// is added to `errors`, unless the player has been told of it before.
    pub(super) fn load<T>(
        &self,
        errors: &mut Vec<StorageError>,
        parse: impl Fn(&Path, Vec<u8>) -> Result<T, Problem>,
    ) -> Vec<T> {
        let found = self.newest_first(Operation::Read).map_err(|error| errors.push(error));
        let mut values = Vec::new();
        for (path, info) in found.unwrap_or_default() {
            let loaded = files::read(self.files, &path).and_then(|bytes| {
                parse(&path, bytes).map_err(|problem| StorageError::content(&path, problem))
            });
            match loaded {
                Ok(value) => values.push(value),
                Err(error) if self.note_problem(&path, info, &error) => errors.push(error),
                Err(error) => tracing::debug!(%error, "the player has been told of this before"),
            }
        }
        values
    }

    /// Replaces the newest sibling that can be parsed with what `change` makes of its value, which
    /// a person or another copy of the game may have changed. With none, it takes a free name.
    pub(super) fn update<T>(
        &self,
        parse: fn(&[u8]) -> Result<T, Problem>,
        change: impl FnOnce(Option<T>) -> String,
    ) -> Result<(), StorageError> {
        self.update_by(files::write, parse, change)
    }

    /// As [`update`](Self::update), for a file that holds secrets.
    pub(super) fn update_privately<T>(
        &self,
        parse: fn(&[u8]) -> Result<T, Problem>,
        change: impl FnOnce(Option<T>) -> String,
    ) -> Result<(), StorageError> {
        self.update_by(files::write_private, parse, change)
    }

    fn update_by<T>(
        &self,
        write: fn(&dyn Files, &Path, &[u8]) -> Result<(), StorageError>,
        parse: fn(&[u8]) -> Result<T, Problem>,
        change: impl FnOnce(Option<T>) -> String,
    ) -> Result<(), StorageError> {
        let _lock = files::lock(self.files, self.folder)?;
        for (path, _) in self.newest_first(Operation::Write)? {
            if let Some(Ok(value)) = content(self.files, &path)?.map(|bytes| parse(&bytes)) {
                return write(self.files, &path, change(Some(value)).as_bytes());
            }
        }
        write(self.files, &self.free_name()?, change(None).as_bytes())
    }

    /// The first sibling that does not exist. The caller holds the folder's lock.
    pub(super) fn free_name(&self) -> Result<PathBuf, StorageError> {
        for path in (1..=MAX_SIBLINGS).map(|number| self.folder.join(self.name(number))) {
            let info = files::if_present(self.files.info(&path))
                .map_err(|error| StorageError::file(Operation::Write, &path, error))?;
            if info.is_none() {
                return Ok(path);
            }
        }
        let first = self.folder.join(self.name(1));
        Err(StorageError::file(Operation::Write, &first, FileFault::AllDamaged))
    }

    /// The siblings that exist. `operation` is what an error says was being done.
    fn newest_first(&self, operation: Operation) -> Result<Vec<(PathBuf, FileInfo)>, StorageError> {
        let listed = files::list(self.files, self.folder, operation)?;
        let is_listed = |name: &String| {
            listed.iter().filter_map(|it| it.file_name()).any(|it| it.eq_ignore_ascii_case(name))
        };
        let mut found = Vec::new();
        // A clock may date two files alike, and a higher number is taken only after a lower one.
        for name in (1..=MAX_SIBLINGS).rev().map(|number| self.name(number)).filter(is_listed) {
            let path = self.folder.join(name);
            let info = files::if_present(self.files.info(&path))
                .map_err(|error| StorageError::file(operation, &path, error))?;
            found.extend(info.map(|info| (path, info)));
        }
        found.sort_by_key(|(_, info)| Reverse(info.modified));
        Ok(found)
    }

    fn name(&self, number: usize) -> String {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        format!("{}{suffix}.json", self.stem)
    }

    /// Writes the error beside the file, where it also helps whoever comes to mend it. Returns
    /// whether the note is new, and so whether the player has yet to be told.
    fn note_problem(&self, path: &Path, info: FileInfo, error: &StorageError) -> bool {
        let note = path.with_extension("problem.txt");
        let text = format!("{error}\n({} bytes, dated {:?})\n", info.size, info.modified);
        if files::read(self.files, &note).is_ok_and(|noted| noted == text.as_bytes()) {
            return false;
        }
        if let Err(error) = files::write(self.files, &note, text.as_bytes()) {
            tracing::debug!(%error, "without its note, the problem will be reported again");
        }
        true
    }
}

/// What a file holds, or `None` if it has gone or is not for the game to read. A failure that may
/// pass is an error, so that the save is tried again.
pub(super) fn content(files: &dyn Files, path: &Path) -> Result<Option<Vec<u8>>, StorageError> {
    match files::read_within(files, path, MAX_BYTES) {
        Err(FileFault::System(error))
            if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) =>
        {
            Err(StorageError::file(Operation::Write, path, error))
        }
        outcome => Ok(outcome.ok()),
    }
}
