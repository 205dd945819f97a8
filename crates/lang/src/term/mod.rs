//! Tests and numbers that depend on the solution, as one shared graph of terms.
//!
//! Constructors fold whatever is decided, so work on known values never makes a term. Three invariants hold:
//! a node is younger than its operands; every node has a value for every choice of leaves; and whatever depends on
//! one leaf alone is an `Is`, a `Leaf`, a `Map`, or a `Linear` of one `Leaf`.

mod arithmetic;
mod compare;
mod hold;
mod ladder;
mod logic;
mod machine;
mod measure;
mod node;
mod rebuild;
mod shape;
mod space;
mod support;
mod tabulate;

pub(crate) use machine::{Machine, MachineId, Move};
pub(crate) use measure::MeasureId;
pub(crate) use node::Node;
pub(crate) use rebuild::{Rebuilt, Replacement};
pub(crate) use shape::Shape;
pub(crate) use space::{Space, SpaceId, lowest_reached};
pub(crate) use support::Support;

use hashbrown::HashTable;
use indexmap::IndexSet;
use ninefold_engine::Mask;
use ninefold_syntax::program::Cell;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;
use std::rc::Rc;

/// The most values that a leaf, like an engine variable, can have.
pub(crate) const LEAF_VALUES: usize = 64;

/// No puzzle has more terms, or spends more [`Terms::effort`] on them.
const MOST_TERMS: usize = 5_000_000;
const MOST_EFFORT: u64 = 100_000_000;

/// With more terms than this the index outgrows the processor's caches, and a look-up waits for memory.
const CACHED_TERMS: usize = 250_000;
const UNCACHED_EFFORT: u64 = 8;

/// A node's place in the graph. It and [`Truth`] fill a word so that a [`Num`] or a value travels in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(usize);

/// A test: a node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Truth(usize);

impl Truth {
    pub const TRUE: Truth = Truth(0);
    pub const FALSE: Truth = Truth(1);

    pub fn of(holds: bool) -> Truth {
        if holds { Truth::TRUE } else { Truth::FALSE }
    }

    fn of_node(id: Id) -> Truth {
        Truth(id.0 << 1)
    }

    #[inline]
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
        Truth(self.0 ^ usize::from(negate))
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
    /// It is a rung of the ladder that has a measure of this node's area.
    Measured { measure: MeasureId, node: u32, rung: u32 },
}

struct LeafData {
    /// Ascending; bit `b` of the variable stands for entry `b`.
    values: Rc<[i64]>,
    origin: Origin,
    /// Its own value, once that is asked for.
    number: Option<Id>,
}

#[derive(Clone, Copy)]
struct Facts {
    support: Support,
    min: i64,
    max: i64,
}

/// The graph. Equal nodes are stored once.
pub(crate) struct Terms {
    nodes: Vec<Node>,
    /// Finds any node but `True` and a `Leaf`. Each entry is a place and the node's hash.
    index: HashTable<(u32, u32)>,
    facts: Vec<Facts>,
    leaves: Vec<LeafData>,
    stand_ins: FxHashMap<Id, Num>,
    /// For a mask and a count of bits, the table that is 1 within the mask and otherwise 0.
    indicators: FxHashMap<(Mask, usize), Rc<[i64]>>,
    combinations: FxHashMap<Shape, Option<Rc<hold::Combinations>>>,
    spaces: IndexSet<Rc<Space>, FxBuildHasher>,
    /// For each space, the nodes whose whole areas have been listed.
    asked_roots: FxHashMap<SpaceId, FxHashSet<u32>>,
    measures: measure::Measures,
    /// For each rung of a ladder with several, all of them.
    ladders: FxHashMap<Leaf, Rc<[Leaf]>>,
    /// The numbers from 0 to each height of a rung.
    ranges: FxHashMap<i64, Rc<[i64]>>,
    machines: Vec<Rc<Machine>>,
    no_or_yes: Rc<[i64]>,
    /// Roughly how many words of work the constructors have done, for the interpreter's limits.
    pub effort: u64,
    /// Set once a number has grown too large. Every result since is meaningless.
    pub overflowed: bool,
    gave_up: bool,
}

impl Terms {
    pub fn new() -> Self {
        let mut terms = Self {
            nodes: Vec::new(),
            index: HashTable::new(),
            facts: Vec::new(),
            indicators: FxHashMap::default(),
            leaves: Vec::new(),
            stand_ins: FxHashMap::default(),
            combinations: FxHashMap::default(),
            spaces: IndexSet::default(),
            asked_roots: FxHashMap::default(),
            measures: measure::Measures::default(),
            ladders: FxHashMap::default(),
            ranges: FxHashMap::default(),
            machines: Vec::new(),
            no_or_yes: Rc::new([0, 1]),
            effort: 0,
            overflowed: false,
            gave_up: false,
        };
        terms.push(Node::True, Facts { support: Support::NONE, min: 0, max: 1 });
        terms
    }

