//! Marks as the language's shapes.

use super::marks::{Cage, CageStyle, Label, Mark, MarkKind, Shape, Stroke};
use super::outline::Outline;
use super::shapes::{Caption, Figure, css};
use crate::grid::{SIDEWAYS, Square, centre, moved};
use crate::puzzle::Clue;
use ninefold_render::geometry::turned;
use ninefold_render::scene::Colour;
use std::collections::BTreeSet;

/// From one line of a label to the next, in font sizes.
const LINE_HEIGHT: f64 = 0.9;
/// How far a cage's outline lies inside its cells.
const INSET: f64 = 0.08;

pub fn painted(mark: &Mark) -> Vec<Clue> {
    let (figures, captions) = match &mark.form {
        MarkKind::Stroke(stroke) => (stroke_figures(stroke), Vec::new()),
        MarkKind::Shape(shape) => (Vec::from_iter(shape_figure(shape)), Vec::new()),
        MarkKind::Label(label) => (Vec::new(), label_captions(label)),
        MarkKind::Cage(cage) => (Vec::from_iter(cage_figure(cage)), Vec::from_iter(cage_caption(cage))),
    };
    let shows = |figure: &&Figure| !figure.outline.is_empty() && (figure.colour.is_some() || figure.fill.is_some());
    let figures = figures.iter().filter(shows).map(|figure| figure.drawn(mark.depth));
    figures.chain(captions.iter().map(|caption| caption.drawn(mark.depth))).collect()
}

fn stroke_figures(stroke: &Stroke) -> Vec<Figure> {
    let Stroke { thickness, dash, .. } = *stroke;
    let figure = |outline| Figure { outline, thickness, colour: css(stroke.colour), fill: css(stroke.fill), dash };
    let (Some(head), &[ref before @ .., from, to]) = (stroke.head, &stroke.points[..]) else {
        let is_exact = !stroke.outline.is_empty();
        return vec![figure(if is_exact {
            stroke.outline.clone()
        } else {
            Outline::default().through(&stroke.points)
        })];
    };
    let back = |length: f64, aside: f64| turned((-length, 0.0), (to - from).angle().to_degrees() + aside);
    // The stroke's own width would carry the tip past its point.
    let tip = if head.is_filled { to } else { to + back(thickness * 0.8, 0.0) };
    let barbs = [tip + back(head.length, -head.angle / 2.0), tip, tip + back(head.length, head.angle / 2.0)];
    let shaft = |end| Outline::default().through(&[before, &[from, end]].concat());
    if !head.is_filled {
        return vec![figure(shaft(tip).through(&barbs))];
    }
    let point = Figure { outline: Outline::default().through(&barbs).closed(), ..Figure::default() };
    vec![Figure { fill: css(stroke.colour), ..point }, figure(shaft(tip + back(head.length / 2.0, 0.0)))]
}

fn shape_figure(&Shape { centre, width, height, radius, angle, fill, border, thickness }: &Shape) -> Option<Figure> {
    let size = Some((width - thickness, height - thickness)).filter(|size| size.0 > 0.0 && size.1 > 0.0)?;
    let outline = Outline::rectangle(centre, size, radius, angle);
    Some(Figure { outline, thickness, colour: css(border), fill: css(fill), dash: 0.0 })
}

fn label_captions(Label { caption, .. }: &Label) -> Vec<Caption> {
    let lines = (0..).zip(caption.text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let at = |number: u32| caption.at + (0.0, f64::from(number) * LINE_HEIGHT * caption.size);
    let style = Caption { text: String::new(), ..caption.clone() };
    lines.map(|(number, line)| Caption { at: at(number), text: line.to_owned(), ..style.clone() }).collect()
}

fn cage_figure(cage: &Cage) -> Option<Figure> {
    let colour = css(cage.colour.or(Some(Colour::BLACK)));
    let inset = if cage.style == CageStyle::Heavy { 0.0 } else { INSET };
    let figure = Figure { outline: around(&cage.squares, inset), ..Figure::default() };
    match cage.style {
        CageStyle::Dashed => Some(Figure { thickness: 0.02, colour, dash: 0.07, ..figure }),
        CageStyle::Heavy => Some(Figure { thickness: 0.05, colour, ..figure }),
        CageStyle::Shaded(fill) => Some(Figure { fill: css(Some(fill)), ..figure }),
        CageStyle::Hidden => None,
    }
}

fn cage_caption(cage: &Cage) -> Option<Caption> {
    let (at, text) = (centre(cage.squares[0]) - (0.46, 0.36), cage.value.replace('\n', " "));
    let (colour, halo) = (css(cage.text_colour), css(Some(Colour::WHITE)));
    let caption = Caption { at, text, size: 0.22, colour, halo, angle: 0.0, anchor: Some("start") };
    (!cage.value.is_empty() && cage.style != CageStyle::Hidden).then_some(caption)
}

/// The boundary of some sorted squares, drawn so far inside them.
fn around(squares: &[Square], inset: f64) -> Outline {
    let has = |square: Square| squares.binary_search(&square).is_ok();
    let turned_right = |(down, right): Square| (right, -down);
    // A side is a square and the way out of it. Going clockwise, the boundary runs to the right of that way.
    let sides = squares.iter().flat_map(|&square| SIDEWAYS.map(|out| (square, out)));
    let mut sides: BTreeSet<_> = sides.filter(|&(square, out)| !has(moved(square, out))).collect();
    let mut outline = Outline::default();
    while let Some(mut side) = sides.first().copied() {
        let mut corners = Vec::new();
        while sides.remove(&side) {
            let (square, out) = side;
            let along = turned_right(out);
            let ahead = moved(square, along);
            let corner = |reach: f64| {
                let offset = |out: i32, along: i32| f64::from(out) * (0.5 - inset) + f64::from(along) * reach;
                centre(square) + (offset(out.1, along.1), offset(out.0, along.0))
            };
            side = if !has(ahead) {
                corners.push(corner(0.5 - inset));
                (square, along)
            } else if has(moved(ahead, out)) {
                corners.push(corner(0.5 + inset));
                (moved(ahead, out), (-along.0, -along.1))
            } else {
                (ahead, out)
            };
        }
        outline = outline.through(&corners).closed();
    }
    outline
}
