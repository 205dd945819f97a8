//! The solver: searches that take turns.
//!
//! Level 0 holds what is true of every solution. Level 1 holds the assumptions and the *selector*, a literal that
//! guards each clause that is valid for the current call alone. Guesses start at level 2.

mod analysis;
mod batch;
mod branching;
mod depth_first;
mod lanes;
mod learning;
mod order;
mod probing;
mod ranking;
mod restarts;
mod session;
mod shares;
mod splitting;
mod symmetry;
mod turns;

pub use batch::Batch;

use crate::poll::Poll;
use crate::presolve::{Problem, presolve};
use crate::report::Unobserved;
use crate::state::{Origin, Progress, State, View};
use crate::{Lit, Mask, Model, Observer, Outcome, Stats, Var};
use branching::Brancher;
use fearless_simd::Level;
use session::{End, Projection, Session};
use symmetry::Renamer;
use turns::Searches;

/// A smaller model, by [`Model::size`], reaches its first fixed point within milliseconds.
const LARGE_MODEL: usize = 100_000;

/// Which search to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Both in turn, with more time for the one that suits the model, and counting too once a search has proved hard.
    #[default]
    Auto,
    /// Plain backtracking, on sixteen nodes at once where the model allows, which is best on sums and for counting.
    DepthFirst,
    /// Clause learning, which is best on graphs and gives small cores.
    Learning,
}

/// When a search changes its ways. Tests shrink these so that small models meet every switch.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// The work of the favoured search's first turn. Each round doubles it.
    pub first_turn: u64,
    /// Once a call has done this much work, counting joins in. It does so sooner if the searches are getting nowhere.
    pub hard_after: u64,
    /// The work between two ticks.
    pub tick: u64,
    /// After this many solutions that had to be remembered, depth-first search guesses shown variables first and so
    /// remembers no more.
    pub dense_after: u64,
    /// How many learnt clauses are kept at first.
    pub learnt_limit: usize,
    /// The most literals in learnt clauses, and again in those that block solutions. Each takes 16 bytes.
    pub most_literals: usize,
    /// The instructions for a search in lanes, or none to do without.
    pub vectors: Option<Level>,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            // Most puzzles end within it, and so never pay to set up a second search.
            first_turn: 1_500_000,
            // Some 50 ms, which is about what a first pass of counting takes.
            hard_after: 20_000_000,
            // Well under a millisecond, so that a stop is prompt.
            tick: 100_000,
            // So many solutions mean a count, not a proof of uniqueness.
            dense_after: 200,
            // As in Glucose.
            learnt_limit: 2000,
            // 64 MB.
            most_literals: 4_000_000,
            vectors: Some(Level::new()),
        }
    }
}

/// Finds the solutions of one model, under any number of sets of assumptions in turn.
pub struct Solver {
    pub(crate) state: State,
    pub(crate) schedule: Schedule,
    projection: Projection,
    selector: Lit,
    mode: Mode,
    searches: Searches,
    /// See [`symmetry`]. It is dropped when the caller wants another first solution.
    house_in_order: Option<Vec<Lit>>,
    /// Whether the model is known to have no solution at all.
    refuted: bool,
    /// Whether it was stopped while it was being made, and so knows none of the constraints.
    is_abandoned: bool,
    core: Vec<Lit>,
    /// The domains that the latest probe left.
    probed: Vec<Mask>,
}

impl Solver {
    /// Prepares to solve `model`. Solutions that agree on the variables in `shown` count as one.
    pub fn new(model: Model, shown: &[Var]) -> Self {
        Self::unless_stopped(model, shown, &|| false)
    }

    /// The same, asking `stop` now and then. If that says so, every search of the solver ends at once as stopped,
    /// and no probe deduces anything.
    pub fn unless_stopped(model: Model, shown: &[Var], stop: &dyn Fn() -> bool) -> Self {
        let (domains, is_large) = (model.domains.clone(), model.size() > LARGE_MODEL);
        let (house_in_order, stop) = (symmetry::house_in_order(&model), &mut Poll::new(stop));
        let prepared = presolve(model, stop).and_then(|problem| Self::of_problem(problem, shown, stop));
        let prepared = prepared.and_then(|solver| if is_large { solver.settled(stop) } else { Some(solver) });
        prepared.map(|solver| Self { house_in_order, ..solver }).unwrap_or_else(|| {
            let idle = Self::of_problem(Problem::unconstrained(domains), shown, stop);
            Self { is_abandoned: true, ..idle.expect("it has no clause to stop at") }
        })
    }

    /// With the root at a fixed point. That can take seconds, in which a probe could not be stopped.
    fn settled(mut self, stop: &mut Poll) -> Option<Self> {
        while !self.refuted {
            match self.state.propagate(self.state.stats.work + self.schedule.tick) {
                Progress::Paused => stop.after(self.schedule.tick as usize)?,
                Progress::Conflict => self.refuted = true,
                Progress::FixedPoint => break,
            }
        }
        Some(self)
    }

