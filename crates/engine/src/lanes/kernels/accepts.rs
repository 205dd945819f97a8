//! An automaton accepts the values of a sequence. It is unrolled into a diagram with a layer for each variable.

use crate::lanes::{Board, Planner, Row};
use crate::lists::Lists;
use crate::state::View;
use crate::{Automaton, Var};
use fearless_simd::Simd;
use rustc_hash::FxHashMap;

/// Larger diagrams are not worth building: few of their nodes are live at a time.
const MAX_ARCS: usize = 40_000;
const DEAD: u16 = u16::MAX;

/// The values that lead on to a node of the next layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Arc {
    to: u16,
    values: u16,
}

/// Nodes are numbered from the end: node 0 accepts, and the last layer's come next.
pub struct Accepts {
    /// From the last variable to the first: its row, and where its nodes end.
    layers: Vec<(Row, u16)>,
    arcs: Lists<Arc>,
}

impl Accepts {
    pub fn plan(planner: &mut Planner, vars: &[Var], automaton: &Automaton) -> Option<()> {
        let reached = reached_states(planner, vars, automaton)?;
        let mut kernel = Self { layers: Vec::with_capacity(vars.len()), arcs: Lists::default() };
        kernel.arcs.push([]);
        let mut later: Vec<u16> = automaton.accepts.iter().map(|&accepts| if accepts { 0 } else { DEAD }).collect();
        let (mut nodes, mut known, mut arcs) = (later.clone(), FxHashMap::default(), Vec::new());
        for (layer, &var) in vars.iter().enumerate().rev() {
            // States with the same future become one node.
            known.clear();
            for &state in reached.get(layer) {
                let arc = |&(read, next): &(u64, u32)| Arc {
                    to: later[next as usize],
                    values: (read & planner.domain(var)) as u16,
                };
                arcs.clear();
                arcs.extend(automaton.moves[state as usize].iter().map(arc).filter(|a| a.values != 0 && a.to != DEAD));
                arcs.sort_unstable();
                arcs.dedup_by(|next, kept| (next.to == kept.to).then(|| kept.values |= next.values).is_some());
                nodes[state as usize] = match known.get(&arcs) {
                    _ if arcs.is_empty() => DEAD,
                    Some(&node) => node,
                    None => {
                        known.insert(arcs.clone(), kernel.arcs.len() as u16);
                        kernel.arcs.push(arcs.iter().copied());
                        kernel.arcs.len() as u16 - 1
                    }
                };
            }
            kernel.layers.push((planner.row(var), kernel.arcs.len() as u16));
            std::mem::swap(&mut nodes, &mut later);
        }
        if vars.is_empty() && !automaton.starts.iter().any(|&state| automaton.accepts[state as usize]) {
            kernel.layers.push((planner.row(Var::CONSTANT), 1));
        }
        let (node_count, arc_count) = (kernel.arcs.len(), kernel.arcs.iter().flatten().count());
        planner.add(kernel, 15 * node_count + 12 * arc_count, 2 * node_count)
    }

    /// Note `2n` has the values that lead from node `n` to acceptance, and the next those that lead to it.
    #[inline(always)]
    pub fn run<S: Simd>(&self, board: &mut Board<S>) {
        let zero = board.all(0);
        board.set_note(0, !zero);
        let (mut start, mut first_layer) = (1, 0..1);
        for &(row, end) in &self.layers {
            let domain = board.get(row);
            for node in start..end as usize {
                let mut ways = zero;
                for arc in self.arcs.get(node) {
                    ways |= !board.note(2 * arc.to as usize).is_zero() & arc.values;
                }
                board.set_note(2 * node, ways & domain);
                board.set_note(2 * node + 1, zero);
            }
            (first_layer, start) = (start..end as usize, end as usize);
        }
        let mut ways = zero;
        for node in first_layer {
            ways |= board.note(2 * node);
            board.set_note(2 * node + 1, !zero);
        }
        board.reject(ways.is_zero());
        for (layer, &(row, end)) in self.layers.iter().enumerate().rev() {
            let mut supported = zero;
            let start = if layer == 0 { 1 } else { self.layers[layer - 1].1 };
            for node in start as usize..end as usize {
                let ways = board.note(2 * node) & !board.note(2 * node + 1).is_zero();
                supported |= ways;
                for arc in self.arcs.get(node) {
                    board.add_to_note(2 * arc.to as usize + 1, ways & arc.values);
                }
            }
            board.narrow(row, supported);
        }
    }
}

/// For each variable, the states in which it may be read. Gives nothing if they have too many moves.
fn reached_states(view: &impl View, vars: &[Var], automaton: &Automaton) -> Option<Lists<u32>> {
    let (mut layers, mut next, mut moves) = (Lists::default(), automaton.starts.clone(), 0);
    let mut listed_in = vec![usize::MAX; automaton.accepts.len()];
    for (layer, &var) in vars.iter().enumerate() {
        layers.push(next.drain(..));
        for &(read, to) in layers.get(layer).iter().flat_map(|&state| &automaton.moves[state as usize]) {
            moves += 1;
            if read & view.domain(var) != 0 && std::mem::replace(&mut listed_in[to as usize], layer) != layer {
                next.push(to);
            }
        }
        (moves <= MAX_ARCS).then_some(())?;
    }
    Some(layers)
}
