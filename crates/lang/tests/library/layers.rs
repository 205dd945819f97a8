//! Shadings, paths and regions.

use crate::amount::{Amount, Total};
use crate::dice::{Course, Dice, needs};
use crate::grid::{Cell, Grid, SLANTING, STRAIGHT, Way, all_pairs, all_same, count};
use crate::state::{Line, State};
use crate::worlds::World;
use crate::written::{Part, Written};
use std::collections::{BTreeMap, BTreeSet};

rules! { d, s;
    wall(shaded = d.shading()?) => is_wall(s);
    killer_areas(shaded = d.shading()?, clues = d.clues(2, Dice::total)) => has_killer_areas(s, &clues);
    shaded_cells[d.finds_shading()?](cells = d.group()) => cells.iter().all(|&c| s.shaded(c));
    unshaded_cells[d.finds_shading()?](cells = d.group()) => !cells.iter().any(|&c| s.shaded(c));
    minesweeper[d.finds_shading()?](cells = d.cells_of(1..=2))
        => cells.iter().all(|&c| s.says(c, count(s.around(c), |other| s.shaded(other))));
    yin_yang[d.finds_shading()?](among = d.part()) => {
        let part = among.cells(s);
        let is_plain = |block: &Vec<Cell>|
            block.iter().all(|c| part.contains(c)) && all_same(block.iter().map(|&c| s.shaded(c)));
        [true, false].iter().all(|&colour| areas_in(s, &part, colour).is_some_and(|areas| areas.len() < 2))
            && !s.blocks().iter().any(is_plain)
    };
    nurikabe[let (circled, numbers) = shading_clues(d)?](
        circles = circled,
        sizes = numbers,
        among = d.part(),
        unclued = d.flag()
    ) => areas_in(s, &among.cells(s), false).is_some_and(|islands| {
        let clues = |island: &Vec<Cell>| count(circles.iter().chain(sizes.keys()), |c| island.contains(c));
        let fewest = i64::from(!unclued && circles.len() + sizes.len() > 0);
        clues_say(s, &circles, &sizes, |c| islands.iter().find(|island| island.contains(&c)).map(Vec::len))
            && islands.iter().all(|island| (fewest..=1).contains(&clues(island))) && is_wall(s)
    });
    cave[needs(!(d.wraps_down && d.wraps_right))?; let (circled, numbers) = shading_clues(d)?](
        circles = circled,
        counts = numbers,
        among = d.part()
    ) => areas_in(s, &among.cells(s), false).is_some_and(|caves| {
        let (part, [cave]) = (among.cells(s), &caves[..]) else { return false };
        let view = |c, way| s.sight(c, way).into_iter().take_while(|other| cave.contains(other));
        let seen =
            |c| cave.contains(&c).then(|| BTreeSet::from_iter(STRAIGHT.iter().flat_map(|&way| view(c, way))).len());
        let is_on_edge =
            |&c: &Cell| STRAIGHT.iter().any(|&way| s.step(c, way).is_none_or(|next| !part.contains(&next)));
        clues_say(s, &circles, &counts, seen) && s.areas(|c| s.shaded(c)).iter().all(|wall| wall.iter().any(is_on_edge))
    });

    snake_path(path = d.path()?) => never_touches(s);
    no_diagonal_touch(path = d.path()?) => never_touches_diagonally(s);
    snake[let ends = d.cells_of(2..=2); d.finds_path(&ends[..1], &ends[1..])?](
        head = ends[0],
        tail = ends[1],
        may_touch_diagonally = d.flag()
    ) => never_touches(s) && (may_touch_diagonally || never_touches_diagonally(s));
    loop[d.finds_loop()?](may_touch = d.flag(), may_touch_diagonally = d.flag())
        => may_touch || never_touches(s) && (may_touch_diagonally || never_touches_diagonally(s));
    on_path(path = d.path()?, cells = d.group()) => cells.iter().all(|c| s.path.contains(c));
    off_path(path = d.path()?, cells = d.cells_of(1..=2)) => !cells.iter().any(|c| s.path.contains(c));
    path_counter(path = d.path()?, cells = d.cells_of(1..=2))
        => cells.iter().all(|&c| s.says(c, count(s.around(c), |other| s.path.contains(&other))));
    path_whisper[let usual = (d.digit_count() + 1) / 2](path = d.path()?, difference = d.maybe(1..=3))
        => s.runs(&Line(None), 2).iter().all(|it| (s.value(it[0]) - s.value(it[1])).abs() >= difference.unwrap_or(usual));
    path_sum[let (c, way, line) = d.outside(); let t = Total::draw(d, Dice::total)](
        path = d.path()?, start = c, toward = way, total = t.exact, over = t.over, under = t.under
    ) => t.fits(s, line.iter().filter(|c| s.path.contains(c)).map(|&c| s.sum(&[c])).sum::<Amount>());
    maze_path[let ends = d.cells_of(2..=2); let places = maze_walls(d, &ends)?](
        start = ends[0],
        end = ends[1],
        walls = places,
        diagonal = d.flag()
    ) => s.path.windows(2).all(|step| {
        let (row, column) = middle(s, step[0], step[1]);
        let gap = |halves: i64, side: i64, wraps|
            if wraps { halves.abs().min(2 * side - halves.abs()) } else { halves.abs() };
        let is_near = |wall: &Place| {
            gap(wall.0 - row, s.height, s.wraps_down) + gap(wall.1 - column, s.width, s.wraps_right) <= row * column % 2
        };
        let crosses = |other: &[Cell]| other != step && middle(s, other[0], other[1]) == (row, column);
        (diagonal || (row + column) % 2 == 1) && !walls.iter().any(is_near) && !s.path.windows(2).any(crosses)
    });
    pacman[let (at, food) = maze(d)?](start = at, ghosts = d.cells_of(0..=1), dots = food, clues = d.clues(1, Dice::total))
        => s.path.iter().chain(&ghosts).all(|&c| s.shaded(c))
            && s.all_filled(&dots.concat())
            && dots.iter().all(|dot| (s.value(dot[0]) - s.value(dot[1])).abs() == 1 && s.steps(dot[0], dot[1]))
            && dots.iter().any(|dot| dot.iter().all(|c| s.path[s.path.len() - 2..].contains(c)))
            && !ghosts.iter().any(|&ghost| s.path.iter().any(|&c| c == ghost || s.neighbours(ghost).contains(&c)))
            && never_touches(s) && is_wall(s) && has_killer_areas(s, &clues);
    radiation[let (way, lamps, meter) = laboratory(d)?; let given = given(d)](
        sources = lamps,
        scientist = way[0],
        exit = way[way.len() - 1],
        dosimeter = meter
    ) => {
        let digit = |c| s.smaller(&[c])[0];
        let share = |source, c| light(s, source, digit(source), c);
        s.path.iter().all(|&c| !sources.contains(&c) && digit(c) == sources.iter().map(|&it| share(it, c)).sum::<i64>())
            && s.differ(&sources) && given.iter().all(|c| s.path.contains(c))
            && 10 * digit(dosimeter[0]) + digit(dosimeter[1]) == s.smaller(s.path).iter().sum::<i64>()
    };

    chaos_construction(size = d.finds_equal_regions()?) => s.regions.iter().all(|region| s.differ(region));
    same_region[d.chaos()?](cells = d.cells_of(2..=3)) => all_same(cells.iter().map(|&c| s.region(c)));
    region_counter[d.chaos()?](at = d.cell(), cells = d.group())
        => s.says(at, BTreeSet::from_iter(cells.iter().map(|&c| s.region(c))).len() as i64);
    region_labels(labels = labels(d)?)
        => s.cells().iter().zip(&labels).all(|(&c, &twin)| s.held(twin) == [s.digits.start() + s.region(c) as i64]);
    chaos_count[d.chaos()?](at = d.cell(), cells = d.cells_of(0..=4), counts_itself = d.flag()) => {
        let (home, others) = cells.split_first().map_or((at, s.around(at)), |it| (*it.0, it.1.iter().copied().collect()));
        s.says(at, count(others, |c| s.region(c) == s.region(home)) + i64::from(counts_itself))
    };
    chaos_arrow[d.chaos()?; let home = d.cell()](
        at = d.cell(),
        arms = d.several(0..=2, |d| [vec![home], d.group()].concat()),
        counts_itself = d.flag()
    ) => {
        let arms = if arms.is_empty() { STRAIGHT.map(|way| s.sight(at, way)).to_vec() } else { arms.clone() };
        let seen = arms.iter().flat_map(|arm| arm.iter().take_while(|&&c| s.region(c) == s.region(arm[0])));
        s.says(at, BTreeSet::from_iter(seen).len() as i64 - i64::from(!counts_itself))
    };
    galaxies[let (given, part, lacks_dots) = sky(d)?](
        dots = given,
        totals = d.flag().then(|| d.clues(1, Dice::total)),
        may_repeat = d.flag(),
        among = part,
        unclued = lacks_dots
    ) => {
        let part = among.cells(s);
        let has_centre = |galaxy: &Vec<Cell>| match unclued || dots.is_empty() {
            true => galaxy.iter().any(|&c| DOTS.iter().filter_map(|it| dot_at(s, c, it)).any(|dot| is_centre(s, &dot))),
            false => dots.iter().any(|dot| galaxy.contains(&dot[0])),
        };
        let is_fine = |region: &Vec<Cell>| match region.iter().all(|c| part.contains(c)) {
            true => has_centre(region) && (may_repeat || s.differ(region)),
            false => region.len() == 1,
        };
        is_galaxy_of_each(s, &dots) && dots.concat().iter().all(|c| part.contains(c)) && s.regions.iter().all(is_fine)
            && totals.iter().flatten().all(|(&c, &total)| part.contains(&c) && s.sum(&s.regions[s.region(c)]) == total)
    };
}

