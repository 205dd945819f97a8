//! The built-in rule library, for reading.

use crate::{Diagnostic, Error};
use ninefold_lang::Wordings;
use ninefold_syntax::library::{self, RuleInfo};
use std::sync::OnceLock;

/// A rule of the built-in library, or one of its helper functions.
#[derive(Clone, Debug)]
pub struct Rule {
    info: RuleInfo,
    wording: OnceLock<String>,
}

impl Rule {
    fn new(info: RuleInfo) -> Self {
        Self { info, wording: OnceLock::new() }
    }

    /// Every rule, by topic and then by name.
    pub fn all() -> Vec<Self> {
        Self::by_topic(library::rules())
    }

    /// Every helper function and value, in the same order.
    pub fn helpers() -> Vec<Self> {
        Self::by_topic(library::functions())
    }

    fn by_topic(mut definitions: Vec<RuleInfo>) -> Vec<Self> {
        definitions.sort_by_key(|definition| definition.file);
        definitions.into_iter().map(Self::new).collect()
    }

    /// The rule or helper function of this name.
    ///
    /// # Errors
    /// If there is none. The error suggests a similar name.
    pub fn named(name: &str) -> Result<Self, Error> {
        let known = [Self::all(), Self::helpers()].concat();
        known.iter().find(|rule| rule.name() == name).cloned().ok_or_else(|| {
            let names: Vec<_> = known.iter().map(Self::name).collect();
            let missing = Diagnostic::error(format!("the library has no rule `{name}`"));
            let otherwise = library::known_as(name).unwrap_or_else(|| "`ninefold rules` lists them all".into());
            missing.suggesting(name, &names, otherwise).into()
        })
    }

    /// The name by which a puzzle calls it.
    pub fn name(&self) -> &str {
        self.info.name
    }

    /// What it and its neighbours in the library are about.
    pub fn topic(&self) -> &str {
        self.info.file
    }

    /// Its name with its parameters.
    pub fn signature(&self) -> &str {
        self.info.signature
    }

    /// What it means, in words for players. Where those depend on its arguments, they are the words for its example.
    pub fn wording(&self) -> &str {
        self.wording.get_or_init(|| {
            let example = self.info.example.filter(|_| self.info.wording.contains('{'));
            let program =
                example.and_then(|text| ninefold_syntax::load("example", text, &ninefold_syntax::NoImports).ok());
            let worded =
                program.and_then(|program| Wordings::of(&program).of_rule(self.name(), None).next().map(String::from));
            worded.unwrap_or_else(|| self.info.wording.to_string())
        })
    }

    /// Its source in the rule language, with the wording if that depends on its arguments.
    pub fn definition(&self) -> &str {
        self.info.definition
    }

    /// A small puzzle that uses it, as the text of a `.nine` file.
    pub fn example(&self) -> Option<&str> {
        self.info.example
    }
}
