//! What each type of constraint means. The reader and the writer both go by this, and have code for what differs.

use crate::grid::{Frame, Square};
use Need::*;
use std::ops::RangeInclusive;

pub const LONGEST_SIDE: i32 = 16;
pub const MOST_VALUES: i64 = 16;
pub const MOST_CELLS: usize = 1000;

pub struct Type {
    pub name: &'static str,
    /// Empty if no one rule of the library is like it.
    pub rule: &'static str,
    pub form: Form,
    pub needs: &'static [Need],
    /// Whether ISS works it out as a sum.
    pub is_sum: bool,
}

/// Its arguments, and so what its rule is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// None.
    Flag,
    /// Cells. Fewer than so many say nothing, and ISS may not take them.
    Cells(usize),
    /// Cells, each of which counts once.
    Set,
    /// So many single cells, and then a list of them.
    Pointers(usize),
    /// A number and cells. The rule takes the cells first.
    Total,
    /// A number, which the rule knows by this name, and a line.
    Parameter(&'static str),
    /// Digits such as `1_2`, and cells. The rule takes the cells first.
    Digits,
    /// Cells, with a mark between every two neighbours. The rule may need the mark's number.
    Edges(Option<i64>),
    /// A row or a column, and a clue for each of its ends.
    BothEnds,
    /// A total, and where it stands outside the grid.
    OutsideTotal,
    /// It sets up the grid or the search, and is no clue.
    Setting,
    /// It has code of its own.
    Special,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// It may not stand inside a block.
    TopLevel,
    /// Rows and columns hold no repeats.
    Sudoku,
    SquareGrid,
    OneToNine,
    NineValues,
    FromOne,
}

impl Need {
    /// What such a grid lacks for it.
    pub fn lack(self, is_sudoku: bool, grid: Frame, digits: RangeInclusive<i64>) -> Option<&'static str> {
        match self {
            Sudoku if !is_sudoku => Some("a Sudoku grid, and the shape is `Raw`"),
            SquareGrid if grid.height != grid.width => Some("a square grid"),
            OneToNine if digits != (1..=9) => Some("the values 1 to 9"),
            NineValues if digits.end() - digits.start() != 8 => Some("nine values"),
            FromOne if *digits.start() != 1 => Some("values from 1"),
            _ => None,
        }
    }
}

const fn row(name: &'static str, rule: &'static str, form: Form, needs: &'static [Need]) -> Type {
    Type { name, rule, form, needs, is_sum: false }
}

