//! A beam that may turn in every cell.

use crate::run::interruption::{Run, no_value};
use crate::run::value::{List, Map};
use crate::run::{Interpreter, Value};
use crate::term::{Space, Truth};
use ninefold_syntax::program::{Cell, Direction};
use std::collections::{BTreeMap, btree_map};

/// The beam as it enters a cell.
type Entry = (Cell, Direction);

impl Interpreter<'_> {
    pub(super) fn trace(&mut self, start: Cell, heading: Direction, turns: &Value) -> Run<Value> {
        let Value::Map(turns) = turns else { return Err(no_value("a map is needed here, but there is none")) };
        // Every entry that the beam may make, with the entries that may follow it. At most one of them does.
        let mut moves: BTreeMap<Entry, Vec<(Truth, Entry)>> = BTreeMap::new();
        let mut open = vec![(start, heading)];
        let grid = self.grid;
        while let Some(entry) = open.pop() {
            if let btree_map::Entry::Vacant(place) = moves.entry(entry) {
                let onward = |(guard, way): (Truth, Direction)| {
                    Some((guard, (grid.shift(entry.0, way.down.into(), way.right.into())?, way)))
                };
                let next: Vec<_> = self.exits(turns, entry)?.into_iter().filter_map(onward).collect();
                open.extend(next.iter().map(|step| step.1));
                place.insert(next);
            }
        }
        if moves.values().flatten().all(|step| step.0 == Truth::TRUE) {
            return Ok(Value::list_of(moves.keys().map(|entry| entry.0)));
        }
        Ok(self.unknown_beam((start, heading), &moves).into())
    }

    /// The ways in which the beam may leave a cell.
    fn exits(&mut self, turns: &Map, (cell, heading): Entry) -> Run<Vec<(Truth, Direction)>> {
        let mut exits = Vec::new();
        let mut turned = Vec::new();
        for (guard, by_heading) in self.cases_under(turns, &cell.into(), Truth::TRUE)? {
            if let Value::Map(by_heading) = by_heading {
                for (guard, exit) in self.cases_under(&by_heading, &heading.into(), guard)? {
                    turned.push(guard);
                    exits.extend(exit.direction().ok().map(|way| (guard, way)));
                }
            }
        }
        exits.push((!self.terms.any(turned), heading));
        exits.retain(|exit| exit.0 != Truth::FALSE);
        Ok(exits)
    }

    /// Each case of what the map has under `key`, as far as `condition` holds.
    fn cases_under(&mut self, map: &Map, key: &Value, condition: Truth) -> Run<Vec<(Truth, Value)>> {
        let matches = self.matches_of(&map.keys, key)?;
        let mut cases = Vec::new();
        for (found, value) in self.first_among(&matches).0.into_iter().zip(&map.values) {
            let guard = self.terms.and(condition, found);
            match value {
                _ if guard == Truth::FALSE => {}
                Value::Choice(inner) => cases.extend(inner.iter().map(|(g, v)| (self.terms.and(guard, *g), v.clone()))),
                _ => cases.push((guard, value.clone())),
            }
        }
        Ok(cases)
    }

    /// An entry is made just if it is the first or follows one that is made. That alone would allow rounds that the
    /// beam never reaches; no step links those to the rest, so the entries must also be connected.
    fn unknown_beam(&mut self, first: Entry, moves: &BTreeMap<Entry, Vec<(Truth, Entry)>>) -> List {
        let entries: Vec<Entry> = moves.keys().copied().collect();
        let mut flag = |&entry: &Entry| if entry == first { Truth::TRUE } else { self.terms.new_flag(Some(entry.0)) };
        let made: Vec<Truth> = entries.iter().map(&mut flag).collect();
        let mut ways_in = vec![Vec::new(); entries.len()];
        let mut edges = Vec::new();
        for (from, steps) in moves.values().enumerate() {
            for &(guard, entry) in steps {
                let to = entries.partition_point(|&other| other < entry);
                let taken = self.terms.and(made[from], guard);
                self.define(taken, made[to]);
                if from != to {
                    ways_in[to].push(taken);
                    edges.push((from.min(to) as u32, from.max(to) as u32, guard));
                }
            }
        }
        for ((&entry, &made), ways) in entries.iter().zip(&made).zip(ways_in) {
            if entry != first {
                let reached = self.terms.any(ways);
                self.define(made, reached);
            }
        }
        edges.sort_unstable();
        let cells: Vec<Cell> = entries.iter().map(|entry| entry.0).collect();
        let beam = made.iter().copied().zip(cells.iter().map(|&cell| cell.into())).collect();
        let space = self.terms.add_space(Space { cells, present: made, edges, labels: Vec::new(), is_division: false });
        let connected = self.terms.connected(space);
        self.define(Truth::TRUE, connected);
        beam
    }
}
