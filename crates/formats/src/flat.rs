//! Values as `.nine` text on one line: written out, or only measured.

use crate::puzzle::{Cell, Puzzle, Value};

pub const LINE_WIDTH: usize = 110;

pub trait Sink {
    fn text(&mut self, text: &str);

    fn number(&mut self, number: u64);

    /// Whether more would make no difference.
    fn is_full(&self) -> bool;
}

impl Sink for String {
    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.push_str(text);
    }

    // Most of an import is small numbers, on which `write!` spends ten times as long.
    #[inline]
    fn number(&mut self, number: u64) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.push(char::from(b'0' + (number % 10) as u8));
    }

    fn is_full(&self) -> bool {
        false
    }
}

/// Counts bytes, but may stop once they are more than a line holds.
pub struct Width(pub usize);

impl Sink for Width {
    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.0 += text.len();
    }

    fn number(&mut self, number: u64) {
        self.0 += if number < 10 { 1 } else { number.ilog10() as usize + 1 };
    }

    fn is_full(&self) -> bool {
        self.0 > LINE_WIDTH
    }
}

#[inline]
pub fn flat(puzzle: &Puzzle, value: &Value, out: &mut impl Sink) {
    match value {
        Value::Int(number @ 0..) => out.number(number.unsigned_abs()),
        Value::Int(number) => out.text(&number.to_string()),
        Value::Cell(cell) => flat_cell(puzzle, *cell, out),
        Value::Text(text) => out.text(&quoted(text)),
        Value::Name(name) => out.text(name),
        Value::List(items) => {
            out.text("[");
            flat_items(puzzle, items, out);
            out.text("]");
        }
        Value::Map(entries) => {
            out.text("{");
            separated(entries, out, |entry, out| flat_entry(puzzle, entry, out));
            out.text("}");
        }
        Value::Named(name, value) => {
            out.text(name);
            out.text(": ");
            flat(puzzle, value, out);
        }
    }
}

pub fn flat_items(puzzle: &Puzzle, items: &[Value], out: &mut impl Sink) {
    separated(items, out, |item, out| flat(puzzle, item, out));
}

pub fn flat_entry(puzzle: &Puzzle, (cell, value): &(Cell, Value), out: &mut impl Sink) {
    flat_cell(puzzle, *cell, out);
    out.text(": ");
    flat(puzzle, value, out);
}

fn separated<T, S: Sink>(items: &[T], out: &mut S, write: impl Fn(&T, &mut S)) {
    for (index, item) in items.iter().enumerate() {
        if out.is_full() {
            return;
        }
        if index > 0 {
            out.text(", ");
        }
        write(item, out);
    }
}

fn flat_cell(puzzle: &Puzzle, cell: Cell, out: &mut impl Sink) {
    match cell {
        Cell::Grid { row, column } => {
            out.text("r");
            out.number(u64::from(row) + 1);
            out.text("c");
            out.number(u64::from(column) + 1);
        }
        Cell::Extra { group, index } => {
            out.text(&puzzle.extras[group].name);
            out.text("[");
            out.number(u64::from(index) + 1);
            out.text("]");
        }
    }
}

pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '{' | '}' => quoted.extend(['\\', character]),
            '\n' => quoted += "\\n",
            '\r' => {}
            _ if character.is_control() => quoted.push(' '),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
