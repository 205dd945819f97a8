//! Operators, by precedence climbing.

use super::{Kind, Parsed, Parser, fail, token};
use crate::Diagnostic;
use crate::ast::{Argument, Call, Expr, ExprKind};
use crate::program::{Builtin, Comparison};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Implies,
    Or,
    And,
    Compare,
    Range,
    Sum,
    Product,
    Power,
    Postfix,
}

fn comparison(kind: Kind) -> Option<Comparison> {
    Some(match kind {
        Kind::Equal => Comparison::Equal,
        Kind::NotEqual => Comparison::NotEqual,
        Kind::Less => Comparison::Less,
        Kind::LessOrEqual => Comparison::LessOrEqual,
        Kind::Greater => Comparison::Greater,
        Kind::GreaterOrEqual => Comparison::GreaterOrEqual,
        _ => return None,
    })
}

impl Parser<'_> {
    #[inline]
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        // Imported files are mostly long lists of cells and numbers, which need no climbing.
        let token = self.peek();
        let kind = match (token.kind, self.ahead(1).kind) {
            (kind, Kind::Comma | Kind::Colon | Kind::CloseSquare | Kind::CloseRound | Kind::CloseCurly) => kind,
            _ => return self.climb(Level::Implies),
        };
        let text = self.text_of(token);
        let kind = match kind {
            Kind::Number if text.len() < 10 => {
                ExprKind::Int(text.bytes().fold(0, |number, digit| 10 * number + i64::from(digit - b'0')))
            }
            Kind::Cell if let Some((row, column)) = token::cell_parts(text) => ExprKind::Cell(row, column),
            _ => return self.climb(Level::Implies),
        };
        self.at += 1;
        Ok(Expr { span: self.span(token), kind })
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn climb(&mut self, loosest: Level) -> Parsed<Expr> {
        let outer = std::mem::take(&mut self.deepest);
        let expr = self.nested(|parser| {
            let start = parser.peek().start;
            let mut expr = parser.prefixed()?;
            while parser.operator().is_some_and(|level| level >= loosest) {
                parser.reach(parser.deepest + 1)?;
                expr = Expr { kind: parser.operation(expr)?, span: parser.since(start) };
            }
            Ok(expr)
        });
        self.deepest = self.deepest.max(outer);
        expr
    }

    /// The level of the next token, if it is an operator that carries on the expression.
    fn operator(&self) -> Option<Level> {
        let token = self.peek();
        match token.kind {
            Kind::Implies => Some(Level::Implies),
            Kind::Or => Some(Level::Or),
            Kind::And => Some(Level::And),
            Kind::Dot => Some(Level::Postfix),
            _ if self.line_ended() => None,
            Kind::In => Some(Level::Compare),
            Kind::Not if self.ahead(1).kind == Kind::In => Some(Level::Compare),
            Kind::Range => Some(Level::Range),
            Kind::Plus | Kind::Minus => Some(Level::Sum),
            Kind::Times | Kind::Over | Kind::Divide | Kind::Remainder => Some(Level::Product),
            Kind::Power => Some(Level::Power),
            // With a space, `[1, 2] [1]` is two lists that lack a comma.
            Kind::OpenSquare if self.previous().end == token.start => Some(Level::Postfix),
            kind => comparison(kind).map(|_| Level::Compare),
        }
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        let start = self.peek().start;
        let kind = if self.eat(Kind::Not) {
            ExprKind::Not(Box::new(self.climb(Level::Compare)?))
        } else if self.eat(Kind::Minus) {
            match self.climb(Level::Power)? {
                Expr { kind: ExprKind::Int(number), .. } => ExprKind::Int(-number),
                operand => ExprKind::Negate(Box::new(operand)),
            }
        } else {
            self.operand()?
        };
        Ok(Expr { kind, span: self.since(start) })
    }

    /// The operator that [`Self::operator`] found, and what follows it.
    fn operation(&mut self, left: Expr) -> Parsed<ExprKind> {
        let (builtin, right) = match self.peek().kind {
            Kind::Implies => {
                self.bump();
                let unless = Expr { span: left.span, kind: ExprKind::Not(Box::new(left)) };
                return Ok(ExprKind::Or(vec![unless, self.climb(Level::Implies)?]));
            }
            Kind::Or => return self.series(left, Kind::Or, Level::And).map(ExprKind::Or),
            Kind::And => return self.series(left, Kind::And, Level::Compare).map(ExprKind::And),
            Kind::Dot => return self.method(left),
            Kind::OpenSquare => return self.index(left),
            Kind::Range => (Builtin::Range, Level::Sum),
            Kind::Plus => (Builtin::Add, Level::Product),
            Kind::Minus => (Builtin::Subtract, Level::Product),
            Kind::Times => (Builtin::Multiply, Level::Power),
            Kind::Over => (Builtin::Over, Level::Power),
            Kind::Divide => (Builtin::Divide, Level::Power),
            Kind::Remainder => (Builtin::Remainder, Level::Power),
            Kind::Power => (Builtin::Power, Level::Power),
            _ => return self.relation(left),
        };
        self.bump();
        Ok(ExprKind::Binary(builtin, Box::new([left, self.climb(right)?])))
    }

    /// `a or b or c`
    fn series(&mut self, first: Expr, operator: Kind, level: Level) -> Parsed<Vec<Expr>> {
        let mut operands = vec![first];
        while self.eat(operator) {
            operands.push(self.climb(level)?);
        }
        Ok(operands)
    }

    /// `a < b < c`, `a in b`, `a not in b`
    fn relation(&mut self, left: Expr) -> Parsed<ExprKind> {
        let start = left.span.start;
        let negated = self.eat(Kind::Not);
        let mut kind = if self.eat(Kind::In) {
            ExprKind::Binary(Builtin::In, Box::new([left, self.climb(Level::Range)?]))
        } else {
            let mut rest = Vec::new();
            while let Some(comparison) = comparison(self.peek().kind).filter(|_| !self.line_ended()) {
                self.bump();
                rest.push((comparison, self.climb(Level::Range)?));
            }
            ExprKind::Compare(Box::new(left), rest)
        };
        if negated {
            kind = ExprKind::Not(Box::new(Expr { kind, span: self.since(start) }));
        }
        if self.operator() == Some(Level::Compare) {
            let error = Diagnostic::error(self.span(self.peek()), "`in` does not chain with other comparisons");
            return fail(error.hint("use brackets, as in `(a in wall) == (b in wall)`"));
        }
        Ok(kind)
    }

    /// `x.f`, `x.f(y)`
    fn method(&mut self, receiver: Expr) -> Parsed<ExprKind> {
        self.bump();
        let start = receiver.span.start;
        let name = self.name("a name after `.`")?;
        let mut arguments = vec![Argument { name: None, value: receiver }];
        let is_field = !self.at_arguments();
        if !is_field {
            arguments.extend(self.arguments()?);
        }
        Ok(ExprKind::Call(Box::new(Call { name, arguments, is_field, span: self.since(start) })))
    }

    /// `list[i]`
    fn index(&mut self, list: Expr) -> Parsed<ExprKind> {
        let opener = self.bump();
        let index = self.bracketed(Self::expression)?;
        if self.is(Kind::Comma) {
            let error =
                Diagnostic::error(self.span(opener), "a comma is missing before `[`, or this index has two parts");
            return fail(error.hint("put `,` between lists, and call a rule with round brackets"));
        }
        self.expect(Kind::CloseSquare, "`]`")?;
        Ok(ExprKind::Binary(Builtin::Index, Box::new([list, index])))
    }
}
