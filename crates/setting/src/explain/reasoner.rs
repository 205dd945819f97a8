//! A few pieces of the puzzle with a solver of their own, which sees what they force and nothing else.

use super::Technique;
use super::board::{Basis, Board, Deduction};
use crate::Stop;
use crate::fact::{self, Fact, singles};
use crate::search::{self, End, Limit};
use ninefold_engine::{Constraint, Lit, Lookup, Mask, Mode, Model, Solver, Term, Values, Var};
use ninefold_lang::{Halt, Pieces};

/// A value that takes more work than this to rule out is no step for a person.
const MOST_WORK: u64 = 200_000;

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
    /// Houses of which it knows only that the cells in its scope differ.
    pub houses: Vec<usize>,
    /// Sorted.
    pub scope: Vec<usize>,
    /// Whether it is small enough to try every value.
    pub is_exact: bool,
    /// Made when first needed, with a variable for each unknown of the scope.
    engine: Option<Box<(Solver, Vec<Var>)>>,
}

impl Reasoner {
    pub fn new(technique: Technique, pieces: Vec<usize>, scope: Vec<usize>) -> Self {
        let (equation, conditions, houses, is_exact, engine) = Default::default();
        Self { technique, pieces, equation, conditions, houses, scope, is_exact, engine }
    }

    /// The same with other houses.
    pub fn with_houses(&self, houses: Vec<usize>) -> Self {
        let (equation, conditions) = (self.equation.clone(), self.conditions.clone());
        let new = Self::new(self.technique, self.pieces.clone(), self.scope.clone());
        Self { equation, conditions, houses, is_exact: self.is_exact, ..new }
    }

    /// Builds its solver, if that is not done yet.
    pub fn prepare(&mut self, all: &Pieces) -> Result<(), Halt> {
        if self.engine.is_some() {
            return Ok(());
        }
        let (mut model, vars): (Model, Vec<Var>) = match &self.equation {
            Some(equation) => equation.model(all, &self.scope),
            None => all
                .lower(&self.pieces, &[])
                .map(|lowered| (lowered.model, lowered.vars.iter().map(|entry| entry.1).collect()))?,
        };
        for &house in &self.houses {
            let inside = all.list[house].scope.iter().filter_map(|cell| self.scope.binary_search(cell).ok());
            let inside = inside.map(|position| (vars[position], fact::blank(all, self.scope[position])));
            let differ = match inside.clone().all(|(_, blank)| blank == 0) {
                true => Constraint::Distinct(inside.map(|(var, _)| var).collect()),
                false => {
                    let is_filled = |var: Var, blank: Mask| if blank == 0 { Lit::TRUE } else { var.within(blank - 1) };
                    Constraint::DistinctAmong(inside.map(|(var, blank)| (is_filled(var, blank), var)).collect())
                }
            };
            model.post(Lit::TRUE, differ);
        }
        let mut solver = Solver::unless_stopped(model, &vars, &|| all.must_stop());
        // A learnt clause would let later steps skip the reasoning behind it.
        solver.set_mode(Mode::DepthFirst);
        self.engine = Some(Box::new((solver, vars)));
        Ok(())
    }

    fn engine(&mut self, domains: &[Mask]) -> (&mut Solver, &[Var], Vec<Lit>) {
        let (solver, vars) = &mut **self.engine.as_mut().expect("a reasoner is prepared before it is used");
        let known = self.scope.iter().zip(vars.iter()).map(|(&unknown, var)| var.within(domains[unknown]));
        let known = known.filter(|lit| solver.root_domain(lit.var) & !lit.mask != 0).collect();
        (solver, vars, known)
    }

    /// What it forces on the board, as the reasoner with this index. With a stop signal it tries every value, if it is
    /// small enough, and without one it only propagates.
    pub fn deduce(
        &mut self,
        index: usize,
        technique: Technique,
        board: &Board,
        search: Option<Stop>,
    ) -> Option<Deduction> {
        let search = search.filter(|_| self.is_exact);
        let (solver, vars, known) = self.engine(&board.domains);
        let mut left: Option<Vec<Mask>> =
            solver.probe(&known).map(|domains| vars.iter().map(|var| domains[var.index()]).collect());
        if let (Some(domains), Some(stop)) = (&left, search) {
            left = supported(solver, vars, known, domains, Limit { work: MOST_WORK, stop });
        }
        let lost = |(&unknown, left): (&usize, &Mask)| (unknown, board.domains[unknown] & !left);
        let losses = self.scope.iter().zip(left.iter().flatten()).map(lost);
        let facts: Vec<Fact> =
            losses.filter(|loss| loss.1 != 0).map(|(unknown, lost)| Fact::new(unknown, !lost)).collect();
        let (is_news, basis) = (left.is_none() || !facts.is_empty(), Basis::Reasoner(index));
        is_news.then(|| Deduction { technique, pieces: [&self.pieces[..], &self.houses].concat(), facts, basis })
    }

