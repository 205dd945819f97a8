//! Full-size puzzles, on which presolve has houses and sums to work with, and no enumeration can follow.
//!
//! A solution is planted, and the evaluator picks clues that it meets. The search must find it; forbidding it must
//! lose just that one; and dropping a clue must lose none.

use super::seeds;
use fastrand::Rng;
use ninefold_engine::{Mode, Observer, Outcome, Solution, Solver, Stats};
use ninefold_lang::{Answer, Compiled, LayerValue, Options, compile};
use ninefold_syntax::{NoImports, Program};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// A puzzle gets more givens until it has no more solutions than this, and takes no more work.
const MOST_SOLUTIONS: usize = 60;
const MOST_WORK: u64 = 10_000_000;
/// Each puzzle costs as much as this many of the small ones.
const SEEDS_A_PUZZLE: usize = 10;

/// Sides, and the rows of a box.
const GRIDS: [(usize, usize); 5] = [(6, 2), (7, 1), (8, 2), (9, 3), (9, 3)];

/// `<l>` is a line, `<a>` an area, `<p>` two neighbours, `<c>` a cell, `<o>` a place outside and `<d>` one at a slant.
/// `<t>` is the total of the cells before it, and `<n>` any number.
#[rustfmt::skip]
const CLUES: &[&str] = &[
    "cage(<a>, <t>)", "cage(<a>, <t>)", "cage(<a>, <t>)", "sum_cage(<a>, <t>)", "sum_cage(<l>, <t>)", "little_killer(<d>, <t>)",
    "little_killer(<d>, <t>)", "arrow([<c>], <l>)", "double_arrow(<l>)", "zipper(<l>)", "region_sum_line(<l>)", "thermo(<l>)",
    "whisper(<l>)", "renban(<l>)", "between_line(<l>)", "sum_line(<l>, <n>)", "equal_sums([<a>, <a>])", "white_dot(<p>)",
    "black_dot(<p>)", "sandwich(<o>, <n>)", "x_sum(<o>, <n>)", "skyscraper(<o>, <n>)", "counting_circles(<l>)", "no_repeats(<a>)",
    "contains(<a>, [<n>])", "same_digits([<l>, <l>])", "lying_cage(<a>, <n>)", "require cage(<a>, <t>) or cage(<a>, <n>)",
];

struct Plant {
    random: Rng,
    side: usize,
    digits: Vec<i64>,
    doubled: Vec<bool>,
    /// The settings and the rules that cover the grid.
    head: String,
}

/// A random grid by plain backtracking.
fn fill(digits: &mut Vec<i64>, (side, high): (usize, usize), random: &mut Rng) -> bool {
    let (at, wide) = (digits.len(), side / high);
    let houses = |cell: usize| [cell / side, cell % side, cell / side / high * high + cell % side / wide];
    let mut options: Vec<i64> = (1..=side as i64).collect();
    options.retain(|&d| (0..at).all(|other| digits[other] != d || (0..3).all(|i| houses(other)[i] != houses(at)[i])));
    random.shuffle(&mut options);
    at == side * side
        || options.into_iter().any(|digit| {
            digits.push(digit);
            fill(digits, (side, high), random) || digits.pop().is_none()
        })
}

