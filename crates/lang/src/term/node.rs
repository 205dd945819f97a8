//! The kinds of term.

use super::{Id, Leaf, MachineId, Num, SpaceId, Truth};
use ninefold_engine::Mask;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    True,
    /// The leaf's bit is in the mask, which lacks bit 0.
    Is(Leaf, Mask),
    /// For each bit of the first leaf, the bits that the second may take.
    Pair(Leaf, Leaf, Rc<[Mask]>),
    And(Rc<[Truth]>),
    /// The test beside the one guard that holds.
    Cases(Rc<[(Truth, Truth)]>),
    /// The number lies in this range. A bound that cannot bind is `i64::MIN` or `i64::MAX`.
    Within(Id, i64, i64),
    /// The numbers whose guards hold all differ.
    Distinct(Rc<[(Truth, Num)]>),
    /// One of the numbers whose guards hold is this. Each depends on one leaf at most, and they have few values in all.
    Occurs(Rc<[(Truth, Num)]>, i64),
    Accepts(Rc<[Num]>, MachineId),
    /// In the first pair that differs, if any, the first number is the lower. The numbers of a pair are leaves whose
    /// bits stand for the same values.
    Ordered(Rc<[[Num; 2]]>),
    Connected(SpaceId),
    /// Both nodes are present and share an area. The first is the root from which the area was asked for.
    InArea(SpaceId, u32, u32),
    /// The node is present, and the lowest of its area.
    FirstOfArea(SpaceId, u32),
    Leaf(Leaf),
    /// A number for each bit of the leaf.
    Map(Leaf, Rc<[i64]>),
    /// A constant plus multiples of nodes, none of them `Linear`.
    Linear(i64, Rc<[(Id, i64)]>),
    /// The number beside the one guard that holds.
    Select(Rc<[(Truth, Num)]>),
    /// The first number whose guard holds, as the last guard always does. Each depends on one leaf at most, and the
    /// node is only ever seen through the leaf that holds it.
    First(Rc<[(Truth, Num)]>),
    /// How many different values the numbers have. They are leaves that share their values, and this too is only seen
    /// through the leaf that holds it.
    Variety(Rc<[Num]>),
    /// The size of a number that depends on two leaves. It is below 64, so one leaf can hold it.
    Abs(Id),
    /// Rounded down. The divisor is at least 2.
    Quotient(Id, i64),
    Remainder(Id, i64),
}

impl Node {
    pub fn is_test(&self) -> bool {
        use Node::*;
        match self {
            True | Is(..) | Pair(..) | And(_) | Cases(_) | Within(..) | Distinct(_) | Occurs(..) | Accepts(..) => true,
            Ordered(_) | Connected(_) | InArea(..) | FirstOfArea(..) => true,
            Leaf(_) | Map(..) | Linear(..) | Select(_) | First(_) | Variety(_) => false,
            Abs(_) | Quotient(..) | Remainder(..) => false,
        }
    }

    /// Calls `visit` on each operand that is a node.
    pub fn for_each_operand(&self, mut visit: impl FnMut(Id)) {
        let mut guarded = |guard: Truth, number: Num| {
            visit(guard.id());
            if let Num::Open(id) = number {
                visit(id);
            }
        };
        match self {
            Node::Distinct(items) | Node::Occurs(items, _) | Node::Select(items) | Node::First(items) => {
                items.iter().for_each(|&(g, n)| guarded(g, n))
            }
            Node::Accepts(items, _) | Node::Variety(items) => items.iter().for_each(|&n| guarded(Truth::TRUE, n)),
            Node::Ordered(pairs) => pairs.as_flattened().iter().for_each(|&n| guarded(Truth::TRUE, n)),
            Node::And(tests) => tests.iter().for_each(|test| visit(test.id())),
            Node::Cases(cases) => cases.iter().flat_map(|&(g, t)| [g, t]).for_each(|test| visit(test.id())),
            Node::Within(id, ..) | Node::Abs(id) | Node::Quotient(id, _) | Node::Remainder(id, _) => visit(*id),
            Node::Linear(_, parts) => parts.iter().for_each(|part| visit(part.0)),
            Node::True | Node::Is(..) | Node::Pair(..) | Node::Leaf(_) | Node::Map(..) => {}
            Node::Connected(_) | Node::InArea(..) | Node::FirstOfArea(..) => {}
        }
    }
}
