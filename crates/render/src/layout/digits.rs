//! The digits in the cells: the puzzle's own, and an answer's.

use super::canvas::Canvas;
use super::style::{Ink, Stacking, Styled, Tier};
use super::text::Block;
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::{Cell, Mark};

/// The digits of an answer, which are not the puzzle's own.
pub const ANSWER: Colour = Colour::rgb(0x1857c4);

/// A digit to be drawn, and the mark that gives it.
pub struct Digit<'m> {
    cell: Cell,
    text: String,
    given: Option<&'m Mark>,
}

/// Tells each cell of its digit, so that other things keep out of its way.
pub fn claim<'m>(canvas: &mut Canvas, givens: &[&'m Mark], answer: &[Option<i64>]) -> Vec<Digit<'m>> {
    let given = givens.iter().map(|&mark| Digit { cell: mark.cells[0], text: mark.text.clone(), given: Some(mark) });
    let grid = canvas.coords.grid;
    let found = (0..).zip(answer).filter(|(_, digit)| **digit != Some(grid.blank()));
    let found =
        found.filter_map(|(cell, digit)| Some(Digit { cell: Cell(cell), text: grid.symbol((*digit)?), given: None }));
    let is_first = |digit: &Digit| {
        let held = &mut canvas.cell(digit.cell).digit;
        held.is_none() && held.replace(digit.text.clone()).is_none()
    };
    given.chain(found).filter(is_first).collect()
}

/// The size of a digit. Where some have two figures, all are smaller.
pub fn size(canvas: &Canvas) -> f64 {
    let grid = canvas.coords.grid;
    if grid.symbols.is_empty() && (grid.highest > 9 || grid.lowest < 0) { 50.0 } else { 60.0 }
}

pub fn draw(canvas: &mut Canvas, digits: &[Digit]) {
    let usual = size(canvas);
    for Digit { cell, text, given } in digits {
        let room = canvas.cell(*cell);
        let (stacking, size, ink) = match given {
            Some(mark) => {
                let ink = Ink::of(mark, Colour::BLACK, |colour| room.halo_in_middle(colour));
                (Stacking::of(mark, Depth::Digit, Tier::Fill), mark.size_or(usual), ink)
            }
            None => {
                (Stacking::plain(Depth::Digit), usual, Ink { halo: room.halo_in_middle(ANSWER), ..Ink::new(ANSWER) })
            }
        };
        let figures = Block::fitted(text, size, (84.0, 84.0)).figures(room.square.center(), ink);
        canvas.add(stacking, figures);
    }
}
