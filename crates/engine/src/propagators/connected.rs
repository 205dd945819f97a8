//! The present nodes hang together. One depth-first pass finds what is out of reach and every bottleneck.

use super::network::Link;
use super::{Conflict, Flood, Network, Propagation, Propagator, Tag, Tier};
use crate::Lit;
use crate::state::{Reason, Store, View};
use std::sync::Arc;

/// The node cannot be reached from a present one.
const STRANDED: u32 = 0;
/// The node lies on every way between two present ones.
const BOTTLENECK: u32 = 1;
/// The edge does.
const BRIDGE: u32 = 2;
/// One end of the edge lies on every way from the other to a present node. The index is twice the edge plus that end.
const DEAD_END: u32 = 3;
/// No way joins two present nodes.
const SPLIT: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Any,
    /// The nodes form a cycle, so no single node may separate two others.
    Cycle,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    node: u32,
    /// The edge that led here.
    edge: u32,
    next_link: u32,
    /// The lowest rank that the subtree has an edge to.
    low: u32,
    /// The present nodes in the subtree.
    present: u32,
}

/// The node or edge that an explanation treats as missing.
#[derive(Clone, Copy, Default)]
struct Gap {
    node: Option<u32>,
    edge: Option<u32>,
}

impl Gap {
    fn spares(self, link: &Link) -> bool {
        self.node != Some(link.to) && self.edge != Some(link.edge)
    }
}

/// Ranks of nodes that the pass has not entered. Visited nodes count up from 1.
const UNVISITED: u32 = 0;
const ABSENT: u32 = u32::MAX;

pub struct Connected {
    network: Arc<Network>,
    shape: Shape,
    // Buffers.
    ranks: Vec<u32>,
    stack: Vec<Visit>,
    findings: Vec<(Lit, Tag)>,
    near: Flood,
    far: Flood,
}

impl Connected {
    pub fn new(network: Arc<Network>, shape: Shape) -> Self {
        let (near, far, ranks) = (Flood::new(&network), Flood::new(&network), vec![0; network.nodes.len()]);
        Self { network, shape, ranks, stack: Vec::new(), findings: Vec::new(), near, far }
    }

