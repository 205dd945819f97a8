//! Solutions, as a caller sees them.

use crate::Cell;
use indexmap::IndexMap;
use ninefold_lang::{Answer, LayerKind, LayerValue};
use ninefold_syntax::program::{self, Grid};
use serde::Serialize;
use std::collections::BTreeSet;

/// The value of one layer in a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "WholeLayer"))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Layer {
    /// The shaded cells, in reading order.
    Shading(Vec<Cell>),
    /// A path's cells, in order.
    Path(Vec<Cell>),
    /// A loop's cells, in order. The first is not repeated.
    Loop(Vec<Cell>),
    /// The region of each grid cell in reading order. Regions are numbered from 1 as they first appear.
    Regions(Vec<u32>),
    /// A number for each grid cell, in reading order.
    Numbers(Vec<i64>),
    /// One number.
    Number(i64),
    /// The digits of a group of extra cells.
    ExtraCells(Vec<i64>),
}

/// A value for each layer of a puzzle. The evaluator has accepted it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Solution {
    pub(super) digits: Vec<i64>,
    pub(super) layers: IndexMap<String, Layer>,
    #[serde(skip)]
    code: Option<String>,
    #[serde(skip)]
    pub(crate) answer: Answer,
}

impl Solution {
    /// `answer` must be complete.
    pub(crate) fn new(puzzle: &crate::Puzzle, answer: &Answer) -> Self {
        let (grid, layers) = (&puzzle.program.grid, &puzzle.compiled.layers);
        let digits = numbers(&answer[0]);
        let others = layers.iter().zip(answer).skip(1);
        let layers = others.map(|(layer, value)| (layer.name.clone(), convert(grid, &layer.kind, value))).collect();
        Self { code: solution_code(&puzzle.program, |cell| Some(digits[cell])), digits, layers, answer: answer.clone() }
    }

    /// The grid's digits, in reading order.
    pub fn digits(&self) -> &[i64] {
        &self.digits
    }

    /// Every layer but the digits, with its name.
    pub fn layers(&self) -> impl Iterator<Item = (&str, &Layer)> {
        self.layers.iter().map(|(name, layer)| (name.as_str(), layer))
    }

    /// The solution code, if the puzzle names one. Commas separate its digits unless each is a single figure.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }
}

/// The solution code, if the puzzle names one and each of its cells has a digit.
pub fn solution_code(program: &program::Program, digit: impl Fn(usize) -> Option<i64>) -> Option<String> {
    let code: Vec<_> = program.code.iter().map(|cell| Some(digit(cell.index())?.to_string())).collect::<Option<_>>()?;
    let separator = if code.iter().all(|digit| digit.len() == 1) { "" } else { "," };
    (!code.is_empty()).then(|| code.join(separator))
}

fn numbers(value: &LayerValue) -> Vec<i64> {
    match value {
        LayerValue::Numbers(numbers) => numbers.iter().flatten().copied().collect(),
        _ => Vec::new(),
    }
}

fn convert(grid: &Grid, kind: &LayerKind, value: &LayerValue) -> Layer {
    match (value, kind) {
        (LayerValue::Shading(shaded), _) => {
            Layer::Shading(Cell::all(grid, grid.cells().filter(|cell| shaded[cell.index()] == Some(true))))
        }
        (LayerValue::Path(cells), LayerKind::Loop) => Layer::Loop(Cell::all(grid, cells.iter().copied())),
        (LayerValue::Path(cells), _) => Layer::Path(Cell::all(grid, cells.iter().copied())),
        (LayerValue::Regions(labels), _) => Layer::Regions(labels.clone()),
        (_, LayerKind::Number(_)) => Layer::Number(numbers(value)[0]),
        (_, LayerKind::Digits { .. }) => Layer::ExtraCells(numbers(value)),
        _ => Layer::Numbers(numbers(value)),
    }
}

/// The cells at which two values of one layer differ, in order. For paths and regions, these are the cells beside a
/// step or a border that only one of them has.
pub(crate) fn differing_cells(grid: &Grid, kind: &LayerKind, a: &LayerValue, b: &LayerValue) -> Vec<Cell> {
    fn unequal<T: PartialEq>(a: &[T], b: &[T], first: u32) -> BTreeSet<program::Cell> {
        (first..).zip(a.iter().zip(b)).filter(|(_, (a, b))| a != b).map(|(cell, _)| program::Cell(cell)).collect()
    }
    let cells = match (a, b, kind) {
        (_, _, LayerKind::Number(_)) => BTreeSet::new(),
        (LayerValue::Numbers(a), LayerValue::Numbers(b), LayerKind::Digits { first, .. }) => unequal(a, b, first.0),
        (LayerValue::Numbers(a), LayerValue::Numbers(b), _) => unequal(a, b, 0),
        (LayerValue::Shading(a), LayerValue::Shading(b), _) => unequal(a, b, 0),
        (LayerValue::Path(a), LayerValue::Path(b), _) => {
            let closed = *kind == LayerKind::Loop;
            steps_and_cells(a, closed).symmetric_difference(&steps_and_cells(b, closed)).flatten().copied().collect()
        }
        (LayerValue::Regions(a), LayerValue::Regions(b), _) => {
            let together = |labels: &[u32], x: program::Cell, y: program::Cell| labels[x.index()] == labels[y.index()];
            let differs = |&cell: &_| grid.neighbours(cell).any(|by| together(a, cell, by) != together(b, cell, by));
            grid.cells().filter(differs).collect()
        }
        _ => BTreeSet::new(),
    };
    Cell::all(grid, cells)
}

/// A path's steps without their direction, and each of its cells as a step to itself.
fn steps_and_cells(cells: &[program::Cell], closed: bool) -> BTreeSet<[program::Cell; 2]> {
    let next = cells.iter().skip(1).chain(cells.first().filter(|_| closed));
    cells.iter().zip(next).chain(cells.iter().zip(cells)).map(|(&a, &b)| [a.min(b), a.max(b)]).collect()
}
