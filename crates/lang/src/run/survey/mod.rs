//! Runs that show a program and solve nothing: its picture, its wordings, its aids and its calls.
//!
//! A picture or an aid works out only the `let`s that it needs. That is quick, and it lets a puzzle be drawn while
//! one of its clues is still miswritten.

pub mod aids;
pub mod calls;
pub mod drawing;
pub(super) mod drawn;
pub mod wordings;

use super::Interpreter;
use super::interruption::{Interruption, Run};
use super::passes::Pass;
use crate::Halt;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Expr, ExprKind, Qualifier, RuleId, Stmt, StmtKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Is given each `draw` or `aid` that the run reaches, also under an unknown guard.
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Interpreter<'a>, &Stmt) -> Run<()>;

struct Survey<'v, 'a> {
    visit: Visit<'v, 'a>,
    needs: FxHashMap<RuleId, Rc<Needs>>,
    wordings: wordings::Wordings,
    /// Whether the run is inside a rule that has a wording.
    is_worded: bool,
}

/// What a pass reads in one frame.
#[derive(Default)]
struct Needs {
    slots: FxHashSet<u32>,
    /// The local functions whose bodies have been gone through.
    functions: FxHashSet<Span>,
}

impl Needs {
    fn add(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Local(slot) => drop(self.slots.insert(slot.0)),
            ExprKind::CallLocal(function, _) if self.functions.insert(function.body.span) => self.add(&function.body),
            _ => {}
        }
        self.add_all(expr.parts());
    }

    fn add_all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        exprs.into_iter().for_each(|expr| self.add(expr));
    }
}

impl<'a> Interpreter<'a> {
    /// If it `is_lenient`, a missing value ends its clue and no more: a player's wrong digit can cause one.
    fn survey(&mut self, pass: Pass, is_lenient: bool, visit: Visit<'_, 'a>) -> Result<wordings::Wordings, Halt> {
        self.run_pass(Pass::SetValues)?;
        self.pass = pass;
        let mut survey = Survey { visit, needs: FxHashMap::default(), wordings: Default::default(), is_worded: false };
        for (index, clue) in self.program.clues.iter().enumerate() {
            self.clue = index;
            let statements = std::slice::from_ref(&clue.stmt);
            let mut needs = Needs::default();
            if clue.slots > 0 {
                self.find_needs(statements, &mut needs);
            }
            let result = self.in_frame(clue.slots, [], |this| this.survey_all(statements, &needs, &mut survey));
            // A clue that is miswritten is reported when it is compiled, and the others keep their wordings.
            if pass != Pass::Word {
                forgiven_if(is_lenient, result).map_err(|interruption| self.halt_for(*interruption))?;
            }
        }
        Ok(survey.wordings)
    }

    /// Goes backwards, as a variable is read only after its `let`.
    fn find_needs(&mut self, statements: &[Stmt], needs: &mut Needs) {
        for statement in statements.iter().rev() {
            if self.pass.follows_drawn_tests() && !drawn::drawn_rules(statement).is_empty() {
                needs.add_all(drawn::tests_of(statement));
            }
            match &statement.kind {
                StmtKind::Let { slot, value, if_none } if needs.slots.contains(&slot.0) => {
                    needs.add(value);
                    needs.add_all(if_none.iter().flat_map(|advice| advice.hint.iter().chain([&advice.cause])));
                }
                _ if !self.takes_part(statement) => {}
                StmtKind::Call { args, .. } => needs.add_all(args),
                StmtKind::Draw { args, options, .. } => {
                    needs.add_all(args.iter().chain(options.iter().map(|option| &option.1)));
                }
                StmtKind::Aid(aid) => needs.add_all(aid.qualifiers.iter().map(Qualifier::operand).chain([&aid.value])),
                StmtKind::For { binder, body } => {
                    self.find_needs(body, needs);
                    needs.add(&binder.source);
                }
                StmtKind::If { test, then, otherwise } => {
                    self.find_needs(then, needs);
                    self.find_needs(otherwise, needs);
                    needs.add(test);
                }
                _ => {}
            }
        }
    }

    fn survey_all(&mut self, statements: &[Stmt], needs: &Needs, survey: &mut Survey<'_, 'a>) -> Run<()> {
        statements.iter().try_for_each(|statement| {
            self.survey_one(statement, needs, survey).map_err(|interruption| interruption.at(statement.span))
        })
    }

    fn survey_one(&mut self, statement: &Stmt, needs: &Needs, survey: &mut Survey<'_, 'a>) -> Run<()> {
        self.charge(1)?;
        if self.pass.follows_drawn_tests() {
            drawn::tests_of(statement).iter().try_for_each(|test| self.draw_calls_in(test, survey))?;
        }
        match &statement.kind {
            StmtKind::Let { slot, .. } if needs.slots.contains(&slot.0) => self.execute(statement),
            _ if !self.takes_part(statement) => Ok(()),
            StmtKind::For { binder, body } => self.for_each(binder, &mut |this| this.survey_all(body, needs, survey)),
            StmtKind::If { test, then, otherwise } => {
                let test = self.eval_test(test)?;
                self.under(test, |this| this.survey_all(then, needs, survey))?;
                self.under(!test, |this| this.survey_all(otherwise, needs, survey)).map(drop)
            }
            StmtKind::Call { drawn: false, .. } if self.pass == Pass::Draw => Ok(()),
            StmtKind::Call { rule, args, .. } => self.survey_call(*rule, args, survey),
            _ => (survey.visit)(self, statement),
        }
    }

    fn survey_call(&mut self, id: RuleId, written: &[Expr], survey: &mut Survey<'_, 'a>) -> Run<()> {
        if !self.rule_leads_to(self.pass, id) {
            return Ok(());
        }
        let (rule, arguments) = (&self.program.rules[id.0 as usize], self.eval_all(written)?);
        let needs = survey.needs.entry(id).or_insert_with(|| {
            let mut needs = Needs::default();
            self.find_needs(&rule.body, &mut needs);
            needs.into()
        });
        let needs = needs.clone();
        let was_worded = survey.is_worded;
        if self.pass == Pass::Word && !rule.wording.passages.is_empty() && !rule.name.starts_with('_') {
            let text = self.word_rule(rule, &arguments)?;
            survey.wordings.add(&rule.name, self.clue, text, !was_worded);
            survey.is_worded = true;
        }
        let result = self.in_frame(rule.slots, arguments, |this| this.survey_all(&rule.body, &needs, survey));
        survey.is_worded = was_worded;
        result
    }
}

fn forgiven_if(is_lenient: bool, result: Run<()>) -> Run<()> {
    match result {
        Err(interruption) if is_lenient && matches!(*interruption, Interruption::NoValue(_)) => Ok(()),
        _ => result,
    }
}
