//! The formulas of a puzzle's requirements, made on demand.
//!
//! They come from a walk of their own, so that no work on words can touch the terms from which solvers are built.

use super::formula::{Claim, Formula, Operator, Phrase};
use super::readback::Readback;
use super::tracing::{Definition, Tracer};
use super::{Pieces, unknowns};
use crate::Halt;
use crate::run::{Interpreter, Parked, Require, Requirement, Run, Site, StopSignal, Value, Visitor};
use crate::term::Node;
use ninefold_syntax::program::{Expr, ExprKind, Slot, Stmt, StmtKind};
use ninefold_syntax::{Program, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

/// In the effort of terms. A list of the cells that repeat in an area takes far more.
const DEAR_COMPLAINT: u64 = 2000;

pub(super) struct Claims {
    /// Lent to each claim in turn.
    walk: Option<Parked>,
    requirements: Vec<Requirement>,
    readback: Readback,
    frames: FxHashMap<usize, Frame>,
    /// The complaints that took long to work out, and then had no phrases.
    fruitless: FxHashSet<Span>,
}

/// Where a `require` ran, and the values that it could see.
struct Frame {
    span: Span,
    site: Site,
    values: Vec<Value>,
}

/// The visitor that keeps the frame of each requirement.
#[derive(Default)]
struct FrameKeeper(RefCell<FxHashMap<usize, Frame>>);

impl Visitor for FrameKeeper {
    fn require(&self, run: &mut Interpreter, require: Require) -> Run<()> {
        let holds = run.eval_test(require.test)?;
        if run.require(holds, require.span).is_some() {
            let frame = Frame { span: require.span, site: run.site.clone(), values: run.frame().to_vec() };
            self.0.borrow_mut().insert(run.requirements.len() - 1, frame);
        }
        Ok(())
    }
}

/// What stands around a `require` in its rule.
#[derive(Default)]
struct Surroundings<'p> {
    definitions: FxHashMap<Slot, Definition<'p>>,
    /// The tests and sources of the `if`s and loops that it lies in.
    conditions: Vec<&'p Expr>,
}

impl<'p> Surroundings<'p> {
    /// The statement with this span, once all that leads to it is noted.
    fn find(&mut self, run: &Interpreter, statements: &'p [Stmt], span: Span) -> Option<&'p Stmt> {
        let holds = |outer: Span| outer.file == span.file && outer.start <= span.start && span.end <= outer.end;
        for statement in statements {
            match &statement.kind {
                StmtKind::Let { slot, value, .. } if !matches!(value.kind, ExprKind::Find { .. }) => {
                    let name = run.quote(statement.span).split([' ', '=', ':']).nth(1).map(String::from);
                    self.definitions.insert(*slot, (name, value));
                }
                _ if !holds(statement.span) => {}
                StmtKind::For { binder, body } => {
                    self.definitions.extend(binder.slots.iter().map(|&slot| (slot, (None, &binder.source))));
                    return self.find(run, body, span);
                }
                StmtKind::If { test, then, otherwise } => {
                    self.conditions.push(test);
                    return self.find(run, then, span).or_else(|| self.find(run, otherwise, span));
                }
                _ => return Some(statement),
            }
        }
        None
    }
}

impl Claims {
    pub fn new(program: &Program, stop: StopSignal) -> Result<Self, Halt> {
        let (mut run, keeper) = (Interpreter::on_unknowns(program, stop), Rc::new(FrameKeeper::default()));
        run.run(keeper.clone())?;
        let readback = Readback::new(unknowns::of(&mut run).into_iter().map(|unknown| unknown.1));
        let requirements = std::mem::take(&mut run.requirements);
        Ok(Self {
            walk: Some(run.park()),
            requirements,
            readback,
            frames: keeper.0.take(),
            fruitless: FxHashSet::default(),
        })
    }

    /// The claim of the requirement with this index, which the other walk found to be `original`.
    pub fn of(&mut self, pieces: &Pieces, index: usize, original: &Requirement) -> Option<Claim> {
        let provenance = self.requirements.get(index)?.provenance.filter(|&it| Some(it) == original.provenance)?;
        let mut run = Interpreter::resume(pieces.program, self.walk.take()?, pieces.stop);
        let claim = self.trace(&mut run, index, provenance.span, &|word| word.len() > 3 && pieces.speaks_of(word));
        self.walk = Some(run.park());
        Some(claim)
    }

    fn trace(&mut self, run: &mut Interpreter, index: usize, span: Span, is_spoken: &dyn Fn(&str) -> bool) -> Claim {
        let (Requirement { guard, test, .. }, Self { readback, frames, fruitless, .. }) =
            (self.requirements[index], self);
        readback.forget();
        run.terms.effort = 0;
        let (program, mut around) = (run.program, Surroundings::default());
        let written = frames.get(&index).filter(|frame| frame.span == span).and_then(|frame| {
            let clue = std::slice::from_ref(&program.clues[frame.site.clue].stmt);
            let rule = program
                .rules
                .iter()
                .find(|rule| rule.span.file == span.file && (rule.span.start..rule.span.end).contains(&span.start));
            let found = around.find(run, rule.map_or(clue, |rule| &rule.body), span)?;
            let StmtKind::Require { test, complaint, .. } = &found.kind else { return None };
            let mut tracer = Tracer { readback, definitions: around.definitions, is_spoken };
            run.site = frame.site.clone();
            let trace = |run: &mut Interpreter| {
                around.conditions.iter().for_each(|condition| drop(tracer.trace(run, condition)));
                let (test, effort) = (tracer.trace_test(run, test), run.terms.effort);
                let text = complaint.as_ref().filter(|text| !fruitless.contains(&text.span));
                let found = text.and_then(|text| phrases(&mut tracer, run, text));
                let is_fruitless = found.is_none() && run.terms.effort > effort + DEAR_COMPLAINT;
                fruitless.extend(text.filter(|_| is_fruitless).map(|text| text.span));
                Ok(test.zip(Some(found.unwrap_or_default())))
            };
            run.in_frame(frame.values.len() as u32, frame.values.iter().cloned(), trace).ok()?
        });
        let (test, complaint) = written.unwrap_or_else(|| (readback.test(&mut run.terms, test), Vec::new()));
        // What a loop over areas asks at an area's first cell, it asks of the area of any cell.
        let condition = |test: crate::term::Truth| match *run.terms.node(test.id()) {
            Node::FirstOfArea(space, node) if !test.is_negated() => run.terms.space(space).present[node as usize],
            _ => test,
        };
        let conditions: Vec<_> = run.terms.conjuncts(guard).into_iter().map(condition).collect();
        let guard = Formula::new(Operator::All, conditions.into_iter().map(|test| readback.test(&mut run.terms, test)));
        Claim { guard, test, complaint }
    }
}

/// A complaint, if all that it waits for are numbers.
fn phrases(tracer: &mut Tracer, run: &mut Interpreter, text: &Expr) -> Option<Vec<Phrase>> {
    let parts = if let ExprKind::Template(parts) = &text.kind { parts } else { std::slice::from_ref(text) };
    let phrase = |part| match run.eval_leniently(part).ok()? {
        value if value.is_known() => Some(Phrase::Text(run.show_part(part, &value))),
        _ => tracer.trace(run, part).filter(|formula| !formula.is_test).map(Phrase::Number),
    };
    parts.iter().map(phrase).collect()
}
