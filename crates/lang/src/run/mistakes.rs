//! Miswritten puzzles: `expect`, `advise`, and finding the place to point at.

use super::Interpreter;
use super::interruption::{Cause, Interruption, Run, no_value};
use crate::Halt;
use crate::term::Truth;
use ninefold_syntax::program::{Advice, Cell, Expr, ExprKind, Slot, StmtKind};
use ninefold_syntax::{Diagnostic, Span};

impl Interpreter<'_> {
    /// A mistake if the compiler sees that `holds` is false. One that depends on the solution just breaks the rule.
    pub(super) fn expect(&mut self, holds: Truth, subject: &Expr, advice: &Advice, span: Span) -> Run<()> {
        let holds = self.terms.implies(self.filled_here(), holds);
        self.has_open_expects |= holds != Truth::TRUE;
        match (holds.known(), self.layers.are_given) {
            (Some(true), _) => Ok(()),
            (Some(false), false) if !self.is_trying_choices() => {
                Err(Halt::from(self.diagnose(subject, advice, span)?).into())
            }
            (Some(false), _) => Err(no_value(self.word(&advice.cause)?.0)),
            (None, _) => {
                self.rule_out(!holds, Some(span));
                Ok(())
            }
        }
    }

    pub fn diagnose(&mut self, subject: &Expr, advice: &Advice, span: Span) -> Run<Diagnostic> {
        let (message, mut cells) = self.word(&advice.cause)?;
        let hint = advice.hint.as_ref().map(|hint| self.word(hint)).transpose()?.map(|worded| worded.0);
        let mut slots = Vec::new();
        variables_in(subject, &mut slots);
        if cells.is_empty() {
            for &slot in &slots {
                let value = self.slot(slot).clone();
                self.charge_whole(&value)?;
                value.for_each_cell(&mut |cell| cells.push(cell));
            }
        }
        cells.sort_unstable();
        cells.dedup();
        let place = self.argument_to_blame(&cells, &slots);
        Ok(Diagnostic { hint, related: self.related(place, span), ..Diagnostic::error(place, message) })
    }

    /// The smallest part of the clue that names most of `cells`; or else an argument that one of `slots` holds.
    fn argument_to_blame(&self, cells: &[Cell], slots: &[Slot]) -> Span {
        let clue = &self.program.clues[self.site.clue].stmt;
        let StmtKind::Call { rule, args, .. } = &clue.kind else { return clue.span };
        let written = |expr: &&Expr| contains(clue.span, expr.span);
        let mut best = (0, clue.span);
        let mut named: Vec<Cell> = args.iter().filter(written).flat_map(|arg| blame(arg, cells, &mut best)).collect();
        named.sort_unstable();
        named.dedup();
        if named.len() > best.0 {
            return clue.span;
        }
        let passed = slots.iter().filter_map(|slot| args.get(slot.0 as usize)).find(written);
        passed.filter(|_| best.0 == 0 && self.site.rule == Some(*rule)).map_or(best.1, |argument| argument.span)
    }

    /// The statement that objects, if the setter wrote it and it is not the place itself.
    fn related(&self, place: Span, statement: Span) -> Option<(Span, String)> {
        let is_own = !self.program.sources[statement.file.0 as usize].built_in;
        (is_own && !contains(place, statement)).then(|| (statement, "the rule objects here".to_string()))
    }

    /// The mistake that a missing value or an unsupported request amounts to.
    pub(super) fn report(&self, cause: Cause) -> Halt {
        let clue = self.program.clues[self.site.clue].stmt.span;
        let span = cause.span.unwrap_or(clue);
        let source = &self.program.sources[span.file.0 as usize];
        let hint =
            cause.hint.unwrap_or("check this clue's arguments, or guard the expression with an `if`").to_string();
        let (place, related) = match (source.built_in, contains(clue, span)) {
            (_, true) => (span, None),
            (true, false) => (clue, Some((span, "in the library's rule, here".to_string()))),
            (false, false) => (span, Some((clue, "for this clue".to_string()))),
        };
        Diagnostic { related, ..Diagnostic::error(place, cause.message).hint(hint) }.into()
    }

    pub fn halt_for(&self, interruption: Interruption) -> Halt {
        match interruption {
            Interruption::NoValue(cause) | Interruption::Unsupported(cause) => self.report(cause),
            Interruption::Halt(halt) => halt,
        }
    }
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

/// The `cells`, which are sorted, that a literal names. Raises `best` to the first and innermost part that names the most.
fn blame(expr: &Expr, cells: &[Cell], best: &mut (usize, Span)) -> Vec<Cell> {
    let mut named: Vec<Cell> = match &expr.kind {
        ExprKind::Cell(cell) if cells.binary_search(cell).is_ok() => vec![*cell],
        ExprKind::List(items) => items.iter().flat_map(|item| blame(item, cells, best)).collect(),
        ExprKind::Map(entries) => entries.iter().flat_map(|entry| blame(&entry.0, cells, best)).collect(),
        _ => Vec::new(),
    };
    named.sort_unstable();
    named.dedup();
    if named.len() > best.0 {
        *best = (named.len(), expr.span);
    }
    named
}

/// The variables that an expression plainly works on, leaving out those of its own loops.
fn variables_in(expr: &Expr, slots: &mut Vec<Slot>) {
    match &expr.kind {
        ExprKind::Local(slot) => slots.push(*slot),
        ExprKind::List(operands)
        | ExprKind::And(operands)
        | ExprKind::Or(operands)
        | ExprKind::Builtin(_, operands)
        | ExprKind::Global(_, operands)
        | ExprKind::CallLocal(_, operands) => operands.iter().for_each(|operand| variables_in(operand, slots)),
        ExprKind::Compare { first, rest } => {
            variables_in(first, slots);
            rest.iter().for_each(|(_, operand)| variables_in(operand, slots));
        }
        _ => {}
    }
}
