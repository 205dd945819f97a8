//! A model as a list of kernels.

use super::kernels::{self, Band, Clause, Kernel};
use super::{Lanes, Row, RowLit, Sweep, Vector, on_level};
use crate::lists::Lists;
use crate::mask::is_single;
use crate::peers::Peers;
use crate::state::View;
use crate::{Lit, Mask, Var};
use fearless_simd::{Level, Simd};

/// With more rows, copying a node in and out of a lane costs more than lanes gain.
const MAX_ROWS: usize = 4096;
/// With more instructions in a sweep, propagators that wake only on a change do better.
const MAX_COST: usize = 400_000;
/// How many vector instructions count as one unit of work.
const INSTRUCTIONS_PER_WORK: usize = 14;
const UNPLACED: Row = Row(u16::MAX);

struct GuardedKernel {
    guard: Option<RowLit>,
    kernel: Kernel,
}

pub struct Plan {
    /// The variable of each row. Those that are open at the root come first.
    pub vars: Vec<Var>,
    pub open: usize,
    steps: Vec<GuardedKernel>,
    /// For each step, the open rows that it names.
    scopes: Lists<Row>,
    /// About how many vector instructions a sweep takes.
    cost: usize,
    notes: Vec<Lanes>,
    before: Vec<Lanes>,
}

/// What a sweep did, with a bit or a number for each lane.
pub struct Swept {
    /// How many rows changed.
    pub changes: Lanes,
    pub failed: u16,
    /// How many steps ran before the lane failed.
    pub culprits: Lanes,
}

impl Plan {
    pub fn scope(&self, step: u16) -> &[Row] {
        self.scopes.get(step as usize)
    }

    /// The work of a sweep.
    pub fn work(&self) -> u64 {
        (self.cost / INSTRUCTIONS_PER_WORK) as u64 + 1
    }

    pub fn bands(&self) -> impl Iterator<Item = &Band> {
        self.steps.iter().filter_map(|step| if let Kernel::Band(band) = &step.kernel { Some(band) } else { None })
    }

    /// The share of the open rows that lie in a cage.
    pub fn caged_share(&self) -> f32 {
        let mut caged = vec![false; self.open];
        for (_, scope) in
            self.steps.iter().zip(self.scopes.iter()).filter(|step| matches!(step.0.kernel, Kernel::Cage(_)))
        {
            scope.iter().for_each(|row| caged[row.index()] = true);
        }
        caged.iter().filter(|&&caged| caged).count() as f32 / self.open as f32
    }

    /// Runs each kernel once. A lane that neither changes nor fails is at a fixed point, and if all its rows are fixed
    /// it is a solution.
    #[inline(never)]
    pub fn sweep(&mut self, level: Level, rows: &mut [Lanes]) -> Swept {
        on_level!(level, simd => self.sweep_on(simd, rows))
    }

    #[inline(always)]
    fn sweep_on<S: Simd>(&mut self, simd: S, rows: &mut [Lanes]) -> Swept {
        self.before.copy_from_slice(&rows[..self.open]);
        let mut sweep = Sweep::new(simd, rows, &mut self.notes);
        let (mut failed, mut culprits) = (sweep.all(0), sweep.all(0));
        for step in &self.steps {
            if sweep.begin(step.guard) {
                step.kernel.run(&mut sweep);
                failed = sweep.end(step.guard);
            }
            culprits -= !failed;
        }
        let mut changes = sweep.all(0);
        for (now, before) in rows.iter().zip(&self.before) {
            changes -= !Vector::load(simd, now).equals(Vector::load(simd, before));
        }
        Swept { changes: changes.to_lanes(), failed: failed.lane_bits(), culprits: culprits.to_lanes() }
    }
}

/// A plan under construction. Its domains are those of the root, at a fixed point of the propagators.
pub struct Planner<'a> {
    domains: &'a [Mask],
    peers: &'a Peers,
    plan: Plan,
    rows: Vec<Row>,
    /// The guard of the kernels that are being added.
    guard: Lit,
    /// For each variable, a bit for each of the first kernels that keep it apart from their other variables.
    cliques: Vec<u128>,
    clique_count: u32,
    /// For each band, the bits that its houses have in `cliques`.
    bands: Vec<u128>,
}

/// Costs are rough counts of the vector instructions in a sweep. These are what any open row and any kernel add.
const COST_OF_A_ROW: usize = 45;
const COST_OF_A_KERNEL: usize = 15;

impl View for Planner<'_> {
    fn domain(&self, var: Var) -> Mask {
        self.domains[var.index()]
    }
}

