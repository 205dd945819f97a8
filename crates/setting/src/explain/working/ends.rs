//! The ways in which an argument can end: something is plainly wrong with the candidates.

use super::problem::{Claim, Problem};
use super::proof::Proof;
use crate::fact::{self, singles};
use crate::words;
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator;

/// With more claims than this, only the quickest checks are made.
const MOST_CLAIMS: usize = 40;

impl Problem<'_> {
    /// Whether [`Self::at_once`] finds something by a quick check.
    pub fn is_dead(&self, domains: &[Mask]) -> bool {
        self.emptied(domains).is_some()
            || !self.allows(&Vec::from_iter(&self.claims), domains)
            || self.overfull(domains).is_some()
    }

    /// A proof with no supposition of its own. `supposed` is the unknown whose value the reader has just been told.
    pub fn at_once(&self, domains: &[Mask], supposed: Option<usize>) -> Option<Proof> {
        if let Some(cell) = self.emptied(domains) {
            let text = format!("{} has no digit left", words::name(self.pieces, cell));
            return Some(Proof { unknowns: vec![cell], ..Proof::end(text, None) });
        }
        let claims = || self.claims.iter().enumerate();
        let few = |tell: &dyn Fn(&Claim) -> Option<String>| {
            let mut few = claims().filter(|_| self.claims.len() <= MOST_CLAIMS && self.work.get() > 0);
            few.find_map(|(index, claim)| Some(Proof::end(tell(claim)?, Some(index))))
        };
        let failing = self.look(domains, |look| Vec::from_iter(claims().filter(|it| it.1.fails(look)).take(3)));
        let told = failing.into_iter().map(|(index, claim)| {
            // Where one side is a bare digit, the other side's value says more than what that digit would have to be.
            let is_solved = matches!(claim.test.operator, Operator::Compare(_))
                && claim.test.parts.iter().any(|it| it.unknown().is_some());
            let partner = || self.partner(claim, domains, supposed).filter(|_| !is_solved);
            let is_news = |text: &String| supposed.is_none_or(|it| *text != words::state(self.pieces, it, domains[it]));
            let failure = Some(self.failure(claim, domains, supposed)).filter(is_news).unwrap_or_default();
            let text = (!failure.is_empty())
                .then(|| self.repeat(claim, domains).or_else(partner))
                .flatten()
                .unwrap_or(failure);
            Proof::end(text, Some(index))
        });
        told.min_by_key(|proof| proof.text.len())
            .or_else(|| few(&|claim| self.repeat(claim, domains)))
            .or_else(|| few(&|claim| self.partner(claim, domains, supposed)))
            .or_else(|| self.overfull(domains).map(|(text, unknowns)| Proof { unknowns, ..Proof::end(text, None) }))
            .or_else(|| few(&|claim| self.fails_without_repeats(claim, domains, supposed)))
    }

    /// A house with no place for a digit, or with some cells that have too few digits between them.
    fn overfull(&self, domains: &[Mask]) -> Option<(String, Vec<usize>)> {
        self.houses.iter().find_map(|house| {
            let (first, held) = (house.cells[0], house.cells.iter().fold(0, |all, &cell| all | domains[cell]));
            if let Some(digit) = singles(house.needs(self.pieces) & !held).next() {
                let places =
                    Vec::from_iter(house.cells.iter().copied().filter(|&cell| self.domains[cell] & digit != 0));
                let (digit, names) =
                    (words::values(self.pieces, first, digit, "or"), words::names(self.pieces, &places, "or"));
                if let [_] = places[..] {
                    return Some((format!("{} has no other place for {digit}", house.name), Vec::new()));
                }
                let names = if (1..=7).contains(&places.len()) {
                    format!(" (it could go only in {names})")
                } else {
                    String::new()
                };
                return Some((format!("{} has no place for {digit}{names}", house.name), Vec::new()));
            }
            let few = || house.cells.iter().map(|&cell| domains[cell]).filter(|digits| digits.count_ones() <= 4);
            let crowded = |digits: Mask| {
                let inside = || {
                    house
                        .cells
                        .iter()
                        .copied()
                        .filter(|&it| domains[it] & (!digits | fact::blank(self.pieces, it)) == 0)
                };
                (inside().count() > digits.count_ones() as usize).then(|| (digits, Vec::from_iter(inside())))
            };
            let (digits, cells) =
                few().flat_map(|a| few().map(move |b| a | b)).filter_map(crowded).min_by_key(|it| it.1.len())?;
            let (names, digits) =
                (words::names(self.pieces, &cells, "and"), words::values(self.pieces, first, digits, "and"));
            Some((format!("{names} have only {digits} between them"), cells))
        })
    }

    /// If a claim leaves no difference between two digits that must differ, a clause that says so.
    fn repeat(&self, claim: &Claim, domains: &[Mask]) -> Option<String> {
        let (both, house, rest) = self.difference(&claim.whole).filter(|_| claim.text.is_some())?;
        let is_due = self.look(domains, |look| {
            look.verdict(&claim.guard) == Some(true) && rest.iter().all(|part| look.values(part).single() == Some(0))
        });
        let lead = match &rest[..] {
            [] => "",
            [only] if only.has(&|part| part.is_amount(self.pieces)) => "the score is 0, so ",
            [_] => "the other term is 0, so ",
            _ => "the other terms are 0, so ",
        };
        is_due.then(|| {
            format!("{lead}{} are equal, though both are in {}", words::names(self.pieces, &both, "and"), house.name)
        })
    }

    /// If a claim reads just one open number beside the supposed unknown, and no candidate of that fits: what would.
    fn partner(&self, claim: &Claim, domains: &[Mask], supposed: Option<usize>) -> Option<String> {
        let mut others = claim.open(self.domains);
        if others.len() > 2 {
            others = claim.open(domains);
        }
        others.retain(|&unknown| Some(unknown) != supposed);
        let partner = match others[..] {
            [partner] if fact::is_number(self.pieces, partner) && !claim.test.is_wide => partner,
            _ => return None,
        };
        if singles(domains[partner]).any(|bit| self.allows(&[claim], &self.assume(domains, partner, bit))) {
            return None;
        }
        let mut freed = domains.to_vec();
        let fits = |&bit: &Mask| {
            freed[partner] = bit;
            self.look(&freed, |look| look.verdict(&claim.whole) != Some(false))
        };
        let needed: Mask = singles(fact::full_domain(self.pieces, partner)).filter(fits).sum();
        let (name, values) =
            (words::name(self.pieces, partner), |mask| words::values(self.pieces, partner, mask, "or"));
        let is_seen =
            |unknown: &usize| self.houses.iter().any(|it| it.cells.contains(unknown) && it.cells.contains(&partner));
        let repeated = supposed.filter(is_seen).map_or(0, |unknown| domains[unknown]) & needed;
        match needed {
            0 if matches!(claim.test.operator, Operator::Compare(_))
                && self.look(domains, |look| claim.fails(look)) =>
            {
                None
            }
            0 => Some(format!("no value of {name} would fit")),
            _ if needed & domains[partner] != 0 || needed.count_ones() > 6 => None,
            _ if needed == repeated => Some(format!("{name} would have to be {} too", values(needed))),
            _ => Some(format!("{name} would have to be {}, which it cannot", values(needed))),
        }
    }
}
