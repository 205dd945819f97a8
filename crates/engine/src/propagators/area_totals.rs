//! Each node has a number that is the total of its area. Clauses keep joined nodes' numbers equal, and those of absent
//! nodes at 0; this ties them to the values.
//!
//! Nodes that are surely joined make a *part*, whose least values bound the total from below. Nodes that may be joined
//! make a *room*, whose greatest values bound it from above.

use super::network::Link;
use super::{Flood, Ladder, Network, Propagation, Propagator, Summand, Tag, Tier};
use crate::mask::{select, top};
use crate::state::{Reason, Store, View};
use crate::{Lit, bits};
use std::sync::Arc;

/// The node's part adds up to more than the lost totals.
const AT_LEAST: u32 = 0;
/// The node's part has no room for the lost values.
const VALUE_TOO_HIGH: u32 = 1;
/// The node, or the edge, would make a part with too large a total.
const NODE_APART: u32 = 2;
const EDGE_APART: u32 = 3;
/// The node's room adds up to less than the lost totals.
const AT_MOST: u32 = 4;
/// The node's room cannot make its total with the lost values.
const VALUE_TOO_LOW: u32 = 5;
/// A part must grow, and can only by this edge, or only to its far node. The index is twice the edge plus the near end.
const EXIT_EDGE: u32 = 6;
const EXIT_NODE: u32 = 7;

/// Stands for the bound of a total that may fill its ladder, and so be any larger number.
const UNBOUNDED: i64 = i64::MAX / 4;

/// What some joined nodes add up to at least, and may add up to at most.
#[derive(Clone, Copy, Default)]
struct Part {
    least: i64,
    limit: i64,
    /// The last node that it was joined to on trial.
    tried_with: u32,
}

pub struct AreaTotals {
    network: Arc<Network>,
    /// None has a gate or a negative number.
    values: Vec<Summand>,
    totals: Vec<Ladder>,
    // Buffers.
    ranges: Vec<(i64, i64)>,
    parts: Vec<Part>,
    sure: Flood,
    possible: Flood,
}

impl AreaTotals {
    pub fn new(network: Arc<Network>, values: Vec<Summand>, totals: Vec<Ladder>) -> Self {
        let (sure, possible, len) = (Flood::new(&network), Flood::new(&network), values.len());
        Self { network, values, totals, ranges: vec![(0, 0); len], parts: vec![Part::default(); len], sure, possible }
    }

    #[inline]
    fn bounds(&self, view: &impl View, node: u32) -> (i64, i64) {
        let total = &self.totals[node as usize];
        let (low, high) = total.range(|var| view.domain(var));
        (low, if high == total.capacity() { UNBOUNDED } else { high })
    }

    fn value_range(&self, view: &impl View, node: u32) -> (i64, i64) {
        self.values[node as usize].range(|var| view.domain(var))
    }

    fn limit_value(&self, store: &mut Store, node: u32, kind: u32, test: impl Fn(i64) -> bool) -> Propagation {
        let value = &self.values[node as usize];
        let kept = select(store.domain(value.var), |bit| test(value.at(bit)));
        store.narrow(value.var.within(kept), Tag::new(kind, node as usize))
    }

    /// Finds the parts, and what follows from each alone.
    fn survey_parts(&mut self, store: &mut Store) -> Propagation {
        self.sure.reset();
        for start in self.network.node_ids() {
            if self.sure.has(start) || !store.is_true(self.network.node(start)) {
                continue;
            }
            let pool = self.sure.fill(&self.network, start, |link| self.network.is_sure(store, link));
            let ranges = self.sure.order[pool.clone()].iter().map(|&node| self.ranges[node as usize]);
            let (least, most) = ranges.fold((0, 0), |(least, most), (low, high)| (least + low, most + high));
            let (total, (needed, limit)) = (&self.totals[start as usize], self.bounds(store, start));
            self.parts[pool.start] = Part { least, limit, tried_with: u32::MAX };
            if least > needed {
                store.narrow(total.at_least(least.min(total.capacity())), Tag::new(AT_LEAST, start as usize))?;
            }
            for &node in self.sure.order[pool.clone()].iter().filter(|_| most > limit) {
                let highest = self.ranges[node as usize].0 + limit - least;
                self.limit_value(store, node, VALUE_TOO_HIGH, |number| number <= highest)?;
            }
            if most < needed {
                self.grow(store, pool)?;
                self.look_for_room(store, start, needed)?;
            }
        }
        Ok(())
    }

