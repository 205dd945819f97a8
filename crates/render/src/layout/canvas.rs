//! The scene while it is being laid out.

use super::coordinates::{CELL, Coordinates};
use super::space::CellSpace;
use super::style::{Brush, Ink, Stacking, Tier};
use super::text::Block;
use crate::font;
use crate::geometry::{Point, Rect, grown, overlap};
use crate::path::Path;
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
pub const FAINT_FROM_LEFT: Ink = Ink { anchor: Anchor::Start, ..Ink::new(FAINT) };

pub struct Canvas<'a> {
    program: &'a Program,
    pub coords: Coordinates<'a>,
    pub items: Vec<(Tier, Item)>,
    /// For each cell. Edges and corners have none.
    spaces: Vec<CellSpace>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Canvas<'a> {
    pub fn new(program: &'a Program, marks: &[Mark]) -> Self {
        let coords = Coordinates::new(&program.grid, marks.iter().any(|mark| mark.shape == Shape::OutsideText));
        let spaces = (0..program.grid.cell_count()).map(|cell| CellSpace::new(coords.square(Cell(cell)))).collect();
        Self { program, coords, items: Vec::new(), spaces, warnings: Vec::new() }
    }

    pub fn cell(&mut self, cell: Cell) -> &mut CellSpace {
        &mut self.spaces[cell.index()]
    }

    /// Whether it is a cell, and not an edge or a corner.
    pub fn is_cell(&self, place: Cell) -> bool {
        place.index() < self.spaces.len()
    }

    /// The name of the rule that a mark's clue calls, if it is a plain call.
    pub fn rule_of(&self, mark: &Mark) -> Option<&'a str> {
        let StmtKind::Call { rule, .. } = self.program.clues[mark.clue].stmt.kind else { return None };
        Some(&self.program.rules[rule.0 as usize].name)
    }

    pub fn add(&mut self, Stacking { depth, tier, clue }: Stacking, figures: impl IntoIterator<Item = Figure>) {
        self.items.extend(figures.into_iter().map(|figure| (tier, Item { figure, depth, clue, aside: None })));
    }

    pub fn paint(&mut self, stacking: Stacking, brush: Brush, path: &Path) {
        self.add(stacking, brush.figure(path));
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
        let cells = self.coords.extras.iter().fold(self.coords.area(), |all, &group| all.union(group));
        let drawn = self.items.iter().filter_map(|(_, item)| overlap(item.figure.bounds()?, grown(cells, REACH)));
        let mut bounds = drawn.fold(cells, |all, rect| all.union(rect));
        for line in notes.iter().flat_map(|note| font::wrapped(note, NOTE, cells.x1.max(4.0 * CELL))) {
            let block = Block::line(&line, NOTE);
            let start = Point::new(0.0, bounds.y1 + NOTE);
            self.add(Stacking::plain(Depth::Over), block.figures(start, FAINT_FROM_LEFT));
            bounds = bounds.union(Rect::from_origin_size(start, (block.extent().width, NOTE / 2.0)));
        }
        let bounds = grown(bounds, MARGIN).expand();
        self.items.sort_by_key(|(tier, item)| (item.depth, *tier));
        let named =
            |(cell, room): (u32, &CellSpace)| (self.coords.grid.name(Cell(cell)), [room.square.x0, room.square.y0]);
        let scene = Scene {
            bounds: [bounds.x0, bounds.y0, bounds.width(), bounds.height()],
            cells: (0..)
                .zip(&self.spaces)
                .filter(|(cell, _)| !self.coords.grid.is_hole(Cell(*cell)))
                .map(named)
                .collect(),
            items: self.items.drain(..).map(|(_, item)| item).collect(),
        };
        (scene, std::mem::take(&mut self.warnings))
    }
}
