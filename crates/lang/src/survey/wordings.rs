//! What the rules say to players, with the arguments of each call filled in.

use crate::run::{Goal, Interpreter, LONGEST_TEXT, Plain, RuleCall, Run, Value, Visitor};
use crate::term::Truth;
use indexmap::IndexSet;
use ninefold_syntax::Program;
use ninefold_syntax::program::Rule;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// In bytes: about two sentences. A longer wording covers many requirements, and would not tell which is meant.
const LONGEST_QUOTED: usize = 160;

/// The wordings of a puzzle's calls.
#[derive(Clone, Debug, Default)]
pub struct Wordings {
    /// A rule, a clue that calls it, and the text.
    of_calls: IndexSet<(String, usize, String)>,
    /// The paragraphs of the calls that lie inside no other with a wording.
    printed: IndexSet<String>,
}

impl Wordings {
    /// Runs them, without compiling. What depends on the solution shows as `?`.
    pub fn of(program: &Program) -> Self {
        let (mut run, writer) = (Interpreter::on_unknowns(program, None), Rc::new(Writer::default()));
        // A clue that is miswritten is reported when it is compiled, and the others keep their wordings.
        if run.walk(Goal::Sets, Rc::new(Plain)).is_ok() {
            run.aim_at(Goal::Wordings, writer.clone());
            (0..program.clues.len()).for_each(|clue| drop(run.walk_clue(clue)));
        }
        writer.wordings.take()
    }

    fn add(&mut self, rule: &str, clue: usize, text: String, is_printed: bool) {
        if !text.is_empty() {
            self.printed.extend(text.split("\n\n").filter(|_| is_printed).map(|paragraph| paragraph.trim().into()));
            self.of_calls.insert((rule.to_string(), clue, text));
        }
    }

    /// The puzzle's rules text: each different paragraph once, in order. A rule without a wording is stood for by the
    /// rules that it calls.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        self.printed.iter().map(String::as_str)
    }

    /// What each call of the rule says, in this clue or in any.
    pub fn of_rule<'w>(&'w self, rule: &'w str, clue: Option<usize>) -> impl Iterator<Item = &'w str> {
        let calls = self.of_calls.iter().filter(move |call| call.0 == rule && clue.is_none_or(|clue| call.1 == clue));
        calls.map(|call| call.2.as_str())
    }

    /// The same on one line, if they all say the same and it is short enough to quote in a message.
    pub fn quote(&self, rule: &str, clue: Option<usize>) -> Option<String> {
        let text = self.of_rule(rule, clue).next().filter(|text| text.len() <= LONGEST_QUOTED)?;
        self.of_rule(rule, clue).all(|other| other == text).then(|| text.replace("\n\n", " "))
    }
}

#[derive(Default)]
struct Writer {
    wordings: RefCell<Wordings>,
    /// Whether the walk is inside a rule that has a wording.
    is_in_worded: Cell<bool>,
}

impl Visitor for Writer {
    fn call(&self, run: &mut Interpreter, call: RuleCall) -> Run<()> {
        let (rule, was_in_worded) = (&run.program.rules[call.rule.0 as usize], self.is_in_worded.get());
        if !rule.wording.passages.is_empty() && !rule.name.starts_with('_') {
            let text = word_rule(run, rule, &call.arguments)?;
            self.wordings.borrow_mut().add(&rule.name, run.site.clue, text, !was_in_worded);
            self.is_in_worded.set(true);
        }
        let result = run.enter(call.rule, call.arguments);
        self.is_in_worded.set(was_in_worded);
        result
    }
}

fn word_rule(run: &mut Interpreter, rule: &Rule, arguments: &[Value]) -> Run<String> {
    run.in_frame(rule.wording.slots, arguments.iter().cloned(), |run| {
        let (mut text, mut starts_paragraph) = (String::new(), false);
        for passage in &rule.wording.passages {
            starts_paragraph |= passage.starts_paragraph;
            let test = passage.condition.as_ref().map(|test| run.eval_leniently(test));
            if test.is_some_and(|test| !matches!(test, Ok(Value::Test(Truth::TRUE)))) {
                continue;
            }
            let mut line = String::new();
            for part in passage.parts.iter().take_while(|_| text.len() < LONGEST_TEXT) {
                let value = run.eval_leniently(part).ok().filter(Value::is_known);
                value.iter().try_for_each(|value| run.charge_whole(value))?;
                line += &value.map_or("?".to_string(), |value| run.show(&value));
            }
            if !line.trim().is_empty() {
                let is_apart = std::mem::take(&mut starts_paragraph) || line.trim_start_matches(' ').starts_with('\n');
                let gap = if is_apart { "\n\n" } else { " " };
                text.extend([if text.is_empty() { "" } else { gap }, line.trim()]);
            }
        }
        Ok(text)
    })
}
