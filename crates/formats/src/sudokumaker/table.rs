//! What each type of constraint means. The reader has code for what differs.

use crate::grid::Square;

/// What an entry holds, and so what its rule is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Form {
    /// Nothing.
    Flag,
    /// Nothing, for the diagonal that runs this way.
    Diagonal(Square),
    /// `cells`, each a clue.
    EachCell,
    /// `cells`, together one clue.
    Cells,
    /// `clues` on edges, and a `negative` rule. A value that is left out is this one.
    Edges(Option<i64>),
    /// `clues` around the grid.
    Outside,
    /// `lines` that have two ends.
    OpenLine,
    /// `lines` that may close, and of which those that meet are one.
    Network,
    /// Nothing that this reader can follow.
    Unread,
    // The others have code of their own.
    Givens, Regions, Houses, Nonconsecutive, GlobalGroups, Extremes, Killer, LookAndSay, Clone, Quadruple, Arrow,
    Thermometer, Whisper, GroupLine, CosmeticLine, CosmeticCage, CosmeticSymbol, FogLights, FogTriggers,
}

/// A type's number, its name in messages, its rule, its form, and its own fields.
pub type Type = (i64, &'static str, &'static str, Form, &'static [&'static str]);

pub const TYPES: &[Type] = &[
    (0, "givens", "", Form::Givens, &[]),
    (1, "regions", "", Form::Regions, &["regions"]),
    (10, "diagonal", "diagonal", Form::Diagonal((1, 1)), &[]),
    (11, "diagonal", "diagonal", Form::Diagonal((-1, 1)), &[]),
    (12, "anti-king rule", "anti_king", Form::Flag, &[]),
    (13, "anti-knight rule", "anti_knight", Form::Flag, &[]),
    (14, "disjoint groups", "disjoint_groups", Form::Flag, &[]),
    (15, "non-consecutive rule", "", Form::Nonconsecutive, &[]),
    (16, "global entropy", "groups_in_blocks", Form::GlobalGroups, &["groups"]),
    (100, "even cells", "even", Form::EachCell, &["cells"]),
    (101, "odd cells", "odd", Form::EachCell, &["cells"]),
    (102, "maximum cells", "maximum", Form::Extremes, &["cells"]),
    (103, "minimum cells", "minimum", Form::Extremes, &["cells"]),
    (200, "difference dots", "white_dot", Form::Edges(Some(1)), &["clues", "negative", "overrideNegativeRatios"]),
    (201, "ratio dots", "black_dot", Form::Edges(Some(2)), &["clues", "negative", "overrideNegativeDifferences"]),
    (202, "XV marks", "xv", Form::Edges(None), &["clues", "negative"]),
    (300, "thermometers", "thermo", Form::Thermometer, &["thermometers", "slow"]),
    (301, "killer cages", "cage", Form::Killer, &["cages"]),
    (302, "clones", "clone", Form::Clone, &["groups"]),
    (303, "quadruples", "quadruple", Form::Quadruple, &["clues"]),
    (304, "look-and-say cages", "look_and_say", Form::LookAndSay, &["cages"]),
    (305, "extra region", "extra_region", Form::Cells, &["cells"]),
    (306, "counting circles", "counting_circles", Form::Cells, &["cells"]),
    (400, "renban lines", "renban", Form::Network, &["lines"]),
    (401, "whisper lines", "whisper", Form::Whisper, &["lines", "minDifference"]),
    (402, "palindromes", "palindrome", Form::OpenLine, &["lines"]),
    (403, "between lines", "between_line", Form::OpenLine, &["lines"]),
    (404, "region sum lines", "region_sum_line", Form::Network, &["lines", "singleRegionTotals"]),
    (405, "sequence lines", "sequence_line", Form::OpenLine, &["lines"]),
    (406, "entropy lines", "group_line", Form::GroupLine, &["lines", "groups"]),
    (407, "lockout lines", "lockout_line", Form::OpenLine, &["lines"]),
    (408, "arrows", "arrow", Form::Arrow, &["bulbsWithArrows"]),
    (409, "double arrows", "double_arrow", Form::OpenLine, &["lines"]),
    (500, "little killers", "little_killer", Form::Outside, &["clues"]),
    (501, "sandwich sums", "sandwich", Form::Outside, &["clues"]),
    (502, "X-sums", "x_sum", Form::Outside, &["clues"]),
    (503, "skyscrapers", "skyscraper", Form::Outside, &["clues"]),
    (504, "numbered rooms", "numbered_room", Form::Outside, &["clues"]),
    (600, "row indexers", "row_indexer", Form::Cells, &["cells"]),
    (601, "column indexers", "column_indexer", Form::Cells, &["cells"]),
    (1000, "custom JavaScript constraint", "", Form::Unread, &["definition", "input"]),
    (2000, "cosmetic lines", "", Form::CosmeticLine, &["lines"]),
    (2001, "cosmetic cages", "", Form::CosmeticCage, &["cages"]),
    (2002, "cosmetic symbols", "", Form::CosmeticSymbol, &["params", "symbols"]),
    (2003, "rule for rows and columns", "", Form::Houses, &["areas"]),
    (4000, "fog lights", "", Form::FogLights, &["cells", "triggers", "useDefaults"]),
    (4001, "fog triggers", "", Form::FogTriggers, &["patterns", "overrides", "triggers", "effects"]),
];

pub const COMMON_FIELDS: [&str; 7] = ["type", "name", "disabled", "solverIgnored", "style", "editor", "id"];
