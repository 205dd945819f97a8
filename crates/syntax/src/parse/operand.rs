//! What operators work on: literals, names, calls, lists, maps, `if` and `fold`.

use super::item::all_different;
use super::token::{self, Token};
use super::{Kind, Parsed, Parser, fail};
use crate::ast::{Argument, Binder, Call, Expr, ExprKind, Fold, Qualifier};
use crate::program::Builtin;
use crate::{Diagnostic, Span};

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Parsed<ExprKind> {
        let token = self.peek();
        let simple = match token.kind {
            Kind::Number if self.at_decimal() => return self.decimal(),
            Kind::Number => return self.number("a number").map(ExprKind::Int),
            Kind::Between => {
                let ((row, column), _) = token::between_parts(self.text_of(token)).unwrap_or_default();
                ExprKind::Between(row, column)
            }
            Kind::Cell => {
                let (row, column) = token::cell_parts(self.text_of(token)).unwrap_or_default();
                ExprKind::Cell(row, column)
            }
            Kind::True | Kind::False => ExprKind::Bool(self.is(Kind::True)),
            Kind::None => ExprKind::None,
            Kind::Text => self.text_literal(token)?,
            Kind::TextStart => return self.bracketed(Self::template),
            Kind::OpenRound => return self.bracketed(Self::group),
            Kind::OpenSquare => return self.bracketed(Self::list),
            Kind::OpenCurly => return self.bracketed(Self::map),
            Kind::Question => return self.hole(),
            Kind::If => return self.conditional(),
            Kind::Name if self.text_of(token) == "fold" && self.ahead(2).kind == Kind::Assign => return self.fold(),
            Kind::Name if self.at_drawn() => return self.drawn(),
            Kind::Name => return self.name_or_call(),
            _ => return fail(self.unexpected("a value")),
        };
        self.bump();
        Ok(simple)
    }

    fn at_decimal(&self) -> bool {
        let (whole, point, rest) = (self.peek(), self.ahead(1), self.ahead(2));
        point.kind == Kind::Dot && rest.kind == Kind::Number && whole.end + 1 == rest.start
    }

    /// `3.25`, which is `325 / 100`
    fn decimal(&mut self) -> Parsed<ExprKind> {
        let (whole, _, rest) = (self.bump(), self.bump(), self.bump());
        let (span, figures) = (self.since(whole.start), [self.text_of(whole), self.text_of(rest)].concat());
        let Some(numerator) = figures.parse().ok().filter(|_| figures.len() <= 15) else {
            return fail(
                Diagnostic::error(span, "this number has too many figures").hint("write a fraction, as in `1 / 3`"),
            );
        };
        let parts = [numerator, 10_i64.pow(rest.end - rest.start)].map(|part| Expr { kind: ExprKind::Int(part), span });
        Ok(ExprKind::Binary(Builtin::Over, Box::new(parts)))
    }

    /// `drawn` may also be a puzzle's own name, which `mark` or `hint` may follow.
    fn at_drawn(&self) -> bool {
        let next = self.ahead(1);
        let is_call = next.kind == Kind::Name && !next.starts_line && self.ahead(2).kind == Kind::OpenRound;
        is_call && self.text_of(self.peek()) == "drawn" && !matches!(self.text_of(next), "mark" | "hint")
    }

    /// `drawn name(arguments)`
    fn drawn(&mut self) -> Parsed<ExprKind> {
        self.bump();
        Ok(match self.name_or_call()? {
            ExprKind::Call(call) => ExprKind::Drawn(call),
            other => other,
        })
    }

    fn name_or_call(&mut self) -> Parsed<ExprKind> {
        let name = self.name("a name")?;
        if !self.at_arguments() {
            return Ok(ExprKind::Name(name.text));
        }
        let arguments = self.arguments()?;
        Ok(ExprKind::Call(Box::new(Call { span: self.since(name.span.start), name, arguments, is_field: false })))
    }

    pub(super) fn at_arguments(&self) -> bool {
        self.is(Kind::OpenRound) && !self.peek().starts_line
    }

    /// `(a, name: b)`
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        self.bump();
        self.separated(Vec::new(), Kind::CloseRound, |parser| {
            let mut name = None;
            if parser.is(Kind::Name) && parser.ahead(1).kind == Kind::Colon {
                name = Some(parser.name("a name")?);
                parser.bump();
            }
            Ok(Argument { name, value: parser.bare_comprehension()? })
        })
    }

    /// An expression, which is the item of a list if `for` follows.
    fn bare_comprehension(&mut self) -> Parsed<Expr> {
        let item = self.expression()?;
        if !self.is(Kind::For) {
            return Ok(item);
        }
        let start = item.span.start;
        Ok(Expr { kind: ExprKind::ListOf(Box::new(item), self.qualifiers()?), span: self.since(start) })
    }

    /// `for x in xs if test …`
    pub(super) fn qualifiers(&mut self) -> Parsed<Vec<Qualifier>> {
        let mut qualifiers = Vec::new();
        while !self.line_ended() {
            if self.is(Kind::For) {
                qualifiers.push(Qualifier::For(self.binder()?));
            } else if self.eat(Kind::If) {
                qualifiers.push(Qualifier::If(self.expression()?));
            } else {
                break;
            }
        }
        Ok(qualifiers)
    }

    /// `for a, b in source`
    pub(super) fn binder(&mut self) -> Parsed<Binder> {
        self.expect(Kind::For, "`for`")?;
        let mut names = vec![self.name("a name for each item")?];
        while self.eat(Kind::Comma) {
            names.push(self.name("a name")?);
        }
        if names.len() > 1 {
            all_different(names.iter())?;
        }
        self.expect(Kind::In, "`in`")?;
        Ok(Binder { names, source: self.expression()? })
    }

    /// `(a)`
    fn group(&mut self) -> Parsed<ExprKind> {
        self.bump();
        let inner = self.bare_comprehension()?;
        if self.is(Kind::Comma) {
            return fail(self.unexpected("`)`").hint("a list goes in square brackets: `[a, b]`"));
        }
        self.expect(Kind::CloseRound, "`)`")?;
        Ok(inner.kind)
    }

    /// `[a, b]`, `[item for x in xs]`
    fn list(&mut self) -> Parsed<ExprKind> {
        self.bump();
        if self.eat(Kind::CloseSquare) {
            return Ok(ExprKind::List(Vec::new()));
        }
        if self.at_count() {
            return self.counted_items();
        }
        let first = self.expression()?;
        if self.is(Kind::For) {
            let qualifiers = self.qualifiers()?;
            self.eat(Kind::Comma);
            self.expect(Kind::CloseSquare, "`]`")?;
            return Ok(ExprKind::ListOf(Box::new(first), qualifiers));
        }
        let mut items = Vec::with_capacity(self.plain_items_ahead(2));
        items.push(first);
        self.separated(items, Kind::CloseSquare, Self::expression).map(ExprKind::List)
    }

    /// `{key: value, …}`, `{key: value for x in xs}`
    fn map(&mut self) -> Parsed<ExprKind> {
        self.bump();
        if self.eat(Kind::CloseCurly) {
            return Ok(ExprKind::Map(Vec::new()));
        }
        if self.at_count() {
            return self.counted_entries();
        }
        let first = self.entry()?;
        if self.is(Kind::For) {
            let qualifiers = self.qualifiers()?;
            self.eat(Kind::Comma);
            self.expect(Kind::CloseCurly, "`}`")?;
            return Ok(ExprKind::MapOf(Box::new(first.into()), qualifiers));
        }
        let mut entries = Vec::with_capacity(self.plain_items_ahead(4));
        entries.push(first);
        self.separated(entries, Kind::CloseCurly, Self::entry).map(ExprKind::Map)
    }

    /// A guess at the length of a list whose first item is done, and whose items take so many tokens with their commas.
    fn plain_items_ahead(&self, tokens_each: usize) -> usize {
        let marks = self.tokens[self.at..].iter().step_by(tokens_each);
        1 + marks.take(64).take_while(|token| token.kind == Kind::Comma).count()
    }

    pub(super) fn entry(&mut self) -> Parsed<(Expr, Expr)> {
        let key = self.expression()?;
        if self.is(Kind::Comma) || self.is(Kind::CloseCurly) {
            return fail(self.unexpected("`:` and a value").hint("braces make a map; a list goes in square brackets"));
        }
        self.expect(Kind::Colon, "`:` and a value")?;
        Ok((key, self.expression()?))
    }

    /// `if test then a else b`
    fn conditional(&mut self) -> Parsed<ExprKind> {
        self.bump();
        let test = self.expression()?;
        self.expect(Kind::Then, "`then`")?;
        let then = self.expression()?;
        if !self.eat(Kind::Else) {
            let error = self.unexpected("`else`");
            let hint = error.hint.clone().unwrap_or_else(|| "for a test with no `else`, write `a implies b`".into());
            return fail(error.hint(hint));
        }
        Ok(ExprKind::If(Box::new([test, then, self.expression()?])))
    }

    /// `fold state = start for x in xs then next`
    fn fold(&mut self) -> Parsed<ExprKind> {
        self.bump();
        let state = self.name("a name for the state")?;
        self.bump();
        let (start, binder) = (self.expression()?, self.binder()?);
        self.expect(Kind::Then, "`then` and the next state")?;
        Ok(ExprKind::Fold(Box::new(Fold { state, start, binder, next: self.expression()? })))
    }

    /// `"the sum is {total}"`
    fn template(&mut self) -> Parsed<ExprKind> {
        let plain_braces = "write `\\{` and `\\}` for plain braces";
        let mut parts = Vec::new();
        loop {
            let piece = self.bump();
            if !self.content(piece).1.is_empty() {
                parts.push(Expr { kind: self.text_literal(piece)?, span: self.span(piece) });
            }
            if piece.kind == Kind::TextEnd {
                return Ok(ExprKind::Template(parts));
            }
            // In a pattern, `1{2}` would quietly become `12`.
            let after = self.ahead(1).kind;
            if self.is(Kind::Number) && matches!(after, Kind::TextMiddle | Kind::TextEnd | Kind::Comma) {
                let error = Diagnostic::error(self.span(self.peek()), "braces in a text show a value, not a count");
                return fail(error.hint(plain_braces));
            }
            parts.push(self.expression()?);
            if !self.is(Kind::TextMiddle) && !self.is(Kind::TextEnd) {
                return fail(self.unexpected("`}`").hint(plain_braces));
            }
        }
    }

    pub(super) fn plain_text(&mut self, what: &str) -> Parsed<String> {
        let token = self.expect(Kind::Text, what)?;
        self.unescape(token)
    }

    fn text_literal(&self, token: Token) -> Parsed<ExprKind> {
        Ok(ExprKind::Text(self.unescape(token)?.into()))
    }

    /// What lies between the delimiters of a piece of text, and where that starts.
    fn content(&self, token: Token) -> (u32, &str) {
        let mut chars = self.text_of(token).chars();
        let opener = chars.next().map_or(0, char::len_utf8);
        chars.next_back();
        (token.start + opener as u32, chars.as_str())
    }

    fn unescape(&self, token: Token) -> Parsed<String> {
        let (start, content) = self.content(token);
        // Imported drawings are mostly long texts with nothing to unescape.
        if !content.contains('\\') && !content.contains('\r') {
            return Ok(content.into());
        }
        let mut text = String::with_capacity(content.len());
        let mut chars = content.char_indices();
        while let Some((at, c)) = chars.next() {
            match c {
                '\r' => {}
                '\\' => match chars.next() {
                    Some((_, 'n')) => text.push('\n'),
                    Some((_, c @ ('"' | '“' | '”' | '\\' | '{' | '}'))) => text.push(c),
                    _ => {
                        let span = Span { file: self.file, start: start + at as u32, end: start + at as u32 + 1 };
                        let error =
                            Diagnostic::error(span, "a backslash must be followed by `\"`, `\\`, `n`, `{` or `}`");
                        return fail(error.hint("write `\\\\` for a backslash"));
                    }
                },
                _ => text.push(c),
            }
        }
        Ok(text)
    }
}
