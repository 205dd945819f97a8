//! What makes a stand-in or a tabled leaf equal to what it stands for.

use super::lowering::Lowering;
use crate::term::{Id, Leaf, Node, Num, Origin};
use ninefold_engine::Lit;

impl Lowering<'_> {
    pub(super) fn define(&mut self, leaf: Leaf) {
        match self.terms.origin(leaf).clone() {
            Origin::Tabled { inputs, bits } => self.define_tabled(leaf, inputs, &bits),
            Origin::Holding(id) if self.defined.insert(id) => self.define_stand_in(id),
            Origin::Holding(_) | Origin::Chosen(_) => {}
        }
    }

    /// Ties a stand-in to the operands of the number that it holds.
    fn define_stand_in(&mut self, id: Id) {
        let held = self.terms.hold(Num::Open(id));
        let test = match self.terms.node(id).clone() {
            Node::Select(cases) => {
                let is_one_to_one = cases.iter().all(|case| matches!(case.1, Num::Known(_)));
                for &(guard, number) in cases.iter() {
                    let equal = self.terms.equal(held, number);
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
