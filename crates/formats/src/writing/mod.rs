//! What the exports share.

mod arguments;
mod canvas;
mod clues;
mod source;
mod translate;

pub use arguments::Arguments;
pub use canvas::Canvas;
pub use clues::{Clues, disjoint_groups};
pub use source::{Solution, Source, Written};
pub use translate::{ACROSS_THE_WRAP, Gap, Target, Translation, translate};
