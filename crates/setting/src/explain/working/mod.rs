//! Showing the working of a deduction from its clues alone, whatever their rules.
//!
//! A `problem` has each clue as a formula, a tree of `part`s that `notation` writes out and that a `look` at the
//! candidates gives `values`. Each candidate that goes is ruled out by a small `proof`, whose `ends` are mostly a clue's
//! `failure`, or else by the `ways` that remain. The shortest telling wins. None of this decides anything: the deduction has been made.

mod bounds;
mod conditions;
mod ends;
mod failure;
mod look;
mod notation;
mod part;
mod problem;
mod proof;
mod values;
mod ways;

pub use problem::{House, Problem};

use crate::fact::{self, Fact};
use crate::words::{self, capital};
use ninefold_engine::Mask;

/// In characters. Once proofs come to more, the rest is left to the reader.
const LONGEST_ARGUMENT: usize = 1800;
/// Once they come to more than this, those that take just a glance at one clue with two open cells are left out.
const LONGEST_WITH_GLANCES: usize = 900;
/// As for [`Problem::refute`].
const MOST_DEPTH: usize = 3;
/// How many times the work for one proof may be spent on all those of an argument.
const MOST_PROOFS: u64 = 6;

/// Why a deduction holds, in sentences.
#[derive(Default)]
pub struct Working {
    /// What the clues ask, and the candidates that matter.
    pub premises: Vec<String>,
    /// What follows.
    pub argument: Vec<String>,
    /// Whether the clues say it outright.
    pub is_outright: bool,
    /// Whether they say what each clue asks.
    pub is_stated: bool,
}

/// Sentences that rule out candidates one after another.
#[derive(Clone, Default)]
struct Argument {
    /// Each with whether it takes just a glance.
    sentences: Vec<(String, bool)>,
    claims: Vec<usize>,
    unknowns: Vec<usize>,
    /// How hard it is to check, in characters.
    cost: usize,
    /// The candidates that it has not ruled out, of those that go.
    left: Vec<Fact>,
}

