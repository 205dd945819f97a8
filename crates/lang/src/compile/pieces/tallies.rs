//! How often each digit occurs in a set of cells, as unknowns of their own.
//!
//! A clue may speak only of which digits some cells hold, or how many of each. A player settles those first, in the margin.

use super::{Content, Form, Piece, Pieces, Place, Unknown, sorted};
use crate::layer::Source;
use crate::run::Requirement;
use crate::term::{Id, LEAF_VALUES, Leaf, Node, Num, Origin, Terms, Truth};
use crate::{Layer, LayerKind, NumberSet};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Fewer cells are simply tried in every way.
const FEWEST_CELLS: usize = 7;
/// A clue about just a digit or two needs no tally.
const FEWEST_DIGITS: usize = 4;
const MOST_TALLIES: usize = 40;

/// A set of cells whose digits are counted.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The unknowns of its digits, sorted.
    pub cells: Vec<usize>,
    /// Where they are, as in "the grid".
    pub name: String,
    /// For each bit of a digit: the unknown whose own bit is how often it occurs, and the piece that says so.
    pub counts: Vec<(usize, usize)>,
    /// The piece which says that the counts add up to the number of cells.
    pub total: usize,
    /// Pieces that restate those of clues in terms of the counts.
    pub clues: Vec<usize>,
}

/// Some cells of the grid, and a bit of their digits.
type Occurrence = (Vec<usize>, u32);

impl Pieces<'_> {
    /// Whether the unknown is a count of a [`Tally`], and so no part of a solution.
    pub fn is_tally(&self, unknown: usize) -> bool {
        self.tallies.first().is_some_and(|first| unknown >= first.counts[0].0)
    }

    /// Appends the tallies that the clues call for, with their unknowns, a layer for each of those, and their pieces.
    /// `name` says where some cells are.
    pub fn add_tallies(&mut self, name: &dyn Fn(&Pieces, &[usize]) -> String) {
        let (mut terms, relations) = self.shared.take().expect("no lowering is under way");
        let grid = &self.program.grid;
        let digits = Vec::from_iter(grid.lowest..=grid.highest);
        let cells = (0..grid.area() as usize).filter(|&cell| *self.unknowns[cell].values == *digits);
        let mut restater =
            Restater { cells: cells.map(|cell| (self.leaves[cell], cell)).collect(), ..Restater::default() };
        let mut sets = IndexMap::<Vec<usize>, (u64, Vec<usize>)>::new();
        for (index, content) in self.contents.iter().enumerate() {
            let piece = &self.list[index];
            let has_cells =
                piece.scope.iter().filter(|&&unknown| unknown < grid.area() as usize).count() >= FEWEST_CELLS;
            if let ([only], Form::Other, true) = (&content.requirements[..], &piece.form, has_cells)
                && content.forms.is_empty()
                && content.definitions.is_empty()
            {
                let nodes = terms.reachable([only.guard.id(), only.test.id()]).into_iter();
                for (cells, bit) in nodes.flat_map(|id| restater.occurrences(&terms, id)) {
                    let (bits, readers) = sets.entry(cells).or_default();
                    *bits |= 1 << bit;
                    readers.extend((readers.last() != Some(&index)).then_some(index));
                }
            }
        }
        sets.retain(|cells, (bits, _)| {
            bits.count_ones() as usize >= FEWEST_DIGITS && (2..LEAF_VALUES).contains(&self.most_of_one_digit(cells))
        });
        for (cells, (_, readers)) in sets.into_iter().take(MOST_TALLIES) {
            terms.effort = 0;
            let name = name(self, &cells);
            self.add_tally(&mut terms, &mut restater, cells, name, &readers);
        }
        self.shared.set(Some((terms, relations)));
    }

    /// By some houses that cover the cells.
    fn most_of_one_digit(&self, cells: &[usize]) -> usize {
        let (mut left, mut houses) = (cells.to_vec(), 0);
        let inside = |house: &Piece, left: &[usize]| left.iter().filter(|cell| house.scope.contains(cell)).count();
        let all = || self.list.iter().filter(|piece| piece.form == Form::Distinct && piece.scope.len() > 2);
        while let Some(house) = all().max_by_key(|house| inside(house, &left)).filter(|house| inside(house, &left) > 1)
        {
            left.retain(|cell| !house.scope.contains(cell));
            houses += 1;
        }
        houses + left.len()
    }

    fn add_tally(
        &mut self,
        terms: &mut Terms,
        restater: &mut Restater,
        cells: Vec<usize>,
        name: String,
        readers: &[usize],
    ) {
        let (grid, source) = (&self.program.grid, readers[0]);
        let sizes = (self.layers.len(), self.unknowns.len(), self.list.len());
        let values: Rc<[i64]> = (0..=cells.len().min(LEAF_VALUES - 1) as i64).collect();
        let marked = if 2 * cells.len() > grid.area() as usize { &[] } else { &cells[..] };
        let marked = Vec::from_iter(marked.iter().flat_map(|&cell| self.unknowns[cell].cells.clone()));
        let (mut counts, mut numbers) = (Vec::new(), Vec::new());
        for (bit, digit) in (0..).zip(grid.lowest..=grid.highest) {
            let (leaf, layer) = (terms.new_leaf(values.clone(), Origin::Chosen(None)), self.layers.len());
            let name = format!("number of {}s in {name}", grid.symbol(digit));
            let kind = LayerKind::Number(NumberSet::Listed(values[..].into()));
            self.layers.push(Layer::new(name.clone(), kind, Source::Find(name.into(), 0)));
            self.unknowns.push(Unknown { layer, place: Place::Whole, values: values.clone(), cells: marked.clone() });
            self.leaves.push(leaf);
            let holding = Vec::from_iter(cells.iter().map(|&cell| terms.is(self.leaves[cell], 1 << bit)));
            let (number, found) = (terms.number_of(leaf), terms.count(holding));
            let test = terms.equal(number, found);
            counts.push((self.unknowns.len() - 1, self.add_piece(terms, source, test)));
            restater.counts.insert((cells.clone(), bit), number);
            numbers.push((number, 1));
        }
        let test = terms.total_within(numbers, cells.len() as i64, cells.len() as i64);
        let (total, mut clues) = (self.add_piece(terms, source, test), Vec::new());
        restater.done.clear();
        for &reader in readers {
            let Requirement { guard, test, .. } = self.contents[reader].requirements[0];
            let [guard, test] = [guard, test].map(|test| restater.test(terms, test));
            let test = terms.implies(guard, test);
            let read = terms.chosen_under([test]);
            if !read.is_empty()
                && read.iter().all(|leaf| !restater.cells.contains_key(leaf) && self.leaves.contains(leaf))
            {
                clues.push(self.add_piece(terms, reader, test));
            }
        }
        if clues.is_empty() {
            // The clues mind more than the counts, so nothing would follow from those.
            restater.counts.retain(|counted, _| counted.0 != cells);
            self.layers.truncate(sizes.0);
            self.unknowns.truncate(sizes.1);
            self.leaves.truncate(sizes.1);
            self.list.truncate(sizes.2);
            self.contents.truncate(sizes.2);
        } else {
            self.tallies.push(Tally { cells, name, counts, total, clues });
        }
    }

    /// Adds a piece that goes by the name of another, and gives its index.
    fn add_piece(&mut self, terms: &Terms, like: usize, test: Truth) -> usize {
        let read = terms.chosen_under([test]);
        let scope =
            sorted(&Vec::from_iter(read.iter().filter_map(|leaf| self.leaves.iter().position(|own| own == leaf))));
        let requirements = vec![Requirement { guard: Truth::TRUE, test, ..self.contents[like].requirements[0] }];
        self.list.push(Piece { scope, ..self.list[like].clone() });
        self.contents.push(Content { requirements, ..Content::default() });
        self.list.len() - 1
    }
}

