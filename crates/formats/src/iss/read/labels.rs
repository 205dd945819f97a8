//! Clues on the `CC` cells, which hold the labels of chaos regions.
//!
//! ISS numbers the regions by a heuristic of its search, and Ninefold in reading order. So a clue means the same in
//! both only if no renaming of the labels changes whether it holds.

use super::setup::Setup;
use crate::grid::Frame;
use crate::puzzle::{Clue, Value};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// How many moves of one automaton are tried before it counts as reading the numbers.
const MOST_STEPS: usize = 5_000_000;

pub struct Labels<'a> {
    /// Where the `CC` cells lie. It has the grid's shape.
    frame: Frame,
    setup: &'a Setup,
    /// The labels in use.
    names: Range<i64>,
    definitions: &'a [(String, Value)],
}

impl<'a> Labels<'a> {
    /// `None` if the puzzle has no chaos regions.
    pub fn of(setup: &'a Setup, definitions: &'a [(String, Value)]) -> Option<Self> {
        let regions = setup.puzzle.grid.area() as i64 / i64::from(setup.region_size());
        let names = setup.lowest()..setup.lowest() + regions;
        Some(Labels { frame: setup.group("CC")?.frame, setup, names, definitions })
    }

    /// Takes out of a clue what reads the labels as numbers, and says whether there was any. The rest is restated on
    /// the regions themselves where the library can.
    pub fn strip_numbers(&self, clue: &mut Clue) -> bool {
        if let Clue::Call("pencil_marks", arguments) = clue
            && let [Value::Map(marks)] = &mut arguments[..]
        {
            return marks.extract_if(.., |(cell, _)| self.frame.contains(*cell)).count() > 0;
        }
        let mut reads_numbers = false;
        clue.for_each_call(&mut |rule, arguments| {
            self.restate(rule, arguments);
            reads_numbers = reads_numbers || !self.survives_renaming(rule, arguments);
        });
        if reads_numbers {
            *clue = Clue::NOTHING;
        }
        reads_numbers
    }

    fn restate(&self, rule: &mut &'static str, arguments: &mut [Value]) {
        let restated = match *rule {
            "all_equal" => "same_region",
            "no_repeats" => "different_regions",
            "distinct_counter" => "region_counter",
            _ => return,
        };
        let Some(Value::List(cells)) = arguments.last_mut() else { return };
        let on_grid = |value: &Value| match value {
            Value::Cell(cell) => self.frame.inner(*cell).map(Value::Cell),
            _ => None,
        };
        if let Some(grid_cells) = cells.iter().map(on_grid).collect() {
            (*rule, *cells) = (restated, grid_cells);
        }
    }

    fn survives_renaming(&self, rule: &str, arguments: &mut [Value]) -> bool {
        let (mut labels, mut others) = (0, 0);
        let mut count = |cell: &mut _| *if self.frame.contains(*cell) { &mut labels } else { &mut others } += 1;
        arguments.iter_mut().for_each(|argument| argument.for_each_cell(&mut count));
        // These two give all renamings.
        let Range { start, end } = self.names;
        let swap = |label| if label < start + 2 && end > start + 1 { 2 * start + 1 - label } else { label };
        let rotate = |label| if label + 1 == end { start } else { label + 1 };
        let renamings: [&dyn Fn(i64) -> i64; 2] = [&swap, &rotate];
        match (rule, &*arguments) {
            _ if labels == 0 => true,
            ("palindrome" | "same_digits" | "cage", [_]) => others == 0,
            ("pair_table" | "all_pairs_table", [_, table]) if others == 0 => {
                let mut pairs = BTreeSet::from_iter(self.items(table).iter().map(|pair| self.numbers(pair)));
                pairs.retain(|pair| pair.iter().all(|label| self.names.contains(label)));
                pairs.iter().all(|pair| renamings.iter().all(|new| pairs.contains(&vec![new(pair[0]), new(pair[1])])))
            }
            ("state_machine" | "segmented_state_machine", [cells, starts, ends, moves]) => {
                let mut machine =
                    Machine { starts: self.numbers(starts), ends: self.numbers(ends), moves: BTreeMap::new() };
                for step in self.items(moves).iter().map(|step| self.numbers(step)) {
                    step[2..].iter().for_each(|&read| machine.moves.entry((step[0], read)).or_default().push(step[1]));
                }
                renamings.iter().all(|rename| machine.judges_alike(&self.readings(cells, rename)))
            }
            _ => false,
        }
    }

    /// For each place that a machine reads, what may stand there, and what that is after the renaming.
    fn readings(&self, cells: &Value, rename: &dyn Fn(i64) -> i64) -> Vec<Vec<[i64; 2]>> {
        let digits = &self.setup.puzzle.digits;
        let read = |(index, item): (usize, &Value)| match item {
            Value::List(_) => {
                let gap = (index > 0).then(|| vec![[digits.end() + 1; 2]]);
                gap.into_iter().chain(self.readings(item, rename)).collect()
            }
            Value::Cell(cell) if self.frame.contains(*cell) => {
                vec![self.names.clone().map(|label| [label, rename(label)]).collect()]
            }
            _ => vec![digits.clone().map(|digit| [digit; 2]).collect()],
        };
        self.items(cells).iter().enumerate().flat_map(read).collect()
    }

    fn items<'v>(&'v self, list: &'v Value) -> &'v [Value] {
        match list {
            Value::List(items) => items,
            Value::Named(_, value) => self.items(value),
            Value::Name(name) => self.definitions.iter().find(|it| it.0 == *name).map_or(&[], |it| self.items(&it.1)),
            _ => &[],
        }
    }

    fn numbers(&self, list: &Value) -> Vec<i64> {
        let number = |item: &Value| if let Value::Int(number) = *item { Some(number) } else { None };
        self.items(list).iter().filter_map(number).collect()
    }
}

struct Machine {
    starts: Vec<i64>,
    ends: Vec<i64>,
    /// From a state and what is read, to the next states.
    moves: BTreeMap<(i64, i64), Vec<i64>>,
}

impl Machine {
    /// Runs it on every input and on that input's renaming, side by side.
    fn judges_alike(&self, readings: &[Vec<[i64; 2]>]) -> bool {
        let start = BTreeSet::from_iter(self.starts.iter().copied());
        let (mut runs, mut steps) = (BTreeSet::from([[start.clone(), start]]), 0);
        let after = |states: &BTreeSet<i64>, read| {
            states.iter().filter_map(|&state| self.moves.get(&(state, read))).flatten().copied().collect()
        };
        for choices in readings {
            steps += choices.len() * runs.iter().map(|[a, b]| 1 + a.len() + b.len()).sum::<usize>();
            if steps > MOST_STEPS {
                return false;
            }
            let next = runs.iter().flat_map(|[a, b]| choices.iter().map(|read| [after(a, read[0]), after(b, read[1])]));
            runs = next.collect();
        }
        let accepts = |states: &BTreeSet<i64>| self.ends.iter().any(|end| states.contains(end));
        runs.iter().all(|[a, b]| accepts(a) == accepts(b))
    }
}
