//! How many solutions have each candidate, for people to read.

use super::layers::name;
use crate::plain::{counted, filled};
use ninefold_core::{CandidateCount, CandidateCounts, Place, Puzzle};

/// A line for each place that is not settled.
pub fn lines(puzzle: &Puzzle, found: &CandidateCounts) -> Vec<String> {
    let total = format!("{}{}", if found.is_complete() { "" } else { "at least " }, counted(found.count(), "solution"));
    let key = match found.list() {
        [] => "",
        all if all.iter().all(CandidateCount::is_complete) => ". In brackets, how many have each value:",
        _ => ". In brackets, how many have each value, with + for at least:",
    };
    let of_place = |counts: &[CandidateCount]| {
        let (layer, place) = (counts[0].layer(), name(counts[0].place()));
        let lead = if layer == "digits" { place } else { format!("{layer} {place}") };
        let entry = |one: &CandidateCount| {
            format!("{} ({}{})", value(puzzle, one), one.count(), if one.is_complete() { "" } else { "+" })
        };
        filled(format!("  {}:", lead.trim_end()), 4, counts.iter().map(entry))
    };
    let places = found.list().chunk_by(|a, b| (a.layer(), a.place()) == (b.layer(), b.place()));
    std::iter::once(total + key).chain(places.flat_map(of_place)).collect()
}

fn value(puzzle: &Puzzle, one: &CandidateCount) -> String {
    match one.place() {
        Place::Number(cell) if one.layer() == "digits" || cell.index().is_none() => puzzle.symbol(one.value()),
        Place::Number(_) | Place::Whole | Place::Figure { .. } => one.value().to_string(),
        _ => if one.value() == 1 { "yes" } else { "no" }.into(),
    }
}
