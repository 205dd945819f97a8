//! Lines of a source, and the layout of new text.

use super::{Change, Value};
use std::ops::Range;

/// New text is broken to stay within so many columns.
pub const WIDTH: usize = 120;
pub const INDENT: &str = "  ";

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Where the line's content ends, before its `\n` or `\r\n`.
pub fn line_end(text: &str, at: usize) -> usize {
    let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    at + text[at..end].trim_end_matches('\r').len()
}

pub fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Takes out a statement with its lines. A comment after it stays.
pub fn removal(text: &str, statement: Range<usize>) -> Change {
    let end = line_end(text, statement.end);
    match text[statement.end..end].find('#') {
        Some(gap) => Change::new(statement.start..statement.end + gap, ""),
        None => {
            let next_line = text[end..].find('\n').map_or(text.len(), |length| end + length + 1);
            Change::new(line_start(text, statement.start)..next_line, "")
        }
    }
}

/// A value that starts at `column` of a line with this indent. A long list or map gets lines of its own.
pub fn value(value: &Value, column: usize, indent: &str) -> String {
    let flat = value.to_string();
    let (brackets, items): (_, Vec<_>) = match value {
        _ if column + flat.chars().count() < WIDTH => return flat,
        Value::List(items) => (['[', ']'], items.iter().map(|item| (None, item.to_string())).collect()),
        Value::Map(entries) => {
            let entry = |(key, value): &(Value, Value)| (key.position().map(|at| at.0), format!("{key}: {value}"));
            (['{', '}'], entries.iter().map(entry).collect())
        }
        _ => return flat,
    };
    // A map in reading order takes a line for each row.
    let is_by_rows = items.is_sorted_by_key(|item| item.0);
    let mut lines: Vec<String> = Vec::new();
    for row in items.chunk_by(|a, b| !is_by_rows || a.0 == b.0) {
        for (position, (_, item)) in row.iter().enumerate() {
            match lines.last_mut().filter(|_| position > 0) {
                Some(line) if line.chars().count() + item.chars().count() + 2 <= WIDTH => line.extend([" ", item, ","]),
                _ => lines.push(format!("{indent}{INDENT}{item},")),
            }
        }
    }
    format!("{}\n{}\n{indent}{}", brackets[0], lines.join("\n"), brackets[1])
}

/// A call at the top of a file, from its arguments and the names that they are given.
pub fn call(rule: &str, arguments: &[(Option<&str>, &Value)]) -> String {
    let label = |name: &Option<&str>| name.map_or(String::new(), |name| format!("{name}: "));
    if let [(name, only)] = arguments {
        let lead = format!("{rule}({}", label(name));
        return format!("{lead}{})", value(only, lead.len() + 1, ""));
    }
    let flat = arguments.iter().map(|(name, given)| format!("{}{given}", label(name)));
    let flat = format!("{rule}({})", Vec::from_iter(flat).join(", "));
    if flat.chars().count() <= WIDTH {
        return flat;
    }
    let lines = arguments.iter().map(|(name, given)| {
        let lead = format!("{INDENT}{}", label(name));
        format!("{lead}{},\n", value(given, lead.len() + 1, INDENT))
    });
    format!("{rule}(\n{})", lines.collect::<String>())
}
