//! Notes on where each requirement comes from, so that the setter's tools can speak of it in the setter's words.

use crate::Halt;
use crate::run::{Body, Demand, Interpreter, Interruption, Provenance, Require, RuleCall, Run, Value, Visitor};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Binder, Builtin, Cell, Expr, ExprKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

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

/// How much a piece's complaint says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Telling {
    /// All that its author wrote.
    #[default]
    Whole,
    /// It has vague words for what depends on the solution.
    Vague,
    /// Its author wrote none, so it quotes the source.
    Source,
}

/// What is known of one requirement.
#[derive(Clone, Debug, Default)]
pub(super) struct Note {
    /// An index into [`Notes::subjects`].
    pub subject: usize,
    pub complaint: String,
    pub telling: Telling,
    /// The cells that the complaint marks or names.
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub subjects: Vec<Subject>,
    /// One for each requirement.
    pub list: Vec<Note>,
    /// The subject in hand, and the clue to which it belongs.
    current: Option<(usize, usize)>,
    /// The subject of the demands that a statement makes for a clue.
    of_demands: FxHashMap<(usize, Span), usize>,
}

/// The visitor that takes them.
#[derive(Default)]
pub(super) struct NoteTaker {
    /// Without words, labels and complaints stay empty.
    is_worded: bool,
    notes: RefCell<Notes>,
    /// The holes of complaints that have held an unknown list. Those are costly to work out, and say nothing.
    blanks: RefCell<FxHashSet<Span>>,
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

impl Visitor for NoteTaker {
    fn require(&self, run: &mut Interpreter, require: Require) -> Run<()> {
        let holds = run.eval_test(require.test)?;
        if run.require(holds, require.span).is_some() && self.is_worded {
            self.catch_up(run);
            let worded = self.word(run, &require)?;
            if let Some(note) = self.notes.borrow_mut().list.last_mut() {
                *note = Note { subject: note.subject, ..worded };
            }
        }
        Ok(())
    }

    fn demand(&self, run: &mut Interpreter, demand: &Demand) -> Run<()> {
        self.catch_up(run);
        if run.require(demand.test, demand.span).is_some() {
            let mut notes = self.notes.borrow_mut();
            let label = if self.is_worded {
                run.quote(demand.span).chars().take(2 * LONGEST_ARGUMENTS).collect()
            } else {
                String::new()
            };
            let subject = notes.of_demands.get(&(demand.clue, demand.span)).copied().unwrap_or(notes.subjects.len());
            if notes.of_demands.insert((demand.clue, demand.span), subject).is_none() {
                notes.subjects.push(Subject { label, cells: Vec::new() });
            }
            let (complaint, cells) = (demand.complaint.clone(), demand.cells.clone());
            notes.list.push(Note { subject, complaint, cells, telling: Telling::Whole });
        }
        Ok(())
    }

    fn call(&self, run: &mut Interpreter, call: RuleCall) -> Run<()> {
        let subject = run.is_public(call.rule).then(|| self.call_subject(run, &call));
        self.about(run, subject, |run| run.enter(call.rule, call.arguments))
    }

    /// Each turn is a subject, if the loop goes through a list that the setter wrote.
    fn repeat<'a>(&self, run: &mut Interpreter<'a>, binder: &Binder, body: Body<Interpreter<'a>>) -> Run<()> {
        let is_written = |source: &&Expr| match source.kind {
            ExprKind::Local(slot) => {
                (run.site.is_in_public_rule || run.site.rule.is_none()) && run.frame()[slot.0 as usize].is_known()
            }
            _ => run.site.rule.is_none(),
        };
        let Some(source) = listed_source(binder).filter(is_written) else { return run.for_each(binder, body) };
        run.for_each(binder, &mut |run| self.about(run, self.item_subject(run, binder, source), &mut *body))
    }
}

impl NoteTaker {
    pub fn new(is_worded: bool) -> Self {
        Self { is_worded, ..Self::default() }
    }

