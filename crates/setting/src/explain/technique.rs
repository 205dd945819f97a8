//! The kinds of step, and how hard each is.

use Manner::*;

/// A kind of reasoning. They are listed easiest first, and tried in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Technique {
    /// A clue states a number outright.
    Given,
    /// A clue says something of one cell or edge alone.
    Direct,
    /// A house has one place for a digit.
    HiddenSingle,
    /// A cell has one candidate.
    NakedSingle,
    /// A cell of a path has just as many exits as it needs.
    OnlyExits,
    /// A cell has too few exits to be on a path.
    DeadEnd,
    /// A house has one place for its doubler or the like, or for a digit that is not simply one to a cell.
    OnlyPlace,
    /// One clue with at most two open cells, or about a few yeses and noes.
    SimpleClue,
    /// Cells must stay in one area.
    Connectivity,
    /// The ways to reach a total.
    Combinations,
    /// A path must be one line, or regions must be regions.
    WholeLayer,
    /// No digit repeats in an area that the solution chooses.
    AreaRepeats,
    /// A house's places for a digit all lie in another house.
    Pointing,
    /// How often a digit can occur in a clue's cells, given their houses, and the other way round.
    Tally,
    /// Which digits a clue's cells hold, and how many of each.
    DigitsInUse,
    /// Every way to meet one clue.
    Clue,
    /// An area must reach its total, and not pass it.
    AreaSum,
    /// Areas with different totals cannot meet.
    AreasApart,
    /// Two cells of a house have two candidates between them.
    NakedPair,
    /// A region has only a few shapes left.
    Shapes,
    /// A value breaks one clue or one house, once the bookkeeping is done.
    OneMove,
    /// Two digits have two places in a house between them.
    HiddenPair,
    /// A path needs two steps at a cell, and one rule must allow both.
    Passage,
    /// What is left of some houses' total once the sums in them are taken away.
    Innies,
    /// As a naked pair, with three.
    NakedTriple,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// Cells hold the same digit, whichever that is.
    SameDigit,
    /// Every way to meet one clue and fill one house.
    ClueAndHouse,
    /// Cells have the same parity or band, or they do not, and a house has room for only so many of each.
    Classes,
    /// A digit's places in two rows lie in two columns, or the other way round.
    XWing,
    /// Two rows or columns have two places each for a digit, and one of each see each other.
    Skyscraper,
    /// As a skyscraper, with a row and a column.
    Kite,
    /// As a skyscraper, with any other houses.
    TurbotFish,
    /// As a naked pair, with four.
    NakedQuad,
    /// Either candidate of a cell puts the same digit in one of two others.
    XyWing,
    /// As a hidden pair, with four.
    HiddenQuad,
    /// As an X-wing, with three.
    Swordfish,
    /// As an XY-wing, where the first cell may hold that digit itself.
    XyzWing,
    /// Two cells with the same two candidates cannot both take one of them.
    WWing,
    /// Houses with two places for a digit join up, so that their places take two colours by turns.
    Colouring,
    /// Every way to meet two clues.
    TwoClues,
    /// All that one rule says of a path, a shading or regions.
    WholeRule,
    /// As an X-wing, with four.
    Jellyfish,
    /// Several houses and clues are added up or taken away, and little or nothing is left to spare.
    Counting,
    /// A supposition leads to a contradiction by a chain of easy steps.
    Chain,
    /// A supposition fails only once further cases are tried.
    Cases,
}

/// A pattern for the techniques that a reasoner or a search finds, and not code of their own.
macro_rules! by_reasoner_or_search {
    () => {
        Technique::SimpleClue
            | Technique::Connectivity
            | Technique::Combinations
            | Technique::WholeLayer
            | Technique::AreaRepeats
            | Technique::Clue
            | Technique::AreaSum
            | Technique::AreasApart
            | Technique::Innies
            | Technique::ClueAndHouse
            | Technique::TwoClues
            | Technique::OneMove
            | Technique::Passage
            | Technique::Counting
            | Technique::Chain
            | Technique::Cases
    };
}
pub(super) use by_reasoner_or_search;

/// How a technique's deductions are gathered and told.
#[derive(PartialEq)]
pub(super) enum Manner {
    /// Its name takes an "s" in a step with several.
    Plural,
    /// Its name would tell a player nothing, and is left out of the step's text.
    Unnamed,
    /// A few that follow each other make one step.
    Merged,
    /// A round ends with the first that a reasoner finds, since each may make the others needless.
    OneAtATime,
}

