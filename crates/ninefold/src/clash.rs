//! Finding the requirements that cannot all be met, once it is proved that some cannot.

use crate::diagnostic::shortened;
use crate::options::Budget;
use crate::search::{self, End};
use crate::{Breach, Error, Puzzle};
use ninefold_engine::{Lit, Solver};
use ninefold_lang::{Answer, LayerValue, Switch};
use std::ops::ControlFlow;

/// In bytes: about two sentences.
const LONGEST_WORDING: usize = 160;

impl Puzzle {
    /// The evaluator names single cells, where a switch names all that a requirement reads, so it is asked first.
    pub(crate) fn why_no_solution(&self, budget: Budget) -> Result<Vec<Breach>, Error> {
        let mut answer = vec![LayerValue::Open; self.compiled.layers.len()];
        let open = answer.clone();
        answer[0] = LayerValue::Numbers(self.compiled.wiring.settled_digits(|var| self.compiled.model.domain(var)));
        let broken = self.evaluate(&answer)?.broken;
        if broken.is_empty() { self.clash(&open, budget) } else { Ok(self.breaches(broken)) }
    }

    /// Requirements that together rule out every solution that extends `answer`; there must be no such solution. None
    /// of them can be dropped, unless the budget ran out. If it ran out early, the list is empty.
    pub(crate) fn clash(&self, answer: &Answer, budget: Budget) -> Result<Vec<Breach>, Error> {
        let Ok(compiled) = crate::puzzle::lower(&self.program, true, budget) else { return Ok(Vec::new()) };
        let pinned = compiled.wiring.assume(answer);
        let mut solver = Solver::new(compiled.model, &[]);
        let mut suspects: Vec<_> = compiled.switches.iter().collect();
        match refute(&mut solver, &pinned, &mut suspects, budget)? {
            End::Exhausted => {}
            End::Stopped => return Ok(Vec::new()),
            End::Satisfied => return Err(Error::internal(self.name(), "one search found a solution and another none")),
        }
        for suspect in suspects.clone() {
            let mut others: Vec<_> = suspects.iter().copied().filter(|other| other.lit != suspect.lit).collect();
            // No one trial may use up the time of all the others.
            let trial = budget.share(suspects.len().min(8));
            if others.len() < suspects.len() && refute(&mut solver, &pinned, &mut others, trial)? == End::Exhausted {
                suspects = others;
            }
        }
        Ok(self.describe(&suspects))
    }

    /// One breach for each different thing that there is to say of each clue.
    fn describe(&self, switches: &[&Switch]) -> Vec<Breach> {
        let mut merged: Vec<ninefold_lang::Breach> = Vec::new();
        for switch in switches {
            let (rule, clue, message) = (switch.rule.clone(), Some(switch.clue), self.wording(switch));
            match merged.iter_mut().find(|breach| breach.clue == clue && breach.message == message) {
                Some(breach) => breach.cells.extend(&switch.cells),
                None => merged.push(ninefold_lang::Breach { rule, clue, cells: switch.cells.clone(), message }),
            }
        }
        for breach in &mut merged {
            breach.cells.sort_unstable();
            breach.cells.dedup();
        }
        merged.sort_by_key(|breach| breach.clue);
        self.breaches(merged)
    }

    /// What the switch's rule says to players. A long wording covers many requirements and would not tell which is
    /// meant, so then the requirement is quoted as it is written, without its complaint.
    fn wording(&self, switch: &Switch) -> String {
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let rule = self.program.rules.iter().find(|rule| rule.name == switch.rule);
        if let Some(rule) = rule.filter(|rule| (1..=LONGEST_WORDING).contains(&rule.wording.len())) {
            return one_line(&rule.wording);
        }
        let source = &self.program.sources[switch.span.file.0 as usize].text;
        let statement = one_line(&source[switch.span.start as usize..switch.span.end as usize]);
        format!("`{}`", shortened(statement.split(" else \"").next().unwrap_or(&statement)))
    }
}

/// Searches with only `switches` on. If that leaves no solution, keeps just those that the proof used.
fn refute(solver: &mut Solver, pinned: &[Lit], switches: &mut Vec<&Switch>, budget: Budget) -> Result<End, Error> {
    let assumptions: Vec<_> = pinned.iter().copied().chain(switches.iter().map(|switch| switch.lit)).collect();
    let (end, progress) = search::run(solver, &assumptions, budget, |_| Ok(ControlFlow::Break(())))?;
    if progress.solutions > 0 {
        return Ok(End::Satisfied);
    }
    if end == End::Exhausted {
        let core = solver.core();
        switches.retain(|switch| core.contains(&switch.lit));
    }
    Ok(end)
}
