//! Distinct variables whose values are one of a list of combinations.

use super::Builder;
use super::combinations::combinations;
use super::houses::can_differ;
use super::sums::NormalSum;
use crate::mask::select;
use crate::propagators::{Cage, Combination, CommonPeers, Summand};
use crate::state::View;
use crate::{Lit, Mask, Var, bits};

/// Longer sums have too many combinations to be worth listing.
const MAX_LABELLED_TERMS: usize = 9;
/// With more combinations, a label costs more than it deduces beyond a plain sum.
const MAX_LABELLED: usize = 40;

impl Builder {
    pub fn combinations(&mut self, guard: Lit, vars: &[Var], sets: &[Mask]) {
        let values = self.union(vars);
        let fits = |&&set: &&Mask| set.count_ones() as usize == vars.len() && set & !values == 0 && can_differ(vars);
        let combinations = sets.iter().filter(fits).map(|&values| Combination { values, labels: 1 }).collect();
        self.weigh(vars.iter().copied());
        self.cage(guard, vars.to_vec(), Var::CONSTANT, combinations);
    }

    /// Posts a cage for a total of bits, if the variables all differ and few combinations fit.
    pub fn try_cage(&mut self, guard: Lit, vars: Vec<Var>, min: i64, max: i64) -> bool {
        self.cage_sets(guard, &vars, min, max).map(|sets| self.cage_of_sets(guard, vars, &sets)).is_some()
    }

    pub fn cage_sets(&self, guard: Lit, vars: &[Var], min: i64, max: i64) -> Option<Vec<Mask>> {
        let fitting = || combinations(self.union(vars), i64::from, vars.len()..=vars.len(), &(min..=max));
        self.all_differ(guard, vars).then(fitting)?
    }

    pub fn cage_of_sets(&mut self, guard: Lit, vars: Vec<Var>, sets: &[Mask]) {
        self.cage(guard, vars, Var::CONSTANT, sets.iter().map(|&values| Combination { values, labels: 1 }).collect());
    }

    /// Posts a cage with a label, if all terms but one differ and have the same numbers.
    pub fn try_labelled_cage(&mut self, guard: Lit, sum: &NormalSum) -> bool {
        if sum.terms.len() > MAX_LABELLED_TERMS || !self.is_plain(sum) {
            return false;
        }
        // Of two successive terms that are no peers, one must be the label.
        let is_apart = |pair: &[Summand]| !self.are_peers(pair[0].var, pair[1].var);
        if sum.terms.windows(2).filter(|pair| is_apart(pair)).count() > 2 {
            return false;
        }
        let clique = self.largest_clique(&sum.terms);
        if clique.len() + 1 != sum.terms.len() {
            return false;
        }
        let vars: Vec<Var> = clique.iter().map(|term| term.var).collect();
        let Some(label) = sum.terms.iter().find(|term| !vars.contains(&term.var)) else { return false };
        let (low, high) = label.range(|var| self.domain(var));
        let number = |bit| self.clique_number(&clique, bit);
        let sets = combinations(self.union(&vars), number, vars.len()..=vars.len(), &(sum.min - high..=sum.max - low));
        let Some(sets) = sets.filter(|sets| sets.len() <= MAX_LABELLED) else { return false };
        let sees_clique = vars.iter().all(|&var| self.are_peers(var, label.var));
        let labelled = |values: Mask| {
            let total: i64 = bits(values).map(number).sum();
            let options = self.domain(label.var) & !if sees_clique { values } else { 0 };
            Combination {
                values,
                labels: select(options, |bit| (sum.min..=sum.max).contains(&(total + label.at(bit)))),
            }
        };
        let combinations = sets.into_iter().map(labelled).filter(|combination| combination.labels != 0).collect();
        self.cage(guard, vars, label.var, combinations);
        true
    }

    /// Variables outside the cage that differ from several of its members lose what those must hold.
    fn cage(&mut self, guard: Lit, vars: Vec<Var>, label: Var, combinations: Vec<Combination>) {
        if combinations.is_empty() {
            return self.clause(guard, []);
        }
        let mut audiences: Vec<CommonPeers> = Vec::with_capacity(8);
        for onlooker in self.problem.peers.shared_by_several(&vars).filter(|var| !vars.contains(var)) {
            let sees = |(position, &var): (usize, &Var)| u64::from(self.are_peers(var, onlooker)) << position;
            let seen = vars.iter().enumerate().map(sees).sum();
            match audiences.iter_mut().find(|audience| audience.seen == seen) {
                Some(audience) => audience.onlookers.push(onlooker),
                None => {
                    let mut onlookers = Vec::with_capacity(16);
                    onlookers.push(onlooker);
                    audiences.push(CommonPeers { seen, onlookers });
                }
            }
        }
        self.add(guard, Cage::new(vars, label, combinations, audiences));
    }
}
