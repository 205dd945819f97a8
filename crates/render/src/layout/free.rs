//! Figures and captions, which say for themselves where they go. They are painted in the order in which they are drawn.

use super::canvas::{Brush, Canvas, Shelf, Styled, Tier};
use super::words::{Block, Ink};
use crate::path::Point;
use crate::scene::{Anchor, Colour, Depth};
use ninefold_syntax::program::{Mark, Shape};

pub fn draw(canvas: &mut Canvas, marks: &[&Mark]) {
    for mark in marks {
        if mark.shape == Shape::Figure { figure(canvas, mark) } else { caption(canvas, mark) }
    }
}

fn figure(canvas: &mut Canvas, mark: &Mark) {
    let Some(path) = canvas.outline_of(mark) else { return };
    let Some(bounds) = path.bounds() else { return };
    let brush = Brush { fill: mark.fill(), ..Brush::stroke(mark.colour().unwrap_or(Colour::BLACK), mark.size_or(2.0)) };
    canvas.paint(Shelf::of(mark, Depth::Under, Tier::Art), brush.dashed_as(mark), &path);
    // Only a fill or a broad stroke could swallow a digit.
    let colours = [brush.fill, brush.stroke.filter(|_| brush.width > 4.0)];
    if let Some(dark) = colours.into_iter().flatten().find(|colour| colour.is_dark()) {
        canvas.plan.cells_under(bounds.grown(brush.width / 2.0)).for_each(|cell| canvas.room(cell).cross(dark));
    }
}

fn caption(canvas: &mut Canvas, mark: &Mark) {
    let anchor = match mark.style.anchor.as_deref() {
        Some("start") => Anchor::Start,
        Some("end") => Anchor::End,
        _ => Anchor::Middle,
    };
    let (at, ink) = (Point(mark.point.0 as f64, mark.point.1 as f64), Ink::of(mark, Colour::BLACK, |_| None));
    let figures = Block::line(&mark.text, mark.size_or(30.0)).figures(at, Ink { anchor, ..ink });
    canvas.add(Shelf::of(mark, Depth::Over, Tier::Art), figures);
}
