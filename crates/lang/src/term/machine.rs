//! State machines that read a list of numbers.

use super::{Node, Num, Support, Terms, Truth};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MachineId(u32);

pub(crate) struct Move {
    pub reads: smallvec::SmallVec<[i64; 2]>,
    pub to: u32,
}

/// It need not be deterministic. `accepts` and `moves` have an entry for each state.
#[derive(Default)]
pub(crate) struct Machine {
    pub starts: Vec<u32>,
    pub accepts: Vec<bool>,
    pub moves: Vec<Vec<Move>>,
}

impl Terms {
    pub fn add_machine(&mut self, machine: Machine) -> MachineId {
        self.machines.push(Rc::new(machine));
        MachineId(self.machines.len() as u32 - 1)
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
        let machine = &self.machines[machine.0 as usize];
        let (mut reached, mut next) = (machine.starts.clone(), Vec::new());
        for number in numbers {
            let moves = reached.iter().flat_map(|&state| &machine.moves[state as usize]);
            let moves = moves.inspect(|_| self.effort += 1);
            next.extend(moves.filter(|step| step.reads.contains(number)).map(|step| step.to));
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
            let mut ways = Vec::new();
            for &(state, here) in &reached {
                ways.push((state, self.and(here, !present)));
                for step in &machine.moves[state as usize] {
                    let reads = self.among(number, &step.reads);
                    ways.push((step.to, self.all([here, present, reads])));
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
