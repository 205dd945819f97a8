//! What gives their meaning to stand-ins, tabled leaves and the rungs of ladders.

use super::lowering::Lowering;
use crate::term::{Id, Leaf, Node, Num, Origin};
use ninefold_engine::{Constraint, Lit};

impl Lowering<'_> {
    pub(super) fn define(&mut self, leaf: Leaf) {
        match self.terms.origin(leaf).clone() {
            Origin::Tabled { inputs, bits } => self.define_tabled(leaf, inputs, &bits),
            Origin::Holding(id) if self.defined.insert(id) => self.define_stand_in(id),
            Origin::Holding(_) => {}
            Origin::Measured { measure, .. } => self.define_measure(measure),
            Origin::Chosen(_) => self.define_rung(leaf),
        }
    }

    /// Any rung brings the first, and that brings all.
    fn define_rung(&mut self, leaf: Leaf) {
        let Some(ladder) = self.terms.ladder_with(leaf).cloned() else { return };
        self.var(ladder[0]);
        if leaf == ladder[0] {
            let (rungs, height) =
                (ladder.iter().map(|&rung| self.var(rung)).collect(), self.terms.values(leaf).len() - 1);
            self.post(Lit::TRUE, Constraint::Ladder { rungs, height: height as u32 });
        }
    }

    /// Ties a stand-in to the operands of the number that it holds.
    fn define_stand_in(&mut self, id: Id) {
        let held = self.terms.hold(Num::Open(id));
        let test = match self.terms.node(id).clone() {
            Node::Select(cases) => {
                let is_one_to_one = cases.iter().all(|case| matches!(case.1, Num::Known(_)));
                for &(guard, number) in cases.iter() {
                    let equal = self.terms.equal(held, self.terms.plain_stand_in(number).unwrap_or(number));
                    self.require_if(Lit::TRUE, guard, equal);
                    if is_one_to_one && self.is_literal(equal) {
                        let lits = self.lits(&[!equal, guard]);
                        self.clause(lits);
                    }
                }
                return;
            }
            Node::First(items) => return self.define_first(held, &items),
            Node::Variety(numbers) => return self.define_variety(held, &numbers),
            Node::Quotient(number, divisor) => {
                self.terms.total_within([(Num::Open(number), 1), (held, -divisor)], 0, divisor - 1)
            }
            Node::Remainder(number, divisor) => {
                let quotient = self.terms.quotient(Num::Open(number), divisor);
                let quotient = self.terms.hold(quotient);
                let in_range = self.terms.within(held, 0, divisor - 1);
                self.require(Lit::TRUE, in_range);
                self.terms.total_within([(Num::Open(number), 1), (quotient, -divisor), (held, -1)], 0, 0)
            }
            _ => self.terms.equal(Num::Open(id), held),
        };
        self.require(Lit::TRUE, test);
    }
}
