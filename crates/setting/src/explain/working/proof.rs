//! The shortest argument that some candidates cannot all stand: by what they force, or by cases.

use super::problem::Problem;
use crate::fact::{self, singles};
use crate::words;
use ninefold_engine::Mask;

/// A proof splits on an unknown only if that has no more cases, and has no more ends in all.
const MOST_CASES: u32 = 5;
const MOST_ENDS: usize = 6;
/// So many unknowns are tried for each split, and only in claims with no more open ones.
const MOST_TRIED: usize = 3;
const MOST_OPEN: usize = 16;
/// So many moves are made in search of an end, and no more are told.
const MOST_MADE: usize = 30;
const MOST_TOLD: usize = 8;
/// In characters. A longer reason for a move is left out.
const LONGEST_ASIDE: usize = 170;

pub struct Proof {
    /// A clause, or several. It is empty if a clue rules the supposition out in so many words.
    pub text: String,
    /// The claims that it uses.
    pub claims: Vec<usize>,
    /// Other unknowns whose candidates it uses.
    pub unknowns: Vec<usize>,
    /// How many cases it ends in.
    pub ends: usize,
}

impl Proof {
    pub fn end(text: String, claim: Option<usize>) -> Self {
        Self { text, claims: Vec::from_iter(claim), unknowns: Vec::new(), ends: 1 }
    }

    fn clause(&self) -> &str {
        if self.text.is_empty() { "the clue is broken" } else { &self.text }
    }
}

/// A way to narrow one unknown.
#[derive(Clone, Copy)]
enum Move {
    /// To the values that the claim with this index allows.
    Claim(usize),
    /// To the digit for which it is the last place in the house with this index.
    LastPlace(usize),
    /// To its last candidate, which is then struck from its houses.
    LastDigit,
}

