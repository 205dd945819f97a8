//! Which variables differ. A *house* is a set of them with just as many values, so that it holds each once.

use super::Builder;
use crate::lists::Lists;
use crate::peers::Peers;
use crate::propagators::Distinct;
use crate::state::View;
use crate::{Constraint, Lit, Var, bits};

/// Whether `vars` has no repeat, and is few enough to differ.
pub fn can_differ(vars: &[Var]) -> bool {
    let has_no_repeat = || (1..vars.len()).all(|index| !vars[..index].contains(&vars[index]));
    vars.len() <= 64 && (vars.is_sorted_by(|a, b| a < b) || has_no_repeat())
}

impl Builder {
    /// Notes all that must differ, before any constraint that profits from knowing it.
    pub fn find_peers(&mut self, constraints: &[(Lit, Constraint)]) {
        let mut cliques = Lists::with_capacity(constraints.len(), 4 * self.problem.domains.len());
        for (guard, constraint) in constraints {
            match constraint {
                Constraint::Distinct(vars) | Constraint::Combinations { vars, .. }
                    if *guard == Lit::TRUE && can_differ(vars) =>
                {
                    cliques.push(vars.iter().copied())
                }
                Constraint::Distinct(vars) if can_differ(vars) => self.guarded_cliques.push((*guard, vars.clone())),
                &Constraint::Pair { first, second, ref allowed } if *guard == Lit::TRUE && first != second => {
                    let shared = self.domain(first) & self.domain(second);
                    if bits(shared).all(|bit| allowed.get(bit as usize).is_none_or(|partners| partners >> bit & 1 == 0))
                    {
                        cliques.push([first, second]);
                    }
                }
                _ => {}
            }
        }
        self.problem.peers = Peers::new(self.problem.domains.len(), &cliques);
    }

    pub fn are_peers(&self, first: Var, second: Var) -> bool {
        self.problem.peers.differ(first, second)
    }

    /// Whether `vars`, which has no repeat, is known to differ whenever `guard` holds.
    pub fn all_differ(&self, guard: Lit, vars: &[Var]) -> bool {
        let covers = |(when, clique): &(Lit, Vec<Var>)| *when == guard && vars.iter().all(|var| clique.contains(var));
        (1..vars.len()).all(|index| vars[..index].iter().all(|&other| self.are_peers(other, vars[index])))
            || self.guarded_cliques.iter().any(covers)
    }

    pub fn distinct(&mut self, guard: Lit, vars: &[Var]) {
        let union = self.union(vars);
        let values = union.count_ones() as usize;
        if !can_differ(vars) || values < vars.len() {
            return self.clause(guard, []);
        }
        let are_peers = guard == Lit::TRUE;
        if are_peers && values == vars.len() && values > 2 {
            self.add_house(vars, union);
        }
        // With a third of the values to spare, counting them seldom finds what the peers do not.
        if !are_peers || vars.len() > 2 && 3 * vars.len() > 2 * values {
            self.add(guard, Distinct::new(vars, are_peers));
        }
    }
}
