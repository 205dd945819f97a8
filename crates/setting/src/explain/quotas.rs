//! What a house has exactly one of, beside its plain digits: a doubler, a digit that may be a cell's second, or one of
//! the few digits that the grid uses. The singles and the pointing of a classic work on these too.

use super::Technique;
use super::argument::{Argument, name};
use super::board::{Board, Deduction};
use super::houses::Houses;
use super::tallies::{NONE, Part, Tallies};
use crate::citation::is_house;
use crate::fact::{self, Fact};
use crate::{sorted, words};
use ninefold_lang::{Pieces, Place, Total};
use rustc_hash::FxHashMap;

/// Facts of which exactly one is true.
struct Quota {
    /// Sorted. Each is a single value.
    members: Vec<Fact>,
    /// The piece of the house in which they lie.
    house: usize,
    /// What it follows from.
    pieces: Vec<usize>,
    /// If it is about a digit that the grid may lack, that the digit is in no house or in all. The last member says in none.
    all_or_none: Option<Fact>,
}

pub struct Quotas {
    list: Vec<Quota>,
    /// For each unknown, the quotas that it is in.
    of: Vec<Vec<usize>>,
}

impl Quotas {
    pub fn new(pieces: &Pieces, houses: &Houses, totals: &[Vec<Total>], tallies: &Tallies) -> Self {
        let plain = houses.list.iter().filter(|house| house.cells.len() > 3 && is_house(pieces, house.piece));
        let homes = FxHashMap::from_iter(plain.map(|house| (&house.cells[..], house.piece)));
        let of_piece = |(piece, totals): (usize, &Vec<Total>)| {
            let [total] = &totals[..] else { return None };
            let members = members(pieces, total)?;
            let cell = |member: &Fact| {
                if let Place::Cell(cell) = pieces.unknowns[member.unknown].place { Some(cell.index()) } else { None }
            };
            let cells = sorted(members.iter().map(cell).collect::<Option<Vec<_>>>()?);
            Some(Quota { members, house: *homes.get(&cells[..])?, pieces: vec![piece], all_or_none: None })
        };
        let mut list = Vec::from_iter(totals.iter().enumerate().filter_map(of_piece));
        for (tally, cuts) in pieces.tallies.iter().zip(&tallies.0) {
            let whole = |part: &Part| part.house.map(|it| &houses.list[it]).filter(|it| it.cells == part.cells);
            for cut in cuts.iter().filter_map(|parts| parts.iter().map(whole).collect::<Option<Vec<_>>>()) {
                for (house, (bit, &(count, piece))) in
                    cut.iter().flat_map(|it| (0..).zip(&tally.counts).map(move |one| (it, one)))
                {
                    let members =
                        house.cells.iter().map(|&cell| Fact::new(cell, 1 << bit)).chain([Fact::new(count, NONE)]);
                    list.extend((house.needs == 0 && cut.len() > 1).then(|| Quota {
                        members: members.collect(),
                        house: house.piece,
                        pieces: cut.iter().map(|house| house.piece).chain([piece]).collect(),
                        all_or_none: Some(Fact::new(count, NONE | 1 << cut.len())),
                    }));
                }
            }
        }
        let mut of = vec![Vec::new(); pieces.unknowns.len()];
        for (index, quota) in list.iter().enumerate() {
            quota.members.iter().for_each(|member| of[member.unknown].push(index));
        }
        Self { list, of }
    }

