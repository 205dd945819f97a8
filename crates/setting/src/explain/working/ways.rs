//! The few ways in which some claims can be met.

use super::look::Look;
use super::notation::Notation;
use super::problem::{Claim, Problem};
use super::values::signed;
use crate::fact::{self, Fact, singles};
use crate::search::{self, End, Limit};
use crate::words::{self, list};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Lit, Mask, Solver, Var};
use ninefold_lang::Lowered;
use ninefold_lang::formula::Operator;
use ninefold_syntax::program::Comparison;

const MOST_OPEN: usize = 10;
/// A longer sum in one house is not tried in every order.
const MOST_PERMUTED: usize = 4;
const MOST_WAYS: usize = 6000;
const MOST_ROWS: usize = 10;
const ENGINE_WORK: u64 = 3_000_000;

/// Ways that are told as one sentence.
pub struct Table {
    pub text: String,
    pub rows: usize,
    /// What a reader can see from it.
    pub shown: Vec<Fact>,
    /// How much trouble it is to see that no way is missing.
    pub trouble: usize,
}

/// For each open unknown, a bit.
type Way = Vec<Mask>;

impl Problem<'_> {
    /// Tables of all the ways to meet these claims: cell by cell, and with digits that can swap taken in any order.
    /// If one `is_needed` and the formulas do not give the ways, an engine does.
    pub fn tables(&self, used: &[usize], facts: &[Fact], is_needed: bool) -> Vec<Table> {
        let claims = Vec::from_iter(used.iter().map(|&index| &self.claims[index]));
        let hidden = claims
            .iter()
            .filter(|claim| claim.test.is_wide)
            .filter_map(|claim| claim.piece)
            .flat_map(|it| &self.pieces.list[it].scope);
        let hidden = hidden.copied().filter(|&unknown| !self.domains[unknown].is_power_of_two());
        let open = crate::sorted(claims.iter().flat_map(|claim| claim.open(self.domains)).chain(hidden));
        let is_plain =
            (1..=MOST_OPEN).contains(&open.len()) && open.iter().all(|&unknown| fact::is_number(self.pieces, unknown));
        let mut ways = Vec::new();
        if !is_plain || facts.is_empty() {
            return Vec::new();
        }
        if let Some(sets) = self.digit_sets(&claims, &open).filter(|_| open.len() > MOST_PERMUTED) {
            return Vec::from_iter(self.table(&claims, &open, &sets, &vec![0; open.len()], facts));
        }
        if self.gather(&claims, &open, 0, self.domains, &mut ways).is_none() {
            ways = is_needed.then(|| self.ways_by_engine(&claims, &open)).flatten().unwrap_or_default();
        }
        if ways.is_empty() {
            return Vec::new();
        }
        let alone = Vec::from_iter(0..open.len());
        let mut groups = alone.clone();
        for (a, b) in (0..open.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let swaps = |way: &Way| {
                let mut domains = self.filled(&open, way);
                domains.swap(open[a], open[b]);
                self.look(&domains, |look| claims.iter().all(|claim| look.verdict(&claim.whole) != Some(false)))
            };
            let is_alike = self.pieces.unknowns[open[a]].values == self.pieces.unknowns[open[b]].values;
            if groups[b] == b && groups[a] == a && is_alike && ways.iter().step_by(ways.len().div_ceil(24)).all(swaps) {
                groups[b] = a;
            }
        }
        let groupings = if groups == alone { vec![alone] } else { vec![alone, groups] };
        groupings.iter().filter_map(|groups| self.table(&claims, &open, &ways, groups, facts)).collect()
    }

    /// For a plain sum whose open cells share a house, the sets of their candidates that make it, each in rising order.
    fn digit_sets(&self, claims: &[&Claim], open: &[usize]) -> Option<Vec<Way>> {
        let [claim] = claims else { return None };
        let [sum, total] = &claim.test.parts[..] else { return None };
        let digits = open.iter().fold(0, |all, &cell| all | self.domains[cell]);
        let is_plain = claim.test.operator == Operator::Compare(Comparison::Equal)
            && (sum.operator == Operator::Sum && total.constant().is_some() && claim.guard.constant().is_some())
            && (sum.parts.iter().all(|term| term.unknown().is_some()) && sum.parts.len() == sum.scope.len())
            && self.houses.iter().any(|house| open.iter().all(|cell| house.cells.contains(cell)))
            && (digits.count_ones() <= 12 && open.iter().all(|&cell| fact::blank(self.pieces, cell) == 0));
        let subsets = std::iter::successors(Some(digits), |&set| (set != 0).then(|| (set - 1) & digits));
        let fits = |&set: &Mask| {
            set.count_ones() as usize == open.len() && open.iter().all(|&cell| self.domains[cell] & set != 0)
        };
        let ways = subsets.filter(fits).map(|set| Way::from_iter(singles(set)));
        let ways =
            ways.filter(|way| self.look(&self.filled(open, way), |look| look.verdict(&claim.test)) == Some(true));
        is_plain.then(|| Vec::from_iter(ways)).filter(|ways| !ways.is_empty())
    }

    fn gather(
        &self,
        claims: &[&Claim],
        open: &[usize],
        depth: usize,
        domains: &[Mask],
        ways: &mut Vec<Way>,
    ) -> Option<()> {
        let Some(&unknown) = open.get(depth) else {
            // A way that only may be one would be false working.
            let is_met = self.look(domains, |look| {
                claims.iter().all(|it| look.verdict(&it.test) == Some(true) || look.verdict(&it.guard) == Some(false))
            });
            ways.push(open.iter().map(|&unknown| domains[unknown]).collect());
            return (is_met && ways.len() <= MOST_WAYS).then_some(());
        };
        for domains in singles(domains[unknown]).map(|bit| self.assume(domains, unknown, bit)) {
            if self.allows(claims, &domains) {
                self.gather(claims, open, depth + 1, &domains, ways).filter(|()| self.work.get() > 0)?;
            }
        }
        Some(())
    }

    fn ways_by_engine(&self, claims: &[&Claim], open: &[usize]) -> Option<Vec<Way>> {
        let used = crate::sorted(claims.iter().map(|claim| claim.piece).collect::<Option<Vec<usize>>>()?);
        let Lowered { mut model, vars, .. } = self.pieces.lower(&used, &[]).ok()?;
        let var = |unknown: &usize| vars.iter().find(|entry| entry.0 == *unknown).map(|entry| entry.1);
        vars.iter().for_each(|&(unknown, var)| model.restrict(var.within(self.domains[unknown])));
        for house in &self.houses {
            let filled = house.cells.iter().filter(|&&cell| fact::blank(self.pieces, cell) & self.domains[cell] == 0);
            model.post(Lit::TRUE, Constraint::Distinct(filled.filter_map(var).collect()));
        }
        let (shown, mut ways): (Vec<Var>, Vec<Way>) = (open.iter().map(var).collect::<Option<_>>()?, Vec::new());
        let limit = Limit { work: ENGINE_WORK, stop: &|| false };
        let end = search::each(&mut Solver::new(model, &shown), &[], limit, |solution| {
            ways.push(shown.iter().map(|&var| 1 << solution.bit(var)).collect());
            search::break_if(ways.len() > MOST_WAYS)
        });
        (end == End::Exhausted).then_some(ways)
    }

    fn filled(&self, open: &[usize], way: &Way) -> Vec<Mask> {
        let mut domains = self.domains.to_vec();
        open.iter().zip(way).for_each(|(&unknown, &bit)| domains[unknown] = bit);
        domains
    }

    /// `groups` has, for each open unknown, the first of those that it may swap with.
    fn table(
        &self,
        claims: &[&Claim],
        open: &[usize],
        ways: &[Way],
        groups: &[usize],
        facts: &[Fact],
    ) -> Option<Table> {
        let members = |group: usize| (0..open.len()).filter(move |&at| groups[at] == group);
        let in_order = |way: &Way| {
            let mut sorted = way.clone();
            for group in 0..open.len() {
                let mut bits = Vec::from_iter(members(group).map(|at| way[at]));
                bits.sort_unstable();
                members(group).zip(bits).for_each(|(at, bit)| sorted[at] = bit);
            }
            sorted
        };
        let rows = crate::sorted(ways.iter().map(in_order));
        let held = |row: &Way, at: usize| members(groups[at]).fold(0, |all, at| all | row[at]);
        let mut remarks = IndexMap::<usize, Mask>::new();
        let mut shown = |fact: &Fact| match open.iter().position(|&unknown| unknown == fact.unknown) {
            Some(at) => Some(Fact::new(fact.unknown, rows.iter().fold(0, |all, row| all | held(row, at)))),
            None => {
                let lost = self.domains[fact.unknown] & !fact.mask;
                let is_taken = |cells: &Vec<usize>, row: &Way| {
                    let inside = (0..open.len()).filter(|&at| members(groups[at]).all(|it| cells.contains(&open[it])));
                    lost & !inside.fold(0, |all, at| all | row[at]) == 0
                };
                let house = self.houses.iter().position(|it| {
                    it.cells.contains(&fact.unknown) && rows.iter().all(|row| is_taken(&it.cells, row))
                })?;
                *remarks.entry(house).or_default() |= lost;
                Some(*fact)
            }
        };
        let shown: Vec<Fact> = facts.iter().filter_map(&mut shown).collect();
        let spread = rows.len();
        let is_ordered = groups.iter().copied().eq(0..open.len());
        let (mut text, count) = match self.as_sums(claims, open, &rows, is_ordered) {
            Some(text) => (text, rows.len()),
            None if open.len() == 1 => return None,
            None => self.as_rows(open, rows, groups),
        };
        for (&house, &digits) in &remarks {
            let digits = words::values(self.pieces, open[0], digits, "and");
            text += &format!(
                " {} puts {digits} there in {}.",
                if count == 1 { "That" } else { "Each" },
                self.houses[house].name
            );
        }
        let choices: f64 = open.iter().map(|&unknown| f64::from(self.domains[unknown].count_ones())).product();
        let columns = (0..open.len()).filter(|&at| groups[at] == at).count();
        let trouble =
            (choices as u64).ilog2() as usize * (columns.saturating_sub(1) + claims.len().min(3) - 1).min(5).pow(2) * 4
                + 60 * (claims.len() - 1);
        (count <= MOST_ROWS).then_some(Table { text, rows: spread, shown, trouble })
    }

    /// The rows of one equation in plain arithmetic, each with its numbers put in.
    fn as_sums(&self, claims: &[&Claim], open: &[usize], rows: &[Way], is_ordered: bool) -> Option<String> {
        use Operator::*;
        let [claim] = claims else { return None };
        let is_hidden = |part: &super::part::Part| {
            part.is_amount(self.pieces)
                || !matches!(
                    part.operator,
                    Constant(_)
                        | Unknown(_)
                        | Named(_)
                        | Compare(_)
                        | Sum
                        | Negate
                        | Product
                        | Quotient
                        | Remainder
                        | Power
                        | Abs
                        | Over
                )
        };
        let is_bare = claim.test.parts.iter().all(|side| side.bare().parts.is_empty());
        if rows.len() > MOST_ROWS
            || claim.test.operator != Compare(Comparison::Equal)
            || claim.test.has(&is_hidden)
            || is_bare
            || claim.guard.scope.iter().any(|it| open.contains(it))
        {
            return None;
        }
        let total = claim.test.parts[1].constant();
        let row = |row: &Way| {
            let domains = self.filled(open, row);
            let look = Look::new(self.pieces, &domains);
            if total.is_some() {
                Notation::filled(&look).number(&claim.test.parts[0])
            } else {
                Notation::filled(&look).as_written(&claim.test, true)
            }
        };
        let sums = list(rows.iter().map(row).collect::<Option<Vec<_>>>()?, "or");
        let order = if is_ordered { "" } else { ", in some order" };
        Some(match total {
            Some(total) if rows.len() == 1 && is_ordered => format!("That works only as {sums} = {}.", signed(total)),
            Some(total) => format!("That can make {} only as {sums}{order}.", signed(total)),
            None => format!("That works only as {sums}{order}."),
        })
    }

    /// The rows as lists of values, and how many there are once those that differ in one place are joined.
    fn as_rows(&self, open: &[usize], rows: Vec<Way>, groups: &[usize]) -> (String, usize) {
        let members = |group: usize| Vec::from_iter((0..open.len()).filter(|&at| groups[at] == group));
        let columns = Vec::from_iter((0..open.len()).map(members).filter(|column| !column.is_empty()));
        let joined = |at: usize| {
            let mut joined = IndexMap::<Way, Mask>::new();
            rows.iter()
                .for_each(|row| *joined.entry([&row[..at], &[0], &row[at + 1..]].concat()).or_default() |= row[at]);
            Vec::from_iter(joined.into_iter().map(|(row, mask)| [&row[..at], &[mask], &row[at + 1..]].concat()))
        };
        let options =
            columns.iter().rev().filter(|column| column.len() == 1 && rows.len() > 3).map(|column| joined(column[0]));
        let rows = options.min_by_key(Vec::len).unwrap_or(rows);
        let tuple = |entry: &dyn Fn(usize) -> String| {
            let column = |column: &Vec<usize>| match Vec::from_iter(column.iter().map(|&at| entry(at))).join(", ") {
                entries if column.len() > 1 => format!("{{{entries}}}"),
                entry => entry,
            };
            let entries = Vec::from_iter(columns.iter().map(column)).join(", ");
            if columns.len() > 1 { format!("({entries})") } else { entries }
        };
        let values = |at: usize, mask| {
            Vec::from_iter(singles(mask).map(|bit| words::values(self.pieces, open[at], bit, "or"))).join("/")
        };
        let told = list(rows.iter().take(MOST_ROWS).map(|row| tuple(&|at| values(at, row[at]))), "or");
        let order = match columns.len() {
            count if count == open.len() => "",
            1 => ", in some order",
            _ => ", with each set in braces in some order",
        };
        (format!("So {} can only be {told}{order}.", tuple(&|at| words::name(self.pieces, open[at]))), rows.len())
    }
}
