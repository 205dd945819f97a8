//! What one claim shows on some candidates. A search asks the same again and again, so the answers are kept.

use super::part::Part;
use super::problem::{Claim, Problem};
use super::ways::Table;
use crate::fact::{self, Fact, singles};
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator;
use ninefold_syntax::program::Comparison;
use std::cell::OnceCell;
use std::rc::Rc;

/// In a claim with more open unknowns, only those that the deduction is about are tried.
const MOST_TRIED: usize = 20;

/// How a claim is seen to fail, the easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    /// By its least or its most, or with next to nothing left open.
    Plain,
    /// The same, given that digits do not repeat.
    NoRepeat,
    /// Its few open cells have no way to meet it.
    NoWay,
    /// It can be too small or too large, but never right.
    Gap,
}

/// By the index of a claim, and the domains of its scope.
pub type Sights = rustc_hash::FxHashMap<(usize, Vec<Mask>), Rc<Sight>>;

pub struct Sight {
    /// The unknowns that still bear on it. There are none once it is met.
    pub open: Vec<usize>,
    /// Whether it surely applies.
    pub is_due: bool,
    /// It is never [`Failure::NoWay`], which takes the table.
    pub failure: Option<Failure>,
    table: OnceCell<Option<Rc<Table>>>,
    limits: OnceCell<Vec<(Fact, Failure)>>,
}

/// The domains with one unknown kept to a mask.
pub fn narrowed(domains: &[Mask], Fact { unknown, mask }: Fact) -> Vec<Mask> {
    let mut domains = domains.to_vec();
    domains[unknown] &= mask;
    domains
}

