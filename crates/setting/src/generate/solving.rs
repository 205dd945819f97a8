//! The engine's word on a draft. Every search has a budget of work, so that a run repeats exactly.

use super::Failure;
use super::draft::Draft;
use super::generator::{Generator, Layout, Result, Solved, are_within};
use super::loosening::{OpenHole, settled};
use crate::explain::Trial;
use crate::search::{self, End, Limit};
use ninefold_engine::{Lit, Model, Solution, Solver};
use ninefold_lang::{Compiled, Layer, LayerValue, Options, Wiring, compile};
use ninefold_syntax::program::Cell;
use std::ops::ControlFlow;
use std::rc::Rc;

/// What compiling and presolving count as for each variable, in the engine's units of work.
const WORK_OF_A_VARIABLE: u64 = 1500;

/// Of the searches for other solutions, one in so many lets the layers beside the digits change, and one in so many of
/// their values is then let go.
const LOOSE_ODDS: usize = 3;
const RELEASE_ODDS: usize = 3;

/// Ambiguity is the binary logarithm of a number of solutions, in this many parts to one.
pub const ONE_BIT: u32 = 16;

/// Up to here solutions are counted, and beyond it estimated.
const MOST_COUNTED: u64 = 32;

pub struct DraftSolver {
    solver: Solver,
    wiring: Wiring,
    pub layers: Rc<[Layer]>,
    assumed: Vec<Lit>,
}

/// What a search within a budget has found.
pub enum Found<T> {
    Some(T),
    /// Proved.
    Nothing,
    Unknown,
}

/// Where to look for a solution. The default is anywhere.
#[derive(Clone, Copy, Default)]
pub struct Start<'a> {
    pub near: Option<&'a Solved>,
    /// The cells in which it has the same digits as the one that it is `near`.
    pub held: &'a [Cell],
    /// Whether some arguments are left to the solver.
    pub is_loose: bool,
    /// Holes that are left to it in any case.
    pub open_holes: &'a [OpenHole],
}

