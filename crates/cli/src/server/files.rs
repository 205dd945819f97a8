//! The files that the user has opened. A request names one by its id, never by a path.

use crate::output::PendingFile;
use ninefold_api::{Failure, FailureKind, Opened, Operation, Reply, operations};
use ninefold_core::internal::lock;
use ninefold_formats::fingerprint;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

/// In bytes: a larger file could not be saved again within the limit on requests.
const LARGEST_FILE: u64 = 8 << 20;

pub struct Files {
    /// Where new files go.
    folder: PathBuf,
    opened: Mutex<Vec<OpenFile>>,
    /// The id of the command line's file.
    given: Option<String>,
}

#[derive(Clone)]
struct OpenFile {
    id: String,
    path: PathBuf,
    /// What it imported when the user opened it, with links followed.
    imports: Vec<PathBuf>,
}

/// What a worker knows of an opened file. Unlike a path, an `OsString` can be sent even if it is not Unicode.
#[derive(Serialize, Deserialize)]
pub(super) struct Access {
    path: OsString,
    folder: OsString,
    imports: Vec<OsString>,
}

impl Access {
    pub fn path(&self) -> PathBuf {
        self.path.clone().into()
    }

    /// A file that is not there passes as one that is would, so that the refusal tells nothing of other folders.
    pub fn may_import(&self, path: &Path) -> bool {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_beside = real.starts_with(&self.folder)
            && real.extension().is_some_and(|extension| extension == "nine")
            && real.components().all(|part| part != std::path::Component::ParentDir);
        is_beside || self.imports.contains(&real.into())
    }
}

