//! Constraints for the Interactive Sudoku Solver, one a line.

mod codes;
mod groups;
mod houses;
mod lines;
mod marks;
mod outside;

use super::translate::{Dialect, Gap, Said, translate};
use super::{Arguments, Context, Source, Written};
use crate::notes::one_line;
use crate::puzzle::{box_shape, without_repeats};
use ninefold_syntax::program::{Call, Cell, ExtraGroup};
use std::collections::HashSet;
use std::fmt::Display;

const LONGEST_SIDE: u32 = 16;
const MOST_VALUES: i64 = 16;
const MOST_CELLS: u32 = 1000;
/// The types that ISS works out as sums.
const SUMS: [&str; 9] = ["Sum", ".Cage", ".X~", ".V~", "Arrow", ".Zipper", ".LittleKiller", ".Sandwich", ".Lunchbox"];

/// One item, or a block of them.
#[derive(Clone)]
struct Item {
    text: String,
    /// A later item with the same key would replace it.
    key: Option<String>,
}

struct Iss<'a> {
    context: &'a Context<'a>,
    /// Whether the grid's type is `Sudoku`, in which rows and columns hold no repeats, rather than `Raw`.
    is_sudoku: bool,
    region_size: u32,
    /// Whether ISS's own boxes are in force.
    has_boxes: bool,
    /// The prefix of each group of extra cells.
    prefixes: Vec<String>,
}

/// The puzzle as ISS text, or why ISS cannot hold its grid.
pub fn iss(source: &Source) -> Result<Written, String> {
    let context = &Context::new(source);
    let grid = context.grid;
    let (side, values) = (grid.height.max(grid.width), grid.highest - grid.lowest + 1);
    if side > LONGEST_SIDE || grid.cell_count() > MOST_CELLS {
        return Err(format!("ISS takes at most {LONGEST_SIDE} rows and columns, and {MOST_CELLS} cells in all"));
    }
    if !(0..=1).contains(&grid.lowest) || values > MOST_VALUES {
        return Err(format!("ISS takes at most {MOST_VALUES} digits, which start at 0 or 1"));
    }
    let mut iss = Iss::new(context, context.has("rows_and_columns"));
    let (mut items, mut omitted) = translate(&iss, source, context);
    // ISS loses solutions of sums on a Sudoku grid whose lines lack a value, but not on a raw one.
    let has_sums = || items.iter().any(|item| SUMS.iter().any(|sum| item.text.contains(sum)));
    if iss.is_sudoku && values > side.into() && !context.has("doppelganger") && has_sums() {
        iss = Iss::new(context, false);
        (items, omitted) = translate(&iss, source, context);
    }

    let about = [&source.program.title, &source.program.author].into_iter().flatten().map(|text| one_line(text));
    let about = Some(about.collect::<Vec<_>>().join(", by ")).filter(|about| !about.is_empty());
    let comments = about.into_iter().chain(omitted.iter().map(|rule| format!("unread: {}", one_line(rule))));
    let lines = comments.map(|comment| format!("# {comment}")).chain(iss.board()).chain(side_by_side(items));
    let text = lines.map(|line| line + "\n").collect();
    omitted.extend(source.has_fog().then(|| "the fog: ISS has none".to_owned()));
    omitted.extend(source.free_drawing());
    Ok(Written { text, omitted })
}

/// The items as siblings. One that would replace an earlier one gets a block of its own.
fn side_by_side(items: Vec<Item>) -> impl Iterator<Item = String> {
    let mut keys = HashSet::new();
    let alone =
        move |Item { text, key }| if key.is_none_or(|key| keys.insert(key)) { text } else { format!(".And{text}.End") };
    items.into_iter().map(alone)
}

fn item(text: String) -> Item {
    Item { text, key: None }
}

/// What no grid obeys.
fn never() -> Vec<Item> {
    vec![item(".Or.End".into())]
}

fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

impl<'a> Iss<'a> {
    fn new(context: &'a Context<'a>, is_sudoku: bool) -> Self {
        let grid = context.grid;
        let (side, values) = (grid.height.max(grid.width), (grid.highest - grid.lowest + 1) as u32);
        let chaos = context.every("chaos_construction").map(|call| call.number("size") as u32);
        let regions = context.main_regions().into_iter().map(|region| region.len() as u32);
        let region_size = chaos.chain(regions).next().filter(|size| (2..=values).contains(size)).unwrap_or(side);
        let usual_boxes = box_shape(grid.height, grid.width, region_size);
        let has_boxes = is_sudoku && context.has("sudoku") && grid.box_size.is_some() && grid.box_size == usual_boxes;
        let mut prefixes: Vec<String> = Vec::new();
        for ExtraGroup { name, .. } in &grid.extras {
            let letters = name.strip_prefix('V').unwrap_or(name).chars().filter(char::is_ascii_alphabetic);
            let mut prefix = letters.collect::<String>().to_ascii_uppercase();
            while prefix.is_empty() || prefixes.contains(&prefix) {
                prefix.push('X');
            }
            prefixes.push(prefix);
        }
        Iss { context, is_sudoku, region_size, has_boxes, prefixes }
    }

