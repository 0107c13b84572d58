//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Replaces `path` with `content`. A failure leaves the old file as it was, and no other.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    // Through a link, replace the file that it points to rather than the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    let file = draft(folder.unwrap_or(Path::new(".")), content)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

/// Adds a file to `folder` under the first of `names` that is free, even while others do the same.
#[cfg(feature = "desktop")]
pub(crate) fn write_new(
    folder: &Path,
    names: impl Iterator<Item = String>,
    content: &[u8],
) -> io::Result<std::path::PathBuf> {
    let mut file = draft(folder, content)?;
    for path in names.map(|name| folder.join(name)) {
        match file.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(refusal) if fs::symlink_metadata(&path).is_ok() => file = refusal.file,
            Err(refusal) => return Err(refusal.error),
        }
    }
    Err(io::Error::other("too many files have that name"))
}

/// A hidden file whose content is on the disk. It is deleted unless it is given a name.
fn draft(folder: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    // Created like any other file, where a plain temporary one would be private to its owner.
    let mut file = tempfile::Builder::new()
        .prefix(".cueframe-")
        .make_in(folder, |name| fs::File::create_new(name))?;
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
}
