//! Open clues and wishes. A `?` takes its type from the parameter that it is passed to.

use super::{Checker, Frame, Lowered, Typed};
use crate::ast::{self, Definition, Kind, Open};
use crate::check::names::Callee;
use crate::files::Files;
use crate::program::{Builtin, Comparison, Expr, ExprKind};
use crate::settings::Settings;
use crate::template::{Count, Hole, OpenClue, Part, Template, Wish};
use crate::types::Type;
use crate::{Diagnostic, Failure, Span};
use std::rc::Rc;

pub fn template(files: Files, mut settings: Settings, file: &ast::File) -> Result<Template, Failure> {
    let mut checker = Checker::new(files, settings.grid.clone());
    let (clues, starts) = checker.clues(&file.clues);
    // The first round leaves out the lists of choices, to learn what the printed puzzle needs.
    file.open.iter().for_each(|clue| drop(checker.open_clue(clue, 0, false)));
    let own = checker.files.modules[0].definitions.iter();
    let unused: Vec<Rc<Definition>> = own.filter(|it| !checker.reached.contains(&it.name.span)).cloned().collect();

    let position = |clue: &ast::OpenClue| starts.get(clue.position).copied().unwrap_or(clues.len());
    let open = Vec::from_iter(file.open.iter().filter_map(|clue| checker.open_clue(clue, position(clue), true)));
    settings.grid.has_blanks = open.iter().any(|clue| checker.rules[clue.rule.0 as usize].rule.blanks);
    let wishes = file.wishes.iter().map(|(test, span)| checker.wish(test, *span)).collect();
    let scaffolding = unused.iter().filter(|it| checker.reached.contains(&it.name.span)).map(|it| it.span).collect();
    Ok(Template { program: checker.finish(settings, clues)?, open, wishes, scaffolding })
}

fn is_open(expr: &ast::Expr) -> bool {
    match &expr.kind {
        ast::ExprKind::Open(_) => true,
        ast::ExprKind::List(items) => items.iter().any(is_open),
        ast::ExprKind::Map(entries) => entries.iter().any(|(key, value)| is_open(key) || is_open(value)),
        _ => false,
    }
}

impl Checker {
    pub(super) fn misplaced_hole(&mut self, span: Span) -> Lowered {
        self.report(Diagnostic::error(span, "nothing can be left open here").hint(
            "`?` stands for an argument of a rule call at the top of a template, or for an item of a list or map there",
        ))
    }

    fn open_clue(&mut self, clue: &ast::OpenClue, position: usize, with_choices: bool) -> Option<OpenClue> {
        let &ast::OpenClue { ref call, count, span, .. } = clue;
        self.frame = Frame::default();
        let definition = match self.callee(&call.name.text, call.name.span, Kind::Rule) {
            Some(Callee::Defined(definition, _)) if definition.kind() == Kind::Rule => definition,
            _ => return self.call_statement(call, true).and(None),
        };
        let check = |argument: &ast::Argument| match &argument.value {
            value if is_open(value) => Typed { expr: Expr { kind: ExprKind::None, span: value.span }, ty: Type::Any },
            value => self.expression(value),
        };
        let given = call.arguments.iter().map(check).collect();
        let (rule, args) = self.rule_call(&definition, call, given);
        let parameters = definition.parameters();
        let mut arguments: Vec<Part> = args.into_iter().map(Part::Fixed).collect();
        let mut written = Vec::new();
        for (place, ast::Argument { name, value }) in call.arguments.iter().enumerate() {
            let named = |name: &ast::Name| parameters.iter().position(|parameter| parameter.name.text == name.text);
            let index = name.as_ref().map_or(Some(place), named).filter(|&index| index < arguments.len())?;
            if is_open(value) {
                arguments[index] = self.part(value, &parameters[index].ty, with_choices);
            }
            written.push((name.as_ref().map(|name| name.text.to_string()), index));
        }
        Some(OpenClue { span, position, count, rule, arguments, written, slots: self.frame.slots })
    }

