//! Sums over variables that the solver chooses, and what follows when those variables also differ.

use super::Builder;
use super::combinations::combinations;
use super::graphs::Extent;
use crate::mask::{below, top};
use crate::propagators::{Count, DistinctAmong, Network, Reach};
use crate::state::View;
use crate::{Constraint, GraphId, Lit, Lookup, Mask, Term, Values, Var, bits};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Larger numbers could overflow when those of all nodes are added.
const LARGEST_ADDED_UP: i64 = 1 << 50;

/// The most nodes that a variable can count.
const MAX_SIZE: usize = 63;

/// Every two areas cost a clause for each node, so only this many are kept apart.
const MAX_KEPT_APART: usize = 48;

/// An area with a total.
struct SummedArea<'a> {
    graph: GraphId,
    values: &'a [Lookup],
    totals: RangeInclusive<i64>,
    extent: Extent,
}

/// Values that stand for the same number in every variable, and the sets of them that reach a total.
struct ValueSets {
    values: Mask,
    numbers: [i64; 64],
    totals: RangeInclusive<i64>,
    /// Missing if there are too many.
    combinations: Option<Vec<Mask>>,
}

impl ValueSets {
    fn new<'a>(
        builder: &Builder,
        lookups: impl Iterator<Item = &'a Lookup>,
        totals: &RangeInclusive<i64>,
    ) -> Option<Self> {
        let (mut values, mut numbers): (Mask, _) = (0, [0; 64]);
        for lookup in lookups {
            for bit in bits(builder.domain(lookup.var)) {
                let number = lookup.values.at(bit);
                if values >> bit & 1 != 0 && numbers[bit as usize] != number || number.abs() > LARGEST_ADDED_UP {
                    return None;
                }
                (values, numbers[bit as usize]) = (values | 1 << bit, number);
            }
        }
        let combinations = combinations(values, |bit| numbers[bit as usize], 0..=64, totals);
        (values != !0).then(|| Self { values, numbers, totals: totals.clone(), combinations })
    }

    /// The sizes that a set may have, and size 0.
    fn sizes(&self) -> Mask {
        let any = below(self.values.count_ones() + 1);
        self.combinations.as_ref().map_or(any, |sets| sets.iter().fold(1, |sizes, set| sizes | 1 << set.count_ones()))
    }
}

impl Builder {
    /// Posts that chosen members differ if `distinct` holds, and are one of the `sets` if `active` does too.
    /// Returns a variable whose bit is their number. None may be chosen while only `distinct` holds.
    fn chosen_cage(&mut self, distinct: Lit, active: Lit, members: Vec<(Lit, Var)>, sets: &ValueSets) -> Var {
        let held = self.hidden_bools(sets.values);
        let size = self.hidden_var(sets.sizes());
        self.add(distinct, Count::equal_to(members.iter().map(|member| member.0).collect(), size));
        if let Some(combinations) = &sets.combinations {
            let vars: Vec<Var> =
                [size].into_iter().chain(bits(sets.values).map(|bit| held[bit as usize].var)).collect();
            let row = |&set: &Mask| {
                [1 << set.count_ones()].into_iter().chain(bits(sets.values).map(move |bit| 1 << (set >> bit & 1)))
            };
            let cells: Vec<Mask> = combinations.iter().flat_map(row).collect();
            self.table(active, &vars, cells.chunks(vars.len()));
        } else {
            let lookup = |bit: usize| Lookup {
                var: held[bit].var,
                values: Values::Affine { scale: sets.numbers[bit], offset: 0 },
            };
            let terms: Vec<Term> =
                bits(sets.values).map(|bit| Term { when: Lit::TRUE, value: lookup(bit as usize) }).collect();
            self.sum(active, &terms, *sets.totals.start(), *sets.totals.end());
            self.add(distinct, Count::equal_to(held.clone(), size));
        }
        self.add(distinct, DistinctAmong::new(members, held));
        size
    }

    /// The values of the area differ, so they are one of the sets that make the total.
    fn distinct_area_sum(
        &mut self,
        active: Lit,
        network: &Network,
        root: u32,
        values: &[Lookup],
        sets: &ValueSets,
    ) -> Extent {
        let extent = self.extent(active, network, root, top(sets.sizes()) as usize);
        let members =
            extent.nodes.iter().zip(&extent.network.nodes).map(|(&node, &inside)| (inside, values[node as usize].var));
        let size = self.chosen_cage(Lit::TRUE, active, members.collect(), sets);
        self.add(Lit::TRUE, Reach::new(extent.network.clone(), size, 0));
        extent
    }

    /// If every node adds something, the total bounds the area's size, and so its reach.
    fn plain_area_sum(
        &mut self,
        active: Lit,
        network: &Network,
        root: u32,
        values: &[Lookup],
        totals: &RangeInclusive<i64>,
    ) -> Extent {
        let numbers =
            || values.iter().flat_map(|lookup| bits(self.domain(lookup.var)).map(|bit| lookup.values.at(bit)));
        let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let max_size =
            if least > 0 { (totals.end() / least).clamp(0, values.len() as i64) as usize } else { values.len() };
        let extent = self.extent(active, network, root, max_size);
        let inside = &extent.network.nodes;
        let term = |(&node, &when): (&u32, &Lit)| Term { when, value: values[node as usize].clone() };
        let terms: Vec<Term> = extent.nodes.iter().zip(inside).map(term).collect();
        self.sum(active, &terms, *totals.start(), *totals.end());
        if least > 0 && max_size <= MAX_SIZE {
            let min_size =
                (*totals.start()).clamp(0, i64::MAX / 2).cast_unsigned().div_ceil(most.cast_unsigned()).min(64);
            let size = self.hidden_var(below(max_size as u32 + 1) & !below(min_size as u32) | 1);
            self.add(Lit::TRUE, Count::equal_to(inside.clone(), size));
            self.add(Lit::TRUE, Reach::new(extent.network.clone(), size, 0));
        }
        extent
    }
}

