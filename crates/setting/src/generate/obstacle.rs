//! Why an attempt came to nothing, and how to tell the setter.

use super::generator::Generator;
use ninefold_syntax::{Diagnostic, FileId, Span};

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
    Difficulty {
        nearest: f64,
    },
}

/// A run gives up when the costs of its attempts reach this.
pub const PATIENCE: u32 = 1200;

impl Obstacle {
    /// The later an attempt fails, the likelier it is that the next will succeed.
    pub fn cost(&self) -> u32 {
        match self {
            Obstacle::Unsolvable | Obstacle::TooHard => PATIENCE,
            Obstacle::NoPlace { .. } | Obstacle::Unwished { .. } => PATIENCE / 8,
            Obstacle::Unmended { .. } | Obstacle::Ambiguous => PATIENCE / 30,
            Obstacle::Difficulty { .. } => PATIENCE / 200,
        }
    }

    /// How far the attempt came. The setter hears about the one that came furthest.
    pub fn rank(&self, generator: &Generator) -> (u32, i64) {
        match *self {
            Obstacle::Unsolvable | Obstacle::TooHard => (0, 0),
            Obstacle::NoPlace { placed, .. } => (1, placed as i64),
            Obstacle::Unwished { gap, .. } => (2, -gap.unwrap_or(i64::MAX)),
            Obstacle::Unmended { .. } => (3, 0),
            Obstacle::Ambiguous => (4, 0),
            Obstacle::Difficulty { nearest } => {
                let wanted = generator.request.difficulty.clone().unwrap_or(nearest..=nearest);
                (5, (-10.0 * (wanted.start() - nearest).max(nearest - wanted.end())) as i64)
            }
        }
    }

    pub fn reason(self, generator: &Generator) -> Diagnostic {
        let (template, request) = (generator.template, generator.request);
        let nowhere = Span { file: FileId(0), start: 0, end: 0 };
        let attempts =
            format!("{} attempt{}", generator.progress.attempt, if generator.progress.attempt == 1 { "" } else { "s" });
        let (span, message, hint) = match self {
            Obstacle::Unsolvable => (
                nowhere,
                "the clues that are written out have no solution, whatever is chosen for the open ones".into(),
                "take the open clues and the wishes out, and `ninefold audit` tells which clues clash".into(),
            ),
            Obstacle::TooHard => (
                nowhere,
                "the solver found no solution to start from, though it did not prove that there is none".into(),
                "write out a few more clues, or try a smaller grid".into(),
            ),
            Obstacle::NoPlace { group, placed, mistake } => {
                let group = &generator.plan.groups[group];
                let message = match group.is_repeated {
                    true => format!(
                        "in {attempts}, no solution was found with {} of these; the most was {placed}",
                        group.least
                    ),
                    false => format!("in {attempts}, no choice for this clue had a solution"),
                };
                let objection = mistake.map(|mistake| format!("the rule objected: {}", mistake.message));
                (
                    group.span,
                    message,
                    objection.unwrap_or_else(|| "ask for fewer or smaller ones, or allow other values".into()),
                )
            }
            Obstacle::Unwished { wish, gap: None } => (
                template.wishes[wish].span,
                "this wish has no value for the layouts that were tried".into(),
                "look for an empty list, an index past the end, or a layer that no clue declares".into(),
            ),
            Obstacle::Unwished { wish, gap: Some(gap) } => {
                let nearest = if gap > 1 { format!("; the nearest missed it by {gap}") } else { String::new() };
                let message = format!("in {attempts}, no layout met this wish{nearest}");
                (template.wishes[wish].span, message, "wish for less, or leave more open".into())
            }
            Obstacle::Unmended { span, complaint } => (
                span.unwrap_or(nowhere),
                format!("in {attempts}, the open clues could not be chosen to satisfy this one: {complaint}"),
                "allow more of them, or other values".into(),
            ),
            Obstacle::Ambiguous => {
                let limit = request.most_spared.map(|most| format!(" with at most {most} {}", request.spared));
                let message = format!("in {attempts}, no choice{} had just one solution", limit.unwrap_or_default());
                (nowhere, message, "allow more clues, or another kind of clue".into())
            }
            Obstacle::Difficulty { nearest } => {
                let is_too_easy = request.difficulty.as_ref().is_some_and(|wanted| nearest < *wanted.start());
                let (found, hint) = match is_too_easy {
                    true => (format!("the hardest was {nearest:.1}"), "ask for an easier one, or allow fewer clues"),
                    false => {
                        (format!("the easiest was {nearest:.1} or more"), "ask for a harder one, or allow more clues")
                    }
                };
                (nowhere, format!("in {attempts}, no puzzle had the difficulty that is wanted; {found}"), hint.into())
            }
        };
        Diagnostic::error(span, message).hint(hint)
    }
}
