//! Functions of a list that follows a path or goes round a loop.

use crate::run::interruption::Run;
use crate::run::order::{Follower, Stretch};
use crate::run::value::{List, Map};
use crate::run::{Interpreter, Value};
use crate::term::{MachineId, Num, Truth};
use ninefold_syntax::program::{Builtin, Cell};
use rustc_hash::FxHashMap;

/// Each cell more triples the walks that a window may be. Longer ones go by positions.
const LONGEST_WALK: i64 = 6;

/// A list that is one unbroken stretch, so that what follows an item is a step of the path away.
struct Chain<'l> {
    list: &'l List,
    stretch: &'l Stretch,
    /// The cell of each item.
    cells: Vec<Cell>,
    /// Whether it has an item for every cell of the path.
    is_whole: bool,
}

impl<'l> Chain<'l> {
    fn of(list: &'l List) -> Option<Self> {
        let [stretch] = list.stretches() else { return None };
        (stretch.is_unbroken && stretch.items() == (0..list.items.len())).then_some(())?;
        let cells = Vec::from_iter(stretch.turns.iter().filter(|turn| !turn.1.is_empty()).map(|turn| turn.0));
        let is_whole = cells.len() == stretch.turns.len()
            && list.iter().zip(&cells).all(|((guard, _), cell)| guard == stretch.path.on[cell.index()]);
        Some(Self { list, stretch, cells, is_whole })
    }
}

