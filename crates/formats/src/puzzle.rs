//! A puzzle as importers build it: settings, and calls of the library's rules.

use crate::canvas::Square;
use ninefold_syntax::program::Direction;
use std::ops::RangeInclusive;

/// A cell, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    Grid {
        row: u32,
        column: u32,
    },
    /// `group` is a position in [`Puzzle::extras`].
    Extra {
        group: usize,
        index: u32,
    },
}

impl Cell {
    /// The cell at a position in reading order, on a grid of this width.
    pub fn nth(index: usize, width: u32) -> Cell {
        Cell::Grid { row: index as u32 / width, column: index as u32 % width }
    }
}

/// An argument of a rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Int(i64),
    Cell(Cell),
    Text(String),
    /// Printed as it stands: a direction, `true`, or a defined name.
    Name(String),
    List(Vec<Value>),
    Map(Vec<(Cell, Value)>),
    /// `name: value`.
    Named(&'static str, Box<Value>),
}

impl Value {
    pub fn name(name: &str) -> Value {
        Value::Name(name.to_owned())
    }

    /// The direction of a step to one of the eight cells around.
    pub fn direction(down: i64, right: i64) -> Value {
        let is_it = |way: &Direction| (i64::from(way.down), i64::from(way.right)) == (down, right);
        Value::name(Direction::NAMED.iter().find(|(_, way)| is_it(way)).expect("a step has a direction").0)
    }

    pub fn named(name: &'static str, value: impl Into<Value>) -> Value {
        Value::Named(name, Box::new(value.into()))
    }

