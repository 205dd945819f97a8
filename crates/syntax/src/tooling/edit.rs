//! Edits to a source's clues and settings, as the least change to its text.

use super::layout::{self, line_end};
use super::outline::{calls, parameter_names, statements};
use super::rewrite::rewrite;
use super::sequence::{Beside, Sequence};
use super::setting::set;
use super::{Change, RuleHelp, Value, Vocabulary, parsed, range};
use crate::ast::{Call, Clue, File};
use crate::{Diagnostic, FileId, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// What to do. `at` is any offset within a clue.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Edit {
    /// Adds a clue after the last of its rule, or else at the end.
    Add { rule: String, arguments: Vec<(String, Value)> },
    /// Removes clues.
    Remove { at: Vec<usize> },
    /// Gives parameters new values, or with `None` their defaults.
    Arguments { at: usize, arguments: Vec<(String, Option<Value>)> },
    /// Sets or, with `None`, clears keys of a map argument.
    Entries { at: usize, parameter: String, entries: Vec<(Value, Option<Value>)> },
    /// The same across all calls of a rule whose first parameter is a map. A call is added or removed as needed.
    RuleEntries { rule: String, entries: Vec<(Value, Option<Value>)> },
    /// Sets or removes a setting. The value is the content of a text, and anything else as it is written.
    Setting { name: String, value: Option<String> },
}

/// A source after an edit.
#[derive(Clone, Debug)]
pub struct Edited {
    /// In order and apart, by offsets in the old text.
    pub changes: Vec<Change>,
    /// The new text.
    pub text: String,
    /// Where in it the added or changed clue starts.
    pub at: Option<usize>,
}

pub(super) type Outcome<T> = Result<T, Box<Diagnostic>>;

pub(super) fn refusal(at: usize, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Span { file: FileId(0), start: at as u32, end: at as u32 }, message))
}

/// Makes an edit to a source whose rules are in `vocabulary`. The text must parse, and the result does too.
pub fn edit(text: &str, edit: &Edit, vocabulary: &Vocabulary) -> Outcome<Edited> {
    let (file, errors) = parsed(text, 0..text.len());
    if let Some(error) = errors.into_iter().next() {
        return Err(Box::new(Diagnostic { message: format!("mend the source first: {}", error.message), ..error }));
    }
    let mut editor = Editor { text, file: &file, vocabulary, changes: Vec::new(), clue: None };
    match edit {
        Edit::Add { rule, arguments } => editor.add(rule, arguments)?,
        Edit::Remove { at } => at.iter().try_for_each(|&at| editor.remove(at))?,
        Edit::Arguments { at, arguments } => editor.arguments(*at, arguments)?,
        Edit::Entries { at, parameter, entries } => editor.entries(*at, parameter, entries)?,
        Edit::RuleEntries { rule, entries } => editor.rule_entries(rule, entries)?,
        Edit::Setting { name, value } => editor.changes.extend(set(text, &file, name, value.as_deref())?),
    }
    let edited = editor.finish();
    match parsed(&edited.text, 0..edited.text.len()).1.first() {
        Some(error) => Err(refusal(0, format!("that cannot be written in the source: {}", error.message))),
        None => Ok(edited),
    }
}

struct Editor<'a> {
    text: &'a str,
    file: &'a File,
    vocabulary: &'a Vocabulary,
    changes: Vec<Change>,
    /// The clue that the edit is about: an offset in the old text, and how many line breaks come there before it.
    clue: Option<(usize, usize)>,
}

impl<'a> Editor<'a> {
    fn finish(mut self) -> Edited {
        self.changes.sort_by_key(|change| (change.range.start, change.range.end));
        self.changes.dedup();
        let has_crlf = self.text.find('\n').is_some_and(|end| self.text[..end].ends_with('\r'));
        let line_break = if has_crlf { "\r\n" } else { "\n" };
        let (mut text, mut copied, mut at) = (String::new(), 0, None);
        for change in &mut self.changes {
            change.insert = change.insert.replace("\r\n", "\n").replace('\n', line_break);
            if let Some((clue, breaks)) = self.clue.take_if(|clue| clue.0 <= change.range.start) {
                at = Some(text.len() + clue.saturating_sub(copied) + breaks * line_break.len());
            }
            text.extend([&self.text[copied..change.range.start], &change.insert]);
            copied = change.range.end;
        }
        let at = at.or(self.clue.map(|(clue, _)| text.len() + clue.saturating_sub(copied)));
        Edited { text: text + &self.text[copied..], changes: self.changes, at }
    }

