//! Marks between cells: dots, Xs and Vs, inequality signs and quadruples.

use super::genres::{Genre, Look};
use super::guess::{Guess, Lead};
use super::inference::Inference;
use super::places::{cell_under, chevron, edge_at};
use crate::drawing::{Colour, Hue, Label, Mark, Point, Shape, Vec2, turned};
use crate::grid::{Frame, Square, square_at};
use crate::lists::grouped;
use crate::puzzle::{Clue, call};
use crate::text::{digits_of, whole_number};
use std::ops::Range;

/// The least cosine between a sign and the step across its edge: about 25°.
const ACROSS: f64 = 0.9;

/// A dot's marks, its two cells, and any number on it.
type Dot = (Vec<usize>, [Square; 2], Option<i64>);

/// The unread circles of such a size.
fn circles<'a>(inference: &Inference<'a>, sizes: Range<f64>) -> impl Iterator<Item = (usize, &'a Shape)> {
    let fits = move |shape: &Shape| shape.is_round() && shape.side().is_some_and(|side| sizes.contains(&side));
    inference.unread(Mark::shape).filter(move |(_, shape)| fits(shape))
}

pub fn dots(inference: &mut Inference) {
    let groups = grouped(circles(inference, 0.12..0.56).filter_map(|(id, shape)| {
        let (marks, number) = match inference.labels_near(shape.centre, 0.15)[..] {
            [] => (vec![id], None),
            [(label_id, label)] => (vec![id, label_id], Some(whole_number(label.text())?)),
            _ => return None,
        };
        Some((shape.colour(), (marks, edge_at(inference.grid, shape.centre)?, number)))
    }));
    let usual = |colour: Colour| Genre::with(|look| matches!(look, Look::Dot(name, _) if colour.is(name))).pop();
    let guess = |_: &Inference, lead: Lead, colour: Colour, dots: &Vec<Dot>| {
        let genre = if lead.genre == Genre::Kropki { usual(colour)? } else { lead.genre };
        let Look::Dot(_, plain) = genre.topic().look else { return None };
        let stated = lead.numbers().into_iter().max().filter(|number| lead.is_sure() && (plain..100).contains(number));
        let clue = |(_, [a, b], number): &Dot| call!(genre.rule(), *a, *b, number.or(stated).filter(|&it| it != plain));
        let guess = Guess::named(format!("{} {}", colour.name(), genre.topic().label), dots.iter().map(clue));
        let is_usual = usual(colour) == Some(genre) && stated.is_none_or(|stated| stated == plain);
        Some(guess.of(dots.iter().flat_map(|(marks, ..)| marks.clone())).keeping_drawing(!is_usual))
    };
    inference.try_groups(&groups, &[Genre::Difference, Genre::Ratio, Genre::Kropki], usual, guess);
    // A heading says no more than the sentences under it.
    if inference.puzzle.calls(&["white_dot", "black_dot"]) {
        inference.set_met(&[Genre::Kropki], true);
    }
}

pub fn signs(inference: &mut Inference) {
    let grid = inference.grid;
    inference.try_leads(Genre::Xv, |inference, lead| {
        let (mut guess, is_named) = (Guess::new(Genre::Xv, []), lead.mention.is_none() || lead.says("xv"));
        for (id, label) in inference.all(Mark::label) {
            let total = match label.text() {
                "X" | "x" if is_named || lead.says("x") => 10,
                "V" | "v" if is_named || lead.says("v") => 5,
                _ => continue,
            };
            if let Some([a, b]) = edge_at(grid, label.at).filter(|_| label.caption.angle == 0.0) {
                guess.add(call!("xv", a, b, total), [id]);
                guess.keeps_drawing |= label.caption.colour.is_some();
            }
        }
        guess
    });
    for lead in inference.leads(&[Genre::Inequality]) {
        let written = inference.unread(Mark::label).filter_map(|(id, label)| Some((id, (label.at, pointing(label)?))));
        let drawn = inference.unread(Mark::stroke).filter_map(|(id, line)| Some((id, chevron(&line.points)?)));
        let sign = |(id, (at, way)): (usize, (Point, Vec2))| {
            let ([a, b], smaller) = (edge_at(grid, at)?, square_at(at + way * 0.5));
            let is_across = if a.0 == b.0 { way.x.abs() > ACROSS } else { way.y.abs() > ACROSS };
            is_across.then(|| (id, call!("greater_than", if smaller == a { b } else { a }, smaller)))
        };
        let (marks, clues): (Vec<usize>, Vec<Clue>) = written.chain(drawn).filter_map(sign).unzip();
        inference.try_guess(lead, Guess::new(lead.genre, clues).of(marks));
    }
}

pub fn quadruples(inference: &mut Inference) {
    let groups = grouped(circles(inference, 0.3..0.95).filter_map(|(id, circle)| {
        let cells =
            Vec::from_iter(Frame::new(cell_under(inference.grid, circle.centre - (0.5, 0.5))?, (2, 2)).squares());
        let labels = inference.labels_near(circle.centre, 0.38);
        let signs = String::from_iter(labels.iter().map(|(_, label)| label.text()));
        let mut digits = digits_of(&signs.replace(|sign: char| sign.is_whitespace() || sign == ',', ""))?;
        digits.sort_unstable();
        let marks: Vec<_> = labels.iter().map(|(id, _)| *id).chain([id]).collect();
        let fits = inference.grid.holds(&cells) && (1..=4).contains(&digits.len());
        fits.then(|| (circle.colour(), (marks, call!("quadruple", cells, digits))))
    }));
    let guess = |_: &Inference, lead: Lead, colour: Colour, circles: &Vec<(Vec<usize>, Clue)>| {
        let (marks, clues): (Vec<_>, Vec<_>) = circles.iter().cloned().unzip();
        Some(Guess::new(lead.genre, clues).of(marks.concat()).keeping_drawing(!colour.is("white")))
    };
    inference.try_groups(&groups, &[Genre::Quadruple], |_| Some(Genre::Quadruple), guess);
}

/// The way in which a written sign points, as a step of length 1.
fn pointing(label: &Label) -> Option<Vec2> {
    let angle = match label.text() {
        ">" | "＞" | "›" | "˃" => 0.0,
        "V" | "v" | "∨" | "˅" | "⌄" => 90.0,
        "<" | "＜" | "‹" | "˂" => 180.0,
        "^" | "∧" | "Λ" | "˄" | "ʌ" | "⌃" => 270.0,
        _ => return None,
    };
    Some(turned((1.0, 0.0), angle + label.caption.angle))
}
