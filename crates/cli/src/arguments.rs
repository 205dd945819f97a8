//! What may be typed with several commands.

use crate::commands::Command;
use clap::{Args, Parser};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

pub const AFTER_HELP: &str = "\
FILE is a path, a link, or - for standard input. Its format is recognised by content.

Exit status: 0 success (solve: unique), 1 a negative answer, 2 bad input, 3 stopped early.";

/// Each shard of a count first divides the whole puzzle, in time and memory that grow with the number of shards.
const MOST_SHARDS: usize = 10_000;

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

#[derive(Args, Clone, Default)]
pub struct Search {
    /// Give up on each puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Use this many threads, for one search or for the puzzles of a batch [default: all cores]
    #[arg(long, value_name = "N", value_parser = at_least_one::<usize>, allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// Judge on these layers alone, for instance `digits`
    #[arg(long, value_name = "LAYER,…", value_delimiter = ',', value_parser = layer)]
    pub on: Vec<String>,
}

/// One of the parts into which a job is divided, numbered from 1.
#[derive(Clone, Copy)]
pub struct Shard {
    pub number: usize,
    pub parts: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed =
            |(number, parts): (&str, &str)| Some(Self { number: number.parse().ok()?, parts: parts.parse().ok()? });
        match text.split_once('/').and_then(parsed) {
            Some(shard) if shard.parts > MOST_SHARDS => Err("there can be at most 10000 shards"),
            Some(shard) if (1..=shard.parts).contains(&shard.number) => Ok(shard),
            Some(_) => Err("shards are numbered from 1 to N, so the first of eight is 1/8"),
            None => Err("expected the shard and the number of shards, such as 2/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.parts)
    }
}

pub fn at_least_one<N: FromStr + PartialOrd + From<u8>>(text: &str) -> Result<N, &'static str> {
    text.parse().ok().filter(|number| *number >= N::from(1)).ok_or("expected a whole number, 1 or more")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn layer(text: &str) -> Result<String, &'static str> {
    Some(text.trim().to_owned()).filter(|name| !name.is_empty()).ok_or("expected the name of a layer, such as `digits`")
}