impl<'a> Planner<'a> {
    /// Gives nothing if a domain is too wide for a lane.
    pub fn new(domains: &'a [Mask], peers: &'a Peers) -> Option<Self> {
        if domains.len() > MAX_ROWS || domains.iter().any(|&domain| domain > Mask::from(u16::MAX)) {
            return None;
        }
        let vars: Vec<_> = (0..domains.len() as u32).map(Var).filter(|&var| domains.fixed(var) == 0).collect();
        let mut rows = vec![UNPLACED; domains.len()];
        (0..).zip(&vars).for_each(|(row, var)| rows[var.index()] = Row(row));
        let (open, notes) = (vars.len(), Vec::new());
        let (steps, scopes) = (Vec::with_capacity(2 * open), Lists::with_capacity(2 * open, 16 * open));
        let plan =
            Plan { vars, open, steps, scopes, cost: COST_OF_A_ROW * open, notes, before: vec![Lanes::default(); open] };
        let (cliques, bands) = (vec![0; domains.len()], Vec::new());
        Some(Self { domains, peers, plan, rows, guard: Lit::TRUE, cliques, clique_count: 0, bands })
    }

    pub fn var_count(&self) -> usize {
        self.domains.len()
    }

    /// The row of `var`, which shares the blame if the next kernel fails.
    #[inline]
    pub fn row(&mut self, var: Var) -> Row {
        let row = self.unscoped_row(var);
        if row.index() < self.plan.open {
            self.plan.scopes.add(row);
        }
        row
    }

    /// The row of a variable that the next kernel only writes to.
    #[inline]
    pub fn unscoped_row(&mut self, var: Var) -> Row {
        if self.rows[var.index()] == UNPLACED {
            self.rows[var.index()] = Row(self.plan.vars.len() as u16);
            self.plan.vars.push(var);
        }
        self.rows[var.index()]
    }

    pub fn rows(&mut self, vars: impl IntoIterator<Item = Var>) -> Vec<Row> {
        vars.into_iter().map(|var| self.row(var)).collect()
    }

    pub fn test(&mut self, lit: Lit) -> RowLit {
        RowLit { row: self.row(lit.var), mask: lit.mask as u16 }
    }

    pub fn is_open(&self, var: Var) -> bool {
        !is_single(self.domain(var))
    }

    pub fn set_guard(&mut self, guard: Lit) {
        self.guard = guard;
    }

    pub fn is_enforced(&self) -> bool {
        self.is_true(self.guard)
    }

    /// Notes that the next kernel removes the value of each of `vars` from the others.
    pub fn keeps_apart(&mut self, vars: &[Var]) {
        if self.is_enforced() && self.clique_count < u128::BITS {
            vars.iter().for_each(|var| self.cliques[var.index()] |= 1 << self.clique_count);
            self.clique_count += 1;
        }
    }

    /// Notes that the next kernel is a band of these houses.
    pub fn note_band<'v>(&mut self, houses: impl Iterator<Item = &'v [Var]>) {
        let first = self.clique_count;
        houses.for_each(|house| self.keeps_apart(house));
        self.bands.push((first..self.clique_count).map(|clique| 1 << clique).sum());
    }

    /// Whether `vars` all lie in one house of a band.
    pub fn is_in_banded_house(&self, vars: &[Var]) -> bool {
        let shared = vars.iter().fold(!0, |shared, var| shared & self.cliques[var.index()]);
        self.bands.iter().any(|houses| houses & shared != 0)
    }

    /// Whether all of these variables lie in one band.
    pub fn is_in_band(&self, lists: [&[Var]; 2]) -> bool {
        self.bands.iter().any(|houses| lists.into_iter().flatten().all(|var| self.cliques[var.index()] & houses != 0))
    }

    /// Adds a kernel that takes about `cost` instructions and uses so many notes. Gives nothing if that is too much.
    pub fn add(&mut self, kernel: impl Into<Kernel>, cost: usize, notes: usize) -> Option<()> {
        let guard = (!self.is_enforced()).then(|| self.test(self.guard));
        self.plan.steps.push(GuardedKernel { guard, kernel: kernel.into() });
        self.plan.scopes.push([]);
        self.plan.cost += cost + COST_OF_A_KERNEL;
        if notes > self.plan.notes.len() {
            self.plan.notes.resize(notes, Lanes::default());
        }
        (self.plan.cost <= MAX_COST && self.plan.steps.len() < usize::from(u16::MAX)).then_some(())
    }

    /// Adds what no propagator stands for: the clauses, and the peers that no kernel keeps apart.
    pub fn finish(mut self, clauses: &Lists<Lit>) -> Option<Plan> {
        self.guard = Lit::TRUE;
        for clause in clauses.iter() {
            Clause::plan(&mut self, clause)?;
        }
        let mut loose = Lists::with_capacity(self.plan.open, 0);
        for &var in &self.plan.vars[..self.plan.open] {
            let own = self.cliques[var.index()];
            for &peer in self.peers.of(var) {
                if own & self.cliques[peer.index()] == 0 && self.is_open(peer) {
                    loose.add(self.rows[peer.index()]);
                }
            }
            loose.push([]);
        }
        kernels::Peers::plan(&mut self, loose)?;
        Some(self.plan)
    }
}
