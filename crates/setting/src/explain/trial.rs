//! A solve with no words, for whoever builds a puzzle clue by clue: how far does a person of some level get?

use super::board::Board;
use super::local_solver::volume;
use super::repertoire::Repertoire;
use super::solving::Solving;
use crate::fact::Fact;
use crate::{Stop, sorted};
use ninefold_engine::{Lit, Mask};
use ninefold_lang::{Halt, Layer, LayerKind, LayerValue, Pieces, Place, Unknown, Wiring, Work};
use ninefold_syntax::Program;
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashMap;

/// What taking a puzzle apart counts as for each unknown that a piece reads, in the engine's units of work.
const WORK_OF_A_READING: u64 = 400;

/// What a person can do, in tenths of a grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// The grade of the hardest step.
    pub step: u32,
    /// The difficulty of the whole path.
    pub path: u32,
}

/// Where a solve has ended.
pub struct Trial {
    /// How much is left open, as a [`volume`] in which a yes or a no counts half. It is 0 once all is filled in.
    pub left: u32,
    /// That of the steps which it took, in tenths.
    pub difficulty: u32,
    /// In the engine's units.
    pub work: u64,
    layers: Vec<Layer>,
    /// Each with the values that it can still take.
    unknowns: Vec<(Unknown, Mask)>,
}

impl Trial {
    /// Solves as far as the skill goes. It may go on `from` where the trial of a puzzle with fewer clues has ended. That
    /// is quicker, but proves nothing, since a new clue may have changed what an old one says.
    pub fn new(program: &Program, from: Option<&Trial>, skill: Skill, stop: Stop) -> Result<Self, Halt> {
        let pieces = super::pieces(program, false, stop)?;
        let mut repertoire = Repertoire::new(&pieces, stop)?;
        let mut board = repertoire.empty_board();
        if let Some(from) = from {
            board.suppose(from.facts_for(&pieces));
            repertoire.tidy(&mut board);
        }
        let goals = super::goals(&pieces, &[]);
        let is_full = |board: &Board| goals.iter().all(|&goal| board.filled[goal]);
        let mut solving = Solving::new(&mut repertoire, board, goals.clone(), false);
        let (mut domains, mut difficulty) = (solving.board.domains.clone(), solving.difficulty());
        let mut is_solved = is_full(&solving.board);
        while !is_solved && solving.advance(skill.step)?.is_none() && solving.difficulty() <= skill.path {
            domains.clone_from(&solving.board.domains);
            (difficulty, is_solved) = (solving.difficulty(), is_full(&solving.board));
        }
        if solving.board.is_broken && from.is_some() {
            return Self::new(program, None, skill, stop);
        }
        let size = |&goal: &usize| volume(&[domains[goal]]) >> u32::from(!repertoire.is_number[goal]);
        let readings: usize = pieces.list.iter().map(|piece| piece.scope.len()).sum();
        Ok(Self {
            left: if is_solved { 0 } else { goals.iter().map(size).sum::<u32>().max(1) },
            difficulty,
            work: repertoire.effort.get() + WORK_OF_A_READING * readings as u64,
            layers: pieces.layers.clone(),
            unknowns: goals.iter().map(|&goal| (pieces.unknowns[goal].clone(), domains[goal])).collect(),
        })
    }

    pub fn is_solved(&self) -> bool {
        self.left == 0
    }

    /// The cells at which something is left open, each once for every such unknown.
    pub fn open_cells(&self) -> Vec<Cell> {
        let open = self.unknowns.iter().filter(|(_, domain)| !domain.is_power_of_two());
        open.flat_map(|(unknown, _)| &unknown.cells).copied().collect()
    }

    /// How many cells have something left open.
    pub fn open_count(&self) -> usize {
        sorted(self.open_cells()).len()
    }

    /// The cells whose digits it has settled.
    pub fn settled_cells(&self) -> Vec<Cell> {
        let settled = self.unknowns.iter().filter(|(unknown, domain)| unknown.layer == 0 && domain.is_power_of_two());
        settled.flat_map(|(unknown, _)| unknown.place.cells()).collect()
    }

    /// What it knows of the layers that another puzzle has too.
    fn shared(&self, layers: &[Layer]) -> impl Iterator<Item = &(Unknown, Mask)> {
        let is_same = |(own, other): (&Layer, &Layer)| own.name == other.name && own.kind.items() == other.kind.items();
        let same = Vec::from_iter(self.layers.iter().zip(layers).map(is_same));
        self.unknowns.iter().filter(move |(unknown, _)| same.get(unknown.layer) == Some(&true))
    }

    fn facts_for(&self, pieces: &Pieces) -> Vec<Fact> {
        let known = FxHashMap::from_iter(self.shared(&pieces.layers).map(|it| ((it.0.layer, it.0.place), it)));
        let fact = |(index, unknown): (usize, &Unknown)| {
            let (own, domain) = known.get(&(unknown.layer, unknown.place))?;
            (own.values == unknown.values && !pieces.is_tally(index)).then(|| Fact::new(index, *domain))
        };
        pieces.unknowns.iter().enumerate().filter_map(fact).collect()
    }

    /// Its candidates for the grid's digits, and its yeses and noes, in the model of a puzzle with more clues.
    pub fn literals(&self, program: &Program, layers: &[Layer], wiring: &Wiring) -> Vec<Lit> {
        let open = |layer: &Layer| match layer.kind {
            LayerKind::Shading => LayerValue::Shading(vec![None; program.grid.area() as usize]),
            _ => LayerValue::Open,
        };
        let mut work = Work { answer: layers.iter().map(open).collect(), marks: Vec::new() };
        let (digits, mut literals) = (wiring.vars(0), Vec::new());
        for (unknown, domain) in self.shared(layers) {
            match (unknown.place, &mut work.answer[unknown.layer]) {
                (Place::Cell(cell), _) if unknown.layer == 0 => {
                    literals.extend(digits.get(cell.index()).map(|var| var.within(*domain)));
                }
                _ if !domain.is_power_of_two() => {}
                (Place::Cell(cell), LayerValue::Shading(shaded)) => shaded[cell.index()] = Some(*domain != 1),
                (place, _) => work.marks.push((unknown.layer, place, i64::from(*domain != 1))),
            }
        }
        literals.extend(wiring.assume_work(&work));
        literals
    }
}
