//! Infers the standard rules from a drawing and its rules text.
//!
//! The text says which rules there are, and the drawing where. Each pairing of the two is a guess, which a referee
//! tests against the stored solution. With no solution to test against, only what the text states beyond doubt is taken.

mod arrows;
mod cages;
mod cells;
mod edges;
mod global;
mod guess;
mod houses;
mod lines;
mod outside;
mod report;
mod routes;
mod thermos;

pub use global::FLAGS;

use crate::Referee;
use crate::canvas::{Cage, Form, Item, Label, Shape, Square, Stroke, centre, square_at};
use crate::colour::Colour;
use crate::drawing::Point;
use crate::prose::Prose;
use crate::puzzle::Puzzle;

/// Beyond this a drawing is a picture, and comparing its parts in pairs would take too long.
const MOST_ITEMS: usize = 1500;
const MOST_LINE_CELLS: usize = 1000;

/// What is known of a puzzle beside its grid, digits, givens, solution and text.
pub struct Evidence {
    pub items: Vec<Item>,
    /// Each sorted, and in order.
    pub regions: Vec<Vec<Square>>,
    /// Whether the original tool checks rows and columns.
    pub has_rows: bool,
    /// Those of [`FLAGS`] that are set.
    pub flags: Vec<&'static str>,
}

/// What becomes of an item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Unread,
    /// It is a clue, which the library draws in its place.
    Replaced,
    /// It is a clue, and stays as it was drawn.
    Kept,
}

struct Inquiry<'a> {
    puzzle: &'a mut Puzzle,
    evidence: &'a Evidence,
    prose: &'a Prose,
    referee: Referee<'a>,
    /// Whether there is a solution, and a referee to hold guesses against it.
    can_test: bool,
    trials_left: u32,
    /// Whether every item stays as it was drawn.
    keeps_drawing: bool,
    /// For each item.
    roles: Vec<Role>,
    /// For each claim, whether a clue came of it.
    met: Vec<bool>,
    /// What the stored solution refuted, with its items.
    refuted: Vec<(String, Vec<usize>)>,
}

/// Gives the puzzle its rules and its drawing, and lists what was recognised and what is unread.
pub fn rules(puzzle: &mut Puzzle, evidence: Evidence, referee: Referee) {
    let prose = Prose::of(puzzle);
    let mut inquiry = Inquiry::new(puzzle, &evidence, &prose, referee);
    inquiry.houses();
    inquiry.clues();
    inquiry.report();
}

/// Adds to a puzzle that states most of its rules those that it only draws, if its stored solution bears them out.
/// The drawing is left to the caller. Gives whether each item was read, and the sentences that remain unexplained.
pub fn further_rules(puzzle: &mut Puzzle, evidence: &Evidence, referee: Referee) -> (Vec<bool>, Vec<String>) {
    let prose = Prose::of(puzzle);
    let met = prose.claims.iter().map(|claim| claim.is_met_by(puzzle)).collect();
    let mut inquiry = Inquiry { keeps_drawing: true, met, ..Inquiry::new(puzzle, evidence, &prose, referee) };
    if inquiry.can_test {
        inquiry.clues();
    }
    let are_read = inquiry.roles.iter().map(|role| *role != Role::Unread).collect();
    (are_read, prose.unexplained(|claim, _| inquiry.met[claim]))
}

impl<'a> Inquiry<'a> {
    fn new(puzzle: &'a mut Puzzle, evidence: &'a Evidence, prose: &'a Prose, referee: Referee<'a>) -> Self {
        // A solution that checks only a few cells refutes too little.
        let is_known = 4 * puzzle.solution.iter().flatten().count() > 3 * puzzle.solution.len();
        Inquiry {
            can_test: is_known && referee.is_some(),
            trials_left: guess::MOST_TRIALS,
            keeps_drawing: false,
            roles: vec![Role::Unread; evidence.items.len()],
            met: vec![false; prose.claims.len()],
            refuted: Vec::new(),
            puzzle,
            evidence,
            prose,
            referee,
        }
    }

    fn clues(&mut self) {
        if self.evidence.items.len() <= MOST_ITEMS {
            self.diagonals();
            self.cages();
            self.little_killers();
            self.outside_clues();
            let routes = self.all(stroke).into_iter().filter_map(|(_, line)| self.route(line));
            if routes.map(|route| route.len()).filter(|cells| *cells > 1).sum::<usize>() <= MOST_LINE_CELLS {
                self.arrows();
                self.lines();
            }
            self.quadruples();
            self.dots();
            self.signs();
            self.cell_marks();
            self.shaded_areas();
            self.hidden_groups();
        }
        self.global_rules();
    }

    /// The items of one form, with their numbers.
    fn all<T>(&self, pick: fn(&Form) -> Option<&T>) -> Vec<(usize, &'a T)> {
        self.evidence.items.iter().enumerate().filter_map(|(id, item)| Some((id, pick(&item.form)?))).collect()
    }

    /// Those of them that are not yet part of a clue.
    fn unread<T>(&self, pick: fn(&Form) -> Option<&T>) -> Vec<(usize, &'a T)> {
        self.all(pick).into_iter().filter(|(id, _)| self.roles[*id] == Role::Unread).collect()
    }

    /// The unread labels within this distance of a point.
    fn labels_near(&self, point: Point, distance: f64) -> Vec<(usize, &'a Label)> {
        self.unread(label).into_iter().filter(|(_, label)| label.at.distance(point) < distance).collect()
    }

    fn is_on_grid(&self, (row, column): Square) -> bool {
        (0..self.puzzle.height as i32).contains(&row) && (0..self.puzzle.width as i32).contains(&column)
    }

    /// The cell in whose middle a point lies.
    fn cell_under(&self, point: Point) -> Option<Square> {
        Some(square_at(point)).filter(|square| self.is_on_grid(*square) && centre(*square).distance(point) < 0.13)
    }

    fn digit_count(&self) -> usize {
        self.puzzle.digits.clone().count()
    }
}

fn stroke(form: &Form) -> Option<&Stroke> {
    if let Form::Stroke(stroke) = form { Some(stroke) } else { None }
}

/// A shape that shows.
fn shape(form: &Form) -> Option<&Shape> {
    if let Form::Shape(shape) = form { Some(shape).filter(|shape| !shape.is_blank()) } else { None }
}

fn label(form: &Form) -> Option<&Label> {
    if let Form::Label(label) = form { Some(label) } else { None }
}

fn cage(form: &Form) -> Option<&Cage> {
    if let Form::Cage(cage) = form { Some(cage) } else { None }
}

/// A clue's number.
fn whole_number(text: &str) -> Option<i64> {
    text.trim().parse().ok().filter(|number| (0..100_000).contains(number))
}

/// Things that look alike, with their colour. The first of each kind decides the order.
fn grouped<K: PartialEq, T>(things: impl IntoIterator<Item = ((Colour, K), T)>) -> Vec<(Colour, Vec<T>)> {
    let mut groups: Vec<((Colour, K), Vec<T>)> = Vec::new();
    for (look, thing) in things {
        match groups.iter_mut().find(|(known, _)| *known == look) {
            Some((_, group)) => group.push(thing),
            None => groups.push((look, vec![thing])),
        }
    }
    groups.into_iter().map(|((colour, _), group)| (colour, group)).collect()
}
