//! The rules and other words that a source may use, with their help.

use super::{parsed, range};
use crate::ast::{Body, Definition, Kind};
use crate::check::signature::{self, Parameters};
use crate::types::Type;
use crate::{Imports, library, limits, wording};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// The words that one source may use.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    own_rules: Vec<RuleHelp>,
    own_words: Vec<Word>,
    by_name: FxHashMap<String, usize>,
}

/// A rule, as a palette shows it.
#[derive(Clone, Debug)]
pub struct RuleHelp {
    /// Its name.
    pub name: String,
    /// Its file's topic, if it is the library's.
    pub topic: Option<&'static str>,
    /// Its `##` text.
    pub wording: String,
    /// Its name and parameters on one line.
    pub signature: String,
    /// A small puzzle that uses it.
    pub example: Option<&'static str>,
    /// In order.
    pub parameters: Vec<Parameter>,
}

/// A rule's parameter.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// What it takes.
    pub ty: TypeTree,
    /// Whether it may be `none`.
    pub optional: bool,
    /// As written.
    pub default: Option<String>,
}

/// A parameter's type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeTree {
    /// One without parts, by its name in the language.
    Plain(&'static str),
    /// `[T]`
    List(Box<TypeTree>),
    /// `{K: V}`
    Map(Box<TypeTree>, Box<TypeTree>),
}

/// A function, value, shape or keyword.
#[derive(Clone, Debug)]
pub struct Word {
    /// Its name.
    pub name: String,
    /// How it is written.
    pub signature: String,
    /// What it means.
    pub help: String,
}

static LIBRARY: LazyLock<Vec<RuleHelp>> = LazyLock::new(|| {
    let help = |info: library::RuleInfo| {
        let rule = rule_help(info.signature, "")?;
        Some(RuleHelp { topic: Some(info.file), wording: info.wording.into(), example: info.example, ..rule })
    };
    library::rules().into_iter().filter_map(help).collect()
});

/// The vocabulary of a source that may be half typed. An import that cannot be read is passed over.
pub fn vocabulary(name: &str, text: &str, imports: &dyn Imports) -> Vocabulary {
    let (mut found, mut files) = (Vocabulary::default(), vec![(name.to_owned(), text.to_owned())]);
    let mut seen = FxHashSet::default();
    let mut next = 0;
    while let Some((name, text)) = files.get(next).cloned() {
        next += 1;
        let (whole, errors) = parsed(&text, 0..text.len());
        let pieces = if errors.is_empty() { vec![(0..0, whole)] } else { salvaged(&text) };
        for (place, piece) in pieces {
            for (path, _) in &piece.imports {
                let is_wanted =
                    |file: &(String, _)| files.len() < limits::FILES && files.iter().all(|old| old.0 != file.0);
                files.extend(imports.read(&name, path).ok().filter(is_wanted));
            }
            let broken = header(&text[place.clone()]).filter(|_| piece.definitions.is_empty());
            let rules = broken.and_then(|header| rule_help(&header, &wording::above(&text, place.start)));
            let definitions = piece.definitions.iter();
            let sound = definitions.clone().filter(|definition| definition.kind() == Kind::Rule).filter_map(|rule| {
                rule_help(&header(&text[range(rule.span)])?, &wording::above(&text, rule.span.start as usize))
            });
            // The nearest definition of a name wins.
            for rule in sound.chain(rules) {
                if !found.by_name.contains_key(&rule.name) {
                    found.by_name.insert(rule.name.clone(), found.own_rules.len());
                    found.own_rules.push(rule);
                }
            }
            let words = definitions.filter_map(|definition| word(definition, &text));
            found.own_words.extend(words.filter(|word| seen.insert(word.signature.clone())));
        }
    }
    found
}

/// Parses each item that starts in the first column on its own, so that an open bracket spoils only one.
fn salvaged(text: &str) -> Vec<(std::ops::Range<usize>, crate::ast::File)> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end + 1));
    let starts = starts.filter(|&start| start == 0 || text[start..].starts_with(char::is_alphabetic));
    let starts: Vec<_> = starts.chain([text.len()]).collect();
    starts.windows(2).map(|pair| (pair[0]..pair[1], parsed(text, pair[0]..pair[1]).0)).collect()
}

/// A rule's text up to the end of its parameters, on one line and without comments.
fn header(definition: &str) -> Option<String> {
    let (mut header, mut depth) = (String::new(), 0);
    let (mut in_text, mut in_comment, mut is_escaped) = (false, false, false);
    for c in definition.strip_prefix("rule")?.chars() {
        match c {
            '\n' => in_comment = false,
            _ if in_comment || std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => in_text = !in_text,
            _ if in_text => {}
            '#' => in_comment = true,
            '(' => depth += 1,
            ')' if depth <= 1 => return Some(format!("{})", header.trim().trim_end_matches(','))),
            ')' => depth -= 1,
            _ => {}
        }
        let is_blank = c.is_whitespace() && !in_text;
        if !(in_comment || is_blank && header.ends_with([' ', '('])) {
            header.push(if is_blank { ' ' } else { c });
        }
    }
    None
}

