//! Marks, dots, cages and other rules about a few cells.

use crate::amount::{Amount, Number, Total};
use crate::dice::{Dice, needs};
use crate::grid::{Cell, STRAIGHT, Way, all_same, count, distinct};
use crate::state::{Reads, State};
use crate::written::Written;

rules! { d, s;
    // Only the library's Schrödinger cells promise to have no given.
    givens[let is_alone = d.world.has("schrodinger_cells")](digits = d.clues(2, Dice::digit))
        => digits.iter().all(|(&c, &given)| s.held(c).first() == Some(&given) && (s.held(c).len() == 1 || !is_alone));
    pencil_marks(marks = d.clues(2, Dice::digit_set))
        => marks.iter().all(|(&c, allowed)| !s.is_blank(c) && s.held(c).iter().all(|digit| allowed.contains(digit)));
    odd(at = d.cell()) => !s.is_blank(at) && s.held(at).iter().all(|digit| digit % 2 != 0);
    even(at = d.cell()) => !s.is_blank(at) && s.held(at).iter().all(|digit| digit % 2 == 0);
    maximum[let other = d.cell(); d.also(format!("maximum({})", other.written()), |_| true)](at = d.cell())
        => stand_out(s, [at, other], 1);
    minimum[let other = d.cell(); d.also(format!("minimum({})", other.written()), |_| true)](at = d.cell())
        => stand_out(s, [at, other], -1);
    lying_givens(digits = d.clues(2, Dice::digit), off_by = d.maybe(1..=2))
        => digits.iter().all(|(&c, &shown)| s.held(c).iter().all(|&digit| lies(digit.into(), shown, off_by)));

    white_dot[let edge = d.edge()](a = edge.0, b = edge.1, difference = d.maybe(0..=3))
        => s.all_filled(&[a, b]) && (s.value(a) - s.value(b)).abs() == difference.unwrap_or(1);
    black_dot[let edge = d.edge()](a = edge.0, b = edge.1, ratio = d.maybe(1..=3))
        => s.all_filled(&[a, b]) && in_ratio(s.value(a), s.value(b), ratio.unwrap_or(2));
    xv[let edge = d.edge()](a = edge.0, b = edge.1, total = d.pick([5, 10])?)
        => s.all_filled(&[a, b]) && s.sum(&[a, b]) == total;
    greater_than[let edge = d.edge()](a = edge.0, b = edge.1) => s.all_filled(&[a, b]) && s.value(a) > s.value(b);
    nonconsecutive() => unmarked(s, &[], |a, b| (a - b).abs() != 1);
    all_white_dots_given[let (dots, _) = dots(d)]() => unmarked(s, &dots, |a, b| (a - b).abs() != 1);
    all_black_dots_given[let (dots, ratio) = dots(d)]() => unmarked(s, &dots, |a, b| !in_ratio(a, b, ratio));
    all_dots_given[let (dots, ratio) = dots(d)]()
        => unmarked(s, &dots, |a, b| (a - b).abs() != 1 && !in_ratio(a, b, ratio));
    all_xv_given[let signs = d.several(0..=1, v)]() => unmarked(s, &signs, |a, b| a + b != 5 && a + b != 10);
    negative_rule(
        differences = d.some(0..=1, 0..=3),
        ratios = d.some(0..=1, 1..=3),
        totals = d.some(1..=2, 0..=9),
        except = d.several(0..=3, |d| <[Cell; 2]>::from(d.edge()).to_vec())
    ) => unmarked(s, &except, |a, b| {
        differences.iter().all(|&it| (a - b).abs() != it) && totals.iter().all(|&it| a + b != it)
            && !ratios.iter().any(|&r| in_ratio(a, b, r))
    });

    no_repeats(cells = d.group()) => s.differ(&cells);
    extra_region(cells = d.group()) => s.differ(&cells);
    cage[let t = Total::draw(d, Dice::total)](cells = d.group(), total = t.exact, over = t.over, under = t.under)
        => s.differ(&cells) && (!t.is_given() || t.fits(s, s.sum(&cells)));
    sum_cage[let t = Total::draw(d, Dice::total)](cells = d.group(), total = t.exact, over = t.over, under = t.under)
        => t.fits(s, s.sum(&cells));
    weighted_sum[let t = Total::draw(d, Dice::total)](
        cells = d.group(),
        weights = Vec::from_iter(cells.iter().map(|_| d.number(-2..=3))),
        total = t.exact, over = t.over, under = t.under
    ) => t.fits(s, cells.iter().zip(&weights).map(|(&c, &weight)| s.sum(&[c]) * weight).sum::<Amount>());
    product_cage[let t = Total::draw(d, Dice::product)](
        cells = d.group(),
        may_repeat = d.flag(),
        total = t.exact, over = t.over, under = t.under
    ) => (may_repeat || s.differ(&cells)) && t.fits_real(s, s.product(&cells));
    magic_square[let across = magic(d)?](cells = across.concat(), may_repeat = d.number(0..=3) > 0) => {
        let line = |place: &dyn Fn(usize) -> (usize, usize)| {
            s.sum(&Vec::from_iter((0..across.len()).map(place).map(|(row, column)| across[row][column])))
        };
        let straight = (0..across.len()).flat_map(|n| [line(&|i| (n, i)), line(&|i| (i, n))]);
        all_same(straight.chain([line(&|i| (i, i)), line(&|i| (i, across.len() - 1 - i))]))
            && (may_repeat || s.differ(&cells))
    };
    coded_clues[let groups = [coded(d, "A"), coded(d, "B")]](
        letters = vec!["A", "B"],
        among = d.flag().then(|| d.some(3..=12, -1..=12)),
        may_repeat = d.flag()
    ) => {
        let is_among = |n: i64| among.as_ref().map_or((0..=9).contains(&n), |among| among.contains(&n));
        // The cages read the values, and this rule does not.
        let totals = groups.each_ref().map(|group| State { reads: &Reads::default(), ..*s }.sum(group));
        totals.iter().all(|total| total.whole().is_some_and(is_among)) && (may_repeat || distinct(totals))
    };
    lying_clues[let (at, group, total, line) = (d.cell(), d.group(), d.total(), d.cells_of(2..=3))](
        liars = d.number(0..=3),
        clues = Suspects(format!(
            "[drawn odd({}), drawn sum_cage({}, {total}), drawn thermo({})]",
            at.written(), group.written(), line.written()
        ))
    ) => {
        let s = State { reads: &Reads::default(), ..*s };
        let is_odd = !s.is_blank(at) && s.held(at).iter().all(|digit| digit % 2 != 0);
        count([is_odd, s.sum(&group) == total, s.values(&line).is_sorted_by(|a, b| a < b)], |holds| !holds) == liars
    };
    equal_sums(groups = d.several(2..=3, Dice::group)) => all_same(groups.iter().map(|group| s.sum(group)));
    digital_root_cage(cells = d.group(), root = d.number(1..=9)) => {
        let add_up = |&n: &i64| (n > 9).then(|| n / 100 + n / 10 % 10 + n % 10);
        s.differ(&cells) && std::iter::successors(s.sum(&cells).whole(), add_up).last() == Some(root)
    };
    rellik_cage(cells = d.group(), total = Number::draw(d, |d| d.number(0..=9))) => {
        let values = s.values(&cells);
        let sum = |chosen: i64| (0..values.len()).map(|i| values[i] * (chosen >> i & 1)).sum::<Amount>();
        s.differ(&cells) && (1..1 << values.len()).all(|chosen| sum(chosen) != total.of(s))
    };
    equality_cage(cells = Some(d.group()).filter(|cells| cells.len() % 2 == 0)?) => {
        let (held, middle) = (s.digits(&cells), s.digits.start() + s.digits.end());
        let is_half = |test: &dyn Fn(&i64) -> bool| 2 * count(&held, test) == held.len() as i64;
        distinct(&held) && is_half(&|n| n % 2 == 0) && is_half(&|n| 2 * n < middle) && is_half(&|n| 2 * n > middle)
    };
    lunchbox[let t = Total::draw(d, |d| d.number(0..=8))](
        cells = d.cells_of(2..=5),
        total = t.exact, over = t.over, under = t.under
    ) => s.differ(&cells) && has_filling(s, &cells, t);
    lying_cage(cells = d.group(), total = d.total(), off_by = d.maybe(1..=2))
        => s.differ(&cells) && lies(s.sum(&cells), total, off_by);
    suspect_cages(
        cages = d.several(2..=3, |d| d.cells_of(1..=2)),
        totals = Vec::from_iter(cages.iter().map(|_| d.total())),
        liars = d.maybe(0..=2)
    ) => cages.iter().all(|cage| s.differ(cage))
        && count(cages.iter().zip(&totals), |(cage, &total)| s.sum(cage) != total) == liars.unwrap_or(1);
    missing_digits[let size = d.digit_count(); let all = d.cells_of(size..=size); needs(all.len() as i64 == size)?](
        houses = vec![all[1..].to_vec()],
        cells = vec![all[0]]
    ) => s.all_filled(&all) && s.differ(&all);

    quadruple(cells = d.pick(d.blocks())?, digits = d.several(1..=4, Dice::digit))
        => digits.iter().all(|&digit| s.times(&cells, digit) >= count(&digits, |&other| other == digit));
    contains(cells = d.group(), digits = d.several(1..=3, Dice::digit))
        => digits.iter().all(|&digit| s.times(&cells, digit) >= count(&digits, |&other| other == digit));
    contains_exactly(cells = d.group(), digits = d.several(1..=3, Dice::digit))
        => digits.iter().all(|&digit| s.times(&cells, digit) == count(&digits, |&other| other == digit));
    look_and_say(cells = d.group(), clue = d.several(1..=2, |d| vec![d.number(0..=2), d.digit()]))
        => clue.iter().all(|pair| s.times(&cells, pair[1]) == pair[0]);
    counting_circles(cells = d.cells_of(1..=6)) => s.digits(&cells).iter().all(|&digit| s.times(&cells, digit) == digit);
    same_digits[let size = d.number(1..=3)](groups = d.several(2..=3, |d| d.cells_of(size..=size)))
        => s.digits.clone().all(|digit| all_same(groups.iter().map(|group| s.times(group, digit))));
    all_equal(cells = d.cells_of(2..=3)) => all_same(cells.iter().map(|&c| s.held(c)));
    clone[let size = d.number(1..=3)](cells = d.cells_of(size..=size), copy = d.cells_of(size..=size))
        => cells.iter().zip(&copy).all(|(&a, &b)| s.held(a) == s.held(b));
}

