//! The program and the library, used as people use them.

mod bad_input;
mod batches;
mod checking;
mod documents;
mod exports;
mod flagship;
mod forms;
mod frozen;
mod generating;
mod help;
mod imported;
mod imports;
mod library;
mod limits;
#[cfg(target_os = "linux")]
mod lost_output;
mod partial;
mod pictures;
mod questions;
mod setting;
mod short_links;
mod solving;
mod studio;
mod sudokupad;
mod support;
#[cfg(unix)]
mod terminal;
mod threads;
