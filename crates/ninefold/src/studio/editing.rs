//! `rules`, `edit` and `upgrade`: the language's tooling, as JSON.

use super::document::Document;
use super::{Failure, Reply, fields, gallery};
use crate::diagnostic::shortened;
use crate::{Diagnostic, Error};
use ninefold_syntax::Source;
use ninefold_syntax::tooling::{self, Edit, RuleHelp, TypeTree, Vocabulary, Word};
use serde::Deserialize;
use serde_json::{Map, Value, json};

pub(super) fn rules(document: &Document, _: &Value) -> Reply {
    Ok(words(&document.vocabulary()))
}

pub(super) fn upgrade(document: &Document, _: &Value) -> Reply {
    Ok(json!({ "source": ninefold_syntax::share_numbers(document.source) }))
}

pub(super) fn words(vocabulary: &Vocabulary) -> Value {
    let word = |word: Word| json!({ "name": word.name, "signature": word.signature, "help": word.help });
    let listed = |words: Vec<Word>| words.into_iter().map(word).collect::<Value>();
    json!({
        "rules": vocabulary.rules().map(rule).collect::<Value>(),
        "common": gallery::common_rules(),
        "builtins": listed(vocabulary.functions()),
        "shapes": listed(Vocabulary::shapes()),
        "keywords": listed(Vocabulary::keywords()),
    })
}

fn rule(rule: &RuleHelp) -> Value {
    let parameters = rule.parameters.iter().map(
        |one| json!({ "name": one.name, "type": type_json(&one.ty), "optional": one.optional, "default": one.default }),
    );
    json!({
        "name": rule.name,
        "topic": rule.topic.unwrap_or("own"),
        "own": rule.topic.is_none(),
        "wording": rule.topic.and_then(|_| crate::Rule::named(&rule.name).ok()).as_ref().map_or(&*rule.wording, crate::Rule::wording),
        "signature": rule.signature,
        "example": rule.example,
        "parameters": parameters.collect::<Value>(),
    })
}

fn type_json(ty: &TypeTree) -> Value {
    match ty {
        TypeTree::Plain("Path" | "Regions") => json!({ "kind": "other" }),
        TypeTree::Plain(name) => json!({ "kind": name.to_lowercase() }),
        TypeTree::List(item) => json!({ "kind": "list", "item": type_json(item) }),
        TypeTree::Map(key, value) => json!({ "kind": "map", "key": type_json(key), "value": type_json(value) }),
    }
}

pub(super) fn value_json(value: &tooling::Value) -> Value {
    use tooling::Value::*;
    match value {
        None => Value::Null,
        Int(number) => json!(number),
        Bool(truth) => json!(truth),
        Word(word) => json!(word),
        Text(text) => json!({ "text": text }),
        Code(code) => json!({ "code": code }),
        List(items) => items.iter().map(value_json).collect(),
        Map(entries) => {
            json!({ "entries": Vec::from_iter(entries.iter().map(|(key, value)| [key, value].map(value_json))) })
        }
    }
}

fn value_of(json: &Value) -> Result<tooling::Value, Failure> {
    use tooling::Value::*;
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_[]".contains(c));
    Ok(match json {
        Value::Null => None,
        Value::Bool(truth) => Bool(*truth),
        Value::String(word) if is_word(word) => Word(word.clone()),
        Value::Array(items) => List(items.iter().map(value_of).collect::<Result<_, _>>()?),
        _ if let Some(number) = json.as_i64() => Int(number),
        _ if let Some(text) = json["text"].as_str() => Text(text.into()),
        _ if let Some(code) = json["code"].as_str() => Code(code.trim().into()),
        _ if let Some(entries) = json.get("entries") => {
            let entry = |(key, value): &(Value, Value)| Ok((value_of(key)?, value_of(value)?));
            Map(fields::<Vec<_>>(entries)?.iter().map(entry).collect::<Result<_, Failure>>()?)
        }
        _ => return Err(Failure::bad_input(format!("{} cannot be an argument", shortened(&json.to_string())))),
    })
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Change {
    Add { rule: String, arguments: Map<String, Value> },
    Remove { at: Vec<usize> },
    Arguments { at: usize, arguments: Map<String, Value>, unset: Option<Vec<String>> },
    Entries { at: usize, parameter: String, set: Option<Vec<(Value, Value)>>, clear: Option<Vec<Value>> },
    Digits { digits: Map<String, Value> },
    Setting { name: String, value: Option<String> },
}

fn edit_of(change: Change, document: &Document) -> Result<Edit, Failure> {
    let byte = |unit| document.offsets.byte(unit);
    let named = |arguments: Map<String, Value>| -> Result<Vec<_>, Failure> {
        arguments.into_iter().map(|(name, value)| Ok((name, value_of(&value)?))).collect()
    };
    let entry = |(key, value): (Value, Option<Value>)| -> Result<_, Failure> {
        Ok((value_of(&key)?, value.as_ref().map(value_of).transpose()?))
    };
    Ok(match change {
        Change::Add { rule, arguments } => Edit::Add { rule, arguments: named(arguments)? },
        Change::Remove { at } => Edit::Remove { at: at.into_iter().map(byte).collect() },
        Change::Arguments { at, mut arguments, unset } => {
            let unset = std::collections::BTreeSet::from_iter(unset.into_iter().flatten());
            arguments.retain(|name, _| !unset.contains(name));
            let set = named(arguments)?.into_iter().map(|(name, value)| (name, Some(value)));
            Edit::Arguments { at: byte(at), arguments: set.chain(unset.into_iter().map(|name| (name, None))).collect() }
        }
        Change::Entries { at, parameter, set, clear } => {
            let cleared = clear.into_iter().flatten().map(|key| (key, None));
            let entries = cleared.chain(set.into_iter().flatten().map(|(key, value)| (key, Some(value))));
            Edit::Entries { at: byte(at), parameter, entries: entries.map(entry).collect::<Result<_, _>>()? }
        }
        Change::Digits { digits } => {
            let entries = digits.into_iter().map(|(cell, digit)| (json!(cell), Some(digit).filter(|d| !d.is_null())));
            Edit::RuleEntries {
                rule: gallery::digit_rule().into(),
                entries: entries.map(entry).collect::<Result<_, _>>()?,
            }
        }
        Change::Setting { name, value } => Edit::Setting { name, value },
    })
}

pub(super) fn edit(document: &Document, request: &Value) -> Reply {
    #[derive(Deserialize)]
    struct Fields {
        change: Change,
    }
    let edit = edit_of(fields::<Fields>(request)?.change, document)?;
    let edited = tooling::edit(document.source, &edit, &document.vocabulary()).map_err(|refusal| {
        let source = Source { name: document.name.clone(), text: document.source.to_owned().into(), built_in: false };
        Error::from(match refusal.span.end {
            0 => Diagnostic::error(&refusal.message),
            _ => Diagnostic::of_language(&refusal, &[source], false),
        })
    })?;
    let changes = edited.changes.iter().map(|change| document.change(&change.range, &change.insert));
    let at = edited.at.map(|at| edited.text[..at].encode_utf16().count());
    Ok(json!({ "changes": changes.collect::<Value>(), "source": edited.text, "at": at }))
}
