//! The shapes that a region can still take, and what they all have in common.

mod listing;

use super::Technique;
use super::argument::Argument;
use super::board::{Board, Deduction};
use crate::fact::{self, Fact};
use crate::search::check;
use crate::{Stop, sorted, words};
use listing::{Lister, Listing, Shape};
use ninefold_engine::Mask;
use ninefold_lang::{Form, Halt, LayerKind, Pieces};
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::rc::Rc;

/// So many shapes are seen at a glance.
pub const FEW_SHAPES: usize = 6;
/// No more are listed for a region with a clue, or for any other. Each may take so much work.
const MOST_WITH_CLUE: usize = 96;
const MOST_WITHOUT: usize = 16;
const WORK_PER_SHAPE: u64 = 60_000;
/// No more are spelt out.
const MOST_TOLD: usize = 8;

/// All the shapes that the region of one cell can take.
struct Options {
    node: usize,
    shapes: Vec<Rc<Shape>>,
    /// What shows that there are no others.
    clues: FxHashSet<usize>,
    pieces: Vec<usize>,
    known: Rc<[Fact]>,
    /// Whether they are just those of the anchors that have the cell.
    is_gathered: bool,
}

/// One layer of regions.
struct Division {
    lister: Lister,
    lists: Vec<Options>,
    /// For each node, the work that it has taken in vain to list its shapes, and the domains near it at the latest try.
    failures: Vec<(u32, Vec<Mask>)>,
}

#[derive(Default)]
pub struct Shapes {
    divisions: Option<Vec<Division>>,
    /// The length of the real board's trail at the latest survey.
    surveyed: Option<usize>,
}

impl Shapes {
    /// Brings the lists up to date with the real board, and gives the work that took. All later boards must know as much.
    pub fn survey(&mut self, pieces: &Pieces, board: &Board, stop: Stop) -> Result<u64, Halt> {
        let spent = |this: &Self| this.divisions.iter().flatten().map(|it| it.lister.spent).sum::<u64>();
        let (before, since) = (spent(self), self.surveyed.replace(board.trail.len()));
        if self.divisions.is_none() {
            let division = |(form, piece): (usize, &ninefold_lang::Piece)| match piece.form {
                Form::Layer(layer) if matches!(pieces.layers[layer].kind, LayerKind::Regions { .. }) => {
                    Some(Lister::new(pieces, layer, form).map(Division::new))
                }
                _ => None,
            };
            self.divisions = Some(pieces.list.iter().enumerate().filter_map(division).collect::<Result<_, _>>()?);
        }
        for division in self.divisions.iter_mut().flatten().filter(|_| since != self.surveyed) {
            division.survey(board, since.unwrap_or(0), stop)?;
        }
        Ok(spent(self) - before)
    }

    fn lists(&self) -> impl Iterator<Item = (&Division, &Options)> {
        self.divisions.iter().flatten().flat_map(|division| division.lists.iter().map(move |list| (division, list)))
    }

    /// The work of looking at them all.
    pub fn work(&self) -> u64 {
        self.lists().map(|(_, list)| 10 + 5 * list.shapes.len() as u64).sum()
    }

    /// For each region with few shapes left, the edges on which those differ, with how much the shapes say.
    pub fn doubts(&self, board: &Board) -> BTreeMap<Fact, u32> {
        let mut doubts = BTreeMap::new();
        for (division, list) in self.lists() {
            let live = Vec::from_iter(list.shapes.iter().filter(|shape| shape.clash(board).is_none()));
            for shape in live.iter().filter(|_| live.len() <= FEW_SHAPES) {
                let edges = shape.nodes.iter().flat_map(|&node| &division.lister.links[node]).map(|link| link.1);
                let edges = sorted(edges.filter(|&edge| board.is_open(edge)));
                for &fact in shape.facts.iter().filter(|fact| edges.binary_search(&fact.unknown).is_ok()) {
                    let settled: &mut u32 = doubts.entry(fact).or_default();
                    *settled = (edges.len().div_ceil(live.len()) as u32).max(*settled);
                }
            }
        }
        doubts
    }

