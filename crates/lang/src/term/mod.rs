//! Tests and numbers that depend on the solution, as one shared graph of terms.
//!
//! Constructors fold whatever is decided, so work on known values never makes a term. Three invariants hold:
//! a node is younger than its operands; every node has a value for every choice of leaves; and whatever depends on
//! one leaf alone is an `Is`, a `Leaf`, a `Map`, or a `Linear` of one `Leaf`.

mod arithmetic;
mod compare;
mod hold;
mod logic;
mod machine;
mod shape;
mod space;
mod support;
mod tabulate;

pub(crate) use machine::{Machine, MachineId, Move};
pub(crate) use shape::Shape;
pub(crate) use space::{Space, SpaceId, lowest_reached};
pub(crate) use support::Support;

use indexmap::IndexSet;
use ninefold_engine::Mask;
use ninefold_syntax::program::Cell;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

/// The most values that a leaf, like an engine variable, can have.
pub(crate) const LEAF_VALUES: usize = 64;

/// A node's place in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

/// A test: a node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Truth(u32);

impl Truth {
    pub const TRUE: Truth = Truth(0);
    pub const FALSE: Truth = Truth(1);

    pub fn of(holds: bool) -> Truth {
        if holds { Truth::TRUE } else { Truth::FALSE }
    }

    pub fn known(self) -> Option<bool> {
        (self.0 < 2).then_some(self == Truth::TRUE)
    }

    pub fn id(self) -> Id {
        Id(self.0 >> 1)
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, negate: bool) -> Truth {
        Truth(self.0 ^ u32::from(negate))
    }
}

impl std::ops::Not for Truth {
    type Output = Truth;

    fn not(self) -> Truth {
        self.negated_if(true)
    }
}

/// A number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Num {
    Known(i64),
    Open(Id),
}

/// An unknown with few values, which becomes one engine variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Leaf(u32);

impl Leaf {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What gives a leaf its value.
#[derive(Clone, Debug)]
pub(crate) enum Origin {
    /// The solver chooses it. It may belong to a cell.
    Chosen(Option<Cell>),
    /// A function of other leaves: its bit for each row of their tabulation.
    Tabled { inputs: Support, bits: Rc<[u8]> },
    /// It is part of the stand-in for this number; see [`Terms::hold`].
    Holding(Id),
}

struct LeafData {
    /// Ascending; bit `b` of the variable stands for entry `b`.
    values: Rc<[i64]>,
    origin: Origin,
}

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
    Accepts(Rc<[Num]>, MachineId),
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
    /// Rounded down. The divisor is at least 2.
    Quotient(Id, i64),
    Remainder(Id, i64),
}

