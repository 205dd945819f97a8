//! No value repeats within an area, so parts that would clash stay apart.

use super::{Conflict, Flood, Network, Propagation, Propagator, Tag, Tier};
use crate::mask::is_single;
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var};
use std::sync::Arc;

/// The node is joined to others that took the lost values.
const TAKEN: u32 = 0;
/// The node would join parts that cannot share an area.
const NODE_APART: u32 = 1;
/// The edge would.
const EDGE_APART: u32 = 2;
/// The part around the node cannot be distinct.
const SPOILT: u32 = 3;

/// Nodes that are, or would be, in one area.
#[derive(Clone, Copy, Default)]
struct Part {
    taken: Mask,
    offered: Mask,
    size: u32,
    clashes: bool,
}

impl Part {
    #[inline]
    fn of(domain: Mask) -> Self {
        Self { taken: if is_single(domain) { domain } else { 0 }, offered: domain, size: 1, clashes: false }
    }

    #[inline]
    fn join(self, other: Part) -> Self {
        Self {
            taken: self.taken | other.taken,
            offered: self.offered | other.offered,
            size: self.size + other.size,
            clashes: self.clashes | (self.taken & other.taken != 0),
        }
    }

    fn is_crowded(self) -> bool {
        self.size > self.offered.count_ones()
    }

    fn is_spoilt(self) -> bool {
        self.clashes || self.is_crowded()
    }
}

pub struct AreasDistinct {
    network: Arc<Network>,
    vars: Vec<Var>,
    /// The edges whose literal is not constant.
    optional_edges: Vec<usize>,
    // Buffers.
    flood: Flood,
    parts: Vec<Part>,
    /// For each pool, the last node that it was joined to on trial.
    tried_with: Vec<u32>,
}

impl AreasDistinct {
    pub fn new(network: Arc<Network>, vars: Vec<Var>) -> Self {
        let optional_edges = (0..network.edges.len()).filter(|&edge| network.edges[edge].when != Lit::TRUE).collect();
        let (flood, parts, tried_with) = (Flood::new(&network), vec![Part::default(); vars.len()], vec![0; vars.len()]);
        Self { network, vars, optional_edges, flood, parts, tried_with }
    }

    fn var(&self, node: u32) -> Var {
        self.vars[node as usize]
    }

    /// Finds the parts that are known to be joined, and removes taken values within each. Nodes that sure links join
    /// share an area in every solution, so they differ, and need as many values as they are.
    fn survey(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let network = &*self.network;
        self.flood.reset();
        for start in network.node_ids() {
            if self.flood.has(start) || !store.is_true(network.node(start)) {
                continue;
            }
            let pool = self.flood.fill(network, start, |link| network.is_sure(store, link));
            let mut part = Part::default();
            for &node in &self.flood.order[pool.clone()] {
                part = part.join(Part::of(store.domain(self.var(node))));
                if part.clashes {
                    return Err(Conflict::Broken(Tag::new(SPOILT, node as usize)));
                }
            }
            if part.is_crowded() {
                return Err(Conflict::Broken(Tag::new(SPOILT, start as usize)));
            }
            (self.parts[pool.start], self.tried_with[pool.start]) = (part, u32::MAX);
            for &node in self.flood.order[pool].iter().filter(|_| enforced && part.taken != 0) {
                if store.fixed(self.var(node)) == 0 {
                    store.narrow(self.var(node).within(!part.taken), Tag::new(TAKEN, node as usize))?;
                }
            }
        }
        Ok(())
    }

    /// An open node or edge would, if present, make one area of the parts that it touches. It is absent if that area
    /// could not be distinct.
    fn keep_apart(&mut self, store: &mut Store) -> Propagation {
        let network = &*self.network;
        for node in network.node_ids() {
            if self.flood.has(node) | store.is_false(network.node(node)) {
                continue;
            }
            let mut around = Part::default();
            for link in network.links(node) {
                let Some(pool) = self.flood.pool(link.to) else { continue };
                if store.is_true(link.when) && std::mem::replace(&mut self.tried_with[pool], node) != node {
                    around = around.join(self.parts[pool]);
                }
            }
            let domain = store.domain(self.var(node));
            if domain & !around.taken == 0 || around.join(Part::of(domain)).is_spoilt() {
                store.narrow(!network.node(node), Tag::new(NODE_APART, node as usize))?;
            }
        }
        for &index in &self.optional_edges {
            let edge = network.edges[index];
            let [Some(first), Some(second)] = edge.ends.map(|end| self.flood.pool(end)) else { continue };
            if first != second && self.parts[first].join(self.parts[second]).is_spoilt() {
                store.narrow(!edge.when, Tag::new(EDGE_APART, index))?;
            }
        }
        Ok(())
    }

    /// Cites the value of `node`, and how it is joined to the start of the flood.
    fn cite_member(&self, node: u32, supposed: Option<u32>, why: &mut Reason) {
        why.cite_domain(self.var(node));
        self.flood.cite_way_back(&self.network, node, supposed, why);
    }

    /// Cites, for each of `values`, the nearest flooded node after the start that took it.
    fn cite_takers(&self, mut values: Mask, supposed: Option<u32>, why: &mut Reason) {
        for &node in &self.flood.order[1..] {
            let value = why.fixed(self.var(node)) & values;
            if value != 0 {
                values &= !value;
                self.cite_member(node, supposed, why);
            }
        }
    }

    /// Cites the nearest trouble in the flood: the start has no value left, two nodes clash, or values run out.
    fn cite_trouble(&self, supposed: Option<u32>, why: &mut Reason) {
        let order = &self.flood.order;
        let (own, mut others) = (why.domain(self.var(order[0])), Part::default());
        for (index, &node) in order.iter().enumerate().skip(1) {
            let member = Part::of(why.domain(self.var(node)));
            others = others.join(member);
            if own & !others.taken == 0 {
                why.cite_domain(self.var(order[0]));
                return self.cite_takers(own, supposed, why);
            }
            if others.clashes {
                self.cite_member(node, supposed, why);
                return self.cite_takers(member.taken, supposed, why);
            }
            if others.join(Part::of(own)).is_crowded() {
                for &node in &order[..=index] {
                    why.cite(self.var(node).within(own | others.offered));
                    self.flood.cite_way_back(&self.network, node, supposed, why);
                }
                return;
            }
        }
        // The crowd is not the nearest nodes, as the part has grown since.
        order.iter().for_each(|&node| self.cite_member(node, supposed, why));
    }
}

impl Propagator for AreasDistinct {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.network.nodes.iter().map(|&node| !node));
        lits.extend(self.network.edges.iter().map(|edge| !edge.when));
        lits.extend(self.vars.iter().map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        self.network.work()
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        self.survey(store, enforced)?;
        if enforced { self.keep_apart(store) } else { Ok(()) }
    }

    /// Sure links stay sure, so the flood finds at least the part that was read. Each cited value comes with a sure way
    /// to the start, which puts it in the same area.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let network = &*self.network;
        let supposed = (tag.kind() == EDGE_APART).then_some(tag.index() as u32);
        let start = supposed.map_or(tag.index() as u32, |edge| network.edges[edge as usize].ends[0]);
        self.flood.reset();
        self.flood.fill(network, start, |link| Some(link.edge) == supposed || network.is_sure(why, link));
        if tag.kind() != NODE_APART {
            why.cite(network.node(start));
        }
        if tag.kind() == TAKEN { self.cite_takers(gone.mask, None, why) } else { self.cite_trouble(supposed, why) }
    }
}
