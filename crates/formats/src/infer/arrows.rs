//! Arrows that add up to a circle or a pill.

use super::guess::Guess;
use super::routes::{Route, rooted};
use super::{Inquiry, grouped, shape, stroke};
use crate::canvas::{Shape, Square, Stroke, centre};
use crate::colour::Colour;
use crate::prose::Kind;
use crate::puzzle::call;

/// A line at least so thick is a bent pill.
const PILL: f64 = 0.55;

struct Bulb {
    items: Vec<usize>,
    /// In reading order.
    squares: Vec<Square>,
    is_plain: bool,
}

impl Inquiry<'_> {
    pub fn arrows(&mut self) {
        let bulbs = self.bulbs();
        let strokes = self.unread(stroke).into_iter().filter(|(_, stroke)| stroke.thickness < PILL);
        let strokes = Vec::from_iter(strokes);
        let pieces = strokes.iter().filter_map(|&(id, stroke)| {
            let (look, route) =
                ((stroke.colour?, (stroke.thickness * 32.0).round() as i64), self.shaft(stroke, &bulbs)?);
            let barbs =
                Vec::from_iter(strokes.iter().filter(|(_, other)| is_head_of(other, stroke)).map(|(id, _)| *id));
            let shaft = (look, (id, route.clone(), stroke.head.is_some() || !barbs.is_empty()));
            // A head that is drawn by hand goes with its shaft, as one more piece along it.
            let is_head = strokes.iter().any(|(_, other)| is_head_of(stroke, other));
            (!is_head)
                .then(|| [shaft].into_iter().chain(barbs.into_iter().map(move |id| (look, (id, route.clone(), false)))))
        });
        let pieces = pieces.flatten();
        let mut groups = grouped(pieces);
        groups.retain(|(_, pieces)| pieces.iter().any(|(.., has_head)| *has_head));
        self.try_groups(
            &groups,
            &[Kind::Arrow],
            |_, _| Some(Kind::Arrow),
            |_, _, colour, pieces| sums(pieces, &bulbs, colour),
        );
    }

    fn bulbs(&self) -> Vec<Bulb> {
        let is_plain = |shape: &Shape| shape.is_hollow() && shape.border.is_some_and(Colour::is_neutral);
        let round = self.all(shape).into_iter().filter(|(_, shape)| shape.is_round());
        let mut bulbs: Vec<_> = round
            .filter_map(|(id, shape)| {
                Some(Bulb { items: vec![id], squares: self.pill(shape)?, is_plain: is_plain(shape) })
            })
            .collect();
        let mut bent: Vec<Bulb> = Vec::new();
        for (id, line) in self.unread(stroke).into_iter().filter(|(_, line)| line.thickness >= PILL) {
            let Some(mut squares) = self.route(line) else { continue };
            squares.sort_unstable();
            match bent.iter_mut().find(|bulb| bulb.squares == squares) {
                Some(bulb) => bulb.items.push(id),
                None => bent.push(Bulb { items: vec![id], squares, is_plain: false }),
            }
        }
        bulbs.extend(bent);
        // Where two lie on one cell, the arrow belongs to the longer and the emptier.
        bulbs.sort_by_key(|bulb| (std::cmp::Reverse(bulb.squares.len()), !bulb.is_plain));
        bulbs
    }

    /// The cells that a circle or a straight pill holds.
    fn pill(&self, shape: &Shape) -> Option<Vec<Square>> {
        let (long, short) = (shape.width.max(shape.height), shape.width.min(shape.height));
        let angle = shape.angle + if shape.height > shape.width { 90.0 } else { 0.0 };
        let step = if (angle / 45.0).round() % 2.0 == 0.0 { 1.0 } else { std::f64::consts::SQRT_2 };
        let count = ((long - short) / step).round().min(9.0) as i32 + 1;
        let place = |index| shape.centre.turned((f64::from(index) - f64::from(count - 1) / 2.0) * step, 0.0, angle);
        let mut squares: Vec<_> = (0..count).map(|index| self.cell_under(place(index))).collect::<Option<_>>()?;
        squares.sort_unstable();
        (0.55..1.05).contains(&short).then_some(squares)
    }

    /// The cells under a piece of an arrow, which may begin on the very rim of its bulb.
    fn shaft(&self, stroke: &Stroke, bulbs: &[Bulb]) -> Option<Route> {
        let mut stroke = stroke.clone();
        let start = stroke.points.first_mut()?;
        let mut middles = bulbs.iter().flat_map(|bulb| &bulb.squares).map(|square| centre(*square));
        *start = middles.find(|middle| middle.distance(*start) < 0.56).unwrap_or(*start);
        self.route(&stroke)
    }
}

/// Whether a stroke is two short barbs that meet at the end of a line without a head.
fn is_head_of(barbs: &Stroke, line: &Stroke) -> bool {
    let (&[left, tip, right], Some(end)) = (&barbs.points[..], line.points.last()) else { return false };
    let is_short = [left, right].iter().all(|barb| (0.1..0.5).contains(&barb.distance(tip)));
    is_short && tip.distance(*end) < 0.05 && barbs.colour == line.colour && line.head.or(barbs.head).is_none()
}

/// Each piece is an item, its cells, and whether it has a head.
fn sums(pieces: &[(usize, Route, bool)], bulbs: &[Bulb], colour: Colour) -> Option<Guess> {
    let bulb_at = |square: &Square| bulbs.iter().find(|bulb| bulb.squares.contains(square));
    let routes: Vec<_> = pieces.iter().map(|(_, route, has_head)| (route.clone(), *has_head)).collect();
    let routes = rooted(&routes, |square| bulb_at(square).is_some());
    let mut guess = Guess::new("arrows", []).keeping_drawing(!colour.is_neutral());
    let arrows =
        || pieces.iter().zip(&routes).filter(|((.., has_head), _)| *has_head).filter_map(|(_, route)| route.as_ref());
    for route in arrows() {
        let bulb = bulb_at(&route[0])?;
        let line: Route = route.iter().copied().skip_while(|square| bulb.squares.contains(square)).collect();
        if line.is_empty() {
            return None;
        }
        guess.parts.push(vec![call!("arrow", &bulb.squares[..], line)]);
        guess.items.extend(&bulb.items);
        guess.keeps_drawing |= !bulb.is_plain;
    }
    let is_used =
        |route: &Option<Route>| route.as_ref().is_some_and(|route| arrows().any(|arrow| arrow.starts_with(route)));
    guess.items.extend(pieces.iter().zip(&routes).filter(|(_, route)| is_used(route)).map(|((id, ..), _)| id));
    Some(guess).filter(|guess| !guess.parts.is_empty())
}
