//! Lines through cells: those with a bulb, those with a mark at each end, and plain ones.

use super::guess::{Guess, Lead};
use super::routes::{Route, cut, figures, is_loop, joined, longest, reversed, rooted};
use super::{Inquiry, grouped, shape, stroke};
use crate::canvas::{Shape, Square, clusters};
use crate::colour::Colour;
use crate::prose::Kind;
use crate::puzzle::{Clue, Value, call, without_repeats};

/// A line up to this thickness is another kind than a thicker one of its colour.
const THIN: f64 = 0.075;

/// Each kind of plain line, what it is called, and the colours in which the library draws it.
const PLAIN: [(Kind, &str, &[&str]); 10] = [
    (Kind::Whisper, "whisper lines", &["green"]),
    (Kind::Renban, "renban lines", &["pink", "purple"]),
    (Kind::RegionSum, "region sum lines", &["blue"]),
    (Kind::Palindrome, "palindromes", &["grey"]),
    (Kind::Entropic, "entropic lines", &["peach"]),
    (Kind::Modular, "modular lines", &["teal"]),
    (Kind::Nabner, "nabner lines", &["yellow"]),
    (Kind::Zipper, "zipper lines", &["lavender"]),
    (Kind::Parity, "lines that alternate odd and even", &[]),
    (Kind::SumLine, "lines cut into equal sums", &[]),
];

/// A stroke's item and its cells.
type Piece = (usize, Route);

impl<'a> Inquiry<'a> {
    pub fn lines(&mut self) {
        let thermos = [Kind::Thermo, Kind::SlowThermo];
        self.try_groups(&self.line_groups(), &thermos, |_, _| Some(Kind::Thermo), Self::thermos);
        let with_ends = [Kind::Between, Kind::DoubleArrow, Kind::Lockout];
        self.try_groups(&self.line_groups(), &with_ends, |_, _| None, Self::lines_with_ends);
        let usual = |colour: Colour, _: &_| {
            PLAIN.iter().find(|(.., colours)| colours.contains(&colour.name())).map(|line| line.0)
        };
        self.try_groups(&self.line_groups(), &PLAIN.map(|(kind, ..)| kind), usual, Self::plain_lines);
    }

    fn line_groups(&self) -> Vec<(Colour, Vec<Piece>)> {
        let lines = self.unread(stroke).into_iter().filter(|(_, line)| line.head.is_none());
        grouped(lines.filter_map(|(id, line)| {
            let colour = line.colour.filter(|colour| colour.name() != "white")?;
            Some((
                (colour, (line.thickness <= THIN, line.dash > 0.0)),
                (id, self.route(line).filter(|route| route.len() > 1)?),
            ))
        }))
    }

    /// Whether white lines set the others off from each other, which they could not do for the library's.
    fn has_halos(&self) -> bool {
        let is_white = |colour: Option<Colour>| colour.is_some_and(|colour| colour.name() == "white");
        self.all(stroke).into_iter().any(|(_, line)| is_white(line.colour) && line.edges().is_none())
    }

    /// The shapes of about a cell's size in the middle of cells.
    pub fn marks(&self, is_wanted: impl Fn(&Shape) -> bool) -> Vec<(usize, Square, &'a Shape)> {
        let marks = self.all(shape).into_iter().filter(|(_, shape)| is_wanted(shape));
        let sized = marks.filter(|(_, shape)| {
            shape.side().is_some_and(|side| (0.38..0.97).contains(&side) || (shape.is_round() && side == 1.0))
        });
        sized.filter_map(|(id, shape)| Some((id, self.cell_under(shape.centre)?, shape))).collect()
    }