impl Problem<'_> {
    /// Why the facts follow, or with none, why the clues cannot be met.
    pub fn working(&self, facts: &[Fact]) -> Working {
        let look = look::Look::new(self.pieces, self.domains);
        let is_live = |&index: &usize| look.verdict(&self.claims[index].test) != Some(true);
        let live = Vec::from_iter((0..self.claims.len()).filter(is_live));
        let (allowed, is_done) = (self.work.get(), |argument: &Argument| argument.left.is_empty());
        let mut options = vec![self.argue(Argument::default(), &self.struck(facts), facts, allowed)];
        self.work.set(allowed);
        for table in self.tables(&live, facts, !is_done(&options[0])) {
            let mut domains = self.struck(facts);
            table.shown.iter().for_each(|fact| domains[fact.unknown] &= fact.mask);
            let cost = table.text.len() + 8 * table.rows + table.trouble;
            let start =
                Argument { sentences: vec![(table.text, false)], claims: live.clone(), cost, ..Argument::default() };
            options.extend((domains != self.struck(facts)).then(|| self.argue(start, &domains, facts, allowed / 2)));
        }
        let left = |argument: &Argument| argument.left.iter().map(|fact| fact.mask.count_ones()).sum::<u32>();
        let mut best = options.into_iter().min_by_key(|it| (left(it), it.cost)).unwrap_or_default();
        let is_complete = is_done(&best);
        let used = crate::sorted(best.claims.iter().chain(live.iter().filter(|_| !is_complete)).copied());
        let is_stated = used.iter().all(|&index| self.claims[index].is_clear()) && (is_complete || !self.is_partial);
        let is_outright = is_complete && best.sentences.is_empty();
        if is_stated && best.sentences.iter().map(|sentence| sentence.0.len()).sum::<usize>() > LONGEST_WITH_GLANCES {
            // The first few show how it goes.
            let mut glances = 0..;
            best.sentences.retain(|sentence| !sentence.1 || glances.next() < Some(4));
            best.sentences.extend(
                (glances.start > 4).then(|| ("The rest follows likewise, a pair of cells at a time.".into(), true)),
            );
        }
        // With neither a formula nor a complaint, a case says no more than the finding does.
        if !is_stated && best.sentences.iter().any(|sentence| sentence.0.contains("cannot be met")) {
            let lost = |fact: &Fact| Fact::new(fact.unknown, self.domains[fact.unknown] & !fact.mask);
            best = Argument {
                left: facts.iter().map(lost).filter(|lost| lost.mask != 0).collect(),
                ..Argument::default()
            };
        }
        let mut argument = Vec::from_iter(best.sentences.into_iter().map(|sentence| sentence.0));
        if let ([only], false) = (&live[..], is_stated) {
            best.left.retain(|&lost| {
                let case = self.complaint_about(&self.claims[*only], lost);
                argument.extend(case.clone());
                case.is_none()
            });
        }
        if !best.left.is_empty() && !facts.is_empty() && (is_stated || !argument.is_empty()) {
            let losses = Vec::from_iter(best.left.iter().map(|fact| (fact.unknown, fact.mask, 0)));
            argument.push(match argument.is_empty() {
                true => "No way to meet this allows anything else.".into(),
                false => format!("Trying the ways that are left shows that {}.", words::changes(self.pieces, &losses)),
            });
        }
        let is_argued = used.len() > 1 || argument.iter().any(|sentence| sentence.starts_with("If"));
        let lemmas =
            Vec::from_iter(used.iter().filter(|_| is_argued).filter_map(|&index| self.claims[index].lemma.clone()));
        let mut premises = self.statements(&used);
        premises.extend(
            self.repeats(&used, facts)
                .filter(|_| (is_stated || is_complete) && (lemmas.is_empty() || self.houses.len() > 1)),
        );
        premises.extend(self.candidates(&used, &best.unknowns));
        Working { premises, argument: [lemmas, argument].concat(), is_outright, is_stated }
    }

    /// The domains with each known digit struck from its houses, which goes without saying unless the facts say it.
    fn struck(&self, facts: &[Fact]) -> Vec<Mask> {
        let known =
            self.houses.iter().flat_map(|house| &house.cells).filter(|&&cell| self.domains[cell].is_power_of_two());
        let mut domains = known.fold(self.domains.to_vec(), |domains, &cell| self.assume(&domains, cell, Mask::MAX));
        facts.iter().for_each(|fact| domains[fact.unknown] |= self.domains[fact.unknown] & !fact.mask);
        domains
    }

    /// Goes on to rule out what the facts do, the easiest first. Each proof may use those before it, and so much work.
    fn argue(&self, mut argument: Argument, domains: &[Mask], facts: &[Fact], work: u64) -> Argument {
        if facts.is_empty() {
            return match self.refute(domains, None, MOST_DEPTH).filter(|proof| !proof.text.is_empty()) {
                Some(proof) => {
                    let sentences = vec![(format!("But {}.", proof.text), false)];
                    Argument { sentences, claims: proof.claims, unknowns: proof.unknowns, ..argument }
                }
                None => Argument { left: vec![Fact::new(0, 1)], ..argument },
            };
        }
        let (mut domains, mut depth, mut in_hand) = (domains.to_vec(), 0, MOST_PROOFS * work);
        let mut latest: Option<(Mask, String, Vec<usize>)> = None;
        let left = |domains: &[Mask]| {
            let left = facts.iter().map(|fact| Fact::new(fact.unknown, domains[fact.unknown] & !fact.mask));
            Vec::from_iter(left.filter(|fact| fact.mask != 0))
        };
        while depth <= MOST_DEPTH && argument.cost < LONGEST_ARGUMENT && !left(&domains).is_empty() {
            let before = domains.clone();
            for Fact { unknown, mask } in left(&before) {
                self.work.set(work.min(in_hand));
                for (mask, proof) in self.rule_out(&before, unknown, mask, depth, false) {
                    domains[unknown] &= !mask;
                    let is_small = |&index: &usize| {
                        !self.claims[index].test.is_wide && self.claims[index].open(self.domains).len() <= 2
                    };
                    let (shape, is_glance) = (
                        shape_of(&proof.text),
                        depth == 0 && proof.claims.len() == 1 && proof.claims.iter().all(is_small),
                    );
                    match &mut latest {
                        _ if proof.text.is_empty() => {}
                        Some((same, like, others)) if (*same, &*like) == (mask, &shape) => {
                            argument.sentences.truncate(argument.sentences.len() - usize::from(!others.is_empty()));
                            others.push(unknown);
                            argument.sentences.push((
                                format!("The same goes for {}.", words::names(self.pieces, others, "and")),
                                is_glance,
                            ));
                        }
                        _ => {
                            let sentence = self.sentence(&before, Fact::new(unknown, mask), &proof, facts.len() == 1);
                            argument.cost +=
                                if is_glance { sentence.len().min(60) } else { sentence.len() + 20 * (proof.ends - 1) };
                            argument.sentences.push((sentence, is_glance));
                            latest = Some((mask, shape, Vec::new()));
                        }
                    }
                    argument.claims.extend(proof.claims);
                    argument.unknowns.extend(proof.unknowns);
                }
                in_hand -= work.min(in_hand) - self.work.get();
                // A proof by cases is made only once the easier ones have had their turn.
                if depth > 1 && domains != before {
                    break;
                }
            }
            depth = if domains == before { depth + 1 } else { 0 };
        }
        Argument { left: left(&domains), ..argument }
    }

    /// That a supposition fails, and why.
    fn sentence(&self, domains: &[Mask], supposed: Fact, proof: &proof::Proof, is_alone: bool) -> String {
        let claims = || proof.claims.iter().map(|&index| &self.claims[index]);
        // The statement of such a claim has supposed as much already.
        let is_guard = |claim: &problem::Claim| claim.text.is_some() && claim.guard.scope == [supposed.unknown];
        if is_alone
            && !fact::is_number(self.pieces, supposed.unknown)
            && proof.claims.len() == 1
            && claims().all(is_guard)
        {
            return format!("But then {}.", proof.text);
        }
        let after = self.assume(domains, supposed.unknown, supposed.mask);
        let read = crate::sorted(claims().flat_map(|claim| claim.open(domains)));
        let is_left = |&it: &usize| {
            it != supposed.unknown && after[it] != domains[it] && after[it] != 0 && !proof.unknowns.contains(&it)
        };
        let left = Vec::from_iter(read.into_iter().filter(is_left).map(|it| (it, domains[it], after[it])));
        let left = if left.is_empty() || proof.text.contains("would") {
            String::new()
        } else {
            format!("{}, and so ", words::changes(self.pieces, &left))
        };
        capital(&format!(
            "if {}, then {left}{}.",
            self.case(supposed.unknown, supposed.mask, domains[supposed.unknown]),
            proof.text
        ))
    }
}

/// A text's words in no order, and without its cells. Proofs for cells that play the same part have the same.
fn shape_of(text: &str) -> String {
    let is_cell =
        |word: &&str| word.starts_with('r') && word.contains('c') && word.contains(|c: char| c.is_ascii_digit());
    let mut words = Vec::from_iter(text.split([' ', ',', '(', ')']).filter(|word| !is_cell(word)));
    words.sort_unstable();
    words.join(" ")
}
