//! Why an attempt came to nothing, and how to tell the setter.

use super::aim::Aim;
use super::{Request, Run, WHOLE_FILE};
use ninefold_syntax::{Diagnostic, Span};

pub enum Obstacle {
    /// The written clues have no solution.
    Unsolvable,
    /// None was found for them within the budget.
    TooHard,
    NoPlace {
        group: usize,
        placed: usize,
        mistake: Option<Diagnostic>,
    },
    Unwished {
        wish: usize,
        gap: Option<i64>,
    },
    Unmended {
        span: Option<Span>,
        complaint: String,
    },
    Ambiguous,
    /// The puzzle has clues on icons, or on hand-set ones.
    Cluttered,
    Difficulty {
        /// In tenths.
        nearest: u32,
    },
}

/// A run gives up when the costs of its attempts reach this.
pub const PATIENCE: u32 = 1200;

impl Obstacle {
    /// The later an attempt fails, the likelier it is that the next will succeed.
    pub fn cost(&self, request: &Request) -> u32 {
        match self {
            Obstacle::Unsolvable | Obstacle::TooHard => PATIENCE,
            Obstacle::NoPlace { .. } | Obstacle::Unwished { .. } => PATIENCE / 8,
            Obstacle::Unmended { .. } | Obstacle::Ambiguous | Obstacle::Cluttered => PATIENCE / 30,
            // The puzzle is then handed over all the same.
            Obstacle::Difficulty { .. } if request.difficulty.is_none() => PATIENCE / 8,
            Obstacle::Difficulty { .. } => PATIENCE / 60,
        }
    }

    /// How far the attempt came. The setter hears about the one that came furthest.
    pub fn rank(&self, request: &Request) -> (u32, i64) {
        match *self {
            Obstacle::Unsolvable | Obstacle::TooHard => (0, 0),
            Obstacle::NoPlace { placed, .. } => (1, placed as i64),
            Obstacle::Unwished { gap, .. } => (2, -gap.unwrap_or(i64::MAX)),
            Obstacle::Unmended { .. } => (3, 0),
            Obstacle::Ambiguous | Obstacle::Cluttered => (4, 0),
            Obstacle::Difficulty { nearest } => (5, -i64::from(Aim::new(request).miss(nearest))),
        }
    }

    pub fn reason(self, run: &Run, attempts: u32) -> Diagnostic {
        let (template, request) = (run.template, run.request);
        let attempts = crate::words::counted(attempts, "attempt");
        let failed = |span, what: &str| Diagnostic::error(span, format!("in {attempts}, {what}"));
        match self {
            Obstacle::Unsolvable => {
                let message = "the clues that are written out have no solution, whatever is chosen for the open ones";
                Diagnostic::error(WHOLE_FILE, message)
                    .hint("take the open clues and the wishes out, and `ninefold audit` tells which clues clash")
            }
            Obstacle::TooHard => {
                let message = "the solver found no solution to start from, though it did not prove that there is none";
                Diagnostic::error(WHOLE_FILE, message).hint("write out a few more clues, or try a smaller grid")
            }
            Obstacle::NoPlace { group, placed, mistake } => {
                let group = &run.plan.groups[group];
                let what = match group.is_repeated {
                    true => &format!("no solution was found with {} of these; the most was {placed}", group.least),
                    false => "no choice for this clue had a solution",
                };
                let objection = mistake.map(|mistake| format!("the rule objected: {}", mistake.message));
                let hint = objection.as_deref().unwrap_or("ask for fewer or smaller ones, or allow other values");
                failed(group.span, what).hint(hint)
            }
            Obstacle::Unwished { wish, gap: None } => {
                Diagnostic::error(template.wishes[wish].span, "this wish has no value for the layouts that were tried")
                    .hint("look for an empty list, an index past the end, or a layer that no clue declares")
            }
            Obstacle::Unwished { wish, gap: Some(gap) } => {
                let nearest = if gap > 1 { format!("; the nearest missed it by {gap}") } else { String::new() };
                failed(template.wishes[wish].span, &format!("no layout met this wish{nearest}"))
                    .hint("wish for less, or leave more open")
            }
            Obstacle::Unmended { span, complaint } => {
                let what = format!("the open clues could not be chosen to satisfy this one: {complaint}");
                failed(span.unwrap_or(WHOLE_FILE), &what).hint("allow more of them, or other values")
            }
            Obstacle::Ambiguous | Obstacle::Cluttered => {
                let limit =
                    request.most_last_resorts.map(|most| format!(" with at most {most} {}", request.last_resort));
                failed(WHOLE_FILE, &format!("no choice{} had just one solution", limit.unwrap_or_default()))
                    .hint("allow more clues, or another kind of clue")
            }
            Obstacle::Difficulty { nearest } => {
                let nearest = f64::from(nearest) / 10.0;
                let missed =
                    |found| failed(WHOLE_FILE, &format!("no puzzle had the difficulty that is wanted; {found}"));
                match request.difficulty.as_ref().is_some_and(|wanted| nearest < *wanted.start()) {
                    true => missed(format!("the hardest was {nearest:.1}"))
                        .hint("ask for an easier one, or allow fewer clues"),
                    false => missed(format!("the easiest was {nearest:.1} or more"))
                        .hint("ask for a harder one, or allow more clues"),
                }
            }
        }
    }
}
