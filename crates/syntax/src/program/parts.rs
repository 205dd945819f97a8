//! What statements and expressions are made of.

use super::{Builtin, Expr, ExprKind, GlobalId, Purpose, Qualifier, RuleId, Stmt, StmtKind};
use crate::Span;

impl Purpose {
    /// The highest among the statements.
    pub fn of_all(statements: &[Stmt]) -> Purpose {
        statements.iter().map(|statement| statement.purpose).max().unwrap_or(Purpose::Showing)
    }
}

impl Stmt {
    /// A statement that solving runs.
    pub fn new(kind: StmtKind, span: Span) -> Self {
        Self { kind, span, purpose: Purpose::Solving }
    }

    /// Whether it serves only pictures, aids and later statements, given the rules that do so. What it works out then
    /// has no part in solving, even where that has no value.
    pub fn only_shows(&self, rule_only_shows: &dyn Fn(RuleId) -> bool) -> bool {
        let all = |body: &[Stmt]| body.iter().all(|inner| inner.only_shows(rule_only_shows));
        match &self.kind {
            StmtKind::Draw { .. } | StmtKind::Aid(_) => true,
            StmtKind::Let { value, if_none, .. } => if_none.is_none() && !matches!(value.kind, ExprKind::Find { .. }),
            StmtKind::For { body, .. } => all(body),
            StmtKind::If { then, otherwise, .. } => all(then) && all(otherwise),
            StmtKind::Call { rule, .. } => rule_only_shows(*rule),
            _ => false,
        }
    }

    /// Whether it may come to a `set`, given the rules that may.
    pub(crate) fn sets(&self, rule_sets: &dyn Fn(RuleId) -> bool) -> bool {
        let any = |body: &[Stmt]| body.iter().any(|inner| inner.sets(rule_sets));
        match &self.kind {
            StmtKind::SetValue { .. } => true,
            StmtKind::For { body, .. } => any(body),
            StmtKind::If { then, otherwise, .. } => any(then) || any(otherwise),
            StmtKind::Call { rule, .. } => rule_sets(*rule),
            _ => false,
        }
    }

    /// Whether it may leave a cell with no digit, given the rules that may.
    pub fn blanks(&self, rule_blanks: &dyn Fn(RuleId) -> bool) -> bool {
        let any = |body: &[Stmt]| body.iter().any(|inner| inner.blanks(rule_blanks));
        match &self.kind {
            StmtKind::SetValue { what: Builtin::DigitsIn, value, .. } => {
                !matches!(&value.kind, ExprKind::List(digits) if !digits.is_empty())
            }
            StmtKind::For { body, .. } => any(body),
            StmtKind::If { then, otherwise, .. } => any(then) || any(otherwise),
            StmtKind::Call { rule, .. } => rule_blanks(*rule),
            _ => false,
        }
    }
}

impl Qualifier {
    /// What it goes through, or its test.
    pub fn operand(&self) -> &Expr {
        match self {
            Qualifier::For(binder) => &binder.source,
            Qualifier::If(test) => test,
        }
    }
}

impl Expr {
    /// Whether it reads no digit, layer, extra cell or other clue, given the functions that do not.
    pub(crate) fn reads_only_grid(&self, global_does: &dyn Fn(GlobalId) -> bool) -> bool {
        use Builtin::{Blank, Digit, DigitsIn, Filled, Holds, IsOrdinary, SoFar, Value};
        let itself = match self.kind {
            ExprKind::Builtin(Digit | Value | DigitsIn | Holds | Blank | Filled | SoFar | IsOrdinary, _) => false,
            ExprKind::Extra(_) | ExprKind::Holds { .. } | ExprKind::Every(_) | ExprKind::CallLocal(..) => false,
            ExprKind::Find { .. } | ExprKind::Layer(_) | ExprKind::OpenArgument { .. } => false,
            ExprKind::Global(id, _) => global_does(id),
            _ => true,
        };
        itself && self.parts().into_iter().all(|part| part.reads_only_grid(global_does))
    }

    /// The expressions that are written directly in it. The bodies of what it calls are not among them.
    pub fn parts(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            None | Int(_) | Bool(_) | Cell(_) | Direction(_) | Text(_) | Extra(_) | Local(_) | Every(_) | Layer(_) => {
                Vec::new()
            }
            OpenArgument { .. } => Vec::new(),
            Template(parts) | List(parts) | And(parts) | Or(parts) => parts.iter().collect(),
            Builtin(_, args) | Global(_, args) | CallLocal(_, args) | Holds { args, .. } => args.iter().collect(),
            Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            ListOf { item, qualifiers } => qualifiers.iter().map(Qualifier::operand).chain([&**item]).collect(),
            MapOf { key, value, qualifiers } => {
                qualifiers.iter().map(Qualifier::operand).chain([&**key, value]).collect()
            }
            If { test, then, otherwise } => vec![test, then, otherwise],
            Fold { start, binder, next, .. } => vec![start, &binder.source, next],
            Compare { first, rest } => std::iter::once(&**first).chain(rest.iter().map(|step| &step.1)).collect(),
            Argument(inner, _) | Find { layers: inner, .. } => vec![inner],
        }
    }
}
