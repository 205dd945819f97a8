//! Propagation for sixteen search nodes at once, one in each lane of a vector.
//!
//! A *row* holds one variable's domain in every lane. A *kernel* does a propagator's job on rows with no branch that
//! depends on them, and a *sweep* runs every kernel once. Kernels give no reasons, so they serve depth-first search.

mod board;
pub mod kernels;
mod plan;
mod vector;

pub use board::{Board, Row, Test};
pub use plan::{Plan, Planner};
pub use vector::{Chunks, LANES, Lanes, Vector};
