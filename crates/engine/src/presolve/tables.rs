//! Relations given by listing what they allow.

use super::Builder;
use crate::mask::{select, top};
use crate::propagators::{Pair, Table};
use crate::state::View;
use crate::{Lit, Mask, Var, bits};
use std::sync::Arc;

impl Builder {
    pub fn pair(&mut self, guard: Lit, first: Var, second: Var, allowed: &Arc<[Mask]>) {
        let (firsts, seconds) = (self.domain(first), self.domain(second));
        let partners = |bit: u32| allowed.get(bit as usize).map_or(0, |partners| partners & seconds);
        if first == second {
            return self.clause(guard, [first.within(select(firsts, |bit| partners(bit) >> bit & 1 != 0))]);
        }
        let are_peers = self.are_peers(first, second);
        let is_free = |bit: u32| seconds & !partners(bit) & !(Mask::from(are_peers) << bit) == 0;
        if bits(firsts).all(is_free) {
            return;
        }
        let differ = are_peers || self.all_differ(guard, &[first, second]);
        let allowed = (0..=top(firsts)).map(|bit| partners(bit) & !(Mask::from(differ) << bit)).collect();
        self.weigh([first, second].into_iter());
        self.add(guard, Pair::new(first, second, allowed));
    }

    pub fn table<'a>(&mut self, guard: Lit, vars: &[Var], rows: impl Iterator<Item = &'a [Mask]>) {
        // A variable that occurs twice gets one column, which allows what both of its entries do.
        let mut columns: Vec<Var> = Vec::with_capacity(vars.len());
        let mut place = |var: &Var| {
            columns.iter().position(|column| column == var).unwrap_or_else(|| {
                columns.push(*var);
                columns.len() - 1
            })
        };
        let places: Vec<usize> = vars.iter().map(&mut place).collect();
        let (mut cells, mut has_row) = (Vec::new(), false);
        for row in rows {
            let start = cells.len();
            cells.extend(columns.iter().map(|&var| self.domain(var)));
            places.iter().zip(row).for_each(|(&place, values)| cells[start + place] &= values);
            if cells[start..].contains(&0) {
                cells.truncate(start);
            } else {
                has_row = true;
            }
        }
        match columns[..] {
            _ if !has_row => self.clause(guard, []),
            [] => {}
            [only] => self.clause(guard, [only.within(cells.iter().fold(0, |union, values| union | values))]),
            [first, second] => {
                let mut allowed = vec![0; top(self.domain(first)) as usize + 1];
                cells.chunks(2).for_each(|row| bits(row[0]).for_each(|bit| allowed[bit as usize] |= row[1]));
                self.pair(guard, first, second, &allowed.into());
            }
            _ => {
                self.add(guard, Table::new(&self.problem.domains, &columns, &cells));
            }
        }
    }
}
