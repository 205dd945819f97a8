//! Marks in cells, and shaded cells.

use super::edges::chevron;
use super::guess::{Guess, Lead};
use super::{Inquiry, Role, cage, grouped, shape, stroke};
use crate::canvas::{CageStyle, Shape, Square, are_neighbours, centre, clusters, square_at};
use crate::colour::Colour;
use crate::drawing::Point;
use crate::prose::Kind;
use crate::puzzle::{Clue, call};

/// Marked cells, each with its item.
type Marked = Vec<(usize, Square)>;

impl Inquiry<'_> {
    pub fn cell_marks(&mut self) {
        let groups = |inquiry: &Self, is_round: bool, takes_used: bool| {
            let marks = inquiry.marks(|shape| shape.is_round() == is_round && shape.angle % 90.0 == 0.0);
            let free = marks.into_iter().filter(|(id, ..)| takes_used || inquiry.roles[*id] == Role::Unread);
            let colour = |shape: &Shape| shape.border.filter(|border| shape.is_hollow() && !border.is_neutral());
            grouped(free.map(|(id, square, shape)| ((colour(shape).unwrap_or(shape.colour()), ()), (id, square))))
        };
        for (kind, is_round, name, rule) in
            [(Kind::Odd, true, "odd cells", "odd"), (Kind::Even, false, "even cells", "even")]
        {
            let usual = |colour: Colour, _: &_| (colour.name() == "grey").then_some(kind);
            self.try_groups(&groups(self, is_round, false), &[kind], usual, |_, _, colour, marked: &Marked| {
                let guess = Guess::new(name, marked.iter().map(|(_, square)| call!(rule, *square)));
                Some(guess.of(items(marked)).keeping_drawing(colour.name() != "grey"))
            });
        }
        // The circles of arrows and lines count too, unless the text tells them apart by colour.
        let by_colour = groups(self, true, true);
        let all: Marked = by_colour.iter().flat_map(|(_, marked)| marked.clone()).collect();
        let counting = |marked: &Marked| {
            Guess::new("counting circles", [call!("counting_circles", squares(marked))]).of(items(marked))
        };
        for lead in self.leads(&[Kind::CountingCircles]).into_iter().filter(|_| !all.is_empty()) {
            let is_named = |colour: &Colour| colour.names().iter().any(|name| lead.says(name));
            let named: Marked = by_colour
                .iter()
                .filter(|(colour, _)| is_named(colour))
                .flat_map(|(_, marked)| marked.clone())
                .collect();
            let is_plain = by_colour.iter().all(|(colour, _)| colour.name() == "white")
                && all.iter().all(|(id, _)| self.roles[*id] == Role::Unread);
            self.try_guess(lead, counting(if named.is_empty() { &all } else { &named }).keeping_drawing(!is_plain));
        }
    }

    pub fn shaded_areas(&mut self) {
        let shaded = self.unread(shape).into_iter().flat_map(|(id, shape)| {
            self.covered(shape).into_iter().map(move |square| ((shape.colour(), ()), (id, square)))
        });
        let caged = self.unread(cage).into_iter().filter_map(|(id, cage)| match cage.style {
            CageStyle::Shaded(colour) if cage.squares.iter().all(|square| self.is_on_grid(*square)) => {
                Some(cage.squares.iter().map(move |square| ((colour, ()), (id, *square))))
            }
            _ => None,
        });
        let groups = grouped(shaded.chain(caged.flatten()));
        let kinds = [Kind::ExtraRegion, Kind::Windoku, Kind::Clone, Kind::Maximum, Kind::Minimum, Kind::Indexer];
        self.try_groups(
            &groups,
            &kinds,
            |_, _| None,
            |inquiry, lead, _, marked| {
                let guess = match lead.kind {
                    Kind::Clone => clones(marked),
                    Kind::Maximum | Kind::Minimum => inquiry.extremes(lead, marked),
                    // Only a solution tells whether they index rows or columns.
                    Kind::Indexer => inquiry.can_test.then(|| indexers(lead, squares(marked))),
                    _ => inquiry.extra_regions(marked),
                }?;
                let items = if guess.items.is_empty() { items(marked).collect() } else { guess.items.clone() };
                Some(guess.of(items).keeping_drawing(true))
            },
        );
        // Columns 1, 5 and 9 are often named and not shaded.
        for lead in self.leads(&[Kind::Indexer]) {
            let is_open = lead.claim.is_some_and(|(claim, _)| !self.met[claim]);
            if is_open
                && self.can_test
                && (lead.says("159") || [1, 5, 9].iter().all(|column| lead.numbers().contains(column)))
            {
                let columns = (0..self.puzzle.height as i32).flat_map(|row| [0, 4, 8].map(|column| (row, column)));
                let guess =
                    Guess::new("indexing columns 1, 5 and 9", [call!("column_indexer", columns.collect::<Vec<_>>())]);
                self.try_guess(lead, guess.keeping_drawing(true));
            }
        }
    }

    /// The whole cells that a shape colours.
    pub fn covered(&self, shape: &Shape) -> Vec<Square> {
        let (rows, columns) = (shape.height.round().min(25.0), shape.width.round().min(25.0));
        let is_whole = (shape.height - rows).abs() < 0.21 && (shape.width - columns).abs() < 0.21;
        let first = shape.centre.plus(0.5 - columns / 2.0, 0.5 - rows / 2.0);
        let Some((top, left)) = self.cell_under(first).filter(|_| is_whole && !shape.is_round() && !shape.is_hollow())
        else {
            return Vec::new();
        };
        let all =
            (top..top + rows as i32).flat_map(|row| (left..left + columns as i32).map(move |column| (row, column)));
        all.filter(|square| self.is_on_grid(*square)).collect()
    }

    fn extra_regions(&self, marked: &Marked) -> Option<Guess> {
        let touch_corners = |a: &Square, b: &Square| (a.0 - b.0).abs().max((a.1 - b.1).abs()) == 1;
        let ways = [
            vec![squares(marked)],
            clusters(squares(marked), are_neighbours),
            clusters(squares(marked), touch_corners),
        ];
        let regions =
            ways.into_iter().find(|regions| regions.iter().all(|region| region.len() == self.digit_count()))?;
        Some(Guess::new("extra regions", regions.into_iter().map(|region| call!("extra_region", sorted(region)))))
    }

    /// Shaded cells that are larger or smaller than their neighbours. Any chevrons in a cell say which.
    fn extremes(&self, lead: Lead, marked: &Marked) -> Option<Guess> {
        let is_maximum = lead.kind == Kind::Maximum;
        let chevrons: Vec<_> =
            self.all(stroke).into_iter().filter_map(|(id, line)| Some((id, chevron(&line.points)?))).collect();
        let (name, rule) = if is_maximum { ("maximum cells", "maximum") } else { ("minimum cells", "minimum") };
        let mut guess = Guess::new(name, []);
        for (id, square) in marked {
            let own: Vec<_> = chevrons.iter().filter(|(_, (at, _))| square_at(*at) == *square).collect();
            let points_out = |(at, way): (Point, Point)| {
                (at.x - centre(*square).x) * way.x + (at.y - centre(*square).y) * way.y > 0.0
            };
            if own.iter().all(|(_, sign)| points_out(*sign) == is_maximum) {
                guess.parts.push(vec![call!(rule, *square)]);
                guess.items.extend(own.iter().map(|(id, _)| id).chain([id]));
            }
        }
        // Each of these rules looks at the others of its kind, so they are tested together.
        let together = Clue::All(guess.parts.concat());
        (!guess.parts.is_empty()).then(|| Guess { parts: vec![vec![together]], ..guess })
    }
}

