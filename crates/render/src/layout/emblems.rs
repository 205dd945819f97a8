//! Icons and texts in cells. They stand in the middle while that is free, and otherwise become badges in corners.

use super::canvas::Canvas;
use super::coordinates::CELL;
use super::digits;
use super::rings::{Rims, by_cell};
use super::space::{DIGIT, TOP_RIGHT_FIRST};
use super::style::{Brush, Ink, Stacking, Styled, Tier};
use super::text::Block;
use crate::geometry::{Point, Rect, Size, Vec2, meets, rounded, turned, union};
use crate::path::Path;
use crate::scene::{Aside, Colour, Depth, Figure};
use ninefold_syntax::program::{Mark, Shape};

const ICON: f64 = 80.0;
/// An icon's stroke, in the units of its own outline.
const STROKE: f64 = 3.0;
/// The most that an icon measures as a badge.
const BADGE: f64 = 33.0;
/// The most that a text measures as a badge.
const TEXT_BADGE: Size = Size::new(80.0, 23.0);

/// Whether it is an icon that is drawn to fit its cell, as a frame is, and so stays where it is.
pub fn is_fitted(mark: &Mark) -> bool {
    mark.shape == Shape::Icon && mark.size_or(ICON) >= CELL
}

/// An icon with neither `fill` nor `colour` is an outline in black. One with only a `fill` has that outline too.
pub fn icon(mark: &Mark, outline: &Path, centre: Point, size: f64) -> Option<Figure> {
    let path = outline.map(|point| centre + turned(point - Point::new(50.0, 50.0), mark.angle()) * (size / 100.0));
    let width = (STROKE * size / 100.0).max(if mark.fill().is_some() { 1.0 } else { 2.0 });
    Brush::of(mark, width).figure(&path)
}

/// A small one in a corner that is taken moves to another.
pub fn draw_fitted(canvas: &mut Canvas, marks: &[&Mark]) {
    for mark in marks {
        let (cell, size) = (mark.cells[0], mark.size_or(ICON));
        let Some(outline) = canvas.outline_of(mark) else { continue };
        let room = canvas.cell(cell);
        let mut centre = room.square.center();
        let Some(drawn) = icon(mark, &outline, centre, size).and_then(|figure| figure.bounds()) else { continue };
        let (is_small, Vec2 { x, y }) = (drawn.size().max_side() <= BADGE, drawn.center() - centre);
        if is_small && x.abs().min(y.abs()) > CELL / 4.0 && !room.is_free(drawn) {
            centre += room.fit(drawn.size(), 5.0, TOP_RIGHT_FIRST).0.center() - drawn.center();
        } else if is_small {
            room.take(drawn);
        } else if mark.style.depth.as_deref() == Some("tint") {
            room.tint(mark.fill().unwrap_or(Colour::NONE));
        } else {
            room.cross(mark.fill().or(mark.colour()).unwrap_or(Colour::BLACK));
        }
        canvas.add(Stacking::of(mark, Depth::Under, Tier::Art), icon(mark, &outline, centre, size));
    }
}

/// The icons and texts that one clue draws in one cell make one emblem, unless that would put text on text.
pub fn draw(canvas: &mut Canvas, marks: &[&Mark], rims: &Rims) {
    for (cell, mut marks) in by_cell(marks) {
        let digit = canvas.cell(cell).digit.clone();
        // A text that looks like the cell's digit is that digit.
        marks.retain(|mark| {
            mark.shape != Shape::Text || mark.style.size.is_some() || Some(&mark.text) != digit.as_ref()
        });
        let belong_together = |a: &&Mark, b: &&Mark| a.clue == b.clue && [a.shape, b.shape] != [Shape::Text; 2];
        let emblems: Vec<_> = marks.chunk_by(belong_together).collect();
        let has_the_middle = digit.is_none() && emblems.len() == 1;
        for parts in emblems {
            let within = rims.get(&(parts[0].clue, cell)).map_or(86.0, |rim| rim.radius * 1.6);
            draw_emblem(canvas, parts, within, has_the_middle);
        }
    }
}

fn draw_emblem(canvas: &mut Canvas, parts: &[&Mark], within: f64, has_the_middle: bool) {
    let (cell, text_size) = (parts[0].cells[0], digits::size(canvas));
    let outlines: Vec<_> =
        parts.iter().map(|mark| if mark.shape == Shape::Icon { canvas.outline_of(mark) } else { None }).collect();
    let name = canvas.coords.grid.name(cell);
    let room = canvas.cell(cell);
    let (middle, is_text) = (room.square.center(), parts.iter().all(|mark| mark.shape == Shape::Text));
    let halo = |colour| if has_the_middle { room.halo_in_middle(colour) } else { room.halo_at_edge(colour) };
    let inks: Vec<_> = parts.iter().map(|mark| Ink::of(mark, Colour::BLACK, halo)).collect();
    let figures = |centre: Point, scale: f64| {
        let part = |((&mark, outline), &ink): ((&&Mark, &Option<Path>), &Ink)| match (mark.shape, outline) {
            (Shape::Text, _) => {
                let block = Block::fitted(&mark.text, mark.size_or(text_size), (within, within));
                block.scaled(scale).figures(centre, ink)
            }
            (_, outline) => {
                outline.iter().filter_map(|outline| icon(mark, outline, centre, mark.size_or(ICON) * scale)).collect()
            }
        };
        parts.iter().zip(&outlines).zip(&inks).map(part).collect::<Vec<_>>()
    };
    let whole = figures(middle, 1.0);
    let Some(drawn) = union(whole.iter().flatten().filter_map(Figure::bounds)) else { return };

    let (mut shown, mut aside, mut depth) = (whole, None, if is_text { Depth::Over } else { Depth::Under });
    if meets(drawn, Rect::from_center_size(middle, DIGIT)) {
        let most = if is_text { TEXT_BADGE } else { Size::new(BADGE, BADGE) };
        let scale = (most.width / drawn.width()).min(most.height / drawn.height()).min(1.0);
        let (space, squeeze) = room.fit(drawn.size() * scale, 3.0, TOP_RIGHT_FIRST);
        let scale = rounded(scale * squeeze);
        let shift = space.center() - drawn.center().to_vec2() * scale;
        if has_the_middle {
            aside = Some(Aside { cell: name, scale, x: rounded(shift.x), y: rounded(shift.y) });
        } else {
            (shown, depth) = (figures(shift + middle.to_vec2() * scale, scale), Depth::Over);
        }
    }
    let first = canvas.items.len();
    for (mark, figures) in parts.iter().zip(shown) {
        canvas.add(Stacking::of(mark, depth, Tier::Art), figures);
    }
    canvas.items[first..].iter_mut().for_each(|(_, item)| item.aside = aside.clone());
}
