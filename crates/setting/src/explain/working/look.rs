//! What a formula can still come to, given the candidates. The answer may have values too many, but never too few.

use super::part::Part;
use super::values::Values;
use ninefold_engine::{Mask, bits};
use ninefold_lang::Pieces;
use ninefold_lang::formula::{Graph, Operator};
use ninefold_syntax::program::Comparison;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// A lookup is followed for no more combinations of its inputs.
const MOST_ROWS: usize = 800;

/// For each node of a graph, whether it surely lies in an area, and whether it may.
pub type Reach = Rc<[Vec<bool>; 2]>;

pub struct Look<'l> {
    pub pieces: &'l Pieces<'l>,
    pub domains: &'l [Mask],
    /// The domain of any unknown that `domains` lacks.
    other: Mask,
    /// How many parts have been looked at.
    pub work: Cell<u64>,
    reaches: RefCell<Vec<(*const Graph, u32, Reach)>>,
}

impl<'l> Look<'l> {
    pub fn new(pieces: &'l Pieces<'l>, domains: &'l [Mask]) -> Self {
        Self { pieces, domains, other: 0, work: Cell::new(0), reaches: RefCell::default() }
    }

    /// A look at formulas of one unknown, which has this domain.
    pub fn on_one(pieces: &'l Pieces<'l>, domain: Mask) -> Self {
        Self { other: domain, ..Self::new(pieces, &[]) }
    }

    pub fn domain(&self, unknown: usize) -> Mask {
        self.domains.get(unknown).copied().unwrap_or(self.other)
    }

    /// Whether a test holds, if that is decided.
    pub fn verdict(&self, test: &Part) -> Option<bool> {
        let values = self.values(test);
        (values.min >= values.max).then_some(values.max == 1)
    }

    pub fn values(&self, part: &Part) -> Values {
        self.work.set(self.work.get() + 1);
        let values = match &part.table {
            Some(table) => bits(self.domain(part.scope[0])).fold(Values::NONE, |all, bit| all.or(table[bit as usize])),
            None => self.work_out(part),
        };
        part.barred.map_or(values, |barred| values.without(barred))
    }

