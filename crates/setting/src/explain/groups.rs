//! Which pieces a player looks at together.

use super::Technique;
use super::houses::Houses;
use super::leftovers;
use super::reasoner::Reasoner;
use crate::fact;
use ninefold_lang::{Form, Pieces};
use rustc_hash::FxHashMap;

/// A clue with more unknowns than this is not tried value by value.
pub const LARGEST_EXACT: usize = 16;
/// No more pairs of clues are looked at.
const MOST_PAIRS: usize = 1000;
/// An unknown that more clues read than this, such as a source of light, does not make a pair of each two.
const MOST_SHARERS: usize = 8;

/// A reasoner for each clue alone, and then for the sets of them that are worth a look. `skipped` pieces get none.
pub fn reasoners(pieces: &Pieces, houses: &Houses, skipped: &[bool]) -> Vec<Reasoner> {
    let of = |technique, group: Vec<usize>| {
        let scope = scope_of(pieces, &group);
        Reasoner::new(technique, group, scope)
    };
    let exact = |mut reasoner: Reasoner| {
        reasoner.houses = houses_among(houses, &reasoner);
        reasoner.is_exact = true;
        reasoner
    };
    let mut found = Vec::new();
    for group in clues(pieces, skipped) {
        let forms = || group.iter().map(|&piece| &pieces.list[piece].form).filter(|form| **form != Form::Distinct);
        let technique = match forms().collect::<Vec<_>>()[..] {
            [Form::Sum(_)] => Technique::Combinations,
            [Form::Connected] => Technique::Connectivity,
            [Form::Layer(_)] => Technique::WholeLayer,
            [Form::DistinctAmong(_)] => Technique::AreaRepeats,
            [Form::AreaSum(_)] => Technique::AreaSum,
            _ => Technique::Clue,
        };
        let mut reasoner = of(technique, group.clone());
        if technique == Technique::AreaSum {
            let is_partner = |piece: &usize| {
                matches!(pieces.list[*piece].form, Form::DistinctAmong(_))
                    && pieces.list[*piece].scope == reasoner.scope
            };
            reasoner = of(technique, group.into_iter().chain((0..pieces.list.len()).find(is_partner)).collect());
        }
        let is_small =
            reasoner.scope.len() <= LARGEST_EXACT && matches!(technique, Technique::Combinations | Technique::Clue);
        found.push(if is_small { exact(reasoner) } else { reasoner });
    }

    let mut together = Vec::new();
    let areas: Vec<&Reasoner> = found.iter().filter(|reasoner| reasoner.technique == Technique::AreaSum).collect();
    for (first, second) in pairs(&areas).filter(|(first, second)| first.scope == second.scope).take(MOST_PAIRS) {
        together.push(of(Technique::AreasApart, [&first.pieces[..1], &second.pieces].concat()));
    }
    for (equation, used) in leftovers::equations(pieces, houses) {
        let mut reasoner = Reasoner::new(Technique::Innies, used, equation.terms.iter().map(|term| term.0).collect());
        reasoner.equation = Some(equation);
        together.push(exact(reasoner));
    }
    let numbers =
        |reasoner: &Reasoner| reasoner.scope.iter().filter(|&&unknown| fact::is_number(pieces, unknown)).count();
    let small: Vec<&Reasoner> = found.iter().filter(|reasoner| reasoner.is_exact && numbers(reasoner) > 1).collect();
    let mut sharers = FxHashMap::<usize, usize>::default();
    small.iter().flat_map(|clue| &clue.scope).for_each(|&unknown| *sharers.entry(unknown).or_default() += 1);
    let is_own = |unknown: &&usize| sharers[*unknown] <= MOST_SHARERS;
    // For each clue, the full houses that hold two or more of its cells.
    let homes = |clue: &Reasoner| -> Vec<usize> {
        let mut homes: Vec<usize> =
            clue.scope.iter().filter(is_own).flat_map(|&cell| &houses.of[cell]).copied().collect();
        homes.sort_unstable();
        let shared = homes.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]);
        shared.filter(|&home| houses.list[home].needs != 0).collect()
    };
    let small: Vec<(&Reasoner, Vec<usize>)> = small.iter().map(|&clue| (clue, homes(clue))).collect();
    for (clue, homes) in &small {
        for piece in homes.iter().map(|&home| houses.list[home].piece).filter(|piece| !clue.pieces.contains(piece)) {
            together.push(exact(of(Technique::ClueAndHouse, [&clue.pieces[..], &[piece]].concat())));
        }
    }
    let meeting = pairs(&small).filter(|(first, second)| {
        first.0.scope.iter().filter(is_own).any(|unknown| second.0.scope.contains(unknown))
            || first.1.iter().any(|home| second.1.contains(home))
    });
    for (first, second) in meeting.take(MOST_PAIRS) {
        together.push(exact(of(Technique::TwoClues, [&first.0.pieces[..], &second.0.pieces].concat())));
    }
    found.extend(together);
    found
}

fn scope_of(pieces: &Pieces, group: &[usize]) -> Vec<usize> {
    crate::sorted(group.iter().flat_map(|&piece| &pieces.list[piece].scope).copied())
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    (0..items.len()).flat_map(move |first| items[first + 1..].iter().map(move |second| (&items[first], second)))
}

/// The pieces by clue. Those of one subject stay together if it is about a few numbers, as a cage or a line is.
fn clues(pieces: &Pieces, skipped: &[bool]) -> Vec<Vec<usize>> {
    let mut by_subject = vec![Vec::new(); pieces.subjects.len()];
    pieces.list.iter().enumerate().for_each(|(index, piece)| by_subject[piece.subject].push(index));
    let mut clues = Vec::new();
    for (subject, group) in
        pieces.subjects.iter().zip(by_subject).filter(|entry| entry.1.iter().any(|&piece| !skipped[piece]))
    {
        let scope = scope_of(pieces, &group);
        let is_small = scope.len() <= LARGEST_EXACT && scope.iter().all(|&unknown| fact::is_number(pieces, unknown));
        if is_small && !subject.cells.is_empty() {
            clues.push(group);
        } else {
            clues.extend(group.into_iter().filter(|&piece| !skipped[piece]).map(|piece| vec![piece]));
        }
    }
    clues
}

/// The pieces of the houses that tell a reasoner something new about which of its cells differ.
pub fn houses_among(houses: &Houses, reasoner: &Reasoner) -> Vec<usize> {
    let mut members: Vec<(usize, usize)> =
        reasoner.scope.iter().flat_map(|&cell| houses.of[cell].iter().map(move |&house| (house, cell))).collect();
    members.sort_unstable();
    let is_lowered = |piece: usize| reasoner.equation.is_none() && reasoner.pieces.contains(&piece);
    let mut overlaps: Vec<_> = members.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1).collect();
    overlaps.sort_by_key(|same| (std::cmp::Reverse(same.len()), !is_lowered(houses.list[same[0].0].piece)));
    let is_summed = |cell: usize| {
        reasoner.equation.iter().any(|sum| sum.is_distinct && sum.terms.iter().any(|term| term.0 == cell))
    };
    overlaps.retain(|same| !same.iter().all(|member| is_summed(member.1)));
    let mut kept: Vec<usize> = Vec::new();
    for same in overlaps {
        if !kept.iter().any(|&house| same.iter().all(|member| houses.list[house].has(member.1))) {
            kept.push(same[0].0);
        }
    }
    kept.into_iter().map(|house| houses.list[house].piece).filter(|&piece| !is_lowered(piece)).collect()
}
