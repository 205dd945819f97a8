//! Random arguments for a rule, and the layers and further clues that they need.

use crate::grid::{Cell, Grid, SLANTING, STRAIGHT, Way, nth};
use crate::state::{Line, State};
use crate::worlds::World;
use crate::written::{Name, Part, Written};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::ops::{Deref, RangeInclusive};

pub type Test = Box<dyn Fn(&State) -> bool>;

/// Paths and regions are listed in full, which only small grids allow.
const MOST_CELLS: i64 = 9;

/// What [`Dice::line`] gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    Drawn,
    Path,
    Loop,
}

pub struct Dice<'a> {
    pub world: &'a World,
    random: Rng,
    pub course: Course,
    pub gave_line: bool,
    /// Digits that a rule suggests, if chance would hardly ever obey it.
    pub planted: BTreeMap<Cell, i64>,
    /// The further statements, and what they require.
    pub text: String,
    pub tests: Vec<Test>,
    /// What the layers can be.
    pub shadings: u32,
    pub paths: Vec<Vec<Cell>>,
    pub is_loop: bool,
    pub divisions: Vec<Vec<Vec<Cell>>>,
}

impl Deref for Dice<'_> {
    type Target = Grid;

    fn deref(&self) -> &Grid {
        &self.world.grid
    }
}

/// With `?`, this passes over a grid that the rule is not for.
pub fn needs(test: bool) -> Option<()> {
    test.then_some(())
}

impl<'a> Dice<'a> {
    pub fn new(world: &'a World, random: Rng, course: Course) -> Self {
        let (gave_line, planted, text, tests, is_loop) = Default::default();
        let (paths, divisions) = (vec![Vec::new()], vec![Vec::new()]);
        Dice { world, random, course, gave_line, planted, text, tests, shadings: 1, paths, is_loop, divisions }
    }

    pub fn also(&mut self, statement: String, test: impl Fn(&State) -> bool + 'static) {
        self.text += &(statement + "\n");
        self.tests.push(Box::new(test));
    }

    pub fn flag(&mut self) -> bool {
        self.random.bool()
    }

    pub fn number(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.random.i64(range)
    }

    /// Half of the time, an argument that is left out.
    pub fn maybe(&mut self, range: RangeInclusive<i64>) -> Option<i64> {
        self.flag().then(|| self.number(range))
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.random.choice(Vec::from_iter(items))
    }

