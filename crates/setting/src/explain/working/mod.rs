//! Showing the working of a deduction from its clues alone, whatever their rules.
//!
//! A `problem` has each clue as a formula, a tree of `part`s that `notation` writes out and that a `look` at the
//! candidates gives `values`. A `proof` is a tree of cases, each a row of `moves` that a person can check one at a time:
//! by a house, by a clue's `bounds`, or by its few `ways`. The `search` finds a small one, and the `narrator` makes each
//! move again as it words it, so that it says only what holds of the candidates that the reader has by then.
//! None of this decides anything: the deduction has been made.

mod bounds;
mod conditions;
mod failure;
mod look;
mod moves;
mod narrator;
mod notation;
mod part;
mod premises;
mod problem;
mod proof;
mod rows;
mod search;
mod sight;
mod values;
mod ways;

pub use narrator::shape_of;
pub use problem::Problem;

use crate::fact::Fact;
use narrator::Narration;

/// Why a deduction holds, in sentences.
#[derive(Default)]
pub struct Working {
    /// What the clues ask, and the candidates that matter.
    pub premises: Vec<String>,
    /// What follows, in paragraphs.
    pub argument: Vec<String>,
    /// If the argument stops short of the facts, what it does show of them.
    pub shown: Option<Vec<Fact>>,
    /// If one clue says it outright, a clause for when it does so. That is empty if it always does.
    pub outright: Option<String>,
    /// Whether the premises say what each clue asks.
    pub is_stated: bool,
    /// Whether the argument leaves nothing to be taken on trust.
    pub is_proved: bool,
    /// The work that it took.
    pub spent: u64,
}

impl Problem<'_> {
    /// Why the facts follow, or with none, why the clues cannot be met. If it `may_stop_short`, a long argument gives
    /// way to its first part.
    pub fn working(mut self, facts: &[Fact], may_stop_short: bool) -> Working {
        self.aim_at(facts);
        let told = |proof| {
            let shown = self.shown_by(&proof, facts);
            Some((self.narrate(&proof, facts.is_empty())?, shown))
        };
        let lost = |shown: &Option<Vec<Fact>>| self.losses(shown.as_deref().unwrap_or(facts)).max(1);
        let rank = |(narration, shown): &(Narration, Option<Vec<Fact>>)| match may_stop_short {
            true if shown.is_none() && narration.is_short() => (0, narration.cost),
            true => (1, narration.cost / lost(shown)),
            false => (usize::MAX - lost(shown), narration.cost),
        };
        match self.proofs(facts, may_stop_short).into_iter().filter_map(told).min_by_key(rank) {
            Some((narration, shown)) => self.with_premises(narration, shown, may_stop_short),
            None => Working { is_proved: false, ..self.with_premises(self.on_trust(facts), None, false) },
        }
    }

    fn with_premises(&self, mut narration: Narration, shown: Option<Vec<Fact>>, may_stop_short: bool) -> Working {
        let is_proved = shown.is_none() || may_stop_short;
        narration.paragraphs.extend((!is_proved).then(|| "The rest takes too many cases to write out.".into()));
        let claims = || narration.claims.iter().map(|&index| &self.claims[index]);
        let outright = match narration.claims[..] {
            [only] if narration.paragraphs.is_empty() && self.claims[only].test.scope.len() == 1 => {
                let guard = &self.claims[only].guard;
                let since =
                    notation::Notation::new(self.pieces).test(guard, true).map(|guard| format!(" where {guard}"));
                if guard.constant().is_some() { Some(String::new()) } else { since }
            }
            _ => None,
        };
        let premises = [
            self.statements(&narration.claims),
            Vec::from_iter(self.repeats(&narration.unrepeated)),
            Vec::from_iter(self.candidates(&narration.claims, &narration.unknowns)),
        ];
        Working {
            premises: premises.concat(),
            outright: outright.filter(|_| is_proved && narration.is_argued),
            is_stated: claims().all(|claim| claim.text.is_some() || claim.layouts.is_some())
                && (narration.is_argued || !self.is_partial && !claims().any(problem::Claim::is_wide)),
            argument: narration.paragraphs,
            shown: shown.filter(|_| may_stop_short),
            is_proved,
            spent: self.spent.get(),
        }
    }

    /// How many candidates these facts rule out.
    fn losses(&self, facts: &[Fact]) -> usize {
        facts.iter().map(|fact| (self.domains[fact.unknown] & !fact.mask).count_ones() as usize).sum()
    }
}
