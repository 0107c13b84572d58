//! Reads a whole file of bounded size, and adds a file to a folder without replacing any.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{KeepError, names};
use crate::format::session::MOST_BYTES;
use crate::format::{Problem, write_new};

/// How many files in one folder can be given the same name.
const MOST_NAMESAKES: usize = 10_000;

pub(super) fn read(path: &Path) -> Result<Vec<u8>, KeepError> {
    let unreadable = |cause| KeepError::io("read", path, cause);
    let too_large = |problem| KeepError::wrong(path, problem);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    // Opening a pipe could wait for ever.
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a regular file")));
    }
    check_size(metadata.len()).map_err(too_large)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let mut file = File::open(path).map_err(unreadable)?.take(MOST_BYTES as u64 + 1);
    check_size(file.read_to_end(&mut bytes).map_err(unreadable)? as u64).map_err(too_large)?;
    Ok(bytes)
}

pub(super) fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > MOST_BYTES as u64 {
        let limit = MOST_BYTES >> 20;
        return Err(Problem::new(format_args!("it is larger than the limit of {limit} MiB")));
    }
    Ok(())
}

/// Writes `name.extension` in `folder`, or `name 2.extension` if that is taken, and so on.
pub(super) fn add(
    folder: &Path,
    typed_name: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, KeepError> {
    let (stem, extension) = (names::safe(typed_name), names::safe(extension));
    let numbered = |number| match number {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem} {number}.{extension}"),
    };
    fs::create_dir_all(folder)
        .and_then(|()| write_new(folder, (1..=MOST_NAMESAKES).map(numbered), bytes))
        .map_err(|cause| KeepError::io("write", &folder.join(numbered(1)), cause))
}
