//! The rules about neighbours that have no mark.

use super::entry::{Entry, Kind};
use crate::Result;
use crate::json::integer;
use crate::puzzle::{Cell, Puzzle, Value, call};
use std::collections::{BTreeMap, BTreeSet};

type Edges = BTreeSet<[Cell; 2]>;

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
    let is = |entry: &Entry, kind| entry.kind == Some(kind);
    let overriding = |kind, flag: &str| marked(entries, |entry| is(entry, kind) && entry.json[flag] != false);
    let black = overriding(Kind::Ratio, "overrideNegativeDifferences")?;
    let white = overriding(Kind::Difference, "overrideNegativeRatios")?;
    let may_be_consecutive = &marked(entries, |entry| is(entry, Kind::Difference))? | &black;

    let mut bans: BTreeMap<(&'static str, Edges), BTreeSet<i64>> = BTreeMap::new();
    let mut ban = |what, numbers: BTreeSet<i64>, spared: &Edges| {
        if !numbers.is_empty() {
            bans.entry((what, spared.clone())).or_default().extend(numbers);
        }
    };
    for entry in entries.iter().filter(|entry| !entry.is_ignored()) {
        let (what, others) = match entry.kind {
            Some(Kind::Nonconsecutive) => {
                ban("differences", [1].into(), &may_be_consecutive);
                continue;
            }
            Some(Kind::Difference) => ("differences", &black),
            Some(Kind::Ratio) => ("ratios", &white),
            Some(Kind::Xv) => ("totals", &Edges::new()),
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
    let enforced =
        |kinds: &[Kind]| marked(entries, |entry| !entry.is_ignored() && kinds.iter().any(|&it| is(entry, it)));
    let (dots, signs) = (enforced(&[Kind::Difference, Kind::Ratio])?, enforced(&[Kind::Xv])?);
    let ratios = entries.iter().filter(|entry| is(entry, Kind::Ratio) && !entry.is_ignored());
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
                call!("negative_rule", Value::named(what, Vec::from_iter(banned)), Value::named("except", except))
            }
        });
    }
    Ok(())
}