impl Generator<'_> {
    /// [`Self::program`], unless that is miswritten.
    fn compiled(&mut self) -> Result<Option<Compiled>> {
        let stop = self.stop_signal();
        self.unless_miswritten(compile(&self.program, Options { stop: Some(&stop) }))
    }

    pub fn compiles(&mut self, draft: &Draft) -> Result<bool> {
        self.load(draft, &[])?;
        Ok(self.compiled()?.is_some())
    }

    /// A solver for [`Self::program`], unless that is miswritten.
    pub fn draft_solver(&mut self) -> Result<Option<DraftSolver>> {
        let Some(Compiled { model, layers, wiring, .. }) = self.compiled()? else { return Ok(None) };
        self.work += work_of_compiling(&model);
        let shown: Vec<_> = (0..layers.len()).flat_map(|layer| wiring.vars(layer)).collect();
        let solver = Solver::unless_stopped(model, &shown, &self.stop_signal());
        Ok(Some(DraftSolver { solver, wiring, layers: layers.into(), assumed: Vec::new() }))
    }

    /// Shows solutions to `visit` until that breaks. Tells whether it has seen them all.
    pub fn search(
        &mut self,
        loaded: &mut DraftSolver,
        budget: u64,
        mut visit: impl FnMut(&Solution, &Wiring) -> ControlFlow<()>,
    ) -> Result<bool> {
        let (stop, before) = (self.stop_signal(), loaded.solver.stats().work);
        let limit = Limit { work: budget, stop: &stop };
        let end = search::each(&mut loaded.solver, &loaded.assumed, limit, |solution| visit(solution, &loaded.wiring));
        self.work += loaded.solver.stats().work - before;
        if end == End::Stopped && stop() { Err(Failure::Stopped) } else { Ok(end == End::Exhausted) }
    }

    /// The first solution that differs from the literals in `avoid`, or any if there are none.
    fn first(&mut self, loaded: &mut DraftSolver, avoid: &[Lit], budget: u64) -> Result<Found<Solved>> {
        let mut found = None;
        let is_exhausted = self.search(loaded, budget, |solution, wiring| {
            if avoid.is_empty() || !avoid.iter().all(|&lit| solution.holds(lit)) {
                found = Some(wiring.answer(solution));
            }
            search::break_if(found.is_some())
        })?;
        Ok(match found {
            Some(answer) => Found::Some(Solved { layers: loaded.layers.clone(), answer }),
            None if is_exhausted => Found::Nothing,
            None => Found::Unknown,
        })
    }

    /// Finds the draft a solution that misses the wishes by `gaps` at most.
    pub fn plant(&mut self, draft: &Draft, gaps: &[Option<i64>], start: Start, budget: u64) -> Result<Found<Layout>> {
        let mut open_holes = if start.is_loose { self.some_open_holes(draft) } else { Vec::new() };
        open_holes.extend(start.open_holes);
        let draft = self.loosened(draft, &open_holes);
        self.load(&draft, gaps)?;
        let Some(mut loaded) = self.draft_solver()? else { return Ok(Found::Unknown) };
        loaded.solver.set_seed(self.random.seed());
        if let Start { near: Some(near), held, .. } = start {
            loaded.solver.prefer(&loaded.pins(near));
            if let LayerValue::Numbers(digits) = &near.answer[0] {
                let kept = (0..).map(Cell).zip(digits).map(|(cell, digit)| digit.filter(|_| held.contains(&cell)));
                loaded.assumed = loaded.wiring.assume(&vec![LayerValue::Numbers(kept.collect())]);
            }
        }
        let solved = match self.first(&mut loaded, &[], budget)? {
            Found::Some(solved) => settled(draft, &open_holes, solved),
            Found::Nothing => return Ok(Found::Nothing),
            Found::Unknown => None,
        };
        let Some((draft, solved)) = solved else { return Ok(Found::Unknown) };
        // `every` does not list a call with an open argument, so the solver may have missed something.
        let is_sound = open_holes.is_empty() || self.solves(&draft, &solved)?;
        let layout = self.measured(draft, Rc::new(solved))?;
        let suits = is_sound && are_within(layout.gaps.iter().copied(), gaps) && self.is_tidy(&layout.draft);
        Ok(if suits { Found::Some(layout) } else { Found::Unknown })
    }

    /// A solution of [`Self::program`].
    pub fn any_solution(&mut self, budget: u64) -> Result<Found<Solved>> {
        let Some(mut loaded) = self.draft_solver()? else { return Ok(Found::Unknown) };
        loaded.solver.set_seed(self.random.seed());
        self.first(&mut loaded, &[], budget)
    }

    /// A solution other than the planted one. It lies near that, which is the quickest to find.
    pub fn rival(&mut self, draft: &Draft, planted: &Solved, budget: u64) -> Result<Found<Solved>> {
        self.load(draft, &[])?;
        let Some(mut loaded) = self.draft_solver()? else { return Ok(Found::Unknown) };
        let pins = loaded.pins(planted);
        loaded.solver.prefer(&pins);
        self.first(&mut loaded, &pins, budget)
    }

    pub fn is_unique(&mut self, layout: &Layout, budget: u64) -> Result<bool> {
        Ok(matches!(self.rival(&layout.draft, &layout.planted, budget)?, Found::Nothing))
    }

    /// The layout, and the same with each of the other solutions that so many searches find. Most differ from it only in
    /// their digits, since the other layers were hard to fit to the wishes.
    pub fn other_solutions(
        &mut self,
        layout: &Layout,
        stuck: &Trial,
        searches: usize,
        budget: u64,
    ) -> Result<Vec<Layout>> {
        let mut found = vec![layout.clone()];
        self.load(&layout.draft, &layout.gaps)?;
        let Some(mut loaded) = self.draft_solver()? else { return Ok(found) };
        let known = stuck.literals(&self.program, &loaded.layers, &loaded.wiring);
        known.into_iter().for_each(|lit| loaded.solver.restrict(lit));
        let mut layers = layout.planted.answer_for(&loaded.layers);
        layers[0] = LayerValue::Open;
        let (pins, all_pins) = (loaded.wiring.assume(&layers), loaded.pins(&layout.planted));
        for _ in 0..searches {
            let is_loose = self.random.one_in(LOOSE_ODDS);
            loaded.assumed = pins.iter().copied().filter(|_| !is_loose || !self.random.one_in(RELEASE_ODDS)).collect();
            loaded.solver.set_seed(self.random.seed());
            if let Found::Some(solved) = self.first(&mut loaded, &all_pins, budget)?
                && found.iter().all(|known| known.planted.answer != solved.answer)
            {
                found.push(Layout { planted: Rc::new(solved), ..layout.clone() });
            }
        }
        Ok(found)
    }

    /// How much propagation leaves open of a draft, once it is told what a person knows.
    pub fn outlook(&mut self, draft: &Draft, stuck: &Trial) -> Result<u32> {
        self.load(draft, &[])?;
        let Some(DraftSolver { mut solver, wiring, layers, .. }) = self.draft_solver()? else { return Ok(u32::MAX) };
        let left = solver.probe(&stuck.literals(&self.program, &layers, &wiring)).map_or(u32::MAX, |domains| {
            let size = |layer| {
                wiring.vars(layer).iter().map(|var| bits_of(domains[var.index()].count_ones().into())).sum::<u32>()
            };
            size(0) + (1..layers.len()).map(size).sum::<u32>() / 2
        });
        self.work += solver.stats().work;
        Ok(left)
    }

    /// How far the draft is from having the planted solution alone. It is 0 only if that is proved.
    pub fn ambiguity(&mut self, draft: &Draft, planted: &Solved, budget: u64) -> Result<u32> {
        self.load(draft, &[])?;
        let Some(mut loaded) = self.draft_solver()? else { return Ok(u32::MAX) };
        let pins = loaded.pins(planted);
        loaded.solver.prefer(&pins);
        let mut count = 0;
        let is_exhausted = self.search(&mut loaded, budget, |_, _| {
            count += 1;
            search::break_if(count == MOST_COUNTED)
        })?;
        if is_exhausted {
            return Ok(bits_of(count.max(1)));
        }
        const DIVES: u32 = 4;
        let estimate: u32 = (0..DIVES).map(|_| self.dive(&mut loaded.solver, &pins)).sum();
        Ok((estimate / DIVES).max(bits_of(MOST_COUNTED)))
    }

    /// Knuth's estimate of a search tree's size, along the branch to the pinned solution.
    fn dive(&mut self, solver: &mut Solver, pins: &[Lit]) -> u32 {
        let before = solver.stats().work;
        let (order, mut assumed, mut bits) = (self.random.shuffled(pins.iter().copied()), Vec::new(), 0);
        while let Some(domains) = solver.probe(&assumed) {
            let sized = order.iter().map(|&pin| (domains[pin.var.index()].count_ones(), pin));
            let Some((size, pin)) = sized.filter(|entry| entry.0 > 1).min_by_key(|entry| entry.0) else { break };
            if assumed.contains(&pin) {
                break;
            }
            assumed.push(pin);
            bits += bits_of(size.into());
        }
        self.work += solver.stats().work - before;
        bits
    }
}

impl DraftSolver {
    fn pins(&self, solved: &Solved) -> Vec<Lit> {
        self.wiring.assume(&solved.answer_for(&self.layers))
    }
}

pub fn work_of_compiling(model: &Model) -> u64 {
    WORK_OF_A_VARIABLE * model.var_count() as u64
}

/// The logarithm, with straight lines between powers of two.
fn bits_of(count: u64) -> u32 {
    let whole = count.ilog2();
    whole * ONE_BIT + ((count * u64::from(ONE_BIT)) >> whole) as u32 - ONE_BIT
}
