//! From a model to clauses and propagators, with the consequences that a person would write down first.
//!
//! Whatever is derived from guarded constraints is guarded by all their literals, so any can be switched off.
//! Hidden variables come after the model's, and every solution of the model extends to them.

mod areas;
mod automata;
mod builder;
mod cages;
mod chosen_sets;
mod combinations;
mod equal_totals;
mod families;
mod graphs;
mod houses;
mod ladders;
mod leftovers;
mod linear;
mod merging;
mod pigeonholes;
mod regions;
mod sequences;
mod spreads;
mod sums;
mod tables;
mod tabulation;

use crate::lists::Lists;
use crate::peers::Peers;
use crate::poll::Poll;
use crate::propagators::{DistinctAmong, Ladder};
use crate::state::{Guarded, View};
use crate::{Constraint, Lit, Mask, Model, Var};
use builder::Builder;
use regions::Labelling;

/// What a model mostly consists of, which tells how well learning will pay.
#[derive(Clone, Copy, Debug, Default)]
pub enum ModelKind {
    #[default]
    Numbers,
    Logic,
    Graphs,
}

/// A model in the form that the search runs.
#[derive(Default)]
pub struct Problem {
    /// None is empty.
    pub domains: Vec<Mask>,
    /// For each variable, a positive estimate of how much a guess on it settles.
    pub weights: Vec<f32>,
    pub peers: Peers,
    /// Each has a variable at most once.
    pub clauses: Lists<Lit>,
    pub propagators: Vec<Guarded>,
    /// Sets of variables that always differ and have just as many values.
    pub houses: Lists<Var>,
    pub kind: ModelKind,
    /// Whether the model had an empty domain.
    pub refuted: bool,
    /// Those of the model, for counting.
    pub constraints: Vec<(Lit, Constraint)>,
}

impl Problem {
    /// These variables with no constraint at all.
    pub fn unconstrained(domains: Vec<Mask>) -> Self {
        Self { weights: vec![1.0; domains.len()], domains, ..Self::default() }
    }
}

