//! Rows, columns and regions, and other groups in which the original tool allows no repeats.

use super::guess::{Guess, Lead};
use super::{Inquiry, Role, cage, stroke};
use crate::canvas::{Cage, CageStyle, Form, Item, Square, cell};
use crate::drawing::{Depth, Point};
use crate::prose::Kind;
use crate::puzzle::{Cell, Clue, Value, call};

impl Inquiry<'_> {
    pub fn houses(&mut self) {
        let givens = std::mem::take(&mut self.puzzle.clues);
        let regions = &self.evidence.regions;
        let cells: Vec<Vec<Cell>> = regions.iter().map(|region| region.iter().copied().map(cell).collect()).collect();
        let (height, width) = (self.puzzle.height, self.puzzle.width);
        let shapes = (2..=height).flat_map(|rows| (2..=width).map(move |columns| (rows, columns)));
        let fits = |&(rows, columns): &(u32, u32)| height % rows == 0 && width % columns == 0;
        self.puzzle.boxes = shapes.filter(fits).find(|&shape| self.puzzle.tiles(shape) == cells);

        let has_room = self.digit_count() >= height.max(width) as usize;
        let has_rows = self.evidence.has_rows && has_room;
        let is_sudoku = has_rows
            && self.puzzle.boxes.is_some()
            && self.take(&Guess::new("rows, columns and boxes", [call!("sudoku")]));
        if !is_sudoku {
            self.puzzle.boxes = None;
            if !(has_rows && self.take(&Guess::new("rows and columns", [call!("rows_and_columns")]))) {
                self.puzzle.unread.push("what holds in rows and columns, where digits seem to repeat".to_owned());
            }
            self.irregular_regions();
        }
        self.puzzle.clues.extend(givens);
        let has_regions = is_sudoku || regions.iter().map(Vec::len).sum::<usize>() == (height * width) as usize;
        for (index, claim) in self.prose.claims.iter().enumerate().filter(|(_, claim)| claim.kind == Kind::Houses) {
            // "Normal Sudoku rules" promise regions, so a grid that has none hides something.
            let wants_regions = claim.says("box region area block") || !claim.says("row latin");
            self.met[index] = claim.is_met_by(self.puzzle) && (has_regions || !wants_regions);
        }
    }

    fn irregular_regions(&mut self) {
        let regions = &self.evidence.regions;
        if regions.is_empty() || self.take(&Guess::new("irregular regions", [call!("jigsaw", &regions[..])])) {
            return;
        }
        self.puzzle.unread.push("the regions, in which the stored solution repeats digits".to_owned());
        let border =
            |region: &Vec<Square>| Item { form: Form::Cage(Cage::heavy(region.clone())), depth: Depth::Over, layer: 0 };
        self.puzzle.drawing.extend(regions.iter().flat_map(|region| border(region).painted()));
    }

    pub fn diagonals(&mut self) {
        let side = f64::from(self.puzzle.width);
        let ends = [("down_right", (0.0, side)), ("up_right", (side, 0.0))];
        let mut drawn = Vec::new();
        for (id, line) in self.unread(stroke).into_iter().filter(|(_, line)| line.head.is_none()) {
            let (Some(first), Some(last)) = (line.points.first(), line.points.last()) else { continue };
            for (toward, (left, right)) in ends {
                let corners = [Point { x: 0.0, y: left }, Point { x: side, y: right }];
                let is_on_it = |point: &Point| (left + (right - left) * point.x / side - point.y).abs() < 0.1;
                // A line from centre to centre may be any other kind, unless the text speaks of diagonals.
                let reach = if self.leads(&[Kind::Diagonal]).is_empty() || line.thickness > 0.1 { 0.3 } else { 0.75 };
                let reaches = |corner: &Point| corner.distance(*first).min(corner.distance(*last)) < reach;
                if corners.iter().all(reaches) && line.points.iter().all(is_on_it) {
                    drawn.push((id, toward, line.colour.is_some_and(|colour| colour.name() == "blue")));
                }
            }
        }
        self.try_leads(Kind::Diagonal, |inquiry, lead| {
            let is_unmarked = drawn.is_empty() && lead.is_sure() && inquiry.can_test && lead.says("both all each two");
            let is_meant = |toward: &&str| is_unmarked || drawn.iter().any(|(_, drawn, _)| drawn == toward);
            let clues = ends
                .map(|(toward, _)| toward)
                .into_iter()
                .filter(is_meant)
                .map(|toward| call!("diagonal", Value::name(toward)));
            let guess = Guess::new("diagonals without repeats", clues).of(drawn.iter().map(|(id, ..)| *id));
            Some(guess.keeping_drawing(is_unmarked || drawn.iter().any(|(.., is_blue)| !is_blue)))
        });
    }

    /// The invisible cages with which the original tool checks diagonals, disjoint groups and the like.
    pub fn hidden_groups(&mut self) {
        self.global(Kind::Disjoint, "disjoint groups", vec![call!("disjoint_groups")]);
        let mut clues = Vec::new();
        for (id, group) in self.unread(cage).into_iter().filter(|(_, cage)| cage.style == CageStyle::Hidden) {
            self.roles[id] = Role::Replaced;
            let is_on_grid = group.squares.iter().all(|square| self.is_on_grid(*square));
            if group.is_distinct && is_on_grid && !self.is_distinct_already(&group.squares) {
                clues.push(call!("no_repeats", &group.squares[..]));
            }
        }
        let guess = Guess::new("unmarked groups without repeats", clues).keeping_drawing(true);
        if !guess.parts.is_empty() && !self.take(&guess) {
            self.refute(guess);
        }
    }

    fn is_distinct_already(&self, squares: &[Square]) -> bool {
        let has = |clue: Clue| self.puzzle.clues.iter().any(|known| known.clone().undrawn() == clue.clone().undrawn());
        let alike = |key: &dyn Fn(&Square) -> i32| squares.iter().all(|square| key(square) == key(&squares[0]));
        let last = self.puzzle.width as i32 - 1;
        let regions = &self.evidence.regions;
        let place = |square: &Square| {
            regions.iter().find_map(|region| region.binary_search(square).ok()).map_or(-1, |place| place as i32)
        };
        (self.puzzle.clues.iter().any(|clue| clue.calls(&["sudoku", "rows_and_columns"]))
            && (alike(&|square| square.0) || alike(&|square| square.1)))
            || regions.iter().any(|region| region == squares)
            || has(call!("extra_region", squares))
            || (squares.iter().all(|(row, column)| row == column) && has(call!("diagonal", Value::name("down_right"))))
            || (squares.iter().all(|(row, column)| row + column == last)
                && has(call!("diagonal", Value::name("up_right"))))
            || (alike(&place) && has(call!("disjoint_groups")))
    }

    /// A rule that is not drawn, if the text or a flag states it.
    pub fn global(&mut self, kind: Kind, name: &str, clues: Vec<Clue>) {
        let guess = || Guess::new(name, clues.clone());
        self.leads(&[kind]).into_iter().for_each(|lead: Lead| _ = self.try_guess(lead, guess()));
    }
}
