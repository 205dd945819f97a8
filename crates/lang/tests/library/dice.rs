//! Random arguments for a rule, and the layers and further clues that they need.

use crate::grid::{Cell, Grid, Line, SLANTING, STRAIGHT, State, Way, nth};
use crate::worlds::World;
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
    pub paths: Vec<&'a [Cell]>,
    pub is_loop: bool,
    pub divisions: Vec<&'a [Vec<Cell>]>,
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
        let (paths, divisions) = (vec![&[][..]], vec![&[][..]]);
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
        let is_first =
            |c: Cell| !(1..=self.height).contains(&(c.0 - way.0)) || !(1..=self.width).contains(&(c.1 - way.1));
        let start = self.pick(self.cells_where(is_first)).unwrap();
        (start, way, self.sight(start, way))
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
        self.paths = self.world.walks().iter().map(Vec::as_slice).filter(|walk| test(walk)).collect();
        needs(!self.paths.is_empty())
    }

    pub fn finds_shading(&mut self) -> Option<()> {
        // With one digit there is only one fill, which leaves time for more shadings.
        needs(self.height * self.width <= MOST_CELLS || self.digit_count() == 1)?;
        self.shadings = 1 << (self.height * self.width);
        Some(())
    }

    /// A shading for a rule that is handed one.
    pub fn shading(&mut self) -> Option<Name> {
        self.text += "find shading: shading\n";
        self.finds_shading().map(|()| Name("shading"))
    }

    pub fn finds_regions(&mut self, test: impl Fn(&[Vec<Cell>]) -> bool) -> Option<()> {
        needs(self.height * self.width <= MOST_CELLS)?;
        self.divisions = self.world.divisions().iter().map(Vec::as_slice).filter(|regions| test(regions)).collect();
        Some(())
    }

    /// Regions of one size, which this gives.
    pub fn finds_equal_regions(&mut self) -> Option<i64> {
        let (area, must_be_houses) = (self.height * self.width, self.world.hidden().is_some());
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

/// A value as a puzzle file has it. An empty text stands for an argument that is left out.
pub trait Written {
    fn written(&self) -> String;
}

/// A layer's name.
pub struct Name(pub &'static str);

macro_rules! written {
    ($($(<$generic:ident>)? for $type:ty: $it:ident => $text:expr;)*) => {
        $(impl $(<$generic: Written>)? Written for $type {
            fn written(&self) -> String {
                let $it = self;
                $text
            }
        })*
    };
}

written! {
    for i64: it => it.to_string();
    for bool: it => it.to_string();
    for &str: it => format!("{it:?}");
    for Name: it => it.0.to_string();
    for Cell: it => format!("r{}c{}", it.0, it.1);
    for Way: it => format!("direction({}, {})", it.0, it.1);
    for Line: it => it.0.as_ref().map_or("p".to_string(), Vec::written);
    <T> for Option<T>: it => it.as_ref().map_or(String::new(), T::written);
    <T> for Vec<T>: it => format!("[{}]", Vec::from_iter(it.iter().map(T::written)).join(", "));
    <T> for BTreeMap<Cell, T>: it => {
        format!("{{{}}}", Vec::from_iter(it.iter().map(|(c, x)| format!("{}: {}", c.written(), x.written()))).join(", "))
    };
}
