//! One step of a solve path, drawn over the puzzle's picture: what is known, what it argues from and what it finds.
//!
//! A page has many frames, so they are plain SVG that takes its looks from [`STYLE`] and its letters from the viewer.

use super::coordinates::{CELL, Coordinates};
use crate::geometry::{Point, rounded};
use crate::svg::escaped;
use ninefold_syntax::program::{Cell, Grid, Mark, Shape, Spot};

/// The CSS for frames.
pub const STYLE: &str = "\
svg text{text-anchor:middle;dominant-baseline:central;fill:var(--ink,#1857c4);stroke:#fff;paint-order:stroke;stroke-width:4}
.known{--ink:#1857c4;--pen:#e08a1e}.found{--ink:#0a8a3c;--pen:#0a8a3c;font-weight:700}.supposed{--ink:#b4239c;--pen:#b4239c}
.digit{font-size:60px}.number{font-size:28px}.pencil{font-size:23px;--ink:#444}.former{font-size:17px;--ink:#444}.gone{--ink:#d92d20;font-weight:700}
.strike{stroke:#d92d20;stroke-width:3}.look{fill:#ffc400;opacity:.2}.shaded{fill:#33466e;opacity:.3}.clear{fill:#3dbb6e;opacity:.2}
.step,.sign,.frame,.link{fill:none;stroke:var(--pen)}.step{stroke-width:15}.steps{opacity:.5}.sign{stroke-width:5}.frame{stroke-width:5}
.known .sign{opacity:.5}.border{stroke:var(--ink);stroke-width:9}.joined{stroke:var(--ink);stroke-width:6;opacity:.35}
.link{stroke:#b4239c;stroke-width:4;stroke-dasharray:3 9}.badge{fill:#b4239c}.order{font-size:21px;--ink:#fff;stroke:none}
.hue{opacity:.35}.hue0{fill:#4f9dff}.hue1{fill:#ff9d3c}.hue2{fill:#7ed04b}.hue3{fill:#c06cf0}.hue4{fill:#f2545b}";

/// What a player writes down about a place.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "named as players do")]
pub enum Sign {
    Digit(String),
    /// A number of another layer.
    Number(String),
    Shaded,
    Unshaded,
    Visited,
    Avoided,
    Step,
    NoStep,
    Joined,
    Border,
    /// The cells, edges or corners of a chosen item.
    Chosen,
}

/// A sign, and its cells or corners.
pub type Note = (Sign, Vec<Cell>);

/// What to draw for one step.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// From earlier steps.
    pub known: Vec<Note>,
    /// What this step finds.
    pub found: Vec<Note>,
    /// What follows from a supposition that fails.
    pub supposed: Vec<Note>,
    /// Where to look.
    pub cells: Vec<Cell>,
    /// Candidates, each with whether the step rules it out.
    pub pencil: Vec<(Cell, Vec<(String, bool)>)>,
    /// The lines of a chain: the number of each, and where it is.
    pub order: Vec<(usize, Cell)>,
    /// The cells of each colour.
    pub colours: Vec<Vec<Cell>>,
    /// Pairs of cells that the argument ties together.
    pub links: Vec<[Cell; 2]>,
}

impl Frame {
    /// SVG elements to lay over the picture that these marks make.
    pub fn svg(&self, grid: &Grid, marks: &[Mark]) -> String {
        let coords = &Coordinates::new(grid, marks.iter().any(|mark| mark.shape == Shape::OutsideText));
        let mut svg = wash(coords, "look", &self.cells);
        svg.extend(
            self.colours.iter().enumerate().map(|(hue, cells)| wash(coords, &format!("hue hue{}", hue % 5), cells)),
        );
        let digits =
            |notes: &[Note]| Vec::from_iter(notes.iter().filter(|it| matches!(it.0, Sign::Digit(_))).map(|it| it.1[0]));
        let (found, supposed) = (digits(&self.found), digits(&self.supposed));
        for (class, notes) in [("known", &self.known), ("supposed", &self.supposed), ("found", &self.found)] {
            // Where the supposition is refuted, the finding has the place.
            let is_hidden = |note: &&Note| {
                class == "supposed" && self.found.iter().any(|it| it.1 == note.1 && matches!(it.0, Sign::Digit(_)))
            };
            let mut notes = Vec::from_iter(notes.iter().filter(|note| !is_hidden(note)));
            notes.sort_by_key(|note| matches!(note.0, Sign::Digit(_) | Sign::Number(_)));
            let [steps, rest] = [true, false].map(|are_steps| {
                let some = notes.iter().filter(|note| (note.0 == Sign::Step) == are_steps);
                String::from_iter(some.map(|it| note(coords, it, class == "found")))
            });
            svg += &format!(r#"<g class="{class}"><g class="steps">{steps}</g>{rest}</g>"#);
        }
        svg.extend(self.pencil.iter().map(|(cell, marks)| match found.contains(cell) || supposed.contains(cell) {
            // The argument may rest on the candidates of a cell that it goes on to fill.
            true => {
                text("former", coords.centre(*cell) + (0.0, 38.0), &String::from_iter(marks.iter().map(|it| &*it.0)))
            }
            false => candidates(coords.centre(*cell), marks),
        }));
        svg.extend(
            self.links.iter().map(|&[a, b]| {
                format!(r#"<path class="link" d="M{}L{}"/>"#, at(coords.centre(a)), at(coords.centre(b)))
            }),
        );
        for (index, &(number, cell)) in self.order.iter().enumerate() {
            let earlier = self.order[..index].iter().filter(|other| other.1 == cell).count().min(2);
            let Point { x, y } = coords.centre(cell) + (33.0, 30.0 * earlier as f64 - 33.0);
            svg += &format!(
                r#"<circle class="badge" cx="{x}" cy="{y}" r="15"/>{}"#,
                text("order", Point { x, y }, &number.to_string())
            );
        }
        svg
    }
}

fn at(point: Point) -> String {
    format!("{} {}", rounded(point.x), rounded(point.y))
}

fn text(class: &str, Point { x, y }: Point, text: &str) -> String {
    format!(r#"<text class="{class}" x="{}" y="{}">{}</text>"#, rounded(x), rounded(y), escaped(text))
}

fn squares(coords: &Coordinates, cells: &[Cell], inset: f64) -> String {
    let (cells, side) = (cells.iter().filter(|&&cell| coords.grid.spot(cell) == Spot::Cell), CELL - 2.0 * inset);
    cells
        .map(|&cell| format!("M{}h{side}v{side}h-{side}z", at(coords.square(cell).origin() + (inset, inset))))
        .collect()
}

fn wash(coords: &Coordinates, class: &str, cells: &[Cell]) -> String {
    format!(r#"<path class="{class}" d="{}"/>"#, squares(coords, cells, 0.0))
}

fn note(coords: &Coordinates, (sign, places): &Note, is_new: bool) -> String {
    let path = |class: &str, data: &dyn std::fmt::Display| format!(r#"<path class="{class}" d="{data}"/>"#);
    let Some(centre) = places.first().map(|&first| coords.centre(first)) else { return String::new() };
    let cross = |point: Point| format!("M{}m-9-9l18 18m0-18l-18 18", at(point));
    let corner = if coords.grid.spot(places[0]) == Spot::Cell { centre + (-34.0, 34.0) } else { centre };
    let rim = || if is_new { path("frame", &squares(coords, places, 5.0)) } else { String::new() };
    match sign {
        Sign::Digit(digit) => text("digit", centre, digit),
        Sign::Number(number) => text("number", centre + (32.0, 34.0), number),
        Sign::Shaded => wash(coords, "shaded", places) + &rim(),
        Sign::Unshaded => wash(coords, "clear", places) + &rim(),
        Sign::Visited => format!(r#"<circle class="sign" cx="{}" cy="{}" r="9"/>"#, corner.x, corner.y),
        Sign::Avoided => path("sign", &cross(corner)),
        Sign::Step => path("step", &coords.line_through(places)),
        Sign::NoStep => path("sign", &String::from_iter(coords.between(places).into_iter().map(cross))),
        Sign::Joined => path("joined", &coords.line_through(places)),
        Sign::Border => {
            let along = coords.way(places[0], places[1]).turn_90() / 2.0;
            path(
                "border",
                &String::from_iter(
                    coords.between(places).into_iter().map(|it| format!("M{}L{}", at(it - along), at(it + along))),
                ),
            )
        }
        Sign::Chosen => {
            let (cells, lines): (Vec<Cell>, Vec<Cell>) =
                places.iter().partition(|&&it| coords.grid.spot(it) == Spot::Cell);
            let outline = super::contour::joined(&super::contour::around(coords, &cells, 7.0, false));
            path("frame", &outline)
                + &String::from_iter(lines.into_iter().map(|line| path("border", &coords.along(line))))
        }
    }
}

/// Small digits in rows around a cell's middle.
fn candidates(centre: Point, marks: &[(String, bool)]) -> String {
    let across = if marks.len() > 9 { marks.len().isqrt() + 1 } else { 3 };
    let (rows, pitch) = (marks.len().div_ceil(across), 68.0 / across as f64);
    let mark = |(index, (digit, is_gone)): (usize, &(String, bool))| {
        let (row, width) = (index / across, across.min(marks.len() - index / across * across));
        let offset = |place: usize, count: usize| (place as f64 - (count - 1) as f64 / 2.0) * pitch;
        let point = centre + (offset(index % across, width), offset(row, rows));
        let strike =
            if *is_gone { format!(r#"<path class="strike" d="M{}m-9 9l18-18"/>"#, at(point)) } else { String::new() };
        text(if *is_gone { "pencil gone" } else { "pencil" }, point, digit) + &strike
    };
    marks.iter().enumerate().map(mark).collect()
}
