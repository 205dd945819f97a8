//! The moves of which proofs are made. Each uses one house or one claim, and can be checked by itself.

use super::problem::Problem;
use super::sight::{Failure, narrowed};
use crate::fact::{self, Fact, singles};
use ninefold_engine::Mask;

/// Sets of cells are tried in a house with no more open ones.
const MOST_IN_SETS: usize = 9;

/// Houses and claims go by their indices.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    /// These cells of a house take up their candidates, or have too few.
    Naked(usize, Vec<usize>),
    /// These digits of a house fill their places, or have too few.
    Hidden(usize, Mask),
    /// A short claim with one or two open unknowns keeps those to the values that fit.
    Glance(usize),
    /// A claim has few ways, which take no more than this effort to list.
    Ways(usize, usize),
    /// A claim would fail with these values, at worst in this way.
    Limit(usize, Fact, Failure),
    /// A claim fails, at worst in this way.
    Fails(usize, Failure),
    /// This unknown has no value left.
    Empty(usize),
}

/// The kinds of move that a search looks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Strike,
    LastPlace,
    Set,
    Glance,
    /// Up to this effort.
    Ways(usize),
    /// Up to this way of failing.
    Limit(Failure),
}

pub enum Outcome {
    Fails,
    /// The values that go, which may be none.
    Loses(Vec<Fact>),
}

impl Move {
    pub fn claim(&self) -> Option<usize> {
        match *self {
            Move::Glance(claim) | Move::Ways(claim, _) | Move::Limit(claim, ..) | Move::Fails(claim, _) => Some(claim),
            _ => None,
        }
    }
}