    /// The part is too small for its total, so it takes one of its exits.
    fn grow(&self, store: &mut Store, pool: std::ops::Range<usize>) -> Propagation {
        let network = &*self.network;
        let links = self.sure.order[pool.clone()].iter().flat_map(|&node| network.links(node));
        let mut exits =
            links.filter(|link| self.sure.pool(link.to) != Some(pool.start) && network.is_possible(store, link));
        let Some(exit) = exits.next() else { return Ok(()) };
        let is_alone = exits.clone().next().is_none();
        if exits.all(|other| other.to == exit.to) {
            let index = 2 * exit.edge as usize + usize::from(network.edges[exit.edge as usize].ends[0] == exit.to);
            store.narrow(network.node(exit.to), Tag::new(EXIT_NODE, index))?;
            store.narrow(if is_alone { exit.when } else { Lit::TRUE }, Tag::new(EXIT_EDGE, index))?;
        }
        Ok(())
    }

    /// An area has only nodes that can share its total, and those must be enough for it.
    fn look_for_room(&mut self, store: &mut Store, start: u32, needed: i64) -> Propagation {
        let total = &self.totals[start as usize];
        let (own, mut most) = (store.domain(total.rungs[0]), self.ranges[start as usize].1);
        if top(own) >= total.height {
            return Ok(());
        }
        self.possible.reset();
        self.possible.fill(&self.network, start, |link| {
            let shares = || store.domain(self.totals[link.to as usize].rungs[0]) & own != 0;
            let joins = most < needed && self.network.is_possible(store, link) && shares();
            most += if joins { self.ranges[link.to as usize].1 } else { 0 };
            joins
        });
        if most < needed { store.narrow(total.at_most(most), Tag::new(AT_MOST, start as usize)) } else { Ok(()) }
    }

    /// An open node or edge would, if present, make one part of those that it touches.
    fn keep_apart(&mut self, store: &mut Store) -> Propagation {
        let network = &*self.network;
        for node in network.node_ids() {
            if self.sure.has(node) || store.is_false(network.node(node)) {
                continue;
            }
            let (mut least, mut limit) = (self.ranges[node as usize].0, self.bounds(store, node).1);
            for link in network.links(node).iter().filter(|link| store.is_true(link.when)) {
                let Some(part) = self.sure.pool(link.to).map(|pool| &mut self.parts[pool]) else { continue };
                if std::mem::replace(&mut part.tried_with, node) != node {
                    (least, limit) = (least + part.least, limit.min(part.limit));
                }
            }
            if least > limit {
                store.narrow(!network.node(node), Tag::new(NODE_APART, node as usize))?;
            }
        }
        for (index, edge) in network.edges.iter().enumerate() {
            let [Some(first), Some(second)] = edge.ends.map(|end| self.sure.pool(end)) else { continue };
            let [one, other] = [first, second].map(|pool| self.parts[pool]);
            if first != second && one.least + other.least > one.limit.min(other.limit) {
                store.narrow(!edge.when, Tag::new(EDGE_APART, index))?;
            }
        }
        Ok(())
    }

