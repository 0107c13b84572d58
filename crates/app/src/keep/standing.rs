//! Files that are saved over again and again, and must not be saved over once they are damaged.
//!
//! `game.json` has the siblings `game-2.json`, `game-3.json` and so on. Loading and saving both use
//! the newest that this release can read, and saving takes a free name if there is none. So a
//! damaged or newer file stays as it is, and comes back into use if it is mended.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{KeepError, files};
use crate::format::{Problem, write_atomically};

const MOST_SIBLINGS: usize = 20;

/// A file of one kind in one folder.
pub(super) struct Standing<'a, T> {
    pub(super) folder: &'a Path,
    pub(super) stem: &'static str,
    pub(super) read: fn(&[u8]) -> Result<T, Problem>,
}

/// What each file last held and whether that could be read, so that a save need not parse it.
#[derive(Debug, Default)]
pub(super) struct Seen(HashMap<PathBuf, (Vec<u8>, bool)>);

impl<T> Standing<'_, T> {
    /// `None` if nothing usable is there. A damaged or newer file is an error the first time only.
    pub(super) fn load(&self, seen: &mut Seen) -> Result<Option<T>, KeepError> {
        for path in self.newest_first() {
            let read = files::read(&path).and_then(|bytes| {
                let value = (self.read)(&bytes).map_err(|problem| KeepError::wrong(&path, problem));
                seen.0.insert(path.clone(), (bytes, value.is_ok()));
                value
            });
            match read {
                Ok(value) => return Ok(Some(value)),
                Err(error) if is_news(&path, &error) => return Err(error),
                Err(_) => {}
            }
        }
        Ok(None)
    }

    pub(super) fn save(&self, text: String, seen: &mut Seen) -> Result<(), KeepError> {
        let usable = self.newest_first().into_iter().find(|path| self.is_usable(path, seen));
        let free = || self.siblings().find(|path| fs::symlink_metadata(path).is_err());
        let Some(path) = usable.or_else(free) else {
            let cause = "it and all its numbered siblings are unreadable; move them away";
            return Err(KeepError::io("write", &self.sibling(1), io::Error::other(cause)));
        };
        fs::create_dir_all(self.folder)
            .and_then(|()| write_atomically(&path, text.as_bytes()))
            .map_err(|cause| KeepError::io("write", &path, cause))?;
        seen.0.insert(path, (text.into_bytes(), true));
        Ok(())
    }

    /// Looks at the file itself, which a person or another copy of the game may have changed.
    fn is_usable(&self, path: &Path, seen: &mut Seen) -> bool {
        let Ok(bytes) = files::read(path) else { return false };
        if let Some((_, usable)) = seen.0.get(path).filter(|(known, _)| *known == bytes) {
            return *usable;
        }
        let usable = (self.read)(&bytes).is_ok();
        seen.0.insert(path.to_owned(), (bytes, usable));
        usable
    }

    fn newest_first(&self) -> Vec<PathBuf> {
        let dated = |path: PathBuf| Some((fs::metadata(&path).ok()?.modified().ok(), path));
        let mut found: Vec<_> = self.siblings().filter_map(dated).collect();
        found.sort_by_key(|(modified, _)| Reverse(*modified));
        found.into_iter().map(|(_, path)| path).collect()
    }

    fn siblings(&self) -> impl Iterator<Item = PathBuf> {
        (1..=MOST_SIBLINGS).map(|number| self.sibling(number))
    }

    fn sibling(&self, number: usize) -> PathBuf {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        self.folder.join(format!("{}{suffix}.json", self.stem))
    }
}

/// Whether the player has yet to be told. The complaint is noted beside the file, where it also
/// helps whoever comes to mend it.
fn is_news(path: &Path, error: &KeepError) -> bool {
    let note = path.with_extension("problem.txt");
    let (size, modified) =
        fs::metadata(path).map_or((0, None), |it| (it.len(), it.modified().ok()));
    let seconds = modified.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    let text = format!("{error}\n({size} bytes, dated {:?})\n", seconds.unwrap_or_default());
    if files::read(&note).is_ok_and(|noted| noted == text.as_bytes()) {
        return false;
    }
    // In a folder that cannot be written to, the complaint can only be made again.
    let _ = write_atomically(&note, text.as_bytes());
    true
}