impl Interpreter<'_> {
    /// [`Self::about_list`] for a list with an order of its own.
    pub(super) fn about_ordered(&mut self, builtin: Builtin, list: &List, rest: &[Value]) -> Run<Value> {
        use Builtin::{
            ButFirst, ButLast, Drop, First, Index, Last, Length, Numbered, Pairs, Reversed, Runs, Sorted, Take, Windows,
        };
        self.charge(list.items.len())?;
        let size = || if builtin == Pairs { Ok(2) } else { rest[0].int() };
        Ok(match (builtin, Chain::of(list)) {
            (Length, _) => self.length(list).into(),
            (Reversed, _) => list.reversed().into(),
            (Sorted, _) => {
                let unordered: List = list.iter().map(|(guard, item)| (guard, item.clone())).collect();
                self.about_list(builtin, &unordered, rest)?
            }
            (Pairs | Windows, Some(chain)) if (1..=LONGEST_WALK).contains(&size()?) => {
                self.walks(&chain, size()? as usize)?.into()
            }
            (Pairs | Windows, _) if list.is_ring() => self.ring_windows(list, size()?)?.into(),
            // These close the list's gaps, and can see that it has none only before it is put in order.
            (Windows, _) => self.pieces(list, size()?, true)?.into(),
            (Builtin::Zip, _) => self.zip(list, &*rest[0].list()?)?.into(),
            (Runs, _) if list.is_ring() => self.ring_runs(list, &*rest[0].list()?)?.into(),
            (First | Last, Some(chain)) => {
                let is_end = self.chain_ends(&chain, builtin == Last);
                if !chain.is_whole {
                    let any = self.terms.any(list.iter().map(|entry| entry.0));
                    self.no_value_when(!any, || "the list is empty".to_string())?;
                }
                self.merge(is_end.into_iter().zip(list.items.iter().cloned()).collect())?
            }
            (ButFirst | ButLast, Some(chain)) => {
                let kept = self.chain_ends(&chain, builtin == ButLast).into_iter().map(|is_end| !is_end).collect();
                self.part_of(&chain, kept).into()
            }
            (Take | Drop, Some(chain)) if chain.is_whole => {
                let (min, max) = if builtin == Take { (i64::MIN, size()?) } else { (size()? + 1, i64::MAX) };
                let positions = self.chain_positions(&chain);
                let kept = positions.into_iter().map(|position| self.terms.within(position, min, max)).collect();
                self.part_of(&chain, kept).into()
            }
            (Index, Some(chain)) if chain.is_whole => {
                let (positions, wanted) = (self.chain_positions(&chain), self.number_of(&rest[0])?);
                self.item_among(list, &positions, wanted)?
            }
            (Numbered, Some(chain)) if chain.is_whole => {
                let mut keys = list.with_items(self.chain_positions(&chain).into_iter().map(Value::from).collect());
                keys.order.iter_mut().for_each(|order| order.is_ring = false);
                Map { keys, values: list.items.to_vec() }.into()
            }
            _ => {
                let plain = self.in_order(list)?;
                self.about_list(builtin, &plain, rest)?
            }
        })
    }

    /// Whether [`Self::in_order`] leaves no gaps in it.
    pub(super) fn has_no_gaps(list: &List) -> bool {
        Chain::of(list).is_some_and(|chain| chain.is_whole)
    }

    /// That the machine accepts the list, if that is a chain. Each item gets a flag for each state that the machine
    /// can be in after it, which follows from the flags of the item before.
    pub(super) fn run_machine_along(&mut self, list: &List, machine: MachineId) -> Run<Option<Truth>> {
        let numbers: Option<Vec<Num>> = list.items.iter().map(Value::as_number).collect();
        let (Some(chain), Some(numbers)) = (Chain::of(list), numbers) else { return Ok(None) };
        let machine = self.terms.machine(machine);
        let states = machine.accepts.len();
        self.charge(numbers.len().saturating_mul(8 * states + machine.size()))?;
        let flags = |&cell: &Cell| (0..states).map(|_| self.terms.new_flag(Some(cell))).collect();
        let after: Vec<Vec<Truth>> = chain.cells.iter().map(flags).collect();
        let mut before = vec![vec![Vec::new(); states]; numbers.len()];
        for (index, is_first) in self.chain_ends(&chain, false).into_iter().enumerate() {
            machine.starts.iter().for_each(|&start| before[index][start as usize].push(is_first));
        }
        for (index, steps) in self.successors(&chain, false).into_iter().enumerate() {
            for (next, step) in steps {
                (0..states).for_each(|state| before[next][state].push(self.terms.and(step, after[index][state])));
            }
        }
        let mut accepted = Vec::new();
        for (index, is_last) in self.chain_ends(&chain, true).into_iter().enumerate() {
            let mut ways = vec![Vec::new(); states];
            for (state, arrivals) in (0..).zip(std::mem::take(&mut before[index])) {
                let here = self.terms.any(arrivals);
                for (reads, to) in machine.moves(state) {
                    let reads = self.terms.among(numbers[index], reads);
                    ways[to as usize].push(self.terms.and(here, reads));
                }
            }
            for ((ways, &flag), &is_end) in ways.into_iter().zip(&after[index]).zip(&machine.accepts) {
                let reached = self.terms.any(ways);
                self.define(flag, reached);
                self.define(reached, flag);
                accepted.extend(is_end.then(|| self.terms.and(is_last, flag)));
            }
        }
        if machine.starts.iter().any(|&start| machine.accepts[start as usize]) {
            accepted.push(!self.terms.any(list.iter().map(|entry| entry.0)));
        }
        Ok(Some(self.terms.any(accepted)))
    }

    /// For each item, those that may come next, with the test that both are there and one does.
    fn successors(&mut self, chain: &Chain, closes: bool) -> Vec<Vec<(usize, Truth)>> {
        let Chain { list, stretch, cells, is_whole } = chain;
        let places: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let starts = (!closes && stretch.path.ends.is_none()).then(|| self.starts(&stretch.path));
        let mut successors = vec![Vec::new(); cells.len()];
        for (index, &cell) in cells.iter().enumerate() {
            for (other, &next) in self.grid.neighbours(cell).filter_map(|other| Some((other, places.get(&other)?))) {
                let (from, to) = if stretch.is_backwards { (other, cell) } else { (cell, other) };
                let mut tests = vec![self.step_test(&stretch.path, from, to)];
                tests.extend(starts.as_ref().map(|starts| !starts[to.index()]));
                tests.extend([list.guard(index), list.guard(next)].into_iter().filter(|_| !is_whole));
                successors[index].push((next, self.terms.all(tests)));
            }
        }
        successors
    }

    /// Each run of so many successive items.
    fn walks(&mut self, chain: &Chain, size: usize) -> Run<List> {
        let successors = self.successors(chain, chain.list.is_ring());
        let (mut windows, mut starts) = (Follower::default(), Vec::new());
        for (first, (guard, _)) in chain.list.iter().enumerate() {
            starts.push(windows.list.items.len());
            let mut walks = vec![(if size == 1 { guard } else { Truth::TRUE }, vec![first])];
            for _ in 1..size {
                let mut longer = Vec::new();
                for (so_far, walk) in walks {
                    for &(next, step) in successors[walk[walk.len() - 1]].iter().filter(|it| !walk.contains(&it.0)) {
                        longer.push((self.terms.and(so_far, step), [&walk[..], &[next]].concat()));
                    }
                }
                walks = longer;
            }
            self.charge(walks.len() * size)?;
            for (guard, walk) in walks {
                windows.list.push(guard, Value::list_of(walk.iter().map(|&index| chain.list.items[index].clone())));
            }
        }
        windows.follow(chain.list, &starts, false);
        Ok(windows.finish(chain.list.is_ring()))
    }

    /// For each item, that it is the first, or the last.
    fn chain_ends(&mut self, chain: &Chain, last: bool) -> Vec<Truth> {
        if chain.is_whole {
            let is_end = self.end_tests(&chain.stretch.path, last != chain.stretch.is_backwards);
            return chain.cells.iter().map(|cell| is_end[cell.index()]).collect();
        }
        let mut is_end: Vec<Truth> = chain.list.iter().map(|entry| entry.0).collect();
        for (index, steps) in self.successors(chain, false).into_iter().enumerate() {
            for (next, step) in steps {
                let inner = if last { index } else { next };
                is_end[inner] = self.terms.and(is_end[inner], !step);
            }
        }
        is_end
    }

    /// For each item of a whole chain, its position from 1 if it is there.
    fn chain_positions(&mut self, chain: &Chain) -> Vec<Num> {
        chain
            .cells
            .iter()
            .map(|&cell| self.open_position(&chain.stretch.path, cell, chain.stretch.is_backwards))
            .collect()
    }

    /// The items that are `kept`, which must be successive.
    fn part_of(&mut self, chain: &Chain, kept: Vec<Truth>) -> List {
        let (mut part, mut starts) = (Follower::default(), Vec::new());
        for ((guard, item), kept) in chain.list.iter().zip(kept) {
            starts.push(part.list.items.len());
            part.list.push(self.terms.and(guard, kept), item.clone());
        }
        part.follow(chain.list, &starts, true);
        part.finish(false)
    }

    /// The list twice over with no gaps, and the length of one round.
    fn two_rounds(&mut self, ring: &List) -> Run<(List, Num)> {
        let round = self.in_order(ring)?;
        let twice: List = round.iter().chain(round.iter()).map(|(guard, item)| (guard, item.clone())).collect();
        Ok((self.by_position(&twice)?, self.length(ring)))
    }

    /// One window from each item, if the ring is long enough for one.
    fn ring_windows(&mut self, ring: &List, size: i64) -> Run<List> {
        let (twice, length) = self.two_rounds(ring)?;
        let mut windows = Follower::default();
        for (start, (_, window)) in (1..).zip(self.pieces(&twice, size, true)?.iter()) {
            windows.list.push(self.terms.within(length, size.max(start), i64::MAX), window.clone());
        }
        Ok(windows.finish(true))
    }

    /// The runs in the order of their first items. One may pass from the last item to the first.
    fn ring_runs(&mut self, ring: &List, members: &List) -> Run<List> {
        let (twice, length) = self.two_rounds(ring)?;
        let inside = self.members_of(&twice, members)?;
        let outside: Vec<Truth> = twice.iter().zip(&inside).map(|(entry, &is)| self.terms.and(entry.0, !is)).collect();
        let is_broken = self.terms.any(outside);
        let (mut from_first, mut later) = (List::default(), List::default());
        for (run, guard) in self.run_ranges(&inside)? {
            let items = Value::list_of(twice.items[run.clone()].iter().cloned());
            // The run that starts with the first item is whole only in the second round, where its start is seen.
            let (start, half) = (run.start as i64, run.len() / 2);
            let (is_first, is_later) =
                (self.terms.within(length, start, start), self.terms.within(length, start + 1, i64::MAX));
            if start > 0 {
                from_first.push(self.terms.and(guard, is_first), items.clone());
                later.push(self.terms.and(guard, is_later), items);
            } else {
                from_first.push(self.terms.and(guard, !is_broken), Value::list_of(twice.items[..half].iter().cloned()));
            }
        }
        Ok(from_first.iter().chain(later.iter()).map(|(guard, run)| (guard, run.clone())).collect())
    }
}
