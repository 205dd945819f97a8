//! One deduction in words.

use super::board::{Basis, Deduction};
use super::repertoire::Repertoire;
use super::technique::by_reasoner_or_search;
use super::{Technique, areas, arithmetic};
use crate::citation::{is_house, label, labels};
use crate::fact::YES;
use crate::words::{self, list};
use ninefold_engine::Mask;
use ninefold_lang::{Form, Pieces, Place};

/// Why like deductions hold, as a clause to follow their conclusion. `domains` are those from before.
pub fn reason(repertoire: &mut Repertoire, alike: &[Deduction], domains: &[Mask]) -> String {
    let (pieces, first) = (repertoire.pieces, &alike[0]);
    let used: Vec<usize> = alike.iter().flat_map(|deduction| &deduction.pieces).copied().collect();
    let particular = match first.basis {
        Basis::Pattern { .. } => of_pattern(pieces, alike),
        Basis::Reasoner(index) => of_reasoner(repertoire, index, first, domains),
        _ => None,
    };
    particular.unwrap_or_else(|| format!("or else {}", breach(pieces, &used)))
}

fn of_pattern(pieces: &Pieces, alike: &[Deduction]) -> Option<String> {
    let first = &alike[0];
    let Basis::Pattern { unknowns, values, .. } = &first.basis else { return None };
    let unknown = *unknowns.first()?;
    let all = || alike.iter().map(Deduction::spots);
    let most = if first.technique == Technique::OnlyExits { 1 } else { usize::MAX };
    let mut spots: Vec<usize> = all().flat_map(|spots| spots.iter().take(most)).copied().collect();
    spots.dedup();
    let (cells, is_one) = (words::names(pieces, &spots, "and"), spots.len() == 1);
    let (digits, either) = (words::values(pieces, unknown, *values, "and"), words::names(pieces, &spots, "or"));
    let house = |position: usize| label(pieces, first.pieces[position]);
    Some(match first.technique {
        Technique::Direct => format!("where it has {}", if is_one { "an end" } else { "its ends" }),
        Technique::HiddenSingle => format!("the only place for {digits} in {}", house(0)),
        Technique::NakedSingle if is_one => "its last candidate".to_string(),
        Technique::NakedSingle => "their last candidates".to_string(),
        Technique::OnlyExits => {
            let end = all().find_map(|spots| spots.get(1)).map(|&end| words::name(pieces, end));
            let end = end.map(|end| format!("must end in the dead end {end}, and ")).unwrap_or_default();
            format!("since it {end}has no other way to go on from {either}")
        }
        Technique::DeadEnd => "which it could not both enter and leave".to_string(),
        Technique::Pointing => format!("since the {digits} of {} is in {either}, and so in {}", house(0), house(1)),
        Technique::NakedPair | Technique::NakedTriple | Technique::NakedQuad => {
            format!("since {cells} take up {digits} in {}", house(0))
        }
        Technique::XWing | Technique::Swordfish | Technique::Jellyfish => {
            let (bases, covers) = first.pieces.split_at(first.pieces.len() / 2);
            format!("since {} can hold their {digits}s only in {}", labels(pieces, bases), labels(pieces, covers))
        }
        Technique::HiddenPair | Technique::HiddenTriple | Technique::HiddenQuad => {
            format!("since {} can hold {digits} only in {cells}", house(0))
        }
        Technique::Given | by_reasoner_or_search!() => return None,
    })
}

