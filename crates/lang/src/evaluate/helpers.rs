//! Judging what the rules ask of helpers. No answer gives those, so it stands if some values for them do.

use crate::Breach;
use crate::compile::can_hold;
use crate::run::{Interpreter, Layers, Provenance, Requirement};
use crate::term::Terms;
use ninefold_syntax::Program;
use ninefold_syntax::program::{Cell, Expr, ExprKind, StmtKind};

/// Adds a breach for each clue whose helpers have no fitting values, and says whether that could be decided.
/// The first `open_leaves` leaves are what the answer leaves open; a requirement that reads one is left out.
pub(super) fn judge(run: &mut Interpreter, open_leaves: usize, breaches: &mut Vec<Breach>) -> bool {
    let Interpreter { program, terms, layers: Layers { helpers, .. }, requirements, definitions, .. } = run;
    let is_closed = |terms: &Terms, one: &&Requirement| {
        terms.chosen_under([one.guard, one.test]).iter().all(|leaf| leaf.index() >= open_leaves)
    };
    let definitions: Vec<&Requirement> = definitions.iter().filter(|one| is_closed(terms, one)).collect();
    let mut asked: Vec<&Requirement> = requirements.iter().filter(|one| is_closed(terms, one)).collect();
    let mut can_hold = |some: &[&Requirement]| can_hold(terms, &helpers.list, definitions.iter().chain(some).copied());
    match if asked.is_empty() { Some(true) } else { can_hold(&asked) } {
        Some(false) => {}
        decided => return decided.is_some(),
    }
    let clue_of = |one: &Requirement| one.provenance.map(|provenance| provenance.clue);
    asked.sort_by_key(|one| clue_of(one));
    let clues = asked.chunk_by(|a, b| clue_of(a) == clue_of(b));
    let mut failing: Vec<&[&Requirement]> = clues.filter(|clue| can_hold(clue) == Some(false)).collect();
    failing.extend(failing.is_empty().then_some(&asked[..]));
    for some in failing {
        let Some(Provenance { clue, rule, .. }) = some[some.len() - 1].provenance else { continue };
        let read = terms.chosen_under(some.iter().flat_map(|one| [one.guard, one.test]));
        let is_read = |place: &usize| read.iter().any(|leaf| helpers.leaves[*place].contains(&leaf.index()));
        let mut names: Vec<&str> =
            (0..helpers.list.len()).filter(is_read).map(|at| &*helpers.list[at].layer.name).collect();
        names.sort_unstable();
        names.dedup();
        let message = format!("no choice of {} fits", names.join(" and ").replace('_', " "));
        let (rule, cells) = (Provenance::rule_name(program, rule), written_cells(program, clue));
        breaches.push(Breach { rule, clue: Some(clue), cells, message });
    }
    true
}

/// The cells that a clue's arguments name.
fn written_cells(program: &Program, clue: usize) -> Vec<Cell> {
    let StmtKind::Call { args, .. } = &program.clues[clue].stmt.kind else { return Vec::new() };
    let (mut cells, mut left): (Vec<Cell>, Vec<&Expr>) = (Vec::new(), args.iter().collect());
    while let Some(expr) = left.pop() {
        cells.extend(if let ExprKind::Cell(cell) = expr.kind { Some(cell) } else { None });
        left.extend(expr.parts());
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}