fn rule_help(signature: &str, wording: &str) -> Option<RuleHelp> {
    let text = format!("rule {signature} {{}}");
    let definition = parsed(&text, 0..text.len()).0.definitions.pop()?;
    let parameters = definition.parameters().iter().map(|parameter| Parameter {
        name: parameter.name.text.to_string(),
        ty: tree(&parameter.ty),
        optional: parameter.optional,
        default: parameter.default.as_ref().map(|default| text[range(default.span)].to_owned()),
    });
    let (name, parameters) = (definition.name.text.to_string(), parameters.collect());
    Some(RuleHelp {
        name,
        topic: None,
        wording: wording.into(),
        signature: signature.into(),
        example: None,
        parameters,
    })
}

fn tree(ty: &Type) -> TypeTree {
    TypeTree::Plain(match ty {
        Type::List(item) => return TypeTree::List(tree(item).into()),
        Type::Map(key, value) => return TypeTree::Map(tree(key).into(), tree(value).into()),
        Type::Int => "Int",
        Type::Bool => "Bool",
        Type::Cell => "Cell",
        Type::Direction => "Direction",
        Type::Text => "Text",
        Type::Path => "Path",
        _ => "Regions",
    })
}

fn word(definition: &Definition, text: &str) -> Option<Word> {
    let name = definition.name.text.to_string();
    let signature = match &definition.body {
        Body::Rule(..) => return None,
        Body::Function(names, _) => {
            format!("{name}({})", Vec::from_iter(names.iter().map(|name| &*name.text)).join(", "))
        }
        Body::Value(_) => name.clone(),
    };
    Some(Word { name, signature, help: wording::above(text, definition.span.start as usize) })
}

/// The lines of one section of the help file: what is written, and what it means.
fn section(heading: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("help.txt").lines().skip_while(move |line| line.strip_prefix("# ") != Some(heading));
    lines.skip(1).map_while(|line| line.split_once(" | "))
}

fn built_in(heading: &str, name: &str, parameters: Parameters) -> Word {
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.0).collect();
    let signature = if names.is_empty() { name.to_owned() } else { format!("{name}({})", names.join(", ")) };
    let help = section(heading).find(|line| line.0 == name).map_or("", |line| line.1);
    Word { name: name.to_owned(), signature, help: help.to_owned() }
}

/// Words that the checker has no table of: the help file gives their form.
fn listed(heading: &str) -> impl Iterator<Item = Word> {
    section(heading).map(|(signature, help)| {
        let name = signature.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(signature);
        Word { name: name.to_owned(), signature: signature.to_owned(), help: help.to_owned() }
    })
}

impl Vocabulary {
    /// The rule that a call of this name means.
    pub fn rule(&self, name: &str) -> Option<&RuleHelp> {
        let own = self.by_name.get(name).map(|&index| &self.own_rules[index]);
        own.or_else(|| LIBRARY.binary_search_by(|rule| rule.name.as_str().cmp(name)).ok().map(|index| &LIBRARY[index]))
    }

    /// The source's own rules and its imports', then those of the library that they do not hide.
    pub fn rules(&self) -> impl Iterator<Item = &RuleHelp> {
        self.own_rules.iter().chain(LIBRARY.iter().filter(|rule| !self.by_name.contains_key(&rule.name)))
    }

    /// Functions and values: the source's own, the library's, and the built-in ones.
    pub fn functions(&self) -> Vec<Word> {
        let library = library::functions().into_iter().map(|info| Word {
            name: info.name.into(),
            signature: info.signature.into(),
            help: info.wording.into(),
        });
        let values = signature::VALUES.iter().map(|value| built_in("functions", value.0, &[]));
        let functions = signature::FUNCTIONS.iter().map(|one| built_in("functions", one.name, one.parameters));
        let directions = crate::program::Direction::NAMED.iter().map(|&(name, _)| Word {
            name: name.into(),
            signature: name.into(),
            help: "A direction.".into(),
        });
        let built_in = values.chain(functions).chain(listed("special functions")).chain(directions);
        self.own_words.iter().cloned().chain(library).chain(built_in).collect()
    }

    /// What `draw` takes.
    pub fn shapes() -> Vec<Word> {
        signature::SHAPES.iter().map(|shape| built_in("shapes", shape.name, shape.parameters)).collect()
    }

    /// Keywords, settings, types and layers.
    pub fn keywords() -> Vec<Word> {
        let layers = signature::LAYERS.iter().map(|layer| built_in("layers", layer.name, layer.parameters));
        listed("keywords").chain(layers).collect()
    }
}
