//! What lies between cells: dots, signs and small circles with text.

use super::canvas::Canvas;
use super::coordinates::{CELL, step};
use super::style::{Brush, Ink, Stacking, Styled, Tier};
use super::text::Block;
use super::{emblems, lines, rings};
use crate::geometry::{Point, Rect, Vec2, key, unit};
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::{Mark, Shape};
use std::collections::BTreeMap;

const USUAL_SIZE: f64 = 30.0;

fn size_of(mark: &Mark) -> f64 {
    if mark.shape == Shape::Arrow { USUAL_SIZE } else { mark.size_or(USUAL_SIZE) }
}

fn largest<'m>(marks: impl IntoIterator<Item = &'m &'m Mark>) -> Option<f64> {
    marks.into_iter().map(|mark| size_of(mark)).reduce(f64::max)
}

/// All that one clue draws at a point stays together. Several clues at one point stand in a row, along the edge.
pub fn draw(canvas: &mut Canvas, marks: &[&Mark]) {
    let mut by_point: BTreeMap<_, Vec<&Mark>> = BTreeMap::new();
    for &mark in marks {
        let (x, y) = key(canvas.coords.between(&mark.cells)[0]);
        by_point.entry((y, x)).or_default().push(mark);
    }
    for marks in by_point.values() {
        let groups: Vec<_> = marks.chunk_by(|a, b| a.clue == b.clue).collect();
        let sizes: Vec<_> = groups.iter().map(|group| largest(*group).unwrap_or(0.0) + 4.0).collect();
        let total: f64 = sizes.iter().sum();
        let scale = if groups.len() > 1 { (CELL / total).min(1.0) } else { 1.0 };
        let along = match marks[0].cells[..] {
            [a, b] if canvas.coords.way(a, b).y == 0.0 => Vec2::new(0.0, 1.0),
            [edge] if canvas.coords.grid.halves(edge).0 % 2 == 0 => Vec2::new(0.0, 1.0),
            _ => Vec2::new(1.0, 0.0),
        };
        let mut start = -total / 2.0;
        for (group, size) in groups.into_iter().zip(sizes) {
            for point in canvas.coords.between(&group[0].cells) {
                let centre = point + along * ((start + size / 2.0) * scale);
                draw_group(canvas, group, centre, scale);
                let taken = Rect::from_center_size(centre, (size * scale * 0.8, size * scale * 0.8));
                canvas.coords.cells_under(taken).for_each(|cell| canvas.cell(cell).take(taken));
            }
            start += size;
        }
    }
}

fn draw_group(canvas: &mut Canvas, marks: &[&Mark], centre: Point, scale: f64) {
    let backing =
        largest(marks.iter().filter(|mark| matches!(mark.shape, Shape::Circle | Shape::Square | Shape::Diamond)));
    for mark in marks {
        let size = size_of(mark) * scale;
        let figures = match mark.shape {
            Shape::Text => {
                // A text that is larger than its shape is only backed by it.
                let inside = backing.map(|backing| backing * scale).filter(|&backing| backing > size);
                let room = inside.map_or((2.0 * CELL, CELL), |inside| (inside * 0.74, inside * 0.66));
                let halo = |colour: Colour| (backing.is_none() && colour.is_dark()).then_some(Colour::WHITE);
                Block::fitted(&mark.text, size, room).figures(centre, Ink::of(mark, Colour::BLACK, halo))
            }
            Shape::Icon => {
                let outline = canvas.outline_of(mark);
                Vec::from_iter(outline.and_then(|outline| emblems::icon(mark, &outline, centre, size)))
            }
            Shape::Arrow => {
                let half = unit(step(mark.direction)) * (size / 2.0);
                let colour = mark.colour().unwrap_or(Colour::BLACK);
                Vec::from_iter(lines::dart(centre - half, centre + half, colour, mark.size_or(3.0)))
            }
            _ => Vec::from_iter(Brush::of(mark, 2.2).figure(&rings::path(mark, centre, size))),
        };
        canvas.add(Stacking::of(mark, Depth::Over, Tier::Rim), figures);
    }
}
