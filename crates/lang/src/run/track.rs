//! A walk that the solver finds, with a direction: a path, a run of one, or one that leaves cells out.

use super::Interpreter;
use super::builtins::runs::RunOf;
use crate::term::{Num, Truth};
use ninefold_syntax::program::Cell;
use std::cell::OnceCell;
use std::rc::Rc;

/// From one node to the next. No node is left twice, nor entered twice, and both nodes are visited.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub from: usize,
    pub to: usize,
    pub taken: Truth,
}

impl Step {
    pub fn backwards(self) -> Step {
        Step { from: self.to, to: self.from, ..self }
    }
}

/// Its lists have an entry for each node.
#[derive(Debug)]
pub(crate) struct Track {
    pub cells: Vec<Cell>,
    pub on: Vec<Truth>,
    /// On a ring, one of those that are taken leads from the last node to the first.
    pub steps: Vec<Step>,
    /// That it is the first, and that it is the last.
    pub ends: [Vec<Truth>; 2],
    pub is_ring: bool,
    pub run_of: Option<RunOf>,
    positions: OnceCell<Rc<[Num]>>,
    reversed: OnceCell<Rc<Track>>,
}

impl Track {
    pub fn new(cells: Vec<Cell>, on: Vec<Truth>, steps: Vec<Step>, ends: [Vec<Truth>; 2], is_ring: bool) -> Self {
        Self { cells, on, steps, ends, is_ring, run_of: None, positions: OnceCell::new(), reversed: OnceCell::new() }
    }

    pub fn len(&self) -> usize {
        self.on.len()
    }

    pub fn reversed(&self) -> Rc<Track> {
        let turn = || {
            let (steps, [firsts, lasts]) =
                (self.steps.iter().map(|step| step.backwards()).collect(), self.ends.clone());
            Track::new(self.cells.clone(), self.on.clone(), steps, [lasts, firsts], self.is_ring).into()
        };
        self.reversed.get_or_init(turn).clone()
    }
}

impl Interpreter<'_> {
    /// The steps that may be taken. Unless it `closes`, they leave out that from a ring's last node to its first.
    pub(super) fn steps_of(&mut self, track: &Track, closes: bool) -> Vec<Step> {
        let is_cut = track.is_ring && !closes;
        self.steps_where(&track.steps, |step| if is_cut { !track.ends[0][step.to] } else { Truth::TRUE })
    }

    /// The steps as far as they pass a test.
    pub(super) fn steps_where(&mut self, steps: &[Step], test: impl Fn(&Step) -> Truth) -> Vec<Step> {
        self.meter.steps += steps.len() as u64;
        let narrowed = steps.iter().map(|step| Step { taken: self.terms.and(step.taken, test(step)), ..*step });
        narrowed.filter(|step| step.taken != Truth::FALSE).collect()
    }

    /// For each of so many nodes, that one of the tests which are listed with it holds.
    pub(super) fn any_at(&mut self, nodes: usize, tests: Vec<(usize, Truth)>) -> Vec<Truth> {
        let mut ways = vec![Vec::new(); nodes];
        tests.into_iter().for_each(|(node, test)| ways[node].push(test));
        ways.into_iter().map(|ways| self.terms.any(ways)).collect()
    }

    /// For each node, that it is `among` some and that none of the steps enters it.
    pub(super) fn not_entered(&mut self, among: &[Truth], steps: impl IntoIterator<Item = Step>) -> Vec<Truth> {
        let entered = self.any_at(among.len(), steps.into_iter().map(|step| (step.to, step.taken)).collect());
        among.iter().zip(entered).map(|(&among, entered)| self.terms.and(among, !entered)).collect()
    }

    /// Each node's place from 1, or 0 if it is not visited.
    pub(super) fn track_positions(&mut self, track: &Track) -> Rc<[Num]> {
        let count = || {
            let (steps, ones) = (self.steps_of(track, false), vec![Num::Known(1); track.len()]);
            self.running_totals(&track.cells, &track.on, &track.ends[0], &steps, &ones).into()
        };
        track.positions.get_or_init(count).clone()
    }
}
