//! Commands for working on Ninefold: `cargo xtask --help`.

mod archive;
mod bench;
mod corpus;
mod exports;
mod faults;
mod generated;
mod limits;
mod mutate;
mod program;
mod protocol;
mod rules_doc;
mod site;
mod table;

use clap::Parser;

/// The program's allocator, so that `bench` times what users run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Commands for working on Ninefold.
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Command {
    /// Read an archive of SudokuPad payloads, and report how many open and are solved
    Archive(archive::Arguments),
    /// Time the corpus against the Interactive Sudoku Solver, and judge the speed targets
    Bench(bench::Arguments),
    /// Time the static site against the Interactive Sudoku Solver, both in Chromium
    BenchBrowser(bench::browser::Arguments),
    /// Time lists of classics against tdoku
    BenchClassics(bench::classics::Arguments),
    /// Time the unique 9×9 flagship puzzles, and newly generated ones, against the CP-SAT reference model
    BenchFlagship(bench::flagship::Arguments),
    /// Time a folder of puzzles against CP-SAT on the same model, and check that the two agree
    BenchInvented(bench::invented::Arguments),
    /// Time candidates, audits, explanations and hints, and rank easy classics against hard ones
    BenchSetting(bench::setting::Arguments),
    /// Count the puzzles of a folder that `explain` finishes with no cases and few chains, and time its hints
    BenchExplain(bench::explain::Arguments),
    /// Time the generator on the 9×9 templates, and check its puzzles
    BenchGenerate(bench::generate::Arguments),
    /// Time counting and batches on one thread and on two
    BenchThreads(bench::threads::Arguments),
    /// Check a corpus of puzzles against their expected answers
    Corpus(corpus::Arguments),
    /// Export a corpus to ISS and f-puzzles, and check that the solutions stay the same
    Exports(exports::Arguments),
    /// Check that inputs which Ninefold once got wrong come out right
    Faults(faults::Arguments),
    /// Run the program on inputs past its limits, and at ten times the usual size
    Limits(limits::Arguments),
    /// Compare with the Interactive Sudoku Solver on puzzles with one clue dropped, moved or changed
    Mutate(mutate::Arguments),
    /// Write the browser's types for the studio's API from the Rust ones
    Protocol(generated::Arguments),
    /// Write docs/rules.md from the rule library
    RulesDoc(generated::Arguments),
    /// Write the studio as a static site, on WebAssembly
    Site(site::Arguments),
    /// The process in which `bench` times one puzzle
    #[command(hide = true)]
    TimePuzzle { file: std::path::PathBuf, cap: f64 },
}

/// Keeps every program that any command starts from fetching a short link.
#[allow(unsafe_code, reason = "the one way to reach all children, present and future")]
fn stay_offline() {
    // SAFETY: `main` calls this first, when there is no other thread to read the environment.
    unsafe { std::env::set_var("NINEFOLD_OFFLINE", "1") };
}

fn main() -> anyhow::Result<()> {
    stay_offline();
    match Command::parse() {
        Command::Archive(arguments) => archive::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Site(arguments) => site::run(&arguments),
        Command::BenchBrowser(arguments) => bench::browser::run(&arguments),
        Command::BenchClassics(arguments) => bench::classics::run(&arguments),
        Command::BenchFlagship(arguments) => bench::flagship::run(&arguments),
        Command::BenchInvented(arguments) => bench::invented::run(&arguments),
        Command::BenchSetting(arguments) => bench::setting::run(&arguments),
        Command::BenchExplain(arguments) => bench::explain::run(&arguments),
        Command::BenchGenerate(arguments) => bench::generate::run(&arguments),
        Command::BenchThreads(arguments) => bench::threads::run(&arguments),
        Command::TimePuzzle { file, cap } => bench::timer::run(&file, cap),
        Command::Corpus(arguments) => corpus::run(&arguments),
        Command::Exports(arguments) => exports::run(&arguments),
        Command::Faults(arguments) => faults::run(&arguments),
        Command::Limits(arguments) => limits::run(&arguments),
        Command::Mutate(arguments) => mutate::run(&arguments),
        Command::Protocol(arguments) => protocol::run(&arguments),
        Command::RulesDoc(arguments) => rules_doc::run(&arguments),
    }
}