impl Plant {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (side, high) = GRIDS[random.usize(..GRIDS.len())];
        let mut digits = Vec::new();
        assert!(fill(&mut digits, (side, high), &mut random));
        let head = format!("grid: {side}x{side}\nsudoku()\n");
        let mut plant = Self { random, side, digits, doubled: vec![false; side * side], head };
        // Doublers lie as the ones of another grid do, if those fall on different digits.
        for _ in 0..if plant.random.u8(..3) == 0 { 300 } else { 0 } {
            let mut other = Vec::new();
            fill(&mut other, (side, high), &mut plant.random);
            let under = (0..side * side).filter(|&cell| other[cell] == 1).map(|cell| plant.digits[cell]);
            if under.collect::<BTreeSet<_>>().len() == side {
                plant.doubled = other.iter().map(|&digit| digit == 1).collect();
                plant.head += "doublers()\n";
                break;
            }
        }
        plant
    }

    fn answer(&self) -> Answer {
        let digits = LayerValue::Numbers(self.digits.iter().copied().map(Some).collect());
        let doublers = LayerValue::Shading(self.doubled.iter().copied().map(Some).collect());
        [digits].into_iter().chain(self.doubled.contains(&true).then_some(doublers)).collect()
    }

    fn name(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side + 1, cell % self.side + 1)
    }

    fn shift(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let (row, column) =
            ((cell / self.side).checked_add_signed(down)?, (cell % self.side).checked_add_signed(right)?);
        (row < self.side && column < self.side).then_some(row * self.side + column)
    }

    /// Orthogonal steps from the last cell, or for an area from any.
    fn grow(&mut self, length: usize, is_area: bool) -> Vec<usize> {
        let mut cells = vec![self.random.usize(..self.digits.len())];
        for _ in 0..20 {
            let from = cells[if is_area { self.random.usize(..cells.len()) } else { cells.len() - 1 }];
            let step = [(0, 1), (1, 0), (0, -1), (-1, 0)][self.random.usize(..4)];
            let next = self.shift(from, step).filter(|next| !cells.contains(next) && cells.len() < length);
            cells.extend(next);
        }
        cells
    }

    fn write(&mut self, form: &str) -> String {
        let (mut text, mut cells) = (String::new(), Vec::new());
        for (index, part) in form.split(['<', '>']).enumerate() {
            let length = self.random.usize(2..=6);
            let names = |plant: &Self, cells: &[usize]| Vec::from_iter(cells.iter().map(|&c| plant.name(c))).join(", ");
            text += &match part {
                _ if index % 2 == 0 => part.to_string(),
                "l" | "a" => {
                    cells = self.grow(length, part == "a");
                    format!("[{}]", names(self, &cells))
                }
                "p" | "c" => {
                    cells = self.grow(if part == "p" { 2 } else { 1 }, false);
                    names(self, &cells)
                }
                "o" | "d" => {
                    let along = self.random.usize(..self.side);
                    let (start, step, toward) = match (part, self.random.bool()) {
                        ("o", true) => (along, (1, 0), "down"),
                        ("o", false) => (along * self.side, (0, 1), "right"),
                        (_, true) => (along, (1, -1), "down_left"),
                        (_, false) => (along * self.side, (1, 1), "down_right"),
                    };
                    cells = std::iter::successors(Some(start), |&cell| self.shift(cell, step)).collect();
                    format!("{}, {toward}", self.name(start))
                }
                "t" => cells.iter().map(|&c| self.digits[c] << u8::from(self.doubled[c])).sum::<i64>().to_string(),
                _ => self.random.usize(1..=if length < 4 { self.side } else { 3 * self.side }).to_string(),
            };
        }
        text + "\n"
    }

    /// A clue of this form that the planted solution meets, if a few tries find one.
    fn clue(&mut self, form: &str) -> Option<String> {
        let layers = compiled(&self.head).1.layers;
        (0..12).find_map(|_| {
            let clue = self.write(form);
            let program = ninefold_syntax::load("planted.nine", &(self.head.clone() + &clue), &NoImports).ok()?;
            ninefold_lang::evaluate(&program, &layers, &self.answer(), None).ok()?.broken.is_empty().then_some(clue)
        })
    }
}

fn compiled(text: &str) -> (Program, Compiled) {
    let program = ninefold_syntax::load("planted.nine", text, &NoImports).unwrap();
    let compiled = compile(&program, Options::default()).unwrap();
    (program, compiled)
}

struct Collector<'a> {
    compiled: &'a Compiled,
    found: Vec<Answer>,
    /// How many times the usual limits it allows.
    patience: usize,
}

