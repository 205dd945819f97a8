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
    /// `blanks` has the positions whose one value is not `values[0]`, with that value.
    Numbers {
        vars: Vec<Var>,
        values: Vec<i64>,
        blanks: Vec<(usize, i64)>,
    },
    Wide(Vec<WideWire>),
    Shading(Vec<Lit>),
    Chosen(Vec<Lit>),
    Path(PathWire),
    Regions {
        cells: Vec<Cell>,
        squares: u32,
        edges: Vec<Edge>,
    },
}

/// A number that is `lowest`, plus a unit for each bit of each of its places. Each place has a unit, a highest bit and a
/// variable. They are in the order in which they fill up.
#[derive(Clone, Debug)]
pub(super) struct WideWire {
    pub lowest: i64,
    pub places: Vec<(i64, i64, Var)>,
}

#[derive(Clone, Debug)]
pub(super) struct PathWire {
    /// What it may visit, ascending.
    pub stops: Vec<Cell>,
    pub on: Vec<Lit>,
    /// Each with its lower cell first.
    pub edges: Vec<Edge>,
    /// For each stop; a loop has none.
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
            Wire::Wide(numbers) => numbers.iter().flat_map(|number| &number.places).map(|place| place.2).collect(),
            Wire::Shading(flags) | Wire::Chosen(flags) => {
                flags.iter().map(|lit| lit.var).filter(|&var| var != Var::CONSTANT).collect()
            }
            // Steps come first: a choice of cells that no path can join up is refuted only late.
            Wire::Path(path) => of_edges(&path.edges).into_iter().chain(path.on.iter().map(|lit| lit.var)).collect(),
            Wire::Regions { edges, .. } => of_edges(edges),
        }
    }

    /// The value of every layer in a solution.
    pub fn answer(&self, solution: &Solution) -> Answer {
        let flags = |lits: &[Lit]| lits.iter().map(|&lit| Some(solution.holds(lit))).collect();
        let value = |wire: &Wire| match wire {
            Wire::Numbers { .. } => LayerValue::Numbers(wire.numbers(|var| Some(solution.bit(var)))),
            Wire::Wide(numbers) => {
                LayerValue::Numbers(numbers.iter().map(|number| Some(number.value(solution))).collect())
            }
            Wire::Shading(shaded) => LayerValue::Shading(flags(shaded)),
            Wire::Chosen(chosen) => LayerValue::Chosen(flags(chosen)),
            Wire::Path(path) => LayerValue::Path(path.walk(solution)),
            Wire::Regions { cells, squares, edges } => {
                let joined = edges.iter().filter(|edge| solution.holds(edge.when)).map(|edge| edge.ends);
                LayerValue::Regions(ranks(cells, &lowest_reached(*squares as usize, joined)))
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
                (Wire::Path(path), Place::Cell(cell)) => path.on[path.stops.binary_search(&cell).ok()?],
                (Wire::Chosen(chosen), Place::Item(item)) => *chosen.get(item as usize)?,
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
        self.0[0].numbers(|var| Some(domain(var)).filter(|mask| mask.is_power_of_two()).map(Mask::trailing_zeros))
    }
}

impl WideWire {
    fn value(&self, solution: &Solution) -> i64 {
        self.lowest + self.places.iter().map(|&(unit, _, var)| unit * i64::from(solution.bit(var))).sum::<i64>()
    }

    fn pins(&self, number: i64) -> impl Iterator<Item = Lit> {
        let mut rest = number - self.lowest;
        let pins = Vec::from_iter(self.places.iter().map(|&(unit, highest, var)| {
            let bit = rest.div_euclid(unit).clamp(0, highest);
            rest -= bit * unit;
            var.is(bit as u32)
        }));
        pins.into_iter().chain((rest != 0).then_some(Lit::FALSE))
    }
}

impl Wire {
    /// The numbers, as far as their bits are known.
    fn numbers(&self, bit: impl Fn(Var) -> Option<u32>) -> Vec<Option<i64>> {
        let Wire::Numbers { vars, values, blanks } = self else { unreachable!("the caller has looked") };
        let mut numbers: Vec<_> = vars.iter().map(|&var| values.get(bit(var)? as usize).copied()).collect();
        blanks.iter().for_each(|&(position, blank)| numbers[position] = Some(blank));
        numbers
    }

    fn pins(&self, value: &LayerValue) -> Vec<Lit> {
        let pin = |lit: Lit, holds: bool| if holds { lit } else { !lit };
        match (self, value) {
            (Wire::Numbers { vars, values, blanks }, LayerValue::Numbers(numbers)) => {
                let pin =
                    |(position, &var): (usize, &Var), number| match blanks.binary_search_by_key(&position, |it| it.0) {
                        Ok(index) => pin(Lit::TRUE, blanks[index].1 == number),
                        Err(_) => values.binary_search(&number).map_or(Lit::FALSE, |bit| var.is(bit as u32)),
                    };
                vars.iter().enumerate().zip(numbers).filter_map(|(var, &number)| Some(pin(var, number?))).collect()
            }
            (Wire::Wide(wires), LayerValue::Numbers(numbers)) => {
                wires.iter().zip(numbers).filter_map(|(wire, &number)| Some(wire.pins(number?))).flatten().collect()
            }
            (Wire::Shading(lits), LayerValue::Shading(shaded)) | (Wire::Chosen(lits), LayerValue::Chosen(shaded)) => {
                lits.iter().zip(shaded).filter_map(|(&lit, &shaded)| Some(pin(lit, shaded?))).collect()
            }
            (Wire::Path(path), LayerValue::Path(order)) => {
                let closing = order.last().zip(order.first()).filter(|_| path.starts.is_none());
                let steps = order.iter().zip(order.iter().skip(1)).chain(closing);
                let steps: Vec<[u32; 2]> = steps.map(|(a, b)| [a.0.min(b.0), a.0.max(b.0)]).collect();
                let cells = path.stops.iter().zip(&path.on).map(|(stop, &on)| pin(on, order.contains(stop)));
                cells.chain(path.edges.iter().map(|edge| pin(edge.when, steps.contains(&edge.ends)))).collect()
            }
            (Wire::Regions { edges, .. }, LayerValue::Regions(labels)) => {
                edges.iter().map(|e| pin(e.when, labels[e.ends[0] as usize] == labels[e.ends[1] as usize])).collect()
            }
            (_, LayerValue::Open) => Vec::new(),
            _ => unreachable!("a well-formed value is of its layer's kind"),
        }
    }
}

impl PathWire {
    /// The cells in order: from the start, or for a loop from its lowest cell.
    fn walk(&self, solution: &Solution) -> Vec<Cell> {
        let mut next: Vec<Vec<usize>> = vec![Vec::new(); self.on.len()];
        for (index, edge) in self.edges.iter().enumerate().filter(|e| solution.holds(e.1.when)) {
            let [a, b] = edge.ends.map(|end| self.stops.partition_point(|stop| stop.0 < end));
            let forwards = self.forwards.as_ref().map(|forwards| solution.holds(forwards[index]));
            next[a].extend((forwards != Some(false)).then_some(b));
            next[b].extend((forwards != Some(true)).then_some(a));
        }
        let start = self.starts.as_ref().unwrap_or(&self.on).iter().position(|&lit| solution.holds(lit));
        let mut visited = vec![false; self.on.len()];
        let order = std::iter::successors(start, |&cell| {
            visited[cell] = true;
            next[cell].iter().copied().find(|&other| !visited[other])
        });
        order.map(|node| self.stops[node]).collect()
    }
}

/// Numbers the groups of these cells from 1, given the lowest member of each square's group. Other squares get 0.
fn ranks(cells: &[Cell], lowest: &[u32]) -> Vec<u32> {
    let (mut ranks, mut count) = (vec![0; lowest.len()], 0);
    for cell in cells {
        let first = lowest[cell.index()];
        count += u32::from(first == cell.0);
        ranks[cell.index()] = if first == cell.0 { count } else { ranks[first as usize] };
    }
    ranks
}
