//! Lines that start in a bulb, and lines with a mark at each end.

use super::genres::{Genre, Look};
use super::guess::{Guess, Lead};
use super::inference::{Inference, Role};
use super::routes::{Route, cut, ends, is_loop, joined, longest, networks, reversed, rooted, straightened};
use super::strands::{Strand, by_look, has_halos};
use crate::drawing::{Colour, Hue, Shape};
use crate::grid::Square;
use crate::puzzle::{Clue, call};

/// In cell widths. A wider white circle is a mark of its own.
const WIDEST_CORE: f64 = 0.6;

pub fn lines_with_marks(inference: &mut Inference) {
    let (all, plain) = (by_look(inference), Genre::with(|look| matches!(look, Look::PlainLine(_))));
    let guess = |inference: &Inference, lead: Lead, colour: Colour, strands: &Vec<Strand>| {
        let thermos = |colour, strands| thermos(inference, lead, colour, strands, all.len() == 1);
        // Another kind of line in this colour may merely end on a bulb.
        let is_shared = inference.leads(&plain).iter().any(|other| other.says(colour.name()));
        let alike = all.iter().filter(|(other, strands)| other.is(colour.name()) && thermos(*other, strands).is_some());
        thermos(colour, strands).filter(|_| inference.can_test || !is_shared || alike.count() == 1)
    };
    inference.try_groups(&all, &Genre::with(|look| matches!(look, Look::FromBulb(_))), |_| Some(Genre::Thermo), guess);
    let guess =
        |inference: &Inference, lead: Lead, colour, strands: &Vec<_>| with_ends(inference, lead, colour, strands);
    inference.try_groups(&by_look(inference), &Genre::with(|look| look == Look::BetweenMarks), |_| None, guess);
}

/// `is_only` says that there are no other lines, to which a bulb of another colour might belong.
fn thermos(inference: &Inference, lead: Lead, colour: Colour, strands: &[Strand], is_only: bool) -> Option<Guess> {
    let is_like = |other: Option<Colour>| other.is(colour.name());
    let mut bulbs = inference.in_cells(|shape| shape.is_round() && is_like(shape.fill));
    if bulbs.is_empty() && lead.mention.is_some() {
        bulbs =
            inference.in_cells(|shape| shape.is_round() && (is_like(shape.border) || (is_only && !shape.is_hollow())));
    }
    // With no solution to tell, a line from an arrow's circle is more likely another arrow.
    bulbs.retain(|(id, _, bulb)| inference.can_test || !bulb.is_hollow() || inference.roles[*id] == Role::Unread);
    let is_bulb = |square: &Square| bulbs.iter().any(|(_, bulb, _)| bulb == square);
    let (marks, routes): (Vec<_>, Vec<_>) = from_bulbs(strands, is_bulb).into_iter().unzip();
    let (rule, mut guess) = (lead.genre.rule(), Guess::new(lead.genre, []).of(marks));
    guess.keeps_drawing = has_halos(inference) || lead.genre.topic().look != Look::FromBulb(colour.name());
    // A hollow bulb may be a white circle on a filled one.
    let is_core =
        |shape: &Shape| shape.is_round() && shape.is_hollow() && shape.width < WIDEST_CORE && is_like(shape.border);
    bulbs.extend(inference.in_cells(is_core));
    for route in longest(&routes) {
        let ends_in_bulb = bulbs.iter().any(|(_, bulb, _)| Some(bulb) == route.last());
        let backwards = ends_in_bulb.then(|| call!(rule, reversed(&route)).undrawn());
        guess.parts.push([call!(rule, &route[..])].into_iter().chain(backwards).collect());
        for (id, _, bulb) in bulbs.iter().filter(|(_, square, _)| *square == route[0]) {
            guess.marks.push(*id);
            guess.keeps_drawing |= !is_like(bulb.fill);
        }
    }
    Some(guess).filter(|guess| !guess.parts.is_empty())
}

fn with_ends(inference: &Inference, lead: Lead, colour: Colour, strands: &[Strand]) -> Option<Guess> {
    let marks = inference.in_cells(|shape| shape.is_round() != (lead.genre == Genre::Lockout));
    let is_end = |square: &Square| marks.iter().any(|(_, mark, _)| mark == square);
    let difference = lead.numbers().first().copied().filter(|_| lead.genre == Genre::Lockout);
    let clue = |line: &Route| call!(lead.genre.rule(), &line[..], difference);
    let way = |lines: Vec<Route>| {
        let are_whole = lines.iter().all(|line| ends(line).iter().all(is_end));
        are_whole.then(|| Clue::All(lines.iter().map(clue).collect()))
    };
    let at_marks = |routes: Vec<Route>| way(routes.iter().flat_map(|route| cut(route, is_end)).collect());
    let mut guess = Guess::new(lead.genre, []);
    guess.keeps_drawing = has_halos(inference) || lead.genre != Genre::Between || !colour.is_neutral();
    for network in networks(strands.iter().map(|(_, route)| route.clone())) {
        let ways =
            [at_marks(joined(&network)), at_marks(straightened(&network)), way(network.clone()).map(Clue::undrawn)];
        if ways.iter().any(Option::is_some) {
            guess.parts.push(ways.into_iter().flatten().collect());
            guess.marks.extend(strands.iter().filter(|(_, route)| network.contains(route)).map(|(id, _)| id));
            for (id, _, mark) in marks.iter().filter(|(_, at, _)| network.iter().any(|route| route.contains(at))) {
                guess.marks.push(*id);
                guess.keeps_drawing |= !mark.is_hollow();
            }
        }
    }
    Some(guess).filter(|guess| !guess.parts.is_empty())
}

/// The way from a bulb to the end of each strand that is joined to one, with the strand's mark.
fn from_bulbs(strands: &[Strand], is_bulb: impl Fn(&Square) -> bool + Copy) -> Vec<Strand> {
    let trace = |is_fork: &dyn Fn(usize, &Square) -> bool| -> Vec<Strand> {
        // An odd digit's circle on the way is no bulb, so a line is cut at one only if it has no bulb at an end.
        let stretches = |(id, route): &Strand| match ends(route).iter().any(is_bulb) {
            true if !is_loop(route) => vec![route.clone()],
            _ => cut(route, |square| is_bulb(square) || is_fork(*id, square)),
        };
        let all =
            strands.iter().flat_map(|strand| stretches(strand).into_iter().map(|stretch| (strand.0, (stretch, false))));
        let (marks, stretches): (Vec<usize>, Vec<_>) = all.unzip();
        marks.into_iter().zip(rooted(&stretches, is_bulb)).filter_map(|(id, route)| Some((id, route?))).collect()
    };
    // A line that leads to no bulb branches both ways from where it crosses one that does.
    let found = trace(&|_, _| false);
    trace(&|id, square| {
        found.iter().all(|(other, _)| *other != id) && found.iter().any(|(_, route)| route.contains(square))
    })
}
