//! Wide numbers: their rungs, sums that have them, and the totals of areas.

use super::Builder;
use crate::mask::below;
use crate::propagators::{AreaTotals, Equality, Ladder, Network, Sum, Summand};
use crate::state::View;
use crate::{Lit, Lookup, Term, Values, Var};
use std::sync::Arc;

impl Builder {
    /// Keeps the rungs in order. Later sums read them as one number, unless that order has a guard.
    pub fn ladder(&mut self, guard: Lit, ladder: &Ladder) {
        let rungs = &ladder.rungs;
        rungs.iter().for_each(|rung| self.clause(guard, [rung.within(below(ladder.height + 1))]));
        rungs.windows(2).for_each(|pair| self.clause(guard, [pair[0].is(ladder.height), pair[1].is(0)]));
        if guard == Lit::TRUE && rungs.len() > 1 && super::houses::can_differ(rungs) {
            self.ladders.insert(rungs[0], ladder.clone());
        }
    }

    /// Posts the sum by the bounds of its wide numbers, if it has any.
    pub fn try_wide_sum(&mut self, guard: Lit, terms: &[Term], min: i64, max: i64) -> bool {
        if !terms.iter().any(|term| self.ladders.contains_key(&term.value.var)) {
            return false;
        }
        let (mut rest, mut summands) = (Vec::from_iter(terms), Vec::new());
        for term in terms {
            let (Some(ladder), Values::Affine { scale, offset: 0 }, Lit::TRUE) =
                (self.ladders.get(&term.value.var), &term.value.values, term.when)
            else {
                continue;
            };
            let place = |&var: &Var| {
                let wanted = Term { value: Lookup { var, ..term.value.clone() }, ..*term };
                rest.iter().position(|&other| *other == wanted)
            };
            if let Some(mut places) =
                ladder.rungs.iter().map(place).collect::<Option<Vec<usize>>>().filter(|_| *scale != 0)
            {
                places.sort_unstable();
                places.into_iter().rev().for_each(|place| _ = rest.remove(place));
                summands.push(Summand::wide(ladder.clone(), *scale));
            }
        }
        if summands.is_empty() {
            return false;
        }
        summands.extend(rest.into_iter().map(|Term { when, value }| {
            Summand::new(self.simplify(*when), value.var, self.domain(value.var), |bit| value.values.at(bit))
        }));
        // Bounds beyond any total could overflow.
        const LARGEST: i64 = 1 << 61;
        self.add(
            guard,
            Sum::new(summands, min.clamp(-LARGEST, LARGEST), max.clamp(-LARGEST, LARGEST), None, [true; 2]),
        );
        true
    }

    /// What is local becomes clauses and equalities, which give the best reasons. The ladders have been posted.
    pub fn area_totals(&mut self, guard: Lit, network: &Arc<Network>, values: &[Lookup], totals: Vec<Ladder>) {
        let Some(capacity) = totals.first().map(Ladder::capacity) else { return };
        let summand = |Lookup { var, values }: &Lookup| {
            Summand::new(Lit::TRUE, *var, self.domain(*var), |bit| values.at(bit).clamp(0, capacity))
        };
        let values: Vec<Summand> = values.iter().map(summand).collect();
        for ((&node, total), value) in network.nodes.iter().zip(&totals).zip(&values) {
            self.clause(guard, [node, total.at_most(0)]);
            let is_zero = crate::mask::select(self.domain(value.var), |bit| value.at(bit) == 0);
            self.clause(guard, [!node, value.var.within(is_zero), total.at_least(1)]);
        }
        for edge in &network.edges {
            let ([first, second], nodes) =
                (edge.ends.map(|end| &totals[end as usize]), edge.ends.map(|end| network.node(end)));
            let tests = [guard, edge.when, nodes[0], nodes[1]];
            if capacity == 1 {
                for (from, to) in [(first, second), (second, first)] {
                    self.clause(from.at_least(1), tests.map(|test| !test).into_iter().chain([to.at_least(1)]));
                }
                continue;
            }
            let holds = self.all_of(&tests);
            for (&one, &other) in first.rungs.iter().zip(second.rungs.iter()) {
                self.add(Lit::TRUE, Equality { holds, vars: [one, other], is_exact: false });
            }
        }
        self.add(guard, AreaTotals::new(network.clone(), values, totals));
    }
}
