//! The clues of one deduction as formulas, with the houses in which their digits differ.

use super::look::Look;
use super::notation::{self, Notation};
use super::part::Part;
use crate::fact::Fact;
use crate::words::{self, capital, list};
use crate::{citation, fact};
use indexmap::IndexMap;
use ninefold_engine::Mask;
use ninefold_lang::formula::{self, Formula, Operator, Phrase};
use ninefold_lang::{Form, Pieces};
use ninefold_syntax::program::Comparison;
use std::cell::Cell;

/// In characters. A longer formula is pruned, and one that is still longer is not shown.
const LONGEST_WHOLE: usize = 190;
const LONGEST_SHOWN: usize = 260;
const LONGEST_STATEMENTS: usize = 560;
/// The candidates of no more unknowns are listed.
const MOST_LISTED: usize = 16;
/// Of one clue's many requirements, no more are stated.
const MOST_STATED: usize = 14;

/// A test that must hold wherever its guard does.
pub struct Claim {
    pub piece: Option<usize>,
    pub guard: Part,
    /// As it is shown.
    pub test: Part,
    /// With nothing pruned, so that it holds for any candidates.
    pub whole: Part,
    /// The test in words, if it has any.
    pub text: Option<String>,
    pub complaint: Vec<Phrase>,
    /// Why a part of it cannot have some value.
    pub lemma: Option<String>,
}

/// Unknowns that all differ, unless they are blank.
pub struct House {
    pub name: String,
    pub cells: Vec<usize>,
}

impl House {
    /// The digits that it must hold, if it has a cell for each.
    pub fn needs(&self, pieces: &Pieces) -> Mask {
        let digits = fact::full_domain(pieces, self.cells[0]);
        let is_full = digits.count_ones() as usize == self.cells.len()
            && self.cells.iter().all(|&it| fact::blank(pieces, it) == 0);
        if is_full { digits } else { 0 }
    }
}

pub struct Problem<'p> {
    pub pieces: &'p Pieces<'p>,
    pub domains: &'p [Mask],
    pub claims: Vec<Claim>,
    pub houses: Vec<House>,
    /// Whether some of its clues have no formula.
    pub is_partial: bool,
    /// How many more parts may be looked at.
    pub work: Cell<u64>,
}

impl<'p> Problem<'p> {
    pub fn new(pieces: &'p Pieces<'p>, used: &[usize], domains: &'p [Mask], work: u64) -> Self {
        let mut problem =
            Self { pieces, domains, claims: Vec::new(), houses: Vec::new(), is_partial: false, work: work.into() };
        let (houses, clues): (Vec<usize>, Vec<usize>) = crate::sorted(used.iter().copied())
            .into_iter()
            .partition(|&piece| pieces.list[piece].form == Form::Distinct);
        let house =
            |&piece: &usize| House { name: citation::name(pieces, piece), cells: pieces.list[piece].scope.clone() };
        problem.houses.extend(houses.iter().map(house));
        for piece in clues {
            problem.is_partial |= pieces.claims(piece).is_empty();
            pieces.claims(piece).iter().for_each(|claim| problem.add(Some(piece), claim));
        }
        problem
    }

    /// That these unknowns, each with a sign, come to a total, and differ within the houses.
    pub fn of_sum(
        pieces: &'p Pieces<'p>,
        houses: &[usize],
        domains: &'p [Mask],
        work: u64,
        terms: &[(usize, i64)],
        total: i64,
    ) -> Self {
        let mut problem = Self::new(pieces, houses, domains, work);
        let term = |&(unknown, sign): &(usize, i64)| match Formula::new(Operator::Unknown(unknown), []) {
            term if sign < 0 => Formula::new(Operator::Negate, [term]),
            term => term,
        };
        let terms = terms.iter().filter(|term| term.1 > 0).chain(terms.iter().filter(|term| term.1 < 0));
        let sides = [Formula::new(Operator::Sum, terms.map(term)), Formula::number(total)];
        let test = Formula::new(Operator::Compare(Comparison::Equal), sides);
        problem.add(None, &formula::Claim { guard: Formula::truth(true), test, complaint: Vec::new() });
        problem
    }

    fn add(&mut self, piece: Option<usize>, claim: &formula::Claim) {
        let (pieces, look) = (self.pieces, Look::new(self.pieces, self.domains));
        let guard = Part::of(pieces, &claim.guard);
        if look.verdict(&guard) == Some(false) {
            return;
        }
        let whole = Part::of(pieces, &claim.test);
        let spell = |test: &Part, longest: usize| {
            let text = Notation::new(pieces).as_written(test, true).filter(|text| text.chars().count() <= longest)?;
            let legends = notation::legends(pieces, &[test]);
            let rest = if test.has(&|part| part.is_thinned) { " (its other terms are always 0)" } else { "" };
            let legend = if legends.is_empty() { String::new() } else { format!(", where {}", legends.join("; ")) };
            (legends.len() <= 3).then(|| format!("{text}{rest}{legend}"))
        };
        let (mut test, mut text) = (whole.clone(), spell(&whole, LONGEST_WHOLE));
        if text.is_none() {
            test = whole.pruned(&look);
            text = spell(&test, LONGEST_SHOWN);
        }
        let lemma = text.as_ref().and_then(|_| self.bar_no_difference(&mut test));
        self.claims.push(Claim { piece, guard, test, whole, text, complaint: claim.complaint.clone(), lemma });
    }

