//! The rules about neighbours that have no mark, which depend on the marks of all entries.

use super::entry::{Entry, Kind};
use crate::Result;
use crate::json::integer;
use crate::puzzle::{Cell, Clue, Puzzle, Value, call};
use std::collections::BTreeSet;

/// What the entries of one kind say together.
#[derive(Default)]
struct Marks {
    banned: BTreeSet<i64>,
    edges: BTreeSet<[Cell; 2]>,
    /// The edges whose dot also lifts the ban of the other colour.
    overriding: BTreeSet<[Cell; 2]>,
    shown: BTreeSet<i64>,
    /// Whether some marks are only drawn, so that the library's rules do not know of them.
    has_ignored: bool,
}

fn marks(entries: &[Entry], kind: Kind, override_flag: &str) -> Result<Marks> {
    let mut marks = Marks::default();
    for entry in entries.iter().filter(|entry| entry.kind == Some(kind)) {
        marks.has_ignored |= entry.is_ignored();
        if !entry.is_ignored() {
            marks.banned.extend(entry.numbers("negative").map_err(|error| entry.blame(error))?);
        }
        for clue in entry.list("clues")? {
            let edge = entry.edge(&clue["edge"])?;
            marks.edges.insert(edge);
            marks.overriding.extend((entry.json[override_flag] != false).then_some(edge));
            marks.shown.insert(integer(&clue["value"]).unwrap_or(2));
        }
    }
    Ok(marks)
}

pub fn add(puzzle: &mut Puzzle, entries: &[Entry]) -> Result<()> {
    let mut white = marks(entries, Kind::Difference, "overrideNegativeRatios")?;
    let black = marks(entries, Kind::Ratio, "overrideNegativeDifferences")?;
    let xv = marks(entries, Kind::Xv, "")?;
    // A white dot lifts this too: otherwise no grid could have both.
    let is_nonconsecutive = entries.iter().any(|entry| entry.kind == Some(Kind::Nonconsecutive) && !entry.is_ignored());
    white.banned.extend(is_nonconsecutive.then_some(1));

    let any_dot_frees_from =
        |other: &Marks| !white.has_ignored && !black.has_ignored && other.overriding == other.edges;
    let has_dots = !white.edges.is_empty() || !black.edges.is_empty();
    let usual_ratios = if black.shown.is_empty() { [2].into() } else { black.shown.clone() };
    let rules = [
        (white.banned == [1].into() && any_dot_frees_from(&black)).then_some(if has_dots {
            "all_white_dots_given"
        } else {
            "nonconsecutive"
        }),
        (black.banned == usual_ratios && any_dot_frees_from(&white)).then_some("all_black_dots_given"),
        (xv.banned == [5, 10].into() && !xv.has_ignored).then_some("all_xv_given"),
    ];
    let general = [
        spelt_out("differences", &white.banned, &white.edges | &black.overriding),
        spelt_out("ratios", &black.banned, &black.edges | &white.overriding),
        spelt_out("totals", &xv.banned, xv.edges),
    ];
    puzzle
        .clues
        .extend(rules.into_iter().zip(general).filter_map(|(rule, general)| rule.map(|rule| call!(rule)).or(general)));
    Ok(())
}

fn spelt_out(what: &'static str, banned: &BTreeSet<i64>, except: BTreeSet<[Cell; 2]>) -> Option<Clue> {
    let except: Vec<Vec<Cell>> = except.into_iter().map(Vec::from).collect();
    let banned: Vec<i64> = banned.iter().copied().collect();
    (!banned.is_empty()).then(|| call!("negative_rule", Value::named(what, banned), Value::named("except", except)))
}