/// Each technique with its name, its grade in tenths and its manners. A chain or cases may be graded higher.
pub(super) const LADDER: [(Technique, &str, u32, &[Manner]); 46] = [
    (Technique::Given, "given", 10, &[]),
    (Technique::Direct, "direct clue", 10, &[Unnamed]),
    (Technique::HiddenSingle, "hidden single", 12, &[Plural]),
    (Technique::NakedSingle, "naked single", 13, &[Plural]),
    (Technique::OnlyExits, "only exits", 14, &[]),
    (Technique::DeadEnd, "dead end", 15, &[Plural]),
    (Technique::OnlyPlace, "only place", 15, &[Plural]),
    (Technique::SimpleClue, "simple clue", 16, &[Unnamed, Merged]),
    (Technique::Connectivity, "connectivity", 20, &[Merged]),
    (Technique::Combinations, "cage combinations", 21, &[Merged]),
    (Technique::WholeLayer, "whole shape", 23, &[Unnamed, Merged, OneAtATime]),
    (Technique::AreaRepeats, "no repeats in an area", 24, &[Merged, OneAtATime]),
    (Technique::Pointing, "pointing", 25, &[Merged, OneAtATime]),
    (Technique::Tally, "digit tally", 26, &[Merged, OneAtATime]),
    (Technique::DigitsInUse, "digits in use", 27, &[OneAtATime]),
    (Technique::Clue, "one clue", 27, &[Unnamed, Merged]),
    (Technique::AreaSum, "area sum", 28, &[Merged, OneAtATime]),
    (Technique::AreasApart, "separate areas", 29, &[Merged, OneAtATime]),
    (Technique::NakedPair, "naked pair", 30, &[Plural, Merged, OneAtATime]),
    (Technique::Shapes, "region shapes", 30, &[OneAtATime]),
    (Technique::OneMove, "one move", 31, &[OneAtATime]),
    (Technique::HiddenPair, "hidden pair", 32, &[Plural, Merged, OneAtATime]),
    (Technique::Passage, "way through a cell", 33, &[OneAtATime]),
    (Technique::Innies, "innies and outies", 34, &[Merged, OneAtATime]),
    (Technique::NakedTriple, "naked triple", 35, &[Plural, Merged, OneAtATime]),
    (Technique::HiddenTriple, "hidden triple", 36, &[Plural, Merged, OneAtATime]),
    (Technique::SameDigit, "same digit", 37, &[OneAtATime]),
    (Technique::ClueAndHouse, "clue and house", 38, &[Unnamed, Merged, OneAtATime]),
    (Technique::Classes, "parity and bands", 39, &[OneAtATime]),
    (Technique::XWing, "X-wing", 40, &[Merged, OneAtATime]),
    (Technique::Skyscraper, "skyscraper", 41, &[OneAtATime]),
    (Technique::Kite, "two-string kite", 41, &[OneAtATime]),
    (Technique::TurbotFish, "turbot fish", 42, &[OneAtATime]),
    (Technique::NakedQuad, "naked quad", 42, &[Plural, Merged, OneAtATime]),
    (Technique::XyWing, "XY-wing", 42, &[OneAtATime]),
    (Technique::HiddenQuad, "hidden quad", 43, &[Plural, Merged, OneAtATime]),
    (Technique::Swordfish, "swordfish", 44, &[Merged, OneAtATime]),
    (Technique::XyzWing, "XYZ-wing", 44, &[OneAtATime]),
    (Technique::WWing, "W-wing", 44, &[OneAtATime]),
    (Technique::Colouring, "colouring", 45, &[OneAtATime]),
    (Technique::TwoClues, "two clues", 46, &[Unnamed, Merged, OneAtATime]),
    (Technique::WholeRule, "whole rule", 47, &[Unnamed, OneAtATime]),
    (Technique::Jellyfish, "jellyfish", 48, &[Merged, OneAtATime]),
    (Technique::Counting, "counting", 49, &[OneAtATime]),
    (Technique::Chain, "chain", 50, &[OneAtATime]),
    (Technique::Cases, "cases", 80, &[OneAtATime]),
];

const _: () = {
    let mut row = 0;
    while row < LADDER.len() {
        assert!(LADDER[row].0 as usize == row, "the ladder is in the order of the enum");
        row += 1;
    }
    assert!(Technique::Cases as usize == row - 1, "each technique is on the ladder");
};

/// A part of the scale of difficulty.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Level {
    /// What it is called.
    pub name: &'static str,
    /// Its least difficulty.
    pub from: f64,
    /// Its greatest.
    pub to: f64,
}

/// Easiest first.
pub const LEVELS: &[Level] = &[
    Level { name: "Easy", from: 1.0, to: 1.9 },
    Level { name: "Moderate", from: 2.0, to: 2.9 },
    Level { name: "Tricky", from: 3.0, to: 3.9 },
    Level { name: "Hard", from: 4.0, to: 4.9 },
    Level { name: "Very hard", from: 5.0, to: 7.9 },
    Level { name: "Extreme", from: 8.0, to: 10.0 },
];

impl Technique {
    pub(super) fn is(self, manner: Manner) -> bool {
        LADDER[self as usize].3.contains(&manner)
    }

    /// What players call it.
    pub fn name(self) -> &'static str {
        LADDER[self as usize].1
    }

    /// Its least grade, in tenths.
    pub(crate) fn grade(self) -> u32 {
        LADDER[self as usize].2
    }
}

/// The grade of a chain with so many links: 0.6 more for each doubling.
pub(super) fn chain_grade(links: usize) -> u32 {
    (Technique::Chain.grade() + doublings(links as u64, 6)).min(Technique::Cases.grade() - 1)
}

/// The grade of cases that end in so many dead ends: 0.2 more for each doubling from two.
pub(super) fn cases_grade(dead_ends: u64) -> u32 {
    (Technique::Cases.grade() + doublings(dead_ends / 2, 2)).min(100)
}

/// `scale` times the binary logarithm, rounded down. Whole numbers keep it the same on every machine.
fn doublings(number: u64, scale: u32) -> u32 {
    u128::from(number.clamp(1, 1 << 20)).pow(scale).ilog2()
}