    /// The pieces that say no more than their quotas do.
    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.list.iter().filter(|quota| quota.all_or_none.is_none()).map(|quota| quota.pieces[0])
    }

    /// For each digit that the grid may lack and each house, facts of which one must hold.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<Fact>> {
        self.list.iter().filter_map(|quota| Some(quota.members.iter().copied().chain([!quota.all_or_none?]).collect()))
    }

    /// The work of looking at them all.
    pub fn work(&self) -> u64 {
        6 * self.list.len() as u64
    }

    fn with(&self, member: Fact) -> impl Iterator<Item = &Quota> {
        self.of[member.unknown]
            .iter()
            .map(|&index| &self.list[index])
            .filter(move |it| it.members.binary_search(&member).is_ok())
    }

    /// The bookkeeping for an unknown that has been filled in.
    pub fn strike(&self, board: &mut Board, unknown: usize) {
        let known = Fact::new(unknown, board.domains[unknown]);
        for quota in self.with(known).filter(|quota| quota.all_or_none.is_none()) {
            let facts = Vec::from_iter(quota.left(board).filter(|&member| member != known).map(|member| !member));
            if !facts.is_empty() {
                board.apply(Deduction::routine(Technique::NakedSingle, quota.pieces[0], facts, vec![known]));
            }
        }
    }

    /// Each quota that has one member left, or else one that has none.
    pub fn only_places(&self, board: &Board) -> Vec<Deduction> {
        let mut found: Vec<Deduction> = Vec::new();
        for quota in self.list.iter().filter(|quota| quota.applies(board)) {
            let mut left = quota.left(board);
            match (left.next(), left.next()) {
                (None, _) => return vec![quota.only_place(board, None)],
                (Some(only), None) if !board.holds(only) && found.iter().all(|other| other.facts != [only]) => {
                    found.push(quota.only_place(board, Some(only)));
                }
                _ => {}
            }
        }
        found
    }

    /// A quota whose members all lie in another.
    pub fn pointing(&self, board: &Board) -> Option<Deduction> {
        self.list.iter().filter(|quota| quota.applies(board)).find_map(|quota| {
            let first = quota.left(board).next().filter(|&first| !board.holds(first) && !quota.is_absence(first))?;
            let has_all = |other: &&Quota| quota.left(board).all(|member| other.members.binary_search(&member).is_ok());
            self.with(first).filter(|other| other.applies(board)).filter(has_all).find_map(|other| {
                let outside = other.left(board).filter(|member| quota.members.binary_search(member).is_err());
                let facts = Some(Vec::from_iter(outside.map(|member| !member))).filter(|facts| !facts.is_empty())?;
                let places = Vec::from_iter(quota.left(board).filter(|&it| !quota.is_absence(it)).map(|it| it.unknown));
                let ([from, to], is_sure) = ([quota.house, other.house], quota.left(board).count() == places.len());
                let premises = quota.premises(board).chain(other.all_or_none).collect();
                let argument = Argument::new(premises, places.clone(), move |pieces| {
                    let (from, to, cells) = (name(pieces, from), name(pieces, to), cells(pieces, &places));
                    match (
                        fact::is_number(pieces, first.unknown),
                        words::values(pieces, first.unknown, first.mask, "or"),
                    ) {
                        (true, digit) if is_sure => format!("the {digit} of {from} is in {cells}, and so in {to}"),
                        (true, digit) => {
                            format!("if the grid has {digit}s, that of {from} is in {cells}, and so in {to}")
                        }
                        _ => format!(
                            "the one cell of {from} that is {} is {cells}, and so is that of {to}",
                            quality(pieces, first)
                        ),
                    }
                });
                Some(argument.concluding(Technique::Pointing, [&quota.pieces[..], &other.pieces].concat(), facts))
            })
        })
    }
}

impl Quota {
    fn applies(&self, board: &Board) -> bool {
        self.all_or_none.is_none_or(|condition| board.holds(condition))
    }

    fn is_absence(&self, member: Fact) -> bool {
        self.all_or_none.is_some_and(|condition| condition.unknown == member.unknown)
    }

    fn left(&self, board: &Board) -> impl Iterator<Item = Fact> {
        self.members.iter().copied().filter(|&member| !board.holds(!member))
    }

    fn premises(&self, board: &Board) -> impl Iterator<Item = Fact> {
        self.members.iter().map(|&member| !member).filter(|&denial| board.holds(denial)).chain(self.all_or_none)
    }

    fn only_place(&self, board: &Board, only: Option<Fact>) -> Deduction {
        let (house, first, is_optional) = (self.house, self.members[0], self.all_or_none.is_some());
        let is_placed = only.is_some_and(|only| !self.is_absence(only));
        let spots = self.members.iter().filter(|&&member| !self.is_absence(member)).map(|member| member.unknown);
        let argument = Argument::new(self.premises(board).collect(), spots.collect(), move |pieces| {
            let (house, other) = (name(pieces, house), if is_placed { "other " } else { "" });
            let why = if is_optional { ", and every house holds the same digits" } else { "" };
            match fact::is_number(pieces, first.unknown) {
                true => format!(
                    "{house} has no {other}place for {}{why}",
                    words::values(pieces, first.unknown, first.mask, "or")
                ),
                false => format!("no {other}cell of {house} can be {}", quality(pieces, first)),
            }
        });
        argument.concluding(Technique::OnlyPlace, self.pieces.clone(), Vec::from_iter(only))
    }
}

/// If the total says that just one of some unknowns takes one and the same value, those facts.
fn members(pieces: &Pieces, total: &Total) -> Option<Vec<Fact>> {
    let member = |summand: &ninefold_lang::Summand| {
        let (&[unknown], true) = (&summand.unknowns[..], summand.numbers.iter().filter(|&&it| it != 0).eq(&[1])) else {
            return None;
        };
        Some(Fact::new(unknown, 1 << summand.numbers.iter().position(|&number| number == 1)?))
    };
    (total.conditions.is_empty() && (total.min, total.max) == (1, 1)).then_some(())?;
    let members = sorted(total.summands.iter().map(member).collect::<Option<Vec<_>>>()?);
    let value =
        |member: &Fact| (fact::is_number(pieces, member.unknown), fact::values(pieces, member.unknown, member.mask));
    (members.len() == total.summands.len() && members.iter().all(|it| value(it) == value(&members[0])))
        .then_some(members)
}

/// "r1c1 or r1c2", whatever the layers of the unknowns.
fn cells(pieces: &Pieces, unknowns: &[usize]) -> String {
    let cells = sorted(unknowns.iter().flat_map(|&unknown| pieces.unknowns[unknown].place.cells()));
    words::list(cells.into_iter().map(|cell| pieces.program.grid.name(cell)), "or")
}

/// What a yes or a no says of its cell, as in "among the doublers".
fn quality(pieces: &Pieces, member: Fact) -> String {
    let said = words::state(pieces, member.unknown, member.mask);
    said.split_once(" is ").map_or(&*said, |(_, quality)| quality).to_string()
}