    pub fn several<T>(&mut self, counts: RangeInclusive<i64>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.number(counts)).map(|_| make(self)).collect()
    }

    /// So many different ones, in any order.
    pub fn some<T>(&mut self, counts: RangeInclusive<i64>, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.random.shuffle(&mut items);
        items.truncate(self.number(counts) as usize);
        items
    }

    pub fn digit(&mut self) -> i64 {
        self.number(self.digits.clone())
    }

    pub fn digit_set(&mut self) -> Vec<i64> {
        self.some(1..=self.digit_count().max(2) - 1, self.digits.clone())
    }

    pub fn digit_count(&self) -> i64 {
        self.digits.clone().count() as i64
    }

    pub fn total(&mut self) -> i64 {
        self.several(1..=4, Self::digit).iter().sum()
    }

    pub fn product(&mut self) -> i64 {
        self.several(1..=3, Self::digit).iter().product()
    }

    pub fn cell(&mut self) -> Cell {
        self.pick(self.cells()).unwrap()
    }

    pub fn cells_of(&mut self, counts: RangeInclusive<i64>) -> Vec<Cell> {
        self.some(counts, self.cells())
    }

    pub fn group(&mut self) -> Vec<Cell> {
        self.cells_of(1..=4)
    }

    pub fn clues<T>(&mut self, most: i64, mut make: impl FnMut(&mut Self) -> T) -> BTreeMap<Cell, T> {
        self.cells_of(1..=most).into_iter().map(|cell| (cell, make(self))).collect()
    }

    pub fn edge(&mut self) -> (Cell, Cell) {
        let (a, b) = self.pick(self.couples(&STRAIGHT)).unwrap();
        if self.flag() { (a, b) } else { (b, a) }
    }

    /// The first cell and the direction of an outside clue, and all that it sees.
    pub fn outside(&mut self) -> (Cell, Way, Vec<Cell>) {
        let way = self.pick([STRAIGHT, STRAIGHT, SLANTING].concat()).unwrap();
        let is_first = |c: Cell| !self.has(Cell(c.0 - way.0, c.1 - way.1));
        let start = self.pick(self.cells_where(is_first)).unwrap();
        (start, way, self.sight(start, way))
    }

    /// The cells that a genre is played on.
    pub fn part(&mut self) -> Part {
        let all = self.cells().len() as i64;
        match self.number(0..=5) {
            0 => Part::Listed(self.cells_of(all - 3..=all - 1)),
            1 => Part::Listed(self.cells_where(|c| c.1 > 1 || self.width == 1)),
            2 if self.digit_count() > 1 => Part::Without(self.digit()),
            _ => Part::Whole,
        }
    }

    pub fn line(&mut self) -> Option<Line> {
        self.gave_line = true;
        match self.course {
            Course::Drawn => Some(Line(Some(self.cells_of(2..=6)))),
            course => self.declare_path(course == Course::Loop).map(|()| Line(None)),
        }
    }

    /// The same, but a drawn line may come back to a cell.
    pub fn any_line(&mut self) -> Option<Line> {
        let Line(cells) = self.line()?;
        let again = self.number(1..=12);
        Some(Line(cells.map(|cells| cells.iter().copied().chain(nth(&cells, again)).collect())))
    }

    /// A path or a loop for a rule that is handed one.
    pub fn path(&mut self) -> Option<Line> {
        let is_loop = self.flag();
        self.declare_path(is_loop).map(|()| Line(None))
    }

    fn declare_path(&mut self, is_loop: bool) -> Option<()> {
        if is_loop {
            self.text += "find p: loop\n";
            return self.finds_loop();
        }
        let (from, to) = (self.cells_of(1..=2), self.cells_of(1..=2));
        self.text += &format!("find p: path(from: {}, to: {})\n", from.written(), to.written());
        self.finds_path(&from, &to)
    }

    pub fn finds_path(&mut self, from: &[Cell], to: &[Cell]) -> Option<()> {
        self.finds_walks(|walk| from.contains(&walk[0]) && to.contains(&walk[walk.len() - 1]))
    }

    /// A loop starts at its first cell in reading order, and runs either way.
    pub fn finds_loop(&mut self) -> Option<()> {
        let grid = &self.world.grid;
        self.is_loop = true;
        self.finds_walks(|walk| {
            let closes = || grid.neighbours(walk[0]).contains(&walk[walk.len() - 1]);
            walk.len() > 2 && walk.iter().min() == walk.first() && closes()
        })
    }

    fn finds_walks(&mut self, test: impl Fn(&[Cell]) -> bool) -> Option<()> {
        needs(self.height * self.width <= MOST_CELLS)?;
        self.paths = self.world.walks().iter().filter(|walk| test(walk)).cloned().collect();
        needs(!self.paths.is_empty())
    }

    pub fn finds_shading(&mut self) -> Option<()> {
        self.finds_colours(2)
    }

    /// One of so many colours for each cell.
    pub fn finds_colours(&mut self, base: u32) -> Option<()> {
        // With one digit there is only one fill, which leaves time for more shadings.
        needs(self.height * self.width <= MOST_CELLS || self.digit_count() == 1)?;
        self.shadings = base.pow((self.height * self.width) as u32);
        self.tests.push(Box::new(move |s| s.holes.iter().all(|&hole| s.colour(hole, base) == 0)));
        Some(())
    }

    /// A shading for a rule that is handed one.
    pub fn shading(&mut self) -> Option<Name> {
        self.text += "find shading: shading\n";
        self.finds_shading().map(|()| Name("shading"))
    }

    pub fn finds_regions(&mut self, test: impl Fn(&[Vec<Cell>]) -> bool) -> Option<()> {
        needs(self.height * self.width <= MOST_CELLS)?;
        self.divisions = self.world.divisions().iter().filter(|regions| test(regions)).cloned().collect();
        Some(())
    }

    /// Regions of one size, which this gives.
    pub fn finds_equal_regions(&mut self) -> Option<i64> {
        let (area, must_be_houses) = (self.cells().len() as i64, self.world.hidden().is_some());
        let width = self.width;
        let size = self.pick((2..=4).filter(|size| area % size == 0 && (!must_be_houses || *size == width)))?;
        self.finds_regions(|regions| regions.iter().all(|region| region.len() as i64 == size))?;
        self.found_regions_are_houses();
        Some(size)
    }

    /// The world's doublers or the like then come one to a region.
    pub fn found_regions_are_houses(&mut self) {
        if self.world.hidden().is_some() {
            self.tests.push(Box::new(|s| s.regions.iter().all(|region| has_one_special(s, region))));
        }
        if self.world.has("schrodinger_cells") {
            self.tests.push(Box::new(|s| s.regions.iter().all(|region| has_every_digit(s, region))));
        }
    }

    pub fn chaos(&mut self) -> Option<()> {
        let size = self.finds_equal_regions()?;
        self.also(format!("chaos_construction({size})"), |s| s.regions.iter().all(|region| s.differ(region)));
        Some(())
    }

    /// The boxes, or else the pieces of a jigsaw that this adds.
    pub fn fixed_regions(&mut self) -> Option<Vec<Vec<Cell>>> {
        if self.has_boxes && (self.world.has("houses") || self.flag()) {
            return Some(self.boxes());
        }
        let pieces = self.pieces();
        let copy = pieces.clone();
        self.also(format!("jigsaw({})", pieces.written()), move |s| copy.iter().all(|piece| s.differ(piece)));
        Some(pieces)
    }

    /// The cells in groups. Beside doublers or the like, those are the rows, which have one each anyway.
    pub fn pieces(&mut self) -> Vec<Vec<Cell>> {
        let (cells, size) = (self.cells_of(99..=99), self.number(2..=3) as usize);
        if self.world.hidden().is_some() { self.rows() } else { cells.chunks(size).map(<[_]>::to_vec).collect() }
    }
}

fn has_one_special(s: &State, house: &[Cell]) -> bool {
    house.iter().filter(|&&cell| s.fill.is_special[s.index(cell)]).count() == 1
}

fn has_every_digit(s: &State, house: &[Cell]) -> bool {
    s.digits.clone().all(|digit| s.times(house, digit) == 1)
}
