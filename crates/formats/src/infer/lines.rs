//! Lines through cells: those with a bulb, those with a mark at each end, and plain ones.

use super::guess::{Guess, Lead};
use super::routes::{Route, figures, is_loop, joined, straightened, without_retracing};
use super::{Inquiry, grouped, shape, stroke};
use crate::canvas::{Shape, Square, clusters};
use crate::colour::Colour;
use crate::drawing::Point;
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
pub type Piece = (usize, Route);

impl<'a> Inquiry<'a> {
    pub fn lines(&mut self) {
        let (all, plain) = (self.line_groups(), PLAIN.map(|(kind, ..)| kind));
        let thermos = |inquiry: &Self, lead: Lead, colour: Colour, pieces: &Vec<Piece>| {
            let thermos = |colour, pieces| inquiry.thermos(lead, colour, pieces, all.len() == 1);
            // Another kind of line in this colour may merely end on a bulb.
            let is_shared = inquiry.leads(&plain).iter().any(|other| other.says(colour.name()));
            let alike =
                all.iter().filter(|(other, pieces)| other.name() == colour.name() && thermos(*other, pieces).is_some());
            thermos(colour, pieces).filter(|_| inquiry.can_test || !is_shared || alike.count() == 1)
        };
        self.try_groups(&all, &[Kind::Thermo, Kind::SlowThermo], |_, _| Some(Kind::Thermo), thermos);
        let with_ends =
            |inquiry: &Self, lead: Lead, colour, pieces: &Vec<Piece>| inquiry.lines_with_ends(lead, colour, pieces);
        self.try_groups(
            &self.line_groups(),
            &[Kind::Between, Kind::DoubleArrow, Kind::Lockout],
            |_, _| None,
            with_ends,
        );

        let groups = self.line_groups();
        let usual = |colour: Colour, _: &_| {
            PLAIN.iter().find(|(.., colours)| colours.contains(&colour.name())).map(|line| line.0)
        };
        self.try_groups(&groups, &plain, usual, |inquiry, lead, colour, pieces| {
            inquiry.plain_lines(lead, colour, pieces)
        });
        for lead in
            self.leads(&plain).into_iter().filter(|lead| lead.claim.is_some_and(|(_, claim)| claim.is_of_all_lines()))
        {
            for (colour, pieces) in &groups {
                let guess = self.plain_lines(lead, *colour, pieces);
                if !guess.is_some_and(|guess| self.try_guess(lead, guess)) {
                    self.puzzle
                        .unread
                        .push(format!("whether the rule for all lines holds for the {} ones", colour.name()));
                }
            }
        }
    }

    fn line_groups(&self) -> Vec<(Colour, Vec<Piece>)> {
        let lines = self.unread(stroke).into_iter().filter(|(_, line)| line.head.is_none());
        let lines = lines.filter_map(|(id, line)| {
            let colour = line.colour.filter(|colour| colour.name() != "white")?;
            let look = (colour, (line.thickness <= THIN, line.dash > 0.0));
            Some(without_retracing(&self.route(line)?).into_iter().map(move |route| (look, (id, route))))
        });
        grouped(lines.flatten())
    }

    /// Whether white lines set the others off from each other, which they could not do for the library's.
    pub fn has_halos(&self) -> bool {
        let is_white = |colour: Option<Colour>| colour.is_some_and(|colour| colour.name() == "white");
        self.all(stroke).into_iter().any(|(_, line)| is_white(line.colour) && line.edges().is_none())
    }

    /// The shapes of about a cell's size in the middle of cells.
    pub fn marks(&self, is_wanted: impl Fn(&Shape) -> bool) -> Vec<(usize, Square, &'a Shape)> {
        let marks = self.all(shape).into_iter().filter(|(_, shape)| is_wanted(shape));
        let sized = marks.filter(|(_, shape)| {
            shape.side().is_some_and(|side| (0.3..0.97).contains(&side) || (shape.is_round() && side == 1.0))
        });
        sized.filter_map(|(id, shape)| Some((id, self.cell_under(shape.centre)?, shape))).collect()
    }

    fn plain_lines(&self, lead: Lead, colour: Colour, pieces: &[Piece]) -> Option<Guess> {
        let (_, name, colours) = PLAIN.into_iter().find(|(kind, ..)| *kind == lead.kind)?;
        let (usual, difference) = (self.digit_count().div_ceil(2) as i64, self.least_difference(lead));
        let is_usual = match usual - difference {
            1 if lead.kind == Kind::Whisper => colour.name() == "orange",
            0 => colours.contains(&colour.name()),
            _ => lead.kind != Kind::Whisper && colours.contains(&colour.name()),
        };
        let mut guess = Guess::new(format!("{} {name}", colour.name()), []).of(pieces.iter().map(|(id, _)| *id));
        let (routes, are_apart) = (pieces.iter().map(|(_, route)| route.clone()), self.keep_apart(pieces));
        guess.keeps_drawing = !is_usual || are_apart || self.has_halos();
        for figure in if are_apart { routes.map(|route| vec![route]).collect() } else { figures(routes) } {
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
            ways.extend(each(&straightened(&figure)).filter(|_| is_branched));
            // Some setters add up all of a line's cells in a region, even if it leaves and comes back.
            let by_region = clusters(squares, |a, b| self.region_of(a) == self.region_of(b));
            ways.extend(
                (lead.kind == Kind::RegionSum && by_region.len() > 1).then(|| call!("equal_sums", by_region).undrawn()),
            );
            ways.dedup();
            // A line inside one region has equal sums whatever it holds, which is no evidence.
            if lead.kind == Kind::RegionSum && !lead.is_sure() && self.segments(&figure).len() < 2 {
                return None;
            }
            if lead.kind == Kind::Zipper {
                let is_middle =
                    |square: &Square| lines.iter().any(|line| line.len() % 2 == 1 && line[line.len() / 2] == *square);
                let spots = self.marks(|shape| shape.is_round() && shape.colour().name() == colour.name());
                guess.items.extend(spots.iter().filter(|(_, square, _)| is_middle(square)).map(|(id, ..)| id));
            }
            // Without a solution, nothing tells one branching line from several that touch.
            let is_local = matches!(lead.kind, Kind::Whisper | Kind::Parity);
            if !self.can_test && is_branched && !is_local {
                return None;
            }
            guess.parts.push(ways);
        }
        Some(guess)
    }

    /// Whether all run beside the centres of their cells, so that two can share a cell without being one line.
    fn keep_apart(&self, pieces: &[Piece]) -> bool {
        let strokes = pieces.iter().filter_map(|(id, _)| stroke(&self.evidence.items[*id].form));
        let is_aside = |point: &Point| self.cell_under(*point).is_none();
        strokes.clone().all(|line| line.points.iter().all(is_aside))
            && strokes.clone().any(|line| line.points.len() > 2)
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
