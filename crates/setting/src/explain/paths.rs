//! What can be seen of a path or a loop by counting one cell's exits.

use super::Technique;
use super::board::{Board, Deduction};
use super::houses::pattern;
use crate::fact::{Fact, NO, YES};
use ninefold_lang::{Form, LayerKind, Pieces, Place};
use rustc_hash::FxHashMap;

/// A cell, or a corner, as a place on one path. Its exits are whatever steps the path has there.
#[derive(Clone)]
pub struct Junction {
    pub piece: usize,
    /// Whether the path visits it.
    pub on: usize,
    /// Whether the path takes each of its edges.
    pub exits: Vec<usize>,
    /// How many exits it uses if it is on the path.
    pub fewest: usize,
    pub most: usize,
    is_end: bool,
    /// Whether it may be the far end of a path whose other end is given.
    may_be_last: bool,
}

#[derive(Default)]
pub struct Paths {
    junctions: Vec<Junction>,
    /// For each unknown of a path, the junctions that it belongs to.
    of: FxHashMap<usize, Vec<usize>>,
}

impl Paths {
    pub fn new(pieces: &Pieces) -> Self {
        let mut paths = Self::default();
        for (piece, found) in pieces.list.iter().enumerate() {
            let Form::Layer(layer) = found.form else { continue };
            let (from, to) = match &pieces.layers[layer].kind {
                LayerKind::Path { from, to, .. } => (&from[..], &to[..]),
                LayerKind::Loop { .. } => (&[][..], &[][..]),
                _ => continue,
            };
            let (first, stops) = (paths.junctions.len(), pieces.layers[layer].kind.stops(&pieces.program.grid));
            // Counting exits needs an unknown for each stop and each step.
            let places = stops.len() + pieces.layers[layer].kind.steps().map_or(0, |steps| steps.len());
            if pieces.unknowns.iter().filter(|unknown| unknown.layer == layer).count() != places {
                continue;
            }
            let junction = |cell| first + stops.partition_point(|&stop| stop < cell);
            for (unknown, about) in pieces.unknowns.iter().enumerate().filter(|entry| entry.1.layer == layer) {
                let junctions: Vec<usize> = about.place.cells().map(junction).collect();
                if let Place::Cell(cell) = about.place {
                    let count = |test: &dyn Fn(&[_]) -> bool| usize::from(test(from)) + usize::from(test(to));
                    let (may_end, must_end) = (count(&|ends| ends.contains(&cell)), count(&|ends| ends == [cell]));
                    let (fewest, most) = (2 - may_end, 2 - must_end);
                    let may_be_last = (may_end, must_end) == (1, 0) && (from.len() == 1 || to.len() == 1);
                    let (on, exits, is_end) = (unknown, Vec::new(), must_end > 0);
                    paths.junctions.push(Junction { piece, on, exits, fewest, most, is_end, may_be_last });
                } else {
                    junctions.iter().for_each(|&index| paths.junctions[index].exits.push(unknown));
                }
                paths.of.insert(unknown, junctions);
            }
        }
        paths
    }

    /// Those of a step, or the one of a visit.
    pub fn junctions_of(&self, unknown: usize) -> impl Iterator<Item = &Junction> {
        self.of.get(&unknown).into_iter().flatten().map(|&index| &self.junctions[index])
    }

    /// That each path visits the ends that it is given.
    pub fn ends(&self) -> impl Iterator<Item = Deduction> {
        let visit = |end: &Junction| {
            pattern(Technique::Direct, vec![end.piece], vec![Fact::new(end.on, YES)], Vec::new(), vec![end.on], 0)
        };
        self.junctions.iter().filter(|junction| junction.is_end).map(visit)
    }

