//! Texts that fit their space, and the digits in the cells.

use super::answer::Answer;
use super::canvas::{Canvas, Shelf, Styled, Tier};
use crate::font::{self, CAPITAL};
use crate::path::{Point, rounded};
use crate::scene::{Anchor, Colour, Depth, Figure};
use ninefold_syntax::program::{Cell, Mark};

const LEADING: f64 = 1.08;
/// A text shrinks no further to fit, and overflows instead.
const SMALLEST: f64 = 9.0;
/// The digits of an answer, which are not the puzzle's own.
pub const ANSWER: Colour = Colour::rgb(0x1857c4);

/// How a text is painted.
#[derive(Clone, Copy)]
pub struct Ink {
    pub fill: Colour,
    pub halo: Option<Colour>,
    pub anchor: Anchor,
    pub angle: f64,
}

impl Ink {
    pub fn new(fill: Colour) -> Self {
        Self { fill, halo: None, anchor: Anchor::Middle, angle: 0.0 }
    }

    /// What the mark asks for. `halo` says what its colour needs if the mark names none.
    pub fn of(mark: &Mark, usual: Colour, halo: impl FnOnce(Colour) -> Option<Colour>) -> Self {
        let fill = mark.colour().unwrap_or(usual);
        let halo = mark.style.halo.as_ref().map_or_else(|| halo(fill), |named| Colour::parse(named)?.visible());
        Self { halo, angle: mark.angle(), ..Self::new(fill) }
    }
}

/// Lines of text.
pub struct Block {
    pub lines: Vec<String>,
    pub size: f64,
}

impl Block {
    /// Broken only at its own line ends.
    pub fn line(text: &str, size: f64) -> Self {
        Self { lines: text.lines().map(str::to_owned).collect(), size }
    }

    /// Broken at spaces, and made smaller, until it fits.
    pub fn fitted(text: &str, mut size: f64, room: Point) -> Self {
        let longest_word = text.split_whitespace().map(|word| font::width(word, 1.0)).fold(0.0, f64::max);
        size = size.min((room.0 / longest_word - 0.01).max(SMALLEST));
        loop {
            let block = Self { lines: font::wrapped(text, size, room.0), size };
            if block.extent().1 <= room.1 || size <= SMALLEST {
                return block;
            }
            size = (size * 0.92).max(SMALLEST);
        }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { size: self.size * factor, ..self }
    }

    /// Its width, and its height from the top of a digit to the last baseline.
    pub fn extent(&self) -> Point {
        let width = self.lines.iter().map(|line| font::width(line, self.size)).fold(0.0, f64::max);
        Point(width, self.size * (CAPITAL + LEADING * self.lines.len().saturating_sub(1) as f64))
    }

    /// Its lines, with their middle at the height of `at`.
    pub fn figures(&self, at: Point, Ink { fill, halo, anchor, angle }: Ink) -> Vec<Figure> {
        let middle = (self.lines.len() as f64 - 1.0) / 2.0;
        let figure = |(i, line): (usize, &String)| {
            let Point(x, y) = at + Point(0.0, (i as f64 - middle) * LEADING * self.size).turned(angle);
            let [x, y, size] = [x, y, self.size].map(rounded);
            Figure::Text { text: line.clone(), x, y, size, anchor, angle, fill, halo }
        };
        let is_seen = |line: &str| !line.trim().is_empty() && self.size > 0.0 && fill.visible().is_some();
        self.lines.iter().enumerate().filter(|(_, line)| is_seen(line)).map(figure).collect()
    }
}

/// A digit to be drawn, and the mark that gives it.
pub struct Digit<'m> {
    cell: Cell,
    text: String,
    given: Option<&'m Mark>,
}

/// Tells each cell of its digit, so that other things keep out of its way.
pub fn claim_digits<'m>(canvas: &mut Canvas, givens: &[&'m Mark], answer: Option<&Answer>) -> Vec<Digit<'m>> {
    let given = givens.iter().map(|&mark| Digit { cell: mark.cells[0], text: mark.text.clone(), given: Some(mark) });
    let found = (0..).zip(answer.map_or(&[][..], |answer| &answer.digits));
    let found =
        found.filter_map(|(cell, digit)| Some(Digit { cell: Cell(cell), text: (*digit)?.to_string(), given: None }));
    let is_first = |digit: &Digit| {
        let held = &mut canvas.room(digit.cell).digit;
        held.is_none() && held.replace(digit.text.clone()).is_none()
    };
    given.chain(found).filter(is_first).collect()
}

/// The size of a digit. Where some have two figures, all are smaller.
pub fn digit_size(canvas: &Canvas) -> f64 {
    if canvas.plan.grid.highest > 9 || canvas.plan.grid.lowest < 0 { 50.0 } else { 60.0 }
}

pub fn digits(canvas: &mut Canvas, digits: &[Digit]) {
    let usual = digit_size(canvas);
    for Digit { cell, text, given } in digits {
        let room = canvas.room(*cell);
        let (shelf, size, ink) = match given {
            Some(mark) => {
                let ink = Ink::of(mark, Colour::BLACK, |colour| room.halo_in_middle(colour));
                (Shelf::of(mark, Depth::Digit, Tier::Fill), mark.size_or(usual), ink)
            }
            None => (Shelf::plain(Depth::Digit), usual, Ink { halo: room.halo_in_middle(ANSWER), ..Ink::new(ANSWER) }),
        };
        let figures = Block::fitted(text, size, Point(84.0, 84.0)).figures(room.square.centre(), ink);
        canvas.add(shelf, figures);
    }
}
