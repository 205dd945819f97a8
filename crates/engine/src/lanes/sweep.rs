//! What a kernel reads and writes.

use super::{Lanes, Vector};
use fearless_simd::Simd;

/// A variable's place among the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row(pub u16);

impl Row {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A literal, on a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowLit {
    pub row: Row,
    pub mask: u16,
}

/// The rows during one sweep. A lane that has failed holds nonsense, on which no kernel may panic.
pub struct Sweep<'a, S: Simd> {
    simd: S,
    rows: &'a mut [Lanes],
    /// A kernel's working space, which keeps nothing between kernels.
    notes: &'a mut [Lanes],
    /// Where the running kernel's guard is not known to hold.
    unenforced: Vector<S>,
    /// Where the running kernel cannot be satisfied.
    broken: Vector<S>,
    /// 0 in the lanes that have failed.
    health: Vector<S>,
}

impl<'a, S: Simd> Sweep<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, rows: &'a mut [Lanes], notes: &'a mut [Lanes]) -> Self {
        let zero = Vector::splat(simd, 0);
        Self { simd, rows, notes, unenforced: zero, broken: zero, health: !zero }
    }

    #[inline(always)]
    pub fn all(&self, number: u16) -> Vector<S> {
        Vector::splat(self.simd, number)
    }

    #[inline(always)]
    pub fn get(&self, row: Row) -> Vector<S> {
        Vector::load(self.simd, &self.rows[row.index()])
    }

    #[inline(always)]
    pub fn is_true(&self, test: RowLit) -> Vector<S> {
        (self.get(test.row) & !self.all(test.mask)).is_zero()
    }

    #[inline(always)]
    pub fn is_false(&self, test: RowLit) -> Vector<S> {
        (self.get(test.row) & test.mask).is_zero()
    }

    /// Leaves `row` only the values of `keep`, where the guard holds.
    #[inline(always)]
    pub fn narrow(&mut self, row: Row, keep: Vector<S>) {
        let narrowed = self.get(row) & (keep | self.unenforced);
        self.rows[row.index()] = narrowed.to_lanes();
        self.health = self.health.min(narrowed);
    }

    /// Makes `test` true in the lanes of the first truth, and false in those of the second.
    #[inline(always)]
    pub fn force(&mut self, test: RowLit, yes: Vector<S>, no: Vector<S>) {
        let mask = self.all(test.mask);
        self.narrow(test.row, !(yes & !mask | no & mask));
    }

    /// Notes where the running kernel cannot be satisfied.
    #[inline(always)]
    pub fn reject(&mut self, truth: Vector<S>) {
        self.broken |= truth;
    }

    #[inline(always)]
    pub fn note(&self, index: usize) -> Vector<S> {
        Vector::load(self.simd, &self.notes[index])
    }

    #[inline(always)]
    pub fn set_note(&mut self, index: usize, vector: Vector<S>) {
        self.notes[index] = vector.to_lanes();
    }

    #[inline(always)]
    pub fn add_to_note(&mut self, index: usize, bits: Vector<S>) {
        self.set_note(index, self.note(index) | bits);
    }

    /// Starts a kernel, and says whether its guard may hold in any lane.
    #[inline(always)]
    pub(super) fn begin(&mut self, guard: Option<RowLit>) -> bool {
        (self.broken, self.unenforced) = (self.all(0), self.all(0));
        let Some(guard) = guard else { return true };
        self.unenforced = !self.is_true(guard);
        self.is_false(guard).lane_bits() != !0
    }

    /// Ends a kernel, and says which lanes have failed so far.
    #[inline(always)]
    pub(super) fn end(&mut self, guard: Option<RowLit>) -> Vector<S> {
        if let Some(guard) = guard {
            self.unenforced = self.all(0);
            self.narrow(guard.row, !(self.broken & guard.mask));
        } else {
            self.health &= !self.broken;
        }
        self.health.is_zero()
    }
}
