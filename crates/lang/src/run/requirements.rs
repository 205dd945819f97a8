//! What becomes of a `require`: a requirement to compile, a complaint, or part of a rule call used as a test.

use super::helpers::Choices;
use super::interruption::{Interruption, Run};
use super::passes::Pass;
use super::{Interpreter, MOST_BREACHES, Purpose, Value};
use crate::Breach;
use crate::term::Truth;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Cell, Expr, RuleId};

/// One statement, as reached from one clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    pub clue: usize,
    pub rule: Option<RuleId>,
    pub span: Span,
}

/// A test that every solution passes wherever the guard holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Requirement {
    pub guard: Truth,
    pub test: Truth,
    /// Where it comes from, or nothing if it is a definition.
    pub part: Option<Part>,
}

/// A `require` that a player's work has not yet decided, and the cells whose digits its test read.
pub(crate) struct Pending {
    pub requirement: Requirement,
    pub cells: Vec<Cell>,
}

/// A rule call that is being run as a test, or the expression of a `let`. What either requires is gathered here.
pub(super) struct Trial {
    /// How many guards lie outside it.
    pub depth: usize,
    pub tests: Vec<Truth>,
    /// A `let` has none.
    pub choices: Option<Choices>,
}

impl Interpreter<'_> {
    pub(super) fn execute_require(
        &mut self,
        test: &Expr,
        complaint: Option<&Expr>,
        mark: Option<&Expr>,
        span: Span,
    ) -> Run<()> {
        if self.trials.is_empty() {
            self.cells_read.clear();
        }
        let holds = self.eval_test(test)?;
        if holds == Truth::FALSE && self.breach_is_certain() {
            self.is_complaining = true;
            let result = self.complain(test, complaint, mark);
            self.is_complaining = false;
            return result;
        }
        let before = self.requirements.len();
        self.require(holds, span);
        let Some(&requirement) = self.requirements.get(before) else { return Ok(()) };
        if let Some(pending) = &mut self.pending {
            pending.push(Pending { requirement, cells: std::mem::take(&mut self.cells_read) });
        }
        self.word_note(test, complaint, mark)
    }

    /// Whether a player's work is being judged under a guard that is too far from decided for anything to come of it.
    /// A loop over the areas of an open shading has one such guard for each cell.
    #[inline]
    pub(super) fn is_beyond_judging(&self) -> bool {
        let is_remote =
            |&guard: &Truth| self.terms.support(guard.id()).leaves().is_none() && !self.terms.picks_certain_area(guard);
        self.pending.is_some() && self.pass == Pass::Main && self.trials.is_empty() && self.guards.iter().any(is_remote)
    }

    /// Whether the evaluator is at a place where a false test breaks the answer, however it is completed.
    fn breach_is_certain(&self) -> bool {
        self.purpose == Purpose::Evaluate
            && self.trials.is_empty()
            && self.guards.iter().all(|&guard| self.terms.picks_certain_area(guard))
    }

    fn require(&mut self, test: Truth, span: Span) {
        if test == Truth::TRUE {
            return;
        }
        let guard = self.guards_since(self.trials.last().map_or(0, |trial| trial.depth));
        match self.trials.last_mut() {
            Some(trial) => trial.tests.push(self.terms.implies(guard, test)),
            None => {
                let part = Some(Part { clue: self.clue, rule: self.rule, span });
                self.requirements.push(Requirement { guard, test, part });
                self.note();
            }
        }
    }

    /// Adds a requirement that gives fresh unknowns their meaning, whatever the guards of the code that needs them.
    pub(super) fn define(&mut self, guard: Truth, test: Truth) {
        self.definitions.push(Requirement { guard, test, part: None });
    }

    /// Requires that the unknown `test` is false, because something has no value where it holds.
    pub(super) fn rule_out(&mut self, test: Truth, span: Option<Span>) {
        self.lapses += 1;
        self.require(!test, span.unwrap_or(self.program.clues[self.clue].stmt.span));
    }

    pub(super) fn eval_holds(&mut self, rule: RuleId, arguments: &[Expr]) -> Run<Value> {
        let arguments = self.eval_all(arguments)?;
        let is_in_test = self.trials.iter().any(|trial| trial.choices.is_some());
        let is_certain = self.purpose == Purpose::Compile && self.guards.is_empty() && !is_in_test;
        let (mut holds, mut next) = (Truth::FALSE, Some(Choices::default()));
        while let Some(choices) = next.filter(|_| holds != Truth::TRUE) {
            self.trials.push(Trial { depth: self.guards.len(), tests: Vec::new(), choices: Some(choices) });
            let pass = std::mem::replace(&mut self.pass, Pass::Main);
            let result = self.run_rule(rule, arguments.iter().cloned().collect());
            self.pass = pass;
            let Some(Trial { tests, choices: Some(choices), .. }) = self.trials.pop() else { unreachable!() };
            match result.map_err(|interruption| *interruption) {
                Ok(()) => {
                    let all = self.terms.all(tests);
                    holds = self.terms.or(holds, all);
                }
                Err(Interruption::NoValue(cause)) if is_certain && choices.is_empty() => {
                    return Err(self.report(cause).into());
                }
                Err(Interruption::NoValue(_)) => {}
                Err(other) => return Err(other.into()),
            }
            self.charge(1)?;
            next = choices.next();
        }
        Ok(holds.into())
    }

    /// Whether the code is being run for one of several values of a helper.
    pub(super) fn is_trying_choices(&self) -> bool {
        self.trials.iter().any(|trial| trial.choices.as_ref().is_some_and(|choices| !choices.is_empty()))
    }

    fn complain(&mut self, test: &Expr, complaint: Option<&Expr>, mark: Option<&Expr>) -> Run<()> {
        let read = std::mem::take(&mut self.cells_read);
        if self.breaches.len() >= MOST_BREACHES {
            return Ok(());
        }
        let (message, named) = match complaint {
            Some(complaint) => {
                let bounds = self.telling_bounds(test)?;
                self.word_with(complaint, &bounds)?
            }
            None => (format!("`{}` does not hold", self.quote(test.span)), Vec::new()),
        };
        let mut marked = Vec::new();
        if let Some(mark) = mark {
            let mark = self.eval_leniently(mark)?;
            self.charge_whole(&mark)?;
            mark.for_each_cell(&mut |cell| marked.push(cell));
        }
        self.charge(message.len())?;
        self.add_breach(message, [marked, named, read].into_iter().find(|cells| !cells.is_empty()).unwrap_or_default());
        Ok(())
    }

    /// In the evaluator, turns a missing value into a complaint about the rule being run.
    pub(super) fn complain_of_missing_value(&mut self, result: Run<()>) -> Run<()> {
        let Err(interruption) = result else { return Ok(()) };
        match *interruption {
            Interruption::NoValue(cause) if self.breach_is_certain() => {
                let read = std::mem::take(&mut self.cells_read);
                self.add_breach(cause.message, read);
                Ok(())
            }
            _ => Err(interruption),
        }
    }

    /// Records a complaint. With no cells of its own, it points at those that the rule has in hand.
    fn add_breach(&mut self, message: String, mut cells: Vec<Cell>) {
        if cells.is_empty() {
            self.slots[self.frame..].iter().filter_map(Value::as_cell).for_each(|cell| cells.push(cell));
        }
        cells.sort_unstable();
        cells.dedup();
        let breach = Breach { rule: Part::rule_name(self.program, self.rule), clue: Some(self.clue), cells, message };
        if self.breaches.len() < MOST_BREACHES {
            self.breaches.push(breach);
        }
    }
}

impl Part {
    /// What to call a rule, or a statement that stands in none.
    pub fn rule_name(program: &ninefold_syntax::Program, rule: Option<RuleId>) -> String {
        rule.map_or("require", |rule| &program.rules[rule.0 as usize].name).to_string()
    }
}
