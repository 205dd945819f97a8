//! A stored solution always wins: a rule that it breaks is drawn, but not required.
//!
//! Setters draw their own rules with a tool's standard constraints, so even a stated constraint may mean something else.

use crate::puzzle::{Clue, Puzzle, Value, call};
use crate::{Format, Referee};

impl Puzzle {
    /// The text of a puzzle on the same grid, with these clues alone.
    pub fn with_only(&self, clues: Vec<Clue>) -> String {
        let Puzzle { height, width, boxes, .. } = *self;
        Puzzle { digits: self.digits.clone(), boxes, clues, ..Puzzle::new(height, width) }
            .into_reading(Format::Nine)
            .nine
    }

    /// Takes out each rule that the stored solution breaks, with all its clues, and lists it as unread. But if all rules
    /// are stated and nothing else is unread, none can mean something else: the solution is then out of date.
    pub fn yield_to_solution(&mut self, referee: Referee) {
        let Some(referee) = referee.filter(|_| self.solution.iter().any(Option::is_some)) else { return };
        if self.unread.is_empty() && self.recognised.is_empty() {
            return;
        }
        self.give_up_wrong_givens();
        if referee(&self.with_only(self.clues.clone()), &self.solution) {
            return;
        }
        // Rules come after the houses and the marks that they rest on, so the later of two that clash is to blame.
        let mut left = Vec::from_iter(std::mem::take(&mut self.clues).into_iter().flat_map(statements));
        while let Some(rule) = left.first().map(rule_of) {
            let clues = Vec::from_iter(left.extract_if(.., |clue| rule_of(clue) == rule));
            if referee(&self.with_only([&self.clues[..], &clues].concat()), &self.solution) {
                self.clues.extend(clues);
                continue;
            }
            let count = if clues.len() > 1 { format!(" ({} clues)", clues.len()) } else { String::new() };
            self.unread.push(format!("the rule `{rule}`{count}, which the stored solution contradicts"));
            self.drawing.splice(..0, clues.into_iter().filter_map(picture));
            left.splice(..0, (rule == "sudoku").then(|| call!("rows_and_columns")));
        }
    }

    /// Unlike the clues of other rules, each given stands or falls alone.
    fn give_up_wrong_givens(&mut self) {
        for clue in &mut self.clues {
            let Clue::Call("givens", arguments) = clue else { continue };
            let [Value::Map(givens)] = &mut arguments[..] else { continue };
            let stored = |cell| {
                crate::canvas::square(cell).and_then(|at| self.solution[(at.0 * self.width as i32 + at.1) as usize])
            };
            for (cell, digit) in
                givens.extract_if(.., |(cell, digit)| stored(*cell).is_some_and(|right| *digit != right.into()))
            {
                let name = crate::canvas::square(cell).map(crate::canvas::name).unwrap_or_default();
                self.unread.push(format!("the digit in {name}, which the stored solution contradicts"));
                self.drawing.push(Clue::Draw("text", vec![cell.into(), digit]));
            }
        }
        self.clues.retain(|clue| *clue != call!("givens", Value::Map(Vec::new())));
    }
}

/// One clue for each statement that it is written as.
fn statements(clue: Clue) -> Vec<Clue> {
    match clue {
        Clue::All(parts) => parts.into_iter().flat_map(statements).collect(),
        other => vec![other],
    }
}

fn rule_of(clue: &Clue) -> &'static str {
    if let Clue::Call(rule, _) | Clue::Undrawn(rule, _) = clue { rule } else { "" }
}

fn picture(clue: Clue) -> Option<Clue> {
    if let Clue::Call(rule, arguments) = clue { Some(Clue::Picture(rule, arguments)) } else { None }
}
