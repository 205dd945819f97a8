//! Short sums as tables, which filter exactly and know which variables differ.
//!
//! Terms that differ and have the same numbers form a *clique*. Only the set of values that a clique holds matters to
//! the total, so the table has a hidden literal for each value in place of a column for each member.

use super::Builder;
use super::combinations::combinations;
use super::sums::NormalSum;
use crate::mask::{below, select};
use crate::propagators::{DistinctAmong, Summand};
use crate::state::View;
use crate::{Lit, Mask, Var, bits};

/// Larger terms could overflow when the few of a table are added.
const LARGEST_TABULATED: i64 = 1 << 56;

/// Beyond these sizes, a table costs more to build and scan than a sum by bounds loses.
const MAX_TERMS: usize = 16;
const MAX_TRIALS: usize = 2500;
const MAX_ROWS: usize = 512;

/// Lists the rows for the terms outside the clique. The last of them gets one entry for all values that fit.
struct Rows<'a> {
    builder: &'a Builder,
    sum: &'a NormalSum,
    others: &'a [&'a Summand],
    /// For each of the others, the positions of the earlier ones that it differs from.
    earlier_peers: Vec<u64>,
    /// For each of the others, whether it differs from the whole clique.
    sees_clique: Vec<bool>,
    clique_values: Mask,
    row: Vec<Mask>,
    cells: Vec<Mask>,
}

impl Rows<'_> {
    fn extend(&mut self, set: Mask, total: i64) {
        let (index, term) = (self.row.len(), self.others[self.row.len()]);
        let barred = if self.sees_clique[index] { set } else { 0 };
        let barred = bits(self.earlier_peers[index]).fold(barred, |barred, peer| barred | self.row[peer as usize]);
        let values = self.builder.domain(term.var) & !barred;
        if index + 1 < self.others.len() {
            for bit in bits(values) {
                self.row.push(1 << bit);
                self.extend(set, total + term.at(bit));
                self.row.pop();
            }
            return;
        }
        let fitting = select(values, |bit| (self.sum.min..=self.sum.max).contains(&(total + term.at(bit))));
        if fitting != 0 {
            self.cells.extend(self.row.iter().copied().chain([fitting]));
            self.cells.extend(bits(self.clique_values).map(|bit| 1 << (set >> bit & 1)));
        }
    }
}

impl Builder {
    /// Posts a table for the sum, if some of its variables differ and the rows are few.
    pub fn try_table(&mut self, guard: Lit, sum: &NormalSum) -> bool {
        if sum.terms.len() > MAX_TERMS || !self.is_plain(sum) {
            return false;
        }
        let clique = self.largest_clique(&sum.terms);
        let members: Vec<Var> = clique.iter().map(|term| term.var).collect();
        let mut others: Vec<&Summand> = sum.terms.iter().filter(|term| !members.contains(&term.var)).collect();
        others.sort_by_key(|term| self.domain(term.var).count_ones());
        let clique_values = self.union(&members);
        let number = |bit| self.clique_number(&clique, bit);
        let Some((_, branching)) = others.split_last() else { return false };
        let Some(sets) = combinations(clique_values, number, clique.len()..=clique.len(), &(i64::MIN..=i64::MAX))
        else {
            return false;
        };
        let sizes = branching.iter().map(|term| self.domain(term.var).count_ones() as usize);
        let sees_clique = |var: Var| members.iter().all(|&member| self.are_peers(member, var));
        let peers_before = |index: usize| {
            select(below(index as u32), |other| self.are_peers(others[other as usize].var, others[index].var))
        };
        let earlier_peers: Vec<u64> = (0..others.len()).map(peers_before).collect();
        if sizes.fold(sets.len(), usize::saturating_mul) > MAX_TRIALS
            || clique.is_empty() && earlier_peers.iter().all(|&peers| peers == 0)
        {
            return false;
        }
        let sees_clique = others.iter().map(|term| sees_clique(term.var)).collect();
        let (row, cells) = (Vec::new(), Vec::new());
        let mut rows =
            Rows { builder: self, sum, others: &others, earlier_peers, sees_clique, clique_values, row, cells };
        sets.into_iter().for_each(|set| rows.extend(set, bits(set).map(number).sum()));
        let (cells, width) = (rows.cells, others.len() + clique_values.count_ones() as usize);
        if cells.len() > MAX_ROWS * width {
            return false;
        }
        let vars: Vec<Var> = others.iter().map(|term| term.var).chain(self.held_by(&members)).collect();
        self.table(guard, &vars, cells.chunks(width));
        true
    }

    /// Whether no term has a gate, or huge numbers. A clique's sets need not be attainable, so those could overflow.
    pub fn is_plain(&self, sum: &NormalSum) -> bool {
        sum.terms.iter().all(|term| {
            let (low, high) = term.range(|var| self.domain(var));
            term.gate == Lit::TRUE && low.abs().max(high.abs()) < LARGEST_TABULATED
        })
    }

    pub fn clique_number(&self, clique: &[&Summand], bit: u32) -> i64 {
        clique.iter().find(|term| self.domain(term.var) >> bit & 1 != 0).map_or(0, |term| term.at(bit))
    }

    /// The most terms found that all differ and agree on their numbers, if there are two or more.
    pub fn largest_clique<'a>(&self, terms: &'a [Summand]) -> Vec<&'a Summand> {
        let are_mates = |first: &Summand, second: &Summand| {
            let shared = self.domain(first.var) & self.domain(second.var);
            shared != 0
                && self.are_peers(first.var, second.var)
                && bits(shared).all(|bit| first.at(bit) == second.at(bit))
        };
        let clique_of = |seed: &'a Summand| {
            let mut clique = Vec::with_capacity(terms.len());
            clique.push(seed);
            terms.iter().fold(clique, |mut clique, term| {
                clique.extend(clique.iter().all(|member| are_mates(member, term)).then_some(term));
                clique
            })
        };
        terms.iter().map(clique_of).filter(|clique| clique.len() > 1).max_by_key(Vec::len).unwrap_or_default()
    }

    /// For each value of `members`, which all differ, a variable that is 1 if one of them takes it.
    fn held_by(&mut self, members: &[Var]) -> Vec<Var> {
        let Some(first) = members.first() else { return Vec::new() };
        let values = self.union(members);
        let held = self.hidden_bools(values);
        let mut onlookers = self.problem.peers.of(*first).to_vec();
        onlookers.retain(|&peer| members.iter().all(|&member| self.are_peers(member, peer)));
        for onlooker in onlookers {
            bits(values).for_each(|bit| self.clause(held[bit as usize], [!onlooker.is(bit)]));
        }
        let vars = bits(values).map(|bit| held[bit as usize].var).collect();
        self.add(Lit::TRUE, DistinctAmong::new(members.iter().map(|&member| (Lit::TRUE, member)).collect(), held));
        vars
    }
}