    /// What follows for the region with the fewest shapes, of those with at most so many that say anything.
    pub fn deduce(&self, technique: Technique, most: usize, board: &Board) -> Option<Deduction> {
        let live = |list: &Options| {
            Vec::from_iter(list.shapes.iter().filter(|it| it.clash(board).is_none()).take(most + 1).cloned())
        };
        let mut lists = Vec::from_iter(self.lists().map(|it| (live(it.1), it)).filter(|it| it.0.len() <= most));
        lists.sort_by_key(|it| it.0.len());
        lists.into_iter().find_map(|(live, (division, list))| {
            let facts = common(&live, board);
            (live.is_empty() || !facts.is_empty()).then(|| division.conclude(technique, list, (live, facts), board))
        })
    }
}

/// What each of the shapes says, as far as it is news.
fn common(shapes: &[Rc<Shape>], board: &Board) -> Vec<Fact> {
    let Some((first, others)) = shapes.split_first() else { return Vec::new() };
    let widened = |&fact: &Fact| {
        others.iter().try_fold(fact, |all, other| {
            let at = other.facts.binary_search_by_key(&fact.unknown, |it| it.unknown).ok()?;
            Some(Fact::new(fact.unknown, all.mask | other.facts[at].mask))
        })
    };
    first.facts.iter().filter(|&&fact| !board.holds(fact)).filter_map(widened).filter(|&it| !board.holds(it)).collect()
}

impl Division {
    fn new(lister: Lister) -> Self {
        Self { failures: vec![(0, Vec::new()); lister.cells.len()], lists: Vec::new(), lister }
    }

    fn survey(&mut self, board: &Board, since: usize, stop: Stop) -> Result<(), Halt> {
        let known: Rc<[Fact]> = self.lister.settle(board).into();
        let (lister, mut is_listed) = (&mut self.lister, vec![false; self.failures.len()]);
        self.lists.retain(|list| !list.is_gathered);
        for list in &mut self.lists {
            check(stop)?;
            let (shapes, clues) = (Vec::new(), std::mem::take(&mut list.clues));
            let mut listing = Listing { shapes, clues, most_shapes: usize::MAX, most_spent: u64::MAX };
            list.shapes.retain_mut(|shape| {
                let read = Vec::from_iter(shape.nodes.iter().flat_map(|&node| &lister.around[node]).map(|it| it.0));
                if shape.clash(board).is_some() || !board.has_changed(&read, since) {
                    return shape.clash(board).is_none();
                }
                lister.list(&shape.nodes, true, board, &mut listing);
                listing.shapes.pop().map(|left| *shape = Rc::new(left)).is_some()
            });
            (list.pieces, list.clues, list.known) = (lister.pieces(&listing.clues), listing.clues, known.clone());
            lister.joined_to(list.node, board).into_iter().for_each(|node| is_listed[node] = true);
        }
        let mut seeds =
            if lister.anchors.is_empty() { Vec::from_iter(0..is_listed.len()) } else { lister.anchors.clone() };
        seeds.sort_by_key(|&node| !lister.has_clue(node));
        for node in seeds {
            check(stop)?;
            if !is_listed[node] {
                self.lister.joined_to(node, board).into_iter().for_each(|node| is_listed[node] = true);
                self.try_listing(node, board, &known);
            }
        }
        self.gather(&known);
        Ok(())
    }

    /// After a failure it waits for a change nearby, and for more of one each time.
    fn try_listing(&mut self, node: usize, board: &Board, known: &Rc<[Fact]>) {
        let (lister, (failures, earlier)) = (&mut self.lister, &mut self.failures[node]);
        let mut near = vec![node];
        for _ in 0..2 {
            near = sorted(
                near.iter().flat_map(|&node| &lister.links[node]).map(|link| link.0).chain(near.iter().copied()),
            );
        }
        let near = Vec::from_iter(near.iter().flat_map(|&node| &lister.around[node]).map(|it| board.domains[it.0]));
        let settled = near.iter().zip(&*earlier).filter(|(now, before)| now != before && now.is_power_of_two()).count();
        if settled < *failures as usize {
            return;
        }
        let has_clue =
            !lister.anchors.is_empty() || lister.joined_to(node, board).into_iter().any(|it| lister.has_clue(it));
        let most_shapes = if has_clue { MOST_WITH_CLUE } else { MOST_WITHOUT };
        let most_spent = lister.spent + WORK_PER_SHAPE * most_shapes as u64;
        let mut listing = Listing { shapes: Vec::new(), clues: FxHashSet::default(), most_shapes, most_spent };
        if lister.list(&[node], false, board, &mut listing) {
            let (shapes, pieces) = (listing.shapes.into_iter().map(Rc::new).collect(), lister.pieces(&listing.clues));
            self.lists.push(Options {
                node,
                shapes,
                clues: listing.clues,
                pieces,
                known: known.clone(),
                is_gathered: false,
            });
        } else {
            (*failures, *earlier) = (*failures + 2, near);
        }
    }

