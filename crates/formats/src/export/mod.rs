//! Writing other tools' formats.
//!
//! An export never adds or changes a rule. Each is said exactly or is named as omitted, so the digits of every solution
//! of the puzzle solve the export, and if no rule is omitted the two have the same solutions.

mod arguments;
mod canvas;
mod fpuzzles;
mod iss;
mod sudokupad;
mod translate;

pub use fpuzzles::fpuzzles;
pub use iss::iss;
pub use sudokupad::sudokupad;

use crate::notes;
use arguments::Arguments;
use ninefold_syntax::Program;
use ninefold_syntax::program::{Call, Calls, Cell, Claim, Data, Grid, Mark, Shape};
use ninefold_syntax::tooling::without_comments;
use serde_json::Value as Json;

/// A puzzle, with what has been worked out of it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The puzzle.
    pub program: &'a Program,
    /// What its clues claim.
    pub calls: &'a Calls,
    /// What they draw.
    pub marks: &'a [Mark],
    /// The rules for players.
    pub rules_text: &'a str,
    /// The rules that an import lost.
    pub unread: &'a [String],
}

/// The digits against which a player is checked, with `None` for an unchecked cell; or why there are none.
pub type Solution = Result<Vec<Option<i64>>, &'static str>;

/// A puzzle in another format.
#[derive(Clone, Debug)]
pub struct Written {
    /// The link or the text.
    pub text: String,
    /// What the format cannot say, each as "what: why".
    pub omitted: Vec<String>,
}

/// A `.nine` text as other people may have it: without the setter's comments. Wordings stay, and so do the notes on
/// what was inferred or is unread, by which a verdict is judged. They are those of `own`, the puzzle's own file.
///
/// `None` if brackets or quotation marks do not match.
pub fn for_others(nine: &str, own: &str) -> Option<String> {
    Some(without_comments(nine)? + &notes::written(&notes::recognised_in(own), &notes::unread_in(own)))
}

/// What rules can know of the puzzle's other clues.
struct Context<'a> {
    grid: &'a Grid,
    /// The library's calls that `every` lists.
    listed: Vec<&'a Call>,
    /// Whether it lists marks or regions too whose places depend on the solution.
    has_open_calls: bool,
}

