//! `runs`: the longest stretches of a list that stay among some members, or within one region.
//!
//! Along an unknown path, each node stands for the run that may start there. That run is a walk of its own, whose nodes
//! are those that carry its first node's number. Its totals are carried back along the steps, for all runs at once.

use crate::run::chain::Chain;
use crate::run::interruption::Run;
use crate::run::order::{Guide, ListBuilder, Spacing};
use crate::run::track::{Step, Track};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{LEAF_VALUES, Num, Truth};
use ninefold_syntax::program::{Builtin, Cell};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

/// A list of up to this length has a run for each range of its items, so that every run is a certain list.
const LONGEST_IN_RANGES: usize = 25;
/// How many running totals a node may carry for one cutting. Amounts that differ from run to run would need many.
const MOST_TOTALS_A_NODE: usize = 12;

/// A run that can reach no more nodes than this is added up by itself, which shows the engine that its digits differ.
const SHORT_RUN: usize = 16;

/// A walk that is cut into runs.
#[derive(Debug)]
pub(crate) struct Cutting {
    cells: Vec<Cell>,
    /// For each node, that it is in a run and that it ends one.
    inside: Vec<Truth>,
    lasts: Vec<Truth>,
    /// The steps within runs.
    steps: Vec<Step>,
    /// For some nodes: an amount, and the total of the amounts from there to the end of the run.
    totals: RefCell<Vec<FxHashMap<usize, (Num, Num)>>>,
}

/// What makes a track a run: the cutting, and each node's number there. The first starts the run.
#[derive(Debug)]
pub(crate) struct RunOf(Rc<Cutting>, Vec<usize>);

/// For each node, the test that a run starts there, and its walk.
type Starts = Rc<(Vec<Truth>, Vec<Option<Rc<Track>>>)>;

/// A walk, and the tests of its nodes and steps.
type Key = (*const Track, Vec<Truth>);

/// The cuttings, which keep alive the walks that they are keyed by; and the numbers for totals of short runs.
#[derive(Default)]
pub(in crate::run) struct Memory(FxHashMap<Key, (Rc<Track>, Starts)>, FxHashMap<Num, Num>);

