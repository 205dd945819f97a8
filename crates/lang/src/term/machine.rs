//! State machines that read a list of numbers.

use super::{Node, Num, Support, Terms, Truth};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MachineId(u32);

pub(crate) struct Move {
    pub from: u32,
    pub to: u32,
    /// Its part of the numbers that the machine reads.
    pub reads: Range<usize>,
}

/// It need not be deterministic.
pub(crate) struct Machine {
    pub starts: Vec<u32>,
    /// For each state.
    pub accepts: Vec<bool>,
    /// In order of the states that they leave.
    moves: Vec<Move>,
    /// For each state, and after the last, where its moves begin.
    firsts: Vec<usize>,
    reads: Vec<i64>,
}

impl Machine {
    pub fn new(starts: Vec<u32>, accepts: Vec<bool>, mut moves: Vec<Move>, reads: Vec<i64>) -> Self {
        moves.sort_by_key(|step| step.from);
        let mut firsts = vec![0; accepts.len() + 1];
        moves.iter().for_each(|step| firsts[step.from as usize + 1] += 1);
        (1..firsts.len()).for_each(|state| firsts[state] += firsts[state - 1]);
        Self { starts, accepts, moves, firsts, reads }
    }

    pub fn size(&self) -> usize {
        self.moves.len() + self.reads.len()
    }

    /// For each state, false if it surely leads to none that accepts.
    pub fn hopeful_states(&self) -> Vec<bool> {
        // Most machines are written from their starts on, so that a few rounds from the back find all.
        const ROUNDS: usize = 6;
        let mut is_hopeful = self.accepts.clone();
        for _ in 0..ROUNDS {
            let mut has_grown = false;
            for step in self.moves.iter().rev() {
                let is_new = is_hopeful[step.to as usize] && !is_hopeful[step.from as usize];
                is_hopeful[step.from as usize] |= is_new;
                has_grown |= is_new;
            }
            if !has_grown {
                return is_hopeful;
            }
        }
        vec![true; is_hopeful.len()]
    }

    /// Each move from a state: the numbers that it reads, and the next state.
    pub fn moves(&self, state: u32) -> impl ExactSizeIterator<Item = (&[i64], u32)> {
        let moves = &self.moves[self.firsts[state as usize]..self.firsts[state as usize + 1]];
        moves.iter().map(|step| (&self.reads[step.reads.clone()], step.to))
    }
}

impl Terms {
    pub fn add_machine(&mut self, machine: Machine) -> MachineId {
        self.machines.push(Rc::new(machine));
        MachineId(self.machines.len() as u32 - 1)
    }

    /// A machine that accepts whatever one of these does.
    pub fn either_machine(&mut self, parts: &[MachineId]) -> MachineId {
        let (mut starts, mut accepts, mut moves, mut reads) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for part in parts.iter().map(|id| &self.machines[id.0 as usize]) {
            let (states, read) = (accepts.len() as u32, reads.len());
            starts.extend(part.starts.iter().map(|start| states + start));
            moves.extend(part.moves.iter().map(|step| Move {
                from: states + step.from,
                to: states + step.to,
                reads: read + step.reads.start..read + step.reads.end,
            }));
            accepts.extend_from_slice(&part.accepts);
            reads.extend_from_slice(&part.reads);
            self.effort += part.size() as u64;
        }
        self.add_machine(Machine::new(starts, accepts, moves, reads))
    }

    pub fn machine(&self, id: MachineId) -> Rc<Machine> {
        self.machines[id.0 as usize].clone()
    }

    /// The machine accepts the numbers, as one term.
    pub fn accepts(&mut self, numbers: Vec<Num>, machine: MachineId) -> Truth {
        self.add_test(Node::Accepts(numbers.into(), machine), Support::MANY)
    }

    /// Whether the machine accepts these numbers.
    pub fn accepts_known(&mut self, numbers: &[i64], machine: MachineId) -> bool {
        let machine = self.machine(machine);
        let (mut reached, mut next) = (machine.starts.clone(), Vec::new());
        for number in numbers {
            if self.gives_up() {
                return true;
            }
            let moves = reached.iter().flat_map(|&state| machine.moves(state));
            let moves = moves.inspect(|_| self.effort += 1);
            next.extend(moves.filter(|step| step.0.contains(number)).map(|step| step.1));
            next.sort_unstable();
            next.dedup();
            std::mem::swap(&mut reached, &mut next);
            next.clear();
        }
        reached.iter().any(|&state| machine.accepts[state as usize])
    }

    /// The machine accepts the numbers whose guards hold, spelt out as a test for each step and state.
    pub fn run_machine(&mut self, items: impl IntoIterator<Item = (Truth, Num)>, machine: MachineId) -> Truth {
        let machine = self.machine(machine);
        let mut reached: Vec<(u32, Truth)> = machine.starts.iter().map(|&state| (state, Truth::TRUE)).collect();
        for (present, number) in items {
            if self.gives_up() {
                return Truth::TRUE;
            }
            let mut ways = Vec::new();
            for &(state, here) in &reached {
                ways.push((state, self.and(here, !present)));
                for (reads, to) in machine.moves(state) {
                    let reads = self.among(number, reads);
                    ways.push((to, self.all([here, present, reads])));
                }
            }
            self.effort += ways.len() as u64;
            ways.retain(|way| way.1 != Truth::FALSE);
            ways.sort_unstable();
            reached =
                ways.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, self.any(same.iter().map(|w| w.1)))).collect();
        }
        self.any(reached.into_iter().filter(|way| machine.accepts[way.0 as usize]).map(|way| way.1))
    }
}
