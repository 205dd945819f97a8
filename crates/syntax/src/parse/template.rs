//! What only a template has: `?`, counts and wishes.

use super::{Kind, Parsed, Parser, fail};
use crate::ast::{ExprKind, File, Open, OpenClue, Stmt, StmtKind};
use crate::template::{Count, Figure};
use crate::{Diagnostic, limits};

impl Parser<'_> {
    /// `?`, `? in list`, `?line(3..5)`
    pub(super) fn hole(&mut self) -> Parsed<ExprKind> {
        if self.at_count() {
            return fail(self.misplaced_count());
        }
        self.bump();
        self.holes += 1;
        let open = if self.eat(Kind::In) {
            Open::Among(self.expression()?)
        } else if self.is(Kind::Name) && !self.line_ended() {
            self.shape()?
        } else {
            Open::Any
        };
        Ok(ExprKind::Open(Box::new(open)))
    }

    /// `line(3..5)`
    fn shape(&mut self) -> Parsed<Open> {
        let figure = match self.choice("a shape", &["area", "path", "line"])? {
            "area" => Figure::Area,
            "path" => Figure::Path,
            _ => Figure::Line,
        };
        self.expect(Kind::OpenRound, "`(` and a number of cells")?;
        let start = self.peek().start;
        let cells = self.range("a number of cells, or a range such as `3..5`")?;
        if cells.least == 0 {
            return fail(Diagnostic::error(self.since(start), "a shape has at least one cell"));
        }
        self.expect(Kind::CloseRound, "`)`")?;
        Ok(Open::Shape(figure, cells))
    }

    /// Whether `9 of`, `3..6 of` or `? of` comes next.
    pub(super) fn at_count(&self) -> bool {
        let length = match self.peek().kind {
            Kind::Number if self.ahead(1).kind == Kind::Range => 3,
            Kind::Number | Kind::Question => 1,
            _ => return false,
        };
        self.ahead(length).kind == Kind::Name && self.text_of(self.ahead(length)) == "of"
    }

    pub(super) fn misplaced_count(&self) -> Diagnostic {
        Diagnostic::error(self.span(self.peek()), "a count with `of` cannot stand here")
            .hint("it starts a list, a map or a clue: `[3 of ?]`, `{3 of ?: ?}`, `3 of odd(?)`")
    }

    fn count(&mut self) -> Parsed<Count> {
        let count = if self.eat(Kind::Question) { Count::ANY } else { self.range("a count")? };
        self.bump();
        Ok(count)
    }

    /// `9`, `3..6`
    fn range(&mut self, what: &str) -> Parsed<Count> {
        let start = self.peek().start;
        let least = self.number(what)?;
        let most = if self.eat(Kind::Range) { self.number(what)? } else { least };
        let error = |message: String| Diagnostic::error(self.since(start), message);
        if least > most {
            return fail(error("this range is empty".into()).hint(format!("write `{most}..{least}`")));
        }
        if most > limits::REPEATS {
            return fail(error(format!("a template asks for at most {} of anything", limits::REPEATS)));
        }
        Ok(Count { least: least as u32, most: most as u32 })
    }

    /// `3 of item]`
    pub(super) fn counted_items(&mut self) -> Parsed<ExprKind> {
        let open = Open::Items(self.count()?, self.expression()?);
        self.end_counted(open, Kind::CloseSquare, "`]`")
    }

    /// `3 of key: value}`
    pub(super) fn counted_entries(&mut self) -> Parsed<ExprKind> {
        let open = Open::Entries(self.count()?, self.entry()?.into());
        self.end_counted(open, Kind::CloseCurly, "`}`")
    }

    fn end_counted(&mut self, open: Open, closer: Kind, what: &str) -> Parsed<ExprKind> {
        self.eat(Kind::Comma);
        if !self.eat(closer) {
            return fail(self.unexpected(what).hint("what is counted with `of` stands alone in its brackets"));
        }
        self.holes += 1;
        Ok(ExprKind::Open(Box::new(open)))
    }

    /// `3..6 of name(arguments)`
    pub(super) fn repeated_clue(&mut self, file: &mut File) -> Parsed<()> {
        let (start, holes) = (self.peek().start, self.holes);
        let count = Some(self.count()?);
        match self.statement()? {
            Stmt { kind: StmtKind::Call(call), .. } if self.holes > holes => {
                file.open.push(OpenClue { position: file.clues.len(), count, call, span: self.since(start) });
                Ok(())
            }
            Stmt { span, .. } => fail(
                Diagnostic::error(span, "only a rule call with something open can be repeated")
                    .hint("write it like `3 of odd(?)`"),
            ),
        }
    }

    /// Whether a wish comes next. With no space after it, `wish(…)` is the call of a rule.
    pub(super) fn at_wish(&self) -> bool {
        let (word, next) = (self.peek(), self.ahead(1));
        self.text_of(word) == "wish" && !(next.kind == Kind::OpenRound && next.start == word.end)
    }

    /// `wish test`
    pub(super) fn wish(&mut self, file: &mut File) -> Parsed<()> {
        let start = self.bump().start;
        let test = self.expression()?;
        file.wishes.push((test, self.since(start)));
        Ok(())
    }
}