    fn survey_rooms(&mut self, store: &mut Store) -> Propagation {
        self.possible.reset();
        for start in self.network.node_ids() {
            if self.possible.has(start) || store.is_false(self.network.node(start)) {
                continue;
            }
            let room = self.possible.fill(&self.network, start, |link| self.network.is_possible(store, link));
            let room = &self.possible.order[room];
            let most: i64 = room.iter().map(|&node| self.ranges[node as usize].1).sum();
            for &node in room {
                store.narrow(self.totals[node as usize].at_most(most), Tag::new(AT_MOST, node as usize))?;
                let (low, high) = self.ranges[node as usize];
                let lowest = if low < high { self.bounds(store, node).0 - (most - high) } else { low };
                if lowest > low {
                    self.limit_value(store, node, VALUE_TOO_LOW, |number| number >= lowest)?;
                }
            }
        }
        Ok(())
    }

    /// Floods the part that `start` is in, or would be in with the `supposed` edge.
    fn flood_part(&mut self, start: u32, supposed: Option<u32>, why: &Reason) {
        self.sure.reset();
        self.sure.fill(&self.network, start, |link| Some(link.edge) == supposed || self.network.is_sure(why, link));
    }

    /// Cites the nearest nodes of the part, after the first `skipped`, whose least values add up to `needed`.
    fn cite_least(&self, mut needed: i64, skipped: usize, supposed: Option<u32>, why: &mut Reason) {
        for &node in &self.sure.order[skipped..] {
            let low = self.value_range(why, node).0.min(needed);
            if low > 0 {
                self.values[node as usize].cite_passing(|number| number >= low, why);
                self.sure.cite_way_back(&self.network, node, supposed, why);
                needed -= low;
            }
        }
        debug_assert!(needed <= 0, "a part only grows");
    }

    /// Cites the tightest limit on the part's total, and nodes that pass it when `extra` is added for the `skipped`.
    fn cite_excess(&self, extra: i64, skipped: usize, supposed: Option<u32>, why: &mut Reason) {
        let limits = self.sure.order.iter().map(|&node| (self.bounds(why, node).1, node));
        let Some((limit, node)) = limits.min_by_key(|it| it.0) else { return };
        why.cite(self.totals[node as usize].at_most(limit));
        self.sure.cite_way_back(&self.network, node, supposed, why);
        self.cite_least(limit + 1 - extra, skipped, supposed, why);
    }

    /// Cites the walls of the room of `start`, and that its nodes after the first `skipped` add up to at most `most`.
    /// For a link, `barrier` gives a literal that shuts it, and that is cited; or false if it is only supposed shut.
    fn cite_room(
        &mut self,
        start: u32,
        most: i64,
        skipped: usize,
        barrier: impl Fn(&Link) -> Option<Lit>,
        why: &mut Reason,
    ) {
        let network = &*self.network;
        let is_barred = |link: &Link, why: &Reason| barrier(link).filter(|&lit| lit == Lit::FALSE || why.is_true(lit));
        self.possible.reset();
        self.possible.fill(network, start, |link| network.is_possible(why, link) && is_barred(link, why).is_none());
        let room = &self.possible.order;
        for link in room.iter().flat_map(|&node| network.links(node)).filter(|link| !self.possible.has(link.to)) {
            match is_barred(link, why) {
                Some(Lit::FALSE) => {}
                Some(lit) if network.is_possible(why, link) => why.cite(lit),
                _ => why.cite_either(!network.node(link.to), !link.when),
            }
        }
        let mut slack = most - room[skipped..].iter().map(|&node| self.value_range(why, node).1).sum::<i64>();
        debug_assert!(slack >= 0, "a room only shrinks");
        for &node in &room[skipped..] {
            let (value, high) = (&self.values[node as usize], self.value_range(why, node).1);
            let highest = value.range(|var| why.root(var)).1.min(high + slack);
            slack -= highest - high;
            value.cite_passing(|number| number <= highest, why);
        }
    }

