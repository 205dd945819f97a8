//! Terms as formulas. One that has been traced to its source keeps that shape, and any other is read from the graph.

use super::formula::{Formula, Graph, Operator};
use crate::run::{List, Value};
use crate::term::{Id, Leaf, Node, Num, Origin, SpaceId, Terms, Truth};
use ninefold_syntax::program::Comparison;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A formula with more nodes, or deeper down, is of no use to a reader, and only its bounds are kept.
const MOST_NODES: usize = 3000;
const MOST_DEPTH: usize = 60;

#[derive(Default)]
pub(super) struct Readback {
    unknowns: FxHashMap<Leaf, usize>,
    graphs: FxHashMap<SpaceId, Option<Rc<Graph>>>,
    numbers: FxHashMap<Id, Formula>,
    tests: FxHashMap<Truth, Formula>,
    depth: usize,
}

impl Readback {
    pub fn new(leaves: impl Iterator<Item = Leaf>) -> Self {
        Self { unknowns: leaves.zip(0..).collect(), ..Self::default() }
    }

    /// Forgets how other requirements wrote their terms.
    pub fn forget(&mut self) {
        self.numbers.clear();
        self.tests.clear();
    }

    /// Notes how a value was written, unless it is just what a player fills in.
    pub fn learn(&mut self, terms: &Terms, value: &Value, formula: &Formula) {
        let is_plain = |leaf: Option<Leaf>| leaf.is_some_and(|leaf| self.unknowns.contains_key(&leaf));
        match *value {
            _ if formula.size > MOST_NODES => {}
            Value::OpenInt(id) if !is_plain(terms.as_leaf(Num::Open(id))) => {
                self.numbers.insert(id, formula.clone());
            }
            Value::Test(test) if test.known().is_none() && !is_plain(terms.as_mask(test).map(|is| is.0)) => {
                self.tests.insert(!test, formula.clone().negated());
                self.tests.insert(test, formula.clone());
            }
            _ => {}
        }
    }

    /// The value, if it is a number or a test.
    pub fn value(&mut self, terms: &mut Terms, value: &Value) -> Option<Formula> {
        Some(match value {
            &Value::Test(test) => self.test(terms, test),
            Value::Product(factors) => {
                let factors = factors.iter().map(|&(guard, factor)| (guard, factor.into())).collect();
                Formula::new(Operator::Product, self.items(terms, &factors, 1)?)
            }
            Value::Fraction(ratio) => {
                Formula::new(Operator::Over, [self.number(terms, ratio.above), Formula::number(ratio.below)])
            }
            _ => self.number(terms, value.as_number()?),
        })
    }

    /// The items of a list, of which a missing one counts as `absent`.
    pub fn items(&mut self, terms: &mut Terms, list: &List, absent: i64) -> Option<Vec<Formula>> {
        let item = |(guard, item): (Truth, &Value)| {
            let item = self.value(terms, item)?;
            Some(match guard {
                Truth::TRUE => item,
                _ => Formula::new(Operator::When(absent), [self.test(terms, guard), item]),
            })
        };
        list.iter().map(item).collect()
    }

    pub fn number(&mut self, terms: &mut Terms, number: Num) -> Formula {
        let id = match number {
            Num::Known(value) => return Formula::number(value),
            Num::Open(id) => id,
        };
        if let Some(formula) = self.numbers.get(&id) {
            return formula.clone();
        }
        let (min, max) = terms.bounds(number);
        let formula = self.node(terms, id).unwrap_or_else(|| Formula::new(Operator::Hidden(min, max), []));
        self.numbers.insert(id, formula.clone());
        formula
    }

    pub fn test(&mut self, terms: &mut Terms, test: Truth) -> Formula {
        if let Some(formula) = test.known().map(Formula::truth).or_else(|| self.tests.get(&test).cloned()) {
            return formula;
        }
        let formula = self.node(terms, test.id()).unwrap_or_else(|| Formula::new(Operator::Hidden(0, 1), []));
        let formula = if test.is_negated() { formula.into_test().negated() } else { formula.into_test() };
        self.tests.insert(test, formula.clone());
        formula
    }

    fn node(&mut self, terms: &mut Terms, id: Id) -> Option<Formula> {
        self.depth += 1;
        let formula = (self.depth < MOST_DEPTH).then(|| self.read(terms, id)).flatten();
        self.depth -= 1;
        formula.filter(|formula| formula.size <= MOST_NODES)
    }

