//! A puzzle as importers build it, and the `.nine` text that it becomes.

pub mod clue;
mod model;
pub mod notes;
mod write;

pub use clue::{Clue, FALLING, RISING, Value, givens};
pub(crate) use clue::{call, draw};
pub use model::{Extra, Fog, Puzzle};
pub use write::{direction_name, reading, text_with_only};
