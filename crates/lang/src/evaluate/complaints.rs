//! The evaluator's visitor: a `require` that an answer breaks becomes a complaint.

use crate::Breach;
use crate::run::{
    Body, Demand, Interpreter, Interruption, Provenance, Ratio, Require, Requirement, Run, Value, Visitor,
};
use crate::term::Truth;
use ninefold_syntax::program::{Binder, Cell, Comparison, Expr, ExprKind};
use std::cell::RefCell;

/// Further complaints are left out.
const MOST_BREACHES: usize = 10_000;

/// A `require` that a player's work has not yet decided, and the cells whose digits its test read.
pub(crate) struct Pending {
    pub requirement: Requirement,
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub(crate) struct Complaints {
    pub breaches: RefCell<Vec<Breach>>,
    /// What a player's work leaves undecided, if that is wanted.
    pub pending: Option<RefCell<Vec<Pending>>>,
    /// Whether the walk halted because the language cannot do what a rule asks.
    pub met_unsupported: std::cell::Cell<bool>,
}

impl Visitor for Complaints {
    fn require(&self, run: &mut Interpreter, require: Require) -> Run<()> {
        run.layers.cells_read.clear();
        let holds = run.eval_test(require.test)?;
        if holds == Truth::FALSE && run.is_sure_of_answer() {
            return run.while_complaining(|run| self.complain(run, &require));
        }
        if let (Some(requirement), Some(pending)) = (run.require(holds, require.span), &self.pending) {
            pending.borrow_mut().push(Pending { requirement, cells: std::mem::take(&mut run.layers.cells_read) });
        }
        Ok(())
    }

    fn demand(&self, run: &mut Interpreter, demand: &Demand) -> Run<()> {
        if demand.test == Truth::FALSE && run.is_sure_of_answer() {
            self.add(run, demand.complaint.clone(), demand.cells.clone());
        } else {
            run.require(demand.test, demand.span);
        }
        Ok(())
    }

    /// Nothing can come of a turn whose guard a player's work leaves far from decided. A loop over the areas of an open
    /// shading has one such turn for each cell.
    fn repeat<'a>(&self, run: &mut Interpreter<'a>, binder: &Binder, body: Body<Interpreter<'a>>) -> Run<()> {
        if self.pending.is_none() {
            return run.for_each(binder, body);
        }
        run.for_each(binder, &mut |run| {
            let is_remote = |&guard: &Truth| {
                run.terms.support(guard.id()).leaves().is_none() && !run.terms.picks_certain_area(guard)
            };
            if run.guards.iter().any(is_remote) { Ok(()) } else { body(run) }
        })
    }

    /// A missing value is a complaint about the rule being run.
    fn interrupted(&self, run: &mut Interpreter, interruption: Box<Interruption>) -> Run<()> {
        self.met_unsupported.set(matches!(*interruption, Interruption::Unsupported(_)));
        match *interruption {
            Interruption::NoValue(cause) if run.is_sure_of_answer() => {
                let read = std::mem::take(&mut run.layers.cells_read);
                self.add(run, cause.message, read);
                Ok(())
            }
            _ => Err(interruption),
        }
    }
}

impl Complaints {
    fn complain(&self, run: &mut Interpreter, require: &Require) -> Run<()> {
        let read = std::mem::take(&mut run.layers.cells_read);
        if self.breaches.borrow().len() >= MOST_BREACHES {
            return Ok(());
        }
        let (message, named) = match require.complaint {
            Some(complaint) => {
                let bounds = telling_bounds(run, require.test)?;
                run.word_with(complaint, &bounds)?
            }
            None => (format!("`{}` does not hold", run.quote(require.test.span)), Vec::new()),
        };
        let mut marked = Vec::new();
        if let Some(mark) = require.mark {
            let mark = run.eval_leniently(mark)?;
            run.charge_whole(&mark)?;
            mark.for_each_cell(&mut |cell| marked.push(cell));
        }
        run.charge(message.len())?;
        self.add(run, message, [marked, named, read].into_iter().find(|cells| !cells.is_empty()).unwrap_or_default());
        Ok(())
    }

    /// With no cells of its own, a complaint points at those that the rule has in hand.
    fn add(&self, run: &Interpreter, message: String, mut cells: Vec<Cell>) {
        if cells.is_empty() {
            cells.extend(run.frame().iter().filter_map(Value::as_cell));
        }
        let cells = run.grid.cells_at(cells);
        let (rule, mut breaches) = (Provenance::rule_name(run.program, run.site.rule), self.breaches.borrow_mut());
        if breaches.len() < MOST_BREACHES {
            breaches.push(Breach { rule, clue: Some(run.site.clue), cells, message });
        }
    }
}

/// For an equation that has failed while a side is still open: "at least" or "at most" the bound that is to blame.
/// If neither is, its range would seem to allow what the complaint denies.
fn telling_bounds(run: &mut Interpreter, test: &Expr) -> Run<Vec<(Ratio, String)>> {
    let ExprKind::Compare { first, rest } = &test.kind else { return Ok(Vec::new()) };
    let [(Comparison::Equal, second)] = &rest[..] else { return Ok(Vec::new()) };
    if run.terms.leaf_count() == 0 {
        return Ok(Vec::new());
    }
    let sides = run.eval_leniently(first)?.as_ratio().zip(run.eval_leniently(second)?.as_ratio());
    // Both sides' bounds over one denominator.
    let bounds = |side: Ratio, other: Ratio| {
        let (min, max) = run.terms.bounds(side.above);
        (i128::from(min) * i128::from(other.below), i128::from(max) * i128::from(other.below))
    };
    let blamed = |(side, other): (Ratio, Ratio)| match (bounds(side, other), bounds(other, side)) {
        ((min, max), _) if min == max => None,
        ((min, _), (_, limit)) if min > limit => Some((side, format!("at least {}", run.show_bounds(side).0))),
        ((_, max), (limit, _)) if max < limit => Some((side, format!("at most {}", run.show_bounds(side).1))),
        (_, (target, limit)) if target == limit && !run.layers.digits.contains(&side.above) => {
            Some((side, "another number".into()))
        }
        _ => None,
    };
    Ok(sides.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).filter_map(blamed).collect())
}
