//! Genres that cut the grid into pieces or place pieces in it, and totals of runs.

use crate::amount::{Amount, Number};
use crate::dice::{Dice, needs};
use crate::grid::{Cell, SLANTING, STRAIGHT, Way, count};
use crate::state::State;
use crate::worlds::World;
use crate::written::{Name, Part, Written};
use crate::{load, solutions};
use ninefold_lang::LayerValue;
use std::collections::{BTreeMap, BTreeSet};

rules! { d, s;
    fillomino[d.finds_regions(|_| true)?](
        circles = d.flag().then(|| d.cells_of(1..=4)),
        sizes = d.flag().then(|| d.clues(1, |d| d.number(1..=3))),
        among = d.part(),
        unclued = d.flag()
    ) => {
        let used = s.filled(&among.cells(s));
        let size = |c: Cell| s.regions[s.region(c)].len() as i64;
        let numbered = sizes.iter().flat_map(|it| it.keys());
        let clues = Vec::from_iter(circles.as_ref().unwrap_or(&used).iter().chain(numbered));
        s.cells().iter().all(|c| used.contains(c) || size(*c) == 1)
            && (unclued || used.iter().all(|&c| clues.iter().any(|&&clue| s.region(clue) == s.region(c))))
            && s.couples(&STRAIGHT).iter().all(|&(a, b)| {
                !(used.contains(&a) && used.contains(&b)) || s.region(a) == s.region(b) || size(a) != size(b)
            })
            && circles.as_ref().unwrap_or(&used).iter().all(|c| used.contains(c) && s.says(*c, size(*c)))
            && sizes.iter().flatten().all(|(c, &wanted)| used.contains(c) && size(*c) == wanted)
    };
    shikaku[let part = d.part(); let (circled, numbers) = rectangles(d, &part)?](
        circles = circled,
        sizes = numbers,
        may_repeat = d.flag(),
        among = part
    ) => {
        let covered = BTreeSet::from_iter(s.regions.concat());
        let piece = |c: &Cell| s.regions.iter().find(|piece| piece.contains(c)).map(|piece| piece.len() as i64);
        covered == BTreeSet::from_iter(among.cells(s))
            && circles.iter().all(|c| piece(c).is_some_and(|size| s.says(*c, size)))
            && sizes.iter().all(|(c, &size)| piece(c) == Some(size))
            && (may_repeat || s.regions.iter().all(|piece| s.differ(piece)))
    };
    japanese_sums[let (c, way, line) = straight(d)?; let counted = counted(d)?](
        start = c,
        toward = way,
        totals = d.several(0..=2, run_total),
        among = counted
    ) => {
        let is_odd = |c| s.held(c).first().is_some_and(|digit| digit % 2 != 0);
        let runs = runs(s, &line, |c| u32::from(if among.is_some() { is_odd(c) } else { s.shaded(c) }));
        have_totals(s, &runs, &totals)
    };
    coloured_sums[
        let (c, way, line) = straight(d)?;
        let most = if d.cells().len() <= 6 { 2 } else { 1 };
        let names = d.several(1..=2, |d| ["red", "blue"][d.number(0..=most - 1) as usize]);
        let kinds = Vec::from_iter(names.iter().map(|&name| 1 + u32::from(name != names[0])));
        let base = kinds.iter().max()? + 1;
        let run_totals = Vec::from_iter(names.iter().map(|_| run_total(d)));
        // A blank cell could skip a clue that reads a digit, and a clue that may be skipped brings no colours.
        needs(!d.world.has_blanks() || !run_totals.iter().any(|total| matches!(total.0, Some(Number::Found(_)))))?;
        d.finds_colours(base)?
    ](start = c, toward = way, totals = run_totals, colours = names) => {
        let runs = runs(s, &line, |c| s.colour(c, base));
        have_totals(s, &runs, &totals) && runs.iter().map(|run| run.0).eq(kinds.iter().copied())
    };
}

