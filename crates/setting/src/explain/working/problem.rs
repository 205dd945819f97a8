//! The clues of one deduction as formulas, with the houses in which their digits differ.

use super::look::Look;
use super::notation::{self, Notation};
use super::part::Part;
use super::sight::Sights;
use super::ways::Way;
use crate::fact::{Fact, NO, YES};
use crate::{citation, fact, words};
use ninefold_engine::Mask;
use ninefold_lang::formula::{self, Formula, Operator, Phrase};
use ninefold_lang::{Form, Pieces};
use ninefold_syntax::program::Comparison;
use std::cell::{Cell, OnceCell, RefCell};

/// In characters. A longer formula is pruned, and one that is still longer is not shown.
pub const LONGEST_WHOLE: usize = 190;
pub const LONGEST_SHOWN: usize = 360;
/// A claim is taken in at a glance if it has no more characters and no more unknowns.
const LONGEST_SHORT: usize = 56;
const MOST_IN_SHORT: usize = 4;
/// Houses that are not cited are heeded if the clues read no more unknowns.
const MOST_KEPT_APART: usize = 32;
/// A choice among more alternatives is stated without those that are known to fail.
const MOST_ALTERNATIVES: usize = 64;

/// A test that must hold wherever its guard does.
pub struct Claim {
    pub piece: Option<usize>,
    pub guard: Part,
    /// As it is shown.
    pub test: Part,
    /// With nothing pruned, so that it holds for any candidates.
    pub whole: Part,
    /// All that the guard and the test read, sorted.
    pub scope: Vec<usize>,
    /// The test in words, if it has any, and the tables of its scores.
    pub text: Option<String>,
    pub legends: Vec<String>,
    pub complaint: Vec<Phrase>,
    /// Why a part of it cannot have some value.
    pub lemma: Option<String>,
    /// If it is a long choice of layouts, each as bits for its scope.
    pub layouts: Option<Vec<Way>>,
    /// Its ways as an engine finds them, where its formula hides those.
    pub ways: OnceCell<Option<Vec<Way>>>,
    /// For pairs of its unknowns, whether they play the same part. A long formula is slow to ask.
    pub swaps: RefCell<rustc_hash::FxHashMap<[usize; 2], bool>>,
}

/// Unknowns that all differ, unless they are blank.
pub struct House {
    /// None for an area.
    pub piece: Option<usize>,
    pub cells: Vec<usize>,
    /// The digits that it must hold, if it has a cell for each.
    pub needs: Mask,
}

impl House {
    fn new(pieces: &Pieces, piece: Option<usize>, cells: Vec<usize>) -> Self {
        let digits = fact::full_domain(pieces, cells[0]);
        let is_full =
            digits.count_ones() as usize == cells.len() && cells.iter().all(|&it| fact::blank(pieces, it) == 0);
        Self { piece, cells, needs: if is_full { digits } else { 0 } }
    }

    /// The cells that may hold one of these digits.
    pub fn places(&self, domains: &[Mask], digits: Mask) -> Vec<usize> {
        self.cells.iter().copied().filter(|&cell| domains[cell] & digits != 0).collect()
    }
}

pub struct Problem<'p> {
    pub pieces: &'p Pieces<'p>,
    pub domains: &'p [Mask],
    pub claims: Vec<Claim>,
    pub houses: Vec<House>,
    /// The unknowns that the deduction is about.
    pub aims: Vec<usize>,
    /// Whether some of its clues have no formula.
    pub is_partial: bool,
    /// How many more parts may be looked at.
    pub work: Cell<u64>,
    /// How many have been, over all attempts.
    pub spent: Cell<u64>,
    /// No table is made that takes a reader more effort.
    pub hardest_table: Cell<usize>,
    pub sights: RefCell<Sights>,
}

impl<'p> Problem<'p> {
    pub fn new(pieces: &'p Pieces<'p>, used: &[usize], domains: &'p [Mask], work: u64) -> Self {
        let (claims, houses, aims, sights, spent, hardest_table) = Default::default();
        let mut problem = Self {
            pieces,
            domains,
            claims,
            houses,
            aims,
            is_partial: false,
            work: work.into(),
            spent,
            hardest_table,
            sights,
        };
        let (houses, clues): (Vec<usize>, Vec<usize>) = crate::sorted(used.iter().copied())
            .into_iter()
            .partition(|&piece| pieces.list[piece].form == Form::Distinct);
        problem.houses.extend(houses.iter().map(|&it| House::new(pieces, Some(it), pieces.list[it].scope.clone())));
        for piece in clues {
            problem.is_partial |= pieces.claims(piece).is_empty();
            pieces.claims(piece).iter().for_each(|claim| problem.add(Some(piece), claim));
        }
        problem
    }

