//! Comparing Ninefold with the Interactive Sudoku Solver on corpus puzzles that have one clue dropped, moved or changed.
//!
//! Most mutants have no solution or very many, which says little about the edited clue. Half of those get a
//! *companion* that keeps the clue and has a few solutions, so that the counts must be equal to the last one.

pub mod dispute;
mod edits;
pub mod solvers;
pub mod text;

use crate::{program, table};
use anyhow::{Result, ensure};
use fastrand::Rng;
use solvers::{LIMIT, Peer, Reply, ours};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Instant;
use text::Text;

/// A longer puzzle takes too long to set up.
const LONGEST_TEXT: usize = 5000;
/// Types that have no bearing on the solutions, or none of their own.
const NOT_CLUES: [&str; 4] = ["Shape", "End", "SearchPriority", "Var"];
/// Rounds in a row with no new mutant, after which the corpus is used up.
const IDLE_ROUNDS: u32 = 200;

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus, whose iss/ and index/ are used
    corpus: PathBuf,
    /// A checkout of sigh/Interactive-Sudoku-Solver
    iss_checkout: PathBuf,
    /// Go on until both solvers have decided this many different mutants
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    mutants: u64,
    /// Stop sooner, after this many minutes
    #[arg(long, value_name = "N")]
    minutes: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

struct Comparison {
    peer: Peer,
    random: Rng,
    /// How often each thing has happened.
    tally: BTreeMap<String, u64>,
    /// Words from the nature of a disagreement, a tab, and its reason, on each line after the first.
    departures: String,
    unsettled: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let started = Instant::now();
    let (peer, random) = (Peer::start(&arguments.iss_checkout)?, Rng::with_seed(arguments.seed));
    let departures = table::read_text(&program::workspace().join("xtask/departures.tsv"))?;
    let mut comparison = Comparison { peer, random, departures, tally: BTreeMap::new(), unsettled: 0 };
    let originals = comparison.originals(&arguments.corpus)?;
    let kinds = originals.iter().flat_map(|text| &text.items).map(|item| item.kind.as_str());
    let mut decided: BTreeMap<_, u64> = kinds.filter(|kind| !NOT_CLUES.contains(kind)).map(|kind| (kind, 0)).collect();
    let (mut seen, mut idle) = (HashSet::new(), 0);
    let has_time = || arguments.minutes.is_none_or(|minutes| started.elapsed().as_secs() < 60 * minutes);
    while decided.values().sum::<u64>() < arguments.mutants && has_time() {
        eprint!("{} decided\r", decided.values().sum::<u64>());
        ensure!(idle < IDLE_ROUNDS, "the corpus yields no more mutants");
        idle += 1;
        for (&kind, count) in &mut decided {
            let random = &mut comparison.random;
            let Some(original) = random.choice(Vec::from_iter(originals.iter().filter(|text| text.has(kind)))) else {
                continue;
            };
            let places = Vec::from_iter((0..original.items.len()).filter(|&place| original.items[place].kind == kind));
            let place = places[random.usize(..places.len())];
            let mut mutants = (0..20).filter_map(|_| edits::mutant(original, place, random));
            let Some((mutant, edit)) = mutants.find(|(mutant, _)| seen.insert(mutant.to_string())) else { continue };
            idle = 0;
            if comparison.mutant(&mutant, place)? {
                *count += 1;
                comparison.note(format!("Mutants with a clue {edit:?}"));
            }
        }
    }
    println!("\n{} mutants of {} puzzles were decided by both.\n", decided.values().sum::<u64>(), originals.len());
    comparison.tally.iter().for_each(|(what, count)| println!("{count:>6}  {what}"));
    let by_kind: Vec<_> = decided.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
    println!("\nBy the {} types of clue: {}.", by_kind.len(), by_kind.join(", "));
    ensure!(comparison.unsettled == 0, "{} disagreements are not settled", comparison.unsettled);
    Ok(())
}

impl Comparison {
    fn note(&mut self, what: impl Into<String>) {
        *self.tally.entry(what.into()).or_default() += 1;
    }

