//! What each key of a document means. The reader and the writer both go by this, and have code for what differs.

use crate::grid::Square;

pub struct Key {
    pub name: &'static str,
    pub rule: &'static str,
    pub form: Form,
    /// A userscript's key needs a drawn copy, which is all that SudokuPad and plain f-puzzles show of it.
    pub copy: Option<DrawnCopy>,
}

/// What a key holds, and so what its rule is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Entries with one `cell`.
    Cell,
    /// Entries with `cells`.
    Cells,
    /// Entries with `lines`.
    Line,
    /// The same, where a cell counts once however often the line passes it.
    Unordered,
    /// Entries with two `cells`, and a `value` unless it is this.
    Dot(i64),
    /// Entries with a `cell` outside the grid, and a `value` of at least this.
    Outside(i64),
    /// The same, with a `direction` among the [`SLANTS`].
    Slant(i64),
    /// `true`.
    Flag,
    /// `true`, for the diagonal that runs this way.
    Diagonal(Square),
    /// Not a key, but a name in the list `negative`.
    Negative,
    /// Entries that have code of their own.
    Special,
}

#[derive(Clone, Copy)]
pub struct DrawnCopy {
    pub tag: &'static str,
    pub colour: &'static str,
    /// Of its line, if it has one.
    pub width: f64,
}

const fn key(name: &'static str, rule: &'static str, form: Form) -> Key {
    Key { name, rule, form, copy: None }
}

impl Key {
    const fn copied(self, tag: &'static str, colour: &'static str, width: f64) -> Key {
        Key { copy: Some(DrawnCopy { tag, colour, width }), ..self }
    }
}

/// In the order in which clues are read. A rule is written under its first key.
pub const KEYS: &[Key] = &[
    key("killercage", "cage", Form::Special),
    key("extraregion", "extra_region", Form::Cells),
    key("arrow", "arrow", Form::Special),
    key("difference", "white_dot", Form::Dot(1)),
    key("ratio", "black_dot", Form::Dot(2)),
    key("xv", "xv", Form::Special),
    key("odd", "odd", Form::Cell),
    key("even", "even", Form::Cell),
    key("minimum", "minimum", Form::Cell),
    key("maximum", "maximum", Form::Cell),
    key("quadruple", "quadruple", Form::Special),
    key("clone", "clone", Form::Special),
    key("littlekillersum", "little_killer", Form::Slant(1)),
    key("sandwichsum", "sandwich", Form::Outside(0)),
    key("xsum", "x_sum", Form::Outside(1)).copied("X Sum", "#000000", 0.0),
    key("skyscraper", "skyscraper", Form::Outside(1)).copied("Skyscraper", "#000000", 0.0),
    key("renban", "renban", Form::Unordered).copied("Renban", "#F067F0", 0.25),
    key("nabner", "nabner", Form::Unordered).copied("Nabner", "#C9C883", 0.25),
    key("whispers", "whisper", Form::Line).copied("German Whispers", "#67F067", 0.1875),
    key("germanwhispers", "whisper", Form::Line),
    key("dutchwhispers", "whisper", Form::Line),
    key("regionsumline", "region_sum_line", Form::Line).copied("Region Sum Line", "#2ECBFF", 0.15625),
    key("rowindexer", "row_indexer", Form::Cells).copied("Row Indexer", "#7CC77C", 0.0),
    key("columnindexer", "column_indexer", Form::Cells).copied("Column Indexer", "#C77C7C", 0.0),
    key("boxindexer", "box_indexer", Form::Cells).copied("Box Indexer", "#7C7CC7", 0.0),
    key("thermometer", "thermo", Form::Line),
    key("slowthermometer", "slow_thermo", Form::Line).copied("Slow Thermometer", "#6495ED", 0.3),
    key("palindrome", "palindrome", Form::Line),
    key("betweenline", "between_line", Form::Line),
    key("entropicline", "entropic_line", Form::Line).copied("Entropic Line", "#FFCCAA", 0.15625),
    key("modularline", "modular_line", Form::Line).copied("Modular Line", "#33BBBB", 0.15625),
    key("zipperline", "zipper", Form::Line).copied("Zipper Line", "#CDB1EC", 0.15625),
    key("doublearrow", "double_arrow", Form::Line).copied("Double Arrow", "#C54B8B", 0.15),
    key("lockout", "lockout_line", Form::Line).copied("Lockout", "#AABEEF", 0.2),
    key("diagonal+", "diagonal", Form::Diagonal((-1, 1))),
    key("diagonal-", "diagonal", Form::Diagonal((1, 1))),
    key("antiknight", "anti_knight", Form::Flag),
    key("antiking", "anti_king", Form::Flag),
    key("disjointgroups", "disjoint_groups", Form::Flag),
    key("nonconsecutive", "nonconsecutive", Form::Flag),
    key("ratio", "all_black_dots_given", Form::Negative),
    key("xv", "all_xv_given", Form::Negative),
];

/// The ways in which a little killer may point.
pub const SLANTS: [(&str, Square); 4] = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// Keys that list drawings.
pub const COSMETICS: [&str; 5] = ["line", "rectangle", "circle", "text", "cage"];

/// Keys that are read by name, or have no bearing on the solutions.
#[rustfmt::skip]
const OTHERS: [&str; 15] = [
    "size", "grid", "title", "author", "ruleset", "negative", "solution", "metadata", "fogofwar", "foglight",
    "triggereffect", "disabledlogic", "truecandidatesoptions", "highlightConflicts", "successMessage",
];

pub fn is_known(name: &str) -> bool {
    KEYS.iter().map(|key| key.name).chain(COSMETICS).chain(OTHERS).any(|known| known == name)
}