    /// The cases that may still apply, each as its test and its value.
    pub fn cases<'p>(&self, cases: &'p Part) -> Vec<&'p [Part]> {
        let mut is_settled = false;
        let may_apply = |case: &&[Part]| {
            let test = if is_settled { Values::one(0) } else { self.values(&case[0]) };
            is_settled |= test.min == 1;
            test.has(1)
        };
        cases.parts.chunks(2).filter(may_apply).collect()
    }

    /// For each item of a list that may be there: whether it surely is, the item, and its values.
    pub fn items<'p>(&self, items: &'p [Part]) -> Vec<(bool, &'p Part, Values)> {
        let item = |item: &'p Part| match (&item.operator, &item.parts[..]) {
            (Operator::When(_), [test, item]) => match self.verdict(test) {
                Some(false) => None,
                verdict => Some((verdict.is_some(), item, self.values(item))),
            },
            _ => Some((true, item, self.values(item))),
        };
        items.iter().filter_map(item).collect()
    }

    fn work_out(&self, part: &Part) -> Values {
        use Operator::*;
        let (parts, of) = (&part.parts, |index: usize| self.values(&part.parts[index]));
        let each = || parts.iter().map(|part| self.values(part));
        match &part.operator {
            &Constant(value) => Values::one(value),
            &Unknown(unknown) => {
                bits(self.domain(unknown)).map(|bit| self.pieces.unknowns[unknown].values[bit as usize]).collect()
            }
            &Is(unknown, mask) => self.is(Some((unknown, mask))),
            &Hidden(min, max) => Values::range(min, max),
            Named(_) | Described(_) => of(0),
            Lookup(inputs, results) => self.look_up(parts, inputs, results),
            &When(absent) => match self.verdict(&parts[0]) {
                Some(true) => of(1),
                Some(false) => Values::one(absent),
                None => of(1).or(Values::one(absent)),
            },
            Cases => {
                let values = self.cases(part).iter().fold(Values::NONE, |all, case| all.or(self.values(&case[1])));
                // Where no case applies the value is missing, and another requirement says so.
                if !values.is_empty() {
                    values
                } else if part.is_test {
                    Values::range(0, 1)
                } else {
                    Values::ANY
                }
            }
            InArea(graph, root, node) => {
                let reach = self.reach(graph, *root);
                Values::test(!reach[0][*node as usize], reach[1][*node as usize])
            }
            Connected(graph) => Values::test(true, self.parted(graph).is_none()),
            Among => {
                let (sought, items) = (of(0), self.items(&parts[1..]));
                let sure = items.iter().filter(|item| item.0).filter_map(|item| item.2.single());
                let is_sure = sure.fold(sought, Values::without).is_empty();
                Values::test(!is_sure, items.iter().any(|item| item.2.meets(sought)))
            }
            &Compare(comparison) => compare(comparison, of(0), of(1)),
            Sum | Count => each().fold(Values::one(0), Values::plus),
            Negate => Values::one(0).with(of(0), true, i64::checked_sub),
            Product => each().fold(Values::one(1), |all, factor| all.with(factor, true, i64::checked_mul)),
            Over => of(0).with(of(1), false, |a, b| a.checked_div(b).filter(|_| a % b == 0)),
            Quotient => of(0).with(of(1), of(1).min > 0, |a, b| (b > 0).then(|| a.div_euclid(b))),
            Remainder => match of(0).with(of(1), false, |a, b| (b > 0).then(|| a.rem_euclid(b))) {
                Values::ANY if of(1).min > 0 && !parts[0].has(&|part| part.operator == Over) => {
                    Values::range(0, of(1).max - 1)
                }
                values => values,
            },
            Power => of(0).with(of(1), false, |a, b| a.checked_pow(b.try_into().ok()?)),
            Abs => of(0).with(Values::one(0), false, |a, _| Some(a.abs())),
            Min | Max => {
                let pick = if part.operator == Min { i64::min } else { i64::max };
                let both =
                    |a: Values, b: Values| if a.is_empty() { b } else { a.with(b, true, |a, b| Some(pick(a, b))) };
                let mut items = self.items(parts);
                items.sort_by_key(|item| !item.0);
                let add = |all, &(is_sure, _, item): &(bool, _, _)| {
                    if is_sure {
                        both(all, item)
                    } else {
                        both(all, item).or(all).or(if items[0].0 { Values::NONE } else { item })
                    }
                };
                Some(items.iter().fold(Values::NONE, add)).filter(|all| !all.is_empty()).unwrap_or(Values::ANY)
            }
            CountDistinct | Distinct => {
                let items = self.items(parts);
                let known = Vec::from_iter(items.iter().filter(|item| item.0).filter_map(|item| item.2.single()));
                let (open, different) = (items.len() - known.len(), crate::sorted(&known).len());
                let is_new =
                    |item: &&(bool, _, Values)| !known.iter().copied().fold(item.2, Values::without).is_empty();
                match part.operator {
                    Distinct => {
                        let is_stuck = items.iter().any(|item| item.0 && item.2.single().is_none() && !is_new(&item));
                        Values::test(open > 0 || different < known.len(), different == known.len() && !is_stuck)
                    }
                    _ => {
                        let least = different.max(usize::from(items.iter().any(|item| item.0)));
                        Values::range(least as i64, (different + items.iter().filter(is_new).count()) as i64)
                    }
                }
            }
            All | Any => {
                let (decisive, mut is_open) = (part.operator == Any, false);
                for verdict in parts.iter().map(|part| self.verdict(part)) {
                    if verdict == Some(decisive) {
                        return Values::one(decisive.into());
                    }
                    is_open |= verdict.is_none();
                }
                if is_open { Values::range(0, 1) } else { Values::one((!decisive).into()) }
            }
            Not => Values::one(1).with(of(0), true, i64::checked_sub),
        }
    }

    fn is(&self, condition: Option<(usize, Mask)>) -> Values {
        let (domain, mask) = condition.map_or((1, 1), |(unknown, mask)| (self.domain(unknown), mask));
        Values::test(domain & !mask != 0, domain & mask != 0)
    }

    fn look_up(&self, parts: &[Part], inputs: &[Rc<[i64]>], results: &[i64]) -> Values {
        let mut rows = vec![0];
        for (part, input) in parts.iter().zip(inputs) {
            let values = self.values(part);
            let places = Vec::from_iter((0..input.len()).filter(|&place| values.has(input[place])));
            rows = rows.iter().flat_map(|row| places.iter().map(move |place| row * input.len() + place)).collect();
            self.work.set(self.work.get() + rows.len() as u64 / 4);
            if rows.len() > MOST_ROWS {
                return results.iter().copied().collect();
            }
        }
        rows.into_iter().map(|row| results[row]).collect()
    }

    /// The area of a node.
    pub fn reach(&self, graph: &Rc<Graph>, root: u32) -> Reach {
        let mut reaches = self.reaches.borrow_mut();
        if let Some(found) = reaches.iter().find(|reach| (reach.0, reach.1) == (Rc::as_ptr(graph), root)) {
            return found.2.clone();
        }
        let flood = |is_sure: bool| {
            let counts = |condition| if is_sure { !self.is(condition).has(0) } else { self.is(condition).has(1) };
            let present = Vec::from_iter(graph.nodes.iter().map(|node| counts(node.1)));
            let links = graph.links.iter().filter(|link| counts(link.1)).map(|link| link.0.map(|node| node as usize));
            let mut links = Vec::from_iter(links.filter(|link| link.iter().all(|&node| present[node])));
            let (mut reached, mut before) = (vec![false; present.len()], usize::MAX);
            reached[root as usize] = present[root as usize];
            while std::mem::replace(&mut before, links.len()) != links.len() {
                links.retain(|&[a, b]| {
                    let is_reached = reached[a] || reached[b];
                    (reached[a], reached[b]) = (is_reached, is_reached);
                    !is_reached
                });
            }
            reached
        };
        self.work.set(self.work.get() + graph.links.len() as u64);
        let reach = Rc::new([flood(true), flood(false)]);
        reaches.push((Rc::as_ptr(graph), root, reach.clone()));
        reach
    }

    /// Two nodes that are surely there and cannot be joined. The first has the less room.
    pub fn parted(&self, graph: &Rc<Graph>) -> Option<[u32; 2]> {
        let mut sure = (0..graph.nodes.len() as u32).filter(|&node| !self.is(graph.nodes[node as usize].1).has(0));
        let first = sure.next()?;
        let reach = self.reach(graph, first);
        let mut both = [first, sure.find(|&node| !reach[1][node as usize])?];
        both.sort_by_key(|&node| self.reach(graph, node)[1].iter().filter(|&&may| may).count());
        Some(both)
    }
}

fn compare(comparison: Comparison, left: Values, right: Values) -> Values {
    let is_same = left.single().is_some() && left == right;
    match comparison {
        _ if left.is_empty() || right.is_empty() => Values::one(0),
        Comparison::Equal => Values::test(!is_same, left.meets(right)),
        Comparison::NotEqual => Values::test(left.meets(right), !is_same),
        Comparison::Less => Values::test(left.max >= right.min, left.min < right.max),
        Comparison::LessOrEqual => Values::test(left.max > right.min, left.min <= right.max),
        Comparison::Greater => compare(Comparison::Less, right, left),
        Comparison::GreaterOrEqual => compare(Comparison::LessOrEqual, right, left),
    }
}
