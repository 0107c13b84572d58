//! Tells a picture from the other files that a player may open. A picture is only ever read.

use std::path::Path;
use std::sync::Arc;

use cueframe_vision::Picture;

use super::{FileFault, Operation, StorageError, Store, files};

/// A damaged picture, or one of a kind that cannot be read, is known by its name.
const EXTENSIONS: [&str; 14] = [
    "jpg", "jpeg", "jfif", "png", "webp", "heic", "heif", "avif", "jxl", "gif", "bmp", "tif",
    "tiff", "dng",
];
/// This many bytes at the start of a file say what kind it is.
const SIGNATURE: usize = 64;

/// A file that is meant as a picture.
#[derive(Clone, Debug)]
pub enum PictureFile {
    /// Its content, which may yet prove damaged.
    Read(PictureBytes),
    /// It is past the limit on size, and has not been read.
    TooLarge,
}

/// The bytes of a picture, which no log can show.
#[derive(Clone)]
pub struct PictureBytes(pub(crate) Arc<Vec<u8>>);

impl Store {
    /// Reads a file if it is meant as a picture, as its name or its first bytes say.
    pub fn open_picture(&self, path: &Path) -> Result<Option<PictureFile>, StorageError> {
        let files = &*self.files;
        let extension = path.extension().unwrap_or_default();
        let is_named = EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        // Opening a pipe could wait for ever.
        let is_picture = is_named
            || (files.info(path).is_ok_and(|info| info.is_file)
                && files.read(path, SIGNATURE).is_ok_and(|start| Picture::is_picture_file(&start)));
        if !is_picture {
            return Ok(None);
        }
        match files::read_within(files, path, Picture::MAX_BYTES) {
            Ok(bytes) => Ok(Some(PictureFile::Read(PictureBytes(Arc::new(bytes))))),
            Err(FileFault::TooLarge) => Ok(Some(PictureFile::TooLarge)),
            Err(fault) => Err(StorageError::file(Operation::Read, path, fault)),
        }
    }
}

impl std::fmt::Debug for PictureBytes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} bytes", self.0.len())
    }
}