    /// Makes room for the terms of an ordinary puzzle with so many cells.
    pub fn reserve(&mut self, cells: usize) {
        self.leaves.reserve(cells);
        self.nodes.reserve(8 * cells);
        self.facts.reserve(8 * cells);
        self.index.reserve(4 * cells, |entry| spread(entry.1));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.facts.len()
    }

    /// Whether there are more terms, or they took more work, than a puzzle may. Results count only while it is false.
    pub fn is_overgrown(&self) -> bool {
        self.gave_up || self.len() > MOST_TERMS || self.effort > MOST_EFFORT
    }

    /// Whether a long constructor should end with any result. If so, the graph stays overgrown for good.
    fn gives_up(&mut self) -> bool {
        self.gave_up = self.is_overgrown();
        self.gave_up
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }

    #[inline]
    pub fn support(&self, id: Id) -> Support {
        self.facts[id.0].support
    }

    #[inline]
    fn support_of(&self, number: Num) -> Support {
        match number {
            Num::Known(_) => Support::NONE,
            Num::Open(id) => self.support(id),
        }
    }

    /// Limits that the number cannot pass.
    #[inline]
    pub fn bounds(&self, number: Num) -> (i64, i64) {
        match number {
            Num::Known(value) => (value, value),
            Num::Open(id) => (self.facts[id.0].min, self.facts[id.0].max),
        }
    }

    #[inline]
    fn push(&mut self, node: Node, facts: Facts) -> Id {
        self.nodes.push(node);
        self.facts.push(facts);
        Id(self.nodes.len() - 1)
    }

    #[inline(always)]
    fn add(&mut self, node: Node, facts: Facts) -> Id {
        self.effort += if self.len() > CACHED_TERMS { UNCACHED_EFFORT } else { 1 };
        let hash = FxBuildHasher.hash_one(&node) as u32;
        let is_same = |entry: &(u32, u32)| entry.1 == hash && self.nodes[entry.0 as usize] == node;
        if let Some(found) = self.index.find(spread(hash), is_same) {
            return Id(found.0 as usize);
        }
        self.index.insert_unique(spread(hash), (self.nodes.len() as u32, hash), |entry| spread(entry.1));
        self.push(node, facts)
    }

    #[inline]
    fn add_test(&mut self, node: Node, support: Support) -> Truth {
        Truth::of_node(self.add(node, Facts { support, min: 0, max: 1 }))
    }

    #[inline]
    fn add_number(&mut self, node: Node, support: Support, (min, max): (i64, i64)) -> Num {
        if min == max { Num::Known(min) } else { Num::Open(self.add(node, Facts { support, min, max })) }
    }

    /// A fresh leaf. `values` is ascending and has 1 to [`LEAF_VALUES`] entries.
    #[inline]
    pub fn new_leaf(&mut self, values: Rc<[i64]>, origin: Origin) -> Leaf {
        self.leaves.push(LeafData { values, origin, number: None });
        Leaf(self.leaves.len() as u32 - 1)
    }

    /// A fresh test that the solver chooses.
    pub fn new_flag(&mut self, cell: Option<Cell>) -> Truth {
        let leaf = self.new_leaf(self.no_or_yes.clone(), Origin::Chosen(cell));
        self.is(leaf, 0b10)
    }

    #[inline]
    pub fn values(&self, leaf: Leaf) -> &Rc<[i64]> {
        &self.leaves[leaf.index()].values
    }

    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    pub fn origin(&self, leaf: Leaf) -> &Origin {
        &self.leaves[leaf.index()].origin
    }

    #[inline]
    pub fn full_mask(&self, leaf: Leaf) -> Mask {
        Mask::MAX >> (LEAF_VALUES - self.values(leaf).len())
    }

    /// The leaf's own value.
    #[inline]
    pub fn number_of(&mut self, leaf: Leaf) -> Num {
        let LeafData { values, number, .. } = &self.leaves[leaf.index()];
        let (min, max) = (values[0], values[values.len() - 1]);
        if min == max {
            return Num::Known(min);
        }
        let id = number.unwrap_or_else(|| self.push(Node::Leaf(leaf), Facts { support: Support::of(leaf), min, max }));
        self.leaves[leaf.index()].number = Some(id);
        Num::Open(id)
    }

    /// The value of a number that depends on one leaf at most, when that leaf takes `bit`.
    #[inline]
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
    #[inline]
    pub fn table_of(&self, id: Id) -> Option<&[i64]> {
        match self.node(id) {
            Node::Leaf(leaf) => Some(self.values(*leaf)),
            Node::Map(_, table) => Some(table),
            _ => None,
        }
    }

    /// The one leaf that the number depends on.
    #[inline]
    pub fn sole_leaf(&self, number: Num) -> Option<Leaf> {
        if let Num::Open(id) = number { self.facts[id.0].support.sole() } else { None }
    }

    /// The leaf whose own value the number is.
    #[inline]
    pub fn as_leaf(&self, number: Num) -> Option<Leaf> {
        match number {
            Num::Open(id) if let Node::Leaf(leaf) = *self.node(id) => Some(leaf),
            _ => None,
        }
    }
}

/// The table looks at both ends of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
