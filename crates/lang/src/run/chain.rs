//! A list with at most one item for each node of a walk, so that what follows an item can be told from the steps.

use super::carry::{Entry, Labels};
use super::order::{Guide, Order, Spacing, Stretch};
use super::track::{Step, Track};
use super::value::List;
use super::{Interpreter, Run, Value};
use crate::term::{Num, Truth};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(super) struct Chain {
    pub guide: Guide,
    pub is_backwards: bool,
    /// For each node, its item and the test that it has one.
    pub items: Vec<Value>,
    pub present: Vec<Truth>,
    pub spacing: Spacing,
    /// Whether its last item is followed by its first.
    pub closes: bool,
}

/// A walk, whether it closes, and the nodes of it that count.
type Key = (*const Track, bool, Vec<Truth>);

/// For a list of runs: the steps that leave a run or lie outside all, the nodes in runs, and their runs' first nodes.
type Runs = (Vec<Step>, Vec<Truth>, Rc<Labels>);

/// What has been made for chains. It keeps alive the tracks that it is keyed by.
#[derive(Default)]
pub(super) struct Memory {
    made: FxHashMap<Key, (Rc<Track>, Made)>,
}

#[derive(Clone, Default)]
pub(super) struct Made {
    own_track: Option<Rc<Track>>,
    positions: Option<Rc<[Num]>>,
    has_earlier: Option<Rc<[Truth]>>,
    pub runs: Option<Rc<Runs>>,
}

impl Memory {
    pub fn of(&mut self, track: &Rc<Track>, closes: bool, present: &[Truth]) -> &mut Made {
        &mut self
            .made
            .entry((Rc::as_ptr(track), closes, present.to_vec()))
            .or_insert_with(|| (track.clone(), Made::default()))
            .1
    }
}

impl Chain {
    /// The one stretch that the list is, if it is a chain.
    pub fn stretch_of(list: &List) -> Option<&Stretch> {
        let [stretch] = list.stretches() else { return None };
        let is_all = stretch.items() == (0..list.items.len()) && (stretch.guide.is_ring() || !list.is_ring());
        (is_all && stretch.spacing != Spacing::Several).then_some(stretch)
    }

    /// Whether it has an item for every node that is visited.
    pub fn is_whole(&self) -> bool {
        self.present == self.guide.on()
    }

    /// A list along the same walk, with these items for each node.
    pub fn list(&self, spacing: Spacing, is_ring: bool, items: impl IntoIterator<Item = Vec<(Truth, Value)>>) -> List {
        let (mut list, mut turns) = (List::default(), Vec::new());
        for (node, items) in items.into_iter().enumerate() {
            let start = list.items.len();
            items.into_iter().for_each(|(guard, item)| list.push(guard, item));
            turns.push((node, start..list.items.len()));
        }
        let stretch = Stretch { guide: self.guide.clone(), is_backwards: self.is_backwards, turns, spacing };
        list.set_order(Order { stretches: vec![stretch], is_ring });
        list
    }
}