    fn read(&mut self, terms: &mut Terms, id: Id) -> Option<Formula> {
        use Operator::*;
        let bits = |terms: &Terms, leaf: Leaf, mask: u64| {
            (0..terms.values(leaf).len()).map(move |bit| (mask >> bit & 1) as i64)
        };
        let (operator, parts) = match terms.node(id).clone() {
            Node::Leaf(leaf) => return self.leaf(terms, leaf),
            Node::Is(leaf, mask) => match self.unknowns.get(&leaf) {
                Some(&unknown) => (Is(unknown, mask), Vec::new()),
                None => return self.lookup(terms, &[leaf], bits(terms, leaf, mask).collect()),
            },
            Node::Map(leaf, table) => return self.lookup(terms, &[leaf], table),
            Node::Pair(a, b, allowed) => {
                let table = allowed.iter().flat_map(|&mask| bits(terms, b, mask)).collect();
                return self.lookup(terms, &[a, b], table);
            }
            Node::And(tests) => (All, tests.iter().map(|&test| self.test(terms, test)).collect()),
            Node::Cases(cases) => {
                (Cases, cases.iter().flat_map(|case| [case.0, case.1]).map(|test| self.test(terms, test)).collect())
            }
            Node::Select(cases) | Node::First(cases) => {
                (Cases, cases.iter().flat_map(|case| [self.test(terms, case.0), self.number(terms, case.1)]).collect())
            }
            Node::Distinct(items) => {
                (Distinct, self.items(terms, &items.iter().map(|item| (item.0, item.1.into())).collect(), 0)?)
            }
            Node::Variety(items) => (CountDistinct, items.iter().map(|&item| self.number(terms, item)).collect()),
            Node::Within(total, min, max) => return Some(self.within(terms, total, min, max)),
            Node::Linear(constant, parts) => return Some(self.sum(terms, parts.iter().copied(), constant)),
            Node::Abs(inner) => (Abs, vec![self.number(terms, Num::Open(inner))]),
            Node::Quotient(inner, by) => (Quotient, vec![self.number(terms, Num::Open(inner)), Formula::number(by)]),
            Node::Remainder(inner, by) => (Remainder, vec![self.number(terms, Num::Open(inner)), Formula::number(by)]),
            Node::InArea(space, root, node) => (InArea(self.graph(terms, space)?, root, node), Vec::new()),
            Node::Connected(space) => (Connected(self.graph(terms, space)?), Vec::new()),
            _ => return None,
        };
        Some(Formula::new(operator, parts))
    }

    fn leaf(&mut self, terms: &mut Terms, leaf: Leaf) -> Option<Formula> {
        if let Some(&unknown) = self.unknowns.get(&leaf) {
            return Some(Formula::new(Operator::Unknown(unknown), []));
        }
        match terms.origin(leaf).clone() {
            Origin::Tabled { inputs, bits } => {
                let table = bits.iter().map(|&bit| terms.values(leaf)[usize::from(bit)]).collect();
                self.lookup(terms, inputs.leaves()?, table)
            }
            Origin::Holding(id) if terms.hold(Num::Open(id)) == terms.number_of(leaf) => {
                Some(self.number(terms, Num::Open(id)))
            }
            _ => None,
        }
    }

    fn lookup(&mut self, terms: &mut Terms, leaves: &[Leaf], table: Rc<[i64]>) -> Option<Formula> {
        let inputs = leaves.iter().map(|&leaf| terms.values(leaf).clone()).collect();
        let parts: Option<Vec<Formula>> = leaves.iter().map(|&leaf| self.leaf(terms, leaf)).collect();
        Some(Formula::new(Operator::Lookup(inputs, table), parts?))
    }

    fn sum(&mut self, terms: &mut Terms, parts: impl Iterator<Item = (Id, i64)>, constant: i64) -> Formula {
        let signed = |formula, sign: i64| if sign < 0 { Formula::new(Operator::Negate, [formula]) } else { formula };
        let multiple = |(id, factor): (Id, i64)| match (self.number(terms, Num::Open(id)), factor.abs()) {
            (part, 1) => signed(part, factor),
            (part, size) => signed(Formula::new(Operator::Product, [Formula::number(size), part]), factor),
        };
        let mut parts: Vec<Formula> = parts.map(multiple).collect();
        parts.extend((constant != 0 || parts.is_empty()).then(|| signed(Formula::number(constant.abs()), constant)));
        if parts.len() == 1 { parts.remove(0) } else { Formula::new(Operator::Sum, parts) }
    }

    /// What is taken away goes to the other side.
    fn within(&mut self, terms: &mut Terms, total: Id, min: i64, max: i64) -> Formula {
        let (constant, parts) = terms.expand([(Num::Open(total), 1)]);
        let mut compare = |comparison, bound: i64| {
            let left = self.sum(terms, parts.iter().copied().filter(|part| part.1 > 0), 0);
            let taken = parts.iter().filter(|part| part.1 < 0).map(|part| (part.0, -part.1));
            Formula::new(Operator::Compare(comparison), [left, self.sum(terms, taken, bound - constant)])
        };
        match (min, max) {
            (i64::MIN, _) => compare(Comparison::LessOrEqual, max),
            (_, i64::MAX) => compare(Comparison::GreaterOrEqual, min),
            _ if min == max => compare(Comparison::Equal, min),
            _ => Formula::new(
                Operator::All,
                [compare(Comparison::GreaterOrEqual, min), compare(Comparison::LessOrEqual, max)],
            ),
        }
    }

    fn graph(&mut self, terms: &Terms, id: SpaceId) -> Option<Rc<Graph>> {
        let condition = |test: Truth| match test.known() {
            Some(holds) => Some((!holds).then_some((0, 0))),
            None => terms.as_mask(test).and_then(|(leaf, mask)| Some(Some((*self.unknowns.get(&leaf)?, mask)))),
        };
        let graph = || {
            let space = terms.space(id);
            let nodes = space.cells.iter().zip(&space.present).map(|(&cell, &test)| Some((cell, condition(test)?)));
            let links = space.edges.iter().map(|&(a, b, test)| Some(([a, b], condition(test)?)));
            let (nodes, links) = (nodes.collect::<Option<_>>()?, links.collect::<Option<_>>()?);
            Some(Rc::new(Graph { nodes, links, is_division: space.is_division }))
        };
        self.graphs.entry(id).or_insert_with(graph).clone()
    }
}