    /// The bookkeeping for an unknown that has been filled in: a step visits its cells, and a cell that is avoided or
    /// has all its exits takes no other.
    pub fn tidy(&self, board: &mut Board, unknown: usize) {
        for junction in self.junctions_of(unknown) {
            let follow = |board: &mut Board, mut facts: Vec<Fact>, premises: Vec<Fact>| {
                facts.retain(|&fact| !board.holds(fact));
                if !facts.is_empty() {
                    board.apply(Deduction::routine(Technique::OnlyExits, junction.piece, facts, premises));
                }
            };
            let known = Fact::new(unknown, board.domains[unknown]);
            match (unknown == junction.on, known.mask) {
                (true, NO) => {
                    follow(board, junction.exits.iter().map(|&exit| Fact::new(exit, NO)).collect(), vec![known])
                }
                (false, YES) => {
                    follow(board, vec![Fact::new(junction.on, YES)], vec![known]);
                    let taken: Vec<Fact> = junction.exits_that_are(board, YES).take(junction.most).collect();
                    if taken.len() == junction.most {
                        let others = junction.exits.iter().filter(|&&exit| !taken.contains(&Fact::new(exit, YES)));
                        follow(board, others.map(|&exit| Fact::new(exit, NO)).collect(), taken);
                    }
                }
                _ => {}
            }
        }
    }

    /// Cells of the path that need every exit they have left, or else one that has too few.
    pub fn only_exits(&self, board: &Board) -> Vec<Deduction> {
        let mut found = Vec::new();
        for junction in self.junctions.iter().filter(|junction| board.domains[junction.on] == YES) {
            let left = || junction.exits.iter().copied().filter(|&exit| board.domains[exit] != NO);
            let (fewest, elsewhere) = self.fewest_exits(junction, board);
            let deduce = |facts| {
                let premises = [junction.confinement(board), elsewhere.clone()].concat();
                // The cell, and then the path's end if that comes into it.
                let spots = std::iter::once(junction.on).chain(elsewhere.last().map(|visit| visit.unknown)).collect();
                pattern(Technique::OnlyExits, vec![junction.piece], facts, premises, spots, 0)
            };
            if left().count() < fewest {
                return vec![deduce(Vec::new())];
            }
            let open = || left().filter(|&exit| board.is_open(exit)).map(|exit| Fact::new(exit, YES));
            if left().count() == fewest && open().next().is_some() {
                found.push(deduce(open().collect()));
            }
        }
        found
    }

    /// Open cells with too few exits.
    pub fn dead_ends(&self, board: &Board) -> Vec<Deduction> {
        let deduce = |junction: &Junction| {
            let (fewest, mut premises) = self.fewest_exits(junction, board);
            (junction.exits_left(board) < fewest).then(|| {
                premises.extend(junction.exits_that_are(board, NO));
                let facts = vec![Fact::new(junction.on, NO)];
                pattern(Technique::DeadEnd, vec![junction.piece], facts, premises, vec![junction.on], 0)
            })
        };
        self.junctions.iter().filter(|junction| board.is_open(junction.on)).filter_map(deduce).collect()
    }

    /// How many exits the cell needs if it is on the path, and the facts which show that the path ends elsewhere.
    fn fewest_exits(&self, junction: &Junction, board: &Board) -> (usize, Vec<Fact>) {
        let is_last = |other: &&Junction| {
            other.may_be_last
                && other.piece == junction.piece
                && other.on != junction.on
                && board.domains[other.on] == YES
                && other.exits_left(board) < 2
        };
        let last = junction.may_be_last.then(|| self.junctions.iter().find(is_last)).flatten();
        last.map_or((junction.fewest, Vec::new()), |last| (2, last.confinement(board)))
    }
}

impl Junction {
    fn exits_left(&self, board: &Board) -> usize {
        self.exits.len() - self.exits_that_are(board, NO).count()
    }

    /// Which exits the path cannot take, and last that it visits the cell.
    fn confinement(&self, board: &Board) -> Vec<Fact> {
        self.exits_that_are(board, NO).chain([Fact::new(self.on, YES)]).collect()
    }

    fn exits_that_are(&self, board: &Board, mask: ninefold_engine::Mask) -> impl Iterator<Item = Fact> {
        self.exits.iter().map(move |&exit| Fact::new(exit, mask)).filter(|&fact| board.holds(fact))
    }
}