pub(super) const OPERATIONS: &[Operation<Files>] = operations! {
    list() -> OpenFiles = Files::list;
    read(id: String) -> FileContent = Files::read;
    save(id: String, source: String, stamp: Option<String>, force: Option<bool>) -> Saved = Files::save;
    save_as(name: String, source: String) -> Saved = Files::save_as;
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct OpenFiles {
    /// The command line's, then those that `save_as` made.
    files: Vec<FileInfo>,
    given: Option<String>,
    folder: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct FileInfo {
    /// The same for the same path in every run, so it can key a draft.
    id: String,
    name: String,
    /// For showing.
    path: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct FileContent {
    #[serde(flatten)]
    file: FileInfo,
    /// A blank puzzle if the file does not exist. Saving restores the file's own line ends.
    #[serde(flatten)]
    opened: Opened,
    /// Stands for its content on disk. Null if it does not exist yet.
    stamp: Option<String>,
    /// False if it is in another format: then only `save_as` will do.
    writable: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Saved {
    #[serde(flatten)]
    file: FileInfo,
    stamp: String,
}

impl Files {
    /// Opens the file of the command line, which need not exist as long as its folder does.
    pub fn new(file: Option<&Path>) -> Result<Self, String> {
        let Some(file) = file else {
            let folder = std::env::current_dir().map_err(|error| format!("cannot find the current folder: {error}"))?;
            return Ok(Self { folder, opened: Mutex::default(), given: None });
        };
        let failed = |cause: &str| format!("cannot open {}: {cause}", file.display());
        if file == "-" || file.to_str().is_some_and(ninefold_formats::is_link) && !file.exists() {
            return Err(failed("FILE must be a path; start the studio without one, and paste the puzzle there"));
        }
        let name = file.file_name().ok_or_else(|| failed("it is a folder"))?;
        let folder = file.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(|_| failed("there is no such folder"))?;
        let mut opened = OpenFile::new(folder.join(name));
        let content = opened.content().map_err(|failure| failure.message().to_owned())?;
        let imports = ninefold_api::imported_by(&opened.path, &content.opened.source);
        opened.imports = imports.iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Self { folder, given: Some(opened.id.clone()), opened: Mutex::new(vec![opened]) })
    }

    fn find(&self, id: &str) -> Reply<OpenFile> {
        let found = lock(&self.opened).iter().find(|opened| opened.id == id).cloned();
        found.ok_or_else(|| Failure::bad_input("that file is not open in this studio; save under a new name instead"))
    }

    pub(super) fn access(&self, id: &str) -> Option<Access> {
        let OpenFile { path, imports, .. } = self.find(id).ok()?;
        let imports = imports.into_iter().map(Into::into).collect();
        Some(Access { path: path.into(), folder: self.folder.clone().into(), imports })
    }

    fn list(&self) -> Reply<OpenFiles> {
        let files = lock(&self.opened).iter().map(OpenFile::info).collect();
        Ok(OpenFiles { files, given: self.given.clone(), folder: self.folder.to_string_lossy().into() })
    }

    fn read(&self, id: String) -> Reply<FileContent> {
        self.find(&id)?.content()
    }

    /// It fails with a conflict if the file is no longer as `stamp` says, unless `force` is set.
    fn save(&self, id: String, source: String, stamp: Option<String>, force: Option<bool>) -> Reply<Saved> {
        self.find(&id)?.save(&source, stamp, force == Some(true))
    }

    /// `name` has no folder, and gets `.nine` if it lacks that. It fails with a conflict if there is such a file.
    fn save_as(&self, name: String, source: String) -> Reply<Saved> {
        let name = name.trim();
        let is_odd = |c: char| c.is_control() || "/\\:*?\"<>|".contains(c);
        if name.is_empty() || name.len() > 200 || name.starts_with('.') || name.contains(is_odd) {
            return Err(Failure::bad_input(
                "a file's name has 1 to 200 letters, does not start with a dot, and has none of / \\ : * ? \" < > |",
            ));
        }
        let opened = OpenFile::new(self.folder.join(format!("{}.nine", name.strip_suffix(".nine").unwrap_or(name))));
        let taken =
            || Failure::new(FailureKind::Conflict, format!("{} is already there; choose another name", opened.name()));
        if opened.path.is_symlink() || opened.path.exists() {
            return Err(taken());
        }
        match PendingFile::new(&opened.path, source.as_bytes()).and_then(PendingFile::create) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Err(taken()),
            created => created.map_err(|error| opened.failed("save", &error))?,
        }
        let mut all = lock(&self.opened);
        if all.iter().all(|old| old.id != opened.id) {
            all.push(opened.clone());
        }
        Ok(Saved { file: opened.info(), stamp: fingerprint(source.as_bytes()) })
    }
}

impl OpenFile {
    fn new(path: PathBuf) -> Self {
        Self { id: fingerprint(path.as_os_str().as_encoded_bytes()), path, imports: Vec::new() }
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn info(&self) -> FileInfo {
        FileInfo { id: self.id.clone(), name: self.name(), path: self.path.to_string_lossy().into() }
    }

    fn failed(&self, doing: &str, cause: &dyn std::fmt::Display) -> Failure {
        Failure::new(FailureKind::Storage, format!("cannot {doing} {}: {cause}", self.path.display()))
    }

    /// `None` if there is no such file.
    fn bytes(&self) -> Reply<Option<Vec<u8>>> {
        let read = fs::metadata(&self.path).and_then(|found| match found.len() {
            _ if found.is_dir() => Err(io::Error::other("it is a folder")),
            _ if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
            ..=LARGEST_FILE => fs::read(&self.path),
            _ => Err(io::Error::other(format!("it is larger than {} MB", LARGEST_FILE >> 20))),
        });
        match read {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(|error| self.failed("open", &error)),
        }
    }

    /// The file's text, and what it opens as.
    fn interpreted(&self, bytes: &[u8], may_fetch: bool) -> Reply<(String, Opened)> {
        let text = ninefold_formats::decode(bytes).map_err(|error| self.failed("open", &error))?;
        let is_ours = self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nine"));
        let opened = match ninefold_api::open(&text, &|id| may_fetch.then(|| crate::short_link::fetch(id, None))) {
            // A draft may be too unfinished to be recognised.
            Err(_) if is_ours || text.trim().is_empty() => Opened::as_it_stands(&text),
            opened => opened.map_err(|failure| self.failed("open", &failure.message()))?,
        };
        Ok((text, opened))
    }

    fn content(&self) -> Reply<FileContent> {
        let bytes = self.bytes()?;
        let (text, mut opened) = self.interpreted(bytes.as_deref().unwrap_or_default(), true)?;
        let writable = opened.source == text;
        if text.trim().is_empty() {
            opened.source = ninefold_api::blank().into();
        }
        let stamp = bytes.as_deref().map(fingerprint);
        Ok(FileContent { file: self.info(), opened: opened.for_editor(), stamp, writable })
    }

    fn save(&self, source: &str, stamp: Option<String>, force: bool) -> Reply<Saved> {
        let old = self.bytes()?;
        let conflict =
            || Failure::new(FailureKind::Conflict, format!("{} has changed on disk since it was opened", self.name()));
        if !force && old.as_deref().map(fingerprint) != stamp {
            return Err(conflict());
        }
        let bytes = old.as_deref().unwrap_or_default();
        let text = self.interpreted(bytes, false).ok().filter(|(text, opened)| opened.source == *text);
        let foreign = || self.failed("save", &"it is in another tool's format; save under a new name instead");
        let text = text.ok_or_else(foreign)?.0;
        let has_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let mark = if bytes.starts_with("\u{feff}".as_bytes()) { "\u{feff}" } else { "" };
        let source = source.replace("\r\n", "\n");
        let new = format!("{mark}{}", if has_crlf { source.replace('\n', "\r\n") } else { source });
        let pending = PendingFile::new(&self.path, new.as_bytes()).map_err(|error| self.failed("save", &error))?;
        // Writing can be slow, so look once more just before the step that cannot be undone.
        if self.bytes()? != old {
            return Err(conflict());
        }
        pending.replace().map_err(|error| self.failed("save", &error))?;
        Ok(Saved { file: self.info(), stamp: fingerprint(new.as_bytes()) })
    }
}