    /// Cites the greatest lower bound in the part of `start`, and gives it.
    fn cite_need(&mut self, start: u32, why: &mut Reason) -> i64 {
        self.flood_part(start, None, why);
        let needs = self.sure.order.iter().rev().map(|&node| (self.bounds(why, node).0, node));
        let Some((needed, node)) = needs.max_by_key(|it| it.0) else { return 0 };
        why.cite(self.network.node(start));
        why.cite(self.totals[node as usize].at_least(needed));
        self.sure.cite_way_back(&self.network, node, None, why);
        needed
    }
}

impl Propagator for AreaTotals {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.network.nodes.iter().map(|node| node.var.within(!0)));
        lits.extend(self.network.edges.iter().map(|edge| edge.when.var.within(!0)));
        lits.extend(self.totals.iter().flat_map(|total| total.rungs.iter()).map(|rung| rung.within(!0)));
        self.values.iter().for_each(|value| value.interests(lits));
    }

    fn awaits(&self, lits: &mut Vec<Lit>) {
        self.values.iter().for_each(|value| value.awaits([true; 2], lits));
    }

    fn tier(&self) -> Tier {
        Tier::Costly
    }

    fn work(&self, _interests: usize) -> usize {
        3 * self.network.work()
    }

    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        if !enforced {
            return Ok(());
        }
        for node in self.network.node_ids() {
            self.ranges[node as usize] = self.value_range(store, node);
        }
        self.survey_parts(store)?;
        self.keep_apart(store)?;
        self.survey_rooms(store)
    }

    /// Parts only grow and rooms only shrink, so a fresh flood shows at least what the deduction saw.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let (network, node) = (self.network.clone(), tag.index() as u32);
        let numbers = |value: &Summand| bits(gone.mask).map(|bit| value.at(bit)).collect::<Vec<_>>();
        match tag.kind() {
            AT_LEAST => {
                why.cite(network.node(node));
                self.flood_part(node, None, why);
                let highest = self.totals[node as usize].base_of(gone.var) + i64::from(top(gone.mask));
                self.cite_least(highest + 1, 0, None, why);
            }
            VALUE_TOO_HIGH => {
                why.cite(network.node(node));
                self.flood_part(node, None, why);
                self.cite_excess(numbers(&self.values[node as usize]).into_iter().min().unwrap_or(0), 1, None, why);
            }
            NODE_APART => {
                self.flood_part(node, None, why);
                self.cite_excess(0, 0, None, why);
            }
            EDGE_APART => {
                let ends = network.edges[tag.index()].ends;
                ends.iter().for_each(|&end| why.cite(network.node(end)));
                self.flood_part(ends[0], Some(node), why);
                self.cite_excess(0, 0, Some(node), why);
            }
            AT_MOST => {
                let own = &self.totals[node as usize];
                let (base, height) = (own.base_of(gone.var), i64::from(own.height));
                // A node whose own total cannot be one of those lost is in no area that has one.
                let rungs = Vec::from_iter(self.totals.iter().map(|total| total.rungs[(base / height) as usize]));
                let lacks = |link: &Link| Some(rungs[link.to as usize].within(!gone.mask));
                self.cite_room(node, base + i64::from(gone.mask.trailing_zeros()) - 1, 0, lacks, why);
            }
            VALUE_TOO_LOW => {
                let (needed, own) = (self.bounds(why, node).0, numbers(&self.values[node as usize]).into_iter().max());
                why.cite(self.totals[node as usize].at_least(needed));
                self.cite_room(node, needed - 1 - own.unwrap_or(0), 1, |_| None, why);
            }
            kind => {
                let (edge, near) = (node / 2, tag.index() % 2);
                let ends = network.edges[edge as usize].ends;
                let needed = self.cite_need(ends[near], why);
                let is_exit =
                    |link: &Link| if kind == EXIT_EDGE { link.edge == edge } else { link.to == ends[1 - near] };
                self.cite_room(ends[near], needed - 1, 0, |link| is_exit(link).then_some(Lit::FALSE), why);
            }
        }
    }
}
