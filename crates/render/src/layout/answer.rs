//! An answer's shading, paths, regions, walls, choices and numbers.

use super::canvas::Canvas;
use super::contour;
use super::coordinates::CELL;
use super::digits::ANSWER;
use super::routes::{ROUTES, route};
use super::space::BOTTOM_RIGHT_FIRST;
use super::style::{Brush, Ink, Stacking};
use super::text::Block;
use crate::geometry::Vec2;
use crate::path::Path;
use crate::scene::{Colour, Depth};
use ninefold_syntax::program::Cell;
use std::collections::{BTreeMap, HashSet};

const SHADE: Colour = Colour::rgb(0x33466e).with_alpha(0x48);
/// Further shadings are hatched: the colour, the way that the lines lean, and the words for that.
const HATCHINGS: [(Colour, f64, &str); 2] =
    [(Colour::rgb(0xd9534f), 1.0, "red hatching"), (Colour::rgb(0x2e9e5b), -1.0, "green hatching")];
const BORDERS: [(Colour, f64, &str); 2] =
    [(Colour::rgb(0x17753c), 9.0, "green borders"), (Colour::rgb(0xe0529c), 4.0, "pink borders")];

/// What a solution adds to a puzzle's picture.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// For each cell, extra ones included, as far as they are known.
    pub digits: Vec<Option<i64>>,
    /// The other layers, with their names.
    pub layers: Vec<(String, Layer)>,
    /// What to say beneath the picture.
    pub remark: Option<String>,
}

/// The value of one layer.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Layer {
    /// The shaded cells.
    Shading(Vec<Cell>),
    /// A path's cells or corners in order. A loop ends with its first cell.
    Route(Vec<Cell>),
    /// Each square's region, or 0 if it is in none.
    Regions(Vec<u32>),
    /// The edges that have a wall.
    Walls(Vec<Cell>),
    /// What is chosen, in words, and the cells, edges and corners that it names.
    Choice { text: String, places: Vec<Cell> },
    /// Each grid cell with its number, and the lowest that it could be.
    Numbers { numbers: Vec<(Cell, i64)>, lowest: i64 },
    /// One number.
    Number(i64),
}

/// Draws all but numbers, and gives the notes that a reader needs: a key, wherever a kind of layer comes twice.
pub(super) fn draw(canvas: &mut Canvas, answer: &Answer) -> Vec<String> {
    // Walls look like the borders of regions.
    let borders = Layer::Regions(Vec::new());
    let kind = |layer: &Layer| std::mem::discriminant(if matches!(layer, Layer::Walls(_)) { &borders } else { layer });
    let (mut key, mut trodden) = (Vec::new(), HashSet::new());
    for (index, (name, layer)) in answer.layers.iter().enumerate() {
        let alike = |layers: &[(String, Layer)]| layers.iter().filter(|other| kind(&other.1) == kind(layer)).count();
        let (earlier, is_alone) = (alike(&answer.layers[..index]), alike(&answer.layers) == 1);
        let unless_alone = |look: &str| (!is_alone).then(|| look.to_owned());
        let look = match layer {
            Layer::Shading(cells) => unless_alone(shading(canvas, cells, earlier)),
            Layer::Route(cells) => unless_alone(route(canvas, cells, earlier, &mut trodden)),
            Layer::Regions(labels) => unless_alone(regions(canvas, labels, earlier)),
            Layer::Walls(edges) => unless_alone(walls(canvas, edges, earlier)),
            Layer::Choice { text, places } if places.is_empty() => Some(text.clone()),
            Layer::Choice { text, places } => Some(format!("{text} ({})", chosen(canvas, places, earlier))),
            Layer::Numbers { numbers, lowest } => {
                let rest = left_out(numbers, *lowest).map(|usual| format!(", or else {usual}")).unwrap_or_default();
                Some(format!("small {}numbers{rest}", if is_alone { "" } else { number_look(earlier).1 }))
            }
            Layer::Number(number) => {
                // A list of layers, such as `total1` and `total2`, is one entry.
                let stem = name.trim_end_matches(|figure: char| figure.is_ascii_digit()).replace('_', " ") + ":";
                match key.last_mut().filter(|entry: &&mut String| entry.starts_with(&stem)) {
                    Some(entry) => *entry += &format!(" {number}"),
                    None => key.push(format!("{stem} {number}")),
                }
                None
            }
        };
        key.extend(look.map(|look| format!("{}: {look}", name.replace('_', " "))));
    }
    (!key.is_empty()).then(|| key.join("; ")).into_iter().chain(answer.remark.clone()).collect()
}

