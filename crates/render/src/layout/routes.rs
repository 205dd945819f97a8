//! An answer's paths and loops.

use super::canvas::Canvas;
use super::coordinates::CELL;
use super::style::{Brush, Stacking, Tier};
use crate::geometry::{Vec2, unit};
use crate::path::Path;
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::Cell;
use std::collections::HashSet;

/// The colours of a band's edge and its middle.
pub const ROUTES: [(Colour, Colour, &str); 4] = [
    (Colour::rgb(0xb86a04), Colour::rgb(0xffe9a8), "orange"),
    (Colour::rgb(0x7a3fc4), Colour::rgb(0xe9dcfb), "purple"),
    (Colour::rgb(0x12927f), Colour::rgb(0xcdf3e6), "green"),
    (Colour::rgb(0xc2255c), Colour::rgb(0xffdce8), "red"),
];

/// A band that holds the digits, beneath the clues. One that runs into an earlier route is a thin line instead,
/// and one along the grid's lines is a heavy line.
pub fn route(canvas: &mut Canvas, cells: &[Cell], earlier: usize, trodden: &mut HashSet<Cell>) -> &'static str {
    let (edge, middle, words) = ROUTES[earlier % ROUTES.len()];
    let path = canvas.coords.line_through(cells);
    let is_plain = cells.windows(2).all(|step| canvas.coords.grid.adjacent(step[0], step[1]));
    if !cells.iter().all(|&place| canvas.is_cell(place)) {
        canvas.paint(Stacking::plain(Depth::Route), Brush::stroke(edge, 11.0 - 5.0 * (earlier % 2) as f64), &path);
    } else if cells.iter().any(|cell| trodden.contains(cell)) {
        let aside = Vec2::new(1.0, 1.0) * (if earlier % 2 == 1 { 20.0 } else { -20.0 });
        canvas.paint(Stacking::plain(Depth::Route), Brush::stroke(edge, 6.0), &path.map(|point| point + aside));
        cells.iter().for_each(|&cell| canvas.cell(cell).cross(edge));
    } else if !is_plain {
        stepping_stones(canvas, cells, edge, middle);
    } else {
        for brush in [Brush::stroke(edge, 58.0), Brush::stroke(middle, 53.0)] {
            canvas.paint(Stacking { tier: Tier::Line, ..Stacking::plain(Depth::Shading) }, brush, &path);
        }
        cells.iter().for_each(|&cell| canvas.cell(cell).backdrop = middle);
    }
    trodden.extend(cells);
    words
}

/// A band would spill into the cells that it only passes, so each digit gets a disc, and narrow links join those.
/// A jump is a thin line, which is dashed and bowed if it is longer than a knight's move.
fn stepping_stones(canvas: &mut Canvas, cells: &[Cell], edge: Colour, middle: Colour) {
    let (coords, stacking) = (&canvas.coords, Stacking { tier: Tier::Line, ..Stacking::plain(Depth::Shading) });
    let (mut links, mut jumps, mut leaps) = (Vec::new(), Vec::new(), Vec::new());
    for step in cells.windows(2) {
        match coords.way(step[0], step[1]).length() / CELL {
            ..1.5 => links.push(coords.line_through(step)),
            2.1..2.3 => jumps.push(coords.line_through(step)),
            _ => {
                let (from, way) = (coords.centre(step[0]), coords.centre(step[1]) - coords.centre(step[0]));
                let bowed =
                    |share: f64| from + way * share + unit(way).turn_90() * (2.0 * CELL * share * (1.0 - share));
                leaps.push(Path::through(&Vec::from_iter((0..=24).map(|part| bowed(f64::from(part) / 24.0)))));
            }
        }
    }
    let discs: Path = cells.iter().map(|&cell| Path::circle(coords.centre(cell), 31.0)).collect();
    let links: Path = links.into_iter().collect();
    canvas.paint(stacking, Brush::stroke(edge, 4.0), &jumps.into_iter().collect());
    canvas.paint(stacking, Brush { dash: Some([8.0, 10.0]), ..Brush::stroke(edge, 4.0) }, &leaps.into_iter().collect());
    canvas.paint(stacking, Brush::stroke(edge, 5.0), &discs);
    canvas.paint(stacking, Brush::stroke(edge, 23.0), &links);
    canvas.paint(stacking, Brush::stroke(middle, 18.0), &links);
    canvas.paint(stacking, Brush::fill(middle), &discs);
    cells.iter().for_each(|&cell| canvas.cell(cell).backdrop = middle);
}
