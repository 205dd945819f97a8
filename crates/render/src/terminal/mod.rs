//! A diagram as lines of text. The characters alone carry all the meaning; colour only helps the eye.
//!
//! Cells are separated by *gutters*, numbered from 0 (the frame before the first cell) to the number of cells (the
//! frame after the last). Only the gutters that can hold something take up room.

mod ink;

use ink::{Ink, Line};
use ninefold_syntax::program::{Cell, Grid, Spot};
use std::collections::HashSet;

/// A grid and what lies on it. Each list with an entry per square may be left empty.
#[derive(Clone, Debug)]
pub struct Diagram<'a> {
    /// The board.
    pub grid: &'a Grid,
    /// What each square shows, where that is known.
    pub labels: Vec<Option<String>>,
    /// The shaded cells.
    pub shaded: Vec<Cell>,
    /// Each square's region, or 0 if it is in none.
    pub regions: Vec<u32>,
    /// The edges that have a wall.
    pub walls: Vec<Cell>,
    /// The steps of paths and loops, between cells or corners. Only those that [`shows_step`] allows are seen.
    pub steps: Vec<(Cell, Cell)>,
    /// The cells to draw attention to.
    pub marked: Vec<Cell>,
}

impl<'a> Diagram<'a> {
    /// With nothing on it.
    pub fn new(grid: &'a Grid) -> Self {
        let (labels, shaded, regions, walls, steps, marked) = Default::default();
        Self { grid, labels, shaded, regions, walls, steps, marked }
    }
}

/// Whether a step can be drawn: between cells that touch, if only at a corner, or along one edge.
pub fn shows_step(grid: &Grid, (from, to): (Cell, Cell)) -> bool {
    let mut diagonal =
        [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().map(|(down, right)| grid.shift(from, down, right));
    grid.adjacent(from, to) || grid.spot(from) == Spot::Cell && diagonal.any(|other| other == Some(to))
}

/// The diagram, as lines of equal width without line ends.
pub fn draw(diagram: &Diagram, colour: bool) -> Vec<String> {
    let layout = Layout::new(diagram);
    let mut lines = Vec::new();
    for row in 0..=layout.length(Axis::Vertical) {
        if layout.has_gutter(Axis::Vertical, row) {
            lines.push(layout.gutter_line(row, Line::new(colour)));
        }
        if row < layout.length(Axis::Vertical) {
            lines.push(layout.cell_line(row, Line::new(colour)));
        }
    }
    lines
}

/// How many terminal columns [`draw`] takes.
pub fn width(diagram: &Diagram) -> usize {
    Layout::new(diagram).gutter_line(0, Line::new(false)).chars().count()
}

/// A direction of travel. A horizontal step crosses the gutter between two columns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Horizontal,
    Vertical,
}

/// What is drawn between two cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Border {
    None,
    Wrap,
    Thin,
    Region,
    /// A path along the lines.
    Fence,
}

struct Layout<'a> {
    diagram: &'a Diagram<'a>,
    grid: &'a Grid,
    /// The width of the longest label.
    figures: usize,
    /// The pairs that a step joins, the smaller first.
    steps: HashSet<(Cell, Cell)>,
}

impl<'a> Layout<'a> {
    fn new(diagram: &'a Diagram) -> Self {
        let figures = diagram.labels.iter().flatten().map(|label| label.chars().count()).fold(1, usize::max);
        let steps = diagram.steps.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        Self { diagram, grid: diagram.grid, figures, steps }
    }

    fn length(&self, axis: Axis) -> u32 {
        if axis == Axis::Horizontal { self.grid.width } else { self.grid.height }
    }

    fn is_frame(&self, axis: Axis, gutter: u32) -> bool {
        gutter == 0 || gutter == self.length(axis)
    }