/// Clues, and every way to place rectangles that have one each and do not overlap.
fn rectangles(d: &mut Dice, part: &Part) -> Option<(Vec<Cell>, BTreeMap<Cell, i64>)> {
    needs(d.cells().len() <= 9)?;
    let mut sizes = BTreeMap::from_iter(d.cells_of(2..=4).into_iter().map(|c| (c, d.number(1..=4))));
    sizes.retain(|c, _| !matches!(part, Part::Listed(cells) if !cells.contains(c)));
    let clues = Vec::from_iter(sizes.keys().copied());
    let circles = d.some(0..=3, clues.clone());
    sizes.retain(|c, _| !circles.contains(c));
    let mut all = BTreeSet::new();
    (1..=d.height).for_each(|tall| (1..=d.width).for_each(|wide| all.extend(d.rectangles(tall, wide))));
    all.retain(|piece| count(&clues, |c| piece.contains(c)) == 1);
    d.divisions = packings(&Vec::from_iter(all));
    needs(!clues.is_empty()).map(|()| (circles, sizes))
}

/// Every choice of shapes that do not overlap.
fn packings(shapes: &[Vec<Cell>]) -> Vec<Vec<Vec<Cell>>> {
    shapes.iter().fold(vec![Vec::new()], |mut packings, shape| {
        let roomy = packings.iter().filter(|packing| packing.concat().iter().all(|c| !shape.contains(c)));
        packings.extend(Vec::from_iter(roomy.map(|packing| [packing, std::slice::from_ref(shape)].concat())));
        packings
    })
}

fn straight(d: &mut Dice) -> Option<(Cell, Way, Vec<Cell>)> {
    Some(d.outside()).filter(|clue| STRAIGHT.contains(&clue.1))
}

/// The odd cells, or nothing for the rule's own shading.
fn counted(d: &mut Dice) -> Option<Option<Name>> {
    if d.flag() {
        Some(Some(Name("[c for c in cells if digit(c) % 2 == 1]")))
    } else {
        d.finds_shading().map(|()| None)
    }
}

/// A total in a list, where one that is not given is `none`.
struct RunTotal(Option<Number>);

impl Written for RunTotal {
    fn written(&self) -> String {
        self.0.map_or("none".to_string(), |number| number.written())
    }
}

fn run_total(d: &mut Dice) -> RunTotal {
    RunTotal((d.number(0..=2) > 0).then(|| Number::draw(d, |d| d.several(1..=2, Dice::digit).iter().sum())))
}

/// The kind and the total of each run. Kind 0 is in none.
fn runs(s: &State, line: &[Cell], kind: impl Fn(Cell) -> u32) -> Vec<(u32, Amount)> {
    let runs = line.chunk_by(|&a, &b| kind(a) == kind(b)).map(|run| (kind(run[0]), s.sum(run)));
    runs.filter(|run| run.0 != 0).collect()
}

fn have_totals(s: &State, runs: &[(u32, Amount)], totals: &[RunTotal]) -> bool {
    runs.len() == totals.len() && runs.iter().zip(totals).all(|(run, total)| total.0.is_none_or(|it| run.1 == it.of(s)))
}

/// Each solution's digits, with 0 for a blank cell or a hole, and its shaded squares.
fn found(text: &str) -> Vec<(Vec<i64>, Vec<usize>)> {
    let (program, compiled) = load(text);
    let plain = |answer: &ninefold_lang::Answer| {
        let LayerValue::Numbers(digits) = &answer[0] else { unreachable!() };
        let digits = digits.iter().map(|digit| digit.filter(|&digit| digit != program.grid.blank()).unwrap_or(0));
        let LayerValue::Shading(shaded) = &answer[1] else { return (digits.collect(), Vec::new()) };
        (digits.collect(), (0..shaded.len()).filter(|&index| shaded[index] == Some(true)).collect())
    };
    let mut all = Vec::from_iter(solutions(&compiled).iter().map(plain));
    all.sort();
    all
}

