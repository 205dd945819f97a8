//! Facts that are no candidates: two cells hold the same digit or digits of one class, or they do not.

use super::Technique;
use super::argument::{Argument, Words};
use super::board::Deduction;
use crate::fact::Fact;
use std::rc::Rc;

/// An argument with more bonds than this is too long to follow.
const MOST_BONDS: usize = 30;

/// What is known of two cells, and why.
pub struct Bond {
    pub cells: [usize; 2],
    pub is_alike: bool,
    pub pieces: Vec<usize>,
    pub premises: Vec<Fact>,
    /// The earlier bonds that it rests on.
    pub parents: Vec<usize>,
    /// A sentence.
    pub words: Words,
}

/// Bonds, and the groups of cells that they make. Where there are just two classes, unlike cells share a group too.
#[derive(Clone)]
pub struct Bonds {
    pub list: Vec<Rc<Bond>>,
    is_binary: bool,
    /// For each cell: the first of its group, whether it is unlike that, and the bonds which show it.
    pub roots: Vec<usize>,
    pub is_flipped: Vec<bool>,
    routes: Vec<Vec<usize>>,
}

/// What is in just one of two lists.
fn either(first: &[usize], second: &[usize]) -> Vec<usize> {
    let only = |own: &[usize], other: &[usize]| Vec::from_iter(own.iter().copied().filter(|it| !other.contains(it)));
    [only(first, second), only(second, first)].concat()
}

impl Bonds {
    pub fn new(cells: usize, is_binary: bool) -> Self {
        let (is_flipped, routes) = (vec![false; cells], vec![Vec::new(); cells]);
        Self { list: Vec::new(), is_binary, roots: (0..cells).collect(), is_flipped, routes }
    }

    pub fn members(&self, cell: usize) -> Vec<usize> {
        (0..self.roots.len()).filter(|&other| self.roots[other] == self.roots[cell]).collect()
    }

    /// The bonds between two cells of one group.
    pub fn route(&self, from: usize, to: usize) -> Vec<usize> {
        either(&self.routes[from], &self.routes[to])
    }

    pub fn add(&mut self, bond: Bond) {
        let ([a, b], joins) = (bond.cells, bond.is_alike || self.is_binary);
        if joins && self.roots[a] != self.roots[b] {
            let across = [self.route(a, b), vec![self.list.len()]].concat();
            let flips = self.is_flipped[a] ^ self.is_flipped[b] ^ !bond.is_alike;
            for member in self.members(b) {
                self.routes[member] = either(&self.routes[member], &across);
                (self.roots[member], self.is_flipped[member]) = (self.roots[a], self.is_flipped[member] ^ flips);
            }
        }
        self.list.push(Rc::new(bond));
    }

    /// The argument with the bonds that it rests on, and those that they do, unless they are too many.
    pub fn conclude(
        &self,
        technique: Technique,
        mut argument: Argument,
        (mut pieces, mut used): (Vec<usize>, Vec<usize>),
        facts: Vec<Fact>,
    ) -> Option<Deduction> {
        let mut next = 0;
        while let Some(&bond) = used.get(next) {
            used.extend(Vec::from_iter(self.list[bond].parents.iter().filter(|it| !used.contains(it)).copied()));
            next += 1;
        }
        let used = Some(crate::sorted(used)).filter(|used| used.len() <= MOST_BONDS)?;
        for bond in used.iter().map(|&bond| &self.list[bond]) {
            pieces.extend(&bond.pieces);
            argument.premises.extend(&bond.premises);
            argument.unknowns.extend(bond.cells);
            argument.lines.push(bond.words.clone());
            argument.links.extend((bond.is_alike && technique == Technique::SameDigit).then_some(bond.cells));
        }
        let mut colours = indexmap::IndexMap::<_, Vec<usize>>::new();
        for cell in crate::sorted(used.iter().flat_map(|&bond| self.list[bond].cells)) {
            colours.entry((self.roots[cell], self.is_flipped[cell])).or_default().push(cell);
        }
        argument.colours = colours.into_values().filter(|cells| self.is_binary || cells.len() > 1).collect();
        argument.surcharge = 3 * (used.len() as u32 / 4).checked_ilog2().map_or(0, |doublings| doublings + 1);
        Some(argument.concluding(technique, pieces, facts))
    }
}
