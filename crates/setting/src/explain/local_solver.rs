//! The engine on a few clues, asked about ever other candidates. Domains here are those of the clues' own unknowns.

use super::witnesses::{MOST_WAYS, Witnesses, is_within};
use crate::Stop;
use crate::search::{self, End, Limit};
use ninefold_engine::{Lit, Mask, Mode, Model, Solver, Var};

/// A value that takes more work than this to rule out is no step for a person. Nor is all that takes the second.
const MOST_WORK: u64 = 200_000;
const MOST_WORK_IN_ALL: u64 = 6_000_000;
/// What the engine's counters leave out: making a solver, for each part of its model; a probe; and starting a search.
const BUILDING_WORK: u64 = 60;
const PROBE_WORK: u64 = 100;
const SEARCH_WORK: u64 = 1500;
/// Ways are listed at once if the domains have no more than this [`volume`], and otherwise once searches have cost as much.
/// With more than the second they never are.
const LISTED_AT_ONCE: u32 = 8 * 8;
const LARGEST_LISTED: u32 = 8 * 36;
const LISTING_WORK: u64 = 200_000;
/// Searches that show nothing new may take so many times the allowance in all.
const PATIENCE: u64 = 8;
/// With more unknowns, it pays to have a solver that knows the board already.
const MOST_UNSETTLED: usize = 8;

/// Eight times the binary logarithm of the number of combinations.
pub fn volume(domains: &[Mask]) -> u32 {
    domains.iter().map(|domain| u64::from(domain.count_ones().max(1)).pow(8).ilog2()).sum()
}

pub struct LocalSolver {
    model: Model,
    vars: Vec<Var>,
    /// The latest domains of the real board, within which all suppositions lie.
    base: Vec<Mask>,
    /// One that knows only the model, and one that knows the base too.
    solvers: [Option<Solver>; 2],
    mode: Mode,
    witnesses: Witnesses,
    /// Its work so far.
    pub spent: u64,
    /// The work of trying every value, on a running average.
    cost: u64,
    /// The work that has gone into that since it last showed more than propagation does. It fades as the board changes.
    fruitless: u64,
    /// Ways are listed again after so much work, if the base has less than this volume.
    next_listing: (u64, u32),
    /// Until the domains have less than this volume, these values are not tried.
    undecided: (u32, Vec<Mask>),
}

impl LocalSolver {
    pub fn new(model: Model, vars: Vec<Var>) -> Self {
        let base = Vec::from_iter(vars.iter().map(|&var| model.domain(var)));
        let (witnesses, spent) = (Witnesses::new(&base), BUILDING_WORK * model.size() as u64);
        let (solvers, mode, next_listing) = ([None, None], Mode::DepthFirst, (spent + LISTING_WORK, u32::MAX));
        let undecided = (0, vec![0; vars.len()]);
        Self { model, vars, base, solvers, mode, witnesses, spent, cost: 0, fruitless: 0, next_listing, undecided }
    }

    /// Takes note of the real board.
    pub fn settle(&mut self, domains: &[Mask]) {
        if is_within(domains, &self.base) && domains != self.base {
            if let Some(settled) = &mut self.solvers[1] {
                self.vars.iter().zip(domains).for_each(|(var, &domain)| settled.restrict(var.within(domain)));
            }
            self.witnesses.thin(domains);
            self.base = domains.to_vec();
            self.fruitless -= self.fruitless / 4;
        }
    }

    fn is_settled(&self, domains: &[Mask]) -> bool {
        self.vars.len() > MOST_UNSETTLED && is_within(domains, &self.base)
    }

    /// Runs a task on a solver, and on those of the domains that it does not know.
    fn with_solver<T>(
        &mut self,
        (domains, is_settled): (&[Mask], bool),
        stop: Stop,
        task: impl FnOnce(&mut Solver, Vec<Lit>, &[Var], &mut Witnesses) -> T,
    ) -> T {
        let lits = |domains: &'_ [Mask]| Vec::from_iter(self.vars.iter().zip(domains).map(|(var, &it)| var.within(it)));
        let solver = self.solvers[usize::from(is_settled)].get_or_insert_with(|| {
            self.spent += BUILDING_WORK * self.model.size() as u64;
            let mut solver = Solver::unless_stopped(self.model.clone(), &self.vars, stop);
            lits(&self.base).into_iter().filter(|_| is_settled).for_each(|lit| solver.restrict(lit));
            solver
        });
        solver.set_mode(self.mode);
        let (mut known, before) = (lits(domains), solver.stats().work);
        known.retain(|lit| solver.root_domain(lit.var) & !lit.mask != 0);
        let result = task(solver, known, &self.vars, &mut self.witnesses);
        // Learning is slower for its work.
        self.spent += (solver.stats().work - before) << u8::from(self.mode == Mode::Learning);
        self.spent += PROBE_WORK + self.model.var_count() as u64 / 2;
        result
    }

