//! Requirements on their way to the model. Those that ask the same of every area are gathered, and then need not know
//! which node is an area's first.

use super::lowering::Lowering;
use super::measures::{Move, Root, membership, with_measures};
use crate::run::{Declared, Unknowns};
use crate::term::{Node, Num, Origin, SpaceId, Terms, Truth};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Lit};
use rustc_hash::FxBuildHasher;

/// What a loop asks of one area, in terms that don't say which area.
#[derive(PartialEq, Eq, Hash)]
enum Demand {
    /// Under the condition, the numbers of its nodes differ.
    Distinct(Truth, Vec<Num>),
    /// It does not fail like this, where the area is that of a node past the last.
    Never(Truth),
}

/// A requirement as it was written, and the root or label of the area that it is about.
struct Instance {
    area: u32,
    /// How many roots or labels there are.
    areas: usize,
    implication: Truth,
    /// The same for any node of the area, first or not.
    failure: Truth,
}

/// What must not happen: to the area whose first node is the root, or else at all.
struct Failure {
    when: Lit,
    root: Option<Root>,
    test: Truth,
}

pub(super) struct AreaLoops {
    labelled: Vec<SpaceId>,
    failures: Vec<Failure>,
    demands: IndexMap<(Lit, SpaceId, Demand), Vec<Instance>, FxBuildHasher>,
}

impl AreaLoops {
    pub fn new<'a>(layers: impl IntoIterator<Item = &'a Declared>) -> Self {
        let regions = layers
            .into_iter()
            .filter_map(|layer| if let Unknowns::Regions(id) = layer.unknowns { Some(id) } else { None });
        Self { labelled: regions.collect(), failures: Vec::new(), demands: IndexMap::default() }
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
        let first = first_of_area(terms, guard);
        let by_label = self.of_label(terms, guard, test);
        let is_by_label = by_label.is_some();
        if let Some(((space, area), demand)) = by_label.or_else(|| distinct_from_root(terms, first?, test)) {
            let own = terms.space(space);
            let areas = if is_by_label { terms.values(own.labels[0]).len() } else { own.cells.len() };
            let instance = Instance { area, areas, implication: terms.implies(guard, test), failure: Truth::FALSE };
            self.demands.entry((when, space, demand)).or_default().push(instance);
        } else if let Some((root, guard)) = first {
            for failure in ways_to_fail(terms, test) {
                self.failures.push(Failure { when, root: Some(root), test: terms.and(guard, failure) });
            }
        } else if terms.has_much_asked_space()
            && terms.support(test.id()).with(terms.support(guard.id())).leaves().is_none()
        {
            self.failures.push(Failure { when, root: None, test: terms.and(guard, !test) });
        } else {
            return false;
        }
        true
    }

    /// Reads "the cells with this label are distinct".
    fn of_label(&self, terms: &Terms, guard: Truth, test: Truth) -> Option<(Root, Demand)> {
        let (Node::Distinct(items), false) = (terms.node(test.id()), test.is_negated()) else { return None };
        let (_, mask) = terms.as_mask(items[0].0).filter(|(_, mask)| mask.is_power_of_two())?;
        let space = self.labelled.iter().find(|&&space| {
            let labels = &terms.space(space).labels;
            labels.iter().map(|&label| Some((label, mask))).eq(items.iter().map(|item| terms.as_mask(item.0)))
        })?;
        Some(((*space, mask.trailing_zeros()), Demand::Distinct(guard, items.iter().map(|item| item.1).collect())))
    }

    /// Lowers what was kept.
    pub fn close(mut self, lowering: &mut Lowering) {
        let measured = with_measures(&mut lowering.terms, &Vec::from_iter(self.failures.iter().map(|it| it.test)));
        for Failure { when, root, test } in self.failures {
            let (terms, failure) = (&mut lowering.terms, measured.test(test));
            let Some(from @ (space, area)) = root else {
                lowering.require(when, !failure);
                continue;
            };
            let (is_first, areas) = (terms.first_of_area(space, area), terms.space(space).cells.len());
            let instance = Instance { area, areas, implication: !terms.and(is_first, failure), failure };
            let anywhere = Move { from, to: areas as u32 }.test(terms, failure);
            self.demands.entry((when, space, Demand::Never(anywhere))).or_default().push(instance);
        }
        for ((when, id, demand), mut instances) in self.demands {
            instances.sort_by_key(|instance| instance.area);
            instances.dedup_by_key(|instance| instance.area);
            if instances.iter().any(|it| it.areas != instances.len())
                || post_for_all(lowering, when, id, &demand, &instances).is_none()
            {
                instances.iter().for_each(|instance| lowering.require(when, instance.implication));
            }
        }
    }
}

