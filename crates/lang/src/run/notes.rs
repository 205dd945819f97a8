//! Notes on where each requirement comes from, so that the setter's tools can speak of it in the setter's words.

use super::interruption::{Interruption, Run};
use super::{Interpreter, Value};
use crate::Halt;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Binder, Builtin, Cell, Expr, ExprKind, RuleId};
use rustc_hash::FxHashSet;

/// In bytes. A call with longer arguments goes by its rule and its first cell.
const LONGEST_ARGUMENTS: usize = 48;

/// A thing that a setter would point at: a call of a rule, or one item of a list that a rule goes through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    /// As in `white_dot(r1c1, r1c2)` or `givens r1c9: 3`.
    pub label: String,
    /// The cells that it is written with.
    pub cells: Vec<Cell>,
}

/// What is known of one requirement.
#[derive(Clone, Debug, Default)]
pub(crate) struct Note {
    /// An index into [`Notes::subjects`].
    pub subject: usize,
    pub complaint: String,
    /// The cells that the complaint marks or names.
    pub cells: Vec<Cell>,
}

pub(crate) struct Notes {
    /// Without words, labels and complaints stay empty.
    worded: bool,
    pub subjects: Vec<Subject>,
    /// One for each requirement.
    pub list: Vec<Note>,
    /// The subject in hand, and the clue to which it belongs.
    current: Option<(usize, usize)>,
    /// The holes of complaints that have held an unknown list. Those are costly to work out, and say nothing.
    blanks: FxHashSet<Span>,
}

impl Notes {
    pub fn new(worded: bool) -> Self {
        Self { worded, subjects: Vec::new(), list: Vec::new(), current: None, blanks: FxHashSet::default() }
    }

    fn enter(&mut self, subject: Subject, clue: usize) -> Option<(usize, usize)> {
        self.subjects.push(subject);
        self.current.replace((self.subjects.len() - 1, clue))
    }
}

/// The list or variable that a loop goes through item by item, if it takes it just as it was written.
pub fn listed_source(binder: &Binder) -> Option<&Expr> {
    match &binder.source.kind {
        ExprKind::Local(_) | ExprKind::List(_) | ExprKind::Map(_) => Some(&binder.source),
        ExprKind::Builtin(Builtin::Keys, inner) => {
            inner.first().filter(|inner| matches!(inner.kind, ExprKind::Local(_)))
        }
        _ => None,
    }
}

