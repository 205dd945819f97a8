//! A graph that is divided into a known number of regions, each a connected set of nodes with one label.

use super::Builder;
use super::chosen_sets::{ChosenSet, ValueSets};
use crate::mask::below;
use crate::propagators::{Count, DistinctAmong, Equality, FirstUses, Growth, Neighbours, Network, Polyomino, Reach};
use crate::state::View;
use crate::{Lit, Lookup, Term, Values, Var};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most nodes that a variable can count.
const MAX_SIZE: u32 = 63;

/// What [`Constraint::Regions`](crate::Constraint::Regions) says.
#[derive(Clone, Copy)]
pub struct Labelling<'a> {
    pub labels: &'a [Var],
    pub count: u32,
    pub size: Option<u32>,
    pub anchors: &'a [u32],
}

/// The nodes with one label.
pub struct Region {
    members: Vec<Lit>,
    /// Its bit is their number, if that is not fixed and a variable can hold it.
    size: Option<Var>,
    /// A variable for each node, such that those of the members always differ; and their values.
    digits: Option<(Vec<Var>, ChosenSet)>,
}

impl Labelling<'_> {
    pub fn members(&self, label: u32) -> Vec<Lit> {
        self.labels.iter().map(|var| var.is(label)).collect()
    }

    fn is_possible(&self) -> bool {
        let nodes = self.labels.len() as u64;
        (self.anchors.len() as u64..=nodes.min(64)).contains(&self.count.into())
            && self.size.is_none_or(|size| u64::from(size) * u64::from(self.count) == nodes)
    }
}

impl Builder {
    /// An edge is present exactly if its ends have one label, and the nodes of each label hang together. For the
    /// members of a region, `digits` may give variables that always differ among them.
    pub fn regions(
        &mut self,
        guard: Lit,
        network: &Arc<Network>,
        labelling: Labelling,
        digits: impl Fn(&[Lit]) -> Option<Vec<Var>>,
    ) -> Vec<Region> {
        let Labelling { labels, count, size, anchors } = labelling;
        if !labelling.is_possible() {
            self.clause(guard, []);
            return Vec::new();
        }
        network.nodes.iter().for_each(|&node| self.clause(guard, [node]));
        labels.iter().for_each(|var| self.clause(guard, [var.within(below(count))]));
        (0..).zip(anchors).for_each(|(label, &node)| self.clause(guard, [labels[node as usize].is(label)]));
        for edge in &network.edges {
            let vars = edge.ends.map(|end| labels[end as usize]);
            self.add(guard, Equality { holds: edge.when, vars, is_exact: true });
        }
        if anchors.len() as u32 + 1 < count {
            self.add(guard, FirstUses { labels: labels.to_vec(), free: anchors.len() as u32..count });
        }
        // These reason about parts that have no label yet.
        self.division(guard, network);
        size.inspect(|&size| self.add(guard, Growth::new(network.clone(), size as usize)));
        let neighbours = Neighbours::of(network);
        let regions = Vec::from_iter((0..count).map(|label| {
            let region = self.region(guard, labelling, label, &digits);
            let (sized, offset) = (region.size.or(size.map(|_| Var::CONSTANT)), size.unwrap_or(0));
            if let (Some(sized), Some(neighbours)) = (sized, &neighbours) {
                self.add(guard, Polyomino::new(region.members.clone(), neighbours.clone(), sized, offset));
                return region;
            }
            let own = Arc::new(Network::new(region.members.clone(), network.edges.clone()));
            self.count(guard, region.members.clone(), size.unwrap_or(1), size.unwrap_or(u32::MAX));
            sized.inspect(|&sized| self.add(guard, Reach::new(own.clone(), sized, offset)));
            self.connected(guard, &own);
            region
        }));
        if let Some(sizes) = regions.iter().map(|region| Some(multiple(region.size?, 1))).collect::<Option<Vec<_>>>() {
            self.sum(guard, &sizes, labels.len() as i64, labels.len() as i64);
        }
        regions
    }

    fn region(
        &mut self,
        guard: Lit,
        labelling: Labelling,
        label: u32,
        digits: impl Fn(&[Lit]) -> Option<Vec<Var>>,
    ) -> Region {
        let members = labelling.members(label);
        if labelling.size.is_some() || guard != Lit::TRUE {
            return Region { members, size: None, digits: None };
        }
        let digits = digits(&members).and_then(|vars| {
            let set = self.shared_set(&Vec::from_iter(members.iter().copied().zip(vars.iter().copied())))?;
            Some((vars, set))
        });
        let most = members.len() as u32 + 1 - labelling.count;
        let size = digits.as_ref().map(|(_, set)| set.size).or_else(|| {
            let size = (most <= MAX_SIZE).then(|| self.hidden_var(below(most + 1)))?;
            self.add(Lit::TRUE, Count::equal_to(members.clone(), size));
            Some(size)
        });
        size.inspect(|size| self.clause(Lit::TRUE, [!size.is(0)]));
        Region { members, size, digits }
    }

    /// Regions whose values differ are houses whose members are chosen by their labels.
    pub fn distinct_regions(&mut self, guard: Lit, labelling: Labelling, vars: &[Var]) {
        let values = self.union(vars);
        let is_full = labelling.size == Some(values.count_ones())
            || u64::from(labelling.count) * u64::from(values.count_ones()) == vars.len() as u64;
        let held =
            (0..64 - values.leading_zeros()).map(|bit| if values >> bit & 1 != 0 { Lit::TRUE } else { Lit::FALSE });
        let held: Vec<Lit> = held.filter(|_| is_full).collect();
        for label in 0..labelling.count.min(64) {
            let members: Vec<_> = labelling.members(label).into_iter().zip(vars.iter().copied()).collect();
            if is_full || !self.shared_sets.contains_key(&members) {
                self.add(guard, DistinctAmong::new(members, held.clone()));
            }
        }
    }

    /// The total of `values` over a region, which always has `root`: by its size or its set of values, if those tell.
    pub fn region_sum(
        &mut self,
        guard: Lit,
        region: &Region,
        root: u32,
        values: &[Lookup],
        totals: RangeInclusive<i64>,
    ) {
        let constant = |Lookup { var, values }: &Lookup| (*var == Var::CONSTANT).then(|| values.at(0));
        let mut others = (0..).zip(values).filter(|&(node, _)| node != root).map(|(_, value)| constant(value));
        let each =
            others.next().flatten().filter(|&each| each.abs() < 1 << 50 && others.all(|other| other == Some(each)));
        let terms = if let (Some(size), Some(each)) = (region.size, each) {
            let rest = Lookup { var: size, values: Values::Affine { scale: each, offset: -each } };
            [rest, values[root as usize].clone()].map(|value| Term { when: Lit::TRUE, value }).into()
        } else if let Some((vars, set)) = &region.digits
            && vars.iter().eq(values.iter().map(|value| &value.var))
            && let Some(sets) = ValueSets::new(self, values.iter(), &totals)
        {
            return self.limit_set(guard, set, &sets);
        } else {
            let terms = region.members.iter().zip(values).filter(|(member, _)| !self.is_false(**member));
            Vec::from_iter(terms.map(|(&when, value)| Term { when, value: value.clone() }))
        };
        self.sum(guard, &terms, *totals.start(), *totals.end());
    }
}

fn multiple(var: Var, scale: i64) -> Term {
    Term { when: Lit::TRUE, value: Lookup { var, values: Values::Affine { scale, offset: 0 } } }
}
