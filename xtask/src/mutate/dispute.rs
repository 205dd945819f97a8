//! Finding out who is wrong when the counts differ.

use super::solvers::{LIMIT, Peer, Reply, ours};
use super::text::Text;
use anyhow::Result;

/// Whether both counted, and differ in the count or in the only solution.
pub fn differ(our: &Reply, their: &Reply) -> bool {
    match (our, their) {
        (Reply::Count(1, our), Reply::Count(1, their)) => !their.starts_with(our),
        (Reply::Count(our, _), Reply::Count(their, _)) => our != their,
        _ => false,
    }
}

/// Why ISS is the one that is wrong, if that can be shown; and the narrowest puzzle on which the two differ.
///
/// It splits the puzzle by the digit of one cell after another, and follows a part on which they still differ.
pub fn settle(text: &Text, peer: &mut Peer) -> Result<(Option<&'static str>, Text)> {
    let mut narrowed = text.clone();
    let (height, width) = text.size();
    for index in 0..(height * width) as usize {
        let (mut disputed, mut agreed) = (None, Some(0));
        for digit in text.digits() {
            let mut part = narrowed.clone();
            part.pin(index, digit);
            let (our, their) = (ours(&part.to_string())?, peer.ask(&part.to_string())?);
            if differ(&our, &their) {
                disputed = Some(part);
                break;
            }
            agreed = agreed.zip(their.count().and(our.count())).map(|(sum, count)| LIMIT.min(sum + count));
        }
        let Some(part) = disputed else {
            let whole = narrowed.to_string();
            let adds_up = agreed.is_some() && agreed == ours(&whole)?.count() && agreed != peer.ask(&whole)?.count();
            return Ok((adds_up.then_some("ISS's own counts for each digit of one cell add up to ours"), narrowed));
        };
        narrowed = part;
    }
    Ok((None, narrowed))
}