/// `yin_yang` and `cave` also require what is implied on a flat grid, and only a larger one has room to break that.
#[test]
fn implied_requirements_change_no_solution() {
    let grids = "2x2 1..1, 2x6 1..1, 3x4 1..1, 4x4 1..1, 5x3 1..1, 1x6 1..1, 3x4 1..1 across, 4x3 1..1 across,
        4x4 1..1 down, 6x2 1..1 across, 2x5 1..1 across, 3x4 1..1 across down, 4x4 1..1 holes, 4x4 1..1 overlap";
    let mut random = fastrand::Rng::with_seed(0);
    for name in ["yin_yang", "cave"] {
        let rule = RULES.iter().find(|rule| rule.name == name).unwrap();
        let outcomes = grids.split(',').map(|it| crate::check(rule, &World::new(it), Course::Drawn, &mut random));
        assert!(count(outcomes, |outcome| outcome == Some(true)) >= 10, "{name}");
    }
}

fn is_wall(s: &State) -> bool {
    s.areas(|c| s.shaded(c)).len() < 2 && !s.blocks().iter().any(|block| block.iter().all(|&c| s.shaded(c)))
}

fn has_killer_areas(s: &State, clues: &BTreeMap<Cell, i64>) -> bool {
    let areas = s.areas(|c| !s.shaded(c));
    clues.iter().all(|(c, &total)| areas.iter().any(|area| area.contains(c) && s.sum(area) == total))
        && areas.iter().all(|area| s.differ(area))
}

