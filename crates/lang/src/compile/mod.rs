//! From a program to the engine's model.

mod anchors;
mod area_loops;
mod areas;
mod complement;
mod definitions;
mod focus;
mod layers;
mod logic;
mod lowering;
mod measures;
pub(crate) mod pieces;
mod planar;
mod remainder;
mod review;
mod sequences;
mod sets;
mod stand_ins;
mod sums;
mod tables;
mod wiring;

pub(crate) use remainder::can_hold;
pub use wiring::Wiring;

use crate::run::{Goal, Interpreter, Layers, Requirement, TOO_LARGE_HINT};
use crate::{Halt, Layer};
use anchors::find_anchors;
use area_loops::AreaLoops;
use lowering::{Failure, LARGEST_MODEL, Lowering};
use ninefold_engine::{Lit, Model};
use ninefold_syntax::{Diagnostic, FileId, Program, Span};
use review::{MOST_WARNINGS, Review};
use std::rc::Rc;

/// How to compile.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Asked now and then whether to give up.
    pub stop: Option<&'a dyn Fn() -> bool>,
}

/// A puzzle, ready to be solved.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What the engine solves.
    pub model: Model,
    /// The parts of a solution. The first is the grid's digits.
    pub layers: Vec<Layer>,
    /// What is probably not as meant, beyond the program's own warnings.
    pub warnings: Vec<Diagnostic>,
    /// Where the layers are in the model.
    pub wiring: Wiring,
    /// For each clue, whether it does nothing but require: it finds no layer, sets no value, and no other rule reads it.
    pub only_requires: Vec<bool>,
    /// Whether some `expect` depends on the solution.
    pub(crate) has_open_expects: bool,
}

/// Runs the program with every layer unknown, and lowers what it requires.
pub fn compile(program: &Program, options: Options) -> Result<Compiled, Halt> {
    let (mut run, review) = (Interpreter::on_unknowns(program, options.stop), Rc::new(Review::default()));
    run.walk(Goal::Sets, review.clone())?;
    review.claimed.replace(Some(Default::default()));
    run.walk(Goal::Requirements, review.clone())?;
    let (mut idle, mut warnings) = (review.only_require(&mut run), review.warnings.take());
    let only_requires = idle.clone();
    let Interpreter { mut terms, layers, mut requirements, definitions, has_open_expects, .. } = run;
    let Layers { list: layers, helpers, .. } = layers;

    let mut anchors = find_anchors(&terms, layers.iter().chain(&helpers.list), &requirements);
    stand_ins::read_stand_ins(&mut terms, &mut requirements);
    // It takes a second try, with no anchors, if the first finds that a rule reads the order of labels.
    let (mut lowering, wiring) = loop {
        let mut lowering = Lowering::new(terms, options.stop);
        (lowering.mutual, lowering.anchors) = (Some(Vec::new()), std::mem::take(&mut anchors));
        let wiring = Wiring(layers.iter().map(|declared| lowering.wire(declared)).collect());
        helpers.list.iter().for_each(|helper| drop(lowering.wire(helper)));
        if lowering.model.size() > LARGEST_MODEL {
            return Err(halt(Failure::TooLarge, program, review.declaring.take().into_iter().max()));
        }
        let mut loops = AreaLoops::new(layers.iter().chain(&helpers.list));
        for &Requirement { guard, test, provenance } in definitions.iter().chain(&requirements) {
            let posted = lowering.posted;
            let put_off = loops.require(&mut lowering, Lit::TRUE, guard, test);
            lowering
                .finish()
                .map_err(|failure| halt(failure, program, provenance.map(|provenance| provenance.clue)))?;
            if let Some(provenance) = provenance.filter(|_| put_off || lowering.posted > posted) {
                idle[provenance.clue] = false;
            }
        }
        loops.close(&mut lowering);
        lowering.finish().map_err(|failure| halt(failure, program, None))?;
        lowering.forbid_crossings(&program.grid);
        lowering.finish().map_err(|failure| halt(failure, program, None))?;
        if !lowering.has_misread_labels() {
            break (lowering, wiring);
        }
        terms = lowering.terms;
    };
    lowering.post_cliques();

    for (clue, _) in program.clues.iter().zip(idle).filter(|entry| entry.1).take(MOST_WARNINGS) {
        let warning = Diagnostic::warning(clue.stmt.span, "this clue can never have an effect: any answer obeys it");
        warnings.push(warning.hint("check its cells and numbers, and the tests of its rule"));
    }
    warnings.dedup();
    let layers = layers.into_iter().map(|declared| declared.layer).collect();
    Ok(Compiled { model: lowering.model, layers, warnings, wiring, only_requires, has_open_expects })
}

fn halt(failure: Failure, program: &Program, clue: Option<usize>) -> Halt {
    let span = clue.map_or(Span { file: FileId(0), start: 0, end: 0 }, |clue| program.clues[clue].stmt.span);
    match failure {
        Failure::Stopped => Halt::Stopped,
        Failure::TooLarge => {
            Diagnostic::error(span, "this makes too large a model to solve").hint(TOO_LARGE_HINT).into()
        }
    }
}
