//! Marks between cells: dots, Xs and Vs, inequality signs and quadruples.

use super::guess::{Guess, Lead};
use super::{Inquiry, grouped, label, shape, stroke, whole_number};
use crate::canvas::{Label, Square, centre, square_at};
use crate::colour::Colour;
use crate::drawing::Point;
use crate::prose::Kind;
use crate::puzzle::{Clue, call};

/// A dot's items, its two cells, and any number on it.
type Dot = (Vec<usize>, [Square; 2], Option<i64>);

impl Inquiry<'_> {
    /// The two cells whose common edge has its middle here, in reading order.
    pub fn edge_at(&self, point: Point) -> Option<[Square; 2]> {
        [(0.5, 0.0), (0.0, 0.5)].into_iter().find_map(|(x, y)| {
            let (before, after) = (square_at(point.plus(-x, -y)), square_at(point.plus(x, y)));
            let is_there = centre(before).plus(x, y).distance(point) < 0.17;
            (is_there && self.is_on_grid(before) && self.is_on_grid(after)).then_some([before, after])
        })
    }

    pub fn dots(&mut self) {
        let is_dot = |side: f64| (0.12..0.56).contains(&side);
        let round =
            self.unread(shape).into_iter().filter(|(_, shape)| shape.is_round() && shape.side().is_some_and(is_dot));
        let groups = grouped(round.filter_map(|(id, shape)| {
            let (items, number) = match self.labels_near(shape.centre, 0.15)[..] {
                [] => (vec![id], None),
                [(label_id, label)] => (vec![id, label_id], Some(whole_number(label.text())?)),
                _ => return None,
            };
            Some(((shape.colour(), ()), (items, self.edge_at(shape.centre)?, number)))
        }));
        let usual = |colour: Colour, _: &_| match colour.name() {
            "white" => Some(Kind::Difference),
            "black" => Some(Kind::Ratio),
            _ => None,
        };
        let guess = |_: &Self, lead: Lead, colour: Colour, dots: &Vec<Dot>| {
            let kind = if lead.kind == Kind::Kropki { usual(colour, dots)? } else { lead.kind };
            let (rule, plain, name) =
                if kind == Kind::Ratio { ("black_dot", 2, "ratio") } else { ("white_dot", 1, "difference") };
            let stated =
                lead.numbers().into_iter().max().filter(|number| lead.is_sure() && (plain..100).contains(number));
            let clue = |(_, [a, b], number): &Dot| match number.or(stated).filter(|number| *number != plain) {
                Some(number) => call!(rule, *a, *b, number),
                None => call!(rule, *a, *b),
            };
            let guess = Guess::new(format!("{} {name} dots", colour.name()), dots.iter().map(clue));
            let is_usual = usual(colour, dots) == Some(kind) && stated.is_none_or(|stated| stated == plain);
            Some(guess.of(dots.iter().flat_map(|(items, ..)| items.clone())).keeping_drawing(!is_usual))
        };
        self.try_groups(&groups, &[Kind::Difference, Kind::Ratio, Kind::Kropki], usual, guess);
        // A heading says no more than the sentences under it.
        let has_dots = self.puzzle.clues.iter().any(|clue| clue.calls(&["white_dot", "black_dot"]));
        let headings = self.leads(&[Kind::Kropki]).into_iter().filter_map(|lead| lead.claim);
        headings.for_each(|(claim, _)| self.met[claim] |= has_dots);
    }

    pub fn signs(&mut self) {
        self.try_leads(Kind::Xv, |inquiry, lead| {
            let (mut guess, is_named) = (Guess::new("Xs and Vs", []), lead.claim.is_none() || lead.says("xv"));
            for (id, label) in inquiry.all(label) {
                let total = match label.text() {
                    "X" | "x" if is_named || lead.says("x") => 10,
                    "V" | "v" if is_named || lead.says("v") => 5,
                    _ => continue,
                };
                if let Some([a, b]) = inquiry.edge_at(label.at).filter(|_| label.caption.angle == 0.0) {
                    guess.parts.push(vec![call!("xv", a, b, total)]);
                    guess.items.push(id);
                    guess.keeps_drawing |= label.caption.colour.is_some();
                }
            }
            Some(guess)
        });
        for lead in self.leads(&[Kind::Inequality]) {
            let written =
                self.unread(label).into_iter().filter_map(|(id, label)| Some((id, label.at, pointing(label)?)));
            let drawn = self
                .unread(stroke)
                .into_iter()
                .filter_map(|(id, line)| chevron(&line.points).map(|(at, way)| (id, at, way)));
            let sign = |(id, at, way): (usize, Point, Point)| {
                let [a, b] = self.edge_at(at)?;
                let smaller = square_at(at.plus(way.x * 0.5, way.y * 0.5));
                let is_across = if a.0 == b.0 { way.x.abs() > 0.9 } else { way.y.abs() > 0.9 };
                is_across.then(|| (id, call!("greater_than", if smaller == a { b } else { a }, smaller)))
            };
            let (items, clues): (Vec<usize>, Vec<Clue>) = written.chain(drawn).filter_map(sign).unzip();
            self.try_guess(lead, Guess::new("inequality signs", clues).of(items));
        }
    }

    pub fn quadruples(&mut self) {
        let circles = self
            .unread(shape)
            .into_iter()
            .filter(|(_, shape)| shape.is_round() && shape.side().is_some_and(|side| (0.3..0.95).contains(&side)));
        let groups = grouped(circles.filter_map(|(id, circle)| {
            let (row, column) = self.cell_under(circle.centre.plus(-0.5, -0.5))?;
            let labels = self.labels_near(circle.centre, 0.38);
            let signs = labels
                .iter()
                .flat_map(|(_, label)| label.text().chars())
                .filter(|sign| !sign.is_whitespace() && *sign != ',');
            let mut digits: Vec<i64> = signs.map(|sign| sign.to_digit(10).map(i64::from)).collect::<Option<_>>()?;
            digits.sort_unstable();
            let squares = vec![(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
            let fits = self.is_on_grid(squares[3]) && (1..=4).contains(&digits.len());
            let items: Vec<_> = labels.iter().map(|(id, _)| *id).chain([id]).collect();
            fits.then(|| ((circle.colour(), ()), (items, call!("quadruple", squares, digits))))
        }));
        self.try_groups(
            &groups,
            &[Kind::Quadruple],
            |_, _| Some(Kind::Quadruple),
            |_, _, colour, circles| {
                let guess = Guess::new("quadruples", circles.iter().map(|(_, clue)| clue.clone()));
                Some(
                    guess
                        .of(circles.iter().flat_map(|(items, _)| items.clone()))
                        .keeping_drawing(colour.name() != "white"),
                )
            },
        );
    }
}

/// The way in which a written sign points, as a step of length 1.
fn pointing(label: &Label) -> Option<Point> {
    let angle = match label.text() {
        ">" | "＞" | "›" | "˃" => 0.0,
        "V" | "v" | "∨" | "˅" | "⌄" => 90.0,
        "<" | "＜" | "‹" | "˂" => 180.0,
        "^" | "∧" | "Λ" | "˄" | "ʌ" | "⌃" => 270.0,
        _ => return None,
    };
    Some(Point::default().turned(1.0, 0.0, angle + label.caption.angle))
}

/// The middle of a small drawn `>`, and the way in which it points.
pub fn chevron(points: &[Point]) -> Option<(Point, Point)> {
    let [a, tip, b] = points else { return None };
    let base = Point { x: (a.x + b.x) / 2.0, y: (a.y + b.y) / 2.0 };
    let length = base.distance(*tip);
    let way = Point { x: (tip.x - base.x) / length, y: (tip.y - base.y) / length };
    (length > 0.01 && length < 0.5 && a.distance(*b) < 0.6)
        .then(|| (base.plus(way.x * length / 2.0, way.y * length / 2.0), way))
}