impl Interpreter<'_> {
    /// That two neighbouring items are in one run, if both are in some run. Of an item and itself: that it is in one.
    fn share_run(&mut self, builtin: Builtin, by: &Value, guard: Truth, items: [&Value; 2]) -> Run<Truth> {
        let test = self.under(guard, |this| match builtin {
            Builtin::Runs => this.contains(&*by.list()?, items[1]),
            _ => {
                let joined = this.dispatch(Builtin::Joined, &mut [by.clone(), items[0].clone(), items[1].clone()])?;
                this.test_of(&joined)
            }
        });
        Ok(test?.unwrap_or(Truth::FALSE))
    }

    /// For each item of a list with no gaps, that it is in a run; and that the next is in the same.
    fn links(&mut self, builtin: Builtin, list: &List, by: &Value) -> Run<(Vec<Truth>, Vec<Truth>)> {
        let (mut inside, mut links) = (Vec::new(), vec![Truth::FALSE; list.items.len()]);
        for (index, (guard, item)) in list.iter().enumerate() {
            let is_in = self.share_run(builtin, by, guard, [item, item])?;
            inside.push(self.terms.and(guard, is_in));
            if index > 0 {
                let joined = if builtin == Builtin::Runs {
                    is_in
                } else {
                    self.share_run(builtin, by, guard, [&list.items[index - 1], item])?
                };
                links[index - 1] = self.terms.all([inside[index - 1], inside[index], joined]);
            }
        }
        Ok((inside, links))
    }

    /// The runs in the order of their first items. On a ring, one may pass from the last item to the first.
    pub(super) fn runs(&mut self, builtin: Builtin, list: &List, by: &Value) -> Run<List> {
        let is_ring = list.is_ring();
        let (items, length) = if is_ring { self.two_rounds(list)? } else { (self.by_position(list)?, Num::Known(0)) };
        let (inside, mut links) = self.links(builtin, &items, by)?;
        let mut runs = ListBuilder::default();
        if !is_ring && builtin == Builtin::Runs && items.items.len() <= LONGEST_IN_RANGES {
            for (run, guard) in self.run_ranges(&inside)? {
                runs.list.push(guard, Value::list_of(items.items[run].iter().cloned()));
            }
            return Ok(runs.finish(false));
        }
        let mut is_entered: Vec<Truth> = [Truth::FALSE].into_iter().chain(links.iter().copied()).collect();
        let mut in_round = vec![Truth::TRUE; links.len()];
        if is_ring && !links.is_empty() {
            in_round = (1..=links.len() as i64).map(|place| self.terms.within(length, place, i64::MAX)).collect();
            let all_linked =
                Vec::from_iter(links.iter().zip(&in_round).map(|(&link, &counts)| self.terms.implies(counts, link)));
            let is_unbroken = self.terms.all(all_linked);
            // A ring that is all one run is cut before its first item.
            for (place, link) in (1..).zip(&mut links) {
                let closes = self.terms.within(length, place, place);
                let is_cut = self.terms.and(closes, is_unbroken);
                *link = self.terms.and(*link, !is_cut);
                let enters_first = self.terms.and(closes, *link);
                is_entered[0] = self.terms.or(is_entered[0], enters_first);
            }
        }
        for start in 0..if is_ring { inside.len() / 2 } else { inside.len() } {
            let starts = self.terms.all([in_round[start], inside[start], !is_entered[start]]);
            let (mut run, mut goes_on) = (List::default(), Truth::TRUE);
            for (item, &link) in items.items[start..].iter().zip(&links[start..]).take(list.items.len()) {
                if starts == Truth::FALSE || goes_on == Truth::FALSE {
                    break;
                }
                self.charge(1)?;
                run.push(goes_on, item.clone());
                goes_on = self.terms.and(goes_on, link);
            }
            runs.list.push(starts, run.into());
        }
        Ok(runs.finish(is_ring))
    }

    /// Each range of places, with the test that just those are `inside` and their neighbours are not.
    fn run_ranges(&mut self, inside: &[Truth]) -> Run<Vec<(Range<usize>, Truth)>> {
        let outside = |index: usize| inside.get(index).map_or(Truth::TRUE, |&inside| !inside);
        let mut runs = Vec::new();
        for start in 0..inside.len() {
            let mut unbroken = outside(start.wrapping_sub(1));
            for (end, &is_inside) in inside.iter().enumerate().skip(start) {
                unbroken = self.terms.and(unbroken, is_inside);
                if unbroken == Truth::FALSE {
                    break;
                }
                let guard = self.terms.and(unbroken, outside(end + 1));
                if guard != Truth::FALSE {
                    self.charge(end - start + 1)?;
                    runs.push((start..end + 1, guard));
                }
            }
        }
        Ok(runs)
    }

    pub(super) fn runs_along(&mut self, builtin: Builtin, chain: &Chain, by: &Value) -> Run<List> {
        let (track, items) = (self.own_track(chain)?, &chain.items);
        let inside = (0..track.len()).map(|node| self.share_run(builtin, by, track.on[node], [&items[node]; 2]));
        let inside = inside.collect::<Run<Vec<Truth>>>()?;
        let (steps, mut links) = (self.steps_of(&track, true), Vec::new());
        for step in &steps {
            let joined = match builtin {
                Builtin::Runs => Truth::TRUE,
                _ => self.share_run(builtin, by, step.taken, [&items[step.from], &items[step.to]])?,
            };
            links.push(self.terms.all([inside[step.from], inside[step.to], joined]));
        }
        let key = (Rc::as_ptr(&track), [&inside[..], &links].concat());
        let starts = match self.memo.runs.0.get(&key) {
            Some(made) => made.1.clone(),
            None => self.cut(&track, &steps, inside, links)?,
        };
        self.memo.runs.0.insert(key, (track.clone(), starts.clone()));

        let along = |track: &Rc<Track>| {
            let guide = Guide::Track(track.clone());
            Chain {
                guide,
                is_backwards: false,
                items: Vec::new(),
                present: Vec::new(),
                spacing: Spacing::Single,
                closes: false,
            }
        };
        let run = |run: &Rc<Track>| match &run.run_of {
            Some(RunOf(_, nodes)) if nodes.len() > 1 => {
                let members = nodes.iter().zip(&run.on).map(|(&node, &on)| vec![(on, items[node].clone())]);
                along(run).list(Spacing::Unbroken, false, members).into()
            }
            only => Value::list_of(only.iter().map(|only| items[only.1[0]].clone())),
        };
        let runs =
            starts.0.iter().zip(&starts.1).map(|(&starts, walk)| walk.iter().map(|walk| (starts, run(walk))).collect());
        Ok(along(&track).list(Spacing::Single, chain.closes, runs))
    }

    /// `inside` and `links` are for each node and step, as far as it is visited or taken.
    fn cut(&mut self, track: &Rc<Track>, steps: &[Step], inside: Vec<Truth>, mut links: Vec<Truth>) -> Run<Starts> {
        if track.is_ring {
            // A ring that is all one run is cut before its first node.
            let linked =
                Vec::from_iter(steps.iter().zip(&links).map(|(step, &link)| self.terms.implies(step.taken, link)));
            let is_unbroken = self.terms.all(linked);
            for (step, link) in steps.iter().zip(&mut links) {
                let is_cut = self.terms.and(is_unbroken, track.ends[0][step.to]);
                *link = self.terms.and(*link, !is_cut);
            }
        }
        let [inner, outer] = [false, true].map(|is_outer| {
            let kept = |(step, link): (&Step, &Truth)| Step {
                taken: self.terms.and(step.taken, link.negated_if(is_outer)),
                ..*step
            };
            Vec::from_iter(steps.iter().zip(&links).map(kept).filter(|step| step.taken != Truth::FALSE))
        });
        let members: Vec<Truth> = inside.iter().zip(&track.on).map(|(&is_in, &on)| self.terms.and(on, is_in)).collect();
        let firsts = self.not_entered(&members, inner.iter().copied());
        let lasts = self.not_entered(&members, inner.iter().map(|step| step.backwards()));
        let entries =
            (0..track.len()).flat_map(|node| [(node, !members[node], None), (node, firsts[node], Some(node))]);
        let heads = Rc::new(self.relay_node(&track.cells, &entries.collect::<Vec<_>>(), &inner)?);
        self.memo.chains.of(track, track.is_ring, &firsts).runs = Some(Rc::new((outer, inside, heads.clone())));

        let cutting = Rc::new(Cutting {
            cells: track.cells.clone(),
            inside: members,
            lasts,
            steps: inner,
            totals: RefCell::default(),
        });
        let mut onward = vec![Vec::new(); track.len()];
        cutting.steps.iter().for_each(|step| onward[step.from].push(*step));
        let mut walks = Vec::new();
        for (head, &starts) in firsts.iter().enumerate() {
            if starts == Truth::FALSE {
                walks.push(None);
                continue;
            }
            let (mut nodes, mut on, mut own_steps) = (vec![head], vec![Truth::TRUE], Vec::new());
            let mut places = FxHashMap::from_iter([(head, 0)]);
            for from in (0..).map_while(|from| (from < track.len()).then_some(from)) {
                let Some(&node) = nodes.get(from) else { break };
                self.charge(onward[node].len())?;
                for step in onward[node].iter().filter(|step| step.to != head) {
                    let is_member = heads.names(&mut self.terms, step.to, head);
                    if is_member != Truth::FALSE {
                        let to = *places.entry(step.to).or_insert(nodes.len());
                        if to == nodes.len() {
                            nodes.push(step.to);
                            on.push(is_member);
                        }
                        own_steps.push(Step { from, to, taken: self.terms.and(step.taken, is_member) });
                    }
                }
            }
            let is_first = (0..nodes.len()).map(|node| Truth::of(node == 0)).collect();
            let is_last = nodes.iter().zip(&on).map(|(&node, &on)| self.terms.and(on, cutting.lasts[node])).collect();
            let mut run = Track::new(
                nodes.iter().map(|&node| track.cells[node]).collect(),
                on,
                own_steps,
                [is_first, is_last],
                false,
            );
            run.run_of = Some(RunOf(cutting.clone(), nodes));
            walks.push(Some(Rc::new(run)));
        }
        Ok(Rc::new((firsts, walks)))
    }

    /// The total of the numbers whose tests hold. `list` is what they were made from, one for each of its items.
    pub(in crate::run) fn total(&mut self, list: &List, numbers: &[(Truth, Num)]) -> Num {
        self.total_of_run(list, numbers).unwrap_or_else(|| self.plain_total(numbers))
    }

    fn plain_total(&mut self, numbers: &[(Truth, Num)]) -> Num {
        let count = |&(guard, number): &(Truth, Num)| match number {
            Num::Known(1) => self.terms.count([guard]),
            _ => self.terms.gate(guard, number),
        };
        let summands: Vec<Num> = numbers.iter().map(count).collect();
        self.terms.sum(summands)
    }

    /// A number of its own for a total that many tests may read.
    fn as_one_number(&mut self, total: Num, cell: Cell) -> Num {
        let (min, max) = self.terms.bounds(total);
        if max - min < LEAF_VALUES as i64 {
            return self.terms.hold(total);
        }
        self.memo.runs.1.get(&total).copied().unwrap_or_else(|| {
            let number = self.terms.new_number(min, max, cell);
            let is_equal = self.terms.equal(number, total);
            self.define(Truth::TRUE, is_equal);
            *self.memo.runs.1.entry(total).or_insert(number)
        })
    }

    fn total_of_run(&mut self, list: &List, numbers: &[(Truth, Num)]) -> Option<Num> {
        let [stretch] = list.stretches() else { return None };
        let Guide::Track(run) = &stretch.guide else { return None };
        let RunOf(cutting, nodes) = run
            .run_of
            .as_ref()
            .filter(|_| stretch.items() == (0..numbers.len()) && numbers.len() == list.items.len())?;
        if nodes.len() <= SHORT_RUN && !self.layers.are_given {
            let total = self.plain_total(numbers);
            return Some(self.as_one_number(total, cutting.cells[nodes[0]]));
        }
        // What each node adds if it is in the run.
        let mut amounts = vec![Num::Known(0); nodes.len()];
        for (node, turn) in &stretch.turns {
            let is_member = self.terms.conjuncts(run.on[*node]);
            for &(guard, number) in &numbers[turn.clone()] {
                let tests = self.terms.conjuncts(guard);
                let own = self.terms.all(tests.into_iter().filter(|test| !is_member.contains(test)));
                let amount = self.terms.gate(own, number);
                amounts[*node] = self.terms.sum([amounts[*node], amount]);
            }
        }
        let mut totals = cutting.totals.borrow_mut();
        let has_amounts = |made: &&FxHashMap<usize, (Num, Num)>| {
            nodes.iter().zip(&amounts).all(|(node, amount)| made.get(node).is_some_and(|made| made.0 == *amount))
        };
        if let Some(made) = totals.iter().find(has_amounts) {
            return Some(made[&nodes[0]].1);
        }
        if totals.iter().filter(|made| made.contains_key(&nodes[0])).count() >= MOST_TOTALS_A_NODE {
            return None;
        }
        let places: FxHashMap<usize, usize> = nodes.iter().copied().zip(0..).collect();
        let back = |step: &Step| Some(Step { from: *places.get(&step.to)?, to: *places.get(&step.from)?, ..*step });
        let steps: Vec<Step> = cutting.steps.iter().filter_map(back).collect();
        let [inside, lasts] =
            [&cutting.inside, &cutting.lasts].map(|tests| Vec::from_iter(nodes.iter().map(|&node| tests[node])));
        let cells: Vec<Cell> = nodes.iter().map(|&node| cutting.cells[node]).collect();
        let running = self.running_totals(&cells, &inside, &lasts, &steps, &amounts);
        totals.push(nodes.iter().copied().zip(amounts.into_iter().zip(running.iter().copied())).collect());
        Some(running[0])
    }
}
