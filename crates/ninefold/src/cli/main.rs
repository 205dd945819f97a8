//! The `ninefold` program: a client of the library's public API.

mod arguments;
mod batch;
mod console;
mod json;
mod picture;
mod plain;
mod rules;
mod status;
mod task;

use arguments::{Arguments, Command};
use clap::Parser;
use console::CONSOLE;
use std::process::ExitCode;
use task::{Goal, Task};

/// Compiling a puzzle makes many small allocations, and is much of the time that an easy one takes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let (files, goal, search) = match command {
        Command::Rules { name } => return CONSOLE.print(&rules::report(name.as_deref(), json)).into(),
        Command::Solve { files, search } => (files, Goal::Solve, search),
        Command::Count { files, limit, search } => (files, Goal::Count { limit }, search),
        Command::Check { file, answer, search } => (vec![file], Goal::Check { answer }, search),
        Command::Convert { file, to: arguments::Format::Nine } => (vec![file], Goal::Convert, Default::default()),
    };
    batch::run(&files, &Task { goal, search, json }).into()
}
