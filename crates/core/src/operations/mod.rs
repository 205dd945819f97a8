//! What can be done with a puzzle. Each file adds its methods to [`Puzzle`](crate::Puzzle), or has functions for the
//! studio.

mod audit;
mod candidates;
mod check;
mod choices;
mod clash;
mod completion;
mod count;
mod estimate;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod family;
pub(crate) mod finish;
pub(crate) mod generate;
mod list;
pub(crate) mod picture;
mod solve;
pub(crate) mod stored;
pub(crate) mod tracking;
mod walkthrough;
