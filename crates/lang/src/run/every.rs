//! `every(rule)`: the unconditional calls of a rule.

use super::{Goal, Interpreter, RuleCall, Run, Value, Visitor, unsupported};
use ninefold_syntax::Span;
use ninefold_syntax::program::RuleId;
use std::cell::RefCell;
use std::rc::Rc;

struct Collector {
    rule: RuleId,
    calls: RefCell<Vec<Value>>,
}

impl Visitor for Collector {
    fn call(&self, run: &mut Interpreter, call: RuleCall) -> Run<()> {
        if call.rule != self.rule {
            return run.enter(call.rule, call.arguments);
        }
        if run.guards.is_empty() {
            // The terms of this walk mean nothing in another, so an unknown argument becomes a choice with no case.
            let kept = |argument: Value| if argument.is_known() { argument } else { Value::Choice(Rc::default()) };
            self.calls.borrow_mut().push(Value::Call(Rc::new(call.arguments.into_iter().map(kept).collect())));
        }
        Ok(())
    }
}

impl Interpreter<'_> {
    /// The library's wordings, pictures and complaints see only the calls that are wholly known. Where it requires
    /// something it sees all, and so must refuse an unknown argument that it reads.
    pub(super) fn every(&mut self, rule: RuleId, span: Span) -> Run<Value> {
        let calls = self.calls_of(rule)?;
        let only_shows = self.goal.is_survey() || self.is_complaining;
        match calls.as_items().filter(|_| only_shows && self.program.sources[span.file.0 as usize].built_in) {
            Some(all) if !all.iter().all(Value::is_known) => {
                // Such a list must not be remembered for a requirement.
                self.caveats += u64::from(self.is_complaining);
                Ok(Value::list_of(all.iter().filter(|call| call.is_known()).cloned()))
            }
            _ => Ok(calls),
        }
    }

    /// They are collected with every layer unknown, even for the evaluator, so that it sees those that the compiler did.
    fn calls_of(&mut self, rule: RuleId) -> Run<Value> {
        match self.memo.every.get(&rule) {
            Some(Some(calls)) => return Ok(calls.clone()),
            Some(None) => {
                let name = &self.program.rules[rule.0 as usize].name;
                let message = format!("the calls of `{name}` depend on `every({name})`");
                return Err(unsupported(message, "call the rule in one place, and read its calls in another"));
            }
            None => {}
        }
        let is_called = self.program.clues.iter().any(|clue| self.leads_to(Goal::CallsOf(rule), &clue.stmt));
        let calls = Value::list_of(if is_called { self.collect_calls(rule)? } else { Vec::new() });
        self.memo.every.insert(rule, Some(calls.clone()));
        Ok(calls)
    }

    fn collect_calls(&mut self, rule: RuleId) -> Run<Vec<Value>> {
        let mut inner = Interpreter::with_blanks(self.program, Vec::new(), self.meter.stop);
        (inner.meter.steps, inner.memo.every) = (self.meter.steps, std::mem::take(&mut self.memo.every));
        inner.memo.every.insert(rule, None);
        let collector = Rc::new(Collector { rule, calls: RefCell::default() });
        let result = inner.walk(Goal::CallsOf(rule), collector.clone());
        (self.meter.steps, self.memo.every) = (inner.meter.steps + inner.terms.effort, inner.memo.every);
        result?;
        Ok(collector.calls.take())
    }

    /// The rules whose calls have been asked for.
    pub fn rules_read(&self) -> Vec<RuleId> {
        self.memo.every.keys().copied().collect()
    }
}
