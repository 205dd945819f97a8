//! Colouring cells by the class of their digits, such as odd and even, and counting the colours of each house.

use super::Technique;
use super::argument::{Argument, name};
use super::board::{Board, Deduction};
use super::bonds::{Bond, Bonds};
use super::houses::{House, Houses};
use crate::fact::Fact;
use crate::words::{self, list};
use ninefold_engine::{Mask, bits};
use ninefold_lang::Pieces;
use std::rc::Rc;

/// How often the houses are gone through for new bonds.
const MOST_PASSES: usize = 6;
/// A house with more groups than this is not counted.
const MOST_GROUPS: usize = 9;

/// A way to sort the digits into two or three classes.
#[derive(Clone)]
pub struct Classes {
    pub masks: Vec<Mask>,
    /// What tells them apart, as in "parity".
    pub noun: &'static str,
}

impl Classes {
    /// Parity, low and high, remainders by three, and three bands.
    pub fn of(digits: &[i64]) -> Vec<Self> {
        let by = |noun, count: usize, class: &dyn Fn(usize) -> usize| {
            let mask = |own| (0..digits.len()).filter(|&bit| class(bit) == own).map(|bit| 1 << bit).sum();
            Self { masks: (0..count).map(mask).collect(), noun }
        };
        let all = [
            by("parity", 2, &|bit| digits[bit].rem_euclid(2) as usize),
            by("half of the digits", 2, &|bit| usize::from(bit >= digits.len() / 2)),
            by("remainder by 3", 3, &|bit| digits[bit].rem_euclid(3) as usize),
            by("third of the digits", 3, &|bit| 3 * bit / digits.len()),
        ];
        all.into_iter().filter(|classes| classes.masks.iter().all(|mask| mask.count_ones() > 1)).collect()
    }

    /// The classes that a domain has, as bits.
    pub fn among(&self, domain: Mask) -> Mask {
        self.masks.iter().rev().fold(0, |classes, mask| classes << 1 | Mask::from(mask & domain != 0))
    }

    fn digits(&self, classes: Mask) -> Mask {
        bits(classes).map(|class| self.masks[class as usize]).sum()
    }

    fn word(&self, pieces: &Pieces, class: usize) -> String {
        match self.noun {
            "parity" => ["even", "odd"][class].to_string(),
            _ => format!("({})", words::values(pieces, 0, self.masks[class], "or")),
        }
    }

    /// As in "r1c1 and r1c2 have the same parity".
    pub fn bond(&self, pieces: &Pieces, cells: [usize; 2], is_alike: bool) -> String {
        let how = match (self.noun, is_alike) {
            ("parity" | "remainder by 3", true) => "have the same",
            ("parity" | "remainder by 3", false) => "differ in",
            (_, true) => "are from the same",
            (_, false) => "are not from the same",
        };
        format!("{} {how} {}", words::names(pieces, &cells, "and"), self.noun)
    }
}

/// A deduction from cells whose digits are of one class, starting from the bonds that the clues give.
pub fn deduce(houses: &Houses, board: &Board, classes: &Classes, bonds: &Bonds) -> Option<Deduction> {
    let mut colours = Colours { board, classes, bonds: bonds.clone() };
    let size = bonds.roots.len();
    for _ in 0..MOST_PASSES {
        let known = colours.bonds.list.len();
        for house in houses.full().filter(|it| it.cells[it.cells.len() - 1] < size) {
            if let Some(found) = colours.count(house) {
                return Some(found);
            }
        }
        if colours.bonds.list.len() == known {
            break;
        }
    }
    None
}

struct Colours<'a> {
    board: &'a Board,
    classes: &'a Classes,
    bonds: Bonds,
}