    /// The puzzles that both decide within their caps, if need be with a sixth or a third of the solution given.
    fn originals(&mut self, corpus: &Path) -> Result<Vec<Text>> {
        let mut originals = Vec::new();
        for folder in ["iss", "index"].map(|folder| corpus.join(folder)) {
            for row in table::read(&folder)? {
                let file = table::read_text(&folder.join(&row.file))?;
                let Some(mut text) = Text::parse(&file).filter(|_| file.len() < LONGEST_TEXT) else { continue };
                let solution = row.solution.unwrap_or_default();
                for _ in 0..if solution.is_empty() { 1 } else { 3 } {
                    let written = text.to_string();
                    if ours(&written)?.count().is_some() && self.peer.ask(&written)?.count().is_some() {
                        originals.push(text);
                        break;
                    }
                    self.pin_some(&mut text, &solution, solution.len() / 6);
                }
            }
        }
        Ok(originals)
    }

    fn pin_some(&mut self, text: &mut Text, solution: &[i64], givens: usize) {
        for index in self.random.choose_multiple(0..solution.len(), givens) {
            text.pin(index, solution[index]);
        }
    }

    /// Compares a mutant whose edited clue is at `place`, and its companion. Says whether both decided the mutant.
    fn mutant(&mut self, mutant: &Text, place: usize) -> Result<bool> {
        let our = ours(&mutant.to_string())?;
        let decided = self.compare("Mutants", mutant, &our)?;
        if decided
            && matches!(our.count(), Some(0 | LIMIT))
            && self.random.bool()
            && let Some((companion, our)) = self.companion(mutant.clone(), place, our)?
        {
            self.compare("Companions", &companion, &our)?;
        }
        Ok(decided)
    }

    /// Drops other clues until there is a solution, and then gives digits of it until there are few.
    fn companion(&mut self, mut text: Text, mut place: usize, mut reply: Reply) -> Result<Option<(Text, Reply)>> {
        for _ in 0..3 {
            if reply.count() == Some(0) {
                (text, place) = text.halved(place, &mut self.random);
                reply = ours(&text.to_string())?;
            }
        }
        let Reply::Count(1.., solution) = reply.clone() else { return Ok(None) };
        for _ in 0..12 {
            if reply.count().is_none_or(|count| count == LIMIT) {
                self.pin_some(&mut text, &solution, solution.len().div_ceil(14));
                reply = ours(&text.to_string())?;
                ensure!(reply.count() != Some(0), "we lose a solution that we found before: {text}");
            }
        }
        Ok(Some((text, reply)))
    }

    fn compare(&mut self, group: &str, text: &Text, our: &Reply) -> Result<bool> {
        let their = if let Reply::Capped = our { Reply::Capped } else { self.peer.ask(&text.to_string())? };
        let outcome = match (our, &their) {
            _ if dispute::differ(our, &their) => {
                let (nature, narrowed) = dispute::narrow(text, &mut self.peer)?;
                self.settle(&nature, &narrowed)
            }
            (Reply::Count(0, _), Reply::Count(..)) => "agreed to have no solution".into(),
            (Reply::Count(1, _), Reply::Count(..)) => "agreed to have the same one solution".into(),
            (Reply::Count(LIMIT, _), Reply::Count(..)) => format!("agreed to have {LIMIT} or more"),
            (Reply::Count(..), Reply::Count(..)) => format!("agreed on a count from 2 to {}", LIMIT - 1),
            (Reply::Refused(_), Reply::Refused(_)) => "refused by both".into(),
            (Reply::Capped, _) | (Reply::Count(..), Reply::Capped) => "left open by a cap".into(),
            (Reply::Refused(_), Reply::Count(0, _)) => {
                "in which we name a clue that cannot hold, and ISS finds no solution".into()
            }
            (Reply::Refused(cause), _) => self.settle(&format!("we refuse it: {cause}"), text),
            (_, Reply::Refused(cause)) => self.settle(&format!("ISS refuses it: {cause}"), text),
        };
        self.note(format!("{group} {outcome}"));
        Ok(our.count().and(their.count()).is_some())
    }

    /// Looks a disagreement up among those that are understood, and prints any other.
    fn settle(&mut self, nature: &str, text: &Text) -> String {
        let mut known = self.departures.lines().skip(1).filter_map(|line| line.split_once('\t'));
        if let Some((_, reason)) = known.find(|(words, _)| nature.contains(words)) {
            return format!("settled: {reason}");
        }
        self.unsettled += 1;
        println!("- {nature}\n  {text}");
        "NOT SETTLED".into()
    }
}