impl Interpreter<'_> {
    pub(super) fn chain(&mut self, list: &List) -> Run<Option<Chain>> {
        let Some(Stretch { guide, is_backwards, turns, spacing }) = Chain::stretch_of(list).cloned() else {
            return Ok(None);
        };
        let (mut items, mut present) = (vec![Value::None; guide.on().len()], vec![Truth::FALSE; guide.on().len()]);
        self.charge(items.len())?;
        for (node, turn) in turns.into_iter().filter(|turn| !turn.1.is_empty()) {
            present[node] = self.terms.any(turn.clone().map(|index| list.guard(index)));
            items[node] = match turn.len() {
                1 => list.items[turn.start].clone(),
                _ => self.merge(turn.map(|index| (list.guard(index), list.items[index].clone())).collect())?,
            };
        }
        Ok(Some(Chain { guide, is_backwards, items, present, spacing, closes: list.is_ring() }))
    }

    /// The walk that the chain follows, in the chain's direction.
    pub(super) fn track_under(&mut self, guide: &Guide, is_backwards: bool) -> Rc<Track> {
        let track = match guide {
            Guide::Path(path) => self.track(path),
            Guide::Track(track) => track.clone(),
        };
        if is_backwards { track.reversed() } else { track }
    }

    /// For each node, the `numbers` of the latest node before it that is marked; or else `rest`.
    pub(super) fn carry_latest(
        &mut self,
        track: &Track,
        steps: &[Step],
        closes: bool,
        marks: &[Truth],
        numbers: &dyn Fn(usize) -> Vec<Num>,
        rest: &[i64],
    ) -> Run<Vec<Vec<Num>>> {
        let none = || rest.iter().copied().map(Num::Known).collect();
        let mut entries: Vec<Entry> = Vec::new();
        for node in 0..track.len() {
            entries.push((node, !track.on[node], none()));
            entries.extend((!closes).then(|| (node, track.ends[0][node], none())));
        }
        let from_marked = self.steps_where(steps, |step| marks[step.from]);
        entries.extend(from_marked.into_iter().map(|step| (step.to, step.taken, numbers(step.from))));
        let onward = self.steps_where(steps, |step| !marks[step.from]);
        self.relay(&track.cells, &entries, &onward, rest)
    }

    /// For each node that is visited, that a marked one comes before it.
    pub(super) fn has_earlier(&mut self, track: &Rc<Track>, marks: &[Truth]) -> Run<Rc<[Truth]>> {
        if let Some(made) = &self.memo.chains.of(track, false, marks).has_earlier {
            return Ok(made.clone());
        }
        let steps = self.steps_of(track, false);
        let seen = self.carry_latest(track, &steps, false, marks, &|_| vec![Num::Known(1)], &[0])?;
        let seen: Rc<[Truth]> = seen.into_iter().map(|seen| self.terms.equal(seen[0], Num::Known(1))).collect();
        Ok(self.memo.chains.of(track, false, marks).has_earlier.insert(seen).clone())
    }

    /// For each node, that it has the first item, or the last.
    pub(super) fn chain_ends(&mut self, chain: &Chain, last: bool) -> Run<Vec<Truth>> {
        let from_end = last != chain.is_backwards;
        if let (Guide::Path(path), true) = (&chain.guide, chain.is_whole()) {
            return Ok(self.end_tests(path, from_end));
        }
        let (track, present) = (self.track_under(&chain.guide, from_end), &chain.present);
        if chain.is_whole() {
            return Ok(track.ends[0].clone());
        }
        if chain.spacing == Spacing::Unbroken {
            let steps = self.steps_of(&track, false);
            let steps = self.steps_where(&steps, |step| present[step.from]);
            return Ok(self.not_entered(present, steps));
        }
        let has_earlier = self.has_earlier(&track, present)?;
        Ok(present.iter().zip(&*has_earlier).map(|(&present, &earlier)| self.terms.and(present, !earlier)).collect())
    }

    /// For each node that has an item, its position from 1.
    pub(super) fn chain_positions(&mut self, chain: &Chain) -> Rc<[Num]> {
        let track = self.track_under(&chain.guide, chain.is_backwards);
        if chain.is_whole() {
            return self.track_positions(&track);
        }
        self.memo.chains.of(&track, false, &chain.present).positions.clone().unwrap_or_else(|| {
            let steps = self.steps_of(&track, false);
            let ones: Vec<Num> = chain.present.iter().map(|&present| self.terms.count([present])).collect();
            let positions = self.running_totals(&track.cells, &track.on, &track.ends[0], &steps, &ones);
            self.memo.chains.of(&track, false, &chain.present).positions.insert(positions.into()).clone()
        })
    }

    /// The walk from each item straight to the next.
    pub(super) fn own_track(&mut self, chain: &Chain) -> Run<Rc<Track>> {
        let (track, present) = (self.track_under(&chain.guide, chain.is_backwards), &chain.present);
        if chain.is_whole() && chain.closes == track.is_ring {
            return Ok(track);
        }
        let made = self.memo.chains.of(&track, chain.closes, present).clone();
        if let Some(own) = made.own_track {
            return Ok(own);
        }
        let steps = self.steps_of(&track, chain.closes);
        let steps = if chain.is_whole() || chain.spacing == Spacing::Unbroken {
            let steps = self.steps_where(&steps, |step| present[step.from]);
            self.steps_where(&steps, |step| present[step.to])
        } else {
            self.jumps(&track, &steps, chain, made.runs.as_deref())?
        };
        let ends = match chain.closes {
            true => [self.chain_ends(chain, false)?, self.chain_ends(chain, true)?],
            false => [steps.clone(), steps.iter().map(|step| step.backwards()).collect()]
                .map(|it| self.not_entered(present, it)),
        };
        let own = Track::new(track.cells.clone(), present.clone(), steps, ends, chain.closes);
        Ok(self.memo.chains.of(&track, chain.closes, present).own_track.insert(own.into()).clone())
    }

    /// From each item to each that may be the next. Each node carries the number of the latest that has an item.
    fn jumps(&mut self, track: &Track, steps: &[Step], chain: &Chain, runs: Option<&Runs>) -> Run<Vec<Step>> {
        let mut labels =
            Labels { numbers: Vec::new(), is_split: runs.map_or(track.len() >= 64, |runs| runs.2.is_split) };
        let none = labels.code(None);
        labels.numbers = match runs {
            Some((steps, inside, heads)) => {
                self.carry_latest(track, steps, chain.closes, inside, &|node| heads.numbers[node].clone(), &none)?
            }
            None => {
                self.carry_latest(track, steps, chain.closes, &chain.present, &|node| labels.known(Some(node)), &none)?
            }
        };
        let possible: Vec<usize> = (0..track.len()).filter(|&node| chain.present[node] != Truth::FALSE).collect();
        let mut jumps = Vec::new();
        for &from in &possible {
            self.charge(possible.len())?;
            for &to in possible.iter().filter(|&&to| to != from) {
                let is_latest = labels.names(&mut self.terms, to, from);
                jumps.push(Step { from, to, taken: self.terms.and(is_latest, chain.present[to]) });
            }
        }
        jumps.retain(|jump| jump.taken != Truth::FALSE);
        Ok(jumps)
    }

    /// The items in their true order, each there only if all before it are.
    pub(super) fn by_places(&mut self, chain: &Chain) -> Run<List> {
        let positions = self.chain_positions(chain);
        let nodes: Vec<usize> = (0..positions.len()).filter(|&node| chain.present[node] != Truth::FALSE).collect();
        let mut list = List::default();
        for place in (1..=nodes.len() as i64).map(Num::Known) {
            self.charge(nodes.len())?;
            let case = |&node: &usize| {
                let is_here = self.terms.equal(positions[node], place);
                (self.terms.and(is_here, chain.present[node]), chain.items[node].clone())
            };
            let cases: Vec<(Truth, Value)> = nodes.iter().map(case).collect();
            let is_there = self.terms.any(cases.iter().map(|case| case.0));
            if is_there != Truth::FALSE {
                list.push(is_there, self.merge(cases)?);
            }
        }
        Ok(list)
    }
}
