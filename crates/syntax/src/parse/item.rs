//! What stands at the top of a file: imports, settings, rules and clues.

use super::{Kind, Parsed, Parser, fail};
use crate::ast::{
    Body, Clue, CodeLine, Definition, File, Name, OpenClue, Parameter, Setting, SettingValue, Square, Stmt, StmtKind,
};
use crate::program::Lock;
use crate::suggest::one_of;
use crate::types::Type;
use crate::{Diagnostic, library, limits, version};
use std::rc::Rc;

pub const SETTINGS: [&str; 11] =
    ["title", "author", "rules", "grid", "holes", "digits", "boxes", "wrap", "code", "solution", "version"];

impl Parser<'_> {
    pub(super) fn item(&mut self, file: &mut File) -> Parsed<()> {
        let (next, holes) = (self.ahead(1).kind, self.holes);
        match self.text_of(self.peek()) {
            _ if self.is(Kind::Name) && next == Kind::Colon => {
                let name = self.name("a setting")?;
                self.bump();
                file.settings.push(self.setting(name, Self::setting_value)?);
            }
            word if SETTINGS.contains(&word) && !matches!(next, Kind::OpenRound | Kind::OpenSquare | Kind::Dot) => {
                self.bump();
                return fail(self.unexpected(&format!("`:` after `{word}`")));
            }
            "extra" if next != Kind::OpenRound => {
                self.bump();
                let name = self.name("a name for the extra cells")?;
                self.expect(Kind::Colon, "`:` and a size such as `2x9`")?;
                file.settings.push(self.setting(name, |parser, _| parser.extra_size())?);
            }
            "import" if next != Kind::OpenRound => {
                self.bump();
                let span = self.span(self.peek());
                file.imports.push((self.plain_text("a file name in quotation marks")?, span));
            }
            "rule" if next != Kind::OpenRound => file.definitions.push(Rc::new(self.rule()?)),
            "lock" if next == Kind::Text => file.locks.push(self.lock()?),
            _ if self.at_wish() => self.wish(file)?,
            _ if self.at_count() => self.repeated_clue(file)?,
            word => match self.statement()? {
                Stmt { kind: StmtKind::Call(call), span } if self.holes > holes => {
                    file.open.push(OpenClue { position: file.clues.len(), count: None, call, span });
                }
                Stmt { kind: StmtKind::Define(definition, advice), .. } => {
                    if advice.is_some() || word == "find" {
                        file.clues.push(Clue::Value(definition.clone(), advice));
                    }
                    file.definitions.push(definition);
                }
                stmt => file.clues.push(Clue::Stmt(stmt)),
            },
        }
        Ok(())
    }

    fn setting(&mut self, name: Name, value: fn(&mut Self, &Name) -> Parsed<SettingValue>) -> Parsed<Setting> {
        let start = self.peek().start;
        let value = value(self, &name)?;
        Ok(Setting { name, value, span: self.since(start) })
    }

    fn setting_value(&mut self, name: &Name) -> Parsed<SettingValue> {
        let text = "a text in quotation marks";
        Ok(match &*name.text {
            "title" => SettingValue::Title(self.plain_text(text)?),
            "author" => SettingValue::Author(self.plain_text(text)?),
            "rules" => SettingValue::Rules(self.plain_text(text)?),
            "solution" => SettingValue::Solution(self.plain_text(text)?),
            "version" => self.version()?,
            "grid" => {
                let (rows, columns) = self.size("9x9")?;
                let has_places = !self.line_ended() && self.text_of(self.peek()) == "at" && self.eat(Kind::Name);
                SettingValue::Grid(rows, columns, if has_places { self.squares()? } else { Vec::new() })
            }
            "holes" => SettingValue::Holes(self.squares()?),
            "digits" if self.is(Kind::Text) => SettingValue::Symbols(self.plain_text(text)?.chars().collect()),
            "digits" if self.is(Kind::Name) => self.letters()?,
            "boxes" if self.eat(Kind::None) => SettingValue::Boxes(None),
            "boxes" => SettingValue::Boxes(Some(self.size("2x3")?)),
            "digits" => {
                let what = "a range such as `1..9`";
                let lowest = self.signed_number(what)?;
                self.expect(Kind::Range, what)?;
                SettingValue::Digits(lowest, self.signed_number(what)?)
            }
            "wrap" => {
                let way = self.choice("a way to wrap", &["horizontal", "vertical", "both", "none"])?;
                let wraps = |axis| way == axis || way == "both";
                SettingValue::Wrap { horizontal: wraps("horizontal"), vertical: wraps("vertical") }
            }
            "code" => {
                let mut lines = vec![self.code_line()?];
                while self.eat(Kind::Comma) {
                    lines.push(self.code_line()?);
                }
                SettingValue::Code(lines)
            }
            other => {
                let hint = match library::rule(other) {
                    Some(rule) => format!("`{other}` is a rule, which is called like `{}`", rule.signature),
                    None => one_of(other, &SETTINGS),
                };
                return fail(Diagnostic::error(name.span, format!("there is no setting `{other}`")).hint(hint));
            }
        })
    }

    fn version(&mut self) -> Parsed<SettingValue> {
        let span = self.span(self.peek());
        match self.number("the format's version, as in `version: 1`")? {
            0 => fail(Diagnostic::error(span, "there is no version 0").hint("write `version: 1`")),
            1..=version::VERSION => Ok(SettingValue::Version),
            newer => fail(version::too_new(newer, span)),
        }
    }

    /// `lock "Aid": "code" hint "where to find it"`
    fn lock(&mut self) -> Parsed<Lock> {
        self.bump();
        let span = self.span(self.peek());
        let aid = self.plain_text("the aid's name in quotation marks")?;
        self.expect(Kind::Colon, "`:` and a code")?;
        let code = self.plain_text("the code in quotation marks")?;
        if code.chars().all(Lock::ignores) {
            return fail(Diagnostic::error(self.span(self.previous()), "a lock's code cannot be empty"));
        }
        let mut hint = String::new();
        if self.text_of(self.peek()) == "hint" && self.ahead(1).kind != Kind::OpenRound {
            self.bump();
            hint = self.plain_text("a hint in quotation marks")?;
        }
        Ok(Lock { aid, code, hint, span })
    }

    /// `6x9`
    fn size(&mut self, sample: &str) -> Parsed<(i64, i64)> {
        let start = self.peek();
        if [0, 1, 2].map(|count| self.ahead(count).kind) != [Kind::Number, Kind::By, Kind::Number] {
            let error = Diagnostic::error(self.span(start), "expected a size in rows by columns");
            return fail(error.hint(format!("write it like `{sample}`")));
        }
        let rows = self.number("rows")?;
        self.bump();
        Ok((rows, self.number("columns")?))
    }

    /// `r1c1, r1c13`
    fn squares(&mut self) -> Parsed<Vec<Square>> {
        let mut squares = Vec::new();
        while squares.is_empty() || self.eat(Kind::Comma) {
            let name = self.expect(Kind::Cell, "a cell such as `r1c1`")?;
            let (row, column) = super::cell_parts(self.text_of(name)).unwrap_or_default();
            squares.push(Square { row, column, span: self.span(name) });
        }
        Ok(squares)
    }

    /// `A..I`
    fn letters(&mut self) -> Parsed<SettingValue> {
        let letter = |ahead| self.text_of(self.ahead(ahead)).parse::<char>().ok().filter(|c| c.is_alphabetic());
        let Some((first, last)) = letter(0).zip(letter(2)).filter(|_| self.ahead(1).kind == Kind::Range) else {
            let error = self.unexpected("a range such as `1..9`");
            return fail(error.hint("letters are written like `A..I`, or in quotation marks: `\"WORDS\"`"));
        };
        self.at += 3;
        Ok(SettingValue::Symbols((first..=last).take(limits::DIGITS as usize + 1).collect()))
    }

    fn extra_size(&mut self) -> Parsed<SettingValue> {
        let first = self.number("a count, or a size such as `2x9`")?;
        let columns = if self.eat(Kind::By) { Some(self.number("a number of columns")?) } else { None };
        Ok(SettingValue::Extra(first, columns))
    }

    fn signed_number(&mut self, what: &str) -> Parsed<i64> {
        let sign = if self.eat(Kind::Minus) { -1 } else { 1 };
        Ok(sign * self.number(what)?)
    }

    /// `row 3`
    fn code_line(&mut self) -> Parsed<CodeLine> {
        let start = self.peek().start;
        let is_row = self.choice("a line such as `row 3`", &["row", "column"])? == "row";
        Ok(CodeLine { is_row, number: self.number("the line's number")?, span: self.since(start) })
    }

    pub(super) fn choice(&mut self, what: &str, choices: &[&'static str]) -> Parsed<&'static str> {
        let word = self.text_of(self.peek());
        match choices.iter().find(|choice| **choice == word) {
            Some(choice) => {
                self.bump();
                Ok(choice)
            }
            None => fail(self.unexpected(what).hint(one_of(word, choices))),
        }
    }

    /// `rule name(parameter: Type = default) { … }`
    fn rule(&mut self) -> Parsed<Definition> {
        let start = self.bump().start;
        let name = self.name("the rule's name")?;
        if matches!(&*name.text, "expect" | "advise") {
            let message = format!("`{}` starts a statement, so it cannot name a rule", name.text);
            return fail(Diagnostic::error(name.span, message).hint("choose another name"));
        }
        self.expect(Kind::OpenRound, "`(` and the rule's parameters")?;
        let parameters = self.separated(Vec::new(), Kind::CloseRound, Self::parameter)?;
        all_different(parameters.iter().map(|parameter| &parameter.name))?;
        let body = Body::Rule(parameters, self.block()?);
        Ok(Definition { name, body, span: self.since(start) })
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        let name = self.name("a parameter's name")?;
        if !self.eat(Kind::Colon) {
            let error = Diagnostic::error(name.span, format!("the parameter `{}` needs a type", name.text));
            return fail(
                error.hint(format!("write `{0}: Int`, `{0}: Cell` or `{0}: [Cell]`, for instance", name.text)),
            );
        }
        let ty = self.written_type(0)?;
        let optional = self.previous().kind == Kind::Question;
        let default = if self.eat(Kind::Assign) { Some(self.expression()?) } else { None };
        Ok(Parameter { name, ty, optional, default })
    }

    /// `Int`, `[Cell]`, `{Cell: Int}`, `Cell?`
    fn written_type(&mut self, depth: u32) -> Parsed<Type> {
        if depth > limits::TYPE_DEPTH {
            return fail(Diagnostic::error(self.span(self.peek()), "this type is nested too deeply"));
        }
        let ty = if self.eat(Kind::OpenSquare) {
            let item = self.written_type(depth + 1)?;
            self.expect(Kind::CloseSquare, "`]`")?;
            item.list()
        } else if self.eat(Kind::OpenCurly) {
            let key = self.written_type(depth + 1)?;
            self.expect(Kind::Colon, "`:`")?;
            let value = self.written_type(depth + 1)?;
            self.expect(Kind::CloseCurly, "`}`")?;
            key.map_to(value)
        } else {
            let names = ["Int", "Bool", "Cell", "Direction", "Text", "Path", "Regions", "Shading"];
            match self.choice("a type such as `Int` or `[Cell]`", &names)? {
                "Int" => Type::Int,
                "Bool" => Type::Bool,
                "Cell" => Type::Cell,
                "Direction" => Type::Direction,
                "Text" => Type::Text,
                "Path" => Type::Path,
                "Regions" => Type::Regions,
                _ => Type::Cell.list(),
            }
        };
        self.eat(Kind::Question);
        Ok(ty)
    }
}

/// Refuses a name that comes twice, other than `_`.
pub fn all_different<'a>(names: impl Iterator<Item = &'a Name>) -> Parsed<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    for name in names {
        if &*name.text != "_" && !seen.insert(&*name.text) {
            let message = format!("the name `{}` is used twice here", name.text);
            return fail(Diagnostic::error(name.span, message).hint("rename one of them"));
        }
    }
    Ok(())
}
