//! No border runs through an area: an edge whose ends are joined some other way is present.

use super::{Conflict, Flood, Network, Propagation, Propagator, Tag, Tier};
use crate::Lit;
use crate::state::{Reason, Store, View};
use std::sync::Arc;

/// The ends of the edge are joined.
const JOINED: u32 = 0;
/// The edge would join two parts that a border keeps apart.
const APART: u32 = 1;
/// The ends of the edge are joined, and it is absent.
const CUT: u32 = 2;

pub struct Division {
    network: Arc<Network>,
    flood: Flood,
    /// Buffer: pairs of pools with an absent edge between them.
    borders: Vec<[usize; 2]>,
}

impl Division {
    pub fn new(network: Arc<Network>) -> Self {
        Self { flood: Flood::new(&network), network, borders: Vec::new() }
    }

    fn pools(&self, ends: [u32; 2]) -> Option<[usize; 2]> {
        let (first, second) = (self.flood.pool(ends[0])?, self.flood.pool(ends[1])?);
        Some([first.min(second), first.max(second)])
    }
}

impl Propagator for Division {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.network.nodes.iter().map(|&node| !node));
        lits.extend(self.network.edges.iter().map(|edge| edge.when.var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        2 * self.network.work()
    }

    /// Nodes that sure edges join are in one area, so any other edge between them is present. An absent edge puts two
    /// parts in different areas, so every edge between those is absent.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let network = &*self.network;
        self.flood.reset();
        for node in network.node_ids() {
            if !self.flood.has(node) && store.is_true(network.node(node)) {
                self.flood.fill(network, node, |link| network.is_sure(store, link));
            }
        }
        self.borders.clear();
        for (index, edge) in network.edges.iter().enumerate() {
            match (self.pools(edge.ends), store.is_false(edge.when)) {
                (Some([first, second]), true) if first == second => {
                    return Err(Conflict::Broken(Tag::new(CUT, index)));
                }
                (Some(pools), true) => self.borders.push(pools),
                _ => {}
            }
        }
        self.borders.sort_unstable();
        for (index, edge) in network.edges.iter().enumerate().filter(|_| enforced) {
            match self.pools(edge.ends) {
                Some([first, second]) if first == second => store.narrow(edge.when, Tag::new(JOINED, index))?,
                Some(pools) if !store.is_false(edge.when) && self.borders.binary_search(&pools).is_ok() => {
                    store.narrow(!edge.when, Tag::new(APART, index))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// It cites a ring: the sure ways between the ends of an edge, which the supposed edge may complete.
    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        let network = &*self.network;
        let (edge, supposed) = (network.edges[tag.index()], (tag.kind() == APART).then_some(tag.index() as u32));
        self.flood.reset();
        self.flood.fill(network, edge.ends[0], |link| Some(link.edge) == supposed || network.is_sure(why, link));
        why.cite(network.node(edge.ends[0]));
        let is_border = |other: &&crate::Edge| why.is_false(other.when) && self.pools(other.ends).is_some();
        let closing = if supposed.is_some() { *network.edges.iter().find(is_border).unwrap_or(&edge) } else { edge };
        closing.ends.into_iter().for_each(|end| self.flood.cite_way_back(network, end, supposed, why));
        if tag.kind() != JOINED {
            why.cite(!closing.when);
        }
    }
}