    /// Adds that a path, whose form is this piece, takes so many of these steps if it visits a place, and else none.
    pub fn add_junction(&mut self, piece: usize, on: usize, exits: &[usize], (fewest, most): (usize, usize)) {
        let is = |unknown: usize, mask| Formula::new(Operator::Is(unknown, mask), []);
        let exits = exits.iter().filter(|&&exit| self.domains[exit] != NO);
        let steps = Formula::new(Operator::Count, exits.map(|&exit| is(exit, YES)));
        let bounds = match fewest == most {
            true => vec![(YES, Comparison::Equal, most)],
            false => vec![(YES, Comparison::GreaterOrEqual, fewest), (YES, Comparison::LessOrEqual, most)],
        };
        for (mask, comparison, count) in bounds.into_iter().chain([(NO, Comparison::Equal, 0)]) {
            let test = Formula::new(Operator::Compare(comparison), [steps.clone(), Formula::number(count as i64)]);
            self.add(Some(piece), &formula::Claim { guard: is(on, mask), test, complaint: Vec::new() });
        }
    }

    /// Notes what is to be shown. The cells that it reads differ in all their houses, whether those are cited or not.
    pub fn aim_at(&mut self, facts: &[Fact]) {
        self.aims = facts.iter().map(|fact| fact.unknown).collect();
        let read = crate::sorted(self.claims.iter().flat_map(|claim| &claim.scope).chain(&self.aims).copied());
        let houses =
            self.pieces.list.iter().enumerate().filter(|it| it.1.form == Form::Distinct && it.1.scope.len() > 2);
        for (piece, house) in houses.filter(|_| read.len() <= MOST_KEPT_APART) {
            let cells = Vec::from_iter(house.scope.iter().copied().filter(|cell| read.binary_search(cell).is_ok()));
            if cells.len() > 1 && !self.houses.iter().any(|other| cells.iter().all(|cell| other.cells.contains(cell))) {
                self.houses.push(House::new(self.pieces, Some(piece), cells));
            }
        }
    }

    pub fn house_name(&self, house: usize) -> String {
        self.houses[house].piece.map_or("the area".into(), |piece| citation::name(self.pieces, piece))
    }

    /// That these unknowns, each with a sign, come to a total, and differ within the houses, or all if they `are_distinct`.
    pub fn of_sum(
        pieces: &'p Pieces<'p>,
        houses: &[usize],
        domains: &'p [Mask],
        work: u64,
        terms: &[(usize, i64)],
        total: i64,
        are_distinct: bool,
    ) -> Self {
        let mut problem = Self::new(pieces, houses, domains, work);
        problem
            .houses
            .extend(are_distinct.then(|| House::new(pieces, None, terms.iter().map(|term| term.0).collect())));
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
        // Several things that are asked at once are easier to use one at a time.
        if whole.operator == Operator::All && whole.scope.len() > 2 && claim.test.operator == Operator::All {
            let part = |test: &Formula| formula::Claim { test: test.clone(), ..claim.clone() };
            return claim.test.parts.iter().for_each(|test| self.add(piece, &part(test)));
        }
        // "Not this, or that" is easier to read as "if this, that".
        if let (Operator::Any, [unless, test]) = (&claim.test.operator, &claim.test.parts[..])
            && let [Some((unknown, mask)), None] = [unless, test].map(|it| Part::of(pieces, it).mask())
            && (fact::full_domain(pieces, unknown) & !mask).is_power_of_two()
        {
            let guard =
                Formula::new(Operator::All, [claim.guard.clone(), Formula::new(Operator::Is(unknown, !mask), [])]);
            return self.add(piece, &formula::Claim { guard, test: test.clone(), ..claim.clone() });
        }
        let (mut test, mut text) = (whole.clone(), self.spell(&whole, LONGEST_WHOLE));
        let layouts = whole.layouts().filter(|_| text.is_none() && guard.scope.is_empty());
        if text.is_none() && layouts.is_none() {
            let pruned = whole.pruned(&look);
            // To leave out the alternatives that fail would be to skip the argument.
            if whole.operator != Operator::Any || whole.parts.len() > MOST_ALTERNATIVES {
                (text, test) = (self.spell(&pruned, LONGEST_SHOWN), pruned);
            } else {
                text = self.spell(&whole, LONGEST_SHOWN);
            }
        }
        let (text, legends) = text.unzip();
        let lemma = text.as_ref().and_then(|_| self.bar_no_difference(&mut test));
        let hidden = piece.iter().filter(|_| guard.is_wide || test.is_wide).flat_map(|&it| &pieces.list[it].scope);
        let scope = crate::sorted(guard.scope.iter().chain(&test.scope).chain(hidden).copied());
        let (legends, complaint) = (legends.unwrap_or_default(), claim.complaint.clone());
        let (ways, swaps) = Default::default();
        self.claims.push(Claim {
            piece,
            guard,
            test,
            whole,
            scope,
            text,
            legends,
            complaint,
            lemma,
            layouts,
            ways,
            swaps,
        });
    }

