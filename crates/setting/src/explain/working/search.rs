//! Looking for a small proof: by moves alone, by a few cases, or by ruling out one candidate after another.

use super::moves::{Kind, Move, Outcome};
use super::part::Part;
use super::problem::Problem;
use super::proof::{Cause, End, Line, Proof, strike};
use super::sight::{Failure, narrowed};
use super::ways::{EASY_EFFORT, HARD_EFFORT};
use crate::fact::{Fact, singles};
use ninefold_engine::Mask;

/// The kinds of move, in the order in which they are tried.
type Style = &'static [Kind];

const BY_BOUNDS: Style = &[
    Kind::Strike,
    Kind::Glance,
    Kind::LastPlace,
    Kind::Limit(Failure::NoWay),
    Kind::Set,
    Kind::Ways(EASY_EFFORT),
    Kind::Limit(Failure::Gap),
];
const BY_WAYS: Style =
    &[Kind::Strike, Kind::Ways(EASY_EFFORT), Kind::Glance, Kind::LastPlace, Kind::Set, Kind::Limit(Failure::Gap)];
const BY_HARD_WAYS: Style =
    &[Kind::Strike, Kind::Ways(HARD_EFFORT), Kind::Glance, Kind::LastPlace, Kind::Set, Kind::Limit(Failure::Gap)];

/// In weight. A proof is good enough up to the first, is cut if it passes the second, and is of no use past the third.
const LIGHT: usize = 16;
const HEAVY: usize = 48;
const HEAVIEST: usize = 170;
/// So many splits are tried at one point, and so many of those are followed into further cases.
const MOST_SPLITS: usize = 10;
const MOST_FOLLOWED: usize = 2;
/// A split over several unknowns has no more cases.
const MOST_PLACES: usize = 4;
const MOST_DEPTH: usize = 2;

/// What a search is after: these facts, or with none, a contradiction.
#[derive(Clone, Copy)]
struct Quest<'q> {
    goal: &'q [Fact],
    style: Style,
}

/// Cases with their proofs, and the cases that have none yet.
type Split = (Vec<(Fact, Proof)>, Vec<Fact>);

fn holds(goal: &[Fact], domains: &[Mask]) -> bool {
    !goal.is_empty() && goal.iter().all(|fact| domains[fact.unknown] & !fact.mask == 0)
}

