//! Reading files: puzzles, answers, and the definitions that a puzzle imports.

use crate::{Diagnostic, Error};
use ninefold_syntax::{Imports, NoImports};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

/// For what must be read whole. Far above any real puzzle, and low enough that an endless stream ends in a message.
pub(crate) const MOST_BYTES: u64 = ninefold_formats::LARGEST_TEXT as u64;
/// The lines of a list that one read brings are solved together, so it should bring hundreds.
const BUFFER: usize = 64 << 10;

/// An open file, and its name for messages.
pub(crate) struct OpenFile {
    pub name: String,
    pub reader: BufReader<Box<dyn Read + Send>>,
}

impl OpenFile {
    /// A file, or standard input if `argument` is `-`.
    pub fn argument(argument: &OsStr) -> Result<Self, Error> {
        if argument == "-" {
            return Ok(Self {
                name: "<stdin>".into(),
                reader: BufReader::with_capacity(BUFFER, Box::new(io::stdin())),
            });
        }
        Self::file(argument.as_ref())
    }

    pub fn file(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Ok(Self { name, reader: BufReader::with_capacity(BUFFER, Box::new(file)) })
    }
}

/// The name for messages and the content of an answer: a file, or standard input if `argument` is `-`.
pub(crate) fn read_answer(argument: &OsStr) -> Result<(String, Vec<u8>), Error> {
    let OpenFile { name, reader } = OpenFile::argument(argument)?;
    let bytes =
        read_up_to(reader, ninefold_formats::LARGEST_PUZZLE as u64).map_err(|error| unreadable(&name, &error))?;
    Ok((name, bytes))
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Error {
    let error = Diagnostic::error(format!("cannot read this file: {}", cause(error))).in_file(name);
    let is_grid = name.len() >= 16 && name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_grid { error.with_hint("to give the grid itself, write `-` here and pipe the grid in") } else { error }.into()
}

fn read_up_to(reader: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(larger_than(most));
    }
    Ok(bytes)
}

pub(crate) fn larger_than(bytes: u64) -> io::Error {
    io::Error::other(format!("it is larger than {} MB", bytes >> 20))
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        _ => error.to_string(),
    }
}

pub(crate) fn imports(reads_files: bool) -> &'static dyn Imports {
    if reads_files { &FilesBeside } else { &NoImports }
}

/// Finds an imported file from the folder of the file that imports it.
pub struct FilesBeside;

impl FilesBeside {
    /// Where the file is that `importer` calls `path`.
    pub fn locate(importer: &str, path: &str) -> PathBuf {
        tidied(&Path::new(importer).parent().unwrap_or(Path::new("")).join(path))
    }
}

impl Imports for FilesBeside {
    fn read(&self, importer: &str, path: &str) -> Result<(String, String), String> {
        let file = Self::locate(importer, path);
        let name = file.display().to_string();
        let failure = |cause: String| format!("cannot read `{name}`: {cause}");
        // Opening a pipe or a device could block for ever.
        if file.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(failure("it is not an ordinary file".into()));
        }
        let bytes =
            File::open(&file).and_then(|file| read_up_to(file, MOST_BYTES)).map_err(|error| failure(cause(&error)))?;
        let text = ninefold_formats::decode(&bytes).map_err(|error| failure(error.message))?;
        Ok((name, text))
    }
}

/// The path without `.` and, where that is the same place, `folder/..`: files are told apart by their names.
fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !tidy.is_symlink() => {
                tidy.pop();
            }
            other => tidy.push(other),
        }
    }
    tidy
}
