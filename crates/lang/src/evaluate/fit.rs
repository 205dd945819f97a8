//! Empty cells that no digit fits.
//!
//! A 7 and a 3 on a thermometer, with a gap between them, break no single comparison. So the turns of one `require` are
//! also judged together, by narrowing each empty cell to the digits that those of one or two empty cells allow.

use super::complaints::Pending;
use crate::run::{Interpreter, Provenance};
use crate::term::{Leaf, Terms, Truth};
use crate::{Breach, Wordings};
use indexmap::IndexMap;
use ninefold_engine::{Mask, bits};
use ninefold_syntax::program::Cell;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cell::LazyCell;

/// Adds a breach for each statement that leaves a cell no digit, unless its clue has a complaint already.
pub(super) fn add_misfits(run: &mut Interpreter, pending: &[Pending], breaches: &mut Vec<Breach>) {
    let program = run.program;
    let empty =
        (0..).map(Cell).zip(&run.layers.digits).filter_map(|(cell, &digit)| Some((run.terms.as_leaf(digit)?, cell)));
    let empty: FxHashMap<Leaf, Cell> = empty.collect();
    let mut statements = IndexMap::<Provenance, Vec<&Pending>, FxBuildHasher>::default();
    for turn in pending {
        turn.requirement
            .provenance
            .into_iter()
            .for_each(|provenance| statements.entry(provenance).or_default().push(turn));
    }
    let mut broken: FxHashSet<usize> = breaches.iter().filter_map(|breach| breach.clue).collect();
    let wordings = LazyCell::new(|| Wordings::of(program));
    for (provenance, turns) in statements {
        if !broken.contains(&provenance.clue)
            && let Some((cell, cells)) = Narrowing::new(&mut run.terms, &empty, &turns).misfit(&mut run.terms)
        {
            let mut message = format!("no digit fits in {}", program.grid.name(cell));
            let rule = Provenance::rule_name(program, provenance.rule);
            if let Some(wording) = wordings.quote(&rule, Some(provenance.clue)) {
                message = format!("{message}. {}", wording.trim_end_matches('.'));
            }
            breaches.push(Breach { rule, clue: Some(provenance.clue), cells, message });
            broken.insert(provenance.clue);
        }
    }
}

/// The other cell's leaf, the test, and the cells read.
type Pair<'a> = (Leaf, Truth, &'a [Cell]);

struct Narrowing<'a> {
    empty: &'a FxHashMap<Leaf, Cell>,
    /// The tests of one empty cell: its leaf, the digits allowed, and the cells read.
    singles: Vec<(Leaf, Mask, &'a [Cell])>,
    /// For each empty cell, the tests of it and one other.
    pairs: FxHashMap<Leaf, Vec<Pair<'a>>>,
    /// The digits left to each cell that has lost some, and the cells that are to blame.
    left: FxHashMap<Leaf, (Mask, Vec<Cell>)>,
}

impl<'a> Narrowing<'a> {
    fn new(terms: &mut Terms, empty: &'a FxHashMap<Leaf, Cell>, turns: &[&'a Pending]) -> Self {
        let mut this = Self { empty, singles: Vec::new(), pairs: FxHashMap::default(), left: FxHashMap::default() };
        for Pending { requirement, cells } in turns {
            let holds = terms.implies(requirement.guard, requirement.test);
            for test in terms.conjuncts(holds) {
                if let Some((leaf, mask)) = terms.as_mask(test).filter(|single| empty.contains_key(&single.0)) {
                    this.singles.push((leaf, mask, cells));
                } else if let Some((a, b)) = terms.support(test.id()).two()
                    && empty.contains_key(&a)
                    && empty.contains_key(&b)
                {
                    this.pairs.entry(a).or_default().push((b, test, cells));
                    this.pairs.entry(b).or_default().push((a, test, cells));
                }
            }
        }
        this
    }

    /// A cell with no digit left, and it with the cells that are to blame.
    fn misfit(mut self, terms: &mut Terms) -> Option<(Cell, Vec<Cell>)> {
        let singles = self.singles.iter().map(|&(leaf, mask, cells)| (leaf, mask, cells.to_vec()));
        let mut due: std::collections::VecDeque<_> = singles.collect();
        while let Some((leaf, allowed, cause)) = due.pop_front() {
            let (left, blamed) = self.left.entry(leaf).or_insert_with(|| (terms.full_mask(leaf), Vec::new()));
            if *left & !allowed == 0 {
                continue;
            }
            *left &= allowed;
            blamed.extend(cause.into_iter().chain([self.empty[&leaf]]));
            blamed.sort_unstable();
            blamed.dedup();
            if *left == 0 {
                return Some((self.empty[&leaf], blamed.clone()));
            }
            for &(other, test, cells) in self.pairs.get(&leaf).into_iter().flatten() {
                let allowed = partners(terms, test, leaf, *left, other);
                if allowed != terms.full_mask(other) {
                    due.push_back((other, allowed, [&blamed[..], cells].concat()));
                }
            }
        }
        None
    }
}

/// The bits of `other` that pass a test of two leaves with some bit of `leaf` that is `left`.
fn partners(terms: &mut Terms, test: Truth, leaf: Leaf, left: Mask, other: Leaf) -> Mask {
    let Some(table) = terms.tabulate(terms.support(test.id()), [test.id()]) else { return Mask::MAX };
    let (holds, own, others) = (table.truths(test), terms.values(leaf).len(), terms.values(other).len());
    let row = |bit: usize, partner: usize| if leaf < other { bit * others + partner } else { partner * own + bit };
    let fits = |&partner: &usize| bits(left).any(|bit| holds(row(bit as usize, partner)));
    (0..others).filter(fits).fold(0, |mask, partner| mask | 1 << partner)
}
