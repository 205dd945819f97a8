//! The library's rules as constraints.

use super::fields::{Field, with_copy};
use crate::fpuzzles::default_box;
use crate::fpuzzles::table::{Form, KEYS, Key, SLANTS};
use crate::grid::{self, Square, step};
use crate::json::without_nulls;
use crate::lists::has_repeats;
use crate::writing::{ACROSS_THE_WRAP, Arguments, Clues, Gap, Target, Translation, disjoint_groups};
use ninefold_syntax::program::{Call, Cell};
use serde_json::json;

const DIFFERS: Gap = Gap::Because("the f-puzzles rule of that name means something else here");

pub struct Writer<'a> {
    pub clues: &'a Clues<'a>,
    /// The document's regions.
    pub regions: Vec<Vec<Cell>>,
}

pub fn name(square: Square) -> String {
    grid::name(square).to_ascii_uppercase()
}

impl Target for Writer<'_> {
    type Item = Field;
    const NAME: &'static str = "f-puzzles";

    fn clues(&self) -> &Clues<'_> {
        self.clues
    }

    fn call(&self, call: &Call, is_listed: bool) -> Translation<Field> {
        let (clues, rule) = (self.clues, call.rule.as_str());
        let (cells, line) = (|| call.cells("cells"), || call.cells("line"));
        let each_distinct = |groups: Vec<Vec<Cell>>| {
            groups.iter().filter(|group| !self.regions.contains(group)).map(|group| self.distinct(group)).collect()
        };
        let has_our_regions = || self.regions == clues.fixed_regions() && !self.regions.is_empty();
        let is_loop = || line().len() > 1 && line().first() == line().last();
        let by_cell = |name| call.digits_by_cell(name).into_iter().filter(|(cell, _)| clues.is_on_grid(*cell));
        Ok(match rule {
            _ if !is_listed => return Err(Gap::Because("f-puzzles has no conditions")),
            // What these say of extra cells is left out with those cells.
            "givens" => by_cell("digits").map(|(cell, digit)| Field::Given(clues.square(cell), digit[0])).collect(),
            "pencil_marks" => {
                by_cell("marks").map(|(cell, digits)| Field::Candidates(clues.square(cell), digits)).collect()
            }
            _ if call.arguments.iter().any(|(_, data)| clues.leaves_grid(data)) => {
                return Err(Gap::Because("it names extra cells"));
            }

            "rows_and_columns" => Vec::new(),
            "sudoku" => each_distinct(clues.boxes()),
            "jigsaw" => each_distinct(call.groups("regions")),
            "disjoint_groups" if !self.has_default_boxes() || call.groups("regions") != self.regions => {
                each_distinct(disjoint_groups(call.groups("regions")))
            }
            "no_repeats" | "extra_region" => vec![self.distinct(&cells())],
            "cage" | "sum_cage" => vec![self.cage(call)?],
            "digital_root_cage" => vec![self.on("cage", &cells(), Some(format!("DR{}", call.number("root"))))],
            "quadruple" => vec![self.quadruple(cells(), call.numbers("digits"))?],
            "clone" => vec![self.clone_of(&cells(), &call.cells("copy"))],
            "all_equal" => cells().windows(2).map(|pair| self.clone_of(&pair[..1], &pair[1..])).collect(),
            "arrow" => vec![self.arrow(&call.cells("bulb"), &line())?],
            "xv" => vec![self.mark(call)?],
            "greater_than" => self.along(key_of("thermo")?, &[call.cell("b"), call.cell("a")], None),
            "anti_move" if !call.flag("sliding") && call.numbers("only").into_iter().eq(clues.digits()) => {
                match (call.number("along"), call.number("aside")) {
                    (1, 2) | (2, 1) => self.by_table(key_of("anti_knight")?, call)?,
                    (1, 1) => self.by_table(key_of("anti_king")?, call)?,
                    _ => return Err(Gap::NoSuchRule),
                }
            }
            "whisper" if call.number("difference") < 1 => Vec::new(),
            "whisper" => self.along(key_of(rule)?, &line(), Some(call.number("difference"))),
            "row_indexer" | "column_indexer" | "box_indexer" if cells().is_empty() => Vec::new(),
            "nonconsecutive" | "all_white_dots_given" | "all_black_dots_given" | "all_xv_given" => {
                self.negative(call)?
            }

            "renban" if has_repeats(&line()) => return Err(DIFFERS),
            "modular_line" if call.number("modulus") != 3 => return Err(DIFFERS),
            "lockout_line" if call.number("difference") != clues.grid.highest / 2 || line().len() < 2 => {
                return Err(DIFFERS);
            }
            "region_sum_line" if !has_our_regions() || is_loop() => return Err(DIFFERS),
            "box_indexer" if !has_our_regions() => return Err(DIFFERS),
            _ => self.by_table(key_of(rule)?, call)?,
        })
    }

    fn any(&self, _: Vec<Vec<Field>>) -> Option<Field> {
        None
    }
}

