//! The `ninefold` program: a client of the library's public API.

mod arguments;
mod batch;
mod commands;
mod console;
mod help;
mod json;
mod output;
mod picture;
mod plain;
mod server;
mod short_link;
mod site;
mod status;
mod task;

use arguments::Arguments;
use clap::FromArgMatches;
use std::process::ExitCode;

/// Compiling a puzzle makes many small allocations, and is much of the time that an easy one takes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&help::command().get_matches());
    let Arguments { command, json } = arguments.unwrap_or_else(|error| error.exit());
    command.run(json).into()
}