    pub fn finish(&self, run: &Interpreter) -> Notes {
        self.catch_up(run);
        self.notes.take()
    }

    /// Runs `body` as being about the subject, if there is one.
    fn about<'a>(
        &self,
        run: &mut Interpreter<'a>,
        subject: Option<Subject>,
        body: impl FnOnce(&mut Interpreter<'a>) -> Run<()>,
    ) -> Run<()> {
        let Some(subject) = subject else { return body(run) };
        self.catch_up(run);
        let outer = self.notes.borrow_mut().enter(subject, run.site.clue);
        let result = body(run);
        self.catch_up(run);
        self.notes.borrow_mut().current = outer;
        result
    }

    /// Gives the subject in hand to the requirements that have no note yet. A clue with none is its own subject.
    fn catch_up(&self, run: &Interpreter) {
        let mut notes = self.notes.borrow_mut();
        notes.list.truncate(run.requirements.len());
        for clue in run.requirements[notes.list.len()..].iter().filter_map(|it| Some(it.provenance?.clue)) {
            if notes.current.is_none_or(|current| current.1 != clue) {
                let text = run.quote(run.program.clues[clue].stmt.span);
                let label = text.split(" else ").next().unwrap_or(&text).chars().take(2 * LONGEST_ARGUMENTS).collect();
                notes.enter(Subject { label, cells: Vec::new() }, clue);
            }
            let complaint = if self.is_worded { "something that the rule needs has no value" } else { "" }.into();
            let subject = notes.current.map_or(0, |current| current.0);
            notes.list.push(Note { subject, complaint, telling: Telling::Source, cells: Vec::new() });
        }
    }

    fn call_subject(&self, run: &Interpreter, call: &RuleCall) -> Subject {
        let name = &run.program.rules[call.rule.0 as usize].name;
        // A default has no place of its own within the call.
        let is_written =
            |at: Span| at.file == call.span.file && (call.span.start + 1..call.span.end).contains(&at.start);
        let known = || call.arguments.iter().zip(call.written).filter(|it| it.0.is_known() && is_written(it.1.span));
        let mut subject = Subject::default();
        known().for_each(|(value, _)| value.for_each_cell(&mut |cell| subject.cells.push(cell)));
        if self.is_worded {
            let shown = known().filter(|it| !matches!(it.0, Value::None)).map(|it| written(run, it.0));
            let shown = shown.collect::<Vec<_>>().join(", ");
            subject.label = match (subject.cells.first(), call.arguments.first()) {
                (Some(&first), Some(Value::List(list))) if shown.len() > LONGEST_ARGUMENTS && list.is_certain() => {
                    format!("{name}([{}, …])", run.grid.name(first))
                }
                _ if shown.is_empty() || shown.len() > LONGEST_ARGUMENTS => name.to_string(),
                _ => format!("{name}({shown})"),
            };
        }
        subject
    }

    /// The subject that the current turn of a loop is, if its item has cells.
    fn item_subject(&self, run: &Interpreter, binder: &Binder, source: &Expr) -> Option<Subject> {
        let parts = || binder.slots.iter().map(|slot| &run.frame()[slot.0 as usize]);
        let mut subject = Subject::default();
        parts().for_each(|value| value.for_each_cell(&mut |cell| subject.cells.push(cell)));
        if self.is_worded {
            let shown: Vec<String> = parts().map(|part| written(run, part)).collect();
            let rule = Provenance::rule_name(run.program, run.site.rule);
            subject.label = match source.kind {
                ExprKind::Local(slot) if matches!(run.frame()[slot.0 as usize], Value::Map(_)) => {
                    format!("{rule} {}", shown.join(": "))
                }
                ExprKind::Local(_) => format!("{rule} {} {}", run.quote(source.span), shown.join(", ")),
                _ => format!("{rule} {}", shown.join(", ")),
            };
        }
        Some(subject).filter(|subject| !subject.cells.is_empty())
    }

