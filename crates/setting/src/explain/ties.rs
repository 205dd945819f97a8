//! Bookkeeping between the layers of one cell: a ghost is on the path, and a cell on the loop is even.

use super::Technique;
use super::board::{Board, Deduction};
use crate::fact::{self, Fact, singles};
use ninefold_engine::{Mask, Solver};
use ninefold_lang::{Halt, Piece, Pieces, Place};
use rustc_hash::FxHashMap;

const MOST_TIED: usize = 3;
/// With more ways to fill in all its unknowns but the last, a piece is a clue to think about.
const MOST_ROWS: usize = 40;

/// A piece as a table.
struct Tie {
    piece: usize,
    scope: Vec<usize>,
    /// Each allows any of its bits for each unknown.
    rows: Vec<[Mask; MOST_TIED]>,
}

pub struct Ties {
    list: Vec<Tie>,
    /// For each unknown, the ties that read it.
    of: Vec<Vec<usize>>,
}

impl Ties {
    /// A piece that reads a number is a tie only if most cells have its like. Otherwise it is a clue.
    pub fn new(pieces: &Pieces) -> Result<Self, Halt> {
        let is_number = |unknown: &usize| fact::is_number(pieces, *unknown);
        let is_of_one_place = |piece: &Piece| {
            let place = |unknown: &usize| pieces.unknowns[*unknown].place;
            (2..=MOST_TIED).contains(&piece.scope.len())
                && piece.scope.iter().all(|it| place(it) == place(&piece.scope[0]) && !pieces.is_tally(*it))
                && matches!(place(&piece.scope[0]), Place::Cell(_) | Place::Edge(..))
                && !piece.scope.iter().all(is_number)
        };
        let (found, mut alike) =
            (pieces.list.iter().enumerate().filter(|it| is_of_one_place(it.1)), FxHashMap::default());
        found.clone().for_each(|(_, piece)| *alike.entry(piece.origin).or_insert(0) += 1);
        let mut ties = Self { list: Vec::new(), of: vec![Vec::new(); pieces.unknowns.len()] };
        for (index, piece) in found {
            let is_general = 2 * alike[&piece.origin] > pieces.program.grid.area();
            if (is_general || piece.scope.len() == 2 && !piece.scope.iter().any(is_number))
                && let Some(tie) = Tie::new(pieces, index)?
            {
                tie.scope.iter().for_each(|&unknown| ties.of[unknown].push(ties.list.len()));
                ties.list.push(tie);
            }
        }
        Ok(ties)
    }

    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.list.iter().map(|tie| tie.piece)
    }

    pub fn binds(&self, unknown: usize) -> bool {
        !self.of[unknown].is_empty()
    }

    /// The bookkeeping for an unknown that has lost a value.
    pub fn tidy(&self, board: &mut Board, unknown: usize) {
        for tie in self.of[unknown].iter().map(|&tie| &self.list[tie]) {
            for position in (0..tie.scope.len()).filter(|&position| tie.scope[position] != unknown) {
                tie.narrow(board, position);
            }
        }
    }
}

impl Tie {
    /// Nothing if the piece is too large, or rules out a value by itself.
    fn new(pieces: &Pieces, piece: usize) -> Result<Option<Self>, Halt> {
        let mut lowered = pieces.lower(&[piece], &[])?;
        let full = |unknown: usize| fact::full_domain(pieces, unknown);
        lowered.vars.sort_by_key(|entry| full(entry.0));
        let (scope, vars): (Vec<usize>, Vec<_>) = lowered.vars.into_iter().unzip();
        let (last, mut rows) = (scope.len() - 1, vec![[0; MOST_TIED]]);
        for (position, &unknown) in scope[..last].iter().enumerate() {
            let with =
                |row: [Mask; MOST_TIED], value| std::array::from_fn(|at| if at == position { value } else { row[at] });
            rows = rows.into_iter().flat_map(|row| singles(full(unknown)).map(move |value| with(row, value))).collect();
        }
        if rows.len() > MOST_ROWS {
            return Ok(None);
        }
        let mut solver = Solver::unless_stopped(lowered.model, &[], &|| pieces.must_stop());
        rows.retain_mut(|row| {
            let known = Vec::from_iter(vars[..last].iter().zip(*row).map(|(var, value)| var.within(value)));
            row[last] = solver.probe(&known).map_or(0, |domains| domains[vars[last].index()]);
            row[last] != 0
        });
        let allows_all = (0..scope.len()).all(|at| rows.iter().fold(0, |all, row| all | row[at]) == full(scope[at]));
        Ok(allows_all.then_some(Self { piece, scope, rows }))
    }

    /// The bits at this position of the rows that fit the other domains.
    fn allowed(&self, domains: &[Mask; MOST_TIED], position: usize) -> Mask {
        let fits =
            |row: &&[Mask; MOST_TIED]| (0..self.scope.len()).all(|at| at == position || row[at] & domains[at] != 0);
        self.rows.iter().filter(fits).fold(0, |allowed, row| allowed | row[position])
    }

    fn narrow(&self, board: &mut Board, position: usize) {
        let mut domains = std::array::from_fn(|at| self.scope.get(at).map_or(0, |&unknown| board.domains[unknown]));
        let lost = domains[position] & !self.allowed(&domains, position);
        if lost == 0 {
            return;
        }
        // It rests on no more than that the others lack what would go with the lost values.
        let mut premises = Vec::new();
        domains[position] = lost;
        for other in (0..self.scope.len()).filter(|&other| other != position) {
            domains[other] = !self.allowed(&domains, other);
            premises.extend((domains[other] != Mask::MAX).then_some(Fact::new(self.scope[other], domains[other])));
        }
        let facts = vec![Fact::new(self.scope[position], !lost)];
        board.apply(Deduction::routine(Technique::SimpleClue, self.piece, facts, premises));
    }
}
