//! Lines, whether drawn or found.

use crate::dice::{Dice, Written, needs};
use crate::grid::{Cell, Line, State, all_pairs, all_same, distinct, nth};
use crate::layers::{dots, is_galaxy_of_each};
use std::collections::BTreeSet;

rules! { d, s;
    thermo(line = d.any_line()?) => each_step(s, &line, |a, b| a < b);
    slow_thermo(line = d.any_line()?) => each_step(s, &line, |a, b| a <= b);
    whisper[let usual = (d.digit_count() + 1) / 2](line = d.any_line()?, difference = d.maybe(1..=3))
        => each_step(s, &line, |a, b| (a - b).abs() >= difference.unwrap_or(usual));
    renban(line = d.line()?) => {
        let mut run = s.values(s.along(&line));
        run.sort();
        run.windows(2).all(|pair| pair[1] == pair[0] + 1) && second_digits_differ(s, s.along(&line))
    };
    nabner(line = d.line()?)
        => all_pairs(&s.values(s.along(&line))).all(|(a, b)| (a - b).abs() > 1) && second_digits_differ(s, s.along(&line));
    entropic_line(line = d.any_line()?)
        => takes_turns(s, &line, 3, |c| one_kind(s, c, |digit| Some(crate::whole_grid::third(s, digit))));
    modular_line(line = d.any_line()?, modulus = d.maybe(2..=4)) => {
        let modulus = modulus.unwrap_or(3);
        takes_turns(s, &line, modulus as usize, |c| Some(s.value(c).rem_euclid(modulus) as usize))
    };
    group_line[let size = d.number(1..=3) as usize](
        line = d.any_line()?,
        groups = Vec::from_iter(d.some(2..=9, d.digits.clone()).chunks(size).map(<[_]>::to_vec))
    ) => takes_turns(s, &line, groups.len(), |c| one_kind(s, c, |n| groups.iter().position(|it| it.contains(&n))));
    sequence_line(line = d.any_line()?) => all_same(s.runs(&line, 2).iter().map(|it| s.value(it[1]) - s.value(it[0])));
    palindrome(line = d.any_line()?) => {
        let held = || s.along(&line).iter().map(|&c| s.held(c));
        held().eq(held().rev())
    };
    between_line(line = d.any_line()?) => {
        let (low, high, inner) = ends(s, &line);
        inner.iter().all(|&n| low < n && n < high)
    };
    lockout_line[let usual = d.digit_count() / 2](line = d.any_line()?, difference = d.maybe(0..=3)) => {
        let (low, high, inner) = ends(s, &line);
        high - low >= difference.unwrap_or(usual).max(1) && inner.iter().all(|&n| n < low || high < n)
    };

    arrow(bulb = d.cells_of(1..=2), line = d.any_line()?)
        => s.sum(s.along(&line)) == s.values(&bulb).iter().fold(0, |number, value| 10 * number + value)
            && s.digits(&bulb[1..]).iter().all(|&digit| digit <= 9);
    double_arrow(line = d.any_line()?) => {
        let (low, high, inner) = ends(s, &line);
        s.along(&line).len() > 1 && inner.iter().sum::<i64>() == low + high
    };
    zipper(line = d.any_line()?) => {
        let values = s.values(s.along(&line));
        let opposite = |i: usize| if 2 * i + 1 == values.len() { 0 } else { values[values.len() - 1 - i] };
        all_same((0..values.len()).map(|i| values[i] + opposite(i)))
    };
    region_sum_line[let fixed = borders(d)?](line = d.any_line()?) => {
        let region = |c: &Cell| fixed.as_deref().unwrap_or(s.regions).iter().position(|it| it.contains(c));
        let cells = s.along(&line);
        let mut totals = Vec::from_iter(cells.chunk_by(|a, b| region(a) == region(b)).map(|piece| s.sum(piece)));
        if s.goes_round(&line) && totals.len() > 1 && cells.first().map(region) == cells.last().map(region) {
            totals[0] += totals.pop().unwrap();
        }
        all_same(totals)
    };
    sum_line(line = d.any_line()?, total = d.total().max(1), closed = d.flag()) => {
        let values = s.values(s.along(&line));
        let starts = if closed || s.goes_round(&line) { values.len() } else { 1 };
        (0..starts).any(|start| can_cut(&[&values[start..], &values[..start]].concat(), total))
    };

    distinct_counter(at = d.cell(), cells = d.any_line()?)
        => s.value(at) == BTreeSet::from_iter(s.digits(s.along(&cells))).len() as i64;
    value_indexer(at = d.cell(), position = d.cell(), line = d.any_line()?) => s.held(position).iter().all(|&place| {
        nth(s.along(&line), place).is_some_and(|there| s.held(at).iter().all(|&digit| s.holds(there, digit)))
    });
    different_regions[d.chaos()?](cells = d.group()) => distinct(cells.iter().map(|&c| s.region(c)));

    pair_table(line = d.any_line()?, allowed = table(d))
        => s.runs(&line, 2).iter().all(|step| is_allowed(s, step[0], step[1], &allowed));
    all_pairs_table(line = d.any_line()?, allowed = table(d))
        => all_pairs(s.along(&line)).all(|(a, b)| is_allowed(s, a, b, &allowed));
    regex_line[needs(*d.digits.start() >= 0)?; let (written, fits) = d.pick(PATTERNS)?](
        line = d.any_line()?,
        pattern = written
    ) => fits(&s.smaller(s.along(&line)));
    state_machine(line = d.any_line()?, starts = d.some(1..=2, 0..3), ends = d.some(1..=2, 0..3), moves = moves(d))
        => accepts(&s.smaller(s.along(&line)), &starts, &ends, &moves);
    segmented_state_machine(
        segments = d.several(1..=3, |d| d.cells_of(1..=2)),
        starts = d.some(1..=2, 0..3),
        ends = d.some(1..=2, 0..3),
        moves = moves(d)
    ) => {
        let read = Vec::from_iter(segments.iter().map(|segment| s.smaller(segment))).join(&(s.digits.end() + 1));
        accepts(&read, &starts, &ends, &moves)
    };
}

