//! Killer cages.

use super::genres::Genre;
use super::guess::{Guess, Lead};
use super::inference::Inference;
use crate::drawing::{Cage, CageStyle, Hue, Mark};
use crate::grid::{centre, name};
use crate::puzzle::call;
use crate::text::{excerpt, whole_number};

/// A cage with its clue, which may be a label of its own.
struct Clued<'a> {
    marks: Vec<usize>,
    cage: &'a Cage,
    clue: &'a str,
}

pub fn cages(inference: &mut Inference) {
    let is_killer = |(_, cage): &(usize, &Cage)| cage.style == CageStyle::Dashed && inference.grid.holds(&cage.squares);
    let cages = Vec::from_iter(inference.unread(Mark::cage).filter(is_killer).map(|found| clued(inference, found)));
    let mut leads = inference.leads(&[Genre::Cage]);
    if leads.is_empty() {
        // Digits in a small cage often differ by chance, so only totals can bear out a guess from looks.
        if 2 * cages.iter().filter(|clued| whole_number(clued.clue).is_some()).count() < cages.len()
            && !inference.prose.names_no_clues()
        {
            return;
        }
        leads.push(Lead::from_looks(Genre::Cage));
    }
    let says = |words| leads.iter().any(|lead| lead.says(words));
    let has_sums = says("sum killer") || leads[0].mention.is_none();
    let forbids_repeats = says("distinct") || (says("killer") && !says("repeat"));
    let is_silent = !forbids_repeats && !says("repeat");
    let is_flagged = cages.iter().all(|clued| clued.cage.is_distinct);
    let common_total = leads[0].numbers().first().copied().filter(|_| leads[0].is_sure() && leads[0].says("sum"));
    // Sums with no totals to go with them are some other rule.
    let lacks_totals =
        says("sum") && common_total.is_none() && cages.iter().all(|clued| whole_number(clued.clue).is_none());

    // Where the text is silent, custom says that digits do not repeat. Only a solution can confirm it.
    let is_assumed = is_silent && has_sums && (is_flagged || inference.can_test);
    let mut readings = Vec::from_iter((forbids_repeats || is_assumed).then_some((has_sums, true)));
    readings.extend((has_sums && !forbids_repeats).then_some((true, false)));
    readings.extend((has_sums && forbids_repeats && !leads.iter().all(|lead| lead.is_sure())).then_some((false, true)));
    for (has_sums, is_distinct) in readings {
        let mut guess = killers(&cages, has_sums, is_distinct, common_total);
        guess.name += if is_distinct && is_silent && !is_flagged { ", taken to have no repeats" } else { "" };
        if !inference.try_guess(leads[0], guess) {
            continue;
        }
        inference.set_met(&[Genre::Cage], !lacks_totals);
        if is_silent && !is_distinct && !inference.can_test {
            inference.puzzle.unread.push("whether digits may repeat in cages, which the text does not say".to_owned());
        }
        let is_odd = |it: &&Clued| is_distinct && !it.clue.is_empty() && (!has_sums || whole_number(it.clue).is_none());
        let odd = Vec::from_iter(cages.iter().filter(is_odd).map(|it| (excerpt(it.clue), name(it.cage.squares[0]))));
        inference.puzzle.unread.extend(odd.first().map(|(clue, at)| match odd.len() {
            1 => format!("the clue \"{clue}\" of the cage at {at}"),
            count => format!("the clues of {count} cages, the first at {at}"),
        }));
        return;
    }
}

fn clued<'a>(inference: &Inference<'a>, (id, cage): (usize, &'a Cage)) -> Clued<'a> {
    let in_corner = |square| inference.labels_near(centre(square) - (0.3, 0.3), 0.2);
    let labels: Vec<_> = cage.squares.iter().copied().filter(|_| cage.value.is_empty()).flat_map(in_corner).collect();
    match labels[..] {
        [(label_id, label)] => Clued { marks: vec![id, label_id], cage, clue: label.text() },
        _ => Clued { marks: vec![id], cage, clue: &cage.value },
    }
}

fn killers(cages: &[Clued], has_sums: bool, is_distinct: bool, common_total: Option<i64>) -> Guess {
    let name = match (has_sums, is_distinct) {
        (true, true) => "killer cages",
        (true, false) => "cage totals, with repeats allowed",
        (false, _) => "cages without repeats",
    };
    let mut guess = Guess::named(name, []);
    for Clued { marks, cage, clue } in cages {
        let total = if clue.is_empty() { common_total } else { whole_number(clue) }.filter(|_| has_sums);
        if total.is_some() || is_distinct {
            guess.add(call!(if is_distinct { "cage" } else { "sum_cage" }, &cage.squares[..], total), marks.clone());
            let is_plain = [cage.colour, cage.text_colour].into_iter().flatten().all(|colour| colour.is("black"));
            guess.keeps_drawing |= total.is_none() != clue.is_empty() || !is_plain;
        }
    }
    guess
}