/// Splits a guard into "this node is the first of its area", and the rest.
fn first_of_area(terms: &mut Terms, guard: Truth) -> Option<(Root, Truth)> {
    let mut tests = terms.conjuncts(guard);
    let (index, root) = tests.iter().enumerate().find_map(|(index, test)| match *terms.node(test.id()) {
        Node::FirstOfArea(space, root) if !test.is_negated() => Some((index, (space, root))),
        _ => None,
    })?;
    tests.remove(index);
    Some((root, terms.all(tests)))
}

/// Reads "the root's area is distinct".
fn distinct_from_root(terms: &Terms, ((space, root), condition): (Root, Truth), test: Truth) -> Option<(Root, Demand)> {
    let (Node::Distinct(items), false) = (terms.node(test.id()), test.is_negated()) else { return None };
    let is_member = |(node, item): (u32, &(Truth, Num))| {
        !item.0.is_negated() && *terms.node(item.0.id()) == Node::InArea(space, root, node)
    };
    (items.len() == terms.space(space).cells.len() && (0..).zip(items.iter()).all(is_member))
        .then(|| ((space, root), Demand::Distinct(condition, items.iter().map(|item| item.1).collect())))
}

/// The test fails just if one of these holds. That a count is 0 fails by each thing that it counts.
fn ways_to_fail(terms: &Terms, test: Truth) -> Vec<Truth> {
    let counted = |&(id, factor): &(_, i64)| terms.as_gate(id).filter(|gate| (gate.1, factor) == (Num::Known(1), 1));
    match *terms.node(test.id()) {
        Node::Within(total, i64::MIN, 0)
            if let (Node::Linear(0, parts), false) = (terms.node(total), test.is_negated())
                && let Some(ways) = parts.iter().map(|part| Some(counted(part)?.0)).collect() =>
        {
            ways
        }
        _ => vec![!test],
    }
}

/// Posts the demand for every area, unless its numbers have too many values. There is an instance for each, in order.
fn post_for_all(
    lowering: &mut Lowering,
    when: Lit,
    space: SpaceId,
    demand: &Demand,
    instances: &[Instance],
) -> Option<()> {
    match *demand {
        Demand::Distinct(condition, ref numbers) => {
            let (vars, _) = lowering.align(numbers)?;
            let when = lowering.both(when, condition);
            if lowering.is_in_focus(space) {
                lowering.distinct_in_focus(when, &vars);
            } else {
                let graph = lowering.graph(space);
                lowering.post(when, Constraint::AreasDistinct { graph, vars });
            }
        }
        Demand::Never(anywhere) => {
            let (terms, past) = (&mut lowering.terms, instances.len() as u32);
            if let (Some((leaf, 1)), Lit::TRUE) = (terms.as_mask(anywhere), when)
                && let Origin::Measured { measure, node, rung: 0 } = *terms.origin(leaf)
                && (terms.measure(measure).space, node) == (space, past)
            {
                lowering.shapes.positive.push(measure);
            }
            // All nodes of an area fail alike. If failing takes a certain member, it is enough to ask that one.
            let member = membership(terms, anywhere, |root| root == (space, past)).map(|found| found.1);
            for &Instance { area, failure, .. } in
                instances.iter().filter(|it| member.is_none_or(|node| node == it.area))
            {
                let terms = &mut lowering.terms;
                let failure = Move { from: (space, area), to: area }.test(terms, failure);
                let failure = terms.and(terms.space(space).present[area as usize], failure);
                lowering.require(when, !failure);
            }
        }
    }
    Some(())
}
