//! Numbers that are carried along the steps of a walk. Each node gets fresh ones, which follow from those of the node
//! before. That is far cheaper than to ask which node is in which place.

use super::track::Step;
use super::{Interpreter, Run};
use crate::term::{LEAF_VALUES, Num, Origin, Terms, Truth};
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Where the test holds, the node has these numbers whatever came before it.
pub(super) type Entry = (usize, Truth, Vec<Num>);

/// What a step makes of the numbers of the node that it leaves.
type Pass<'p, T> = &'p mut dyn FnMut(&mut T, &Step, &[Num]) -> Run<Vec<Num>>;

/// What a carried number can be.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Domain {
    /// Ascending.
    Few(Rc<[i64]>),
    Between(i64, i64),
}

impl Domain {
    pub fn of(terms: &Terms, number: Num) -> Domain {
        let (min, max) = terms.bounds(number);
        terms
            .few_values(number)
            .filter(|few| !few.is_empty())
            .map_or(Domain::Between(min, max), |few| Domain::Few(few.into()))
    }

    pub fn bounds(&self) -> (i64, i64) {
        match *self {
            Domain::Few(ref values) => (values[0], values[values.len() - 1]),
            Domain::Between(min, max) => (min, max),
        }
    }

    /// Takes in the other's values, and says whether any was new.
    pub fn widen(&mut self, other: &Domain) -> bool {
        let (own, others) = (self.bounds(), other.bounds());
        let mut wider = Domain::Between(own.0.min(others.0), own.1.max(others.1));
        if let (Domain::Few(own), Domain::Few(others)) = (&*self, other) {
            let mut values = [&own[..], others].concat();
            values.sort_unstable();
            values.dedup();
            if values.len() <= LEAF_VALUES {
                wider = Domain::Few(values.into());
            }
        }
        let is_new = *self != wider;
        if is_new {
            *self = wider;
        }
        is_new
    }

    pub fn fresh(&self, terms: &mut Terms, cell: Cell) -> Num {
        match *self {
            Domain::Few(ref values) => {
                let leaf = terms.new_leaf(values.clone(), Origin::Chosen(Some(cell)));
                terms.number_of(leaf)
            }
            Domain::Between(min, max) => terms.new_number(min, max, cell),
        }
    }
}

