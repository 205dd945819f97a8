//! The puzzle's houses and clues as totals, which the engine can weigh against each other.

use super::houses::Houses;
use crate::citation::Line;
use crate::fact::{self, Fact};
use indexmap::IndexMap;
use ninefold_engine::{Constraint, Lit, Lookup, Mask, Model, Term, Values, Var, bits};
use ninefold_lang::{Pieces, Summand, Total};
use std::sync::Arc;

/// With more summands than this, counting would take too long.
const MOST_SUMMANDS: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Clue,
    /// All the digits of a house, or their values.
    Whole,
    /// How often this number occurs in a house, or in a clue that keeps numbers apart.
    Digit(i64),
}

pub struct Entry {
    pub piece: usize,
    pub kind: Kind,
    /// If it is about a row, a column or a box.
    pub line: Option<Line>,
    pub conditions: Vec<Fact>,
    /// A block, and a number for each of its states.
    pub summands: Vec<(usize, Arc<[i64]>)>,
    pub min: i64,
    pub max: i64,
}

/// Unknowns that count together, such as a digit and its doubler. Its states go through their bits, the last fastest.
pub struct Block {
    pub unknowns: Vec<usize>,
    sizes: Vec<usize>,
}

impl Block {
    pub fn states(&self) -> std::ops::Range<usize> {
        0..self.sizes.iter().product()
    }

    /// The bit of the unknown at this position.
    pub fn bit(&self, position: usize, state: usize) -> usize {
        state / self.sizes[position + 1..].iter().product::<usize>() % self.sizes[position]
    }

    /// The states that the domains allow.
    pub fn live(&self, domains: &[Mask]) -> Mask {
        let is_live =
            |&state: &usize| (0..).zip(&self.unknowns).all(|(at, &it)| domains[it] >> self.bit(at, state) & 1 == 1);
        if let [only] = self.unknowns[..] {
            domains[only]
        } else {
            self.states().filter(is_live).map(|it| 1 << it).sum()
        }
    }
}

#[derive(Default)]
pub struct Ledger {
    pub blocks: Vec<Block>,
    pub entries: Vec<Entry>,
}

