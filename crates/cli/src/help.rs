//! The command line's whole description, with examples: the source of `--help`, completions and the manual page.

use crate::arguments::Arguments;
use clap::CommandFactory;

/// Each example's arguments and what it does. A command's help shows its own, and the program's the first of each.
const EXAMPLES: &[(&str, &str)] = &[
    ("studio", "Play or set puzzles in the browser"),
    ("studio puzzle.nine", "Work on this file"),
    ("studio --no-open --port 0", "Only print an address, on any free port"),
    ("solve puzzle.nine", "Solve it, and prove that it is unique"),
    ("solve puzzle.nine --on digits", "Ignore shadings and paths that differ"),
    ("solve list.txt --json", "One line of JSON for each grid of a list"),
    ("count draft.nine --limit 1000", "Count solutions, up to 1000"),
    ("count draft.nine --list --limit 5", "Print five solutions"),
    ("count draft.nine --estimate", "Estimate a number too large to count"),
    ("check puzzle.nine answer.txt", "Name the rules that an answer breaks"),
    ("candidates draft.nine", "Show what each cell can still hold"),
    ("audit draft.nine", "Find clashing, spare or missing clues"),
    ("explain puzzle.nine", "Solve it step by step"),
    ("explain puzzle.nine --from answer.txt --hint", "Give the next step from a partial answer"),
    ("generate template.nine --seed 7", "Print a new puzzle"),
    ("generate template.nine --count 5 --out book", "Save five puzzles in a folder"),
    ("convert puzzle.nine --to sudokupad", "Print a link to play it"),
    ("convert puzzle.nine --to svg -o puzzle.svg", "Draw it"),
    ("convert link.txt --to nine", "Rewrite another tool's puzzle"),
    ("rules thermo", "Show a rule with an example"),
    ("rules", "List them all"),
    ("completions bash", "Print completions for the shell to load"),
    ("manual", "Print the manual page, to save as ninefold.1"),
];

pub fn command() -> clap::Command {
    let firsts = EXAMPLES.chunk_by(|a, b| command_of(a) == command_of(b)).map(|examples| &examples[0]);
    with_examples(Arguments::command(), firsts).mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        with_examples(command, EXAMPLES.iter().filter(|example| command_of(example) == name))
    })
}

fn command_of((arguments, _): &(&'static str, &str)) -> &'static str {
    arguments.split(' ').next().unwrap_or_default()
}

fn with_examples<'a>(command: clap::Command, examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> clap::Command {
    let examples: Vec<_> = examples.collect();
    let width = examples.iter().map(|(arguments, _)| arguments.len()).max().unwrap_or(0);
    let lines = examples.iter().map(|(arguments, job)| format!("  ninefold {arguments:width$}  # {job}\n"));
    let notes = command.get_after_help().map(|notes| format!("\n{notes}")).unwrap_or_default();
    command.after_help(format!("Examples:\n{}{notes}", lines.collect::<String>()))
}
