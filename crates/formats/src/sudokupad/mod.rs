//! SudokuPad's own format: a drawing and a text, with few rules that a program can read.

pub mod compact;
mod fields;
pub mod own;
mod read;
pub mod short_json;
mod write;

pub use read::{About, Alphabet, read, read_fog, recognises};
pub use write::write;
