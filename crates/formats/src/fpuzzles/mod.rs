//! f-puzzles documents, with the keys that its usual userscripts add.

mod read;
mod table;
mod write;

pub use read::read;
pub use write::write;

use crate::sudokupad::own::fingerprint;

/// The rows and columns of the boxes in which cells lie unless they name a region.
fn default_box(size: i32) -> (i32, i32) {
    let height = (1..=size.isqrt()).rfind(|height| size % height == 0).unwrap_or(1);
    (height, size / height)
}

/// Tells whether a rules text is still the one that was exported.
fn digest(rules: &str) -> String {
    fingerprint(&serde_json::json!({ "metadata": { "rules": rules.trim() } }))
}