    /// Once every anchor has its list, any other cell lies in one of those shapes.
    fn gather(&mut self, known: &Rc<[Fact]>) {
        let anchors = &self.lister.anchors;
        if anchors.is_empty() || self.lists.len() < anchors.len() {
            return;
        }
        let pieces = sorted(self.lists.iter().flat_map(|list| &list.pieces).copied());
        let gathered = (0..self.failures.len()).filter(|node| !anchors.contains(node)).map(|node| {
            let shapes =
                self.lists.iter().flat_map(|list| &list.shapes).filter(|it| it.nodes.binary_search(&node).is_ok());
            let (shapes, clues) = (shapes.cloned().collect(), FxHashSet::default());
            Options { node, shapes, clues, pieces: pieces.clone(), known: known.clone(), is_gathered: true }
        });
        self.lists.extend(Vec::from_iter(gathered));
    }

    fn conclude(
        &self,
        technique: Technique,
        list: &Options,
        (live, facts): (Vec<Rc<Shape>>, Vec<Fact>),
        board: &Board,
    ) -> Deduction {
        let clashes = list.shapes.iter().filter_map(|shape| shape.clash(board)).map(|fact| !fact);
        let premises = list.known.iter().copied().chain(clashes).collect();
        let cells = |shape: &Shape| Vec::from_iter(shape.nodes.iter().map(|&node| self.lister.cells[node]));
        let told = Vec::from_iter(live.iter().map(|shape| (cells(shape), shape.clone())));
        let (seed, found) = (self.lister.cells[list.node], facts.clone());
        let spots = sorted(told.iter().flat_map(|shape| &shape.0).chain([&seed]).map(|cell| cell.index()));
        let argument = Argument::new(premises, spots, move |pieces| {
            let seed = pieces.program.grid.name(seed);
            let shapes = told.iter().take(MOST_TOLD).map(|(cells, shape)| {
                outline(pieces, cells) + &outcome(pieces, shape, &found).filter(|_| told.len() > 1).unwrap_or_default()
            });
            let more = (told.len() > MOST_TOLD).then(|| format!("and {} more", told.len() - MOST_TOLD));
            match told.len() {
                0 => format!("no shape is left for the region of {seed}"),
                1 => format!("the rules leave the region of {seed} just one shape: {}", String::from_iter(shapes)),
                _ => format!(
                    "the rules leave the region of {seed} only these shapes: {}",
                    Vec::from_iter(shapes.chain(more)).join("; ")
                ),
            }
        });
        argument.concluding(technique, list.pieces.clone(), facts)
    }
}

/// "r1c1 alone", "the block from r1c1 to r2c3", or "r1c1, r1c2 and r2c1".
fn outline(pieces: &Pieces, cells: &[Cell]) -> String {
    let (grid, first, last) = (&pieces.program.grid, cells[0], cells[cells.len() - 1]);
    let columns = first.0 % grid.width..=last.0 % grid.width;
    let block = (first.0..=last.0).filter(|index| columns.contains(&(index % grid.width))).map(Cell);
    match cells.len() {
        1 => format!("{} alone", grid.name(first)),
        3.. if block.eq(cells.iter().copied()) => format!("the block from {} to {}", grid.name(first), grid.name(last)),
        _ => words::list(cells.iter().map(|&cell| grid.name(cell)), "and"),
    }
}

/// What a shape makes of the numbers that a deduction is about, if those are few.
fn outcome(pieces: &Pieces, shape: &Shape, found: &[Fact]) -> Option<String> {
    let is_found =
        |fact: &&Fact| fact::is_number(pieces, fact.unknown) && found.iter().any(|it| it.unknown == fact.unknown);
    let said = Vec::from_iter(shape.facts.iter().filter(is_found).map(|it| words::state(pieces, it.unknown, it.mask)));
    (1..=2).contains(&said.len()).then(|| format!(", where {}", said.join(" and ")))
}
