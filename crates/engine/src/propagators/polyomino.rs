//! The present nodes of a small graph are connected, and their number is fixed or is counted by another propagator.
//! Sets of nodes are bit sets.

use super::{Conflict, Network, Propagation, Propagator, Tag, Tier};
use crate::mask::{below, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};
use std::cmp::Ordering;
use std::sync::Arc;

/// Joining the node to a present one would take too many nodes. The index is `MAX_NODES` times that one plus the node.
const TOO_FAR: u32 = 0;
/// Without the node, a present one would be shut in.
const NEEDED: u32 = 1;
/// The node is shut in with too few others, or apart from a present one.
const SHUT_IN: u32 = 2;
const TOO_MANY: u32 = 3;
const NO_ROOM: u32 = 4;

const MAX_NODES: usize = u128::BITS as usize;

type Nodes = u128;

#[inline]
fn members(nodes: Nodes) -> impl Iterator<Item = usize> {
    bits(nodes as u64).chain(bits((nodes >> 64) as u64).map(|bit| bit + 64)).map(|node| node as usize)
}

/// For each node its neighbours, whatever the literals of the edges.
pub struct Neighbours([Nodes; MAX_NODES]);

impl Neighbours {
    /// Gives nothing if the network is too large.
    pub fn of(network: &Network) -> Option<Arc<Self>> {
        (network.nodes.len() <= MAX_NODES).then_some(())?;
        let mut sets = [0; MAX_NODES];
        for node in network.node_ids() {
            sets[node as usize] = network.links(node).iter().fold(0, |set, link| set | 1 << link.to);
        }
        Some(Arc::new(Self(sets)))
    }

    #[inline]
    fn around(&self, nodes: Nodes) -> Nodes {
        members(nodes).fold(0, |around, node| around | self.0[node % MAX_NODES])
    }

    /// `start` with all that it reaches through `within`, and the neighbours of those.
    #[inline]
    fn flood(&self, start: Nodes, within: Nodes) -> (Nodes, Nodes) {
        let (mut reached, mut fresh, mut around) = (start, start, 0);
        while fresh != 0 {
            around |= self.around(fresh);
            fresh = around & within & !reached;
            reached |= fresh;
        }
        (reached, around)
    }
}

/// What a node reaches by ever more steps, where entering a `free` node takes none.
struct Ripple<'a> {
    neighbours: &'a Neighbours,
    free: Nodes,
    reached: Nodes,
    /// The nodes next to those, possible or not.
    rim: Nodes,
}

impl<'a> Ripple<'a> {
    #[inline]
    fn new(neighbours: &'a Neighbours, start: usize, free: Nodes) -> Self {
        let mut ripple = Self { neighbours, free, reached: 0, rim: 1 << start };
        ripple.step(!0);
        ripple
    }

    #[inline]
    fn step(&mut self, possible: Nodes) {
        let (fresh, around) = self.neighbours.flood(self.rim & possible, self.free & !self.reached);
        self.reached |= fresh;
        self.rim = around & !self.reached;
    }
}

pub struct Polyomino {
    nodes: Vec<Lit>,
    neighbours: Arc<Neighbours>,
    /// They number `offset` plus the bit of `size`, which is at least 1.
    size: Var,
    offset: u32,
}

impl Polyomino {
    pub fn new(nodes: Vec<Lit>, neighbours: Arc<Neighbours>, size: Var, offset: u32) -> Self {
        Self { nodes, neighbours, size, offset }
    }

    fn least(&self, view: &impl View) -> u32 {
        self.offset + view.domain(self.size).trailing_zeros()
    }

    fn most(&self, view: &impl View) -> u32 {
        self.offset + top(view.domain(self.size))
    }

    fn cite_more_than(&self, count: u32, why: &mut Reason) {
        why.cite(self.size.within(!below((count + 1).saturating_sub(self.offset))));
    }

    fn cite_most(&self, why: &mut Reason) {
        why.cite(self.size.within(below(top(why.domain(self.size)) + 1)));
    }

    /// The nodes that are present, and those that may be.
    #[inline]
    fn census(&self, domain: impl Fn(Var) -> Mask) -> (Nodes, Nodes) {
        let (mut sure, mut possible) = (0, 0);
        for (half, nodes) in self.nodes.chunks(64).enumerate() {
            let (mut own_sure, mut own_possible) = (0_u64, 0_u64);
            for lit in nodes.iter().rev() {
                own_sure = own_sure << 1 | u64::from(domain(lit.var) & !lit.mask == 0);
                own_possible = own_possible << 1 | u64::from(domain(lit.var) & lit.mask != 0);
            }
            sure |= Nodes::from(own_sure) << (64 * half);
            possible |= Nodes::from(own_possible) << (64 * half);
        }
        (sure, possible)
    }

    /// A connected set lies within one room of possible nodes, which must be large enough for it.
    fn drop_small_rooms(&self, store: &mut Store, mut possible: Nodes) -> Propagation {
        if possible == 0 {
            return Err(Conflict::Broken(Tag::new(NO_ROOM, 0)));
        }
        let least = self.least(store);
        while possible != 0 {
            let (room, _) = self.neighbours.flood(1 << possible.trailing_zeros(), possible);
            possible &= !room;
            for node in members(room).filter(|_| room.count_ones() < least) {
                store.narrow(!self.nodes[node], Tag::new(SHUT_IN, node))?;
            }
        }
        Ok(())
    }

