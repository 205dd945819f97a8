//! What stands among a result's digits where there is none.

use ninefold_syntax::program::{Cell, Grid};
use serde::{Serialize, Serializer};

/// In place of a digit: the cell is blank. JSON has `"-"`.
pub const BLANK: i64 = i64::MAX;
/// In place of a digit or a number: the square has no cell. JSON has `null`.
pub const HOLE: i64 = i64::MIN;

/// What a result has for the value of a square in a layer of digits.
pub(crate) fn shown(grid: &Grid, square: Cell, value: i64) -> i64 {
    match value {
        _ if grid.is_hole(square) => HOLE,
        _ if value == grid.blank() => BLANK,
        _ => value,
    }
}

/// A number as JSON has it, which may be [`BLANK`] or [`HOLE`].
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number | \"-\""))]
pub struct Entry(pub i64);

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            BLANK => serializer.serialize_str("-"),
            HOLE => serializer.serialize_none(),
            number => serializer.serialize_i64(number),
        }
    }
}

pub(super) fn as_entries<S: Serializer>(numbers: &[i64], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(numbers.iter().copied().map(Entry))
}

pub(super) fn as_entry<S: Serializer>(number: &Option<i64>, serializer: S) -> Result<S::Ok, S::Error> {
    number.map(Entry).serialize(serializer)
}
