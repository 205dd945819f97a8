//! Text to syntax tree, by recursive descent. After an error, parsing goes on at the next top-level item.

mod expression;
mod item;
mod lexer;
mod operand;
mod statement;
mod template;
mod token;

use crate::ast::{self, Name};
use crate::program::LARGEST_NUMBER;
use crate::{Diagnostic, FileId, Span, limits};
use std::ops::Range;
use token::{Kind, Token};

pub use item::SETTINGS;
pub use token::cell_parts;

type Parsed<T> = Result<T, Box<Diagnostic>>;

fn fail<T>(error: Diagnostic) -> Parsed<T> {
    Err(Box::new(error))
}

/// Parses a part of `text`. What has an error is left out of the result.
pub fn parse(text: &str, range: Range<usize>, file: FileId, errors: &mut Vec<Diagnostic>) -> ast::File {
    parse_within(&mut { limits::TOKENS }, text, range, file, errors)
}

/// The same, for one of several files that share an allowance of tokens.
pub fn parse_within(
    tokens_left: &mut usize,
    text: &str,
    range: Range<usize>,
    file: FileId,
    errors: &mut Vec<Diagnostic>,
) -> ast::File {
    let mut parsed = ast::File::default();
    let tokens = match lexer::lex(text, range, file, *tokens_left) {
        Ok(tokens) => tokens,
        Err(error) => {
            errors.push(*error);
            return parsed;
        }
    };
    *tokens_left -= tokens.len() - 1;
    let mut parser = Parser { text, file, tokens, at: 0, in_brackets: false, depth: 0, deepest: 0, holes: 0 };
    let enough = errors.len() + limits::ERRORS;
    while !parser.is(Kind::End) && errors.len() < enough {
        let start = parser.at;
        if let Err(error) = parser.item(&mut parsed).and_then(|()| parser.end_of_statement()) {
            errors.push(*error);
            parser.recover(start);
        }
    }
    parsed
}

/// The expression that is all of `span`, if that is one.
pub fn expression(text: &str, span: Span) -> Option<ast::Expr> {
    let tokens = lexer::lex(text, span.start as usize..span.end as usize, span.file, limits::TOKENS).ok()?;
    let mut parser = Parser { text, file: span.file, tokens, at: 0, in_brackets: true, depth: 0, deepest: 0, holes: 0 };
    parser.expression().ok().filter(|_| parser.is(Kind::End))
}

/// The text of each token, if brackets and quotation marks match.
pub fn words(text: &str) -> Option<Vec<&str>> {
    let tokens = lexer::lex(text, 0..text.len(), FileId(0), limits::TOKENS).ok()?;
    Some(tokens.iter().map(|token| &text[token.start as usize..token.end as usize]).collect())
}

