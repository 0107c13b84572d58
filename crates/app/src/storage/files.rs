//! The one way from a store to its files, and the checks that every read and write goes through.

use std::any::Any;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use cueframe_formats::NamedFiles;
use cueframe_formats::session::MAX_BYTES;

use super::{FileFault, Operation, StorageError, names};

/// How many files in one folder can be given the same name.
const MAX_NAMESAKES: usize = 10_000;

/// Named byte strings, each written whole or not at all: a disk, or a map in a test.
///
/// A path is only a name, and a folder exists as soon as a file is written in it. A name that
/// has no file gives [`ErrorKind::NotFound`].
pub trait Files: Send + Sync {
    /// What is known of a file without reading it.
    fn info(&self, path: &Path) -> io::Result<FileInfo>;

    /// The path of everything directly in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The content of a file, or its first `limit` bytes if it is longer.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Creates or replaces a file. A failure leaves the old file as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// As [`write`](Self::write), for a file that no other user of the system may read.
    fn write_private(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes)
    }

    /// Creates a file, or gives [`ErrorKind::AlreadyExists`] if the name is taken.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn delete(&self, path: &Path) -> io::Result<()>;

    /// Waits for any other holder of a folder's lock, and takes it. It keeps a look at a file and
    /// the write that follows together, as a database's transaction does.
    fn lock(&self, folder: &Path) -> io::Result<Lock>;
}

/// A folder's lock, which is held until this is dropped or the program dies.
pub type Lock = Box<dyn Any>;

/// What [`add`] does when a file of that name has the same content already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfSame {
    AddAnother,
    UseIt,
}

/// What [`Files::info`] knows.
#[derive(Clone, Copy, Debug)]
pub struct FileInfo {
    /// The length of the content, in bytes.
    pub size: u64,
    /// When the file was last written, since the Unix epoch.
    pub modified: Duration,
    /// This is false for a folder, a pipe or a device.
    pub is_file: bool,
}

/// Turns the error that says "nothing is there" into `None`, and keeps any other.
pub(super) fn if_present<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

pub(super) fn lock(files: &dyn Files, folder: &Path) -> Result<Lock, StorageError> {
    files.lock(folder).map_err(|error| StorageError::file(Operation::Write, folder, error))
}

/// All that is in a folder, which need not exist. `operation` is what an error says was being done.
pub(super) fn list(
    files: &dyn Files,
    folder: &Path,
    operation: Operation,
) -> Result<Vec<PathBuf>, StorageError> {
    if_present(files.list(folder))
        .map(Option::unwrap_or_default)
        .map_err(|error| StorageError::file(operation, folder, error))
}

/// The whole of a regular file that is within the limit on size.
pub(super) fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, StorageError> {
    read_within(files, path, MAX_BYTES)
        .map_err(|fault| StorageError::file(Operation::Read, path, fault))
}

pub(super) fn read_within(
    files: &dyn Files,
    path: &Path,
    max_bytes: usize,
) -> Result<Vec<u8>, FileFault> {
    let info = files.info(path)?;
    // Opening a pipe could wait for ever.
    if !info.is_file {
        return Err(FileFault::NotAFile);
    }
    if info.size > max_bytes as u64 {
        return Err(FileFault::TooLarge);
    }
    // The file may have grown since it was measured.
    Some(files.read(path, max_bytes + 1)?)
        .filter(|it| it.len() <= max_bytes)
        .ok_or(FileFault::TooLarge)
}

/// Creates or replaces a regular file.
pub(super) fn write(files: &dyn Files, path: &Path, bytes: &[u8]) -> Result<(), StorageError> {
    let checked = || match if_present(files.info(path))? {
        Some(info) if !info.is_file => Err(FileFault::NotAFile),
        Some(_) | None => Ok(files.write(path, bytes)?),
    };
    checked().map_err(|fault| StorageError::file(Operation::Write, path, fault))
}

/// Creates or replaces a file that holds secrets.
pub(super) fn write_private(
    files: &dyn Files,
    path: &Path,
    bytes: &[u8],
) -> Result<(), StorageError> {
    files
        .write_private(path, bytes)
        .map_err(|error| StorageError::file(Operation::Write, path, error))
}

/// Writes `name.extension` in `folder`, or `name 2.extension` if that is taken, and so on.
pub(super) fn add(
    files: &dyn Files,
    folder: &Path,
    typed_name: &str,
    extension: &str,
    bytes: &[u8],
    if_same: IfSame,
) -> Result<PathBuf, StorageError> {
    let is_same = |path: &Path| {
        files.info(path).is_ok_and(|info| info.size == bytes.len() as u64)
            && read(files, path).is_ok_and(|stored| stored == bytes)
    };
    let stem = names::safe(typed_name);
    let numbered = |number| match number {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem} {number}.{extension}")),
    };
    for path in (1..=MAX_NAMESAKES).map(numbered) {
        match files.create(&path, bytes) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                if if_same == IfSame::UseIt && is_same(&path) {
                    return Ok(path);
                }
            }
            Err(error) => return Err(StorageError::file(Operation::Write, &path, error)),
        }
    }
    Err(StorageError::file(Operation::Write, &numbered(1), FileFault::NoFreeName))
}

/// The folder in which the table files, meshes and parts that a file names are sought.
pub(super) struct SceneFolder {
    pub(super) files: Arc<dyn Files>,
    pub(super) path: PathBuf,
}

impl NamedFiles for SceneFolder {
    fn read(&self, name: &str, max_bytes: usize) -> io::Result<Vec<u8>> {
        match read_within(&*self.files, &self.path.join(name), max_bytes) {
            Err(FileFault::System(error)) => Err(error),
            Err(FileFault::TooLarge) => Err(ErrorKind::FileTooLarge.into()),
            outcome => outcome.map_err(io::Error::other),
        }
    }

    fn shown(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }
}
