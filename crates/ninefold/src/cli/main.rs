//! The `ninefold` program: a client of the library's public API.

mod arguments;
mod batch;
mod commands;
mod console;
mod json;
mod output;
mod picture;
mod plain;
mod server;
mod short_link;
mod status;
mod task;

use arguments::Arguments;
use clap::Parser;
use std::process::ExitCode;

/// Compiling a puzzle makes many small allocations, and is much of the time that an easy one takes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    command.run(json).into()
}
