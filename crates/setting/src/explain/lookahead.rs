//! The engine on the whole puzzle, which finds out quickly which suppositions are worth following.
//!
//! It meets solutions on the way, and uses them only to skip suppositions that cannot fail. No step rests on them.

use super::board::Board;
use super::local_solver::volume;
use super::repertoire::Repertoire;
use crate::fact::{self, Fact, singles};
use crate::search::{self, End, Limit, check};
use ninefold_engine::{Constraint, Lit, Lookup, Mask, Mode, Model, Solver, Term, Values, Var};
use ninefold_lang::{Halt, Options, Place};
use rustc_hash::FxHashMap;

/// The work of a survey once it has found some suppositions that fail, and otherwise.
const SURVEY_WORK: u64 = 10_000_000;
const LONGEST_SURVEY: u64 = 100_000_000;
/// The work of the first search for a solution. Each further one gets three times as much.
const FIRST_HUNT: u64 = 20_000_000;
const EVEN_BITS: Mask = Mask::MAX / 3;

/// A supposition, and what propagation makes of it.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub supposed: Fact,
    /// How far it goes: the progress that follows from it, or if it fails, how many changes that takes.
    pub reach: u32,
    pub fails: bool,
    /// The progress that follows if it is wrong.
    pub gain: u32,
}

pub struct Lookahead {
    model: Model,
    /// For each unknown.
    vars: Vec<Var>,
    /// For each unknown, the values that it has in some solution.
    pub possible: Vec<Mask>,
    /// One that learns nothing, and one that does. They know `known`.
    solvers: [Option<Solver>; 2],
    known: Vec<Mask>,
    /// The latest survey, the length of the trail at the time, and the unknown at which the next starts.
    leads: Vec<Lead>,
    surveyed: Option<usize>,
    next: usize,
    /// The work of the latest survey, and that for the next search for a solution.
    pub survey_work: u64,
    hunt: u64,
    /// What it took to find the first solution.
    pub solving_work: u64,
}

/// How much nearer the second domains are to a solution than the first. A number counts twice as much as a yes or a no.
pub fn progress(repertoire: &Repertoire, before: &[Mask], after: impl Iterator<Item = Mask>) -> u32 {
    let changed = before.iter().zip(after).zip(repertoire.is_number.iter()).filter(|it| *it.0.0 & !it.0.1 != 0);
    changed
        .map(|((&before, after), &is_number)| (volume(&[before]) - volume(&[before & after])) >> u32::from(!is_number))
        .sum()
}

/// A model, with a variable for each unknown. The compiler's is quicker than that of all the pieces, since it may lean
/// on one clue to lower another. But it has no variable for the figure of a wide number.
fn whole_puzzle(repertoire: &Repertoire) -> Result<(Model, Vec<Var>), Halt> {
    let pieces = repertoire.pieces;
    if !pieces.unknowns.iter().any(|unknown| matches!(unknown.place, Place::Figure(..))) {
        let (bare, wiring) = pieces.lower_on_all_layers(&[], &[])?;
        let compiled = ninefold_lang::compile(pieces.program, Options { stop: Some(repertoire.stop) })?;
        let pairs = (0..compiled.layers.len()).flat_map(|it| wiring.vars(it).into_iter().zip(compiled.wiring.vars(it)));
        let (counterparts, mut model) = (FxHashMap::from_iter(pairs), compiled.model);
        let own = bare.vars.iter().take_while(|entry| !pieces.is_tally(entry.0));
        if let Some(mut vars) = own.map(|entry| counterparts.get(&entry.1).copied()).collect::<Option<Vec<Var>>>() {
            for (tally, (bit, count)) in
                pieces.tallies.iter().flat_map(|it| (0..).zip(&it.counts).map(move |one| (it, one)))
            {
                let term = |when, var, scale, offset| Term {
                    when,
                    value: Lookup { var, values: Values::Affine { scale, offset } },
                };
                let found = tally.cells.iter().map(|&cell| term(vars[cell].is(bit), Var::CONSTANT, 0, 1));
                let var = model.new_var(repertoire.full[count.0]);
                let terms = found.chain([term(Lit::TRUE, var, -1, 0)]).collect();
                model.post(Lit::TRUE, Constraint::Sum { terms, min: 0, max: 0 });
                vars.push(var);
            }
            return Ok((model, vars));
        }
    }
    let (lowered, _) = fact::whole(pieces)?;
    Ok((lowered.model, lowered.vars.iter().map(|entry| entry.1).collect()))
}