impl Problem<'_> {
    pub fn outcome(&self, made: &Move, domains: &[Mask]) -> Outcome {
        let losing = |lost: &mut dyn Iterator<Item = Fact>| {
            let lost = lost.map(|it| Fact::new(it.unknown, it.mask & domains[it.unknown]));
            Outcome::Loses(lost.filter(|lost| lost.mask != 0).collect())
        };
        let nothing = Outcome::Loses(Vec::new());
        self.charge(1);
        match *made {
            Move::Naked(house, ref cells) => {
                let digits = cells.iter().fold(0, |all, &cell| all | domains[cell]);
                let others = self.houses[house].cells.iter().filter(|cell| !cells.contains(cell));
                match digits.count_ones() as usize {
                    count if count > cells.len() || digits & fact::blank(self.pieces, cells[0]) != 0 => nothing,
                    count if count < cells.len() => Outcome::Fails,
                    _ => losing(&mut others.map(|&cell| Fact::new(cell, digits))),
                }
            }
            Move::Hidden(house, digits) => {
                let places = self.houses[house].places(domains, digits);
                match digits.count_ones() as usize {
                    count if count < places.len() => nothing,
                    count if count > places.len() => Outcome::Fails,
                    _ => losing(&mut places.into_iter().map(|cell| Fact::new(cell, !digits))),
                }
            }
            Move::Glance(claim) => match self.table(claim, domains).filter(|table| table.is_glance) {
                Some(table) if table.rows.is_empty() => Outcome::Fails,
                Some(table) => losing(&mut table.lost.iter().copied()),
                None => nothing,
            },
            Move::Ways(claim, effort) => match self.table(claim, domains).filter(|table| table.is_listed(effort)) {
                Some(table) if table.rows.is_empty() => Outcome::Fails,
                Some(table) => losing(&mut table.all_lost().into_iter()),
                None => nothing,
            },
            Move::Limit(claim, lost, hardest) => {
                let failure = self.failure(claim, &narrowed(domains, lost), hardest);
                losing(&mut failure.map(|_| lost).into_iter())
            }
            Move::Fails(claim, hardest) if self.failure(claim, domains, hardest).is_some() => Outcome::Fails,
            Move::Empty(unknown) if domains[unknown] == 0 => Outcome::Fails,
            _ => nothing,
        }
    }

    /// The unknowns whose candidates a move rests on.
    pub fn reads<'m>(&'m self, made: &'m Move) -> &'m [usize] {
        match (made, made.claim()) {
            (Move::Naked(_, cells), _) => cells,
            (Move::Hidden(house, _), _) => &self.houses[*house].cells,
            (Move::Empty(unknown), _) => std::slice::from_ref(unknown),
            (_, claim) => claim.map_or(&[], |claim| &self.claims[claim].scope),
        }
    }

    /// Something that is plainly wrong. No domain may be empty.
    pub fn dead_end(&self, domains: &[Mask]) -> Option<Move> {
        let in_house = |(index, house): (usize, &super::problem::House)| {
            let (mut held, mut filled) = (0, 0);
            for &cell in &house.cells {
                let digit = if domains[cell].is_power_of_two() { domains[cell] } else { 0 };
                if filled & digit != 0 && digit != fact::blank(self.pieces, cell) {
                    let twins = house.cells.iter().copied().filter(|&cell| domains[cell] == digit);
                    return Some(Move::Naked(index, twins.take(2).collect()));
                }
                (held, filled) = (held | domains[cell], filled | digit);
            }
            singles(house.needs & !held).next().map(|digit| Move::Hidden(index, digit))
        };
        self.charge(self.houses.len());
        let failing = |index| Some(Move::Fails(index, self.failure(index, domains, Failure::NoRepeat)?));
        self.houses.iter().enumerate().find_map(in_house).or_else(|| (0..self.claims.len()).find_map(failing))
    }

    /// Moves of one kind that get somewhere. Those by claims are all by the same one.
    pub fn moves(&self, kind: Kind, domains: &[Mask]) -> Vec<Move> {
        let gains = |made: &Move| !matches!(self.outcome(made, domains), Outcome::Loses(lost) if lost.is_empty());
        let by_house = |moves: &dyn Fn(usize) -> Vec<Move>| {
            self.charge(self.houses.len());
            Vec::from_iter((0..self.houses.len()).flat_map(moves).filter(gains))
        };
        let by_claim = |moves: &dyn Fn(usize) -> Vec<Move>| {
            let claims = (0..self.claims.len()).take_while(|_| self.work.get() > 0);
            claims.map(moves).find(|moves| !moves.is_empty()).unwrap_or_default()
        };
        let only = |made: Move| Vec::from_iter(Some(made).filter(gains));
        match kind {
            Kind::Strike => by_house(&|house| {
                let cells = || self.houses[house].cells.iter().copied();
                let open = cells().map(|cell| domains[cell]).filter(|it| !it.is_power_of_two()).fold(0, |a, b| a | b);
                let filled = cells().filter(|&cell| domains[cell].is_power_of_two() && domains[cell] & open != 0);
                filled.map(|cell| Move::Naked(house, vec![cell])).collect()
            }),
            Kind::LastPlace => by_house(&|house| {
                let held = self.houses[house].cells.iter().map(|&cell| domains[cell]);
                let (_, twice) = held.fold((0, 0), |(once, twice), it| (once | it, twice | once & it));
                singles(self.houses[house].needs & !twice).map(|digit| Move::Hidden(house, digit)).collect()
            }),
            Kind::Set => by_house(&|house| Vec::from_iter(self.smallest_set(house, domains))),
            Kind::Glance => by_claim(&|claim| match self.sight(claim, domains).open.len() {
                1 | 2 if self.claims[claim].is_short() => only(Move::Glance(claim)),
                _ => Vec::new(),
            }),
            Kind::Ways(effort) => by_claim(&|claim| match self.table(claim, domains) {
                Some(table) if table.is_glance && table.open.len() == 1 => only(Move::Glance(claim)),
                _ => only(Move::Ways(claim, effort)),
            }),
            Kind::Limit(hardest) => by_claim(&|claim| {
                if let Some(failure) = self.sight(claim, domains).failure {
                    return only(Move::Fails(claim, failure.min(hardest)));
                }
                let limits = self.limits(claim, domains).into_iter().filter(|limit| limit.1 <= hardest);
                limits.map(|(lost, failure)| Move::Limit(claim, lost, failure)).collect()
            }),
        }
    }

    /// The naked or hidden set of a house that is the easiest to see, of those that get somewhere.
    fn smallest_set(&self, index: usize, domains: &[Mask]) -> Option<Move> {
        let house = &self.houses[index];
        let is_open =
            |&cell: &usize| domains[cell].count_ones() > 1 && domains[cell] & fact::blank(self.pieces, cell) == 0;
        let open = Some(Vec::from_iter(house.cells.iter().copied().filter(is_open)))
            .filter(|open| (3..=MOST_IN_SETS).contains(&open.len()))?;
        self.charge(1 << open.len() >> 3);
        let mut digits: Vec<Mask> = vec![0; 1 << open.len()];
        for set in 1..digits.len() {
            digits[set] = digits[set & (set - 1)] | domains[open[set.trailing_zeros() as usize]];
        }
        let all = digits.len() - 1;
        let size = |set: usize| set.count_ones();
        let is_hidden = |set: usize| house.needs != 0 && size(all & !set) < size(set) && digits[all] != digits[set];
        let gains = |&set: &usize| {
            let count = digits[set].count_ones();
            count < size(set) || count == size(set) && digits[all & !set] & digits[set] != 0
        };
        let effort = |&set: &usize| {
            let seen = if is_hidden(set) { (digits[all] & !digits[set]).count_ones() } else { size(set) };
            (digits[set].count_ones() == size(set), seen)
        };
        let set = (1..=all).filter(gains).min_by_key(effort)?;
        let cells = (0..open.len()).filter(|at| set >> at & 1 == 1).map(|at| open[at]);
        let hidden = Move::Hidden(index, digits[all] & !digits[set]);
        Some(if is_hidden(set) { hidden } else { Move::Naked(index, cells.collect()) })
    }
}
