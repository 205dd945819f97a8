//! The results as Markdown tables.

use super::puzzles::{CLASSICS, variant_families};
use super::record::{Peer, Record, geometric_mean};
use std::collections::BTreeMap;

const MOST_LISTED: usize = 10;

pub fn figure(value: Option<f64>) -> String {
    match value {
        None => "–".into(),
        Some(f64::INFINITY) => "time-out".into(),
        Some(value) => format!("{value:.*}", if value < 100.0 { 2 } else { 0 }),
    }
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

pub fn families(records: &[Record]) {
    println!(
        "| Family | Puzzles | Times as fast | Our median, ms | ISS's median, ms | Our time-outs | ISS's time-outs \
         | Our peak, MB |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let row = |label: &str, belongs: &dyn Fn(&str) -> bool| {
        let members: Vec<_> = records.iter().filter(|record| belongs(&record.family)).collect();
        if members.is_empty() {
            return;
        }
        let timed = members.iter().filter(|record| record.peer != Peer::NotTimed);
        println!(
            "| {label} | {} | {} | {} | {} | {} | {} | {:.0} |",
            members.len(),
            figure(geometric_mean(members.iter().filter_map(|record| record.ratio()))),
            figure(median(members.iter().map(|record| record.ours.finished().unwrap_or(f64::INFINITY)))),
            figure(median(timed.map(|record| record.peer_ms().unwrap_or(f64::INFINITY)))),
            members.iter().filter(|record| record.ours.finished().is_none()).count(),
            members.iter().filter(|record| record.peer == Peer::TimedOut).count(),
            members.iter().map(|record| record.ours.megabytes).fold(0.0, f64::max),
        );
    };
    variant_families().for_each(|name| row(name, &|family| family == name));
    row("**All variants**", &|family| family != CLASSICS);
    row(CLASSICS, &|family| family == CLASSICS);
    println!(
        "\n\"Times as fast\" is the geometric mean over the puzzles that ISS finished. Our time-outs count as the cap."
    );
    let untimed = records.iter().filter(|record| record.peer == Peer::NotTimed).count();
    if untimed > 0 {
        println!("{untimed} puzzles have no time for ISS, and are in no ratio.");
    }
}

pub fn extremes(records: &[Record]) {
    let ranked = |key: &dyn Fn(&Record) -> Option<f64>| {
        let mut keyed: Vec<_> = records.iter().filter_map(|record| Some((key(record)?, record))).collect();
        keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        keyed.into_iter().take(MOST_LISTED).map(|entry| entry.1)
    };
    list("Worst ratios", ranked(&Record::ratio));
    list("Over 50 ms and twice as slow", records.iter().filter(|record| record.is_far_slower()));
    list(
        "Time-outs",
        records.iter().filter(|record| record.ours.finished().is_none() || record.peer == Peer::TimedOut),
    );
    list("Most memory", ranked(&|record| Some(-record.ours.megabytes)).take(3));
}

fn list<'a>(heading: &str, records: impl Iterator<Item = &'a Record>) {
    for (position, record) in records.enumerate() {
        if position == 0 {
            println!(
                "\n| {heading} | Ours, ms | ISS, ms | Times as fast | Conflicts | MB |\n|---|--:|--:|--:|--:|--:|"
            );
        }
        let Record { name, ours, peer, .. } = record;
        let time = |ms: Option<f64>| figure(ms.or(Some(f64::INFINITY)));
        let theirs = if *peer == Peer::NotTimed { figure(None) } else { time(record.peer_ms()) };
        let (own, ratio) = (time(ours.finished()), figure(record.ratio()));
        println!("| {name} | {own} | {theirs} | {ratio} | {} | {:.0} |", ours.conflicts, ours.megabytes);
    }
}

/// Counters repeat exactly, so a change in them is real even where times are noise.
pub fn comparison(earlier: &[Record], records: &[Record]) {
    let earlier: BTreeMap<_, _> = earlier.iter().map(|record| (&record.name, &record.ours)).collect();
    let pairs = records.iter().filter_map(|record| Some((record, *earlier.get(&record.name)?)));
    let (both, others): (Vec<_>, Vec<_>) =
        pairs.partition(|(now, before)| now.ours.finished().and(before.finished()).is_some());
    let growth = |now: u64, before: u64| (now + 1) as f64 / (before + 1) as f64;

    println!("\n| Now ÷ earlier | Puzzles | Counters changed | Time | Work | Conflicts |\n|---|--:|--:|--:|--:|--:|");
    for family in variant_families().chain([CLASSICS, "**All**"]) {
        let members = both.iter().filter(|(now, _)| now.family == family || family == "**All**");
        let members: Vec<_> = members.map(|&(now, before)| (&now.ours, before)).collect();
        let Some(time) = geometric_mean(members.iter().map(|(now, before)| now.ms / before.ms)) else { continue };
        let changed = |(a, b): &&(&super::Timing, &super::Timing)| {
            (a.decisions, a.conflicts, a.work) != (b.decisions, b.conflicts, b.work)
        };
        println!(
            "| {family} | {} | {} | {time:.2} | {} | {} |",
            members.len(),
            members.iter().filter(changed).count(),
            figure(geometric_mean(members.iter().map(|(now, before)| growth(now.work, before.work)))),
            figure(geometric_mean(members.iter().map(|(now, before)| growth(now.conflicts, before.conflicts)))),
        );
    }
    println!();
    let mut grown: Vec<_> = both.iter().map(|(now, before)| (growth(now.ours.work, before.work), &now.name)).collect();
    grown.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (factor, name) in grown.iter().take(MOST_LISTED).filter(|entry| entry.0 > 1.5) {
        println!("- {name} takes {factor:.1} times the work");
    }
    for (now, before) in others {
        match (now.ours.finished(), before.finished()) {
            (Some(ms), _) => println!("- {} now finishes, in {ms:.0} ms", now.name),
            (_, Some(ms)) => println!("- {} now times out, and took {ms:.0} ms", now.name),
            _ => {}
        }
    }
}
