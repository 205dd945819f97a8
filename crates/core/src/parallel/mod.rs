//! One search on several threads, each with a solver of its own.
//!
//! Threads either *race*, each searching everything in its own way, or *split* the work into cubes. They share
//! solutions and a stop signal, but nothing that they learn, so no thread's proof rests on another's.

mod cubes;
mod race;
mod share;
mod team;

pub(crate) use cubes::{Cube, Splitter};
pub(crate) use share::Cubes;
pub(crate) use team::{Member, Team};
pub use team::{THREAD_STACK, lock};
