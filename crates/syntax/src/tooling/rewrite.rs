//! Gives an expression a new value, by changing only the items that differ.

use super::layout::{self, WIDTH, indent_at, line_end, line_start};
use super::sequence::{Beside, Sequence};
use super::{Change, Value, range};
use crate::ast::{Expr, ExprKind};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// Each change to a sequence walks it, so a longer one is written afresh.
const MOST_ITEMS: usize = 4000;

pub fn rewrite(text: &str, expr: &Expr, value: &Value) -> Vec<Change> {
    let (old, whole) = (Value::of(expr, text), range(expr.span));
    if old == *value {
        return Vec::new();
    }
    let inside = whole.start + 1..whole.end - 1;
    let is_bracketed = text[whole.clone()].starts_with(['[', '{']);
    let column = text[line_start(text, whole.start)..whole.start].chars().count();
    match (&expr.kind, &old, value) {
        (ExprKind::List(items), Value::List(old), Value::List(new))
            if is_bracketed && old.len() + new.len() <= MOST_ITEMS =>
        {
            list(text, inside, items, old, new)
        }
        (ExprKind::Map(entries), Value::Map(before), Value::Map(new))
            if is_bracketed && before.len() + new.len() <= MOST_ITEMS && !outgrows_line(text, &whole, &old, value) =>
        {
            map(text, inside, entries, before, new)
        }
        _ => vec![Change::new(whole.clone(), layout::value(value, column, indent_at(text, whole.start)))],
    }
}

/// Whether a value lies on one line, which this change would be the first to make too long.
fn outgrows_line(text: &str, whole: &Range<usize>, old: &Value, new: &Value) -> bool {
    let column = text[line_start(text, whole.start)..whole.start].chars().count();
    let fits = |value: &Value| column + value.to_string().chars().count() < WIDTH;
    line_end(text, whole.start) >= whole.end && fits(old) && !fits(new)
}

fn list(text: &str, inside: Range<usize>, items: &[Expr], old: &[Value], new: &[Value]) -> Vec<Change> {
    let ranges: Vec<_> = items.iter().map(|item| range(item.span)).collect();
    let (mut sequence, mut changes, mut gone) = (Sequence::new(text, inside, &ranges), Vec::new(), Vec::new());
    let comes_later = |values: &[Value], from: usize, value: &Value| values[from..].contains(value);
    let (mut next, mut previous) = (0, None);
    for (position, value) in new.iter().enumerate() {
        let is_new = !comes_later(old, next, value);
        while !is_new && !comes_later(new, position, &old[next]) {
            gone.push(next);
            next += 1;
        }
        if next < old.len() && (old[next] == *value || is_new && !comes_later(new, position, &old[next])) {
            changes.extend(rewrite(text, &items[next], value));
            previous = Some(next);
            next += 1;
        } else {
            let first = (!old.is_empty()).then_some(Beside::Before(0));
            let beside = previous.map(Beside::After).or(first).unwrap_or(Beside::Nothing);
            previous = Some(sequence.insert(beside, &value.to_string(), false));
        }
    }
    gone.into_iter().chain(next..old.len()).for_each(|item| sequence.remove(item));
    changes.extend(sequence.changes());
    changes
}

/// The order of a map's entries is the source's. A new cell goes into reading order if the others are in it.
fn map(
    text: &str,
    inside: Range<usize>,
    entries: &[(Expr, Expr)],
    old: &[(Value, Value)],
    new: &[(Value, Value)],
) -> Vec<Change> {
    let ranges: Vec<_> = entries.iter().map(|(key, value)| key.span.start as usize..value.span.end as usize).collect();
    let (mut sequence, mut changes) = (Sequence::new(text, inside, &ranges), Vec::new());
    let wanted: FxHashMap<&Value, &Value> = new.iter().map(|(key, value)| (key, value)).collect();
    let mut keys: FxHashSet<&Value> = old.iter().map(|entry| &entry.0).collect();
    // Each item's number and cell, as they stand.
    let mut order: Vec<_> = old.iter().map(|entry| entry.0.position()).enumerate().collect();
    let is_sorted = order.iter().all(|item| item.1.is_some()) && order.is_sorted_by_key(|item| item.1);
    let row = |cell: Option<(i64, i64)>| cell.map(|cell| cell.0);
    let keeps_rows =
        |pair: &[(usize, _)]| row(pair[0].1) == row(pair[1].1) || !sequence.share_line(pair[0].0, pair[1].0);
    let is_by_rows = is_sorted && sequence.has_breaks() && order.windows(2).all(keeps_rows);

    for (key, value) in new.iter().filter(|entry| keys.insert(&entry.0)) {
        let cell = key.position();
        let at = if is_sorted && cell.is_some() { order.partition_point(|item| item.1 < cell) } else { order.len() };
        let (before, after) = (at.checked_sub(1).map(|at| order[at]), order.get(at).copied());
        let in_row = |item: Option<(usize, _)>| item.is_some_and(|item| row(item.1) == row(cell));
        let beside = match (before, after) {
            (_, Some(item)) if before.is_none() || in_row(after) && !in_row(before) => Beside::Before(item.0),
            (Some(item), _) => Beside::After(item.0),
            _ => Beside::Nothing,
        };
        let is_new_row = is_by_rows && !in_row(before) && !in_row(after);
        order.insert(at, (sequence.insert(beside, &format!("{key}: {value}"), is_new_row), cell));
    }
    for (item, (key, _)) in old.iter().enumerate() {
        match wanted.get(key) {
            Some(value) => changes.extend(rewrite(text, &entries[item].1, value)),
            None => sequence.remove(item),
        }
    }
    changes.extend(sequence.changes());
    changes
}
