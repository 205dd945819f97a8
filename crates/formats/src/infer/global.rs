//! Rules that cover the whole grid, and so exist only in the text or as a flag.

use super::genres::Genre;
use super::guess::{Guess, Lead};
use super::inference::Inference;
use crate::puzzle::{Clue, Value, call};

/// `is_on` tells which flags of the document are set.
pub fn global_rules(inference: &mut Inference, is_on: &dyn Fn(&str) -> bool) {
    let plain = |genre: Genre| Guess::new(genre, [call!(genre.rule())]);
    let nonconsecutive = Guess::new(Genre::NonConsecutive, [call!(inference.puzzle.nonconsecutive())]);
    // Each with the genre under which the text may state it here, and its flag.
    let rules = [
        (plain(Genre::AntiKnight), Some(Genre::AntiKnight), Some("antiknight")),
        (plain(Genre::AntiKing), Some(Genre::AntiKing), Some("antiking")),
        (nonconsecutive, Some(Genre::NonConsecutive), Some("nonconsecutive")),
        (plain(Genre::Disjoint), None, Some("disjoint")),
        (plain(Genre::AntiRatio), Some(Genre::AntiRatio), Some("antiratio")),
        (Guess::named("all Xs and Vs are given", [call!("all_xv_given")]), None, Some("antixv")),
    ];
    let unflagged =
        [Genre::GlobalEntropy, Genre::GlobalModular, Genre::Flatmates].map(|it| (plain(it), Some(it), None));
    for (guess, genre, flag) in rules.into_iter().chain(unflagged) {
        genre.into_iter().for_each(|genre| inference.try_if_stated(genre, &guess));
        if flag.is_some_and(is_on) && !inference.is_empty_here(&guess) && !inference.take(&guess) {
            inference.refute(guess);
        }
    }
    for lead in inference.leads(&[Genre::AntiSum]) {
        let clues = Some(lead.numbers()).filter(|totals| !totals.is_empty()).map(|totals| no_totals(inference, totals));
        inference.try_guess(lead, Guess::new(lead.genre, clues));
    }
    for lead in inference.leads(&[Genre::AllGiven]) {
        let (names, clues): (Vec<_>, Vec<_>) = negatives(inference, lead).into_iter().unzip();
        if inference.try_guess(lead, Guess::named(format!("all {} are given", names.join(" and ")), clues)) {
            // Marks that are all given mean something even where there are none.
            let genres: &[_] = if lead.says("x v xv") { &[Genre::Xv] } else { &[Genre::Difference, Genre::Ratio] };
            inference.set_met(genres, true);
        }
    }
}

/// No neighbours have these totals, unless an X or a V joins them.
fn no_totals(inference: &Inference, totals: Vec<i64>) -> Clue {
    let signs = inference.puzzle.clues.iter().filter_map(|clue| match clue {
        Clue::Call("xv", arguments) | Clue::Undrawn("xv", arguments) => Some(Value::from(&arguments[..2])),
        _ => None,
    });
    call!("negative_rule"; totals: totals, except: Some(Vec::from_iter(signs)).filter(|signs| !signs.is_empty()))
}

/// The marks that a mention says are all given, each with its rule.
fn negatives(inference: &Inference, lead: Lead) -> Vec<(&'static str, Clue)> {
    let is_general = !lead.says("dot kropki x v xv");
    let has_dots = inference.puzzle.calls(&["white_dot", "black_dot"]);
    if is_general && has_dots && inference.puzzle.calls(&["xv"]) && !inference.can_test {
        return Vec::new();
    }
    let of_dots = lead.says("dot kropki") || (is_general && has_dots);
    let of_signs = lead.says("xv") || (is_general && inference.puzzle.calls(&["xv"]));
    // Without a colour it is about the kinds of dot that the text explains.
    let explains = |genre| !inference.leads(&[genre, Genre::Kropki]).is_empty();
    let is_about = |colour, genre| of_dots && (lead.says(colour) || (!lead.says("white black") && explains(genre)));
    let (of_x, of_v) = (of_signs || lead.says("x"), of_signs || lead.says("v"));
    let marks = [
        (is_about("white", Genre::Difference), "white dots", call!("all_white_dots_given")),
        (is_about("black", Genre::Ratio), "black dots", call!("all_black_dots_given")),
        (of_x && of_v, "Xs and Vs", call!("all_xv_given")),
        (of_x && !of_v, "Xs", no_totals(inference, vec![10])),
        (of_v && !of_x, "Vs", no_totals(inference, vec![5])),
    ];
    // The library's rules for all dots know only the usual difference.
    let is_usual =
        inference.leads(&[Genre::Difference]).iter().all(|lead| lead.numbers().iter().all(|number| *number == 1));
    marks.into_iter().filter(|(is_meant, ..)| *is_meant && is_usual).map(|(_, name, clue)| (name, clue)).collect()
}
