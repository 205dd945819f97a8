//! The ways of a claim, in words.

use super::look::Look;
use super::notation::Notation;
use super::part::Part;
use super::problem::{Claim, House, Problem};
use super::ways::{Listing, Table, Way};
use crate::fact::{self, singles};
use crate::words::{self, list, signed};
use indexmap::{IndexMap, IndexSet};
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator;
use ninefold_syntax::program::Comparison;

/// All the sets that a claim with no wording allows are listed, if it has no more cells and no more sets.
const MOST_IN_A_SET: usize = 4;
const MOST_SETS: usize = 20;
/// The arithmetic of no more rows is shown beside their digits.
const MOST_CHECKED: usize = 5;
/// A table with no more choices says which of them fail by a repeat, if those are of no more kinds.
const MOST_CHOICES_RETRIED: u32 = 100;
const MOST_MISSES_TOLD: usize = 3;

impl Problem<'_> {
    /// A clause that gives the rows of a claim's table, or says that there are none.
    pub fn rows(&self, claim: &Claim, table: &Table, domains: &[Mask]) -> String {
        let look = Look::new(self.pieces, domains);
        let test = if claim.test.has_choices() { claim.test.pruned(&look) } else { claim.test.clone() };
        match table.listing {
            Listing::AsLayouts if table.rows.is_empty() => {
                format!("wherever its digits go, {}", self.complaint(claim, domains))
            }
            Listing::AsLayouts => self.as_layouts(table),
            _ if let Some(text) = self.as_misfits(claim, table, domains) => text,
            _ => {
                let rows = self.as_sums(&test, table, &look);
                rows.unwrap_or_else(|| self.as_tuples(table, domains) + &self.checks(&test, table, domains))
                    + &self.near_misses(claim, table, domains).unwrap_or_default()
            }
        }
    }

    /// Whether a short claim's ways need no showing: it has no scores to look up, and no way fails by a repeat alone.
    pub fn is_plain_to_see(&self, claim: &Claim, table: &Table, domains: &[Mask]) -> bool {
        claim.legends.is_empty() && self.near_misses(claim, table, domains).is_none()
    }

    /// A remark on the ways that a table leaves out only because they repeat a digit, if it is small.
    fn near_misses(&self, claim: &Claim, table: &Table, domains: &[Mask]) -> Option<String> {
        let choices = table.open.iter().fold(1_u32, |all, &it| all.saturating_mul(domains[it].count_ones()));
        (choices <= MOST_CHOICES_RETRIED && table.listing == Listing::InOrder).then_some(())?;
        let longer = |ways: Vec<Way>, &unknown: &usize| {
            Vec::from_iter(
                ways.iter().flat_map(|way| singles(domains[unknown]).map(move |bit| [&way[..], &[bit]].concat())),
            )
        };
        let miss = |way: Way| {
            let filled = with(domains, &table.open, &way);
            let is_digit =
                |cell: &&usize| filled[**cell].is_power_of_two() && filled[**cell] != fact::blank(self.pieces, **cell);
            let repeat = |(index, house): (usize, &House)| {
                let cells = Vec::from_iter(house.cells.iter().filter(|it| claim.scope.contains(it)).filter(is_digit));
                let twin = |at: usize| {
                    cells[..at].iter().find(|&&&other| filled[other] == filled[*cells[at]]).map(|&&it| [it, *cells[at]])
                };
                (0..cells.len()).find_map(twin).map(|both| (both, filled[both[0]], index))
            };
            self.houses
                .iter()
                .enumerate()
                .find_map(repeat)
                .filter(|_| self.look(&filled, |look| look.verdict(&claim.whole)) == Some(true))
        };
        let mut repeats = IndexMap::<_, Mask>::new();
        for (both, digit, house) in table.open.iter().fold(vec![Way::new()], longer).into_iter().filter_map(miss) {
            *repeats.entry((both, house)).or_default() |= digit;
        }
        let repeat = |(&(both, house), &digits): (&([usize; 2], usize), &Mask)| {
            let (cells, digits) =
                (words::names(self.pieces, &both, "and"), words::values(self.pieces, both[0], digits, "or"));
            format!("{cells} both {digits}, a repeat in {}", self.house_name(house))
        };
        let other = if table.rows.is_empty() { "" } else { " other" };
        (1..=MOST_MISSES_TOLD)
            .contains(&repeats.len())
            .then(|| format!(" (any{other} fit has {})", Vec::from_iter(repeats.iter().map(repeat)).join("; or ")))
    }

    /// A sentence with every set of digits that a claim with no wording allows, if their order does not matter to it.
    pub fn catalogue(&self, claim: &Claim) -> Option<String> {
        let cells = &claim.scope;
        let digits = fact::full_domain(self.pieces, *cells.first()?);
        let is_symmetric = || cells.windows(2).all(|two| claim.whole.is_symmetric_in([two[0], two[1]]));
        (claim.text.is_none() && cells.len() <= MOST_IN_A_SET && digits.count_ones() <= 10 && is_symmetric())
            .then_some(())?;
        let mut sets = vec![Way::new()];
        for _ in cells {
            let longer = |set: &Way| {
                Vec::from_iter(
                    singles(digits).filter(|bit| set.last() <= Some(bit)).map(|bit| [&set[..], &[bit]].concat()),
                )
            };
            sets = sets.iter().flat_map(longer).collect();
        }
        sets.retain(|set| Look::new(self.pieces, &with(self.domains, cells, set)).verdict(&claim.whole) == Some(true));
        let set = |set: &Way| format!("{{{}}}", self.values_of(cells, set).join(", "));
        let names = words::names(self.pieces, cells, "and");
        (1..=MOST_SETS)
            .contains(&sets.len())
            .then(|| format!("By the rule, {names} hold one of the sets {}.", list(sets.iter().map(set), "or")))
    }

    fn values_of(&self, open: &[usize], row: &Way) -> Vec<String> {
        open.iter().zip(row).map(|(&unknown, &bit)| words::values(self.pieces, unknown, bit, "or")).collect()
    }

    /// The rows of one equation in plain arithmetic, each with its numbers put in.
    fn as_sums(&self, test: &Part, table: &Table, look: &Look) -> Option<String> {
        let is_bare = test.parts.iter().all(|side| side.bare().parts.is_empty());
        (test.operator == Operator::Compare(Comparison::Equal) && test.is_arithmetic(self.pieces) && !is_bare)
            .then_some(())?;
        let rest = test.open_terms(look);
        let spell = |notation: Notation| match &rest {
            Some((terms, _)) => {
                let terms: Option<Vec<String>> = terms.iter().map(|term| notation.number(term)).collect();
                Some(terms?.join(" + "))
            }
            None => notation.as_written(test, true),
        };
        let row = |row: &Way| spell(Notation::filled(&Look::new(self.pieces, &with(look.domains, &table.open, row))));
        let sums = list(table.rows.iter().map(row).collect::<Option<Vec<_>>>()?, "or");
        let (asked, order) =
            (spell(Notation::filled(look))?, if table.listing == Listing::AsSets { ", in some order" } else { "" });
        let (whole, states) = (Notation::filled(look).as_written(test, true)?, self.states(&table.open, look.domains));
        let is_news = |total: i64| {
            ![format!("{asked} = {}", signed(total)), format!("{} = {asked}", signed(total))].contains(&whole)
        };
        let Some((terms, total)) = rest.as_ref().filter(|rest| is_news(rest.1)) else {
            let total = rest
                .as_ref()
                .map(|rest| format!(" = {}", signed(rest.1)))
                .filter(|_| table.rows.len() == 1 && order.is_empty());
            return Some(match table.rows.is_empty() {
                true => format!("{whole} cannot hold, as {states}{}", reach(test, look).unwrap_or_default()),
                false => format!("{whole} works only as {sums}{}{order}", total.unwrap_or_default()),
            });
        };
        let leaves = format!("{whole} leaves {} for {asked}", signed(*total));
        Some(match terms[..] {
            _ if table.rows.is_empty() => format!("{leaves}, which is impossible, as {states}"),
            [only] if only.unknown().is_some() => leaves,
            _ => format!("{leaves}, which works only as {sums}{order}"),
        })
    }

    /// If two cells have no way to meet a claim that is more than arithmetic: what each value of one needs of the other.
    fn as_misfits(&self, claim: &Claim, table: &Table, domains: &[Mask]) -> Option<String> {
        let mut both = <[usize; 2]>::try_from(&table.open[..]).ok()?;
        both.sort_by_key(|&unknown| domains[unknown].count_ones());
        let is_wanted = table.rows.is_empty() && claim.text.is_some() && !claim.test.is_arithmetic(self.pieces);
        (is_wanted && both.iter().all(|&it| fact::is_number(self.pieces, it))).then_some(())?;
        let mut needs = IndexMap::<Mask, Mask>::new();
        for bit in singles(domains[both[0]]) {
            let fits = |&other: &Mask| {
                Look::new(self.pieces, &with(domains, &both, &vec![bit, other])).verdict(&claim.whole) != Some(false)
            };
            *needs.entry(singles(fact::full_domain(self.pieces, both[1])).filter(fits).sum()).or_default() |= bit;
        }
        let [one, other] = both.map(|unknown| words::name(self.pieces, unknown));
        if needs.iter().all(|(needed, bits)| needed == bits && bits.is_power_of_two())
            && let Some(house) = self.houses.iter().position(|house| both.iter().all(|it| house.cells.contains(it)))
        {
            return Some(format!("{one} and {other} would have to be equal, a repeat in {}", self.house_name(house)));
        }
        let misfit = |(&needed, &bits): (&Mask, &Mask)| {
            let [own, values] =
                [(both[0], bits), (both[1], needed)].map(|it| words::values(self.pieces, it.0, it.1, "or"));
            match needed {
                0 => format!("{own} in {one} suits no {other}"),
                _ if needed & domains[both[1]] != 0 => {
                    format!("{own} in {one} needs {values} in {other}, which would repeat a digit")
                }
                _ => format!("{own} in {one} needs {values} in {other}"),
            }
        };
        let misfits = Vec::from_iter(needs.iter().map(misfit)).join("; ");
        Some(format!("nothing fits, as {} ({misfits})", self.states(&both[1..], domains)))
    }

    /// The arithmetic of a few rows of an equation with scores.
    fn checks(&self, test: &Part, table: &Table, domains: &[Mask]) -> String {
        let row = |row: &Way| {
            let filled = with(domains, &table.open, row);
            Notation::filled(&Look::new(self.pieces, &filled)).as_written(test, true)
        };
        let is_scored = test.operator == Operator::Compare(Comparison::Equal)
            && (!test.amounts(self.pieces).is_empty()
                || test.has(&|part| matches!(part.operator, Operator::Described(_))));
        let sums: Option<IndexSet<String>> = table.rows.iter().map(row).collect();
        let sums = sums.filter(|sums| is_scored && (1..=MOST_CHECKED).contains(&sums.len()));
        sums.map(|sums| format!(", as {}", list(sums, "and"))).unwrap_or_default()
    }

    /// The rows as lists of values.
    pub fn as_tuples(&self, table: &Table, domains: &[Mask]) -> String {
        let Table { open, rows, .. } = table;
        if rows.is_empty() {
            return format!("nothing fits, as {}", self.states(open, domains));
        }
        if let [only] = open[..] {
            return format!(
                "only {} fits {}",
                words::values(self.pieces, only, rows.iter().map(|row| row[0]).sum(), "or"),
                words::name(self.pieces, only)
            );
        }
        let columns = (0..open.len()).map(|group| Vec::from_iter(table.members(group)));
        let columns = Vec::from_iter(columns.filter(|column| !column.is_empty()));
        let tuple = |entries: Vec<String>| {
            let column = |column: &Vec<usize>| match Vec::from_iter(column.iter().map(|&at| &*entries[at])).join(", ") {
                entries if column.len() > 1 => format!("{{{entries}}}"),
                entry => entry,
            };
            let entries = Vec::from_iter(columns.iter().map(column)).join(", ");
            if columns.len() > 1 { format!("({entries})") } else { entries }
        };
        let order = match columns.len() {
            count if count == open.len() => "",
            1 => ", in some order",
            _ => ", with each set in braces in some order",
        };
        let names = tuple(open.iter().map(|&unknown| words::name(self.pieces, unknown)).collect());
        let rows = list(rows.iter().map(|row| tuple(self.values_of(open, row))), "or");
        format!("the candidates let {names} be only {rows}{order}")
    }

    fn as_layouts(&self, table: &Table) -> String {
        let layout = |row: &Way| {
            let mut alike = IndexMap::<Mask, Vec<usize>>::new();
            for (&cell, &digits) in table.open.iter().zip(row) {
                alike.entry(digits & fact::full_domain(self.pieces, cell)).or_default().push(cell);
            }
            let part = |(&digits, cells): (&Mask, &Vec<usize>)| {
                let word = if digits.count_ones() as usize == cells.len() { "and" } else { "or" };
                format!(
                    "{} in {}",
                    words::values(self.pieces, cells[0], digits, word),
                    words::names(self.pieces, cells, "and")
                )
            };
            format!("({})", Vec::from_iter(alike.iter().map(part)).join("; "))
        };
        let count = words::counted(table.rows.len(), "layout");
        format!("the candidates leave {count}: {}", list(table.rows.iter().map(layout), "or"))
    }
}

/// What the one side of an equation that takes working out can come to, if that is little.
fn reach(test: &Part, look: &Look) -> Option<String> {
    let at = test.parts.iter().position(|side| side.bare().parts.is_empty())?;
    let values = Some(look.values(&test.parts[1 - at]))
        .filter(|it| it.each().is_some_and(|each| each.count() <= MOST_CHECKED))?;
    Some(format!(", and the {} side can only be {}", ["right", "left"][at], values.words()?))
}

/// The domains with a way put in.
fn with(domains: &[Mask], open: &[usize], way: &Way) -> Vec<Mask> {
    let mut domains = domains.to_vec();
    open.iter().zip(way).for_each(|(&unknown, &bit)| domains[unknown] = bit);
    domains
}
