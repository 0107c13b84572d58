//! The way in for the table files and models that a scene names. This crate opens no file itself.

use std::io;

use crate::cause::causes;

/// The files beside a scene: a folder on disk, or the other files of an upload.
pub trait NamedFiles: Send + Sync {
    /// The bytes of the file `name`, whose folders are parted by `/`.
    ///
    /// The error is [`io::ErrorKind::NotFound`] if there is no such file, and
    /// [`io::ErrorKind::FileTooLarge`] if it has more than `max_bytes`.
    fn read(&self, name: &str, max_bytes: usize) -> io::Result<Vec<u8>>;

    /// What messages call the file `name`.
    fn shown(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// Stands for the files beside a text that has none, such as a saved game.
#[derive(Debug, Clone, Copy)]
pub struct NoFiles;

impl NamedFiles for NoFiles {
    fn read(&self, _: &str, _: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

causes! {
    /// Why a file gave no text.
    pub enum FileError {
        NotFound = "file-not-found": "cannot read it: there is no such file",
        Unreadable { reason: String } = "file-unreadable": "cannot read it: {reason}",
        TooLarge { mebibytes: usize } =
            "file-too-large": "it is larger than the limit of {mebibytes} MiB",
        NotUtf8 = "file-not-utf8": "the text is not UTF-8; save the file as UTF-8",
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound {
            Self::NotFound
        } else {
            Self::Unreadable { reason: error.to_string() }
        }
    }
}

/// The bytes of the file that a scene calls `name`.
pub(crate) fn read(
    files: &dyn NamedFiles,
    name: &str,
    max_bytes: usize,
) -> Result<Vec<u8>, FileError> {
    files.read(name, max_bytes).map_err(|error| {
        if error.kind() == io::ErrorKind::FileTooLarge {
            FileError::TooLarge { mebibytes: max_bytes >> 20 }
        } else {
            error.into()
        }
    })
}
