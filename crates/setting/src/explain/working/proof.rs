//! A proof as a tree of cases, and cutting it down to the moves that it needs.

use super::moves::{Move, Outcome};
use super::problem::Problem;
use super::sight::Failure;
use crate::fact::{Fact, singles};
use ninefold_engine::Mask;
use std::rc::Rc;

/// That some facts hold, or that the candidates cannot all stand.
#[derive(Clone)]
pub struct Proof {
    pub lines: Vec<Line>,
    pub end: End,
    /// The values that must have gone before it starts, of those that the problem began with.
    pub needs: Vec<Fact>,
    /// How much there is to read. A plain move weighs about 3.
    pub weight: usize,
}

/// Some values that go, and why.
#[derive(Clone)]
pub struct Line {
    pub lost: Vec<Fact>,
    pub cause: Cause,
    pub weight: usize,
}

#[derive(Clone)]
pub enum Cause {
    Move(Move),
    /// To suppose the values leads to this.
    Refutation(Rc<Proof>),
}

#[derive(Clone)]
pub enum End {
    /// The facts hold.
    Shown,
    /// This move fails.
    Dead(Move),
    /// One of these holds: because the move would fail otherwise, or with none, because an unknown has no other values.
    Cases(Option<Move>, Vec<(Fact, Proof)>),
}

/// For each unknown, the values whose loss the lines kept so far rest on.
type Needs = Vec<Mask>;

pub fn strike(domains: &mut [Mask], lost: &[Fact]) {
    lost.iter().for_each(|lost| domains[lost.unknown] &= !lost.mask);
}

impl Line {
    pub fn refuting(lost: Fact, proof: Proof) -> Self {
        Self { lost: vec![lost], weight: 3 + proof.weight, cause: Cause::Refutation(Rc::new(proof)) }
    }
}

