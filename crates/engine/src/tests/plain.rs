//! What each constraint means, written for clarity and sharing nothing with the propagators.

use crate::{Constraint, Edge, Graph, GraphId, Lit, Lookup, Model, Var, bits};
use std::collections::BTreeSet;

pub fn is_true(lit: Lit, values: &[u32]) -> bool {
    lit.mask >> values[lit.var.index()] & 1 != 0
}

fn all_differ(mut items: impl Iterator<Item = u32>) -> bool {
    let mut seen = BTreeSet::new();
    items.all(|item| seen.insert(item))
}

/// A graph under one assignment.
struct Drawn<'a> {
    graph: &'a Graph,
    values: &'a [u32],
    /// For each present node, the lowest node of its area.
    areas: Vec<Option<usize>>,
}

impl<'a> Drawn<'a> {
    fn new(graph: &'a Graph, values: &'a [u32]) -> Self {
        let areas = graph.nodes.iter().enumerate().map(|(node, &lit)| is_true(lit, values).then_some(node)).collect();
        let mut drawn = Self { graph, values, areas };
        for edge in &graph.edges {
            if drawn.has(edge) {
                let [first, second] = drawn.ends(edge);
                let merged = drawn.areas.iter_mut().filter(|area| **area == first.max(second));
                merged.for_each(|area| *area = first.min(second));
            }
        }
        drawn
    }

    fn ends(&self, edge: &Edge) -> [Option<usize>; 2] {
        edge.ends.map(|end| self.areas[end as usize])
    }

    fn has(&self, edge: &Edge) -> bool {
        is_true(edge.when, self.values) && !self.ends(edge).contains(&None)
    }

    fn leaders(&self) -> Vec<usize> {
        (0..self.areas.len()).filter(|&node| self.areas[node] == Some(node)).collect()
    }

    fn area_of(&self, root: usize) -> impl Iterator<Item = usize> {
        (0..self.areas.len()).filter(move |&node| self.areas[root].is_some() && self.areas[node] == self.areas[root])
    }

    fn is_cycle(&self) -> bool {
        let edges = || self.graph.edges.iter().filter(|edge| is_true(edge.when, self.values));
        let degree = |node: usize| edges().filter(|edge| edge.ends.contains(&(node as u32))).count();
        self.leaders().len() <= 1 && (0..self.areas.len()).all(|node| degree(node) == self.areas[node].map_or(0, |_| 2))
    }

    fn is_division(&self) -> bool {
        self.graph.edges.iter().all(|edge| self.has(edge) || !matches!(self.ends(edge), [Some(a), Some(b)] if a == b))
    }
}