    fn thermos(&self, lead: Lead, colour: Colour, pieces: &Vec<Piece>) -> Option<Guess> {
        let is_like = |other: Option<Colour>| other.is_some_and(|other| other.name() == colour.name());
        let mut bulbs = self.marks(|shape| shape.is_round() && is_like(shape.fill));
        if bulbs.is_empty() && lead.claim.is_some() {
            bulbs = self.marks(|shape| shape.is_round() && (is_like(shape.border) || !shape.is_hollow()));
        }
        // An odd digit's circle on the way is no bulb, so a line is cut at one only if it has no bulb at an end.
        let is_bulb = |square: &Square| bulbs.iter().any(|(_, bulb, _)| bulb == square);
        let stretches = |route: &Route| match [route[0], route[route.len() - 1]].iter().any(is_bulb) && !is_loop(route)
        {
            true => vec![route.clone()],
            false => cut(route, is_bulb),
        };
        let (ids, stretches): (Vec<usize>, Vec<_>) = pieces
            .iter()
            .flat_map(|(id, route)| stretches(route).into_iter().map(|stretch| (*id, (stretch, false))))
            .unzip();
        let routes = rooted(&stretches, is_bulb);
        let is_slow = lead.kind == Kind::SlowThermo;
        let (name, rule) = if is_slow { ("slow thermometers", "slow_thermo") } else { ("thermometers", "thermo") };
        let mut guess = Guess::new(name, []).of(ids
            .into_iter()
            .zip(&routes)
            .filter(|(_, route)| route.is_some())
            .map(|(id, _)| id));
        guess.keeps_drawing = self.has_halos() || colour.name() != if is_slow { "blue" } else { "grey" };
        for route in longest(&routes.into_iter().flatten().collect::<Vec<_>>()) {
            let mut ways = vec![call!(rule, &route[..])];
            ways.extend(route.last().is_some_and(is_bulb).then(|| call!(rule, reversed(&route)).undrawn()));
            guess.parts.push(ways);
            for (id, _, bulb) in bulbs.iter().filter(|(_, square, _)| *square == route[0]) {
                guess.items.push(*id);
                guess.keeps_drawing |= !is_like(bulb.fill);
            }
        }
        Some(guess).filter(|guess| !guess.parts.is_empty())
    }

    fn lines_with_ends(&self, lead: Lead, colour: Colour, pieces: &Vec<Piece>) -> Option<Guess> {
        let (name, rule) = match lead.kind {
            Kind::Between => ("between lines", "between_line"),
            Kind::DoubleArrow => ("double arrows", "double_arrow"),
            _ => ("lockout lines", "lockout_line"),
        };
        let marks = self.marks(|shape| shape.is_round() != (lead.kind == Kind::Lockout));
        let is_end = |square: &Square| marks.iter().any(|(_, mark, _)| mark == square);
        let is_whole = |line: &Route| is_end(&line[0]) && is_end(&line[line.len() - 1]);
        let clue = |line: &Route| match lead.numbers().first() {
            Some(&difference) if lead.kind == Kind::Lockout => call!(rule, &line[..], difference),
            _ => call!(rule, &line[..]),
        };
        let mut guess = Guess::new(name, [])
            .keeping_drawing(self.has_halos() || lead.kind != Kind::Between || !colour.is_neutral());
        for figure in figures(pieces.iter().map(|(_, route)| route.clone())) {
            let lines: Vec<_> = joined(&figure).iter().flat_map(|route| cut(route, is_end)).collect();
            if lines.iter().all(is_whole) {
                let as_drawn =
                    figure.iter().all(is_whole).then(|| Clue::All(figure.iter().map(clue).collect()).undrawn());
                guess.parts.push([Clue::All(lines.iter().map(clue).collect())].into_iter().chain(as_drawn).collect());
                guess.items.extend(pieces.iter().filter(|(_, route)| figure.contains(route)).map(|(id, _)| id));
                for (id, _, mark) in marks.iter().filter(|(_, mark, _)| figure.iter().any(|route| route.contains(mark)))
                {
                    guess.items.push(*id);
                    guess.keeps_drawing |= !mark.is_hollow();
                }
            }
        }
        Some(guess).filter(|guess| !guess.parts.is_empty())
    }

