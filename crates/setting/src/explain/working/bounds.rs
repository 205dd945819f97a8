//! The least and the most that a formula can be, and the sum that shows it.

use super::look::Look;
use super::notation::Notation;
use super::part::Part;
use super::problem::Claim;
use super::problem::Problem;
use super::values::Values;
use crate::fact::{self, singles};
use crate::words::{self, list, signed};
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator::*;
use ninefold_syntax::program::Comparison;

/// The digits that give a bound are shown for no more open unknowns, and no more are kept apart in one house.
const MOST_SHOWN: usize = 12;
const MOST_APART: usize = 9;

impl Problem<'_> {
    /// A bound of a formula, after the sum that gives it if there is one to show.
    pub fn worked(&self, part: &Part, bound: i64, is_high: bool, domains: &[Mask]) -> String {
        let is_picked = part.summands(1).iter().any(|term| term.0.operator == Cases && term.0.table.is_none());
        let picked = is_picked.then(|| part.pruned(&Look::new(self.pieces, domains)));
        let (part, number) = (picked.as_ref().unwrap_or(part), signed(bound));
        let is_loose = Look::new(self.pieces, domains).values(part).end(is_high) == bound;
        let tight = (!is_loose).then(|| self.without_repeats(part, domains, is_high)).flatten();
        let look = Look::new(self.pieces, tight.as_deref().unwrap_or(domains));
        let (terms, end) = (part.summands(1), |part: &Part| look.values(part).end(is_high));
        let part = part.bare();
        if part.operator == Count {
            let counted = part.parts.iter().filter(|test| end(test) == 1).map(|test| self.place(test));
            let counted: Option<Vec<String>> = counted.collect();
            let counted = counted.filter(|all| (1..=12).contains(&all.len()));
            return counted.map_or(number.clone(), |all| format!("{number} ({})", list(all, "and")));
        }
        if let Some(cells) = self.all_different(part, domains).filter(|cells| !is_high && cells.len() as i64 == bound) {
            return format!("{number} ({} all differ)", words::names(self.pieces, &cells, "and"));
        }
        let term = |&(term, sign): &(&Part, i64)| {
            let end = sign * look.values(term).end(is_high == (sign > 0));
            let cell = term.parts.last().and_then(Part::unknown).filter(|_| matches!(term.operator, When(_)));
            (end, signed(end) + &cell.map(|cell| format!(" in {}", words::name(self.pieces, cell))).unwrap_or_default())
        };
        let terms = Vec::from_iter(terms.iter().map(term).filter(|term| term.0 != 0));
        let sum = match self.witness(part, bound, is_high, look.domains) {
            Some(witness) => Notation::filled(&Look::new(self.pieces, &witness)).number(part),
            None if terms.len() <= 30 && terms.iter().map(|term| term.0).sum::<i64>() == bound => {
                Some(Vec::from_iter(terms.into_iter().map(|term| term.1)).join(" + ").replace("+ −", "− "))
            }
            None => None,
        };
        sum.filter(|sum| *sum != number && !sum.is_empty() && sum.len() < 400)
            .map_or(number.clone(), |sum| format!("{sum} = {number}"))
    }

    /// What makes up a sum with a few open terms, as in " (3 + 4 = 7 so far; plus 0 or 3 from r1c1)".
    pub fn addends(&self, part: &Part, look: &Look) -> Option<String> {
        let terms = Some(&part.bare().parts).filter(|_| part.bare().operator == Sum)?;
        let (known, open): (Vec<&Part>, Vec<&Part>) =
            terms.iter().partition(|term| look.values(term).single().is_some());
        let addend = |term: &&Part| {
            let cells = Vec::from_iter(term.scope.iter().copied().filter(|&it| fact::is_number(self.pieces, it)));
            let [cell] = cells[..] else { return None };
            Some(format!("{} from {}", look.values(term).words()?, words::name(self.pieces, cell)))
        };
        let known = Vec::from_iter(known.iter().map(|term| look.values(term).min).filter(|&value| value != 0));
        let sum = Vec::from_iter(known.iter().copied().map(signed)).join(" + ").replace("+ −", "− ");
        let total = if known.len() > 1 { format!(" = {}", signed(known.iter().sum())) } else { String::new() };
        let certain = (!known.is_empty()).then(|| Some(format!("{sum}{total} so far")));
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
        let items = Some(&part.parts).filter(|items| part.operator == CountDistinct && items.len() <= MOST_APART)?;
        let differ = |a: usize, b: usize| {
            domains[a] & domains[b] == 0
                || a != b && self.houses.iter().any(|it| it.cells.contains(&a) && it.cells.contains(&b))
        };
        let mut groups = vec![Vec::new()];
        for cell in items.iter().filter_map(Part::unknown) {
            let open = groups.iter().filter(|group| group.iter().all(|&other| differ(cell, other)));
            groups.extend(Vec::from_iter(open.map(|group| [&group[..], &[cell]].concat())));
        }
        self.charge(10 * groups.len());
        groups.into_iter().max_by_key(Vec::len)
    }

    /// Domains on which a formula is just its bound. Where a total is known not to be 0, no one term of it must score.
    fn witness(&self, part: &Part, bound: i64, is_high: bool, domains: &[Mask]) -> Option<Vec<Mask>> {
        let open = Vec::from_iter(part.scope.iter().copied().filter(|&it| !domains[it].is_power_of_two()));
        let look = Look::new(self.pieces, domains);
        let is_raised = |part: &Part| {
            part.barred.is_some() && look.values(&Part { barred: None, ..part.clone() }).min != look.values(part).min
        };
        let is_listed = |part: &Part| part.table.is_none() && matches!(part.operator, When(_));
        (open.len() <= MOST_SHOWN && !part.is_wide && !part.has(&is_raised) && !part.has(&is_listed)).then_some(())?;
        let mut domains = domains.to_vec();
        for unknown in open {
            // Of equally good digits, a reader expects the lowest in a least, and the highest in a most.
            let mut bits = Vec::from_iter(singles(domains[unknown]));
            bits.sort_by_key(|&bit| if is_high { !bit } else { bit });
            bits.into_iter().find(|&bit| {
                domains[unknown] = bit;
                Look::new(self.pieces, &domains).values(part).end(is_high) == bound
            })?;
        }
        (Look::new(self.pieces, &domains).values(part).single() == Some(bound)).then_some(domains)
    }

    /// If a comparison fails because digits cannot repeat, the values of its sides.
    pub fn sides_apart(&self, claim: &Claim, domains: &[Mask]) -> Option<[Values; 2]> {
        let (&Compare(comparison), [left, right]) = (&claim.test.operator, &claim.test.parts[..]) else { return None };
        (!left.is_test && !self.houses.is_empty() && claim.test.scope.len() > 2).then_some(())?;
        let (sides, loose) = ([left, right], self.look(domains, |look| [left, right].map(|side| look.values(side))));
        [[0, 1], [1, 0]].into_iter().filter(|_| loose.iter().all(|side| !side.is_empty())).find_map(|[low, high]| {
            let gap = match (comparison, low) {
                (Comparison::Equal, _) | (Comparison::GreaterOrEqual, 0) | (Comparison::LessOrEqual, 1) => 1,
                (Comparison::Greater, 0) | (Comparison::Less, 1) => 0,
                _ => return None,
            };
            let mut tight = loose;
            tight[high] =
                Values::range(self.extreme(sides[high], domains, false).max(loose[high].min), loose[high].max);
            tight[low] = Values::range(loose[low].min, self.extreme(sides[low], domains, true).min(loose[low].max));
            (tight.iter().all(|side| !side.is_empty()) && tight[low].max + gap <= tight[high].min).then_some(tight)
        })
    }

    /// The most or the least that a formula can be with no repeat, or a looser bound.
    fn extreme(&self, part: &Part, domains: &[Mask], is_high: bool) -> i64 {
        if let Some(cells) = self.all_different(part.bare(), domains).filter(|_| !is_high) {
            return cells.len() as i64;
        }
        let tight = self.without_repeats(part, domains, is_high);
        self.look(tight.as_deref().unwrap_or(domains), |look| look.values(part).end(is_high))
    }

    /// Domains on which the terms of a sum that share a house are the best that they can be together. Each cell is taken
    /// with one house only, so that a reader can check the houses one at a time.
    fn without_repeats(&self, part: &Part, domains: &[Mask], is_high: bool) -> Option<Vec<Mask>> {
        let terms = Some(part.summands(if is_high { 1 } else { -1 })).filter(|terms| terms.len() > 1)?;
        let mut domains = self.struck(domains, &part.scope);
        let is_open =
            |unknown: &&usize| !domains[**unknown].is_power_of_two() && fact::is_number(self.pieces, **unknown);
        let is_free = |&cell: &usize| {
            let mut own = terms.iter().filter(|term| term.0.scope.contains(&cell));
            domains[cell] & fact::blank(self.pieces, cell) == 0
                && own.all(|term| term.0.barred.is_none() && term.0.scope.iter().filter(is_open).count() == 1)
        };
        let mut free = Vec::from_iter(part.scope.iter().filter(is_open).copied().filter(is_free));
        let shared = |free: &[usize]| {
            let inside = self
                .houses
                .iter()
                .map(|it| Vec::from_iter(free.iter().copied().filter(|cell| it.cells.contains(cell))));
            inside.filter(|cells| (2..=MOST_APART).contains(&cells.len())).rev().max_by_key(Vec::len)
        };
        while let Some(cells) = shared(&free) {
            free.retain(|cell| !cells.contains(cell));
            let mut gains = |&cell: &usize| {
                let domain = domains[cell];
                let gain = |bit: Mask| {
                    domains[cell] = bit;
                    let own = terms.iter().filter(|term| term.0.scope.contains(&cell));
                    (bit, self.look(&domains, |look| own.map(|it| it.1 * look.values(it.0).end(it.1 > 0)).sum()))
                };
                let gains = Vec::from_iter(singles(domain).map(gain));
                domains[cell] = domain;
                gains
            };
            let gains = Vec::from_iter(cells.iter().map(&mut gains));
            self.charge(gains.iter().map(Vec::len).sum::<usize>() << cells.len() >> 3);
            cells.iter().zip(best_apart(&gains)?).for_each(|(&cell, bit)| domains[cell] = bit);
        }
        Some(domains)
    }
}

