//! Infers the standard rules from a drawing and its rules text.
//!
//! The text says which rules there are, and the drawing where. Each pairing of the two is a guess, which a referee
//! tests against the stored solution. With none to test against, only what the text states beyond doubt is taken.

mod arrows;
mod cages;
mod cells;
mod data;
mod edges;
mod genres;
mod global;
mod guess;
mod houses;
mod inference;
mod lines;
mod outside;
mod places;
mod prose;
mod report;
mod routes;
mod stored;
mod strands;
mod thermos;

pub use prose::{digit_range, unexplained};
pub use stored::yield_to_solution;

use crate::drawing::Mark;
use crate::puzzle::Puzzle;
use crate::reading::Referee;
use inference::{Inference, Role};
use prose::Prose;

/// Beyond this a drawing is a picture, and comparing its parts in pairs would take too long.
const MOST_MARKS: usize = 1500;
const MOST_LINE_CELLS: usize = 1000;

/// Gives the puzzle its rules and its drawing, and lists what was recognised and what is unread. It has its grid,
/// regions, digits, givens, solution and text. `is_on` tells which of SudokuPad's flags are set.
pub fn rules(puzzle: &mut Puzzle, marks: &[Mark], is_on: &dyn Fn(&str) -> bool, referee: Referee) {
    let prose = Prose::of(puzzle);
    let inference = &mut Inference::new(puzzle, marks, &prose, referee);
    houses::houses(inference, !is_on("norowcol"));
    drawn_clues(inference);
    global::global_rules(inference, is_on);
    report::report(inference);
}

/// Adds to a puzzle that states most of its rules those that it only draws, if its stored solution bears them out.
/// The drawing is left to the caller. Gives whether each mark was read, and the sentences that remain unexplained.
pub fn further_rules(puzzle: &mut Puzzle, marks: &[Mark], referee: Referee) -> (Vec<bool>, Vec<String>) {
    let prose = Prose::of(puzzle);
    let met = prose.mentions.iter().map(|mention| mention.is_met_by(puzzle)).collect();
    let inference = &mut Inference { keeps_drawing: true, met, ..Inference::new(puzzle, marks, &prose, referee) };
    if inference.can_test {
        drawn_clues(inference);
        global::global_rules(inference, &|_| false);
    }
    let are_read = inference.roles.iter().map(|role| *role != Role::Unread).collect();
    let sentences = prose.unexplained(|mention, _| inference.met[mention]);
    report::name_marks(inference, sentences.is_empty() && !inference.puzzle.rules.is_empty());
    (are_read, sentences)
}

/// Each step sees only the marks that those before it have left, so the most distinctive looks go first.
fn drawn_clues(inference: &mut Inference) {
    if inference.marks.len() > MOST_MARKS {
        return;
    }
    houses::diagonals(inference);
    cages::cages(inference);
    outside::little_killers(inference);
    outside::outside_clues(inference);
    let routes = inference.all(Mark::stroke).filter_map(|(_, line)| places::route(inference.grid, line));
    if routes.map(|route| route.len()).filter(|cells| *cells > 1).sum::<usize>() <= MOST_LINE_CELLS {
        arrows::arrows(inference);
        thermos::lines_with_marks(inference);
        lines::plain_lines(inference);
    }
    edges::quadruples(inference);
    edges::dots(inference);
    edges::signs(inference);
    cells::cell_marks(inference);
    cells::shaded_areas(inference);
    houses::hidden_groups(inference);
}
