//! Counting: what houses and sums say together, whatever tables lie between a digit and its value.
//!
//! The model is relaxed to linear rows over shares. A weighting of the rows that no choice of live states can meet is a
//! proof that the domains hold no solution. Floats look for one, and whole numbers check it.

mod floats;
mod rows;
mod scaling;
mod shares;

pub use floats::LANES;
pub use rows::Rows;
pub use scaling::{Point, Scaling, Standing};
