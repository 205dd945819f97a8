//! The grid as ISS knows it, and the items that all families of rules are written with.

use crate::iss::codes;
use crate::iss::table::{self, Form, LONGEST_SIDE, Need, Type};
use crate::lists::has_repeats;
use crate::text::joined;
use crate::writing::{Arguments, Clues, Gap, Translation};
use ninefold_syntax::program::{Call, Cell, ExtraGroup};
use std::collections::HashSet;
use std::fmt::Display;

pub const ONLY_AT_THE_TOP: Gap =
    Gap::Because("ISS has this rule only without conditions, and for some grids and digits");

/// One item, or a block of them.
#[derive(Clone)]
pub struct ItemText {
    pub text: String,
    /// A later item with the same key would replace it.
    pub key: Option<String>,
}

pub struct Writer<'a> {
    pub clues: &'a Clues<'a>,
    /// Whether the grid's type is `Sudoku`, in which rows and columns hold no repeats, rather than `Raw`.
    pub is_sudoku: bool,
    pub region_size: i32,
    /// Whether ISS's own boxes are in force.
    pub has_boxes: bool,
    /// The prefix of each group of extra cells.
    pub prefixes: Vec<String>,
}

/// The items as siblings. One that would replace an earlier one gets a block of its own.
pub fn side_by_side(items: Vec<ItemText>) -> impl Iterator<Item = String> {
    let mut keys = HashSet::new();
    let alone = move |ItemText { text, key }| {
        if key.is_none_or(|key| keys.insert(key)) { text } else { format!(".And{text}.End") }
    };
    items.into_iter().map(alone)
}

/// One item, from its text after the full stop.
pub fn item(text: impl Display) -> Vec<ItemText> {
    vec![ItemText { text: format!(".{text}"), key: None }]
}

/// What no grid obeys.
pub fn never() -> Vec<ItemText> {
    item("Or.End")
}

impl<'a> Writer<'a> {
    pub fn new(clues: &'a Clues<'a>, is_sudoku: bool) -> Self {
        let grid = clues.grid;
        let (side, values) = (clues.frame.longer_side(), clues.digits().count() as i32);
        let chaos = clues.every("chaos_construction").map(|call| call.number("size") as i32);
        let regions = clues.main_regions().into_iter().map(|region| region.len() as i32);
        let region_size = chaos.chain(regions).next().filter(|size| (2..=values).contains(size)).unwrap_or(side);
        let usual_boxes = clues.frame.box_shape(region_size);
        let has_boxes = is_sudoku && clues.has("sudoku") && usual_boxes.is_some() && clues.box_shape() == usual_boxes;
        let mut prefixes: Vec<String> = Vec::new();
        for ExtraGroup { name, .. } in &grid.extras {
            let letters = name.strip_prefix('V').unwrap_or(name).chars().filter(char::is_ascii_alphabetic);
            let mut prefix = letters.collect::<String>().to_ascii_uppercase();
            while prefix.is_empty() || prefixes.contains(&prefix) {
                prefix.push('X');
            }
            prefixes.push(prefix);
        }
        Writer { clues, is_sudoku, region_size, has_boxes, prefixes }
    }

    /// The items that set out the grid and the extra cells.
    pub fn setup(&self) -> Vec<String> {
        let grid = self.clues.grid;
        let (height, width, side) = (grid.height, grid.width, self.clues.frame.longer_side());
        let range = format!("{}-{}", grid.lowest, grid.highest);
        let mut items = vec![match (self.is_sudoku, self.clues.digits() == (1..=side.into())) {
            (true, true) => format!(".Shape~{height}x{width}"),
            (true, false) => format!(".Shape~{height}x{width}~{range}"),
            (false, _) => format!(".Shape~{height}x{width}~{range}~Raw"),
        }];
        if self.is_sudoku {
            items.extend((self.region_size != side).then(|| format!(".RegionSize~{}", self.region_size)));
            let lacks_boxes = !self.has_boxes && self.clues.frame.box_shape(self.region_size).is_some();
            items.extend(lacks_boxes.then(|| ".NoBoxes".to_owned()));
        }
        for (group, prefix) in grid.extras.iter().zip(&self.prefixes) {
            items.push(match Self::keeps_its_rows(group) && group.width != width {
                true => format!(".Var~{prefix}~~{}x{}", group.count / group.width, group.width),
                false => format!(".Var~{prefix}~~{}", group.count),
            });
        }
        items
    }

    pub fn keeps_its_rows(group: &ExtraGroup) -> bool {
        group.width <= LONGEST_SIDE as u32 && group.count.is_multiple_of(group.width)
    }

