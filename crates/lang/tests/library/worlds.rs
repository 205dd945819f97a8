//! The puzzles that a rule is put into, each with every way to fill it.

use crate::amount::Amount;
use crate::grid::{Cell, Grid, STRAIGHT, count, distinct, product};
use crate::state::Fill;
use crate::written::Written;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, OnceLock};

/// A size, the digits, and any of these words:
///
/// - `across` and `down`: how it wraps
/// - `boxes`: it has boxes; `houses`: no digit repeats in a row, a column or a box
/// - `doublers`, `halvers`, `negators` and `schrodinger_cells`: that rule
/// - `factors` and `halves`: multipliers in some cells; `twins`: two cells also hold the largest digit. Unlike the
///   rules above, these leave the digits free, so that every rule has right and wrong answers.
/// - `blanks`: two cells are blank; `gaps`: each of them is blank if the cell on its left is odd
/// - `holes`: one square has no cell; `overlap`: the board is two grids that overlap
pub static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let plain =
        "3x3 1..3, 2x3 1..6, 2x4 1..3, 1x5 1..5, 3x3 1..9, 4x4 1..6 boxes, 2x2 8..11, 3x3 1..3 houses, 1x5 1..5 houses,
        4x4 1..4 boxes houses";
    let wrapped = "3x3 1..4 across down, 2x4 1..4 across, 4x2 1..4 across, 3x1 1..3 across down, 3x3 1..9 down,
        4x4 1..6 boxes across down, 3x3 0..3 houses across, 2x2 0..2 across down";
    let from_zero = "3x3 0..2, 2x3 -1..2, 4x4 0..5 boxes, 1x5 0..4 houses, 4x4 0..3 boxes houses";
    let with_values = "3x3 0..3 factors, 3x3 1..9 factors, 4x4 1..6 boxes factors, 4x4 1..4 boxes houses doublers,
        3x3 0..3 houses negators, 2x2 0..2 factors";
    let two_digits = "3x3 0..3 twins, 3x3 1..9 twins, 4x4 1..6 boxes twins, 3x3 0..3 houses schrodinger_cells,
        3x3 1..4 houses across factors schrodinger_cells, 4x4 0..4 boxes houses schrodinger_cells";
    let fractions = "3x3 1..4 halves, 3x3 1..9 halves, 4x4 1..6 boxes halves, 3x3 1..3 houses halvers, 2x2 0..2 halves";
    let blank = "3x3 1..3 blanks, 3x3 1..4 gaps, 3x3 1..9 gaps, 4x4 1..6 boxes gaps, 2x4 1..4 houses blanks,
        3x3 1..3 houses gaps, 3x3 0..3 gaps halves";
    let boards = "3x3 1..4 holes, 3x3 1..9 holes, 3x3 1..3 houses holes, 3x3 1..3 across holes, 4x4 1..6 boxes holes,
        3x3 1..3 overlap, 4x4 1..3 houses overlap, 6x6 1..4 boxes houses overlap";
    let all = [plain, wrapped, from_zero, with_values, two_digits, fractions, blank, boards];
    all.iter().flat_map(|worlds| worlds.split(',')).map(World::new).collect()
});

const FACTORS: [(&str, Cell, f64); 5] = [
    ("factors", Cell(1, 2), 2.0),
    ("factors", Cell(2, 1), -1.0),
    ("halves", Cell(1, 2), 0.5),
    ("halves", Cell(2, 1), 0.5),
    ("halves", Cell(2, 2), 0.5),
];
const BLANKS: [Cell; 2] = [Cell(1, 2), Cell(2, 2)];
const TWINS: [Cell; 2] = [Cell(1, 2), Cell(3, 2)];
const HIDDEN: [(&str, f64); 4] = [("doublers", 2.0), ("halvers", 0.5), ("negators", -1.0), ("schrodinger_cells", 1.0)];

pub struct World {
    pub grid: Grid,
    words: Vec<&'static str>,
    fills: OnceLock<Vec<Fill>>,
    walks: OnceLock<Vec<Vec<Cell>>>,
    divisions: OnceLock<Vec<Vec<Vec<Cell>>>>,
}

