//! Houses, rules for the whole grid, outside clues, indexers and modifiers.

use crate::amount::{Number, Total};
use crate::cells::has_filling;
use crate::dice::{Dice, needs};
use crate::grid::{Cell, SLANTING, STRAIGHT, Way, all_pairs, count, distinct, nth};
use crate::state::{Reads, State};
use crate::written::Written;
use std::collections::BTreeSet;

rules! { d, s;
    // These two leave a second digit to the rule that puts it there.
    rows_and_columns[needs(d.digit_count() >= d.height.max(d.width) - d.offset.unwrap_or(0))?]()
        => [s.rows(), s.columns()].concat().iter().all(|house| first_digits_differ(s, house));
    sudoku[needs(d.digit_count() >= d.height.max(d.width) - d.offset.unwrap_or(0))?]()
        => [s.rows(), s.columns(), s.boxes()].concat().iter().all(|house| first_digits_differ(s, house));
    jigsaw(regions = d.pieces()) => regions.iter().all(|region| s.differ(region));
    diagonal[needs(d.height == d.width)?](toward = d.pick(SLANTING)?)
        => diagonals(s, toward).iter().all(|line| s.differ(line));
    anti_diagonal[needs(d.height == d.width)?](toward = d.pick(SLANTING)?, different = d.maybe(1..=3))
        => diagonals(s, toward).iter()
            .all(|line| BTreeSet::from_iter(s.digits(line)).len() as i64 == different.unwrap_or(3));
    windoku[needs(d.has_boxes)?]() => s.differ(&[Cell(2, 2), Cell(2, 3), Cell(3, 2), Cell(3, 3)]);
    disjoint_groups[let given = d.flag().then(|| d.pieces()); let all = given.clone().or_else(|| d.fixed_regions())?;
        needs(d.holes.is_empty() || !d.has_boxes)?](
        regions = given
    ) => (1..=4).all(|place| s.differ(&Vec::from_iter(all.iter().filter_map(|region| nth(&sorted(region), place)))));
    doppelganger[needs(d.height == d.width && d.digits == (0..=d.width) && !d.world.has("schrodinger_cells"))?]() => {
        let lacks = |house: &Vec<Cell>| s.digits.clone().find(|&digit| s.times(house, digit) == 0);
        let (kinds, houses) = ([s.rows(), s.columns(), s.boxes()], [s.rows(), s.columns(), s.boxes()].concat());
        houses.iter().all(|house| s.differ(house) && s.times(house, 0) == 1 && lacks(house).is_some())
            && kinds.iter().all(|houses| distinct(houses.iter().map(lacks)))
            && s.cells_where(|c| s.holds(c, 0)).iter().all(|c| distinct(houses.iter().filter(|it| it.contains(c)).map(lacks)))
    };

    anti_king() => s.couples(&[STRAIGHT, SLANTING].concat()).iter().all(|&(a, b)| s.differ(&[a, b]));
    anti_knight[let leaps = Vec::from_iter(SLANTING.iter().flat_map(|w| [Way(w.0, 2 * w.1), Way(2 * w.0, w.1)]))]()
        => s.couples(&leaps).iter().all(|&(a, b)| s.differ(&[a, b]));
    anti_move(
        along = d.number(1..=2), aside = d.number(0..=2), sliding = d.flag(), only = d.flag().then(|| d.digit_set())
    ) => {
        let turned = |w: &Way| [Way(w.0 * along, w.1 * aside), Way(w.0 * aside, w.1 * along)];
        let times = |way: Way| (1..=if sliding { 20 } else { 1 }).map(move |n| Way(n * way.0, n * way.1));
        let is_banned = |digit: &&i64| only.as_ref().is_none_or(|only| only.contains(digit));
        s.couples(&Vec::from_iter(SLANTING.iter().flat_map(turned).flat_map(times)))
            .iter().all(|&(a, b)| distinct(s.digits(&[a, b]).iter().filter(is_banned)))
    };
    anti_taxicab() => all_pairs(&s.cells()).all(|(a, b)| {
        let steps = s.apart(a, b).0 + s.apart(a, b).1;
        !(s.holds(a, steps) && s.holds(b, steps))
    });
    global_entropy() => in_every_block(s, 3, |kind, digit| third(s, digit) == kind);
    global_modular() => in_every_block(s, 3, |kind, digit| digit.rem_euclid(3) as usize == kind);
    groups_in_blocks(groups = d.several(1..=3, Dice::digit_set))
        => in_every_block(s, groups.len(), |kind, digit| groups[kind].contains(&digit));
    dutch_flatmates[needs(d.digits == (1..=9))?]() => s.cells_where(|c| s.holds(c, 5)).into_iter().all(|c| {
        [(-1, 1), (1, 9)].iter().any(|&(down, digit)| s.step(c, Way(down, 0)).is_some_and(|mate| s.holds(mate, digit)))
    });
    connected_digits(chosen = d.digit_set(), among = d.flag().then(|| d.cells_of(3..=7)), size = d.maybe(1..=4)) => {
        let is_among = |c| among.as_ref().is_none_or(|among| among.contains(&c));
        let areas = s.areas(|c| is_among(c) && chosen.iter().any(|&digit| s.holds(c, digit)));
        areas.len() == 1 && size.is_none_or(|size| areas[0].len() as i64 == size)
    };

    sandwich[let (c, way, line) = d.outside(); let t = Total::draw(d, |d| d.number(0..=8))](
        start = c, toward = way, total = t.exact, over = t.over, under = t.under
    ) => has_filling(s, &line, t);
    little_killer[let (c, way, line) = d.outside(); let t = Total::draw(d, Dice::total)](
        start = c, toward = way, total = t.exact, over = t.over, under = t.under
    ) => t.fits(s, s.sum(&line));
    x_sum[let (c, way, line) = d.outside(); let t = Total::draw(d, Dice::total)](
        start = c, toward = way, total = t.exact, over = t.over, under = t.under
    ) => s.smaller(&line).first().is_some_and(|&x| {
        nth(&s.filled(&line), x).is_some() && t.fits(s, s.sum(&s.filled(&line)[..x as usize]))
    });
    skyscraper[let (c, way, line) = d.outside(); let t = Total::draw(d, |d| d.number(0..=4))](
        start = c, toward = way, visible = t.exact, over = t.over, under = t.under
    ) => {
        let heights = s.smaller(&line);
        t.fits(s, count(0..heights.len(), |i| heights[i] > 0 && heights[..i].iter().all(|&other| other < heights[i])))
    };
    hidden_skyscraper[let (c, way, line) = d.outside()](
        start = c, toward = way, hidden = Number::draw(d, Dice::digit)
    ) => {
        let heights = s.smaller(&line);
        let first = (0..heights.len()).find(|&i| heights[..i].iter().any(|&other| other > heights[i]));
        first.map(|i| heights[i]) == Some(hidden.of(s))
    };
    numbered_room[let (c, way, line) = d.outside()](start = c, toward = way, room = Number::draw(d, Dice::digit))
        => s.filled(&line).first().is_some_and(|&first| points_at(s, first, &s.filled(&line), room.of(s)));
    full_rank[let (c, way, line) = d.outside(); needs(d.height == d.width && STRAIGHT.contains(&way))?](
        start = c,
        toward = way,
        rank = d.number(1..=4 * d.width),
        ties = d.flag()
    ) => {
        let (own, all) = (s.smaller(&line), numbers(s));
        count(&all, |other| *other < own) == rank - 1 && (ties || count(&all, |other| *other == own) == 1)
    };
    no_rank_ties[needs(d.height == d.width)?]() => distinct(numbers(s));
    emitter[let (c, way, line) = d.outside(); let beam = beam(d, &line)?](at = c, energy = d.digit(), toward = way)
        => s.all_filled(&[at, beam[beam.len() - 1]]) && {
        let read = s.smaller(&beam);
        let lost: i64 = read[1..read.len() - 1].iter().filter(|&&v| v > energy).map(|v| v - energy + 2).sum();
        read[0] - lost == read[read.len() - 1]
    };

    column_indexer(cells = d.cells_of(1..=2))
        => cells.iter().all(|&c| points_at(s, c, &s.cells_where(|other| other.0 == c.0), c.1));
    row_indexer(cells = d.cells_of(1..=2))
        => cells.iter().all(|&c| points_at(s, c, &s.cells_where(|other| other.1 == c.1), c.0));
    box_indexer[let regions = d.fixed_regions()?](cells = d.cells_of(1..=2)) => cells.iter().all(|c| {
        let home = sorted(regions.iter().find(|region| region.contains(c)).unwrap());
        points_at(s, *c, &home, count(&home, |other| other <= c))
    });

    multiplier[let (probed, total) = probe(d)](at = probed[0], factor = d.maybe(-4..=6).map(|n| n as f64 / 2.0))
        => s.sum(&probed) + s.sum(&[at]).scaled(factor.unwrap_or(2.0) - 1.0) == total;
    doublers[let obeys = hidden(d, "doublers", |value| 2.0 * value)?]() => obeys(s);
    halvers[let obeys = hidden(d, "halvers", |value| value / 2.0)?]() => obeys(s);
    negators[let obeys = hidden(d, "negators", |value| -value)?]() => obeys(s);
    nullifiers[let obeys = hidden(d, "nullifiers", |_| 0.0)?]() => obeys(s);
    hidden_modifier[
        let (factor, more, exponent) = (d.number(-1..=3), d.number(-1..=1), d.number(1..=2));
        let obeys = hidden(d, "", move |value| factor as f64 * value.powi(exponent as i32) + more as f64)?
    ](chosen = d.shading()?, name = "changer", times = factor, plus = more, power = exponent) => obeys(s);
    modifier_cells[let obeys = hidden(d, "", |value| value)?](chosen = d.shading()?, name = "marker")
        => obeys(&State { reads: &Reads::default(), ..*s });
    // Its brute force is the one that fills these worlds. Calling it a second time must change nothing.
    schrodinger_cells[needs(d.world.has("schrodinger_cells"))?; let (probed, total) = probe(d)]()
        => s.sum(&probed) == total;
}

