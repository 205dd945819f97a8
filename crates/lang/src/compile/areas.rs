//! Connected areas. Sums over an area get the engine's own propagators.

use super::lowering::{Job, Lowering};
use super::measures::membership;
use crate::term::{Id, Num, SpaceId, Terms, Truth};
use ninefold_engine::{Constraint, Edge, Graph, GraphId, Lit, Lookup};
use std::sync::Arc;

/// The engine makes a copy of the area for each sum, unless it is anchored. Further sums share one, as plain sums over its literals.
const MOST_SUMS_OF_AN_AREA: u32 = 3;

/// A total, as a value for each node of one area and a rest.
struct AreaTotal {
    space: SpaceId,
    root: u32,
    values: Vec<Num>,
    rest: Num,
}

/// Reads a total that is mostly over one area.
fn area_total(terms: &mut Terms, total: Id) -> Option<AreaTotal> {
    terms.has_spaces().then_some(())?;
    let (constant, parts) = terms.expand([(Num::Open(total), 1)]);
    let mut area = None;
    let (mut shares, mut rest) = (Vec::new(), vec![(Num::Known(constant), 1)]);
    for (id, factor) in parts {
        let share = terms.as_gate(id).and_then(|(guard, number)| {
            let (root, node, others) = membership(terms, guard, |own| area.is_none_or(|root| own == root))?;
            area = Some(root);
            Some((node, others, number))
        });
        match share {
            Some(share) => shares.push((share, factor)),
            None => rest.push((Num::Open(id), factor)),
        }
    }
    let (space, root) = area?;
    let mut values = vec![Num::Known(0); terms.space(space).cells.len()];
    // A total over fewer cells is cheaper as a plain sum than as a propagator that floods the whole graph.
    if 2 * shares.len() < values.len() {
        return None;
    }
    for ((node, guard, number), factor) in shares {
        let share = terms.gate(guard, number);
        values[node as usize] = terms.linear([(values[node as usize], 1), (share, factor)]);
    }
    Some(AreaTotal { space, root, values, rest: terms.linear(rest) })
}

impl Lowering<'_> {
    pub(super) fn graph(&mut self, id: SpaceId) -> GraphId {
        if let Some(&graph) = self.graphs.get(&id) {
            return graph;
        }
        let space = self.terms.space(id);
        let nodes = self.lits(&space.present);
        let edges = space.edges.iter().map(|&(a, b, test)| Edge { ends: [a, b], when: self.lit(test) }).collect();
        let graph = self.model.add_graph(Graph { nodes, edges });
        self.graphs.insert(id, graph);
        graph
    }

    pub(super) fn in_area(&mut self, id: SpaceId, root: u32, node: u32) -> Lit {
        if self.is_in_focus(id) {
            return self.share_a_region(root, node);
        }
        if let Some(lit) = self.in_anchored_area(id, root, node) {
            return lit;
        }
        let space = self.terms.space(id);
        if !space.labels.is_empty() {
            let [a, b] = [root, node].map(|node| self.terms.number_of(space.labels[node as usize]));
            let same = self.terms.equal(a, b);
            return self.lit(same);
        }
        // Sharing an area is symmetric, so two roots share their literal.
        let made =
            |this: &Self, root: u32, node: u32| this.insides.get(&(id, root)).map(|inside| inside[node as usize]);
        if let Some(lit) = made(self, root, node).or(made(self, node, root)) {
            return lit;
        }
        let others = 0..space.cells.len() as u32;
        let inside: Vec<Lit> =
            others.map(|other| made(self, other, root).unwrap_or_else(|| self.model.new_bool())).collect();
        self.jobs.push_back(Job::Area(id, root, inside.clone()));
        self.insides.entry((id, root)).or_insert(inside)[node as usize]
    }

    pub(super) fn define_area(&mut self, space: SpaceId, root: u32, inside: Vec<Lit>) {
        let graph = self.graph(space);
        self.post(Lit::TRUE, Constraint::Area { graph, root, inside });
    }

    pub(super) fn lower_first_of_area(&mut self, when: Lit, space: SpaceId, node: u32, negated: bool) {
        let mut tests = vec![self.terms.space(space).present[node as usize]];
        tests.extend((0..node).map(|earlier| !self.terms.in_area(space, node, earlier)));
        let is_first = self.terms.all(tests);
        self.require(when, is_first.negated_if(negated));
    }

    pub(super) fn lower_connected(&mut self, when: Lit, space: SpaceId, negated: bool) {
        if !negated {
            self.shapes.connected.extend((when == Lit::TRUE).then_some(space));
            let graph = self.graph(space);
            return self.post(when, Constraint::Connected(graph));
        }
        let nodes = 0..self.terms.space(space).cells.len() as u32;
        let firsts: Vec<Truth> = nodes.map(|node| self.terms.first_of_area(space, node)).collect();
        let count = self.terms.count(firsts);
        let several = self.terms.within(count, 2, i64::MAX);
        self.require(when, several);
    }

    /// Posts the range as a sum over an area, if the total is one.
    pub(super) fn lower_area_sum(&mut self, when: Lit, total: Id, min: i64, max: i64) -> bool {
        let found = area_total(&mut self.terms, total).filter(|found| !self.is_in_focus(found.space));
        let Some(AreaTotal { space, root, mut values, rest }) = found else { return false };
        let is_anchor = self.anchors.get(&space).is_some_and(|anchored| anchored.anchors.contains(&root));
        let sums = self.area_sums.entry((space, root)).or_default();
        *sums += u32::from(!is_anchor);
        if *sums > MOST_SUMS_OF_AN_AREA {
            return false;
        }
        // An area always has its root, so the root can carry the rest.
        values[root as usize] = self.terms.sum([values[root as usize], rest]);
        let Some(values) = self.lookups(&values) else { return false };
        let mut when = when;
        if rest != Num::Known(0) {
            let present = self.terms.space(space).present[root as usize];
            let rest_alone = self.terms.within(rest, min, max);
            self.require_if(when, !present, rest_alone);
            when = self.both(when, present);
        }
        let graph = self.graph(space);
        self.post(when, Constraint::AreaSum { graph, root, values, min, max });
        true
    }

    pub(super) fn lookups(&mut self, numbers: &[Num]) -> Option<Arc<[Lookup]>> {
        let lookup = |&number: &Num| {
            let held = self.terms.hold(number);
            (matches!(held, Num::Known(_)) || self.terms.sole_leaf(held).is_some()).then(|| self.lookup(held, 1))
        };
        numbers.iter().map(lookup).collect()
    }
}