/// Circles, and numbers in other cells.
fn shading_clues(d: &mut Dice) -> Option<(Vec<Cell>, BTreeMap<Cell, i64>)> {
    d.finds_shading()?;
    let most = (d.height + d.width - 1).min(5);
    let mut numbers = if d.number(0..=4) == 0 { BTreeMap::new() } else { d.clues(2, |d| d.number(1..=most)) };
    let circles = d.some(0..=i64::from(d.digit_count() > 1), numbers.keys().copied());
    numbers.retain(|c, _| !circles.contains(c));
    Some((circles, numbers))
}

/// Whether each clue has what this counts for its cell.
fn clues_say(
    s: &State,
    circles: &[Cell],
    numbers: &BTreeMap<Cell, i64>,
    found: impl Fn(Cell) -> Option<usize>,
) -> bool {
    circles.iter().all(|&c| found(c).is_some_and(|found| s.says(c, found as i64)))
        && numbers.iter().all(|(&c, &number)| found(c) == Some(number as usize))
}

/// The areas of one colour within a part. Nothing if a cell outside it is shaded.
fn areas_in(s: &State, part: &[Cell], shaded: bool) -> Option<Vec<Vec<Cell>>> {
    needs(s.cells_where(|c| s.shaded(c)).iter().all(|c| part.contains(c)))?;
    Some(s.areas(|c| part.contains(&c) && s.shaded(c) == shaded))
}

