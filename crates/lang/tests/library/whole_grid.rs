//! Houses, rules for the whole grid, outside clues, indexers and modifiers.

use crate::cells::has_filling;
use crate::dice::{Dice, Written, needs};
use crate::grid::{Cell, SLANTING, STRAIGHT, State, Way, all_pairs, count, distinct, nth};

rules! { d, s;
    // These two leave a second digit to the rule that puts it there.
    rows_and_columns[needs(d.digit_count() >= d.height.max(d.width))?]()
        => [s.rows(), s.columns()].concat().iter().all(|house| distinct(house.iter().map(|&c| s.held(c)[0])));
    sudoku[needs(d.digit_count() >= d.height.max(d.width))?]()
        => [s.rows(), s.columns(), s.boxes()].concat().iter().all(|it| distinct(it.iter().map(|&c| s.held(c)[0])));
    jigsaw(regions = d.pieces()) => regions.iter().all(|region| s.differ(region));
    diagonal[needs(d.height == d.width)?](toward = d.pick(SLANTING)?)
        => s.differ(&s.cells_where(|c| if toward.0 == toward.1 { c.0 == c.1 } else { c.0 + c.1 == s.width + 1 }));
    windoku[needs(d.has_boxes)?]() => s.differ(&[Cell(2, 2), Cell(2, 3), Cell(3, 2), Cell(3, 3)]);
    disjoint_groups[let given = d.flag().then(|| d.pieces()); let all = given.clone().or_else(|| d.fixed_regions())?](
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

    sandwich[let (c, way, line) = d.outside()](start = c, toward = way, total = d.number(0..=8))
        => has_filling(s, &line, total);
    little_killer[let (c, way, line) = d.outside()](start = c, toward = way, total = d.total()) => s.sum(&line) == total;
    x_sum[let (c, way, line) = d.outside()](start = c, toward = way, total = d.total()) => {
        let x = s.smaller(&line)[0];
        nth(&line, x).is_some() && s.sum(&line[..x as usize]) == total
    };
    skyscraper[let (c, way, line) = d.outside()](start = c, toward = way, visible = d.number(0..=4)) => {
        let heights = s.smaller(&line);
        count(0..line.len(), |i| heights[i] > 0 && heights[..i].iter().all(|&other| other < heights[i])) == visible
    };
    hidden_skyscraper[let (c, way, line) = d.outside()](start = c, toward = way, hidden = d.digit()) => {
        let heights = s.smaller(&line);
        (0..line.len()).find(|&i| heights[..i].iter().any(|&other| other > heights[i])).map(|i| heights[i]) == Some(hidden)
    };
    numbered_room[let (c, way, line) = d.outside()](start = c, toward = way, room = d.digit())
        => points_at(s, start, &line, room);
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
    emitter[let (c, way, line) = d.outside(); let beam = beam(d, &line)?](at = c, energy = d.digit(), toward = way) => {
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

    multiplier[let (probed, total) = probe(d)](at = probed[0], factor = d.maybe(-2..=3))
        => s.sum(&probed) + (factor.unwrap_or(2) - 1) * s.value(at) == total;
    doublers[let obeys = hidden(d, "doublers", 2)?]() => obeys(s);
    negators[let obeys = hidden(d, "negators", -1)?]() => obeys(s);
    nullifiers[let obeys = hidden(d, "nullifiers", 0)?]() => obeys(s);
    // Its brute force is the one that fills these worlds. Calling it a second time must change nothing.
    schrodinger_cells[needs(d.world.has("schrodinger_cells"))?; let (probed, total) = probe(d)]()
        => s.sum(&probed) == total;
}

fn sorted(cells: &[Cell]) -> Vec<Cell> {
    std::collections::BTreeSet::from_iter(cells).into_iter().copied().collect()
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
    s.held(at).iter().all(|&place| nth(line, place).is_some_and(|there| s.holds(there, wanted)))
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
fn hidden(d: &mut Dice, name: &str, factor: i64) -> Option<impl Fn(&State) -> bool + use<>> {
    needs(d.height == d.width && !d.world.has(name))?;
    d.finds_shading()?;
    if d.flag() {
        d.chaos()?;
        needs(d.divisions.first()?.len() as i64 == d.width)?;
    }
    let (probed, total) = probe(d);
    Some(move |s: &State| {
        let has_one = |house: &Vec<Cell>| count(house, |&c| s.shaded(c)) == 1;
        s.shading.count_ones() as i64 == s.width
            && [s.rows(), s.columns(), s.regions.to_vec()].concat().iter().all(has_one)
            && s.differ(&s.cells_where(|c| s.shaded(c)))
            && probed.iter().map(|&c| s.value(c) * if s.shaded(c) { factor } else { 1 }).sum::<i64>() == total
    })
}