fn shading(canvas: &mut Canvas, cells: &[Cell], earlier: usize) -> &'static str {
    let stacking = Stacking::plain(Depth::Shading);
    let Some(earlier) = earlier.checked_sub(1) else {
        canvas.paint(stacking, Brush::fill(SHADE), &contour::patch(&canvas.coords, cells));
        cells.iter().for_each(|&cell| canvas.cell(cell).tint(SHADE));
        return "grey";
    };
    let (colour, lean, words) = HATCHINGS[earlier % HATCHINGS.len()];
    let mut lines = Vec::new();
    for &cell in cells {
        canvas.cell(cell).cross(colour);
        for offset in [-75.0_f64, -50.0, -25.0, 0.0, 25.0, 50.0, 75.0] {
            let (middle, half) =
                (Vec2::new(offset, offset * lean) * 0.5, Vec2::new(1.0, -lean) * ((CELL - offset.abs()) / 2.0));
            lines.push(Path::through(&[middle - half, middle + half].map(|end| canvas.coords.centre(cell) + end)));
        }
    }
    canvas.paint(stacking, Brush::stroke(colour, 2.0), &lines.into_iter().collect());
    words
}

fn walls(canvas: &mut Canvas, edges: &[Cell], earlier: usize) -> &'static str {
    let (colour, width, words) = BORDERS[earlier % BORDERS.len()];
    let path = edges.iter().map(|&edge| canvas.coords.along(edge)).collect();
    canvas.paint(Stacking::plain(Depth::Route), Brush::stroke(colour, width), &path);
    words
}

/// A frame within each chosen cell, and a ring on each chosen edge or corner.
fn chosen(canvas: &mut Canvas, places: &[Cell], earlier: usize) -> &'static str {
    let (colour, _, words) = ROUTES[(earlier + 1) % ROUTES.len()];
    let inset = 7.0 + 6.0 * (earlier % 3) as f64;
    let around = |&place: &Cell| match canvas.is_cell(place) {
        true => contour::joined(&contour::around(&canvas.coords, &[place], inset, false)),
        false => canvas.coords.between(&[place]).into_iter().map(|at| Path::circle(at, 5.0 + inset)).collect(),
    };
    let path = places.iter().map(around).collect();
    canvas.paint(Stacking::plain(Depth::Route), Brush::stroke(colour, 4.5), &path);
    words
}

fn regions(canvas: &mut Canvas, labels: &[u32], earlier: usize) -> &'static str {
    let (colour, width, words) = BORDERS[earlier % BORDERS.len()];
    let mut regions: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
    (0..).zip(labels).for_each(|(cell, &label)| regions.entry(label).or_default().push(Cell(cell)));
    // Borders alone would not tell a shape from the gap that several enclose.
    if regions.remove(&0).is_some_and(|rest| rest.iter().any(|&square| !canvas.coords.grid.is_hole(square))) {
        let (covered, tint) = (Vec::from_iter(regions.values().flatten().copied()), colour.with_alpha(0x22));
        canvas.paint(Stacking::plain(Depth::Shading), Brush::fill(tint), &contour::patch(&canvas.coords, &covered));
        covered.iter().for_each(|&cell| canvas.cell(cell).tint(tint));
    }
    let path =
        regions.values().map(|cells| contour::joined(&contour::around(&canvas.coords, cells, 0.0, true))).collect();
    canvas.paint(Stacking::plain(Depth::Route), Brush::stroke(colour, width), &path);
    words
}

/// The lowest number stands for "nothing here" if most cells have it.
fn left_out(numbers: &[(Cell, i64)], lowest: i64) -> Option<i64> {
    (2 * numbers.iter().filter(|(_, number)| *number == lowest).count() > numbers.len()).then_some(lowest)
}

fn number_look(earlier: usize) -> (Colour, &'static str) {
    [(ANSWER, "blue "), (Colour::rgb(0xb42318), "red "), (Colour::rgb(0x17753c), "green ")][earlier % 3]
}

/// These come after the puzzle's own corner texts, which have the first choice of corner.
pub(super) fn numbers(canvas: &mut Canvas, answer: &Answer) {
    let layers = answer.layers.iter().filter_map(|(_, layer)| match layer {
        Layer::Numbers { numbers, lowest } => Some((numbers, left_out(numbers, *lowest))),
        _ => None,
    });
    for (earlier, (numbers, usual)) in layers.enumerate() {
        let colour = number_look(earlier).0;
        for (cell, number) in numbers.iter().filter(|(_, number)| Some(*number) != usual) {
            let (room, block) = (canvas.cell(*cell), Block::fitted(&number.to_string(), 30.0, (80.0, 30.0)));
            let (space, scale) = room.fit(block.extent(), 10.0, BOTTOM_RIGHT_FIRST);
            let ink = Ink { halo: room.halo_at_edge(colour), ..Ink::new(colour) };
            canvas.add(Stacking::plain(Depth::Digit), block.scaled(scale).figures(space.center(), ink));
        }
    }
}
