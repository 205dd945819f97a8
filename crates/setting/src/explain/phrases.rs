//! One deduction in words.

use super::Technique;
use super::board::{Basis, Deduction};
use super::kit::Kit;
use crate::citation::label;
use crate::fact::{self, YES};
use crate::words::{self, list};
use ninefold_engine::Mask;
use ninefold_lang::{Form, Pieces};

/// More ways to meet a clue than this are not listed.
const MOST_WAYS_LISTED: usize = 6;
/// Combinations are listed only if they can be gathered from so many ways.
const MOST_WAYS: usize = 5000;

/// Why like deductions hold, as a clause to follow their conclusion. `domains` are those from before.
pub fn reason(kit: &mut Kit, alike: &[Deduction], domains: &[Mask]) -> String {
    let (pieces, first) = (kit.pieces, &alike[0]);
    let used: Vec<usize> = alike.iter().flat_map(|deduction| &deduction.pieces).copied().collect();
    let Basis::Pattern { unknowns, values, .. } = &first.basis else {
        return match first.technique {
            Technique::Combinations | Technique::Innies | Technique::AreasApart => {
                format!("since {}", account(kit, first, domains))
            }
            _ => format!("or else {}", breach(pieces, &used)),
        };
    };
    let spots = |deduction: &Deduction| {
        if let Basis::Pattern { unknowns, .. } = &deduction.basis { unknowns.clone() } else { Vec::new() }
    };
    let mut all: Vec<usize> = alike.iter().flat_map(spots).collect();
    all.dedup();
    let (cells, is_one) = (words::names(pieces, &all), all.len() == 1);
    let digits =
        |word| unknowns.first().map(|&unknown| words::values(pieces, unknown, *values, word)).unwrap_or_default();
    let house = |position: usize| label(pieces, first.pieces[position]);
    match first.technique {
        Technique::Given | Technique::Direct if unknowns.is_empty() => format!("or else {}", breach(pieces, &used)),
        Technique::Direct => "where it has an end".to_string(),
        Technique::HiddenSingle => format!("the only place for {} in {}", digits("and"), house(0)),
        Technique::NakedSingle => if is_one { "its last candidate" } else { "their last candidates" }.to_string(),
        Technique::OnlyExits => {
            format!("since {cells} {} no other way in and out", if is_one { "has" } else { "have" })
        }
        Technique::DeadEnd => "which it could not both enter and leave".to_string(),
        Technique::Pointing => format!(
            "since the {} of {} is in {}, and so in {}",
            digits("and"),
            house(0),
            cells.replace(" and ", " or "),
            house(1)
        ),
        Technique::NakedPair | Technique::NakedTriple | Technique::NakedQuad => {
            format!("since {cells} take up {} in {}", digits("and"), house(0))
        }
        Technique::XWing | Technique::Swordfish | Technique::Jellyfish => {
            let (bases, covers) = first.pieces.split_at(first.pieces.len() / 2);
            format!(
                "since {} can hold their {}s only in {}",
                labels(pieces, bases),
                digits("and"),
                labels(pieces, covers)
            )
        }
        _ => format!("since {} can hold {} only in {cells}", house(0), digits("and")),
    }
}

/// What goes wrong in a contradiction.
pub fn contradiction(kit: &mut Kit, deduction: &Deduction, domains: &[Mask]) -> String {
    let pieces = kit.pieces;
    match (&deduction.basis, deduction.technique) {
        (&Basis::Emptied(unknown), _) if kit.is_number[unknown] => {
            format!("{} has no candidate left", words::name(pieces, unknown))
        }
        (&Basis::Emptied(unknown), _) => {
            format!("it is both true and false that {}", words::changes(pieces, &[(unknown, 0b11, YES)]))
        }
        (Basis::Pattern { values, .. }, Technique::HiddenSingle) => {
            let house = deduction.pieces[0];
            format!(
                "{} has no place for {}",
                label(pieces, house),
                words::values(pieces, pieces.list[house].scope[0], *values, "or")
            )
        }
        (Basis::Pattern { unknowns, .. }, _) => {
            format!("the {} is stuck in {}", pieces.list[deduction.pieces[0]].rule, words::names(pieces, unknowns))
        }
        (&Basis::Search(dead_ends), _) => format!(
            "every way to go on fails, as a search shows in {}",
            words::count(dead_ends.max(1) as usize, "dead end")
        ),
        (_, Technique::Innies) => format!("{}, which cannot be met", account(kit, deduction, domains)),
        _ => breach(pieces, &deduction.pieces),
    }
}

