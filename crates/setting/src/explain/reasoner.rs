//! A few pieces of the puzzle with a solver of their own, which sees what they force and nothing else.

use super::Technique;
use super::board::{Basis, Board, Deduction};
use super::local_solver::LocalSolver;
use super::paths::Junction;
use super::surroundings::Builder;
use crate::Stop;
use crate::fact::Fact;
use ninefold_engine::{Mask, Var};
use ninefold_lang::{Form, Halt, Pieces, Total};

/// With more losses and conclusions to pair off than this, a search does not sort out which are needed.
const MOST_LOSSES_TRIED: usize = 60;

/// That some unknowns, each with a sign, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
    /// Whether they also differ.
    pub is_distinct: bool,
}

pub struct Reasoner {
    pub technique: Technique,
    pub pieces: Vec<usize>,
    /// What it knows of its pieces, if not the pieces themselves.
    pub equation: Option<Equation>,
    /// What must be known for the equation to follow from the pieces.
    pub conditions: Vec<Fact>,
    /// Houses and the like, of which it knows only what they forbid within its scope.
    pub houses: Vec<usize>,
    /// If a path is among those, the cell whose steps it counts.
    pub junction: Option<Junction>,
    /// Sorted.
    pub scope: Vec<usize>,
    /// Whether it is small enough to try every value.
    pub is_exact: bool,
    /// Whether it only propagates all the same.
    pub is_propagated: bool,
    /// The work of asking it within suppositions since it last gave a link. It is halved for each new chain.
    pub idle: u64,
    /// Made when first needed.
    solver: Option<Box<LocalSolver>>,
}

impl Reasoner {
    pub fn new(technique: Technique, pieces: Vec<usize>, scope: Vec<usize>) -> Self {
        let (equation, conditions, houses, junction, is_exact, is_propagated, idle, solver) = Default::default();
        Self { technique, pieces, equation, conditions, houses, junction, scope, is_exact, is_propagated, idle, solver }
    }

    /// The same with only some of its pieces and houses. An equation stands for all its pieces.
    pub fn with_only(&self, kept: &[usize]) -> Self {
        let among = |own: &[usize]| own.iter().copied().filter(|piece| kept.contains(piece)).collect();
        let (equation, conditions) = (self.equation.clone(), self.conditions.clone());
        let new = Self::new(self.technique, among(&self.pieces), self.scope.clone());
        Self {
            equation,
            conditions,
            houses: among(&self.houses),
            junction: self.junction.clone(),
            is_exact: self.is_exact,
            ..new
        }
    }

    /// Builds its model, if that is not done yet. `totals` are those of each piece.
    pub fn prepare(&mut self, all: &Pieces, totals: &[Vec<Total>]) -> Result<&mut LocalSolver, Halt> {
        if self.solver.is_none() {
            let lowered = all.lower(if self.equation.is_some() { &[] } else { &self.pieces }, &[])?;
            let mut model = lowered.model;
            let var = |&unknown: &usize| match lowered.vars.binary_search_by_key(&unknown, |entry| entry.0) {
                Ok(at) => lowered.vars[at].1,
                Err(_) => model.new_var(Mask::MAX >> (64 - all.unknowns[unknown].values.len())),
            };
            let vars: Vec<Var> = self.scope.iter().map(var).collect();
            let mut builder = Builder { all, scope: &self.scope, vars: &vars, model };
            self.equation.iter().for_each(|equation| builder.equation(equation));
            for &house in &self.houses {
                match all.list[house].form {
                    Form::Distinct => builder.distinct(&all.list[house].scope),
                    Form::Layer(_) => self.junction.iter().for_each(|junction| builder.steps(junction)),
                    _ => totals[house].iter().for_each(|total| builder.at_most(total)),
                }
            }
            self.solver = Some(Box::new(LocalSolver::new(builder.model, vars)));
        }
        Ok(self.solver())
    }

    pub fn solver(&mut self) -> &mut LocalSolver {
        self.solver.as_mut().expect("a reasoner is prepared before it is used")
    }

    /// Its work so far.
    pub fn spent(&self) -> u64 {
        self.solver.as_ref().map_or(0, |solver| solver.spent)
    }

    /// The domains of its scope.
    pub fn own(&self, domains: &[Mask]) -> Vec<Mask> {
        self.scope.iter().map(|&unknown| domains[unknown]).collect()
    }

