//! Where rules ask about the areas of most nodes, each total becomes a measure. An area then needs no literal for each
//! node, and a test on its size, sum or digits is an ordinary one.

use super::lowering::Lowering;
use crate::term::{Id, Leaf, MeasureId, Node, Num, Origin, Rebuilt, Replacement, SpaceId, Terms, Truth};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Lit};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// An area, by its space and the node from which it was asked for.
pub(super) type Root = (SpaceId, u32);

/// Splits a conjunction into the first "this node is in that area" that passes `is_wanted`, and the rest.
pub(super) fn membership(
    terms: &mut Terms,
    test: Truth,
    is_wanted: impl Fn(Root) -> bool,
) -> Option<(Root, u32, Truth)> {
    let mut tests = terms.conjuncts(test);
    let (index, root, node) = tests.iter().enumerate().find_map(|(index, test)| match *terms.node(test.id()) {
        Node::InArea(space, root, node) if !test.is_negated() && is_wanted((space, root)) => {
            Some((index, (space, root), node))
        }
        _ => None,
    })?;
    tests.remove(index);
    Some((root, node, terms.all(tests)))
}

/// Asks of one node's area what was asked of another's. That is the same wherever the two share it.
pub(super) struct Move {
    pub from: Root,
    pub to: u32,
}

impl Move {
    pub fn test(&mut self, terms: &mut Terms, test: Truth) -> Truth {
        terms.rebuild([test.id()], self).test(test)
    }

    fn amount(&mut self, terms: &mut Terms, amount: Num) -> Num {
        if let Num::Open(id) = amount { terms.rebuild([id], self).number(amount) } else { amount }
    }
}

impl Replacement for Move {
    const OPENS_STAND_INS: bool = true;

    fn leaf(&mut self, terms: &mut Terms, leaf: Leaf) -> Option<Leaf> {
        let Origin::Measured { measure, node, rung } = *terms.origin(leaf) else { return None };
        ((terms.measure(measure).space, node) == self.from).then(|| terms.rungs_at(measure, self.to)[rung as usize])
    }

    fn test(&mut self, terms: &mut Terms, original: &Node, _: &Rebuilt) -> Option<Truth> {
        let &Node::InArea(id, root, node) = original else { return None };
        let space = Some(terms.space(id)).filter(|_| (id, root) == self.from)?;
        let link = if node == self.to { Some(Truth::TRUE) } else { space.edge(self.to, node) };
        Some(match link.filter(|&link| link == Truth::TRUE || space.is_division) {
            Some(link) => terms.all([link, space.present[self.to as usize], space.present[node as usize]]),
            None => terms.in_area(id, self.to, node),
        })
    }
}

/// Puts measures in the place of totals over areas.
#[derive(Default)]
struct Measuring {
    /// The roots for which each measure has been used.
    uses: FxHashMap<MeasureId, FxHashSet<u32>>,
    /// Those that too few roots share to be worth their leaves.
    barred: FxHashSet<MeasureId>,
    /// What each total was made of.
    made: FxHashMap<Num, (MeasureId, u32)>,
}

/// The tests with measures for their totals over areas, as far as those are taken of most areas alike.
pub(super) fn with_measures(terms: &mut Terms, tests: &[Truth]) -> Rebuilt {
    let mut measuring = Measuring::default();
    loop {
        let rebuilt = terms.rebuild(tests.iter().map(|test| test.id()), &mut measuring);
        let nodes = |id: MeasureId| terms.measure(id).amounts.len();
        let rare =
            Vec::from_iter(measuring.uses.drain().filter(|(id, roots)| 2 * roots.len() < nodes(*id)).map(|it| it.0));
        if rare.is_empty() {
            return rebuilt;
        }
        measuring.barred.extend(rare);
    }
}

impl Measuring {
    fn measured(&mut self, terms: &mut Terms, (space, root): Root, amounts: Vec<Num>, is_capped: bool) -> Option<Num> {
        let id = terms.new_measure(space, amounts.into(), is_capped).filter(|id| !self.barred.contains(id))?;
        self.uses.entry(id).or_default().insert(root);
        let total = terms.measured_at(id, root);
        self.made.insert(total, (id, root));
        Some(total)
    }

