//! Prints a puzzle as a `.nine` file.

use super::clue::{Clue, Value, call, draw};
use super::model::Puzzle;
use super::notes;
use crate::grid::{Frame, Square, name};
use crate::reading::{Format, Reading};
use crate::text::{joined, one_line};
use ninefold_syntax::program::Direction;
use std::fmt::Write;
use std::slice::from_ref;

const LINE_WIDTH: usize = 110;
const INDENT: usize = 2;

pub fn reading(puzzle: Puzzle, format: Format) -> Reading {
    let mut writer = Writer { puzzle: &puzzle, text: String::with_capacity(2048), line_start: 0, limit: usize::MAX };
    writer.settings();
    writer.definitions(&puzzle.definitions);
    writer.new_line(0);
    puzzle.clues.iter().for_each(|clue| writer.statement(clue));
    writer.fog();
    writer.text += &notes::written(&puzzle.recognised, &puzzle.unread);
    writer.definitions(&puzzle.unread_places);
    if !puzzle.drawing.is_empty() {
        writer.text += "\n# The original's drawing, which constrains nothing.";
        writer.new_line(0);
    }
    puzzle.drawing.iter().for_each(|clue| writer.statement(clue));
    Reading { nine: writer.text, format, line: None, recognised: puzzle.recognised, unread: puzzle.unread }
}

/// The text of a puzzle on the same grid, with these clues alone.
pub fn text_with_only(puzzle: &Puzzle, clues: Vec<Clue>) -> String {
    let blank = Puzzle::new(puzzle.grid.height, puzzle.grid.width);
    let (parts, holes) = (puzzle.parts.clone(), puzzle.holes.clone());
    reading(Puzzle { parts, holes, digits: puzzle.digits.clone(), boxes: puzzle.boxes, clues, ..blank }, Format::Nine)
        .nine
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    text: String,
    /// Where the current line of a definition or a clue starts.
    line_start: usize,
    /// While a list is only measured, the length of `text` beyond which its further items make no difference.
    limit: usize,
}

