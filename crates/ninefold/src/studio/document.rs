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
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// What messages call a source that stands for no file.
const UNNAMED: &str = "<source>";
/// Enough for a few tabs, and for an edit and its undoing.
const KEPT_PUZZLES: usize = 4;

/// The name and text of each of the user's files in a puzzle.
type Files = Vec<(String, String)>;
/// Locked while its puzzle is compiled, so that requests which come together compile it once.
type Slot = Arc<Mutex<Option<Arc<Puzzle>>>>;

/// The latest first.
static RECENT: Mutex<VecDeque<(Files, Slot)>> = Mutex::new(VecDeque::new());

pub(super) struct Document<'a> {
    pub source: &'a str,
    pub name: String,
    pub host: &'a Arc<dyn Host>,
    pub offsets: Offsets,
    file: Option<&'a str>,
}

impl<'a> Document<'a> {
    pub fn new(request: &'a Value, host: &'a Arc<dyn Host>) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Fields<'a> {
            source: &'a str,
            file: Option<&'a str>,
        }
        let Fields { source, file } = fields(request)?;
        // A draft may name a file that an earlier run had open. It still works, but for its imports.
        let path = file.and_then(|file| host.path_of(file));
        let name = path.as_ref().map_or(UNNAMED.into(), |path| path.display().to_string());
        Ok(Self { source, name, host, offsets: Offsets::new(source), file: path.and(file) })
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
        let files = match self.file {
            Some(_) => own_files(&self.program(is_template)?),
            None => vec![(self.name.clone(), self.source.to_owned())],
        };
        Ok((Input::new(&self.name, ninefold_formats::nine(self.source), self.file.is_some()), files))
    }

    pub fn puzzle(&self) -> Result<Arc<Puzzle>, Error> {
        let (input, files) = self.input(false)?;
        let slot = {
            let mut recent = lock(&RECENT);
            let known = recent.iter().position(|entry| entry.0 == files).and_then(|index| recent.remove(index));
            recent.push_front(known.unwrap_or((files, Slot::default())));
            recent.truncate(KEPT_PUZZLES);
            recent[0].1.clone()
        };
        let mut slot = lock(&slot);
        match &*slot {
            Some(puzzle) => Ok(puzzle.clone()),
            None => Ok(slot.insert(Arc::new(input.compile(&options(self.host))?)).clone()),
        }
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
        json!({ "severity": severity, "message": message, "hint": found.hint(), "from": from, "to": to })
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
        match self.file {
            None => NoImports.read(importer, path),
            Some(file) if self.host.may_import(file, &FilesBeside::locate(importer, path)) => {
                FilesBeside.read(importer, path)
            }
            Some(_) => Err("the studio reads only `.nine` files in the puzzle's folder, and those that the puzzle \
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
