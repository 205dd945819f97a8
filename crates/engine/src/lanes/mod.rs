//! Propagation for sixteen search nodes at once, one in each lane of a vector.
//!
//! A *row* holds one variable's domain in every lane. A *kernel* does a propagator's job on rows with no branch that
//! depends on them, and a *sweep* runs every kernel once. Kernels give no reasons, so they serve depth-first search.

pub mod kernels;
mod plan;
mod sweep;
mod vector;

pub use plan::{Plan, Planner};
pub use sweep::{Row, RowLit, Sweep};
pub(crate) use vector::on_level;
pub use vector::{Chunks, LANES, Lanes, Vector, lanes};
