//! A model that only says which variables differ, and treats all values alike: an empty grid with its regions.
//!
//! Its solutions with one house in order stand for all others, which are renamings of them. A layout that has no
//! solution would otherwise be refuted once for each renaming.

use crate::{Constraint, Lit, Mask, Model, Observer, Solution, Stats, Var, bits};
use std::ops::ControlFlow;

/// Literals that put one house in order, if the model is symmetric.
pub fn house_in_order(model: &Model) -> Option<Vec<Lit>> {
    let values = *model.domains.get(1)?;
    let mut houses = Vec::new();
    for constraint in &model.constraints {
        let (Lit::TRUE, Constraint::Distinct(vars)) = constraint else { return None };
        (!vars.contains(&Var::CONSTANT)).then_some(())?;
        houses.extend((vars.len() == values.count_ones() as usize).then_some(vars));
    }
    model.domains[1..].iter().all(|&domain| domain == values).then_some(())?;
    // The first houses are the rows, of which the middle one meets the most regions.
    let house = houses.get(houses.len().min(values.count_ones() as usize) / 2)?;
    Some(house.iter().zip(bits(values)).map(|(var, bit)| var.is(bit)).collect())
}

/// Passes on every renaming of each solution.
pub struct Renamer<'a> {
    pub observer: &'a mut dyn Observer,
    /// The values of the house.
    pub values: Vec<Mask>,
    /// How many variables the model has, the constant one included.
    pub var_count: usize,
    /// The search's counters at its latest tick.
    pub stats: Stats,
    /// The solutions that the search has found, and the renamings of them that were passed on.
    pub found: u64,
    pub renamings: u64,
}

/// How many renamings make a tick.
const TICK: u64 = 1024;

impl Renamer<'_> {
    /// The search's counters, with the renamings in place of their solutions and with the work that they took.
    pub fn adjusted(&self, stats: Stats) -> Stats {
        let solutions = stats.solutions + self.renamings - self.found;
        Stats { solutions, work: stats.work + self.renamings * self.var_count as u64, ..stats }
    }
}

impl Observer for Renamer<'_> {
    /// Heap's algorithm, which reaches each order by one swap.
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        let mut domains = solution.domains.to_vec();
        let (mut order, mut counters) = (self.values.clone(), vec![0; self.values.len()]);
        (self.found, self.stats.solutions) = (self.found + 1, self.stats.solutions + 1);
        loop {
            self.renamings += 1;
            self.observer.solution(&Solution { domains: &domains })?;
            if self.renamings.is_multiple_of(TICK) {
                self.observer.tick(&self.adjusted(self.stats))?;
            }
            let Some(index) = (1..order.len()).find(|&index| counters[index] < index) else {
                return ControlFlow::Continue(());
            };
            let other = if index % 2 == 0 { 0 } else { counters[index] };
            counters[..index].fill(0);
            counters[index] += 1;
            order.swap(other, index);
            let both = order[other] | order[index];
            domains[1..self.var_count]
                .iter_mut()
                .for_each(|domain| *domain ^= if *domain & both != 0 { both } else { 0 });
        }
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        self.stats = *stats;
        self.observer.tick(&self.adjusted(*stats))
    }
}