impl Lookahead {
    pub fn new(repertoire: &Repertoire) -> Result<Self, Halt> {
        let (mut model, vars) = whole_puzzle(repertoire)?;
        for facts in repertoire.quotas.clauses() {
            model
                .post(Lit::TRUE, Constraint::Clause(facts.iter().map(|it| vars[it.unknown].within(it.mask)).collect()));
        }
        let (possible, known) = (vec![0; vars.len()], repertoire.full.clone());
        let (solvers, leads, surveyed, next, survey_work) = Default::default();
        repertoire.charge(150 * model.size() as u64);
        Ok(Self {
            model,
            vars,
            possible,
            solvers,
            known,
            leads,
            surveyed,
            next,
            survey_work,
            hunt: FIRST_HUNT,
            solving_work: 0,
        })
    }

    /// Takes note of the real board.
    pub fn settle(&mut self, board: &Board) {
        for ((known, &domain), var) in
            self.known.iter_mut().zip(&board.domains).zip(&self.vars).filter(|it| *it.0.0 != *it.0.1)
        {
            *known = domain;
            self.model.restrict(var.within(domain));
            self.solvers.iter_mut().flatten().for_each(|solver| solver.restrict(var.within(domain)));
        }
    }

    /// Runs a task on one of the solvers, with the facts as literals.
    fn with_solver<T>(
        &mut self,
        repertoire: &Repertoire,
        (learns, facts): (bool, &[Fact]),
        task: impl FnOnce(&mut Solver, &[Lit], &[Var]) -> T,
    ) -> T {
        let solver = self.solvers[usize::from(learns)].get_or_insert_with(|| {
            repertoire.charge(80 * self.model.size() as u64);
            let mut solver = Solver::unless_stopped(self.model.clone(), &[], repertoire.stop);
            solver.set_mode(if learns { Mode::Auto } else { Mode::DepthFirst });
            solver
        });
        let lits = Vec::from_iter(facts.iter().map(|fact| self.vars[fact.unknown].within(fact.mask)));
        let before = solver.stats().work;
        let result = task(solver, &lits, &self.vars);
        // Learning is slower for its work than propagation.
        repertoire.charge(
            ((solver.stats().work - before) << u8::from(learns))
                + (self.vars.len() + self.model.var_count() / 4) as u64,
        );
        result
    }

    /// The progress that propagation makes from the facts, or else how many changes it takes to fail.
    pub fn outlook(&mut self, repertoire: &Repertoire, board: &Board, facts: &[Fact]) -> Result<u32, u32> {
        self.with_solver(repertoire, (false, facts), |solver, lits, vars| {
            let before = solver.stats().propagations;
            let left = solver
                .probe(lits)
                .map(|left| progress(repertoire, &board.domains, vars.iter().map(|it| left[it.index()])));
            left.ok_or((solver.stats().propagations - before) as u32)
        })
    }

    /// What a player might suppose of an unknown: a value, anything but one, the low or the high ones, or a parity.
    fn suppositions(&self, repertoire: &Repertoire, unknown: usize, domain: Mask) -> Vec<Fact> {
        let (seen, is_tally) = (self.possible[unknown] & domain, repertoire.pieces.is_tally(unknown));
        let unseen = domain & !seen;
        let mut masks =
            Vec::from_iter(singles(unseen).filter(|&value| !is_tally || value == 1 || domain.count_ones() <= 4));
        if seen != 0 {
            let (low, high) = (unseen & ((seen & seen.wrapping_neg()) - 1), unseen & Mask::MAX << seen.ilog2());
            let parities = [domain & EVEN_BITS, domain & !EVEN_BITS].into_iter().filter(|mask| mask & seen == 0);
            masks.extend([low, high].into_iter().chain(parities.filter(|_| !is_tally)));
            masks.extend((seen.is_power_of_two() && (domain.count_ones() <= 5 || is_tally)).then_some(unseen));
        }
        let masks = crate::sorted(masks.into_iter().filter(|&mask| mask != 0 && mask != domain));
        masks.into_iter().map(|mask| Fact::new(unknown, mask)).collect()
    }