fn key_of(rule: &str) -> Result<&'static Key, Gap> {
    KEYS.iter().find(|key| key.rule == rule).ok_or(Gap::NoSuchRule)
}

fn name_of(rule: &str) -> &'static str {
    KEYS.iter().find(|key| key.rule == rule).expect("the table has the rule").name
}

impl Writer<'_> {
    pub fn has_default_boxes(&self) -> bool {
        self.regions == self.clues.tiles(default_box(self.clues.frame.width))
    }

    fn by_table(&self, key: &Key, call: &Call) -> Translation<Field> {
        Ok(match key.form {
            Form::Cell => with_copy(key, json!({ "cell": name(self.clues.square(call.cell("at"))) })),
            Form::Cells => with_copy(key, json!({ "cells": self.names(&call.cells("cells")) })),
            Form::Line | Form::Unordered => self.along(key, &call.cells("line"), None),
            Form::Outside(lowest) | Form::Slant(lowest) => self.outside(key, call, lowest)?,
            Form::Flag => vec![Field::Flag(key.name)],
            Form::Diagonal(_) => {
                let form = Form::Diagonal(if self.clues.diagonal(call)[0] == Cell(0) { (1, 1) } else { (-1, 1) });
                KEYS.iter().filter(|key| key.form == form).map(|key| Field::Flag(key.name)).collect()
            }
            Form::Negative => vec![Field::Entry("negative", key.name.into())],
            Form::Dot(_) => vec![self.mark(call)?],
            Form::Special => return Err(Gap::NoSuchRule),
        })
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| name(self.clues.square(cell))).collect()
    }

    fn on(&self, key: &'static str, cells: &[Cell], value: Option<String>) -> Field {
        Field::Entry(key, without_nulls(json!({ "cells": self.names(cells), "value": value })))
    }

    /// A line of one cell says nothing.
    fn along(&self, key: &Key, line: &[Cell], value: Option<i64>) -> Vec<Field> {
        let entry = without_nulls(json!({ "lines": [self.names(line)], "value": value.map(|it| it.to_string()) }));
        if line.len() < 2 { Vec::new() } else { with_copy(key, entry) }
    }

    fn distinct(&self, cells: &[Cell]) -> Field {
        self.on(
            name_of(if cells.len() == self.clues.grid.width as usize { "extra_region" } else { "cage" }),
            cells,
            None,
        )
    }

    fn clone_of(&self, cells: &[Cell], copy: &[Cell]) -> Field {
        Field::Entry(name_of("clone"), json!({ "cells": self.names(cells), "cloneCells": self.names(copy) }))
    }

    fn quadruple(&self, mut cells: Vec<Cell>, digits: Vec<i64>) -> Result<Field, Gap> {
        let entry = json!({ "cells": self.names(&cells), "values": digits });
        cells.sort();
        if !self.clues.touch(cells[0], cells[1]) || !self.clues.touch(cells[0], cells[2]) {
            return Err(ACROSS_THE_WRAP);
        }
        let are_digits = digits.iter().all(|digit| self.clues.digits().contains(digit));
        if are_digits { Ok(Field::Entry(name_of("quadruple"), entry)) } else { Err(DIFFERS) }
    }

    fn cage(&self, call: &Call) -> Result<Field, Gap> {
        let cells = call.cells("cells");
        let may_repeat = || {
            let houses = [self.clues.rows(), self.clues.columns(), self.regions.clone()].concat();
            let differ = |a, b| a != b && houses.iter().any(|house| house.contains(a) && house.contains(b));
            !cells.iter().enumerate().all(|(index, a)| cells[..index].iter().all(|b| differ(a, b)))
        };
        match call.optional("total") {
            Some(..=0) => Err(DIFFERS),
            _ if call.rule == "sum_cage" && may_repeat() => {
                Err(Gap::Because("digits cannot repeat in a cage of f-puzzles"))
            }
            total => Ok(self.on(name_of("cage"), &cells, total.map(|total| total.to_string()))),
        }
    }

    fn mark(&self, call: &Call) -> Result<Field, Gap> {
        let (key, cells) = (key_of(&call.rule)?, call.edge());
        let value = match (key.form, call.last_number()) {
            _ if !self.clues.touch(cells[0], cells[1]) => return Err(ACROSS_THE_WRAP),
            (_, ..=0) => return Err(DIFFERS),
            (Form::Dot(usual), number) => (number != usual).then(|| number.to_string()),
            (_, total) => Some(if total == 10 { "X" } else { "V" }.into()),
        };
        Ok(self.on(key.name, &cells, value))
    }

    /// f-puzzles frees the edges that have a mark, so it must know of every mark that the rule does, and of no other.
    fn negative(&self, call: &Call) -> Translation<Field> {
        let kinds: &[&str] = if call.rule == "all_xv_given" { &["xv"] } else { &["white_dot", "black_dot"] };
        let mut marks = kinds.iter().flat_map(|kind| self.clues.every(kind));
        // Our `nonconsecutive` spares no dot. Only a difference of 1 or a ratio of 2 would need that.
        let is_usual = |dot: &Call| key_of(&dot.rule).is_ok_and(|key| key.form == Form::Dot(dot.last_number()));
        match call.rule.as_str() {
            "nonconsecutive" if marks.any(is_usual) => Err(DIFFERS),
            "nonconsecutive" => self.by_table(key_of("nonconsecutive")?, call),
            _ if marks.any(|mark| self.mark(mark).is_err()) => Err(Gap::Because("some of its marks are left out")),
            "all_white_dots_given" => self.by_table(key_of("nonconsecutive")?, call),
            rule => self.by_table(key_of(rule)?, call),
        }
    }

    fn arrow(&self, bulb: &[Cell], line: &[Cell]) -> Result<Field, Gap> {
        // Tools agree on a pill only if it is listed in reading order, and each of its places holds one figure.
        if bulb.len() > 1 && !(bulb.is_sorted() && self.clues.grid.highest <= 9) {
            return Err(DIFFERS);
        }
        let distance = |cell: &&Cell| {
            let (down, right) = step(self.clues.square(**cell), self.clues.square(line[0]));
            down * down + right * right
        };
        let path: Vec<Cell> = bulb.iter().min_by_key(distance).into_iter().chain(line).copied().collect();
        Ok(Field::Entry(name_of("arrow"), json!({ "cells": self.names(bulb), "lines": [self.names(&path)] })))
    }

    fn outside(&self, key: &Key, call: &Call, lowest: i64) -> Translation<Field> {
        let (toward, clue) = (call.step("toward"), call.last_number());
        let slant = SLANTS.iter().find(|(_, slant)| *slant == toward);
        if slant.is_some() != matches!(key.form, Form::Slant(_)) || clue < lowest {
            return Err(DIFFERS);
        }
        let place = step(toward, self.clues.square(call.cell("start")));
        let mut entry = json!({ "cell": name(place), "value": clue.to_string() });
        if let Some(&(slant, _)) = slant {
            (entry["direction"], entry["cells"]) = (slant.into(), self.names(&self.clues.sight(call)).into());
        }
        Ok(with_copy(key, entry))
    }
}