    fn plain_lines(&self, lead: Lead, colour: Colour, pieces: &Vec<Piece>) -> Option<Guess> {
        let (_, name, colours) = PLAIN.into_iter().find(|(kind, ..)| *kind == lead.kind)?;
        let (usual, difference) = (self.digit_count().div_ceil(2) as i64, self.least_difference(lead));
        let is_usual = match usual - difference {
            1 if lead.kind == Kind::Whisper => colour.name() == "orange",
            0 => colours.contains(&colour.name()),
            _ => lead.kind != Kind::Whisper && colours.contains(&colour.name()),
        };
        let mut guess = Guess::new(format!("{} {name}", colour.name()), []).of(pieces.iter().map(|(id, _)| *id));
        guess.keeps_drawing = !is_usual || self.has_halos();
        for figure in figures(pieces.iter().map(|(_, route)| route.clone())) {
            let each = |routes: &[Route]| {
                routes.iter().map(|route| self.plain_line(lead, route)).collect::<Option<_>>().map(Clue::All)
            };
            let lines = joined(&figure);
            let squares = without_repeats(&figure.concat());
            let is_branched = lines.len() > 1 || squares.len() + usize::from(is_loop(&lines[0])) < lines[0].len();
            let as_one = match lead.kind {
                Kind::Renban | Kind::Nabner if is_branched => self.plain_line(lead, &squares),
                Kind::RegionSum if is_branched => Some(call!("equal_sums", self.segments(&figure))),
                _ => None,
            };
            let mut ways: Vec<_> =
                as_one.map(Clue::undrawn).into_iter().chain(each(&lines)).chain(each(&figure)).collect();
            // Some setters add up all of a line's cells in a region, even if it leaves and comes back.
            let by_region = clusters(squares, |a, b| self.region_of(a) == self.region_of(b));
            ways.extend(
                (lead.kind == Kind::RegionSum && by_region.len() > 1).then(|| call!("equal_sums", by_region).undrawn()),
            );
            ways.dedup();
            // Without a solution, nothing tells one branching line from several that touch.
            let is_local = matches!(lead.kind, Kind::Whisper | Kind::Parity);
            if !self.can_test && is_branched && !is_local {
                return None;
            }
            guess.parts.push(ways);
        }
        Some(guess)
    }

    fn least_difference(&self, lead: Lead) -> i64 {
        let usual = self.digit_count().div_ceil(2) as i64 - i64::from(lead.says("dutch"));
        let is_strict = lead.says("than") && !lead.says("equal least");
        lead.numbers().first().map_or(usual, |number| number.saturating_add(is_strict.into()).min(100))
    }

    fn plain_line(&self, lead: Lead, route: &[Square]) -> Option<Clue> {
        let is_loop = is_loop(route);
        let open = &route[..route.len() - usize::from(is_loop)];
        // Round a loop, runs of three go on past its start.
        let overlapping = [route, &route[1..1 + usize::from(is_loop)]].concat();
        let undrawn_if_open = |clue: Clue| if is_loop { clue.undrawn() } else { clue };
        Some(match lead.kind {
            Kind::Whisper => call!("whisper", route, Value::named("difference", self.least_difference(lead))),
            Kind::Renban => undrawn_if_open(call!("renban", without_repeats(route))),
            Kind::Nabner => undrawn_if_open(call!("nabner", without_repeats(route))),
            Kind::Entropic => call!("entropic_line", overlapping),
            Kind::Modular => call!("modular_line", overlapping),
            Kind::Parity => call!("modular_line", route, 2),
            Kind::RegionSum if is_loop => call!("equal_sums", self.segments(&[route.to_vec()])).undrawn(),
            Kind::RegionSum => call!("region_sum_line", route),
            Kind::SumLine if is_loop => {
                call!("sum_line", open, *lead.numbers().first()?, Value::named("closed", Value::name("true")))
            }
            Kind::SumLine => call!("sum_line", route, *lead.numbers().first()?),
            Kind::Palindrome if !is_loop => call!("palindrome", route),
            Kind::Zipper if !is_loop => call!("zipper", route),
            _ => return None,
        })
    }

    fn region_of(&self, square: &Square) -> Option<usize> {
        self.evidence.regions.iter().position(|region| region.binary_search(square).is_ok())
    }

    /// The parts into which the borders of regions cut a figure.
    fn segments(&self, figure: &[Route]) -> Vec<Vec<Square>> {
        let steps: Vec<_> = figure.iter().flat_map(|route| route.windows(2)).collect();
        let is_step = |a: &Square, b: &Square| steps.iter().any(|step| step.contains(a) && step.contains(b));
        clusters(without_repeats(&figure.concat()), |a, b| self.region_of(a) == self.region_of(b) && is_step(a, b))
    }
}
