//! What a stroke of the pen is meant as: a wall, a cage, an arrow, a line, or a small figure.

use super::spots::{Spot, direction};
use super::{Datum, FILLS_CELL, Form, Look};
use crate::drawing::{Colour, Mark, Point, Stroke};
use crate::grid::{Square, centre, square_at, walk};
use crate::infer::places::chevron;
use crate::infer::routes::{Route, ends, joined, straightened, without_retracing};
use crate::lists::{clusters, grouped};
use crate::puzzle::{Puzzle, Value};
use kurbo::{BezPath, PathEl, Rect, Shape as _};

/// In cell widths, as all lengths here. A point this near one of the grid's lines is on it.
const ON_GRID_LINE: f64 = 0.06;
/// A wall covers more than this of an edge.
const WALL: f64 = 0.55;
/// A line passes this near the middles of its cells, and a cage's outline passes none so near.
const THROUGH: f64 = 0.4;
/// Shorter pieces make a curve, which may graze cells that it does not mean.
const CURVE: f64 = 0.3;
/// A figure up to this size marks one place.
const SMALL: f64 = 1.1;
/// A shorter arrow only points.
const POINTER: f64 = 0.7;
/// Beyond this many cells in lines of one look, comparing them in pairs would take too long.
const MOST_JOINED: usize = 1000;
/// A stroke with more points, or of more parts, is a picture.
const MOST_POINTS: usize = 2000;

pub fn read(puzzle: &Puzzle, marks: &[&Mark], all: &[Mark]) -> Vec<Datum> {
    let (mut data, mut strands) = (Vec::new(), Vec::new());
    for stroke in marks.iter().filter_map(|mark| mark.stroke()) {
        let Some(colour) = stroke.fill.or(stroke.colour) else { continue };
        for points in traces(stroke) {
            match meaning(puzzle, stroke, &points) {
                Meaning::Line(routes) => {
                    let pen = (colour, (stroke.thickness * 100.0) as i64, stroke.dash > 0.0);
                    strands.extend(routes.iter().flat_map(|route| without_retracing(route)).map(|it| (pen, it)));
                }
                Meaning::Other(noun, forms) => {
                    data.extend(forms.into_iter().map(|form| Datum { look: Look::new(colour, noun), form }));
                }
            }
        }
    }
    for ((colour, thickness, is_dashed), strands) in grouped(strands) {
        let look = Look { size: thickness as f64, ..Look::new(colour, if is_dashed { "dashed_line" } else { "line" }) };
        let lines = whole_lines(strands).into_iter().map(|line| from_marked_end(line, colour, all));
        data.extend(lines.map(|line| Datum { look: look.clone(), form: Form::Cells(line) }));
    }
    data
}