/// A sentence that helps a reader to see a deduction about one or two clues, if there is one.
pub fn remark(kit: &mut Kit, deduction: &Deduction, domains: &[Mask]) -> Option<String> {
    let (pieces, Basis::Reasoner(index)) = (kit.pieces, &deduction.basis) else { return None };
    if deduction.technique == Technique::AreaSum {
        return area_size(pieces, &deduction.pieces);
    }
    let reasoner = &mut kit.reasoners[*index];
    let open: Vec<usize> =
        (0..reasoner.scope.len()).filter(|&at| !domains[reasoner.scope[at]].is_power_of_two()).collect();
    let cells: Vec<usize> = open.iter().map(|&at| reasoner.scope[at]).collect();
    if !reasoner.is_exact
        || deduction.technique == Technique::Combinations
        || open.len() < 2
        || !cells.iter().all(|&cell| kit.is_number[cell])
    {
        return None;
    }
    let ways = reasoner.ways(domains, MOST_WAYS_LISTED, kit.stop).filter(|ways| ways.len() > 1)?;
    let way = |way: &Vec<Mask>| {
        let values = open.iter().zip(&cells).map(|(&at, &cell)| words::values(pieces, cell, way[at], "or"));
        format!("({})", values.collect::<Vec<_>>().join(", "))
    };
    Some(format!("{} can only be {}.", words::names(pieces, &cells), list(ways.iter().map(way), "or")))
}

/// The arithmetic behind a deduction about sums.
fn account(kit: &mut Kit, deduction: &Deduction, domains: &[Mask]) -> String {
    let (pieces, &Basis::Reasoner(index)) = (kit.pieces, &deduction.basis) else { return String::new() };
    let reasoner = &mut kit.reasoners[index];
    let form = |piece: &usize| &pieces.list[*piece].form;
    if let Some(equation) = &reasoner.equation {
        let (zone, sums): (Vec<usize>, Vec<usize>) =
            reasoner.pieces.iter().partition(|piece| *form(piece) == Form::Distinct);
        let whole: i64 =
            zone.iter().flat_map(|&house| pieces.unknowns[pieces.list[house].scope[0]].values.iter()).sum();
        let totals: Vec<String> = sums
            .iter()
            .filter_map(|piece| if let Form::Sum(total) = form(piece) { Some(total.to_string()) } else { None })
            .collect();
        let side =
            |sign| equation.terms.iter().filter(move |term| term.1 == sign).map(|term| words::name(pieces, term.0));
        let left = side(-1).fold(side(1).collect::<Vec<_>>().join(" + "), |text, cell| format!("{text} − {cell}"));
        let taken = if totals.len() == 1 { "the sum" } else { "the sums" };
        return format!(
            "the {whole} of {}, against {taken} {} there, leaves {left} = {}",
            labels(pieces, &zone),
            list(totals, "and"),
            equation.total
        );
    }
    let Some(&Form::Sum(total)) = reasoner.pieces.iter().map(form).find(|form| matches!(form, Form::Sum(_))) else {
        let area = |&piece: &usize| match form(&piece) {
            Form::AreaSum(total) => {
                let at = list(pieces.list[piece].cells.iter().map(|&cell| pieces.program.grid.name(cell)), "and");
                Some(total.map_or_else(|| label(pieces, piece), |total| format!("the {total} in {at}")))
            }
            _ => None,
        };
        return format!("{} cannot share an area", list(reasoner.pieces.iter().filter_map(area), "and"));
    };
    let numbers = |way: Vec<Mask>, scope: &[usize]| {
        let mut numbers: Vec<i64> =
            way.iter().zip(scope).flat_map(|(&bit, &cell)| fact::values(pieces, cell, bit)).collect();
        numbers.sort_unstable();
        numbers
    };
    let ways = reasoner.ways(domains, MOST_WAYS, kit.stop).unwrap_or_default();
    let mut sets: Vec<Vec<i64>> = ways.into_iter().map(|way| numbers(way, &reasoner.scope)).collect();
    sets.sort_unstable();
    sets.dedup();
    let cells = words::names(pieces, &reasoner.scope);
    if !(1..=MOST_WAYS_LISTED).contains(&sets.len()) {
        return format!("{cells} make {total} in no other way");
    }
    let sum = |set: &Vec<i64>| set.iter().map(i64::to_string).collect::<Vec<_>>().join("+");
    format!("{cells} can make {total} only as {}", list(sets.iter().map(sum), "or"))
}