impl Writer<'_> {
    fn settings(&mut self) {
        let puzzle = self.puzzle;
        let is_several = puzzle.is_several_grids();
        let Frame { height, width, .. } = if is_several { puzzle.parts[0] } else { puzzle.grid };
        let default = Puzzle::new(height, width);
        for (name, text) in [("title", &puzzle.title), ("author", &puzzle.author), ("rules", &puzzle.rules)] {
            if !text.trim().is_empty() {
                self.text += &format!("{name}: {}\n", quoted(text.trim()));
            }
        }
        _ = write!(self.text, "grid: {height}x{width}");
        if is_several {
            _ = write!(self.text, " at {}", joined(puzzle.parts.iter().map(|part| name(part.origin)), ", "));
        } else if !puzzle.holes.is_empty() {
            _ = write!(self.text, "\nholes: {}", joined(puzzle.holes.iter().copied().map(name), ", "));
        }
        self.text.push('\n');
        if !puzzle.letters.is_empty() {
            _ = writeln!(self.text, "digits: {}", quoted(&String::from_iter(&puzzle.letters)));
        } else if puzzle.digits != default.digits {
            self.text += &format!("digits: {}..{}\n", puzzle.digits.start(), puzzle.digits.end());
        }
        if puzzle.boxes != default.boxes {
            let shape = puzzle.boxes.map_or("none".to_owned(), |(rows, columns)| format!("{rows}x{columns}"));
            self.text += &format!("boxes: {shape}\n");
        }
        for extra in puzzle.extras.iter().filter(|extra| extra.declared) {
            let Frame { height, width, .. } = extra.frame;
            let size = if extra.has_own_width { format!("{height}x{width}") } else { extra.count.to_string() };
            let comment =
                if extra.label.is_empty() { String::new() } else { format!("  # {}", one_line(&extra.label)) };
            self.text += &format!("extra {}: {size}{comment}\n", extra.name);
        }
        if puzzle.solution.iter().any(Option::is_some) {
            let letter = |digit: i64| puzzle.letters.get(usize::try_from(digit - 1).ok()?);
            let sign = |digit: i64| letter(digit).map_or_else(|| digit.to_string(), char::to_string);
            let is_short = puzzle.solution.iter().flatten().all(|&digit| sign(digit).chars().count() == 1);
            let digits = puzzle.solution.iter().map(|digit| digit.map_or(".".to_owned(), sign));
            self.text += &format!("solution: \"{}\"\n", joined(digits, if is_short { "" } else { "," }));
        }
    }

    fn fog(&mut self) {
        let Some(fog) = &self.puzzle.fog else { return };
        let puzzle = self.puzzle;
        let cells = |squares: &[Square]| Vec::from_iter(squares.iter().copied().filter(|&it| puzzle.has_cell(it)));
        self.statement(&call!("fog", cells(&fog.lit)));
        for (when, reveals) in fog.triggers.iter().filter(|(when, _)| when.is_empty() || !cells(when).is_empty()) {
            self.statement(&call!("fog_trigger", cells(when), cells(reveals)));
        }
        for ((row, column), when) in &fog.outside {
            self.statement(&draw!("outside_fog", i64::from(row + 1), i64::from(column + 1), cells(when)));
        }
    }

    fn definitions(&mut self, definitions: &[(String, Value)]) {
        for (name, value) in definitions {
            self.new_line(0);
            self.text.extend(["let ", name, " = "]);
            self.value(value, 0);
            self.text.push('\n');
        }
    }

    fn statement(&mut self, clue: &Clue) {
        match simplest(clue) {
            Clue::All(parts) => return parts.iter().for_each(|part| self.statement(part)),
            Clue::Call(rule, arguments) => self.call(rule, arguments, 0),
            Clue::Undrawn(rule, arguments) => {
                self.text += "undrawn ";
                self.call(rule, arguments, 0);
            }
            Clue::Picture(rule, arguments) => {
                self.text += "if drawn ";
                self.call(rule, arguments, 0);
                self.text += " {}";
            }
            // A shape stays on one line, however long: nobody reads it.
            Clue::Draw(shape, arguments) => {
                self.text.extend(["draw ", shape, "("]);
                self.separated(arguments, Self::flat);
                self.text.push(')');
            }
            Clue::Any(options) => {
                self.text += "require ";
                self.chain(options, "or", "false", INDENT);
                self.new_line(INDENT);
                self.text += "else \"none of the alternatives holds\"";
            }
        }
        self.new_line(0);
    }

    fn chain(&mut self, parts: &[Clue], operator: &str, if_empty: &str, indent: usize) {
        if parts.is_empty() {
            self.text += if_empty;
        }
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.new_line(indent);
                self.text.extend([operator, " "]);
            }
            match simplest(part) {
                Clue::Call(rule, arguments) | Clue::Undrawn(rule, arguments) => self.call(rule, arguments, indent),
                Clue::Draw(..) | Clue::Picture(..) => self.text += "true",
                Clue::Any(options) => self.bracketed(options, "or", "false", indent),
                Clue::All(parts) => self.bracketed(parts, "and", "true", indent),
            }
        }
    }

    fn bracketed(&mut self, parts: &[Clue], operator: &str, if_empty: &str, indent: usize) {
        self.text.push('(');
        self.chain(parts, operator, if_empty, indent + INDENT);
        self.text.push(')');
    }

    fn call(&mut self, rule: &str, arguments: &[Value], indent: usize) {
        self.text += rule;
        self.text.push('(');
        if let [only] = arguments {
            self.value(only, indent);
        } else if !self.flat_if_fits(arguments) {
            self.one_per_line(arguments, indent);
        }
        self.text.push(')');
    }

    fn value(&mut self, value: &Value, indent: usize) {
        match value {
            _ if self.flat_if_fits(from_ref(value)) => {}
            Value::Named(name, value) => {
                self.text.extend([name, ": "]);
                self.value(value, indent);
            }
            Value::List(items) => {
                self.text.push('[');
                if !items.iter().all(|item| self.is_short(item)) {
                    self.one_per_line(items, indent);
                } else {
                    self.filled(items, indent, Self::flat);
                }
                self.text.push(']');
            }
            Value::Map(entries) => {
                self.text.push('{');
                self.filled(entries, indent, Self::entry);
                self.text.push('}');
            }
            Value::Table(entries) => {
                self.text.push('{');
                self.filled(entries, indent, Self::named_entry);
                self.text.push('}');
            }
            _ => self.flat(value),
        }
    }

    fn one_per_line(&mut self, items: &[Value], indent: usize) {
        for item in items {
            self.new_line(indent + INDENT);
            self.value(item, indent + INDENT);
            self.text.push(',');
        }
        self.new_line(indent);
    }

    /// As many items on each line as fit.
    fn filled<T>(&mut self, items: &[T], indent: usize, write: impl Fn(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            let before = self.text.len();
            self.text.push(' ');
            write(self, item);
            if index == 0 || self.text.len() - self.line_start >= LINE_WIDTH {
                self.text.truncate(before);
                self.new_line(indent + INDENT);
                write(self, item);
            }
            self.text.push(',');
        }
        self.new_line(indent);
    }

    /// Writes the items if they and the punctuation around them fit on the current line, and says whether they do.
    fn flat_if_fits(&mut self, items: &[Value]) -> bool {
        let room = LINE_WIDTH.checked_sub(self.text.len() - self.line_start + 2);
        room.is_some_and(|room| self.flat_if_within(items, room))
    }

    /// The same if they are at most so wide.
    fn flat_if_within(&mut self, items: &[Value], width: usize) -> bool {
        let start = self.text.len();
        self.limit = start + width;
        self.separated(items, Self::flat);
        let is_within = self.text.len() <= std::mem::replace(&mut self.limit, usize::MAX);
        if !is_within {
            self.text.truncate(start);
        }
        is_within
    }

    fn is_short(&mut self, item: &Value) -> bool {
        let start = self.text.len();
        let is_short = matches!(item, Value::Int(_)) || self.flat_if_within(from_ref(item), LINE_WIDTH / 3);
        self.text.truncate(start);
        is_short
    }

    /// On one line.
    fn flat(&mut self, value: &Value) {
        match value {
            Value::Int(number) => self.number(*number),
            Value::Cell(cell) => self.cell(*cell),
            Value::Text(text) => self.text += &quoted(text),
            Value::Name(name) => self.text += name,
            Value::Direction(step) => self.text += direction_name(*step),
            Value::List(items) => {
                self.text.push('[');
                self.separated(items, Self::flat);
                self.text.push(']');
            }
            Value::Map(entries) => {
                self.text.push('{');
                self.separated(entries, Self::entry);
                self.text.push('}');
            }
            Value::Table(entries) => {
                self.text.push('{');
                self.separated(entries, Self::named_entry);
                self.text.push('}');
            }
            Value::Named(name, value) => {
                self.text.extend([name, ": "]);
                self.flat(value);
            }
        }
    }

    fn separated<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            if self.text.len() > self.limit {
                return;
            }
            if index > 0 {
                self.text += ", ";
            }
            write(self, item);
        }
    }

    fn entry(&mut self, (cell, value): &(Square, Value)) {
        self.cell(*cell);
        self.text += ": ";
        self.flat(value);
    }

    fn named_entry(&mut self, (place, value): &(String, Value)) {
        self.text.extend([place, ": "]);
        self.flat(value);
    }

    fn cell(&mut self, cell: Square) {
        if let Some(extra) = self.puzzle.extra_of(cell).map(|group| &self.puzzle.extras[group]) {
            self.text.extend([&extra.name, "["]);
            self.number(extra.frame.index(cell) as i64 + 1);
            return self.text.push(']');
        }
        for (letter, place) in [('r', cell.0), ('c', cell.1)] {
            self.text.push(letter);
            self.number((place + 1).into());
        }
    }

    // Most of an import is small numbers, on which formatting spends ten times as long.
    #[inline]
    fn number(&mut self, number: i64) {
        match number {
            0..=9 => self.text.push(char::from((b'0' + number as u8) & 0x7f)),
            10..=9999 => {
                self.number(number / 10);
                self.number(number % 10);
            }
            _ => _ = write!(self.text, "{number}"),
        }
    }

    fn new_line(&mut self, indent: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        (0..indent).for_each(|_| self.text.push(' '));
    }
}

/// The clue without the blocks around it that hold nothing else.
fn simplest(clue: &Clue) -> &Clue {
    match clue {
        Clue::Any(parts) | Clue::All(parts) if parts.len() == 1 => simplest(&parts[0]),
        _ => clue,
    }
}

/// The name of a step to one of the eight cells around.
pub fn direction_name(step: Square) -> &'static str {
    let is_it = |way: &Direction| (way.down.into(), way.right.into()) == step;
    Direction::NAMED.iter().find(|(_, way)| is_it(way)).expect("a step has a direction").0
}

fn quoted(text: &str) -> String {
    let plain = text.replace(|c: char| c.is_control() && c != '\n' && c != '\r', " ");
    ninefold_syntax::tooling::Value::Text(plain).to_string()
}