/// Matches sums and regions with the constraints that make their variables differ.
pub struct Areas<'a> {
    networks: &'a [Arc<Network>],
    distinct_areas: Vec<(Lit, GraphId, &'a [Var])>,
    distinct_choices: Vec<(Lit, &'a [(Lit, Var)])>,
    summed: Vec<SummedArea<'a>>,
}

impl<'a> Areas<'a> {
    pub fn new(constraints: &'a [(Lit, Constraint)], networks: &'a [Arc<Network>]) -> Self {
        let mut areas = Self { networks, distinct_areas: Vec::new(), distinct_choices: Vec::new(), summed: Vec::new() };
        for (guard, constraint) in constraints {
            match constraint {
                Constraint::AreasDistinct { graph, vars } => areas.distinct_areas.push((*guard, *graph, vars)),
                Constraint::DistinctAmong(members) => areas.distinct_choices.push((*guard, members)),
                _ => {}
            }
        }
        areas
    }

    fn are_same(&self, first: GraphId, second: GraphId) -> bool {
        let (one, other) = (&self.networks[first.0 as usize], &self.networks[second.0 as usize]);
        first == second || one.nodes == other.nodes && one.edges == other.edges
    }

    pub fn sum(
        &mut self,
        builder: &mut Builder,
        guard: Lit,
        graph: GraphId,
        root: u32,
        values: &'a [Lookup],
        totals: RangeInclusive<i64>,
    ) {
        let network = &*self.networks[graph.0 as usize];
        if !totals.contains(&0) {
            builder.clause(guard, [network.node(root)]);
        }
        let matches = |&&(_, other, vars): &&(Lit, GraphId, &[Var])| {
            self.are_same(graph, other) && vars.iter().eq(values.iter().map(|lookup| &lookup.var))
        };
        let distinct =
            self.distinct_areas.iter().filter(matches).min_by_key(|found| (found.0 != Lit::TRUE, found.0 != guard));
        let cage =
            distinct.and_then(|&(distinct, ..)| Some((distinct, ValueSets::new(builder, values.iter(), &totals)?)));
        // The plain form stands in wherever the variables need not differ.
        let distinct = cage.as_ref().map_or(Lit::FALSE, |cage| cage.0);
        for (when, sets) in [(distinct, cage.as_ref().map(|cage| &cage.1)), (!distinct, None)] {
            let active = builder.all_of(&[guard, when, network.node(root)]);
            let extent = match sets {
                _ if active == Lit::FALSE => continue,
                Some(sets) => builder.distinct_area_sum(active, network, root, values, sets),
                None => builder.plain_area_sum(active, network, root, values, &totals),
            };
            self.summed.push(SummedArea { graph, values, totals: totals.clone(), extent });
        }
    }

    /// Two areas whose totals cannot be equal share no node.
    pub fn keep_unequal_totals_apart(&self, builder: &mut Builder) {
        for (index, first) in self.summed.iter().enumerate().take(MAX_KEPT_APART) {
            let mut inside_first = vec![Lit::FALSE; first.values.len()];
            first
                .extent
                .nodes
                .iter()
                .zip(&first.extent.network.nodes)
                .for_each(|(&node, &lit)| inside_first[node as usize] = lit);
            for second in &self.summed[..index] {
                let differ = first.totals.end() < second.totals.start() || second.totals.end() < first.totals.start();
                if differ && self.are_same(first.graph, second.graph) && first.values == second.values {
                    for (&node, &inside) in second.extent.nodes.iter().zip(&second.extent.network.nodes) {
                        builder.clause(inside, [!inside_first[node as usize]]);
                    }
                }
            }
        }
    }

    /// Adds a cage for a sum whose terms are just the members of a `DistinctAmong`.
    pub fn match_chosen_sum(&self, builder: &mut Builder, guard: Lit, terms: &[Term], totals: RangeInclusive<i64>) {
        for &(distinct, members) in self.distinct_choices.iter().filter(|(_, members)| members.len() == terms.len()) {
            let (mut members, mut summed) =
                (members.to_vec(), terms.iter().map(|term| (term.when, term.value.var)).collect::<Vec<_>>());
            members.sort_unstable();
            summed.sort_unstable();
            if members == summed
                && let Some(sets) = ValueSets::new(builder, terms.iter().map(|term| &term.value), &totals)
            {
                let both = builder.all_of(&[guard, distinct]);
                builder.chosen_cage(both, both, members, &sets);
                return;
            }
        }
    }

    /// Regions whose values differ are houses whose members are chosen by their labels.
    pub fn match_regions(
        &self,
        builder: &mut Builder,
        guard: Lit,
        graph: GraphId,
        labels: &[Var],
        count: u32,
        size: Option<u32>,
    ) {
        for &(distinct, _, vars) in self.distinct_areas.iter().filter(|found| self.are_same(graph, found.1)) {
            let (both, values) = (builder.all_of(&[guard, distinct]), builder.union(vars));
            let is_full = size == Some(values.count_ones())
                || u64::from(count) * u64::from(values.count_ones()) == vars.len() as u64;
            let held =
                (0..64 - values.leading_zeros()).map(|bit| if values >> bit & 1 != 0 { Lit::TRUE } else { Lit::FALSE });
            let held: Vec<Lit> = held.filter(|_| is_full).collect();
            for label in 0..count.min(64) {
                let members = labels.iter().zip(vars).map(|(labelled, &var)| (labelled.is(label), var));
                builder.add(both, DistinctAmong::new(members.collect(), held.clone()));
            }
        }
    }
}