    /// Whether one of the board's grids has its rim or the side of a box there.
    fn divides_boxes(&self, axis: Axis, gutter: u32, lane: u32) -> bool {
        let along_first = |(down, right)| if axis == Axis::Horizontal { (right, down) } else { (down, right) };
        let (length, breadth) = along_first(self.grid.part_size);
        let side = self.grid.box_size.map_or(length, |size| along_first(size).0);
        self.grid.parts.iter().map(|&(top, left)| along_first((top - 1, left - 1))).any(|(start, first_lane)| {
            (first_lane..first_lane + breadth).contains(&lane)
                && (start..=start + length).contains(&gutter)
                && (gutter - start).is_multiple_of(side)
        })
    }

    fn has_gutter(&self, axis: Axis, gutter: u32) -> bool {
        let Diagram { regions, walls, steps, .. } = self.diagram;
        let lanes = self.grid.height + self.grid.width - self.length(axis);
        !(steps.is_empty() && regions.is_empty() && walls.is_empty())
            || self.is_frame(axis, gutter)
            || (0..lanes).any(|lane| self.divides_boxes(axis, gutter, lane))
    }

    /// What lies so many halves of a cell along and across from where a gutter meets a row or a column.
    fn near(&self, axis: Axis, gutter: u32, lane: u32, (along, across): (i64, i64)) -> Option<Cell> {
        let (along, across) = (2 * i64::from(gutter) + 1 + along, 2 * i64::from(lane) + 2 + across);
        if axis == Axis::Horizontal { self.grid.at_halves(across, along) } else { self.grid.at_halves(along, across) }
    }

    fn has_step(&self, ends: [Option<Cell>; 2]) -> bool {
        matches!(ends, [Some(a), Some(b)] if self.steps.contains(&(a.min(b), a.max(b))))
    }

    fn is_crossed(&self, axis: Axis, gutter: u32, lane: u32) -> bool {
        // Two cells that touch both directly and across the wrap are joined directly.
        let roundabout = self.is_frame(axis, gutter) && self.length(axis) <= 2;
        !roundabout && self.has_step([(-1, 0), (1, 0)].map(|way| self.near(axis, gutter, lane, way)))
    }

    fn border(&self, axis: Axis, gutter: u32, lane: u32) -> Border {
        let near = |way| self.near(axis, gutter, lane, way);
        let region = |cell: Option<Cell>| cell.and_then(|cell| self.diagram.regions.get(cell.index())).unwrap_or(&0);
        match [(-1, 0), (1, 0)].map(near) {
            _ if self.has_step([(0, -1), (0, 1)].map(near)) => Border::Fence,
            _ if near((0, 0)).is_some_and(|edge| self.diagram.walls.contains(&edge)) => Border::Region,
            [a, b] if region(a) != region(b) => Border::Region,
            [Some(_), Some(_)] if self.is_frame(axis, gutter) => Border::Wrap,
            _ if self.divides_boxes(axis, gutter, lane) => Border::Thin,
            _ => Border::None,
        }
    }

    fn cell_line(&self, row: u32, mut line: Line) -> String {
        for column in 0..=self.grid.width {
            if self.has_gutter(Axis::Horizontal, column) {
                let border = self.border(Axis::Horizontal, column, row);
                let crossed = self.is_crossed(Axis::Horizontal, column, row);
                let (glyph, ink) = match (border, crossed) {
                    (_, true) if self.is_frame(Axis::Horizontal, column) => ("┅", Ink::Route),
                    (Border::Region, true) => ("╫", Ink::Route),
                    (Border::Fence, true) => ("╋", Ink::Route),
                    (_, true) => ("━", Ink::Route),
                    (Border::None, _) => (" ", Ink::Plain),
                    (Border::Wrap, _) => ("┊", Ink::Faint),
                    (Border::Thin, _) => ("│", Ink::Faint),
                    (Border::Region, _) => ("║", Ink::Plain),
                    (Border::Fence, _) => ("┃", Ink::Route),
                };
                line.push(glyph, ink);
            }
            if column < self.grid.width {
                self.cell(row, column, &mut line);
            }
        }
        line.text
    }

