//! The clues that each entry stands for.

use super::entry::{Entry, Kind, name, position, whole};
use super::{cosmetics, lines};
use crate::json::{integer, list, text};
use crate::puzzle::{Cell, Clue, Puzzle, Value, call, rectangle, without_repeats};
use crate::{ReadError, Result, excerpt};
use serde_json::Value as Json;
use std::collections::BTreeSet;

/// The reading of one entry.
pub struct Reader<'a> {
    pub puzzle: &'a mut Puzzle,
    pub entry: &'a Entry<'a>,
    extremes: &'a Extremes,
    pub regions: &'a [Vec<Cell>],
    clues: Vec<Clue>,
}

/// The cells that any entry marks as a maximum or a minimum, each with that rule.
pub type Extremes = BTreeSet<(&'static str, Cell)>;

pub fn extremes(entries: &[Entry]) -> Extremes {
    let mut marks = Extremes::new();
    for (kind, rule) in [(Kind::Maximum, "maximum"), (Kind::Minimum, "minimum")] {
        for entry in entries.iter().filter(|entry| entry.kind == Some(kind) && !entry.is_ignored()) {
            marks.extend(entry.cells(&entry.json["cells"]).unwrap_or_default().into_iter().map(|cell| (rule, cell)));
        }
    }
    marks
}

pub fn add(puzzle: &mut Puzzle, entry: &Entry, extremes: &Extremes, regions: &[Vec<Cell>]) -> Result<()> {
    let field = |field| format!("the unknown setting `{}` of {}", excerpt(field), entry.label());
    puzzle.unread.extend(entry.unknown_fields().map(field));
    let mut reader = Reader { puzzle, entry, extremes, regions, clues: Vec::new() };
    match entry.kind {
        Some(kind) => reader.read(kind)?,
        None => reader.puzzle.unread.push(entry.label()),
    }
    let Reader { clues, .. } = reader;
    let has_effect = !clues.is_empty() || entry.has("negative") || matches!(entry.kind, Some(Kind::Nonconsecutive));
    if entry.is_ignored() {
        puzzle.drawing.extend(clues.iter().flat_map(|clue| cosmetics::sketch(entry, clue)));
        let is_reported = has_effect || entry.kind == Some(Kind::Houses);
        puzzle.unread.extend(is_reported.then(|| format!("{}, which the solver is told to ignore", entry.label())));
    } else if cosmetics::is_restyled(entry) {
        puzzle.drawing.extend(clues.iter().flat_map(|clue| cosmetics::sketch(entry, clue)));
        puzzle.clues.extend(clues.into_iter().map(Clue::undrawn));
    } else {
        puzzle.clues.extend(clues);
    }
    Ok(())
}

/// The digits of each remainder, as [`Entry::digit_groups`] would list them.
pub fn residues(puzzle: &Puzzle, modulus: usize) -> Vec<Vec<i64>> {
    (0..modulus).map(|start| puzzle.digits.clone().skip(start).step_by(modulus).collect()).collect()
}

pub fn are_thirds(puzzle: &Puzzle, groups: &[Vec<i64>]) -> bool {
    puzzle.digits == (1..=9) && groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
}

impl Reader<'_> {
    pub fn push(&mut self, clue: Clue) {
        self.clues.push(clue);
    }

    /// Draws a clue whose meaning is in doubt, and lists it as unread.
    pub fn doubt(&mut self, clue: &Clue, at: Cell, why: &str) {
        self.puzzle.drawing.extend(cosmetics::sketch(self.entry, clue));
        self.report(at, why);
    }

    pub fn report(&mut self, at: Cell, why: &str) {
        self.puzzle.unread.push(format!("{} at {}: {why}", self.entry.label(), name(at)));
    }

    fn read(&mut self, kind: Kind) -> Result<()> {
        let entry = self.entry;
        let cells = || entry.cells(&entry.json["cells"]).map(|cells| without_repeats(&cells));
        let each = |rule| Ok::<_, ReadError>(cells()?.into_iter().map(move |cell| call!(rule, cell)));
        let together =
            |rule| Ok::<_, ReadError>(Some(cells()?).filter(|cells| !cells.is_empty()).map(|cells| call!(rule, cells)));
        match kind {
            Kind::Givens | Kind::Regions | Kind::Nonconsecutive | Kind::FogLights | Kind::FogTriggers => {}
            Kind::Houses => self.areas()?,
            Kind::FallingDiagonal => self.push(call!("diagonal", Value::name("down_right"))),
            Kind::RisingDiagonal => self.push(call!("diagonal", Value::name("up_right"))),
            Kind::AntiKing => self.push(call!("anti_king")),
            Kind::AntiKnight => self.push(call!("anti_knight")),
            Kind::Disjoint => self.push(call!("disjoint_groups")),
            Kind::GlobalEntropy => match entry.digit_groups(self.puzzle)? {
                groups if groups.is_empty() => {}
                groups if are_thirds(self.puzzle, &groups) => self.push(call!("global_entropy")),
                groups if groups == residues(self.puzzle, 3) => self.push(call!("global_modular")),
                groups => self.push(call!("groups_in_blocks", groups)),
            },
            Kind::Even => self.clues.extend(each("even")?),
            Kind::Odd => self.clues.extend(each("odd")?),
            Kind::Maximum => self.extreme_cells("maximum", &cells()?),
            Kind::Minimum => self.extreme_cells("minimum", &cells()?),
            Kind::CountingCircles => self.clues.extend(together("counting_circles")?),
            Kind::Different => self.clues.extend(together("extra_region")?),
            Kind::RowIndexer => self.clues.extend(together("row_indexer")?),
            Kind::ColumnIndexer => self.clues.extend(together("column_indexer")?),
            Kind::Difference => self.marks("white_dot", Some(1))?,
            Kind::Ratio => self.marks("black_dot", Some(2))?,
            Kind::Xv => self.marks("xv", None)?,
            Kind::Killer | Kind::LookAndSay => entry.list("cages")?.iter().try_for_each(|cage| self.cage(cage))?,
            Kind::Clone => self.clones()?,
            Kind::Quadruple => entry.list("clues")?.iter().try_for_each(|clue| self.quadruple(clue))?,
            Kind::LittleKiller => self.outside("little_killer")?,
            Kind::Sandwich => self.outside("sandwich")?,
            Kind::XSum => self.outside("x_sum")?,
            Kind::Skyscraper => self.outside("skyscraper")?,
            Kind::NumberedRoom => self.outside("numbered_room")?,
            Kind::Custom => self.puzzle.unread.push(entry.label()),
            Kind::CosmeticLine | Kind::CosmeticCage | Kind::CosmeticSymbol => cosmetics::add(self.puzzle, entry)?,
            Kind::Arrow => entry.list("bulbsWithArrows")?.iter().try_for_each(|bulb| lines::arrows(self, bulb))?,
            _ => lines::read(self, kind)?,
        }
        Ok(())
    }

    /// The library exempts a neighbour that has the same mark, and the app only one in the same entry.
    fn extreme_cells(&mut self, rule: &'static str, cells: &[Cell]) {
        let extremes = self.extremes;
        for &cell in cells {
            self.push(call!(rule, cell));
            let (row, column) = position(cell);
            let beside =
                [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| self.entry.at(row + down, column + right));
            for other in
                beside.into_iter().flatten().filter(|it| extremes.contains(&(rule, *it)) && !cells.contains(it))
            {
                let (larger, smaller) = if rule == "maximum" { (cell, other) } else { (other, cell) };
                self.push(call!("greater_than", larger, smaller).undrawn());
            }
        }
    }

    /// Rows and columns that end at the borders of smaller grids.
    fn areas(&mut self) -> Result<()> {
        for area in self.entry.list("areas")? {
            let [top, left, height, width] = ["y", "x", "height", "width"].map(|field| whole(&area[field], "a length"));
            let (top, left, height, width) = (top?, left?, height?, width?);
            let corners = self.entry.at(top, left).zip(self.entry.at(top + height - 1, left + width - 1));
            let Some((corner, _)) = corners.filter(|_| height > 0 && width > 0) else {
                return Err(ReadError::new("an area does not lie within the grid"));
            };
            let (top, left, height, width) = (top as u32, left as u32, height as u32, width as u32);
            let rows = (top..top + height).map(|row| rectangle((row, left), (1, width)));
            let columns = (left..left + width).map(|column| rectangle((top, column), (height, 1)));
            self.clues.extend(rows.chain(columns).map(|line| call!("no_repeats", line).undrawn()));
            self.report(corner, "whether it says more than that the area's rows and columns hold no repeats");
        }
        Ok(())
    }

    fn marks(&mut self, rule: &'static str, usual: Option<i64>) -> Result<()> {
        for clue in self.entry.list("clues")? {
            let [a, b] = self.entry.edge(&clue["edge"])?;
            let value =
                usual.filter(|_| clue["value"].is_null()).map_or_else(|| whole(&clue["value"], "a number"), Ok)?;
            self.push(if Some(value) == usual { call!(rule, a, b) } else { call!(rule, a, b, value) });
        }
        Ok(())
    }

    fn cage(&mut self, cage: &Json) -> Result<()> {
        let cells = without_repeats(&self.entry.cells(&cage["cells"])?);
        let (Some(&first), value) = (cells.first(), text(&cage["value"])) else { return Ok(()) };
        let unreadable = format!("the value \"{}\"", excerpt(&value));
        if self.entry.kind == Some(Kind::Killer) {
            let total = integer(&cage["value"]);
            if total.is_none() && !value.is_empty() {
                self.report(first, &unreadable);
            }
            self.push(
                total
                    .filter(|&total| total != 0)
                    .map_or(call!("cage", &cells[..]), |total| call!("cage", cells, total)),
            );
            return Ok(());
        }
        let digits: Option<Vec<i64>> = value.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect();
        match digits.filter(|digits| !digits.is_empty() && digits.len().is_multiple_of(2)) {
            Some(digits) => self.push(call!("look_and_say", cells, digits.chunks(2).collect::<Vec<_>>())),
            None => self.doubt(&call!("cage", cells), first, &unreadable),
        }
        Ok(())
    }

    fn clones(&mut self) -> Result<()> {
        let (mut cells, mut copies) = (Vec::new(), Vec::<Cell>::new());
        for group in self.entry.paths(&self.entry.json["groups"])? {
            cells.extend(group[1..].iter().map(|_| group[0]));
            copies.extend(&group[1..]);
        }
        self.clues.extend((!cells.is_empty()).then(|| call!("clone", cells, copies)));
        Ok(())
    }

    fn quadruple(&mut self, clue: &Json) -> Result<()> {
        let cells = self.entry.corner(&clue["corner"])?;
        let digits = list(&clue["digits"], "digits")?.iter().map(|digit| whole(digit, "a digit"));
        let digits = digits.collect::<Result<Vec<_>>>()?;
        self.push(call!(if cells.len() == 4 { "quadruple" } else { "contains" }, cells, digits));
        Ok(())
    }

    fn outside(&mut self, rule: &'static str) -> Result<()> {
        for clue in self.entry.list("clues")?.iter().filter(|clue| !clue["value"].is_null()) {
            let ((start, step), value) = (self.entry.sight(clue)?, whole(&clue["value"], "a number")?);
            if value == 0 && self.entry.zero_is_blank {
                continue;
            }
            let clue = call!(rule, start, Value::direction(step.0, step.1), value);
            let (is_diagonal, has_zero) = (step.0 != 0 && step.1 != 0, self.puzzle.digits.contains(&0));
            let length = if step.0 == 0 { self.puzzle.width } else { self.puzzle.height };
            let has_no_repeats = self.puzzle.clues.iter().any(|clue| clue.calls(&["sudoku", "rows_and_columns"]));
            match rule {
                _ if is_diagonal != (rule == "little_killer") => self.doubt(&clue, start, "which cells the clue sees"),
                "sandwich" if !has_no_repeats => self.doubt(&clue, start, "what it means if a crust repeats"),
                // The library's crusts are the ends of what the line holds, and the app's are the ends of the digits.
                "sandwich" if self.puzzle.digits.clone().count() > length as usize => {
                    let (row, column) = position(start);
                    let line = (0..).map_while(|far| self.entry.at(row + far * step.0, column + far * step.1));
                    let crusts = vec![*self.puzzle.digits.start(), *self.puzzle.digits.end()];
                    self.clues.extend([clue, call!("contains", line.collect::<Vec<_>>(), crusts).undrawn()]);
                }
                // The sum of no digits.
                "x_sum" if has_zero && value == 0 => {
                    self.puzzle.drawing.extend(cosmetics::sketch(self.entry, &clue));
                    self.push(call!("pencil_marks", Value::Map(vec![(start, vec![0].into())])).undrawn());
                }
                _ => self.push(clue),
            }
        }
        Ok(())
    }
}
