//! What a reasoner knows beside its pieces: an equation, and what houses and the like forbid within its scope.

use super::paths::Junction;
use super::reasoner::Equation;
use crate::fact;
use ninefold_engine::{Constraint, Lit, Lookup, Mask, Model, Term, Values, Var};
use ninefold_lang::{Pieces, Summand, Total};

/// Adds to a reasoner's model.
pub struct Builder<'a> {
    pub all: &'a Pieces<'a>,
    pub scope: &'a [usize],
    pub vars: &'a [Var],
    pub model: Model,
}

impl Builder<'_> {
    fn var(&self, unknown: usize) -> Option<Var> {
        self.scope.binary_search(&unknown).ok().map(|at| self.vars[at])
    }

    pub fn equation(&mut self, equation: &Equation) {
        let term = |&(unknown, sign): &(usize, i64)| {
            let values = Values::Table(self.all.unknowns[unknown].values.iter().map(|value| sign * value).collect());
            Some(Term { when: Lit::TRUE, value: Lookup { var: self.var(unknown)?, values } })
        };
        let terms: Vec<Term> = equation.terms.iter().filter_map(term).collect();
        if equation.is_distinct {
            self.model.post(Lit::TRUE, Constraint::Distinct(terms.iter().map(|term| term.value.var).collect()));
        }
        self.model.post(Lit::TRUE, Constraint::Sum { terms, min: equation.total, max: equation.total });
    }

    /// That those of the cells which are in the scope differ, unless they are blank.
    pub fn distinct(&mut self, cells: &[usize]) {
        let inside = cells.iter().filter_map(|&cell| Some((self.var(cell)?, fact::blank(self.all, cell))));
        let differ = match inside.clone().all(|(_, blank)| blank == 0) {
            true => Constraint::Distinct(inside.map(|(var, _)| var).collect()),
            false => {
                let is_filled = |var: Var, blank: Mask| if blank == 0 { Lit::TRUE } else { var.within(blank - 1) };
                Constraint::DistinctAmong(inside.map(|(var, blank)| (is_filled(var, blank), var)).collect())
            }
        };
        self.model.post(Lit::TRUE, differ);
    }

    /// That a path takes as many steps at a cell as it must, if it goes there, and otherwise none.
    pub fn steps(&mut self, junction: &Junction) {
        for (steps, min, max) in [(junction.fewest, 0, i64::MAX), (junction.most, i64::MIN, 0)] {
            let term = |(unknown, scale)| {
                Some(Term {
                    when: Lit::TRUE,
                    value: Lookup { var: self.var(unknown)?, values: Values::Affine { scale, offset: 0 } },
                })
            };
            let terms = junction.exits.iter().map(|&exit| (exit, 1)).chain([(junction.on, -(steps as i64))]);
            let terms = terms.filter_map(term).collect();
            self.model.post(Lit::TRUE, Constraint::Sum { terms, min, max });
        }
    }

    /// That the summands in the scope alone do not pass the total. None may be negative.
    pub fn at_most(&mut self, total: &Total) {
        let terms: Vec<Term> = total.summands.iter().filter_map(|summand| self.term(summand)).collect();
        let min = if terms.len() == total.summands.len() { total.min } else { i64::MIN };
        if terms.len() > 1 {
            self.model.post(Lit::TRUE, Constraint::Sum { terms, min, max: total.max });
        }
    }

    /// If the summand depends on one unknown, or on one more that switches it off.
    fn term(&self, Summand { unknowns, numbers }: &Summand) -> Option<Term> {
        let (when, numbers) = match unknowns[1..] {
            [] => (Lit::TRUE, numbers[..].into()),
            [flag] if self.all.unknowns[flag].values.len() == 2 => {
                let side = |bit: usize| numbers.iter().skip(bit).step_by(2).copied();
                let on = (0..2).find(|&bit| side(1 - bit).all(|number| number == 0))?;
                (self.var(flag)?.is(on as u32), side(on).collect())
            }
            _ => return None,
        };
        Some(Term { when, value: Lookup { var: self.var(unknowns[0])?, values: Values::Table(numbers) } })
    }
}
