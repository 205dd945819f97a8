//! Variables that differ.

use crate::Var;
use crate::lanes::{Planner, Row, Sweep, Vector};
use crate::lists::Lists;
use crate::state::View;
use fearless_simd::Simd;

/// The values that some variables offer.
pub struct Survey<S: Simd> {
    pub once: Vector<S>,
    pub twice: Vector<S>,
    /// By a fixed variable, and by two.
    pub taken: Vector<S>,
    pub clash: Vector<S>,
}

impl<S: Simd> Survey<S> {
    #[inline(always)]
    pub fn of(sweep: &Sweep<S>, rows: &[Row]) -> Self {
        let zero = sweep.all(0);
        let (mut once, mut twice, mut taken, mut clash) = (zero, zero, zero, zero);
        for &row in rows {
            let domain = sweep.get(row);
            let fixed = domain & domain.is_single();
            twice |= once & domain;
            once |= domain;
            clash |= taken & fixed;
            taken |= fixed;
        }
        Self { once, twice, taken, clash }
    }

    /// Places naked singles, and hidden ones of the `required` values. Only the `possible` values are kept.
    #[inline(always)]
    pub fn place_singles(&self, sweep: &mut Sweep<S>, rows: &[Row], required: Vector<S>, possible: Vector<S>) {
        let lonely = required & !self.twice;
        for &row in rows {
            let domain = sweep.get(row);
            let own = domain & lonely;
            sweep.narrow(row, own.is_zero().choose(!self.taken | domain.is_single(), own) & possible);
        }
    }
}

/// Naked and hidden singles.
pub struct Distinct {
    rows: Vec<Row>,
}

impl Distinct {
    pub fn plan(planner: &mut Planner, vars: &[Var], are_peers: bool) -> Option<()> {
        if are_peers && planner.is_in_banded_house(vars) {
            return Some(());
        }
        // The values of fixed peers are gone from the others already.
        let mut rows = Vec::with_capacity(vars.len());
        for &var in vars {
            if !are_peers || planner.is_open(var) {
                rows.push(planner.row(var));
            }
        }
        if rows.is_empty() {
            return Some(());
        }
        planner.keeps_apart(vars);
        let cost = 15 + 22 * rows.len();
        planner.add(Self { rows }, cost, 0)
    }

    /// The rows need as many values as they are. With none to spare each is used, so one with a single place goes there.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let survey = Survey::of(sweep, &self.rows);
        let (values, len) = (survey.once.count_ones(), sweep.all(self.rows.len() as u16));
        sweep.reject(!(survey.clash | len.saturating_sub(values)).is_zero());
        survey.place_singles(sweep, &self.rows, values.equals(len), sweep.all(!0));
    }
}

/// The value of a fixed variable leaves its peers.
pub struct Peers {
    /// Each row that has peers, with how many.
    rows: Vec<(Row, u16)>,
    peers: Vec<Row>,
}

impl Peers {
    /// Takes the peers of each row. Being peers is mutual.
    pub fn plan(planner: &mut Planner, lists: Lists<Row>) -> Option<()> {
        let rows = (0..).zip(lists.iter()).map(|(row, peers)| (Row(row), peers.len() as u16));
        let rows: Vec<_> = rows.filter(|&(_, count)| count > 0).collect();
        let peers: Vec<_> = lists.iter().flatten().copied().collect();
        let cost = 12 * rows.len() + 3 * peers.len();
        if rows.is_empty() { Some(()) } else { planner.add(Self { rows, peers }, cost, lists.len()) }
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        for &(row, _) in &self.rows {
            let domain = sweep.get(row);
            sweep.set_note(row.index(), domain & domain.is_single());
        }
        let mut rest = &self.peers[..];
        for &(row, count) in &self.rows {
            let (peers, mut taken);
            ((peers, rest), taken) = (rest.split_at(count as usize), sweep.all(0));
            for peer in peers {
                taken |= sweep.note(peer.index());
            }
            sweep.narrow(row, !taken);
        }
    }
}

/// Two lists of variables hold the same values.
pub struct Crossings {
    sides: [Side; 2],
}

struct Side {
    fixed: u16,
    rows: Vec<Row>,
}

impl Crossings {
    pub fn plan(planner: &mut Planner, sides: [&[Var]; 2]) -> Option<()> {
        if planner.is_in_band(sides) {
            return Some(());
        }
        let mut side = |vars: &[Var]| {
            let mut side = Side { fixed: 0, rows: Vec::with_capacity(vars.len()) };
            for &var in vars {
                match planner.fixed(var) {
                    0 => side.rows.push(planner.row(var)),
                    value => side.fixed |= value as u16,
                }
            }
            side
        };
        let sides = [side(sides[0]), side(sides[1])];
        if sides.iter().all(|side| side.rows.is_empty()) {
            return Some(());
        }
        let cost = 9 * (sides[0].rows.len() + sides[1].rows.len());
        planner.add(Self { sides }, cost, 0)
    }

    /// A value that one side cannot hold is on neither.
    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        let mut shared = sweep.all(!0);
        for side in &self.sides {
            let mut values = sweep.all(side.fixed);
            for &row in &side.rows {
                values |= sweep.get(row);
            }
            shared &= values;
        }
        for side in &self.sides {
            for &row in &side.rows {
                sweep.narrow(row, shared);
            }
        }
    }
}