    fn part(&mut self, written: &ast::Expr, ty: &Type, with_choices: bool) -> Part {
        if !is_open(written) {
            return Part::Fixed(self.want(written, ty, "this"));
        }
        let span = written.span;
        let mut part = |written, ty: &Type| self.part(written, ty, with_choices);
        let open = match (&written.kind, ty) {
            (ast::ExprKind::List(items), Type::List(item)) => {
                return Part::List(items.iter().map(|written| part(written, item)).collect());
            }
            (ast::ExprKind::Map(entries), Type::Map(key, value)) => {
                return Part::Map(entries.iter().map(|entry| (part(&entry.0, key), part(&entry.1, value))).collect());
            }
            (ast::ExprKind::Open(open), _) => &**open,
            (ast::ExprKind::List(_), _) => return self.unfit("a list", ty, span),
            _ => return self.unfit("a map", ty, span),
        };
        match (open, ty) {
            (Open::Items(count, written), Type::List(item)) => Part::Items(*count, part(written, item).into(), span),
            (Open::Entries(count, written), Type::Map(key, value)) => {
                Part::Entries(*count, [part(&written[0], key), part(&written[1], value)].into(), span)
            }
            (Open::Items(..), _) => self.unfit("a list", ty, span),
            (Open::Entries(..), _) => self.unfit("a map", ty, span),
            (Open::Shape(figure, cells), _) if *ty == Type::Cell.list() => {
                Part::Hole(Hole::Shape(*figure, *cells), span)
            }
            (Open::Shape(..), _) => self.unfit("a list of cells", ty, span),
            (Open::Among(list), _) => match self.anything(ty, span) {
                Part::Hole(..) | Part::Items(..) | Part::Entries(..) if with_choices => {
                    Part::Hole(Hole::Among(self.want(list, &ty.clone().list(), "what follows `? in`")), span)
                }
                other => other,
            },
            (Open::Any, _) => self.anything(ty, span),
        }
    }

    /// What a bare `?` means for this type.
    fn anything(&mut self, ty: &Type, span: Span) -> Part {
        match ty {
            Type::Int => Part::Hole(Hole::Int, span),
            Type::Bool => Part::Hole(Hole::Bool, span),
            Type::Cell => Part::Hole(Hole::Cell, span),
            Type::Direction => Part::Hole(Hole::Direction, span),
            Type::List(item) => Part::Items(Count::ANY, self.anything(item, span).into(), span),
            Type::Map(key, value) => {
                Part::Entries(Count::ANY, [self.anything(key, span), self.anything(value, span)].into(), span)
            }
            _ => {
                let error = Diagnostic::error(span, format!("{ty} cannot be left open"));
                let hint = "`?` stands for numbers, cells, directions and tests, and for lists and maps of them";
                Part::Fixed(Expr { kind: self.report(error.hint(hint)).0, span })
            }
        }
    }

    fn unfit(&mut self, found: &str, wanted: &Type, span: Span) -> Part {
        let error = Diagnostic::error(span, format!("this must be {wanted}, but it is {found}"));
        Part::Fixed(Expr { kind: self.report(error).0, span })
    }

    fn wish(&mut self, written: &ast::Expr, span: Span) -> Wish {
        self.frame = Frame::default();
        let test = self.want(written, &Type::Bool, "what follows `wish`");
        let compares_numbers =
            matches!(&written.kind, ast::ExprKind::Compare(first, _) if self.expression(first).ty == Type::Int);
        Wish { span, gap: gap(&test, compares_numbers), test, slots: self.frame.slots }
    }
}

/// A measure of how badly `test` fails, so that a search can tell when it gets nearer.
fn gap(test: &Expr, compares_numbers: bool) -> Expr {
    let at = |kind| Expr { kind, span: test.span };
    let call =
        |builtin, arguments: &[&Expr]| at(ExprKind::Builtin(builtin, arguments.iter().copied().cloned().collect()));
    let minus = |a: &Expr, b: &Expr| call(Builtin::Subtract, &[a, b]);
    let one = at(ExprKind::Int(1));
    match &test.kind {
        ExprKind::Compare { first, rest } if compares_numbers => {
            let lefts = std::iter::once(&**first).chain(rest.iter().map(|step| &step.1));
            let gaps = lefts.zip(rest).map(|(a, (comparison, b))| match comparison {
                Comparison::Equal => call(Builtin::Abs, &[&minus(a, b)]),
                Comparison::NotEqual => minus(&one, &call(Builtin::Abs, &[&minus(a, b)])),
                Comparison::Less => minus(a, &minus(b, &one)),
                Comparison::LessOrEqual => minus(a, b),
                Comparison::Greater => minus(b, &minus(a, &one)),
                Comparison::GreaterOrEqual => minus(b, a),
            });
            match <[Expr; 1]>::try_from(gaps.collect::<Vec<_>>()) {
                Ok([only]) => only,
                Err(gaps) => call(Builtin::Max, &[&at(ExprKind::List(gaps))]),
            }
        }
        ExprKind::Builtin(Builtin::All, tests) => {
            minus(&call(Builtin::Length, &[&tests[0]]), &call(Builtin::Count, &[&tests[0]]))
        }
        _ => minus(&one, &call(Builtin::Count, &[&at(ExprKind::List(vec![test.clone()]))])),
    }
}