    /// The total of `shares` over an area. Each is a node, what it adds, and a factor for that.
    fn total(&mut self, terms: &mut Terms, root: Root, shares: &[(u32, Num, i64)]) -> Option<Num> {
        let scale = Some(shares[0].2).filter(|&scale| shares.iter().all(|share| share.2 == scale)).unwrap_or(1);
        let mut amounts = vec![Num::Known(0); terms.space(root.0).cells.len()];
        for &(node, amount, factor) in shares {
            let amount = Move { from: root, to: node }.amount(terms, amount);
            amounts[node as usize] = terms.linear([(amounts[node as usize], 1), (amount, factor / scale)]);
        }
        let bounds = amounts.iter().map(|&amount| terms.bounds(amount));
        let (least, most) =
            bounds.fold((0, 0), |(least, most): (i64, i64), (min, max)| (least.min(min), most.max(max)));
        // A measure only grows with its area, so what may be negative is counted from its least, once for each node.
        let (sign, offset) = if most == 0 { (-1, 0) } else { (1, least) };
        let size = match offset {
            0 => Num::Known(0),
            _ => self.measured(terms, root, vec![Num::Known(1); amounts.len()], false)?,
        };
        amounts.iter_mut().for_each(|amount| *amount = terms.linear([(*amount, sign), (Num::Known(offset), -1)]));
        let total = self.measured(terms, root, amounts, false)?;
        Some(terms.linear([(total, sign * scale), (size, offset.checked_mul(scale)?)]))
    }

    /// That some node of the area passes its test.
    fn any(&mut self, terms: &mut Terms, root: Root, tests: impl IntoIterator<Item = Truth>) -> Option<Truth> {
        let amounts = Vec::from_iter(tests.into_iter().map(|test| terms.count([test])));
        let found = self.measured(terms, root, amounts, true)?;
        Some(terms.equal(found, Num::Known(1)))
    }

    fn occurs(&mut self, terms: &mut Terms, items: &[(Truth, Num)], value: i64) -> Option<Truth> {
        let root = membership(terms, items[0].0, |_| true).filter(|found| terms.is_much_asked(found.0.0))?.0;
        let mut tests = vec![Truth::FALSE; terms.space(root.0).cells.len()];
        for &(guard, number) in items {
            let (_, node, rest) = membership(terms, guard, |own| own == root)?;
            let is_it = terms.equal(number, Num::Known(value));
            let test = terms.and(rest, is_it);
            let test = Move { from: root, to: node }.test(terms, test);
            tests[node as usize] = terms.or(tests[node as usize], test);
        }
        self.any(terms, root, tests)
    }
}

impl Replacement for Measuring {
    const OPENS_STAND_INS: bool = true;

    fn number(&mut self, terms: &mut Terms, _: Id, remade: Num) -> Num {
        if !matches!(remade, Num::Open(id) if matches!(terms.node(id), Node::Linear(..))) {
            return remade;
        }
        let (constant, parts) = terms.expand([(remade, 1)]);
        let mut areas = IndexMap::<Root, (Vec<_>, Vec<_>), FxBuildHasher>::default();
        let mut rest = vec![(Num::Known(constant), 1)];
        for (id, factor) in parts {
            let gate =
                terms.as_gate(id).and_then(|(guard, number)| Some((membership(terms, guard, |_| true)?, number)));
            match gate {
                Some(((root, node, others), number)) if terms.is_much_asked(root.0) => {
                    let (shares, plain) = areas.entry(root).or_default();
                    shares.push((node, terms.gate(others, number), factor));
                    plain.push((Num::Open(id), factor));
                }
                _ => rest.push((Num::Open(id), factor)),
            }
        }
        for (root, (shares, plain)) in areas {
            rest.extend(self.total(terms, root, &shares).map_or(plain, |total| vec![(total, 1)]));
        }
        terms.linear(rest)
    }

    fn test(&mut self, terms: &mut Terms, original: &Node, rebuilt: &Rebuilt) -> Option<Truth> {
        match *original {
            Node::Occurs(ref items, value) => self.occurs(terms, &rebuilt.items(items), value),
            Node::Within(total, i64::MIN, 0) => {
                let &(id, root) = self.made.get(&rebuilt.number(Num::Open(total)))?;
                let measure = terms.measure(id).clone();
                let adds = Vec::from_iter(measure.amounts.iter().map(|&amount| terms.within(amount, 1, i64::MAX)));
                self.any(terms, (measure.space, root), adds).map(|any| !any)
            }
            _ => None,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn define_measure(&mut self, id: MeasureId) {
        if !self.measured.insert(id) {
            return;
        }
        let measure = self.terms.measure(id).clone();
        let Some(values) = self.lookups(&measure.amounts) else { unreachable!("each amount fits a leaf") };
        let ladder = |node| self.terms.rungs_at(id, node).iter().map(|&rung| self.var(rung)).collect();
        let totals = (0..values.len() as u32).map(ladder).collect();
        let graph = self.graph(measure.space);
        self.post(Lit::TRUE, Constraint::AreaTotals { graph, values, totals, height: measure.height });
    }
}
