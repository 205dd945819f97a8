//! Dividing a puzzle's solutions into cubes.

use ninefold_engine::{Lit, Mask, Solver, Var, bits};
use std::collections::VecDeque;

/// Assumptions on shown variables. Two solutions that count as one are therefore never in different cubes.
pub(crate) type Cube = Vec<Lit>;

/// How many values are tried out to choose the variable for one split.
const TRIALS: u32 = 60;
/// Dealing out many small cubes evens out the shards.
const CUBES_PER_SHARD: usize = 48;

/// Splits cubes by propagation alone. On a solver that has never searched, the result depends on nothing but the cube.
pub(crate) struct Splitter<'a> {
    pub solver: &'a mut Solver,
    pub shown: &'a [Var],
    /// Once it says so, a split takes the best variable so far.
    pub stop: &'a dyn Fn() -> bool,
}

impl Splitter<'_> {
    /// Disjoint cubes that together hold all solutions of `cube`, or `None` if it fixes every shown variable.
    /// It prefers a variable with few values, each of which rules out much.
    pub fn split(&mut self, cube: &[Lit]) -> Option<Vec<Cube>> {
        self.split_with(cube, TRIALS)
    }

    /// Like [`split`](Self::split), but always on a variable with the fewest values.
    pub fn split_quickly(&mut self, cube: &[Lit]) -> Option<Vec<Cube>> {
        self.split_with(cube, 1)
    }

    fn split_with(&mut self, cube: &[Lit], mut trials: u32) -> Option<Vec<Cube>> {
        let size = |domains: &[Mask]| domains.iter().map(|domain| domain.count_ones()).sum::<u32>();
        let Some(domains) = self.solver.probe(cube) else { return Some(Vec::new()) };
        let size_before = size(domains);
        let mut open: Vec<_> = self.shown.iter().map(|&var| (var, domains[var.index()])).collect();
        open.retain(|(_, domain)| domain.count_ones() > 1);
        open.sort_by_key(|(_, domain)| domain.count_ones());

        let mut best: Option<(f64, Vec<Cube>)> = None;
        for (var, domain) in open {
            // Only exactly rounded arithmetic, so that every machine chooses alike.
            let (mut cost, mut parts) = (0.0, Vec::new());
            for part in bits(domain).map(|bit| [cube, &[var.is(bit)]].concat()) {
                let Some(domains) = self.solver.probe(&part) else { continue };
                cost += 1.0 / f64::from(size_before.saturating_sub(size(domains)).max(1));
                parts.push(part);
            }
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, parts));
            }
            trials = trials.saturating_sub(domain.count_ones());
            if trials == 0 || (self.stop)() {
                break;
            }
        }
        best.map(|(_, parts)| parts)
    }

    /// The cubes of shard `index` of `count`, from 0, unless it must stop. The solver must never have searched.
    pub fn shard(&mut self, index: usize, count: usize) -> Option<Vec<Cube>> {
        let (mut open, mut fixed) = (VecDeque::from([Cube::new()]), Vec::new());
        while open.len() + fixed.len() < count.saturating_mul(CUBES_PER_SHARD)
            && let Some(cube) = open.pop_front()
        {
            if (self.stop)() {
                return None;
            }
            match self.split(&cube) {
                Some(parts) => open.extend(parts),
                None => fixed.push(cube),
            }
        }
        (!(self.stop)()).then(|| open.into_iter().chain(fixed).skip(index).step_by(count).collect())
    }
}
