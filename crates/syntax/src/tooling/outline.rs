//! The settings and rule calls at the top of a source.

use super::{Value, Vocabulary, parsed, range};
use crate::ast::{Call, Clue, File, SettingValue, Stmt, StmtKind};
use crate::{Span, parse};
use std::ops::Range;

/// What parses of a source.
#[derive(Clone, Debug)]
pub struct Outline {
    /// Each setting's name and value: the content of a text, and anything else as written.
    pub settings: Vec<(String, String)>,
    /// The plain rule calls, in order.
    pub clues: Vec<WrittenClue>,
    /// Whether something is left open for a generator.
    pub is_template: bool,
}

/// A rule call at the top of a source.
#[derive(Clone, Debug)]
pub struct WrittenClue {
    /// The whole statement.
    pub range: Range<usize>,
    /// The rule called.
    pub rule: String,
    /// Its arguments as written, each with its parameter's name.
    pub arguments: Vec<(String, Value)>,
}

/// The outline of a source whose rules are in `vocabulary`.
pub fn outline(text: &str, vocabulary: &Vocabulary) -> Outline {
    let file = parsed(text, 0..text.len()).0;
    let settings = file.settings.iter().filter_map(|setting| {
        let value = match &setting.value {
            SettingValue::Extra(..) | SettingValue::Version | SettingValue::Solution(_) => return None,
            SettingValue::Title(content) | SettingValue::Author(content) | SettingValue::Rules(content) => content,
            _ => &text[range(setting.span)],
        };
        Some((setting.name.text.to_string(), value.to_owned()))
    });
    let extras = file.settings.iter().filter(|setting| matches!(setting.value, SettingValue::Extra(..)));
    let extras = Vec::from_iter(extras.map(|setting| &*setting.name.text));
    let clues = calls(&file).map(|(span, call)| {
        let names = parameter_names(call, vocabulary).into_iter().zip(&call.arguments);
        let arguments = names
            .filter_map(|(name, argument)| Some((name?.to_owned(), Value::of(&argument.value, text).among(&extras))));
        WrittenClue { range: range(span), rule: call.name.text.to_string(), arguments: arguments.collect() }
    });
    let is_template = !file.open.is_empty() || !file.wishes.is_empty();
    Outline { settings: settings.collect(), clues: clues.collect(), is_template }
}

pub(super) fn statements(file: &File) -> impl Iterator<Item = &Stmt> {
    file.clues.iter().filter_map(|clue| if let Clue::Stmt(stmt) = clue { Some(stmt) } else { None })
}

/// In order, with those that leave something open but are not repeated.
pub(super) fn calls(file: &File) -> impl Iterator<Item = (Span, &Call)> {
    let closed = statements(file).filter_map(|stmt| match &stmt.kind {
        StmtKind::Call(call) | StmtKind::Undrawn(call) => Some((stmt.span, &**call)),
        _ => None,
    });
    let open = file.open.iter().filter(|open| open.count.is_none()).map(|open| (open.span, &*open.call));
    let mut calls = Vec::from_iter(closed.chain(open));
    calls.sort_by_key(|(span, _)| span.start);
    calls.into_iter()
}

/// The parameter that each argument is for, if that is known.
pub(super) fn parameter_names<'a>(call: &'a Call, vocabulary: &'a Vocabulary) -> Vec<Option<&'a str>> {
    let parameters = vocabulary.rule(&call.name.text).map_or(&[][..], |rule| &rule.parameters);
    let arguments = call.arguments.iter().enumerate();
    let names = arguments.map(|(position, argument)| match &argument.name {
        Some(name) => Some(&*name.text),
        None => parameters.get(position).map(|parameter| parameter.name.as_str()),
    });
    names.collect()
}

/// A source without its comments and layout. One that cannot be split into words stays as it is.
///
/// The `shared` of a `find` goes too: where it may be left out it changes nothing, and an upgrade adds it.
pub fn essence(text: &str) -> String {
    let Some(words) = parse::words(text) else { return text.to_owned() };
    let mut essence = String::new();
    for (index, word) in words.iter().enumerate() {
        let is_last_comma = matches!(words[index..], [",", ")" | "]" | "}", ..]);
        let is_sharing = index > 0 && matches!(words[index - 1..], ["find", "shared", _, ":", ..]);
        if !is_last_comma && !is_sharing {
            essence.extend(word.chars().filter(|&c| c != '\r').chain([' ']));
        }
    }
    essence
}