impl Problem<'_> {
    /// The proof that goes from `start` by some of these lines to this end, and so shows the goal.
    pub fn trimmed(&self, start: &[Mask], mut lines: Vec<Line>, end: End, goal: &[Fact]) -> Proof {
        let (mut domains, mut needs, mut kept) = (start.to_vec(), vec![0; start.len()], Vec::<Line>::new());
        lines.iter().for_each(|line| strike(&mut domains, &line.lost));
        let mut weight = self.need_for_end(&end, &domains, &lines, goal, &mut needs);
        while let Some(mut line) = lines.pop() {
            line.lost.iter().for_each(|lost| domains[lost.unknown] |= lost.mask);
            line.lost.retain(|lost| needs[lost.unknown] & lost.mask != 0);
            if line.lost.is_empty() {
                continue;
            }
            match &line.cause {
                Cause::Refutation(proof) => need_for_case(line.lost[0], proof, &mut needs),
                Cause::Move(made) => {
                    self.need_for_move(made, &domains, &lines, &mut line.lost, &mut needs);
                    let is_next = |next: &Line| matches!(next.cause, Cause::Move(Move::Limit(claim, ..)) if made.claim() == Some(claim));
                    let is_alike = matches!(made, Move::Limit(..)) && kept.last().is_some_and(is_next);
                    line.weight = self.weight(made, &domains) - if is_alike { 2 } else { 0 };
                }
            }
            line.lost.iter().for_each(|lost| needs[lost.unknown] &= !lost.mask);
            weight += line.weight;
            kept.push(line);
        }
        kept.reverse();
        let needs = needs.iter().enumerate().filter(|it| *it.1 != 0).map(|(unknown, &mask)| Fact::new(unknown, mask));
        Proof { lines: kept, end, needs: needs.collect(), weight }
    }

    /// Notes what an end rests on, and gives its weight.
    fn need_for_end(&self, end: &End, domains: &[Mask], lines: &[Line], goal: &[Fact], needs: &mut Needs) -> usize {
        let mut need = |Fact { unknown, mask }: Fact| needs[unknown] |= self.domains[unknown] & !mask;
        match end {
            End::Shown => {
                goal.iter().copied().for_each(need);
                0
            }
            End::Dead(made) => {
                self.need_for_move(made, domains, lines, &mut Vec::new(), needs);
                self.weight(made, domains)
            }
            End::Cases(cover, cases) => {
                if let Some(cover) = cover {
                    let (mut otherwise, mut own) = (domains.to_vec(), vec![0; needs.len()]);
                    let supposed = Vec::from_iter(cases.iter().map(|case| case.0));
                    strike(&mut otherwise, &supposed);
                    self.need_for_move(cover, &otherwise, lines, &mut Vec::new(), &mut own);
                    strike(&mut own, &supposed);
                    needs.iter_mut().zip(own).for_each(|(all, own)| *all |= own);
                } else {
                    need(Fact::new(cases[0].0.unknown, cases.iter().map(|case| case.0.mask).sum()));
                }
                cases.iter().for_each(|(case, proof)| need_for_case(*case, proof, needs));
                3 + cases.iter().map(|case| 2 + case.1.weight).sum::<usize>()
            }
        }
    }

    /// Notes what a move rests on to make these values go, or with none, to fail. It gives back as many losses as it can
    /// do without, those of the earlier lines first, and takes over those that it makes anyway.
    fn need_for_move(&self, made: &Move, domains: &[Mask], earlier: &[Line], lost: &mut [Fact], needs: &mut Needs) {
        let (reads, mut widest) = (self.reads(made), domains.to_vec());
        let mut does_without = |given: Fact, lost: &[Fact]| {
            let before = widest[given.unknown];
            widest[given.unknown] |= given.mask;
            let shows = match self.outcome(made, &widest) {
                Outcome::Fails => lost.is_empty(),
                Outcome::Loses(found) => !lost.is_empty() && lost.iter().all(|&lost| covers(&found, lost)),
            };
            if !shows {
                widest[given.unknown] = before;
            }
            shows
        };
        let (mut inner, is_affordable) = (vec![0; domains.len()], self.work.get() > 0);
        for &given in earlier.iter().rev().flat_map(|line| &line.lost).filter(|it| reads.contains(&it.unknown)) {
            inner[given.unknown] |= given.mask;
            let own = lost.iter().position(|lost| lost.unknown == given.unknown);
            let mut more = lost.to_vec();
            own.into_iter().for_each(|own| more[own].mask |= given.mask);
            if own.is_some() && does_without(given, &more) {
                lost.copy_from_slice(&more);
            } else if !does_without(given, lost) {
                needs[given.unknown] |= given.mask;
            }
        }
        for &unknown in reads {
            let outer = self.domains[unknown] & !domains[unknown] & !inner[unknown];
            if outer != 0 && !(is_affordable && does_without(Fact::new(unknown, outer), lost)) {
                let is_needed = |&bit: &Mask| made.claim().is_some() || !does_without(Fact::new(unknown, bit), lost);
                needs[unknown] |= singles(outer).filter(is_needed).sum::<Mask>();
            }
        }
    }

    fn weight(&self, made: &Move, domains: &[Mask]) -> usize {
        match *made {
            Move::Naked(_, ref cells) => 1 + cells.len(),
            Move::Hidden(_, digits) => 2 + digits.count_ones() as usize,
            Move::Glance(_) | Move::Empty(_) => 3,
            Move::Ways(claim, _) => self.table(claim, domains).map_or(3, |it| 3 + it.rows.len() + it.effort / 4),
            Move::Limit(.., failure) | Move::Fails(_, failure) => match failure {
                Failure::Plain => 4,
                Failure::NoRepeat => 5,
                Failure::NoWay => 6,
                Failure::Gap => 12,
            },
        }
    }
}

/// Whether these losses include that one.
pub fn covers(found: &[Fact], lost: Fact) -> bool {
    found.iter().filter(|it| it.unknown == lost.unknown).fold(lost.mask, |left, it| left & !it.mask) == 0
}

/// What a supposition rules out need not have gone before.
fn need_for_case(supposed: Fact, proof: &Proof, needs: &mut Needs) {
    for need in &proof.needs {
        needs[need.unknown] |= if need.unknown == supposed.unknown { need.mask & supposed.mask } else { need.mask };
    }
}
