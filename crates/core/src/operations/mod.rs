//! What can be done with a puzzle. Each file adds its methods to [`Puzzle`](crate::Puzzle).

mod audit;
mod candidates;
mod check;
mod clash;
pub(crate) mod completion;
mod count;
mod estimate;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
pub(crate) mod picture;
mod solve;
pub(crate) mod stored;