impl World {
    pub fn new(description: &'static str) -> World {
        let words: Vec<_> = description.split_whitespace().collect();
        let two = |word: &str, between| word.split_once(between).map(|(a, b)| [a, b].map(|n| n.parse().unwrap()));
        let ([height, width], [lowest, highest]) = (two(words[0], "x").unwrap(), two(words[1], "..").unwrap());
        let [wraps_down, wraps_right, has_boxes] = ["down", "across", "boxes"].map(|word| words.contains(&word));
        let offset = words.contains(&"overlap").then_some(1 + i64::from(has_boxes));
        let holes = Vec::from_iter(words.contains(&"holes").then_some(Cell(2, 2)));
        let mut grid =
            Grid { height, width, digits: lowest..=highest, wraps_down, wraps_right, has_boxes, holes, offset };
        let cells = grid.grids().concat();
        grid.holes = grid.squares().into_iter().filter(|square| !cells.contains(square)).collect();
        World { grid, words, fills: OnceLock::new(), walks: OnceLock::new(), divisions: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    /// Its rule that has one special cell in every house, with that cell's factor.
    pub fn hidden(&self) -> Option<(&'static str, f64)> {
        HIDDEN.into_iter().find(|rule| self.has(rule.0))
    }

    pub fn has_two_digits(&self) -> bool {
        self.has("twins") || self.has("schrodinger_cells")
    }

    pub fn has_values(&self) -> bool {
        self.has_two_digits() || self.factors().count() > 0 || self.hidden().is_some()
    }

    pub fn has_blanks(&self) -> bool {
        self.has("blanks") || self.has("gaps")
    }

    fn factors(&self) -> impl Iterator<Item = (Cell, f64)> {
        FACTORS.into_iter().filter(|it| self.has(it.0)).map(|it| (it.1, it.2))
    }

    /// Whether the square holds no digit, given those of the squares before it.
    fn is_blank(&self, square: Cell, before: Option<&Vec<i64>>) -> bool {
        let follows_odd = || before.is_some_and(|digits| digits[0] % 2 != 0);
        !self.grid.has(square) || BLANKS.contains(&square) && (self.has("blanks") || self.has("gaps") && follows_odd())
    }

    pub fn walks(&self) -> &[Vec<Cell>] {
        self.walks.get_or_init(|| self.grid.walks(&STRAIGHT))
    }

    pub fn divisions(&self) -> &[Vec<Vec<Cell>>] {
        self.divisions.get_or_init(|| self.grid.divisions())
    }

    pub fn text(&self) -> String {
        let Grid { wraps_down, wraps_right, has_boxes, .. } = self.grid;
        let wrap = [["none", "horizontal"], ["vertical", "both"]][usize::from(wraps_down)][usize::from(wraps_right)];
        let boxes = if has_boxes { "2x2" } else { "none" };
        let size = self.grid.offset.map_or(self.words[0].to_string(), |offset| {
            format!("{0}x{0} at r1c1, r{1}c{1}", self.grid.width - offset, offset + 1)
        });
        let mut text = format!("grid: {size}\ndigits: {}\nwrap: {wrap}\nboxes: {boxes}\n", self.words[1]);
        if self.has("holes") {
            text += &format!("holes: {}\n", self.grid.holes[0].written());
        }
        for cell in BLANKS.iter().filter(|_| self.has_blanks()).map(Cell::written) {
            let test = if self.has("gaps") { format!("digit(step({cell}, left)) % 2 == 1") } else { "true".into() };
            text += &format!("blank_cells([c for c in [{cell}] if {test}])\n");
        }
        if self.has("houses") {
            text += if has_boxes { "sudoku()\n" } else { "rows_and_columns()\n" };
        }
        for (cell, factor) in self.factors() {
            text += &format!("multiplier({}, {factor})\n", cell.written());
        }
        for cell in TWINS.iter().filter(|_| self.has("twins")).map(Cell::written) {
            text += &format!(
                "if digit({cell}) < digits.last {{ set digits_in({cell}) = [digit({cell}), digits.last]
                set value({cell}) = digit({cell}) + digits.last }}\n"
            );
        }
        text + &self.hidden().map_or(String::new(), |rule| format!("{}()\n", rule.0))
    }

