//! Statements.

use super::item::{SETTINGS, all_different};
use super::{Kind, Parsed, Parser, fail};
use crate::Diagnostic;
use crate::ast::{Advice, Body, Definition, Expr, ExprKind, Qualifier, Stmt, StmtKind};
use crate::program::{Builtin, Sharing};
use crate::suggest::did_you_mean;
use std::rc::Rc;

#[rustfmt::skip]
const OPENING_WORDS: [&str; 15] = [
    "require", "expect", "advise", "let", "find", "set", "for", "if", "draw", "undrawn", "aid", "rule", "import",
    "extra", "lock",
];

impl Parser<'_> {
    /// `{ statements }`
    pub(super) fn block(&mut self) -> Parsed<Vec<Stmt>> {
        if self.is(Kind::Colon) || self.is(Kind::Then) {
            return fail(self.unexpected("`{`").hint("the statements go in braces: `{ … }`"));
        }
        self.expect(Kind::OpenCurly, "`{`")?;
        self.nested(|parser| {
            let mut body = Vec::new();
            while !parser.eat(Kind::CloseCurly) {
                body.push(parser.statement()?);
                parser.end_of_statement()?;
            }
            Ok(body)
        })
    }

    pub(super) fn statement(&mut self) -> Parsed<Stmt> {
        let first = self.peek();
        let is_call = self.ahead(1).kind == Kind::OpenRound;
        let parse = match self.text_of(first) {
            "require" => Self::require,
            "expect" | "advise" => Self::expect_statement,
            "let" => Self::let_statement,
            "for" => Self::for_statement,
            "if" => Self::if_statement,
            "find" if !is_call => Self::find,
            "set" if !is_call => Self::set,
            "draw" if !is_call => Self::draw,
            "aid" if !is_call => Self::aid,
            "undrawn" if self.ahead(1).kind == Kind::Name && !self.ahead(1).starts_line => Self::undrawn,
            _ => Self::call_statement,
        };
        Ok(Stmt { kind: parse(self)?, span: self.since(first.start) })
    }

    /// The expression after `mark` or `hint`. On a new line, `mark(…)` is the call of a rule.
    fn clause(&mut self, word: &str) -> Parsed<Option<Expr>> {
        let (token, next) = (self.peek(), self.ahead(1));
        let is_call = token.starts_line && next.kind == Kind::OpenRound && next.start == token.end;
        if self.text_of(token) != word || is_call {
            return Ok(None);
        }
        self.bump();
        self.expression().map(Some)
    }

    /// `require test else "complaint" mark cells`
    fn require(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let test = self.expression()?;
        let early_mark = self.clause("mark")?;
        let complaint = if self.eat(Kind::Else) { Some(Box::new(self.expression()?)) } else { None };
        let mark = if early_mark.is_some() { early_mark } else { self.clause("mark")? };
        Ok(StmtKind::Require { test, complaint, mark: mark.map(Box::new) })
    }

    /// `"cause" hint "suggestion"`
    fn advice(&mut self) -> Parsed<Box<Advice>> {
        Ok(Box::new(Advice { cause: self.expression()?, hint: self.clause("hint")? }))
    }

    /// `expect test else advice`
    fn expect_statement(&mut self) -> Parsed<StmtKind> {
        let word = self.bump();
        let test = self.expression()?;
        if self.line_ended() && !self.is(Kind::Else) {
            let error = Diagnostic::error(self.since(word.start), "this does not say what is wrong if the test fails");
            return fail(error.hint("add `else \"the cause\"`, or write `require` for what a solution must obey"));
        }
        self.expect(Kind::Else, "`else` and a cause")?;
        Ok(StmtKind::Expect { test, advice: self.advice()?, fatal: self.text_of(word) == "expect" })
    }

    /// `let name = value else advice`, `let name(a, b) = value`
    fn let_statement(&mut self) -> Parsed<StmtKind> {
        let start = self.bump().start;
        let name = self.name("a name")?;
        let mut parameters = None;
        if self.eat(Kind::OpenRound) {
            let names = self.separated(Vec::new(), Kind::CloseRound, |parser| {
                let name = parser.name("a parameter's name")?;
                parser.no_type("a function's parameters have no types")?;
                Ok(name)
            })?;
            all_different(names.iter())?;
            parameters = Some(names);
        }
        self.no_type("`let` takes no type, and gives its value with `=`")?;
        self.expect(Kind::Assign, "`=`")?;
        let value = self.expression()?;
        let advice = if parameters.is_none() && self.eat(Kind::Else) { Some(self.advice()?) } else { None };
        let body = match parameters {
            Some(parameters) => Body::Function(parameters, value),
            None => Body::Value(value),
        };
        Ok(StmtKind::Define(Rc::new(Definition { name, body, span: self.since(start) }), advice))
    }

    fn no_type(&self, cause: &str) -> Parsed<()> {
        if self.is(Kind::Colon) { fail(Diagnostic::error(self.span(self.peek()), cause)) } else { Ok(()) }
    }

    /// `find name: layer`, `find shared name: layer`, `find own name: layer`
    fn find(&mut self) -> Parsed<StmtKind> {
        let start = self.bump().start;
        let has_word = self.ahead(1).kind == Kind::Name && self.ahead(2).kind == Kind::Colon;
        let word = if has_word { self.choice("`shared` or `own`", &["shared", "own"])? } else { "" };
        let sharing = match (word, self.depth == 0) {
            ("own", true) => Sharing::OwnOfFile,
            ("own", false) => Sharing::Own,
            (_, true) => Sharing::OfFile,
            ("", false) => Sharing::Unstated,
            _ => Sharing::Shared,
        };
        let name = self.name("the layer's name")?;
        self.expect(Kind::Colon, "`:` and a layer such as `shading`")?;
        let kind = ExprKind::Find(name.clone(), sharing, Box::new(self.expression()?));
        let span = self.since(start);
        Ok(StmtKind::Define(Rc::new(Definition { name, span, body: Body::Value(Expr { kind, span }) }), None))
    }

    /// `set value(cell) = number`, `set digits_in(cell) = list`
    fn set(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let target = self.expression()?;
        let found = match target.kind {
            ExprKind::Call(mut call) if call.arguments.len() == 1 => match &*call.name.text {
                "value" => Some(Builtin::Value).zip(call.arguments.pop()),
                "digits_in" => Some(Builtin::DigitsIn).zip(call.arguments.pop()),
                _ => None,
            },
            _ => None,
        };
        let Some((what, cell)) = found else {
            let error = Diagnostic::error(target.span, "only a cell's value can be set");
            return fail(error.hint("write `set value(cell) = …`, or fix a digit with `require digit(cell) == …`"));
        };
        self.expect(Kind::Assign, "`=`")?;
        Ok(StmtKind::SetValue { what, cell: cell.value, value: self.expression()? })
    }

    /// `for names in source { … }`, with any further `for`s and `if`s before the block
    fn for_statement(&mut self) -> Parsed<StmtKind> {
        Ok(StmtKind::For(self.binder()?, self.rest_of_loop()?))
    }

    fn rest_of_loop(&mut self) -> Parsed<Vec<Stmt>> {
        let start = self.peek().start;
        if self.line_ended() || !self.is(Kind::For) && !self.is(Kind::If) {
            return self.block();
        }
        let kind = self.nested(|parser| match parser.eat(Kind::If) {
            true => {
                Ok(StmtKind::If { test: parser.expression()?, then: parser.rest_of_loop()?, otherwise: Vec::new() })
            }
            false => parser.for_statement(),
        })?;
        Ok(vec![Stmt { kind, span: self.since(start) }])
    }

    /// `if test { … } else if test { … } else { … }`
    fn if_statement(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let (test, then) = (self.expression()?, self.block()?);
        let otherwise = match self.eat(Kind::Else) {
            true if self.is(Kind::If) => vec![self.nested(Self::statement)?],
            true => self.block()?,
            false => Vec::new(),
        };
        Ok(StmtKind::If { test, then, otherwise })
    }

    /// `draw shape(…), shape(…)`
    fn draw(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let mut shapes = Vec::new();
        while shapes.is_empty() || self.eat(Kind::Comma) {
            match self.expression()? {
                Expr { kind: ExprKind::Call(call), .. } => shapes.push(*call),
                Expr { span, .. } => {
                    return fail(Diagnostic::error(span, "this is not a shape").hint("write `draw circle(cell)`"));
                }
            }
        }
        Ok(StmtKind::Draw(shapes))
    }

    /// `aid "Name": value`, `aid "Name": value for c in cells`
    fn aid(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let name = self.plain_text("the aid's name in quotation marks")?;
        self.expect(Kind::Colon, "`:`")?;
        let value = self.expression()?;
        let mut qualifiers = Vec::new();
        if self.is(Kind::For) && !(self.peek().starts_line && self.at_for_statement()) {
            qualifiers.push(Qualifier::For(self.binder()?));
            qualifiers.extend(self.qualifiers()?);
        }
        Ok(StmtKind::Aid { name, value, qualifiers })
    }

    /// Whether the `for` at hand has a block.
    fn at_for_statement(&mut self) -> bool {
        let before = (self.at, self.depth, self.holes);
        let has_block = self.binder().is_ok() && self.qualifiers().is_ok() && self.is(Kind::OpenCurly);
        (self.at, self.depth, self.holes) = before;
        has_block
    }

    /// `undrawn name(arguments)`
    fn undrawn(&mut self) -> Parsed<StmtKind> {
        self.bump();
        Ok(match self.call_statement()? {
            StmtKind::Call(call) => StmtKind::Undrawn(call),
            other => other,
        })
    }

    /// `name(arguments)`
    fn call_statement(&mut self) -> Parsed<StmtKind> {
        let first = self.peek();
        if self.at_count() {
            return fail(self.misplaced_count());
        }
        if !matches!(first.kind, Kind::Name | Kind::Cell | Kind::Number | Kind::Not | Kind::OpenSquare) {
            let error = self.unexpected("a statement");
            return fail(match first.kind {
                _ if error.hint.is_some() => error,
                Kind::Comma => error.hint("statements need no commas between them"),
                _ => error.hint("to go on with the line before, end that line with the operator or use brackets"),
            });
        }
        let expr = self.expression()?;
        let error = Diagnostic::error(expr.span, "this is not a statement");
        fail(match expr.kind {
            ExprKind::Call(call) if !self.is(Kind::Assign) => return Ok(StmtKind::Call(call)),
            ExprKind::Name(word) => self.lone_word(&word, error),
            ExprKind::Cell(..) if self.is(Kind::Assign) || self.is(Kind::Colon) => {
                error.hint(format!("a given digit is written `givens({{{}: 5}})`", self.text_of(first)))
            }
            _ if self.is(Kind::Assign) => error.hint("to demand that two things are equal, write `require a == b`"),
            _ => error.hint("to demand that a test holds, put `require` before it"),
        })
    }

    /// Improves the `error` for a statement that starts with a name and goes nowhere.
    fn lone_word(&self, word: &str, error: Diagnostic) -> Diagnostic {
        let is_setting = SETTINGS.contains(&word) && self.is(Kind::Colon) || word == "lock" && self.is(Kind::Text);
        if matches!(word, "rule" | "import" | "extra" | "wish") || is_setting {
            let message = format!("`{word}` belongs at the top of a file, not inside braces");
            return Diagnostic { message, ..error.hint("move it out, or add the `}` that is missing above it") };
        }
        let hint = match self.peek() {
            next if next.starts_line || next.kind == Kind::CloseCurly => {
                format!("a rule is called with brackets: `{word}()`")
            }
            next if next.kind == Kind::Assign => format!("to define a value, write `let {word} = …`"),
            _ => did_you_mean(word, OPENING_WORDS.into_iter().chain(SETTINGS))
                .unwrap_or_else(|| format!("a rule is called like `{word}(…)`, and a comment starts with `#`")),
        };
        error.hint(hint)
    }
}