    fn propagate(&mut self, domains: &[Mask], stop: Stop) -> Option<Vec<Mask>> {
        self.with_solver((domains, self.is_settled(domains)), stop, |solver, known, vars, _| {
            solver
                .probe(&known)
                .map(|left| vars.iter().zip(domains).map(|(var, own)| left[var.index()] & own).collect())
        })
    }

    /// Looks for a way within the domains, and adds its bits to `shown`.
    fn search(&mut self, domains: &[Mask], shown: &mut [Mask], work: u64, stop: Stop) -> End {
        self.spent += SEARCH_WORK;
        self.with_solver((domains, self.is_settled(domains)), stop, |solver, known, vars, witnesses| {
            search::first(solver, &known, Limit { work, stop }, |solution| {
                witnesses.add(vars.iter().map(|&var| solution.bit(var)));
                shown.iter_mut().zip(vars).for_each(|(shown, &var)| *shown |= 1 << solution.bit(var));
            })
        })
    }

    /// The ways within the domains, as the bit of each unknown, unless there are more than `most`.
    pub fn ways(&mut self, domains: &[Mask], most: usize, work: u64, stop: Stop) -> Option<Vec<Vec<u32>>> {
        if self.witnesses.is_whole(domains) {
            return Some(self.witnesses.ways(domains)).filter(|ways| ways.len() <= most);
        }
        let (ways, is_all) = self.some_ways(domains, most, work, stop);
        is_all.then_some(ways)
    }

    /// The first ways that a search meets, and whether those are all.
    fn some_ways(&mut self, domains: &[Mask], most: usize, work: u64, stop: Stop) -> (Vec<Vec<u32>>, bool) {
        let mut ways = Vec::new();
        let end = self.with_solver((domains, self.is_settled(domains)), stop, |solver, known, vars, _| {
            solver.set_mode(Mode::DepthFirst);
            search::each(solver, &known, Limit { work, stop }, |solution| {
                ways.push(vars.iter().map(|&var| solution.bit(var)).collect());
                search::break_if(ways.len() > most)
            })
        });
        self.spent += SEARCH_WORK + 40 * ways.len() as u64;
        (ways, end == End::Exhausted)
    }

    /// Lists all the ways on the real board, if that seems worth a try.
    fn list(&mut self, stop: Stop) {
        let (size, before) = (volume(&self.base), self.spent);
        if size >= self.next_listing.1.min(LARGEST_LISTED) || size > LISTED_AT_ONCE && self.spent < self.next_listing.0
        {
            return;
        }
        let base = self.base.clone();
        let (ways, is_all) = self.some_ways(&base, MOST_WAYS, 5 * LISTING_WORK, stop);
        // The smaller the corner of the domains that so many ways came from, the more there are.
        let corner = (0..base.len()).map(|at| ways.iter().fold(0, |shown, way| shown | 1 << way[at]));
        let corner = if ways.len() > MOST_WAYS { volume(&Vec::from_iter(corner)) } else { size };
        self.next_listing = (self.spent + 2 * (self.spent - before), size.midpoint(corner).saturating_sub(8));
        if is_all {
            self.witnesses.clear();
            ways.into_iter().for_each(|way| self.witnesses.add(way.into_iter()));
            (self.witnesses.whole_within, self.cost) = (Some(base), 0);
        }
    }

