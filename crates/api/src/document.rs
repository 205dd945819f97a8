//! The source of one request: its imports, its compiled puzzle, and places in it.

use crate::offsets::Offsets;
use crate::{Host, Reply, fields};
use ninefold_core::internal::{Cites, FilesBeside, break_if, lock, sketch};
use ninefold_core::{Error, Input, Options, Puzzle};
use ninefold_syntax::{Imports, NoImports, Program, tooling};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cell::RefCell;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// What messages call a source that stands for no file.
const UNNAMED: &str = "<source>";
/// Enough for a few tabs, and for an edit and its undoing.
const KEPT_PUZZLES: usize = 4;

/// The name and text of each of the user's files in a puzzle.
type Files = Vec<(String, String)>;

/// The latest first.
static RECENT: Mutex<Vec<(Files, Arc<Puzzle>)>> = Mutex::new(Vec::new());

/// The fields that every request about a puzzle has.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Puzzle", optional_fields))]
pub(crate) struct PuzzleText {
    /// The `.nine` text. All offsets count its UTF-16 units, as JavaScript does.
    source: String,
    /// The id of the opened file that it stands for. Without one it cannot `import`.
    #[expect(dead_code, reason = "the server reads it, and tells the host")]
    file: Option<String>,
}

/// An error or a warning, placed in the source.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Diagnostic {
    #[cfg_attr(feature = "typescript", ts(type = r#""error" | "warning""#))]
    severity: &'static str,
    message: String,
    hint: Option<String>,
    /// A fault inside an import or the library is placed at what led to it, or else at 0.
    from: usize,
    to: usize,
    /// Ways to mend it, of which the setter picks one.
    fixes: Vec<Fix>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Fix {
    label: String,
    changes: Vec<Replacement>,
}

/// In a list they are in order, apart, and all in offsets of the old source.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Replacement {
    from: usize,
    to: usize,
    insert: String,
}

pub(crate) struct Document {
    pub source: String,
    pub name: String,
    pub host: Arc<dyn Host>,
    pub offsets: Offsets,
    has_file: bool,
}

impl Document {
    pub fn new(request: &Value, host: Arc<dyn Host>) -> Reply<Self> {
        let PuzzleText { source, .. } = fields(request)?;
        Ok(Self::of_source(source, host))
    }

    pub fn of_source(source: String, host: Arc<dyn Host>) -> Self {
        // A draft may name a file that an earlier run had open. It still works, but for its imports.
        let path = host.path();
        let name = path.as_ref().map_or(UNNAMED.into(), |path| path.display().to_string());
        Self { offsets: Offsets::new(&source), source, name, host, has_file: path.is_some() }
    }

    /// The options that tie work to its request.
    pub fn options(&self) -> Options {
        let host = self.host.clone();
        Options::new().threads(host.threads()).watch(move |_| break_if(host.is_stopped()))
    }

    pub fn vocabulary(&self) -> tooling::Vocabulary {
        tooling::vocabulary(&self.name, &self.source, self)
    }

    /// The checked program. Of a template, it is a [`sketch`].
    pub fn program(&self, is_template: bool) -> Result<Program, Error> {
        let loaded = match is_template {
            true => ninefold_syntax::load_template(&self.name, &self.source, self).map(|template| sketch(&template)),
            false => ninefold_syntax::load(&self.name, &self.source, self),
        };
        loaded.map_err(|failure| Error::of_loading(&failure, false))
    }

    /// The source as an input, and its files. An input reads any import, so they are all vetted here first.
    pub fn input(&self, is_template: bool) -> Result<(Input, Files), Error> {
        let files = match self.has_file {
            true => own_files(&self.program(is_template)?),
            false => vec![(self.name.clone(), self.source.clone())],
        };
        Ok((Input::new(&self.name, ninefold_formats::nine(&self.source), self.has_file), files))
    }

    pub fn puzzle(&self) -> Result<Arc<Puzzle>, Error> {
        let (input, files) = self.input(false)?;
        let known = lock(&RECENT).extract_if(.., |entry| entry.0 == files).next();
        let puzzle = match known {
            Some(entry) => entry.1,
            None => Arc::new(input.compile(&self.options())?),
        };
        let mut recent = lock(&RECENT);
        recent.insert(0, (files, puzzle.clone()));
        recent.truncate(KEPT_PUZZLES);
        Ok(puzzle)
    }

    pub fn diagnostic(&self, found: &ninefold_core::Diagnostic) -> Diagnostic {
        let [from, to] = found.place_in(&self.name).map_or([0, 0], |(line, marked)| {
            [marked.start, marked.end].map(|byte| self.offsets.units(self.offsets.line_start(line) + byte))
        });
        let elsewhere = match (found.file().filter(|&file| file != self.name), found.position()) {
            (Some(file), Some((line, _))) => format!(" (in {file}, line {line})"),
            _ => String::new(),
        };
        let fixes = found.fixes().iter().map(|fix| Fix {
            label: fix.label.clone(),
            changes: fix.edits.iter().map(|(at, text)| self.replacement(&(at.start as _..at.end as _), text)).collect(),
        });
        Diagnostic {
            severity: if found.is_warning() { "warning" } else { "error" },
            message: format!("{}{elsewhere}", found.message()),
            hint: found.hint().map(String::from),
            from,
            to,
            fixes: fixes.collect(),
        }
    }

    /// What takes the place of some bytes of the source, as an editor counts.
    pub fn replacement(&self, range: &Range<usize>, insert: &str) -> Replacement {
        Replacement { from: self.offsets.units(range.start), to: self.offsets.units(range.end), insert: insert.into() }
    }

    /// Gives each citation in a result the index of the first clue that starts on its line.
    pub fn numbered<T: Cites>(&self, puzzle: &Puzzle, mut result: T) -> T {
        let clues = puzzle.program.clues.iter().enumerate().rev();
        result.number(&clues.map(|(index, clue)| (self.offsets.line(clue.stmt.span.start as usize), index)).collect());
        result
    }
}

impl Imports for Document {
    fn read(&self, importer: &str, path: &str) -> Result<(String, String), String> {
        match self.has_file {
            false => NoImports.read(importer, path),
            true if self.host.may_import(&FilesBeside::locate(importer, path)) => FilesBeside.read(importer, path),
            true => Err("the studio reads only `.nine` files in the puzzle's folder, and those that the puzzle \
                         imported when it was opened; save, and start the studio again"
                .into()),
        }
    }
}

pub(crate) fn own_files(program: &Program) -> Files {
    let own = program.sources.iter().filter(|source| !source.built_in);
    own.map(|source| (source.name.clone(), source.text.to_string())).collect()
}

/// The files that this text reaches by `import`, if it is the file at `path`.
pub fn imported_by(path: &Path, text: &str) -> Vec<PathBuf> {
    struct Noting(RefCell<Vec<PathBuf>>);
    impl Imports for Noting {
        fn read(&self, importer: &str, path: &str) -> Result<(String, String), String> {
            self.0.borrow_mut().push(FilesBeside::locate(importer, path));
            FilesBeside.read(importer, path)
        }
    }
    let noting = Noting(RefCell::default());
    tooling::vocabulary(&path.display().to_string(), text, &noting);
    noting.0.into_inner()
}