    pub fn name(&self, cell: Cell) -> String {
        let grid = self.clues.grid;
        match grid.extras.iter().zip(&self.prefixes).rfind(|(group, _)| group.first <= cell) {
            Some((group, prefix)) if group.count == 1 => format!("V{prefix}"),
            Some((group, prefix)) => format!("V{prefix}{}", cell.0 - group.first.0 + 1),
            None => table::cell_name(self.clues.square(cell)),
        }
    }

    pub fn names(&self, cells: &[Cell]) -> String {
        joined(cells.iter().map(|&cell| self.name(cell)), "~")
    }

    /// Whether ISS's own type for a call's rule can stand here.
    pub fn has_type(&self, call: &Call, is_listed: bool) -> bool {
        let is_met = |&need: &Need| match need {
            Need::TopLevel => is_listed,
            _ => need.lack(self.is_sudoku, self.clues.frame, self.clues.digits()).is_none(),
        };
        Type::of_rule(&call.rule).is_some_and(|kind| kind.needs.iter().all(is_met))
    }

    /// A call as the table has it.
    pub fn by_table(&self, call: &Call, is_listed: bool) -> Translation<ItemText> {
        let (Type { name, form, .. }, cells) = (Type::of_rule(&call.rule).ok_or(Gap::NoSuchRule)?, call.all_cells());
        Ok(match *form {
            Form::Flag if self.has_type(call, is_listed) => item(name),
            Form::Flag => return Err(ONLY_AT_THE_TOP),
            Form::Cells(fewest) if cells.len() < fewest => Vec::new(),
            Form::Cells(_) | Form::Set | Form::Pointers(_) => self.on(name, &cells),
            Form::Parameter(_) if cells.len() < 2 => Vec::new(),
            Form::Total | Form::Parameter(_) => self.on(format_args!("{name}~{}", call.last_number()), &cells),
            _ => return Err(Gap::NoSuchRule),
        })
    }

    /// A type with its first arguments, followed by cells.
    pub fn on(&self, head: impl Display, cells: &[Cell]) -> Vec<ItemText> {
        item(format_args!("{head}~{}", self.names(cells)))
    }

    /// What the cells may hold. ISS takes no digit that is out of range.
    pub fn limit(&self, cell: Cell, is_allowed: impl Fn(i64) -> bool) -> Vec<ItemText> {
        match joined(self.clues.digits().filter(|&digit| is_allowed(digit)), "_") {
            digits if digits.is_empty() => never(),
            digits => item(format_args!("~{}_{digits}", self.name(cell))),
        }
    }

    /// A rule on each of these pairs, as a table.
    pub fn pairs(&self, pairs: &[[Cell; 2]], label: &str, is_allowed: impl Fn(i64, i64) -> bool) -> Vec<ItemText> {
        let (alone, apart): (Vec<&[Cell; 2]>, Vec<_>) = pairs.iter().partition(|[a, b]| a == b);
        let lists = joined(apart.iter().map(|pair| self.names(&pair[..])), "~~");
        let digits = || self.clues.digits();
        let table = Vec::from_iter(digits().flat_map(|a| digits().map(move |b| (a, b))).map(|(a, b)| is_allowed(a, b)));
        let table =
            (!apart.is_empty()).then(|| item(format_args!("Pair~{}~_{label}~{lists}", codes::code_of_set(&table))));
        let limits = alone.into_iter().map(|&[cell, _]| self.limit(cell, |digit| is_allowed(digit, digit)));
        limits.chain(table).flatten().collect()
    }

    pub fn distinct(&self, cells: &[Cell]) -> Vec<ItemText> {
        match cells.len() {
            ..2 => Vec::new(),
            _ if has_repeats(cells) => never(),
            _ => self.on("AllDifferent", cells),
        }
    }

    pub fn sum(&self, total: i64, cells: &[Cell]) -> Vec<ItemText> {
        self.on(format_args!("Sum~{total}"), cells)
    }

    pub fn weighted_sum(&self, total: i64, weights: &[i64], cells: &[Cell]) -> Translation<ItemText> {
        if weights.iter().any(|weight| weight.abs() > 100) {
            return Err(Gap::Because("ISS takes no weight above 100"));
        }
        Ok(self.on(format_args!("Sum~{total}_=_{}", joined(weights, "_")), cells))
    }

    pub fn either(&self, options: impl IntoIterator<Item = Vec<ItemText>>) -> Vec<ItemText> {
        let branch = |mut items: Vec<ItemText>| match items.len() {
            1 => items.remove(0).text,
            _ => format!(".And{}.End", side_by_side(items).collect::<String>()),
        };
        item(format_args!("Or{}.End", options.into_iter().map(branch).collect::<String>()))
    }
}
