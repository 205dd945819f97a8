//! What a name means: a local, else the user's definition, else the library's, else the built-in one.

use super::signature::{self, Signature};
use super::{BROKEN, Checker, Local, Lowered, Use};
use crate::ast::{Definition, Kind, Name};
use crate::library::{self, Entry};
use crate::program::{Builtin, Direction, ExprKind};
use crate::suggest::did_you_mean;
use crate::types::Type;
use crate::{Diagnostic, FileId, Span, parse};
use std::rc::Rc;

pub enum Callee {
    /// A rule or a function, with its position in the scope if it is local.
    Defined(Rc<Definition>, Option<usize>),
    Builtin(&'static Signature),
    Every,
    /// A library definition whose error has been reported.
    Broken,
}

impl Checker {
    pub(super) fn value_named(&mut self, name: &str, span: Span) -> Lowered {
        if let Some(position) = self.frame.scope.find(name, false)
            && let Local::Variable(slot, ty) = self.frame.scope.at(position)
        {
            return (ExprKind::Local(*slot), ty.clone());
        }
        if let Some(module) = self.files.modules.get(span.file.0 as usize)
            && let Some(&index) = self.extras.get(name)
            && module.get(name, false).is_none()
        {
            return (ExprKind::Extra(index), Type::Cell.list());
        }
        if let Some(definition) = self.users(name, span, false) {
            return self.global_value(&definition, span);
        }
        if let Some(entry) = self.library_entry(library::named(name), span, Kind::Value) {
            return self.library_definition(entry).map_or(BROKEN, |definition| self.global_value(&definition, span));
        }
        if let Some((_, builtin, gives)) = signature::VALUES.iter().find(|value| value.0 == name) {
            return (ExprKind::Builtin(*builtin, Vec::new()), gives.given(&[]));
        }
        match Direction::NAMED.iter().find(|direction| direction.0 == name) {
            None if name == "_is_ordinary" && self.in_library(span) => {
                (ExprKind::Builtin(Builtin::IsOrdinary, Vec::new()), Type::Bool)
            }
            Some(&(_, direction)) => (ExprKind::Direction(direction), Type::Direction),
            None if let Some(digit) = self.digit_named(name, span) => (ExprKind::Int(digit), Type::Int),
            None if self.has_enough_errors() => BROKEN,
            None if let Some(ty) = self.layer_type(name, span) => (ExprKind::Layer(name.into()), ty),
            None => {
                let hint = self.value_hint(name, span);
                self.report(Diagnostic { hint, ..Diagnostic::error(span, format!("nothing is called `{name}` here")) })
            }
        }
    }

    /// The digit that a letter stands for. The library is the same for all digits, so it sees none.
    fn digit_named(&self, name: &str, span: Span) -> Option<i64> {
        let letter = name.parse::<char>().ok().filter(|letter| self.grid.symbols.contains(letter))?;
        self.grid.digit_shown_as(letter).filter(|_| !self.in_library(span))
    }

    /// What `name(…)` calls. The library may have a rule named like a function: `wanted` then chooses.
    pub(super) fn callee(&mut self, name: &str, span: Span, wanted: Kind) -> Option<Callee> {
        if let Some(position) = self.frame.scope.find(name, true)
            && let Local::Function(definition) = self.frame.scope.at(position)
        {
            return Some(Callee::Defined(definition.clone(), Some(position)));
        }
        if let Some(definition) = self.users(name, span, true) {
            return Some(Callee::Defined(definition, None));
        }
        let named = library::named(name);
        let rule = self.library_entry(named, span, Kind::Rule);
        let entry = rule.filter(|_| wanted == Kind::Rule).or_else(|| self.library_entry(named, span, Kind::Function));
        if entry.is_none() {
            if name == "every" {
                return Some(Callee::Every);
            }
            if let Some(signature) = signature::function(name) {
                return Some(Callee::Builtin(signature));
            }
        }
        let definition = self.library_definition(entry.or(rule)?);
        Some(definition.map_or(Callee::Broken, |definition| Callee::Defined(definition, None)))
    }

    fn users(&mut self, name: &str, span: Span, is_called: bool) -> Option<Rc<Definition>> {
        let meaning = self.nearest(name, span, is_called);
        if let Some(uses) = self.uses.as_mut().filter(|_| (span.file.0 as usize) < self.files.modules.len()) {
            uses.push(Use { name: Name { text: name.into(), span }, is_called, meaning: meaning.clone() });
        }
        meaning
    }

    /// The user's definition that is the fewest imports away from the file of `span`.
    fn nearest(&mut self, name: &str, span: Span, called: bool) -> Option<Rc<Definition>> {
        let modules = &self.files.modules;
        let visible = modules.get(span.file.0 as usize)?.visible.iter();
        let mut found = visible.filter_map(|&(file, away)| Some((modules[file].get(name, called)?, away)));
        let (nearest, away) = found.next()?;
        let nearest = nearest.clone();
        if let Some((rival, _)) = found.next().filter(|rival| rival.1 == away) {
            let [one, other] = [&nearest, rival].map(|it| &self.files.sources[it.span.file.0 as usize].name);
            let error = Diagnostic::error(span, format!("`{name}` is defined in both {one} and {other}"));
            self.report(error.hint("rename one of them"));
        }
        Some(nearest)
    }

