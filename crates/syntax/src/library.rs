//! The rule library: the files of `rules/`, indexed when the crate is built.

use crate::ast::Kind;
use crate::{Diagnostic, Failure, FileId, Source, Span, check, parse};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::LazyLock;

struct File {
    topic: &'static str,
    text: &'static str,
}

/// A top-level definition.
pub(crate) struct Entry {
    pub name: &'static str,
    pub kind: Kind,
    pub file: usize,
    pub range: Range<usize>,
    signature: &'static str,
    wording: &'static str,
    example: Option<&'static str>,
}

// `FILES`, and `ENTRIES` sorted by name.
include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// A public definition in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleInfo {
    /// Its name.
    pub name: &'static str,
    /// Its name and parameters on one line: `cage(total: Int, cells: [Cell])`.
    pub signature: &'static str,
    /// Its `##` text.
    pub wording: &'static str,
    /// The stem of its file, which is a topic.
    pub file: &'static str,
    /// Its source text, with the wording only if that has values or conditions in it.
    pub definition: &'static str,
    /// A small puzzle that uses it.
    pub example: Option<&'static str>,
}

impl Entry {
    pub fn is_public(&self) -> bool {
        !self.name.starts_with('_')
    }

    pub fn text(&self) -> &'static str {
        &FILES[self.file].text[self.range.clone()]
    }

    fn info(&self) -> RuleInfo {
        let &Entry { name, signature, wording, example, .. } = self;
        let file = &FILES[self.file];
        let lines = crate::wording::lines_above(file.text, self.range.start);
        let start =
            lines.first().filter(|_| wording.contains('{')).map_or(self.range.start, |line| line.start - "##".len());
        RuleInfo { name, signature, wording, example, file: file.topic, definition: &file.text[start..self.range.end] }
    }
}

/// The public rules, by name.
pub fn rules() -> Vec<RuleInfo> {
    ENTRIES.iter().filter(|entry| entry.is_public() && entry.kind == Kind::Rule).map(Entry::info).collect()
}

/// The public rule of that name.
pub fn rule(name: &str) -> Option<RuleInfo> {
    named(name).iter().find(|entry| entry.is_public() && entry.kind == Kind::Rule).map(Entry::info)
}

/// A hint that offers the rules which setters know by this name, or by one that starts with it. A rule's example
/// lists its other names in a comment.
pub fn known_as(name: &str) -> Option<String> {
    let name = name.to_lowercase().replace('_', " ") + " ";
    let has_name = |rule: &RuleInfo| {
        let mut lists = rule.example.unwrap_or_default().lines().filter_map(|line| line.strip_prefix("# Also called "));
        lists.any(|list| list.split([',', '.']).any(|other| (other.trim().to_lowercase() + " ").starts_with(&name)))
    };
    let names: Vec<_> = rules().into_iter().filter(has_name).map(|rule| format!("`{}`", rule.name)).collect();
    (!names.is_empty()).then(|| format!("the library calls it {}", names.join(" or ")))
}

/// The public functions and values, by name.
pub fn functions() -> Vec<RuleInfo> {
    ENTRIES.iter().filter(|entry| entry.is_public() && entry.kind != Kind::Rule).map(Entry::info).collect()
}

/// Checks every definition in the library. Gives a line for each error.
pub fn check_all() -> Vec<String> {
    let mut lines = Vec::new();
    for file in 0..FILES.len() {
        lines.extend(Failure::new(vec![source(file)], layout_errors(file)).lines());
    }
    for entry in ENTRIES {
        lines.extend(check::library_entry(entry).lines());
    }
    lines.sort();
    lines.dedup();
    lines
}

/// What the index cannot see in a file: anything but definitions in column 0, and names that clash.
fn layout_errors(file: usize) -> Vec<Diagnostic> {
    let text = FILES[file].text;
    let mut errors = Vec::new();
    let parsed = parse::parse(text, 0..text.len(), FileId(0), &mut errors);
    let clues = parsed.clues.iter().filter_map(|clue| match clue {
        crate::ast::Clue::Stmt(stmt) => Some(stmt.span),
        crate::ast::Clue::Value(_, advice) => advice.as_ref().map(|advice| advice.cause.span),
    });
    let others = parsed.settings.iter().map(|setting| setting.span).chain(parsed.imports.iter().map(|import| import.1));
    errors.extend(clues.chain(others).map(|span| Diagnostic::error(span, "the library holds only definitions")));
    for definition in &parsed.definitions {
        let (name, Span { start, .. }) = (&*definition.name.text, definition.span);
        let (own, rivals): (Vec<&Entry>, _) =
            named(name).iter().partition(|entry| entry.file == file && entry.range.start == start as usize);
        let clashes = |rival: &&Entry| rival.kind == definition.kind() && (rival.is_public() || rival.file == file);
        if own.is_empty() {
            errors.push(Diagnostic::error(definition.span, "a library definition must start in the first column"));
        } else if let Some(rival) = rivals.into_iter().find(clashes) {
            let message = format!("`{name}` is also defined in {}", source(rival.file).name);
            errors.push(Diagnostic::error(definition.name.span, message));
        }
    }
    errors
}

pub(crate) fn entries() -> &'static [Entry] {
    ENTRIES
}

pub(crate) fn named(name: &str) -> &'static [Entry] {
    static BY_NAME: LazyLock<FxHashMap<&str, &[Entry]>> =
        LazyLock::new(|| ENTRIES.chunk_by(|a, b| a.name == b.name).map(|same| (same[0].name, same)).collect());
    BY_NAME.get(name).copied().unwrap_or_default()
}

pub(crate) fn source(file: usize) -> Source {
    let File { topic, text } = FILES[file];
    Source { name: format!("rules/{topic}.nine"), text: text.into(), built_in: true }
}
