//! True candidates: what each unknown is in at least one solution.

use crate::fact::{self, singles};
use crate::search::{self, End, Limit};
use crate::{Fault, Stop};
use ninefold_engine::{Lit, Mask, Solver, Var};
use ninefold_lang::{Pieces, Unknown};
use ninefold_syntax::Program;

/// The work of each question in the first round. Each further round gives those that are left four times as much, so
/// that one hard question does not hold up the easy ones.
const FIRST_WORK: u64 = 2_000_000;
/// How many further unseen values a search tries to show along with the one that it is asked about.
const MOST_COMPANIONS: usize = 24;

/// What is known so far of each unknown's values.
#[derive(Clone, Debug)]
pub struct Candidates {
    /// The unknowns of the chosen layers.
    pub unknowns: Vec<Unknown>,
    /// For each, the bits that a solution has shown.
    pub possible: Vec<Mask>,
    /// For each, the bits that are neither shown nor ruled out.
    pub open: Vec<Mask>,
}

impl Candidates {
    /// Whether nothing is open.
    pub fn is_complete(&self) -> bool {
        self.open.iter().all(|&open| open == 0)
    }
}

/// Finds the candidates of these layers, and calls `report` whenever more is proved. A stop leaves some open.
pub fn candidates(
    program: &Program,
    layers: &[usize],
    stop: Stop,
    report: &mut dyn FnMut(&Candidates),
) -> Result<Candidates, Fault> {
    let pieces = Pieces::new(program, false, Some(stop))?;
    let (lowered, wiring) = fact::whole(&pieces)?;
    let chosen = || lowered.vars.iter().filter(|entry| layers.contains(&pieces.unknowns[entry.0].layer));
    let vars: Vec<Var> = chosen().map(|entry| entry.1).collect();
    let mut found = Candidates {
        unknowns: chosen().map(|entry| pieces.unknowns[entry.0].clone()).collect(),
        possible: vec![0; vars.len()],
        open: vars.iter().map(|&var| lowered.model.domain(var)).collect(),
    };
    let mut solver = Solver::unless_stopped(lowered.model, &[], stop);
    // Depth-first search learns nothing, so what has been ruled out is assumed from then on.
    let mut known: Vec<Lit> = Vec::new();
    let ask = |solver: &mut Solver, assumptions: &[Lit], work, found: &mut Candidates| {
        let mut verdict = Ok(true);
        let end = search::first(solver, assumptions, Limit { work, stop }, |solution| {
            let evaluate = |answer: &_| ninefold_lang::evaluate(program, &pieces.layers, answer, Some(stop));
            verdict = search::verified(&wiring, solution, evaluate).map(|it| it.is_some());
            if !matches!(verdict, Ok(true)) {
                return;
            }
            for (index, &var) in vars.iter().enumerate() {
                found.possible[index] |= 1 << solution.bit(var);
                found.open[index] &= !found.possible[index];
            }
        });
        verdict.map(|is_judged| if is_judged { end } else { End::Stopped })
    };

    narrow(&mut solver, &known, &vars, &mut found.open);
    report(&found);
    match ask(&mut solver, &[], u64::MAX, &mut found)? {
        End::Exhausted => found.open.fill(0),
        // On an empty grid, the renamings of one solution put every digit in every cell.
        End::Satisfied if solver.treats_values_alike() => {
            found
                .possible
                .iter_mut()
                .zip(&mut found.open)
                .for_each(|(possible, open)| *possible |= std::mem::take(open));
        }
        _ => {}
    }
    report(&found);
    let (mut work, mut companions) = (FIRST_WORK, MOST_COMPANIONS);
    while !found.is_complete() {
        for (index, &var) in vars.iter().enumerate() {
            for value in singles(found.open[index]) {
                if stop() {
                    return Ok(found);
                }
                if found.open[index] & value == 0 {
                    continue;
                }
                let mut assumptions = [&known[..], &[var.within(value)]].concat();
                let asked = assumptions.len();
                if companions > 0 {
                    let (later, open) = (&vars[index + 1..], &found.open[index + 1..]);
                    add_companions(&mut solver, &mut assumptions, later, open, companions);
                    let end = ask(&mut solver, &assumptions, FIRST_WORK / 4, &mut found)?;
                    companions =
                        if end == End::Satisfied { MOST_COMPANIONS.min(companions + 2) } else { companions / 2 };
                }
                if found.open[index] & value != 0 {
                    match ask(&mut solver, &assumptions[..asked], work, &mut found)? {
                        End::Stopped => continue,
                        End::Satisfied => companions = companions.max(1),
                        End::Exhausted => {
                            known.push(var.within(!value));
                            narrow(&mut solver, &known, &vars, &mut found.open);
                        }
                    }
                }
                report(&found);
            }
        }
        work = work.saturating_mul(4);
    }
    Ok(found)
}

/// Rules out the open values that propagation does.
fn narrow(solver: &mut Solver, known: &[Lit], vars: &[Var], open: &mut [Mask]) {
    let domains = solver.probe(known);
    vars.iter().zip(open).for_each(|(var, open)| *open &= domains.map_or(0, |domains| domains[var.index()]));
}

/// Adds open values of up to `most` variables that propagation allows together. One solution then shows them all.
fn add_companions(solver: &mut Solver, assumptions: &mut Vec<Lit>, vars: &[Var], open: &[Mask], most: usize) {
    let asked = assumptions.len();
    let mut rest = vars.iter().zip(open);
    while assumptions.len() < asked + most {
        let Some(domains) = solver.probe(assumptions) else {
            return assumptions.truncate(asked.max(assumptions.len() - 1));
        };
        let is_choice = |var: &Var| !domains[var.index()].is_power_of_two();
        let choice = rest.find_map(|(var, open)| {
            singles(open & domains[var.index()]).next().filter(|_| is_choice(var)).map(|value| var.within(value))
        });
        let Some(lit) = choice else { return };
        assumptions.push(lit);
    }
}