impl Ledger {
    /// It is empty unless some clue has a total worth counting.
    pub fn new(pieces: &Pieces, houses: &Houses, totals: &[Vec<Total>]) -> Self {
        let size = |unknown: &usize| pieces.unknowns[*unknown].values.len();
        let clues = || totals.iter().enumerate().flat_map(|(piece, own)| own.iter().map(move |total| (piece, total)));
        let summands = || clues().flat_map(|clue| &clue.1.summands);
        let has_digits = |total: &Total| total.summands.iter().filter(|it| size(&it.unknowns[0]) > 2).count() > 1;
        if clues().filter(|clue| has_digits(clue.1)).count() < 2 || summands().count() > MOST_SUMMANDS {
            return Self::default();
        }
        let mut mates = Vec::from_iter((0..pieces.unknowns.len()).map(|unknown| vec![unknown]));
        for Summand { unknowns, .. } in summands().filter(|summand| summand.unknowns.len() > 1) {
            let joined = crate::sorted(unknowns.iter().flat_map(|&unknown| mates[unknown].clone()));
            let is_one_cell = joined.iter().all(|&it| pieces.unknowns[it].place == pieces.unknowns[joined[0]].place);
            if is_one_cell && joined.iter().map(size).product::<usize>() <= Mask::BITS as usize {
                joined.iter().for_each(|&unknown| mates[unknown] = joined.clone());
            }
        }
        let (mut blocks, mut entries) = (IndexMap::<usize, Block>::new(), Vec::new());
        let mut place = |Summand { unknowns, numbers }: &Summand| {
            let own = &mates[unknowns[0]];
            let positions: Vec<usize> = unknowns.iter().map(|it| own.binary_search(it).ok()).collect::<Option<_>>()?;
            let entry = blocks.entry(own[0]);
            let index = entry.index();
            let block = entry.or_insert_with(|| Block { unknowns: own.clone(), sizes: own.iter().map(size).collect() });
            let row = |state| positions.iter().fold(0, |row, &at| row * block.sizes[at] + block.bit(at, state));
            Some((index, block.states().map(|state| numbers[row(state)]).collect::<Arc<[i64]>>()))
        };
        for (piece, Total { conditions, summands, min, max, value }) in clues() {
            let (kind, conditions) =
                (value.map_or(Kind::Clue, Kind::Digit), conditions.iter().map(|it| Fact::new(it.0, it.1)));
            let entry = |summands| Entry {
                piece,
                kind,
                line: None,
                conditions: conditions.collect(),
                summands,
                min: *min,
                max: *max,
            };
            entries.extend(summands.iter().map(&mut place).collect::<Option<_>>().map(entry));
        }
        // A house has a known total of whatever the clues mostly add up.
        let mut tables = IndexMap::<&[i64], usize>::new();
        let is_value = |it: &&Summand| {
            it.unknowns.len() == 1 && it.numbers.iter().all(|&n| n >= 0) && it.numbers.iter().any(|&n| n > 1)
        };
        summands().filter(is_value).for_each(|summand| *tables.entry(&summand.numbers).or_default() += 1);
        let usual = tables.into_iter().max_by_key(|table| table.1).map(|table| table.0);
        for house in houses.list.iter().filter(|house| house.cells.len() > 2) {
            let values = &pieces.unknowns[house.cells[0]].values;
            let mut add = |kind, numbers: &[i64], min, max| {
                let summand = |&cell: &usize| {
                    let numbers = (0..size(&cell)).map(|bit| numbers.get(bit).copied().unwrap_or(0));
                    place(&Summand { unknowns: vec![cell], numbers: numbers.collect() })
                };
                let entry = |summands| Entry {
                    piece: house.piece,
                    kind,
                    line: house.kind(),
                    conditions: Vec::new(),
                    summands,
                    min,
                    max,
                };
                entries.extend(house.cells.iter().map(summand).collect::<Option<_>>().map(entry));
            };
            for bit in
                bits(!fact::blank(pieces, house.cells[0])).map(|bit| bit as usize).take_while(|&bit| bit < values.len())
            {
                let ones = Vec::from_iter((0..values.len()).map(|own| i64::from(own == bit)));
                add(Kind::Digit(values[bit]), &ones, i64::from(house.needs != 0), 1);
            }
            if house.needs != 0 {
                let numbers = usual.filter(|usual| usual.len() == values.len()).unwrap_or(values);
                add(Kind::Whole, numbers, numbers.iter().sum(), numbers.iter().sum());
            }
        }
        Self { blocks: blocks.into_values().collect(), entries }
    }

    /// For each variable of a [`model`](Self::model), its domain.
    pub fn domains(&self, domains: &[Mask]) -> Vec<Mask> {
        std::iter::once(1).chain(self.blocks.iter().map(|block| block.live(domains))).collect()
    }

    /// A variable for each block, and a constraint for each of the entries that it also gives: those that apply and are admitted.
    pub fn model(&self, domains: &[Mask], admits: &dyn Fn(&Entry) -> bool) -> (Model, Vec<Var>, Vec<&Entry>) {
        let mut model = Model::default();
        let vars = Vec::from_iter(self.blocks.iter().map(|block| model.new_var(block.live(domains))));
        let applies =
            |entry: &&Entry| admits(entry) && entry.conditions.iter().all(|it| domains[it.unknown] & !it.mask == 0);
        let entries = Vec::from_iter(self.entries.iter().filter(applies));
        for entry in &entries {
            let counts = |(block, numbers): &&(usize, Arc<[i64]>)| {
                bits(model.domain(vars[*block])).any(|it| numbers[it as usize] != 0)
            };
            let term = |(block, numbers): &(usize, Arc<[i64]>)| Term {
                when: Lit::TRUE,
                value: Lookup { var: vars[*block], values: Values::Table(numbers.clone()) },
            };
            let terms = entry.summands.iter().filter(counts).map(term).collect();
            model.post(Lit::TRUE, Constraint::Sum { terms, min: entry.min, max: entry.max });
        }
        (model, vars, entries)
    }
}
