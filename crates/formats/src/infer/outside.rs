//! Clues outside the grid.

use super::genres::{Genre, Look};
use super::guess::{Guess, Lead};
use super::inference::Inference;
use super::places::first_on_diagonal;
use crate::drawing::{Colour, Hue, Label, Mark, Vec2};
use crate::grid::{SIDEWAYS, Square, moved, square_at};
use crate::lists::grouped;
use crate::puzzle::{Value, call};
use crate::text::whole_number;

/// An arrow that is drawn by hand may miss the slope 1 by this share.
const OFF_SLOPE: f64 = 0.3;
/// A little killer's arrow spans a cell at most.
const LONGEST_ARROW: f64 = 1.1;
const WRITTEN_ARROWS: [(&str, Square); 4] =
    [("↖⬉🡔🡤", (-1, -1)), ("↗⬈🡕🡥", (-1, 1)), ("↙⬋🡗🡧", (1, -1)), ("↘⬊🡖🡦", (1, 1))];

pub fn little_killers(inference: &mut Inference) {
    let drawn = inference.unread(Mark::stroke).filter_map(|(id, arrow)| {
        let [tail, head] = arrow.points[..] else { return None };
        let Vec2 { x: right, y: down } = head - tail;
        let is_diagonal = (down.abs() - right.abs()).abs() < OFF_SLOPE * down.abs() && down.abs() < LONGEST_ARROW;
        (arrow.head.is_some() && is_diagonal).then(|| (id, tail, (down.signum() as i32, right.signum() as i32)))
    });
    let written = inference.unread(Mark::label).filter_map(|(id, label)| {
        let (_, toward) = WRITTEN_ARROWS.iter().find(|(signs, _)| label.text().contains(|c| signs.contains(c)))?;
        Some((id, label.at, *toward))
    });
    let is_outside = |point| !inference.grid.contains(square_at(point));
    let total = |label: &Label| whole_number(label.text().trim_matches(|sign: char| !sign.is_ascii()));
    let mut guess = Guess::new(Genre::LittleKiller, []);
    for (id, tail, toward) in drawn.chain(written).filter(|(_, tail, _)| is_outside(*tail)) {
        let labels = inference.labels_near(tail, 0.85).into_iter();
        let numbers = labels.filter(|(_, label)| is_outside(label.at) && total(label).is_some());
        let nearest = numbers.min_by(|a, b| a.1.at.distance(tail).total_cmp(&b.1.at.distance(tail)));
        if let Some(((label_id, label), start)) = nearest.zip(first_on_diagonal(inference.grid, tail, toward)) {
            guess.keeps_drawing |= label.caption.colour.is_some() || guess.marks.contains(&label_id);
            guess.add(call!("little_killer", start, Value::Direction(toward), total(label)), [id, label_id]);
        }
    }
    guess.keeps_drawing |= !inference.leads(&Genre::with(|look| look == Look::BesideLine)).is_empty();
    inference.try_leads(Genre::LittleKiller, |_, _| guess.clone());
}

pub fn outside_clues(inference: &mut Inference) {
    let numbers = inference.unread(Mark::label).filter_map(|(id, label)| {
        let place = Some(square_at(label.at)).filter(|&place| !inference.grid.contains(place))?;
        let inward = SIDEWAYS.into_iter().find(|&step| inference.grid.contains(moved(place, step)))?;
        let colour = label.caption.colour.as_deref().and_then(Colour::parse).and_then(Colour::visible);
        Some((colour.unwrap_or(Colour::BLACK), (id, moved(place, inward), inward, whole_number(label.text())?)))
    });
    let guess = |_: &Inference,
                 Lead { genre, .. }: Lead,
                 colour: Colour,
                 numbers: &Vec<(usize, Square, Square, i64)>| {
        let clues =
            numbers.iter().map(|&(_, start, way, number)| call!(genre.rule(), start, Value::Direction(way), number));
        Some(Guess::new(genre, clues).of(numbers.iter().map(|number| number.0)).keeping_drawing(!colour.is("black")))
    };
    inference.try_groups(&grouped(numbers), &Genre::with(|look| look == Look::BesideLine), |_| None, guess);
}