impl Interpreter<'_> {
    /// Runs `body` as being about a subject, if notes are taken and there is one.
    pub(super) fn about(&mut self, subject: Option<Subject>, body: impl FnOnce(&mut Self) -> Run<()>) -> Run<()> {
        let (Some(notes), Some(subject)) = (&mut self.notes, subject) else { return body(self) };
        let outer = notes.enter(subject, self.clue);
        let result = body(self);
        self.notes.iter_mut().for_each(|notes| notes.current = outer);
        result
    }

    /// The subject that a call of a public rule is.
    pub(super) fn call_subject(
        &self,
        rule: RuleId,
        arguments: &[Value],
        written: &[Expr],
        call: Span,
    ) -> Option<Subject> {
        let notes = self.notes.as_ref().filter(|_| self.trials.is_empty() && self.is_public(rule))?;
        let name = &self.program.rules[rule.0 as usize].name;
        // A default has no place of its own within the call.
        let is_written =
            |expr: &Expr| expr.span.file == call.file && (call.start + 1..call.end).contains(&expr.span.start);
        let known = || {
            arguments
                .iter()
                .zip(written)
                .filter(|(value, expr)| value.is_known() && is_written(expr))
                .map(|entry| entry.0)
        };
        let mut subject = Subject::default();
        known().for_each(|value| value.for_each_cell(&mut |cell| subject.cells.push(cell)));
        if notes.worded {
            let written = known().filter(|value| !matches!(value, Value::None)).map(|value| self.written(value));
            let written = written.collect::<Vec<_>>().join(", ");
            subject.label = match (subject.cells.first(), arguments.first()) {
                (Some(&first), Some(Value::List(list))) if written.len() > LONGEST_ARGUMENTS && list.is_certain() => {
                    format!("{name}([{}, …])", self.grid.name(first))
                }
                _ if written.is_empty() || written.len() > LONGEST_ARGUMENTS => name.to_string(),
                _ => format!("{name}({written})"),
            };
        }
        Some(subject)
    }

    /// Whether each turn of the loop is a subject.
    pub(super) fn lists_subjects(&mut self, binder: &Binder) -> bool {
        let is_public = self.in_public_rule || self.rule.is_none();
        match listed_source(binder).filter(|_| self.notes.is_some() && self.trials.is_empty() && is_public) {
            Some(&Expr { kind: ExprKind::Local(slot), .. }) => self.slot(slot).is_known(),
            Some(_) => self.rule.is_none(),
            None => false,
        }
    }

    /// The subject that the current turn of a loop is, if its item has cells.
    pub(super) fn item_subject(&mut self, binder: &Binder) -> Option<Subject> {
        let parts: Vec<Value> = binder.slots.iter().map(|&slot| self.slot(slot).clone()).collect();
        let mut subject = Subject::default();
        parts.iter().for_each(|value| value.for_each_cell(&mut |cell| subject.cells.push(cell)));
        if self.notes.as_ref()?.worded {
            let source = listed_source(binder)?;
            let written: Vec<String> = parts.iter().map(|part| self.written(part)).collect();
            let rule = super::Part::rule_name(self.program, self.rule);
            subject.label = match source.kind {
                ExprKind::Local(slot) if matches!(self.slot(slot), Value::Map(_)) => {
                    format!("{rule} {}", written.join(": "))
                }
                ExprKind::Local(_) => format!("{rule} {} {}", self.quote(source.span), written.join(", ")),
                _ => format!("{rule} {}", written.join(", ")),
            };
        }
        Some(subject).filter(|subject| !subject.cells.is_empty())
    }

    /// Notes the requirement that has just been added.
    pub(super) fn note(&mut self) {
        let Some(notes) = &self.notes else { return };
        let current = notes.current.filter(|current| current.1 == self.clue);
        let label = current.is_none().then(|| self.quote(self.program.clues[self.clue].stmt.span));
        let Some(notes) = &mut self.notes else { return };
        if let Some(label) = label {
            let statement = label.split(" else ").next().unwrap_or(&label);
            notes.enter(
                Subject { label: statement.chars().take(2 * LONGEST_ARGUMENTS).collect(), cells: Vec::new() },
                self.clue,
            );
        }
        // Requirements that only served a message have been taken back since.
        notes.list.truncate(self.requirements.len() - 1);
        let complaint = if notes.worded { "something that the rule needs has no value".into() } else { String::new() };
        notes.list.push(Note { subject: notes.current.map_or(0, |current| current.0), complaint, cells: Vec::new() });
    }

    /// Gives the latest requirement the words of its `require`.
    pub(super) fn word_note(&mut self, test: &Expr, complaint: Option<&Expr>, mark: Option<&Expr>) -> Run<()> {
        if !self.notes.as_ref().is_some_and(|notes| notes.worded) {
            return Ok(());
        }
        // A complaint is written for whole answers. It may be too much on unknowns, and must not spoil the puzzle.
        let spent = (self.steps, self.terms.effort, self.terms.overflowed);
        let worded = unless_stopped(complaint.map(|complaint| self.word_openly(complaint)))?;
        let (complaint, named) =
            worded.unwrap_or_else(|| (format!("`{}` does not hold", self.quote(test.span)), Vec::new()));
        let mut marked = Vec::new();
        if let Some(mark) = unless_stopped(mark.map(|mark| self.eval_leniently(mark)))? {
            mark.for_each_cell(&mut |cell| marked.push(cell));
        }
        (self.steps, self.terms.effort, self.terms.overflowed) = spent;
        let index = self.requirements.len() - 1;
        if let Some(note) = self.notes.as_mut().and_then(|notes| notes.list.get_mut(index)) {
            (note.complaint, note.cells) = (complaint, if marked.is_empty() { named } else { marked });
        }
        Ok(())
    }

    /// A complaint as it reads before there is an answer. Unknown numbers are letters. An unknown list takes a last
    /// clause such as ", in {cells}" with it.
    fn word_openly(&mut self, text: &Expr) -> Run<(String, Vec<Cell>)> {
        let parts = if let ExprKind::Template(parts) = &text.kind { parts } else { std::slice::from_ref(text) };
        let (mut message, mut cells, mut lettered) = (String::new(), Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            let is_blank = self.notes.as_ref().is_some_and(|notes| notes.blanks.contains(&part.span));
            let value = if is_blank { None } else { Some(self.eval_leniently(part)?) };
            if let Some(value) = value.as_ref().filter(|value| value.is_known()) {
                value.for_each_cell(&mut |cell| cells.push(cell));
                message += &self.show(value);
            } else if let Some(number) = value.and_then(|value| value.as_number()) {
                let place = lettered.iter().position(|&other| other == number).unwrap_or(lettered.len());
                lettered.extend((place == lettered.len()).then_some(number));
                message.push(['x', 'y', 'z', 'w', 'v', 'u'][place % 6]);
            } else {
                if let (Some(notes), false) = (&mut self.notes, matches!(part.kind, ExprKind::Local(_))) {
                    notes.blanks.insert(part.span);
                }
                if let Some(start) = last_clause(&message, index + 2 >= parts.len()) {
                    message.truncate(start);
                    break;
                }
                message.push('…');
            }
        }
        Ok((message, cells))
    }

    /// A known value as a file would write it.
    fn written(&self, value: &Value) -> String {
        let all = |items: &[Value]| items.iter().map(|item| self.written(item)).collect::<Vec<_>>();
        match value {
            Value::List(list) => format!("[{}]", all(&list.items).join(", ")),
            Value::Map(map) => {
                let entries = all(&map.keys.items).into_iter().zip(all(&map.values));
                format!("{{{}}}", entries.map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join(", "))
            }
            _ => self.show(value),
        }
    }
}

/// The result if there is one. Only a stop remains an error.
fn unless_stopped<T>(result: Option<Run<T>>) -> Run<Option<T>> {
    match result {
        Some(Err(interruption)) if matches!(*interruption, Interruption::Halt(Halt::Stopped)) => Err(interruption),
        _ => Ok(result.and_then(Result::ok)),
    }
}

/// Where the clause starts that `message` has just begun, if it says nothing yet and nothing else follows it.
fn last_clause(message: &str, is_last: bool) -> Option<usize> {
    let start = message.rfind([',', ':']).filter(|_| is_last)?;
    (message[start + 1..].split_whitespace().count() <= 1).then_some(start)
}
