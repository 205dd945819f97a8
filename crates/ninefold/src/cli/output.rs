//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Replaces the file in one step, so that a full disk or a crash leaves the old one. It keeps its permissions, and a
/// link to it stays a link. A device or a pipe is just written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Unlike a usual temporary file, it gets the permissions of any other new file.
    let create = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().prefix(".ninefold").make_in(path.parent().unwrap_or(&path), create)?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}
