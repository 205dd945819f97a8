//! What a walk is after, and which statements lead there.

use super::{Interpreter, drawn};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Expr, ExprKind, Purpose, Qualifier, Rule, RuleId, Slot, Stmt, StmtKind};
use rustc_hash::FxHashSet;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    Sets,
    Requirements,
    CallsOf(RuleId),
    /// The `find`s of layers.
    Finds,
    Draws,
    Aids,
    /// The calls of rules that have a wording.
    Wordings,
    /// Every statement.
    Everything,
}

impl Goal {
    /// Whether it goes into the calls that are used as tests and marked `drawn`.
    pub(super) fn follows_drawn_tests(self) -> bool {
        matches!(self, Goal::Draws | Goal::Wordings)
    }

    fn skips_lets(self) -> bool {
        matches!(self, Goal::Draws | Goal::Aids | Goal::Wordings | Goal::Finds)
    }

    /// Whether its results are shown, and never solved.
    pub(super) fn is_survey(self) -> bool {
        self.skips_lets() || self == Goal::Everything
    }
}

fn finds_layer(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Find { sharing, .. } if !sharing.is_own())
}

/// What a walk reads in one frame.
#[derive(Default)]
pub(super) struct Needs {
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

impl Interpreter<'_> {
    /// Whether the statement, or a `drawn` test in it, leads to the goal.
    #[inline]
    pub(super) fn takes_part(&mut self, statement: &Stmt) -> bool {
        match self.goal {
            Goal::Requirements => statement.purpose >= self.least_purpose(),
            Goal::Everything => true,
            goal => self.leads_to(goal, statement),
        }
    }

    /// Whether it is to be run, once its `drawn` tests have been.
    #[inline]
    pub(super) fn is_itself_wanted(&mut self, statement: &Stmt) -> bool {
        match statement.kind {
            _ if !self.goal.follows_drawn_tests() => self.takes_part(statement),
            StmtKind::Call { rule, drawn, .. } => {
                (drawn || self.goal != Goal::Draws) && self.rule_leads_to(self.goal, rule)
            }
            StmtKind::Require { .. } | StmtKind::Expect { .. } | StmtKind::SetValue { .. } => false,
            _ => self.takes_part(statement),
        }
    }

    /// What a walk to the requirements cannot do without.
    #[inline]
    pub(super) fn least_purpose(&self) -> Purpose {
        let is_settled = !self.has_open_expects && self.layers.are_given && self.trials.is_empty();
        if is_settled { Purpose::Solving } else { Purpose::Expecting }
    }

    pub fn leads_to(&mut self, goal: Goal, statement: &Stmt) -> bool {
        let mut any = |statements: &[Stmt]| statements.iter().any(|inner| self.leads_to(goal, inner));
        match &statement.kind {
            _ if goal.follows_drawn_tests() && drawn::has_drawn_test(statement) => true,
            StmtKind::SetValue { .. } => goal == Goal::Sets,
            StmtKind::Require { .. } => goal == Goal::Requirements,
            StmtKind::Draw { .. } => goal == Goal::Draws,
            StmtKind::Aid(_) => goal == Goal::Aids,
            StmtKind::Let { value, .. } => goal == Goal::Finds && finds_layer(value),
            StmtKind::Call { drawn: false, .. } if goal == Goal::Draws => false,
            StmtKind::For { body, .. } => any(body),
            StmtKind::If { then, otherwise, .. } => any(then) || any(otherwise),
            StmtKind::Call { rule, .. } => goal == Goal::CallsOf(*rule) || self.rule_leads_to(goal, *rule),
            _ => false,
        }
    }

    pub(super) fn rule_leads_to(&mut self, goal: Goal, rule: RuleId) -> bool {
        if goal == Goal::Sets {
            return self.program.rules[rule.0 as usize].sets;
        }
        if let Some((_, known)) = self.memo.leads_to[rule.0 as usize].filter(|latest| latest.0 == goal) {
            return known;
        }
        let Rule { body, wording, .. } = &*self.program.rules[rule.0 as usize];
        let is_worded = goal == Goal::Wordings && !wording.passages.is_empty();
        let found = is_worded || body.iter().any(|inner| self.leads_to(goal, inner));
        self.memo.leads_to[rule.0 as usize] = Some((goal, found));
        found
    }

    pub(super) fn is_needed(&self, slot: Slot) -> bool {
        self.site.needs.as_ref().is_none_or(|needs| needs.slots.contains(&slot.0))
    }

    /// What is only shown works out only the `let`s that it reads. That is quick, and it lets a puzzle be drawn while
    /// one of its clues is still miswritten.
    pub(super) fn needs_of(&mut self, statements: &[Stmt]) -> Option<Rc<Needs>> {
        self.goal.skips_lets().then(|| {
            let mut needs = Needs::default();
            self.find_needs(statements, &mut needs);
            needs.into()
        })
    }

    #[inline]
    pub(super) fn needs_of_rule(&mut self, rule: RuleId) -> Option<Rc<Needs>> {
        if self.goal.skips_lets() { self.remembered_needs(rule) } else { None }
    }

    fn remembered_needs(&mut self, rule: RuleId) -> Option<Rc<Needs>> {
        if !self.memo.needs.contains_key(&(self.goal, rule)) {
            let needs = self.needs_of(&self.program.rules[rule.0 as usize].body)?;
            self.memo.needs.insert((self.goal, rule), needs);
        }
        self.memo.needs.get(&(self.goal, rule)).cloned()
    }

    /// Goes backwards, as a variable is read only after its `let`.
    fn find_needs(&mut self, statements: &[Stmt], needs: &mut Needs) {
        for statement in statements.iter().rev() {
            if self.goal.follows_drawn_tests() && drawn::has_drawn_test(statement) {
                needs.add_all(drawn::tests_of(statement));
            }
            match &statement.kind {
                StmtKind::Let { slot, value, if_none }
                    if needs.slots.contains(&slot.0) || self.leads_to(self.goal, statement) && finds_layer(value) =>
                {
                    needs.slots.insert(slot.0);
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
}
