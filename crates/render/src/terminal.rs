//! A diagram as lines of text. The characters alone carry all the meaning; colour only helps the eye.
//!
//! Cells are separated by *gutters*, numbered from 0 (the frame before the first cell) to the number of cells (the
//! frame after the last). Only the gutters that can hold something take up room.

use std::collections::HashSet;

/// A grid and what lies on it. Cells are numbered from 0 in reading order. Each list with an entry per cell may be
/// left empty.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    /// Rows.
    pub height: usize,
    /// Columns.
    pub width: usize,
    /// Rows and columns of a box.
    pub box_size: Option<(usize, usize)>,
    /// Whether the first and last cell of a row are neighbours.
    pub wraps_horizontally: bool,
    /// Whether the first and last cell of a column are neighbours.
    pub wraps_vertically: bool,
    /// Each cell's number, where it is known.
    pub numbers: Vec<Option<i64>>,
    /// Whether each cell is shaded.
    pub shaded: Vec<bool>,
    /// Each cell's region.
    pub regions: Vec<u32>,
    /// Paths and loops.
    pub routes: Vec<Route>,
    /// The cells to draw attention to.
    pub marked: Vec<usize>,
}

/// A path or a loop.
#[derive(Clone, Debug)]
pub struct Route {
    /// Its cells in order, each a neighbour of the next.
    pub cells: Vec<usize>,
    /// Whether it steps from its last cell back to its first.
    pub closed: bool,
}

impl Route {
    fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        let closing = self.cells.last().zip(self.cells.first()).filter(|_| self.closed);
        self.cells.iter().zip(self.cells.iter().skip(1)).chain(closing).map(|(&from, &to)| (from, to))
    }
}