    /// Ranks what `root` can reach and notes what the bottlenecks force. Returns how many present nodes it met. As in
    /// Tarjan's search for articulation points, a subtree with no edge above its parent can be left only through that
    /// parent. If it holds a present node, the parent is needed to join it to `root`, and so is the edge if it is the only
    /// one. A cycle enters and leaves by different nodes, so it lies wholly on one side of such a parent.
    fn explore(&mut self, store: &Store, root: u32, all_present: u32) -> Result<u32, Conflict> {
        let network = &*self.network;
        let mut rank = 1;
        let mut visit = Visit { node: root, edge: u32::MAX, next_link: 0, low: rank, present: 1 };
        self.ranks[root as usize] = rank;
        self.stack.clear();
        'descend: loop {
            for link in &network.links(visit.node)[visit.next_link as usize..] {
                visit.next_link += 1;
                let is_shut = store.is_false(link.when) | (link.edge == visit.edge);
                let seen = if is_shut { ABSENT } else { self.ranks[link.to as usize] };
                if seen == UNVISITED {
                    rank += 1;
                    self.ranks[link.to as usize] = rank;
                    self.stack.push(visit);
                    let present = u32::from(store.is_true(network.node(link.to)));
                    visit = Visit { node: link.to, edge: link.edge, next_link: 0, low: rank, present };
                    continue 'descend;
                }
                visit.low = visit.low.min(seen);
            }
            let Some(parent) = self.stack.pop() else { return Ok(visit.present) };
            let (gate, gate_rank) = (network.node(parent.node), self.ranks[parent.node as usize]);
            if visit.low >= gate_rank {
                let edge = network.edges[visit.edge as usize];
                let parts_off_present = all_present > visit.present + u32::from(store.is_true(gate));
                let bottleneck = Tag::new(BOTTLENECK, parent.node as usize);
                match (self.shape, visit.present > 0) {
                    (Shape::Cycle, true) if parts_off_present => return Err(Conflict::Broken(bottleneck)),
                    (Shape::Cycle, false) if parts_off_present => {
                        let index = 2 * visit.edge as usize + usize::from(edge.ends[1] == parent.node);
                        self.findings.push((!network.node(visit.node), Tag::new(DEAD_END, index)));
                    }
                    (Shape::Any, true) => {
                        self.findings.push((gate, bottleneck));
                        if visit.low > gate_rank {
                            self.findings.push((edge.when, Tag::new(BRIDGE, visit.edge as usize)));
                        }
                    }
                    _ => {}
                }
            }
            visit = Visit { low: parent.low.min(visit.low), present: parent.present + visit.present, ..parent };
        }
    }

    fn flood_near(&mut self, start: u32, gap: Gap, why: &Reason) {
        self.near.reset();
        self.near.fill(&self.network, start, |link| gap.spares(link) && self.network.is_possible(why, link));
    }

    fn present_beyond_near(&self, gap: Gap, why: &Reason) -> Option<u32> {
        self.network.oldest_present(why, |node| !self.near.has(node) && gap.node != Some(node))
    }

    /// Cites a present node outside the near flood, and those parts of the flood's border that face it. Any way from
    /// the flood to that node would cross the border at a cited place, or use the gap.
    fn cite_border(&mut self, gap: Gap, why: &mut Reason) {
        let (network, near) = (&*self.network, &self.near);
        let Some(outside) = self.present_beyond_near(gap, why) else { return };
        why.cite(network.node(outside));
        self.far.reset();
        self.far.fill(network, outside, |link| {
            let node = network.node(link.to);
            if !gap.spares(link) || why.is_never(link.when) || why.is_never(node) {
                return false;
            }
            if near.has(link.to) {
                why.cite(!link.when);
                return false;
            }
            let touches = |next: &Link| near.has(next.to) && gap.spares(next) && !why.is_false(next.when);
            let is_border = network.links(link.to).iter().any(touches);
            if is_border {
                why.cite(!node);
            }
            !is_border
        });
    }

    /// Cites two present nodes that only the gap could join, and the border around the one with less room.
    fn cite_separation(&mut self, gap: Gap, why: &mut Reason) {
        let Some(mut inside) = self.network.oldest_present(why, |node| gap.node != Some(node)) else { return };
        self.flood_near(inside, gap, why);
        let room = self.near.order.len();
        if let Some(other) = self.present_beyond_near(gap, why) {
            self.flood_near(other, gap, why);
            if self.near.order.len() <= room {
                inside = other;
            } else {
                self.flood_near(inside, gap, why);
            }
        }
        why.cite(self.network.node(inside));
        self.cite_border(gap, why);
    }
}

impl Propagator for Connected {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(&self.network.nodes);
        lits.extend(self.network.edges.iter().map(|edge| edge.when));
    }

    fn awaits(&self, lits: &mut Vec<Lit>) {
        lits.extend(&self.network.nodes);
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        self.network.work()
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (mut root, mut present) = (0, 0);
        for (node, (&lit, rank)) in self.network.nodes.iter().zip(&mut self.ranks).enumerate().rev() {
            *rank = if store.is_false(lit) { ABSENT } else { UNVISITED };
            root = if store.is_true(lit) { node as u32 } else { root };
            present += u32::from(store.is_true(lit));
        }
        if present == 0 {
            return Ok(());
        }
        self.findings.clear();
        if self.explore(store, root, present)? < present {
            return Err(Conflict::Broken(Tag::new(SPLIT, 0)));
        }
        if !enforced {
            return Ok(());
        }
        for (node, _) in self.ranks.iter().enumerate().filter(|&(_, &rank)| rank == UNVISITED) {
            store.narrow(!self.network.nodes[node], Tag::new(STRANDED, node))?;
        }
        self.findings.iter().try_for_each(|&(lit, tag)| store.narrow(lit, tag))
    }

    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        let index = tag.index() as u32;
        let (start, gap) = match tag.kind() {
            STRANDED => (index, Gap::default()),
            DEAD_END => {
                let (ends, gate) = (self.network.edges[tag.index() / 2].ends, tag.index() % 2);
                (ends[1 - gate], Gap { node: Some(ends[gate]), edge: None })
            }
            kind => {
                let gap = Gap { node: (kind == BOTTLENECK).then_some(index), edge: (kind == BRIDGE).then_some(index) };
                return self.cite_separation(gap, why);
            }
        };
        self.flood_near(start, gap, why);
        self.cite_border(gap, why);
    }
}