fn items(marked: &Marked) -> impl Iterator<Item = usize> {
    marked.iter().map(|(id, _)| *id)
}

fn squares(marked: &Marked) -> Vec<Square> {
    sorted(marked.iter().map(|(_, square)| *square).collect())
}

fn sorted(mut squares: Vec<Square>) -> Vec<Square> {
    squares.sort_unstable();
    squares.dedup();
    squares
}

/// Areas of one shape hold the same digits. Each must have a partner.
fn clones(marked: &Marked) -> Option<Guess> {
    let areas = clusters(squares(marked), are_neighbours).into_iter().map(sorted);
    let outline =
        |area: &Vec<Square>| Vec::from_iter(area.iter().map(|square| (square.0 - area[0].0, square.1 - area[0].1)));
    let families = clusters(areas, |a, b| outline(a) == outline(b));
    let pairs =
        families.iter().flat_map(|family| family.windows(2)).map(|pair| call!("clone", &pair[0][..], &pair[1][..]));
    families.iter().all(|family| family.len() > 1).then(|| Guess::new("clones", pairs))
}

fn indexers(lead: Lead, squares: Vec<Square>) -> Guess {
    let mut ways = ["column_indexer", "row_indexer", "box_indexer"].map(|rule| call!(rule, &squares[..])).to_vec();
    ways.truncate(if lead.says("box") { 3 } else { 2 });
    Guess { parts: vec![ways], ..Guess::new("indexing cells", []) }
}
