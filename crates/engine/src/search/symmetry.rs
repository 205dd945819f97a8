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
    /// The counters, but with the renamings in place of the solutions.
    pub stats: Stats,
}

/// How many renamings make a tick.
const TICK: u64 = 1024;

impl Observer for Renamer<'_> {
    /// Heap's algorithm, which reaches each order by one swap.
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        let mut domains = solution.domains.to_vec();
        let (mut order, mut counters) = (self.values.clone(), vec![0; self.values.len()]);
        loop {
            self.stats.solutions += 1;
            self.observer.solution(&Solution { domains: &domains })?;
            if self.stats.solutions.is_multiple_of(TICK) {
                self.observer.tick(&self.stats)?;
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
        self.stats = Stats { solutions: self.stats.solutions, ..*stats };
        self.observer.tick(&self.stats)
    }
}