    pub fn for_each_cell(&mut self, visit: &mut impl FnMut(&mut Cell)) {
        match self {
            Value::Int(_) | Value::Text(_) | Value::Name(_) => {}
            Value::Cell(cell) => visit(cell),
            Value::List(items) => items.iter_mut().for_each(|item| item.for_each_cell(visit)),
            Value::Map(entries) => entries.iter_mut().for_each(|(cell, _)| visit(cell)),
            Value::Named(_, value) => value.for_each_cell(visit),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Int(number)
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Value {
        Value::Cell(cell)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value> + Clone> From<&[T]> for Value {
    fn from(items: &[T]) -> Value {
        Value::List(items.iter().cloned().map(Into::into).collect())
    }
}

/// Something that holds in every solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    Call(&'static str, Vec<Value>),
    Any(Vec<Clue>),
    All(Vec<Clue>),
    /// A call whose rule holds but is not drawn, because the import keeps the original's picture of it.
    Undrawn(&'static str, Vec<Value>),
    /// A rule's picture without the rule.
    Picture(&'static str, Vec<Value>),
    /// A shape of the language with its arguments. It constrains nothing.
    Draw(&'static str, Vec<Value>),
}

impl Clue {
    /// The same clue without its rules' pictures. Those inside alternatives stay as they are.
    pub fn undrawn(self) -> Clue {
        match self {
            Clue::Call(rule, arguments) => Clue::Undrawn(rule, arguments),
            Clue::All(parts) => Clue::All(parts.into_iter().map(Clue::undrawn).collect()),
            other => other,
        }
    }

    pub fn for_each_call(&mut self, visit: &mut impl FnMut(&mut &'static str, &mut Vec<Value>)) {
        match self {
            Clue::Call(rule, arguments) | Clue::Undrawn(rule, arguments) => visit(rule, arguments),
            Clue::Draw(..) | Clue::Picture(..) => {}
            Clue::Any(parts) | Clue::All(parts) => parts.iter_mut().for_each(|part| part.for_each_call(visit)),
        }
    }

    pub fn for_each_cell(&mut self, visit: &mut impl FnMut(&mut Cell)) {
        self.for_each_call(&mut |_, arguments| arguments.iter_mut().for_each(|value| value.for_each_cell(visit)));
    }

    /// Whether it calls one of these rules, at any depth.
    pub fn calls(&self, rules: &[&str]) -> bool {
        match self {
            Clue::Call(rule, _) | Clue::Undrawn(rule, _) => rules.contains(rule),
            Clue::Draw(..) | Clue::Picture(..) => false,
            Clue::Any(parts) | Clue::All(parts) => parts.iter().any(|part| part.calls(rules)),
        }
    }
}

/// `call!("cage", cells, 10)` is the clue `cage(cells, 10)`.
macro_rules! call {
    ($rule:expr $(, $argument:expr)* $(,)?) => {
        $crate::puzzle::Clue::Call($rule, vec![$($crate::puzzle::Value::from($argument)),*])
    };
}
pub(crate) use call;

/// A group of cells off the grid.
#[derive(Clone, Debug)]
pub struct Extra {
    pub name: String,
    pub count: u32,
    /// Cells in a row, if that is not the grid's width.
    pub width: Option<u32>,
    /// What the setter called it.
    pub label: String,
    /// Whether the file declares it. A group that only mirrors the grid is left out unless a clue names it.
    pub declared: bool,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub title: String,
    pub author: String,
    pub rules: String,
    pub height: u32,
    pub width: u32,
    pub digits: RangeInclusive<i64>,
    /// Rows and columns of a box.
    pub boxes: Option<(u32, u32)>,
    pub extras: Vec<Extra>,
    /// Values that clues refer to by name.
    pub definitions: Vec<(String, Value)>,
    pub clues: Vec<Clue>,
    /// The setter's answer in reading order, with `None` for a cell that is not checked. Empty if there is none.
    pub solution: Vec<Option<i64>>,
    pub fog: Option<Fog>,
    /// What is drawn beside the clues' own pictures, bottom to top.
    pub drawing: Vec<Clue>,
    /// Where the unread parts of the drawing lie, under names that a new rule can use.
    pub unread_places: Vec<(String, Value)>,
    /// The rules that were inferred rather than stated.
    pub recognised: Vec<String>,
    pub unread: Vec<String>,
}

/// Fog of war, which hides cells from a player and never changes the solutions.
#[derive(Clone, Debug, Default)]
pub struct Fog {
    /// The cells that are clear from the start.
    pub lit: Vec<Cell>,
    /// Cells that must be right, and those that they then clear. With none, a right digit clears its 3×3.
    pub triggers: Vec<(Vec<Cell>, Vec<Cell>)>,
    /// A fogged square beyond the grid, with cells that clear it once they are right. It may come several times.
    pub outside: Vec<(Square, Vec<Cell>)>,
}

impl Puzzle {
    /// A puzzle with no clues and the language's default settings.
    pub fn new(height: u32, width: u32) -> Puzzle {
        let side = height.max(width);
        Puzzle {
            title: String::new(),
            author: String::new(),
            rules: String::new(),
            height,
            width,
            digits: 1..=side.into(),
            boxes: box_shape(height, width, side),
            extras: Vec::new(),
            definitions: Vec::new(),
            clues: Vec::new(),
            solution: Vec::new(),
            fog: None,
            drawing: Vec::new(),
            unread_places: Vec::new(),
            recognised: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// The clue for rows, columns and any boxes.
    pub fn houses(&self) -> Clue {
        call!(if self.boxes.is_some() { "sudoku" } else { "rows_and_columns" })
    }

    /// The cells of each box of this shape, all in reading order.
    pub fn tiles(&self, (height, width): (u32, u32)) -> Vec<Vec<Cell>> {
        let tops = (0..self.height).step_by(height as usize);
        let corners = tops.flat_map(|top| (0..self.width).step_by(width as usize).map(move |left| (top, left)));
        corners.map(|corner| rectangle(corner, (height, width))).collect()
    }
}

/// The squarest box of `size` cells that tiles the grid, wide before tall. A single row or column is no box.
pub fn box_shape(height: u32, width: u32, size: u32) -> Option<(u32, u32)> {
    let short_sides = (2..=size.isqrt()).rev().filter(|&short| size.is_multiple_of(short));
    let mut shapes = short_sides.flat_map(|short| [(short, size / short), (size / short, short)]);
    shapes.find(|&(rows, columns)| height.is_multiple_of(rows) && width.is_multiple_of(columns))
}

/// The cells of a rectangle in reading order.
pub fn rectangle((top, left): (u32, u32), (height, width): (u32, u32)) -> Vec<Cell> {
    (top..top + height).flat_map(|row| (left..left + width).map(move |column| Cell::Grid { row, column })).collect()
}

/// A loop as a line that starts where it enters a region, so that no run is cut in two.
pub fn opened(mut line: Vec<Cell>, regions: &[Vec<Cell>]) -> Vec<Cell> {
    if line.first() == line.last() {
        line.pop();
        let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        let entry = line.iter().position(|cell| region(cell) != region(&line[0]));
        line.rotate_left(entry.unwrap_or(0));
    }
    line
}

/// The items in their order, each once.
pub fn without_repeats<T: PartialEq + Copy>(items: &[T]) -> Vec<T> {
    let mut seen = Vec::with_capacity(items.len());
    for item in items {
        if !seen.contains(item) {
            seen.push(*item);
        }
    }
    seen
}
