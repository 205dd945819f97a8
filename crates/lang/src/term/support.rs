//! The leaves that a term depends on. Each node keeps them as long as they are few.

use super::{Id, Leaf, Node, Origin, Terms, Truth};
use rustc_hash::FxHashSet;

const FEW: usize = 4;

/// A sorted set of at most four leaves, or "many".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    len: u32,
    leaves: [Leaf; FEW],
}

impl Support {
    pub const NONE: Support = Support { len: 0, leaves: [Leaf(0); FEW] };
    pub const MANY: Support = Support { len: FEW as u32 + 1, ..Support::NONE };

    pub fn of(leaf: Leaf) -> Support {
        Support { len: 1, leaves: [leaf; FEW] }
    }

    /// The leaves, unless they are many.
    #[inline]
    pub fn leaves(&self) -> Option<&[Leaf]> {
        self.leaves.get(..self.len as usize)
    }

    #[inline]
    pub fn sole(&self) -> Option<Leaf> {
        (self.len == 1).then_some(self.leaves[0])
    }

    #[inline]
    pub fn two(&self) -> Option<(Leaf, Leaf)> {
        (self.len == 2).then_some((self.leaves[0], self.leaves[1]))
    }

    #[inline]
    pub fn with(mut self, other: Support) -> Support {
        self.add(&other);
        self
    }

    fn add(&mut self, other: &Support) {
        let Some(others) = other.leaves() else { return self.len = Support::MANY.len };
        for &leaf in others {
            let Some(own) = self.leaves() else { return };
            if !own.contains(&leaf) {
                let mut carried = leaf;
                for (index, place) in self.leaves.iter_mut().enumerate() {
                    if index >= self.len as usize || *place > carried {
                        std::mem::swap(place, &mut carried);
                    }
                }
                self.len += 1;
            }
        }
    }
}

impl FromIterator<Support> for Support {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Support>>(supports: I) -> Support {
        let mut all = Support::NONE;
        for support in supports {
            all.add(&support);
            if all.leaves().is_none() {
                break;
            }
        }
        all
    }
}

impl Terms {
    /// The leaves that the solver chooses and the tests depend on, by way of stand-ins and spaces too.
    pub fn chosen_under(&self, tests: impl IntoIterator<Item = Truth>) -> Vec<Leaf> {
        let (mut nodes, mut leaves): (Vec<Id>, Vec<Leaf>) = (tests.into_iter().map(Truth::id).collect(), Vec::new());
        let (mut seen_nodes, mut seen_leaves, mut seen_spaces) =
            (FxHashSet::default(), FxHashSet::default(), Vec::new());
        let mut chosen = Vec::new();
        loop {
            if let Some(leaf) = leaves.pop() {
                match self.origin(leaf) {
                    _ if !seen_leaves.insert(leaf) => {}
                    Origin::Chosen(_) => chosen.push(leaf),
                    Origin::Tabled { inputs, .. } => leaves.extend(inputs.leaves().unwrap_or_default()),
                    Origin::Holding(id) => nodes.push(*id),
                    Origin::Measured { .. } => unreachable!("only the lowering makes measures"),
                }
                continue;
            }
            let Some(id) = nodes.pop() else { return chosen };
            match *self.node(id) {
                _ if !seen_nodes.insert(id) => {}
                Node::Is(leaf, _) | Node::Leaf(leaf) | Node::Map(leaf, _) => leaves.push(leaf),
                Node::Pair(first, second, _) => leaves.extend([first, second]),
                Node::Connected(space) | Node::InArea(space, ..) | Node::FirstOfArea(space, _) => {
                    if !seen_spaces.contains(&space) {
                        seen_spaces.push(space);
                        let space = self.space(space);
                        nodes.extend(
                            space.present.iter().chain(space.edges.iter().map(|edge| &edge.2)).map(|test| test.id()),
                        );
                        leaves.extend(&space.labels);
                    }
                }
                ref node => node.for_each_operand(|operand| nodes.push(operand)),
            }
        }
    }
}
