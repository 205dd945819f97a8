//! `rules`: the rules and other words that a source can use. It may be half typed.

use crate::document::Document;
use crate::{Reply, gallery};
use ninefold_syntax::tooling::{self, RuleHelp, TypeTree};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Vocabulary {
    /// The source's own and its imports', then the library's that they do not hide.
    rules: Vec<Rule>,
    /// The names of everyday rules, for a palette to show first.
    common: &'static [String],
    /// Functions and values: built in, the library's and the source's own.
    builtins: Vec<Word>,
    shapes: Vec<Word>,
    /// With settings, layers and types.
    keywords: Vec<Word>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Rule {
    name: String,
    topic: &'static str,
    /// From the source or its imports.
    own: bool,
    wording: String,
    signature: String,
    example: Option<&'static str>,
    parameters: Vec<Parameter>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Parameter {
    name: String,
    r#type: Type,
    /// It may be `none`.
    optional: bool,
    /// As written. A parameter with one may be left out.
    default: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Type {
    Int,
    Bool,
    Cell,
    Direction,
    Text,
    List { item: Box<Type> },
    Map { key: Box<Type>, value: Box<Type> },
    Other,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Word {
    name: String,
    signature: String,
    help: String,
}

pub(crate) fn rules(document: &Document) -> Reply<Vocabulary> {
    let vocabulary = document.vocabulary();
    let word = |tooling::Word { name, signature, help }| Word { name, signature, help };
    let words = |words: Vec<_>| words.into_iter().map(word).collect();
    Ok(Vocabulary {
        rules: vocabulary.rules().cloned().map(rule).collect(),
        common: &gallery::GALLERY.common_rules,
        builtins: words(vocabulary.functions()),
        shapes: words(tooling::Vocabulary::shapes()),
        keywords: words(tooling::Vocabulary::keywords()),
    })
}

fn rule(RuleHelp { name, topic, wording, signature, example, parameters }: RuleHelp) -> Rule {
    let in_library = topic.and_then(|_| ninefold_core::Rule::named(&name).ok());
    let wording = in_library.map_or(wording, |rule| rule.wording().into());
    let parameters = parameters.into_iter().map(|parameter| Parameter {
        name: parameter.name,
        r#type: type_of(&parameter.ty),
        optional: parameter.optional,
        default: parameter.default,
    });
    let (own, topic) = (topic.is_none(), topic.unwrap_or("own"));
    Rule { name, topic, own, wording, signature, example, parameters: parameters.collect() }
}

fn type_of(tree: &TypeTree) -> Type {
    match tree {
        TypeTree::Plain("Int") => Type::Int,
        TypeTree::Plain("Bool") => Type::Bool,
        TypeTree::Plain("Cell") => Type::Cell,
        TypeTree::Plain("Direction") => Type::Direction,
        TypeTree::Plain("Text") => Type::Text,
        TypeTree::Plain(_) => Type::Other,
        TypeTree::List(item) => Type::List { item: type_of(item).into() },
        TypeTree::Map(key, value) => Type::Map { key: type_of(key).into(), value: type_of(value).into() },
    }
}
