//! A stored solution always wins: a rule that it breaks is drawn, but not required.
//!
//! Setters draw their own rules with a tool's standard constraints, so even a stated one may mean something else.

use super::prose::Prose;
use crate::grid::name;
use crate::puzzle::{Clue, Puzzle, Value, call, draw, text_with_only};
use crate::reading::Referee;

/// Takes out each rule that the stored solution breaks, with all its clues, and lists it as unread. But if all rules
/// are stated and nothing else is unread, none can mean something else: the solution is then out of date.
///
/// With no solution, the same befalls a rule that plainly cannot hold, if the text may be changing what it means.
pub fn yield_to_solution(puzzle: &mut Puzzle, referee: Referee) {
    let Some(referee) = referee.filter(|_| !puzzle.unread.is_empty() || !puzzle.recognised.is_empty()) else { return };
    let (digits, witness) = if puzzle.solution.iter().any(Option::is_some) {
        give_up_wrong_givens(puzzle);
        (puzzle.solution.clone(), "the stored solution")
    } else if Prose::of(puzzle).may_change_clues() {
        (vec![None; puzzle.grid.area()], "the grid")
    } else {
        return;
    };
    if referee(&text_with_only(puzzle, puzzle.clues.clone()), &digits) {
        return;
    }
    // Rules come after the houses and the marks that they rest on, so the later of two that clash is to blame.
    let rule_of = |clue: &Clue| if let Clue::Call(rule, _) | Clue::Undrawn(rule, _) = clue { *rule } else { "" };
    let mut left = Clue::All(std::mem::take(&mut puzzle.clues)).statements();
    while let Some(rule) = left.first().map(rule_of) {
        let clues = Vec::from_iter(left.extract_if(.., |clue| rule_of(clue) == rule));
        if referee(&text_with_only(puzzle, [&puzzle.clues[..], &clues].concat()), &digits) {
            puzzle.clues.extend(clues);
            continue;
        }
        let count = if clues.len() > 1 { format!(" ({} clues)", clues.len()) } else { String::new() };
        puzzle.unread.push(format!("the rule `{rule}`{count}, which {witness} contradicts"));
        let drawn = clues.into_iter().filter(|clue| matches!(clue, Clue::Call(..)));
        puzzle.drawing.splice(..0, drawn.map(|clue| clue.recast(Clue::Picture)));
        left.splice(..0, (rule == "sudoku").then(|| call!("rows_and_columns")));
    }
}

/// Unlike the clues of other rules, each given stands or falls alone.
fn give_up_wrong_givens(puzzle: &mut Puzzle) {
    for clue in &mut puzzle.clues {
        let Clue::Call("givens", arguments) = clue else { continue };
        let [Value::Map(givens)] = &mut arguments[..] else { continue };
        let stored = |cell| puzzle.solution[puzzle.grid.index(cell)].map(Value::Int);
        for (cell, digit) in givens.extract_if(.., |(cell, digit)| stored(*cell).is_some_and(|right| *digit != right)) {
            puzzle.unread.push(format!("the digit in {}, which the stored solution contradicts", name(cell)));
            puzzle.drawing.push(draw!("text", cell, digit));
        }
    }
    puzzle.clues.retain(|clue| *clue != call!("givens", Value::Map(Vec::new())));
}