pub const TYPES: &[Type] = &[
    row("Given", "", Form::Special, &[]),
    row("Or", "", Form::Special, &[]),
    row("And", "", Form::Special, &[]),
    row("Container", "", Form::Special, &[]),
    row("Replicate", "", Form::Special, &[]),
    // The layout, and rules for the whole grid.
    row("Shape", "", Form::Setting, &[TopLevel]),
    row("Var", "", Form::Setting, &[TopLevel]),
    row("SearchPriority", "", Form::Setting, &[TopLevel]),
    row("NoBoxes", "", Form::Setting, &[TopLevel, Sudoku]),
    row("RegionSize", "", Form::Setting, &[TopLevel, Sudoku]),
    row("RegionSameValues", "", Form::Special, &[TopLevel, Sudoku]),
    row("Jigsaw", "jigsaw", Form::Special, &[TopLevel, Sudoku]),
    row("Diagonal", "diagonal", Form::Special, &[TopLevel, Sudoku, SquareGrid]),
    row("Windoku", "windoku", Form::Special, &[TopLevel, Sudoku, SquareGrid]),
    row("DisjointSets", "disjoint_groups", Form::Special, &[TopLevel, Sudoku, SquareGrid]),
    row("Doppelganger", "doppelganger", Form::Special, &[TopLevel, Sudoku, SquareGrid]),
    row("AntiKnight", "anti_knight", Form::Flag, &[TopLevel, Sudoku]),
    row("AntiKing", "anti_king", Form::Flag, &[TopLevel, Sudoku]),
    row("AntiConsecutive", "nonconsecutive", Form::Flag, &[TopLevel]),
    row("AntiTaxicab", "anti_taxicab", Form::Flag, &[TopLevel, FromOne]),
    row("StrictKropki", "all_dots_given", Form::Special, &[TopLevel]),
    row("StrictXV", "all_xv_given", Form::Flag, &[TopLevel]),
    row("GlobalEntropy", "global_entropy", Form::Flag, &[TopLevel, OneToNine]),
    row("GlobalMod", "global_modular", Form::Flag, &[TopLevel, NineValues]),
    row("DutchFlatmates", "dutch_flatmates", Form::Flag, &[TopLevel, OneToNine]),
    row("ConnectedValues", "connected_digits", Form::Special, &[TopLevel]),
    row("ChaosConstruction", "chaos_construction", Form::Special, &[TopLevel, Sudoku]),
    row("ChaosArrow", "chaos_arrow", Form::Special, &[TopLevel]).summed(),
    row("ChaosCount", "chaos_count", Form::Special, &[TopLevel]),
    row("FullRankTies", "no_rank_ties", Form::Special, &[TopLevel]),
    // Groups of cells.
    row("AllDifferent", "no_repeats", Form::Set, &[]),
    row("Cage", "cage", Form::Total, &[]).summed(),
    row("Sum", "sum_cage", Form::Total, &[]).summed(),
    row("RellikCage", "rellik_cage", Form::Total, &[]),
    row("Lunchbox", "lunchbox", Form::Total, &[]).summed(),
    row("EqualityCage", "equality_cage", Form::Cells(0), &[]),
    row("EqualSum", "equal_sums", Form::Special, &[]).summed(),
    row("ContainAtLeast", "contains", Form::Digits, &[]),
    row("ContainExact", "contains_exactly", Form::Digits, &[]),
    row("LookAndSay", "look_and_say", Form::Special, &[]),
    row("Quad", "quadruple", Form::Special, &[]),
    row("SameValues", "same_digits", Form::Special, &[]),
    row("CountingCircles", "counting_circles", Form::Set, &[]),
    row("CountDistinct", "distinct_counter", Form::Pointers(1), &[]),
    row("ValueIndexing", "value_indexer", Form::Pointers(2), &[]),
    row("Indexing", "", Form::Special, &[]),
    // Marks between cells.
    row("WhiteDot", "white_dot", Form::Edges(None), &[]),
    row("BlackDot", "black_dot", Form::Edges(None), &[]),
    row("X", "xv", Form::Edges(Some(10)), &[]).summed(),
    row("V", "xv", Form::Edges(Some(5)), &[]).summed(),
    row("GreaterThan", "greater_than", Form::Edges(None), &[]),
    // Lines.
    row("Thermo", "thermo", Form::Cells(2), &[]),
    row("Renban", "renban", Form::Cells(2), &[]),
    row("Palindrome", "palindrome", Form::Cells(2), &[]),
    row("Zipper", "zipper", Form::Cells(3), &[]).summed(),
    row("Between", "between_line", Form::Cells(3), &[]),
    row("DoubleArrow", "double_arrow", Form::Cells(0), &[]).summed(),
    row("Entropic", "entropic_line", Form::Cells(0), &[OneToNine]),
    row("RegionSumLine", "region_sum_line", Form::Cells(0), &[]).summed(),
    row("Whisper", "whisper", Form::Parameter("difference"), &[]),
    row("Modular", "modular_line", Form::Parameter("modulus"), &[]),
    row("Lockout", "lockout_line", Form::Special, &[]),
    row("Arrow", "arrow", Form::Special, &[]).summed(),
    row("PillArrow", "arrow", Form::Special, &[]).summed(),
    row("SumLine", "sum_line", Form::Special, &[]).summed(),
    // Rules that a clue spells out.
    row("Pair", "pair_table", Form::Special, &[]),
    row("PairX", "all_pairs_table", Form::Special, &[]),
    row("Binary", "pair_table", Form::Special, &[TopLevel]),
    row("BinaryX", "all_pairs_table", Form::Special, &[TopLevel]),
    row("NFA", "state_machine", Form::Special, &[]),
    row("Regex", "regex_line", Form::Special, &[]),
    // Clues outside the grid.
    row("Sandwich", "sandwich", Form::OutsideTotal, &[Sudoku]).summed(),
    row("LittleKiller", "little_killer", Form::OutsideTotal, &[Sudoku]).summed(),
    row("XSum", "x_sum", Form::BothEnds, &[Sudoku]).summed(),
    row("Skyscraper", "skyscraper", Form::BothEnds, &[Sudoku]),
    row("HiddenSkyscraper", "hidden_skyscraper", Form::BothEnds, &[Sudoku]),
    row("NumberedRoom", "numbered_room", Form::BothEnds, &[Sudoku]),
    row("FullRank", "full_rank", Form::BothEnds, &[Sudoku]),
];

impl Type {
    const fn summed(self) -> Type {
        Type { is_sum: true, ..self }
    }

    pub fn named(name: &str) -> Option<&'static Type> {
        TYPES.iter().find(|known| known.name == name)
    }

    pub fn of_rule(rule: &str) -> Option<&'static Type> {
        TYPES.iter().find(|known| known.rule == rule)
    }

    pub fn is_outside(&self) -> bool {
        matches!(self.form, Form::BothEnds | Form::OutsideTotal)
    }
}

pub fn cell_name((row, column): Square) -> String {
    let digit = |place: i32| char::from_digit(place as u32 + 1, 36).unwrap_or('?');
    format!("R{}C{}", digit(row), digit(column))
}

/// The way that the diagonal runs which ISS names by this cell. Each of two or more cells has one name: the first of
/// its ends in this order of sides.
pub fn diagonal_from(grid: Frame, start: Square) -> Option<Square> {
    let (bottom, right) = (grid.height - 1, grid.width - 1);
    match grid.inner(start)? {
        _ if bottom == 0 || right == 0 => None,
        (row, 0) if row < bottom => Some((1, 1)),
        (row, column) if column == right && 0 < row && row < bottom => Some((-1, -1)),
        (0, _) => Some((1, -1)),
        (row, column) if row == bottom && 0 < column && column < right => Some((-1, 1)),
        _ => None,
    }
}
