//! A formula made ready for a reader: tidied, with each part knowing what it reads.

use super::look::Look;
use super::values::Values;
use crate::fact;
use ninefold_engine::Mask;
use ninefold_lang::Pieces;
use ninefold_lang::formula::{Formula, Operator};
use ninefold_syntax::program::Comparison;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Part {
    pub operator: Operator,
    pub parts: Vec<Part>,
    pub is_test: bool,
    /// The unknowns that it reads by name, sorted.
    pub scope: Vec<usize>,
    /// Whether it reads more than those, such as an area.
    pub is_wide: bool,
    /// If it is made from one unknown alone, what it is for each bit of that.
    pub table: Option<Rc<[Values]>>,
    /// A value that it has been shown not to have.
    pub barred: Option<i64>,
    /// Whether it is a sum that has lost terms which are 0.
    pub is_thinned: bool,
}

impl Part {
    pub fn of(pieces: &Pieces, formula: &Formula) -> Self {
        // A cell is in its own area whenever it is there at all.
        if let Operator::InArea(graph, root, node) = &formula.operator
            && root == node
        {
            let is_there = graph.nodes[*root as usize].1.map(|(unknown, mask)| Operator::Is(unknown, mask));
            return Self::new(is_there.unwrap_or(Operator::Constant(1)), Vec::new(), true);
        }
        let parts = formula.parts.iter().map(|part| Self::of(pieces, part)).collect();
        let mut part = Self::new(formula.operator.clone(), parts, formula.is_test);
        if let (&[unknown], false, false) = (&part.scope[..], part.is_wide, part.parts.is_empty()) {
            let at = |bit: usize| Look::on_one(pieces, 1 << bit).values(&part);
            part.table = Some((0..pieces.unknowns[unknown].values.len()).map(at).collect());
        }
        part
    }

    /// Leaves out what changes nothing, such as a factor of 1.
    fn new(operator: Operator, mut parts: Vec<Part>, is_test: bool) -> Self {
        use Operator::*;
        let neutral = match operator {
            Sum | Count | Any => Some(0),
            Product | All => Some(1),
            _ => None,
        };
        let count = parts.len();
        parts.retain(|part| neutral.is_none() || part.constant() != neutral);
        let is_thinned = operator == Sum && count > 2 && parts.len() < count;
        match (&operator, &mut parts[..]) {
            (_, []) if let Some(neutral) = neutral => return Self::new(Constant(neutral), parts, is_test),
            (Sum | Product | All | Any | Min | Max, [only]) if !matches!(only.operator, When(_)) => {
                only.is_thinned |= is_thinned;
                return parts.remove(0);
            }
            (Quotient | Over | Power, [_, by]) if by.constant() == Some(1) => return parts.remove(0),
            (When(_), [test, _]) if test.constant() == Some(1) => return parts.remove(1),
            (Negate, [only]) if only.constant() == Some(0) => return parts.remove(0),
            _ => {}
        }
        // What was written `a + b + c` is one sum, and likewise for products and logic.
        if neutral.is_some() && operator != Count && parts[0].operator == operator {
            let first = parts.remove(0);
            parts.splice(0..0, first.parts);
        }
        let own = if let Unknown(unknown) | Is(unknown, _) = operator { Some(unknown) } else { None };
        let scope = crate::sorted(parts.iter().flat_map(|part| &part.scope).copied().chain(own));
        let is_wide = matches!(operator, Hidden(..) | InArea(..) | Connected(_)) || parts.iter().any(|it| it.is_wide);
        Self { operator, parts, is_test, scope, is_wide, table: None, barred: None, is_thinned }
    }

    pub fn constant(&self) -> Option<i64> {
        if let Operator::Constant(value) = self.operator { Some(value) } else { None }
    }

    /// Itself without its name.
    pub fn bare(&self) -> &Part {
        if let Operator::Named(_) = self.operator { self.parts[0].bare() } else { self }
    }

    /// The unknown that it just is.
    pub fn unknown(&self) -> Option<usize> {
        if let Operator::Unknown(unknown) = self.bare().operator { Some(unknown) } else { None }
    }

    /// The terms that it adds up, with their signs. A sum with no bare digit in it stays one term.
    pub fn terms(&self, sign: i64) -> Vec<(&Part, i64)> {
        match self.bare().operator {
            Operator::Negate => self.bare().parts[0].terms(-sign),
            Operator::Sum if self.bare().parts.iter().any(|part| part.unknown().is_some()) => {
                self.bare().parts.iter().flat_map(|part| part.terms(sign)).collect()
            }
            _ => vec![(self, sign)],
        }
    }

    /// The same, down to its smallest terms. A sum that is known not to have some value stays one term.
    pub fn summands(&self, sign: i64) -> Vec<(&Part, i64)> {
        match self.operator {
            _ if self.barred.is_some() => vec![(self, sign)],
            Operator::Negate => self.parts[0].summands(-sign),
            Operator::Sum | Operator::Named(_) => self.parts.iter().flat_map(|part| part.summands(sign)).collect(),
            _ => vec![(self, sign)],
        }
    }

    /// Whether it has cases or items that may drop out, other than those of one unknown.
    pub fn has_choices(&self) -> bool {
        self.table.is_none()
            && (matches!(self.operator, Operator::Cases | Operator::When(_))
                || self.parts.iter().any(Part::has_choices))
    }