/// The cells of a house that belong to one group, and what they can be in it.
#[derive(Clone, Default)]
struct Share {
    /// Those like the first, and those unlike it.
    cells: [Vec<usize>; 2],
    /// The classes that the first may have, and those that it has in some way to fill the house.
    options: Mask,
    possible: Mask,
    /// As bits for the other shares: those known to be unlike it, and those that some way makes like it or unlike it.
    apart: Mask,
    met_alike: Mask,
    met_unlike: Mask,
}

/// Goes through the ways to give the shares from `next` on their classes. `taken` has the shares of each class.
fn fill(shares: &mut [Share], next: usize, room: [usize; 3], taken: [Mask; 3]) {
    let Some(share) = shares.get(next) else {
        for (class, own) in taken.into_iter().enumerate() {
            for share in bits(own).map(|share| share as usize) {
                shares[share].possible |= 1 << class;
                shares[share].met_alike |= own;
                shares[share].met_unlike |= !own;
            }
        }
        return;
    };
    let (like, unlike, apart) = (share.cells[0].len(), share.cells[1].len(), share.apart);
    for class in bits(share.options).map(|class| class as usize) {
        let (mut room, mut taken, other) = (room, taken, usize::from(class == 0));
        if room[class] >= like && room[other] >= unlike && taken[class] & apart == 0 {
            (room[class], room[other], taken[class]) =
                (room[class] - like, room[other] - unlike, taken[class] | 1 << next);
            fill(shares, next + 1, room, taken);
        }
    }
}

impl Colours<'_> {
    fn options(&self, cell: usize) -> Mask {
        self.classes.among(self.board.domains[cell])
    }

    /// Counts the classes in a house. That gives a deduction, or a bond, or nothing.
    fn count(&mut self, house: &House) -> Option<Deduction> {
        let (bonds, is_binary) = (&self.bonds, self.classes.masks.len() == 2);
        let (mut room, mut shares, mut settled) = ([0; 3], Vec::<Share>::new(), Vec::new());
        room.iter_mut()
            .zip(&self.classes.masks)
            .for_each(|(room, mask)| *room = (mask & house.needs).count_ones() as usize);
        let sizes = room;
        for &cell in &house.cells {
            let options = self.options(cell);
            match shares.iter_mut().find(|share| bonds.roots[share.cells[0][0]] == bonds.roots[cell]) {
                _ if options.is_power_of_two() => {
                    room[options.ilog2() as usize] = room[options.ilog2() as usize].checked_sub(1)?;
                    settled.push((cell, options.ilog2() as usize));
                }
                Some(share) => {
                    share.cells[usize::from(bonds.is_flipped[cell] != bonds.is_flipped[share.cells[0][0]])].push(cell)
                }
                None => shares.push(Share { cells: [vec![cell], Vec::new()], options, ..Share::default() }),
            }
        }
        let first = |share: &Share| share.cells[0][0];
        let mut used = Vec::new();
        for (index, bond) in bonds.list.iter().enumerate().filter(|it| !is_binary && !it.1.is_alike) {
            let share = |cell: usize| shares.iter().position(|share| bonds.roots[first(share)] == bonds.roots[cell]);
            if let [Some(a), Some(b)] = bond.cells.map(share)
                && shares[a].apart >> b & 1 == 0
            {
                (shares[a].apart, shares[b].apart) = (shares[a].apart | 1 << b, shares[b].apart | 1 << a);
                let routes = [(a, 0), (b, 1)].map(|(share, end)| bonds.route(first(&shares[share]), bond.cells[end]));
                used.extend(routes.concat().into_iter().chain([index]));
            }
        }
        let open = house.cells.len() - settled.len();
        if shares.is_empty() || shares.len() > MOST_GROUPS || shares.len() == open && used.is_empty() && open > 2 {
            return None;
        }
        fill(&mut shares, 0, room, [0; 3]);
        let narrowed = shares.iter().find(|share| share.possible != share.options);
        let pairs = (0..shares.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let mut bonded =
            pairs.filter_map(|(a, b)| match [shares[a].met_alike, shares[a].met_unlike].map(|met| met >> b & 1) {
                [1, 0] => Some(([first(&shares[b]), first(&shares[a])], true)),
                [0, 1] if is_binary => Some(([first(&shares[b]), first(&shares[a])], false)),
                _ => None,
            });
        let bonded = bonded.next_back().filter(|_| narrowed.is_none());
        if narrowed.is_none() && bonded.is_none() {
            return None;
        }
        shares
            .iter()
            .for_each(|it| used.extend(it.cells.concat().into_iter().flat_map(|cell| bonds.route(first(it), cell))));
        let known = |&cell: &usize| Fact::new(cell, self.classes.digits(self.options(cell)));
        let (premises, classes, home) =
            (Vec::from_iter(house.cells.iter().map(known)), self.classes.clone(), house.piece);
        let groups = Vec::from_iter(shares.iter().map(|share| (share.cells.clone(), share.options)));
        let counted = move |pieces: &Pieces| word_count(pieces, &classes, (home, sizes), &settled, &groups);
        if let Some(share) = narrowed {
            let sides = [share.possible, share.possible >> 1 | share.possible << 1 & 0b10];
            let fact = |side: usize| share.cells[side].iter().map(move |&cell| (cell, sides[side]));
            let facts = fact(0).chain(fact(1)).map(|(cell, classes)| Fact::new(cell, self.classes.digits(classes)));
            let facts = Vec::from_iter(facts.filter(|&fact| share.possible != 0 && !self.board.holds(fact)));
            let ending = if share.possible == 0 { ", which cannot all be" } else { "" };
            let argument = Argument::new(premises, house.cells.clone(), move |pieces| counted(pieces) + ending);
            return bonds.conclude(Technique::Classes, argument, (vec![home], used), facts);
        }
        let ((cells, is_alike), classes) = (bonded?, self.classes.clone());
        let words = move |pieces: &Pieces| {
            words::capital(&format!("{}. So {}.", counted(pieces), classes.bond(pieces, cells, is_alike)))
        };
        self.bonds.add(Bond { cells, is_alike, pieces: vec![home], premises, parents: used, words: Rc::new(words) });
        None
    }
}