    /// If an equation is about the difference of two digits that must differ: those, their house, and the other terms.
    pub fn difference<'t>(&self, test: &'t Part) -> Option<([usize; 2], &House, Vec<&'t Part>)> {
        let (Operator::Compare(Comparison::Equal), [left, right]) = (&test.operator, &test.parts[..]) else {
            return None;
        };
        let terms = [left.terms(1), right.terms(-1)].concat();
        let plain = |sign: i64| terms.iter().filter(move |term| term.1 == sign).filter_map(|term| term.0.unknown());
        let is_filled = |cell: &usize| fact::blank(self.pieces, *cell) & self.domains[*cell] == 0;
        let both = [plain(1).next().filter(is_filled)?, plain(-1).next().filter(is_filled)?];
        let house = self
            .houses
            .iter()
            .find(|house| both[0] != both[1] && both.iter().all(|cell| house.cells.contains(cell)))?;
        let rest = Vec::from_iter(terms.iter().map(|term| term.0).filter(|term| term.unknown().is_none()));
        (rest.len() + 2 == terms.len()).then_some((both, house, rest))
    }

    /// Where an equation makes one part the difference of two digits that must differ, that part is not 0.
    fn bar_no_difference(&self, test: &mut Part) -> Option<String> {
        let (both, house, rest) = self.difference(test)?;
        let [rest] = rest[..] else { return None };
        let values = Some(Look::new(self.pieces, self.domains).values(rest)).filter(|it| it.min == 0 && it.max > 0)?;
        let name = Notation::new(self.pieces).brief(rest)?;
        let (both, least) = (words::names(self.pieces, &crate::sorted(both), "and"), values.without(0).min);
        let lemma = format!("{both} differ, being in {}, so {name} is not 0, and is at least {least}.", house.name);
        *test = test.barring(rest, 0);
        Some(lemma)
    }

    /// Looks at these domains, and counts the work.
    pub fn look<T>(&self, domains: &[Mask], body: impl FnOnce(&Look) -> T) -> T {
        let look = Look::new(self.pieces, domains);
        let result = body(&look);
        self.work.set(self.work.get().saturating_sub(look.work.get() + domains.len() as u64 / 64));
        result
    }

    /// The domains once an unknown is kept to a mask. A digit that this fills in is struck from its houses.
    pub fn assume(&self, domains: &[Mask], unknown: usize, mask: Mask) -> Vec<Mask> {
        let mut domains = domains.to_vec();
        domains[unknown] &= mask;
        let digit = domains[unknown];
        if digit.is_power_of_two() && digit != fact::blank(self.pieces, unknown) {
            let peers =
                self.houses.iter().filter(|house| house.cells.contains(&unknown)).flat_map(|house| &house.cells);
            peers.filter(|&&peer| peer != unknown).for_each(|&peer| domains[peer] &= !digit);
        }
        domains
    }

    /// Whether nothing is plainly wrong with the domains, as far as these claims go. Other cells of the houses do not
    /// count, or a reader would be left to guess why a case is missing.
    pub fn allows(&self, claims: &[&Claim], domains: &[Mask]) -> bool {
        claims.iter().all(|claim| claim.test.scope.iter().all(|&unknown| domains[unknown] != 0))
            && self.look(domains, |look| !claims.iter().any(|claim| claim.fails(look)))
    }

    /// A cell of a house that has no candidate.
    pub fn emptied(&self, domains: &[Mask]) -> Option<usize> {
        self.houses.iter().flat_map(|house| &house.cells).copied().find(|&cell| domains[cell] == 0)
    }

    /// What these claims ask, a sentence for each clue. One that has no words is left out.
    pub fn statements(&self, used: &[usize]) -> Vec<String> {
        let (look, notation) = (Look::new(self.pieces, self.domains), Notation::new(self.pieces));
        let mut clues = IndexMap::<(String, String), Vec<String>>::new();
        for claim in used.iter().map(|&index| &self.claims[index]) {
            let (Some(piece), Some(text)) = (claim.piece, &claim.text) else { continue };
            let lead = match (
                notation.test(&claim.guard, true).filter(|it| it.len() < LONGEST_WHOLE),
                look.verdict(&claim.guard),
            ) {
                _ if claim.guard.constant().is_some() => String::new(),
                (Some(guard), None) => format!("if {guard}, "),
                (Some(guard), _) => format!("{guard}, so "),
                (None, _) => "where it applies, ".into(),
            };
            clues.entry((lead, citation::name(self.pieces, piece))).or_default().push(text.clone());
        }
        let sentence = |((lead, name), mut tests): ((String, String), Vec<String>)| {
            tests.dedup();
            let is_cut = tests.len() > MOST_STATED;
            tests.truncate(if is_cut { 3 } else { MOST_STATED });
            capital(&format!(
                "{lead}{name} requires that {}{}.",
                super::conditions::chained(tests),
                if is_cut { ", and so on" } else { "" }
            ))
        };
        let (mut sentences, mut length) = (Vec::from_iter(clues.into_iter().map(sentence)), 0);
        let is_over = |sentence: &String| {
            length += sentence.len();
            length > LONGEST_STATEMENTS
        };
        if let Some(cut) = sentences.iter().position(is_over).filter(|&cut| cut + 1 < sentences.len()) {
            sentences.splice(cut.max(1).., ["And so on for the other parts.".into()]);
        }
        sentences
    }

    /// A sentence with the candidates of what these claims read, where any are ruled out, and of `more`.
    pub fn candidates(&self, used: &[usize], more: &[usize]) -> Option<String> {
        let (pieces, look) = (self.pieces, Look::new(self.pieces, self.domains));
        let (mut read, mut described) = (more.to_vec(), IndexMap::new());
        let mut open = Vec::from_iter(used.iter().rev().map(|&index| &self.claims[index].test));
        while let Some(part) = open.pop() {
            match &part.operator {
                Operator::Unknown(unknown) | Operator::Is(unknown, _) => read.push(*unknown),
                Operator::Described(name) if !part.is_test && !part.is_wide => {
                    let few =
                        Some(look.values(part)).filter(|values| values.each().is_some_and(|each| each.count() <= 4));
                    described.extend(few.and_then(|values| values.words()).map(|values| (name, values)));
                    read.extend(part.scope.iter().filter(|_| part.scope.len() <= 3));
                }
                _ => open.extend(part.parts.iter().rev()),
            }
        }
        let is_narrowed =
            |&unknown: &usize| self.domains[unknown].count_ones() < pieces.unknowns[unknown].values.len() as u32;
        let read = crate::sorted(read.into_iter().filter(is_narrowed));
        let domains = Vec::from_iter(read.iter().map(|&unknown| (unknown, Mask::MAX, self.domains[unknown])));
        let most =
            if used.iter().all(|&index| self.claims[index].text.is_some()) { MOST_LISTED } else { MOST_LISTED / 2 };
        let mut said = Vec::from_iter((1..=most).contains(&read.len()).then(|| words::changes(pieces, &domains)));
        said.extend(
            described
                .iter()
                .filter(|_| described.len() <= MOST_LISTED)
                .map(|(name, values)| format!("{name} is {values}")),
        );
        (!said.is_empty()).then(|| format!("So far, {}.", said.join("; ")))
    }

    /// A sentence for the houses that bear on these claims and facts.
    pub fn repeats(&self, used: &[usize], facts: &[Fact]) -> Option<String> {
        let read = used.iter().flat_map(|&index| &self.claims[index].test.scope).copied();
        let read = crate::sorted(read.chain(facts.iter().map(|fact| fact.unknown)));
        let houses = self.houses.iter().filter(|it| it.cells.iter().filter(|cell| read.contains(cell)).count() > 1);
        let clue = crate::sorted(
            used.iter().filter_map(|&index| Some(citation::name(self.pieces, self.claims[index].piece?))),
        );
        let names = indexmap::IndexSet::<&str>::from_iter(
            houses.map(|it| if clue == [it.name.clone()] { "it" } else { &it.name }),
        );
        match names.len() {
            0 => None,
            1..=4 => Some(format!("No digit repeats in {}.", list(names, "or"))),
            _ => Some("Cells that see each other differ.".into()),
        }
    }
}

impl Claim {
    /// Whether its failure can be told from its formula.
    pub fn is_clear(&self) -> bool {
        self.text.is_some() || matches!(self.test.operator, Operator::Connected(_) | Operator::Distinct)
    }

    pub fn fails(&self, look: &Look) -> bool {
        look.verdict(&self.guard) == Some(true) && look.verdict(&self.test) == Some(false)
    }

    /// The unknowns that it reads and that are not filled in.
    pub fn open(&self, domains: &[Mask]) -> Vec<usize> {
        let read = self.guard.scope.iter().chain(&self.test.scope).copied();
        crate::sorted(read.filter(|&unknown| !domains[unknown].is_power_of_two()))
    }
}
