//! A rule's `##` text, with values in braces and lines that apply only to some calls.
//!
//! Braces are ordinary text too, as in "one of {1, 4, 7}". So what does not work as a value stays as it is written.

use super::Checker;
use crate::ast::Definition;
use crate::program::{Expr, ExprKind, Passage, Wording};
use crate::types::Type;
use crate::{Diagnostic, Span, parse, wording};
use std::{mem, rc::Rc, sync::Arc};

impl Checker {
    /// Checks the wordings of the rules that have been reached. That comes after the clues, so that a function which
    /// fails in a wording cannot pass for checked when a clue uses it.
    pub(super) fn word_rules(&mut self) {
        let is_due = |state: &super::definition::RuleState| !state.is_worded && state.height.is_some();
        // A wording may reach further rules.
        while self.rules.iter().any(is_due) {
            for index in 0..self.rules.len() {
                if is_due(&self.rules[index]) {
                    self.rules[index].is_worded = true;
                    let wording = self.wording(&self.rules[index].definition.clone());
                    Arc::make_mut(&mut self.rules[index].rule).wording = wording;
                }
            }
        }
    }

    fn wording(&mut self, definition: &Rc<Definition>) -> Wording {
        let Span { file, start, .. } = definition.span;
        let lines = wording::lines_above(&self.files.sources[file.0 as usize].text, start as usize);
        let outer = mem::take(&mut self.frame);
        for parameter in definition.parameters() {
            self.bind(&parameter.name, parameter.ty.clone());
        }
        let (mut passages, mut starts_paragraph) = (Vec::<Passage>::new(), true);
        for line in lines {
            let mut rest = Span { file, start: line.start as u32, end: line.end as u32 };
            if self.text_at(rest).is_empty() {
                starts_paragraph = true;
                continue;
            }
            let carries_on = self.text_at(rest).starts_with("  ") && !starts_paragraph;
            rest.start = rest.end - self.text_at(rest).trim_start().len() as u32;
            let condition = self.condition(&mut rest);
            let parts = self.text_parts(rest);
            match passages.last_mut().filter(|_| carries_on && condition.is_none()) {
                Some(last) => last.parts.extend([text(" ", rest)].into_iter().chain(parts)),
                None => passages.push(Passage { starts_paragraph: mem::take(&mut starts_paragraph), condition, parts }),
            }
        }
        Wording { passages, slots: mem::replace(&mut self.frame, outer).slots }
    }

    /// Takes `{if test}` from the start of a line.
    fn condition(&mut self, line: &mut Span) -> Option<Expr> {
        let inner = self.braced(*line).filter(|&inner| self.text_at(inner).starts_with("if "))?;
        let test = self.hole(Span { start: inner.start + 3, ..inner }, &Type::Bool)?;
        line.start = inner.end + 1;
        Some(test)
    }

    fn text_parts(&mut self, mut rest: Span) -> Vec<Expr> {
        let mut parts = Vec::new();
        while let Some(length) = self.text_at(rest).find('{') {
            let (before, is_escaped) = (&self.text_at(rest)[..length], self.text_at(rest)[..length].ends_with('\\'));
            parts.push(text(&before[..length - usize::from(is_escaped)].replace("\\}", "}"), rest));
            rest.start += length as u32;
            let inner = self.braced(rest).filter(|_| !is_escaped);
            let value = inner.and_then(|inner| self.hole(inner, &Type::Any));
            rest.start = inner.filter(|_| value.is_some()).map_or(rest.start, |inner| inner.end) + 1;
            parts.push(value.unwrap_or_else(|| text("{", rest)));
        }
        parts.push(text(&self.text_at(rest).replace("\\}", "}"), rest));
        parts
    }

    /// What lies between the brace that `span` starts with and its partner.
    fn braced(&self, span: Span) -> Option<Span> {
        let mut depth = 1;
        let length = self.text_at(span).strip_prefix('{')?.bytes().take(LONGEST_HOLE).position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        })?;
        Some(Span { start: span.start + 1, end: span.start + 1 + length as u32, ..span })
    }

    fn hole(&mut self, span: Span, wanted: &Type) -> Option<Expr> {
        let source = &self.files.sources[span.file.0 as usize].text;
        let is_figures = self.text_at(span).trim().parse::<i64>().is_ok();
        let written = parse::expression(source, span).filter(|_| !is_figures)?;
        let earlier = mem::take(&mut self.errors);
        let expr = self.want(&written, wanted, "what follows `if`");
        let found = mem::replace(&mut self.errors, earlier);
        let is_sound = found.is_empty();
        for error in found {
            if error.span.file != span.file
                || !(span.start..=span.end).contains(&error.span.start)
                || self.in_library(span)
            {
                self.report(error);
            } else if self.wording_warnings.len() < crate::limits::ERRORS {
                let warning =
                    Diagnostic::warning(error.span, format!("players read this as it stands: {}", error.message));
                self.wording_warnings.push(warning.hint(error.hint.unwrap_or_else(|| PLAIN_BRACE.into())));
            }
        }
        is_sound.then_some(expr)
    }
}

/// In bytes. It keeps a line of many open braces from taking quadratic time.
const LONGEST_HOLE: usize = 500;
const PLAIN_BRACE: &str = "a wording can show the rule's parameters; write `\\{` for a plain brace";

fn text(text: &str, span: Span) -> Expr {
    Expr { kind: ExprKind::Text(text.into()), span }
}