/// As in "row 1 has 4 even and 5 odd digits; r1c1 is odd; r1c2 and r1c4 have one colour, and r1c3 the other".
fn word_count(
    pieces: &Pieces,
    classes: &Classes,
    (house, sizes): (usize, [usize; 3]),
    settled: &[(usize, usize)],
    groups: &[([Vec<usize>; 2], Mask)],
) -> String {
    let all = || (0..classes.masks.len()).map(|class| (class, classes.word(pieces, class)));
    let needs = list(all().map(|(class, word)| format!("{} {word}", sizes[class])), "and");
    let mut clauses = vec![format!("{} has {needs} digits", name(pieces, house))];
    for (class, word) in all() {
        let cells = Vec::from_iter(settled.iter().filter(|it| it.1 == class).map(|it| it.0));
        let is = if cells.len() == 1 { "is" } else { "are" };
        clauses.extend((!cells.is_empty()).then(|| format!("{} {is} {word}", words::names(pieces, &cells, "and"))));
    }
    for ([like, unlike], options) in groups {
        let [own, other] = [like, unlike].map(|cells| words::names(pieces, cells, "and"));
        let lacked = all().find(|(class, _)| options >> class & 1 == 0).map(|(_, word)| word);
        clauses.extend(match (like.len(), unlike.len(), lacked) {
            (1, 0, None) => None,
            (1, 0, Some(word)) => Some(format!("{own} is not {word}")),
            (_, 0, None) => Some(format!("{own} share a colour")),
            (_, 0, Some(word)) => Some(format!("{own} share a colour, which is not {word}")),
            _ => Some(format!("one colour is in {own}, and the other in {other}")),
        });
    }
    clauses.join("; ")
}
