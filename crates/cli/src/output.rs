//! Writing a file whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Replaces the file in one step, so that a full disk or a crash leaves the old one. A device or a pipe is just
/// written to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    PendingFile::new(path, bytes)?.replace()
}

/// A new content that is safely on the disk, beside the file that it is for. If it is dropped, no trace is left.
pub struct PendingFile {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl PendingFile {
    /// If `path` is a link, the content is for the file that it leads to, which keeps its permissions.
    pub fn new(path: &Path, content: &[u8]) -> io::Result<Self> {
        let target = followed(&std::path::absolute(path)?);
        let old = fs::metadata(&target).ok().map(|old| old.permissions());
        if old.as_ref().is_some_and(Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let folder = target.parent().unwrap_or(Path::new("."));
        // Unlike a usual temporary file, it gets the permissions of any other new file.
        let create = |path: &Path| File::create_new(path);
        let mut temporary = tempfile::Builder::new().prefix(".ninefold-").make_in(folder, create)?;
        old.into_iter().try_for_each(|old| temporary.as_file().set_permissions(old))?;
        temporary.as_file_mut().write_all(content)?;
        temporary.as_file().sync_all()?;
        Ok(Self { temporary, target })
    }

    pub fn replace(self) -> io::Result<()> {
        self.temporary.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }

    /// Fails with `AlreadyExists` rather than replace anything.
    pub fn create(self) -> io::Result<()> {
        self.temporary.persist_noclobber(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn followed(path: &Path) -> PathBuf {
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}
