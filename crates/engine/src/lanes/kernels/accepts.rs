//! An automaton accepts the values of a sequence. It is unrolled into a diagram with a layer for each variable.

use crate::lanes::{Planner, Row, Sweep};
use crate::lists::Lists;
use crate::state::View;
use crate::{Automaton, Mask, Var};
use fearless_simd::Simd;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;

/// Larger diagrams are not worth building: few of their nodes are live at a time.
const MAX_ARCS: usize = 40_000;
const DEAD: u16 = u16::MAX;

/// The values that lead on to a node of the next layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Arc {
    to: u16,
    values: u16,
}

/// Nodes of one layer that have equally many arcs.
#[derive(Clone, Copy)]
struct Run {
    arcs_each: u16,
    nodes: u16,
}

/// Everything is listed from the last variable to the first. Node 0 accepts.
pub struct Accepts {
    /// Each variable's row, and how many runs it has.
    layers: Vec<(Row, u16)>,
    runs: Vec<Run>,
    arcs: Vec<Arc>,
    /// The nodes of the first variable.
    starts: Range<usize>,
}

impl Accepts {
    pub fn plan(planner: &mut Planner, vars: &[Var], automaton: &Automaton, differ: bool) -> Option<()> {
        if vars.is_empty() && !automaton.starts.iter().any(|&state| automaton.accepts[state as usize]) {
            return super::Clause::plan(planner, &[]);
        }
        let reached = reached_states(planner, vars, automaton, differ)?;
        let mut kernel = Self { layers: Vec::new(), runs: Vec::new(), arcs: Vec::new(), starts: 0..1 };
        let mut later: Vec<u16> = automaton.accepts.iter().map(|&accepts| if accepts { 0 } else { DEAD }).collect();
        let (mut nodes, mut futures, mut arcs, mut order) = (later.clone(), Lists::default(), Vec::new(), Vec::new());
        for (layer, &var) in vars.iter().enumerate().rev() {
            let (states, domain) = (reached.get(layer), planner.domain(var));
            futures.clear();
            nodes.fill(DEAD);
            for &state in states {
                let arc =
                    |&(read, next): &(Mask, u32)| Arc { to: later[next as usize], values: (read & domain) as u16 };
                arcs.extend(automaton.moves[state as usize].iter().map(arc).filter(|a| a.values != 0 && a.to != DEAD));
                arcs.sort_unstable_by_key(|arc| arc.to);
                arcs.dedup_by(|next, kept| (next.to == kept.to).then(|| kept.values |= next.values).is_some());
                futures.push(arcs.drain(..));
            }
            // States with the same future become one node. Sorting by length also makes loops easy to predict.
            order.clear();
            order.extend(
                futures
                    .iter()
                    .enumerate()
                    .filter(|(_, arcs)| !arcs.is_empty())
                    .map(|(at, arcs)| (arcs.len() as u16, FxBuildHasher.hash_one(arcs) as u32, at as u16)),
            );
            order.sort_unstable();
            let (first_run, mut end, mut previous) = (kernel.runs.len(), kernel.starts.end, &[][..]);
            for &(arcs_each, _, at) in &order {
                let future = futures.get(at as usize);
                if future != previous {
                    if future.len() != previous.len() {
                        kernel.runs.push(Run { arcs_each, nodes: 0 });
                    }
                    kernel.runs.last_mut()?.nodes += 1;
                    kernel.arcs.extend_from_slice(future);
                    (end, previous) = (end + 1, future);
                }
                nodes[states[at as usize] as usize] = end as u16 - 1;
            }
            kernel.layers.push((planner.row(var), (kernel.runs.len() - first_run) as u16));
            kernel.starts = kernel.starts.end..end;
            std::mem::swap(&mut nodes, &mut later);
        }
        let (node_count, arc_count) = (kernel.starts.end, kernel.arcs.len());
        planner.add(kernel, 12 * node_count + 12 * arc_count, 2 * node_count)
    }

    /// Note `2n` has the values that lead from node `n` to acceptance, and the next those that lead to it.
    /// A value stays only if it is on an arc that a start can reach, and that can reach acceptance.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let zero = sweep.all(0);
        sweep.set_note(0, !zero);
        let (mut node, mut run, mut arc) = (1, 0, 0);
        for &(row, runs) in &self.layers {
            let domain = sweep.get(row);
            for &Run { arcs_each, nodes } in &self.runs[run..run + runs as usize] {
                for _ in 0..nodes {
                    let mut ways = zero;
                    for arc in &self.arcs[arc..arc + arcs_each as usize] {
                        ways |= !sweep.note(2 * arc.to as usize).is_zero() & arc.values;
                    }
                    sweep.set_note(2 * node, ways & domain);
                    sweep.set_note(2 * node + 1, zero);
                    (node, arc) = (node + 1, arc + arcs_each as usize);
                }
            }
            run += runs as usize;
        }
        let mut ways = zero;
        for node in self.starts.clone() {
            ways |= sweep.note(2 * node);
            sweep.set_note(2 * node + 1, !zero);
        }
        sweep.reject(ways.is_zero());
        for &(row, runs) in self.layers.iter().rev() {
            let mut supported = zero;
            run -= runs as usize;
            for &Run { arcs_each, nodes } in self.runs[run..run + runs as usize].iter().rev() {
                for _ in 0..nodes {
                    (node, arc) = (node - 1, arc - arcs_each as usize);
                    let ways = sweep.note(2 * node) & !sweep.note(2 * node + 1).is_zero();
                    supported |= ways;
                    for arc in &self.arcs[arc..arc + arcs_each as usize] {
                        sweep.add_to_note(2 * arc.to as usize + 1, ways & arc.values);
                    }
                }
            }
            sweep.narrow(row, supported);
        }
    }
}

/// For each variable, the states in which it may be read. Gives nothing if they have too many moves. Variables that
/// `differ` do not reach a state if all the ways there together read fewer values than they have steps.
fn reached_states(view: &impl View, vars: &[Var], automaton: &Automaton, differ: bool) -> Option<Lists<u32>> {
    let (mut layers, mut next, mut moves) = (Lists::default(), automaton.starts.clone(), 0);
    let mut read_before: Vec<Mask> = vec![0; automaton.accepts.len()];
    let mut read_after = read_before.clone();
    for (layer, &var) in vars.iter().enumerate() {
        layers.push(
            next.drain(..).filter(|&state| !differ || read_before[state as usize].count_ones() as usize >= layer),
        );
        let domain = view.domain(var);
        for &state in layers.get(layer) {
            moves += automaton.moves[state as usize].len();
            for &(read, to) in automaton.moves[state as usize].iter().filter(|step| step.0 & domain != 0) {
                next.extend((read_after[to as usize] == 0).then_some(to));
                read_after[to as usize] |= read_before[state as usize] | read & domain;
            }
        }
        (moves <= MAX_ARCS && layers.get(layer).len() <= MAX_ARCS).then_some(())?;
        std::mem::swap(&mut read_before, &mut read_after);
        read_after.fill(0);
    }
    Some(layers)
}