type Pattern = (&'static str, fn(&[i64]) -> bool);

const PATTERNS: [Pattern; 3] = [
    ("[^2]*", |read| !read.contains(&2)),
    (".*(12|3A).*", |read| read.windows(2).any(|pair| pair == [1, 2] || pair == [3, 10])),
    ("[0-2].+[138]", |read| matches!(read, [0..=2, _, .., 1 | 3 | 8])),
];

fn each_step(s: &State, line: &Line, test: impl Fn(i64, i64) -> bool) -> bool {
    s.runs(line, 2).iter().all(|step| test(s.value(step[0]), s.value(step[1])))
}

fn second_digits_differ(s: &State, cells: &[Cell]) -> bool {
    s.digits(cells).len() == cells.len() || s.differ(cells)
}

/// The kind of all the cell's digits.
fn one_kind(s: &State, cell: Cell, kind: impl Fn(i64) -> Option<usize>) -> Option<usize> {
    kind(s.held(cell)[0]).filter(|_| all_same(s.held(cell).iter().map(|&digit| kind(digit))))
}

/// Any so many cells in a row, or all of a shorter line, are of different kinds.
fn takes_turns(s: &State, line: &Line, kinds: usize, kind: impl Fn(Cell) -> Option<usize>) -> bool {
    let runs = s.runs(line, kinds.min(s.along(line).len()));
    runs.iter().all(|run| run.iter().all(|&c| kind(c).is_some()) && distinct(run.iter().map(|&c| kind(c))))
}

/// The smaller and the larger value at its ends, and the values between them.
fn ends(s: &State, line: &Line) -> (i64, i64, Vec<i64>) {
    let values = s.values(s.along(line));
    let (first, last) = (values[0], values[values.len() - 1]);
    (first.min(last), first.max(last), values.get(1..values.len() - 1).unwrap_or_default().to_vec())
}

/// Gives the puzzle regions of some kind. They are returned if they are fixed.
fn borders(d: &mut Dice) -> Option<Option<Vec<Vec<Cell>>>> {
    match d.number(0..=3) {
        0 => d.chaos().map(|()| None),
        1 => {
            let dots = dots(d)?;
            d.also(format!("galaxies({}, may_repeat: true)", dots.written()), move |s| is_galaxy_of_each(s, &dots));
            Some(None)
        }
        _ => d.fixed_regions().map(Some),
    }
}

fn can_cut(values: &[i64], total: i64) -> bool {
    (1..=values.len()).any(|end| {
        values[..end].iter().sum::<i64>() == total && (end == values.len() || can_cut(&values[end..], total))
    })
}

fn table(d: &mut Dice) -> Vec<Vec<i64>> {
    let mut pairs = crate::grid::product([d.digits.clone().collect(), d.digits.clone().collect()]);
    pairs.retain(|_| d.number(0..=3) > 0);
    pairs
}

fn is_allowed(s: &State, a: Cell, b: Cell, allowed: &[Vec<i64>]) -> bool {
    s.held(a).iter().all(|&x| s.held(b).iter().all(|&y| allowed.contains(&vec![x, y])))
}

fn moves(d: &mut Dice) -> Vec<Vec<i64>> {
    d.several(4..=8, |d| {
        let states = vec![d.number(0..=2), d.number(0..=2)];
        [states, d.some(1..=d.digit_count(), *d.digits.start()..=d.digits.end() + 1)].concat()
    })
}

fn accepts(read: &[i64], states: &[i64], ends: &[i64], moves: &[Vec<i64>]) -> bool {
    let [first, rest @ ..] = read else { return states.iter().any(|state| ends.contains(state)) };
    let taken = moves.iter().filter(|step| states.contains(&step[0]) && step[2..].contains(first));
    accepts(rest, &Vec::from_iter(taken.map(|step| step[1])), ends, moves)
}
