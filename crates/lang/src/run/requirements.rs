//! What becomes of a test that must hold: a requirement, or part of a rule call that is used as a test.

use super::helpers::Choices;
use super::{Goal, Interpreter, Interruption, Run, Value};
use crate::term::Truth;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Cell, Expr, RuleId};

/// One statement, as reached from one clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Provenance {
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
    pub provenance: Option<Provenance>,
}

/// What the language itself asks of a solution: that a layer obeys its arguments, or that the right cells are blank.
/// It waits for the end of a clue, as the expression that meets it may be remembered, or tried and dropped.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Demand {
    pub guard: Truth,
    pub test: Truth,
    pub complaint: String,
    pub cells: Vec<Cell>,
    pub clue: usize,
    pub rule: Option<RuleId>,
    pub span: Span,
}

/// A rule call that is being run as a test, or the expression of a `let`. What either requires is gathered here.
pub(super) struct Trial {
    /// How many guards, and how many readings, lie outside it.
    depth: usize,
    readings: usize,
    pub tests: Vec<Truth>,
    /// A `let` has none.
    pub choices: Option<Choices>,
}

impl Interpreter<'_> {
    /// Whether a false test here breaks a given answer, however that is completed.
    pub fn is_sure_of_answer(&self) -> bool {
        self.layers.are_given
            && self.trials.is_empty()
            && self.skips_nothing()
            && self.guards.iter().all(|&guard| self.terms.picks_certain_area(guard))
    }

    /// Gives the requirement, if that makes one.
    pub fn require(&mut self, test: Truth, span: Span) -> Option<Requirement> {
        if test == Truth::TRUE {
            return None;
        }
        let outside = self.trials.last().map_or((0, 0), |trial| (trial.depth, trial.readings));
        let guard = self.condition_since(outside);
        if guard == Truth::FALSE {
            return None;
        }
        if let Some(trial) = self.trials.last_mut() {
            trial.tests.push(self.terms.implies(guard, test));
            return None;
        }
        let provenance = Some(Provenance { clue: self.site.clue, rule: self.site.rule, span });
        self.requirements.push(Requirement { guard, test, provenance });
        self.requirements.last().copied()
    }

    /// How many guards and readings there are.
    #[inline]
    pub(super) fn depth(&self) -> (usize, usize) {
        (self.guards.len(), self.readings.len())
    }

    /// That what has begun since that [`depth`](Self::depth) is reached, and not skipped.
    #[inline]
    pub(super) fn condition_since(&mut self, (guards, readings): (usize, usize)) -> Truth {
        let (guard, filled) = (self.guards_since(guards), self.filled_since(readings));
        self.terms.and(guard, filled)
    }

    pub(super) fn begin_trial(&mut self, choices: Option<Choices>) {
        let (depth, readings) = self.depth();
        self.trials.push(Trial { depth, readings, tests: Vec::new(), choices });
    }

    /// Hands the visitor the demands that are waiting.
    pub(super) fn state_demands(&mut self) -> Run<()> {
        while let Some(demand) = self.layers.demands.get_index(self.layers.demands_stated).cloned() {
            self.layers.demands_stated += 1;
            (self.site.clue, self.site.rule) = (demand.clue, demand.rule);
            self.under(demand.guard, |this| this.visitor.clone().demand(this, &demand))?;
        }
        Ok(())
    }

    /// Adds a requirement that gives fresh unknowns their meaning, whatever the guards of the code that needs them.
    pub(super) fn define(&mut self, guard: Truth, test: Truth) {
        self.definitions.push(Requirement { guard, test, provenance: None });
    }

    /// Requires that the unknown `test` is false, because something has no value where it holds.
    pub(super) fn rule_out(&mut self, test: Truth, span: Option<Span>) {
        self.caveats += 1;
        self.require(!test, span.unwrap_or(self.program.clues[self.site.clue].stmt.span));
    }

    /// Whether the current code runs in every solution, so that a missing value there is the setter's mistake.
    pub(super) fn is_surely_reached(&self) -> bool {
        let is_in_test = self.trials.iter().any(|trial| trial.choices.is_some());
        !self.layers.are_given && self.guards.is_empty() && !is_in_test && self.skips_nothing()
    }

    pub(super) fn eval_holds(&mut self, rule: RuleId, arguments: &[Expr]) -> Run<Value> {
        let arguments = self.eval_all(arguments)?;
        let is_certain = self.is_surely_reached();
        let (mut holds, mut next) = (Truth::FALSE, Some(Choices::default()));
        while let Some(choices) = next.filter(|_| holds != Truth::TRUE) {
            self.begin_trial(Some(choices));
            let goal = std::mem::replace(&mut self.goal, Goal::Requirements);
            let result = self.enter(rule, arguments.iter().cloned().collect());
            self.goal = goal;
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
    pub fn is_trying_choices(&self) -> bool {
        self.trials.iter().any(|trial| trial.choices.as_ref().is_some_and(|choices| !choices.is_empty()))
    }
}

impl Provenance {
    /// What to call a rule, or a statement that stands in none.
    pub fn rule_name(program: &ninefold_syntax::Program, rule: Option<RuleId>) -> String {
        rule.map_or("require", |rule| &program.rules[rule.0 as usize].name).to_string()
    }
}
