//! The totals of areas and of houses.

use super::areas;
use super::board::Deduction;
use super::reasoner::Reasoner;
use crate::citation::{labels, name};
use crate::fact::Fact;
use crate::words::{self, list};
use ninefold_engine::Mask;
use ninefold_lang::{Area, Form, Pieces};

/// How many cells an area takes to reach its total with no repeat, if that is why it grows or stops.
pub fn size(pieces: &Pieces, area: &Area, deduction: &Deduction, domains: &[Mask]) -> Option<String> {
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

/// Where a reasoner's equation comes from: an area that is closed, or houses less the sums in them.
pub fn equation(pieces: &Pieces, reasoner: &Reasoner) -> String {
    let Some(equation) = &reasoner.equation else { return String::new() };
    let side = |sign| equation.terms.iter().filter(move |term| term.1 == sign).map(|term| words::name(pieces, term.0));
    let left = side(-1).fold(side(1).collect::<Vec<_>>().join(" + "), |text, cell| format!("{text} − {cell}"));
    if let Some(area) = areas::among(pieces, &reasoner.pieces).next() {
        let root = pieces.program.grid.name(area.root);
        return match equation.terms.len() {
            1 => format!("{root} is alone in its area, whose total is {}", equation.total),
            _ => format!("the area of {root} is closed, so {left} = {}", equation.total),
        };
    }
    let (zone, sums): (Vec<usize>, Vec<usize>) =
        reasoner.pieces.iter().partition(|&&piece| pieces.list[piece].form == Form::Distinct);
    let whole: i64 = zone.iter().flat_map(|&house| pieces.unknowns[pieces.list[house].scope[0]].values.iter()).sum();
    let total = |&piece: &usize| match pieces.list[piece].form {
        Form::Sum(total) => Some((total, words::name(pieces, pieces.list[piece].scope[0]))),
        _ => None,
    };
    let sums = Vec::from_iter(sums.iter().filter_map(total));
    let taken: i64 = sums.iter().map(|sum| sum.0).sum();
    let listed = list(sums.iter().map(|(total, cell)| format!("{total} at {cell}")), "and");
    let sums =
        if sums.len() == 1 { format!("the sum {listed}") } else { format!("the sums {listed}, which make {taken},") };
    let zone = format!("the {whole} of {}", labels(pieces, &zone));
    let is_overhang = taken - whole == equation.total && side(-1).next().is_none();
    let (larger, smaller) = if is_overhang { (sums, zone) } else { (zone, sums) };
    match equation.terms[..] {
        [(_, 1)] => format!("taking {smaller} from {larger} leaves {} for {left}", equation.total),
        _ => format!("taking {smaller} from {larger} leaves {left} = {}", equation.total),
    }
}

/// As in "the 15 in r1c6".
pub fn total_of(pieces: &Pieces, piece: usize) -> Option<String> {
    match &pieces.list[piece].form {
        Form::AreaSum(Some(area)) => Some(format!("the {} in {}", area.total, pieces.program.grid.name(area.root))),
        Form::AreaSum(None) => Some(name(pieces, piece)),
        _ => None,
    }
}