/// Puts counts in the place of the terms that they stand for, and leaves the rest as it is.
#[derive(Default)]
struct Restater {
    /// The unknown of each digit of the grid that has all the digits and no more.
    cells: FxHashMap<Leaf, usize>,
    counts: FxHashMap<Occurrence, Num>,
    done: FxHashMap<Id, Truth>,
}

impl Restater {
    /// What the node says is absent, or what it counts.
    fn occurrences(&self, terms: &Terms, id: Id) -> Vec<Occurrence> {
        let found = match terms.node(id) {
            Node::And(tests) => Vec::from_iter(self.absence(terms, tests)),
            Node::Linear(_, parts) => self.counted(terms, parts).into_iter().map(|(_, found)| found).collect(),
            Node::Is(leaf, _) | Node::Leaf(leaf) | Node::Map(leaf, _) => self.variety(terms, *leaf).unwrap_or_default(),
            _ => Vec::new(),
        };
        found.into_iter().filter(|found| found.0.len() >= FEWEST_CELLS).collect()
    }

    /// If the leaf is how many different digits some cells hold: each digit that they may hold.
    fn variety(&self, terms: &Terms, leaf: Leaf) -> Option<Vec<Occurrence>> {
        let Origin::Holding(id) = terms.origin(leaf) else { return None };
        let Node::Variety(numbers) = terms.node(*id) else { return None };
        let cells = numbers.iter().map(|&number| self.cells.get(&terms.as_leaf(number)?));
        let (cells, digits) = (sorted(cells.collect::<Option<Vec<_>>>()?), terms.values(terms.as_leaf(numbers[0])?));
        Some((0..digits.len() as u32).map(|bit| (cells.clone(), bit)).collect())
    }

