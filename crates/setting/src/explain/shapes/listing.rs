//! Listing the shapes of one region, by growing it cell by cell under the rules that speak of it.

use crate::explain::board::Board;
use crate::fact::{Fact, YES};
use crate::sorted;
use indexmap::IndexMap;
use ninefold_engine::{Lit, Mask, Mode, Solver, Var};
use ninefold_lang::{Halt, OneRegion, Pieces, Place};
use ninefold_syntax::program::Cell;
use rustc_hash::{FxHashMap, FxHashSet};

/// What the engine's counter leaves out: a part of the model in making its solver, and in a probe.
const BUILDING_WORK: u64 = 120;
const VARIABLES_PER_WORK: usize = 2;

/// A way for a region to lie. Its cells are told by their places in [`Lister::cells`].
#[derive(Clone, Debug)]
pub struct Shape {
    /// Sorted.
    pub nodes: Vec<usize>,
    /// Sorted. What would follow for its cells and their edges, beyond what was known.
    pub facts: Vec<Fact>,
}

impl Shape {
    /// A fact of its own that the board denies.
    pub fn clash(&self, board: &Board) -> Option<Fact> {
        self.facts.iter().copied().find(|&fact| board.holds(!fact))
    }
}

/// The pieces of a rule that is called for several places. They bind a region once it has the clue's first cell.
struct Clue {
    node: usize,
    pieces: Vec<usize>,
    switch: Lit,
}

pub struct Lister {
    solver: Solver,
    pub cells: Vec<Cell>,
    members: Vec<Lit>,
    /// For each node, its neighbours, with the unknown of the edge between them.
    pub links: Vec<Vec<(usize, usize)>>,
    /// For each node, the unknowns of its cell and its edges that the model has.
    pub around: Vec<Vec<(usize, Var)>>,
    /// The layer's own piece, and those that bind every region.
    general: Vec<usize>,
    clues: Vec<Clue>,
    /// If each region has just one of some nodes, those.
    pub anchors: Vec<usize>,
    /// The unknowns that the model has, and their domains as the solver knows them.
    vars: Vec<(usize, Var)>,
    known: Vec<Mask>,
    pub spent: u64,
}

/// One search for shapes.
pub struct Listing {
    pub shapes: Vec<Shape>,
    /// The clues that had a say.
    pub clues: FxHashSet<usize>,
    pub most_shapes: usize,
    /// It gives up once the lister has spent this.
    pub most_spent: u64,
}

impl Lister {
    pub fn new(pieces: &Pieces, layer: usize, form: usize) -> Result<Self, Halt> {
        let reads_layer = |&index: &usize| {
            index != form && pieces.list[index].scope.iter().any(|&unknown| pieces.unknowns[unknown].layer == layer)
        };
        let (mut subjects, mut callers) =
            (IndexMap::<usize, Vec<usize>>::new(), FxHashMap::<_, FxHashSet<usize>>::default());
        for index in (0..pieces.list.len()).filter(reads_layer) {
            let piece = &pieces.list[index];
            subjects.entry(piece.subject).or_default().push(index);
            callers.entry(piece.origin.map(|origin| origin.1)).or_default().insert(piece.subject);
        }
        let is_clue = |(subject, own): &(usize, Vec<usize>)| {
            !pieces.subjects[*subject].cells.is_empty()
                && own.iter().any(|&piece| callers[&pieces.list[piece].origin.map(|origin| origin.1)].len() > 1)
        };
        let (clues, general): (Vec<_>, Vec<_>) = subjects.into_iter().partition(is_clue);
        let general = sorted(general.into_iter().flat_map(|subject| subject.1).chain([form]));
        let switched = Vec::from_iter(clues.iter().map(|clue| &clue.1[..]));
        let OneRegion { lowered, members, anchors } = pieces.lower_one_region(layer, &general, &switched)?;
        let (cells, members): (Vec<Cell>, Vec<Lit>) = members.into_iter().unzip();
        let node = |cell: Cell| cells.binary_search(&cell).ok();
        let (mut links, mut around) = (vec![Vec::new(); cells.len()], vec![Vec::new(); cells.len()]);
        for &(unknown, var) in &lowered.vars {
            let about = &pieces.unknowns[unknown];
            let nodes = Vec::from_iter(about.place.cells().filter_map(node));
            if let (&[a, b], true) = (&nodes[..], about.layer == layer) {
                links[a].push((b, unknown));
                links[b].push((a, unknown));
            }
            let is_own = about.layer == layer || matches!(about.place, Place::Cell(_));
            nodes.into_iter().filter(|_| is_own).for_each(|node| around[node].push((unknown, var)));
        }
        let clue = |((subject, own), switch): ((usize, Vec<usize>), Lit)| {
            Some(Clue { node: node(pieces.subjects[subject].cells[0])?, pieces: own, switch })
        };
        let clues = clues.into_iter().zip(lowered.switches).filter_map(clue).collect();
        let (spent, anchors) =
            (BUILDING_WORK * lowered.model.size() as u64, anchors.into_iter().filter_map(node).collect());
        let mut solver = Solver::unless_stopped(lowered.model, &[], &|| pieces.must_stop());
        solver.set_mode(Mode::DepthFirst);
        let known = vec![Mask::MAX; lowered.vars.len()];
        Ok(Self { solver, cells, members, links, around, general, clues, anchors, vars: lowered.vars, known, spent })
    }

