//! Dashed outlines, and the small texts in the corners of cells.

use super::canvas::Canvas;
use super::contour;
use super::space::TOP_LEFT_FIRST;
use super::style::{Brush, Ink, Stacking, Styled, Tier};
use super::text::Block;
use crate::geometry::{Rect, grown};
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::{Mark, Shape};
use std::cmp::Reverse;
use std::collections::HashMap;

const LABEL: f64 = 24.0;
/// Cages that share a cell lie at different levels, each further in and with its own colour and dashes.
const LEVELS: [(f64, Colour, [f64; 2]); 4] = [
    (8.0, Colour::BLACK, [6.0, 6.5]),
    (14.0, Colour::rgb(0x2563c9), [15.0, 6.0]),
    (19.5, Colour::rgb(0xb45309), [1.0, 5.0]),
    (24.0, Colour::rgb(0x8b36d1), [26.0, 6.0]),
];

pub fn draw(canvas: &mut Canvas, marks: &[&Mark]) {
    let levels = levels(canvas, marks);
    // A corner text belongs to the last outline that its clue drew around its cell.
    let mut enclosing = HashMap::new();
    let mut labels = Vec::new();
    for (mark, &level) in marks.iter().zip(&levels) {
        if mark.shape == Shape::Outline {
            enclosing.extend(mark.cells.iter().map(|&cell| ((mark.clue, cell), (level, mark.colour()))));
        } else if !mark.text.trim().is_empty() {
            labels.push((mark, enclosing.get(&(mark.clue, mark.cells[0])).copied()));
        }
    }
    labels.sort_by_key(|(_, cage)| cage.map_or(LEVELS.len(), |cage| cage.0));

    let mut holes: HashMap<_, Vec<Rect>> = HashMap::new();
    for (mark, cage) in labels {
        let (level, own_colour) = cage.unwrap_or((0, None));
        let (inset, level_colour, _) = LEVELS[level];
        let room = canvas.cell(mark.cells[0]);
        let size = mark.size_or(LABEL);
        // Above a digit there is space for one line at the usual size.
        let height = if room.digit.is_some() { size * 0.8 } else { size.max(30.0) };
        let block = Block::fitted(&mark.text, size, (86.0, height));
        let (space, scale) = room.fit(block.extent(), (inset - 2.0).min(8.5), TOP_LEFT_FIRST);
        let colour = own_colour.and_then(Colour::visible).unwrap_or(level_colour);
        let ink = Ink::of(mark, colour, |colour| room.halo_at_edge(colour));
        canvas.add(Stacking::of(mark, Depth::Over, Tier::Art), block.scaled(scale).figures(space.center(), ink));
        holes.entry(mark.cells[0]).or_default().push(grown(space, 4.0));
    }

    for (mark, &level) in marks.iter().zip(&levels).filter(|(mark, _)| mark.shape == Shape::Outline) {
        let (inset, colour, dash) = LEVELS[level];
        let holes = mark.cells.iter().filter_map(|cell| holes.get(cell)).flat_map(|holes| holes.iter().take(8));
        let lines = holes.copied().fold(contour::around(&canvas.coords, &mark.cells, inset, true), contour::without);
        let brush = Brush { dash: Some(dash), ..Brush::stroke(mark.colour().unwrap_or(colour), mark.size_or(2.0)) };
        canvas.paint(Stacking::of(mark, Depth::Under, Tier::Art), brush.dashed_as(mark), &contour::joined(&lines));
    }
}

/// Larger cages choose first, so that one within another is drawn within it.
fn levels(canvas: &Canvas, marks: &[&Mark]) -> Vec<usize> {
    let mut order: Vec<_> = (0..marks.len()).filter(|&i| marks[i].shape == Shape::Outline).collect();
    order.sort_by_key(|&i| Reverse(marks[i].cells.len()));
    let mut uses = vec![[0; LEVELS.len()]; canvas.coords.grid.cell_count() as usize];
    let mut levels = vec![0; marks.len()];
    for i in order {
        let clashes = |&level: &usize| marks[i].cells.iter().map(|cell| uses[cell.index()][level]).sum::<usize>();
        levels[i] = (0..LEVELS.len()).min_by_key(clashes).unwrap_or(0);
        marks[i].cells.iter().for_each(|cell| uses[cell.index()][levels[i]] += 1);
    }
    levels
}