    /// At most so many fills, or a few more, and the clues that leave just those. Without houses, they have the
    /// planted digits among them.
    pub fn sample(&self, planted: &BTreeMap<Cell, i64>, most: usize, random: &mut Rng) -> (Vec<Fill>, String) {
        let mut cells = self.grid.squares();
        let limit = |cell: &Cell, digits: &Vec<i64>| {
            if self.grid.has(*cell) {
                format!("require digit({}) in {digits:?}\n", cell.written())
            } else {
                String::new()
            }
        };
        if !self.has("houses") {
            let mut allowed = vec![Vec::new(); cells.len()];
            for turn in 0..60 {
                let index = if turn < cells.len() { turn } else { random.usize(..cells.len()) };
                let digit = planted.get(&cells[index]).filter(|_| turn < cells.len()).copied();
                let digit = digit.unwrap_or_else(|| random.i64(self.grid.digits.clone()));
                if !allowed[index].contains(&digit) {
                    allowed[index].push(digit);
                    if allowed.iter().map(Vec::len).product::<usize>() > most {
                        allowed[index].pop();
                    }
                }
            }
            let text = cells.iter().zip(&allowed).map(|(cell, digits)| limit(cell, digits)).collect();
            let (top, has_twins) = (*self.grid.digits.end(), self.has("twins"));
            let held = |(cell, digits): (&Cell, Vec<i64>)| {
                let held = |d| if has_twins && TWINS.contains(cell) && d < top { vec![d, top] } else { vec![d] };
                digits.into_iter().map(held).collect()
            };
            let blanked = |mut held: Vec<Vec<i64>>| {
                for index in 1..held.len() {
                    if self.is_blank(cells[index], held.get(index - 1)) {
                        held[index].clear();
                    }
                }
                held
            };
            let all = BTreeSet::from_iter(product(cells.iter().zip(allowed).map(held)).into_iter().map(blanked));
            return (all.into_iter().map(|held| self.fill(held, vec![false; cells.len()])).collect(), text);
        }
        let mut fills: Vec<&Fill> = self.fills.get_or_init(|| self.with_houses()).iter().collect();
        let (kept, mut text) = (fills[random.usize(..fills.len())], String::new());
        random.shuffle(&mut cells);
        while let Some(cell) = cells.pop().filter(|_| fills.len() > most) {
            let index = self.grid.index(cell);
            let Some(digit) = kept.held[index].first() else { continue };
            fills.retain(|fill| fill.held[index].first().is_none_or(|other| other == digit));
            text += &limit(&cell, &vec![*digit]);
        }
        (fills.into_iter().cloned().collect(), text)
    }

    fn fill(&self, held: Vec<Vec<i64>>, is_special: Vec<bool>) -> Fill {
        let mut values: Vec<Amount> = held.iter().map(|digits| digits.iter().sum::<i64>().into()).collect();
        for (cell, factor) in self.factors() {
            values[self.grid.index(cell)] = values[self.grid.index(cell)].scaled(factor);
        }
        if let Some((_, factor)) = self.hidden() {
            (0..values.len())
                .filter(|&index| is_special[index])
                .for_each(|index| values[index] = values[index].scaled(factor));
        }
        Fill { held, is_special, values }
    }

    /// Cell by cell, all fills with no repeat in a house, and one special cell in each if it has such a rule.
    fn with_houses(&self) -> Vec<Fill> {
        let (grid, has_pairs) = (&self.grid, self.has("schrodinger_cells"));
        let mut options: Vec<(Vec<i64>, bool)> = grid.digits.clone().map(|digit| (vec![digit], false)).collect();
        for digit in grid.digits.clone().filter(|_| self.hidden().is_some()) {
            options.extend((!has_pairs).then(|| (vec![digit], true)));
            options.extend((digit + 1..=*grid.digits.end()).filter(|_| has_pairs).map(|d| (vec![digit, d], true)));
        }
        let houses = [grid.rows(), grid.columns(), grid.boxes()].concat();
        let mut fills: Vec<Vec<&(Vec<i64>, bool)>> = vec![Vec::new()];
        let blank = [(Vec::new(), false)];
        for cell in grid.squares() {
            let longer = fills.iter().flat_map(|fill| {
                let options = if self.is_blank(cell, fill.last().map(|it| &it.0)) { &blank[..] } else { &options[..] };
                options.iter().map(move |next| [&fill[..], &[next]].concat())
            });
            let fits = |fill: &Vec<&(Vec<i64>, bool)>| {
                houses.iter().filter(|house| house.contains(&cell)).all(|house| {
                    let filled = || house.iter().filter_map(|&other| fill.get(grid.index(other)));
                    let least = i64::from(self.hidden().is_some() && filled().count() == house.len());
                    (least..=1).contains(&count(filled(), |it| it.1)) && distinct(filled().flat_map(|it| &it.0))
                })
            };
            fills = longer.filter(fits).collect();
        }
        fills.retain(|fill| has_pairs || distinct(fill.iter().filter(|it| it.1).map(|it| it.0[0])));
        let whole = fills.into_iter().map(|fill| fill.into_iter().cloned().unzip());
        whole.map(|(held, is_special)| self.fill(held, is_special)).collect()
    }
}