/// Gives nothing if it is told to stop.
pub fn presolve(model: Model, stop: &mut Poll) -> Option<Problem> {
    let Model { domains, graphs, mut constraints, .. } = model;
    if domains.contains(&0) {
        return Some(Problem { refuted: true, ..Problem::unconstrained(vec![1; domains.len()]) });
    }
    let var_count = domains.len();
    let clause_count = constraints.iter().filter(|(_, constraint)| matches!(constraint, Constraint::Clause(_))).count();
    let mut builder = Builder::new(domains);
    constraints.retain_mut(|(guard, _)| {
        *guard = builder.simplify(*guard);
        !builder.is_false(*guard)
    });
    let sizes: Vec<usize> = constraints.iter().map(|(_, constraint)| constraint.size(&graphs)).collect();
    let networks: Vec<_> = graphs.into_iter().map(|graph| builder.network(graph)).collect();
    builder.find_peers(&constraints);
    builder.fill_pigeonholes(&mut constraints);
    // Sums look for houses, ladders and regions, so those come first.
    let ladder = |rungs: &std::sync::Arc<[Var]>, height| Ladder { rungs: rungs.clone(), height };
    for (guard, constraint) in &constraints {
        match constraint {
            Constraint::Distinct(vars) => {
                stop.after(vars.len() * builder.families.len())?;
                builder.distinct(*guard, vars);
            }
            Constraint::Ladder { rungs, height } => builder.ladder(*guard, &ladder(rungs, *height)),
            Constraint::AreaTotals { totals, height, .. } => {
                totals.iter().for_each(|rungs| builder.ladder(*guard, &ladder(rungs, *height)));
            }
            _ => {}
        }
    }
    let mut areas = areas::Areas::new(&constraints, &networks);
    for (guard, constraint) in constraints.iter().filter(|_| !networks.is_empty()) {
        if let &Constraint::Regions { graph, ref labels, count, size, ref anchors } = constraint {
            stop.after(labels.len() * count as usize)?;
            areas.regions(&mut builder, *guard, graph, Labelling { labels, count, size, anchors });
        }
    }
    for (&(guard, ref constraint), size) in constraints.iter().zip(sizes) {
        stop.after(size)?;
        let network = |graph: &crate::GraphId| &networks[graph.0 as usize];
        match constraint {
            Constraint::Clause(lits) => builder.clause(guard, lits.iter().copied()),
            Constraint::Distinct(_)
            | Constraint::Ladder { .. }
            | Constraint::Regions { .. }
            | Constraint::Connected(_) => {}
            Constraint::DistinctAmong(members) if builder.shared_sets.contains_key(members) => {}
            Constraint::Occurs { members, held } => builder.occurs(guard, members, held, areas.always_differ(members)),
            Constraint::DistinctAmong(members) => builder.add(guard, DistinctAmong::new(members.clone(), Vec::new())),
            Constraint::Combinations { vars, sets } => builder.combinations(guard, vars, sets),
            Constraint::Pair { first, second, allowed } => builder.pair(guard, *first, *second, allowed),
            Constraint::Table { vars, rows } => {
                builder.weigh(vars.iter().copied());
                builder.table(guard, vars, rows.iter().map(|row| &row[..]));
            }
            Constraint::Sum { terms, min, max } => {
                builder.sum(guard, terms, *min, *max);
                builder.sum_of_sets(guard, terms, *min, *max);
                areas.match_chosen_sum(&mut builder, guard, terms, *min..=*max);
            }
            Constraint::Accepts { vars, automaton } => builder.accepts(guard, vars, automaton),
            Constraint::Variety { vars, count } => builder.variety(guard, vars, *count),
            Constraint::First { cases, result } => builder.first(guard, cases, *result),
            Constraint::Before { pairs, or_equal } => builder.before(guard, pairs, *or_equal),
            Constraint::Cycle(graph) => builder.cycle(guard, network(graph)),
            Constraint::Area { graph, root, inside } => builder.area(guard, network(graph), *root, inside),
            Constraint::AreaSum { graph, root, values, min, max } => {
                areas.sum(&mut builder, guard, *graph, *root, values, *min..=*max);
            }
            Constraint::AreasDistinct { graph, vars } => builder.areas_distinct(guard, network(graph), vars),
            Constraint::Division(graph) => builder.division(guard, network(graph)),
            Constraint::AreaTotals { graph, values, totals, height } => {
                let totals = Vec::from_iter(totals.iter().map(|rungs| ladder(rungs, *height)));
                areas.limit_totals(&mut builder, guard, *graph, values, &totals);
                builder.area_totals(guard, network(graph), values, totals);
            }
        }
    }
    // These look for counts, so they come last.
    for (guard, constraint) in &constraints {
        if let Constraint::Connected(graph) = constraint {
            stop.after(networks[graph.0 as usize].nodes.len())?;
            builder.connected_with_size(*guard, &networks[graph.0 as usize]);
        }
    }
    areas.keep_unequal_totals_apart(&mut builder);
    builder.cross_houses(stop)?;
    let mut totals = std::mem::take(&mut builder.totals);
    totals.extend(builder.chained_totals());
    if !totals.is_empty() {
        // Of two sums that overlap only the first is used, so that should be one that always holds.
        totals.sort_by_key(|total| total.guard != Lit::TRUE);
        builder.derive_leftovers(&totals, stop)?;
        totals.retain(|total| total.beside.is_none());
        builder.merge_totals(&totals);
    }
    let mut problem = builder.problem;
    if !networks.is_empty() {
        problem.kind = ModelKind::Graphs;
    } else if 2 * clause_count > var_count {
        // Plain arithmetic makes next to no clauses, so this many come from "if" and "or", which suit learning.
        problem.kind = ModelKind::Logic;
    }
    Some(Problem { constraints, ..problem })
}