    /// Suppositions that no solution is known to have. Where the puzzle is large they are only some, each time others.
    pub fn leads(&mut self, repertoire: &Repertoire, board: &Board) -> Result<Vec<Lead>, Halt> {
        if self.surveyed.replace(board.trail.len()) == Some(board.trail.len()) {
            return Ok(self.leads.clone());
        }
        self.settle(board);
        let settled = self.outlook(repertoire, board, &[]).unwrap_or(0);
        let failed = crate::sorted(self.leads.drain(..).filter(|lead| lead.fails).map(|lead| lead.supposed.unknown));
        let (start, size, mut failures) = (repertoire.effort.get(), self.vars.len(), 0);
        let others =
            (self.next..self.next + size).map(|unknown| unknown % size).filter(|it| failed.binary_search(it).is_err());
        for (unknown, is_new) in Vec::from_iter(failed.iter().map(|&it| (it, false)).chain(others.map(|it| (it, true))))
        {
            check(repertoire.stop)?;
            let limit = match (failures, is_new) {
                (0, _) => LONGEST_SURVEY,
                (_, true) => SURVEY_WORK,
                (_, false) => SURVEY_WORK / 2,
            };
            if !board.is_open(unknown) || repertoire.effort.get() - start > limit {
                continue;
            }
            self.next = if is_new { unknown + 1 } else { self.next };
            for supposed in self.suppositions(repertoire, unknown, board.domains[unknown]) {
                let (reach, fails) = match self.outlook(repertoire, board, &[supposed]) {
                    Ok(reach) => (reach.saturating_sub(settled), false),
                    Err(changes) => (changes, true),
                };
                // If its opposite fails and it does not, it is true.
                match self.outlook(repertoire, board, &[!supposed]) {
                    Err(_) if !fails => {}
                    gain => self.leads.push(Lead {
                        supposed,
                        reach,
                        fails,
                        gain: gain.unwrap_or(0).saturating_sub(settled).max(1),
                    }),
                }
                failures += usize::from(fails);
            }
        }
        self.survey_work = repertoire.effort.get() - start;
        Ok(self.leads.clone())
    }

    pub fn knows_solution(&self) -> bool {
        self.possible.first().is_some_and(|&values| values != 0)
    }

    pub fn is_possible(&self, fact: Fact) -> bool {
        self.possible[fact.unknown] & fact.mask != 0
    }

    /// Looks for a solution if none is known, for a part of the work that has been done so far.
    pub fn hunt(&mut self, repertoire: &Repertoire, board: &Board) {
        if !self.knows_solution() && (self.hunt == FIRST_HUNT || 3 * self.hunt < repertoire.effort.get()) {
            self.settle(board);
            let end = self.search(repertoire, &[], true, self.hunt).0;
            self.hunt = if end == End::Stopped { 3 * self.hunt } else { u64::MAX / 4 };
        }
    }

    /// Searches for a solution with these facts. Also says how many dead ends that met, or if it learns, how many
    /// have been met in all, since it may lean on any of them.
    pub fn search(&mut self, repertoire: &Repertoire, facts: &[Fact], learns: bool, work: u64) -> (End, u64) {
        let (mut found, start) = (Vec::new(), repertoire.effort.get());
        let result = self.with_solver(repertoire, (learns, facts), |solver, lits, vars| {
            let before = if learns { 0 } else { solver.stats().conflicts };
            let end = search::first(solver, lits, Limit { work, stop: repertoire.stop }, |solution| {
                found.extend(vars.iter().map(|&var| solution.bit(var)));
            });
            (end, solver.stats().conflicts - before)
        });
        self.solving_work += if self.knows_solution() { 0 } else { repertoire.effort.get() - start };
        self.surveyed = self.surveyed.filter(|_| found.is_empty() || self.knows_solution());
        self.possible.iter_mut().zip(found).for_each(|(possible, bit)| *possible |= 1 << bit);
        result
    }
}
