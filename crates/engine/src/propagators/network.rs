//! A graph with adjacency lists, and the flood fill that the graph propagators share.

use crate::lists::Lists;
use crate::state::{Reason, View};
use crate::{Edge, Lit};
use std::ops::Range;

/// An edge, seen from one end.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub when: Lit,
    pub to: u32,
    pub edge: u32,
}

pub struct Network {
    pub nodes: Vec<Lit>,
    pub edges: Vec<Edge>,
    links: Lists<Link>,
}

impl Network {
    pub fn new(nodes: Vec<Lit>, edges: Vec<Edge>) -> Self {
        let mut keyed = Vec::with_capacity(2 * edges.len());
        for (edge, &Edge { ends: [from, to], when }) in (0..).zip(&edges) {
            keyed.extend([(from, Link { when, to, edge }), (to, Link { when, to: from, edge })]);
        }
        Self { links: Lists::grouped(nodes.len(), &keyed), nodes, edges }
    }

    pub fn node_ids(&self) -> Range<u32> {
        0..self.nodes.len() as u32
    }

    #[inline]
    pub fn node(&self, node: u32) -> Lit {
        self.nodes[node as usize]
    }

    #[inline]
    pub fn links(&self, node: u32) -> &[Link] {
        self.links.get(node as usize)
    }

    /// Whether the link and its far end may yet be present.
    #[inline]
    pub fn is_possible(&self, view: &(impl View + ?Sized), link: &Link) -> bool {
        !view.is_false(link.when) & !view.is_false(self.node(link.to))
    }

    /// Whether the link and its far end are known to be present.
    #[inline]
    pub fn is_sure(&self, view: &impl View, link: &Link) -> bool {
        view.is_true(link.when) & view.is_true(self.node(link.to))
    }

    /// Of the present nodes that pass `test`, the one that has been so the longest.
    pub fn oldest_present(&self, why: &Reason, test: impl Fn(u32) -> bool) -> Option<u32> {
        let ages = self
            .node_ids()
            .filter(|&node| test(node))
            .filter_map(|node| Some((why.true_since(self.node(node))?, node)));
        ages.min().map(|(_, node)| node)
    }

    /// The rough cost of one pass over the graph.
    pub fn work(&self) -> usize {
        4 * (self.nodes.len() + self.edges.len())
    }
}

/// Breadth-first fills of a network. Each fill since the last reset is a *pool*.
pub struct Flood {
    /// The nodes reached, in order.
    pub order: Vec<u32>,
    /// For each node, where its pool starts in `order`.
    pools: Vec<u32>,
    /// For each node, the node and edge that it was reached by. The start of a pool has itself.
    parents: Vec<(u32, u32)>,
}

const DRY: u32 = u32::MAX;

impl Flood {
    pub fn new(network: &Network) -> Self {
        let len = network.nodes.len();
        Self { order: Vec::with_capacity(len), pools: vec![DRY; len], parents: vec![(0, 0); len] }
    }

    pub fn reset(&mut self) {
        if 8 * self.order.len() < self.pools.len() {
            self.order.iter().for_each(|&node| self.pools[node as usize] = DRY);
        } else {
            self.pools.fill(DRY);
        }
        self.order.clear();
    }

    #[inline]
    pub fn has(&self, node: u32) -> bool {
        self.pools[node as usize] != DRY
    }

    /// A number under the count of nodes that identifies the pool of `node`.
    #[inline]
    pub fn pool(&self, node: u32) -> Option<usize> {
        self.has(node).then_some(self.pools[node as usize] as usize)
    }

    /// Fills a new pool from `start`, which is dry, over the links that pass `test`. Returns its part of `order`.
    #[inline]
    pub fn fill(&mut self, network: &Network, start: u32, mut test: impl FnMut(&Link) -> bool) -> Range<usize> {
        let first = self.order.len();
        self.pools[start as usize] = first as u32;
        self.parents[start as usize] = (start, 0);
        self.order.push(start);
        let mut next = first;
        while let Some(&node) = self.order.get(next) {
            next += 1;
            for link in network.links(node) {
                if !self.has(link.to) && test(link) {
                    self.pools[link.to as usize] = first as u32;
                    self.parents[link.to as usize] = (node, link.edge);
                    self.order.push(link.to);
                }
            }
        }
        first..next
    }

    /// The way from `node` back to the start of its pool: each node but that start, with the edge that leads on.
    pub fn way_back(&self, mut node: u32) -> impl Iterator<Item = (u32, u32)> {
        std::iter::from_fn(move || {
            let (parent, edge) = self.parents[node as usize];
            (parent != node).then(|| (std::mem::replace(&mut node, parent), edge))
        })
    }

    /// Cites the nodes and edges of the way back from `node`, apart from the edge that was only `supposed` present.
    pub fn cite_way_back(&self, network: &Network, node: u32, supposed: Option<u32>, why: &mut Reason) {
        for (node, edge) in self.way_back(node) {
            why.cite(network.node(node));
            if Some(edge) != supposed {
                why.cite(network.edges[edge as usize].when);
            }
        }
    }
}
