//! The sums, combinations and options that let a reader check a step.

use super::Technique;
use super::areas;
use super::board::{Basis, Deduction};
use super::reasoner::Reasoner;
use super::repertoire::Repertoire;
use crate::Stop;
use crate::citation::{label, labels};
use crate::fact::{self, Fact};
use crate::words::{self, list};
use ninefold_engine::Mask;
use ninefold_lang::{Area, Form, Pieces};

/// More ways to meet a clue than this are not listed.
const MOST_WAYS_LISTED: usize = 6;
/// Combinations are listed only if they can be gathered from so many ways.
const MOST_WAYS: usize = 5000;

/// A sentence that helps a reader to see a deduction about one or two clues, if there is one.
pub fn remark(repertoire: &mut Repertoire, deduction: &Deduction, domains: &[Mask]) -> Option<String> {
    let (pieces, &Basis::Reasoner(index)) = (repertoire.pieces, &deduction.basis) else { return None };
    let reasoner = &mut repertoire.reasoners[index];
    if deduction.technique == Technique::AreaSum {
        let area = areas::among(pieces, &deduction.pieces).next().filter(|_| deduction.pieces.len() > 1)?;
        return size(pieces, area, deduction, domains);
    }
    let open: Vec<(usize, usize)> =
        reasoner.scope.iter().copied().enumerate().filter(|entry| !domains[entry.1].is_power_of_two()).collect();
    let is_listable = reasoner.is_exact && open.len() > 1 && open.iter().all(|entry| repertoire.is_number[entry.1]);
    if !is_listable || matches!(deduction.technique, Technique::Combinations | Technique::ClueAndHouse) {
        return None;
    }
    let ways = reasoner.ways(domains, MOST_WAYS_LISTED, repertoire.stop).filter(|ways| ways.len() > 1)?;
    let way = |way: &Vec<Mask>| {
        let values: Vec<String> = open.iter().map(|&(at, cell)| words::values(pieces, cell, way[at], "or")).collect();
        format!("({})", values.join(", "))
    };
    let cells = list(open.iter().map(|entry| words::name(pieces, entry.1)), "and");
    Some(format!("{cells} can only be {}.", list(ways.iter().map(way), "or")))
}

/// How many cells an area takes to reach its total with no repeat, if that is why it grows or stops.
fn size(pieces: &Pieces, area: &Area, deduction: &Deduction, domains: &[Mask]) -> Option<String> {
    let digits = Vec::from_iter(pieces.program.grid.lowest..=pieces.program.grid.highest);
    let fits = |&size: &usize| {
        (digits[..size].iter().sum()..=digits[digits.len() - size..].iter().sum()).contains(&area.total)
    };
    let mut sizes = (1..=digits.len()).filter(fits);
    if areas::says_only(area, deduction, true) {
        let (has, fewest) = (areas::extent(pieces, area, domains).cells.len(), sizes.next()?);
        return (has < fewest).then(|| {
            format!("It has {} so far, and with no repeat needs at least {fewest}.", words::counted(has, "cell"))
        });
    }
    let size_with = |fact: &Fact| {
        let mut domains = domains.to_vec();
        domains[fact.unknown] &= !fact.mask;
        areas::extent(pieces, area, &domains).cells.len()
    };
    let (would, most) = (deduction.facts.iter().map(size_with).min()?, sizes.next_back()?);
    (areas::says_only(area, deduction, false) && would > most)
        .then(|| format!("It would have {would} cells, and with no repeat can have at most {most}."))
}

/// The cells that a reasoner adds up, and their total, if it is about one plain sum.
pub fn sum_of(pieces: &Pieces, reasoner: &Reasoner) -> Option<(Vec<usize>, i64)> {
    if let Some(equation) = &reasoner.equation {
        return (reasoner.technique != Technique::Innies)
            .then(|| (equation.terms.iter().map(|term| term.0).collect(), equation.total));
    }
    let mut clues =
        reasoner.pieces.iter().map(|&piece| &pieces.list[piece]).filter(|piece| piece.form != Form::Distinct);
    match (clues.next(), clues.next()) {
        (Some(piece @ &ninefold_lang::Piece { form: Form::Sum(total), .. }), None) => {
            Some((piece.scope.clone(), total))
        }
        _ => None,
    }
}

