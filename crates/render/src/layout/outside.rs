//! Clues beside the grid.

use super::canvas::{Canvas, FAINT, Shelf, Styled, Tier};
use super::lines::dart;
use super::plan::{CELL, step};
use super::words::{Block, Ink};
use crate::path::{Point, Rect};
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::Mark;
use std::collections::{HashMap, HashSet};

const SIZE: f64 = 44.0;
/// No more clues than this are kept apart.
const MOST_TAKEN: usize = 400;

/// A clue that would cover another moves further out along its own line. A slanting one has an arrow to its first cell.
/// If the others come from several rules, each has its rule's name beneath it, since they would look alike.
pub fn draw(canvas: &mut Canvas, marks: &[&Mark]) {
    let spot = |canvas: &Canvas, mark: &Mark| canvas.plan.centre(mark.cells[0]) + step(mark.direction) * CELL;
    let mut crowds: HashMap<_, usize> = HashMap::new();
    marks.iter().for_each(|mark| *crowds.entry(spot(canvas, mark).key()).or_default() += 1);
    let (slanting, straight): (Vec<&Mark>, Vec<_>) = marks.iter().partition(|mark| step(mark.direction).length() > 1.0);
    let is_mixed =
        |marks: &[&Mark]| marks.iter().filter_map(|mark| canvas.rule_of(mark)).collect::<HashSet<_>>().len() > 1;
    let mut taken: Vec<Rect> = Vec::new();
    for (is_slanting, is_mixed, marks) in
        [(true, is_mixed(&slanting), slanting), (false, is_mixed(&straight), straight)]
    {
        for mark in marks {
            let (spot, outward) = (spot(canvas, mark), step(mark.direction));
            let (nearer, size) = match is_slanting {
                true if crowds[&spot.key()] > 1 => (20.0, 27.0),
                true => (6.0, 38.0),
                false => (4.0, SIZE),
            };
            let block = Block::fitted(&mark.text, mark.size_or(size), Point(78.0, 70.0));
            let name = canvas.rule_of(mark).filter(|_| is_mixed).map(|name| name.replace('_', " "));
            let name = name.map(|name| Block::fitted(&name, 16.0, Point(90.0, 34.0)));
            let below = name.as_ref().map_or(Point::default(), |name| name.extent() + Point(0.0, 7.0));
            let space =
                Rect::around(spot - outward * nearer, block.extent().0.max(below.0), block.extent().1 + below.1);
            let gap = if is_slanting { 2.0 } else { 9.0 };
            let is_free = |shift: &Point| !taken.iter().any(|other| other.meets(space.moved(*shift).grown(gap)));
            let shift = (0..200).map(|steps| outward * f64::from(5 * steps)).find(is_free).unwrap_or_default();
            let space = space.moved(shift);
            if taken.len() < MOST_TAKEN {
                taken.push(space);
            }

            let (shelf, ink) = (Shelf::of(mark, Depth::Over, Tier::Art), Ink::of(mark, Colour::BLACK, |_| None));
            canvas.add(shelf, block.figures(space.centre() - Point(0.0, below.1 / 2.0), ink));
            if let Some(name) = name {
                canvas.add(
                    shelf,
                    name.figures(Point(space.centre().0, space.1.1 - name.extent().1 / 2.0), Ink::new(FAINT)),
                );
            }
            if is_slanting {
                let clear = nearer + space.size().0.min(space.size().1) / 2.0 + 5.0;
                let [tail, tip] = [clear.min(35.0), 44.0].map(|distance| spot + shift - outward * distance);
                canvas.add(shelf, dart(tail, tip, ink.fill, 2.5));
            }
        }
    }
}
