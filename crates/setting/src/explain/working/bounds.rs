//! The least and the most that a formula can be, and the sum that shows it.

use super::look::Look;
use super::notation::Notation;
use super::part::Part;
use super::problem::Problem;
use super::values::signed;
use crate::fact::{self, singles};
use crate::words::{self, list};
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator::*;

/// The least or the most of a formula is searched for only if it has no more open unknowns.
const MOST_SEARCHED: usize = 9;
const SEARCH_WORK: u64 = 40_000;

impl Problem<'_> {
    /// A bound of a formula, after the sum that gives it if there is one to show.
    pub fn worked(&self, part: &Part, bound: i64, is_high: bool, look: &Look, domains: &[Mask]) -> String {
        let (part, number) = (part.bare(), signed(bound));
        let end = |part: &Part| if is_high { look.values(part).max } else { look.values(part).min };
        if part.operator == Count {
            let counted = part.parts.iter().filter(|test| end(test) == 1).map(|test| self.place(test));
            let counted: Option<Vec<String>> = counted.collect();
            let counted = counted.filter(|all| (1..=12).contains(&all.len()));
            return counted.map_or(number.clone(), |all| format!("{number} ({})", list(all, "and")));
        }
        if let Some(cells) = self.all_different(part, domains).filter(|cells| !is_high && cells.len() as i64 == bound) {
            return format!("{number} ({} all differ)", words::names(self.pieces, &cells, "and"));
        }
        let found = self.extreme(part, domains, is_high).filter(|found| found.0 == bound).and_then(|found| found.1);
        let sum = match found {
            Some(witness) => Notation::filled(&Look::new(self.pieces, &witness)).number(part),
            None if part.operator == Sum && part.parts.iter().map(end).sum::<i64>() == bound => {
                let term = |term: &Part| match (&term.operator, term.parts.last().and_then(Part::unknown)) {
                    (When(_), Some(cell)) => format!("{} in {}", signed(end(term)), words::name(self.pieces, cell)),
                    _ => signed(end(term)),
                };
                let terms = Vec::from_iter(part.parts.iter().filter(|term| end(term) != 0).map(term));
                (terms.len() <= 30).then(|| terms.join(" + ").replace("+ −", "− "))
            }
            None => None,
        };
        sum.filter(|sum| *sum != number && !sum.is_empty() && sum.len() < 400)
            .map_or(number.clone(), |sum| format!("{sum} = {number}"))
    }

    /// What makes up a sum with a few open terms, as in " (7 that is certain; plus 0 or 3 from r1c1)".
    pub fn addends(&self, part: &Part, look: &Look) -> Option<String> {
        let terms = Some(&part.bare().parts).filter(|_| part.bare().operator == Sum)?;
        let (known, open): (Vec<&Part>, Vec<&Part>) =
            terms.iter().partition(|term| look.values(term).single().is_some());
        let addend = |term: &&Part| {
            let cells = Vec::from_iter(term.scope.iter().copied().filter(|&it| fact::is_number(self.pieces, it)));
            let [cell] = cells[..] else { return None };
            Some(format!("{} from {}", look.values(term).words()?, words::name(self.pieces, cell)))
        };
        let certain: i64 = known.iter().map(|term| look.values(term).min).sum();
        let certain = (certain != 0).then(|| Some(format!("{} that is certain", signed(certain))));
        let told: Vec<String> = certain.into_iter().chain(open.iter().map(addend)).collect::<Option<_>>()?;
        (2..=8).contains(&told.len()).then(|| format!(" ({})", told.join("; plus ")))
    }

    /// The cell or the edge that a test is about.
    fn place(&self, test: &Part) -> Option<String> {
        let text = Notation::new(self.pieces).test(test, true)?;
        text.split(' ')
            .next()
            .filter(|word| word.starts_with('r') && word.ends_with(|c: char| c.is_ascii_digit()))
            .map(String::from)
    }

    /// If a formula counts the different digits of a few cells, the most of those that are seen to differ from each other.
    fn all_different(&self, part: &Part, domains: &[Mask]) -> Option<Vec<usize>> {
        let items = Some(&part.parts).filter(|items| part.operator == CountDistinct && items.len() <= MOST_SEARCHED)?;
        let differ = |a: usize, b: usize| {
            domains[a] & domains[b] == 0
                || a != b && self.houses.iter().any(|it| it.cells.contains(&a) && it.cells.contains(&b))
        };
        let mut groups = vec![Vec::new()];
        for cell in items.iter().filter_map(Part::unknown) {
            let open = groups.iter().filter(|group| group.iter().all(|&other| differ(cell, other)));
            groups.extend(Vec::from_iter(open.map(|group| [&group[..], &[cell]].concat())));
        }
        self.work.set(self.work.get().saturating_sub(10 * groups.len() as u64));
        groups.into_iter().max_by_key(Vec::len)
    }

    /// How much a sum's bound overreaches, in that its digits in one house cannot all be the highest, or the lowest.
    fn shortfall(&self, part: &Part, domains: &[Mask], is_high: bool) -> i64 {
        if let Some(cells) = self.all_different(part, domains).filter(|_| !is_high) {
            return (cells.len() as i64 - Look::new(self.pieces, domains).values(part).min).max(0);
        }
        let terms = part.terms(1);
        let in_house = |house: &super::House| {
            let cells = terms.iter().filter(|term| term.1 == 1).filter_map(|term| term.0.unknown());
            let cells =
                crate::sorted(cells.filter(|cell| house.cells.contains(cell) && fact::blank(self.pieces, *cell) == 0));
            let best = |mask: Mask, count: usize| {
                let digits = fact::values(self.pieces, house.cells[0], mask).into_iter();
                if is_high { digits.rev().take(count).sum::<i64>() } else { -digits.take(count).sum::<i64>() }
            };
            let (alone, all) = (
                cells.iter().map(|&cell| best(domains[cell], 1)).sum::<i64>(),
                cells.iter().fold(0, |all, &cell| all | domains[cell]),
            );
            if all.count_ones() as usize >= cells.len() { (alone - best(all, cells.len())).max(0) } else { 0 }
        };
        self.houses.iter().filter(|_| terms.len() > 3).map(in_house).max().unwrap_or(0)
    }

    /// The most or the least that a formula can be with no repeat, and domains for which it is just that. If those are
    /// not found soon, it is a looser bound.
    pub fn extreme(&self, part: &Part, domains: &[Mask], is_high: bool) -> Option<(i64, Option<Vec<Mask>>)> {
        let sign = if is_high { 1 } else { -1 };
        let hope = |domains: &[Mask]| {
            let values = self.look(domains, |look| look.values(part));
            let hope = if is_high { values.max } else { -values.min };
            (!values.is_empty() && part.scope.iter().all(|&unknown| domains[unknown] != 0))
                .then(|| hope - self.shortfall(part, domains, is_high))
        };
        let mut open = Vec::from_iter(part.scope.iter().copied().filter(|&it| !domains[it].is_power_of_two()));
        open.sort_by_key(|&unknown| fact::is_number(self.pieces, unknown));
        let (loose, floor) = (hope(domains)?, self.work.get().saturating_sub(SEARCH_WORK));
        let (mut best, mut waiting) = (None::<(i64, Vec<Mask>)>, vec![(loose, domains.to_vec(), 0)]);
        while let Some((most, domains, depth)) = waiting.pop() {
            if part.is_wide || open.len() > MOST_SEARCHED || self.work.get() <= floor {
                return Some((sign * loose, None));
            }
            match open.get(depth) {
                _ if best.as_ref().is_some_and(|best| best.0 >= most) => {}
                None => best = Some((most, domains)),
                Some(&unknown) => {
                    let (start, tried) =
                        (waiting.len(), singles(domains[unknown]).map(|bit| self.assume(&domains, unknown, bit)));
                    waiting.extend(tried.filter_map(|domains| Some((hope(&domains)?, domains, depth + 1))));
                    // Of equally good digits, a reader expects the lowest in a least, and the highest in a most.
                    waiting[start..].sort_by_key(|next| (next.0, sign * i64::from(next.1[unknown].ilog2())));
                }
            }
        }
        best.map(|(most, domains)| (sign * most, Some(domains)))
    }
}
