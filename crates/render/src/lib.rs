//! Pictures of grids. This crate knows cells, shapes, shading, paths and regions, but no rule and no solver.
//!
//! [`layout`] turns what a puzzle's rules draw into a [`scene::Scene`], which [`svg`], `png` and `pdf` paint.

mod clip;
mod colour;
mod font;
pub mod geometry;
pub mod layout;
pub mod path;
#[cfg(feature = "print")]
pub mod pdf;
#[cfg(feature = "print")]
pub mod png;
pub mod scene;
pub mod svg;
pub mod terminal;