impl Problem<'_> {
    /// A proof of at most this depth: 0 for an end, 1 for forced moves, and one more for each split into cases.
    pub fn refute(&self, domains: &[Mask], supposed: Option<usize>, depth: usize) -> Option<Proof> {
        let at = |depth: usize| match depth {
            0 => self.at_once(domains, supposed),
            _ if self.work.get() == 0 => None,
            1 => self.by_moves(domains),
            _ => self.by_cases(domains, depth),
        };
        (0..=depth).find_map(at)
    }

    /// What a move leaves of an unknown, if it gets anywhere.
    fn left(&self, domains: &[Mask], unknown: usize, way: Move) -> Option<Mask> {
        let peers =
            |cells: &[usize]| cells.iter().filter(|&&cell| cell != unknown).fold(0, |all, &cell| all | domains[cell]);
        let left = match way {
            Move::Claim(index) => {
                let fits = |&bit: &Mask| self.allows(&[&self.claims[index]], &self.assume(domains, unknown, bit));
                singles(domains[unknown]).filter(fits).sum()
            }
            Move::LastPlace(index) => {
                let house = &self.houses[index];
                singles(house.needs(self.pieces) & domains[unknown] & !peers(&house.cells)).next()?
            }
            Move::LastDigit => {
                let digit = Some(domains[unknown])
                    .filter(|&it| it.is_power_of_two() && it != fact::blank(self.pieces, unknown))?;
                return self
                    .houses
                    .iter()
                    .any(|it| it.cells.contains(&unknown) && peers(&it.cells) & digit != 0)
                    .then_some(digit);
            }
        };
        (left != domains[unknown]).then_some(left)
    }

    fn moves(&self, domains: &[Mask]) -> Vec<(usize, Move)> {
        let cells =
            |(index, house): (usize, &super::House)| Vec::from_iter(house.cells.iter().map(|&cell| (cell, index)));
        let in_houses = Vec::from_iter(self.houses.iter().enumerate().flat_map(cells));
        let mut small = Vec::from_iter(
            self.claims.iter().map(|claim| claim.open(domains)).enumerate().filter(|it| it.1.len() <= MOST_OPEN),
        );
        small.sort_by_key(|it| it.1.len());
        let by_claims =
            small.into_iter().flat_map(|(index, open)| open.into_iter().map(move |it| (it, Move::Claim(index))));
        let singles = in_houses.iter().map(|it| (it.0, Move::LastDigit));
        singles.chain(by_claims).chain(in_houses.iter().map(|it| (it.0, Move::LastPlace(it.1)))).collect()
    }

    /// Makes those of the moves that get anywhere, until something is plainly wrong. Says whether it is.
    fn play(&self, domains: &mut Vec<Mask>, moves: &[(usize, Move)], made: &mut Vec<(usize, Move, Mask)>) -> bool {
        moves.iter().take_while(|_| self.work.get() > 0).any(|&(unknown, way)| {
            let Some(left) = self.left(domains, unknown, way) else { return false };
            made.push((unknown, way, left));
            if left != 0 {
                *domains = self.assume(domains, unknown, left);
            }
            left == 0 || self.is_dead(domains)
        })
    }

    fn by_moves(&self, start: &[Mask]) -> Option<Proof> {
        let (mut domains, mut made, moves) = (start.to_vec(), Vec::new(), self.moves(start));
        loop {
            let count = made.len();
            if self.play(&mut domains, &moves, &mut made) {
                break;
            }
            (made.len() > count && made.len() < MOST_MADE).then_some(())?;
        }
        for spare in (0..made.len()).rev() {
            let others = Vec::from_iter(made.iter().enumerate().filter(|it| it.0 != spare).map(|(_, it)| (it.0, it.1)));
            let (mut fewer, mut left) = (Vec::new(), start.to_vec());
            if spare < made.len() && self.play(&mut left, &others, &mut fewer) {
                (made, domains) = (fewer, left);
            }
        }
        let stuck = made.pop_if(|last| last.2 == 0);
        let last = made.last().map(|last| last.0);
        let mut proof =
            self.at_once(&domains, last).or_else(|| self.each_fails(&domains, stuck?.0, domains[stuck?.0], 0))?;
        let mut before = start.to_vec();
        let mut why = |unknown: usize, left: Mask| {
            let (lost, after) = (before[unknown] & !left, self.assume(&before, unknown, left));
            let before = std::mem::replace(&mut before, after);
            let proof = Some(lost)
                .filter(|&lost| lost != 0)
                .and_then(|lost| self.at_once(&self.assume(&before, unknown, lost), Some(unknown)));
            proof
                .filter(|it| (1..LONGEST_ASIDE).contains(&it.text.len()))
                .map(|it| (self.case(unknown, lost, before[unknown]), it.text))
        };
        let told = |&(unknown, way, left): &(usize, Move, Mask)| match (way, why(unknown, left)) {
            (Move::Claim(_), Some((case, reason))) => {
                format!("{} [if {case}, {reason}]", self.must(unknown, left))
            }
            (Move::Claim(index), _)
                if let Some(text) = self.claims[index]
                    .text
                    .as_ref()
                    .filter(|it| self.claims.len() > 1 && it.len() < LONGEST_ASIDE / 2) =>
            {
                format!("{} [as {text}]", self.must(unknown, left))
            }
            (Move::LastPlace(house), _) => {
                format!(
                    "{} must be the {} of {}",
                    words::name(self.pieces, unknown),
                    words::values(self.pieces, unknown, left, "or"),
                    self.houses[house].name
                )
            }
            _ => self.must(unknown, left),
        };
        if !made.is_empty() {
            let told = Vec::from_iter(made.iter().map(told));
            proof.text = format!(
                "{}, and then {}",
                told.join(if told.iter().any(|it| it.contains(',')) { "; " } else { ", " }),
                proof.clause()
            );
        }
        proof
            .claims
            .extend(made.iter().filter_map(|it| if let Move::Claim(index) = it.1 { Some(index) } else { None }));
        proof.unknowns.extend(made.iter().map(|it| it.0));
        (made.len() <= MOST_TOLD).then_some(proof)
    }

    fn must(&self, unknown: usize, left: Mask) -> String {
        words::state(self.pieces, unknown, left).replacen(" is not ", " cannot be ", 1).replacen(" is ", " must be ", 1)
    }

    fn by_cases(&self, domains: &[Mask], depth: usize) -> Option<Proof> {
        let option = |(unknown, way)| match way {
            Move::Claim(index) if self.work.get() > 0 => {
                Some((unknown, self.left(domains, unknown, way).unwrap_or(domains[unknown]), index))
            }
            _ => None,
        };
        let mut options = Vec::from_iter(
            self.moves(domains).into_iter().filter_map(option).filter(|it| it.1.count_ones() <= MOST_CASES),
        );
        options.sort_by_key(|option| (option.1.count_ones(), option.0));
        options.dedup_by_key(|option| option.0);
        let proof = |&(unknown, left, claim): &(usize, Mask, usize)| {
            let mut proof = self.each_fails(domains, unknown, left, depth - 1)?;
            if left != domains[unknown] {
                proof.text = format!(
                    "{}: {}",
                    words::state(self.pieces, unknown, left).replacen(" is ", " must be ", 1),
                    proof.text
                );
                proof.claims.push(claim);
            }
            Some(proof)
        };
        options
            .iter()
            .filter(|it| it.1 != 0)
            .take(MOST_TRIED)
            .filter_map(proof)
            .min_by_key(|proof| proof.text.len() + 30 * proof.ends)
    }

    /// A proof for each of these bits of an unknown.
    fn each_fails(&self, domains: &[Mask], unknown: usize, bits: Mask, depth: usize) -> Option<Proof> {
        let cases = self.rule_out(domains, unknown, bits, depth, true);
        let told = |(mask, proof): &(Mask, Proof)| {
            format!("if {}, {}", self.case(unknown, *mask, domains[unknown]), proof.clause())
        };
        let text = match &cases[..] {
            [(_, only)] => only.clause().into(),
            _ => format!("each case fails ({})", Vec::from_iter(cases.iter().map(told)).join("; ")),
        };
        let (ends, is_whole) =
            (cases.iter().map(|case| case.1.ends).sum(), cases.iter().map(|case| case.0).sum::<Mask>() == bits);
        let claims = cases.iter().flat_map(|case| case.1.claims.clone()).collect();
        let unknowns = cases.iter().flat_map(|case| case.1.unknowns.clone()).collect();
        (is_whole && ends <= MOST_ENDS).then_some(Proof { text, claims, unknowns, ends })
    }

    /// Proofs against these bits of an unknown, as far as there are any. Bits that fail for one reason go together.
    /// If `needs_all`, it gives up at the first that has none.
    pub fn rule_out(
        &self,
        domains: &[Mask],
        unknown: usize,
        bits: Mask,
        depth: usize,
        needs_all: bool,
    ) -> Vec<(Mask, Proof)> {
        let refute =
            |mask: Mask, depth| Some((mask, self.refute(&self.assume(domains, unknown, mask), Some(unknown), depth)?));
        let (mut proofs, mut left) = (Vec::new(), Vec::from_iter(singles(bits)));
        while !left.is_empty() {
            let count = left.len();
            let ends = |size| [0..size, count - size..count].into_iter().take(if size == count { 1 } else { 2 });
            let runs = (2..=count).rev().flat_map(ends).map(|run| (run, 0));
            let mut runs = runs.chain((depth > 0 && count > 1).then_some((0..count, 1))).chain([(0..1, depth)]);
            let found = runs.find_map(|(run, depth)| Some((refute(left[run.clone()].iter().sum(), depth)?, run)));
            left.drain(found.as_ref().map_or(if needs_all { 0..count } else { 0..1 }, |found| found.1.clone()));
            proofs.extend(found.map(|found| found.0));
        }
        proofs.sort_by_key(|proof| proof.0);
        proofs
    }

    /// That an unknown with this domain takes one of these bits, as in "r1c1 is 7 or more".
    pub fn case(&self, unknown: usize, mask: Mask, domain: Mask) -> String {
        let (low, high) = (mask & mask.wrapping_neg(), 1 << mask.ilog2());
        let (name, value) = (words::name(self.pieces, unknown), |bit| words::values(self.pieces, unknown, bit, "or"));
        match domain & !mask {
            _ if !fact::is_number(self.pieces, unknown) => words::state(self.pieces, unknown, mask),
            rest if mask.count_ones() < 3 || rest == 0 || mask & fact::blank(self.pieces, unknown) != 0 => {
                format!("{name} is {}", value(mask))
            }
            rest if rest < low => format!("{name} is {} or more", value(low)),
            rest if rest.trailing_zeros() > mask.ilog2() => format!("{name} is {} or less", value(high)),
            _ => format!("{name} is {}", value(mask)),
        }
    }
}
