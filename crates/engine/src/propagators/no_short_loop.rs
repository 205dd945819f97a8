//! An edge of a cycle cannot close a loop that leaves a present node out.

use super::{Flood, Network, Propagation, Propagator, Tag, Tier};
use crate::Lit;
use crate::state::{Reason, Store, View};
use std::sync::Arc;

pub struct NoShortLoop {
    network: Arc<Network>,
    flood: Flood,
}

impl NoShortLoop {
    pub fn new(network: Arc<Network>) -> Self {
        Self { flood: Flood::new(&network), network }
    }
}

impl Propagator for NoShortLoop {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.network.nodes.iter().map(|&node| !node));
        lits.extend(self.network.edges.iter().map(|edge| !edge.when));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        self.network.work() / 2
    }

    /// A node of a cycle has just two edges, so a closed chain can never be joined to another chain.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        if !enforced {
            return Ok(());
        }
        let network = &*self.network;
        let mut chains = 0;
        self.flood.reset();
        for node in network.node_ids() {
            if !self.flood.has(node) && store.is_true(network.node(node)) {
                self.flood.fill(network, node, |link| network.is_sure(store, link));
                chains += 1;
            }
        }
        for &node in self.flood.order.iter().filter(|_| chains > 1) {
            for link in network.links(node) {
                if !store.is_true(link.when) && self.flood.pool(link.to) == self.flood.pool(node) {
                    store.narrow(!link.when, Tag::new(0, link.edge as usize))?;
                }
            }
        }
        Ok(())
    }

    /// It cites the chain between the edge's ends, and one present node outside it.
    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        let network = &*self.network;
        let [start, end] = network.edges[tag.index()].ends;
        self.flood.reset();
        self.flood.fill(network, start, |link| network.is_sure(why, link));
        if let Some(left_out) = network.oldest_present(why, |node| !self.flood.has(node)) {
            why.cite(network.node(left_out));
            self.flood.way_back(end).for_each(|(_, edge)| why.cite(network.edges[edge as usize].when));
        } else {
            // Edges that share a variable have joined the chains since, so all that is present must serve.
            for lit in network.nodes.iter().copied().chain(network.edges.iter().map(|edge| edge.when)) {
                if why.is_true(lit) {
                    why.cite(lit);
                }
            }
        }
    }
}
