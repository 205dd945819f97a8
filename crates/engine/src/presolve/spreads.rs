//! Counts of one value, which houses limit.

use super::Builder;
use crate::lists::Lists;
use crate::propagators::Spread;
use crate::state::View;
use crate::{Lit, Var};

/// The most that a model gets, because a global rule may ask for a value around every cell.
const MAX_SPREADS: usize = 150;

impl Builder {
    /// Notes that at least `min` of `lits` hold, raised by the bit of `total`. That says more if they are all about
    /// one value, and some share a house.
    pub fn spread(&mut self, guard: Lit, lits: &[Lit], min: u32, total: Var) {
        let Some(value) = lits.first().map(|lit| lit.mask & self.domain(lit.var)) else { return };
        let is_about_value = |lit: &Lit| lit.mask & self.domain(lit.var) == value;
        let is_needed = min > 0 || total != Var::CONSTANT;
        if !(is_needed
            && value.is_power_of_two()
            && lits.iter().all(is_about_value)
            && lits.is_sorted_by(|a, b| a.var < b.var))
        {
            return;
        }
        let mut vars: Vec<Var> = lits.iter().map(|lit| lit.var).collect();
        for index in 0..self.families.len() {
            let family = &self.families[index];
            let (mut once, mut twice) = (0_u64, 0);
            for place in vars.iter().filter_map(|&var| family.place(var)) {
                (once, twice) = (once | 1 << place, twice | once & 1 << place);
            }
            if twice == 0 || self.spreads >= MAX_SPREADS {
                continue;
            }
            vars.sort_by_key(|&var| family.place(var));
            let shares_house = |a: &Var, b: &Var| family.place(*a).is_some() && family.place(*a) == family.place(*b);
            let mut groups = Lists::with_capacity(2 * vars.len(), 8 * vars.len());
            for group in vars.chunk_by(shares_house) {
                let house =
                    family.place(group[0]).filter(|_| group.len() > 1).map_or(&[][..], |at| family.houses.get(at));
                groups.push(group.iter().copied());
                for &var in house {
                    if self.domain(var) & value != 0 && group.iter().all(|&member| member != var) {
                        groups.add(var);
                    }
                }
                groups.push([]);
            }
            self.spreads += 1;
            self.add(guard, Spread { value, groups, min, total });
        }
    }
}