    /// Such a leaf, as the number of counts that are not 0.
    fn restated_variety(&self, terms: &mut Terms, leaf: Leaf) -> Option<Num> {
        let counts = self.variety(terms, leaf)?.into_iter().map(|found| self.counts.get(&found).copied());
        let occurs = counts.map(|count| Some(!terms.within(count?, 0, 0))).collect::<Option<Vec<_>>>()?;
        Some(terms.count(occurs))
    }

    /// If the tests say just that some cells lack one digit.
    fn absence(&self, terms: &Terms, tests: &[Truth]) -> Option<Occurrence> {
        let lacked = |&test: &Truth| {
            let (leaf, mask) = terms.as_mask(test)?;
            Some((*self.cells.get(&leaf)?, terms.full_mask(leaf) & !mask))
        };
        let (cells, masks): (Vec<usize>, Vec<u64>) = tests.iter().map(lacked).collect::<Option<_>>()?;
        masks.iter().all(|&mask| mask == masks[0] && mask.is_power_of_two()).then(|| (sorted(&cells), masks[0].ilog2()))
    }

    /// The cell and the bit, if the node is 1 for that bit and otherwise 0.
    fn indicator(&self, terms: &Terms, id: Id) -> Option<(usize, u32)> {
        let Node::Map(leaf, table) = terms.node(id) else { return None };
        let is_one = table.iter().filter(|&&number| number != 0).eq(&[1]);
        Some((*self.cells.get(leaf).filter(|_| is_one)?, table.iter().position(|&number| number == 1)? as u32))
    }

    /// The counts of one digit that a total contains, each with its factor.
    fn counted(&self, terms: &Terms, parts: &[(Id, i64)]) -> Vec<(i64, Occurrence)> {
        let mut groups = IndexMap::<(i64, u32), Vec<usize>>::new();
        for (factor, (cell, bit)) in parts.iter().filter_map(|part| Some((part.1, self.indicator(terms, part.0)?))) {
            groups.entry((factor, bit)).or_default().push(cell);
        }
        groups.into_iter().map(|((factor, bit), cells)| (factor, (sorted(&cells), bit))).collect()
    }

    fn test(&mut self, terms: &mut Terms, test: Truth) -> Truth {
        let plain = self.done.get(&test.id()).copied().unwrap_or_else(|| match terms.node(test.id()).clone() {
            Node::And(tests) => match self.absence(terms, &tests).and_then(|absent| self.counts.get(&absent)) {
                Some(&count) => terms.within(count, 0, 0),
                None => {
                    let tests = Vec::from_iter(tests.iter().map(|&inner| self.test(terms, inner)));
                    terms.all(tests)
                }
            },
            Node::Within(id, min, max) => {
                let number = self.number(terms, Num::Open(id));
                terms.within(number, min, max)
            }
            Node::Is(leaf, mask) if let Some(variety) = self.restated_variety(terms, leaf) => {
                // A node's mask lacks the first bit, so the shorter side may be the other.
                let is_denied = 2 * mask.count_ones() as usize > terms.values(leaf).len();
                let bits = ninefold_engine::bits(if is_denied { terms.full_mask(leaf) & !mask } else { mask });
                let values = Vec::from_iter(bits.map(|bit| terms.values(leaf)[bit as usize]));
                let ways = Vec::from_iter(values.into_iter().map(|value| terms.within(variety, value, value)));
                terms.any(ways).negated_if(is_denied)
            }
            _ => test.negated_if(test.is_negated()),
        });
        self.done.insert(test.id(), plain);
        plain.negated_if(test.is_negated())
    }

    fn number(&mut self, terms: &mut Terms, number: Num) -> Num {
        let Num::Open(id) = number else { return number };
        match terms.node(id).clone() {
            Node::Linear(constant, parts) => {
                let mut counted = self.counted(terms, &parts);
                counted.retain(|(_, found)| self.counts.contains_key(found));
                let mut multiples = Vec::from_iter(counted.iter().map(|(factor, found)| (self.counts[found], *factor)));
                for &(part, factor) in parts.iter() {
                    let bit = self.indicator(terms, part).map(|it| it.1);
                    if !counted.iter().any(|(own, found)| (*own, Some(found.1)) == (factor, bit)) {
                        multiples.push((self.number(terms, Num::Open(part)), factor));
                    }
                }
                terms.linear(multiples.into_iter().chain([(Num::Known(constant), 1)]))
            }
            Node::Leaf(leaf) => self.restated_variety(terms, leaf).unwrap_or(number),
            // Deeper cases are left, so that the work stays in proportion to the term.
            Node::Select(cases) => {
                let cases = cases.iter().map(|&(guard, value)| (self.test(terms, guard), value)).collect();
                terms.select(cases)
            }
            _ => number,
        }
    }
}