/// A list of tests, as it is written.
struct Suspects(String);

impl Written for Suspects {
    fn written(&self) -> String {
        self.0.clone()
    }
}

/// Adds a cage with this letter for its total.
fn coded(d: &mut Dice, letter: &str) -> Vec<Cell> {
    let cells = d.cells_of(1..=2);
    d.text += &format!("sum_cage({}, coded({letter:?}))\n", cells.written());
    cells
}

/// The rows of a square, in which magic digits are planted.
fn magic(d: &mut Dice) -> Option<Vec<Vec<Cell>>> {
    let (side, corner) = (d.number(2..=d.height.min(d.width).max(2)), d.cell());
    let row = |row| (0..side).map(|column| d.step(corner, Way(row, column))).collect::<Option<Vec<_>>>();
    let across: Vec<Vec<Cell>> = (0..side).map(row).collect::<Option<_>>()?;
    needs(distinct(across.concat()))?;
    let (middle, a, b) = (d.digit(), d.number(0..=1), d.number(0..=3));
    let offsets = if side == 3 { [a, -a - b, b, b - a, 0, a - b, -b, a + b, -a] } else { [0; 9] };
    d.planted = across.concat().into_iter().zip(offsets.iter().cycle().map(|offset| middle + offset)).collect();
    d.planted.retain(|_, digit| d.world.grid.digits.contains(digit));
    Some(across)
}

