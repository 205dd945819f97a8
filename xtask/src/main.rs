//! Commands for working on Ninefold: `cargo xtask --help`.

mod bench;
mod corpus;
mod program;
mod rules_doc;
mod table;

use clap::Parser;
use std::process::ExitCode;

/// Commands for working on Ninefold.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Command {
    /// Time the unique 9×9 flagship puzzles against the CP-SAT reference model
    BenchFlagship(bench::Arguments),
    /// Check a corpus of puzzles against their expected answers
    Corpus(corpus::Arguments),
    /// Write docs/rules.md from the rule library
    RulesDoc {
        /// Only check that it is up to date
        #[arg(long)]
        check: bool,
    },
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::BenchFlagship(arguments) => bench::run(&arguments),
        Command::Corpus(arguments) => corpus::run(&arguments),
        Command::RulesDoc { check } => rules_doc::run(check),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
