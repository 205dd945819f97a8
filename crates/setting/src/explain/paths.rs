//! What can be seen of a path or a loop by counting one cell's exits.

use super::Technique;
use super::board::{Basis, Board, Deduction};
use super::houses::pattern;
use crate::fact::{Fact, NO, YES};
use ninefold_lang::{Form, LayerKind, Pieces, Place};
use rustc_hash::FxHashMap;

/// A cell as a place on one path.
struct Junction {
    piece: usize,
    /// Whether the path visits it.
    on: usize,
    /// Whether the path takes each of its edges.
    exits: Vec<usize>,
    /// How many exits it uses if it is on the path.
    fewest: usize,
    most: usize,
    is_end: bool,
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
                LayerKind::Path { from, to } => (&from[..], &to[..]),
                LayerKind::Loop => (&[][..], &[][..]),
                _ => continue,
            };
            let first = paths.junctions.len();
            for (unknown, about) in pieces.unknowns.iter().enumerate().filter(|entry| entry.1.layer == layer) {
                let junctions: Vec<usize> = about.place.cells().map(|cell| first + cell.index()).collect();
                if let Place::Cell(cell) = about.place {
                    let count = |test: &dyn Fn(&[_]) -> bool| usize::from(test(from)) + usize::from(test(to));
                    let (may_end, must_end) = (count(&|ends| ends.contains(&cell)), count(&|ends| ends == [cell]));
                    let (fewest, most) = (2 - may_end, 2 - must_end);
                    paths.junctions.push(Junction {
                        piece,
                        on: unknown,
                        exits: Vec::new(),
                        fewest,
                        most,
                        is_end: must_end > 0,
                    });
                } else {
                    junctions.iter().for_each(|&index| paths.junctions[index].exits.push(unknown));
                }
                paths.of.insert(unknown, junctions);
            }
        }
        paths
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
        for junction in self.of.get(&unknown).into_iter().flatten().map(|&index| &self.junctions[index]) {
            let follow = |board: &mut Board, mut facts: Vec<Fact>, premises: Vec<Fact>| {
                facts.retain(|&fact| !board.holds(fact));
                if !facts.is_empty() {
                    let basis = Basis::Routine(premises);
                    board.apply(Deduction {
                        technique: Technique::OnlyExits,
                        pieces: vec![junction.piece],
                        facts,
                        basis,
                    });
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
            let deduce = |facts| {
                let premises = junction.exits_that_are(board, NO).chain([Fact::new(junction.on, YES)]).collect();
                pattern(Technique::OnlyExits, vec![junction.piece], facts, premises, vec![junction.on], 0)
            };
            if left().count() < junction.fewest {
                return vec![deduce(Vec::new())];
            }
            if left().count() == junction.fewest && left().any(|exit| board.is_open(exit)) {
                found.push(deduce(
                    left().filter(|&exit| board.is_open(exit)).map(|exit| Fact::new(exit, YES)).collect(),
                ));
            }
        }
        found
    }

    /// Open cells with too few exits.
    pub fn dead_ends(&self, board: &Board) -> Vec<Deduction> {
        let is_dead = |junction: &&Junction| {
            board.is_open(junction.on)
                && junction.exits.len() - junction.exits_that_are(board, NO).count() < junction.fewest
        };
        let deduce = |junction: &Junction| {
            let (facts, premises) = (vec![Fact::new(junction.on, NO)], junction.exits_that_are(board, NO).collect());
            pattern(Technique::DeadEnd, vec![junction.piece], facts, premises, vec![junction.on], 0)
        };
        self.junctions.iter().filter(is_dead).map(deduce).collect()
    }
}

impl Junction {
    fn exits_that_are(&self, board: &Board, mask: ninefold_engine::Mask) -> impl Iterator<Item = Fact> {
        self.exits.iter().map(move |&exit| Fact::new(exit, mask)).filter(|&fact| board.holds(fact))
    }
}
