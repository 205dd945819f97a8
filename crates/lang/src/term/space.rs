//! Cells and links that may or may not be there, and the connected areas that they form.

use super::{Leaf, Node, Support, Terms, Truth};
use ninefold_syntax::program::Cell;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SpaceId(usize);

/// A graph whose nodes lie in cells: for a set of cells, one node for each that may be present.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Space {
    /// Ascending.
    pub cells: Vec<Cell>,
    pub present: Vec<Truth>,
    /// Sorted, each with its lower node first. An edge counts if its test holds and both ends are present.
    pub edges: Vec<(u32, u32, Truth)>,
    /// For regions of a fixed count, each node's region number; otherwise empty.
    pub labels: Vec<Leaf>,
    /// Whether an edge that does not count always parts two areas. A wall may also stand inside one.
    pub is_division: bool,
}

impl Space {
    pub fn node_of(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|node| node as u32)
    }

    pub fn edge(&self, a: u32, b: u32) -> Option<Truth> {
        let found = self.edges.binary_search_by_key(&(a.min(b), a.max(b)), |edge| (edge.0, edge.1));
        found.ok().map(|index| self.edges[index].2)
    }

    /// The edges, by their cells.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, Truth)> {
        self.edges.iter().map(|&(a, b, test)| (self.cells[a as usize], self.cells[b as usize], test))
    }

    pub fn is_known(&self) -> bool {
        self.present.iter().chain(self.edges.iter().map(|edge| &edge.2)).all(|test| test.known().is_some())
    }

    /// For each node, the lowest node that it reaches over nodes and edges whose tests pass `counts`.
    pub fn lowest_reached(&self, counts: impl Fn(Truth) -> bool) -> Vec<u32> {
        let is_present = |node: u32| counts(self.present[node as usize]);
        let edges = self.edges.iter().filter(|&&(a, b, test)| counts(test) && is_present(a) && is_present(b));
        lowest_reached(self.cells.len(), edges.map(|&(a, b, _)| [a, b]))
    }
}

/// For each of so many nodes, the lowest node that the edges connect it to.
pub(crate) fn lowest_reached(nodes: usize, edges: impl Iterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut lowest: Vec<u32> = (0..nodes as u32).collect();
    let root = |lowest: &mut [u32], mut node: u32| {
        while lowest[node as usize] != node {
            lowest[node as usize] = lowest[lowest[node as usize] as usize];
            node = lowest[node as usize];
        }
        node
    };
    for ends in edges {
        let [a, b] = ends.map(|node| root(&mut lowest, node));
        lowest[a.max(b) as usize] = a.min(b);
    }
    (0..nodes as u32).map(|node| root(&mut lowest, node)).collect()
}

impl Terms {
    pub fn add_space(&mut self, space: Space) -> SpaceId {
        self.effort += space.edges.len() as u64;
        SpaceId(self.spaces.insert_full(Rc::new(space)).0)
    }

    pub fn has_spaces(&self) -> bool {
        !self.spaces.is_empty()
    }

    pub fn space(&self, id: SpaceId) -> Rc<Space> {
        self.spaces[id.0].clone()
    }

    /// Notes that the whole area of `root` has been listed.
    pub fn note_asked(&mut self, space: SpaceId, root: u32) {
        self.asked_roots.entry(space).or_default().insert(root);
    }

    /// Whether the areas of most of its nodes have been.
    pub fn is_much_asked(&self, space: SpaceId) -> bool {
        self.asked_roots.get(&space).is_some_and(|roots| 2 * roots.len() >= self.spaces[space.0].cells.len())
    }

    pub fn has_much_asked_space(&self) -> bool {
        self.asked_roots.keys().any(|&space| self.is_much_asked(space))
    }

    pub fn connected(&mut self, space: SpaceId) -> Truth {
        self.add_test(Node::Connected(space), Support::MANY)
    }

    pub fn in_area(&mut self, space: SpaceId, root: u32, node: u32) -> Truth {
        self.add_test(Node::InArea(space, root, node), Support::MANY)
    }

    pub fn first_of_area(&mut self, space: SpaceId, node: u32) -> Truth {
        self.add_test(Node::FirstOfArea(space, node), Support::MANY)
    }

    /// Whether the test picks the first cell of an area at a cell that is certainly present. What a loop over areas
    /// asks under such a test, it asks of that cell's area in any case, whichever cell turns out to be first.
    pub fn picks_certain_area(&self, test: Truth) -> bool {
        matches!(*self.node(test.id()), Node::FirstOfArea(space, node)
            if !test.is_negated() && self.spaces[space.0].present[node as usize] == Truth::TRUE)
    }
}
