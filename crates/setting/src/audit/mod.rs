//! Why a puzzle is broken, which clues it does not need, or which one more it could do with.

mod additions;
mod removals;

pub use additions::{Addition, WithDigit};

use crate::conflict::unless_stopped;
use crate::search::{self, End, Limit};
use crate::{Citation, Conflict, Fault, Stop};
use ninefold_engine::{Solver, Var};
use ninefold_lang::{Answer, Compiled, Halt, LayerValue, Options};
use ninefold_syntax::Program;

/// What an audit found, by the number of solutions.
#[derive(Clone, Debug)]
pub enum Finding {
    /// The search for solutions was stopped.
    Unknown,
    /// There is no solution.
    Broken(Conflict),
    /// There is one solution. Each of these clues could go, though perhaps no two of them.
    Unique(Vec<Citation>),
    /// There are several. These clues would each leave the fewest, best first.
    Multiple(Vec<Addition>),
}

/// The result of [`audit`].
#[derive(Clone, Debug)]
pub struct Audit {
    /// What it found.
    pub finding: Finding,
    /// Whether it ran to its end. If not, a conflict may be too large and the other lists too short.
    pub complete: bool,
}

/// Audits a puzzle whose solutions are told apart on these layers.
pub fn audit(program: &Program, layers: &[usize], with_digit: WithDigit, stop: Stop) -> Result<Audit, Fault> {
    let compiled = compile(program, stop)?;
    let names: Vec<&str> = layers.iter().map(|&layer| compiled.layers[layer].name.as_str()).collect();
    let (answers, end) = two_solutions(program, &compiled, &names, Limit::none(stop))?;
    let (finding, complete) = match (&answers[..], end) {
        (_, End::Stopped) => (Finding::Unknown, false),
        ([], _) => {
            let open = vec![LayerValue::Open; compiled.layers.len()];
            let conflict = unless_stopped(crate::conflict(program, &open, stop))?.unwrap_or_default();
            (Finding::Broken(conflict.clone()), conflict.minimal)
        }
        ([answer], _) => {
            let (redundant, complete) = removals::redundant(program, &compiled, &names, answer, stop)?;
            (Finding::Unique(redundant), complete)
        }
        _ => {
            let additions = unless_stopped(additions::best(program, layers, &names, with_digit, stop))?;
            (Finding::Multiple(additions.unwrap_or_default()), !stop())
        }
    };
    Ok(Audit { finding, complete })
}

fn compile(program: &Program, stop: Stop) -> Result<Compiled, Halt> {
    ninefold_lang::compile(program, Options { stop: Some(stop) })
}

/// A solver that tells solutions apart on the layers with these names.
fn solver_on(compiled: &Compiled, names: &[&str], stop: Stop) -> Solver {
    let judged = (0..compiled.layers.len()).filter(|&layer| names.contains(&compiled.layers[layer].name.as_str()));
    let shown: Vec<Var> = judged.flat_map(|layer| compiled.wiring.vars(layer)).collect();
    Solver::unless_stopped(compiled.model.clone(), &shown, stop)
}

fn two_solutions(
    program: &Program,
    compiled: &Compiled,
    names: &[&str],
    limit: Limit,
) -> Result<(Vec<Answer>, End), Fault> {
    let mut answers = Vec::new();
    let end = search::each(&mut solver_on(compiled, names, limit.stop), &[], limit, |solution| {
        let evaluate = |answer: &_| ninefold_lang::evaluate(program, &compiled.layers, answer, Some(limit.stop));
        answers.push(search::verified(&compiled.wiring, solution, evaluate));
        search::break_if(answers.len() == 2)
    });
    let answers: Option<_> = answers.into_iter().collect::<Result<_, _>>()?;
    Ok(answers.map_or((Vec::new(), End::Stopped), |answers| (answers, end)))
}
