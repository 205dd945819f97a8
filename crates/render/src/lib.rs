//! Pictures of grids. This crate knows cells, shading, paths and regions, but no rule and no solver.

mod board;
pub mod scene;
pub mod terminal;

pub use board::{Board, Route};