    /// What is left of the domains, unless that is nothing. It tries every value if that tends to take no more work
    /// than the allowance, and otherwise only propagates.
    pub fn narrow(&mut self, domains: &[Mask], allowance: Option<u64>, stop: Stop) -> Option<Vec<Mask>> {
        let Some(allowance) = allowance else { return self.propagate(domains, stop) };
        if !self.witnesses.is_whole(&self.base) {
            self.list(stop);
        }
        let (shown, before) = (self.witnesses.shown(domains), self.spent);
        self.spent += (self.vars.len() * (2 + self.witnesses.len() / 32)) as u64;
        if self.witnesses.is_whole(domains) || shown == domains && !shown.is_empty() {
            self.cost -= self.cost / 8;
            return self.witnesses.any(domains).then_some(shown);
        }
        let left = self.propagate(domains, stop)?;
        if self.cost + self.fruitless / PATIENCE > allowance {
            self.cost -= self.cost / 64;
            return Some(left);
        }
        let tried = self.try_values(left.clone(), shown, stop);
        self.cost = self.cost - self.cost / 4 + (self.spent - before) / 4;
        self.fruitless = if tried == Some(left) { self.fruitless + self.spent - before } else { 0 };
        tried
    }

    /// The values that a short search does not rule out, unless it rules out all.
    fn try_values(&mut self, mut left: Vec<Mask>, mut shown: Vec<Mask>, stop: Stop) -> Option<Vec<Mask>> {
        let most_spent = self.spent + MOST_WORK_IN_ALL;
        // While the clues are loose, one way can show a new value of every unknown.
        loop {
            let news = |(&left, &shown): (&Mask, &Mask)| if left & !shown == 0 { left } else { left & !shown };
            let wanted = Vec::from_iter(left.iter().zip(&shown).map(news));
            if is_within(&left, &shown) || self.search(&wanted, &mut shown, 0, stop) != End::Satisfied {
                break;
            }
        }
        // What was too much work is not tried again until the candidates have shrunk.
        if volume(&left) < self.undecided.0 {
            self.undecided.1.fill(0);
        }
        shown.iter_mut().zip(&self.undecided.1).for_each(|(shown, undecided)| *shown |= undecided);
        let (mut order, mut is_singly) = (Vec::from_iter(0..left.len()), self.mode == Mode::Learning);
        order.sort_by_key(|&position| left[position].count_ones());
        for position in order {
            while let missing @ 1.. = left[position] & !shown[position] {
                let mut wanted = left.clone();
                wanted[position] = if is_singly { missing & missing.wrapping_neg() } else { missing };
                match self.search(&wanted, &mut shown, MOST_WORK, stop) {
                    End::Exhausted => left[position] &= !wanted[position],
                    End::Satisfied => {}
                    End::Stopped if !is_singly => (self.mode, is_singly) = (Mode::Learning, true),
                    End::Stopped => {
                        shown[position] |= wanted[position];
                        self.undecided.1[position] |= wanted[position];
                        self.undecided.0 = volume(&left) * 15 / 16;
                    }
                }
                if left[position] == 0 {
                    return None;
                }
                if self.spent > most_spent || stop() {
                    return Some(left);
                }
            }
        }
        Some(left)
    }

    /// Whether there is seen to be no way within the domains, by a search or else by propagation alone.
    pub fn refutes(&mut self, domains: &[Mask], searches: bool, stop: Stop) -> bool {
        self.spent += (self.vars.len() + self.witnesses.len() / 32) as u64;
        match searches {
            _ if self.witnesses.any(domains) => false,
            true if self.witnesses.is_whole(domains) => true,
            true => self.search(domains, &mut [], 2 * MOST_WORK, stop) == End::Exhausted,
            false => self.propagate(domains, stop).is_none(),
        }
    }

    /// Whether a search is quick enough to be worth it for the sake of a supposition.
    pub fn is_cheap(&self, allowance: u64) -> bool {
        self.cost <= allowance
    }

    pub fn is_listed(&self, domains: &[Mask]) -> bool {
        self.witnesses.is_whole(domains)
    }

    /// Those of the masks, each with a position, that propagation needs to refute the domains, if it does. Last come
    /// the parts of the domains themselves that it needs.
    pub fn core(&mut self, domains: &[Mask], masks: &[(usize, Mask)], plainly: bool) -> Option<Vec<(usize, Mask)>> {
        let is_settled = !plainly && self.is_settled(domains);
        let base = Vec::from_iter(self.base.iter().copied().enumerate().filter(|_| is_settled));
        self.with_solver((domains, is_settled), &|| false, |solver, mut known, vars, _| {
            known.extend(masks.iter().map(|&(position, mask)| vars[position].within(mask)));
            let core = solver.probe(&known).is_none().then(|| solver.core())?;
            let place = |lit: Lit| Some((vars.iter().position(|&var| var == lit.var)?, lit.mask));
            Some(core.into_iter().filter_map(place).chain(base).collect())
        })
    }
}
