//! Relations given by listing what they allow.

use super::Builder;
use crate::mask::{is_single, select, top};
use crate::propagators::{Pair, Table};
use crate::state::View;
use crate::{Lit, Mask, Var, bits};
use std::cmp::Ordering;
use std::sync::Arc;

/// Narrows a row whose columns must differ, and gives the values that it needs; nothing if it cannot be filled. If as
/// many columns lie within a set as that has values, they use all of them, and the other columns none.
fn share_out(row: &mut [Mask]) -> Option<Mask> {
    let mut needed = 0;
    for index in 0..=row.len() {
        let set = row.get(index).copied().unwrap_or_else(|| row.iter().fold(0, |all, values| all | values));
        if set != 0 && set & !needed == 0 || index > 0 && row[index - 1] == set && index < row.len() {
            continue;
        }
        match row.iter().filter(|&&values| values & !set == 0).count().cmp(&(set.count_ones() as usize)) {
            Ordering::Greater => return None,
            Ordering::Equal => {
                needed |= set;
                row.iter_mut().for_each(|values| *values &= if *values & !set == 0 { set } else { !set });
            }
            Ordering::Less => {}
        }
    }
    Some(needed)
}

impl Builder {
    pub fn pair(&mut self, guard: Lit, first: Var, second: Var, allowed: &Arc<[Mask]>) {
        let (firsts, seconds) = (self.domain(first), self.domain(second));
        let partners = |bit: u32| allowed.get(bit as usize).map_or(0, |partners| partners & seconds);
        if first == second {
            return self.clause(guard, [first.within(select(firsts, |bit| partners(bit) >> bit & 1 != 0))]);
        }
        if is_single(firsts) || is_single(seconds) {
            let supported = select(firsts, |bit| partners(bit) != 0);
            self.clause(guard, [first.within(supported)]);
            return self.clause(guard, [second.within(bits(firsts).fold(0, |all, bit| all | partners(bit)))]);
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

    /// Takes three or more variables that differ under the guard, and rows within their domains, end to end.
    pub fn table_of_different(&mut self, guard: Lit, vars: &[Var], mut cells: Vec<Mask>) {
        let (width, mut needs) = (vars.len(), Vec::with_capacity(cells.len() / vars.len()));
        for start in (0..cells.len()).step_by(width) {
            if let Some(needed) = share_out(&mut cells[start..start + width]) {
                cells.copy_within(start..start + width, needs.len() * width);
                needs.push(needed);
            }
        }
        if needs.is_empty() {
            return self.clause(guard, []);
        }
        self.add(guard, Table::new(&self.problem.domains, vars, &cells[..needs.len() * width]).needing(needs));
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