    fn of_problem(problem: Problem, shown: &[Var], stop: &mut Poll) -> Option<Self> {
        let Problem { mut domains, mut weights, peers, clauses, propagators, houses, kind, mut refuted, constraints } =
            problem;
        let selector = Var(domains.len() as u32).is(1);
        domains.push(0b11);
        weights.push(0.0);
        let projection = Projection::new(domains.len(), shown);
        let mut state = State::new(domains, peers, propagators);
        let mut lits = Vec::new();
        for clause in clauses.iter() {
            stop.after(clause.len())?;
            lits.clear();
            lits.extend_from_slice(clause);
            refuted |= state.clauses.add_at_root(&mut state.store, &mut lits, Origin::Required).is_err();
        }
        Some(Self {
            state,
            schedule: Schedule::default(),
            projection,
            selector,
            mode: Mode::Auto,
            searches: Searches::new(Brancher::new(weights, houses), kind, clauses, constraints),
            house_in_order: None,
            refuted,
            is_abandoned: false,
            core: Vec::new(),
            probed: Vec::new(),
        })
    }

    /// Changes, for later calls, which variables tell solutions apart.
    pub fn show(&mut self, shown: &[Var]) {
        self.projection = Projection::new(self.state.store.domains().len(), shown);
    }

    /// Chooses the search for later calls.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    /// The search that suits the model best, and gets most of the time in [`Mode::Auto`].
    pub fn favoured_mode(&self) -> Mode {
        self.searches.favoured()
    }

    /// Whether it is known that all variables have the same values, and that any renaming of a solution is one too.
    pub fn treats_values_alike(&self) -> bool {
        self.house_in_order.is_some()
    }

    /// Shuffles the order of guesses, so that each seed tends to find another solution first.
    pub fn set_seed(&mut self, seed: u64) {
        self.searches.brancher.shuffle(&self.state.store, &mut fastrand::Rng::with_seed(seed));
        self.searches.follow_brancher();
        self.house_in_order = None;
    }

    /// Makes the search try these values first, so that it tends to find a solution near to a known one.
    pub fn prefer(&mut self, lits: &[Lit]) {
        lits.iter().for_each(|&lit| self.searches.brancher.prefer(&self.state.store, lit));
        self.searches.follow_brancher();
        self.house_in_order = None;
    }

    /// Makes `lit` hold in all later calls. That is cheaper than to assume it in each, but it is in no core.
    pub fn restrict(&mut self, lit: Lit) {
        let State { clauses, store, .. } = &mut self.state;
        self.refuted = self.refuted || clauses.add_at_root(store, &mut vec![lit], Origin::Required).is_err();
        self.house_in_order = None;
    }

    /// The domains, by [`Var::index`], that follow from `assumptions` with no guess. If that meets a conflict there
    /// are none, and [`core`](Self::core) has the assumptions behind it. What earlier searches learnt takes part.
    pub fn probe(&mut self, assumptions: &[Lit]) -> Option<&[Mask]> {
        self.core.clear();
        if self.refuted {
            return None;
        }
        let observer = &mut Unobserved;
        let mut session =
            Session::new(&mut self.state, &self.projection, self.selector, assumptions, observer, self.schedule);
        let end = session.assume().err();
        match end {
            Some(end) => self.core = session.core(end),
            None => session.state.store.domains().clone_into(&mut self.probed),
        }
        self.refuted = end.is_some() && self.core.is_empty();
        self.refuted |= session.close().is_err();
        end.is_none().then_some(&self.probed[..])
    }

    /// Reports each solution in which all `assumptions` hold. Later calls profit from what this one learns.
    pub fn search(&mut self, assumptions: &[Lit], observer: &mut dyn Observer) -> Outcome {
        if self.is_abandoned {
            return Outcome::Stopped;
        }
        let is_shown = |house: &Vec<Lit>| house.iter().all(|lit| self.projection.shows(lit.var));
        let Some(house) = self.house_in_order.clone().filter(|house| assumptions.is_empty() && is_shown(house)) else {
            return self.search_under(assumptions, observer);
        };
        let (values, var_count) = (house.iter().map(|lit| lit.mask).collect(), self.selector.var.index());
        let mut renamer = Renamer { observer, values, var_count, stats: self.stats(), found: 0, renamings: 0 };
        let outcome = self.search_under(&house, &mut renamer);
        self.state.stats = renamer.adjusted(self.state.stats);
        self.refuted |= outcome == Outcome::Exhausted && renamer.found == 0;
        self.core.clear();
        outcome
    }

    fn search_under(&mut self, assumptions: &[Lit], observer: &mut dyn Observer) -> Outcome {
        self.core.clear();
        if self.refuted {
            return Outcome::Exhausted;
        }
        let solutions_before = self.state.stats.solutions;
        let mut session =
            Session::new(&mut self.state, &self.projection, self.selector, assumptions, observer, self.schedule);
        let Err(end) = self.searches.run(&mut session, self.mode);
        let found_none = session.state.stats.solutions == solutions_before;
        if found_none {
            self.core = session.core(end);
        }
        self.refuted = end == End::Refuted
            || !matches!(end, End::Stopped | End::OutOfMemory) && found_none && self.core.is_empty();
        self.refuted |= session.close().is_err();
        match end {
            End::Stopped => Outcome::Stopped,
            End::OutOfMemory => Outcome::OutOfMemory,
            _ => Outcome::Exhausted,
        }
    }

    /// After an exhausted search that found nothing, or a probe that failed: the assumptions that suffice for that.
    pub fn core(&self) -> Vec<Lit> {
        self.core.clone()
    }

    /// The bits of `var` that have not been ruled out for all solutions, whatever the assumptions.
    pub fn root_domain(&self, var: Var) -> Mask {
        if self.refuted { 0 } else { self.state.store.domain(var) }
    }

    /// The counters so far.
    pub fn stats(&self) -> Stats {
        self.state.stats
    }
}