impl Node {
    /// Calls `visit` on each operand that is a node.
    pub fn for_each_operand(&self, mut visit: impl FnMut(Id)) {
        let mut guarded = |guard: Truth, number: Num| {
            visit(guard.id());
            if let Num::Open(id) = number {
                visit(id);
            }
        };
        match self {
            Node::Distinct(items) | Node::Select(items) => items.iter().for_each(|&(g, n)| guarded(g, n)),
            Node::Accepts(items, _) => items.iter().for_each(|&n| guarded(Truth::TRUE, n)),
            Node::And(tests) => tests.iter().for_each(|test| visit(test.id())),
            Node::Cases(cases) => cases.iter().flat_map(|&(g, t)| [g, t]).for_each(|test| visit(test.id())),
            Node::Within(id, ..) | Node::Quotient(id, _) | Node::Remainder(id, _) => visit(*id),
            Node::Linear(_, parts) => parts.iter().for_each(|part| visit(part.0)),
            Node::True | Node::Is(..) | Node::Pair(..) | Node::Leaf(_) | Node::Map(..) => {}
            Node::Connected(_) | Node::InArea(..) | Node::FirstOfArea(..) => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Facts {
    support: Support,
    min: i64,
    max: i64,
}

/// The graph. Equal nodes are stored once.
pub(crate) struct Terms {
    nodes: IndexSet<Node, FxBuildHasher>,
    facts: Vec<Facts>,
    leaves: Vec<LeafData>,
    stand_ins: FxHashMap<Id, Num>,
    combinations: FxHashMap<Shape, Option<Rc<hold::Combinations>>>,
    spaces: IndexSet<Rc<Space>, FxBuildHasher>,
    machines: Vec<Rc<Machine>>,
    no_or_yes: Rc<[i64]>,
    /// Roughly how many words of work the constructors have done, for the interpreter's limits.
    pub effort: u64,
    /// Set once a number has grown too large. Every result since is meaningless.
    pub overflowed: bool,
}

impl Terms {
    pub fn new() -> Self {
        let mut terms = Self {
            nodes: IndexSet::with_capacity_and_hasher(256, FxBuildHasher),
            facts: Vec::with_capacity(256),
            leaves: Vec::new(),
            stand_ins: FxHashMap::default(),
            combinations: FxHashMap::default(),
            spaces: IndexSet::default(),
            machines: Vec::new(),
            no_or_yes: Rc::new([0, 1]),
            effort: 0,
            overflowed: false,
        };
        terms.add_test(Node::True, Support::NONE);
        terms
    }

    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn support(&self, id: Id) -> Support {
        self.facts[id.0 as usize].support
    }

    fn support_of(&self, number: Num) -> Support {
        match number {
            Num::Known(_) => Support::NONE,
            Num::Open(id) => self.support(id),
        }
    }

    /// Limits that the number cannot pass.
    pub fn bounds(&self, number: Num) -> (i64, i64) {
        match number {
            Num::Known(value) => (value, value),
            Num::Open(id) => (self.facts[id.0 as usize].min, self.facts[id.0 as usize].max),
        }
    }

    fn add(&mut self, node: Node, facts: Facts) -> Id {
        let (index, is_new) = self.nodes.insert_full(node);
        if is_new {
            self.facts.push(facts);
        }
        self.effort += 1;
        Id(index as u32)
    }

    fn add_test(&mut self, node: Node, support: Support) -> Truth {
        Truth(self.add(node, Facts { support, min: 0, max: 1 }).0 << 1)
    }

    fn add_number(&mut self, node: Node, support: Support, (min, max): (i64, i64)) -> Num {
        if min == max { Num::Known(min) } else { Num::Open(self.add(node, Facts { support, min, max })) }
    }

    /// A fresh leaf. `values` is ascending and has 1 to [`LEAF_VALUES`] entries.
    pub fn new_leaf(&mut self, values: Rc<[i64]>, origin: Origin) -> Leaf {
        self.leaves.push(LeafData { values, origin });
        Leaf(self.leaves.len() as u32 - 1)
    }

    /// A fresh test that the solver chooses.
    pub fn new_flag(&mut self, cell: Option<Cell>) -> Truth {
        let leaf = self.new_leaf(self.no_or_yes.clone(), Origin::Chosen(cell));
        self.is(leaf, 0b10)
    }

    pub fn values(&self, leaf: Leaf) -> &Rc<[i64]> {
        &self.leaves[leaf.index()].values
    }

    pub fn origin(&self, leaf: Leaf) -> &Origin {
        &self.leaves[leaf.index()].origin
    }

    pub fn full_mask(&self, leaf: Leaf) -> Mask {
        Mask::MAX >> (LEAF_VALUES - self.values(leaf).len())
    }

    /// The leaf's own value.
    pub fn number_of(&mut self, leaf: Leaf) -> Num {
        let values = self.values(leaf);
        let bounds = (values[0], values[values.len() - 1]);
        self.add_number(Node::Leaf(leaf), Support::of(leaf), bounds)
    }

    /// The value of a number that depends on one leaf at most, when that leaf takes `bit`.
    pub fn value_at(&self, number: Num, bit: usize) -> i64 {
        let id = match number {
            Num::Known(value) => return value,
            Num::Open(id) => id,
        };
        match self.node(id) {
            Node::Leaf(leaf) => self.values(*leaf)[bit],
            Node::Map(_, table) => table[bit],
            Node::Linear(constant, parts) => constant + parts[0].1 * self.value_at(Num::Open(parts[0].0), bit),
            other => unreachable!("{other:?} depends on several leaves"),
        }
    }

    /// The value at each bit of a node that is a leaf or a map.
    fn table_of(&self, id: Id) -> Option<&[i64]> {
        match self.node(id) {
            Node::Leaf(leaf) => Some(self.values(*leaf)),
            Node::Map(_, table) => Some(table),
            _ => None,
        }
    }

    /// The one leaf that the number depends on.
    pub fn sole_leaf(&self, number: Num) -> Option<Leaf> {
        self.support_of(number).sole()
    }
}
