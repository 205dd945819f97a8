//! One change to a puzzle's clues, and what comes of it.
//!
//! `parts` finds the things that a setter would point at, and `numbers` the numbers in them. An [`Amendment`] changes
//! one. Another rule may read a clue, so `tester` compiles the changed puzzle afresh, and no verdict rests on anything
//! else. `writer` makes the same change in the text.

mod numbers;
mod parts;
mod placing;
mod sweep;
mod tester;
mod writer;

pub use numbers::{Number, in_runs};
pub use parts::{Extent, Part, call_of, parts, parts_of};
pub use placing::{Placing, TURNS};
pub use sweep::{MOST_OPEN, Sweep, may_stay_open};
pub use tester::{Outcome, Tester, Verdict};
pub use writer::Writer;

use ninefold_syntax::program::{Expr, ExprKind, StmtKind};
use ninefold_syntax::tooling::Change;
use ninefold_syntax::{Program, Span};
use std::sync::Arc;

/// A change with which the puzzle has a solution.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The new number, or the place to which a clue moves. A drop has none.
    pub value: Option<ninefold_lang::Data>,
    /// That value as the setter would write it.
    pub shown: String,
    /// How many solutions it leaves.
    pub verdict: Verdict,
    /// What makes the change in the puzzle's text. There is nothing if the clue is not written out there.
    pub changes: Vec<Change>,
}

/// Each starts with an index into the program's clues.
#[derive(Clone, Debug)]
pub enum Amendment {
    Drop(usize),
    /// New values for some arguments. What a `for` goes through is its argument 0.
    Rewrite(usize, Vec<(usize, Expr)>),
    /// One more call of the same rule, with these arguments.
    Copy(usize, Vec<Expr>),
}

impl Amendment {
    pub fn apply(&self, program: &Program) -> Program {
        let mut program = program.clone();
        match self {
            Self::Drop(clue) => drop(program.clues.remove(*clue)),
            Self::Rewrite(clue, arguments) => {
                for (argument, value) in arguments {
                    written_mut(&mut program, *clue, *argument).clone_from(value);
                }
            }
            Self::Copy(clue, arguments) => {
                let mut copy = program.clues[*clue].clone();
                if let StmtKind::Call { args, .. } = &mut copy.stmt.kind {
                    args.clone_from(arguments);
                }
                program.clues.push(copy);
            }
        }
        program
    }
}

/// The expression, or the literal that it names at the top of a file.
fn written<'a>(program: &'a Program, expr: &'a Expr) -> &'a Expr {
    let ExprKind::Global(id, arguments) = &expr.kind else { return expr };
    let body = &program.globals[id.0 as usize].body;
    let is_literal = matches!(body.kind, ExprKind::List(_) | ExprKind::Map(_) | ExprKind::Cell(_) | ExprKind::Int(_));
    if is_literal && arguments.is_empty() && !program.sources[body.span.file.0 as usize].built_in { body } else { expr }
}

/// A clue's arguments, or what its `for` goes through.
fn arguments(program: &Program, clue: usize) -> &[Expr] {
    match &program.clues[clue].stmt.kind {
        StmtKind::Call { args, .. } => args,
        StmtKind::For { binder, .. } => std::slice::from_ref(&binder.source),
        _ => &[],
    }
}

/// One argument, as [`written`].
pub fn argument(program: &Program, clue: usize, argument: usize) -> &Expr {
    written(program, &arguments(program, clue)[argument])
}

fn written_mut(program: &mut Program, clue: usize, position: usize) -> &mut Expr {
    let named = &arguments(program, clue)[position];
    if let (&ExprKind::Global(id, _), false) = (&named.kind, std::ptr::eq(named, written(program, named))) {
        return &mut Arc::make_mut(&mut program.globals[id.0 as usize]).body;
    }
    match &mut program.clues[clue].stmt.kind {
        StmtKind::Call { args, .. } => &mut args[position],
        StmtKind::For { binder, .. } => &mut binder.source,
        _ => unreachable!("only calls and loops have arguments"),
    }
}

/// Whether the setter wrote this argument. A default has no place of its own within the call.
fn is_written(program: &Program, clue: usize, position: usize) -> bool {
    let (whole, own) = (program.clues[clue].stmt.span, arguments(program, clue)[position].span);
    contains(whole, own) && whole != own
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

/// What is left of an expression once its lists and maps are taken apart, in the order written.
fn leaves(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::List(_) | ExprKind::Map(_) => expr.parts().into_iter().flat_map(leaves).collect(),
        _ => vec![expr],
    }
}

/// The expression with other leaves wherever `change` gives one.
fn with_leaves(expr: &Expr, change: &dyn Fn(&Expr) -> Option<Expr>) -> Expr {
    let inner = |part| with_leaves(part, change);
    let kind = match &expr.kind {
        ExprKind::List(items) => ExprKind::List(items.iter().map(inner).collect()),
        ExprKind::Map(entries) => {
            ExprKind::Map(entries.iter().map(|(key, value)| (inner(key), inner(value))).collect())
        }
        _ => return change(expr).unwrap_or_else(|| expr.clone()),
    };
    Expr { kind, span: expr.span }
}

fn text_at(program: &Program, span: Span) -> &str {
    program.sources[span.file.0 as usize].text.get(span.start as usize..span.end as usize).unwrap_or_default()
}