/// A cell, an edge or a corner, as twice its row and its column.
struct Place(i64, i64);

impl Written for Place {
    fn written(&self) -> String {
        format!("r{}c{}", self.0 as f64 / 2.0, self.1 as f64 / 2.0)
    }
}

/// The place that a step passes. Across a wrapping edge, that lies beyond the last row or column.
fn middle(grid: &Grid, a: Cell, b: Cell) -> (i64, i64) {
    let twice = |a: i64, b: i64, side: i64| if (a - b).abs() > 1 { 2 * side + 1 } else { a + b };
    (twice(a.0, b.0, grid.height), twice(a.1, b.1, grid.width))
}

/// Walls and posts between cells, and every walk of a king between the ends.
fn maze_walls(d: &mut Dice, ends: &[Cell]) -> Option<Vec<Place>> {
    // Where two cells are neighbours both ways round, a step passes no one place.
    let is_plain = |side: i64, wraps: bool| !wraps || side > 2 && !(d.wraps_down && d.wraps_right);
    needs(d.cells().len() <= 9 && is_plain(d.height, d.wraps_down) && is_plain(d.width, d.wraps_right))?;
    let ways = [STRAIGHT, SLANTING].concat();
    d.paths = d.walks(&ways).into_iter().filter(|walk| [walk[0], walk[walk.len() - 1]] == ends).collect();
    let places = d.couples(&ways).into_iter().map(|(a, b)| middle(d, a, b));
    let places = BTreeSet::from_iter(places.filter(|place| place.0 < 2 * d.height && place.1 < 2 * d.width));
    Some(d.some(0..=3, places).into_iter().map(|(row, column)| Place(row, column)).collect())
}

fn never_touches(s: &State) -> bool {
    s.path.iter().all(|&a| s.neighbours(a).iter().all(|b| !s.path.contains(b) || s.steps(a, *b)))
}

fn never_touches_diagonally(s: &State) -> bool {
    let turns = |a, b| s.path.iter().any(|&c| s.steps(a, c) && s.steps(c, b));
    all_pairs(s.path).all(|(a, b)| s.apart(a, b) != (1, 1) || turns(a, b))
}

/// Pac-Man's cell, and dots near it.
fn maze(d: &mut Dice) -> Option<(Cell, Vec<Vec<Cell>>)> {
    let dots = d.several(1..=2, |d| <[Cell; 2]>::from(d.edge()).to_vec());
    let start = d.pick(d.around(dots[0][0]))?;
    d.finds_shading()?;
    d.finds_path(&[start], &dots.concat())?;
    // Longer paths touch themselves on so small a grid. The solver is still free to try them.
    d.paths.retain(|path| path.len() < 8);
    Some((start, dots))
}

fn light(grid: &Grid, source: Cell, flux: i64, c: Cell) -> i64 {
    flux.div_euclid(grid.apart(source, c).0.pow(2) + grid.apart(source, c).1.pow(2))
}

/// A path, sources and a dosimeter that some digits fit, which are planted.
fn laboratory(d: &mut Dice) -> Option<(Vec<Cell>, Vec<Cell>, Vec<Cell>)> {
    needs(d.height * d.width <= 9 && d.digit_count() < 6)?;
    let (path, sources, meter) = (0..3000).find_map(|_| {
        let path = d.world.walks()[d.number(1..=d.world.walks().len() as i64) as usize - 1].clone();
        let (tens, sources) =
            (d.cell(), d.some(d.digit_count()..=d.digit_count(), d.cells_where(|c| !path.contains(&c))));
        needs(sources.len() as i64 == d.digit_count())?;
        let mut digits = Vec::from_iter(sources.iter().copied().zip(d.digits.clone()));
        let lit =
            Vec::from_iter(path.iter().map(|&c| (c, digits.iter().map(|it| light(d, it.0, it.1, c)).sum::<i64>())));
        let (dose, meter) = (lit.iter().map(|it| it.1).sum::<i64>(), vec![tens, d.step(tens, Way(0, 1))?]);
        digits.extend(lit.into_iter().chain([(meter[0], dose / 10), (meter[1], dose % 10)]));
        d.planted = digits.iter().copied().collect();
        digits.iter().all(|(c, n)| d.planted[c] == *n && d.digits.contains(n)).then_some((path, sources, meter))
    })?;
    d.finds_path(&path[..1], &path[path.len() - 1..])?;
    Some((path, sources, meter))
}

