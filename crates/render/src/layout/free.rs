//! Figures and captions, which say for themselves where they go. They are painted in the order in which they are drawn.

use super::canvas::Canvas;
use super::style::{Brush, Ink, Stacking, Styled, Tier};
use super::text::Block;
use crate::geometry::{Point, grown};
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
    let brush = Brush::of(mark, mark.size_or(2.0));
    canvas.paint(Stacking::of(mark, Depth::Under, Tier::Art), brush, &path);
    // Only a fill or a broad stroke could swallow a digit.
    let colours = [brush.fill, brush.stroke.filter(|_| brush.width > 4.0)];
    if let Some(dark) = colours.into_iter().flatten().find(|colour| colour.is_dark()) {
        canvas.coords.cells_under(grown(bounds, brush.width / 2.0)).for_each(|cell| canvas.cell(cell).cross(dark));
    }
}

fn caption(canvas: &mut Canvas, mark: &Mark) {
    let is_named = |anchor: &Anchor| mark.style.anchor.as_deref() == Some(anchor.name());
    let anchor = [Anchor::Start, Anchor::End].into_iter().find(is_named).unwrap_or(Anchor::Middle);
    let (at, ink) = (Point::new(mark.point.0 as f64, mark.point.1 as f64), Ink::of(mark, Colour::BLACK, |_| None));
    let figures = Block::line(&mark.text, mark.size_or(30.0)).figures(at, Ink { anchor, ..ink });
    canvas.add(Stacking::of(mark, Depth::Over, Tier::Art), figures);
}