    /// Facts of the board from which it deduces `fact`, or a contradiction if there is none. If `thorough`, no loss on
    /// the board's trail is used that it can do without.
    pub fn premises(&mut self, board: &Board, fact: Option<Fact>, thorough: bool) -> Vec<Fact> {
        let (scope, everything) = (self.scope.clone(), board.facts(self.scope.iter().copied()));
        let mut before = board.domains.clone();
        board.trail.iter().for_each(|&(unknown, lost)| before[unknown] |= lost);
        let (solver, vars, mut fixed) = self.engine(&before);
        let lit = |fact: Fact| scope.binary_search(&fact.unknown).ok().map(|position| vars[position].within(fact.mask));
        let denial = fact.and_then(|fact| lit(!fact));
        fixed.extend(denial);
        let mut losses: Vec<Lit> =
            board.trail.iter().filter_map(|&(unknown, lost)| lit(Fact::new(unknown, !lost))).collect();
        let mut core_with =
            |losses: &[Lit]| solver.probe(&[&fixed[..], losses].concat()).is_none().then(|| solver.core());
        let Some(mut core) = core_with(&losses) else { return everything };
        losses.retain(|loss| core.contains(loss));
        // The latest losses have the longest histories, so they are the best to be rid of.
        for loss in if thorough { losses.clone() } else { Vec::new() }.into_iter().rev() {
            let others: Vec<Lit> = losses.iter().copied().filter(|&other| other != loss).collect();
            if let Some(smaller) = (others.len() < losses.len()).then(|| core_with(&others)).flatten() {
                core = smaller;
                losses.retain(|loss| core.contains(loss));
            }
        }
        let as_fact = |lit: &Lit| Some(Fact::new(scope[vars.iter().position(|&var| var == lit.var)?], lit.mask));
        core.iter().filter_map(as_fact).filter(|&premise| board.holds(premise)).collect()
    }
}

/// The values of `domains` that a short search does not rule out, unless it rules out all.
fn supported(
    solver: &mut Solver,
    vars: &[Var],
    mut known: Vec<Lit>,
    domains: &[Mask],
    limit: Limit,
) -> Option<Vec<Mask>> {
    let mut kept = vec![0; vars.len()];
    for (position, &var) in vars.iter().enumerate() {
        for value in singles(domains[position]) {
            if kept[position] & value == 0 {
                known.push(var.within(value));
                let note = |solution: &ninefold_engine::Solution| {
                    kept.iter_mut().zip(vars).for_each(|(kept, &var)| *kept |= 1 << solution.bit(var))
                };
                let end = search::first(solver, &known, limit, note);
                known.pop();
                // Where one value is too much work, so are most.
                if end == End::Stopped {
                    kept[position..].copy_from_slice(&domains[position..]);
                    return Some(kept);
                }
            }
        }
        if kept[position] == 0 {
            return None;
        }
    }
    Some(kept)
}

impl Equation {
    /// A model with a variable for each unknown of a scope that has the equation's.
    fn model(&self, all: &Pieces, scope: &[usize]) -> (Model, Vec<Var>) {
        let mut model = Model::default();
        let values = |unknown: usize| &all.unknowns[unknown].values;
        let vars: Vec<Var> =
            scope.iter().map(|&unknown| model.new_var(Mask::MAX >> (64 - values(unknown).len()))).collect();
        let term = |&(unknown, sign): &(usize, i64)| {
            let values = Values::Table(values(unknown).iter().map(|value| sign * value).collect());
            let var = vars[scope.partition_point(|&other| other < unknown)];
            Term { when: Lit::TRUE, value: Lookup { var, values } }
        };
        let terms: Vec<Term> = self.terms.iter().map(term).collect();
        if self.is_distinct {
            model.post(Lit::TRUE, Constraint::Distinct(terms.iter().map(|term| term.value.var).collect()));
        }
        model.post(Lit::TRUE, Constraint::Sum { terms, min: self.total, max: self.total });
        (model, vars)
    }
}