struct Parser<'a> {
    text: &'a str,
    file: FileId,
    tokens: Vec<Token>,
    at: usize,
    /// Whether line ends are ignored.
    in_brackets: bool,
    depth: u32,
    /// The greatest depth of any node in the expression at hand. A chain of operators pushes it further down.
    deepest: u32,
    /// How many open parts have been parsed.
    holes: u32,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token {
        self.tokens[self.at]
    }

    fn ahead(&self, count: usize) -> Token {
        self.tokens[(self.at + count).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token {
        self.tokens[self.at.saturating_sub(1)]
    }

    fn bump(&mut self) -> Token {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    fn is(&self, kind: Kind) -> bool {
        self.peek().kind == kind
    }

    fn eat(&mut self, kind: Kind) -> bool {
        // Adding the test's result to `at` would be shorter, but rustc 1.95.0 miscompiles that when it optimises.
        if !self.is(kind) {
            return false;
        }
        self.at += 1;
        true
    }

    fn expect(&mut self, kind: Kind, what: &str) -> Parsed<Token> {
        if self.is(kind) { Ok(self.bump()) } else { fail(self.unexpected(what)) }
    }

    fn text_of(&self, token: Token) -> &'a str {
        &self.text[token.start as usize..token.end as usize]
    }

    fn span(&self, token: Token) -> Span {
        Span { file: self.file, start: token.start, end: token.end }
    }

    /// From `start` to the end of what has been parsed.
    fn since(&self, start: u32) -> Span {
        Span { file: self.file, start, end: self.previous().end }
    }

    /// Whether a line end has ended the statement before the next token.
    fn line_ended(&self) -> bool {
        self.peek().starts_line && !self.in_brackets
    }

    fn name(&mut self, what: &str) -> Parsed<Name> {
        let token = self.peek();
        let text = self.text_of(token);
        if token.kind != Kind::Name && !token.starts_line && text.starts_with(char::is_alphabetic) {
            let role = if token.kind == Kind::Cell { "a cell" } else { "a word of the language" };
            return fail(self.unexpected(what).hint(format!("`{text}` is {role}, so it cannot be a name")));
        }
        self.expect(Kind::Name, what)?;
        Ok(Name { text: text.into(), span: self.span(token) })
    }

    fn number(&mut self, what: &str) -> Parsed<i64> {
        let token = self.expect(Kind::Number, what)?;
        if self.is(Kind::Dot) && self.ahead(1).kind == Kind::Number {
            let span = Span { end: self.ahead(1).end, ..self.span(token) };
            return fail(
                Diagnostic::error(span, "this number must be whole").hint("a range has two dots, as in `1..9`"),
            );
        }
        match self.text_of(token).parse() {
            Ok(number) if number <= LARGEST_NUMBER => Ok(number),
            _ => fail(Diagnostic::error(self.span(token), "this number is too large").hint("the limit is 10¹⁵")),
        }
    }

    /// Goes one level down for `parse`.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        self.reach(self.depth)?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn reach(&mut self, depth: u32) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth <= limits::NESTING {
            return Ok(());
        }
        let message = format!("this is nested or chained more than {} deep", limits::NESTING);
        fail(Diagnostic::error(self.span(self.peek()), message).hint("use a list, as in `sum([a, b, c])`"))
    }

    fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.in_brackets, true);
        let parsed = parse(self);
        self.in_brackets = outer;
        parsed
    }

    /// Items with commas between them, after `items` and up to and with `closer`.
    fn separated<T>(
        &mut self,
        mut items: Vec<T>,
        closer: Kind,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.bracketed(|parser| {
            loop {
                if !items.is_empty() && !parser.eat(Kind::Comma) && !parser.is(closer) {
                    return fail(parser.missing_comma());
                }
                if parser.eat(closer) {
                    return Ok(items);
                }
                items.push(item(parser)?);
            }
        })
    }

    fn missing_comma(&self) -> Diagnostic {
        use Kind::{Cell, False, Name, Number, OpenCurly, OpenRound, OpenSquare, Text, TextStart, True};
        match self.peek().kind {
            Name if self.text_of(self.peek()) == "of" => self.misplaced_count(),
            Name
            | Number
            | Cell
            | Kind::Between
            | Text
            | TextStart
            | True
            | False
            | Kind::None
            | OpenRound
            | OpenSquare
            | OpenCurly => {
                let message = format!("a comma is missing before {}", self.describe(self.peek()));
                Diagnostic::error(self.span(self.peek()), message).hint("put `,` between the items")
            }
            Kind::Colon => {
                self.unexpected("`,` or a closing bracket").hint("a map goes in braces, as in `{r1c1: 5, r1c2: 3}`")
            }
            _ => self.unexpected("`,` or a closing bracket"),
        }
    }

    fn describe(&self, token: Token) -> String {
        let text = self.text_of(token);
        match token.kind {
            Kind::End => "the end of the file".into(),
            Kind::Text | Kind::TextStart => "a text".into(),
            Kind::TextMiddle | Kind::TextEnd => "`}`".into(),
            Kind::Stray => format!("`{}`", text.escape_debug()),
            _ => format!("`{text}`"),
        }
    }

    /// The error for the next token, where `what` should be.
    fn unexpected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let text = self.text_of(token);
        if token.kind == Kind::Assign && what.contains("`:`") {
            return Diagnostic::error(self.span(token), format!("expected {what}, found `=`")).hint("write `:`");
        }
        if let Some((cause, cure)) = token::slip(text) {
            return Diagnostic::error(self.span(token), cause).hint(cure);
        }
        let error = Diagnostic::error(self.span(token), format!("expected {what}, found {}", self.describe(token)));
        let lower = text.to_lowercase();
        match token.kind {
            Kind::By => error.hint("multiply with `*`"),
            Kind::Divide => error.hint("a comment starts with `#`"),
            Kind::Name if token::word(&lower) != Kind::Name => error.hint(format!("did you mean `{lower}`?")),
            _ => error,
        }
    }

    fn end_of_statement(&mut self) -> Parsed<()> {
        if self.peek().starts_line || self.is(Kind::CloseCurly) {
            return Ok(());
        }
        let error = self.unexpected("the end of the line");
        let hint = error.hint.clone().unwrap_or_else(|| "each statement has a line of its own".into());
        fail(error.hint(hint))
    }

    /// Skips to the next line that starts an item, after the broken one that starts at token `start`.
    fn recover(&mut self, start: usize) {
        (self.at, self.in_brackets, self.depth) = (self.at.max(start + 1), false, 0);
        loop {
            let token = self.peek();
            let opens = match token.kind {
                Kind::Name => !matches!(self.text_of(token), "hint" | "mark"),
                Kind::Number | Kind::Question => self.at_count(),
                kind => matches!(kind, Kind::Cell | Kind::Let | Kind::Require | Kind::For | Kind::If | Kind::End),
            };
            if opens && token.starts_line && !token.nested {
                return;
            }
            self.at += 1;
        }
    }
}
