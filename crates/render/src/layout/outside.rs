//! Clues beside the grid.

use super::canvas::{Canvas, FAINT};
use super::coordinates::{CELL, step};
use super::lines::dart;
use super::style::{Ink, Stacking, Styled, Tier};
use super::text::Block;
use crate::geometry::{Point, Rect, Size, Vec2, grown, key, meets};
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::Mark;
use std::collections::{HashMap, HashSet};

const SIZE: f64 = 44.0;
/// No more clues than this are kept apart.
const MOST_TAKEN: usize = 400;

/// A clue that would cover another moves further out along its own line. A slanting one has an arrow to its first cell.
/// If the others come from several rules, each has its rule's name beneath it, since they would look alike.
pub fn draw(canvas: &mut Canvas, marks: &[&Mark]) {
    let spot = |canvas: &Canvas, mark: &Mark| canvas.coords.centre(mark.cells[0]) + step(mark.direction) * CELL;
    let mut crowds: HashMap<_, usize> = HashMap::new();
    marks.iter().for_each(|mark| *crowds.entry(key(spot(canvas, mark))).or_default() += 1);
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
                true if crowds[&key(spot)] > 1 => (20.0, 27.0),
                true => (6.0, 38.0),
                false => (4.0, SIZE),
            };
            let block = Block::fitted(&mark.text, mark.size_or(size), (78.0, 70.0));
            let name = canvas.rule_of(mark).filter(|_| is_mixed).map(|name| name.replace('_', " "));
            let name = name.map(|name| Block::fitted(&name, 16.0, (90.0, 34.0)));
            let below = name.as_ref().map_or(Size::ZERO, |name| name.extent() + Size::new(0.0, 7.0));
            let extent = (block.extent().width.max(below.width), block.extent().height + below.height);
            let space = Rect::from_center_size(spot - outward * nearer, extent);
            let gap = if is_slanting { 2.0 } else { 9.0 };
            let is_free = |&shift: &Vec2| !taken.iter().any(|&other| meets(other, grown(space + shift, gap)));
            let shift = (0..200).map(|steps| outward * f64::from(5 * steps)).find(is_free).unwrap_or_default();
            let space = space + shift;
            if taken.len() < MOST_TAKEN {
                taken.push(space);
            }

            let (stacking, ink) = (Stacking::of(mark, Depth::Over, Tier::Art), Ink::of(mark, Colour::BLACK, |_| None));
            canvas.add(stacking, block.figures(space.center() - (0.0, below.height / 2.0), ink));
            if let Some(name) = name {
                let at = Point::new(space.center().x, space.y1 - name.extent().height / 2.0);
                canvas.add(stacking, name.figures(at, Ink::new(FAINT)));
            }
            if is_slanting {
                let clear = nearer + space.size().min_side() / 2.0 + 5.0;
                let [tail, tip] = [clear.min(35.0), 44.0].map(|distance| spot + shift - outward * distance);
                canvas.add(stacking, dart(tail, tip, ink.fill, 2.5));
            }
        }
    }
}
