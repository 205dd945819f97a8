//! Known values, written back as expressions.

use super::passes::Pass;
use super::{Interpreter, Value};
use crate::Halt;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Expr, ExprKind};

impl Interpreter<'_> {
    /// Works out `expr` in the frame of the last clue, without running the other clues' requirements.
    pub fn literal_of_last_clue(&mut self, expr: &Expr) -> Result<Option<Expr>, Halt> {
        self.run_pass(Pass::SetValues)?;
        (self.pass, self.clue) = (Pass::Main, self.program.clues.len() - 1);
        let value = self.in_frame(self.program.clues[self.clue].slots, [], |this| this.eval(expr));
        Ok(literal(&value.map_err(|interruption| self.halt_for(*interruption))?, expr.span))
    }
}

fn literal(value: &Value, span: Span) -> Option<Expr> {
    let all = |values: &[Value]| values.iter().map(|value| literal(value, span)).collect::<Option<Vec<_>>>();
    let kind = match value {
        _ if !value.is_known() => return None,
        Value::Int(number) => ExprKind::Int(*number),
        Value::Test(test) => ExprKind::Bool(test.known()?),
        Value::Cell(_) => ExprKind::Cell(value.as_cell()?),
        Value::Direction(_) => ExprKind::Direction(value.direction().ok()?),
        Value::List(list) => ExprKind::List(all(&list.items)?),
        Value::Map(map) => ExprKind::Map(all(&map.keys.items)?.into_iter().zip(all(&map.values)?).collect()),
        _ => return None,
    };
    Some(Expr { kind, span })
}
