//! The arguments of a call of a library rule, by name. Their types were checked when the puzzle was loaded.

use crate::grid::Square;
use ninefold_syntax::program::{Call, Cell, Data, Grid, Spot};

pub trait Arguments {
    fn get(&self, name: &str) -> &Data;

    fn optional(&self, name: &str) -> Option<i64> {
        number(self.get(name))
    }

    fn number(&self, name: &str) -> i64 {
        self.optional(name).expect("the parameter is a number")
    }

    /// The last argument that is a number, whatever the rule calls it.
    fn last_number(&self) -> i64;

    /// The cells of all arguments that are a cell or a list of them.
    fn all_cells(&self) -> Vec<Cell>;

    fn numbers(&self, name: &str) -> Vec<i64> {
        numbers(self.get(name))
    }

    fn table(&self, name: &str) -> Vec<Vec<i64>> {
        items(self.get(name)).iter().map(numbers).collect()
    }

    fn flag(&self, name: &str) -> bool {
        *self.get(name) == Data::Bool(true)
    }

    fn cell(&self, name: &str) -> Cell {
        cell(self.get(name)).expect("the parameter is a cell")
    }

    fn cells(&self, name: &str) -> Vec<Cell> {
        cells(self.get(name))
    }

    fn groups(&self, name: &str) -> Vec<Vec<Cell>> {
        items(self.get(name)).iter().map(cells).collect()
    }

    /// The two cells of a mark on an edge, in reading order.
    fn edge(&self) -> [Cell; 2] {
        let (a, b) = (self.cell("a"), self.cell("b"));
        [a.min(b), a.max(b)]
    }

    /// A direction, as rows and columns.
    fn step(&self, name: &str) -> Square {
        let Data::Direction(direction) = *self.get(name) else { unreachable!("the parameter is a direction") };
        (direction.down.into(), direction.right.into())
    }

    /// A map from cells to one digit or to a list of them.
    fn digits_by_cell(&self, name: &str) -> Vec<(Cell, Vec<i64>)> {
        let Data::Map(entries) = self.get(name) else { return Vec::new() };
        let digits = |data| number(data).map_or_else(|| numbers(data), |digit| vec![digit]);
        entries.iter().filter_map(|(key, value)| Some((cell(key)?, digits(value)))).collect()
    }
}

impl Arguments for Call {
    fn all_cells(&self) -> Vec<Cell> {
        self.arguments.iter().flat_map(|(_, data)| cell(data).into_iter().chain(cells(data))).collect()
    }

    fn last_number(&self) -> i64 {
        self.arguments.iter().rev().find_map(|(_, data)| number(data)).expect("the rule takes a number")
    }

    fn get(&self, name: &str) -> &Data {
        &self.arguments.iter().find(|argument| argument.0 == name).expect("the library's rule has this parameter").1
    }
}

/// Whether the getters can read all that a call was given: nothing depends on the solution, is a fraction, an edge or a
/// corner, or is `none` where the rule wants a value.
pub fn are_plain(call: &Call, grid: &Grid) -> bool {
    let optional = [("cage", "total"), ("connected_digits", "size"), ("region_sum_line", "by_boxes")];
    let is_optional = |name: &str| optional.contains(&(call.rule.as_str(), name));
    let is_plain = |(name, data): &(String, Data)| match data {
        // No format has a bound in place of a total.
        _ if ["over", "under"].contains(&name.as_str()) => *data == Data::None,
        Data::None => is_optional(name),
        _ => !holds(data, &|part| match *part {
            Data::Cell(place) => grid.spot(place) != Spot::Cell,
            _ => matches!(part, Data::None | Data::Unknown | Data::Fraction(..)),
        }),
    };
    call.arguments.iter().all(is_plain)
}

/// Whether any part of a value passes the test.
pub fn holds(data: &Data, test: &impl Fn(&Data) -> bool) -> bool {
    match data {
        Data::List(items) => items.iter().any(|item| holds(item, test)),
        Data::Map(entries) => entries.iter().any(|(key, value)| holds(key, test) || holds(value, test)),
        _ => test(data),
    }
}

fn items(data: &Data) -> &[Data] {
    if let Data::List(items) = data { items } else { &[] }
}

fn number(data: &Data) -> Option<i64> {
    if let Data::Int(number) = *data { Some(number) } else { None }
}

fn numbers(data: &Data) -> Vec<i64> {
    items(data).iter().filter_map(number).collect()
}

fn cell(data: &Data) -> Option<Cell> {
    if let Data::Cell(cell) = *data { Some(cell) } else { None }
}

fn cells(data: &Data) -> Vec<Cell> {
    items(data).iter().filter_map(cell).collect()
}
