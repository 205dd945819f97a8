//! The squares of an exported document, and the fog on them.

use super::clues::Clues;
use crate::grid::{Frame, Square, name, step};
use ninefold_syntax::program::{Cell, Shape};
use serde_json::{Value as Json, json};
use std::collections::BTreeSet;

/// The grid, with any border around it.
pub struct Canvas<'a> {
    clues: &'a Clues<'a>,
    /// Counted from the grid's own corner.
    frame: Frame,
}

impl<'a> Canvas<'a> {
    pub fn of_grid(clues: &'a Clues<'a>) -> Self {
        Canvas { clues, frame: clues.frame }
    }

    /// SudokuPad's fog lies only on cells, so fog outside the grid needs a border of them.
    pub fn around_fog(clues: &'a Clues<'a>) -> Self {
        let squares = Vec::from_iter(outside_fog(clues).map(|(square, _)| square).chain(clues.frame.squares()));
        Canvas { clues, frame: Frame::around(squares.into_iter()).expect("a grid has cells") }
    }

    /// Its row and column in the document, from 0.
    pub fn place(&self, square: Square) -> Square {
        step(self.frame.origin, square)
    }

    /// Of those cells that lie on the grid.
    pub fn places(&self, cells: &[Cell]) -> Vec<Square> {
        let on_grid = cells.iter().filter(|&&cell| self.clues.is_on_grid(cell));
        on_grid.map(|&cell| self.place(self.clues.square(cell))).collect()
    }

    /// Row by row, what `content` gives for each cell of the grid or square of the border.
    pub fn filled<T>(&self, content: impl Fn(Option<Cell>) -> T) -> Vec<Vec<T>> {
        let cell = |&(row, column): &Square| self.clues.grid.cell((row + 1).into(), (column + 1).into());
        self.frame.tiles((1, self.frame.width)).iter().map(|row| row.iter().map(cell).map(&content).collect()).collect()
    }

    /// The squares of the border that are fogged, each with the cells that light it.
    fn border_fog(&self) -> impl Iterator<Item = (Square, &'a [Cell])> {
        outside_fog(self.clues).filter(|(square, _)| self.frame.contains(*square))
    }

    /// The places that are clear from the start, if there is any fog.
    pub fn lit(&self) -> Option<Vec<Square>> {
        let lights = Vec::from_iter(self.clues.source.marks(Shape::Fog).map(|mark| self.places(&mark.cells)));
        let fogged = BTreeSet::from_iter(self.border_fog().map(|(square, _)| square));
        let is_clear = |&square: &Square| {
            if self.clues.frame.contains(square) { lights.is_empty() } else { !fogged.contains(&square) }
        };
        let clear = self.frame.squares().filter(is_clear).map(|square| self.place(square));
        (!lights.is_empty() || !fogged.is_empty()).then(|| lights.concat().into_iter().chain(clear).collect())
    }

    /// As both SudokuPad and f-puzzles hold them. Any one replaces the usual lighting, which is then spelt out.
    pub fn triggers(&self) -> Vec<Json> {
        let (grid, reveals) = (self.clues.grid, self.clues.source.marks(Shape::Reveal));
        let mut ties = Vec::from_iter(reveals.map(|mark| (self.places(&mark.cells), self.places(&mark.more))));
        if ties.is_empty() && self.border_fog().next().is_some() {
            let block = |cell| Vec::from_iter((0..9).filter_map(|at| grid.shift(cell, at / 3 - 1, at % 3 - 1)));
            ties.extend(grid.cells().map(|cell| (self.places(&[cell]), self.places(&block(cell)))));
        }
        ties.extend(self.border_fog().map(|(square, when)| (self.places(when), vec![self.place(square)])));
        let names = |places: Vec<Square>| String::from_iter(places.into_iter().map(name));
        let trigger = |(when, reveals)| {
            let when = json!({ "type": "cellvalue", "cell": names(when) });
            json!({ "trigger": when, "effect": { "type": "foglight", "cells": names(reveals) } })
        };
        ties.into_iter().filter(|(when, _)| !when.is_empty()).map(trigger).collect()
    }
}

fn outside_fog<'a>(clues: &Clues<'a>) -> impl Iterator<Item = (Square, &'a [Cell])> + use<'a> {
    let marks = clues.source.marks(Shape::OutsideFog);
    marks.map(|mark| ((mark.point.1 as i32 - 1, mark.point.0 as i32 - 1), &mark.cells[..]))
}
