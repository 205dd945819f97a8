//! The few ways in which a claim can be met.

use super::part::Part;
use super::problem::{Claim, Problem};
use crate::fact::{self, Fact, singles};
use crate::search::{self, End, Limit};
use ninefold_engine::{Lit, Mask, Solver, Var};
use ninefold_lang::Lowered;
use ninefold_lang::formula::Operator;
use ninefold_syntax::program::Comparison;

/// How many choices a reader may have to try, to see that no way is missing: as a rule, and when nothing else will do.
pub const EASY_EFFORT: usize = 18;
pub const HARD_EFFORT: usize = 90;
const MOST_ROWS: usize = 8;
const MOST_OPEN: usize = 10;
/// So many values are tried for one table.
const MOST_TRIED: usize = 1500;
const MOST_BY_ENGINE: usize = 500;
const ENGINE_WORK: u64 = 1_000_000;

/// For each open unknown, its bits: just one, except in a layout.
pub type Way = Vec<Mask>;

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    /// Each row has a value for each unknown.
    InOrder,
    /// Unknowns of one group may swap their values.
    AsSets,
    /// Each row has some values for each unknown.
    AsLayouts,
    /// Yeses and noes do not read well in rows.
    Never,
}

pub struct Table {
    pub open: Vec<usize>,
    /// For each of those, the first that it may swap with.
    pub groups: Vec<usize>,
    pub rows: Vec<Way>,
    pub listing: Listing,
    /// How many choices a reader has to try.
    pub effort: usize,
    /// Whether what it rules out is seen without a list.
    pub is_glance: bool,
    /// The values that no way has.
    pub lost: Vec<Fact>,
    /// For each house, the digits that every way puts there, and the other cells of the house.
    pub taken: Vec<(usize, Mask, Vec<usize>)>,
}

impl Table {
    pub fn is_listed(&self, effort: usize) -> bool {
        self.rows.len() <= MOST_ROWS && self.effort <= effort && self.listing != Listing::Never
    }

    pub fn is_easy(&self) -> bool {
        self.effort <= EASY_EFFORT
    }

    pub fn all_lost(&self) -> Vec<Fact> {
        let taken = self.taken.iter().flat_map(|(_, digits, cells)| cells.iter().map(|&cell| Fact::new(cell, *digits)));
        let mut all = indexmap::IndexMap::<usize, Mask>::new();
        self.lost.iter().copied().chain(taken).for_each(|lost| *all.entry(lost.unknown).or_default() |= lost.mask);
        all.into_iter().map(|(unknown, mask)| Fact::new(unknown, mask)).collect()
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.open.len()).filter(move |&at| self.groups[at] == group)
    }
}

