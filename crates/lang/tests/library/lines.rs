//! Lines, whether drawn or found.

use crate::amount::{Amount, Number, Total};
use crate::dice::{Dice, needs};
use crate::grid::{Cell, all_pairs, all_same, distinct, nth};
use crate::layers::{dots, is_galaxy_of_each};
use crate::state::{Line, State};
use crate::written::Written;
use std::collections::BTreeSet;

rules! { d, s;
    thermo(line = d.any_line()?) => each_step(s, &line, |a, b| a < b);
    slow_thermo(line = d.any_line()?) => each_step(s, &line, |a, b| a <= b);
    ambiguous_thermo(line = d.any_line()?) => each_step(s, &line, |a, b| a < b) || each_step(s, &line, |a, b| a > b);
    parity_line(line = d.any_line()?) => each_step(s, &line, |a, b| {
        a.whole().zip(b.whole()).is_some_and(|(a, b)| a.rem_euclid(2) != b.rem_euclid(2))
    });
    same_difference_line(line = d.any_line()?)
        => all_same(s.runs(&line, 2).iter().map(|it| (s.value(it[1]) - s.value(it[0])).abs()));
    index_line(line = d.line()?) => {
        let on = s.along(&line);
        let points_back = |n, x| nth(&on, x).is_some_and(|there| s.holds(there, n));
        on.iter().zip(1..).all(|(&c, n)| s.held(c).iter().all(|&x| points_back(n, x)))
    };
    product_line[let t = Total::draw(d, Dice::product)](
        line = d.any_line()?, total = t.exact, over = t.over, under = t.under
    ) => t.fits_real(s, s.product(&s.along(&line)));
    whisper[let usual = (d.digit_count() + 1) / 2](line = d.any_line()?, difference = d.maybe(1..=3))
        => each_step(s, &line, |a, b| (a - b).abs() >= difference.unwrap_or(usual));
    renban(line = d.line()?) => {
        let mut run = s.values(&s.along(&line));
        run.sort();
        run.windows(2).all(|pair| pair[1] - pair[0] == 1) && second_digits_differ(s, &s.along(&line))
    };
    nabner(line = d.line()?)
        => all_pairs(&s.values(&s.along(&line))).all(|(a, b)| a != b && (a - b).abs() != 1)
            && second_digits_differ(s, &s.along(&line));
    entropic_line(line = d.any_line()?)
        => takes_turns(s, &line, 3, |c| one_kind(s, c, |digit| Some(crate::whole_grid::third(s, digit))));
    modular_line(line = d.any_line()?, modulus = d.maybe(2..=4)) => {
        let modulus = modulus.unwrap_or(3);
        takes_turns(s, &line, modulus as usize, |c| Some(s.value(c).modulo(modulus)))
    };
    group_line[let size = d.number(1..=3) as usize](
        line = d.any_line()?,
        groups = Vec::from_iter(d.some(2..=9, d.digits.clone()).chunks(size).map(<[_]>::to_vec))
    ) => takes_turns(s, &line, groups.len(), |c| one_kind(s, c, |n| groups.iter().position(|it| it.contains(&n))));
    sequence_line(line = d.any_line()?) => all_same(s.runs(&line, 2).iter().map(|it| s.value(it[1]) - s.value(it[0])));
    palindrome(line = d.any_line()?) => {
        let held = || s.along(&line).into_iter().map(|c| s.held(c));
        held().eq(held().rev())
    };
    between_line(line = d.any_line()?)
        => ends(s, &line).is_some_and(|(low, high, inner)| inner.iter().all(|&n| low < n && n < high));
    lockout_line[let usual = d.digit_count() / 2](line = d.any_line()?, difference = d.maybe(0..=3))
        => ends(s, &line).is_some_and(|(low, high, inner)| {
            high - low >= difference.unwrap_or(usual).max(1) && inner.iter().all(|&n| n < low || high < n)
        });

    arrow(bulb = d.cells_of(1..=2), line = d.any_line()?)
        => s.sum(&s.along(&line))
            == s.values(&bulb).into_iter().fold(Amount::from(0), |number, value| number * 10 + value)
            && s.all_filled(&bulb) && s.digits(&bulb[1..]).iter().all(|&digit| digit <= 9);
    double_arrow(line = d.any_line()?) => s.whole(&line).len() > 1
        && ends(s, &line).is_some_and(|(low, high, inner)| inner.into_iter().sum::<Amount>() == low + high);
    zipper(line = d.any_line()?) => {
        let values = s.values(&s.along(&line));
        let opposite = |i: usize| if 2 * i + 1 == values.len() { 0.into() } else { values[values.len() - 1 - i] };
        all_same((0..values.len()).map(|i| values[i] + opposite(i)))
    };
    region_sum_line[let fixed = borders(d)?](line = d.any_line()?) => {
        let region = |c: &Cell| fixed.as_deref().unwrap_or(s.regions).iter().position(|it| it.contains(c));
        let cells = s.along(&line);
        let mut totals = Vec::from_iter(cells.chunk_by(|a, b| region(a) == region(b)).map(|piece| s.sum(piece)));
        if s.goes_round(&line) && totals.len() > 1 && cells.first().map(region) == cells.last().map(region) {
            let last = totals.pop().unwrap();
            totals[0] = totals[0] + last;
        }
        all_same(totals)
    };
    sum_line(line = d.any_line()?, total = Number::draw(d, |d| d.total().max(1)), closed = d.flag()) => {
        let values = s.values(&s.along(&line));
        let starts = if closed || s.goes_round(&line) { values.len() } else { 1 };
        (0..starts).any(|start| can_cut(&[&values[start..], &values[..start]].concat(), total.of(s))) && total.of(s) > 0
    };

    distinct_counter(at = d.cell(), cells = d.any_line()?)
        => s.says(at, BTreeSet::from_iter(s.digits(&s.along(&cells))).len() as i64);
    value_indexer(at = d.cell(), position = d.cell(), line = d.any_line()?)
        => s.all_filled(&[at, position]) && s.held(position).iter().all(|&place| {
        nth(&s.along(&line), place).is_some_and(|there| s.held(at).iter().all(|&digit| s.holds(there, digit)))
    });
    different_regions[d.chaos()?](cells = d.group()) => distinct(cells.iter().map(|&c| s.region(c)));

    pair_table(line = d.any_line()?, allowed = table(d))
        => s.runs(&line, 2).iter().all(|step| is_allowed(s, step[0], step[1], &allowed));
    all_pairs_table(line = d.any_line()?, allowed = table(d))
        => all_pairs(&s.along(&line)).all(|(a, b)| is_allowed(s, a, b, &allowed));
    regex_line[needs(*d.digits.start() >= 0)?; let (written, fits) = d.pick(PATTERNS)?](
        line = d.any_line()?,
        pattern = written
    ) => fits(&s.smaller(&s.along(&line)));
    state_machine(line = d.any_line()?, starts = d.some(1..=2, 0..3), ends = d.some(1..=2, 0..3), moves = moves(d))
        => accepts(&s.smaller(&s.along(&line)), &starts, &ends, &moves);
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

fn each_step(s: &State, line: &Line, test: impl Fn(Amount, Amount) -> bool) -> bool {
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
fn takes_turns<K: Ord>(s: &State, line: &Line, kinds: usize, kind: impl Fn(Cell) -> Option<K>) -> bool {
    let runs = s.runs(line, kinds.min(s.along(line).len()).max(1));
    runs.iter().all(|run| run.iter().all(|&c| kind(c).is_some()) && distinct(run.iter().map(|&c| kind(c))))
}

/// The smaller and the larger value at its ends, and the values between them. Nothing if an end is blank.
fn ends(s: &State, line: &Line) -> Option<(Amount, Amount, Vec<Amount>)> {
    needs(s.all_filled(&[*s.whole(line).first()?, *s.whole(line).last()?]))?;
    let values = s.values(&s.along(line));
    let (first, last) = (values[0], values[values.len() - 1]);
    Some((first.min(last), first.max(last), values.get(1..values.len() - 1).unwrap_or_default().to_vec()))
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

fn can_cut(values: &[Amount], total: i64) -> bool {
    (1..=values.len()).any(|end| {
        values[..end].iter().copied().sum::<Amount>() == total
            && (end == values.len() || can_cut(&values[end..], total))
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
