//! Functions of a list that follows a path or goes round a loop.

use crate::run::chain::Chain;
use crate::run::interruption::Run;
use crate::run::order::{ListBuilder, Spacing};
use crate::run::value::{List, Map};
use crate::run::{Interpreter, Value};
use crate::term::{MachineId, Num, Truth};
use ninefold_syntax::program::Builtin;
use std::rc::Rc;

/// Each item more multiplies the walks that a window may be. Beyond this many, windows are found some other way.
const MOST_WALKS: u64 = 100_000;

impl Interpreter<'_> {
    /// [`Self::about_list`] for a list with an order of its own.
    pub(super) fn about_ordered(&mut self, builtin: Builtin, list: &List, rest: &[Value]) -> Run<Value> {
        use Builtin::{Length, Pairs, Reversed, Runs, RunsBy, Sorted, Windows, Zip};
        self.charge(list.items.len())?;
        match builtin {
            Length => return Ok(self.length(list).into()),
            Reversed => return Ok(list.reversed().into()),
            Sorted => {
                let unordered: List = list.iter().map(|(guard, item)| (guard, item.clone())).collect();
                return self.about_list(builtin, &unordered, rest);
            }
            _ => {}
        }
        if let Some(chain) = self.chain(list)?
            && let Some(value) = self.about_chain(builtin, &chain, rest)?
        {
            return Ok(value);
        }
        let size = || if builtin == Pairs { Ok(2) } else { rest[0].int() };
        Ok(match builtin {
            Pairs | Windows if list.is_ring() => self.ring_windows(list, size()?)?.into(),
            // These close the list's gaps, and can see that it has none only before it is put in order.
            Windows => self.slices(list, size()?, true)?.into(),
            Zip => self.zip(list, &*rest[0].list()?)?.into(),
            Runs | RunsBy => self.runs(builtin, list, &rest[0])?.into(),
            _ => {
                let plain = self.in_order(list)?;
                self.about_list(builtin, &plain, rest)?
            }
        })
    }

    /// Nothing if the steps are no help.
    fn about_chain(&mut self, builtin: Builtin, chain: &Chain, rest: &[Value]) -> Run<Option<Value>> {
        use Builtin::{
            BeforeFirst, ButFirst, ButLast, Drop, First, Index, IndexOf, Last, Numbered, Pairs, Runs, RunsBy, Take,
            ThroughFirst, Windows,
        };
        let entries = || chain.present.iter().copied().zip(chain.items.iter().cloned());
        Ok(Some(match builtin {
            Pairs => return self.windows_along(chain, 2),
            Windows if rest[0].int()? >= 1 => return self.windows_along(chain, rest[0].int()?),
            Runs | RunsBy => {
                let runs = Rc::new(self.runs_along(builtin, chain, &rest[0])?);
                let cells = entries().filter(|entry| entry.0 != Truth::FALSE).map(|entry| entry.1.as_cell());
                let are_apart = cells.collect::<Option<Vec<_>>>().is_some_and(|cells| cells.is_sorted_by(|a, b| a < b));
                self.layers.tilings.extend(are_apart.then(|| runs.clone()));
                Value::List(runs)
            }
            First | Last => {
                let is_end = self.chain_ends(chain, builtin == Last)?;
                if !chain.is_whole() {
                    let any = self.terms.any(chain.present.iter().copied());
                    self.no_value_when(!any, || "the list is empty".to_string())?;
                }
                let possible = is_end.into_iter().zip(entries()).filter(|(_, entry)| entry.0 != Truth::FALSE);
                self.merge(possible.map(|(is_end, entry)| (is_end, entry.1)).collect())?
            }
            ButFirst | ButLast => {
                let is_end = self.chain_ends(chain, builtin == ButLast)?;
                self.part_of(chain, is_end.into_iter().map(|is_end| !is_end).collect())
            }
            Take | Drop => {
                let (min, max) =
                    if builtin == Take { (i64::MIN, rest[0].int()?) } else { (rest[0].int()? + 1, i64::MAX) };
                let kept =
                    self.chain_positions(chain).iter().map(|&place| self.terms.within(place, min, max)).collect();
                self.part_of(chain, kept)
            }
            Index | Numbered => {
                let positions = self.chain_positions(chain);
                let places =
                    positions.iter().zip(&chain.present).map(|(&place, &is_there)| vec![(is_there, place.into())]);
                let (keys, items) = (chain.list(chain.spacing, false, places), entries().collect::<List>());
                if builtin == Numbered {
                    return Ok(Some(Map { keys, values: items.items.clone() }.into()));
                }
                let positions: Vec<Num> = keys.items.iter().filter_map(Value::as_number).collect();
                let wanted = self.number_of(&rest[0])?;
                self.item_among(&items, &positions, wanted)?
            }
            BeforeFirst | ThroughFirst | IndexOf => {
                let stops =
                    if builtin == IndexOf { Value::list_of([rest[0].clone()]) } else { rest[0].clone() }.list()?;
                let mut is_stop = Vec::new();
                for (is_there, item) in entries() {
                    let is_one = if is_there == Truth::FALSE { is_there } else { self.contains(&stops, &item)? };
                    is_stop.push(self.terms.and(is_there, is_one));
                }
                self.up_to_stop(builtin, chain, &is_stop)?
            }
            _ => return Ok(None),
        }))
    }

    fn up_to_stop(&mut self, builtin: Builtin, chain: &Chain, is_stop: &[Truth]) -> Run<Value> {
        let track = self.track_under(&chain.guide, chain.is_backwards);
        let (is_past, stops) = (self.has_earlier(&track, is_stop)?, self.terms.any(is_stop.iter().copied()));
        let mut before = |is: bool| {
            Vec::from_iter(
                is_past.iter().zip(is_stop).map(|(&past, &stop)| self.terms.and(!past, stop.negated_if(!is))),
            )
        };
        let found = match builtin {
            Builtin::BeforeFirst => {
                let kept = before(false);
                return Ok(self.part_of(chain, kept));
            }
            Builtin::ThroughFirst => vec![(stops, self.part_of(chain, is_past.iter().map(|&past| !past).collect()))],
            _ => before(true).into_iter().zip(self.chain_positions(chain).iter().map(|&place| place.into())).collect(),
        };
        self.merge([found, vec![(!stops, Value::None)]].concat())
    }

    /// The items that are `kept`, which must be successive.
    fn part_of(&mut self, chain: &Chain, kept: Vec<Truth>) -> Value {
        let guards = kept.into_iter().zip(&chain.present).map(|(kept, &present)| self.terms.and(present, kept));
        chain
            .list(chain.spacing, false, guards.zip(&chain.items).map(|(guard, item)| vec![(guard, item.clone())]))
            .into()
    }

    /// Each run of so many successive items.
    fn windows_along(&mut self, chain: &Chain, size: i64) -> Run<Option<Value>> {
        let number = |(item, &present): (&Value, &Truth)| {
            item.as_number().or((present == Truth::FALSE).then_some(Num::Known(0)))
        };
        let numbers: Option<Vec<Num>> = chain.items.iter().zip(&chain.present).map(number).collect();
        let size = size.min(chain.items.len() as i64 + 1) as usize;
        if numbers.is_none() || chain.is_whole() || chain.spacing == Spacing::Unbroken {
            let walks = self.walks(chain, size)?;
            if walks.is_some() {
                return Ok(walks);
            }
        }
        numbers.map(|numbers| self.carried_windows(chain, &numbers, size)).transpose()
    }

    /// A window for each way to take so many steps, unless those are too many.
    fn walks(&mut self, chain: &Chain, size: usize) -> Run<Option<Value>> {
        let track = self.own_track(chain)?;
        let mut onward = vec![Vec::new(); track.len()];
        self.steps_of(&track, true).into_iter().for_each(|step| onward[step.from].push(step));
        let (mut windows, mut made) = (Vec::new(), 0);
        for (first, &present) in chain.present.iter().enumerate() {
            let mut walks = vec![(if size == 1 { present } else { Truth::TRUE }, vec![first])];
            for _ in 1..size {
                let mut longer = Vec::new();
                for (so_far, walk) in walks {
                    for step in onward[walk[walk.len() - 1]].iter().filter(|step| !walk.contains(&step.to)) {
                        longer.push((self.terms.and(so_far, step.taken), [&walk[..], &[step.to]].concat()));
                    }
                    if size > 2 && made + longer.len() as u64 > MOST_WALKS {
                        return Ok(None);
                    }
                }
                longer.retain(|walk| walk.0 != Truth::FALSE);
                (made, walks) = (made + longer.len() as u64, longer);
            }
            self.charge(walks.len() * size)?;
            let window = |walk: Vec<usize>| Value::list_of(walk.into_iter().map(|node| chain.items[node].clone()));
            windows.push(walks.into_iter().map(|(guard, walk)| (guard, window(walk))).collect());
        }
        Ok(Some(chain.list(Spacing::Single, chain.closes, windows).into()))
    }

    /// One window for each node, whose later numbers are carried back to it.
    fn carried_windows(&mut self, chain: &Chain, numbers: &[Num], size: usize) -> Run<Value> {
        let track = self.track_under(&chain.guide, !chain.is_backwards);
        let steps = self.steps_of(&track, chain.closes);
        let possible = numbers.iter().zip(&chain.present).filter(|item| *item.1 != Truth::FALSE);
        let rest = [possible.map(|item| self.terms.bounds(*item.0).0).min().unwrap_or(0), 0];
        // Each is a number, and 1 if there is one.
        let mut latest: Vec<Vec<Num>> =
            numbers.iter().map(|&number| vec![self.terms.hold(number), Num::Known(1)]).collect();
        let mut windows: Vec<Vec<Num>> = numbers.iter().map(|&number| vec![number]).collect();
        for _ in 1..size {
            latest =
                self.carry_latest(&track, &steps, chain.closes, &chain.present, &|node| latest[node].clone(), &rest)?;
            windows.iter_mut().zip(&latest).for_each(|(window, next)| window.push(next[0]));
        }
        let length = self.terms.count(chain.present.iter().copied());
        let window = |(node, window): (usize, Vec<Num>)| {
            let is_full = if chain.closes {
                self.terms.within(length, size as i64, i64::MAX)
            } else {
                self.terms.equal(latest[node][1], Num::Known(1))
            };
            vec![(self.terms.and(chain.present[node], is_full), Value::list_of(window))]
        };
        Ok(chain.list(Spacing::Single, chain.closes, windows.into_iter().enumerate().map(window)).into())
    }

    /// That the machine accepts the list, if that is a chain. Each node gets a flag for each state that the machine
    /// can be in after it, which follows from the flags of the node before.
    pub(super) fn run_machine_along(&mut self, list: &List, machine: MachineId) -> Run<Option<Truth>> {
        let are_numbers = list.items.iter().all(|item| item.as_number().is_some());
        let Some(chain) = self.chain(list)?.filter(|_| are_numbers) else { return Ok(None) };
        let (machine, track) = (self.terms.machine(machine), self.track_under(&chain.guide, chain.is_backwards));
        let states = machine.accepts.len();
        self.charge(track.len().saturating_mul(8 * states + machine.size()))?;
        let flags = |&cell| (0..states).map(|_| self.terms.new_flag(Some(cell))).collect();
        let after: Vec<Vec<Truth>> = track.cells.iter().map(flags).collect();
        let mut before = vec![vec![Vec::new(); states]; track.len()];
        for (node, &is_first) in track.ends[0].iter().enumerate() {
            machine.starts.iter().for_each(|&start| before[node][start as usize].push(is_first));
        }
        for step in self.steps_of(&track, false) {
            (0..states)
                .for_each(|state| before[step.to][state].push(self.terms.and(step.taken, after[step.from][state])));
        }
        let mut accepted = Vec::new();
        for (node, before) in before.into_iter().enumerate() {
            let has_item = if chain.present[node] == track.on[node] { Truth::TRUE } else { chain.present[node] };
            let (mut ways, number) = (vec![Vec::new(); states], chain.items[node].as_number().unwrap_or(Num::Known(0)));
            for (state, arrivals) in (0..).zip(before) {
                let here = self.terms.any(arrivals);
                ways[state as usize].push(self.terms.and(here, !has_item));
                for (reads, to) in machine.moves(state) {
                    let reads = self.terms.among(number, reads);
                    ways[to as usize].push(self.terms.all([here, has_item, reads]));
                }
            }
            for ((ways, &flag), &is_end) in ways.into_iter().zip(&after[node]).zip(&machine.accepts) {
                let reached = self.terms.any(ways);
                self.define(flag, reached);
                self.define(reached, flag);
                accepted.extend(is_end.then(|| self.terms.and(track.ends[1][node], flag)));
            }
        }
        Ok(Some(self.terms.any(accepted)))
    }

    /// The list twice over with no gaps, and the length of one round.
    pub(super) fn two_rounds(&mut self, ring: &List) -> Run<(List, Num)> {
        let round = self.in_order(ring)?;
        let twice: List = round.iter().chain(round.iter()).map(|(guard, item)| (guard, item.clone())).collect();
        Ok((self.by_position(&twice)?, self.length(ring)))
    }

    /// One window from each item, if the ring is long enough for one.
    fn ring_windows(&mut self, ring: &List, size: i64) -> Run<List> {
        let (twice, length) = self.two_rounds(ring)?;
        let mut windows = ListBuilder::default();
        for (start, (_, window)) in (1..).zip(self.slices(&twice, size, true)?.iter()) {
            windows.list.push(self.terms.within(length, size.max(start), i64::MAX), window.clone());
        }
        Ok(windows.finish(true))
    }
}
