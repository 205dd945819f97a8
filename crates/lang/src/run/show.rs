//! Values as words, for complaints and mistakes.

use super::expressions::LONGEST_TEXT;
use super::value::List;
use super::{Goal, Ratio, Run};
use super::{Interpreter, Value};
use crate::layer::fraction;
use crate::term::{Num, Truth};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Builtin, Cell, Direction, Expr, ExprKind};

/// A longer list is cut short, except in the rules text.
const MOST_ITEMS_SHOWN: usize = 25;

impl Interpreter<'_> {
    /// The text of a complaint or a cause, and the cells that it names.
    pub(super) fn word(&mut self, text: &Expr) -> Run<(String, Vec<Cell>)> {
        self.word_with(text, &[])
    }

    /// The same, with words of their own for some open numbers.
    pub fn word_with(&mut self, text: &Expr, numbers: &[(Ratio, String)]) -> Run<(String, Vec<Cell>)> {
        let parts = if let ExprKind::Template(parts) = &text.kind { parts } else { std::slice::from_ref(text) };
        let (mut message, mut cells) = (String::new(), Vec::new());
        for part in parts {
            let value = self.eval_leniently(part)?;
            self.charge_whole(&value)?;
            value.for_each_cell(&mut |cell| cells.push(cell));
            if message.len() < LONGEST_TEXT {
                let own = numbers.iter().find(|number| Some(number.0) == value.as_ratio());
                message += &own.map_or_else(|| self.show_part(part, &value), |number| number.1.clone());
            }
        }
        Ok((message, cells))
    }

    /// Evaluates what only serves a message: a missing value is `none`, and nothing becomes a requirement.
    pub fn eval_leniently(&mut self, expr: &Expr) -> Run<Value> {
        let (requirements, trials) = (self.requirements.len(), std::mem::take(&mut self.trials));
        let result = self.skipping_blanks(|this| this.eval(expr)).map(|read| match read {
            (Truth::FALSE, _) => Value::Text("blank".to_string().into()),
            (_, value) => value.unwrap_or_default(),
        });
        self.requirements.truncate(requirements);
        self.trials = trials;
        result.or_else(|error| if error.is_missing_value() { Ok(Value::None) } else { Err(error) })
    }

    /// The source text at `span`, on one line.
    pub fn quote(&self, span: Span) -> String {
        let text = &self.program.sources[span.file.0 as usize].text;
        let words = text.get(span.start as usize..span.end as usize).unwrap_or_default().split_whitespace();
        words.collect::<Vec<_>>().join(" ")
    }

    /// A part of a text. A cell's digit shows as players see it.
    pub fn show_part(&self, written: &Expr, value: &Value) -> String {
        match (&written.kind, value) {
            (ExprKind::Builtin(Builtin::Digit, _), &Value::Int(digit)) => self.grid.symbol(digit),
            _ => self.show(value),
        }
    }

    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Product(_) if value.is_known() => "a number of more than 15 figures".to_string(),
            Value::None => "none".to_string(),
            Value::Int(value) => value.to_string(),
            Value::OpenInt(id) if self.is_complaining && self.layers.digits.contains(&Num::Open(*id)) => {
                "?".to_string()
            }
            Value::OpenInt(_) | Value::Fraction(_) => match value.as_ratio().map(|ratio| self.show_bounds(ratio)) {
                Some((min, max)) if min != max => format!("{min} to {max}"),
                bounds => bounds.unwrap_or_default().0,
            },
            Value::Test(test) => test.known().map_or("?".to_string(), |holds| holds.to_string()),
            Value::Cell(cell) => self.grid.name(Cell(*cell as u32)),
            Value::Direction(way) => Direction::NAMED[*way].0.to_string(),
            Value::Text(text) => text.to_string(),
            Value::List(list) => self.show_list(list),
            Value::Map(map) => self.show_list(&map.keys),
            Value::Path(path) => self.show_list(&path.cells),
            Value::Regions(_) => "the regions".to_string(),
            Value::Call(_) => "a clue".to_string(),
            Value::Choice(_) | Value::Partial(_) | Value::Product(_) => "?".to_string(),
        }
    }

    /// The least and the most that the number can be.
    pub fn show_bounds(&self, Ratio { above, below }: Ratio) -> (String, String) {
        let (min, max) = self.terms.bounds(above);
        (fraction(min, below), fraction(max, below))
    }

    /// The certain items, as in "r1c1, r1c2 and r1c3".
    fn show_list(&self, list: &List) -> String {
        let certain = list.iter().filter(|entry| entry.0 == Truth::TRUE);
        let show_item = |(_, item): (_, &Value)| match item {
            Value::List(_) => format!("[{}]", self.show(item)),
            _ => self.show(item),
        };
        let (mut items, mut length) = (Vec::new(), 0);
        for item in
            certain.clone().take(if self.goal == Goal::Wordings { usize::MAX } else { MOST_ITEMS_SHOWN }).map(show_item)
        {
            length += item.len();
            items.push(item);
            if length > LONGEST_TEXT {
                break;
            }
        }
        let left_out = certain.count() - items.len();
        if left_out > 0 {
            items.push(format!("{left_out} more"));
        }
        match items.pop() {
            None => "nothing".to_string(),
            Some(only) if items.is_empty() => only,
            Some(last) => format!("{} and {last}", items.join(", ")),
        }
    }
}
