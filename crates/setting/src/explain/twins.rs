//! Following a digit that is not known yet: the cells that must hold the same one.

use super::Technique;
use super::argument::{Argument, name};
use super::board::{Board, Deduction};
use super::bonds::{Bond, Bonds};
use super::houses::{House, Houses};
use crate::fact::Fact;
use crate::words::{self, list};
use ninefold_engine::Mask;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// How often the grid is gone through for new bonds.
const MOST_PASSES: usize = 8;

struct Twins<'a> {
    houses: &'a Houses,
    board: &'a Board,
    bonds: Bonds,
    size: usize,
    /// For the roots of each two groups, a cell of each that are known to differ.
    apart: Vec<Option<[u16; 2]>>,
    /// The bonds by which cells differ that share no house.
    differences: FxHashMap<[usize; 2], usize>,
}

/// What some cells being no place for a digit rests on.
#[derive(Default)]
struct Grounds {
    pieces: Vec<usize>,
    bonds: Vec<usize>,
    premises: Vec<Fact>,
    /// The cells with that digit which see them.
    seers: Vec<usize>,
}

/// A deduction from cells that hold the same digit, starting from the bonds that the clues give.
pub fn deduce(houses: &Houses, board: &Board, bonds: &Bonds) -> Option<Deduction> {
    let size = bonds.roots.len();
    let mut apart = vec![None; size * size];
    for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))).filter(|&(a, b)| houses.sees(a, b)) {
        apart[bonds.roots[a] * size + bonds.roots[b]].get_or_insert([a as u16, b as u16]);
    }
    let mut twins = Twins { houses, board, bonds: bonds.clone(), size, apart, differences: FxHashMap::default() };
    for _ in 0..MOST_PASSES {
        let known = twins.bonds.list.len();
        for cell in houses.seers().filter(|&cell| board.is_open(cell)) {
            if twins.bonds.roots[cell] == cell
                && let Some(found) = twins.shared(cell).or_else(|| houses.full().find_map(|it| twins.chase(cell, it)))
            {
                return Some(found);
            }
        }
        if twins.bonds.list.len() == known {
            break;
        }
    }
    None
}