enum Meaning {
    /// Strands, which may go on in other strokes.
    Line(Vec<Route>),
    Other(&'static str, Vec<Form>),
}

fn meaning(puzzle: &Puzzle, stroke: &Stroke, points: &[Point]) -> Meaning {
    let bounds = points.iter().fold(Rect::from_points(points[0], points[0]), |bounds, point| bounds.union_pt(*point));
    let (size, last) = (bounds.width().max(bounds.height()), points[points.len() - 1]);
    let is_closed = stroke.fill.is_some() || (points.len() > 3 && last.distance(points[0]) < ON_GRID_LINE);
    let routes = if stroke.fill.is_some() { Vec::new() } else { routes(puzzle, points) };
    let pointer = |at: Point, way| {
        let toward = direction(way);
        let spot = Spot::ahead(puzzle, at, toward).or_else(|| Spot::at(puzzle, at));
        Meaning::Other("pointer", Vec::from_iter(spot.map(|spot| Form::Marked(spot, vec![Value::Direction(toward)]))))
    };
    if stroke.head.is_some() {
        return match size < POINTER || routes.is_empty() {
            true => pointer(bounds.center(), last - points[points.len() - 2]),
            false => Meaning::Other("arrow", routes.into_iter().map(Form::Cells).collect()),
        };
    }
    if let Some((at, way)) = chevron(points) {
        return pointer(at, way);
    }
    if let Some(walls) = walls(puzzle, points).filter(|_| stroke.fill.is_none()) {
        return Meaning::Other("wall", walls.into_iter().map(Form::At).collect());
    }
    let avoids_middles = points.iter().all(|point| centre(square_at(*point)).distance(*point) > THROUGH);
    if is_closed && (stroke.fill.is_some() || avoids_middles) && (size > SMALL || stroke.dash > 0.0) {
        let outline = BezPath::from_iter(
            [PathEl::MoveTo(points[0])]
                .into_iter()
                .chain(points.iter().chain(&points[..1]).map(|it| PathEl::LineTo(*it))),
        );
        let cells = puzzle.grid.squares().filter(|&it| puzzle.has_cell(it) && bounds.contains(centre(it)));
        let cells = Vec::from_iter(cells.filter(|&cell| outline.contains(centre(cell))));
        let noun = if stroke.fill.is_some() { "area" } else { "cage" };
        return Meaning::Other(noun, Vec::from_iter((!cells.is_empty()).then_some(Form::Cells(cells))));
    }
    // A ring around an edge or a corner runs through several cells, but stays off their middles.
    let is_ring = is_closed && size < FILLS_CELL;
    if !routes.is_empty() && !is_ring {
        return Meaning::Line(routes);
    }
    let spot = Spot::at(puzzle, bounds.center()).filter(|_| size <= SMALL);
    Meaning::Other(if is_closed { "shape" } else { "stroke" }, Vec::from_iter(spot.map(Form::At)))
}

/// The points of each part of a stroke, two or more, with its curves cut into short pieces.
fn traces(stroke: &Stroke) -> Vec<Vec<Point>> {
    let mut traces = vec![if stroke.outline.is_empty() { stroke.points.clone() } else { Vec::new() }];
    // An outline is in hundredths of a cell.
    let scaled = |point: Point| (point.to_vec2() / 100.0).to_point();
    kurbo::flatten(BezPath::from_svg(stroke.outline.data()).unwrap_or_default(), 0.5, |element| {
        match (element, traces.last_mut()) {
            (PathEl::MoveTo(point), _) => traces.push(vec![scaled(point)]),
            (PathEl::LineTo(point), Some(trace)) => trace.push(scaled(point)),
            (PathEl::ClosePath, Some(trace)) => trace.extend(trace.first().copied()),
            _ => {}
        }
    });
    let is_picture = traces.iter().map(Vec::len).sum::<usize>() > MOST_POINTS;
    traces.retain(|trace| !is_picture && trace.len() > 1);
    traces
}

/// The stretches of two or more cells that it runs through.
fn routes(puzzle: &Puzzle, points: &[Point]) -> Vec<Route> {
    let is_stop = |&(index, point): &(usize, &Point)| {
        let offset = *point - centre(square_at(*point));
        let is_near = |other: Option<&Point>| other.is_some_and(|other| other.distance(*point) < CURVE);
        let is_on_curve = is_near(points.get(index + 1)) && is_near(points.get(index.wrapping_sub(1)));
        if is_on_curve { offset.length() < THROUGH } else { offset.x.abs().max(offset.y.abs()) < 0.48 }
    };
    let stops = Vec::from_iter(points.iter().enumerate().filter(is_stop).map(|(_, point)| square_at(*point)));
    let squares = walk(&stops).unwrap_or_default();
    squares.split(|&square| !puzzle.has_cell(square)).filter(|route| route.len() > 1).map(Vec::from).collect()
}

/// The edges that it covers, if it keeps to the grid's lines.
fn walls(puzzle: &Puzzle, points: &[Point]) -> Option<Vec<Spot>> {
    let mut walls = Vec::new();
    for pair in points.windows(2) {
        let Rect { x0, y0, x1, y1 } = Rect::from_points(pair[0], pair[1]);
        let line = |a: f64, b: f64| [a, b].iter().all(|it| (it - a.round()).abs() < ON_GRID_LINE).then(|| a.round());
        let (is_level, across, from, to) = match (line(y0, y1), line(x0, x1)) {
            (Some(y), _) => (true, y, x0, x1),
            (_, x) => (false, x?, y0, y1),
        };
        let across = 2 * across.clamp(-100.0, 100.0) as i32;
        let is_covered = |&at: &i32| to.min(f64::from(at + 1)) - from.max(f64::from(at)) > WALL;
        for along in (0..puzzle.grid.longer_side()).filter(is_covered).map(|at| 2 * at + 1) {
            let (down, right) = if is_level { (across, along) } else { (along, across) };
            walls.extend(Spot::between(puzzle, down, right));
        }
    }
    Some(walls)
}

/// Strands of one pen, joined where they meet, and straight on where they cross.
fn whole_lines(strands: Vec<Route>) -> Vec<Route> {
    if strands.iter().map(Vec::len).sum::<usize>() > MOST_JOINED {
        return strands;
    }
    let networks = clusters(strands, |a, b| a.iter().any(|square| b.contains(square)));
    let lines = networks.into_iter().flat_map(|network| {
        let (drawn, straight) = (joined(&network), straightened(&network));
        if drawn.len() > 1 && straight.len() <= drawn.len() { straight } else { drawn }
    });
    lines.collect()
}

/// Starts at the end that has a mark. Of two marks, one in the line's colour goes first, and then an angular one.
fn from_marked_end(mut line: Route, colour: Colour, marks: &[Mark]) -> Route {
    let weight = |end: Square| {
        let shapes = marks.iter().filter_map(Mark::shape).filter(|shape| shape.width.max(shape.height) < FILLS_CELL);
        let here = shapes.filter(|shape| shape.centre.distance(centre(end)) < CURVE);
        here.map(|shape| ([shape.fill, shape.border].contains(&Some(colour)), !shape.is_round())).max()
    };
    let [first, last] = ends(&line).map(weight);
    if last > first {
        line.reverse();
    }
    line
}
