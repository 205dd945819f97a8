//! A deduction that brings its own words: a wing, a colouring, a tally or a count.

use super::Technique;
use super::board::{Basis, Deduction};
use super::clues::Reason;
use crate::citation::{self, line_of};
use crate::fact::Fact;
use ninefold_lang::Pieces;
use std::rc::Rc;

/// Text that is made only if it is read. Most deductions within suppositions never are.
pub type Words = Rc<dyn Fn(&Pieces) -> String>;

pub struct Argument {
    /// What it takes as known.
    pub premises: Vec<Fact>,
    /// Where to look.
    pub unknowns: Vec<usize>,
    /// For each colour, the unknowns that have it.
    pub colours: Vec<Vec<usize>>,
    /// Unknowns that hold the same digit, or of which one must hold a digit.
    pub links: Vec<[usize; 2]>,
    /// A clause to follow "since", or for a contradiction one that stands alone.
    pub reason: Words,
    /// Sentences that lead up to the reason.
    pub lines: Vec<Words>,
    /// How much harder it is than the least of its technique, in tenths.
    pub surcharge: u32,
    /// Whether its words are so hard to check that a proof by cases is better.
    pub is_obscure: bool,
}

impl Argument {
    pub fn new(premises: Vec<Fact>, unknowns: Vec<usize>, reason: impl Fn(&Pieces) -> String + 'static) -> Self {
        let (colours, links, lines, surcharge, is_obscure) = Default::default();
        Self { premises, unknowns, colours, links, reason: Rc::new(reason), lines, surcharge, is_obscure }
    }

    pub fn working(&self, pieces: &Pieces) -> Vec<String> {
        self.lines.iter().map(|line| line(pieces)).collect()
    }

    pub fn told(&self, pieces: &Pieces) -> Reason {
        match ((self.reason)(pieces), self.working(pieces)) {
            (reason, working) if working.is_empty() => format!("since {reason}").into(),
            (reason, working) => Reason { clause: None, working: [working, vec![format!("Now {reason}.")]].concat() },
        }
    }

    pub fn concluding(
        self,
        technique: Technique,
        pieces: impl IntoIterator<Item = usize>,
        facts: Vec<Fact>,
    ) -> Deduction {
        Deduction { technique, pieces: crate::sorted(pieces), facts, basis: Basis::Argument(Rc::new(self)) }
    }
}

impl std::fmt::Debug for Argument {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Argument").field("premises", &self.premises).finish_non_exhaustive()
    }
}

/// What a player calls a house or a clue.
pub fn name(pieces: &Pieces, piece: usize) -> String {
    let (name, cells) = (citation::name(pieces, piece), &pieces.list[piece].cells);
    let digits =
        Vec::from_iter(cells.iter().map(|cell| cell.index()).filter(|&it| it < pieces.program.grid.area() as usize));
    match line_of(pieces, &digits) {
        _ if name != "the rule" => name,
        Some(line) => format!("the rule for {} {}", line.kind.noun(), line.number),
        None if (1..=4).contains(&digits.len()) => {
            format!("the rule for {}", crate::words::names(pieces, &digits, "and"))
        }
        None => name,
    }
}
