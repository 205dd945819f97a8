//! Checking that exports keep the solutions: read back by Ninefold, and solved by ISS itself.

use crate::mutate::dispute::differ;
use crate::mutate::solvers::{Peer, Reply, ours};
use crate::table;
use anyhow::{Result, ensure};
use ninefold::{Export, ExportFormat, Input, Options, Puzzle, Rule};
use std::collections::BTreeMap;
use std::path::PathBuf;

const FOLDERS: [&str; 6] = ["library", "flagship", "iss", "index", "fpuzzles", "sudokumaker"];
/// How the omissions start that change no solution.
const HARMLESS: [&str; 4] = ["the fog", "the shapes", "the solution check", "any solution but"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus
    #[arg(value_name = "CORPUS")]
    corpus: PathBuf,
    /// A checkout of the Interactive Sudoku Solver, which then solves the exports too
    #[arg(value_name = "ISS_CHECKOUT")]
    checkout: Option<PathBuf>,
    /// Check only these parts. `library` is the rules' examples
    #[arg(long, value_name = "FOLDER", value_delimiter = ',', value_parser = FOLDERS)]
    only: Vec<String>,
    /// Print what each export leaves out
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// No rule is left out, and the counts and a unique solution's digits are the same.
    Same,
    /// Rules are left out, and the puzzle's solution solves the rest.
    Fits,
    /// One of those two, once half of the known solution was given to shorten the search.
    Eased,
    /// The format cannot hold the grid.
    Refused,
    Undecided,
    Wrong,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut peer = arguments.checkout.as_deref().map(Peer::start).transpose()?;
    let mut wrong = 0;
    println!(
        "| Puzzles | Export | Same solutions | Partial, and fits | Either, with half the digits given | Refused | Undecided | Wrong |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for folder in
        FOLDERS.into_iter().filter(|folder| arguments.only.is_empty() || arguments.only.contains(&folder.to_string()))
    {
        let mut tallies: BTreeMap<&str, [usize; 6]> = BTreeMap::new();
        for Sample { name, text, solution } in puzzles(arguments, folder)? {
            let mut outcomes = check(&name, &text, peer.as_mut(), arguments.verbose)?;
            if let Some(solution) = solution.filter(|_| outcomes.iter().any(|it| it.1 == Outcome::Undecided)) {
                let eased = check(&name, &pinned(&text, &solution, 2)?, peer.as_mut(), false)?;
                for ((_, outcome), (_, eased)) in
                    outcomes.iter_mut().zip(eased).filter(|it| it.0.1 == Outcome::Undecided)
                {
                    *outcome = if eased <= Outcome::Fits { Outcome::Eased } else { eased };
                }
            }
            outcomes.into_iter().for_each(|(route, outcome)| tallies.entry(route).or_default()[outcome as usize] += 1);
        }
        for (route, tally) in tallies {
            println!("| {folder} | {route} | {} |", tally.map(|count| count.to_string()).join(" | "));
            wrong += tally[Outcome::Wrong as usize];
        }
    }
    ensure!(wrong == 0, "{wrong} exports are wrong");
    Ok(())
}

struct Sample {
    name: String,
    text: String,
    solution: Option<Vec<i64>>,
}

fn puzzles(arguments: &Arguments, folder: &str) -> Result<Vec<Sample>> {
    if folder == "library" {
        let example =
            |rule: &Rule| Some(Sample { name: rule.name().into(), text: rule.example()?.into(), solution: None });
        return Ok(Rule::all().iter().filter_map(example).collect());
    }
    let path = arguments.corpus.join(folder);
    let read = |row: table::Row| {
        let text = table::read_text(&path.join(&row.file))?;
        Ok(Sample { name: format!("{folder}/{}", row.file), text, solution: row.solution })
    };
    table::read(&path)?.into_iter().map(read).collect()
}

/// The puzzle with every nth of these digits in place. Pencil marks do that unseen by rules that read the givens.
fn pinned(text: &str, digits: &[i64], nth: usize) -> Result<String> {
    let input = Input::from_text("puzzle", text).swap_remove(0)?;
    let marks = format!("{{c: [{digits:?}[i]] for i, c in numbered(cells) if i % {nth} == 0}}");
    Ok(format!("{}\npencil_marks({marks})\n", input.as_nine()))
}

fn check(name: &str, text: &str, mut peer: Option<&mut Peer>, verbose: bool) -> Result<Vec<(&'static str, Outcome)>> {
    let input = Input::from_text(name, text).swap_remove(0)?;
    let (puzzle, answer) = (input.compile(&Options::new())?, ours(text)?);
    let mut outcomes = Vec::new();
    for (format, route) in [(ExportFormat::FPuzzles, "f-puzzles, read back"), (ExportFormat::Iss, "ISS, read back")] {
        let export = puzzle.export(format, &no_search()).ok();
        let is_rule = |omitted: &&String| {
            let mut harmless = HARMLESS.into_iter().chain(puzzle.unread().iter().map(String::as_str));
            !harmless.any(|start| omitted.starts_with(start))
        };
        let lost = Vec::from_iter(export.iter().flat_map(Export::omitted).filter(is_rule));
        lost.iter().filter(|_| verbose).for_each(|lost| eprintln!("{name} lacks {lost}"));
        // Where rules are left out, the rest is tried on a solution of the whole.
        let trial = match (&export, &answer) {
            (None, _) => Err(Outcome::Refused),
            (Some(export), Reply::Count(..)) if lost.is_empty() => Ok(export.clone()),
            (_, Reply::Count(1.., digits)) => {
                Ok(Puzzle::parse(&pinned(text, digits, 1)?)?.export(format, &no_search())?)
            }
            _ => Err(Outcome::Undecided),
        };
        let mut judge = |route, solve: &mut dyn FnMut(&str) -> Result<Reply>| -> Result<()> {
            let outcome = match trial.as_ref().map(|export| solve(export.text())) {
                Ok(reply) => outcome(lost.is_empty().then_some(&answer), &reply?, &format!("{name} ({route})")),
                Err(outcome) => *outcome,
            };
            outcomes.push((route, outcome));
            Ok(())
        };
        judge(route, &mut ours)?;
        if let Some(peer) = peer.as_mut().filter(|_| format == ExportFormat::Iss) {
            let one_line = |text: &str| text.lines().filter(|line| !line.starts_with('#')).collect::<String>();
            judge("ISS, solved by ISS", &mut |text| peer.ask(&one_line(text)))?;
        }
    }
    Ok(outcomes)
}

/// `expected` is the puzzle's own answer, unless rules are left out.
fn outcome(expected: Option<&Reply>, reply: &Reply, name: &str) -> Outcome {
    match (reply, expected) {
        (Reply::Capped, _) => Outcome::Undecided,
        (Reply::Count(1.., _), None) => Outcome::Fits,
        (Reply::Count(..), Some(expected)) if !differ(expected, reply) => Outcome::Same,
        _ => {
            eprintln!("{name}: expected {:?} solutions, got {reply:?}", expected.and_then(Reply::count));
            Outcome::Wrong
        }
    }
}

/// Whether a stored solution is the only one has no bearing on the rules that are exported.
fn no_search() -> Options {
    Options::new().timeout(std::time::Duration::ZERO)
}