fn lies(truth: Amount, shown: i64, off_by: Option<i64>) -> bool {
    off_by.map_or(truth != shown, |off_by| (truth - shown.into()).abs() == off_by)
}

fn in_ratio(a: Amount, b: Amount, ratio: i64) -> bool {
    a == b * ratio || b == a * ratio
}

fn stand_out(s: &State, marked: [Cell; 2], sign: i64) -> bool {
    let beats = |a, b: &Cell| marked.contains(b) || s.is_blank(*b) || s.value(a) * sign > s.value(*b) * sign;
    s.all_filled(&marked) && marked.iter().all(|&a| s.neighbours(a).iter().all(|b| beats(a, b)))
}

/// The values of any two neighbours with no mark between them pass the test.
fn unmarked(s: &State, marks: &[Vec<Cell>], test: impl Fn(Amount, Amount) -> bool) -> bool {
    let is_marked = |a, b| marks.iter().any(|mark| mark.contains(&a) && mark.contains(&b));
    s.couples(&STRAIGHT)
        .into_iter()
        .all(|(a, b)| is_marked(a, b) || !s.all_filled(&[a, b]) || test(s.value(a), s.value(b)))
}

/// Adds up to one dot of each colour. Gives their places, and the ratio that black dots stand for.
fn dots(d: &mut Dice) -> (Vec<Vec<Cell>>, i64) {
    let ratio = d.maybe(2..=3);
    let mut dots = d.several(0..=1, |d| mark(d, "white_dot", 1, |a, b, _| (a - b).abs() == 1));
    dots.extend(ratio.map(|ratio| mark(d, "black_dot", ratio, in_ratio)));
    (dots, ratio.unwrap_or(2))
}

fn v(d: &mut Dice) -> Vec<Cell> {
    mark(d, "xv", 5, |a, b, total| a + b == total)
}

fn mark(d: &mut Dice, rule: &str, number: i64, test: fn(Amount, Amount, i64) -> bool) -> Vec<Cell> {
    let (a, b) = d.edge();
    d.also(format!("{rule}({}, {}, {number})", a.written(), b.written()), move |s| {
        s.all_filled(&[a, b]) && test(s.value(a), s.value(b), number)
    });
    vec![a, b]
}

pub fn has_filling(s: &State, line: &[Cell], total: Total) -> bool {
    let held = s.digits(line);
    let is_crust = |c| [held.iter().min(), held.iter().max()].iter().flatten().any(|&&digit| s.holds(c, digit));
    let crusts = Vec::from_iter((0..line.len()).filter(|&index| is_crust(line[index])));
    (crusts.len() > 1 || crusts.len() == 1 && total.fits(s, 0))
        && crate::grid::all_pairs(&crusts).all(|(i, j)| total.fits(s, s.sum(&line[i + 1..j])))
}
