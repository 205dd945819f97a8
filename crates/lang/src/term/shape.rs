//! A term with its leaves made anonymous. A rule that is called on many cells makes many terms of one shape, and a
//! shape needs to be tabulated only once.

use super::{Id, Leaf, Node, Num, Support, Terms, Truth};
use smallvec::SmallVec;

/// Larger terms are seldom repeated.
const MOST_NODES: usize = 48;

/// Terms with equal shapes have equal tabulations.
pub(crate) type Shape = Vec<i64>;

/// Writes down nodes, each of which goes by its place in the order of first mention.
struct Writer<'a> {
    leaves: &'a [Leaf],
    mentioned: SmallVec<[Id; 16]>,
    shape: Shape,
}

impl Writer<'_> {
    #[inline(always)]
    fn words(&mut self, words: &[i64]) {
        self.shape.extend_from_slice(words);
    }

    fn leaf(&self, leaf: Leaf) -> i64 {
        self.leaves.partition_point(|&other| other < leaf) as i64
    }

    fn id(&mut self, id: Id) -> i64 {
        self.mentioned.iter().position(|&other| other == id).unwrap_or_else(|| {
            self.mentioned.push(id);
            self.mentioned.len() - 1
        }) as i64
    }

    fn test(&mut self, test: Truth) {
        let word = 2 * self.id(test.id()) + i64::from(test.is_negated());
        self.words(&[word]);
    }

    fn number(&mut self, number: Num) {
        let words = match number {
            Num::Known(value) => [0, value],
            Num::Open(id) => [1, self.id(id)],
        };
        self.words(&words);
    }

    /// Each node starts with its kind, and gives the length of any list that its leaves don't imply.
    #[inline]
    fn node(&mut self, node: &Node) -> Option<()> {
        match *node {
            Node::True => self.words(&[0]),
            Node::Is(leaf, mask) => self.words(&[1, self.leaf(leaf), mask as i64]),
            Node::Leaf(leaf) => self.words(&[2, self.leaf(leaf)]),
            Node::Map(leaf, ref values) => {
                self.words(&[3, self.leaf(leaf)]);
                self.words(values);
            }
            Node::And(ref tests) => {
                self.words(&[4, tests.len() as i64]);
                tests.iter().for_each(|&test| self.test(test));
            }
            Node::Cases(ref cases) => {
                self.words(&[5, cases.len() as i64]);
                cases.iter().flat_map(|&(guard, test)| [guard, test]).for_each(|test| self.test(test));
            }
            Node::Select(ref cases) => {
                self.words(&[6, cases.len() as i64]);
                for &(guard, number) in cases.iter() {
                    self.test(guard);
                    self.number(number);
                }
            }
            Node::Linear(constant, ref parts) => {
                self.words(&[7, constant, parts.len() as i64]);
                for &(id, factor) in parts.iter() {
                    let id = self.id(id);
                    self.words(&[id, factor]);
                }
            }
            Node::Within(id, min, max) => {
                let id = self.id(id);
                self.words(&[8, id, min, max]);
            }
            Node::Quotient(id, divisor) | Node::Remainder(id, divisor) => {
                let id = self.id(id);
                self.words(&[if matches!(node, Node::Quotient(..)) { 9 } else { 10 }, id, divisor]);
            }
            Node::Abs(id) => {
                let id = self.id(id);
                self.words(&[11, id]);
            }
            Node::Pair(first, second, ref allowed) => {
                self.words(&[12, self.leaf(first), self.leaf(second)]);
                self.shape.extend(allowed.iter().map(|&mask| mask as i64));
            }
            _ => return None,
        }
        Some(())
    }
}

impl Terms {
    /// The shape of these tests and numbers, which depend on no leaf outside `support`, unless they are large.
    pub fn shape(&self, support: Support, tests: &[Truth], numbers: &[Num]) -> Option<Shape> {
        let mut writer =
            Writer { leaves: support.leaves()?, mentioned: SmallVec::new(), shape: Vec::with_capacity(96) };
        writer.words(&[writer.leaves.len() as i64, tests.len() as i64, numbers.len() as i64]);
        for &leaf in writer.leaves {
            // Leaves of one kind share their list of values, and the terms keep it alive.
            writer.words(&[self.values(leaf).as_ptr() as i64]);
        }
        tests.iter().for_each(|&test| writer.test(test));
        numbers.iter().for_each(|&number| writer.number(number));
        let mut written = 0;
        while let Some(&id) = writer.mentioned.get(written) {
            writer.node(self.node(id)).filter(|()| writer.mentioned.len() <= MOST_NODES)?;
            written += 1;
        }
        Some(writer.shape)
    }
}
