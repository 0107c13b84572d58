//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces `path` with `content`. A failure leaves the old file as it was, and no other.
pub(crate) fn write_atomically(path: &Path, content: &[u8]) -> io::Result<()> {
    // Through a link, replace the file that it points to rather than the link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    // Created like any other file, where a plain temporary one would be private to its owner.
    let mut file = tempfile::Builder::new()
        .prefix(".cueframe-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| fs::File::create_new(name))?;
    file.write_all(content)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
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