/// How many cells an area takes to reach its total with no repeat.
fn area_size(pieces: &Pieces, used: &[usize]) -> Option<String> {
    let [sum, distinct] = used.try_into().map(|pair: [usize; 2]| pair.map(|piece| &pieces.list[piece])).ok()?;
    let (&Form::AreaSum(Some(total)), Form::DistinctAmong) = (&sum.form, &distinct.form) else { return None };
    // With any other number in its scope, a cell may not count as its digit.
    let numbers = || sum.scope.iter().filter(|&&unknown| fact::is_number(pieces, unknown));
    let values = &pieces.unknowns[*numbers().next()?].values;
    let layers = |unknown: &usize| pieces.unknowns[*unknown].layer;
    sum.scope.chunk_by(|a, b| layers(a) == layers(b)).nth(2).map_or(Some(()), |_| None)?;
    let fits =
        |&size: &usize| (values[..size].iter().sum()..=values[values.len() - size..].iter().sum()).contains(&total);
    let sizes: Vec<usize> = (1..=values.len()).filter(fits).collect();
    let span = match sizes[..] {
        [] => return None,
        [only] => words::count(only, "cell"),
        [fewest, .., most] => format!("{fewest} to {most} cells"),
    };
    Some(format!("With no repeat, {total} takes {span}."))
}

/// What would be wrong with the clues among these pieces. The houses that come into it are only named.
fn breach(pieces: &Pieces, used: &[usize]) -> String {
    let mut used = used.to_vec();
    used.sort_unstable();
    used.dedup();
    let is_house = |piece: &usize| {
        pieces.list[*piece].form == Form::Distinct && pieces.subjects[pieces.list[*piece].subject].cells.is_empty()
    };
    let (houses, mut clues): (Vec<usize>, Vec<usize>) = used.iter().partition(|piece| is_house(piece));
    // That an area has no repeat goes with its total.
    if clues.iter().any(|&piece| matches!(pieces.list[piece].form, Form::AreaSum(_))) {
        clues.retain(|&piece| pieces.list[piece].form != Form::DistinctAmong);
    }
    match (houses.is_empty(), clues.is_empty()) {
        (false, false) => format!("{} (given {})", words::complaints(pieces, &clues), labels(pieces, &houses)),
        _ => words::complaints(pieces, &[clues, houses].concat()),
    }
}

/// "rows 1 and 2", or "row 1 and box 2".
fn labels(pieces: &Pieces, houses: &[usize]) -> String {
    let labels: Vec<String> = houses.iter().map(|&house| label(pieces, house)).collect();
    let numbers = |noun: &str| labels.iter().map(|label| label.strip_prefix(noun)).collect::<Option<Vec<_>>>();
    let plural = [("row ", "rows"), ("column ", "columns"), ("box ", "boxes")].into_iter().find_map(|(one, many)| {
        numbers(one).filter(|numbers| numbers.len() > 1).map(|numbers| format!("{many} {}", list(numbers, "and")))
    });
    plural.unwrap_or_else(|| list(&labels, "and"))
}
