//! Clues outside the grid.

use super::guess::Guess;
use super::{Inquiry, grouped, label, stroke, whole_number};
use crate::canvas::{Square, centre, square_at};
use crate::colour::Colour;
use crate::drawing::Point;
use crate::prose::Kind;
use crate::puzzle::{Clue, Value, call};

const WRITTEN_ARROWS: [(&str, Square); 4] =
    [("↖⬉🡔🡤", (-1, -1)), ("↗⬈🡕🡥", (-1, 1)), ("↙⬋🡗🡧", (1, -1)), ("↘⬊🡖🡦", (1, 1))];

const STRAIGHT: [(Kind, &str, &str); 4] = [
    (Kind::Sandwich, "sandwich sums", "sandwich"),
    (Kind::XSum, "X-sums", "x_sum"),
    (Kind::Skyscraper, "skyscrapers", "skyscraper"),
    (Kind::NumberedRoom, "numbered rooms", "numbered_room"),
];

fn clue(rule: &'static str, start: Square, (down, right): Square, number: i64) -> Clue {
    call!(rule, start, Value::direction(down.into(), right.into()), number)
}

impl Inquiry<'_> {
    pub fn little_killers(&mut self) {
        let drawn = self.unread(stroke).into_iter().filter_map(|(id, arrow)| {
            let [tail, head] = arrow.points[..] else { return None };
            let (down, right) = (head.y - tail.y, head.x - tail.x);
            let is_diagonal = (down.abs() - right.abs()).abs() < 0.3 * down.abs() && down.abs() < 1.1;
            (arrow.head.is_some() && is_diagonal).then(|| (id, tail, (down.signum() as i32, right.signum() as i32)))
        });
        let written = self.unread(label).into_iter().filter_map(|(id, label)| {
            let (_, toward) =
                WRITTEN_ARROWS.iter().find(|(signs, _)| label.text().contains(|sign| signs.contains(sign)))?;
            Some((id, label.at, *toward))
        });
        let mut guess = Guess::new("little killers", []);
        for (id, tail, toward) in drawn.chain(written).filter(|(_, tail, _)| !self.is_on_grid(square_at(*tail))) {
            let numbers =
                self.labels_near(tail, 0.85).into_iter().filter(|(_, label)| !self.is_on_grid(square_at(label.at)));
            let nearest = numbers
                .filter_map(|(id, label)| {
                    Some((id, label, whole_number(label.text().trim_matches(|sign| !char::is_ascii(&sign)))?))
                })
                .min_by(|a, b| a.1.at.distance(tail).total_cmp(&b.1.at.distance(tail)));
            if let Some(((label_id, label, total), start)) = nearest.zip(self.first_on_diagonal(tail, toward)) {
                guess.parts.push(vec![clue("little_killer", start, toward, total)]);
                guess.keeps_drawing |= label.caption.colour.is_some() || guess.items.contains(&label_id);
                guess.items.extend([id, label_id]);
            }
        }
        guess.keeps_drawing |= !self.leads(&STRAIGHT.map(|(kind, ..)| kind)).is_empty();
        self.try_leads(Kind::LittleKiller, |_, _| Some(guess.clone()));
    }

    /// The first cell on the diagonal nearest to a point outside the grid.
    fn first_on_diagonal(&self, point: Point, (down, right): Square) -> Option<Square> {
        // Along such a diagonal, x ∓ y is the same for the centres of all cells.
        let slope = f64::from(down * right);
        let is_on_it = |square: &Square| {
            let middle = centre(*square);
            ((middle.x - slope * middle.y) - (point.x - slope * point.y)).abs() < 0.45
        };
        let (row, column) = square_at(point);
        let near = (-2..=2).flat_map(|rows| (-2..=2).map(move |columns| (row + rows, column + columns)));
        let is_first =
            |square: &Square| self.is_on_grid(*square) && !self.is_on_grid((square.0 - down, square.1 - right));
        near.filter(is_on_it).find(is_first)
    }

    pub fn outside_clues(&mut self) {
        let numbers = self.unread(label).into_iter().filter_map(|(id, label)| {
            let (row, column) = square_at(label.at);
            let inward = [(1, 0), (-1, 0), (0, 1), (0, -1)]
                .into_iter()
                .find(|(down, right)| self.is_on_grid((row + down, column + right)));
            let (down, right) = inward.filter(|_| !self.is_on_grid((row, column)))?;
            let colour = label.caption.colour.as_deref().and_then(Colour::parse);
            let number = (id, (row + down, column + right), (down, right), whole_number(label.text())?);
            Some(((colour.unwrap_or(Colour::BLACK), ()), number))
        });
        let groups = grouped(numbers);
        self.try_groups(
            &groups,
            &STRAIGHT.map(|(kind, ..)| kind),
            |_, _| None,
            |_, lead, colour, numbers| {
                let (_, name, rule) = STRAIGHT.into_iter().find(|(kind, ..)| *kind == lead.kind)?;
                let clues = numbers.iter().map(|&(_, start, toward, number)| clue(rule, start, toward, number));
                Some(
                    Guess::new(name, clues)
                        .of(numbers.iter().map(|number| number.0))
                        .keeping_drawing(colour.name() != "black"),
                )
            },
        );
    }
}
