//! Distinct variables take, between them, exactly the values of one of a list of combinations.
//!
//! Another variable, the *label*, may tell which combinations are allowed: the circle of an arrow, say.

use super::{Conflict, Propagation, Propagator, Tag, Tier};
use crate::lanes::{Planner, kernels};
use crate::mask::{is_single, lowest};
use crate::state::{Reason, Store, View};
use crate::{Lit, Mask, Var, bits};

/// The member with the tag's index loses values that fit no combination.
const MEMBER: u32 = 0;
/// The label does.
const LABEL: u32 = 1;
/// Every combination has the value, and the audience with the tag's index sees all its places.
const ONLOOKER: u32 = 2;
const FAILURE: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Combination {
    pub values: Mask,
    /// The bits that the label may take with it.
    pub labels: Mask,
}

/// Variables outside the cage that differ from the same members.
pub struct CommonPeers {
    /// The positions of those members.
    pub seen: u64,
    pub onlookers: Vec<Var>,
}

pub struct Cage {
    /// At most 64, all different, and not the label.
    pub vars: Vec<Var>,
    pub label: Var,
    pub combinations: Vec<Combination>,
    pub audiences: Vec<CommonPeers>,
    open: Vec<Open>,
}

/// A member that is not fixed.
#[derive(Clone, Copy, Default)]
struct Open {
    position: usize,
    domain: Mask,
    supported: Mask,
}

impl Cage {
    pub fn new(vars: Vec<Var>, label: Var, combinations: Vec<Combination>, audiences: Vec<CommonPeers>) -> Self {
        Self { open: vec![Open::default(); vars.len()], vars, label, combinations, audiences }
    }

    /// Cites a plain cause of death for each combination that `matters`, if each has one. The `target` member is held
    /// to the values given. A combination is dead if the label cannot take its bit, a member has none of its values, or
    /// one of its values has no place. Any of these holds whatever the other domains are.
    fn cite_dead_combinations(
        &mut self,
        target: Option<(usize, Mask)>,
        matters: impl Fn(&Combination) -> bool,
        why: &mut Reason,
    ) -> Option<()> {
        // For each member, `supported` is all that the reason so far allows it.
        for (position, (member, &var)) in self.open.iter_mut().zip(&self.vars).enumerate() {
            let held = target.filter(|target| target.0 == position).map(|target| target.1);
            let (domain, supported) = held.map_or_else(|| (why.domain(var), why.root(var)), |held| (held, held));
            *member = Open { position, domain, supported };
        }
        let (label, mut labels_allowed) = (why.domain(self.label), why.root(self.label));
        for &Combination { values, labels } in self.combinations.iter().filter(|combination| matters(combination)) {
            let missing = |of: fn(&Open) -> Mask| self.open.iter().fold(values, |missing, open| missing & !of(open));
            let (was_missing, is_missing) = (missing(|open| open.supported), missing(|open| open.domain));
            if labels & labels_allowed == 0 || was_missing != 0 || self.open.iter().any(|m| m.supported & values == 0) {
                continue;
            }
            if labels & label == 0 {
                labels_allowed &= !labels;
            } else if let Some(outsider) = self.open.iter_mut().find(|member| member.domain & values == 0) {
                outsider.supported &= !values;
            } else if is_missing != 0 {
                self.open.iter_mut().for_each(|member| member.supported &= !lowest(is_missing));
            } else {
                return None;
            }
        }
        why.cite(self.label.within(labels_allowed));
        let others = self.open.iter().filter(|member| target.is_none_or(|target| target.0 != member.position));
        others.for_each(|member| why.cite(self.vars[member.position].within(member.supported)));
        Some(())
    }
}

