//! The `ninefold` program: its commands, and the studio's server.

mod arguments;
mod batch;
mod choices;
mod commands;
mod console;
mod help;
mod json;
mod output;
mod parallel;
mod picture;
mod plain;
mod refusal;
mod server;
mod short_link;
mod sifting;
mod site;
mod status;
mod task;

use arguments::Arguments;
use clap::FromArgMatches;
use std::process::ExitCode;

#[cfg(feature = "typescript")]
pub use server::declarations;

/// Does what the command line says.
pub fn run() -> ExitCode {
    let arguments = Arguments::from_arg_matches(&help::command().get_matches());
    let Arguments { command, json } = arguments.unwrap_or_else(|error| error.exit());
    command.run(json).into()
}