impl Problem<'_> {
    /// The ways of a claim that applies, and has these open unknowns.
    pub fn tabulate(&self, index: usize, open: &[usize], domains: &[Mask]) -> Option<Table> {
        let claim = &self.claims[index];
        let is_glance = open.len() <= 2 && claim.is_short();
        let are_numbers = open.iter().all(|&it| fact::is_number(self.pieces, it));
        if open.len() > MOST_OPEN || !is_glance && !are_numbers {
            return None;
        }
        let (domains, alone) = (&self.struck(domains, &claim.scope), Vec::from_iter(0..open.len()));
        let mut sizes = Vec::from_iter(open.iter().map(|&unknown| domains[unknown].count_ones() as usize));
        sizes.sort_unstable();
        // The last unknown is what the others leave.
        let choices = sizes.iter().rev().skip(1).fold(1_usize, |all, &size| all.saturating_mul(size));
        let table =
            |groups, rows, listing, effort| Table { is_glance, ..self.summed_up(open, groups, rows, listing, effort) };
        if let Some(rows) = self.layouts(claim, domains) {
            let (alone, effort) = (Vec::from_iter(0..claim.scope.len()), 2 * rows.len());
            return Some(self.summed_up(&claim.scope, alone, rows, Listing::AsLayouts, effort));
        }
        if let Some(rows) = self.digit_sets(claim, open, domains).filter(|_| choices > EASY_EFFORT) {
            let effort = rows.len() + open.len();
            return Some(table(vec![0; open.len()], rows, Listing::AsSets, effort));
        }
        let is_arithmetic = claim.test.is_arithmetic(self.pieces);
        let most_orders: usize = if is_arithmetic || claim.text.is_none() { (1..=open.len()).product() } else { 1 };
        if choices / most_orders > self.hardest_table.get() && !is_glance {
            return None;
        }
        let groups = self.groups(claim, open, domains);
        let orders = (0..open.len()).map(|at| groups[..=at].iter().filter(|&&group| group == groups[at]).count());
        // Other formulas take longer to try, and a reader does not see at once that their orders are alike.
        let is_quick = is_arithmetic || claim.text.is_none() && groups.iter().all(|&it| it == 0);
        let (orders, choices) =
            (orders.product::<usize>(), choices.saturating_mul(if is_quick || is_glance { 1 } else { 2 }));
        let as_sets_effort = if is_quick { choices / orders } else { choices };
        if as_sets_effort > self.hardest_table.get() && !is_glance {
            return None;
        }
        let listing = if are_numbers { Listing::InOrder } else { Listing::Never };
        let in_order = table(alone, self.ways(&[index], open, domains)?, listing, choices);
        if orders == 1 || !are_numbers || in_order.is_easy() && in_order.rows.len() <= 3 {
            return Some(in_order);
        }
        let sets = crate::sorted(in_order.rows.iter().map(|way| rising(way, &groups)));
        let as_sets = table(groups, sets, Listing::AsSets, as_sets_effort);
        let loses_as_much =
            in_order.lost.iter().zip(&as_sets.lost).all(|(a, b)| (a.mask ^ b.mask) & domains[a.unknown] == 0);
        Some(match in_order.is_listed(EASY_EFFORT) && !loses_as_much {
            true => in_order,
            false if is_glance && !loses_as_much => in_order,
            false => as_sets,
        })
    }

    /// The table of these rows, with what follows from them.
    pub fn summed_up(
        &self,
        open: &[usize],
        groups: Vec<usize>,
        rows: Vec<Way>,
        listing: Listing,
        effort: usize,
    ) -> Table {
        let (lost, taken) = Default::default();
        let mut table = Table { open: open.to_vec(), groups, rows, listing, effort, is_glance: false, lost, taken };
        let held = |at: usize| {
            table.rows.iter().flat_map(|row| table.members(table.groups[at]).map(|at| row[at])).fold(0, |a, b| a | b)
        };
        let lost = Vec::from_iter((0..open.len()).map(|at| Fact::new(open[at], !held(at))));
        let taken = |(index, house): (usize, &super::problem::House)| {
            let is_inside = |&at: &usize| table.members(table.groups[at]).all(|it| house.cells.contains(&open[it]));
            let inside = Vec::from_iter((0..open.len()).filter(is_inside));
            let digits =
                |row: &Way| inside.iter().map(|&at| row[at]).filter(|it| it.is_power_of_two()).fold(0, |a, b| a | b);
            let digits =
                table.rows.iter().map(digits).reduce(|a, b| a & b)? & !fact::blank(self.pieces, house.cells[0]);
            let others = house.cells.iter().copied().filter(|cell| inside.iter().all(|&at| open[at] != *cell));
            (digits != 0).then(|| (index, digits, others.collect()))
        };
        let taken = self
            .houses
            .iter()
            .enumerate()
            .filter(|_| (2..=MOST_ROWS).contains(&table.rows.len()) || listing == Listing::AsSets)
            .filter_map(taken)
            .collect();
        (table.lost, table.taken) = (lost, taken);
        table
    }

    /// For each open unknown, the first that plays the same part in the claim.
    fn groups(&self, claim: &Claim, open: &[usize], domains: &[Mask]) -> Vec<usize> {
        let mut groups = Vec::from_iter(0..open.len());
        let test = claim.text.as_ref().map(|_| self.look(domains, |look| claim.test.pruned(look)));
        for (a, b) in (0..open.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let is_alike = self.pieces.unknowns[open[a]].values == self.pieces.unknowns[open[b]].values;
            if groups[b] == b && groups[a] == a && is_alike {
                self.charge(claim.scope.len() * 8);
                let both = [open[a], open[b]];
                let is_symmetric = match &test {
                    Some(test) => test.is_symmetric_in(both),
                    None => *claim.swaps.borrow_mut().entry(both).or_insert_with(|| claim.whole.is_symmetric_in(both)),
                };
                groups[b] = if is_symmetric { a } else { b };
            }
        }
        groups
    }

    /// For a plain sum whose open cells share a house, the sets of their candidates that make it, each in rising order.
    fn digit_sets(&self, claim: &Claim, open: &[usize], domains: &[Mask]) -> Option<Vec<Way>> {
        let digits = open.iter().fold(0, |all, &cell| all | domains[cell]);
        let is_shared = self.houses.iter().any(|house| open.iter().all(|cell| house.cells.contains(cell)));
        let is_small = digits.count_ones() <= 12 && digits & fact::blank(self.pieces, open[0]) == 0;
        let test = (is_shared && is_small).then(|| self.look(domains, |look| claim.test.pruned(look)))?;
        let (terms, total) = self.look(domains, |look| test.open_terms(look))?;
        let cells: Vec<usize> = terms.iter().map(|term| term.unknown()).collect::<Option<_>>()?;
        (cells.len() == open.len() && crate::sorted(cells) == open).then_some(())?;
        self.charge(1 << digits.count_ones() >> 3);
        let values = &self.pieces.unknowns[open[0]].values;
        let fits = |&set: &Mask| {
            set.count_ones() as usize == open.len()
                && ninefold_engine::bits(set).map(|bit| values[bit as usize]).sum::<i64>() == total
                && open.iter().all(|&cell| domains[cell] & set != 0)
        };
        let subsets = std::iter::successors(Some(digits), |&set| (set != 0).then(|| (set - 1) & digits));
        Some(crate::sorted(subsets.filter(fits).map(|set| Way::from_iter(singles(set)))))
    }

    /// If a claim is a choice of layouts, those in which each cell has a candidate and each digit has a place.
    fn layouts(&self, claim: &Claim, domains: &[Mask]) -> Option<Vec<Way>> {
        let layouts = claim.layouts.as_ref()?;
        let house = self.houses.iter().find(|house| claim.scope.iter().all(|cell| house.cells.contains(cell)));
        let fits = |layout: &&Way| {
            let cells = || claim.scope.iter().map(|&cell| domains[cell]).zip(layout.iter().copied());
            let has_room = |digits: Mask| {
                let own = || cells().filter(|cell| cell.1 == digits);
                own().fold(0, |all, cell| all | cell.0 & digits).count_ones() as usize >= own().count()
            };
            cells().all(|cell| cell.0 & cell.1 != 0) && (house.is_none() || layout.iter().copied().all(has_room))
        };
        self.charge(layouts.len());
        // A digit that has its own cell is not in the others.
        let row = |layout: &Way| {
            let placed = layout.iter().filter(|it| it.is_power_of_two() && house.is_some()).fold(0, |a, b| a | b);
            Way::from_iter(
                layout.iter().map(|&digits| if digits.is_power_of_two() { digits } else { digits & !placed }),
            )
        };
        Some(crate::sorted(layouts.iter().filter(fits).map(row).filter(|row| fits(&row))))
    }

    /// All the ways to meet these claims together, unless that takes too long.
    pub fn ways(&self, claims: &[usize], open: &[usize], domains: &[Mask]) -> Option<Vec<Way>> {
        let claims = Vec::from_iter(claims.iter().map(|&index| &self.claims[index]));
        let mut order = open.to_vec();
        order.sort_by_key(|&unknown| domains[unknown].count_ones());
        let (mut ways, mut waiting, mut tried) = (Vec::new(), vec![(domains.to_vec(), 0)], 0);
        while let Some((domains, depth)) = waiting.pop() {
            let Some(&unknown) = order.get(depth) else {
                let is_met = |claim: &&Claim| self.is_met(claim, &domains);
                if claims.iter().map(is_met).collect::<Option<Vec<_>>>()?.iter().all(|&is_met| is_met) {
                    ways.push(Way::from_iter(open.iter().map(|&unknown| domains[unknown])));
                }
                continue;
            };
            tried += domains[unknown].count_ones() as usize;
            (tried <= MOST_TRIED * claims.len()).then_some(())?;
            let may_do = |domains: &Vec<Mask>| {
                open.iter().all(|&unknown| domains[unknown] != 0)
                    && self.look(domains, |look| !claims.iter().any(|claim| claim.fails(look)))
            };
            let next = singles(domains[unknown]).map(|bit| self.filled(&domains, unknown, bit));
            waiting.extend(next.filter(may_do).map(|domains| (domains, depth + 1)));
        }
        Some(crate::sorted(ways))
    }

    /// Whether a claim with nothing left open is met. Where its formula hides that, an engine says.
    fn is_met(&self, claim: &Claim, domains: &[Mask]) -> Option<bool> {
        let (guard, test) = self.look(domains, |look| (look.verdict(&claim.guard), look.verdict(&claim.test)));
        match (guard, test) {
            (Some(false), _) | (_, Some(true)) => Some(true),
            (Some(true), Some(false)) => Some(false),
            _ => {
                let ways = claim.ways.get_or_init(|| self.ways_by_engine(claim)).as_ref()?;
                let way = Way::from_iter(claim.scope.iter().map(|&unknown| domains[unknown]));
                way.iter().all(|bit| bit.is_power_of_two()).then(|| ways.binary_search(&way).is_ok())
            }
        }
    }

    fn ways_by_engine(&self, claim: &Claim) -> Option<Vec<Way>> {
        let piece = claim.piece.filter(|&piece| self.pieces.claims(piece).len() == 1)?;
        let houses =
            self.houses.iter().filter(|house| house.cells.iter().filter(|it| claim.scope.contains(it)).count() > 1);
        let used = crate::sorted(houses.filter_map(|house| house.piece).chain([piece]));
        let Lowered { mut model, vars, .. } = self.pieces.lower(&used, &[]).ok()?;
        let var = |unknown: &usize| vars.iter().find(|entry| entry.0 == *unknown).map(|entry| entry.1);
        // The other cells of the houses are left free, or a reader could not tell why a way is missing.
        let own = vars.iter().filter(|entry| claim.scope.contains(&entry.0));
        own.map(|&(unknown, var)| var.within(self.domains[unknown])).for_each(|lit: Lit| model.restrict(lit));
        let (shown, mut ways): (Vec<Var>, Vec<Way>) = (claim.scope.iter().map(var).collect::<Option<_>>()?, Vec::new());
        let limit = Limit { work: ENGINE_WORK, stop: &|| false };
        let end = search::each(&mut Solver::new(model, &shown), &[], limit, |solution| {
            ways.push(shown.iter().map(|&var| 1 << solution.bit(var)).collect());
            search::break_if(ways.len() > MOST_BY_ENGINE)
        });
        (end == End::Exhausted).then(|| crate::sorted(ways))
    }
}

