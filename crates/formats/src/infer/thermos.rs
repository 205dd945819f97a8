//! Lines that start in a bulb, and lines with a mark at each end.

use super::guess::{Guess, Lead};
use super::lines::Piece;
use super::routes::{Route, cut, figures, is_loop, joined, longest, reversed, rooted, straightened};
use super::{Inquiry, Role};
use crate::canvas::Square;
use crate::colour::Colour;
use crate::prose::Kind;
use crate::puzzle::{Clue, call};

impl Inquiry<'_> {
    /// `is_only` says that there are no other lines, to which a bulb of another colour might belong.
    pub fn thermos(&self, lead: Lead, colour: Colour, pieces: &[Piece], is_only: bool) -> Option<Guess> {
        let is_like = |other: Option<Colour>| other.is_some_and(|other| other.name() == colour.name());
        let mut bulbs = self.marks(|shape| shape.is_round() && is_like(shape.fill));
        if bulbs.is_empty() && lead.claim.is_some() {
            bulbs = self.marks(|shape| shape.is_round() && (is_like(shape.border) || (is_only && !shape.is_hollow())));
        }
        // With no solution to tell, a line from an arrow's circle is more likely another arrow.
        bulbs.retain(|(id, _, bulb)| self.can_test || !bulb.is_hollow() || self.roles[*id] == Role::Unread);
        let is_bulb = |square: &Square| bulbs.iter().any(|(_, bulb, _)| bulb == square);
        let (items, routes): (Vec<_>, Vec<_>) = from_bulbs(pieces, is_bulb).into_iter().unzip();
        let is_slow = lead.kind == Kind::SlowThermo;
        let (name, rule) = if is_slow { ("slow thermometers", "slow_thermo") } else { ("thermometers", "thermo") };
        let mut guess = Guess::new(name, []).of(items);
        guess.keeps_drawing = self.has_halos() || colour.name() != if is_slow { "blue" } else { "grey" };
        // A hollow bulb may be a white circle on a filled one.
        bulbs.extend(
            self.marks(|shape| shape.is_round() && shape.is_hollow() && shape.width < 0.6 && is_like(shape.border)),
        );
        for route in longest(&routes) {
            let ends_in_bulb = bulbs.iter().any(|(_, bulb, _)| Some(bulb) == route.last());
            let backwards = ends_in_bulb.then(|| call!(rule, reversed(&route)).undrawn());
            guess.parts.push([call!(rule, &route[..])].into_iter().chain(backwards).collect());
            for (id, _, bulb) in bulbs.iter().filter(|(_, square, _)| *square == route[0]) {
                guess.items.push(*id);
                guess.keeps_drawing |= !is_like(bulb.fill);
            }
        }
        Some(guess).filter(|guess| !guess.parts.is_empty())
    }

    pub fn lines_with_ends(&self, lead: Lead, colour: Colour, pieces: &[Piece]) -> Option<Guess> {
        let (name, rule) = match lead.kind {
            Kind::Between => ("between lines", "between_line"),
            Kind::DoubleArrow => ("double arrows", "double_arrow"),
            _ => ("lockout lines", "lockout_line"),
        };
        let marks = self.marks(|shape| shape.is_round() != (lead.kind == Kind::Lockout));
        let is_end = |square: &Square| marks.iter().any(|(_, mark, _)| mark == square);
        let difference = lead.numbers().first().copied().filter(|_| lead.kind == Kind::Lockout);
        let clue = |line: &Route| difference.map_or(call!(rule, &line[..]), |least| call!(rule, &line[..], least));
        let way = |lines: Vec<Route>| {
            let are_whole = lines.iter().all(|line| is_end(&line[0]) && is_end(&line[line.len() - 1]));
            are_whole.then(|| Clue::All(lines.iter().map(clue).collect()))
        };
        let at_marks = |routes: Vec<Route>| way(routes.iter().flat_map(|route| cut(route, is_end)).collect());
        let mut guess = Guess::new(name, []);
        guess.keeps_drawing = self.has_halos() || lead.kind != Kind::Between || !colour.is_neutral();
        for figure in figures(pieces.iter().map(|(_, route)| route.clone())) {
            let ways =
                [at_marks(joined(&figure)), at_marks(straightened(&figure)), way(figure.clone()).map(Clue::undrawn)];
            if ways.iter().any(Option::is_some) {
                guess.parts.push(ways.into_iter().flatten().collect());
                guess.items.extend(pieces.iter().filter(|(_, route)| figure.contains(route)).map(|(id, _)| id));
                for (id, _, mark) in marks.iter().filter(|(_, at, _)| figure.iter().any(|route| route.contains(at))) {
                    guess.items.push(*id);
                    guess.keeps_drawing |= !mark.is_hollow();
                }
            }
        }
        Some(guess).filter(|guess| !guess.parts.is_empty())
    }
}

/// The way from a bulb to the end of each piece that is joined to one, with the piece's item.
fn from_bulbs(pieces: &[Piece], is_bulb: impl Fn(&Square) -> bool + Copy) -> Vec<Piece> {
    let trace = |is_fork: &dyn Fn(usize, &Square) -> bool| -> Vec<Piece> {
        // An odd digit's circle on the way is no bulb, so a line is cut at one only if it has no bulb at an end.
        let stretches = |(id, route): &Piece| match [route[0], route[route.len() - 1]].iter().any(is_bulb) {
            true if !is_loop(route) => vec![route.clone()],
            _ => cut(route, |square| is_bulb(square) || is_fork(*id, square)),
        };
        let all =
            pieces.iter().flat_map(|piece| stretches(piece).into_iter().map(|stretch| (piece.0, (stretch, false))));
        let (items, stretches): (Vec<usize>, Vec<_>) = all.unzip();
        items.into_iter().zip(rooted(&stretches, is_bulb)).filter_map(|(id, route)| Some((id, route?))).collect()
    };
    // A line that leads to no bulb branches both ways from where it crosses one that does.
    let found = trace(&|_, _| false);
    trace(&|id, square| {
        found.iter().all(|(other, _)| *other != id) && found.iter().any(|(_, route)| route.contains(square))
    })
}
