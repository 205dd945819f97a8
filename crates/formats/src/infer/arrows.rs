//! Arrows that add up to a circle or a pill.

use super::genres::Genre;
use super::guess::{Guess, Lead};
use super::inference::Inference;
use super::places::{pill, route};
use super::routes::{Route, rooted};
use crate::drawing::{Colour, Hue, Mark, Shape, Stroke};
use crate::grid::{Square, centre};
use crate::lists::grouped;
use crate::puzzle::call;

/// An arrow often starts on its bulb's rim, up to this far from the middle of the cell.
const ON_RIM: f64 = 0.56;
/// A head that is drawn as a line of its own meets the shaft this closely.
const AT_TIP: f64 = 0.05;
/// A line at least so thick is a bent pill.
const PILL: f64 = 0.55;

struct Bulb {
    marks: Vec<usize>,
    /// In reading order.
    squares: Vec<Square>,
    is_plain: bool,
}

/// A stroke of an arrow: its mark, its cells, and whether it ends in a head.
type Part = (usize, Route, bool);

pub fn arrows(inference: &mut Inference) {
    let bulbs = bulbs(inference);
    let strokes = Vec::from_iter(inference.unread(Mark::stroke).filter(|(_, stroke)| stroke.thickness < PILL));
    let mut parts = Vec::new();
    for &(id, stroke) in strokes.iter().filter(|(_, it)| !strokes.iter().any(|(_, other)| is_head_of(it, other))) {
        let Some((colour, route)) = stroke.colour.zip(shaft(inference, stroke, &bulbs)) else { continue };
        let look = (colour, (stroke.thickness * 32.0).round() as i64);
        // A head that is drawn by hand goes with its shaft, as one more part along it.
        let barbs = Vec::from_iter(strokes.iter().filter(|(_, other)| is_head_of(other, stroke)));
        parts.push((look, (id, route.clone(), stroke.head.is_some() || !barbs.is_empty())));
        parts.extend(barbs.into_iter().map(|&(id, _)| (look, (id, route.clone(), false))));
    }
    let headed = grouped(parts).into_iter().filter(|(_, parts)| parts.iter().any(|(.., has_head)| *has_head));
    let groups = Vec::from_iter(headed.map(|((colour, _), parts)| (colour, parts)));
    let guess = |_: &Inference, _: Lead, colour, parts: &Vec<Part>| sums(parts, &bulbs, colour);
    inference.try_groups(&groups, &[Genre::Arrow], |_| Some(Genre::Arrow), guess);
}

fn bulbs(inference: &Inference) -> Vec<Bulb> {
    let straight = |(id, shape): (usize, &Shape)| {
        let is_plain = shape.is_hollow() && shape.border.is_neutral();
        Some(Bulb { marks: vec![id], squares: pill(inference.grid, shape).filter(|_| shape.is_round())?, is_plain })
    };
    let bent = inference.unread(Mark::stroke).filter(|(_, line)| line.thickness >= PILL).filter_map(|(id, line)| {
        let mut squares = route(inference.grid, line)?;
        squares.sort_unstable();
        Some((squares, id))
    });
    let bent = grouped(bent).into_iter().map(|(squares, marks)| Bulb { marks, squares, is_plain: false });
    let mut bulbs = Vec::from_iter(inference.all(Mark::shape).filter_map(straight).chain(bent));
    // Where two lie on one cell, the arrow belongs to the longer and the emptier.
    bulbs.sort_by_key(|bulb| (std::cmp::Reverse(bulb.squares.len()), !bulb.is_plain));
    bulbs
}

/// The cells under a part of an arrow, which may begin on the very rim of its bulb.
fn shaft(inference: &Inference, stroke: &Stroke, bulbs: &[Bulb]) -> Option<Route> {
    let mut stroke = stroke.clone();
    let start = stroke.points.first_mut()?;
    let mut middles = bulbs.iter().flat_map(|bulb| &bulb.squares).map(|square| centre(*square));
    *start = middles.find(|middle| middle.distance(*start) < ON_RIM).unwrap_or(*start);
    route(inference.grid, &stroke)
}

/// Whether a stroke is two short barbs that meet at the end of a line without a head.
fn is_head_of(barbs: &Stroke, line: &Stroke) -> bool {
    let (&[left, tip, right], Some(end)) = (&barbs.points[..], line.points.last()) else { return false };
    let is_short = [left, right].iter().all(|barb| (0.1..0.5).contains(&barb.distance(tip)));
    is_short && tip.distance(*end) < AT_TIP && barbs.colour == line.colour && line.head.or(barbs.head).is_none()
}

fn sums(parts: &[Part], bulbs: &[Bulb], colour: Colour) -> Option<Guess> {
    let bulb_at = |square: &Square| bulbs.iter().find(|bulb| bulb.squares.contains(square));
    let routes: Vec<_> = parts.iter().map(|(_, route, has_head)| (route.clone(), *has_head)).collect();
    let routes = rooted(&routes, |square| bulb_at(square).is_some());
    let mut guess = Guess::new(Genre::Arrow, []).keeping_drawing(!colour.is_neutral());
    let arrows =
        || parts.iter().zip(&routes).filter(|((.., has_head), _)| *has_head).filter_map(|(_, route)| route.as_ref());
    for route in arrows() {
        let bulb = bulb_at(&route[0])?;
        let line: Route = route.iter().copied().skip_while(|square| bulb.squares.contains(square)).collect();
        if line.is_empty() {
            return None;
        }
        guess.add(call!("arrow", &bulb.squares[..], line), bulb.marks.clone());
        guess.keeps_drawing |= !bulb.is_plain;
    }
    let is_used =
        |route: &Option<Route>| route.as_ref().is_some_and(|route| arrows().any(|arrow| arrow.starts_with(route)));
    guess.marks.extend(parts.iter().zip(&routes).filter(|(_, route)| is_used(route)).map(|((id, ..), _)| id));
    Some(guess).filter(|guess| !guess.parts.is_empty())
}
