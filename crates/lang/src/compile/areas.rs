//! Connected areas. Sums over an area, and loops that ask the same of every area, get the engine's own propagators.

use super::lowering::{Job, Lowering};
use super::sums::one_range;
use crate::run::{Declared, Unknowns};
use crate::term::{Id, Node, Num, SpaceId, Terms, Truth};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Edge, Graph, GraphId, Lit, Lookup};
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// The engine makes a copy of the area for each sum. Further sums share one, as plain sums over its literals.
const MOST_SUMS_OF_AN_AREA: u32 = 3;

/// A total, as a value for each node of one area and a rest.
struct AreaTotal {
    space: SpaceId,
    root: u32,
    values: Vec<Num>,
    rest: Num,
}

/// Reads a total that is mostly over one area.
fn area_total(terms: &mut Terms, total: Id) -> Option<AreaTotal> {
    let (constant, parts) = terms.expand([(Num::Open(total), 1)]);
    let mut area = None;
    let (mut shares, mut rest) = (Vec::new(), vec![(Num::Known(constant), 1)]);
    for (id, factor) in parts {
        let share = terms.as_gate(id).and_then(|(guard, number)| {
            let mut tests = terms.conjuncts(guard);
            let (index, node) = tests.iter().enumerate().find_map(|(index, test)| match *terms.node(test.id()) {
                Node::InArea(space, root, node)
                    if !test.is_negated() && *area.get_or_insert((space, root)) == (space, root) =>
                {
                    Some((index, node))
                }
                _ => None,
            })?;
            tests.remove(index);
            Some((node, tests, number))
        });
        match share {
            Some(share) => shares.push((share, factor)),
            None => rest.push((Num::Open(id), factor)),
        }
    }
    let (space, root) = area?;
    let mut values = vec![Num::Known(0); terms.space(space).cells.len()];
    if 2 * shares.len() < values.len() {
        return None;
    }
    for ((node, tests, number), factor) in shares {
        let guard = terms.all(tests);
        let share = terms.gate(guard, number);
        values[node as usize] = terms.linear([(values[node as usize], 1), (share, factor)]);
    }
    Some(AreaTotal { space, root, values, rest: terms.linear(rest) })
}