impl Twins<'_> {
    fn apart(&self, a: usize, b: usize) -> Option<[usize; 2]> {
        self.apart[self.bonds.roots[a] * self.size + self.bonds.roots[b]].map(|cells| cells.map(usize::from))
    }

    /// That twins have the same candidates.
    fn shared(&self, root: usize) -> Option<Deduction> {
        let (members, domains) = (self.bonds.members(root), &self.board.domains);
        let narrows = |from: usize, to: usize| domains[to] & !domains[from] != 0;
        let sources = members.iter().copied().filter(|&from| members.iter().any(|&to| narrows(from, to)));
        let from = sources.min_by_key(|&from| domains[from].count_ones())?;
        let (domain, (bonds, facts)) = (domains[from], self.narrowed(from, domains[from]));
        let argument = Argument::new(self.board.facts([from]), vec![from], move |pieces| {
            let (name, values) = (words::name(pieces, from), words::values(pieces, from, domain, "or"));
            format!("{name} is {values}, and so is any cell with the same digit")
        });
        self.bonds.conclude(Technique::SameDigit, argument, (Vec::new(), bonds), facts)
    }

    /// That a cell and its twins lie within a mask, where that is news, and the bonds that it takes.
    fn narrowed(&self, cell: usize, mask: Mask) -> (Vec<usize>, Vec<Fact>) {
        let facts = self.bonds.members(cell).into_iter().map(|member| Fact::new(member, mask));
        let facts = Vec::from_iter(facts.filter(|&fact| !self.board.holds(fact)));
        (facts.iter().flat_map(|fact| self.bonds.route(cell, fact.unknown)).collect(), facts)
    }

    /// Why the digit of `cell` is in none of the other cells of the house.
    fn grounds(&self, cell: usize, house: &House, places: &[usize]) -> Grounds {
        let (mut grounds, domain) = (Grounds::default(), self.board.domains[cell]);
        grounds.pieces.push(house.piece);
        for &other in house.cells.iter().filter(|other| !places.contains(other)) {
            let seer = self.bonds.members(cell).into_iter().find(|&member| self.houses.sees(member, other));
            match seer.map(|seer| [seer, other]).or(self.apart(cell, other)) {
                Some([own, theirs]) if self.board.domains[other] & domain != 0 => {
                    grounds.bonds.extend([self.bonds.route(cell, own), self.bonds.route(theirs, other)].concat());
                    grounds.seers.push(own);
                    match self.houses.shared(own, theirs) {
                        Some(house) => grounds.pieces.push(house),
                        None => grounds.bonds.extend(self.differences.get(&[own.min(theirs), own.max(theirs)])),
                    }
                }
                _ => grounds.premises.extend([Fact::new(other, !domain), Fact::new(cell, domain)]),
            }
        }
        grounds
    }

    /// Looks for the digit of a group's root in a house. That gives a deduction, or bonds, or nothing.
    fn chase(&mut self, root: usize, house: &House) -> Option<Deduction> {
        let domains = &self.board.domains;
        if house.cells[house.cells.len() - 1] >= self.size {
            return None;
        }
        let may_hold = |&cell: &usize| domains[cell] & domains[root] != 0 && self.apart(root, cell).is_none();
        let (count, held) = house
            .cells
            .iter()
            .copied()
            .filter(may_hold)
            .fold((0, 0), |(count, held), cell| (count + 1, held | domains[cell]));
        if count > 3 && domains[root] & !held == 0
            || house.cells.iter().any(|&it| self.bonds.roots[it] == self.bonds.roots[root])
        {
            return None;
        }
        let places = Vec::from_iter(house.cells.iter().copied().filter(may_hold));
        let is_seen = |&cell: &usize| {
            let may_be_same = domains[cell] & domains[root] != 0 && self.apart(root, cell).is_none();
            may_be_same && places.iter().all(|&place| self.houses.sees(place, cell))
        };
        let seen = self.houses.seers().find(is_seen);
        if places.len() > 1 && seen.is_none() && domains[root] & !held == 0 {
            return None;
        }
        let Grounds { mut pieces, bonds, mut premises, seers } = self.grounds(root, house, &places);
        let (home, spots, seers) = (house.piece, places.clone(), crate::sorted(seers));
        let chased = move |pieces: &ninefold_lang::Pieces| {
            let (cell, house) = (words::name(pieces, root), name(pieces, home));
            let by = list(seers.iter().filter(|&&seer| seer != root).map(|&seer| words::name(pieces, seer)), "and");
            let by = if by.is_empty() { by } else { format!(", which is also in {by},") };
            match &spots[..] {
                [] => format!("the digit of {cell}{by} has no place in {house}"),
                _ => {
                    format!("in {house}, the digit of {cell}{by} can only be in {}", words::names(pieces, &spots, "or"))
                }
            }
        };
        if domains[root] & !held != 0 {
            premises.extend(self.board.facts(places.iter().copied()));
            let argument = Argument::new(premises, [&places[..], &[root]].concat(), move |pieces| match held {
                0 => chased(pieces),
                _ => format!("{}, which can hold only {}", chased(pieces), words::values(pieces, root, held, "or")),
            });
            let (routes, facts) = self.narrowed(root, held);
            return self.bonds.conclude(Technique::SameDigit, argument, (pieces, [bonds, routes].concat()), facts);
        }
        let (other, is_alike) = if let [only] = places[..] { (only, true) } else { (seen?, false) };
        pieces.extend(places.iter().filter_map(|&place| self.houses.shared(place, other)));
        let words = Rc::new(move |pieces: &ninefold_lang::Pieces| match is_alike {
            true => words::capital(&format!("{}.", chased(pieces))),
            false => words::capital(&format!("{}, so it is not in {}.", chased(pieces), words::name(pieces, other))),
        });
        let [own, theirs] = [root, other].map(|cell| self.bonds.roots[cell]);
        if is_alike {
            for third in 0..self.size {
                let cells = self.apart[own * self.size + third].or(self.apart[theirs * self.size + third]);
                self.apart[own * self.size + third] = cells;
                self.apart[third * self.size + own] = cells.map(|[a, b]| [b, a]);
            }
        } else {
            self.apart[own * self.size + theirs] = Some([root as u16, other as u16]);
            self.apart[theirs * self.size + own] = Some([other as u16, root as u16]);
            self.differences.insert([root.min(other), root.max(other)], self.bonds.list.len());
        }
        self.bonds.add(Bond { cells: [root, other], is_alike, pieces, premises, parents: bonds, words });
        None
    }
}
