//! The things among which a layer chooses.

use crate::Cell;
use ninefold_syntax::program::{Data, Grid};
use serde::{Serialize, Serializer};
use std::fmt;

/// One of the things that `one_of`, `some_of`, `shapes` or `walls` choose among. It displays as a file writes it, but a
/// text has no quotation marks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(rename = "ChoiceItem", type = "string | number | boolean | ChoiceItem[]"))]
#[non_exhaustive]
pub enum Item {
    /// The language's `none`.
    None,
    /// A whole number.
    Number(i64),
    /// Any other number, as in `2.5` or `1/3`.
    Fraction(String),
    /// A yes or a no.
    Bool(bool),
    /// A cell, an edge or a corner.
    Cell(Cell),
    /// A direction, by its name.
    Direction(String),
    /// A text.
    Text(String),
    /// A list, such as the cells of a shape. A map is the list of its pairs.
    List(Vec<Item>),
}

impl Item {
    #[doc(hidden)]
    pub fn new(grid: &Grid, data: &Data) -> Self {
        let written = || ninefold_lang::describe(grid, data);
        match data {
            Data::None | Data::Unknown => Self::None,
            Data::Int(number) => Self::Number(*number),
            Data::Fraction(..) => Self::Fraction(written()),
            Data::Bool(holds) => Self::Bool(*holds),
            Data::Cell(cell) => Self::Cell(Cell::new(grid, *cell)),
            Data::Direction(_) => Self::Direction(written()),
            Data::Text(text) => Self::Text(text.clone()),
            Data::List(items) => Self::List(items.iter().map(|item| Self::new(grid, item)).collect()),
            Data::Map(entries) => {
                let pair = |(key, value): &(Data, Data)| Self::List(vec![Self::new(grid, key), Self::new(grid, value)]);
                Self::List(entries.iter().map(pair).collect())
            }
        }
    }

    /// The cells, edges and corners that it names.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Cell(cell) => vec![cell.clone()],
            Self::List(items) => items.iter().flat_map(Self::cells).collect(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.pad("none"),
            Self::Number(number) => number.fmt(f),
            Self::Bool(holds) => holds.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Fraction(text) | Self::Direction(text) | Self::Text(text) => f.pad(text),
            Self::List(items) => f.pad(&format!("[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", "))),
        }
    }
}

/// `none` is a string, since `null` leaves a layer open.
impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::Fraction(text) if let Ok(decimal) = text.parse::<f64>() => decimal.serialize(serializer),
            Self::Bool(holds) => holds.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}
