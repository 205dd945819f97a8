//! The front of the rule language: from the text of a `.nine` file to a checked [`Program`].
//!
//! [`load`] parses the puzzle and its imports, builds the grid from the settings, and then resolves names and checks
//! types in one pass. A definition in the [`library`] is parsed only when that pass reaches it.

mod ast;
mod check;
mod diagnostic;
mod files;
mod inline;
pub mod library;
mod limits;
mod parse;
pub mod pattern;
pub mod program;
mod settings;
mod suggest;
pub mod template;
pub mod tooling;
mod types;
mod upgrade;
mod version;
mod wording;

pub use diagnostic::{Diagnostic, FileId, Fix, Severity, Source, Span};
pub use files::{Imports, NoImports};
pub use inline::self_contained;
pub use program::Program;
pub use suggest::closest;
pub use upgrade::share_numbers;

/// Why a puzzle could not be loaded.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The files that spans refer to.
    pub sources: Vec<Source>,
    /// At least one error, in order of place.
    pub errors: Vec<Diagnostic>,
}

impl Failure {
    fn new(sources: Vec<Source>, mut errors: Vec<Diagnostic>) -> Self {
        errors.sort_by_key(|error| (error.span.file.0, error.span.start));
        errors.truncate(limits::ERRORS);
        Self { sources, errors }
    }

    /// Each error as `file:line:column: cause (suggestion)`.
    fn lines(&self) -> impl Iterator<Item = String> {
        self.errors.iter().map(|error| {
            let source = &self.sources[error.span.file.0 as usize];
            let (line, column) = source.position(error.span.start);
            let hint = error.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
            format!("{}:{line}:{column}: {}{hint}", source.name, error.message)
        })
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.lines().collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Failure {}

/// Reads and checks a puzzle. `name` is what messages and `imports` call its file.
pub fn load(name: &str, text: &str, imports: &dyn Imports) -> Result<Program, Failure> {
    let (files, settings, file) = read(name, text, imports)?;
    let open_parts = file.open.iter().map(|clue| clue.span).chain(file.wishes.iter().map(|wish| wish.1));
    if let Some(first) = open_parts.min_by_key(|span| span.start) {
        let error = Diagnostic::error(first, "this file is a template, not yet a puzzle")
            .hint("`ninefold generate` makes a puzzle from it; a puzzle has no `?` and no `wish`");
        return Err(Failure::new(files.sources, vec![error]));
    }
    check::puzzle(files, settings, &file.clues)
}

/// Like [`load`], for a file that may leave parts open.
pub fn load_template(name: &str, text: &str, imports: &dyn Imports) -> Result<template::Template, Failure> {
    let (files, settings, file) = read(name, text, imports)?;
    check::template(files, settings, &file)
}

fn read(
    name: &str,
    text: &str,
    imports: &dyn Imports,
) -> Result<(files::Files, settings::Settings, ast::File), Failure> {
    let (files, file) = files::read(name, text, imports)?;
    match settings::apply(&file.settings, &file.locks) {
        Ok(settings) => Ok((files, settings, file)),
        Err(errors) => Err(Failure::new(files.sources, errors)),
    }
}
