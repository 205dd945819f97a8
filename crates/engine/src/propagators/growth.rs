//! Every area has a fixed size, so a part that is too small must grow. All nodes are present.

use super::{Conflict, Flood, Network, Propagation, Propagator, Tag, Tier};
use crate::Lit;
use crate::state::{Reason, Store, View};
use std::sync::Arc;

/// The edge is the only way out for the part at one end. The index is twice the edge plus that end.
const ONLY_EXIT: u32 = 0;
/// The node and all that it may be joined to are too few.
const SHUT_IN: u32 = 1;

pub struct Growth {
    network: Arc<Network>,
    size: usize,
    flood: Flood,
}

impl Growth {
    pub fn new(network: Arc<Network>, size: usize) -> Self {
        Self { flood: Flood::new(&network), network, size }
    }
}

impl Propagator for Growth {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.network.edges.iter().map(|edge| edge.when.var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        self.network.work()
    }

    /// A part with fewer nodes than an area is not a whole area, so some edge out of it is present.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let network = &*self.network;
        self.flood.reset();
        for start in network.node_ids().filter(|_| enforced) {
            if self.flood.has(start) {
                continue;
            }
            let part = self.flood.fill(network, start, |link| store.is_true(link.when));
            let links = self.flood.order[part.clone()].iter().flat_map(|&node| network.links(node));
            let mut exits =
                links.filter(|link| !store.is_false(link.when) && self.flood.pool(link.to) != Some(part.start));
            match (exits.next(), exits.next()) {
                _ if part.len() >= self.size => {}
                (None, _) => return Err(Conflict::Broken(Tag::new(SHUT_IN, start as usize))),
                (Some(exit), None) => {
                    let end = usize::from(network.edges[exit.edge as usize].ends[0] == exit.to);
                    store.narrow(exit.when, Tag::new(ONLY_EXIT, 2 * exit.edge as usize + end))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// It cites the walls around all that the part could reach without the exit, which is too little for an area.
    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        let network = &*self.network;
        let exit = (tag.kind() == ONLY_EXIT).then_some(tag.index() as u32 / 2);
        let start = exit.map_or(tag.index() as u32, |edge| network.edges[edge as usize].ends[tag.index() % 2]);
        self.flood.reset();
        self.flood.fill(network, start, |link| Some(link.edge) != exit && !why.is_false(link.when));
        for link in self.flood.order.iter().flat_map(|&node| network.links(node)) {
            if Some(link.edge) != exit && !self.flood.has(link.to) {
                why.cite(!link.when);
            }
        }
    }
}
