//! Counting: what houses and sums say together, whatever tables lie between a digit and its value.
//!
//! The model is relaxed to linear rows over shares. A weighting of the rows that no choice of live states can meet is a
//! proof that the domains hold no solution. Floats look for one, and whole numbers check it.

mod floats;
mod proof;
mod proof_simplex;
mod proof_thinning;
mod rows;
mod scaling;
mod shares;

pub use floats::LANES;
pub use proof::Counter;
pub use proof_thinning::{Price, Weighting, thin_proof};
pub use rows::{Rows, Source};
pub use scaling::{Point, Scaling, Standing};
