//! Prints a puzzle as a `.nine` file.

use crate::puzzle::{Cell, Clue, Puzzle, Value};
use crate::{Format, Reading};
use std::fmt::Write;

const LINE_WIDTH: usize = 110;
const INDENT: usize = 2;

impl Puzzle {
    pub fn into_reading(self, format: Format) -> Reading {
        let mut writer = Writer { puzzle: &self, text: String::new() };
        writer.settings();
        writer.unread();
        writer.definitions();
        writer.text.push('\n');
        self.clues.iter().for_each(|clue| writer.statement(clue));
        Reading { nine: writer.text, format, line: None, unread: self.unread }
    }
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    text: String,
}

impl Writer<'_> {
    fn settings(&mut self) {
        let puzzle = self.puzzle;
        let default = Puzzle::new(puzzle.height, puzzle.width);
        for (name, text) in [("title", &puzzle.title), ("author", &puzzle.author), ("rules", &puzzle.rules)] {
            if !text.trim().is_empty() {
                self.text += &format!("{name}: {}\n", quoted(text.trim()));
            }
        }
        self.text += &format!("grid: {}x{}\n", puzzle.height, puzzle.width);
        if puzzle.digits != default.digits {
            self.text += &format!("digits: {}..{}\n", puzzle.digits.start(), puzzle.digits.end());
        }
        if puzzle.boxes != default.boxes {
            let shape = puzzle.boxes.map_or("none".to_owned(), |(rows, columns)| format!("{rows}x{columns}"));
            self.text += &format!("boxes: {shape}\n");
        }
        for extra in puzzle.extras.iter().filter(|extra| extra.declared) {
            let size = extra.width.map_or(extra.count.to_string(), |width| format!("{}x{width}", extra.count / width));
            let comment =
                if extra.label.is_empty() { String::new() } else { format!("  # {}", one_line(&extra.label)) };
            self.text += &format!("extra {}: {size}{comment}\n", extra.name);
        }
    }

    fn unread(&mut self) {
        if !self.puzzle.unread.is_empty() {
            self.text += "\n# Not read from the original, so any rule in these is missing:\n";
        }
        for item in &self.puzzle.unread {
            self.text += &format!("# - {}\n", one_line(item));
        }
    }

    fn definitions(&mut self) {
        for (name, value) in &self.puzzle.definitions {
            self.text += &format!("\nlet {name} = ");
            self.value(value, 0);
            self.text.push('\n');
        }
    }

    fn statement(&mut self, clue: &Clue) {
        match simplest(clue) {
            Clue::All(parts) => return parts.iter().for_each(|part| self.statement(part)),
            Clue::Call(rule, arguments) => self.call(rule, arguments, 0),
            Clue::Any(options) => {
                self.text += "require ";
                self.chain(options, "or", "false", INDENT);
                self.new_line(INDENT);
                self.text += "else \"none of the alternatives holds\"";
            }
        }
        self.text.push('\n');
    }

    fn chain(&mut self, parts: &[Clue], operator: &str, if_empty: &str, indent: usize) {
        if parts.is_empty() {
            self.text += if_empty;
        }
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.new_line(indent);
                self.text += &format!("{operator} ");
            }
            match simplest(part) {
                Clue::Call(rule, arguments) => self.call(rule, arguments, indent),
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
        } else if self.fits(&self.flat_items(arguments).join(", ")) {
            self.text += &self.flat_items(arguments).join(", ");
        } else {
            self.one_per_line(arguments, indent);
        }
        self.text.push(')');
    }

    fn value(&mut self, value: &Value, indent: usize) {
        let flat = self.flat(value);
        match value {
            _ if self.fits(&flat) => self.text += &flat,
            Value::Named(name, value) => {
                self.text += &format!("{name}: ");
                self.value(value, indent);
            }
            Value::List(items) => {
                let flat_items = self.flat_items(items);
                self.text.push('[');
                if flat_items.iter().any(|item| item.len() > LINE_WIDTH / 3) {
                    self.one_per_line(items, indent);
                } else {
                    self.filled(&flat_items, indent);
                }
                self.text.push(']');
            }
            Value::Map(entries) => {
                self.text.push('{');
                self.filled(&self.flat_entries(entries), indent);
                self.text.push('}');
            }
            _ => self.text += &flat,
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
    fn filled(&mut self, items: &[String], indent: usize) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 && self.fits(item) {
                self.text.push(' ');
            } else {
                self.new_line(indent + INDENT);
            }
            self.text += item;
            self.text.push(',');
        }
        self.new_line(indent);
    }

    /// Whether this and the punctuation around it fit on the current line.
    fn fits(&self, more: &str) -> bool {
        let line_start = self.text.rfind('\n').map_or(0, |end| end + 1);
        self.text.len() - line_start + more.len() + 2 <= LINE_WIDTH
    }

    fn new_line(&mut self, indent: usize) {
        let _ = write!(self.text, "\n{:indent$}", "");
    }

    fn flat(&self, value: &Value) -> String {
        match value {
            Value::Int(number) => number.to_string(),
            Value::Cell(cell) => self.cell(*cell),
            Value::Text(text) => quoted(text),
            Value::Name(name) => name.clone(),
            Value::List(items) => format!("[{}]", self.flat_items(items).join(", ")),
            Value::Map(entries) => format!("{{{}}}", self.flat_entries(entries).join(", ")),
            Value::Named(name, value) => format!("{name}: {}", self.flat(value)),
        }
    }

    fn flat_items(&self, items: &[Value]) -> Vec<String> {
        items.iter().map(|item| self.flat(item)).collect()
    }

    fn flat_entries(&self, entries: &[(Cell, Value)]) -> Vec<String> {
        entries.iter().map(|(cell, value)| format!("{}: {}", self.cell(*cell), self.flat(value))).collect()
    }

    fn cell(&self, cell: Cell) -> String {
        match cell {
            Cell::Grid { row, column } => format!("r{}c{}", row + 1, column + 1),
            Cell::Extra { group, index } => format!("{}[{}]", self.puzzle.extras[group].name, index + 1),
        }
    }
}

/// The clue without the blocks around it that hold nothing else.
fn simplest(clue: &Clue) -> &Clue {
    match clue {
        Clue::Any(parts) | Clue::All(parts) if parts.len() == 1 => simplest(&parts[0]),
        _ => clue,
    }
}

fn quoted(text: &str) -> String {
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

/// Text that cannot break out of a comment.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
