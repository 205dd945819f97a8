//! Runs over the clues. The order of clues never matters to `every` or `value`, so each has a run of its own first.

use super::expressions::Arguments;
use super::interruption::{Run, unsupported};
use super::{Interpreter, Purpose, Value};
use crate::Halt;
use ninefold_syntax::program::{Rule, RuleId, Stmt, StmtKind};
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    /// Runs only what leads to a `set`.
    SetValues,
    /// Runs only what leads to a call of this rule, and notes the call.
    Collect(RuleId),
    Main,
    /// Runs only what leads to a `draw`.
    Draw,
    /// Runs only what leads to an `aid`.
    Aid,
    /// Runs only what leads to a call of a rule that has a wording.
    Word,
    /// Lists the rule calls, and requires nothing.
    Calls,
}

impl Pass {
    /// Whether it goes into the calls that are used as tests and marked `drawn`.
    pub fn follows_drawn_tests(self) -> bool {
        matches!(self, Pass::Draw | Pass::Word)
    }

    /// Whether its results are shown, and never solved.
    pub fn is_survey(self) -> bool {
        matches!(self, Pass::Draw | Pass::Aid | Pass::Word | Pass::Calls)
    }
}

pub(super) struct Passes {
    /// For each rule, the latest pass that asked whether it takes part, and the answer.
    rule_takes_part: Vec<Option<(Pass, bool)>>,
    /// The result of `every`, or nothing while it is being collected.
    calls: FxHashMap<RuleId, Option<Value>>,
    collected: Vec<Value>,
}

impl Passes {
    pub fn new(rules: usize) -> Self {
        Self { rule_takes_part: vec![None; rules], calls: FxHashMap::default(), collected: Vec::new() }
    }
}

impl Interpreter<'_> {
    pub(super) fn run_pass(&mut self, pass: Pass) -> Result<(), Halt> {
        self.pass = pass;
        self.helpers.rewind_all();
        for (index, clue) in self.program.clues.iter().enumerate() {
            if self.takes_part(&clue.stmt) {
                self.clue = index;
                let result = self.in_frame(clue.slots, [], |this| {
                    let result = this.execute(&clue.stmt);
                    if this.terms.is_overgrown() {
                        return this.check_limits();
                    }
                    this.complain_of_missing_value(result)
                });
                result.map_err(|interruption| self.halt_for(*interruption))?;
            }
        }
        Ok(())
    }

    /// Whether the statement leads to what the current pass is for.
    #[inline]
    pub(super) fn takes_part(&mut self, statement: &Stmt) -> bool {
        if self.pass == Pass::Main { !self.is_idle(statement) } else { self.leads_to(self.pass, statement) }
    }

    /// Whether the statement does nothing in the main pass.
    #[inline]
    fn is_idle(&self, statement: &Stmt) -> bool {
        match statement.kind {
            StmtKind::Draw { .. } | StmtKind::Aid(_) => true,
            StmtKind::For { .. } | StmtKind::If { .. } => {
                statement.only_shows(&|rule| self.program.rules[rule.0 as usize].solving == 0)
            }
            StmtKind::Expect { .. } => {
                !self.has_open_expects && self.purpose == Purpose::Evaluate && self.trials.is_empty()
            }
            _ => false,
        }
    }

    pub(super) fn leads_to(&mut self, pass: Pass, statement: &Stmt) -> bool {
        let mut any = |statements: &[Stmt]| statements.iter().any(|inner| self.leads_to(pass, inner));
        match &statement.kind {
            _ if pass.follows_drawn_tests() && !super::survey::drawn::drawn_rules(statement).is_empty() => true,
            StmtKind::SetValue { .. } => pass == Pass::SetValues,
            StmtKind::Require { .. } => pass == Pass::Main,
            StmtKind::Draw { .. } => pass == Pass::Draw,
            StmtKind::Aid(_) => pass == Pass::Aid,
            StmtKind::Call { drawn: false, .. } if pass == Pass::Draw => false,
            StmtKind::For { body, .. } => any(body),
            StmtKind::If { then, otherwise, .. } => any(then) || any(otherwise),
            StmtKind::Call { rule, .. } => pass == Pass::Collect(*rule) || self.rule_leads_to(pass, *rule),
            _ => false,
        }
    }

    pub(super) fn rule_leads_to(&mut self, pass: Pass, rule: RuleId) -> bool {
        if let Some((_, known)) = self.passes.rule_takes_part[rule.0 as usize].filter(|latest| latest.0 == pass) {
            return known;
        }
        let Rule { body, wording, .. } = &*self.program.rules[rule.0 as usize];
        let found =
            pass == Pass::Word && !wording.passages.is_empty() || body.iter().any(|inner| self.leads_to(pass, inner));
        self.passes.rule_takes_part[rule.0 as usize] = Some((pass, found));
        found
    }

    /// For each clue, whether it is there for its requirements: it has some, sets no value, and no other rule reads it.
    pub fn only_require(&mut self) -> Vec<bool> {
        let mut only: Vec<bool> = self.declares.iter().map(|declares| !declares).collect();
        let read: Vec<Pass> = self.passes.calls.keys().map(|&rule| Pass::Collect(rule)).collect();
        for pass in [Pass::SetValues, Pass::Main].into_iter().chain(read) {
            for (only, clue) in only.iter_mut().zip(&self.program.clues) {
                *only &= self.leads_to(pass, &clue.stmt) == (pass == Pass::Main);
            }
        }
        only
    }

    pub(super) fn collect(&mut self, arguments: Arguments) {
        if self.guards.is_empty() && arguments.iter().all(Value::is_known) {
            self.passes.collected.push(Value::Call(Rc::new(arguments.into_vec())));
        }
    }

    /// The unconditional calls of a rule. They are collected with every layer unknown, even for the evaluator,
    /// so that both back ends see the same calls.
    pub(super) fn every(&mut self, rule: RuleId) -> Run<Value> {
        match self.passes.calls.get(&rule) {
            Some(Some(calls)) => return Ok(calls.clone()),
            Some(None) => {
                let name = &self.program.rules[rule.0 as usize].name;
                let message = format!("the calls of `{name}` depend on `every({name})`");
                return Err(unsupported(message, "call the rule in one place, and read its calls in another"));
            }
            None => {}
        }
        let mut collector = Interpreter::new(self.program, Purpose::Compile, self.stop);
        collector.add_unknown_digits();
        collector.steps = self.steps;
        collector.passes.calls = std::mem::take(&mut self.passes.calls);
        collector.passes.calls.insert(rule, None);
        let result = collector.run_pass(Pass::Collect(rule));
        self.steps = collector.steps + collector.terms.effort;
        self.passes.calls = collector.passes.calls;
        result?;
        let calls = Value::list_of(collector.passes.collected);
        self.passes.calls.insert(rule, Some(calls.clone()));
        Ok(calls)
    }
}