/// Shares `values` out among `open` by one round of singles, and notes what each can take. False if that fails. It may
/// keep a value that no matching uses, but drops none that one does: a member must take a value that only it offers,
/// and cannot take one that another is left with.
#[inline]
fn support(open: &mut [Open], values: Mask) -> bool {
    let (mut once, mut twice, mut taken, mut stuck) = (0, 0, 0, false);
    for member in open.iter() {
        let options = member.domain & values;
        let forced = if is_single(options) { options } else { 0 };
        stuck |= (options == 0) | (forced & taken != 0);
        taken |= forced;
        twice |= once & options;
        once |= options;
    }
    if stuck {
        return false;
    }
    for member in open {
        let options = member.domain & values;
        let (own, free) = (options & !twice, if is_single(options) { options } else { options & !taken });
        member.supported |= if own != 0 { own } else { free };
    }
    true
}

impl Propagator for Cage {
    fn interests(&self, lits: &mut Vec<Lit>) {
        lits.extend(self.vars.iter().chain([&self.label]).map(|var| var.within(!0)));
    }

    fn tier(&self) -> Tier {
        Tier::Middling
    }

    fn work(&self, interests: usize) -> usize {
        10 + interests * (2 + self.combinations.len() / 2)
    }

    /// A solution uses some live combination. So a member keeps what any of them supports, and a value that all of them
    /// have lies in the cage: a variable that differs from all its places cannot take it.
    fn propagate(&mut self, store: &mut Store, enforced: bool) -> Propagation {
        let (mut taken, mut offered, mut count) = (0, 0, 0);
        let mut clash = false;
        for (position, domain) in self.vars.iter().map(|&var| store.domain(var)).enumerate() {
            let fixed = if is_single(domain) { domain } else { 0 };
            clash |= taken & fixed != 0;
            taken |= fixed;
            offered |= domain;
            self.open[count] = Open { position, domain, supported: 0 };
            count += usize::from(fixed == 0);
        }
        let (open, label) = (&mut self.open[..count], store.domain(self.label));
        let (mut required, mut labels) = (!taken, 0);
        for combination in &self.combinations {
            let fits = (taken & !combination.values) | (combination.values & !offered) == 0;
            if fits & (combination.labels & label != 0) && support(open, combination.values & !taken) {
                required &= combination.values;
                labels |= combination.labels;
            }
        }
        if clash || labels == 0 {
            return Err(Conflict::Broken(Tag::new(FAILURE, 0)));
        }
        if !enforced {
            return Ok(());
        }
        for member in open.iter() {
            store.narrow(self.vars[member.position].within(member.supported), Tag::new(MEMBER, member.position))?;
        }
        store.narrow(self.label.within(labels), Tag::new(LABEL, 0))?;
        for (index, audience) in self.audiences.iter().enumerate().filter(|_| required != 0) {
            let unseen = open.iter().filter(|member| audience.seen >> member.position & 1 == 0);
            let barred = unseen.fold(required, |barred, member| barred & !member.supported);
            for var in audience.onlookers.iter().filter(|_| barred != 0) {
                store.narrow(var.within(!barred), Tag::new(ONLOOKER, index))?;
            }
        }
        Ok(())
    }

    fn plan(&self, planner: &mut Planner) -> Option<()> {
        kernels::Cage::plan(planner, self)
    }

    /// Where no plain cause will do, it cites all that `propagate` reads.
    fn explain(&mut self, tag: Tag, gone: Lit, why: &mut Reason) {
        let cited = match tag.kind() {
            MEMBER => self.cite_dead_combinations(Some((tag.index(), gone.mask)), |_| true, why),
            LABEL => self.cite_dead_combinations(None, |combination| combination.labels & gone.mask != 0, why),
            ONLOOKER => {
                let unseen = !self.audiences[tag.index()].seen & crate::mask::below(self.vars.len() as u32);
                bits(unseen).for_each(|position| why.cite(self.vars[position as usize].within(!gone.mask)));
                self.cite_dead_combinations(None, |combination| gone.mask & !combination.values != 0, why)
            }
            _ => self.cite_dead_combinations(None, |_| true, why),
        };
        if cited.is_none() {
            self.vars.iter().chain([&self.label]).for_each(|&var| why.cite_domain(var));
        }
    }
}