    /// The items that set out the grid and the extra cells.
    fn board(&self) -> Vec<String> {
        let grid = self.context.grid;
        let (height, width, side) = (grid.height, grid.width, grid.height.max(grid.width));
        let range = format!("{}-{}", grid.lowest, grid.highest);
        let mut board = vec![match (self.is_sudoku, self.context.digits() == (1..=side.into())) {
            (true, true) => format!(".Shape~{height}x{width}"),
            (true, false) => format!(".Shape~{height}x{width}~{range}"),
            (false, _) => format!(".Shape~{height}x{width}~{range}~Raw"),
        }];
        if self.is_sudoku {
            board.extend((self.region_size != side).then(|| format!(".RegionSize~{}", self.region_size)));
            let lacks_boxes = !self.has_boxes && box_shape(height, width, self.region_size).is_some();
            board.extend(lacks_boxes.then(|| ".NoBoxes".to_owned()));
        }
        for (group, prefix) in grid.extras.iter().zip(&self.prefixes) {
            board.push(match Self::keeps_its_rows(group) && group.width != width {
                true => format!(".Var~{prefix}~~{}x{}", group.count / group.width, group.width),
                false => format!(".Var~{prefix}~~{}", group.count),
            });
        }
        board
    }

    fn keeps_its_rows(group: &ExtraGroup) -> bool {
        group.width <= LONGEST_SIDE && group.count.is_multiple_of(group.width)
    }

    fn name(&self, cell: Cell) -> String {
        let grid = self.context.grid;
        match grid.extras.iter().zip(&self.prefixes).rfind(|(group, _)| group.first <= cell) {
            Some((group, prefix)) if group.count == 1 => format!("V{prefix}"),
            Some((group, prefix)) => format!("V{prefix}{}", cell.0 - group.first.0 + 1),
            None => {
                let digit = |place: i64| char::from_digit(place as u32, 17).expect("a side is at most 16");
                format!("R{}C{}", digit(grid.position(cell).0), digit(grid.position(cell).1))
            }
        }
    }

    fn names(&self, cells: &[Cell]) -> String {
        joined(cells.iter().map(|&cell| self.name(cell)), "~")
    }

    /// A type with its first arguments, followed by cells.
    fn on(&self, head: impl Display, cells: &[Cell]) -> Vec<Item> {
        vec![item(format!(".{head}~{}", self.names(cells)))]
    }

    /// What the cells may hold. ISS takes no digit that is out of range.
    fn limit(&self, cell: Cell, is_allowed: impl Fn(i64) -> bool) -> Vec<Item> {
        match joined(self.context.digits().filter(|&digit| is_allowed(digit)), "_") {
            digits if digits.is_empty() => never(),
            digits => vec![item(format!(".~{}_{digits}", self.name(cell)))],
        }
    }

    /// A rule on each of these pairs, as a table.
    fn pairs(&self, pairs: &[[Cell; 2]], label: &str, is_allowed: impl Fn(i64, i64) -> bool) -> Vec<Item> {
        let (alone, apart): (Vec<&[Cell; 2]>, Vec<_>) = pairs.iter().partition(|[a, b]| a == b);
        let lists = joined(apart.iter().map(|pair| self.names(&pair[..])), "~~");
        let key = codes::pair_key(self.context.digits(), &is_allowed);
        let table = (!apart.is_empty()).then(|| item(format!(".Pair~{key}~_{label}~{lists}")));
        alone
            .into_iter()
            .flat_map(|&[cell, _]| self.limit(cell, |digit| is_allowed(digit, digit)))
            .chain(table)
            .collect()
    }

    fn distinct(&self, cells: &[Cell]) -> Vec<Item> {
        match cells.len() {
            ..2 => Vec::new(),
            _ if without_repeats(cells) != cells => never(),
            _ => self.on("AllDifferent", cells),
        }
    }

    fn sum(&self, total: i64, cells: &[Cell]) -> Vec<Item> {
        self.on(format_args!("Sum~{total}"), cells)
    }

    fn weighted_sum(&self, total: i64, weights: &[i64], cells: &[Cell]) -> Said<Item> {
        if weights.iter().any(|weight| weight.abs() > 100) {
            return Err(Gap::Because("ISS takes no weight above 100"));
        }
        Ok(self.on(format_args!("Sum~{total}_=_{}", joined(weights, "_")), cells))
    }

    fn either(&self, options: impl IntoIterator<Item = Vec<Item>>) -> Vec<Item> {
        let branch = |mut items: Vec<Item>| match items.len() {
            1 => items.remove(0).text,
            _ => format!(".And{}.End", side_by_side(items).collect::<String>()),
        };
        vec![item(format!(".Or{}.End", options.into_iter().map(branch).collect::<String>()))]
    }
}

impl Dialect for Iss<'_> {
    type Item = Item;
    const NAME: &'static str = "ISS";

    fn call(&self, call: &Call, is_listed: bool) -> Said<Item> {
        let families = [houses::say, groups::say, lines::say, marks::say, outside::say];
        let mut answers = families.into_iter().map(|say| say(self, call, is_listed));
        answers.find(|said| !matches!(said, Err(Gap::NoSuchRule))).unwrap_or(Err(Gap::NoSuchRule))
    }

    fn any(&self, options: Vec<Vec<Item>>) -> Option<Item> {
        self.either(options).pop()
    }
}
