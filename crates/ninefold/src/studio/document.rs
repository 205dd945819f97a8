//! The source of one request: its imports, its compiled puzzle, and places in it.

use super::offsets::Offsets;
use super::{Failure, Host, fields, options};
use crate::files::FilesBeside;
use crate::parallel::lock;
use crate::{Diagnostic, Error, Input, Puzzle};
use ninefold_syntax::{Imports, NoImports, Program, tooling};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::collections::HashMap;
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

pub(super) struct Document<'a> {
    pub source: &'a str,
    pub name: String,
    pub host: &'a Arc<dyn Host>,
    pub offsets: Offsets,
    has_file: bool,
}

impl<'a> Document<'a> {
    pub fn new(request: &'a Value, host: &'a Arc<dyn Host>) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Fields<'a> {
            source: &'a str,
        }
        let Fields { source } = fields(request)?;
        // A draft may name a file that an earlier run had open. It still works, but for its imports.
        let path = host.path();
        let name = path.as_ref().map_or(UNNAMED.into(), |path| path.display().to_string());
        Ok(Self { source, name, host, offsets: Offsets::new(source), has_file: path.is_some() })
    }

    /// Another text in the same place.
    pub fn with_source(&self, source: &'a str) -> Self {
        Self { source, name: self.name.clone(), offsets: Offsets::new(source), ..*self }
    }

    pub fn vocabulary(&self) -> tooling::Vocabulary {
        tooling::vocabulary(&self.name, self.source, self)
    }

    /// The checked program. Of a template, it is the part that is fixed.
    pub fn program(&self, is_template: bool) -> Result<Program, Error> {
        let loaded = match is_template {
            true => ninefold_syntax::load_template(&self.name, self.source, self).map(|template| template.program),
            false => ninefold_syntax::load(&self.name, self.source, self),
        };
        loaded.map_err(|failure| Error::of_loading(&failure, false))
    }

    /// The source as an input, and its files. An input reads any import, so they are all vetted here first.
    pub fn input(&self, is_template: bool) -> Result<(Input, Files), Error> {
        let files = match self.has_file {
            true => own_files(&self.program(is_template)?),
            false => vec![(self.name.clone(), self.source.to_owned())],
        };
        Ok((Input::new(&self.name, ninefold_formats::nine(self.source), self.has_file), files))
    }

    pub fn puzzle(&self) -> Result<Arc<Puzzle>, Error> {
        let (input, files) = self.input(false)?;
        let known = lock(&RECENT).extract_if(.., |entry| entry.0 == files).next();
        let puzzle = match known {
            Some(entry) => entry.1,
            None => Arc::new(input.compile(&options(self.host))?),
        };
        let mut recent = lock(&RECENT);
        recent.insert(0, (files, puzzle.clone()));
        recent.truncate(KEPT_PUZZLES);
        Ok(puzzle)
    }

    pub fn diagnostic(&self, found: &Diagnostic) -> Value {
        let [from, to] = found.place_in(&self.name).map_or([0, 0], |(line, marked)| {
            [marked.start, marked.end].map(|byte| self.offsets.units(self.offsets.line_start(line) + byte))
        });
        let elsewhere = match (found.file().filter(|&file| file != self.name), found.position()) {
            (Some(file), Some((line, _))) => format!(" (in {file}, line {line})"),
            _ => String::new(),
        };
        let severity = if found.is_warning() { "warning" } else { "error" };
        let message = format!("{}{elsewhere}", found.message());
        let fixes = found.fixes().iter().map(|fix| {
            let changes = fix.edits.iter().map(|(range, insert)| self.change(range, insert));
            json!({ "label": fix.label, "changes": changes.collect::<Value>() })
        });
        let fixes: Value = fixes.collect();
        json!({ "severity": severity, "message": message, "hint": found.hint(), "from": from, "to": to, "fixes": fixes })
    }

    /// What takes the place of some bytes of the source, as an editor counts.
    pub fn change(&self, range: &Range<usize>, insert: &str) -> Value {
        json!({ "from": self.offsets.units(range.start), "to": self.offsets.units(range.end), "insert": insert })
    }

    /// Gives everything in a result that has a `line` the index of the `clue` that starts there.
    pub fn with_clues(&self, puzzle: &Puzzle, mut result: Value) -> Value {
        fn add(value: &mut Value, clues: &HashMap<u64, usize>) {
            match value {
                Value::Array(items) => items.iter_mut().for_each(|item| add(item, clues)),
                Value::Object(fields) if fields.contains_key("line") && fields.contains_key("rule") => {
                    let clue = json!(fields["line"].as_u64().and_then(|line| clues.get(&line)));
                    fields.insert("clue".into(), clue);
                }
                Value::Object(fields) => fields.values_mut().for_each(|field| add(field, clues)),
                _ => {}
            }
        }
        let clues = puzzle.program.clues.iter().enumerate().rev();
        let clues = clues.map(|(index, clue)| (self.offsets.line(clue.stmt.span.start as usize) as u64, index));
        add(&mut result, &clues.collect());
        result
    }
}

impl Imports for Document<'_> {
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

pub(super) fn own_files(program: &Program) -> Files {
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