    pub fn has_clue(&self, node: usize) -> bool {
        self.clues.iter().any(|clue| clue.node == node)
    }

    /// What a listing rests on, if these clues had a say in it.
    pub fn pieces(&self, clues: &FxHashSet<usize>) -> Vec<usize> {
        sorted(clues.iter().flat_map(|&clue| &self.clues[clue].pieces).chain(&self.general).copied())
    }

    /// Takes note of the real board, and gives what it now knows.
    pub fn settle(&mut self, board: &Board) -> Vec<Fact> {
        for (known, &(unknown, var)) in self.known.iter_mut().zip(&self.vars) {
            if std::mem::replace(known, board.domains[unknown]) != *known {
                self.solver.restrict(var.within(*known));
            }
        }
        board.facts(self.vars.iter().map(|entry| entry.0))
    }

    /// The nodes that are known to share a region with this one, sorted.
    pub fn joined_to(&self, node: usize, board: &Board) -> Vec<usize> {
        let (mut nodes, mut next) = (vec![node], 0);
        while let Some(&node) = nodes.get(next) {
            for &(other, edge) in &self.links[node] {
                nodes.extend((board.domains[edge] == YES && !nodes.contains(&other)).then_some(other));
            }
            next += 1;
        }
        sorted(nodes)
    }

    /// The domains that follow from the choices. The clues of the cells that join are added to those.
    fn follow(&mut self, choices: &mut Vec<Lit>, listing: &mut Listing) -> Option<Vec<Mask>> {
        loop {
            let before = self.solver.stats().work;
            let domains = self.solver.probe(choices).map(<[Mask]>::to_vec);
            self.spent += self.solver.stats().work - before + 200;
            let (domains, chosen) = (domains?, choices.len());
            self.spent += (domains.len() / VARIABLES_PER_WORK) as u64;
            for (index, clue) in self.clues.iter().enumerate() {
                if is_true(self.members[clue.node], &domains) && !choices.contains(&clue.switch) {
                    choices.push(clue.switch);
                    listing.clues.insert(index);
                }
            }
            if choices.len() == chosen {
                return Some(domains);
            }
        }
    }

    /// Adds the shapes that have all of some nodes, and if `is_whole` no others. Says whether it got through them.
    pub fn list(&mut self, nodes: &[usize], is_whole: bool, board: &Board, listing: &mut Listing) -> bool {
        let beside =
            nodes.iter().flat_map(|&node| &self.links[node]).filter(|link| is_whole && !nodes.contains(&link.0));
        let choices = nodes.iter().map(|&node| self.members[node]).chain(beside.map(|link| !self.members[link.0]));
        self.grow(&mut choices.collect(), board, listing)
    }

    fn grow(&mut self, choices: &mut Vec<Lit>, board: &Board, listing: &mut Listing) -> bool {
        let Some(domains) = self.follow(choices, listing) else { return true };
        let nodes = Vec::from_iter((0..self.cells.len()).filter(|&node| is_true(self.members[node], &domains)));
        let is_open = |lit: &Lit| !is_true(*lit, &domains) && !is_true(!*lit, &domains);
        let beside = nodes.iter().flat_map(|&node| &self.links[node]).map(|link| self.members[link.0]);
        let Some(next) = beside.into_iter().find(is_open) else {
            let facts =
                nodes.iter().flat_map(|&node| &self.around[node]).map(|it| Fact::new(it.0, domains[it.1.index()]));
            let facts = sorted(facts.filter(|&fact| !board.holds(fact)));
            listing.shapes.push(Shape { nodes, facts });
            return listing.shapes.len() <= listing.most_shapes;
        };
        let chosen = choices.len();
        [!next, next].into_iter().all(|choice| {
            choices.truncate(chosen);
            choices.push(choice);
            self.spent <= listing.most_spent && self.grow(choices, board, listing)
        })
    }
}

fn is_true(lit: Lit, domains: &[Mask]) -> bool {
    domains[lit.var.index()] & !lit.mask == 0
}
