//! The engine on the whole puzzle, which finds out quickly which suppositions are worth following.
//!
//! It meets solutions on the way, and uses them only to skip suppositions that cannot fail. No step rests on them.

use super::board::Board;
use super::repertoire::Repertoire;
use crate::Stop;
use crate::fact::{self, Fact, singles};
use crate::search::check;
use crate::search::{self, End, Limit};
use ninefold_engine::{Lit, Mask, Mode, Model, Solver, Var};
use ninefold_lang::Halt;

pub struct Lookahead {
    model: Model,
    /// For each unknown.
    vars: Vec<Var>,
    /// For each unknown, the values that it has in some solution.
    pub possible: Vec<Mask>,
    /// It knows the board of the latest [`Self::survey`].
    solver: Solver,
}

impl Lookahead {
    pub fn new(repertoire: &Repertoire) -> Result<Self, Halt> {
        let (lowered, _) = fact::whole(repertoire.pieces)?;
        let vars: Vec<Var> = lowered.vars.iter().map(|entry| entry.1).collect();
        let (possible, solver) = (vec![0; vars.len()], Solver::new(Model::default(), &[]));
        Ok(Self { model: lowered.model, possible, vars, solver })
    }

    /// Starts afresh from what the board knows.
    pub fn survey(&mut self, board: &Board, mode: Mode, stop: Stop) {
        let mut model = self.model.clone();
        self.vars.iter().zip(&board.domains).for_each(|(var, &domain)| model.restrict(var.within(domain)));
        self.solver = Solver::unless_stopped(model, &[], stop);
        self.solver.set_mode(mode);
    }

    /// Each value of an open unknown that no solution has shown.
    pub fn suppositions(&self, board: &Board) -> Vec<Fact> {
        let open = (0..self.vars.len()).filter(|&unknown| board.is_open(unknown));
        let unseen = |unknown: usize| singles(board.domains[unknown] & !self.possible[unknown]);
        open.flat_map(|unknown| unseen(unknown).map(move |value| Fact::new(unknown, value))).collect()
    }

    fn lits(&self, facts: &[Fact]) -> Vec<Lit> {
        facts.iter().map(|fact| self.vars[fact.unknown].within(fact.mask)).collect()
    }

    /// What propagation makes of the facts, unless that is a contradiction.
    pub fn outlook(&mut self, repertoire: &Repertoire, board: &Board, facts: &[Fact]) -> Option<Outlook> {
        let domains = self.solver.probe(&self.lits(facts))?;
        let mut outlook = Outlook::default();
        for (unknown, var) in self.vars.iter().enumerate() {
            let (before, after) = (board.domains[unknown], domains[var.index()]);
            outlook.losses += (before & !after).count_ones();
            outlook.marks +=
                u32::from(before != after && after.is_power_of_two() && repertoire.is_mark(unknown, after));
        }
        Some(outlook)
    }

    /// The suppositions that fail by propagation, those that fail soonest first, and whether ruling each out fills
    /// something in.
    pub fn failures(&mut self, repertoire: &Repertoire, board: &Board) -> Result<Vec<(Fact, bool)>, Halt> {
        self.survey(board, Mode::DepthFirst, repertoire.stop);
        let mut found = Vec::new();
        for supposed in self.suppositions(board) {
            check(repertoire.stop)?;
            let (lits, before) = (self.lits(&[supposed]), self.solver.stats().propagations);
            if self.solver.probe(&lits).is_none() {
                let effort = self.solver.stats().propagations - before;
                let fills = self.outlook(repertoire, board, &[!supposed]).is_none_or(|outlook| outlook.marks > 0);
                found.push((if fills { effort } else { 2 * effort }, supposed, fills));
            }
        }
        found.sort_unstable();
        Ok(found.into_iter().map(|(_, supposed, fills)| (supposed, fills)).collect())
    }

    /// Searches for a solution with these facts, and says how many dead ends that met.
    pub fn search(&mut self, facts: &[Fact], limit: Limit) -> (End, u64) {
        let (lits, before) = (self.lits(facts), self.solver.stats().conflicts);
        let end = search::first(&mut self.solver, &lits, limit, |solution| {
            self.possible.iter_mut().zip(&self.vars).for_each(|(possible, &var)| *possible |= 1 << solution.bit(var));
        });
        (end, self.solver.stats().conflicts - before)
    }
}

/// How much follows from some facts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outlook {
    /// Values ruled out.
    pub losses: u32,
    /// Things filled in.
    pub marks: u32,
}