    /// That it concludes these facts, or with none a contradiction, as the reasoner with this index.
    pub fn deduction(&self, index: usize, technique: Technique, facts: Vec<Fact>) -> Deduction {
        Deduction { technique, pieces: [&self.pieces[..], &self.houses].concat(), facts, basis: Basis::Reasoner(index) }
    }

    /// What it forces, if anything. No facts mean a contradiction. See [`LocalSolver::narrow`] for the allowance.
    pub fn deduce(&mut self, domains: &[Mask], allowance: Option<u64>, stop: Stop) -> Option<Vec<Fact>> {
        let own = self.own(domains);
        let Some(left) = self.solver().narrow(&own, allowance, stop) else { return Some(Vec::new()) };
        let losses = self.scope.iter().zip(own).zip(left).map(|((&unknown, own), left)| (unknown, own & !left));
        let facts = Vec::from_iter(losses.filter(|loss| loss.1 != 0).map(|(unknown, lost)| Fact::new(unknown, !lost)));
        Some(facts).filter(|facts| !facts.is_empty())
    }

    /// The domains of its scope, and then each in turn with one of the facts denied. With no facts, just the first.
    pub fn denials(&self, domains: &[Mask], facts: &[Fact]) -> Vec<Vec<Mask>> {
        let denial = |fact: &Fact| {
            let mut own = self.own(domains);
            self.scope.binary_search(&fact.unknown).into_iter().for_each(|at| own[at] &= !fact.mask);
            own
        };
        if facts.is_empty() { vec![self.own(domains)] } else { facts.iter().map(denial).collect() }
    }

    /// Facts of the board from which it deduces `facts`, or a contradiction if there are none.
    pub fn premises(&mut self, board: &Board, facts: &[Fact], care: Care) -> Vec<Fact> {
        let place = |&(unknown, lost): &(usize, Mask)| Some((self.scope.binary_search(&unknown).ok()?, !lost));
        let losses = Vec::from_iter(board.trail.iter().filter_map(place));
        let mut before = board.domains.clone();
        board.trail.iter().for_each(|&(unknown, lost)| before[unknown] |= lost);
        let (denials, start) = (self.denials(&before, facts), self.own(&before));
        let (is_few, is_exact) = (losses.len() * denials.len() <= MOST_LOSSES_TRIED, self.is_exact);
        let (solver, mut needed) = (self.solver(), Vec::new());
        for denial in denials {
            let is_listed = solver.is_listed(&denial);
            let core =
                if is_listed && care == Care::Estimate { None } else { thinned_core(solver, &denial, &losses, care) };
            needed.extend(core.unwrap_or_else(|| {
                let mut kept = losses.clone();
                let is_tried = is_listed || is_exact && is_few && care == Care::Thorough;
                for index in (0..if is_tried { kept.len() } else { 0 }).rev() {
                    let (loss, mut domains) = (kept.remove(index), denial.clone());
                    kept.iter().for_each(|&(at, mask)| domains[at] &= mask);
                    if !solver.refutes(&domains, true, &|| false) {
                        kept.insert(index, loss);
                    }
                }
                kept.into_iter().chain(start.iter().copied().enumerate()).collect()
            }));
        }
        // A core may have a denial, which takes in what was known of its unknown at the start.
        let known = |(at, mask): (usize, Mask)| match Fact::new(self.scope[at], mask) {
            fact if board.holds(fact) => fact,
            _ => Fact::new(self.scope[at], start[at]),
        };
        needed.into_iter().map(known).chain(self.conditions.iter().copied()).collect()
    }
}

/// How hard to try for few premises.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// Only the losses on the board's trail matter.
    Estimate,
    Plain,
    /// No loss on the trail is used that can be done without.
    Thorough,
}

/// What propagation needs to refute the domains with these losses, if it does.
fn thinned_core(
    solver: &mut LocalSolver,
    domains: &[Mask],
    losses: &[(usize, Mask)],
    care: Care,
) -> Option<Vec<(usize, Mask)>> {
    let mut core = solver.core(domains, losses, care != Care::Estimate)?;
    // The latest losses have the longest histories, so they are the best to be rid of.
    for loss in losses.iter().rev().filter(|_| care == Care::Thorough).take(MOST_LOSSES_TRIED) {
        if core.contains(loss) {
            let others = Vec::from_iter(losses.iter().copied().filter(|other| other != loss && core.contains(other)));
            core = solver.core(domains, &others, true).unwrap_or(core);
        }
    }
    Some(core)
}
