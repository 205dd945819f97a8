//! Finding out who is wrong when the counts differ.

use super::solvers::{LIMIT, Peer, Reply, ours};
use super::text::Text;
use anyhow::Result;
use ninefold::Input;
use std::collections::BTreeSet;

/// Whether both counted, and differ in the count or in the only solution.
pub fn differ(our: &Reply, their: &Reply) -> bool {
    match (our, their) {
        (Reply::Count(1, our), Reply::Count(1, their)) => !their.starts_with(our),
        (Reply::Count(our, _), Reply::Count(their, _)) => our != their,
        _ => false,
    }
}

/// The nature of a difference in words, and the narrowest puzzle that shows it.
///
/// It splits the puzzle by the digit of one cell after another, and follows a part on which the two still differ.
/// That ends at a full grid, unless one solver's counts for the parts do not add up to its count for the whole.
pub fn narrow(text: &Text, peer: &mut Peer) -> Result<(String, Text)> {
    let mut both = |text: &Text| anyhow::Ok((ours(&text.to_string())?, peer.ask(&text.to_string())?));
    let (our, _) = both(text)?;
    let (_, their) = both(&text.with_outside_clues_apart())?;
    if their.count().is_some() && !differ(&our, &their) {
        return Ok(("ISS agrees once each outside clue has a block of its own".into(), text.clone()));
    }
    let mut narrowed = text.clone();
    'cells: for index in 0..(text.size().0 * text.size().1) as usize {
        let mut agreed = Some(0);
        for digit in text.digits() {
            let mut part = narrowed.clone();
            part.pin(index, digit);
            let (our, their) = both(&part)?;
            if differ(&our, &their) {
                narrowed = part;
                continue 'cells;
            }
            agreed = agreed.zip(their.count().and(our.count())).map(|(sum, count)| LIMIT.min(sum + count));
        }
        let (our, their) = both(&narrowed)?;
        let nature = if agreed.is_some() && agreed == our.count() && agreed != their.count() {
            "ISS's counts for each digit of one cell add up to our count, and not to its own"
        } else {
            "the counts differ, and cannot be narrowed to one grid"
        };
        return Ok((format!("{nature}{}", labels_in(&narrowed)?), narrowed));
    }
    for start in narrowed.clues().into_iter().rev().filter(|&start| start < text.items.len()) {
        let mut without = narrowed.clone();
        without.items.drain(narrowed.extent(start));
        if both(&without).map(|(our, their)| differ(&our, &their))? {
            narrowed = without;
        }
    }
    let (our, their) = both(&narrowed)?;
    let kinds = BTreeSet::from_iter(narrowed.clues().into_iter().map(|start| narrowed.items[start].kind.as_str()));
    let kinds = Vec::from_iter(kinds.into_iter().filter(|&kind| kind != "Given")).join(" and ");
    let finder = if our.count() > their.count() { "only we accept" } else { "only ISS accepts" };
    let labels = labels_in(&narrowed)?;
    let spare = if text.digits().count() > text.size().1 as usize { ", more than a row holds" } else { "" };
    Ok((format!("{finder} a grid under {kinds} on digits from {}{spare}{labels}", text.digits().start()), narrowed))
}

/// A remark, if a clue reads the numbers of unknown regions.
fn labels_in(text: &Text) -> Result<&'static str> {
    let input = Input::from_text("mutant", &text.to_string()).swap_remove(0)?;
    Ok(if input.unread().iter().any(|clue| clue.contains("region labels")) {
        ", with region labels as numbers"
    } else {
        ""
    })
}
