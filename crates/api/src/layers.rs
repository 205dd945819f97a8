//! A puzzle's layers, with all that a page needs to offer a tool for each.

use crate::description::names;
use ninefold_core::Item;
use ninefold_lang::{LayerKind, NumberSet};
use ninefold_syntax::program::{Cell, Data, Grid};
use serde::Serialize;
use std::collections::HashSet;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Layer {
    name: String,
    #[serde(flatten)]
    kind: Kind,
}

/// `steps` are pairs of cells, or of corners. `range` has the lowest number and the highest, and `values` lists them
/// unless they are too many.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    Extra,
    Shading,
    Path { steps: Vec<Vec<String>> },
    Loop { steps: Vec<Vec<String>> },
    Regions,
    Number { values: Vec<i64>, range: (i64, i64) },
    Numbers { values: Vec<i64>, range: (i64, i64) },
    Choice { pick: Pick, form: Form, items: Vec<Item> },
}

/// Just one item; any; any that do not overlap; any edges.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Picking"))]
#[serde(rename_all = "lowercase")]
enum Pick {
    One,
    Some,
    Shapes,
    Walls,
}

/// What tells the items of a choice apart.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Form {
    /// Each is a cell, an edge or a corner of the grid.
    Places,
    /// Each is a different set of the grid's cells.
    Areas,
    /// Nothing on the grid does.
    List,
}

/// The cells that hold no digit. Holes are not among them.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Blanks {
    known: Vec<String>,
    /// Those of which it depends on the solution.
    possible: Vec<String>,
}

impl Layer {
    pub fn new(grid: &Grid, layer: &ninefold_lang::Layer) -> Self {
        let pairs = |steps: &[(Cell, Cell)]| steps.iter().map(|(a, b)| names(grid, [a, b])).collect();
        let listed = |set: &NumberSet| if let NumberSet::Listed(values) = set { values.to_vec() } else { Vec::new() };
        let kind = match &layer.kind {
            LayerKind::Digits { .. } => Kind::Extra,
            LayerKind::Shading => Kind::Shading,
            LayerKind::Path { steps, .. } => Kind::Path { steps: pairs(steps) },
            LayerKind::Loop { steps } => Kind::Loop { steps: pairs(steps) },
            LayerKind::Regions { .. } => Kind::Regions,
            LayerKind::Number(set) => Kind::Number { values: listed(set), range: set.bounds() },
            LayerKind::Numbers(set) => Kind::Numbers { values: listed(set), range: set.bounds() },
            LayerKind::Chosen { items, pick } => Kind::Choice {
                pick: match pick {
                    ninefold_lang::Pick::One => Pick::One,
                    ninefold_lang::Pick::Some => Pick::Some,
                    ninefold_lang::Pick::Shapes => Pick::Shapes,
                    ninefold_lang::Pick::Walls => Pick::Walls,
                },
                form: form(grid, items),
                items: items.iter().map(|item| Item::new(grid, item)).collect(),
            },
        };
        Self { name: layer.name.clone(), kind }
    }
}

fn form(grid: &Grid, items: &[Data]) -> Form {
    let area = |item: &Data| {
        let Data::List(parts) = item else { return None };
        let cell =
            |part: &Data| if let Data::Cell(cell) = *part { Some(cell.0).filter(|&at| at < grid.area()) } else { None };
        let mut cells: Vec<u32> = parts.iter().map(cell).collect::<Option<_>>()?;
        cells.sort_unstable();
        (!cells.is_empty() && cells.is_sorted_by(|a, b| a < b)).then_some(cells)
    };
    if items.iter().all(|item| matches!(item, Data::Cell(place) if grid.group_of(*place).is_none())) {
        Form::Places
    } else if items.iter().filter_map(area).collect::<HashSet<_>>().len() == items.len() {
        Form::Areas
    } else {
        Form::List
    }
}

impl Blanks {
    pub fn new(grid: &Grid, layers: &[ninefold_lang::Layer]) -> Self {
        let mut blanks = Self::default();
        for layer in layers {
            let LayerKind::Digits { first, count } = layer.kind else { continue };
            for (position, cell) in (first.0..first.0 + count).map(Cell).enumerate() {
                match layer.is_blank(position) {
                    Some(true) if !grid.is_hole(cell) => blanks.known.push(grid.name(cell)),
                    None => blanks.possible.push(grid.name(cell)),
                    Some(_) => {}
                }
            }
        }
        blanks
    }
}