/// The way with the values of each group in rising order.
pub fn rising(way: &Way, groups: &[usize]) -> Way {
    let mut sorted = way.clone();
    for group in 0..way.len() {
        let members = || (0..way.len()).filter(|&at| groups[at] == group);
        let mut bits = Vec::from_iter(members().map(|at| way[at]));
        bits.sort_unstable();
        members().zip(bits).for_each(|(at, bit)| sorted[at] = bit);
    }
    sorted
}

impl Part {
    /// If it is an equation whose open terms are all on one side: those, and what they must add up to.
    pub fn open_terms(&self, look: &super::look::Look) -> Option<(Vec<&Part>, i64)> {
        let (Operator::Compare(Comparison::Equal), [left, right]) = (&self.operator, &self.parts[..]) else {
            return None;
        };
        let is_open = |part: &Part| {
            look.values(part).single().is_none() || part.unknown().is_some_and(|it| !look.domain(it).is_power_of_two())
        };
        let terms = Some([left.summands(1), right.summands(-1)].concat()).filter(|_| !left.is_test)?;
        let (open, known): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| is_open(term.0));
        let sign = open.first().map(|term| term.1).filter(|&sign| open.iter().all(|term| term.1 == sign))?;
        let known: i64 = known.iter().map(|&(term, sign)| sign * look.values(term).min).sum();
        Some((open.into_iter().map(|term| term.0).collect(), -sign * known))
    }

    /// If it is a choice among rows of tests on single unknowns: for each row, the bits of each unknown of its scope.
    pub fn layouts(&self) -> Option<Vec<Way>> {
        let layout = |row: &Part| {
            let mut layout = vec![Mask::MAX; self.scope.len()];
            for (unknown, mask) in row.parts.iter().map(Part::mask).collect::<Option<Vec<_>>>()? {
                layout[self.scope.binary_search(&unknown).ok()?] &= mask;
            }
            (row.operator == Operator::All).then_some(layout)
        };
        (self.operator == Operator::Any).then(|| self.parts.iter().map(layout).collect())?
    }
}
