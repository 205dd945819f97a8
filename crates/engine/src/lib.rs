//! A constraint solver over bitmask variables, with depth-first search and clause learning.
//!
//! ```
//! use ninefold_engine::{Constraint, Lit, Model, Observer, Outcome, Solution, Solver, Stats};
//! use std::ops::ControlFlow;
//!
//! struct Count(u32);
//!
//! impl Observer for Count {
//!     fn solution(&mut self, _: &Solution) -> ControlFlow<()> {
//!         self.0 += 1;
//!         ControlFlow::Continue(())
//!     }
//!
//!     fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
//!         ControlFlow::Continue(())
//!     }
//! }
//!
//! let mut model = Model::default();
//! let vars: Vec<_> = (0..3).map(|_| model.new_var(0b111)).collect();
//! model.post(Lit::TRUE, Constraint::Distinct(vars.clone()));
//! let mut count = Count(0);
//! assert_eq!(Solver::new(model, &vars).search(&[], &mut count), Outcome::Exhausted);
//! assert_eq!(count.0, 6);
//! ```

mod counting;
mod lanes;
mod lists;
mod mask;
mod model;
mod peers;
mod poll;
mod presolve;
mod propagators;
mod report;
mod search;
mod state;
#[cfg(test)]
mod tests;

pub use counting::{Counter, Price, Source, Weighting, thin_proof};
pub use model::{
    Automaton, Constraint, Edge, Graph, GraphId, Lit, Lookup, Mask, Model, Term, Tuple, Values, Var, bits,
};
pub use report::{Observer, Outcome, Solution, Stats};
pub use search::{Batch, Mode, Solver};
