//! What may be typed.

use clap::{Args, Parser, Subcommand, ValueEnum};
use std::ffi::OsString;
use std::time::Duration;

const AFTER_HELP: &str = "\
FILE is a path, a link, or - for standard input. Its format is recognised by content.

Exit status: 0 success (solve: unique), 1 a negative answer, 2 bad input, 3 stopped early.";

/// A workbench for variant Sudoku, above all for rules that nobody has programmed before.
#[derive(Parser)]
#[command(name = "ninefold", version, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve puzzles, and prove whether each has one solution, several or none
    #[command(after_help = AFTER_HELP)]
    Solve {
        /// The puzzles; a list of classic grids, one a line, is many
        #[arg(value_name = "FILE", required = true)]
        files: Vec<OsString>,
        #[command(flatten)]
        search: Search,
    },
    /// Count the solutions of puzzles
    #[command(after_help = AFTER_HELP)]
    Count {
        /// The puzzles; a list of classic grids, one a line, is many
        #[arg(value_name = "FILE", required = true)]
        files: Vec<OsString>,
        /// Stop at this many solutions
        #[arg(long, value_name = "N", value_parser = at_least_one::<u64>, allow_negative_numbers = true)]
        limit: Option<u64>,
        #[command(flatten)]
        search: Search,
    },
    /// Judge a full or partial answer, and name the rules that it breaks
    #[command(after_help = AFTER_HELP)]
    Check {
        /// The puzzle
        file: OsString,
        /// A file or -, holding a plain grid or what `solve --json` prints
        answer: OsString,
        #[command(flatten)]
        search: Search,
    },
    /// Print a puzzle in another format
    #[command(after_help = AFTER_HELP)]
    Convert {
        /// The puzzle
        file: OsString,
        /// The format to write
        #[arg(long, value_name = "FORMAT")]
        to: Format,
    },
    /// List the rule library, or show one rule with an example
    Rules {
        /// The rule to show
        name: Option<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// Ninefold's own puzzle file
    Nine,
}

#[derive(Args, Default)]
pub struct Search {
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Work on this many puzzles at once; one search uses one thread [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one::<usize>, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Judge on these layers alone, for instance `digits`
    #[arg(long, value_name = "LAYER,…", value_delimiter = ',', value_parser = layer)]
    pub on: Vec<String>,
}

fn at_least_one<N: std::str::FromStr + PartialOrd + From<u8>>(text: &str) -> Result<N, &'static str> {
    text.parse().ok().filter(|number| *number >= N::from(1)).ok_or("expected a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn layer(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("expected the name of a layer, such as `digits`")
}
