//! The limit on the entries of the last-resort rule.

use super::plan::{ArgumentPattern, Plan};
use super::{Failure, Request};
use ninefold_lang::work_out;
use ninefold_syntax::program::{Binder, Builtin, Expr, ExprKind, Qualifier, RuleId, Slot};
use ninefold_syntax::template::Template;
use ninefold_syntax::{Diagnostic, Program, Span};

/// How many copies the last-resort groups may have between them, beyond what is written out.
pub fn allowance(template: &Template, plan: &Plan, request: &Request) -> Result<usize, Failure> {
    let Some(most) = request.most_last_resorts else { return Ok(usize::MAX) };
    let forms = plan.clues.iter().filter(|clue| plan.groups[clue.0].is_last_resort).flat_map(|clue| &clue.1);
    let written_among_open = forms.map(|form| match form {
        ArgumentPattern::Collection { entries, .. } => entries.iter().filter(|entry| entry.group.is_none()).count(),
        _ => 0,
    });
    let written = entries(&template.program, request.last_resort) + written_among_open.sum::<usize>();
    let counted = plan.groups.iter().filter(|group| group.is_counted()).map(|group| (group.span, group.least));
    let mut total = 0;
    for (span, size) in std::iter::once((super::WHOLE_FILE, written)).chain(counted) {
        total += size;
        if total > most {
            let message =
                format!("the template has at least {total} {}, but at most {most} are wanted", request.last_resort);
            return Err(Diagnostic::error(span, message).hint("allow more, or ask for fewer in the template").into());
        }
    }
    Ok(most - written)
}

/// The entries that the library's rule of this name has in all its calls, wherever they stand.
pub fn entries(program: &Program, name: &str) -> usize {
    let of_rule = |(rule, span): (u32, Span)| {
        let at = |kind| Expr { kind, span };
        let argument = at(ExprKind::Argument(at(ExprKind::Local(Slot(0))).into(), 0));
        let item = at(ExprKind::Builtin(Builtin::Length, vec![at(ExprKind::Builtin(Builtin::Keys, vec![argument]))]));
        let calls = Binder { slots: vec![Slot(0)], source: at(ExprKind::Every(RuleId(rule))) };
        let sizes = at(ExprKind::ListOf { item: item.into(), qualifiers: vec![Qualifier::For(calls)] });
        let total = work_out(program, None, &at(ExprKind::Builtin(Builtin::Sum, vec![sizes])), 1).ok()??;
        if let ExprKind::Int(total) = total.kind { usize::try_from(total).ok() } else { None }
    };
    let namesakes = (0..).zip(&program.rules).filter(|(_, rule)| rule.name == name);
    let mut placed = namesakes.filter_map(|(id, rule)| Some((id, rule.body.first()?.span)));
    placed.find(|(_, span)| program.sources[span.file.0 as usize].built_in).and_then(of_rule).unwrap_or(0)
}
