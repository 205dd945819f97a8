//! The puzzle's file and those it imports.

use crate::ast::{self, Definition, Kind};
use crate::{Diagnostic, Failure, FileId, Source, Span, limits, parse, version};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Where imported files come from.
pub trait Imports {
    /// The name and text of the file that `importer` calls `path`, or why it cannot be had.
    /// Two results with the same name are taken to be the same file.
    fn read(&self, importer: &str, path: &str) -> Result<(String, String), String>;
}

/// Refuses every import.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoImports;

impl Imports for NoImports {
    fn read(&self, _: &str, _: &str) -> Result<(String, String), String> {
        Err("this puzzle was not read from a file, so there are no files beside it".into())
    }
}

/// The definitions of one of the user's files.
#[derive(Default)]
pub struct Module {
    pub definitions: Vec<Rc<Definition>>,
    /// Positions in `definitions`: of the value, and of the rule or function.
    by_name: [FxHashMap<Rc<str>, usize>; 2],
    /// The files whose definitions it sees, with how many imports away they are: nearest first, from itself.
    pub visible: Vec<(usize, u32)>,
}

impl Module {
    pub fn get(&self, name: &str, called: bool) -> Option<&Rc<Definition>> {
        self.by_name[usize::from(called)].get(name).map(|&index| &self.definitions[index])
    }

    fn new(definitions: Vec<Rc<Definition>>, errors: &mut Vec<Diagnostic>) -> Self {
        let mut module = Module { definitions, ..Module::default() };
        for (index, definition) in module.definitions.iter().enumerate() {
            let name = &definition.name;
            let names = &mut module.by_name[usize::from(definition.kind() != Kind::Value)];
            if let Some(other) = names.insert(name.text.clone(), index) {
                let error = Diagnostic::error(name.span, format!("`{}` is defined twice", name.text));
                let related = Some((module.definitions[other].name.span, "it is also defined here".into()));
                errors.push(Diagnostic { related, ..error.hint("rename or remove one of them") });
            }
        }
        module
    }
}

/// The user's files come first, each with a module at the same index. Library files are added as they are reached.
#[derive(Default)]
pub struct Files {
    pub sources: Vec<Source>,
    pub modules: Vec<Module>,
    /// The file that each `import` found.
    pub imported: Vec<usize>,
    bytes_read: usize,
}

/// Parses the puzzle and, once each, the files that it reaches. Also gives the puzzle's settings and clues.
pub fn read(name: &str, text: &str, imports: &dyn Imports) -> Result<(Files, ast::File), Failure> {
    let mut files = Files { sources: vec![source(name.into(), text.into())], ..Files::default() };
    let mut errors = Vec::new();
    let (mut puzzle, mut tokens_left) = (None, limits::TOKENS);
    let mut imported: Vec<Vec<usize>> = Vec::new();
    while let Some(source) = files.sources.get(imported.len()) {
        let (file, importer) = (FileId(imported.len() as u32), source.name.clone());
        let mut parsed = ast::File::default();
        if source.text.len() <= limits::FILE_SIZE {
            let earlier = errors.len();
            parsed = parse::parse_within(&mut tokens_left, &source.text, 0..source.text.len(), file, &mut errors);
            if let Some(newer) = (errors.len() > earlier).then(|| version::find_newer(&source.text, file)).flatten() {
                return Err(Failure::new(files.sources, vec![newer]));
            }
        } else {
            let message = format!("this file is larger than {} MB", limits::FILE_SIZE >> 20);
            errors.push(Diagnostic::error(Span { file, start: 0, end: 0 }, message));
        }
        let mut direct = Vec::new();
        for (path, span) in &parsed.imports {
            if errors.len() >= limits::ERRORS {
                break;
            }
            match imports.read(&importer, path).and_then(|(name, text)| files.add(name, text)) {
                Ok(index) => direct.push(index),
                Err(cause) => errors.push(Diagnostic::error(*span, format!("cannot import \"{path}\": {cause}"))),
            }
        }
        files.imported.extend(&direct);
        imported.push(direct);
        files.modules.push(Module::new(std::mem::take(&mut parsed.definitions), &mut errors));
        puzzle.get_or_insert(parsed);
    }
    if !errors.is_empty() {
        return Err(Failure::new(files.sources, errors));
    }
    for (index, module) in files.modules.iter_mut().enumerate() {
        module.visible = reachable(index, &imported);
    }
    Ok((files, puzzle.unwrap_or_default()))
}

impl Files {
    fn add(&mut self, name: String, text: String) -> Result<usize, String> {
        self.bytes_read += name.len() + text.len();
        if self.bytes_read > limits::BYTES_READ {
            return Err("the same files are imported too often".into());
        }
        if let Some(known) = self.sources.iter().position(|source| source.name == name) {
            return Ok(known);
        }
        if self.sources.len() == limits::FILES {
            return Err(format!("a puzzle has at most {} files", limits::FILES));
        }
        if self.sources.iter().map(|source| source.text.len()).sum::<usize>() + text.len() > limits::FILE_SIZE {
            return Err(format!("a puzzle's files are together larger than {} MB", limits::FILE_SIZE >> 20));
        }
        self.sources.push(source(name, text));
        Ok(self.sources.len() - 1)
    }
}

/// A lone CR becomes LF, which keeps every offset, so that all who read the text agree on its lines.
fn source(name: String, mut text: String) -> Source {
    if text.contains('\r') {
        text = text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    }
    Source { name, text: text.into(), built_in: false }
}

fn reachable(start: usize, imported: &[Vec<usize>]) -> Vec<(usize, u32)> {
    let mut found = vec![(start, 0)];
    let mut seen = vec![false; imported.len()];
    seen[start] = true;
    let mut next = 0;
    while let Some(&(file, distance)) = found.get(next) {
        for &other in &imported[file] {
            if !std::mem::replace(&mut seen[other], true) {
                found.push((other, distance + 1));
            }
        }
        next += 1;
    }
    found
}
