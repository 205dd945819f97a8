//! An amendment as a change to the puzzle's text.

use super::numbers::shown;
use super::{Amendment, Number, argument, arguments, call_of, is_written, text_at};
use ninefold_syntax::program::{Cell, Direction, Expr, ExprKind};
use ninefold_syntax::tooling::{self, Change, Edit, Value, Vocabulary};
use ninefold_syntax::{FileId, Imports, Program};

pub struct Writer<'a> {
    program: &'a Program,
    vocabulary: Vocabulary,
}

impl<'a> Writer<'a> {
    pub fn new(program: &'a Program, imports: &dyn Imports) -> Self {
        let source = &program.sources[0];
        Self { program, vocabulary: tooling::vocabulary(&source.name, &source.text, imports) }
    }

    /// The clue without this number, if its rule can do without one, as a cage can without its total.
    pub fn without(&self, number: &Number) -> Option<Amendment> {
        let rule = self.vocabulary.rule(&call_of(self.program, number.clue)?.name)?;
        let is_optional = rule.parameters.get(number.argument)?.default.as_deref() == Some("none");
        let is_whole = arguments(self.program, number.clue)[number.argument].span == number.span;
        let none = Expr { kind: ExprKind::None, span: number.span };
        (is_optional && is_whole).then(|| Amendment::Rewrite(number.clue, vec![(number.argument, none)]))
    }

    /// There are none if the clue is not a call that is written out in the puzzle's own file.
    pub fn changes(&self, amendment: &Amendment) -> Vec<Change> {
        self.edit(amendment).map(|edit| self.made(&edit)).unwrap_or_default()
    }

    /// One more entry for the rule that gives digits.
    pub fn given(&self, rule: &str, cell: Cell, digit: i64) -> Vec<Change> {
        let (grid, symbol) = (&self.program.grid, self.program.grid.symbol(digit));
        let is_letter = symbol.chars().all(|letter| letter.is_ascii_uppercase());
        let entry =
            (Value::Word(grid.name(cell)), Some(if is_letter { Value::Code(symbol) } else { Value::Int(digit) }));
        self.made(&Edit::RuleEntries { rule: rule.into(), entries: vec![entry] })
    }

    fn made(&self, edit: &Edit) -> Vec<Change> {
        tooling::edit(&self.program.sources[0].text, edit, &self.vocabulary).map_or(Vec::new(), |edited| edited.changes)
    }

    fn edit(&self, amendment: &Amendment) -> Option<Edit> {
        let program = self.program;
        let (Amendment::Drop(clue) | Amendment::Rewrite(clue, _) | Amendment::Copy(clue, _)) = amendment;
        let span = Some(program.clues[*clue].stmt.span).filter(|span| span.file == FileId(0))?;
        let (at, rule) = (span.start as usize, call_of(program, *clue));
        Some(match amendment {
            Amendment::Drop(_) => Edit::Remove { at: vec![at] },
            Amendment::Rewrite(_, values) => {
                let mut changed = Vec::new();
                for (position, new) in values {
                    let old = argument(program, *clue, *position);
                    if self.value(old) == self.value(new) {
                        continue;
                    }
                    // A value that has a name may serve other clues too.
                    std::ptr::eq(old, &arguments(program, *clue)[*position]).then_some(())?;
                    let new = Some(self.value(new)).filter(|new| *new != Value::None);
                    changed.push((rule?.parameters[*position].clone(), new));
                }
                Edit::Arguments { at, arguments: changed }
            }
            Amendment::Copy(_, values) => {
                let named = rule?.parameters.iter().cloned().zip(values.iter().map(|value| self.value(value)));
                let written = named.enumerate().filter(|entry| is_written(program, *clue, entry.0));
                Edit::Add { rule: rule?.name.clone(), arguments: written.map(|entry| entry.1).collect() }
            }
        })
    }

    fn value(&self, expr: &Expr) -> Value {
        match &expr.kind {
            ExprKind::None => Value::None,
            ExprKind::Int(number) => {
                let text = shown(self.program, expr.span, *number);
                text.parse().map_or(Value::Code(text), Value::Int)
            }
            ExprKind::Bool(holds) => Value::Bool(*holds),
            ExprKind::Cell(cell) => Value::Word(self.program.grid.name(*cell)),
            ExprKind::Direction(way) => {
                Value::Word(Direction::NAMED.iter().filter(|it| it.1 == *way).map(|it| it.0).collect())
            }
            ExprKind::List(items) => Value::List(items.iter().map(|item| self.value(item)).collect()),
            ExprKind::Map(entries) => {
                Value::Map(entries.iter().map(|(key, value)| (self.value(key), self.value(value))).collect())
            }
            _ => Value::Code(text_at(self.program, expr.span).into()),
        }
    }
}