    /// A test in words, and the tables of its scores.
    pub fn spell(&self, test: &Part, longest: usize) -> Option<(String, Vec<String>)> {
        let text = Notation::new(self.pieces).as_written(test, true).filter(|text| text.chars().count() <= longest)?;
        let legends = notation::legends(self.pieces, &[test]);
        let rest = if test.has(&|part| part.is_thinned) { " (its other terms are always 0)" } else { "" };
        (legends.len() <= 3).then(|| (text + rest, legends))
    }

    /// If an equation is about the difference of two digits that must differ: those, their house, and the other terms.
    pub fn difference<'t>(&self, test: &'t Part) -> Option<([usize; 2], String, Vec<&'t Part>)> {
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
            .position(|house| both[0] != both[1] && both.iter().all(|cell| house.cells.contains(cell)))?;
        let rest = Vec::from_iter(terms.iter().map(|term| term.0).filter(|term| term.unknown().is_none()));
        (rest.len() + 2 == terms.len()).then(|| (both, self.house_name(house), rest))
    }

    /// Where an equation makes one part the difference of two digits that must differ, that part is not 0.
    fn bar_no_difference(&self, test: &mut Part) -> Option<String> {
        let (both, house, rest) = self.difference(test)?;
        let [rest] = rest[..] else { return None };
        let values = Some(Look::new(self.pieces, self.domains).values(rest)).filter(|it| it.min == 0 && it.max > 0)?;
        let name = Notation::new(self.pieces).brief(rest)?;
        let (both, least) = (words::names(self.pieces, &crate::sorted(both), "and"), values.without(0).min);
        let lemma = format!("{both} differ, being in {house}, so {name} is not 0, and is at least {least}.");
        *test = test.barring(rest, 0);
        Some(lemma)
    }

    /// Looks at these domains, and counts the work.
    pub fn look<T>(&self, domains: &[Mask], body: impl FnOnce(&Look) -> T) -> T {
        let look = Look::new(self.pieces, domains);
        let result = body(&look);
        self.charge(look.work.get() as usize + domains.len() / 64);
        result
    }

    pub fn charge(&self, work: usize) {
        self.work.set(self.work.get().saturating_sub(work as u64));
        self.spent.update(|spent| spent + work as u64);
    }

    /// The domains once an unknown has this bit, which is struck from its houses.
    pub fn filled(&self, domains: &[Mask], unknown: usize, bit: Mask) -> Vec<Mask> {
        let mut domains = domains.to_vec();
        domains[unknown] = bit;
        self.strike_from_houses(&mut domains, unknown, bit);
        domains
    }

    /// The domains with the digit of each of these cells that has just one struck from its houses.
    pub fn struck(&self, domains: &[Mask], cells: &[usize]) -> Vec<Mask> {
        let mut struck = domains.to_vec();
        let known = cells.iter().filter(|&&cell| domains[cell].is_power_of_two());
        known.for_each(|&cell| self.strike_from_houses(&mut struck, cell, domains[cell]));
        // A repeat is the house's to tell.
        if cells.iter().any(|&cell| struck[cell] == 0) { domains.to_vec() } else { struck }
    }

    fn strike_from_houses(&self, domains: &mut [Mask], cell: usize, digit: Mask) {
        let houses = self.houses.iter().filter(|house| house.cells.contains(&cell));
        let digit = digit & !fact::blank(self.pieces, cell);
        houses.flat_map(|house| &house.cells).filter(|&&peer| peer != cell).for_each(|&peer| domains[peer] &= !digit);
    }
}

impl Claim {
    /// Whether a reader takes it in at a glance.
    pub fn is_short(&self) -> bool {
        self.test.scope.len() <= MOST_IN_SHORT
            && !self.test.is_wide
            && self.text.as_ref().is_some_and(|text| text.chars().count() <= LONGEST_SHORT)
    }

    /// Whether it reads more than its formulas show.
    pub fn is_wide(&self) -> bool {
        self.guard.is_wide || self.test.is_wide
    }

    /// Its test, if that is short and can stand alone.
    pub fn quotation(&self) -> Option<&str> {
        self.text.as_deref().filter(|_| self.is_short() && self.legends.is_empty())
    }

    pub fn fails(&self, look: &Look) -> bool {
        look.verdict(&self.guard) == Some(true) && look.verdict(&self.test) == Some(false)
    }

    /// Whether this unknown alone picks among some cases of the test.
    pub fn is_picked_by(&self, unknown: usize) -> bool {
        let picks =
            |part: &Part| part.operator == Operator::Cases && part.table.is_none() && part.parts[0].scope == [unknown];
        self.test.has(&picks)
    }
}