fn holds(model: &Model, constraint: &Constraint, values: &[u32]) -> bool {
    let bit = |var: &Var| values[var.index()];
    let number = |lookup: &Lookup| lookup.values.at(bit(&lookup.var));
    let drawn = |graph: &GraphId| Drawn::new(&model.graphs[graph.0 as usize], values);
    let is_ladder = |rungs: &[Var], height: u32, total: i64| {
        (0..)
            .zip(rungs)
            .all(|(below, rung)| i64::from(bit(rung)) == (total - below * i64::from(height)).clamp(0, height.into()))
    };
    match constraint {
        Constraint::Clause(lits) => lits.iter().any(|&lit| is_true(lit, values)),
        Constraint::Distinct(vars) => all_differ(vars.iter().map(bit)),
        Constraint::Combinations { vars, sets } => {
            all_differ(vars.iter().map(bit)) && sets.contains(&vars.iter().fold(0, |set, var| set | 1 << bit(var)))
        }
        Constraint::DistinctAmong(members) => {
            all_differ(members.iter().filter(|member| is_true(member.0, values)).map(|member| bit(&member.1)))
        }
        Constraint::Occurs { members, held } => {
            let found: BTreeSet<u32> = members.iter().filter(|it| is_true(it.0, values)).map(|it| bit(&it.1)).collect();
            found.into_iter().eq((0..held.len() as u32).filter(|&bit| is_true(held[bit as usize], values)))
        }
        Constraint::Ladder { rungs, height } => {
            is_ladder(rungs, *height, rungs.iter().map(|it| i64::from(bit(it))).sum())
        }
        Constraint::AreaTotals { graph, values, totals, height } => {
            let drawn = drawn(graph);
            let total = |node| drawn.area_of(node).map(|member| number(&values[member]).max(0)).sum();
            totals.iter().enumerate().all(|(node, rungs)| is_ladder(rungs, *height, total(node)))
        }
        Constraint::Pair { first, second, allowed } => {
            allowed.get(bit(first) as usize).is_some_and(|&mask| is_true(second.within(mask), values))
        }
        Constraint::Table { vars, rows } => {
            rows.iter().any(|row| vars.iter().zip(row).all(|(var, &mask)| is_true(var.within(mask), values)))
        }
        Constraint::Sum { terms, min, max } => {
            let counted = terms.iter().filter(|term| is_true(term.when, values));
            (*min..=*max).contains(&counted.map(|term| number(&term.value)).sum())
        }
        Constraint::Accepts { vars, automaton } => {
            let mut states: BTreeSet<u32> = automaton.starts.iter().copied().collect();
            for var in vars {
                let moves = states.iter().flat_map(|&state| &automaton.moves[state as usize]);
                states = moves.filter(|step| is_true(var.within(step.0), values)).map(|step| step.1).collect();
            }
            states.iter().any(|&state| automaton.accepts[state as usize])
        }
        Constraint::First { cases, result } => {
            cases.iter().find(|case| is_true(case.0, values)).is_some_and(|case| bit(&case.1) == bit(result))
        }
        Constraint::Before { pairs, or_equal } => {
            let deciding = pairs.iter().find(|[first, second]| bit(first) != bit(second));
            deciding.map_or(*or_equal, |[first, second]| bit(first) < bit(second))
        }
        Constraint::Variety { vars, count } => {
            BTreeSet::from_iter(vars.iter().map(bit)).len() == bit(count) as usize + 1
        }
        Constraint::Connected(graph) => drawn(graph).leaders().len() <= 1,
        Constraint::Cycle(graph) => drawn(graph).is_cycle(),
        Constraint::Area { graph, root, inside } => {
            drawn(graph).area_of(*root as usize).eq((0..inside.len()).filter(|&node| is_true(inside[node], values)))
        }
        Constraint::AreaSum { graph, root, values, min, max } => {
            (*min..=*max).contains(&drawn(graph).area_of(*root as usize).map(|node| number(&values[node])).sum())
        }
        Constraint::AreasDistinct { graph, vars } => {
            let drawn = drawn(graph);
            drawn.leaders().into_iter().all(|leader| all_differ(drawn.area_of(leader).map(|node| bit(&vars[node]))))
        }
        Constraint::Division(graph) => drawn(graph).is_division(),
        Constraint::Regions { graph, labels, count, size, anchors } => {
            let drawn = drawn(graph);
            let mut ranked: Vec<usize> = anchors.iter().filter_map(|&node| drawn.areas[node as usize]).collect();
            ranked.extend(Vec::from_iter(drawn.leaders().into_iter().filter(|leader| !ranked.contains(leader))));
            let is_region = |(rank, leader): (u32, usize)| {
                drawn.area_of(leader).all(|node| bit(&labels[node]) == rank)
                    && size.is_none_or(|size| drawn.area_of(leader).count() == size as usize)
            };
            !drawn.areas.contains(&None)
                && drawn.is_division()
                && drawn.leaders().len() == *count as usize
                && (0..).zip(ranked).all(is_region)
        }
    }
}

pub fn is_solution(model: &Model, values: &[u32]) -> bool {
    model.constraints.iter().all(|(guard, constraint)| !is_true(*guard, values) || holds(model, constraint, values))
}

/// Every assignment that satisfies the model, in order.
pub fn solutions(model: &Model) -> Vec<Vec<u32>> {
    let mut found = Vec::new();
    extend(model, &mut Vec::new(), &mut found);
    found
}

fn extend(model: &Model, values: &mut Vec<u32>, found: &mut Vec<Vec<u32>>) {
    let Some(&domain) = model.domains.get(values.len()) else {
        if is_solution(model, values) {
            found.push(values.clone());
        }
        return;
    };
    // Looking at constraints as soon as they can be judged is what brings Latin squares and areas within reach.
    let repeats = |values: &[u32]| {
        model.constraints.iter().any(|(guard, constraint)| match constraint {
            Constraint::Distinct(vars) if *guard == Lit::TRUE => {
                !all_differ(vars.iter().filter_map(|var| values.get(var.index()).copied()))
            }
            // The orderly models have each node's total after all that it depends on.
            Constraint::AreaTotals { graph, values: amounts, totals, height } if *guard == Lit::TRUE => {
                let Graph { nodes, edges } = &model.graphs[graph.0 as usize];
                let lits = nodes.iter().chain(edges.iter().map(|edge| &edge.when));
                let is_set = |var: Var| var.index() < values.len();
                let totals = totals.iter().take_while(|rungs| rungs.iter().copied().all(is_set)).cloned().collect();
                let so_far = Constraint::AreaTotals { graph: *graph, values: amounts.clone(), totals, height: *height };
                lits.map(|lit| lit.var).chain(amounts.iter().map(|it| it.var)).all(is_set)
                    && !holds(model, &so_far, values)
            }
            _ => false,
        })
    };
    for bit in bits(domain) {
        values.push(bit);
        if !repeats(values) {
            extend(model, values, found);
        }
        values.pop();
    }
}