/// Adds up to one given, on a cell that has a planted digit.
fn given(d: &mut Dice) -> Vec<Cell> {
    let given = d.some(0..=1, d.planted.clone());
    for &(c, digit) in &given {
        let is_alone = d.world.has("schrodinger_cells");
        let test = move |s: &State| s.held(c)[0] == digit && (s.held(c).len() == 1 || !is_alone);
        d.also(format!("givens({{{}: {digit}}})", c.written()), test);
    }
    given.into_iter().map(|it| it.0).collect()
}

/// A few cells of the grid stand in for a second grid, each as the twin of several.
fn labels(d: &mut Dice) -> Option<Vec<Cell>> {
    d.chaos()?;
    let regions = d.pick(d.divisions.clone())?;
    let names = d.cells_of(9..=9);
    needs(regions.len() as i64 <= d.digit_count())?;
    Some(d.cells().iter().map(|c| names[regions.iter().position(|it| it.contains(c)).unwrap()]).collect())
}

/// Dots that touch different cells, each from its top left cell to its bottom right.
pub fn dots(d: &mut Dice) -> Option<Vec<Vec<Cell>>> {
    let dots: Vec<Vec<Cell>> = d.several(2..=4, dot).into_iter().collect::<Option<_>>()?;
    needs(crate::grid::distinct(dots.concat()))?;
    d.finds_regions(|regions| regions.len() == dots.len())?;
    if dots.len() as i64 == d.height {
        d.found_regions_are_houses();
    }
    Some(dots)
}

/// The steps from the first cell of a dot to its others.
const DOTS: [&[Way]; 4] = [&[], &[Way(0, 1)], &[Way(1, 0)], &[Way(0, 1), Way(1, 0), Way(1, 1)]];

fn is_centre(s: &State, dot: &[Cell]) -> bool {
    let (galaxy, first, last) = (&s.regions[s.region(dot[0])], dot[0], dot[dot.len() - 1]);
    let opposite = |c: &Cell| s.step(last, Way(first.0 - c.0, first.1 - c.1));
    dot.iter().all(|c| galaxy.contains(c)) && galaxy.iter().all(|c| opposite(c).is_some_and(|it| galaxy.contains(&it)))
}

pub fn is_galaxy_of_each(s: &State, dots: &[Vec<Cell>]) -> bool {
    crate::grid::distinct(dots.iter().map(|dot| s.region(dot[0]))) && dots.iter().all(|dot| is_centre(s, dot))
}

/// The dots, the part and `unclued` of galaxies, which are the usual ones half of the time.
fn sky(d: &mut Dice) -> Option<(Vec<Vec<Cell>>, Part, bool)> {
    if d.flag() {
        return Some((dots(d)?, Part::Whole, false));
    }
    let dots = d.several(0..=2, dot).into_iter().collect::<Option<Vec<_>>>()?;
    let (part, unclued) = (d.part(), d.flag());
    needs(crate::grid::distinct(dots.concat()) && (unclued || dots.is_empty() || !matches!(part, Part::Whole)))?;
    d.finds_regions(|_| true).map(|()| (dots, part, unclued))
}

fn dot(d: &mut Dice) -> Option<Vec<Cell>> {
    let (corner, steps) = (d.cell(), d.pick([0, 0, 1, 2, 3])?);
    dot_at(d, corner, DOTS[steps])
}

fn dot_at(grid: &Grid, corner: Cell, steps: &[Way]) -> Option<Vec<Cell>> {
    [Some(corner)].into_iter().chain(steps.iter().map(|&way| grid.step(corner, way))).collect()
}
