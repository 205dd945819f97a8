//! One deduction in words.

use super::board::{Basis, Deduction};
use super::clues::{self, Length, Reason};
use super::repertoire::Repertoire;
use super::{Technique, passages, routes, tallies};
use crate::citation::{is_house, labels, name};
use crate::fact::YES;
use crate::words;
use ninefold_engine::Mask;
use ninefold_lang::{Form, Pieces};

/// Why like deductions hold. `domains` are those from before.
pub fn reason(repertoire: &Repertoire, alike: &[Deduction], domains: &[Mask], is_link: bool) -> Reason {
    let pieces = repertoire.pieces;
    match (of_pattern(pieces, alike), alike) {
        (Some(clause), _) => clause.into(),
        (_, [only]) if let Some(reason) = by_proof(repertoire, only, domains, is_link) => reason,
        (_, [Deduction { basis: Basis::Argument(argument), .. }]) => argument.told(pieces),
        (_, [only]) if let Some(junction) = passages::junction(repertoire, only) => {
            let reason = passages::obstacle(repertoire, only, junction, domains);
            Reason { clause: reason.clause.map(|clause| format!("or else {clause}")), ..reason }
        }
        (_, [only]) if only.technique == Technique::DigitsInUse => tallies::reason(repertoire, only, domains),
        _ if alike[0].technique <= Technique::Direct => clues::stated(repertoire, alike, domains),
        (_, [only]) => clues::reason(repertoire, only, domains, is_link),
        _ => {
            let used: Vec<usize> = alike.iter().flat_map(|deduction| &deduction.pieces).copied().collect();
            format!("or else {}", clues::breach(pieces, &used)).into()
        }
    }
}

/// A proof from the clues, for a deduction whose own words are harder to check than that.
fn by_proof(repertoire: &Repertoire, deduction: &Deduction, domains: &[Mask], is_link: bool) -> Option<Reason> {
    let is_wanted = match &deduction.basis {
        Basis::Argument(argument) => argument.is_obscure,
        _ => passages::junction(repertoire, deduction).is_some(),
    };
    let length = if is_link { Length::Link } else { Length::Whole };
    let worked = is_wanted.then(|| clues::worked(repertoire, deduction, domains, length))??;
    worked.is_proved.then_some(worked.reason)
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
    let house = |position: usize| name(pieces, first.pieces[position]);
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
        _ => return None,
    })
}

/// What goes wrong in a contradiction, as a clause, and the working that shows it.
pub fn contradiction(repertoire: &Repertoire, deduction: &Deduction, domains: &[Mask]) -> (String, Vec<String>) {
    let (pieces, used) = (repertoire.pieces, &deduction.pieces);
    let layer = used
        .first()
        .and_then(|&piece| if let Form::Layer(layer) = pieces.list[piece].form { Some(layer) } else { None });
    let clause = match (&deduction.basis, deduction.technique, layer) {
        (&Basis::Emptied(unknown), ..) if repertoire.is_number[unknown] => {
            format!("{} has no candidate left", words::name(pieces, unknown))
        }
        (&Basis::Emptied(unknown), ..) => {
            format!("it is both true and false that {}", words::changes(pieces, &[(unknown, Mask::MAX, YES)]))
        }
        (Basis::Pattern { values, .. }, Technique::HiddenSingle, _) => {
            let digit = words::values(pieces, pieces.list[used[0]].scope[0], *values, "or");
            format!("{} has no place for {digit}", name(pieces, used[0]))
        }
        (Basis::Pattern { unknowns, .. }, Technique::OnlyExits, _) => {
            format!("{} is stuck in {}", name(pieces, used[0]), words::names(pieces, unknowns, "and"))
        }
        _ if let Some(reason) = by_proof(repertoire, deduction, domains, true) => {
            return (format!("{} cannot be met", clues::names(pieces, used)), reason.working);
        }
        (Basis::Argument(argument), ..) => return ((argument.reason)(pieces), argument.working(pieces)),
        _ if let Some(junction) = passages::junction(repertoire, deduction) => {
            let Reason { clause, working } = passages::obstacle(repertoire, deduction, junction, domains);
            return (clause.unwrap_or_default(), working);
        }
        (_, Technique::DigitsInUse, _) => {
            let clause = format!("{} cannot be met", clues::names(pieces, used));
            return (clause, tallies::reason(repertoire, deduction, domains).working);
        }
        (Basis::Search(_), ..) => "every way to go on fails".into(),
        (_, _, Some(layer)) if used.len() == 1 => {
            routes::obstacle(pieces, layer, domains, None).unwrap_or_else(|| clues::breach(pieces, used))
        }
        _ if clues::are_plain(pieces, used) => clues::breach(pieces, used),
        (_, technique, _) => {
            let clause = match clues::names(pieces, used) {
                _ if used.iter().all(|&piece| is_house(pieces, piece)) => clues::breach(pieces, used),
                _ if technique == Technique::Innies => "the sums cannot all be met".into(),
                names if names == "the rule" => {
                    let is_clue = |piece: &usize| pieces.list[*piece].form != Form::Distinct;
                    clues::breach(pieces, &Vec::from_iter(used.iter().copied().filter(is_clue)))
                }
                names => format!("{names} cannot be met"),
            };
            return (clause, clues::reason(repertoire, deduction, domains, true).working);
        }
    };
    (clause, Vec::new())
}