impl Interpreter<'_> {
    /// The numbers of each of so many nodes. They are those of the entry that holds, or else what the step that is taken
    /// into it makes of those of the node before. At most one of these does, and the steps that are taken form no ring
    /// unless any numbers will do there.
    pub(super) fn carry(
        &mut self,
        nodes: usize,
        entries: &[Entry],
        steps: &[Step],
        fresh: &mut dyn FnMut(&mut Self, usize) -> Vec<Num>,
        pass: Pass<Self>,
    ) -> Run<Vec<Vec<Num>>> {
        let (mut numbers, mut is_fresh) = (vec![None; nodes], vec![false; nodes]);
        entries
            .iter()
            .filter(|entry| entry.1 == Truth::TRUE)
            .for_each(|entry| numbers[entry.0] = Some(entry.2.clone()));
        // What a player has drawn is worked out step by step.
        let mut certain = vec![None; nodes];
        steps.iter().filter(|step| step.taken == Truth::TRUE).for_each(|step| certain[step.to] = Some(step));
        for node in 0..nodes {
            let (mut back, mut here) = (Vec::new(), node);
            while let Some(step) = certain[here].take().filter(|_| numbers[here].is_none()) {
                back.push(step);
                here = step.from;
            }
            if numbers[here].is_none() {
                (numbers[here], is_fresh[here]) = (Some(fresh(self, here)), true);
            }
            for step in back.into_iter().rev().filter(|step| step.to != here) {
                numbers[step.to] = Some(pass(self, step, numbers[step.from].as_deref().unwrap_or_default())?);
            }
        }
        let numbers: Vec<Vec<Num>> = numbers.into_iter().map(Option::unwrap_or_default).collect();
        for (node, guard, given) in entries.iter().filter(|entry| is_fresh[entry.0]) {
            self.define_equal(*guard, &numbers[*node], given);
        }
        for step in steps.iter().filter(|step| is_fresh[step.to]) {
            let passed = pass(self, step, &numbers[step.from])?;
            self.define_equal(step.taken, &numbers[step.to], &passed);
        }
        Ok(numbers)
    }

    fn define_equal(&mut self, guard: Truth, a: &[Num], b: &[Num]) {
        self.meter.steps += a.len() as u64;
        for (&a, &b) in a.iter().zip(b).filter(|_| guard != Truth::FALSE) {
            let equal = self.terms.equal(a, b);
            self.define(guard, equal);
        }
    }

    /// For each node, the total of the amounts from a first node as far as its own; or 0 unless it is `on`.
    pub(super) fn running_totals(
        &mut self,
        cells: &[Cell],
        on: &[Truth],
        firsts: &[Truth],
        steps: &[Step],
        amounts: &[Num],
    ) -> Vec<Num> {
        let bounds = amounts.iter().zip(on).filter(|it| *it.1 != Truth::FALSE).map(|it| self.terms.bounds(*it.0));
        let (min, max) =
            bounds.fold((0, 0), |(min, max): (i64, i64), (low, high)| (min + low.min(0), max + high.max(0)));
        let entries = (0..on.len())
            .flat_map(|node| [(node, !on[node], vec![Num::Known(0)]), (node, firsts[node], vec![amounts[node]])]);
        let fresh = &mut |this: &mut Self, node: usize| {
            let least = if on[node] == Truth::TRUE { min + this.terms.bounds(amounts[node]).0.max(0) } else { min };
            vec![this.terms.new_number(least, max, cells[node])]
        };
        let add =
            &mut |this: &mut Self, step: &Step, before: &[Num]| Ok(vec![this.terms.sum([before[0], amounts[step.to]])]);
        self.carry(on.len(), &entries.collect::<Vec<_>>(), steps, fresh, add).unwrap_or_default().concat()
    }

    /// What each node's numbers can be if the steps pass them on unchanged. Any node may have `rest`.
    fn domains(&mut self, nodes: usize, entries: &[Entry], steps: &[Step], rest: &[i64]) -> Run<Vec<Vec<Domain>>> {
        let mut domains = vec![Vec::from_iter(rest.iter().map(|&rest| Domain::Few(Rc::new([rest])))); nodes];
        for (node, _, numbers) in entries.iter().filter(|entry| entry.1 != Truth::FALSE) {
            for (domain, &number) in domains[*node].iter_mut().zip(numbers) {
                domain.widen(&Domain::of(&self.terms, number));
            }
        }
        loop {
            self.charge(8 * steps.len())?;
            let mut has_grown = false;
            for step in steps.iter().chain(steps.iter().rev()) {
                let Ok([arriving, own]) = domains.get_disjoint_mut([step.from, step.to]) else { continue };
                own.iter_mut().zip(arriving).for_each(|(own, arriving)| has_grown |= own.widen(arriving));
            }
            if !has_grown {
                return Ok(domains);
            }
        }
    }

    /// [`Self::carry`] for numbers that the steps pass on unchanged.
    pub(super) fn relay(
        &mut self,
        cells: &[Cell],
        entries: &[Entry],
        steps: &[Step],
        rest: &[i64],
    ) -> Run<Vec<Vec<Num>>> {
        let domains = self.domains(cells.len(), entries, steps, rest)?;
        // Leaves that share their list of values share their tables too.
        let mut shared = FxHashMap::<Domain, Domain>::default();
        let fresh = &mut |this: &mut Self, node: usize| {
            let fresh = |domain: &Domain| {
                shared.entry(domain.clone()).or_insert(domain.clone()).fresh(&mut this.terms, cells[node])
            };
            domains[node].iter().map(fresh).collect()
        };
        self.carry(cells.len(), entries, steps, fresh, &mut |_, _, numbers| Ok(numbers.to_vec()))
    }

    /// [`Self::relay`] for the number of a node, which `entries` give, or none.
    pub(super) fn relay_node(
        &mut self,
        cells: &[Cell],
        entries: &[(usize, Truth, Option<usize>)],
        steps: &[Step],
    ) -> Run<Labels> {
        let mut labels = Labels { numbers: Vec::new(), is_split: false };
        let written = |labels: &Labels| {
            let entry = |&(node, guard, named): &(usize, Truth, Option<usize>)| (node, guard, labels.known(named));
            entries.iter().map(entry).collect::<Vec<Entry>>()
        };
        let domains = self.domains(cells.len(), &written(&labels), steps, &labels.code(None))?;
        labels.is_split = domains.iter().any(|domain| matches!(domain[0], Domain::Between(..)));
        labels.numbers = self.relay(cells, &written(&labels), steps, &labels.code(None))?;
        Ok(labels)
    }
}

/// For each node, numbers that name a node or none.
pub(super) struct Labels {
    pub numbers: Vec<Vec<Num>>,
    /// Whether it takes two numbers, as a leaf has too few values.
    pub is_split: bool,
}

impl Labels {
    pub fn code(&self, named: Option<usize>) -> Vec<i64> {
        let number = named.map_or(0, |node| node as i64 + 1);
        if self.is_split { vec![number / 16, number % 16] } else { vec![number] }
    }

    pub fn known(&self, named: Option<usize>) -> Vec<Num> {
        self.code(named).into_iter().map(Num::Known).collect()
    }

    /// That the label of `node` is `named`.
    pub fn names(&self, terms: &mut Terms, node: usize, named: usize) -> Truth {
        let parts =
            self.numbers[node].iter().zip(self.known(Some(named))).map(|(&own, wanted)| terms.equal(own, wanted));
        let parts: Vec<Truth> = parts.collect();
        terms.all(parts)
    }
}
