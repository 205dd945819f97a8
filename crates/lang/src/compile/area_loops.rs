//! Requirements on their way to the model. Those that ask the same of every area are gathered into one propagator.

use super::areas::area_total;
use super::lowering::Lowering;
use super::sums::one_range;
use crate::run::{Declared, Unknowns};
use crate::term::{Node, Num, SpaceId, Terms, Truth};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Lit};
use rustc_hash::FxBuildHasher;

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
