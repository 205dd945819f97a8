//! What the constraints say of the shares: rows, each a weighted total with bounds.

use super::shares::Blocks;
use crate::lists::Lists;
use crate::{Constraint, Lit, Mask, Var, bits};
use std::ops::Range;

/// With larger numbers, weights of the precision that we find would prove nothing.
const LARGEST_NUMBER: i64 = 1 << 16;

/// The part of a row that lies in one block.
#[derive(Clone, Debug)]
pub struct Segment {
    pub block: usize,
    /// In [`Rows::entries`].
    pub entries: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// In [`Rows::segments`].
    pub segments: Range<usize>,
    /// Both are within what the entries can make.
    pub min: i64,
    pub max: i64,
    pub source: Source,
}

/// What a row of the linear model states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// An index into the model's constraints.
    pub constraint: usize,
    /// If that keeps values apart, the one that this row counts.
    pub bit: Option<u32>,
}

/// A linear model of the blocks that are open and that some row speaks of. A *column* is a state of one of them.
#[derive(Default)]
pub struct Rows {
    pub list: Vec<Row>,
    pub segments: Vec<Segment>,
    /// A column and its coefficient, which is not 0.
    pub entries: Vec<(u32, i32)>,
    /// The columns of each block.
    pub blocks: Vec<Range<usize>>,
    /// For each column, the literals that together say that it is the block's state.
    pub columns: Lists<Lit>,
    /// Whether any row is more than a limit on one value. Without such, counting sees little that propagation misses.
    pub has_sums: bool,
    /// What it took to make them.
    pub work: usize,
}

/// A total of numbers that each depend on the state of one block.
#[derive(Default)]
struct Total {
    constant: i64,
    /// A block, and the number for each of its states.
    parts: Vec<(usize, Vec<i64>)>,
}

impl Total {
    /// Adds `number` of the bit of `var`, where the gate holds. Gives nothing if that depends on two blocks.
    fn add(&mut self, blocks: &Blocks, gate: Lit, var: Var, number: impl Fn(u32) -> i64) -> Option<()> {
        let at =
            |state| if gate.mask >> blocks.bit(gate.var, state) & 1 != 0 { number(blocks.bit(var, state)) } else { 0 };
        match blocks.of_all(&[gate.var, var])[..] {
            [] => self.constant += at(0),
            [block] => {
                let index = self.parts.iter().position(|part| part.0 == block).unwrap_or_else(|| {
                    self.parts.push((block, vec![0; blocks.states(block).len()]));
                    self.parts.len() - 1
                });
                self.parts[index].1.iter_mut().enumerate().for_each(|(state, total)| *total += at(state));
            }
            _ => return None,
        }
        Some(())
    }

    fn of_members(blocks: &Blocks, members: &[(Lit, Var)], bit: u32) -> Self {
        let mut total = Self::default();
        // A member that is left out only makes an upper bound weaker.
        members.iter().for_each(|&(gate, var)| _ = total.add(blocks, gate, var, |own| i64::from(own == bit)));
        total
    }
}

struct Builder<'a> {
    rows: Rows,
    blocks: &'a Blocks,
    /// For each of `blocks`, its place among those of the rows.
    places: Vec<Option<usize>>,
    /// That of the next row.
    source: Source,
}

impl Builder<'_> {
    fn add(&mut self, total: Total, min: i64, max: i64) {
        let extremes =
            |numbers: &[i64]| numbers.iter().fold((i64::MAX, i64::MIN), |(low, high), &n| (low.min(n), high.max(n)));
        let (least, most) =
            total.parts.iter().map(|part| extremes(&part.1)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let (min, max) = (min.saturating_sub(total.constant).max(least), max.saturating_sub(total.constant).min(most));
        let is_large = total.parts.iter().flat_map(|part| &part.1).any(|number| number.abs() > LARGEST_NUMBER);
        if (min, max) == (least, most) || min > max || is_large {
            return;
        }
        let first = self.rows.segments.len();
        for (block, numbers) in total.parts.into_iter().filter(|part| part.1.iter().any(|&number| number != 0)) {
            let (block, start) = (self.place(block), self.rows.entries.len());
            let entries = self.rows.blocks[block].clone().zip(numbers).filter(|entry| entry.1 != 0);
            self.rows.entries.extend(entries.map(|(column, number)| (column as u32, number as i32)));
            self.rows.segments.push(Segment { block, entries: start..self.rows.entries.len() });
        }
        self.rows.list.push(Row { segments: first..self.rows.segments.len(), min, max, source: self.source });
    }

    fn place(&mut self, block: usize) -> usize {
        *self.places[block].get_or_insert_with(|| {
            let first = self.rows.columns.len();
            self.blocks.states(block).for_each(|state| self.rows.columns.push(self.blocks.literals(block, state)));
            self.rows.blocks.push(first..self.rows.columns.len());
            self.rows.blocks.len() - 1
        })
    }

    /// Each value occurs at most once, and those that are `required` just once.
    fn add_distinct(&mut self, members: &[(Lit, Var)], values: Mask, required: Mask) {
        for bit in bits(values) {
            let total = Total::of_members(self.blocks, members, bit);
            self.source.bit = Some(bit);
            self.add(total, (required >> bit & 1) as i64, 1);
        }
    }
}

