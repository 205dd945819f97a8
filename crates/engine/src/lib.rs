//! A constraint solver over bitmask variables, with depth-first search and clause learning.

mod model;

pub use model::{Automaton, Constraint, Edge, Graph, GraphId, Lit, Lookup, Mask, Model, Row, Term, Values, Var, bits};
