//! What each `?` in a puzzle can be, for people to read.

use crate::console::{CONSOLE, Style::*};
use crate::plain::{filled, printable, stop_cause};
use crate::status::Status;
use ninefold_core::internal::in_runs;
use ninefold_core::{Choices, Verdict};

const VERDICTS: [(Verdict, &str); 3] = [
    (Verdict::Unique, "unique"),
    (Verdict::Multiple, "several solutions"),
    (Verdict::Unknown, "at least one solution"),
];

pub fn status(found: &Choices) -> Status {
    Status::of(found.is_complete().then_some(!found.list().is_empty()))
}

pub fn lines(found: &Choices, time: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for (number, _, line) in &found.numbers {
        let label = CONSOLE.paint(&printable(&number.label), Heading);
        lines.extend(filled(format!("{label} (line {line}), out of"), 4, in_runs(&number.tried, "and").split(' ')));
        let with = |(verdict, words): (Verdict, &'static str)| {
            let offers = number.offers.iter().filter(|offer| Verdict::from(offer.verdict) == verdict);
            (words, in_runs(offers.map(|offer| offer.shown.as_str()), "and"))
        };
        let groups = VERDICTS.into_iter().map(with).chain([("not decided", in_runs(&number.open, "and"))]);
        let before = lines.len();
        for (words, values) in groups.filter(|group| !group.1.is_empty()) {
            lines.extend(filled(format!("  {words}:"), 4, values.split(' ')));
        }
        lines.extend((lines.len() == before).then(|| "  no value works".into()));
    }
    let others = if found.numbers.len() > 1 { ", whatever the other open numbers are" } else { "" };
    lines.push(match found.is_complete() {
        true if found.list().is_empty() => Bad.says(
            "none",
            format!("none of these values leaves a solution ({time}). To try others, write `? in 1..500`"),
        ),
        true => Good.says("complete", format!("no other of these values leaves a solution{others} ({time})")),
        false => Doubtful.says("incomplete", format!("{} after {time}; this is what is known so far", stop_cause())),
    });
    lines
}