/// The diagram, as lines of equal width without line ends.
pub fn draw(diagram: &Diagram, colour: bool) -> Vec<String> {
    let layout = Layout::new(diagram);
    let mut lines = Vec::new();
    for row in 0..=diagram.height {
        if layout.has_gutter(Axis::Vertical, row) {
            lines.push(layout.gutter_line(row, Line::new(colour)));
        }
        if row < diagram.height {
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
}

#[derive(Clone, Copy)]
enum Ink {
    Plain,
    Faint,
    Route,
    Shade,
    OnShade,
    Marked,
}

struct Line {
    text: String,
    colour: bool,
}

impl Line {
    fn new(colour: bool) -> Self {
        Self { text: String::new(), colour }
    }

    fn push(&mut self, text: &str, ink: Ink) {
        let code = match ink {
            Ink::Plain => "",
            Ink::Faint => "2",
            Ink::Route => "1;38;5;208",
            Ink::Shade => "38;5;25;48;5;25",
            Ink::OnShade => "1;38;5;231;48;5;25",
            Ink::Marked => "1;38;5;231;48;5;160",
        };
        if self.colour && !code.is_empty() && !text.trim().is_empty() {
            self.text.extend(["\x1b[", code, "m", text, "\x1b[0m"]);
        } else {
            self.text.push_str(text);
        }
    }

    fn repeat(&mut self, glyph: &str, times: usize, ink: Ink) {
        self.push(&glyph.repeat(times), ink);
    }
}

struct Layout<'a> {
    diagram: &'a Diagram,
    /// The width of the longest number.
    figures: usize,
    /// The pairs of cells that a route joins, the smaller first.
    steps: HashSet<(usize, usize)>,
}

impl<'a> Layout<'a> {
    fn new(diagram: &'a Diagram) -> Self {
        let figures = diagram.numbers.iter().flatten().map(|number| number.to_string().len()).max().unwrap_or(1);
        let steps = diagram.routes.iter().flat_map(|route| route.steps()).map(|(a, b)| (a.min(b), a.max(b))).collect();
        Self { diagram, figures, steps }
    }

    fn length(&self, axis: Axis) -> usize {
        if axis == Axis::Horizontal { self.diagram.width } else { self.diagram.height }
    }

    fn is_frame(&self, axis: Axis, gutter: usize) -> bool {
        gutter == 0 || gutter == self.length(axis)
    }

    fn divides_boxes(&self, axis: Axis, gutter: usize) -> bool {
        let side = |(rows, columns)| if axis == Axis::Horizontal { columns } else { rows };
        self.diagram.box_size.is_some_and(|size| gutter.is_multiple_of(side(size)))
    }

    fn has_gutter(&self, axis: Axis, gutter: usize) -> bool {
        let spacious = !self.diagram.routes.is_empty() || !self.diagram.regions.is_empty();
        spacious || self.is_frame(axis, gutter) || self.divides_boxes(axis, gutter)
    }

    /// The cells before and after a gutter in one row or column, unless it is an edge that does not wrap.
    fn across(&self, axis: Axis, gutter: usize, lane: usize) -> Option<(usize, usize)> {
        let (diagram, length) = (self.diagram, self.length(axis));
        let (wraps, first, stride) = match axis {
            Axis::Horizontal => (diagram.wraps_horizontally, lane * diagram.width, 1),
            Axis::Vertical => (diagram.wraps_vertically, lane, diagram.width),
        };
        let cell = |position: usize| first + position % length * stride;
        (wraps || !self.is_frame(axis, gutter)).then(|| (cell(gutter + length - 1), cell(gutter)))
    }

    fn is_crossed(&self, axis: Axis, gutter: usize, lane: usize) -> bool {
        // Two cells that touch both directly and across the wrap are joined directly.
        let roundabout = self.is_frame(axis, gutter) && self.length(axis) <= 2;
        let joined = |(a, b): (usize, usize)| self.steps.contains(&(a.min(b), a.max(b)));
        !roundabout && self.across(axis, gutter, lane).is_some_and(joined)
    }

    fn border(&self, axis: Axis, gutter: usize, lane: usize) -> Border {
        let regions = &self.diagram.regions;
        match self.across(axis, gutter, lane) {
            None if regions.is_empty() => Border::Thin,
            None => Border::Region,
            Some((a, b)) if regions.get(a) != regions.get(b) => Border::Region,
            Some(_) if self.is_frame(axis, gutter) => Border::Wrap,
            Some(_) if self.divides_boxes(axis, gutter) => Border::Thin,
            Some(_) => Border::None,
        }
    }

    fn cell_line(&self, row: usize, mut line: Line) -> String {
        for column in 0..=self.diagram.width {
            if self.has_gutter(Axis::Horizontal, column) {
                let border = self.border(Axis::Horizontal, column, row);
                let crossed = self.is_crossed(Axis::Horizontal, column, row);
                let (glyph, ink) = match (border, crossed) {
                    (_, true) if self.is_frame(Axis::Horizontal, column) => ("┅", Ink::Route),
                    (Border::Region, true) => ("╫", Ink::Route),
                    (_, true) => ("━", Ink::Route),
                    (Border::None, _) => (" ", Ink::Plain),
                    (Border::Wrap, _) => ("┊", Ink::Faint),
                    (Border::Thin, _) => ("│", Ink::Faint),
                    (Border::Region, _) => ("║", Ink::Plain),
                };
                line.push(glyph, ink);
            }
            if column < self.diagram.width {
                self.cell(row, column, &mut line);
            }
        }
        line.text
    }

    fn cell(&self, row: usize, column: usize, line: &mut Line) {
        let cell = row * self.diagram.width + column;
        let shaded = self.diagram.shaded.get(cell) == Some(&true);
        let marked = self.diagram.marked.contains(&cell);
        let margin = |gutter| match (shaded, self.is_crossed(Axis::Horizontal, gutter, row)) {
            (true, _) => ("░", Ink::Shade),
            (false, true) => ("━", Ink::Route),
            (false, false) => (" ", Ink::Plain),
        };
        let number = self.diagram.numbers.get(cell).copied().flatten().map_or(".".into(), |number| number.to_string());
        let ink = match (marked, shaded) {
            (true, _) => Ink::Marked,
            (false, true) => Ink::OnShade,
            (false, false) => Ink::Plain,
        };
        let (left, right) = (margin(column), if marked { ("*", Ink::Marked) } else { margin(column + 1) });
        line.repeat(left.0, 1 + self.figures - number.len(), left.1);
        line.push(&number, ink);
        line.push(right.0, right.1);
    }

    fn gutter_line(&self, gutter: usize, mut line: Line) -> String {
        for column in 0..=self.diagram.width {
            if self.has_gutter(Axis::Horizontal, column) {
                let (glyph, ink) = self.junction(gutter, column);
                line.push(glyph.encode_utf8(&mut [0; 4]), ink);
            }
            if column == self.diagram.width {
                break;
            }
            let (glyph, ink) = match self.border(Axis::Vertical, gutter, column) {
                Border::None => (" ", Ink::Plain),
                Border::Wrap => ("┈", Ink::Faint),
                Border::Thin => ("─", Ink::Faint),
                Border::Region => ("═", Ink::Plain),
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

    /// Where two gutters meet. Region borders win, so that they always read as unbroken outlines.
    fn junction(&self, row: usize, column: usize) -> (char, Ink) {
        // Indexed by the arms present: up 1, down 2, left 4, right 8.
        const THIN: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];
        const DOUBLE: [char; 16] = [' ', '║', '║', '║', '═', '╝', '╗', '╣', '═', '╚', '╔', '╠', '═', '╩', '╦', '╬'];
        let arms = [
            (row > 0).then(|| self.border(Axis::Horizontal, column, row - 1)),
            (row < self.diagram.height).then(|| self.border(Axis::Horizontal, column, row)),
            (column > 0).then(|| self.border(Axis::Vertical, row, column - 1)),
            (column < self.diagram.width).then(|| self.border(Axis::Vertical, row, column)),
        ];
        let arms_of = |kind| (0..4).filter(|&arm| arms[arm] == Some(kind)).map(|arm| 1 << arm).sum::<usize>();
        match (arms_of(Border::Region), arms_of(Border::Thin), arms_of(Border::Wrap)) {
            (0, 0, 0b0011) => ('┊', Ink::Faint),
            (0, 0, 0b1100) => ('┈', Ink::Faint),
            (0, thin, wrap) => (THIN[thin | wrap], Ink::Faint),
            (region, ..) => (DOUBLE[region], Ink::Plain),
        }
    }
}