impl Problem<'_> {
    pub fn sight(&self, index: usize, domains: &[Mask]) -> Rc<Sight> {
        let claim = &self.claims[index];
        let key = (index, Vec::from_iter(claim.scope.iter().map(|&unknown| domains[unknown])));
        self.charge(1 + claim.scope.len() / 8);
        if let Some(sight) = self.sights.borrow().get(&key) {
            return sight.clone();
        }
        let (guard, test) = self.look(domains, |look| (look.verdict(&claim.guard), look.verdict(&claim.test)));
        let is_met = guard == Some(false) || test == Some(true);
        let sight = Rc::new(Sight {
            open: if is_met { Vec::new() } else { self.bearing(claim, domains) },
            is_due: guard == Some(true),
            failure: if is_met { None } else { self.quick_failure(claim, domains, true) },
            table: OnceCell::new(),
            limits: OnceCell::new(),
        });
        self.sights.borrow_mut().insert(key, sight.clone());
        sight
    }

    /// The open unknowns of a claim, less those in cases, items and terms that are settled.
    fn bearing(&self, claim: &Claim, domains: &[Mask]) -> Vec<usize> {
        let mut open = Vec::from_iter(claim.scope.iter().copied().filter(|&it| !domains[it].is_power_of_two()));
        if open.len() > 1
            && !claim.test.is_wide
            && matches!(claim.test.operator, Operator::Compare(_) | Operator::Cases)
        {
            self.look(domains, |look| {
                let pruned = claim.test.has_choices().then(|| claim.test.pruned(look));
                let test = pruned.as_ref().unwrap_or(&claim.test);
                let mut terms = Vec::from_iter(test.parts.iter().flat_map(|side| side.summands(1)).map(|term| term.0));
                terms.retain(|term| look.values(term).single().is_none());
                open.retain(|it| terms.iter().any(|term| term.scope.contains(it)) || claim.guard.scope.contains(it));
            });
        }
        open
    }

    /// From now on, tables are made that take up to this effort.
    pub fn allow_tables_up_to(&self, effort: usize) {
        if effort > self.hardest_table.get() {
            self.hardest_table.set(effort);
            self.sights.borrow_mut().clear();
        }
    }

    /// All the ways to meet a claim that applies, if they are few enough to tell.
    pub fn table(&self, index: usize, domains: &[Mask]) -> Option<Rc<Table>> {
        let sight = self.sight(index, domains);
        let is_live = sight.is_due && !sight.open.is_empty();
        sight.table.get_or_init(|| is_live.then(|| self.tabulate(index, &sight.open, domains))?.map(Rc::new)).clone()
    }

    /// The easiest way to see that a claim fails, if that is no harder than `hardest`.
    pub fn failure(&self, index: usize, domains: &[Mask], hardest: Failure) -> Option<Failure> {
        let quick = self.sight(index, domains).failure;
        let has_no_way = || self.table(index, domains).is_some_and(|table| table.rows.is_empty() && table.is_easy());
        match quick {
            None | Some(Failure::Gap) if hardest >= Failure::NoWay && has_no_way() => Some(Failure::NoWay),
            _ => quick.filter(|&failure| failure <= hardest),
        }
    }

    fn quick_failure(&self, claim: &Claim, domains: &[Mask], heeds_repeats: bool) -> Option<Failure> {
        let (is_due, fails) = self.look(domains, |look| (look.verdict(&claim.guard) == Some(true), claim.fails(look)));
        match fails {
            true if !self.is_gap(claim, domains) => Some(Failure::Plain),
            _ if is_due && heeds_repeats && self.sides_apart(claim, domains).is_some() => Some(Failure::NoRepeat),
            _ => fails.then_some(Failure::Gap),
        }
    }

    /// Whether a reader would have to try several cells together to see that a failing claim fails.
    pub fn is_gap(&self, claim: &Claim, domains: &[Mask]) -> bool {
        let is_open = |&&unknown: &&usize| !domains[unknown].is_power_of_two() && fact::is_number(self.pieces, unknown);
        let overlap = |a: &Part, b: &Part| {
            let (a, b) = self.look(domains, |look| (look.values(a), look.values(b)));
            !a.is_empty() && !b.is_empty() && a.max >= b.min && b.max >= a.min
        };
        claim.test.scope.iter().filter(is_open).count() > 1
            && match (&claim.test.operator, &claim.test.parts[..]) {
                _ if claim.test.has(&|part| part.operator == Operator::Remainder && part.scope.len() > 1) => true,
                (Operator::Compare(Comparison::Equal), [a, b]) if !a.is_test => overlap(a, b),
                (Operator::Any, _) => claim.text.is_none(),
                _ => false,
            }
    }

    /// The values that would each make a claim fail, with those that do so for one reason together.
    pub fn limits(&self, index: usize, domains: &[Mask]) -> Vec<(Fact, Failure)> {
        let sight = self.sight(index, domains);
        let is_tried = |unknown: &&usize| match sight.is_due {
            true => sight.open.len() <= MOST_TRIED || self.aims.contains(unknown),
            false => self.claims[index].guard.scope.iter().filter(|it| sight.open.contains(it)).eq([*unknown]),
        };
        let limits = |&unknown: &usize| self.limits_of(index, domains, unknown, sight.is_due);
        sight.limits.get_or_init(|| sight.open.iter().filter(is_tried).flat_map(limits).collect()).clone()
    }

    fn limits_of(&self, index: usize, domains: &[Mask], unknown: usize, is_due: bool) -> Vec<(Fact, Failure)> {
        let domain = domains[unknown];
        let failure = |mask: Mask, heeds_repeats: bool| {
            let domains = narrowed(domains, Fact::new(unknown, mask));
            match is_due {
                true => self.quick_failure(&self.claims[index], &domains, heeds_repeats),
                false => self.failure(index, &domains, Failure::Gap),
            }
        };
        let mut found = Vec::from_iter(singles(domain).map(|bit| (bit, failure(bit, false))));
        // Repeats are dear to heed, and mostly tell at the ends of a range.
        let count = found.len();
        for order in [Vec::from_iter(0..count), (0..count).rev().collect()].into_iter().filter(|_| is_due) {
            for at in order {
                if found[at].1.is_none_or(|it| it == Failure::Gap) {
                    found[at].1 = failure(found[at].0, true);
                    if found[at].1 != Some(Failure::NoRepeat) {
                        break;
                    }
                }
            }
        }
        let mut limits = Vec::<(Fact, Failure)>::new();
        for (bit, own) in found.into_iter().filter_map(|(bit, failure)| Some((bit, failure?))) {
            let joined = limits.last().and_then(|(last, other)| {
                let both = failure(last.mask | bit, true).filter(|&it| it <= own.max(*other))?;
                ((own == Failure::Gap) == (*other == Failure::Gap)).then(|| (Fact::new(unknown, last.mask | bit), both))
            });
            limits.truncate(limits.len() - usize::from(joined.is_some()));
            limits.push(joined.unwrap_or((Fact::new(unknown, bit), own)));
        }
        limits
    }
}
