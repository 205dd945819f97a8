//! Arguments as data.

use super::range;
use crate::ast::{Expr, ExprKind};
use crate::program::Direction;
use std::fmt;

/// An argument. It displays as source text, on one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named after the language's values")]
pub enum Value {
    None,
    Int(i64),
    /// As in `2.5`.
    Decimal(String),
    Bool(bool),
    /// A cell, an edge, a corner or a direction.
    Word(String),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// Any other expression, as written.
    Code(String),
}

impl Value {
    pub(super) fn of(expr: &Expr, text: &str) -> Self {
        let (of, written) = (|expr| Self::of(expr, text), &text[range(expr.span)]);
        match &expr.kind {
            ExprKind::None => Self::None,
            ExprKind::Int(number) => Self::Int(*number),
            ExprKind::Negate(inner) if let ExprKind::Int(number) = inner.kind => Self::Int(-number),
            ExprKind::Binary(..) | ExprKind::Negate(_) if is_decimal(written) => Self::Decimal(written.to_owned()),
            ExprKind::Bool(truth) => Self::Bool(*truth),
            ExprKind::Cell(row, column) => Self::Word(format!("r{row}c{column}")),
            ExprKind::Between(row, column) => Self::Word(format!("r{}c{}", *row as f64 / 2.0, *column as f64 / 2.0)),
            ExprKind::Name(name) if is_direction(name) => Self::Word(name.to_string()),
            ExprKind::Binary(crate::program::Builtin::Index, parts)
                if let [ExprKind::Name(group), ExprKind::Int(index)] = [&parts[0].kind, &parts[1].kind] =>
            {
                Self::Word(format!("{group}[{index}]"))
            }
            ExprKind::Text(content) => Self::Text(content.to_string()),
            ExprKind::List(items) => Self::List(items.iter().map(of).collect()),
            ExprKind::Map(entries) => Self::Map(entries.iter().map(|(key, value)| (of(key), of(value))).collect()),
            _ => Self::Code(written.to_owned()),
        }
    }

    /// The same in a file with these groups of extra cells. In any other, `name[3]` is no cell but code.
    pub(super) fn among(self, extras: &[&str]) -> Self {
        match self {
            Self::Word(word) if word.split_once('[').is_some_and(|(name, _)| !extras.contains(&name)) => {
                Self::Code(word)
            }
            Self::List(items) => Self::List(items.into_iter().map(|item| item.among(extras)).collect()),
            Self::Map(entries) => {
                Self::Map(entries.into_iter().map(|(key, value)| (key.among(extras), value.among(extras))).collect())
            }
            other => other,
        }
    }

    /// The cells that it names, in the order written.
    pub fn cells(&self) -> Vec<&str> {
        match self {
            Self::Word(word) if !is_direction(word) => vec![word],
            Self::List(items) => items.iter().flat_map(Self::cells).collect(),
            Self::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [key.cells(), value.cells()]).flatten().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether some cells of it may be worked out. A value of a map is taken for a number, such as a given letter.
    pub fn is_computed(&self) -> bool {
        match self {
            Self::Code(_) => true,
            Self::List(items) => items.iter().any(Self::is_computed),
            Self::Map(entries) => entries.iter().any(|entry| entry.0.is_computed()),
            _ => false,
        }
    }

    /// The row and column of a grid cell.
    pub(super) fn position(&self) -> Option<(i64, i64)> {
        if let Self::Word(word) = self { crate::parse::cell_parts(word) } else { None }
    }
}

fn is_decimal(text: &str) -> bool {
    let is_figures = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.strip_prefix('-')
        .unwrap_or(text)
        .split_once('.')
        .is_some_and(|(whole, rest)| is_figures(whole) && is_figures(rest))
}

fn is_direction(name: &str) -> bool {
    Direction::NAMED.iter().any(|named| named.0 == name)
}

/// A text in quotation marks. Only in an expression do braces need a backslash.
pub(super) fn quoted(content: &str, has_holes: bool) -> String {
    let mut text = String::from('"');
    for c in content.chars() {
        match c {
            '\r' => {}
            '\n' => text.push_str("\\n"),
            '"' | '\\' => text.extend(['\\', c]),
            '{' | '}' if has_holes => text.extend(['\\', c]),
            _ => text.push(c),
        }
    }
    text + "\""
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Decimal(text) | Self::Word(text) | Self::Code(text) => f.write_str(text),
            Self::Text(content) => f.write_str(&quoted(content, true)),
            Self::List(items) => write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(", ")),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{key}: {value}"));
                write!(f, "{{{}}}", Vec::from_iter(entries).join(", "))
            }
        }
    }
}
