//! Many quick searches of one model, each under its own assumptions and in a lane of its own.
//!
//! One search keeps sixteen lanes busy only while it has that many nodes, and an easy puzzle has one. Lanes share
//! nothing here, so the result of a case does not depend on the others.

use super::Solver;
use super::splitting::Splitter;
use crate::lanes::{LANES, Lanes, Plan, Vector, lanes, on_level};
use crate::poll::Poll;
use crate::presolve::presolve;
use crate::{Lit, Mask, Model, Solution, Stats, Var};
use fearless_simd::{Level, Simd};

/// A case that takes more sweeps is left to a [`Solver`], which learns from its conflicts.
const MOST_SWEEPS: u64 = 8000;

/// Tells, for each of many cases of one model, whether it has no solution, one or more.
pub struct Batch {
    pub(crate) level: Level,
    plan: Plan,
    splitter: Splitter,
    /// The domains at the root, and the same by rows.
    root: Vec<Mask>,
    root_rows: Vec<u16>,
    row_of: Vec<Option<usize>>,
    shown_rows: Vec<usize>,
}

/// The search of one case.
#[derive(Default)]
struct Lane {
    case: usize,
    /// The domains of the nodes that wait, end to end.
    stack: Vec<u16>,
    /// The shown values of the first solution.
    first: Vec<u16>,
    stats: Stats,
}

/// One call of [`Batch::search`].
struct Run<'a> {
    cases: &'a [Vec<Lit>],
    report: &'a mut dyn FnMut(usize, &Solution),
    /// For each case that has begun, its effort if it is settled.
    ends: Vec<Option<Stats>>,
    rows: Vec<Lanes>,
    lanes: [Lane; LANES],
    busy: u16,
    /// Each solution is written over these.
    domains: Vec<Mask>,
}

impl Batch {
    /// Solutions that agree on the variables in `shown` count as one. Gives nothing if the model does not run in lanes,
    /// or plainly has no solution, or if `stop` says so.
    pub fn new(model: Model, shown: &[Var], stop: &dyn Fn() -> bool) -> Option<Self> {
        let stop = &mut Poll::new(stop);
        let problem = presolve(model, stop)?;
        let (clauses, houses) = (problem.clauses.clone(), problem.houses.clone());
        let solver = Solver::of_problem(problem, shown, stop)?.settled(stop).filter(|solver| !solver.refuted)?;
        let plan = solver.state.plan(&clauses, &houses)?;
        let mut root = solver.state.store.domains().to_vec();
        root[solver.selector.var.index()] &= solver.selector.mask;
        let mut row_of = vec![None; root.len()];
        plan.vars.iter().enumerate().for_each(|(row, var)| row_of[var.index()] = Some(row));
        Some(Self {
            level: Level::new(),
            splitter: Splitter::new(&plan),
            root_rows: plan.vars.iter().map(|var| root[var.index()] as u16).collect(),
            shown_rows: shown.iter().filter_map(|var| row_of[var.index()]).collect(),
            plan,
            root,
            row_of,
        })
    }

    /// Shows `report` up to two solutions of each case, which is a list of assumptions. Gives the effort of each case
    /// that is settled: it has no other solution, or has two. A hard case is not, and neither are those after a stop.
    pub fn search(
        &mut self,
        cases: &[Vec<Lit>],
        stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(usize, &Solution),
    ) -> Vec<Option<Stats>> {
        let (rows, domains) = (vec![Lanes::default(); self.root_rows.len()], self.root.clone());
        let mut run = Run { cases, report, ends: Vec::new(), rows, lanes: Default::default(), busy: 0, domains };
        on_level!(self.level, simd => self.advance(simd, &mut run, &mut Poll::new(stop)));
        run.ends.resize(cases.len(), None);
        run.ends
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, run: &mut Run, stop: &mut Poll) -> Option<()> {
        loop {
            while run.busy != !0 && run.ends.len() < run.cases.len() {
                self.begin(run.busy.trailing_ones() as usize, run);
            }
            (run.busy != 0).then_some(())?;
            stop.after(self.plan.work() as usize)?;
            let swept = self.plan.sweep(self.level, &mut run.rows);
            run.lanes.iter_mut().for_each(|lane| lane.stats.propagations += 1);
            let calm = run.busy & !swept.failed & Vector::load(simd, &swept.changes).is_zero().lane_bits();
            for lane in lanes(run.busy & swept.failed) {
                run.lanes[lane].stats.conflicts += 1;
                self.backtrack(lane, run);
            }
            if calm != 0 {
                self.splitter.survey(simd, &run.rows);
            }
            for lane in lanes(calm) {
                let Lane { stack, stats, .. } = &mut run.lanes[lane];
                let start = stack.len();
                stack.extend(run.rows.iter().map(|row| row.0[lane % LANES]));
                if self.splitter.split(lane % LANES, &mut run.rows, &mut stack[start..]) {
                    stats.decisions += 1;
                } else {
                    stack.truncate(start);
                    self.report(lane, run);
                }
            }
        }
    }

    /// Puts the next case into an idle lane, unless its assumptions settle it.
    fn begin(&self, lane: usize, run: &mut Run) {
        run.rows.iter_mut().zip(&self.root_rows).for_each(|(row, &domain)| row.0[lane % LANES] = domain);
        let case = run.ends.len();
        let is_possible = run.cases[case].iter().all(|lit| match self.row_of[lit.var.index()] {
            Some(row) => {
                run.rows[row].0[lane] &= lit.mask as u16;
                run.rows[row].0[lane] != 0
            }
            None => self.root[lit.var.index()] & lit.mask != 0,
        });
        run.ends.push((!is_possible).then(Stats::default));
        run.busy |= u16::from(is_possible) << lane;
        let own = &mut run.lanes[lane];
        (own.case, own.stats) = (case, Stats::default());
        own.stack.clear();
    }

    /// Moves on to the lane's next node, or ends its case.
    #[inline(always)]
    fn backtrack(&self, lane: usize, run: &mut Run) {
        let Lane { case, stack, stats, .. } = &mut run.lanes[lane];
        let is_settled = stack.is_empty() || stats.solutions == 2;
        if is_settled || stats.propagations > MOST_SWEEPS {
            let work = stats.propagations * self.plan.work() / LANES as u64;
            run.ends[*case] = is_settled.then_some(Stats { work, ..*stats });
            run.busy &= !(1 << lane);
            return;
        }
        let start = stack.len() - run.rows.len();
        run.rows.iter_mut().zip(&stack[start..]).for_each(|(row, &domain)| row.0[lane % LANES] = domain);
        stack.truncate(start);
    }

    fn report(&self, lane: usize, run: &mut Run) {
        let Lane { case, first, stats, .. } = &mut run.lanes[lane];
        let shown = self.shown_rows.iter().map(|&row| run.rows[row].0[lane % LANES]);
        if stats.solutions == 0 || !shown.clone().eq(first.iter().copied()) {
            first.clear();
            first.extend(shown);
            stats.solutions += 1;
            for (row, var) in run.rows.iter().zip(&self.plan.vars) {
                run.domains[var.index()] = row.0[lane % LANES].into();
            }
            (run.report)(*case, &Solution { domains: &run.domains });
        }
        self.backtrack(lane, run);
    }
}
