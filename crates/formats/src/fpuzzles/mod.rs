//! f-puzzles documents, with the keys that its usual userscripts add.

mod read;
mod table;
mod write;

pub use read::read;
pub use write::write;
