//! A model of one region, whichever that is. It has a literal for each cell, and knows nothing of how the other regions
//! are made. That is far less than the puzzle says, and cheap enough to list the region's shapes by.

use super::lowering::Lowering;
use crate::term::{SpaceId, Truth};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Edge, Graph, Lit, Lookup, Term, Values, Var};
use rustc_hash::FxBuildHasher;
use std::ops::RangeInclusive;

pub(super) struct Focus {
    pub space: SpaceId,
    /// For each node, that it is in the region.
    pub members: Vec<Lit>,
    size: Option<u32>,
    /// For two nodes, the lower first, that they share some region.
    pairs: IndexMap<(u32, u32), Lit, FxBuildHasher>,
}

impl Lowering<'_> {
    /// The region has so many of the `anchors`, and this size if one is given.
    pub(super) fn focus_on(&mut self, id: SpaceId, size: Option<u32>, anchors: (&[u32], RangeInclusive<i64>)) {
        let space = self.terms.space(id);
        let members = Vec::from_iter(space.cells.iter().map(|_| self.model.new_bool()));
        let links = space.edges.iter().filter(|edge| edge.2 != Truth::FALSE);
        let edges = links.map(|&(a, b, _)| Edge { ends: [a, b], when: Lit::TRUE }).collect();
        let graph = self.model.add_graph(Graph { nodes: members.clone(), edges });
        self.post(Lit::TRUE, Constraint::Connected(graph));
        size.map(i64::from).into_iter().for_each(|size| self.require_count(members.iter().copied(), size..=size));
        self.require_count(anchors.0.iter().map(|&node| members[node as usize]), anchors.1);
        self.focus = Some(Focus { space: id, members, size, pairs: IndexMap::default() });
        for &(a, b, test) in &space.edges {
            let lit = self.lit(test);
            self.add_pair(a, b, lit);
        }
    }

    fn require_count(&mut self, lits: impl Iterator<Item = Lit>, counts: RangeInclusive<i64>) {
        let one = Lookup { var: Var::CONSTANT, values: Values::Affine { scale: 0, offset: 1 } };
        let terms = lits.map(|when| Term { when, value: one.clone() }).collect();
        self.post(Lit::TRUE, Constraint::Sum { terms, min: *counts.start(), max: *counts.end() });
    }

    fn add_pair(&mut self, a: u32, b: u32, lit: Lit) {
        let Some(focus) = &mut self.focus else { return };
        focus.pairs.insert((a, b), lit);
        let [a, b] = [a, b].map(|node| focus.members[node as usize]);
        [[!a, !b, lit], [!a, b, !lit], [a, !b, !lit]].into_iter().for_each(|lits| self.clause(lits));
    }

    pub(super) fn is_in_focus(&self, id: SpaceId) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.space == id)
    }

    /// That two nodes of the space in focus share a region.
    pub(super) fn share_a_region(&mut self, a: u32, b: u32) -> Lit {
        let pair = (a.min(b), a.max(b));
        let known =
            if a == b { Some(Lit::TRUE) } else { self.focus.as_ref().and_then(|it| it.pairs.get(&pair).copied()) };
        known.unwrap_or_else(|| {
            let lit = self.model.new_bool();
            self.add_pair(pair.0, pair.1, lit);
            lit
        })
    }

    /// That the variables differ within the region in focus, and within that of each node which a clue adds up.
    pub(super) fn distinct_in_focus(&mut self, when: Lit, vars: &[Var]) {
        let Some(Focus { members, size, pairs, .. }) = &self.focus else { return };
        let nodes = 0..vars.len() as u32;
        let area = |root: u32| {
            let lit =
                |node: u32| if node == root { Some(&Lit::TRUE) } else { pairs.get(&(root.min(node), root.max(node))) };
            nodes.clone().map(|node| lit(node).copied()).collect::<Option<Vec<Lit>>>()
        };
        let with_vars = |lits: &[Lit]| Vec::from_iter(lits.iter().copied().zip(vars.iter().copied()));
        let (own, values) = (with_vars(members), vars.iter().fold(0, |values, &var| values | self.model.domain(var)));
        let is_full = *size == Some(values.count_ones()) && values & (values + 1) == 0;
        let mut constraints =
            Vec::from_iter(nodes.clone().filter_map(area).map(|it| Constraint::DistinctAmong(with_vars(&it))));
        constraints.push(Constraint::DistinctAmong(own.clone()));
        constraints.extend(
            is_full.then(|| Constraint::Occurs { members: own, held: vec![Lit::TRUE; values.count_ones() as usize] }),
        );
        constraints.into_iter().for_each(|constraint| self.post(when, constraint));
    }
}
