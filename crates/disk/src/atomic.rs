//! Writes a file whole or not at all, by way of a draft that is then renamed.
//!
//! A draft is locked before its first byte is written. The lock dies with its process, so a draft
//! that has content and no lock was left by a crash.

use std::collections::BTreeSet;
use std::fs::{self, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".cueframe-";
const DRAFT_SUFFIX: &str = ".draft";
/// No write takes this long, so an older draft is stale even where no lock can show it.
const STALE_AGE: Duration = Duration::from_secs(3600);

/// The folders that this process has written to, and so has cleared of stale drafts.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Who may read a file.
#[derive(Clone, Copy, PartialEq)]
enum Readers {
    Usual,
    Owner,
}

/// Replaces `path` with `content`. A failure leaves the old file as it was, and no other.
pub fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    replace(path, content, Readers::Usual)
}

/// As [`write_atomically`], but on Unix only the file's owner may read it.
pub fn write_private(path: &Path, content: &[u8]) -> io::Result<()> {
    replace(path, content, Readers::Owner)
}

fn replace(path: &Path, content: &[u8], readers: Readers) -> io::Result<()> {
    // Through a link, replace the file that it points to rather than the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = draft(&path, content, readers)?;
    if let Some(old) = old.filter(|_| readers == Readers::Usual) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(&path)?;
    flush_folder_of(&path);
    Ok(())
}

/// Creates `path` with `content`, unless the name is taken, even by another process meanwhile.
pub fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    draft(path, content, Readers::Usual)?.persist_noclobber(path)?;
    flush_folder_of(path);
    Ok(())
}

/// Deletes what crashes have left in one of the game's own folders. There, a draft may also be
/// from the first release, which gave it no suffix.
pub fn clear_own_folder(folder: &Path) {
    clear_stale_drafts(folder, "");
}

fn clear_stale_drafts(folder: &Path, suffix: &str) {
    // A folder that cannot be listed has nothing that could be cleared.
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(suffix);
        if is_draft && let Err(error) = delete_if_stale(&entry.path()) {
            tracing::debug!(%error, ?name, "a draft could not be cleared");
        }
    }
}

fn delete_if_stale(draft: &Path) -> io::Result<()> {
    let metadata = fs::symlink_metadata(draft)?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > STALE_AGE);
    // The writer of a new and empty draft may be about to lock it.
    if !metadata.is_file() || (metadata.len() == 0 && !is_old) {
        return Ok(());
    }
    let is_stale = match fs::File::open(draft)?.try_lock_shared() {
        Ok(()) => true,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old,
    };
    if is_stale { fs::remove_file(draft) } else { Ok(()) }
}

/// Puts a rename on the disk, so that files outlast a power cut in the order they were written.
fn flush_folder_of(path: &Path) {
    if cfg!(unix)
        && let Err(error) = fs::File::open(folder_of(path)).and_then(|it| it.sync_all())
    {
        tracing::debug!(%error, "this file system cannot flush a folder");
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A hidden file beside `path`, whose content is on the disk. It is deleted unless it is renamed.
fn draft(path: &Path, content: &[u8], readers: Readers) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    let is_first = CLEARED.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned());
    if is_first {
        clear_stale_drafts(folder, DRAFT_SUFFIX);
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX);
    // A plain temporary file is private to its owner, so any other is created as files usually are.
    let mut file = match readers {
        Readers::Usual => builder.make_in(folder, |name| fs::File::create_new(name))?,
        Readers::Owner => builder.tempfile_in(folder)?,
    };
    if let Err(error) = file.as_file().try_lock() {
        tracing::debug!(%error, "only its age will show whether this draft is stale");
    }
    file.write_all(content)?;
    file.as_file().sync_all()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table.json");
        write_atomically(&path, b"old and longer").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert!(write_atomically(&folder.path().join("missing/table.json"), b"x").is_err());
        assert!(write_atomically(folder.path(), b"x").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_crashs_draft_is_cleared_and_one_that_is_being_written_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let [stale, just_begun, mine] =
            [".cueframe-a.draft", ".cueframe-b.draft", ".cueframe-mine"]
                .map(|name| folder.path().join(name));
        for (path, content) in [(&stale, "half"), (&just_begun, ""), (&mine, "notes")] {
            fs::write(path, content).unwrap();
        }
        let live = draft(&folder.path().join("table.json"), b"half", Readers::Usual).unwrap();
        assert!(!stale.exists());
        clear_stale_drafts(folder.path(), DRAFT_SUFFIX);
        assert!(live.path().exists() && just_begun.exists() && mine.exists());
    }
}