/// It decides which cells are blank, so no world has its fills.
#[test]
fn deconstruction_has_the_solutions_of_its_wording() {
    for (description, tall, wide, boxes) in [
        ("4x4 1..2", 1, 2, 2),
        ("4x3 1..2", 2, 1, 3),
        ("3x5 1..4", 2, 2, 2),
        ("4x4 1..4", 2, 2, 3),
        ("3x5 1..4 holes", 2, 2, 1),
        ("4x3 1..2 holes", 1, 2, 2),
        ("3x3 1..2 across down", 1, 2, 3),
        ("4x4 1..2 overlap", 2, 1, 3),
    ] {
        let world = World::new(description);
        let (grid, mut expected) = (&world.grid, Vec::new());
        let houses = [grid.rows(), grid.columns()].concat();
        for packing in packings(&grid.rectangles(tall, wide)).iter().filter(|packing| packing.len() == boxes) {
            let mut fills = vec![vec![0; grid.squares().len()]];
            for c in packing.concat() {
                let peers = houses.iter().chain(packing).filter(|house| house.contains(&c)).flatten();
                let peers = Vec::from_iter(peers.map(|&peer| grid.index(peer)));
                let with = |fill: &Vec<i64>, digit| {
                    let mut longer = fill.clone();
                    longer[grid.index(c)] = digit;
                    peers.iter().all(|&peer| fill[peer] != digit).then_some(longer)
                };
                fills =
                    fills.iter().flat_map(|fill| grid.digits.clone().filter_map(|digit| with(fill, digit))).collect();
            }
            expected.extend(fills.into_iter().map(|fill| (fill, Vec::new())));
        }
        expected.sort();
        assert!(!expected.is_empty(), "{description}");
        assert!(
            found(&format!("{}deconstruction({tall}, {wide}, {boxes})", world.text())) == expected,
            "{description}"
        );
    }
}

/// No grid that is small enough for the worlds has room for stars.
#[test]
fn star_battle_has_the_solutions_of_its_wording() {
    for (description, each, has_areas) in [
        ("4x4 1..1 boxes", 1, false),
        ("5x5 1..1", 1, true),
        ("5x5 1..1 across down", 1, false),
        ("6x6 1..1 holes", 1, false),
        ("6x6 1..1 overlap", 1, false),
        ("8x8 1..1", 2, false),
    ] {
        let world = World::new(description);
        let grid = &world.grid;
        let stripes = (0..grid.width).map(|n| grid.cells_where(|c| (c.0 + c.1) % grid.width == n));
        let areas = if has_areas { stripes.collect() } else { Vec::new() };
        let houses = [grid.rows(), grid.columns(), grid.boxes(), areas.clone()].concat();
        let mut placings = vec![Vec::new()];
        for c in grid.cells() {
            placings.extend(placings.clone().into_iter().map(|stars| [stars, vec![c]].concat()));
            let near = grid.reach(c, &[STRAIGHT, SLANTING].concat());
            placings.retain(|stars: &Vec<Cell>| {
                let fits = |house: &Vec<Cell>| {
                    let has = count(stars, |star| house.contains(star));
                    has == each || has < each && house.last() != Some(&c)
                };
                !(stars.last() == Some(&c) && stars.iter().any(|star| near.contains(star)))
                    && houses.iter().filter(|house| house.contains(&c)).all(fits)
            });
        }
        assert!(!placings.is_empty(), "{description}");
        let squares = |stars: &Vec<Cell>| Vec::from_iter(stars.iter().map(|&star| grid.index(star)));
        let found = found(&format!("{}star_battle({each}, {})", world.text(), areas.written()));
        let expected = BTreeSet::from_iter(placings.iter().map(squares));
        assert!(found.into_iter().map(|it| it.1).eq(expected), "{description}");
    }
}