fn of_reasoner(repertoire: &mut Repertoire, index: usize, deduction: &Deduction, domains: &[Mask]) -> Option<String> {
    let (pieces, reasoner) = (repertoire.pieces, &mut repertoire.reasoners[index]);
    let them = if deduction.facts.len() == 1 { "it" } else { "them" };
    let clause = match deduction.technique {
        Technique::Combinations | Technique::SimpleClue => {
            arithmetic::combinations(pieces, reasoner, domains, repertoire.stop)?
        }
        Technique::ClueAndHouse => {
            let houses = Vec::from_iter(deduction.pieces.iter().copied().filter(|&piece| is_house(pieces, piece)));
            let ways =
                arithmetic::combinations(pieces, reasoner, domains, repertoire.stop).filter(|_| !houses.is_empty())?;
            format!("{ways}, and no digit repeats in {}", labels(pieces, &houses))
        }
        Technique::Innies => arithmetic::leftover(pieces, reasoner)?,
        Technique::AreasApart => {
            let totals = reasoner.pieces.iter().filter_map(|&piece| arithmetic::total_of(pieces, piece));
            format!("{} cannot share an area", list(totals, "and"))
        }
        Technique::AreaSum => {
            let area = areas::among(pieces, &deduction.pieces).next()?;
            let sides = [(true, "without"), (false, "with")];
            let side = sides.into_iter().find(|side| areas::says_only(area, deduction, side.0))?;
            format!("the area of {} cannot make {} {} {them}", pieces.program.grid.name(area.root), area.total, side.1)
        }
        Technique::WholeLayer => {
            let is_visit = |fact: &crate::fact::Fact| {
                fact.mask & YES != 0 && matches!(pieces.unknowns[fact.unknown].place, Place::Cell(_))
            };
            deduction.facts.iter().all(is_visit).then(|| "its parts have no other way to join up".to_string())?
        }
        _ => return None,
    };
    Some(format!("since {clause}"))
}

/// What goes wrong in a contradiction.
pub fn contradiction(repertoire: &Repertoire, deduction: &Deduction) -> String {
    let pieces = repertoire.pieces;
    let particular = match (&deduction.basis, deduction.technique) {
        (&Basis::Emptied(unknown), _) if repertoire.is_number[unknown] => {
            Some(format!("{} has no candidate left", words::name(pieces, unknown)))
        }
        (&Basis::Emptied(unknown), _) => {
            Some(format!("it is both true and false that {}", words::changes(pieces, &[(unknown, Mask::MAX, YES)])))
        }
        (Basis::Pattern { values, .. }, Technique::HiddenSingle) => {
            let house = deduction.pieces[0];
            let digit = words::values(pieces, pieces.list[house].scope[0], *values, "or");
            Some(format!("{} has no place for {digit}", label(pieces, house)))
        }
        (Basis::Pattern { unknowns, .. }, Technique::OnlyExits) => {
            let path = &pieces.list[deduction.pieces[0]].rule;
            Some(format!("the {path} is stuck in {}", words::names(pieces, unknowns, "and")))
        }
        (&Basis::Search(dead_ends), _) => Some(no_short_chain(dead_ends)),
        (&Basis::Reasoner(index), Technique::Innies) => {
            arithmetic::leftover(pieces, &repertoire.reasoners[index]).map(|sum| format!("{sum}, which cannot be"))
        }
        _ => None,
    };
    particular.unwrap_or_else(|| breach(pieces, &deduction.pieces))
}

pub fn no_short_chain(dead_ends: u64) -> String {
    let dead_ends = words::counted(dead_ends.max(1), "dead end");
    format!("every way to go on fails. No short chain shows it: a search meets {dead_ends}")
}

/// What would be wrong with the clues among these pieces. The houses that come into it are only named.
fn breach(pieces: &Pieces, used: &[usize]) -> String {
    let used = crate::sorted(used.iter().copied());
    let (houses, mut clues): (Vec<usize>, Vec<usize>) = used.iter().partition(|&&piece| is_house(pieces, piece));
    // That an area has no repeat goes with its total.
    if clues.iter().any(|&piece| matches!(pieces.list[piece].form, Form::AreaSum(_))) {
        clues.retain(|&piece| !matches!(pieces.list[piece].form, Form::DistinctAmong(_)));
    }
    match (houses.is_empty(), clues.is_empty()) {
        (false, false) => {
            format!("{}, or a digit repeats in {}", words::complaints(pieces, &clues), labels(pieces, &houses))
        }
        _ => words::complaints(pieces, &[clues, houses].concat()),
    }
}
