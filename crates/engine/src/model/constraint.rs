//! What a model can ask of its variables.

use super::{Lit, Mask, Var};
use std::sync::Arc;

/// A number for each bit of a variable. No number, and no total of a sum, exceeds 2^60 in size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Values {
    /// Bit `b` stands for `scale * b + offset`.
    Affine {
        /// The step from one bit to the next.
        scale: i64,
        /// The number of bit 0.
        offset: i64,
    },
    /// Bit `b` stands for entry `b`. There is an entry for each bit of the domain.
    Table(Arc<[i64]>),
}

impl Values {
    /// The number that `bit` stands for.
    pub fn at(&self, bit: u32) -> i64 {
        match self {
            Values::Affine { scale, offset } => scale * i64::from(bit) + offset,
            Values::Table(table) => table[bit as usize],
        }
    }
}

/// A number that depends on one variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    /// The variable.
    pub var: Var,
    /// The number for each of its bits.
    pub values: Values,
}

/// One summand: `value` if `when` holds, and otherwise 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// Whether it counts.
    pub when: Lit,
    /// What it adds.
    pub value: Lookup,
}

/// An undirected edge between two different nodes. It is present if `when` holds and both ends are present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The nodes that it joins.
    pub ends: [u32; 2],
    /// Its own condition.
    pub when: Lit,
}

/// A graph whose nodes and edges are chosen by literals. An *area* is a connected component of what is present.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// For each node, whether it is present.
    pub nodes: Vec<Lit>,
    /// The edges. Two may join the same nodes.
    pub edges: Vec<Edge>,
}

/// A graph of a [`Model`](super::Model).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GraphId(pub(crate) u32);

/// A finite automaton that reads bits. It need not be deterministic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Automaton {
    /// The states in which it starts.
    pub starts: Vec<u32>,
    /// For each state, whether it accepts.
    pub accepts: Vec<bool>,
    /// For each state, its moves: the bits that it reads, and the next state.
    pub moves: Vec<Vec<(Mask, u32)>>,
}

/// One row of a table: for each variable, the bits that it may take.
pub type Tuple = Box<[Mask]>;

/// A requirement on variables. A variable may occur in one more than once.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Constraint {
    /// At least one literal holds.
    Clause(Vec<Lit>),
    /// No two variables take the same bit.
    Distinct(Vec<Var>),
    /// No two of the variables whose literal holds take the same bit.
    DistinctAmong(Vec<(Lit, Var)>),
    /// `held[b]` holds exactly if one of the variables whose literal holds takes bit `b`. None takes a bit past `held`,
    /// which has at most 64 entries.
    Occurs { members: Vec<(Lit, Var)>, held: Vec<Lit> },
    /// No two variables take the same bit, and between them they take just the bits of one of `sets`.
    Combinations { vars: Vec<Var>, sets: Arc<[Mask]> },
    /// If `first` takes bit `b`, `second` takes a bit of `allowed[b]`. Missing entries allow nothing.
    Pair { first: Var, second: Var, allowed: Arc<[Mask]> },
    /// The variables match at least one row.
    Table { vars: Vec<Var>, rows: Arc<[Tuple]> },
    /// The total of the terms lies in `min..=max`. `i64::MIN` and `i64::MAX` mean no bound.
    Sum { terms: Vec<Term>, min: i64, max: i64 },
    /// No rung's bit is above `height`, which is from 1 to 63, and each rung takes bit 0 unless the one before it takes
    /// that. A sum in which all rungs count alike then reasons by the bounds of their total, as of one wide number.
    Ladder { rungs: Arc<[Var]>, height: u32 },
    /// The automaton accepts the bits of the variables, in order.
    Accepts { vars: Vec<Var>, automaton: Arc<Automaton> },
    /// Some case's literal holds, and `result` takes the same bit as the variable of the first such case.
    First { cases: Vec<(Lit, Var)>, result: Var },
    /// In the first pair whose variables take different bits, the first variable's is the lower. Unless `or_equal`,
    /// there is such a pair.
    Before { pairs: Vec<[Var; 2]>, or_equal: bool },
    /// Between them the variables take one bit more than the position of `count`'s bit.
    Variety { vars: Vec<Var>, count: Var },
    /// The graph has at most one area.
    Connected(GraphId),
    /// An edge's literal holds only if both its ends are present, every present node has exactly two present
    /// edges, and there is at most one area. A path is a cycle through one extra node.
    Cycle(GraphId),
    /// `inside[n]` holds exactly if `root` is present and node `n` is in its area.
    Area { graph: GraphId, root: u32, inside: Vec<Lit> },
    /// The total of `values` over the area of `root` lies in `min..=max`. It is 0 if `root` is absent.
    AreaSum { graph: GraphId, root: u32, values: Arc<[Lookup]>, min: i64, max: i64 },
    /// `totals[n]` are the rungs of a [`Ladder`](Self::Ladder) that holds the total of `values` over the area of node `n`,
    /// or as much of it as fits. That is 0 if `n` is absent, and a negative value counts as 0. All have as many rungs.
    AreaTotals { graph: GraphId, values: Arc<[Lookup]>, totals: Vec<Arc<[Var]>>, height: u32 },
    /// No two nodes of one area have the same bit in `vars`.
    AreasDistinct { graph: GraphId, vars: Vec<Var> },
    /// Every edge whose ends lie in one area is present.
    Division(GraphId),
    /// Every node is present, the graph is a [`Division`](Self::Division) into exactly `count` areas, each has
    /// `size` nodes if that is given, and `labels[n]` takes the rank of `n`'s area, from bit 0. The `anchors` lie in
    /// different areas, which rank first, in that order. The other areas follow by their lowest nodes.
    Regions { graph: GraphId, labels: Vec<Var>, count: u32, size: Option<u32>, anchors: Vec<u32> },
}

impl Constraint {
    /// Its part of [`Model::size`](super::Model::size).
    pub(crate) fn size(&self, graphs: &[Graph]) -> usize {
        use Constraint::*;
        // A table's entry and an automaton's move take far less than a variable does.
        const ENTRIES: usize = 8;
        const MOVES: usize = 32;
        // An area becomes a copy of its graph, with clauses for each node and edge.
        const AREA: usize = 3;
        let of = |graph: &GraphId| graphs[graph.0 as usize].nodes.len() + graphs[graph.0 as usize].edges.len();
        match self {
            Clause(lits) => lits.len(),
            Distinct(vars) | Combinations { vars, .. } | Variety { vars, .. } => vars.len(),
            DistinctAmong(members) | First { cases: members, .. } => members.len(),
            Occurs { members, held } => members.len() + held.len(),
            Ladder { rungs, .. } => 2 * rungs.len(),
            AreaTotals { graph, totals, .. } => AREA * of(graph) * totals.first().map_or(1, |rungs| rungs.len()),
            Pair { allowed, .. } => 2 + allowed.len() / ENTRIES,
            Table { vars, rows } => vars.len() * (1 + rows.len() / ENTRIES),
            Sum { terms, .. } => terms.len(),
            Accepts { vars, automaton } => {
                let moves: usize = automaton.moves.iter().map(|moves| 1 + moves.len()).sum();
                vars.len().saturating_mul(1 + moves / MOVES).min(usize::MAX / 4)
            }
            Before { pairs, .. } => 2 * pairs.len(),
            Connected(graph) | Cycle(graph) | Division(graph) => of(graph),
            AreasDistinct { graph, .. } => of(graph),
            Area { graph, .. } | AreaSum { graph, .. } => AREA * of(graph),
            Regions { graph, count, .. } => of(graph) * *count as usize,
        }
    }
}
