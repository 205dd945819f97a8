//! The rules about neighbours that have no mark.

use super::entry::Entry;
use super::table::Form;
use crate::grid::Square;
use crate::json::integer;
use crate::puzzle::{Puzzle, Value, call};
use crate::reading::Result;
use std::collections::{BTreeMap, BTreeSet};

type Edges = BTreeSet<[Square; 2]>;

/// The edges that the chosen entries mark.
fn marked(entries: &[Entry], is_chosen: impl Fn(&Entry) -> bool) -> Result<Edges> {
    let mut edges = Edges::new();
    for entry in entries.iter().filter(|entry| is_chosen(entry)) {
        for clue in entry.list("clues")? {
            edges.insert(entry.edge(&clue["edge"]).map_err(|error| entry.blame(error))?);
        }
    }
    Ok(edges)
}

/// An entry's ban spares its own marks, and the dots of the other colour that override it. The ban on consecutive
/// digits spares every white dot.
pub fn add(puzzle: &mut Puzzle, entries: &[Entry]) -> Result<()> {
    let overriding = |rule, flag: &str| marked(entries, |entry| entry.rule == rule && entry.json[flag] != false);
    let black = overriding("black_dot", "overrideNegativeDifferences")?;
    let white = overriding("white_dot", "overrideNegativeRatios")?;
    let may_be_consecutive = &marked(entries, |entry| entry.rule == "white_dot")? | &black;

    let mut bans: BTreeMap<(&'static str, Edges), BTreeSet<i64>> = BTreeMap::new();
    let mut ban = |what, numbers: BTreeSet<i64>, spared: &Edges| {
        if !numbers.is_empty() {
            bans.entry((what, spared.clone())).or_default().extend(numbers);
        }
    };
    for entry in entries.iter().filter(|entry| !entry.is_ignored()) {
        let (what, others) = match entry.rule {
            _ if entry.form == Form::Nonconsecutive => {
                ban("differences", [1].into(), &may_be_consecutive);
                continue;
            }
            "white_dot" => ("differences", &black),
            "black_dot" => ("ratios", &white),
            "xv" => ("totals", &Edges::new()),
            _ => continue,
        };
        let spared = &marked(std::slice::from_ref(entry), |_| true)? | others;
        let mut numbers = BTreeSet::from_iter(entry.numbers("negative").map_err(|error| entry.blame(error))?);
        if what == "differences" && numbers.remove(&1) {
            ban(what, [1].into(), &may_be_consecutive);
        }
        ban(what, numbers, &spared);
    }

    // The library's own rules spare all the marks that are enforced, and ban the ratios that are shown.
    let enforced = |rules: &[&str]| marked(entries, |entry| !entry.is_ignored() && rules.contains(&entry.rule));
    let (dots, signs) = (enforced(&["white_dot", "black_dot"])?, enforced(&["xv"])?);
    let ratios = entries.iter().filter(|entry| entry.rule == "black_dot" && !entry.is_ignored());
    let clues = ratios.flat_map(|entry| entry.list("clues").unwrap_or_default());
    let shown = BTreeSet::from_iter(clues.map(|clue| integer(&clue["value"]).unwrap_or(2)));
    let shown = if shown.is_empty() { [2].into() } else { shown };
    for ((what, spared), banned) in bans {
        puzzle.clues.push(match what {
            "differences" if banned == [1].into() && spared == dots && dots.is_empty() => call!("nonconsecutive"),
            "differences" if banned == [1].into() && spared == dots => call!("all_white_dots_given"),
            "ratios" if banned == shown && spared == dots => call!("all_black_dots_given"),
            "totals" if banned == [5, 10].into() && spared == signs => call!("all_xv_given"),
            _ => {
                let except = Vec::from_iter(spared.into_iter().map(Vec::from));
                call!("negative_rule", Value::from(Vec::from_iter(banned)).named(what); except: except)
            }
        });
    }
    Ok(())
}
