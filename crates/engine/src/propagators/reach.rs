//! A connected set of limited size reaches only so far, and one that is too small must grow.

use super::{Flood, Network, Propagation, Propagator, Tag, Tier};
use crate::mask::{below, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Var};
use std::sync::Arc;

/// Joining the node to the first present one would take too many nodes.
const TOO_FAR: u32 = 0;
/// The node is the only way out of a part that is too small.
const ONLY_EXIT: u32 = 1;

const FAR: u32 = u32::MAX / 2;

/// Distances in which entering a node costs 0 or 1.
struct Distances {
    to: Vec<u32>,
    current: Vec<u32>,
    next: Vec<u32>,
}

impl Distances {
    fn new(network: &Network) -> Self {
        Self { to: vec![FAR; network.nodes.len()], current: Vec::new(), next: Vec::new() }
    }

    /// Measures in nodes that are not yet present.
    fn count_new_nodes(&mut self, network: &Network, start: u32, limit: u32, view: &impl View) {
        self.measure(network, start, limit, |lit| view.is_false(lit), |node| view.is_true(network.node(node)));
    }

    /// Measures from `start`, its own cost included. Nodes beyond `limit` stay far.
    #[inline]
    fn measure(
        &mut self,
        network: &Network,
        start: u32,
        limit: u32,
        is_shut: impl Fn(Lit) -> bool,
        is_free: impl Fn(u32) -> bool,
    ) {
        self.to.fill(FAR);
        let mut distance = u32::from(!is_free(start));
        self.to[start as usize] = distance;
        self.current.push(start);
        while !self.current.is_empty() {
            while let Some(node) = self.current.pop() {
                for link in network.links(node) {
                    if (self.to[link.to as usize] != FAR) | is_shut(network.node(link.to)) | is_shut(link.when) {
                        continue;
                    }
                    if is_free(link.to) {
                        self.to[link.to as usize] = distance;
                        self.current.push(link.to);
                    } else if distance < limit {
                        self.to[link.to as usize] = distance + 1;
                        self.next.push(link.to);
                    }
                }
            }
            std::mem::swap(&mut self.current, &mut self.next);
            distance += 1;
        }
    }
}

/// The present nodes are connected and number `offset` plus the bit of `size`; other propagators see to both.
/// Making one node absent never makes another present.
pub struct Reach {
    network: Arc<Network>,
    size: Var,
    offset: u32,
    // Buffers.
    outward: Distances,
    inward: Distances,
    flood: Flood,
}

impl Reach {
    pub fn new(network: Arc<Network>, size: Var, offset: u32) -> Self {
        let (outward, inward, flood) = (Distances::new(&network), Distances::new(&network), Flood::new(&network));
        Self { network, size, offset, outward, inward, flood }
    }

    /// The first present node, and how many there are.
    fn census(&self, view: &impl View) -> Option<(u32, u32)> {
        let anchor = self.network.nodes.iter().position(|&node| view.is_true(node))?;
        Some((anchor as u32, self.network.nodes.iter().filter(|&&node| view.is_true(node)).count() as u32))
    }

    /// Floods the present nodes that `anchor` may be joined to with no further ones.
    fn flood_core(&mut self, view: &impl View, anchor: u32) {
        let network = &*self.network;
        self.flood.reset();
        self.flood.fill(network, anchor, |link| !view.is_false(link.when) && view.is_true(network.node(link.to)));
    }

    /// The part is not yet the whole set, and the set is connected, so it has one of the part's exits.
    fn grow(&mut self, store: &mut Store, anchor: u32) -> Propagation {
        self.flood_core(store, anchor);
        let links = self.flood.order.iter().flat_map(|&node| self.network.links(node));
        let mut exits = links.filter(|link| !self.flood.has(link.to) && self.network.is_possible(store, link));
        match exits.next() {
            Some(exit) if exits.all(|other| other.to == exit.to) => {
                store.narrow(self.network.node(exit.to), Tag::new(ONLY_EXIT, exit.to as usize))
            }
            _ => Ok(()),
        }
    }

    /// It cites that the set is larger than the part, and the walls of the part apart from the exit.
    fn cite_only_exit(&mut self, anchor: u32, exit: u32, why: &mut Reason) {
        self.flood_core(why, anchor);
        why.cite(self.size.within(!below((self.flood.order.len() as u32 + 1).saturating_sub(self.offset))));
        for link in self.flood.order.iter().flat_map(|&node| self.network.links(node)) {
            if !self.flood.has(link.to) && link.to != exit {
                why.cite_either(!self.network.node(link.to), !link.when);
            }
        }
    }

    /// Cites the size, and the first obstacle on each way to `target` that would have been short enough.
    fn cite_too_far(&mut self, anchor: u32, present: u32, target: u32, why: &mut Reason) {
        let network = &*self.network;
        let (size, root_size) = (self.offset + top(why.domain(self.size)), self.offset + top(why.root(self.size)));
        // The plain distance may be too great already, and then the other present nodes are no part of the reason.
        let mut counted = 1;
        self.outward.measure(network, anchor, root_size, |lit| why.is_false(lit), |node| node == anchor);
        if self.outward.to[target as usize] < size {
            counted = present;
            self.outward.count_new_nodes(network, anchor, root_size, why);
        }
        // Any size that leaves the shortest open way a node short rules the target out, so the weakest is cited.
        let size = root_size.min(counted + self.outward.to[target as usize] - 1);
        why.cite(self.size.within(below(size + 1 - self.offset)));
        let is_free = |node| node == anchor || counted > 1 && why.is_true(network.node(node));
        let spare = size.saturating_sub(counted);
        self.inward.measure(network, target, spare, |lit| why.is_never(lit), is_free);
        for node in network.node_ids() {
            if counted > 1 && why.is_true(network.node(node)) {
                why.cite(network.node(node));
            }
            let so_far = self.outward.to[node as usize];
            for link in network.links(node).iter().filter(|_| so_far <= spare) {
                if so_far + self.inward.to[link.to as usize] <= spare && !network.is_possible(why, link) {
                    why.cite_either(!network.node(link.to), !link.when);
                }
            }
        }
    }
}

impl Propagator for Reach {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.network.nodes.iter().map(|node| node.var.within(!0)));
        lits.extend(self.network.edges.iter().map(|edge| edge.when));
        lits.push(self.size.within(!0));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        self.network.work()
    }

    /// A way from the anchor to a node adds each node on it that is not yet present, and only `spare` more can be.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let Some((anchor, present)) = self.census(store).filter(|_| enforced) else { return Ok(()) };
        let (network, sizes) = (&*self.network, store.domain(self.size));
        let Some(spare) = (self.offset + top(sizes)).checked_sub(present) else { return Ok(()) };
        self.outward.count_new_nodes(network, anchor, spare, store);
        for (node, &lit) in network.nodes.iter().enumerate() {
            if (self.outward.to[node] == FAR) & !store.is_false(lit) {
                store.narrow(!lit, Tag::new(TOO_FAR, node))?;
            }
        }
        if present < self.offset + sizes.trailing_zeros() { self.grow(store, anchor) } else { Ok(()) }
    }

    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        let Some((anchor, present)) = self.census(why) else { return };
        why.cite(self.network.node(anchor));
        match tag.kind() {
            TOO_FAR => self.cite_too_far(anchor, present, tag.index() as u32, why),
            _ => self.cite_only_exit(anchor, tag.index() as u32, why),
        }
    }
}
