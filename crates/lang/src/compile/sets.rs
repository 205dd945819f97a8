//! Constraints on variables that all differ often speak only of the set of values that those hold: one test for every
//! two of them, or several sums in which each counts alike. They become a list of sets.

use super::lowering::Lowering;
use ninefold_engine::{Constraint, Lit, Lookup, Mask, Term, Values, Var, bits};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// More sets tell the search too little to be worth keeping.
const MOST_SETS: usize = 256;
/// How many partial sets are tried.
const MOST_TRIALS: usize = 20_000;

/// With more values, trying every set against the sums takes too long.
const MOST_VALUES_TO_COMBINE: usize = 12;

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

/// Variables that differ, and the sums over just those that have been posted since.
pub(super) struct Group {
    when: Lit,
    vars: Vec<Var>,
    sums: Vec<(Values, RangeInclusive<i64>)>,
}

/// The sums that wait for [`Lowering::post_cliques`].
#[derive(Default)]
pub(super) struct Groups {
    /// The latest variables that were said to differ.
    latest: (Option<Lit>, Vec<Var>),
    groups: Vec<Group>,
}

impl Groups {
    /// Looks at a constraint that is about to be posted, and says whether it has taken it over.
    pub fn keep(&mut self, when: Lit, constraint: &Constraint) -> bool {
        match constraint {
            Constraint::Distinct(vars) if vars.len() > 2 => {
                self.latest.0 = Some(when);
                self.latest.1.clone_from(vars);
                false
            }
            Constraint::Sum { terms, min, max } => self.keep_sum(when, terms, *min..=*max),
            _ => false,
        }
    }

    /// Keeps a sum if the latest variables that differ count alike in it. The engine finds a plain cage by itself.
    fn keep_sum(&mut self, when: Lit, terms: &[Term], range: RangeInclusive<i64>) -> bool {
        let (guard, vars) = &self.latest;
        let Some(values @ Values::Table(_)) = terms.first().map(|term| &term.value.values) else { return false };
        let has_term =
            |&var: &Var| terms.iter().any(|t| t.value.var == var && t.when == Lit::TRUE && t.value.values == *values);
        let is_over_all = terms.len() == vars.len() && vars.iter().all(has_term);
        if *guard != Some(when) || !is_over_all || (1..vars.len()).any(|index| vars[..index].contains(&vars[index])) {
            return false;
        }
        let sum = (values.clone(), range);
        match self.groups.last_mut().filter(|group| group.when == when && group.vars == *vars) {
            Some(group) => group.sums.push(sum),
            None => self.groups.push(Group { when, vars: vars.clone(), sums: vec![sum] }),
        }
        true
    }
}

/// The sets of `size` values that fit, and of which every two are allowed, unless they are too many.
fn sets(allowed: &[Mask], size: usize, fits: impl Fn(Mask) -> bool) -> Option<Vec<Mask>> {
    let (mut found, mut open) = (Vec::new(), vec![(0, Mask::MAX >> (Mask::BITS as usize - allowed.len()))]);
    for _ in 0..MOST_TRIALS {
        let Some((set, further)): Option<(Mask, Mask)> = open.pop() else { return Some(found) };
        if set.count_ones() as usize == size {
            found.extend(fits(set).then_some(set));
            (found.len() <= MOST_SETS).then_some(())?;
        } else if (set | further).count_ones() as usize >= size {
            open.extend(bits(further).map(|bit| (set | 1 << bit, further & allowed[bit as usize] & !1 << bit)));
        }
    }
    None
}

impl Lowering<'_> {
    /// Posts all that has been waiting.
    pub(super) fn post_cliques(&mut self) {
        let pairs = self.mutual.take().unwrap_or_default();
        self.post_pairs(&pairs);
        std::mem::take(&mut self.groups).groups.into_iter().for_each(|group| self.post_group(group));
    }

    fn post_group(&mut self, Group { when, vars, sums }: Group) {
        let values = vars.iter().fold(0, |values, &var| values | self.model.domain(var));
        let count = (Mask::BITS - values.leading_zeros()) as usize;
        let fits = |set| sums.iter().all(|(values, range)| range.contains(&bits(set).map(|bit| values.at(bit)).sum()));
        let is_worth_it = sums.len() > 1 && (1..=MOST_VALUES_TO_COMBINE).contains(&count);
        if let Some(sets) = is_worth_it.then(|| sets(&vec![Mask::MAX; count], vars.len(), fits)).flatten() {
            return self.post(when, Constraint::Combinations { vars, sets: sets.into() });
        }
        for (values, range) in sums {
            let term = |&var| Term { when: Lit::TRUE, value: Lookup { var, values: values.clone() } };
            let terms = vars.iter().map(term).collect();
            self.post(when, Constraint::Sum { terms, min: *range.start(), max: *range.end() });
        }
    }

    fn post_pairs(&mut self, mut rest: &[Mutual]) {
        while let [first, ..] = rest {
            let vars = clique(rest).unwrap_or_default();
            let (own, later) = rest.split_at((vars.len() * vars.len().saturating_sub(1) / 2).max(1));
            if !vars.is_empty()
                && let Some(sets) = sets(&first.allowed, vars.len(), |_| true)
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
