//! The scene while it is being laid out.

use super::plan::{CELL, Plan};
use super::room::Room;
use super::words::{Block, Ink};
use crate::font;
use crate::path::{Path, Point, Rect, rounded};
use crate::scene::{Anchor, Colour, Depth, Figure, Item, Scene};
use ninefold_syntax::program::{Cell, Mark, Shape, StmtKind};
use ninefold_syntax::{Diagnostic, Program};

pub const MARGIN: f64 = 16.0;
/// How far beyond all cells the picture grows for its clues.
const REACH: f64 = 12.0 * CELL;
const MOST_WARNINGS: usize = 20;
const NOTE: f64 = 24.0;
/// For words that belong to the picture rather than to a clue.
pub const FAINT: Colour = Colour::rgb(0x707070);

/// The order of painting within one depth, so that no fill hides a line and no line hides a rim.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Fill,
    Line,
    Rim,
    Art,
}

/// Where in the pile something goes, and whose it is.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub depth: Depth,
    pub tier: Tier,
    pub clue: Option<usize>,
}

impl Shelf {
    /// At the mark's own depth if it names one.
    pub fn of(mark: &Mark, usual: Depth, tier: Tier) -> Self {
        let depth = match mark.style.depth.as_deref() {
            Some("tint") => Depth::Tint,
            Some("under") => Depth::Under,
            Some("over") => Depth::Over,
            _ => usual,
        };
        Self { depth, tier, clue: Some(mark.clue) }
    }

    pub fn plain(depth: Depth) -> Self {
        Self { depth, tier: Tier::Fill, clue: None }
    }
}

/// How a path is painted.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Brush {
    pub fill: Option<Colour>,
    pub stroke: Option<Colour>,
    pub width: f64,
    /// The lengths of a dash and a gap, without the dash's round ends.
    pub dash: Option<[f64; 2]>,
}

impl Brush {
    pub fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), ..Self::default() }
    }

    pub fn stroke(colour: Colour, width: f64) -> Self {
        Self { stroke: Some(colour), width, ..Self::default() }
    }

    /// With the mark's `dash`, if it has one. A dash of 0 is a solid line.
    pub fn dashed_as(self, mark: &Mark) -> Self {
        let pattern = |length: f64| [(length - self.width).max(0.1), length.max(2.0) + self.width];
        Self { dash: mark.style.dash.map_or(self.dash, |length| (length > 0).then(|| pattern(length as f64))), ..self }
    }

    /// Nothing, if it would paint nothing.
    pub fn figure(self, path: &Path) -> Option<Figure> {
        let fill = self.fill.and_then(Colour::visible);
        let stroke = self.stroke.and_then(Colour::visible).filter(|_| self.width > 0.0);
        let dash = self.dash.into_iter().flatten().map(rounded).collect();
        let is_seen = fill.or(stroke).is_some() && !path.0.is_empty();
        is_seen.then(|| Figure::Path { data: path.to_string(), fill, stroke, width: rounded(self.width), dash })
    }
}

/// A mark's options, as layout uses them.
pub trait Styled {
    fn size_or(&self, usual: f64) -> f64;
    fn colour(&self) -> Option<Colour>;
    fn fill(&self) -> Option<Colour>;
    fn angle(&self) -> f64;
}

impl Styled for Mark {
    fn size_or(&self, usual: f64) -> f64 {
        self.style.size.map_or(usual, |size| size as f64)
    }

    fn colour(&self) -> Option<Colour> {
        Colour::parse(self.style.colour.as_ref()?)
    }

    fn fill(&self) -> Option<Colour> {
        Colour::parse(self.style.fill.as_ref()?)
    }

    fn angle(&self) -> f64 {
        self.style.angle.unwrap_or(0) as f64
    }
}

pub struct Canvas<'a> {
    program: &'a Program,
    pub plan: Plan<'a>,
    pub items: Vec<(Tier, Item)>,
    rooms: Vec<Room>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Canvas<'a> {
    pub fn new(program: &'a Program, marks: &[Mark]) -> Self {
        let plan = Plan::new(&program.grid, marks.iter().any(|mark| mark.shape == Shape::OutsideText));
        let rooms = (0..program.grid.cell_count()).map(|cell| Room::new(plan.square(Cell(cell)))).collect();
        Self { program, plan, items: Vec::new(), rooms, warnings: Vec::new() }
    }

    pub fn room(&mut self, cell: Cell) -> &mut Room {
        &mut self.rooms[cell.index()]
    }

    /// The name of the rule that a mark's clue calls, if it is a plain call.
    pub fn rule_of(&self, mark: &Mark) -> Option<&'a str> {
        let StmtKind::Call { rule, .. } = self.program.clues[mark.clue].stmt.kind else { return None };
        Some(&self.program.rules[rule.0 as usize].name)
    }

    pub fn add(&mut self, Shelf { depth, tier, clue }: Shelf, figures: impl IntoIterator<Item = Figure>) {
        self.items.extend(figures.into_iter().map(|figure| (tier, Item { figure, depth, clue, aside: None })));
    }

    pub fn paint(&mut self, shelf: Shelf, brush: Brush, path: &Path) {
        self.add(shelf, brush.figure(path));
    }

    /// A mark's path data, or else a warning.
    pub fn outline_of(&mut self, mark: &Mark) -> Option<Path> {
        let hint = "write SVG path data, such as \"M10 10 L90 10 L50 90 Z\"";
        Path::parse(&mark.text)
            .map_err(|cause| self.warn(mark, format!("this outline is left out: {cause}"), hint))
            .ok()
    }

    pub fn warn(&mut self, mark: &Mark, message: String, hint: &str) {
        if self.warnings.len() < MOST_WARNINGS && self.warnings.iter().all(|earlier| earlier.message != message) {
            self.warnings.push(Diagnostic::warning(mark.span, message).hint(hint));
        }
    }

    /// The scene, with lines of notes beneath everything else.
    pub fn finish(&mut self, notes: &[String]) -> (Scene, Vec<Diagnostic>) {
        let cells = self.plan.extras.iter().fold(self.plan.area(), |all, &group| all.union(group));
        let drawn = self.items.iter().filter_map(|(_, item)| item.figure.bounds()?.common(cells.grown(REACH)));
        let mut bounds = drawn.fold(cells, Rect::union);
        for line in notes.iter().flat_map(|note| font::wrapped(note, NOTE, cells.1.0.max(4.0 * CELL))) {
            let block = Block::line(&line, NOTE);
            let start = Point(0.0, bounds.1.1 + NOTE);
            self.add(Shelf::plain(Depth::Over), block.figures(start, Ink { anchor: Anchor::Start, ..Ink::new(FAINT) }));
            bounds = bounds.union(Rect(start, start + Point(block.extent().0, NOTE / 2.0)));
        }
        let Rect(from, to) = bounds.grown(MARGIN);
        let (left, top) = (from.0.floor(), from.1.floor());
        self.items.sort_by_key(|(tier, item)| (item.depth, *tier));
        let named = |(cell, room): (u32, &Room)| (self.plan.grid.name(Cell(cell)), [room.square.0.0, room.square.0.1]);
        let scene = Scene {
            bounds: [left, top, to.0.ceil() - left, to.1.ceil() - top],
            cells: (0..).zip(&self.rooms).map(named).collect(),
            items: self.items.drain(..).map(|(_, item)| item).collect(),
        };
        (scene, std::mem::take(&mut self.warnings))
    }
}