    fn cell(&self, row: u32, column: u32, line: &mut Line) {
        let cell = Cell(row * self.grid.width + column);
        if self.grid.is_hole(cell) {
            return line.repeat(" ", self.figures + 2, Ink::Plain);
        }
        let (shaded, marked) = (self.diagram.shaded.contains(&cell), self.diagram.marked.contains(&cell));
        let margin = |gutter| match (shaded, self.is_crossed(Axis::Horizontal, gutter, row)) {
            (true, _) => ("░", Ink::Shade),
            (false, true) => ("━", Ink::Route),
            (false, false) => (" ", Ink::Plain),
        };
        let label = self.diagram.labels.get(cell.index()).and_then(Option::as_deref).unwrap_or(".");
        let ink = match (marked, shaded) {
            (true, _) => Ink::Marked,
            (false, true) => Ink::OnShade,
            (false, false) => Ink::Plain,
        };
        let (left, right) = (margin(column), if marked { ("*", Ink::Marked) } else { margin(column + 1) });
        line.repeat(left.0, 1 + self.figures - label.chars().count(), left.1);
        line.push(label, ink);
        line.push(right.0, right.1);
    }

    fn gutter_line(&self, gutter: u32, mut line: Line) -> String {
        for column in 0..=self.grid.width {
            if self.has_gutter(Axis::Horizontal, column) {
                let (glyph, ink) = self.junction(gutter, column);
                line.push(glyph.encode_utf8(&mut [0; 4]), ink);
            }
            if column == self.grid.width {
                break;
            }
            let (glyph, ink) = match self.border(Axis::Vertical, gutter, column) {
                Border::None => (" ", Ink::Plain),
                Border::Wrap => ("┈", Ink::Faint),
                Border::Thin => ("─", Ink::Faint),
                Border::Region => ("═", Ink::Plain),
                Border::Fence => ("━", Ink::Route),
            };
            if self.is_crossed(Axis::Vertical, gutter, column) {
                line.repeat(glyph, self.figures, ink);
                line.push(if self.is_frame(Axis::Vertical, gutter) { "┇" } else { "┃" }, Ink::Route);
                line.push(glyph, ink);
            } else {
                line.repeat(glyph, self.figures + 2, ink);
            }
        }
        line.text
    }

    /// Where two gutters meet. Steps win, and then region borders, so that these read as unbroken.
    fn junction(&self, row: u32, column: u32) -> (char, Ink) {
        // Indexed by the arms present: up 1, down 2, left 4, right 8.
        const THIN: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
        const HEAVY: [char; 16] = [' ', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];
        const DOUBLE: [char; 16] = [' ', '║', '║', '║', '═', '╝', '╗', '╣', '═', '╚', '╔', '╠', '═', '╩', '╦', '╬'];
        let is_crossed =
            |ways: [(i64, i64); 2]| self.has_step(ways.map(|way| self.near(Axis::Vertical, row, column, way)));
        match (is_crossed([(-1, -2), (1, 0)]), is_crossed([(-1, 0), (1, -2)])) {
            (true, true) => return ('╳', Ink::Route),
            (true, false) => return ('╲', Ink::Route),
            (false, true) => return ('╱', Ink::Route),
            (false, false) => {}
        }
        let arms = [
            (row > 0).then(|| self.border(Axis::Horizontal, column, row - 1)),
            (row < self.grid.height).then(|| self.border(Axis::Horizontal, column, row)),
            (column > 0).then(|| self.border(Axis::Vertical, row, column - 1)),
            (column < self.grid.width).then(|| self.border(Axis::Vertical, row, column)),
        ];
        let arms_of = |kind| (0..4).filter(|&arm| arms[arm] == Some(kind)).map(|arm| 1 << arm).sum::<usize>();
        match [Border::Fence, Border::Region, Border::Thin, Border::Wrap].map(arms_of) {
            [0, 0, 0, 0b0011] => ('┊', Ink::Faint),
            [0, 0, 0, 0b1100] => ('┈', Ink::Faint),
            [0, 0, thin, wrap] => (THIN[thin | wrap], Ink::Faint),
            [0, region, ..] => (DOUBLE[region], Ink::Plain),
            [fence, ..] => (HEAVY[fence], Ink::Route),
        }
    }
}
