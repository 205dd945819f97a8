//! `generate`: a new puzzle from the template in the request's source.

use crate::document::Document;
use crate::reply::sentence;
use crate::{Failure, Reply};
use ninefold_core::{Recipe, Symmetry, Template};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum GenerationEvent {
    Stage { text: String },
}

/// A puzzle, or else the reason why there is none.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Generated {
    source: Option<String>,
    difficulty: Option<f64>,
    /// How the puzzle is less than was wanted, in clauses.
    shortfalls: Vec<String>,
    reason: Option<String>,
}

/// `difficulty` has the lowest and the highest that will do.
pub(crate) fn generate(
    document: &Document,
    seed: u64,
    difficulty: Option<(f64, f64)>,
    symmetry: Option<Symmetry>,
    most_givens: Option<usize>,
) -> Reply<Generated> {
    let host = document.host.clone();
    let recipe = Recipe::new(seed).on_stage(move |attempt, doing| {
        let text = if attempt > 1 { format!("attempt {attempt}: {doing}") } else { doing.to_owned() };
        host.tell(&GenerationEvent::Stage { text });
    });
    let recipe = difficulty.into_iter().fold(recipe, |recipe, (low, high)| recipe.difficulty(low..=high));
    let recipe = symmetry.into_iter().fold(recipe, Recipe::symmetry);
    let recipe = most_givens.into_iter().fold(recipe, Recipe::most_givens);
    let generated = Template::new(&document.input(true)?.0)?.generate(&recipe, &document.options())?;
    if generated.was_stopped() {
        return Err(Failure::stopped());
    }
    let (source, reason) = (generated.nine().map(String::from), generated.reason().map(sentence));
    Ok(Generated { source, difficulty: generated.difficulty(), shortfalls: generated.shortfalls().to_vec(), reason })
}
