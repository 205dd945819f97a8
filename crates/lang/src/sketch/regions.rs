//! What follows from part of a division into regions.

use super::{Flaw, Sketch};
use crate::Place;
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashSet;

fn count_of(sizes: &[u32]) -> u32 {
    sizes.iter().filter(|&&size| size > 0).count() as u32
}

impl Sketch<'_> {
    /// For each cell that is the lowest of its group, the group's size.
    fn sizes(&self, groups: &[u32]) -> Vec<u32> {
        let mut sizes = vec![0; groups.len()];
        self.stops().for_each(|cell| sizes[groups[cell.index()] as usize] += 1);
        sizes
    }

    pub(super) fn settle_regions(&mut self, size: Option<u32>, count: Option<u32>) -> Vec<Flaw> {
        let joined = self.surely_linked();
        let mut faults = self.inner_borders(&joined);
        faults.extend(self.oversized(&joined, size, count));
        if !faults.is_empty() {
            return faults;
        }
        let (sizes, group) = (self.sizes(&joined), |cell: usize| joined[cell]);
        let borders = self.edges.iter().zip(&self.linked).filter(|edge| *edge.1 == Some(false));
        let parted: FxHashSet<_> = borders.map(|((a, b), _)| (group(a.index()), group(b.index()))).collect();
        let is_final = count == Some(count_of(&sizes));
        self.decide_edges(|a, b| {
            let (a, b) = (group(a), group(b));
            let is_too_large = size.is_some_and(|size| sizes[a as usize] + sizes[b as usize] > size);
            let is_border = is_final || is_too_large || parted.contains(&(a, b)) || parted.contains(&(b, a));
            (a == b || is_border).then_some(a == b)
        });
        self.fill_enclosures(size, count)
    }

    /// Borders between cells that are joined all the same.
    fn inner_borders(&mut self, joined: &[u32]) -> Vec<Flaw> {
        let mut faults = Vec::new();
        for (&(a, b), linked) in self.edges.iter().zip(&mut self.linked) {
            let is_parted = *linked == Some(false) || self.torn.contains(&Place::Edge(a, b));
            if is_parted && joined[a.index()] == joined[b.index()] {
                let [a_name, b_name] = [a, b].map(|cell| self.grid.name(cell));
                faults.push((vec![a, b], format!("a border parts {a_name} and {b_name}, but they are in one region")));
                *linked = Some(true);
            }
        }
        self.torn.clear();
        faults
    }

    fn oversized(&self, joined: &[u32], size: Option<u32>, count: Option<u32>) -> Vec<Flaw> {
        let sizes = self.sizes(joined);
        let too_large = |cell: Cell| {
            let size = size.filter(|&size| sizes[cell.index()] > size)?;
            let (name, found) = (self.grid.name(cell), sizes[cell.index()]);
            Some((self.members(joined, cell), format!("the region of {name} has {found} cells, more than {size}")))
        };
        let too_few = count.filter(|&count| count_of(&sizes) < count);
        let too_few = too_few.map(|count| (Vec::new(), format!("too many cells are joined to leave {count} regions")));
        self.grid.cells().filter_map(too_large).chain(too_few).collect()
    }

    /// An area that borders enclose is one region, if there is no room for more in it.
    fn fill_enclosures(&mut self, size: Option<u32>, count: Option<u32>) -> Vec<Flaw> {
        let enclosed = self.possibly_linked();
        let sizes = self.sizes(&enclosed);
        let size_at = |cell: &Cell| sizes[cell.index()];
        if let Some(size) = size
            && let Some(cell) = self.grid.cells().filter(|cell| !size_at(cell).is_multiple_of(size)).min_by_key(size_at)
        {
            let members = self.members(&enclosed, cell);
            let (name, found) = (self.grid.name(cell), members.len());
            return vec![(
                members,
                format!("the closed area at {name} has size {found}, but a region has size {size}"),
            )];
        }
        let found = count_of(&sizes);
        if let Some(count) = count.filter(|&count| found > count) {
            return vec![(Vec::new(), format!("the borders make {found} regions or more, not {count}"))];
        }
        self.decide_edges(|a, _| (count == Some(found) || size == Some(sizes[enclosed[a] as usize])).then_some(true));
        self.inner_borders(&self.surely_linked())
    }
}