impl Lowering<'_> {
    pub(super) fn graph(&mut self, id: SpaceId) -> GraphId {
        if let Some(&graph) = self.graphs.get(&id) {
            return graph;
        }
        let space = self.terms.space(id);
        let nodes = self.lits(&space.present);
        let edges = space.edges.iter().map(|&(a, b, test)| Edge { ends: [a, b], when: self.lit(test) }).collect();
        let graph = self.model.add_graph(Graph { nodes, edges });
        self.graphs.insert(id, graph);
        graph
    }

    pub(super) fn in_area(&mut self, id: SpaceId, root: u32, node: u32) -> Lit {
        let space = self.terms.space(id);
        if !space.labels.is_empty() {
            let [a, b] = [root, node].map(|node| self.terms.number_of(space.labels[node as usize]));
            let same = self.terms.equal(a, b);
            return self.lit(same);
        }
        // Sharing an area is symmetric, so two roots share their literal.
        let made =
            |this: &Self, root: u32, node: u32| this.insides.get(&(id, root)).map(|inside| inside[node as usize]);
        if let Some(lit) = made(self, root, node).or(made(self, node, root)) {
            return lit;
        }
        let others = 0..space.cells.len() as u32;
        let inside: Vec<Lit> =
            others.map(|other| made(self, other, root).unwrap_or_else(|| self.model.new_bool())).collect();
        self.jobs.push_back(Job::Area(id, root, inside.clone()));
        self.insides.entry((id, root)).or_insert(inside)[node as usize]
    }

    pub(super) fn define_area(&mut self, space: SpaceId, root: u32, inside: Vec<Lit>) {
        let graph = self.graph(space);
        self.post(Lit::TRUE, Constraint::Area { graph, root, inside });
    }

    pub(super) fn lower_first_of_area(&mut self, when: Lit, space: SpaceId, node: u32, negated: bool) {
        let mut tests = vec![self.terms.space(space).present[node as usize]];
        tests.extend((0..node).map(|earlier| !self.terms.in_area(space, node, earlier)));
        let is_first = self.terms.all(tests);
        self.require(when, is_first.negated_if(negated));
    }

    pub(super) fn lower_connected(&mut self, when: Lit, space: SpaceId, negated: bool) {
        if !negated {
            let graph = self.graph(space);
            return self.post(when, Constraint::Connected(graph));
        }
        let nodes = 0..self.terms.space(space).cells.len() as u32;
        let firsts: Vec<Truth> = nodes.map(|node| self.terms.first_of_area(space, node)).collect();
        let count = self.terms.count(firsts);
        let several = self.terms.within(count, 2, i64::MAX);
        self.require(when, several);
    }

    /// Posts the range as a sum over an area, if the total is one.
    pub(super) fn lower_area_sum(&mut self, when: Lit, total: Id, min: i64, max: i64) -> bool {
        let Some(AreaTotal { space, root, mut values, rest }) = area_total(&mut self.terms, total) else {
            return false;
        };
        let sums = self.area_sums.entry((space, root)).or_default();
        *sums += 1;
        if *sums > MOST_SUMS_OF_AN_AREA {
            return false;
        }
        // An area always has its root, so the root can carry the rest.
        values[root as usize] = self.terms.sum([values[root as usize], rest]);
        let Some(values) = self.lookups(&values) else { return false };
        let mut when = when;
        if rest != Num::Known(0) {
            let present = self.terms.space(space).present[root as usize];
            let rest_alone = self.terms.within(rest, min, max);
            self.require_if(when, !present, rest_alone);
            when = self.both(when, present);
        }
        let graph = self.graph(space);
        self.post(when, Constraint::AreaSum { graph, root, values, min, max });
        true
    }

    fn lookups(&mut self, numbers: &[Num]) -> Option<Arc<[Lookup]>> {
        let lookup = |&number: &Num| {
            let held = self.terms.hold(number);
            (matches!(held, Num::Known(_)) || self.terms.sole_leaf(held).is_some()).then(|| self.lookup(held, 1))
        };
        numbers.iter().map(lookup).collect()
    }
}

/// What a loop asks of one area, in terms that don't say which area.
#[derive(PartialEq, Eq, Hash)]
enum Demand {
    Distinct(Vec<Num>),
    Total(Vec<Num>, i64, i64),
}

/// A requirement as it was written, and the root or label of the area that it is about.
struct Instance {
    area: u32,
    implication: Truth,
}

/// Requirements that may turn out to be one demand on all areas of a space, under one condition.
pub(super) struct AreaLoops {
    labelled: Vec<SpaceId>,
    demands: IndexMap<(Lit, Truth, SpaceId, Demand), Vec<Instance>, FxBuildHasher>,
}