impl Rows {
    /// The rows of those constraints whose guards the domains make true.
    pub fn new<'a>(domains: &[Mask], constraints: impl Iterator<Item = &'a (Lit, Constraint)> + Clone) -> Self {
        let holds = |guard: Lit| domains[guard.var.index()] & !guard.mask == 0;
        let binding = || constraints.clone().enumerate().filter(|it| holds(it.1.0)).map(|it| (it.0, &it.1.1));
        let blocks = &Blocks::new(domains, &binding().map(|it| it.1).collect::<Vec<_>>());
        let (places, source) = (vec![None; blocks.len()], Source::default());
        let mut builder = Builder { rows: Self::default(), blocks, places, source };
        let union = |members: &[(Lit, Var)]| members.iter().fold(0, |union, member| union | domains[member.1.index()]);
        for (index, constraint) in binding() {
            builder.source = Source { constraint: index, bit: None };
            match constraint {
                Constraint::Distinct(vars) | Constraint::Combinations { vars, .. } => {
                    let members: Vec<_> = vars.iter().map(|&var| (Lit::TRUE, var)).collect();
                    let values = union(&members);
                    let required = match constraint {
                        _ if values.count_ones() as usize == vars.len() => values,
                        Constraint::Combinations { sets, .. } => sets.iter().fold(!0, |shared, set| shared & set),
                        _ => 0,
                    };
                    builder.add_distinct(&members, values, required);
                }
                Constraint::DistinctAmong(members) => builder.add_distinct(members, union(members), 0),
                Constraint::Sum { terms, min, max } => {
                    let mut total = Total::default();
                    if terms
                        .iter()
                        .try_for_each(|it| total.add(blocks, it.when, it.value.var, |bit| it.value.values.at(bit)))
                        .is_some()
                    {
                        let earlier = builder.rows.list.len();
                        builder.add(total, *min, *max);
                        builder.rows.has_sums |= builder.rows.list.len() > earlier;
                    }
                }
                _ => {}
            }
        }
        Self { work: blocks.work + builder.rows.entries.len(), ..builder.rows }
    }

    pub fn entries_of(&self, row: &Row) -> &[(u32, i32)] {
        let segments = &self.segments[row.segments.clone()];
        segments
            .first()
            .zip(segments.last())
            .map_or(&[], |(first, last)| &self.entries[first.entries.start..last.entries.end])
    }

    /// Whether the rows, so weighted, cannot hold on the live columns. It uses whole numbers only.
    ///
    /// A solution has one column of each block, so its weighted total is at most that of each block's best live column.
    /// The rows' bounds say that it is at least something else.
    pub fn is_refuted_by(&self, weights: &[i32], is_live: impl Fn(usize) -> bool) -> bool {
        let (mut gains, mut needed) = (vec![0_i64; self.columns.len()], 0_i128);
        for (row, &weight) in self.list.iter().zip(weights).filter(|entry| *entry.1 != 0) {
            needed += i128::from(weight) * i128::from(if weight > 0 { row.min } else { row.max });
            for &(column, coefficient) in self.entries_of(row) {
                gains[column as usize] += i64::from(weight) * i64::from(coefficient);
            }
        }
        let best =
            |block: &Range<usize>| block.clone().filter(|&column| is_live(column)).map(|column| gains[column]).max();
        self.blocks
            .iter()
            .map(|block| best(block).map(i128::from))
            .sum::<Option<i128>>()
            .is_none_or(|most| most < needed)
    }
}