impl Problem<'_> {
    /// Proofs to choose from. Some may show only a part of the facts, as will long ones that `may_stop_short`.
    pub fn proofs(&self, goal: &[Fact], may_stop_short: bool) -> Vec<Proof> {
        let (budget, mut found) = (self.work.get(), Vec::new());
        let lightest = |found: &[Proof]| {
            found.iter().filter(|it| self.shown_by(it, goal).is_none()).map(|it| it.weight).min().unwrap_or(usize::MAX)
        };
        // Each attempt has a style, a depth of cases, a share of the work, and the weight that makes it needless.
        let attempts = [
            (BY_BOUNDS, 0, 6, 3),
            (BY_WAYS, 0, 6, 4),
            (BY_BOUNDS, 1, 4, LIGHT),
            (BY_WAYS, 1, 8, LIGHT),
            (BY_HARD_WAYS, 0, 8, HEAVY),
            (BY_BOUNDS, MOST_DEPTH + 1, 1, HEAVIEST),
        ];
        for (style, depth, share, enough) in attempts {
            let (quest, has_part) = (Quest { goal, style }, may_stop_short && !found.is_empty());
            if lightest(&found) <= enough || has_part && depth > 1 {
                continue;
            }
            self.allow_tables_up_to(if style == BY_HARD_WAYS { HARD_EFFORT } else { EASY_EFFORT });
            for depth in depth.min(MOST_DEPTH)..=depth {
                self.work.set(budget / share / 2);
                let whole = self.prove(self.domains, quest, depth).filter(|it| it.weight <= HEAVIEST);
                let is_done = whole.is_some();
                found.extend(whole);
                if is_done {
                    break;
                }
            }
            if !goal.is_empty() && depth > 0 && lightest(&found) > LIGHT {
                self.work.set(budget / share);
                found.extend(self.one_by_one(quest, depth - 1, may_stop_short));
            }
        }
        self.work.set(budget);
        found.into_iter().map(|proof| if may_stop_short { self.first_part(proof, goal) } else { proof }).collect()
    }

    /// What a proof shows of the goal, unless that is all of it.
    pub fn shown_by(&self, proof: &Proof, goal: &[Fact]) -> Option<Vec<Fact>> {
        let mut domains = self.domains.to_vec();
        proof.lines.iter().for_each(|line| strike(&mut domains, &line.lost));
        (matches!(proof.end, End::Shown) && !holds(goal, &domains)).then(|| self.reached(goal, &domains))
    }

    /// As much of the goal as holds on these domains and did not at first.
    fn reached(&self, goal: &[Fact], domains: &[Mask]) -> Vec<Fact> {
        let facts = goal.iter().map(|fact| Fact::new(fact.unknown, fact.mask | domains[fact.unknown]));
        facts.filter(|fact| self.domains[fact.unknown] & !fact.mask != 0).collect()
    }

    /// The start of a heavy proof, as far as a line that gains a part of the goal.
    fn first_part(&self, mut proof: Proof, goal: &[Fact]) -> Proof {
        let (mut domains, mut weight, mut cut) = (self.domains.to_vec(), 0, None);
        for (count, line) in (1..).zip(&proof.lines).filter(|_| proof.weight > HEAVY) {
            let before = self.reached(goal, &domains);
            strike(&mut domains, &line.lost);
            weight += line.weight;
            let reached = self.reached(goal, &domains);
            if reached != before && (cut.is_none() || weight <= HEAVY.min(proof.weight * 2 / 3)) {
                cut = Some((count, reached));
            }
        }
        let Some((count, reached)) = cut else { return proof };
        proof.lines.truncate(count);
        self.trimmed(self.domains, proof.lines, End::Shown, &reached)
    }

    /// Rules out what the goal does, the easiest first, with what follows from each. It may get only part of the way.
    fn one_by_one(&self, quest: Quest, most_depth: usize, may_stop_short: bool) -> Option<Proof> {
        let (mut domains, mut lines, mut depth, mut weight) = (self.domains.to_vec(), Vec::new(), 0, 0);
        let heaviest = if may_stop_short { 2 * HEAVY } else { HEAVIEST };
        while self.play(&mut domains, quest, &mut lines).is_none() && depth <= most_depth && weight < heaviest {
            let mut refuted = Vec::new();
            for fact in quest.goal {
                if depth == 0 || refuted.is_empty() {
                    let values = singles(domains[fact.unknown] & !fact.mask).map(|bit| Fact::new(fact.unknown, bit));
                    let quest = Quest { goal: &[], ..quest };
                    let split = self.shallow(&domains, values.collect(), quest, false);
                    refuted.extend(self.deepened(&domains, split, quest, depth, false).0);
                }
            }
            refuted.retain(|case| case.1.weight <= HEAVIEST);
            let ease = |(lost, proof): &(Fact, Proof)| (3 + proof.weight) / lost.mask.count_ones() as usize;
            let easiest = refuted.iter().map(ease).min();
            for (index, (lost, proof)) in refuted.into_iter().filter(|case| Some(ease(case)) == easiest).enumerate() {
                // A proof is told on the candidates that those before it leave.
                let again = || self.prove(&narrowed(&domains, lost), Quest { goal: &[], ..quest }, depth);
                let Some(proof) = (if index == 0 { Some(proof) } else { again() }) else { continue };
                strike(&mut domains, &[lost]);
                weight += proof.weight;
                lines.push(Line::refuting(lost, proof));
            }
            depth = if easiest.is_some() { 0 } else { depth + 1 };
        }
        let reached = Some(self.reached(quest.goal, &domains)).filter(|it| !it.is_empty() && !domains.contains(&0))?;
        Some(self.trimmed(self.domains, lines, End::Shown, &reached))
    }

    /// A proof with cases that nest no deeper than this.
    fn prove(&self, start: &[Mask], quest: Quest, depth: usize) -> Option<Proof> {
        let (mut domains, mut lines) = (start.to_vec(), Vec::new());
        let end = self.play(&mut domains, quest, &mut lines).or_else(|| self.by_cases(&domains, quest, depth))?;
        Some(self.trimmed(start, lines, end, quest.goal))
    }

    /// Makes moves until the quest is over, or there are no more.
    fn play(&self, domains: &mut [Mask], quest: Quest, lines: &mut Vec<Line>) -> Option<End> {
        self.charge(domains.len() / 16);
        loop {
            if holds(quest.goal, domains) {
                return Some(End::Shown);
            }
            if let Some(made) = self.dead_end(domains) {
                return Some(End::Dead(made));
            }
            let kinds = quest.style.iter().take_while(|_| self.work.get() > 0);
            let count = lines.len();
            for made in kinds.map(|&kind| self.moves(kind, domains)).find(|moves| !moves.is_empty())? {
                let Outcome::Loses(lost) = self.outcome(&made, domains) else { return Some(End::Dead(made)) };
                strike(domains, &lost);
                let emptied = lost.iter().map(|lost| lost.unknown).find(|&unknown| domains[unknown] == 0);
                lines.extend((!lost.is_empty()).then_some(Line { lost, cause: Cause::Move(made), weight: 0 }));
                if let Some(unknown) = emptied {
                    return Some(End::Dead(Move::Empty(unknown)));
                }
            }
            (lines.len() > count).then_some(())?;
        }
    }

    fn by_cases(&self, domains: &[Mask], quest: Quest, depth: usize) -> Option<End> {
        let weight = |split: &Split| split.0.iter().map(|case| 2 + case.1.weight).sum::<usize>();
        let (mut tried, mut whole) = (Vec::new(), 0);
        for (cover, cases) in if depth == 0 { Vec::new() } else { self.splits(domains, quest) } {
            if self.work.get() == 0 || whole == 4 {
                break;
            }
            let split = self.shallow(domains, cases, quest, depth == 1);
            // A case that is the goal itself only dresses up the refutation of the others.
            if cover.is_none() && split.0.iter().any(|case| holds(quest.goal, &narrowed(domains, case.0))) {
                continue;
            }
            whole += usize::from(split.1.is_empty());
            tried.push((cover, split));
        }
        tried.sort_by_key(|(_, split)| (split.1.len(), if split.1.is_empty() { weight(split) } else { 0 }));
        tried.into_iter().take(MOST_FOLLOWED).find_map(|(cover, split)| {
            let (mut cases, left) = self.deepened(domains, split, quest, depth - 1, true);
            cases.sort_by_key(|case| (case.0.unknown, case.0.mask.trailing_zeros()));
            left.is_empty().then_some(End::Cases(cover, cases))
        })
    }

    /// Settles cases by moves alone. Values that go the same way become one case. If it `needs_all`, it soon gives up.
    fn shallow(&self, domains: &[Mask], cases: Vec<Fact>, quest: Quest, needs_all: bool) -> Split {
        let prove = |case: Fact| Some((case, self.prove(&narrowed(domains, case), quest, 0)?));
        let (mut done, mut left): Split = Default::default();
        for case in cases {
            let is_wanted = self.work.get() > 0 && (left.is_empty() || !needs_all);
            match is_wanted.then(|| prove(case)).flatten() {
                Some(case) => done.push(case),
                None => left.push(case),
            }
        }
        let mut joined = Vec::<(Fact, Proof)>::new();
        for (case, proof) in done {
            let join = |(at, (other, own)): (usize, &(Fact, Proof))| {
                let both = Fact::new(case.unknown, case.mask | other.mask);
                let is_worth = other.unknown == case.unknown && both.mask != domains[case.unknown];
                Some((at, is_worth.then(|| prove(both))?.filter(|it| it.1.weight <= proof.weight + own.weight)?))
            };
            match joined.iter().enumerate().rev().take(if needs_all && !left.is_empty() { 0 } else { 3 }).find_map(join)
            {
                Some((at, both)) => joined[at] = both,
                None => joined.push((case, proof)),
            }
        }
        (joined, left)
    }

    /// Settles the cases that are left by further cases: all together if that works, or else the first, or all in turn.
    fn deepened(
        &self,
        domains: &[Mask],
        (mut done, mut left): Split,
        quest: Quest,
        depth: usize,
        needs_all: bool,
    ) -> Split {
        let prove = |case: Fact| Some((case, self.prove(&narrowed(domains, case), quest, depth)?));
        let Some(&first) = left.first().filter(|_| depth > 0) else { return (done, left) };
        let all = Fact::new(first.unknown, left.iter().fold(0, |all, case| all | case.mask));
        let is_one = left.len() > 1 && left.iter().all(|case| case.unknown == first.unknown);
        if let Some(case) = (is_one && all.mask != domains[first.unknown]).then(|| prove(all)).flatten() {
            done.push(case);
            return (done, Vec::new());
        }
        while let Some(case) = left.last().and_then(|&last| prove(last)) {
            left.pop();
            done.push(case);
            if !needs_all {
                break;
            }
        }
        (done, left)
    }

    /// The ways to split into cases, those with the fewest first.
    fn splits(&self, domains: &[Mask], quest: Quest) -> Vec<(Option<Move>, Vec<Fact>)> {
        let sights = Vec::from_iter((0..self.claims.len()).map(|claim| self.sight(claim, domains)));
        let readers = |unknown: usize| sights.iter().filter(|sight| sight.open.contains(&unknown)).count();
        let in_houses = self.houses.iter().flat_map(|house| &house.cells).filter(|_| sights.is_empty());
        let open = sights.iter().flat_map(|sight| &sight.open).chain(in_houses).copied();
        let open = crate::sorted(open.chain(quest.goal.iter().map(|fact| fact.unknown)));
        let mut splits = Vec::new();
        for unknown in open.into_iter().filter(|&unknown| !domains[unknown].is_power_of_two()) {
            let cases = Vec::from_iter(singles(domains[unknown]).map(|bit| Fact::new(unknown, bit)));
            let picks = |part: &Part| part.is_test && part.scope == [unknown];
            // An unknown that picks among a claim's cases leaves little of the claim.
            let is_picker = self.claims.iter().any(|claim| claim.guard.has(&picks) || claim.is_picked_by(unknown));
            let score = 4 * cases.len() / (1 + usize::from(is_picker));
            splits.push(((score + 4).saturating_sub(2 * readers(unknown).min(3)), None, cases));
        }
        for (index, house) in self.houses.iter().enumerate() {
            for digit in singles(house.needs) {
                let places = house.places(domains, digit);
                if (2..=MOST_PLACES).contains(&places.len())
                    && (sights.is_empty() || places.iter().all(|&it| readers(it) > 0))
                {
                    let cases = Vec::from_iter(places.into_iter().map(|cell| Fact::new(cell, digit)));
                    splits.push((4 * cases.len() + 4, Some(Move::Hidden(index, digit)), cases));
                }
            }
        }
        splits.extend((0..self.claims.len()).filter_map(|claim| self.scorers(claim, domains)));
        splits.sort_by_key(|split| split.0);
        splits.into_iter().take(MOST_SPLITS).map(|split| (split.1, split.2)).collect()
    }

    /// If a claim fails unless one of a few cells scores, the split on which does.
    fn scorers(&self, claim: usize, domains: &[Mask]) -> Option<(usize, Option<Move>, Vec<Fact>)> {
        let scoring = |part: &&Part| {
            let bits = part.table.iter().flat_map(|table| table.iter()).enumerate().filter(|it| !it.1.has(0));
            Fact::new(part.scope[0], domains[part.scope[0]] & bits.map(|it| 1 << it.0).sum::<Mask>())
        };
        let mut cases = Vec::from_iter(self.claims[claim].test.amounts(self.pieces).iter().map(scoring));
        cases.retain(|case| case.mask != 0);
        let mut otherwise = domains.to_vec();
        strike(&mut otherwise, &cases);
        let is_split = (2..=MOST_PLACES).contains(&cases.len()) && !otherwise.contains(&0);
        let failure = is_split.then(|| self.failure(claim, &otherwise, Failure::NoWay))??;
        Some((2 * cases.len(), Some(Move::Fails(claim, failure)), cases))
    }
}
