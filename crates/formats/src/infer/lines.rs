//! Plain lines, which have no bulb and no marks at their ends.

use super::genres::{Genre, Look};
use super::guess::{Guess, Lead};
use super::inference::Inference;
use super::places::cell_under;
use super::routes::{Route, is_loop, joined, networks, straightened};
use super::strands::{Strand, by_look, has_halos};
use crate::drawing::{Colour, Hue, Point};
use crate::grid::Square;
use crate::lists::{clusters, without_repeats};
use crate::puzzle::{Clue, Value, call};

pub fn plain_lines(inference: &mut Inference) {
    let (groups, genres) = (by_look(inference), Genre::with(|look| matches!(look, Look::PlainLine(_))));
    let usual = |colour| genres.iter().copied().find(|&genre| has_colour(genre, colour));
    inference.try_groups(&groups, &genres, usual, |inference, lead, colour, strands| {
        guess(inference, lead, colour, strands)
    });
    let is_of_all = |lead: &Lead| lead.mention.is_some_and(|(_, mention)| mention.is_of_all_lines());
    for lead in inference.leads(&genres).into_iter().filter(is_of_all) {
        for (colour, strands) in &groups {
            if !guess(inference, lead, *colour, strands).is_some_and(|guess| inference.try_guess(lead, guess)) {
                let doubt = format!("whether the rule for all lines holds for the {} ones", colour.name());
                inference.puzzle.unread.push(doubt);
            }
        }
    }
}

/// Whether the library draws its lines so.
fn has_colour(genre: Genre, colour: Colour) -> bool {
    matches!(genre.topic().look, Look::PlainLine(colours) if colours.contains(&colour.name()))
}

fn guess(inference: &Inference, lead: Lead, colour: Colour, strands: &[Strand]) -> Option<Guess> {
    let (name, usual) = (lead.genre.topic().label, inference.puzzle.digit_count().div_ceil(2) as i64);
    // Borders may cut a line into segments for some other rule.
    if lead.genre == Genre::RegionSum && lead.mention.is_some() && !inference.prose.says("sum regionsum") {
        return None;
    }
    let is_usual = match usual - least_difference(inference, lead) {
        less if lead.genre == Genre::Whisper && less != 0 => less == 1 && colour.is("orange"),
        _ => has_colour(lead.genre, colour),
    };
    let mut guess = Guess::named(format!("{} {name}", colour.name()), []).of(strands.iter().map(|(id, _)| *id));
    let (routes, are_apart) = (strands.iter().map(|(_, route)| route.clone()), keep_apart(inference, strands));
    guess.keeps_drawing = !is_usual || are_apart || has_halos(inference);
    for network in if are_apart { routes.map(|route| vec![route]).collect() } else { networks(routes) } {
        let each = |routes: &[Route]| {
            routes.iter().map(|route| plain_line(inference, lead, route)).collect::<Option<_>>().map(Clue::All)
        };
        let lines = joined(&network);
        let squares = without_repeats(&network.concat());
        let is_branched = lines.len() > 1 || squares.len() + usize::from(is_loop(&lines[0])) < lines[0].len();
        let as_one = match lead.genre {
            Genre::Renban | Genre::Nabner if is_branched => plain_line(inference, lead, &squares),
            Genre::RegionSum if is_branched => Some(call!("equal_sums", segments(inference, &network))),
            _ => None,
        };
        let mut ways: Vec<_> =
            as_one.map(Clue::undrawn).into_iter().chain(each(&lines)).chain(each(&network)).collect();
        ways.extend(each(&straightened(&network)).filter(|_| is_branched));
        // Some setters add up all of a line's cells in a region, even if it leaves and comes back.
        let by_region = clusters(squares, |a, b| inference.puzzle.region_of(*a) == inference.puzzle.region_of(*b));
        let has_totals = lead.genre == Genre::RegionSum && by_region.len() > 1;
        ways.extend(has_totals.then(|| call!("equal_sums", by_region).undrawn()));
        ways.dedup();
        // A line inside one region has equal sums whatever it holds, which is no evidence.
        if lead.genre == Genre::RegionSum && !lead.is_sure() && segments(inference, &network).len() < 2 {
            return None;
        }
        if lead.genre == Genre::Zipper {
            let is_middle =
                |square: &Square| lines.iter().any(|line| line.len() % 2 == 1 && line[line.len() / 2] == *square);
            let spots = inference.in_cells(|shape| shape.is_round() && shape.colour().name() == colour.name());
            guess.marks.extend(spots.iter().filter(|(_, square, _)| is_middle(square)).map(|(id, ..)| id));
        }
        // Without a solution, nothing tells one branching line from several that touch.
        let is_local = matches!(lead.genre, Genre::Whisper | Genre::Parity);
        if !inference.can_test && is_branched && !is_local {
            return None;
        }
        guess.parts.push(ways);
    }
    Some(guess)
}

/// Whether all run beside the centres of their cells, so that two can share a cell without being one line.
fn keep_apart(inference: &Inference, strands: &[Strand]) -> bool {
    let strokes = strands.iter().filter_map(|(id, _)| inference.marks[*id].stroke());
    let is_aside = |point: &Point| cell_under(inference.grid, *point).is_none();
    strokes.clone().all(|line| line.points.iter().all(is_aside)) && strokes.clone().any(|line| line.points.len() > 2)
}

fn least_difference(inference: &Inference, lead: Lead) -> i64 {
    let usual = inference.puzzle.digit_count().div_ceil(2) as i64 - i64::from(lead.says("dutch"));
    let is_strict = lead.says("than") && !lead.says("equal least");
    lead.numbers().first().map_or(usual, |number| number.saturating_add(is_strict.into()).min(100))
}

fn plain_line(inference: &Inference, lead: Lead, route: &[Square]) -> Option<Clue> {
    let (rule, is_loop) = (lead.genre.rule(), is_loop(route));
    let open = &route[..route.len() - usize::from(is_loop)];
    Some(match lead.genre {
        Genre::Whisper => call!(rule, route; difference: least_difference(inference, lead)),
        Genre::Renban | Genre::Nabner if is_loop => call!(rule, without_repeats(route)).undrawn(),
        Genre::Renban | Genre::Nabner => call!(rule, without_repeats(route)),
        // Round a loop, runs of three go on past its start.
        Genre::Entropic | Genre::Modular if is_loop => call!(rule, [route, &route[1..2]].concat()),
        Genre::Parity => call!(rule, route, 2),
        Genre::RegionSum if is_loop => call!("equal_sums", segments(inference, &[route.to_vec()])).undrawn(),
        Genre::SumLine => call!(rule, open, *lead.numbers().first()?; closed: is_loop.then(|| Value::flag(true))),
        _ if is_loop => return None,
        _ => call!(rule, route),
    })
}

/// The parts into which the borders of regions cut a network.
fn segments(inference: &Inference, network: &[Route]) -> Vec<Vec<Square>> {
    let steps: Vec<_> = network.iter().flat_map(|route| route.windows(2)).collect();
    let is_step = |a: &Square, b: &Square| steps.iter().any(|step| step.contains(a) && step.contains(b));
    clusters(without_repeats(&network.concat()), |a, b| {
        inference.puzzle.region_of(*a) == inference.puzzle.region_of(*b) && is_step(a, b)
    })
}