impl<'a> Context<'a> {
    fn new(source: &Source<'a>) -> Self {
        fn add<'a>(claims: &'a [Claim], listed: &mut Vec<&'a Call>) {
            for claim in claims {
                if let Claim::Call(call) = claim {
                    listed.extend(call.built_in.then_some(call));
                    add(&call.body, listed);
                }
            }
        }
        let mut listed = Vec::new();
        source.calls.clues.iter().for_each(|claims| add(claims, &mut listed));
        let open: Vec<_> = listed.extract_if(.., |call| !arguments::are_plain(call)).collect();
        let is_read =
            |call: &&Call| ["white_dot", "black_dot", "xv", "maximum", "minimum", "jigsaw"].contains(&&*call.rule);
        Context { grid: &source.program.grid, listed, has_open_calls: open.iter().any(is_read) }
    }

    fn every(&self, rule: &str) -> impl Iterator<Item = &'a Call> {
        self.listed.iter().copied().filter(move |call| call.rule == rule)
    }

    fn has(&self, rule: &str) -> bool {
        self.every(rule).next().is_some()
    }

    fn wraps(&self) -> bool {
        self.grid.wraps_horizontally || self.grid.wraps_vertically
    }

    fn digits(&self) -> std::ops::RangeInclusive<i64> {
        self.grid.lowest..=self.grid.highest
    }

    fn is_on_grid(&self, cell: Cell) -> bool {
        cell.0 < self.grid.area()
    }

    /// Whether an argument names an extra cell.
    fn leaves_grid(&self, argument: &Data) -> bool {
        arguments::holds(argument, &|part| matches!(part, Data::Cell(cell) if !self.is_on_grid(*cell)))
    }

    /// Whether two cells of the grid share an edge without the help of a wrap.
    fn touch(&self, a: Cell, b: Cell) -> bool {
        let (from, to) = (self.grid.position(a), self.grid.position(b));
        self.is_on_grid(a.max(b)) && (from.0 - to.0).abs() + (from.1 - to.1).abs() == 1
    }

    /// The grid cut into rectangles of this shape.
    fn tiles(&self, (rows, columns): (u32, u32)) -> Vec<Vec<Cell>> {
        let across = self.grid.width / columns;
        let mut tiles = vec![Vec::new(); (self.grid.height / rows * across) as usize];
        for cell in self.grid.cells() {
            let (row, column) = (cell.0 / self.grid.width, cell.0 % self.grid.width);
            tiles[(row / rows * across + column / columns) as usize].push(cell);
        }
        tiles
    }

    fn rows_and_columns(&self) -> Vec<Vec<Cell>> {
        [self.tiles((1, self.grid.width)), self.tiles((self.grid.height, 1))].concat()
    }

    /// The boxes of the `boxes` setting, whether or not a rule applies to them.
    fn boxes(&self) -> Vec<Vec<Cell>> {
        self.grid.box_size.map(|shape| self.tiles(shape)).unwrap_or_default()
    }

    /// The library's `fixed_regions`.
    fn fixed_regions(&self) -> Vec<Vec<Cell>> {
        let pieces = || self.every("jigsaw").flat_map(|call| call.groups("regions")).collect();
        let has_others = self.has("jigsaw") || self.finds_regions();
        if self.grid.box_size.is_some() && (self.has("sudoku") || !has_others) { self.boxes() } else { pieces() }
    }

    fn finds_regions(&self) -> bool {
        self.has("chaos_construction") || self.has("galaxies")
    }

    /// The regions that a tool should show as its own: the boxes if they hold, or else the first jigsaw's pieces.
    fn main_regions(&self) -> Vec<Vec<Cell>> {
        let mut jigsaws = self.every("jigsaw").map(|call| call.groups("regions"));
        let pieces = || jigsaws.find(|pieces| pieces.iter().flatten().all(|&cell| self.is_on_grid(cell)));
        Some(self.boxes()).filter(|boxes| self.has("sudoku") && !boxes.is_empty()).or_else(pieces).unwrap_or_default()
    }

    /// The cells that an outside clue sees.
    fn sight(&self, call: &Call) -> Vec<Cell> {
        let (start, toward) = (call.cell("start"), call.direction("toward"));
        let next = |&cell: &Cell| self.grid.shift(cell, toward.down.into(), toward.right.into());
        std::iter::successors(Some(start), |cell| next(cell).filter(|&cell| cell != start)).collect()
    }

    fn diagonal(&self, call: &Call) -> Vec<Cell> {
        let (side, falls) = (self.grid.width, call.direction("toward").down == call.direction("toward").right);
        (0..side).map(|row| Cell(row * side + if falls { row } else { side - 1 - row })).collect()
    }
}

/// The cells that have the same place in their regions.
fn disjoint_groups(mut regions: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    regions.iter_mut().for_each(|region| region.sort());
    let group = |place| regions.iter().filter_map(|region: &Vec<Cell>| region.get(place).copied()).collect();
    (0..regions.iter().map(Vec::len).max().unwrap_or(0)).map(group).collect()
}

impl Source<'_> {
    fn marks(&self, shape: Shape) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| mark.shape == shape)
    }

    fn has_fog(&self) -> bool {
        self.marks(Shape::Fog).chain(self.marks(Shape::OutsideFog)).next().is_some()
    }

    /// The omission of shapes that belong to no rule, if there are any.
    fn free_drawing(&self) -> Option<String> {
        let is_free = |mark: &&Mark| {
            self.calls.clues[mark.clue].is_empty()
                && !matches!(mark.shape, Shape::Fog | Shape::Reveal | Shape::OutsideFog)
        };
        self.marks
            .iter()
            .find(is_free)
            .map(|_| "the shapes that are drawn outside any rule: they are not carried over".into())
    }
}

/// JSON as it stands in a link, without the padding, of which `lz_str` writes too much.
fn payload(json: &Json) -> String {
    lz_str::compress_to_base64(json.to_string().as_str()).trim_end_matches('=').to_owned()
}
