//! The bonds that single clues make between cells: the same digit, or digits of the same class or of different ones.

use super::Technique;
use super::argument::name;
use super::board::{Board, Deduction};
use super::bonds::{Bond, Bonds};
use super::colours::{self, Classes};
use super::houses::Houses;
use super::local_solver::volume;
use super::reasoner::Reasoner;
use super::twins;
use super::witnesses::is_within;
use crate::fact::Fact;
use crate::{Stop, words};
use ninefold_engine::Mask;
use ninefold_lang::Pieces;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A clue is read if its ways are listed or its domains have no more volume, and only if it has no more ways.
const LARGEST_VOLUME: u32 = 8 * 10;
const MOST_WAYS: usize = 300;
/// With fewer bonds from the clues, nobody would reach for colours.
const FEWEST_BONDS: usize = 3;

/// Two cells, the classes by which they are compared or else their digits, and whether they are alike.
type Likeness = ([usize; 2], Option<usize>, bool);

#[derive(Default)]
pub struct Kinship {
    classes: Vec<Classes>,
    /// For each reasoner that has been read, its domains then and what it gave.
    read: FxHashMap<usize, (Vec<Mask>, Vec<Likeness>)>,
    /// The domains within which the bonds hold.
    domains: Vec<Mask>,
    twins: Option<Bonds>,
    colours: Vec<(usize, Bonds)>,
}

impl Kinship {
    pub fn new(pieces: &Pieces) -> Self {
        Self { classes: Classes::of(&pieces.unknowns[0].values), ..Self::default() }
    }

    /// Reads the clues on the real board. They have all had their say on it.
    pub fn survey(&mut self, houses: &Houses, reasoners: &mut [Reasoner], board: &Board, stop: Stop) {
        let size = houses.seers().len();
        let mut twins = Bonds::new(size, false);
        let mut colours = Vec::from_iter(self.classes.iter().map(|it| Bonds::new(size, it.masks.len() == 2)));
        let is_clue = |it: &Reasoner| it.is_exact && matches!(it.technique, Technique::Clue | Technique::Combinations);
        for (index, reasoner) in reasoners.iter_mut().enumerate().filter(|it| is_clue(it.1) && it.1.spent() > 0) {
            let own = reasoner.own(&board.domains);
            if self.read.get(&index).is_none_or(|read| read.0 != own) {
                let found = self.likenesses(houses, reasoner, &own, stop);
                self.read.insert(index, (own, found));
            }
            for &(cells, classes, is_alike) in &self.read[&index].1 {
                let bonds = classes.map_or(&mut twins, |classes| &mut colours[classes]);
                let (clue, classes) = (reasoner.pieces[0], classes.map(|classes| self.classes[classes].clone()));
                let words = Rc::new(move |pieces: &Pieces| {
                    let same = || format!("{} hold the same digit", words::names(pieces, &cells, "and"));
                    let said = classes.as_ref().map_or_else(same, |classes| classes.bond(pieces, cells, is_alike));
                    format!("{said}, by {}.", name(pieces, clue))
                });
                let known = board.facts(reasoner.scope.iter().copied());
                let premises: Vec<Fact> = [known, reasoner.conditions.clone()].concat();
                let pieces = [&reasoner.pieces[..], &reasoner.houses].concat();
                if bonds.roots[cells[0]] != bonds.roots[cells[1]] {
                    bonds.add(Bond { cells, is_alike, pieces, premises, parents: Vec::new(), words });
                }
            }
        }
        let is_worth_it = |(classes, bonds): &(usize, Bonds)| {
            let joining = bonds.list.iter().filter(|bond| bond.is_alike || self.classes[*classes].masks.len() == 2);
            joining.count() >= twins.list.len() + FEWEST_BONDS
        };
        self.colours = colours.into_iter().enumerate().filter(is_worth_it).collect();
        (self.twins, self.domains) = (Some(twins), board.domains.clone());
    }

    fn likenesses(&self, houses: &Houses, reasoner: &mut Reasoner, own: &[Mask], stop: Stop) -> Vec<Likeness> {
        let scope = reasoner.scope.clone();
        let is_open = |&at: &usize| !own[at].is_power_of_two() && houses.seers().contains(&scope[at]);
        let open = Vec::from_iter((0..own.len()).filter(is_open));
        let is_small = open.len() > 1 && (volume(own) <= LARGEST_VOLUME || reasoner.solver().is_listed(own));
        let ways = is_small.then(|| reasoner.solver().ways(own, MOST_WAYS, 0, stop)).flatten();
        let (Some(ways), mut found) = (ways, Vec::new()) else { return Vec::new() };
        for (a, b) in open.iter().flat_map(|&a| open.iter().filter(move |&&b| a < b).map(move |&b| (a, b))) {
            let cells = [scope[a], scope[b]];
            found.extend(ways.iter().all(|way| way[a] == way[b]).then_some((cells, None, true)));
            for (index, classes) in self.classes.iter().enumerate() {
                let is_alike = |way: &Vec<u32>| classes.among(1 << way[a]) == classes.among(1 << way[b]);
                let is_open = [a, b].iter().all(|&at| classes.among(own[at]).count_ones() > 1);
                let always =
                    ways.first().map(is_alike).filter(|&first| is_open && ways.iter().all(|it| is_alike(it) == first));
                found.extend(always.map(|is_alike| (cells, Some(index), is_alike)));
            }
        }
        found
    }

    /// Whether any clue makes twins, or cells of one class.
    pub fn has_bonds(&self, technique: Technique) -> bool {
        match technique {
            Technique::SameDigit => self.twins.as_ref().is_some_and(|twins| !twins.list.is_empty()),
            _ => !self.colours.is_empty(),
        }
    }

    /// A deduction by the same digit or else by classes, on the board of the latest survey or one that knows more.
    pub fn deduce(&self, technique: Technique, houses: &Houses, board: &Board) -> Option<Deduction> {
        let twins = self.twins.as_ref().filter(|_| is_within(&board.domains, &self.domains))?;
        match technique {
            Technique::SameDigit => twins::deduce(houses, board, twins),
            _ => self.colours.iter().find_map(|(at, bonds)| colours::deduce(houses, board, &self.classes[*at], bonds)),
        }
    }
}