impl AreaLoops {
    pub fn new<'a>(layers: impl IntoIterator<Item = &'a Declared>) -> Self {
        let regions = layers
            .into_iter()
            .filter_map(|layer| if let Unknowns::Regions(id) = layer.unknowns { Some(id) } else { None });
        Self { labelled: regions.collect(), demands: IndexMap::default() }
    }

    /// Queues a requirement, except for those parts that are kept until [`Self::close`]. Says whether any is.
    pub fn require(&mut self, lowering: &mut Lowering, when: Lit, guard: Truth, test: Truth) -> bool {
        if !lowering.terms.has_spaces() {
            lowering.require_now(when, guard, test);
            return false;
        }
        let mut tests = lowering.terms.conjuncts(test);
        let count = tests.len();
        tests.retain(|test| !self.keep(&mut lowering.terms, when, guard, *test));
        let kept = tests.len() < count;
        let test = if kept { lowering.terms.all(tests) } else { test };
        lowering.require_now(when, guard, test);
        kept
    }

    fn keep(&mut self, terms: &mut Terms, when: Lit, guard: Truth, test: Truth) -> bool {
        let found = self.of_label(terms, guard, test).or_else(|| of_root(terms, guard, test));
        let Some((condition, space, demand, area)) = found else { return false };
        let instance = Instance { area, implication: terms.implies(guard, test) };
        self.demands.entry((when, condition, space, demand)).or_default().push(instance);
        true
    }

    /// Reads "the cells with this label are distinct".
    fn of_label(&self, terms: &Terms, guard: Truth, test: Truth) -> Option<(Truth, SpaceId, Demand, u32)> {
        let (Node::Distinct(items), false) = (terms.node(test.id()), test.is_negated()) else { return None };
        let (_, mask) = terms.as_mask(items[0].0).filter(|(_, mask)| mask.is_power_of_two())?;
        let space = self.labelled.iter().find(|&&space| {
            let labels = &terms.space(space).labels;
            labels.iter().map(|&label| Some((label, mask))).eq(items.iter().map(|item| terms.as_mask(item.0)))
        })?;
        Some((guard, *space, Demand::Distinct(items.iter().map(|item| item.1).collect()), mask.trailing_zeros()))
    }

    /// Lowers what was kept.
    pub fn close(self, lowering: &mut Lowering) {
        for ((when, condition, id, demand), mut instances) in self.demands {
            let space = lowering.terms.space(id);
            let areas = space.labels.first().map_or(space.cells.len(), |&label| lowering.terms.values(label).len());
            instances.sort_by_key(|instance| instance.area);
            instances.dedup_by_key(|instance| instance.area);
            if instances.len() < areas || !post_for_all(lowering, when, condition, id, &demand) {
                instances.iter().for_each(|instance| lowering.require(when, instance.implication));
            }
        }
    }
}

/// Reads "if this node is the first of its area, that area is distinct" or "… has a total in this range".
fn of_root(terms: &mut Terms, guard: Truth, test: Truth) -> Option<(Truth, SpaceId, Demand, u32)> {
    let mut conditions = terms.conjuncts(guard);
    let (index, space, root) =
        conditions.iter().enumerate().find_map(|(index, test)| match *terms.node(test.id()) {
            Node::FirstOfArea(space, root) if !test.is_negated() => Some((index, space, root)),
            _ => None,
        })?;
    conditions.remove(index);
    let demand = match *terms.node(test.id()) {
        Node::Distinct(ref items) if !test.is_negated() && items.len() == terms.space(space).cells.len() => {
            let is_member = |(node, item): (u32, &(Truth, Num))| {
                !item.0.is_negated() && *terms.node(item.0.id()) == Node::InArea(space, root, node)
            };
            (0..)
                .zip(items.iter())
                .all(is_member)
                .then(|| Demand::Distinct(items.iter().map(|item| item.1).collect()))?
        }
        Node::Within(total, min, max) => {
            let (min, max) = one_range(test, min, max)?;
            let total =
                area_total(terms, total).filter(|t| (t.space, t.root, t.rest) == (space, root, Num::Known(0)))?;
            Demand::Total(total.values, min, max)
        }
        _ => return None,
    };
    Some((terms.all(conditions), space, demand, root))
}

/// Posts the demand for every area, unless its numbers have too many values.
fn post_for_all(lowering: &mut Lowering, when: Lit, condition: Truth, space: SpaceId, demand: &Demand) -> bool {
    let when = lowering.both(when, condition);
    let graph = lowering.graph(space);
    match *demand {
        Demand::Distinct(ref numbers) => {
            let Some((vars, _)) = lowering.align(numbers) else { return false };
            lowering.post(when, Constraint::AreasDistinct { graph, vars });
        }
        Demand::Total(ref numbers, min, max) => {
            let Some(values) = lowering.lookups(numbers) else { return false };
            for (root, &present) in (0..).zip(&lowering.terms.space(space).present) {
                let when = lowering.both(when, present);
                lowering.post(when, Constraint::AreaSum { graph, root, values: values.clone(), min, max });
            }
        }
    }
    true
}