    fn rule(&self, name: &str, at: usize) -> Outcome<&'a RuleHelp> {
        self.vocabulary.rule(name).ok_or_else(|| refusal(at, format!("there is no rule `{name}`")))
    }

    fn call_at(&mut self, at: usize) -> Outcome<&'a Call> {
        let found = calls(self.file).find(|(span, _)| holds(*span, at));
        let (span, call) = found.ok_or_else(|| refusal(at, "there is no call of a rule here"))?;
        self.clue = Some((span.start as usize, 0));
        Ok(call)
    }

    fn add(&mut self, name: &str, given: &[(String, Value)]) -> Outcome<()> {
        let rule = self.rule(name, 0)?;
        given.iter().try_for_each(|(name, _)| known_parameter(rule, name, 0))?;
        let needed = rule.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
        let (mut arguments, mut is_named) = (Vec::new(), false);
        for (position, parameter) in rule.parameters.iter().enumerate() {
            // Names help the reader once there are options, or more than two things to tell apart.
            is_named |= parameter.default.is_some() && position > 0 || needed > 2;
            match given.iter().find(|(name, _)| *name == parameter.name) {
                Some((name, value)) => arguments.push((is_named.then_some(name.as_str()), value)),
                None if parameter.default.is_some() => is_named = true,
                None => return Err(refusal(0, format!("`{name}` needs a value for `{}`", parameter.name))),
            }
        }
        let call = layout::call(name, &arguments);
        let (at, breaks, ending) = match calls(self.file).filter(|(_, call)| &*call.name.text == name).last() {
            Some((span, _)) => (line_end(self.text, span.end as usize), 1, ""),
            None => {
                let content = self.text.trim_end();
                let is_apart = |span: Span| line_end(self.text, span.end as usize) < content.len();
                let wanted = match statements(self.file).last() {
                    _ if content.is_empty() => 0,
                    Some(last) if !is_apart(last.span) => 1,
                    _ => 2,
                };
                let there = self.text[content.len()..].matches('\n').count();
                (self.text.len(), wanted - there.min(wanted), "\n")
            }
        };
        self.changes.push(Change::new(at..at, format!("{}{call}{ending}", "\n".repeat(breaks))));
        self.clue = Some((at, breaks));
        Ok(())
    }

    fn remove(&mut self, at: usize) -> Outcome<()> {
        let spans = self.file.clues.iter().map(|clue| match clue {
            Clue::Stmt(stmt) => stmt.span,
            Clue::Value(definition, advice) => {
                let last = advice.as_ref().map(|advice| advice.hint.as_ref().unwrap_or(&advice.cause));
                Span { end: last.map_or(definition.span.end, |last| last.span.end), ..definition.span }
            }
        });
        let found = spans.chain(self.file.open.iter().map(|open| open.span)).find(|span| holds(*span, at));
        let span = found.ok_or_else(|| refusal(at, "there is no clue here"))?;
        self.changes.push(layout::removal(self.text, range(span)));
        Ok(())
    }

    fn arguments(&mut self, at: usize, given: &[(String, Option<Value>)]) -> Outcome<()> {
        let call = self.call_at(at)?;
        let (rule, names) = (self.rule(&call.name.text, at)?, parameter_names(call, self.vocabulary));
        let mut items = Vec::from_iter(call.arguments.iter().map(|argument| {
            let start = argument.name.as_ref().map_or(argument.value.span, |name| name.span).start;
            start as usize..argument.value.span.end as usize
        }));
        let (after_name, end) = (call.name.span.end as usize, call.span.end as usize);
        let (mut added, mut gone) = (Vec::new(), Vec::new());
        for (name, value) in given {
            known_parameter(rule, name, at)?;
            match (names.iter().position(|written| *written == Some(name)), value) {
                (Some(index), Some(value)) => {
                    self.changes.extend(rewrite(self.text, &call.arguments[index].value, value))
                }
                (Some(index), None) => gone.push(index),
                (None, Some(value)) => added.push(format!("{name}: {value}")),
                (None, None) => {}
            }
        }
        if added.is_empty() && gone.is_empty() {
            return Ok(());
        }
        let is_method = items.first().is_some_and(|first| first.start < after_name);
        let open = self.text[after_name..end].find('(').filter(|_| !is_method);
        let open =
            open.ok_or_else(|| refusal(at, "write this clue as `rule(arguments)` to add or drop an argument"))?;
        // An argument that followed a dropped one by position now needs its name.
        let later = (0..items.len()).filter(|index| gone.iter().any(|gone| gone < index) && !gone.contains(index));
        for index in later.filter(|&index| call.arguments[index].name.is_none()) {
            let start = items[index].start;
            self.changes.extend(names[index].map(|name| Change::new(start..start, format!("{name}: "))));
        }
        let mut sequence = Sequence::new(self.text, after_name + open + 1..end - 1, &items);
        let mut last = items.pop().map_or(Beside::Nothing, |_| Beside::After(items.len()));
        for argument in added {
            last = Beside::After(sequence.insert(last, &argument, false));
        }
        gone.into_iter().for_each(|index| sequence.remove(index));
        self.changes.extend(sequence.changes());
        Ok(())
    }

    fn entries(&mut self, at: usize, parameter: &str, entries: &[(Value, Option<Value>)]) -> Outcome<()> {
        let call = self.call_at(at)?;
        let written = parameter_names(call, self.vocabulary).iter().position(|name| *name == Some(parameter));
        let old = match written.map(|index| Value::of(&call.arguments[index].value, self.text)) {
            Some(Value::Map(old)) => old,
            None | Some(Value::None) => Vec::new(),
            Some(_) => return Err(refusal(at, format!("`{parameter}` is not written out as a map; edit it as text"))),
        };
        self.arguments(at, &[(parameter.to_owned(), Some(updated(old, entries, |_| true)))])
    }

    fn rule_entries(&mut self, name: &str, entries: &[(Value, Option<Value>)]) -> Outcome<()> {
        let parameter = self.rule(name, 0)?.parameters.first();
        let parameter = &parameter.ok_or_else(|| refusal(0, format!("`{name}` takes no map")))?.name;
        let maps = calls(self.file).filter(|(_, call)| &*call.name.text == name).filter_map(|(span, call)| {
            let [only] = &call.arguments[..] else { return None };
            let Value::Map(old) = Value::of(&only.value, self.text) else { return None };
            Some((span, &only.value, old))
        });
        let maps: Vec<_> = maps.collect();
        if maps.is_empty() {
            return match updated(Vec::new(), entries, |_| true) {
                Value::Map(new) if new.is_empty() => Ok(()),
                new => self.add(name, &[(parameter.clone(), new)]),
            };
        }
        let placed: FxHashSet<Value> = maps.iter().flat_map(|map| &map.2).map(|entry| entry.0.clone()).collect();
        for (index, (span, expr, old)) in maps.into_iter().enumerate() {
            let had_entries = !old.is_empty();
            let new = updated(old, entries, |key| index == 0 && !placed.contains(key));
            if had_entries && new == Value::Map(Vec::new()) && !self.text[range(span)].contains('#') {
                self.changes.push(layout::removal(self.text, range(span)));
            } else {
                self.changes.extend(rewrite(self.text, expr, &new));
                self.clue.get_or_insert((span.start as usize, 0));
            }
        }
        Ok(())
    }
}

fn holds(span: Span, at: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&at)
}

fn known_parameter(rule: &RuleHelp, name: &str, at: usize) -> Outcome<()> {
    let is_known = rule.parameters.iter().any(|parameter| parameter.name == name);
    if is_known { Ok(()) } else { Err(refusal(at, format!("`{}` has no parameter `{name}`", rule.name))) }
}

/// A map with these keys set or cleared. A key that it lacks is added only if it `takes` it.
fn updated(old: Vec<(Value, Value)>, entries: &[(Value, Option<Value>)], takes: impl Fn(&Value) -> bool) -> Value {
    let mut news: FxHashMap<&Value, &Option<Value>> = entries.iter().map(|(key, value)| (key, value)).collect();
    let was_sorted = old.is_sorted_by_key(|entry| entry.0.position());
    let mut map = Vec::new();
    for (key, value) in old {
        map.extend(news.remove(&key).map_or(Some(value), Clone::clone).map(|value| (key, value)));
    }
    let fresh = entries.iter().filter(|entry| takes(&entry.0));
    map.extend(fresh.filter_map(|(key, _)| Some((key.clone(), news.remove(key)?.clone()?))));
    if was_sorted {
        map.sort_by_key(|entry| entry.0.position());
    }
    Value::Map(map)
}
