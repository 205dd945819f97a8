//! Between the model's variables and the values of layers.

use crate::term::lowest_reached;
use crate::{Answer, LayerValue, Place, Work};
use ninefold_engine::{Edge, Lit, Mask, Solution, Var};
use ninefold_syntax::program::Cell;

/// Where each layer is in the model.
#[derive(Clone, Debug)]
pub struct Wiring(pub(super) Vec<Wire>);

#[derive(Clone, Debug)]
pub(super) enum Wire {
    Numbers { vars: Vec<Var>, values: Vec<i64> },
    Shading(Vec<Lit>),
    Path(PathWire),
    Regions { cells: u32, edges: Vec<Edge> },
}

#[derive(Clone, Debug)]
pub(super) struct PathWire {
    pub on: Vec<Lit>,
    /// Each with its lower cell first.
    pub edges: Vec<Edge>,
    /// For each cell; a loop has none.
    pub starts: Option<Vec<Lit>>,
    /// For each edge, if some rule minds the direction.
    pub forwards: Option<Vec<Lit>>,
}

impl Wiring {
    /// The variables whose values tell two values of a layer apart.
    pub fn vars(&self, layer: usize) -> Vec<Var> {
        let of_edges = |edges: &[Edge]| edges.iter().map(|edge| edge.when.var).collect::<Vec<_>>();
        match &self.0[layer] {
            Wire::Numbers { vars, .. } => vars.clone(),
            Wire::Shading(shaded) => shaded.iter().map(|lit| lit.var).collect(),
            // Steps come first: a choice of cells that no path can join up is refuted only late.
            Wire::Path(path) => of_edges(&path.edges).into_iter().chain(path.on.iter().map(|lit| lit.var)).collect(),
            Wire::Regions { edges, .. } => of_edges(edges),
        }
    }

    /// The value of every layer in a solution.
    pub fn answer(&self, solution: &Solution) -> Answer {
        let value = |wire: &Wire| match wire {
            Wire::Numbers { vars, values } => {
                LayerValue::Numbers(vars.iter().map(|&var| Some(values[solution.bit(var) as usize])).collect())
            }
            Wire::Shading(shaded) => LayerValue::Shading(shaded.iter().map(|&lit| Some(solution.holds(lit))).collect()),
            Wire::Path(path) => LayerValue::Path(path.walk(solution)),
            Wire::Regions { cells, edges } => {
                let joined = edges.iter().filter(|edge| solution.holds(edge.when)).map(|edge| edge.ends);
                LayerValue::Regions(ranks(&lowest_reached(*cells as usize, joined)))
            }
        };
        self.0.iter().map(value).collect()
    }

    /// Whether two whole values of a layer are the same solution.
    pub fn same(&self, layer: usize, a: &LayerValue, b: &LayerValue) -> bool {
        self.0[layer].pins(a) == self.0[layer].pins(b)
    }

    /// Literals that pin what a well-formed answer says.
    pub fn assume(&self, answer: &Answer) -> Vec<Lit> {
        self.0.iter().zip(answer).flat_map(|(wire, value)| wire.pins(value)).collect()
    }

    /// Literals that pin a player's work, whose answer is well formed.
    pub fn assume_work(&self, work: &Work) -> Vec<Lit> {
        let pin = |&(layer, place, value): &(usize, Place, i64)| {
            let lit = match (self.0.get(layer)?, place) {
                (Wire::Path(path), Place::Cell(cell)) => *path.on.get(cell.index())?,
                (Wire::Path(PathWire { edges, .. }) | Wire::Regions { edges, .. }, Place::Edge(a, b)) => {
                    edges.iter().find(|edge| edge.ends == [a.0, b.0])?.when
                }
                _ => return None,
            };
            Some(if value == 0 { !lit } else { lit })
        };
        self.assume(&work.answer).into_iter().chain(work.marks.iter().filter_map(pin)).collect()
    }

    /// The grid's digits, as far as these domains fix them.
    pub fn settled_digits(&self, domain: impl Fn(Var) -> Mask) -> Vec<Option<i64>> {
        let Wire::Numbers { vars, values } = &self.0[0] else { unreachable!("the first layer is the digits") };
        let settled = |mask: Mask| mask.is_power_of_two().then(|| values[mask.trailing_zeros() as usize]);
        vars.iter().map(|&var| settled(domain(var))).collect()
    }
}

impl Wire {
    fn pins(&self, value: &LayerValue) -> Vec<Lit> {
        let pin = |lit: Lit, holds: bool| if holds { lit } else { !lit };
        match (self, value) {
            (Wire::Numbers { vars, values }, LayerValue::Numbers(numbers)) => {
                let pin = |var: Var, number| values.binary_search(&number).map_or(Lit::FALSE, |bit| var.is(bit as u32));
                vars.iter().zip(numbers).filter_map(|(&var, &number)| Some(pin(var, number?))).collect()
            }
            (Wire::Shading(lits), LayerValue::Shading(shaded)) => {
                lits.iter().zip(shaded).filter_map(|(&lit, &shaded)| Some(pin(lit, shaded?))).collect()
            }
            (Wire::Path(path), LayerValue::Path(order)) => {
                let closing = order.last().zip(order.first()).filter(|_| path.starts.is_none());
                let steps = order.iter().zip(order.iter().skip(1)).chain(closing);
                let steps: Vec<[u32; 2]> = steps.map(|(a, b)| [a.0.min(b.0), a.0.max(b.0)]).collect();
                let cells = (0..).zip(&path.on).map(|(cell, &on)| pin(on, order.contains(&Cell(cell))));
                cells.chain(path.edges.iter().map(|edge| pin(edge.when, steps.contains(&edge.ends)))).collect()
            }
            (Wire::Regions { edges, .. }, LayerValue::Regions(labels)) => {
                edges.iter().map(|e| pin(e.when, labels[e.ends[0] as usize] == labels[e.ends[1] as usize])).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl PathWire {
    /// The cells in order: from the start, or for a loop from its lowest cell.
    fn walk(&self, solution: &Solution) -> Vec<Cell> {
        let mut next: Vec<Vec<u32>> = vec![Vec::new(); self.on.len()];
        for (index, &Edge { ends: [a, b], .. }) in self.edges.iter().enumerate().filter(|e| solution.holds(e.1.when)) {
            let forwards = self.forwards.as_ref().map(|forwards| solution.holds(forwards[index]));
            next[a as usize].extend((forwards != Some(false)).then_some(b));
            next[b as usize].extend((forwards != Some(true)).then_some(a));
        }
        let start = self.starts.as_ref().unwrap_or(&self.on).iter().position(|&lit| solution.holds(lit));
        let mut visited = vec![false; self.on.len()];
        let order = std::iter::successors(start, |&cell| {
            visited[cell] = true;
            next[cell].iter().map(|&other| other as usize).find(|&other| !visited[other])
        });
        order.map(|cell| Cell(cell as u32)).collect()
    }
}

/// Numbers the groups from 1, given the lowest member of each member's group.
fn ranks(lowest: &[u32]) -> Vec<u32> {
    let mut ranks = Vec::with_capacity(lowest.len());
    let mut count = 0;
    for (member, &first) in lowest.iter().enumerate() {
        count += u32::from(first as usize == member);
        ranks.push(ranks.get(first as usize).copied().unwrap_or(count));
    }
    ranks
}
