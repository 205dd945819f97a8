//! One test for every two of some variables, which equal values fail, says which sets of values they can hold.

use super::lowering::Lowering;
use ninefold_engine::{Constraint, Lit, Mask, Var, bits};
use std::sync::Arc;

/// More sets tell the search too little to be worth keeping.
const MOST_SETS: usize = 256;
/// How many partial sets are tried.
const MOST_TRIALS: usize = 20_000;

/// A pair constraint that is the same both ways round, and keeps its variables apart.
pub(super) struct Mutual {
    pub when: Lit,
    pub vars: [Var; 2],
    pub allowed: Arc<[Mask]>,
}

pub(super) fn is_mutual(allowed: &[Mask]) -> bool {
    let returns = |own: usize, other: u32| allowed.get(other as usize).is_some_and(|back| back >> own & 1 == 1);
    allowed.iter().enumerate().all(|(own, &others)| others >> own & 1 == 0 && bits(others).all(|bit| returns(own, bit)))
}

/// The variables of the pairs at the start of `pairs`, if those join every two of three or more, as `all_pairs` does.
fn clique(pairs: &[Mutual]) -> Option<Vec<Var>> {
    let [first, second, ..] = pairs else { return None };
    let is_alike = |pair: &&Mutual| pair.when == first.when && pair.allowed == first.allowed;
    let hub = first.vars.into_iter().find(|var| second.vars.contains(var))?;
    let spokes = pairs.iter().take(Mask::BITS as usize).take_while(|pair| is_alike(pair) && pair.vars.contains(&hub));
    let vars: Vec<Var> =
        [hub].into_iter().chain(spokes.map(|pair| pair.vars[usize::from(pair.vars[0] == hub)])).collect();
    let mut listed = pairs.iter().take_while(is_alike);
    let mut is_next = |a, b| listed.next().is_some_and(|pair| pair.vars == [a, b] || pair.vars == [b, a]);
    let is_whole = (0..vars.len()).all(|index| vars[index + 1..].iter().all(|&later| is_next(vars[index], later)));
    (is_whole && vars.len() > 2).then_some(vars)
}

/// The sets of `size` values of which every two are allowed, unless they are too many.
fn sets(allowed: &[Mask], size: usize) -> Option<Vec<Mask>> {
    let (mut found, mut open) = (Vec::new(), vec![(0, Mask::MAX >> (Mask::BITS as usize - allowed.len()))]);
    for _ in 0..MOST_TRIALS {
        let Some((set, further)): Option<(Mask, Mask)> = open.pop() else { return Some(found) };
        if set.count_ones() as usize == size {
            found.push(set);
            (found.len() <= MOST_SETS).then_some(())?;
        } else if (set | further).count_ones() as usize >= size {
            open.extend(bits(further).map(|bit| (set | 1 << bit, further & allowed[bit as usize] & !1 << bit)));
        }
    }
    None
}

impl Lowering<'_> {
    /// Posts the mutual pairs, each clique of them as its sets.
    pub(super) fn post_cliques(&mut self) {
        let pairs = self.mutual.take().unwrap_or_default();
        let mut rest = &pairs[..];
        while let [first, ..] = rest {
            let vars = clique(rest).unwrap_or_default();
            let (own, later) = rest.split_at((vars.len() * vars.len().saturating_sub(1) / 2).max(1));
            if !vars.is_empty()
                && let Some(sets) = sets(&first.allowed, vars.len())
            {
                self.post(first.when, Constraint::Distinct(vars.clone()));
                self.post(first.when, Constraint::Combinations { vars, sets: sets.into() });
            } else {
                for &Mutual { when, vars: [first, second], ref allowed } in own {
                    self.post(when, Constraint::Pair { first, second, allowed: allowed.clone() });
                }
            }
            rest = later;
        }
    }
}