    /// The complaint of a `require`, and the cells that it marks or names.
    fn word(&self, run: &mut Interpreter, require: &Require) -> Run<Note> {
        // A complaint is written for whole answers. It may be too much on unknowns, and must not spoil the puzzle.
        let spent = (run.meter.steps, run.terms.effort, run.terms.overflowed);
        let worded = unless_stopped(require.complaint.map(|complaint| self.word_openly(run, complaint)))?;
        let note = worded.unwrap_or_else(|| Note {
            complaint: format!("`{}` does not hold", run.quote(require.test.span)),
            telling: Telling::Source,
            ..Note::default()
        });
        let mut marked = Vec::new();
        if let Some(mark) = unless_stopped(require.mark.map(|mark| run.eval_leniently(mark)))? {
            mark.for_each_cell(&mut |cell| marked.push(cell));
        }
        (run.meter.steps, run.terms.effort, run.terms.overflowed) = spent;
        Ok(if marked.is_empty() { note } else { Note { cells: marked, ..note } })
    }

    /// A complaint as it reads before there is an answer. An unknown list takes a last clause such as
    /// ", in {cells}" with it.
    fn word_openly(&self, run: &mut Interpreter, text: &Expr) -> Run<Note> {
        let parts = if let ExprKind::Template(parts) = &text.kind { parts } else { std::slice::from_ref(text) };
        let (mut message, mut cells, mut numbers, mut telling) = (String::new(), Vec::new(), 0, Telling::Whole);
        for (index, part) in parts.iter().enumerate() {
            let is_blank = self.blanks.borrow().contains(&part.span);
            let value = if is_blank { None } else { Some(run.eval_leniently(part)?) };
            if let Some(value) = value.as_ref().filter(|value| value.is_known()) {
                value.for_each_cell(&mut |cell| cells.push(cell));
                message += &run.show_part(part, value);
            } else if value
                .as_ref()
                .is_some_and(|value| value.as_ratio().is_some() || value.may_be(|it| matches!(it, Value::Text(_))))
            {
                (numbers, telling) = (numbers + 1, Telling::Vague);
                message += if message.ends_with("he ") {
                    "number"
                } else {
                    ["one number", "another"][usize::from(numbers > 1)]
                };
            } else {
                if !matches!(part.kind, ExprKind::Local(_)) {
                    self.blanks.borrow_mut().insert(part.span);
                }
                if let Some(start) = last_clause(&message, index + 2 >= parts.len()) {
                    message.truncate(start);
                    break;
                }
                // After a plural it is needless, as in "the sources share a flux".
                match message
                    .strip_suffix("s ")
                    .filter(|start| start.starts_with("the ") && start.matches(' ').count() == 1)
                {
                    Some(_) => message.truncate(message.len() - 1),
                    None => (message, telling) = (message + "some cells", Telling::Vague),
                }
            }
        }
        if numbers == 1 {
            message = match message.strip_suffix("one number") {
                Some(start) => format!("{start}something else"),
                None => message.replace("one number, not", "something other than").replace("one number", "some number"),
            };
        }
        Ok(Note { complaint: message, telling, cells, subject: 0 })
    }
}

impl Notes {
    /// Gives the subject that was in hand.
    fn enter(&mut self, subject: Subject, clue: usize) -> Option<(usize, usize)> {
        self.subjects.push(subject);
        self.current.replace((self.subjects.len() - 1, clue))
    }
}

/// A known value as a file would write it.
fn written(run: &Interpreter, value: &Value) -> String {
    let all = |items: &[Value]| items.iter().map(|item| written(run, item)).collect::<Vec<_>>();
    match value {
        Value::List(list) => format!("[{}]", all(&list.items).join(", ")),
        Value::Map(map) => {
            let entries = all(&map.keys.items).into_iter().zip(all(&map.values));
            format!("{{{}}}", entries.map(|(key, value)| format!("{key}: {value}")).collect::<Vec<_>>().join(", "))
        }
        _ => run.show(value),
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
