//! A template as a program to look at.

use super::Request;
use super::domain::{Domain, Sampler};
use super::draft::{Draft, Item};
use super::literal::Literal;
use super::plan::Plan;
use super::random::Random;
use ninefold_lang::drawing;
use ninefold_syntax::Program;
use ninefold_syntax::program::{Clue, Expr, ExprKind, Stmt, StmtKind};
use ninefold_syntax::template::Template;

/// How often a value is drawn, to find two that differ.
const DRAWS: usize = 8;

/// The written clues, and each open one that is not repeated. Its `?`s are unknowns, so its drawing shows just what is
/// written out. If it cannot be drawn so, it does nothing, and only keeps its place. The program is not fit to solve.
pub fn sketch(template: &Template) -> Program {
    let mut program = template.program.clone();
    let Ok(plan) = Plan::new(template, &Request::default()) else { return program };
    let (mut draft, mut random, mut tags) = (Draft::empty(&plan), Random::new(0), 0..);
    for (index, group) in plan.groups.iter().enumerate().filter(|entry| entry.1.is_single() || entry.1.within.is_some())
    {
        for _ in 0..group.least {
            let unknown = |domain: &Domain| {
                let drawn = (0..DRAWS).map(|_| Sampler::new(&program.grid, &mut random, None).draw(domain));
                match &crate::sorted(drawn)[..] {
                    [only] => only.clone(),
                    several => Literal::Choice(tags.next().unwrap_or_default(), several[..2].to_vec()),
                }
            };
            draft = draft.with(index, Item { copies: vec![group.domains.iter().map(unknown).collect()] });
        }
    }
    let singles = template.open.iter().zip(&plan.clues).filter(|entry| entry.0.count.is_none());
    let mut places = Vec::new();
    for (clue, (group, forms)) in singles {
        let values = &draft.item((*group, 0)).copies[0];
        let args = forms.iter().map(|form| draft.argument(form, values, clue.span)).collect();
        let stmt = Stmt::new(StmtKind::Call { rule: clue.rule, args, drawn: true }, clue.span);
        places.push(clue.position + places.len());
        program.clues.insert(places[places.len() - 1], Clue { stmt, slots: clue.slots });
    }
    for place in places.into_iter().rev() {
        if drawing(&program).is_ok() {
            break;
        }
        let span = program.clues[place].stmt.span;
        let test = Expr { kind: ExprKind::Bool(false), span };
        program.clues[place].stmt = Stmt::new(StmtKind::If { test, then: Vec::new(), otherwise: Vec::new() }, span);
    }
    program
}
