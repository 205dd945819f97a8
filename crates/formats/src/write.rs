//! Prints a puzzle as a `.nine` file.

use crate::flat::{LINE_WIDTH, Width, flat, flat_entry, flat_items, quoted};
use crate::puzzle::{Clue, Puzzle, Value, call};
use crate::{Format, Reading, notes};
use std::slice::from_ref;

const INDENT: usize = 2;

impl Puzzle {
    pub fn into_reading(self, format: Format) -> Reading {
        let mut writer = Writer { puzzle: &self, text: String::with_capacity(1024), line_start: 0 };
        writer.settings();
        writer.definitions(&self.definitions);
        writer.new_line(0);
        self.clues.iter().for_each(|clue| writer.statement(clue));
        writer.fog();
        writer.text += &notes::written(&self.recognised, &self.unread);
        writer.definitions(&self.unread_places);
        if !self.drawing.is_empty() {
            writer.text += "\n# The original's drawing, which constrains nothing.";
            writer.new_line(0);
        }
        self.drawing.iter().for_each(|clue| writer.statement(clue));
        Reading { nine: writer.text, format, line: None, recognised: self.recognised, unread: self.unread }
    }
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    text: String,
    /// Where the current line of a definition or a clue starts.
    line_start: usize,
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
                if extra.label.is_empty() { String::new() } else { format!("  # {}", notes::one_line(&extra.label)) };
            self.text += &format!("extra {}: {size}{comment}\n", extra.name);
        }
        if puzzle.solution.iter().any(Option::is_some) {
            let is_short = puzzle.solution.iter().flatten().all(|digit| (0..=9).contains(digit));
            let digits = puzzle.solution.iter().map(|digit| digit.map_or(".".to_owned(), |digit| digit.to_string()));
            self.text +=
                &format!("solution: \"{}\"\n", digits.collect::<Vec<_>>().join(if is_short { "" } else { "," }));
        }
    }

    fn fog(&mut self) {
        let Some(fog) = &self.puzzle.fog else { return };
        self.statement(&call!("fog", &fog.lit[..]));
        for (when, reveals) in &fog.triggers {
            self.statement(&call!("fog_trigger", &when[..], &reveals[..]));
        }
        for ((row, column), when) in &fog.outside {
            let [row, column] = [row, column].map(|place| i64::from(place + 1).into());
            self.statement(&Clue::Draw("outside_fog", vec![row, column, when[..].into()]));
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
                flat_items(self.puzzle, arguments, &mut self.text);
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
        } else if self.fits(self.width_of(arguments)) {
            flat_items(self.puzzle, arguments, &mut self.text);
        } else {
            self.one_per_line(arguments, indent);
        }
        self.text.push(')');
    }

    fn value(&mut self, value: &Value, indent: usize) {
        let puzzle = self.puzzle;
        match value {
            _ if self.fits(self.width_of(from_ref(value))) => flat(puzzle, value, &mut self.text),
            Value::Named(name, value) => {
                self.text.extend([name, ": "]);
                self.value(value, indent);
            }
            Value::List(items) => {
                self.text.push('[');
                if items.iter().any(|item| self.width_of(from_ref(item)) > LINE_WIDTH / 3) {
                    self.one_per_line(items, indent);
                } else {
                    self.filled(items, indent, |item, text| flat(puzzle, item, text));
                }
                self.text.push(']');
            }
            Value::Map(entries) => {
                self.text.push('{');
                self.filled(entries, indent, |entry, text| flat_entry(puzzle, entry, text));
                self.text.push('}');
            }
            _ => flat(puzzle, value, &mut self.text),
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
    fn filled<T>(&mut self, items: &[T], indent: usize, write: impl Fn(&T, &mut String)) {
        for (index, item) in items.iter().enumerate() {
            let before = self.text.len();
            self.text.push(' ');
            write(item, &mut self.text);
            if index == 0 || self.text.len() - self.line_start >= LINE_WIDTH {
                self.text.truncate(before);
                self.new_line(indent + INDENT);
                write(item, &mut self.text);
            }
            self.text.push(',');
        }
        self.new_line(indent);
    }

    /// How wide the items are on one line, or else some width that no line has.
    fn width_of(&self, items: &[Value]) -> usize {
        let mut width = Width(0);
        flat_items(self.puzzle, items, &mut width);
        width.0
    }

    /// Whether so much and the punctuation around it fit on the current line.
    fn fits(&self, more: usize) -> bool {
        self.text.len() - self.line_start + more + 2 <= LINE_WIDTH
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
