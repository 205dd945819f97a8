//! Random values for a `?`.

use super::literal::Literal;
use super::random::Random;
pub use crate::domain::Domain;
use ninefold_syntax::program::{Cell, Direction, Grid, Spot};
use ninefold_syntax::template::Figure;
use std::ops::RangeInclusive;

/// One hole in so many lies near the last one's cells, as the cells of many clues must.
const ANCHOR_ODDS: usize = 2;
/// One number in so many is drawn from the digits alone, which a wide range would seldom hit.
const DIGIT_ODDS: usize = 2;
/// One step in so many may be diagonal. Most clues want orthogonal neighbours.
const DIAGONAL_ODDS: usize = 4;

/// Draws the values of one clue, which tend to lie near each other.
pub struct Sampler<'a> {
    grid: &'a Grid,
    random: &'a mut Random,
    /// Where the next value with cells should lie.
    anchor: Option<Cell>,
    /// The cells drawn so far.
    taken: Vec<Cell>,
}

/// How often a draw is repeated to avoid a cell that is taken.
const REDRAWS: usize = 8;

impl<'a> Sampler<'a> {
    pub fn new(grid: &'a Grid, random: &'a mut Random, anchor: Option<Cell>) -> Self {
        Self { grid, random, anchor: anchor.map(|place| cell_at(grid, place)), taken: Vec::new() }
    }

    pub fn draw(&mut self, domain: &Domain) -> Literal {
        let value = match domain {
            Domain::Numbers(numbers) => Literal::Int(self.number(numbers)),
            Domain::Cell => Literal::Cell(self.cell()),
            Domain::Values(values) => self.one_of(values),
            Domain::Shape(figure, sizes) => self.shape(*figure, sizes),
            Domain::Collection { is_map, rounds, parts } => {
                let length = self.random.between(*rounds.start(), *rounds.end()) * parts.len();
                let drawn = parts.iter().cycle().take(length).map(|part| self.draw(part)).collect();
                return if *is_map { Literal::Map(drawn) } else { Literal::List(drawn) };
            }
        };
        let cells = value.cells();
        if let Some(&cell) = self.random.pick(&cells) {
            self.anchor =
                self.random.one_in(ANCHOR_ODDS).then(|| near(self.grid, self.random, cell_at(self.grid, cell)));
            self.taken.extend(cells);
        }
        value
    }

    /// Many numbers in clues are digits, which a wide range would seldom hit.
    fn number(&mut self, numbers: &[i64]) -> i64 {
        let digits =
            numbers.partition_point(|&n| n < self.grid.lowest)..numbers.partition_point(|&n| n <= self.grid.highest);
        let choices = if !digits.is_empty() && self.random.one_in(DIGIT_ODDS) { &numbers[digits] } else { numbers };
        choices[self.random.below(choices.len())]
    }

    fn cell(&mut self) -> Cell {
        let mut cell = self.anchor.unwrap_or_else(|| any_cell(self.grid, self.random));
        for _ in 0..REDRAWS {
            if self.taken.contains(&cell) {
                cell = any_cell(self.grid, self.random);
            }
        }
        cell
    }

    /// An anchor is a grid cell, so extra cells are always in the running.
    fn one_of(&mut self, values: &[Literal]) -> Literal {
        let is_extra = |value: &Literal| matches!(value, Literal::Cell(cell) if self.grid.group_of(*cell).is_some());
        let near = |anchor| {
            let places = [Spot::Cell, Spot::Edge, Spot::Corner].map(|spot| self.grid.touching(anchor, spot)).concat();
            values.iter().filter(|value| places.iter().any(|&place| value.has(place)) || is_extra(value)).collect()
        };
        let at_anchor: Vec<&Literal> = self.anchor.map(near).unwrap_or_default();
        self.random.pick(&at_anchor).copied().unwrap_or_else(|| &values[self.random.below(values.len())]).clone()
    }

    /// It may come out too small, if it runs into itself.
    fn shape(&mut self, figure: Figure, sizes: &RangeInclusive<usize>) -> Literal {
        let mut cells = vec![self.cell()];
        for _ in 1..self.random.between(*sizes.start(), *sizes.end()) {
            match self.random.pick(&grown(self.grid, figure, &cells)) {
                Some(larger) => cells.clone_from(larger),
                None => break,
            }
        }
        Literal::of_cells(&cells)
    }
}

pub fn any_cell(grid: &Grid, random: &mut Random) -> Cell {
    let index = random.below(grid.cells().count());
    grid.cells().nth(index).expect("a grid has cells")
}

/// The place itself if it is a cell, and otherwise the first cell beside that edge or corner.
pub fn cell_at(grid: &Grid, place: Cell) -> Cell {
    grid.touching(place, Spot::Cell)[0]
}

/// A cell that touches this one, most often along a side.
pub fn near(grid: &Grid, random: &mut Random, cell: Cell) -> Cell {
    let around: Vec<Cell> =
        if random.one_in(DIAGONAL_ODDS) { touching(grid, cell).collect() } else { grid.neighbours(cell).collect() };
    random.pick(&around).copied().unwrap_or(cell)
}

fn touching(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::NAMED.iter().filter_map(move |(_, way)| grid.shift(cell, way.down.into(), way.right.into()))
}

/// Each way to add a cell to a shape. An area stays in reading order, and a line grows at either end.
pub fn grown(grid: &Grid, figure: Figure, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let free = |cell: &Cell| !cells.contains(cell);
    if figure == Figure::Area {
        let with = |added: Cell| {
            let (before, after) = cells.split_at(cells.partition_point(|&cell| cell < added));
            [before, &[added], after].concat()
        };
        return cells.iter().flat_map(|&cell| grid.neighbours(cell)).filter(free).map(with).collect();
    }
    let onward = |end: Cell| -> Vec<Cell> {
        let diagonal = touching(grid, end).filter(|&next| figure == Figure::Line && !grid.adjacent(end, next));
        let diagonal = diagonal.filter(|&next| !crosses(grid, [end, next], cells));
        grid.neighbours(end).chain(diagonal).filter(free).collect()
    };
    let after = onward(cells[cells.len() - 1]).into_iter().map(|next| [cells, &[next]].concat());
    after.chain(onward(cells[0]).into_iter().map(|next| [&[next], cells].concat())).collect()
}

/// Whether a diagonal step cuts through a step of the line.
pub fn crosses(grid: &Grid, step: [Cell; 2], line: &[Cell]) -> bool {
    let beside = |cell: &Cell| step.iter().all(|&end| grid.adjacent(end, *cell));
    line.windows(2).any(|other| other.iter().all(beside))
}
