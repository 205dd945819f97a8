//! The first case that holds, the order of two sequences, and how many different values one has.

use super::Builder;
use crate::lists::Lists;
use crate::mask::is_single;
use crate::propagators::{Before, First, Variety};
use crate::state::View;
use crate::{Lit, Var};

/// How many sets of peers bound a count of different values from below.
const MOST_CLIQUES: usize = 8;

impl Builder {
    /// Cases exclude each other if they ask different values of one variable, or one value of two peers.
    pub fn first(&mut self, guard: Lit, cases: &[(Lit, Var)], result: Var) {
        let clash = |a: Lit, b: Lit| {
            let (first, second) = (a.mask & self.domain(a.var), b.mask & self.domain(b.var));
            let are_one_value = first == second && is_single(first) && self.are_peers(a.var, b.var);
            first == 0 || second == 0 || are_one_value || a.var == b.var && first & second == 0
        };
        let is_exclusive = |&index: &usize| cases[..index].iter().all(|earlier| clash(earlier.0, cases[index].0));
        let exclusive = (0..cases.len()).take_while(is_exclusive).count();
        self.add(guard, First::new(cases.to_vec(), result, exclusive));
    }

    pub fn variety(&mut self, guard: Lit, vars: &[Var], count: Var) {
        let mut vars = vars.to_vec();
        vars.sort_unstable();
        vars.dedup();
        if vars.is_empty() {
            return self.clause(guard, []);
        }
        // Each variable that is in no clique yet starts one.
        let (mut cliques, mut clique) = (Lists::default(), Vec::new());
        for &seed in &vars {
            if cliques.len() < MOST_CLIQUES && !cliques.items().contains(&seed) {
                clique.push(seed);
                for &var in &vars {
                    clique.extend(clique.iter().all(|&member| self.are_peers(member, var)).then_some(var));
                }
                if clique.len() > 1 {
                    cliques.push(clique.iter().copied());
                }
                clique.clear();
            }
        }
        self.weigh(vars.iter().copied());
        self.add(guard, Variety { vars, count, cliques });
    }

    pub fn before(&mut self, guard: Lit, pairs: &[[Var; 2]], or_equal: bool) {
        pairs.first().into_iter().for_each(|pair| self.weigh(pair.iter().copied()));
        self.add(guard, Before::new(pairs.to_vec(), or_equal));
    }
}