/// For each cell one of its bits, all different, that gain the most together.
fn best_apart(gains: &[Vec<(Mask, i64)>]) -> Option<Vec<Mask>> {
    let digits = Vec::from_iter(singles(gains.iter().flatten().fold(0, |all, gain| all | gain.0)));
    let gain = |cell: usize, digit: Mask| gains[cell].iter().find(|gain| gain.0 == digit).map(|gain| gain.1);
    // For the digits so far and each set of cells that they fill, the best total and the cell that has the last digit.
    let mut best = vec![vec![None::<(i64, Option<usize>)>; 1 << gains.len()]];
    best[0][0] = Some((0, None));
    for &digit in &digits {
        let before = &best[best.len() - 1];
        let mut after = Vec::from_iter(before.iter().map(|entry| entry.map(|entry| (entry.0, None))));
        for (cell, gain) in (0..gains.len()).filter_map(|cell| Some((cell, gain(cell, digit)?))) {
            for set in (0..before.len()).filter(|set| set >> cell & 1 == 0) {
                let total = before[set].map(|entry| (entry.0.saturating_add(gain), Some(cell)));
                after[set | 1 << cell] = after[set | 1 << cell].max(total);
            }
        }
        best.push(after);
    }
    let (mut set, mut chosen) = ((1 << gains.len()) - 1, vec![0; gains.len()]);
    for (&digit, best) in digits.iter().zip(&best[1..]).rev() {
        if let Some(cell) = best[set]?.1 {
            (chosen[cell], set) = (digit, set & !(1 << cell));
        }
    }
    Some(chosen)
}
