//! `edit`, `upgrade` and `publish`: changes of a source.

use crate::document::{Document, Replacement};
use crate::{Failure, Reply, gallery};
use indexmap::IndexMap;
use ninefold_core::internal::{shortened, source_for_others};
use ninefold_core::{Diagnostic, Error};
use ninefold_syntax::{Source, tooling};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// An argument of a clue.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum Value {
    None,
    Int(i64),
    Decimal(f64),
    Bool(bool),
    /// A cell, an edge or a corner, or a direction such as "up_left".
    Word(String),
    List(Vec<Value>),
    Text {
        text: String,
    },
    /// Any other expression, as written.
    Code {
        code: String,
    },
    Map {
        entries: Vec<(Value, Value)>,
    },
    /// Kept so that the refusal can quote it.
    #[cfg_attr(feature = "typescript", ts(skip))]
    Miswritten(serde_json::Value),
}

impl Value {
    pub fn of(value: &tooling::Value) -> Self {
        match value {
            tooling::Value::None => Self::None,
            tooling::Value::Int(number) => Self::Int(*number),
            tooling::Value::Decimal(text) => text.parse().map_or(Self::Code { code: text.clone() }, Self::Decimal),
            tooling::Value::Bool(truth) => Self::Bool(*truth),
            tooling::Value::Word(word) => Self::Word(word.clone()),
            tooling::Value::List(items) => Self::List(items.iter().map(Self::of).collect()),
            tooling::Value::Text(text) => Self::Text { text: text.clone() },
            tooling::Value::Code(code) => Self::Code { code: code.clone() },
            tooling::Value::Map(entries) => {
                Self::Map { entries: entries.iter().map(|(key, value)| (Self::of(key), Self::of(value))).collect() }
            }
        }
    }

    fn checked(self) -> Reply<tooling::Value> {
        let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_[].".contains(c));
        let entry = |(key, value): (Self, Self)| Ok((key.checked()?, value.checked()?));
        Ok(match self {
            Self::None => tooling::Value::None,
            Self::Int(number) => tooling::Value::Int(number),
            Self::Decimal(number) => tooling::Value::Decimal(number.to_string()),
            Self::Bool(truth) => tooling::Value::Bool(truth),
            Self::Word(word) if is_word(&word) => tooling::Value::Word(word),
            Self::List(items) => tooling::Value::List(items.into_iter().map(Self::checked).collect::<Reply<_>>()?),
            Self::Text { text } => tooling::Value::Text(text),
            Self::Code { code } => tooling::Value::Code(code.trim().into()),
            Self::Map { entries } => tooling::Value::Map(entries.into_iter().map(entry).collect::<Reply<_>>()?),
            Self::Word(_) | Self::Miswritten(_) => {
                let json = serde_json::to_string(&self).unwrap_or_default();
                return Err(Failure::bad_input(format!("{} cannot be an argument", shortened(&json))));
            }
        })
    }
}

/// `at` is any offset within a clue, such as its `from`.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Edit {
    /// A new clue, after the last of its rule, or else at the end.
    Add { rule: String, arguments: IndexMap<String, Value> },
    /// Takes these clues out.
    Remove { at: Vec<usize> },
    /// Gives these parameters new values, and leaves the others. In a list or a map only the items that differ are
    /// rewritten. Those in `unset` go back to their defaults.
    Arguments { at: usize, arguments: IndexMap<String, Value>, unset: Option<Vec<String>> },
    /// Sets and clears keys of a map argument.
    Entries { at: usize, parameter: String, set: Option<Vec<(Value, Value)>>, clear: Option<Vec<Value>> },
    /// Types or, with null, clears given digits. It finds or adds the clue that holds them.
    Digits { digits: IndexMap<String, Option<Value>> },
    /// Plain text for `title`, `author` and `rules`; the others as in a file ("6x6"). Without a value it is removed.
    Setting {
        name: String,
        #[cfg_attr(feature = "typescript", ts(optional = nullable))]
        value: Option<String>,
    },
}

impl Edit {
    fn checked(self, document: &Document) -> Reply<tooling::Edit> {
        let byte = |unit| document.offsets.byte(unit);
        let named = |arguments: IndexMap<String, Value>| -> Reply<Vec<_>> {
            arguments.into_iter().map(|(name, value)| Ok((name, value.checked()?))).collect()
        };
        let entry = |(key, value): (Value, Option<Value>)| Ok((key.checked()?, value.map(Value::checked).transpose()?));
        Ok(match self {
            Self::Add { rule, arguments } => tooling::Edit::Add { rule, arguments: named(arguments)? },
            Self::Remove { at } => tooling::Edit::Remove { at: at.into_iter().map(byte).collect() },
            Self::Arguments { at, mut arguments, unset } => {
                let unset = BTreeSet::from_iter(unset.into_iter().flatten());
                arguments.retain(|name, _| !unset.contains(name));
                let set = named(arguments)?.into_iter().map(|(name, value)| (name, Some(value)));
                let arguments = set.chain(unset.into_iter().map(|name| (name, None))).collect();
                tooling::Edit::Arguments { at: byte(at), arguments }
            }
            Self::Entries { at, parameter, set, clear } => {
                let cleared = clear.into_iter().flatten().map(|key| (key, None));
                let entries = cleared.chain(set.into_iter().flatten().map(|(key, value)| (key, Some(value))));
                tooling::Edit::Entries { at: byte(at), parameter, entries: entries.map(entry).collect::<Reply<_>>()? }
            }
            Self::Digits { digits } => {
                let entries = digits.into_iter().map(|(cell, digit)| entry((Value::Word(cell), digit)));
                let rule = gallery::GALLERY.digit_rule.clone();
                tooling::Edit::RuleEntries { rule, entries: entries.collect::<Reply<_>>()? }
            }
            Self::Setting { name, value } => tooling::Edit::Setting { name, value },
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Edited {
    changes: Vec<Replacement>,
    /// After them.
    source: String,
    /// Where the added or changed clue now starts.
    at: Option<usize>,
}

/// It is refused while the source has a syntax error.
pub(crate) fn edit(document: &Document, change: Edit) -> Reply<Edited> {
    let edited = tooling::edit(&document.source, &change.checked(document)?, &document.vocabulary());
    let edited = edited.map_err(|refusal| {
        let source = Source { name: document.name.clone(), text: document.source.clone().into(), built_in: false };
        Error::from(match refusal.span.end {
            0 => Diagnostic::error(&refusal.message),
            _ => Diagnostic::of_language(&refusal, &[source], false),
        })
    })?;
    let changes = edited.changes.iter().map(|change| document.replacement(&change.range, &change.insert)).collect();
    let at = edited.at.map(|at| edited.text[..at].encode_utf16().count());
    Ok(Edited { changes, source: edited.text, at })
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Rewritten {
    source: String,
}

/// A source that version 0.1.0 stored, with the meaning that it had.
pub(crate) fn upgrade(document: &Document) -> Reply<Rewritten> {
    Ok(Rewritten { source: ninefold_syntax::share_numbers(&document.source) })
}

/// The source for other people: it needs no file, and has none of the setter's comments.
pub(crate) fn publish(document: &Document) -> Reply<Rewritten> {
    Ok(Rewritten { source: source_for_others(&document.program(false)?)? })
}
