//! The variables of each layer, and the constraints that make a path a path and regions regions.

use super::lowering::Lowering;
use super::wiring::{PathWire, WideWire, Wire};
use crate::LayerKind;
use crate::run::{Declared, OpenPath, Unknowns};
use crate::term::{Num, SpaceId, Truth};
use ninefold_engine::{Constraint, Edge, Graph, Lit, Lookup, Values, Var};

impl Lowering<'_> {
    pub fn wire(&mut self, declared: &Declared) -> Wire {
        match (&declared.unknowns, &declared.layer.kind) {
            (Unknowns::Numbers(leaves), _) => {
                // A cell that can only be blank has that one value. Any other has the longest list, or a start of it.
                let is_blank = |position: &usize| declared.layer.is_blank(*position) == Some(true);
                let lists = (0..leaves.len()).filter(|at| !is_blank(at)).map(|at| self.terms.values(leaves[at]));
                let values = lists.max_by_key(|values| values.len()).map_or(Vec::new(), |values| values.to_vec());
                let blanks =
                    (0..leaves.len()).filter(is_blank).map(|at| (at, self.terms.values(leaves[at])[0])).collect();
                Wire::Numbers { values, blanks, vars: leaves.iter().map(|&leaf| self.var(leaf)).collect() }
            }
            (Unknowns::Wide(numbers), _) => Wire::Wide(numbers.iter().map(|&number| self.wire_wide(number)).collect()),
            (Unknowns::Chosen(chosen), _) => Wire::Chosen(self.lits(chosen)),
            (Unknowns::Shading(shaded), _) => Wire::Shading(self.lits(shaded)),
            (Unknowns::Path(path), _) => Wire::Path(self.wire_path(path)),
            (Unknowns::Regions(space), &LayerKind::Regions { size, count }) => {
                self.wire_regions(*space, size, count, declared.squares)
            }
            _ => unreachable!("the compiler knows no layer's value"),
        }
    }

    fn wire_wide(&mut self, number: Num) -> WideWire {
        let (lowest, parts) = self.terms.expand([(number, 1)]);
        let place = |&(id, unit): &(_, i64)| {
            let Some(leaf) = self.terms.as_leaf(Num::Open(id)) else {
                unreachable!("a new number is a total of leaves")
            };
            (unit, self.terms.values(leaf).len() as i64 - 1, self.var(leaf))
        };
        let mut places: Vec<(i64, i64, Var)> = parts.iter().map(place).collect();
        places.sort_by_key(|place| std::cmp::Reverse(place.0));
        WideWire { lowest, places }
    }

    fn wire_path(&mut self, path: &OpenPath) -> PathWire {
        let (on, used) = (self.lits(&path.on), self.lits(&path.used));
        let ends = path.ends.as_ref().map(|ends| [self.lits(&ends[0]), self.lits(&ends[1])]);
        let edges: Vec<Edge> =
            path.edge_nodes().zip(used).map(|(ends, when)| Edge { ends: ends.map(|node| node as u32), when }).collect();
        let mut graph = Graph { nodes: on.clone(), edges: edges.clone() };
        // A path is a cycle through one more node, which is joined to its start and to its end.
        if let Some(ends) = &ends {
            let beyond = graph.nodes.len() as u32;
            graph.nodes.push(Lit::TRUE);
            let ways_out = ends.iter().flat_map(|is_end| (0..).zip(is_end)).filter(|end| *end.1 != Lit::FALSE);
            graph.edges.extend(ways_out.map(|(cell, &when)| Edge { ends: [cell, beyond], when }));
        }
        let graph = self.model.add_graph(graph);
        self.post(Lit::TRUE, Constraint::Cycle(graph));
        let forwards = path.forwards.get().map(|forwards| self.lits(forwards));
        let edges = path.edges.iter().zip(edges).map(|(&(a, b), edge)| Edge { ends: [a.0, b.0], ..edge }).collect();
        PathWire { stops: path.stops.clone(), on, edges, starts: ends.map(|[starts, _]| starts), forwards }
    }

    /// A total of 1s on a ladder that is just tall enough to show an excess.
    fn require_size(&mut self, space: SpaceId, size: i64) {
        let (graph, height) = (self.graph(space), (size + 1).min(63));
        let one = Lookup { var: Var::CONSTANT, values: Values::Affine { scale: 0, offset: 1 } };
        let values: std::sync::Arc<[Lookup]> = vec![one; self.terms.space(space).cells.len()].into();
        let rungs = (0..=size / height).map(|rung| self.model.new_var(1 << height.min(size - rung * height))).collect();
        let totals = vec![rungs; values.len()];
        self.post(Lit::TRUE, Constraint::AreaTotals { graph, values, totals, height: height as u32 });
    }

    fn wire_regions(&mut self, id: SpaceId, size: Option<u32>, count: Option<u32>, squares: u32) -> Wire {
        let (space, graph) = (self.terms.space(id), self.graph(id));
        let cells = space.cells.len() as u32;
        if let Some(&label) = space.labels.first() {
            let count = self.terms.values(label).len() as u32;
            let (labels, anchors) = match self.anchors.get_mut(&id) {
                Some(anchored) => {
                    anchored.labels = (0..cells).map(|_| self.model.new_var(self.terms.full_mask(label))).collect();
                    (anchored.labels.clone(), anchored.anchors.clone())
                }
                None => (space.labels.iter().map(|&label| self.var(label)).collect(), Vec::new()),
            };
            self.post(Lit::TRUE, Constraint::Regions { graph, labels, count, size, anchors });
        } else {
            self.post(Lit::TRUE, Constraint::Division(graph));
            if let Some(size) = size.map(i64::from) {
                self.require_size(id, size);
            } else if let Some(count) = count {
                let firsts: Vec<Truth> = (0..cells).map(|node| self.terms.first_of_area(id, node)).collect();
                let found = self.terms.count(firsts);
                let as_many = self.terms.equal(found, Num::Known(count.into()));
                self.require(Lit::TRUE, as_many);
            }
        }
        let edges = space.links().map(|(a, b, test)| Edge { ends: [a.0, b.0], when: self.lit(test) }).collect();
        Wire::Regions { cells: space.cells.clone(), squares, edges }
    }
}
