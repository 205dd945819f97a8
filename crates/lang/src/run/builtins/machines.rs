//! `matches`, `accepts` and `follows`.

use crate::run::interruption::{Run, no_value, unsupported};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Machine, MachineId, Move, Num, Truth};
use indexmap::IndexSet;
use ninefold_syntax::program::Builtin;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// How many of the latest machines are looked through for one that is written the same.
const MACHINES_REMEMBERED: usize = 32;

impl Interpreter<'_> {
    pub(super) fn run_machine(&mut self, builtin: Builtin, list: &List, description: &[Value]) -> Run<Value> {
        let machine = self.machine(builtin, description)?;
        if let Some(accepts) = self.run_machine_along(list, machine)? {
            return Ok(accepts.into());
        }
        let list = &self.in_order(list)?;
        let numbers = self.numbers_of(list)?;
        let known = |&(guard, number): &(Truth, Num)| match number {
            Num::Known(value) if guard == Truth::TRUE => Some(value),
            _ => None,
        };
        if let Some(word) = numbers.iter().map(known).collect::<Option<Vec<i64>>>() {
            return Ok(Truth::of(self.terms.accepts_known(&word, machine)).into());
        }
        let is_open = numbers.iter().any(|entry| matches!(entry.1, Num::Open(_)));
        if !self.layers.are_given && list.is_certain() && is_open {
            return Ok(self.terms.accepts(numbers.into_iter().map(|entry| entry.1).collect(), machine).into());
        }
        Ok(self.terms.run_machine(numbers, machine).into())
    }

    fn machine(&mut self, builtin: Builtin, description: &[Value]) -> Run<MachineId> {
        let mut latest = self.memo.machines.iter().rev().take(MACHINES_REMEMBERED);
        if let Some(found) = latest.find(|known| identical(&known.0, description)) {
            return Ok(found.1);
        }
        let machine = match builtin {
            Builtin::Matches => from_pattern(&description[0]),
            Builtin::Follows => from_plans(&description[0]),
            _ => from_moves(description),
        };
        let is_certain = description.iter().all(|part| !matches!(part, Value::List(list) if !list.is_certain()));
        if !(machine.is_ok() && is_certain || description.iter().all(Value::is_known)) {
            return Err(unsupported("a state machine cannot depend on the solution", "use `fold` for one that does"));
        }
        let machine = machine?;
        self.charge(machine.size())?;
        let id = self.terms.add_machine(machine);
        self.memo.machines.push((description.to_vec(), id));
        Ok(id)
    }
}

/// Whether two lists of known numbers, texts and lists are the same.
fn identical(a: &[Value], b: &[Value]) -> bool {
    a.len() == b.len()
        && a.iter().zip(b).all(|pair| match pair {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b) || (b.is_certain() && identical(&a.items, &b.items)),
            _ => false,
        })
}

fn from_pattern(pattern: &Value) -> Run<Machine> {
    let Value::Text(pattern) = pattern else { return Err(no_value("a pattern is needed here, but there is none")) };
    let machine = ninefold_syntax::pattern::compile(pattern)
        .map_err(|cause| unsupported(cause, "a pattern looks like \"1[2-5]*(6|7)\""))?;
    let (mut moves, mut reads) = (Vec::new(), Vec::new());
    for (from, steps) in (0..).zip(&machine.moves) {
        for &(mask, to) in steps {
            let first = reads.len();
            reads.extend(ninefold_engine::bits(mask).map(i64::from));
            moves.push(Move { from, to, reads: first..reads.len() });
        }
    }
    Ok(Machine::new(machine.starts, machine.accepts, moves, reads))
}

/// Each plan is a chain of states, with a loop at either end.
fn from_plans(plans: &Value) -> Run<Machine> {
    let (mut starts, mut accepts, mut moves, mut reads) = (Vec::new(), Vec::new(), Vec::new(), Vec::with_capacity(256));
    for plan in &plans.list()?.items {
        let Some(entries @ [_, _, _, ..]) = plan.as_items() else {
            return Err(unsupported("a plan needs at least three entries", "write `[]` for an end with no numbers"));
        };
        let (first, last) = (accepts.len() as u32, (accepts.len() + entries.len() - 2) as u32);
        starts.push(first);
        accepts.extend((first..=last).map(|state| state == last));
        for (state, allowed) in (first..).zip(entries) {
            let start = reads.len();
            for read in allowed.as_items().ok_or_else(|| no_value("a list is needed here, but there is none"))? {
                reads.push(read.int()?);
            }
            moves.push(Move { from: state.max(first + 1) - 1, to: state.min(last), reads: start..reads.len() });
        }
    }
    Ok(Machine::new(starts, accepts, moves, reads))
}

fn from_moves(description: &[Value]) -> Run<Machine> {
    let numbers = |list: &Value| list.list()?.items.iter().map(Value::int).collect::<Run<Vec<i64>>>();
    let mut states = IndexSet::with_capacity_and_hasher(32, FxBuildHasher);
    let mut state = |name: i64| states.insert_full(name).0 as u32;
    let starts = numbers(&description[0])?.into_iter().map(&mut state).collect();
    let written = description[2].list()?;
    let (mut moves, mut all_reads) =
        (Vec::with_capacity(written.items.len()), Vec::with_capacity(2 * written.items.len()));
    for written in &written.items {
        let Some([from, to, reads @ ..]) = written.as_items() else {
            return Err(unsupported("a move needs two states", "write it as [from, to, number, …]"));
        };
        let first = all_reads.len();
        for read in reads {
            all_reads.push(read.int()?);
        }
        moves.push(Move { from: state(from.int()?), to: state(to.int()?), reads: first..all_reads.len() });
    }
    let mut accepts = vec![false; states.len()];
    numbers(&description[1])?.iter().filter_map(|name| states.get_index_of(name)).for_each(|end| accepts[end] = true);
    Ok(Machine::new(starts, accepts, moves, all_reads))
}
