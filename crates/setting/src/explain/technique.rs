//! The kinds of step, and how hard each is.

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
    /// Every way to meet one clue.
    Clue,
    /// An area must reach its total, and not pass it.
    AreaSum,
    /// Areas with different totals cannot meet.
    AreasApart,
    /// Two cells of a house have two candidates between them.
    NakedPair,
    /// Two digits have two places in a house between them.
    HiddenPair,
    /// What is left of some houses' total once the sums in them are taken away.
    Innies,
    /// As a naked pair, with three.
    NakedTriple,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// Every way to meet one clue and fill one house.
    ClueAndHouse,
    /// A digit's places in two rows lie in two columns, or the other way round.
    XWing,
    /// As a naked pair, with four.
    NakedQuad,
    /// As a hidden pair, with four.
    HiddenQuad,
    /// As an X-wing, with three.
    Swordfish,
    /// Every way to meet two clues.
    TwoClues,
    /// As an X-wing, with four.
    Jellyfish,
    /// A supposition leads to a contradiction by a chain of easy steps.
    Chain,
    /// A supposition fails only once further cases are tried.
    Cases,
}

/// Each technique with its name and its grade in tenths. A chain or cases may be graded higher.
pub(super) const LADDER: [(Technique, &str, u32); 29] = [
    (Technique::Given, "given", 10),
    (Technique::Direct, "direct clue", 10),
    (Technique::HiddenSingle, "hidden single", 12),
    (Technique::NakedSingle, "naked single", 13),
    (Technique::OnlyExits, "only exits", 14),
    (Technique::DeadEnd, "dead end", 15),
    (Technique::SimpleClue, "simple clue", 16),
    (Technique::Connectivity, "connectivity", 20),
    (Technique::Combinations, "cage combinations", 21),
    (Technique::WholeLayer, "whole shape", 23),
    (Technique::AreaRepeats, "no repeats in an area", 24),
    (Technique::Pointing, "pointing", 25),
    (Technique::Clue, "one clue", 27),
    (Technique::AreaSum, "area sum", 28),
    (Technique::AreasApart, "separate areas", 29),
    (Technique::NakedPair, "naked pair", 30),
    (Technique::HiddenPair, "hidden pair", 32),
    (Technique::Innies, "innies and outies", 34),
    (Technique::NakedTriple, "naked triple", 35),
    (Technique::HiddenTriple, "hidden triple", 36),
    (Technique::ClueAndHouse, "clue and house", 38),
    (Technique::XWing, "X-wing", 40),
    (Technique::NakedQuad, "naked quad", 42),
    (Technique::HiddenQuad, "hidden quad", 43),
    (Technique::Swordfish, "swordfish", 44),
    (Technique::TwoClues, "two clues", 46),
    (Technique::Jellyfish, "jellyfish", 48),
    (Technique::Chain, "chain", 50),
    (Technique::Cases, "cases", 80),
];

impl Technique {
    /// What players call it.
    pub fn name(self) -> &'static str {
        LADDER[self as usize].1
    }

    /// Its least grade, in tenths.
    pub(super) fn grade(self) -> u32 {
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
