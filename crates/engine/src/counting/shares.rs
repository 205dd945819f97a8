//! The unknowns of the linear model: a *share* between 0 and 1 for each state of a *block* of variables.
//!
//! Variables that a small constraint ties together, such as a digit, its doubler and its value, make one block. Whatever
//! depends on a block alone is then linear in its shares.

use crate::{Constraint, Lit, Mask, Var, bits};
use std::ops::Range;

/// A larger block would cost more in every row than its constraint adds.
const MOST_STATES: usize = 100;
/// Trying a combination of states costs this much work, or as much as a table has rows. No merge may cost more than the second.
const LEAST_COST: usize = 24;
const MOST_TRIALS: usize = 100_000;

#[derive(Clone)]
struct Block {
    vars: Vec<Var>,
    /// For each state in turn, the bit of each variable.
    bits: Vec<u8>,
}

impl Block {
    fn states(&self) -> std::slice::Chunks<'_, u8> {
        self.bits.chunks(self.vars.len())
    }
}

pub struct Blocks {
    list: Vec<Block>,
    /// For each variable, its block and its place there.
    places: Vec<(usize, usize)>,
    /// What it took to make them.
    pub work: usize,
}

/// The variables of a constraint that a block can take in, if it is one.
fn scope(constraint: &Constraint) -> Option<Vec<Var>> {
    match constraint {
        Constraint::Table { vars, .. } => Some(vars.clone()),
        Constraint::Pair { first, second, .. } => Some(vec![*first, *second]),
        Constraint::Clause(lits) => Some(lits.iter().map(|lit| lit.var).collect()),
        _ => None,
    }
}

fn allows(constraint: &Constraint, bit: impl Fn(Var) -> u8) -> bool {
    let has = |mask: Mask, var: Var| mask >> bit(var) & 1 != 0;
    match constraint {
        Constraint::Table { vars, rows } => {
            rows.iter().any(|row| row.iter().zip(vars).all(|(&mask, &var)| has(mask, var)))
        }
        Constraint::Pair { first, second, allowed } => {
            allowed.get(bit(*first) as usize).is_some_and(|&partners| has(partners, *second))
        }
        Constraint::Clause(lits) => lits.iter().any(|lit| has(lit.mask, lit.var)),
        _ => true,
    }
}

impl Blocks {
    /// `constraints` must hold, and no domain may be empty.
    pub fn new(domains: &[Mask], constraints: &[&Constraint]) -> Self {
        let alone = |(var, &domain)| Block { vars: vec![Var(var)], bits: bits(domain).map(|bit| bit as u8).collect() };
        let list = (0..).zip(domains).map(alone).collect();
        let mut blocks = Self { list, places: (0..domains.len()).map(|var| (var, 0)).collect(), work: domains.len() };
        let small: Vec<_> = constraints.iter().filter_map(|&it| Some((scope(it)?, it))).collect();
        // A gate and what it gates come first, since no row can state their product otherwise.
        for constraint in constraints {
            match constraint {
                Constraint::Sum { terms, .. } => {
                    terms.iter().for_each(|term| blocks.merge(&[term.when.var, term.value.var], None));
                }
                Constraint::DistinctAmong(members) => {
                    members.iter().for_each(|&(gate, var)| blocks.merge(&[gate.var, var], None));
                }
                _ => {}
            }
        }
        // Then come definitions, and last what ties cells to each other. A clause only thins out a block.
        for (vars, constraint) in small.iter().filter(|it| matches!(it.1, Constraint::Table { .. })) {
            blocks.merge(vars, Some(constraint));
        }
        for (vars, constraint) in &small {
            if !matches!(constraint, Constraint::Clause(_)) || blocks.of_all(vars).len() == 1 {
                blocks.merge(vars, Some(constraint));
            }
        }
        blocks
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn of(&self, var: Var) -> usize {
        self.places[var.index()].0
    }

    /// The blocks of those variables that are open.
    pub fn of_all(&self, vars: &[Var]) -> Vec<usize> {
        let mut blocks: Vec<usize> =
            vars.iter().map(|&var| self.of(var)).filter(|&it| self.states(it).len() != 1).collect();
        blocks.sort_unstable();
        blocks.dedup();
        blocks
    }

    pub fn states(&self, block: usize) -> Range<usize> {
        0..self.list[block].bits.len().checked_div(self.list[block].vars.len()).unwrap_or(0)
    }

    /// The bit of `var` in a state of its block. A variable of a block with one state has that, whichever is asked for.
    pub fn bit(&self, var: Var, state: usize) -> u32 {
        let (block, place) = self.places[var.index()];
        let Block { vars, bits } = &self.list[block];
        bits[if bits.len() == vars.len() { place } else { state * vars.len() + place }].into()
    }

    /// The literals that together say that the block is in this state.
    pub fn literals(&self, block: usize, state: usize) -> impl Iterator<Item = Lit> {
        self.list[block].vars.iter().map(move |&var| var.is(self.bit(var, state)))
    }

    /// Makes one block of the variables, with the states that the constraint allows, unless those are too many.
    fn merge(&mut self, vars: &[Var], constraint: Option<&Constraint>) {
        let parts = self.of_all(vars);
        let cost =
            if let Some(Constraint::Table { rows, .. }) = constraint { rows.len().max(LEAST_COST) } else { LEAST_COST };
        let trials = parts.iter().try_fold(cost, |count, &part| count.checked_mul(self.states(part).len()));
        let (Some(&target), Some(trials @ ..=MOST_TRIALS)) = (parts.first(), trials) else { return };
        self.work += trials;
        let product = parts[1..].iter().fold(self.list[target].clone(), |first, &part| {
            let second = &self.list[part];
            let bits = first.states().flat_map(|a| second.states().flat_map(move |b| a.iter().chain(b)));
            Block { vars: [&first.vars[..], &second.vars].concat(), bits: bits.copied().collect() }
        });
        let bit = |state: &[u8], var| match product.vars.iter().position(|&other| other == var) {
            Some(place) => state[place],
            None => self.bit(var, 0) as u8,
        };
        let bits: Vec<u8> = product
            .states()
            .filter(|state| constraint.is_none_or(|it| allows(it, |var| bit(state, var))))
            .flatten()
            .copied()
            .collect();
        if (1..=MOST_STATES * product.vars.len()).contains(&bits.len()) {
            parts.iter().for_each(|&part| self.list[part] = Block { vars: Vec::new(), bits: Vec::new() });
            product.vars.iter().enumerate().for_each(|(place, var)| self.places[var.index()] = (target, place));
            self.list[target] = Block { bits, ..product };
        }
    }
}