impl Observer for Collector<'_> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        self.found.push(self.compiled.wiring.answer(solution));
        if self.found.len() > MOST_SOLUTIONS * self.patience {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn tick(&mut self, stats: &Stats) -> ControlFlow<()> {
        if stats.work > MOST_WORK * self.patience as u64 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// All solutions, unless they are too many or too far to seek.
fn solutions(text: &str, mode: Mode, patience: usize) -> Option<Vec<Answer>> {
    let compiled = compiled(text).1;
    let shown: Vec<_> = (0..compiled.layers.len()).flat_map(|layer| compiled.wiring.vars(layer)).collect();
    let (mut solver, mut collector) =
        (Solver::new(compiled.model.clone(), &shown), Collector { compiled: &compiled, found: Vec::new(), patience });
    solver.set_mode(mode);
    (solver.search(&[], &mut collector) == Outcome::Exhausted).then_some(collector.found)
}

/// How many solutions the puzzle of this seed has.
fn try_seed(seed: u64) -> usize {
    let mut plant = Plant::new(seed);
    let forms: Vec<_> = (0..plant.random.usize(1..=4)).map(|_| CLUES[plant.random.usize(..CLUES.len())]).collect();
    let clues: Vec<String> = (0..2 * plant.side).filter_map(|index| plant.clue(forms[index % forms.len()])).collect();
    let (mut text, mut cells) = (plant.head.clone() + &clues.concat(), Vec::from_iter(0..plant.digits.len()));
    plant.random.shuffle(&mut cells);
    let found = loop {
        if let Some(found) = solutions(&text, Mode::Auto, 1) {
            break found;
        }
        for cell in cells.split_off(cells.len() - 3) {
            let is = if plant.doubled.contains(&true) {
                format!(" and value({}) == {}", plant.name(cell), plant.digits[cell] << u8::from(plant.doubled[cell]))
            } else {
                String::new()
            };
            text += &format!("require digit({}) == {}{is}\n", plant.name(cell), plant.digits[cell]);
        }
    };
    assert!(found.contains(&plant.answer()), "seed {seed}: the planted solution is lost\n{text}");

    let differs = |cell: usize| {
        let (name, digit) = (plant.name(cell), plant.digits[cell]);
        format!("digit({name}) != {digit} or value({name}) != {}", digit << u8::from(plant.doubled[cell]))
    };
    let forbidden = format!("{text}require any([{}])", Vec::from_iter((0..plant.digits.len()).map(differs)).join(", "));
    for mode in [Mode::DepthFirst, Mode::Learning] {
        let others = solutions(&forbidden, mode, 1000).expect("it has fewer solutions");
        assert_eq!(others.len(), found.len() - 1, "seed {seed}, {mode:?}\n{forbidden}");
        assert!(
            others.iter().all(|other| found.contains(other) && *other != plant.answer()),
            "seed {seed}\n{forbidden}"
        );
    }

    // Without one clue presolve derives other things, and the evaluator says which solutions still meet it.
    let looser = clues.last().and_then(|clue| solutions(&text.replacen(clue, "", 1), Mode::Auto, 4));
    let (program, whole) = compiled(&text);
    if let Some(looser) = looser {
        let kept = looser.iter().filter(|answer| whole.evaluate(&program, answer, None).unwrap().broken.is_empty());
        assert_eq!(kept.count(), found.len(), "seed {seed}\n{text}");
    }
    found.len()
}

#[test]
fn a_planted_solution_is_found_and_counts_once() {
    let counts: Vec<usize> = seeds().step_by(SEEDS_A_PUZZLE).map(try_seed).collect();
    let several = counts.iter().filter(|&&count| count > 1).count();
    println!("{} puzzles, of which {several} had several solutions", counts.len());
    assert!(2 * several > counts.len(), "only {several} puzzles had several solutions");
}