    /// A private name is the library's own, and each of its files may have one.
    fn library_entry(&self, named: &'static [Entry], span: Span, kind: Kind) -> Option<&'static Entry> {
        let visible = |entry: &&Entry| entry.kind == kind && (entry.is_public() || self.in_library(span));
        let is_elsewhere = |entry: &&Entry| self.library_files.get(&entry.file) != Some(&span.file);
        named.iter().filter(visible).min_by_key(is_elsewhere)
    }

    pub(super) fn library_definition(&mut self, entry: &Entry) -> Option<Rc<Definition>> {
        let sources = &mut self.files.sources;
        let parse = || {
            let file = *self.library_files.entry(entry.file).or_insert_with(|| {
                sources.push(library::source(entry.file));
                FileId(sources.len() as u32 - 1)
            });
            parse::parse(&sources[file.0 as usize].text, entry.range.clone(), file, &mut self.errors).definitions.pop()
        };
        self.library_definitions.entry((entry.file, entry.range.start)).or_insert_with(parse).clone()
    }

    /// Every name of this kind that the code at `span` could use.
    fn in_sight(&self, span: Span, kind: Kind) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        if kind != Kind::Rule {
            names.extend(self.frame.scope.names(kind == Kind::Function));
        }
        let visible = self.files.modules.get(span.file.0 as usize).into_iter().flat_map(|module| &module.visible);
        let definitions = visible.flat_map(|&(file, _)| &self.files.modules[file].definitions);
        names.extend(definitions.filter(|it| it.kind() == kind).map(|definition| &*definition.name.text));
        let entries = library::entries().iter().filter(|entry| entry.kind == kind && entry.is_public());
        names.extend(entries.map(|entry| entry.name));
        match kind {
            Kind::Rule => {}
            Kind::Function => names.extend(signature::FUNCTIONS.iter().map(|it| it.name).chain(["every"])),
            Kind::Value => {
                names.extend(self.grid.extras.iter().map(|group| group.name.as_str()));
                names.extend(signature::VALUES.iter().map(|value| value.0));
                names.extend(Direction::NAMED.iter().map(|direction| direction.0).chain(["true", "false", "none"]));
            }
        }
        names
    }

    fn value_hint(&self, name: &str, span: Span) -> Option<String> {
        let lower = name.to_lowercase().replace('_', "");
        let compass = [("north", "up"), ("south", "down"), ("west", "left"), ("east", "right")];
        let turned = compass.iter().fold(lower.clone(), |word, (point, direction)| word.replace(point, direction));
        let direction = Direction::NAMED.iter().find(|direction| direction.0.replace('_', "") == turned);
        let is_called = [Kind::Rule, Kind::Function].iter().any(|&kind| self.in_sight(span, kind).contains(&name));
        let numbers = name.contains(|c: char| c.is_ascii_digit());
        if name == "_" {
            Some("`_` names what is not needed; give it a real name".into())
        } else if let Some((direction, _)) = direction {
            Some(format!("did you mean `{direction}`?"))
        } else if numbers && lower.trim_matches(|c: char| c.is_ascii_digit() || matches!(c, 'r' | 'c')).is_empty() {
            Some("a cell is written row first, like `r1c2`, with commas between cells".into())
        } else {
            let guess = did_you_mean(name, self.in_sight(span, Kind::Value));
            let call = is_called.then(|| format!("to call `{name}`, write `{name}(…)`"));
            match (guess, call) {
                (Some(guess), Some(call)) => Some(format!("{guess} Or, {call}")),
                (guess, call) => guess.or(call),
            }
        }
    }

    /// Reports a call of something that does not exist.
    pub(super) fn unknown_callee(&mut self, name: &Name, wanted: Kind) -> Lowered {
        if self.has_enough_errors() {
            return BROKEN;
        }
        let &Name { ref text, span } = name;
        let mut names = self.in_sight(span, Kind::Rule);
        if wanted == Kind::Function {
            names.extend(self.in_sight(span, Kind::Function));
        }
        let hint = if signature::SHAPES.iter().any(|shape| shape.name == &**text) {
            Some(format!("`{text}` is a shape, which goes after `draw`"))
        } else if signature::LAYERS.iter().any(|layer| layer.name == &**text) {
            Some(format!("`{text}` makes a layer: write `find name: {text}(…)`"))
        } else if self.in_sight(span, Kind::Value).contains(&&**text) {
            Some(format!("`{text}` is a value: write it alone, or pick an item with `{text}[i]`"))
        } else {
            let longer = names.iter().find(|name| text.len() > 2 && name.starts_with(&**text));
            let longer = longer.map(|name| format!("did you mean `{name}`?"));
            crate::library::known_as(text).or_else(|| did_you_mean(text, names)).or(longer)
        };
        let (what, fallback) = match wanted {
            Kind::Rule => ("rule", Some("`ninefold rules` lists the library's rules".into())),
            _ => ("function or rule", None),
        };
        let error = Diagnostic::error(span, format!("there is no {what} `{text}`"));
        self.report(Diagnostic { hint: hint.or(fallback), ..error })
    }
}