    fn cite(&self, present: Nodes, absent: Nodes, why: &mut Reason) {
        members(present).for_each(|node| why.cite(self.nodes[node]));
        members(absent).for_each(|node| why.cite(!self.nodes[node]));
    }

    /// Cites the walls around `start`, apart from the `gap`, if they leave too little room or keep a present node out.
    fn cite_walls(&self, start: usize, gap: Nodes, (sure, possible): (Nodes, Nodes), why: &mut Reason) -> bool {
        let (room, around) = self.neighbours.flood(1 << start, possible & !gap);
        let (is_small, outside) = (room.count_ones() < self.least(why), sure & !room & !gap);
        if is_small {
            self.cite_more_than(room.count_ones(), why);
        }
        if is_small || outside != 0 {
            self.cite(if is_small { 0 } else { outside & outside.wrapping_neg() }, around & !room & !gap, why);
        }
        is_small || outside != 0
    }

    /// Cites the `counted` nodes, `start` among them, and the first obstacle on each way to `target` that would have
    /// been short enough. Cites nothing, and says so, if there is a way.
    fn cite_distance(&self, start: usize, counted: Nodes, target: usize, possible: Nodes, why: &mut Reason) -> bool {
        let spare = (self.most(why) - counted.count_ones()) as usize;
        let (mut outward, mut rims) = (Ripple::new(&self.neighbours, start, counted), [0; MAX_NODES]);
        for rim in &mut rims[..spare] {
            *rim = outward.rim;
            outward.step(possible);
        }
        if outward.reached >> target & 1 != 0 {
            return false;
        }
        // The target takes a step of its own, unless it is counted.
        let steps = spare + usize::from(counted >> target & 1 != 0);
        let (mut inward, mut obstacles) = (Ripple::new(&self.neighbours, target, counted), 0);
        for rim in rims[..steps].iter().rev() {
            obstacles |= rim & inward.reached & !possible;
            inward.step(!0);
        }
        self.cite(counted & !(1 << target), obstacles, why);
        self.cite_most(why);
        true
    }
}

impl Propagator for Polyomino {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend_from_slice(&self.nodes);
        lits.push(self.size.within(!0));
    }

    fn awaits(&self, lits: &mut Vec<Lit>) {
        lits.extend_from_slice(&self.nodes);
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    /// Each step of a ripple enters at least one node that is not yet present, and only `spare` more can be. So what it
    /// has not reached by then is absent. While it lacks nodes, a single exit must be taken.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        if !enforced {
            return Ok(());
        }
        let (sure, mut possible) = self.census(|var| store.domain(var));
        let least = self.least(store);
        let spare = self.most(store).checked_sub(sure.count_ones()).ok_or(Conflict::Broken(Tag::new(TOO_MANY, 0)))?;
        if sure == 0 {
            return self.drop_small_rooms(store, possible);
        }
        let (mut unvisited, mut needed) = (sure, 0);
        while unvisited != 0 {
            let start = unvisited.trailing_zeros() as usize;
            let mut ripple = Ripple::new(&self.neighbours, start, sure);
            unvisited &= !ripple.reached;
            for _ in 0..spare {
                let exits = ripple.rim & possible;
                if exits == 0 {
                    break;
                }
                if exits.is_power_of_two() && (ripple.reached.count_ones() < least || sure & !ripple.reached != 0) {
                    needed |= exits;
                }
                ripple.step(possible);
            }
            for node in members(possible & !ripple.reached) {
                store.narrow(!self.nodes[node], Tag::new(TOO_FAR, MAX_NODES * start + node))?;
            }
            possible = ripple.reached;
            match possible.count_ones().cmp(&least) {
                Ordering::Less => return Err(Conflict::Broken(Tag::new(SHUT_IN, start))),
                Ordering::Equal => needed |= possible & !sure,
                Ordering::Greater => {}
            }
        }
        members(needed).try_for_each(|node| store.narrow(self.nodes[node], Tag::new(NEEDED, node)))
    }

    /// The reason sees the domains from which the deduction was made, so the ripple that made it can be repeated: if no
    /// smaller reason does, the one from all present nodes must.
    fn explain(&mut self, tag: Tag, _gone: Lit, why: &mut Reason) {
        let (sure, possible) = self.census(|var| why.domain(var));
        let (start, node) = (tag.index() / MAX_NODES, tag.index() % MAX_NODES);
        match tag.kind() {
            _ if sure.count_ones() > self.most(why) => {
                self.cite(sure, 0, why);
                self.cite_most(why);
            }
            TOO_FAR => {
                let possible = possible | 1 << node;
                let alone = |from: usize| from != node && self.cite_distance(from, 1 << from, node, possible, why);
                if !members(sure).any(alone) {
                    self.cite_distance(start, sure, node, possible, why);
                }
            }
            NEEDED => {
                let mut starts = members(sure & !(1 << node));
                let start = starts.find(|&start| self.cite_walls(start, 1 << node, (sure, possible), why));
                start.inspect(|&start| why.cite(self.nodes[start]));
            }
            SHUT_IN => _ = self.cite_walls(node, 0, (sure, possible), why),
            _ => self.nodes.iter().for_each(|&node| why.cite(!node)),
        }
    }

    /// Walls shut in too few nodes only if one of those is present. The other reasons cite their starts themselves.
    fn explain_failure(&mut self, tag: Tag, why: &mut Reason) {
        self.explain(tag, Lit::FALSE, why);
        if tag.kind() == SHUT_IN {
            why.cite(self.nodes[tag.index()]);
        }
    }
}