/// As in "r1c1 and r1c2 can make 5 only as 1+4 or 2+3".
pub fn combinations(pieces: &Pieces, reasoner: &mut Reasoner, domains: &[Mask], stop: Stop) -> Option<String> {
    // A count of yeses is better told in its rule's words than as 0+0+1.
    let (cells, total) = sum_of(pieces, reasoner).filter(|sum| fact::is_number(pieces, sum.0[0]))?;
    let ways = reasoner.ways(domains, MOST_WAYS, stop).unwrap_or_default();
    let numbers = |way: &Vec<Mask>| {
        let summed = way.iter().zip(&reasoner.scope).filter(|entry| cells.contains(entry.1));
        let mut numbers: Vec<i64> = summed.flat_map(|(&bit, &cell)| fact::values(pieces, cell, bit)).collect();
        numbers.sort_unstable();
        numbers
    };
    let sets = crate::sorted(ways.iter().map(numbers));
    let subject = match areas::among(pieces, &reasoner.pieces).next() {
        Some(area) => {
            format!("the {} of {}'s area", words::counted(cells.len(), "cell"), pieces.program.grid.name(area.root))
        }
        None => words::names(pieces, &cells, "and"),
    };
    let sum = |set: &Vec<i64>| set.iter().map(i64::to_string).collect::<Vec<_>>().join("+");
    let known: Vec<usize> = cells.iter().copied().filter(|&cell| domains[cell].is_power_of_two()).collect();
    let placed = known
        .iter()
        .map(|&cell| format!("{} in {}", words::values(pieces, cell, domains[cell], "or"), words::name(pieces, cell)));
    let with = if known.is_empty() { String::new() } else { format!(", with {},", list(placed, "and")) };
    Some(match sets.len() {
        1..=MOST_WAYS_LISTED => {
            format!("{subject}{with} can make {total} only as {}", list(sets.iter().map(sum), "or"))
        }
        _ => format!("{subject}{with} must make {total}"),
    })
}

/// As in "taking the sums 10 and 21 from the 45 of row 1 leaves r1c1 + r1c2 = 14".
pub fn leftover(pieces: &Pieces, reasoner: &Reasoner) -> Option<String> {
    let equation = reasoner.equation.as_ref()?;
    let (zone, sums): (Vec<usize>, Vec<usize>) =
        reasoner.pieces.iter().partition(|&&piece| pieces.list[piece].form == Form::Distinct);
    let whole: i64 = zone.iter().flat_map(|&house| pieces.unknowns[pieces.list[house].scope[0]].values.iter()).sum();
    let total = |&piece: &usize| if let Form::Sum(total) = pieces.list[piece].form { Some(total) } else { None };
    let taken =
        format!("the sum{} {}", if sums.len() == 1 { "" } else { "s" }, list(sums.iter().filter_map(total), "and"));
    let side = |sign| equation.terms.iter().filter(move |term| term.1 == sign).map(|term| words::name(pieces, term.0));
    let left = side(-1).fold(side(1).collect::<Vec<_>>().join(" + "), |text, cell| format!("{text} − {cell}"));
    let zone = format!("the {whole} of {}", labels(pieces, &zone));
    let is_overhang = sums.iter().filter_map(total).sum::<i64>() - whole == equation.total && side(-1).next().is_none();
    let (larger, smaller) = if is_overhang { (taken, zone) } else { (zone, taken) };
    Some(format!("taking {smaller} from {larger} leaves {left} = {}", equation.total))
}

/// As in "the 15 in r1c6".
pub fn total_of(pieces: &Pieces, piece: usize) -> Option<String> {
    match &pieces.list[piece].form {
        Form::AreaSum(Some(area)) => Some(format!("the {} in {}", area.total, pieces.program.grid.name(area.root))),
        Form::AreaSum(None) => Some(label(pieces, piece)),
        _ => None,
    }
}