fn first_digits_differ(s: &State, house: &[Cell]) -> bool {
    distinct(house.iter().filter_map(|&c| s.held(c).first()))
}

/// That of each grid.
fn diagonals(s: &State, toward: Way) -> Vec<Vec<Cell>> {
    let is_on = |grid: &[Cell], c: &Cell| match toward.0 == toward.1 {
        true => c.0 == c.1,
        false => c.0 + c.1 == grid[0].0 + grid[grid.len() - 1].1,
    };
    s.grids().iter().map(|grid| grid.iter().copied().filter(|c| is_on(grid, c)).collect()).collect()
}

fn sorted(cells: &[Cell]) -> Vec<Cell> {
    BTreeSet::from_iter(cells).into_iter().copied().collect()
}

/// 0 for a low digit, 1 for a middle one and 2 for a high one. The outer two are alike in size, and nearest a third.
pub fn third(s: &State, digit: i64) -> usize {
    let size = (s.digits.clone().count() as f64 / 3.0).round() as i64;
    usize::from(digit >= s.digits.start() + size) + usize::from(digit > s.digits.end() - size)
}

fn in_every_block(s: &State, kinds: usize, is_of: impl Fn(usize, i64) -> bool) -> bool {
    s.blocks().iter().all(|block| (0..kinds).all(|kind| s.digits(block).iter().any(|&digit| is_of(kind, digit))))
}

