//! What follows from part of a path or a loop.

use super::{Flaw, Sketch};
use crate::{LayerKind, Place};
use ninefold_syntax::program::Cell;

impl Sketch<'_> {
    pub(super) fn settle_path(&mut self) -> Vec<Flaw> {
        let mut faults = self.visit_steps();
        faults.extend(self.branches());
        faults.extend(self.early_loop());
        self.bar_steps();
        if faults.is_empty() {
            let mut pruned = self.clone();
            pruned.prune();
            faults.extend(pruned.impasse());
            if faults.is_empty() {
                *self = pruned;
            }
        }
        faults
    }

    fn noun(&self) -> &'static str {
        if self.kind.is_loop() { "loop" } else { "path" }
    }

    /// The cells in which it may start, and those in which it may end. A loop has none.
    pub fn ends(&self) -> [&[Cell]; 2] {
        if let LayerKind::Path { from, to, .. } = self.kind { [from, to] } else { [&[], &[]] }
    }

    /// Whether what is drawn leaves room for an end here.
    pub fn may_end_in(&self, cell: Cell) -> bool {
        self.on[cell.index()] != Some(false) && self.degree(cell) < 2
    }

    pub(super) fn cells_on(&self) -> impl Iterator<Item = Cell> {
        self.stops().filter(|cell| self.on[cell.index()] == Some(true))
    }

    /// The cells that a step joins to this one.
    fn next_to(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.around[cell.index()].iter().filter(|way| self.linked[way.0] == Some(true)).map(|way| way.1)
    }

    pub(super) fn degree(&self, cell: Cell) -> usize {
        self.next_to(cell).count()
    }

    /// How many of its edges are steps, or may become so.
    fn ways(&self, cell: Cell) -> usize {
        self.around[cell.index()].iter().filter(|way| self.linked[way.0] != Some(false)).count()
    }

    fn most_steps(&self, cell: Cell) -> usize {
        2 - self.ends().iter().filter(|allowed| ***allowed == [cell]).count()
    }

    /// The fewest steps that a visited cell has.
    fn fewest_steps(&self, cell: Cell) -> usize {
        2 - self.ends().iter().filter(|allowed| allowed.binary_search(&cell).is_ok()).count()
    }

    /// The cells that steps lead through from `start`, as far as the first branch.
    pub fn walk(&self, start: Cell) -> Vec<Cell> {
        let (mut order, mut previous) = (vec![start], None);
        let mut here = start;
        while let Some(next) = self.next_to(here).find(|&next| Some(next) != previous && next != start) {
            order.push(next);
            previous = Some(std::mem::replace(&mut here, next));
            if self.degree(here) > 2 {
                break;
            }
        }
        order
    }

    /// Puts the cells of each step on the path, and its ends if they are fixed.
    fn visit_steps(&mut self) -> Vec<Flaw> {
        let (noun, mut faults) = (self.noun(), Vec::new());
        for stray in std::mem::take(&mut self.strays) {
            let names: Vec<String> = stray.cells().map(|cell| self.grid.name(cell)).collect();
            faults.push((stray.cells().collect(), format!("the {noun} cannot step between {}", names.join(" and "))));
        }
        for cell in self.stops.clone() {
            if self.most_steps(cell) < 2 && self.on[cell.index()].replace(true) == Some(false) {
                faults.push((vec![cell], format!("{} is an end of the path, but is marked off", self.grid.name(cell))));
            } else if self.degree(cell) > 0 {
                self.mark(Place::Cell(cell), true);
            }
        }
        for place in std::mem::take(&mut self.torn) {
            if let Place::Cell(cell) = place {
                faults.push((vec![cell], format!("{} is both on the {noun} and off it", self.grid.name(cell))));
            }
        }
        faults
    }

    fn branches(&self) -> impl Iterator<Item = Flaw> {
        self.cells_on().filter(|&cell| self.degree(cell) > self.most_steps(cell)).map(|cell| {
            let name = self.grid.name(cell);
            match self.degree(cell) {
                3.. => (vec![cell], format!("the {} branches at {name}", self.noun())),
                _ => (vec![cell], format!("the path runs on past its end in {name}")),
            }
        })
    }

    /// Steps that close a ring, unless that is the whole loop.
    fn early_loop(&self) -> Option<Flaw> {
        let groups = self.surely_linked();
        let mut is_ring = vec![true; groups.len()];
        self.stops().for_each(|cell| is_ring[groups[cell.index()] as usize] &= self.degree(cell) == 2);
        let first = self.cells_on().find(|cell| is_ring[groups[cell.index()] as usize])?;
        let message = match self.kind {
            LayerKind::Loop { .. } => {
                let left_out = self.cells_on().find(|cell| groups[cell.index()] != first.0)?;
                format!("the loop closes without {}", self.grid.name(left_out))
            }
            _ => format!("the path closes into a loop through {}", self.grid.name(first)),
        };
        Some((self.members(&groups, first), message))
    }

    /// Rules out each step that would branch, enter a cell that is off, or close a ring too early.
    fn bar_steps(&mut self) {
        let is_shut = |cell: Cell| self.on[cell.index()] == Some(false) || self.degree(cell) >= self.most_steps(cell);
        let shut: Vec<bool> = (0..self.on.len() as u32).map(Cell).map(is_shut).collect();
        let groups = self.surely_linked();
        let pieces = self.cells_on().filter(|cell| groups[cell.index()] == cell.0).count();
        let may_close = self.kind.is_loop() && pieces == 1;
        self.decide_edges(|a, b| (shut[a] || shut[b] || groups[a] == groups[b] && !may_close).then_some(false));
    }

    /// Puts off the path each open cell that is a dead end, or out of its reach.
    fn prune(&mut self) {
        let groups = self.possibly_linked();
        let reached: Vec<u32> = self.cells_on().map(|cell| groups[cell.index()]).collect();
        let mut doubtful: Vec<Cell> = self.stops().collect();
        while let Some(cell) = doubtful.pop() {
            let is_cut_off = || !reached.is_empty() && !reached.contains(&groups[cell.index()]);
            if self.on[cell.index()].is_none() && (self.ways(cell) < self.fewest_steps(cell) || is_cut_off()) {
                self.on[cell.index()] = Some(false);
                for &(edge, other) in &self.around[cell.index()] {
                    self.linked[edge] = Some(false);
                    doubtful.push(other);
                }
            }
        }
    }

    /// Why the visited cells cannot be joined up into one path with the right ends.
    fn impasse(&self) -> Option<Flaw> {
        let (noun, name) = (self.noun(), |cell| self.grid.name(cell));
        let dead_end = |cell: Cell| (vec![cell], format!("the {noun} has no way on from {}", name(cell)));
        if let Some(cell) = self.cells_on().find(|&cell| self.ways(cell) < self.fewest_steps(cell)) {
            return Some(dead_end(cell));
        }
        let (groups, first) = (self.possibly_linked(), self.cells_on().next());
        if let Some(first) = first
            && let Some(other) = self.cells_on().find(|cell| groups[cell.index()] != groups[first.index()])
        {
            return Some((vec![first, other], format!("the {noun} cannot join {} and {}", name(first), name(other))));
        }
        let [from, to] = self.ends();
        let are_ends = |a: &Cell, b: &Cell| from.contains(a) && to.contains(b);
        match &self.cells_on().filter(|&cell| self.ways(cell) < 2).collect::<Vec<_>>()[..] {
            [a, b] if are_ends(a, b) || are_ends(b, a) => {}
            [] | [_] => {}
            stuck => return Some((stuck.to_vec(), "the path has too many loose ends".into())),
        }
        for (allowed, verb) in [(from, "start"), (to, "end")] {
            if !allowed.is_empty() && !allowed.iter().any(|&cell| self.may_end_in(cell)) {
                let cells = allowed.iter().copied().filter(|cell| self.on[cell.index()] == Some(true)).collect();
                return Some((cells, format!("the path has no cell left to {verb} in")));
            }
        }
        self.on.iter().all(|&on| on == Some(false)).then(|| (Vec::new(), format!("no cell is left for the {noun}")))
    }
}
