//! What depth-first search guesses next: the variable with the most conflicts for its number of values (dom/wdeg).

use crate::lists::Lists;
use crate::mask::{is_single, lowest, lowest_from};
use crate::state::{Cause, State, Store, View};
use crate::{Lit, Mask, Var, bits};

/// A seed scales each score by between this and twice this: enough to vary the guesses, and not to upset their order.
const JITTER: f32 = 0.7;
/// The variable that a conflict empties counts for this many guessed ones, being the likeliest to fail again.
const WIPEOUT_BLAME: f32 = 2.0;
/// Each conflict counts this much more than the one before, which makes old ones fade. With no clauses to remember
/// for it, the search needs a long memory: some 3,000 conflicts.
const BUMP_FACTOR: f32 = 1.0003;
const RESCALE_ABOVE: f32 = 1e20;

/// For each size of domain, the factor on a variable's score. A fixed variable is never worth a guess.
const SIZE_FACTORS: [f32; 65] = {
    let mut factors = [0.0; 65];
    let mut size = 2;
    while size <= 64 {
        factors[size] = 1.0 / size as f32;
        size += 1;
    }
    factors
};

pub struct Brancher {
    /// For each variable, a positive measure of its part in recent conflicts.
    scores: Vec<f32>,
    bump: f32,
    /// For each variable, the value to try first, or nothing.
    first_values: Vec<Mask>,
    /// Sets of distinct variables with just as many values.
    houses: Lists<Var>,
    /// The variables that were open at the start of the turn. The second list waits until the first is fixed.
    open: [Vec<Var>; 2],
}

impl Brancher {
    pub fn new(scores: Vec<f32>, houses: Lists<Var>) -> Self {
        Self { first_values: vec![0; scores.len()], scores, bump: 1.0, houses, open: Default::default() }
    }

    pub fn scores(&self) -> &[f32] {
        &self.scores
    }

    pub fn houses(&self) -> &Lists<Var> {
        &self.houses
    }

    pub fn first_values(&self) -> &[Mask] {
        &self.first_values
    }

    pub fn shuffle(&mut self, store: &Store, rng: &mut fastrand::Rng) {
        for ((score, first), &domain) in self.scores.iter_mut().zip(&mut self.first_values).zip(store.domains()) {
            *score *= JITTER + JITTER * rng.f32();
            *first = bits(domain).nth(rng.u32(..domain.count_ones()) as usize).map_or(0, |bit| 1 << bit);
        }
    }

    pub fn prefer(&mut self, store: &Store, lit: Lit) {
        self.first_values[lit.var.index()] = lowest(store.domain(lit.var) & lit.mask);
    }

    fn first_guess(&self, store: &Store, var: Var) -> Lit {
        var.within(lowest_from(store.domain(var), self.first_values[var.index()]))
    }

    /// Starts a turn in which the variables that `go_first` are guessed before all others.
    pub fn begin(&mut self, store: &Store, go_first: impl Fn(Var) -> bool) {
        self.open.iter_mut().for_each(Vec::clear);
        for var in (0..self.scores.len() as u32).map(Var).filter(|&var| store.fixed(var) == 0) {
            self.open[usize::from(!go_first(var))].push(var);
        }
    }

    /// Notes that a guess on `guessed` led to a conflict that left `emptied` with no value.
    pub fn blame(&mut self, guessed: Var, (emptied, cause): (Var, Cause)) {
        self.scores[guessed.index()] += self.bump;
        self.scores[emptied.index()] += WIPEOUT_BLAME * self.bump;
        if let Cause::Peer(peer) = cause {
            self.scores[peer.index()] += self.bump;
        }
        self.bump *= BUMP_FACTOR;
        if self.bump > RESCALE_ABOVE {
            self.scores.iter_mut().for_each(|score| *score = (*score / RESCALE_ABOVE).max(1e-20));
            self.bump /= RESCALE_ABOVE;
        }
    }

    /// A guess, unless every variable is fixed.
    pub fn choose(&self, state: &mut State) -> Option<Lit> {
        let store = &state.store;
        state.stats.work += self.open[0].len() as u64;
        if let Some((var, merit)) = self.best(store, &self.open[0]) {
            let domain = store.domain(var);
            let by_place = domain.count_ones() > 2 && self.open[1].is_empty();
            return by_place.then(|| self.best_place(store, merit)).flatten().or(Some(self.first_guess(store, var)));
        }
        state.stats.work += self.open[1].len() as u64;
        self.best(store, &self.open[1]).map(|(var, _)| self.first_guess(store, var))
    }

    /// The open variable with the most score for each of its values.
    fn best(&self, store: &Store, vars: &[Var]) -> Option<(Var, f32)> {
        // Floats that are not negative order as their bits do, so one integer maximum finds both merit and variable.
        let key = |var: Var| {
            let merit = self.scores[var.index()] * SIZE_FACTORS[store.domain(var).count_ones() as usize];
            u64::from(merit.to_bits()) << 32 | u64::from(!var.0)
        };
        let best = vars.iter().map(|&var| key(var)).max()?;
        (best >> 32 != 0).then(|| (Var(!(best as u32)), f32::from_bits((best >> 32) as u32)))
    }

    /// One of the only two places for some value in a house, if that beats a guess of the given merit.
    fn best_place(&self, store: &Store, mut merit: f32) -> Option<Lit> {
        let mut best = None;
        for house in self.houses.iter() {
            if house.iter().all(|var| self.scores[var.index()] <= 2.0 * merit) {
                continue;
            }
            let (mut once, mut twice, mut thrice): (Mask, Mask, Mask) = (0, 0, 0);
            for domain in house.iter().map(|&var| store.domain(var)) {
                thrice |= twice & domain;
                twice |= once & domain;
                once |= domain;
            }
            for &var in house {
                let (domain, score) = (store.domain(var), self.scores[var.index()] / 2.0);
                if score > merit && domain & twice & !thrice != 0 && !is_single(domain) {
                    (merit, best) = (score, Some(var.within(lowest(domain & twice & !thrice))));
                }
            }
        }
        best
    }
}