fn points_at(s: &State, at: Cell, line: &[Cell], wanted: i64) -> bool {
    !s.is_blank(at) && s.held(at).iter().all(|&place| nth(line, place).is_some_and(|there| s.holds(there, wanted)))
}

fn numbers(s: &State) -> Vec<Vec<i64>> {
    let forwards = [s.rows(), s.columns()].concat().into_iter().map(|line| s.smaller(&line));
    forwards.flat_map(|number| [number.iter().rev().copied().collect(), number]).collect()
}

/// Puts detectors on the line, and gives its cells up to the first.
fn beam(d: &mut Dice, line: &[Cell]) -> Option<Vec<Cell>> {
    let places = d.some(1..=2, 1..line.len());
    places.iter().for_each(|&place| d.text += &format!("detector({})\n", line[place].written()));
    Some(line[..=*places.iter().min()?].to_vec())
}

/// Adds a sum that shows what the cells count as. The caller's test must cover it.
fn probe(d: &mut Dice) -> (Vec<Cell>, i64) {
    let (cells, total) = (d.cells_of(1..=3), d.total());
    d.text += &format!("sum_cage({}, {total})\n", cells.written());
    (cells, total)
}

/// The shaded cells are the doublers, or the like.
fn hidden<F: Fn(f64) -> f64>(d: &mut Dice, name: &str, change: F) -> Option<impl Fn(&State) -> bool + use<F>> {
    needs(d.height == d.width && !d.world.has(name))?;
    d.finds_shading()?;
    if d.flag() {
        d.chaos()?;
        needs(d.divisions.first()?.len() as i64 == d.width)?;
    }
    let (probed, total) = probe(d);
    Some(move |s: &State| {
        let has_one = |house: &Vec<Cell>| count(house, |&c| s.shaded(c)) == 1;
        let value = |c| if s.shaded(c) { change(s.value(c).real()) } else { s.value(c).real() };
        s.shading.count_ones() as i64 == s.width
            && [s.rows(), s.columns(), s.regions.to_vec()].concat().iter().all(has_one)
            && s.differ(&s.cells_where(|c| s.shaded(c)))
            && s.all_filled(&s.cells_where(|c| s.shaded(c)))
            && s.filled(&probed).into_iter().map(value).sum::<f64>() == total as f64
    })
}
