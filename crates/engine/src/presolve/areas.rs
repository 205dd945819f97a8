//! Sums over areas, and what follows when their variables also differ.

use super::Builder;
use super::chosen_sets::ValueSets;
use super::graphs::Extent;
use super::regions::{Labelling, Region};
use crate::mask::{below, top};
use crate::propagators::{Count, Ladder, Network, Reach};
use crate::state::View;
use crate::{Constraint, GraphId, Lit, Lookup, Term, Var, bits};
use std::ops::RangeInclusive;
use std::sync::Arc;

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

impl Builder {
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
        let size = self.chosen_cage(active, true, members.collect(), sets);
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
    /// The regions that always have a certain node.
    anchored: Vec<(GraphId, u32, Region)>,
}

impl<'a> Areas<'a> {
    pub fn new(constraints: &'a [(Lit, Constraint)], networks: &'a [Arc<Network>]) -> Self {
        let mut areas = Self {
            networks,
            distinct_areas: Vec::new(),
            distinct_choices: Vec::new(),
            summed: Vec::new(),
            anchored: Vec::new(),
        };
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
        if let Some((.., region)) = self.anchored.iter().find(|it| (it.0, it.1) == (graph, root)) {
            return builder.region_sum(guard, region, root, values, totals);
        }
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
                builder.chosen_cage(both, false, members, &sets);
                return;
            }
        }
    }

    /// An area whose variables differ has each of their values once at most, which limits any total that goes by those.
    pub fn limit_totals(
        &self,
        builder: &mut Builder,
        guard: Lit,
        graph: GraphId,
        values: &[Lookup],
        totals: &[Ladder],
    ) {
        for &(distinct, _, vars) in self.distinct_areas.iter().filter(|found| self.are_same(graph, found.1)) {
            let mut highest = [0; 64];
            for (&var, value) in vars.iter().zip(values) {
                let most = bits(builder.domain(value.var)).map(|bit| value.values.at(bit)).fold(0, i64::max);
                for bit in bits(builder.domain(var)) {
                    let own = if value.var == var { value.values.at(bit) } else { most };
                    highest[bit as usize] = own.max(highest[bit as usize]);
                }
            }
            let most = highest.into_iter().fold(0, i64::saturating_add);
            totals
                .iter()
                .for_each(|total| builder.clause(guard, [!distinct, total.at_most(most.min(total.capacity()))]));
        }
    }

    pub fn always_differ(&self, members: &[(Lit, Var)]) -> bool {
        self.distinct_choices.contains(&(Lit::TRUE, members))
    }

    /// Posts regions, with what is known to differ within them.
    pub fn regions(&mut self, builder: &mut Builder, guard: Lit, graph: GraphId, labelling: Labelling) {
        let distinct = Vec::from_iter(self.distinct_areas.iter().filter(|found| self.are_same(graph, found.1)));
        let digits = |members: &[Lit]| {
            let mut of_one = self.distinct_choices.iter().filter(|it| it.0 == Lit::TRUE).map(|it| it.1);
            distinct.iter().find(|it| it.0 == Lit::TRUE).map(|it| it.2.to_vec()).or_else(|| {
                let chosen = of_one.find(|chosen| chosen.iter().map(|member| &member.0).eq(members))?;
                Some(chosen.iter().map(|member| member.1).collect())
            })
        };
        let regions = builder.regions(guard, &self.networks[graph.0 as usize], labelling, digits);
        for &(differ, _, vars) in distinct {
            let both = builder.all_of(&[guard, differ]);
            builder.distinct_regions(both, labelling, vars);
        }
        let anchored = labelling.anchors.iter().zip(regions).filter(|_| guard == Lit::TRUE);
        self.anchored.extend(anchored.map(|(&node, region)| (graph, node, region)));
    }
}
