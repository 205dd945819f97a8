//! Errors and warnings, with enough of their source to be shown on their own.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use ninefold_formats::ReadError;
use ninefold_syntax::{Fix, Severity, Source, Span};
use std::fmt;
use std::ops::Range;

/// The bytes that are kept of a message, and of a line after the place that is meant.
const LONGEST_QUOTE: usize = 2000;

/// An error or a warning: the place, the cause and a suggestion. It displays as one line.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    is_warning: bool,
    message: String,
    hint: Option<String>,
    note: Option<Box<str>>,
    file: Option<Box<str>>,
    excerpt: Option<Box<Excerpt>>,
    related: Option<Box<Related>>,
    fixes: Box<[Fix]>,
}

/// One line of a file, and the bytes of it that are meant.
#[derive(Clone, Debug)]
struct Excerpt {
    line: u32,
    text: String,
    marked: Range<usize>,
}

#[derive(Clone, Debug)]
struct Related {
    file: String,
    excerpt: Excerpt,
    label: String,
}

impl Excerpt {
    /// The line of `text` in which `bytes` start.
    fn new(text: &str, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let line_end = line_end.min(text.floor_char_boundary(start + LONGEST_QUOTE));
        let end = text.floor_char_boundary(bytes.end).clamp(start, line_end);
        Self {
            line: text[..start].matches('\n').count() as u32 + 1,
            text: text[line_start..line_end].to_owned(),
            marked: start - line_start..end - line_start,
        }
    }

    fn of_span(sources: &[Source], span: Span) -> Self {
        Self::new(&sources[span.file.0 as usize].text, span.start as usize..span.end as usize)
    }

    fn at_position(text: &str, line: u32, column: u32) -> Option<Self> {
        let text = text.split('\n').nth(line.saturating_sub(1) as usize)?.trim_end_matches('\r');
        let marked = match text.char_indices().nth(column.saturating_sub(1) as usize) {
            Some((start, character)) => start..start + character.len_utf8(),
            None => text.len()..text.len(),
        };
        Some(Self { line, text: text[..text.floor_char_boundary(marked.end + LONGEST_QUOTE)].to_owned(), marked })
    }

    fn column(&self) -> u32 {
        self.text[..self.marked.start].chars().count() as u32 + 1
    }

    fn snippet<'a>(&'a self, file: Option<&'a str>) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        Snippet::source(&self.text).line_start(self.line as usize).path(file)
    }
}

impl Diagnostic {
    #[doc(hidden)]
    pub fn error(message: impl Into<String>) -> Self {
        let mut message: String = message.into();
        if message.len() > LONGEST_QUOTE {
            message.replace_range(message.floor_char_boundary(LONGEST_QUOTE).., "…");
        }
        let (is_warning, hint, note, file, excerpt, related, fixes) = Default::default();
        Self { is_warning, message, hint, note, file, excerpt, related, fixes }
    }

    #[doc(hidden)]
    pub fn warning(message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::error(message) }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Another cause at the same place.
    pub(crate) fn reworded(&self, message: String, hint: &str) -> Self {
        Self { message, ..self.clone() }.with_hint(hint)
    }

    /// Suggests the name among `names` that `word` misspells, or else says `otherwise`.
    pub(crate) fn suggesting(self, word: &str, names: &[&str], otherwise: String) -> Self {
        let closest = ninefold_syntax::closest(word, names.iter().copied());
        self.with_hint(closest.map_or(otherwise, |name| format!("did you mean `{name}`?")))
    }

    pub(crate) fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn of_reading(error: ReadError, file: &str, text: &str) -> Self {
        let excerpt = error.position.and_then(|(line, column)| Excerpt::at_position(text, line, column));
        Self { hint: error.hint, excerpt: excerpt.map(Box::new), ..Self::error(error.message).in_file(file) }
    }

    /// The same, when just the line of the error is at hand.
    pub(crate) fn of_reading_line(error: ReadError, file: &str, line: &str) -> Self {
        let (number, column) = error.position.unwrap_or((1, 1));
        let mut diagnostic = Self::of_reading(ReadError { position: Some((1, column)), ..error }, file, line);
        diagnostic.excerpt.iter_mut().for_each(|excerpt| excerpt.line = number);
        diagnostic
    }

    /// The language's diagnostic. Nobody wrote the `.nine` text of an import, so that is quoted but never pointed into.
    #[doc(hidden)]
    pub fn of_language(found: &ninefold_syntax::Diagnostic, sources: &[Source], imported: bool) -> Self {
        let name = |span: Span| sources[span.file.0 as usize].name.clone();
        let is_warning = found.severity == Severity::Warning;
        let bare = Self { is_warning, hint: found.hint.clone(), ..Self::error(&found.message) };
        if imported {
            let mut spans = std::iter::once(found.span).chain(found.related.as_ref().map(|(span, _)| *span));
            let note = spans.find(|span| span.file.0 == 0).map(|span| {
                let clue = shortened(Excerpt::of_span(sources, span).text.trim());
                format!("this concerns what was imported as `{clue}`")
            });
            return Self { note: note.map(String::into), ..bare.in_file(&sources[0].name) };
        }
        let related = found.related.as_ref().map(|(span, label)| {
            Box::new(Related { file: name(*span), excerpt: Excerpt::of_span(sources, *span), label: label.clone() })
        });
        let excerpt = Some(Box::new(Excerpt::of_span(sources, found.span)));
        let in_own_file = found.fixes.iter().filter(|fix| fix.edits.iter().all(|(span, _)| span.file.0 == 0));
        Self { file: Some(name(found.span).into()), excerpt, related, fixes: in_own_file.cloned().collect(), ..bare }
    }

    #[doc(hidden)]
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    #[doc(hidden)]
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }

    /// Its line in that file and the bytes of the line that are meant, or those of what led to it.
    #[doc(hidden)]
    pub fn place_in(&self, file: &str) -> Option<(u32, Range<usize>)> {
        let own = self.excerpt.as_deref().filter(|_| self.file() == Some(file));
        let excerpt =
            own.or(self.related.as_ref().filter(|related| related.file == file).map(|found| &found.excerpt))?;
        Some((excerpt.line, excerpt.marked.clone()))
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to try.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The name of the file that it is about.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Its line and its column in characters, both counted from 1.
    pub fn position(&self) -> Option<(u32, u32)> {
        self.excerpt.as_ref().map(|excerpt| (excerpt.line, excerpt.column()))
    }

    /// Several lines for a person to read, with the source line and the place underlined. The layout may change.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(excerpt) = &self.excerpt {
            let underline = AnnotationKind::Primary.span(excerpt.marked.clone());
            group = group.element(excerpt.snippet(self.file()).annotation(underline));
        } else if let Some(file) = self.file() {
            group = group.element(Origin::path(file));
        }
        if let Some(related) = &self.related {
            let underline = AnnotationKind::Context.span(related.excerpt.marked.clone()).label(&related.label);
            group = group.element(related.excerpt.snippet(Some(&related.file)).annotation(underline));
        }
        let group = group
            .elements(self.note.as_deref().map(|note| Level::NOTE.message(note)))
            .elements(self.hint().map(|hint| Level::HELP.message(hint)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.position()) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)?;
        self.note.as_deref().into_iter().chain(self.hint.as_deref()).try_for_each(|addition| write!(f, "; {addition}"))
    }
}

/// The start of a text that may be too long to quote.
pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 72;
    ninefold_formats::cut(text, LONGEST)
}
