//! Automata that read variables which all differ. One with few paths becomes a table, whose rows know that.

use super::Builder;
use super::houses::can_differ;
use crate::propagators::Accepts;
use crate::state::View;
use crate::{Automaton, Lit, Mask, Var};
use std::sync::Arc;

/// With more paths for each state, a table costs more to scan than the automaton's diagram.
const MOST_PATHS_A_STATE: usize = 2;
/// The paths are not counted if the variables times the states are more than this.
const MOST_NODES: usize = 10_000;

/// Lists the paths that accept, each as the values that it reads.
struct Paths<'a> {
    automaton: &'a Automaton,
    domains: Vec<Mask>,
    /// For each point of the sequence and each state, how many paths lead on from there.
    counts: Vec<u32>,
    path: Vec<Mask>,
    found: Vec<Mask>,
}

impl<'a> Paths<'a> {
    fn count(automaton: &'a Automaton, domains: Vec<Mask>) -> Self {
        let states = automaton.accepts.len();
        let mut counts = vec![0; domains.len() * states];
        counts.extend(automaton.accepts.iter().map(|&accepts| u32::from(accepts)));
        for (layer, &domain) in domains.iter().enumerate().rev() {
            let (own, later) = counts[layer * states..].split_at_mut(states);
            for (count, moves) in own.iter_mut().zip(&automaton.moves) {
                let open = moves.iter().filter(|step| step.0 & domain != 0);
                *count = open.fold(0, |count, step| count.saturating_add(later[step.1 as usize]));
            }
        }
        Self { automaton, path: vec![0; domains.len()], domains, counts, found: Vec::new() }
    }

    fn follow(&mut self, layer: usize, state: u32) {
        if self.counts[layer * self.automaton.accepts.len() + state as usize] == 0 {
            return;
        }
        let Some(&domain) = self.domains.get(layer) else { return self.found.extend_from_slice(&self.path) };
        for &(read, next) in self.automaton.moves[state as usize].iter().filter(|step| step.0 & domain != 0) {
            self.path[layer] = read & domain;
            self.follow(layer + 1, next);
        }
    }
}

impl Builder {
    pub fn accepts(&mut self, guard: Lit, vars: &[Var], automaton: &Arc<Automaton>) {
        let differ = vars.len() > 2 && can_differ(vars) && self.all_differ(guard, vars);
        if differ && vars.len() * automaton.accepts.len() <= MOST_NODES {
            let mut paths = Paths::count(automaton, vars.iter().map(|&var| self.domain(var)).collect());
            let count =
                automaton.starts.iter().fold(0_u32, |all, &start| all.saturating_add(paths.counts[start as usize]));
            if count as usize <= MOST_PATHS_A_STATE * automaton.accepts.len() {
                paths.found.reserve(count as usize * vars.len());
                automaton.starts.iter().for_each(|&start| paths.follow(0, start));
                return self.table_of_different(guard, vars, paths.found);
            }
        }
        self.add(guard, Accepts::new(vars.to_vec(), automaton.clone(), differ));
    }
}