    /// Whether it is written in signs alone.
    pub fn is_arithmetic(&self, pieces: &Pieces) -> bool {
        use Operator::*;
        let is_sign =
            matches!(self.operator, Sum | Negate | Product | Quotient | Remainder | Power | Abs | Over | Compare(_));
        (is_sign || matches!(self.operator, Constant(_) | Unknown(_) | Named(_)))
            && !self.is_amount(pieces)
            && self.parts.iter().all(|part| part.is_arithmetic(pieces))
    }

    /// Its parts that are [amounts](Self::is_amount).
    pub fn amounts(&self, pieces: &Pieces) -> Vec<&Part> {
        if self.is_amount(pieces) {
            vec![self]
        } else {
            self.parts.iter().flat_map(|part| part.amounts(pieces)).collect()
        }
    }

    /// Whether it is written the same with two unknowns swapped, but for orders that do not matter.
    pub fn is_symmetric_in(&self, [a, b]: [usize; 2]) -> bool {
        let swapped = |unknown: usize| {
            if unknown == a {
                b
            } else if unknown == b {
                a
            } else {
                unknown
            }
        };
        !self.is_wide && self.digest(&|unknown| unknown) == self.digest(&swapped)
    }

    fn digest(&self, rename: &dyn Fn(usize) -> usize) -> u64 {
        use Operator::*;
        let mut hasher = rustc_hash::FxHasher::default();
        let mut parts = Vec::from_iter(self.parts.iter().map(|part| part.digest(rename)));
        let is_equality = matches!(self.operator, Compare(Comparison::Equal | Comparison::NotEqual));
        if is_equality
            || matches!(self.operator, Sum | Product | Min | Max | Count | CountDistinct | Distinct | All | Any)
        {
            parts.sort_unstable();
        }
        match &self.operator {
            Unknown(unknown) => rename(*unknown).hash(&mut hasher),
            Is(unknown, mask) => (rename(*unknown), mask).hash(&mut hasher),
            Constant(number) | When(number) => number.hash(&mut hasher),
            Compare(comparison) => (*comparison as usize).hash(&mut hasher),
            Lookup(inputs, results) => (inputs, results).hash(&mut hasher),
            _ => {}
        }
        (std::mem::discriminant(&self.operator), parts).hash(&mut hasher);
        hasher.finish()
    }

    /// The same, knowing that one part within it does not have this value.
    pub fn barring(&self, target: &Part, value: i64) -> Part {
        if std::ptr::eq(self, target) || !self.has(&|part| std::ptr::eq(part, target)) {
            return Part { barred: std::ptr::eq(self, target).then_some(value), ..self.clone() };
        }
        Part { parts: self.parts.iter().map(|part| part.barring(target, value)).collect(), table: None, ..self.clone() }
    }

    /// Whether it or any of its parts passes the test.
    pub fn has(&self, test: &impl Fn(&Part) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.has(test))
    }

    /// Whether it is a number that one digit gives by cases, which is better told as a table.
    pub fn is_amount(&self, pieces: &Pieces) -> bool {
        use Operator::*;
        let is_by_cases = match self.operator {
            When(0) | Cases | Lookup(..) => true,
            When(_) | Described(_) | Named(_) | Negate => false,
            _ => self.parts.iter().any(|part| matches!(part.operator, Cases | Lookup(..))),
        };
        let is_plain = |table: &Rc<[Values]>| table.iter().all(|values| values.single().is_some());
        is_by_cases
            && !self.is_test
            && self.table.as_ref().is_some_and(is_plain)
            && fact::is_number(pieces, self.scope[0])
    }

    /// If it is a test of one unknown, the bits for which it holds.
    pub fn mask(&self) -> Option<(usize, Mask)> {
        if let Operator::Is(unknown, mask) = self.operator {
            return Some((unknown, mask));
        }
        let table = self.table.as_ref().filter(|_| self.is_test)?;
        let bits = table.iter().enumerate().map(|(bit, values)| Some((values.single()? as Mask) << bit));
        Some((self.scope[0], bits.sum::<Option<Mask>>()?))
    }

    /// The same without the items, cases and alternatives that can no longer count.
    pub fn pruned(&self, look: &Look) -> Part {
        use Operator::*;
        let is = |part: &Part, value: i64| look.values(part).single() == Some(value);
        if self.table.is_some() || self.parts.is_empty() {
            return self.clone();
        }
        let kept: Vec<&Part> = match self.operator {
            When(_) if is(&self.parts[0], 1) && !self.is_test => return self.parts[1].pruned(look),
            Cases => match look.cases(self)[..] {
                [only] => return only[1].pruned(look),
                ref cases => cases.iter().copied().flatten().collect(),
            },
            Sum | Count | Any => self.parts.iter().filter(|part| !is(part, 0)).collect(),
            Product | All => self.parts.iter().filter(|part| !is(part, 1)).collect(),
            _ => self.parts.iter().filter(|part| !matches!(part.operator, When(_)) || !is(&part.parts[0], 0)).collect(),
        };
        Self::new(self.operator.clone(), kept.into_iter().map(|part| part.pruned(look)).collect(), self.is_test)
    }
}
