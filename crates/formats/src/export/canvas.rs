//! The squares of an exported document, and the fog on them.

use super::Source;
use ninefold_syntax::program::{Cell, Grid, Shape};
use serde_json::{Value as Json, json};
use std::ops::RangeInclusive;

/// A row and a column, numbered as the grid's are.
type Square = (i64, i64);

/// The grid, with any border around it.
pub struct Canvas<'a> {
    source: &'a Source<'a>,
    rows: RangeInclusive<i64>,
    columns: RangeInclusive<i64>,
}

impl<'a> Canvas<'a> {
    pub fn of_grid(source: &'a Source<'a>) -> Self {
        let grid = &source.program.grid;
        Canvas { source, rows: 1..=grid.height.into(), columns: 1..=grid.width.into() }
    }

    /// SudokuPad's fog lies only on cells, so fog outside the grid needs a border of them.
    pub fn around_fog(source: &'a Source<'a>) -> Self {
        let widened = |range: RangeInclusive<i64>, to: i64| to.min(*range.start())..=to.max(*range.end());
        source.marks(Shape::OutsideFog).fold(Self::of_grid(source), |Canvas { rows, columns, .. }, mark| Canvas {
            source,
            rows: widened(rows, mark.point.1),
            columns: widened(columns, mark.point.0),
        })
    }

    fn grid(&self) -> &'a Grid {
        &self.source.program.grid
    }

    /// Its row and column in the document, from 0.
    pub fn place(&self, (row, column): Square) -> [i64; 2] {
        [row - self.rows.start(), column - self.columns.start()]
    }

    /// Those of the cells that lie on the grid.
    pub fn places(&self, cells: &[Cell]) -> Vec<[i64; 2]> {
        self.squares_of(cells).into_iter().map(|square| self.place(square)).collect()
    }

    fn squares_of(&self, cells: &[Cell]) -> Vec<Square> {
        cells.iter().filter(|cell| cell.0 < self.grid().area()).map(|&cell| self.grid().position(cell)).collect()
    }

    /// Row by row, what `content` gives for each cell of the grid or square of the border.
    pub fn filled<T>(&self, content: impl Fn(Option<Cell>) -> T) -> Vec<Vec<T>> {
        let row = |row| self.columns.clone().map(|column| content(self.grid().cell(row, column))).collect();
        self.rows.clone().map(row).collect()
    }

    /// The squares of the border that are fogged, each with the cells that light it.
    fn border_fog(&self) -> impl Iterator<Item = (Square, &'a [Cell])> {
        let marks = self.source.marks(Shape::OutsideFog).map(|mark| ((mark.point.1, mark.point.0), &mark.cells[..]));
        marks.filter(|((row, column), _)| self.rows.contains(row) && self.columns.contains(column))
    }

    /// The places that are clear from the start, if there is any fog.
    pub fn lit(&self) -> Option<Vec<[i64; 2]>> {
        let lights = self.source.marks(Shape::Fog).flat_map(|mark| self.squares_of(&mark.cells));
        let fogged = std::collections::BTreeSet::from_iter(self.border_fog().map(|(square, _)| square));
        let has_fog = self.source.marks(Shape::Fog).next().is_some();
        let all = self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column)));
        let clear = all.filter(|&(row, column)| match self.grid().cell(row, column) {
            Some(_) => !has_fog,
            None => !fogged.contains(&(row, column)),
        });
        (has_fog || !fogged.is_empty()).then(|| lights.chain(clear).map(|square| self.place(square)).collect())
    }

    /// As both SudokuPad and f-puzzles hold them. Any one replaces the usual lighting, which is then spelt out.
    pub fn triggers(&self) -> Vec<Json> {
        let reveals = self.source.marks(Shape::Reveal);
        let mut ties = Vec::from_iter(reveals.map(|mark| (self.squares_of(&mark.cells), self.squares_of(&mark.more))));
        if ties.is_empty() && self.border_fog().next().is_some() {
            let block = |cell| Vec::from_iter((0..9).filter_map(|at| self.grid().shift(cell, at / 3 - 1, at % 3 - 1)));
            ties.extend(self.grid().cells().map(|cell| (self.squares_of(&[cell]), self.squares_of(&block(cell)))));
        }
        ties.extend(self.border_fog().map(|(square, when)| (self.squares_of(when), vec![square])));
        let names = |squares: &[Square]| -> String {
            squares.iter().map(|&square| self.place(square)).map(|at| format!("r{}c{}", at[0] + 1, at[1] + 1)).collect()
        };
        let trigger = |(when, reveals): &(Vec<Square>, Vec<Square>)| {
            let when = json!({ "type": "cellvalue", "cell": names(when) });
            json!({ "trigger": when, "effect": { "type": "foglight", "cells": names(reveals) } })
        };
        ties.iter().filter(|(when, _)| !when.is_empty()).map(trigger).collect()
    }
}
