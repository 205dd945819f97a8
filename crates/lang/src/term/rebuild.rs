//! Making terms again, with some of their parts replaced by others that are equal to them.

use super::{Id, Leaf, Node, Num, Origin, Terms, Truth};
use rustc_hash::{FxHashMap, FxHashSet};

/// What replaces what. Since a replacement equals its original, any part that cannot be made again may stay.
pub(crate) trait Replacement {
    /// Whether a stand-in gives way to its number, if that has changed.
    const OPENS_STAND_INS: bool;

    fn leaf(&mut self, _terms: &mut Terms, _leaf: Leaf) -> Option<Leaf> {
        None
    }

    /// For a number that has been made again from its operands.
    fn number(&mut self, _terms: &mut Terms, _original: Id, remade: Num) -> Num {
        remade
    }

    /// For a test whose operands have been made again.
    fn test(&mut self, _terms: &mut Terms, _original: &Node, _rebuilt: &Rebuilt) -> Option<Truth> {
        None
    }
}

/// The new form of each node that has changed.
#[derive(Default)]
pub(crate) struct Rebuilt {
    tests: FxHashMap<Id, Truth>,
    numbers: FxHashMap<Id, Num>,
}

impl Rebuilt {
    pub fn test(&self, test: Truth) -> Truth {
        self.tests.get(&test.id()).map_or(test, |new| new.negated_if(test.is_negated()))
    }

    pub fn number(&self, number: Num) -> Num {
        if let Num::Open(id) = number { self.numbers.get(&id).copied().unwrap_or(number) } else { number }
    }

    pub fn items(&self, items: &[(Truth, Num)]) -> Vec<(Truth, Num)> {
        items.iter().map(|&(guard, number)| (self.test(guard), self.number(number))).collect()
    }

    fn has(&self, id: Id) -> bool {
        self.tests.contains_key(&id) || self.numbers.contains_key(&id)
    }
}

impl Terms {
    /// Makes the roots, and all that they are made of, again. Operands come first, so no depth of terms matters.
    pub fn rebuild<R: Replacement>(&mut self, roots: impl IntoIterator<Item = Id>, replacement: &mut R) -> Rebuilt {
        let mut rebuilt = Rebuilt::default();
        for id in self.made_of(roots, R::OPENS_STAND_INS) {
            let (node, own) = (self.node(id).clone(), Truth::of_node(id));
            let mut has_changed = false;
            node.for_each_operand(|operand| has_changed |= rebuilt.has(operand));
            let new_leaf = match node {
                Node::Is(leaf, _) | Node::Leaf(leaf) | Node::Map(leaf, _) => {
                    self.leaf_again(leaf, &rebuilt, replacement)
                }
                _ => None,
            };
            if node.is_test() {
                let remade = replacement.test(self, &node, &rebuilt);
                let remade = remade.or_else(|| self.test_again(&node, new_leaf, has_changed.then_some(&rebuilt)));
                rebuilt.tests.extend(remade.filter(|&new| new != own).map(|new| (id, new)));
            } else {
                let remade = self.number_again(&node, new_leaf, &rebuilt, has_changed).unwrap_or(Num::Open(id));
                let remade = replacement.number(self, id, remade);
                rebuilt.numbers.extend((remade != Num::Open(id)).then_some((id, remade)));
            }
        }
        rebuilt
    }

    /// Like [`Self::reachable`], and perhaps through stand-ins too.
    fn made_of(&mut self, roots: impl IntoIterator<Item = Id>, opens_stand_ins: bool) -> Vec<Id> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Id> = roots.into_iter().filter(|&id| seen.insert(id)).collect();
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            let mut visit = |operand| found.extend(seen.insert(operand).then_some(operand));
            match *self.node(id) {
                Node::Is(leaf, _) | Node::Leaf(leaf) | Node::Map(leaf, _) => match *self.origin(leaf) {
                    Origin::Holding(held) if opens_stand_ins => visit(held),
                    _ => {}
                },
                ref node => node.for_each_operand(visit),
            }
            next += 1;
        }
        self.effort += found.len() as u64;
        found.sort_unstable();
        found
    }

    /// The leaf's new value, if it has one. That of a stand-in with several leaves is left to the total of them all.
    fn leaf_again<R: Replacement>(&mut self, leaf: Leaf, rebuilt: &Rebuilt, replacement: &mut R) -> Option<Num> {
        match *self.origin(leaf) {
            Origin::Holding(id) if R::OPENS_STAND_INS && self.as_leaf(self.stand_ins[&id]) == Some(leaf) => {
                rebuilt.numbers.get(&id).copied()
            }
            _ => replacement.leaf(self, leaf).map(|new| self.number_of(new)),
        }
    }

    fn test_again(&mut self, node: &Node, new_leaf: Option<Num>, changed: Option<&Rebuilt>) -> Option<Truth> {
        if let (&Node::Is(leaf, mask), Some(number)) = (node, new_leaf) {
            let values = Vec::from_iter(ninefold_engine::bits(mask).map(|bit| self.values(leaf)[bit as usize]));
            return Some(self.among(number, &values));
        }
        let rebuilt = changed?;
        Some(match node {
            Node::And(tests) => self.all(tests.iter().map(|&test| rebuilt.test(test))),
            Node::Cases(cases) => {
                self.cases(cases.iter().map(|case| (rebuilt.test(case.0), rebuilt.test(case.1))).collect())
            }
            &Node::Within(total, min, max) => self.within(rebuilt.number(Num::Open(total)), min, max),
            Node::Distinct(items) => self.distinct(rebuilt.items(items)),
            _ => return None,
        })
    }

    fn number_again(
        &mut self,
        node: &Node,
        new_leaf: Option<Num>,
        rebuilt: &Rebuilt,
        has_changed: bool,
    ) -> Option<Num> {
        let new = |id: Id| rebuilt.number(Num::Open(id));
        Some(match *node {
            Node::Leaf(_) => new_leaf?,
            Node::Map(leaf, ref table) => {
                let (number, values) = (new_leaf?, self.values(leaf).clone());
                let case = |(&value, &entry): (&i64, &i64)| (self.equal(number, Num::Known(value)), Num::Known(entry));
                let cases = values.iter().zip(table.iter()).map(case).collect();
                self.select(cases)
            }
            Node::Linear(constant, ref parts) => {
                let mut multiples = Vec::from_iter(parts.iter().map(|&(id, factor)| (new(id), factor)));
                for &(id, factor) in parts.iter() {
                    // The leaf for the units stands for the whole stand-in, whose other leaves then cancel out.
                    if let Node::Leaf(leaf) = *self.node(id)
                        && let Origin::Holding(held) = *self.origin(leaf)
                        && let (Some(&number), stand_in @ Num::Open(own)) =
                            (rebuilt.numbers.get(&held), self.stand_ins[&held])
                        && matches!(self.node(own), Node::Linear(_, places) if places.len() > 1 && places[0].0 == id)
                    {
                        multiples.extend([(number, factor), (stand_in, -factor)]);
                    }
                }
                (has_changed || multiples.len() > parts.len()).then_some(())?;
                self.linear(multiples.into_iter().chain([(Num::Known(constant), 1)]))
            }
            _ if !has_changed => return None,
            Node::Select(ref cases) => self.select(rebuilt.items(cases)),
            Node::First(ref items) => self.first_present(rebuilt.items(items))?,
            Node::Abs(id) => self.abs(new(id)),
            Node::Quotient(id, divisor) => self.quotient(new(id), divisor),
            Node::Remainder(id, divisor) => self.remainder(new(id), divisor),
            _ => return None,
        })
    }
}
