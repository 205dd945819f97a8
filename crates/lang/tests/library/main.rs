//! Every library rule has just the solutions that a plain brute force of its wording finds.
//!
//! `NINEFOLD_SEEDS=1..20` runs other seeds than the usual one, and `NINEFOLD_RULE=cage` only that rule.

/// A table of rules. Each row has a call with random arguments, and when an answer `s` obeys it. What stands in square
/// brackets runs first.
macro_rules! rules {
    ($d:ident, $s:ident; $($name:tt $([$($setup:tt)*])? ($($argument:ident = $value:expr),*) => $test:expr;)*) => {
        pub(crate) const RULES: &[crate::Rule] = &[$(crate::Rule {
            name: stringify!($name),
            draw: |$d| {
                let _ = &$d;
                $($($setup)*;)?
                $(let $argument = $value;)*
                let arguments = vec![$((stringify!($argument), crate::written::Written::written(&$argument))),*];
                Some((arguments, Box::new(move |$s: &crate::state::State| $test)))
            },
        }),*];

        #[test]
        fn rules_have_the_solutions_of_their_wordings() {
            crate::check_all(RULES);
        }
    };
}

mod amount;
mod blocks;
mod cells;
mod dice;
mod divisions;
mod faults;
mod grid;
mod layers;
mod lines;
#[path = "../agreement/parts.rs"]
mod parts;
mod state;
mod whole_grid;
mod wordings;
mod worlds;
mod written;

use dice::{Course, Dice, Test};
use fastrand::Rng;
use ninefold_engine::{Observer, Solution, Solver, Stats, Var};
use ninefold_lang::{Answer, Compiled, LayerKind, LayerValue, Options, Wordings, compile};
use ninefold_syntax::{NoImports, Program, library, program};
use state::{Reads, State};
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use worlds::{WORLDS, World};

type Arguments = Vec<(&'static str, String)>;

struct Rule {
    name: &'static str,
    /// Nothing if the rule is not for this grid.
    draw: fn(&mut Dice) -> Option<(Arguments, Test)>,
}

type Setting = (&'static str, fn(&World) -> bool);

/// Each rule must have had a case with both right and wrong answers in each of these.
static SETTINGS: [Setting; 8] = [
    ("plain", |it| SETTINGS[1..].iter().all(|other| !other.1(it))),
    ("wrapped", |it| it.has("across") || it.has("down")),
    ("from 0", |it| *it.grid.digits.start() == 0),
    ("with values", |it| it.has("factors") || it.has("doublers") || it.has("negators")),
    ("two digits", World::has_two_digits),
    ("fractions", |it| it.has("halves") || it.has("halvers")),
    ("blanks", World::has_blanks),
    ("holes", |it| !it.grid.holes.is_empty()),
];

/// Except that no world of such a setting is one for these rules.
const IMPOSSIBLE: [(&str, &str); 4] = [
    ("plain", "doppelganger schrodinger_cells"),
    ("two digits", "doppelganger"),
    ("from 0", "dutch_flatmates"),
    ("fractions", "schrodinger_cells"),
];

/// And that these rules must refuse a puzzle that has such cells.
const REFUSED: [(&str, &str); 2] = [
    ("blanks", "doppelganger full_rank no_rank_ties radiation schrodinger_cells"),
    (
        "holes",
        "column_indexer doppelganger doublers full_rank halvers hidden_modifier modifier_cells negators no_rank_ties
        nullifiers row_indexer schrodinger_cells windoku",
    ),
];

/// Rules that the worlds have no room for, and that have tests of their own. Worlds are made with `blank_cells`.
const TESTED_APART: [&str; 5] = ["blank_cells", "deconstruction", "outside_clue", "samurai", "star_battle"];

fn is_listed(table: &[(&str, &str)], setting: &str, rule: &Rule) -> bool {
    table.iter().any(|row| row.0 == setting && row.1.split_whitespace().any(|name| name == rule.name))
}

/// About how many answers a case has, without further layers and with them.
const MOST_FILLS: usize = 150;
const MOST_ANSWERS: usize = 2500;
const ATTEMPTS: usize = 5;

fn load(text: &str) -> (Program, Compiled) {
    let program = ninefold_syntax::load("test.nine", text, &NoImports).unwrap_or_else(|it| panic!("{it}\n{text}"));
    let compiled = compile(&program, Options::default()).unwrap_or_else(|halt| panic!("{halt:?}\n{text}"));
    (program, compiled)
}

fn refuses(text: &str) -> bool {
    let program = ninefold_syntax::load("test.nine", text, &NoImports).unwrap_or_else(|it| panic!("{it}\n{text}"));
    matches!(compile(&program, Options::default()), Err(ninefold_lang::Halt::Mistake(_)))
}

fn solutions(compiled: &Compiled) -> Vec<Answer> {
    struct Collector<'a>(&'a Compiled, Vec<Answer>);
    impl Observer for Collector<'_> {
        fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
            self.1.push(self.0.wiring.answer(solution));
            ControlFlow::Continue(())
        }

        fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }
    let shown: Vec<Var> = (0..compiled.layers.len()).flat_map(|layer| compiled.wiring.vars(layer)).collect();
    let mut collector = Collector(compiled, Vec::new());
    Solver::new(compiled.model.clone(), &shown).search(&[], &mut collector);
    collector.1
}

/// The state as a value for each layer. Single numbers follow from the digits, and are left open.
fn answer(s: &State, world: &World, program: &Program, compiled: &Compiled) -> Answer {
    let lowest = *s.digits.start();
    let named = |cell: &grid::Cell| program::Cell(s.index(*cell) as u32);
    let value = |layer: &ninefold_lang::Layer| match layer.kind {
        LayerKind::Digits { .. } => LayerValue::Numbers(
            s.fill.held.iter().map(|held| Some(*held.first().unwrap_or(&program.grid.blank()))).collect(),
        ),
        LayerKind::Numbers(ref colours) if layer.name == "colour" => {
            let base = colours.bounds().1 as u32 + 1;
            LayerValue::Numbers(s.squares().into_iter().map(|cell| Some(s.colour(cell, base).into())).collect())
        }
        LayerKind::Numbers(_) => {
            LayerValue::Numbers(s.fill.held.iter().map(|held| Some(*held.get(1).unwrap_or(&lowest))).collect())
        }
        LayerKind::Shading if world.has(&layer.name) => {
            LayerValue::Shading(s.fill.is_special.iter().copied().map(Some).collect())
        }
        LayerKind::Shading => LayerValue::Shading(s.squares().into_iter().map(|cell| Some(s.shaded(cell))).collect()),
        LayerKind::Path { .. } | LayerKind::Loop { .. } => LayerValue::Path(s.path.iter().map(named).collect()),
        LayerKind::Regions { .. } => {
            let label = |cell| if s.has(cell) { s.region(cell) as u32 + 1 } else { 0 };
            LayerValue::Regions(s.squares().into_iter().map(label).collect())
        }
        LayerKind::Chosen { ref items, .. } => {
            let is_placed = |item| s.regions.iter().any(|it| it.iter().map(named).eq(layer.kind.places_of(item)));
            LayerValue::Chosen((0..items.len()).map(|item| Some(is_placed(item))).collect())
        }
        LayerKind::Number(_) => LayerValue::Open,
    };
    compiled.layers.iter().map(value).collect()
}

/// Draws cases until one has both right and wrong answers, and says whether one did. That one, or else the last, is
/// compared. Nothing if the rule is not for this world or this course.
fn check(rule: &Rule, world: &World, course: Course, random: &mut Rng) -> Option<bool> {
    for attempt in 1..=ATTEMPTS {
        let mut dice = Dice::new(world, random.fork(), course);
        let Some((arguments, obeys)) = (rule.draw)(&mut dice) else { continue };
        let Dice { gave_line, planted, text, tests, shadings, paths, is_loop, divisions, .. } = dice;
        if course != Course::Drawn && !gave_line {
            return None;
        }
        let named = arguments.iter().filter(|it| !it.1.is_empty()).map(|(name, value)| format!("{name}: {value}"));
        let text = format!("{}{text}{}({})\n", world.text(), rule.name, Vec::from_iter(named).join(", "));
        let layered = shadings as usize * paths.len() * divisions.len();
        let (fills, limits) = world.sample(&planted, (MOST_ANSWERS / layered.max(1)).clamp(2, MOST_FILLS), random);
        let text = text + &limits;
        if SETTINGS.iter().any(|setting| setting.1(world) && is_listed(&REFUSED, setting.0, rule)) {
            assert!(refuses(&text), "this is not refused:\n{text}");
            return None;
        }
        let (reads, mut right, mut wrong) = (Reads::default(), Vec::new(), Vec::new());
        for (fill, path) in fills.iter().flat_map(|fill| paths.iter().map(move |path| (fill, path))) {
            for (shading, regions) in (0..shadings).flat_map(|it| divisions.iter().map(move |regions| (it, regions))) {
                let state = State { grid: &world.grid, fill, shading, path, is_loop, regions, reads: &reads };
                if tests.iter().all(|test| test(&State { reads: &Reads::default(), ..state })) {
                    if obeys(&state) { &mut right } else { &mut wrong }.push(state);
                }
            }
        }
        let is_telling = !right.is_empty() && !wrong.is_empty();
        if is_telling || attempt == ATTEMPTS {
            // A clue that known blank cells leave no way to obey may be a setter's mistake.
            if right.is_empty() && world.has("blanks") && refuses(&text) {
                return None;
            }
            let (program, compiled) = load(&text);
            compare(&program, &compiled, world, [&right, &wrong], random).unwrap_or_else(|it| panic!("{it}\n{text}"));
            check_wording(&program, rule, world, &reads).unwrap_or_else(|it| panic!("{it}\n{text}"));
            return Some(is_telling);
        }
    }
    None
}

fn compare(
    program: &Program,
    compiled: &Compiled,
    world: &World,
    [right, wrong]: [&[State]; 2],
    random: &mut Rng,
) -> Result<(), String> {
    let identity = |answer: &Answer| {
        let is_number = |index: usize| matches!(compiled.layers[index].kind, LayerKind::Number(_));
        let kept = (0..answer.len()).map(|i| if is_number(i) { LayerValue::Open } else { answer[i].clone() });
        compiled.wiring.assume(&kept.collect())
    };
    let (right, found) =
        (Vec::from_iter(right.iter().map(|s| answer(s, world, program, compiled))), solutions(compiled));
    let [expected, actual] = [&right, &found].map(|all| BTreeSet::from_iter(all.iter().map(identity)));
    let extra = found.iter().find(|answer| !expected.contains(&identity(answer)));
    let lost = right.iter().find(|answer| !actual.contains(&identity(answer)));
    if extra.is_some() || lost.is_some() || found.len() != actual.len() {
        return Err(format!("{} solutions, not {}: extra {extra:?}, lost {lost:?}", found.len(), expected.len()));
    }
    // The evaluator takes other branches of some rules than the compiler does.
    let wrong =
        Vec::from_iter(random.choose_multiple(wrong, 3).into_iter().map(|s| answer(s, world, program, compiled)));
    for answer in random.choose_multiple(&found, 3).into_iter().chain(&wrong) {
        let judgement = compiled.evaluate(program, answer, None).map_err(|halt| format!("{halt:?}"))?;
        if judgement.complete && judgement.broken.is_empty() != expected.contains(&identity(answer)) {
            return Err(format!("the evaluator says {:?} of {answer:?}", judgement.broken));
        }
    }
    random
        .choice(&found)
        .into_iter()
        .for_each(|solution| parts::assert_parts_pass(program, compiled, solution, 2, random));
    Ok(())
}

/// The rule can be drawn and worded, names no cell, and says what it reads.
fn check_wording(program: &Program, rule: &Rule, world: &World, reads: &Reads) -> Result<(), String> {
    ninefold_lang::drawing(program).map_err(|halt| format!("{halt:?}"))?;
    let wordings = Wordings::of(program);
    let text = wordings.of_rule(rule.name, None).last().unwrap_or_default();
    let is_modifier = library::rule(rule.name).is_some_and(|info| info.file == "modifiers");
    let names_cell = text.as_bytes().windows(4).any(|it| matches!(it, [b'r', b'1'..=b'9', b'c', b'1'..=b'9']));
    let says_value = text.to_lowercase().contains("value");
    let faults = [
        ("is missing", text.is_empty()),
        ("has a gap", text.contains(['{', '}']) || text.contains('?') && !text.contains("question mark")),
        ("names a cell", names_cell),
        ("must speak of values", reads.value.get() && world.has_values() && !says_value),
        ("must not speak of values", says_value && !world.has_values() && !is_modifier),
        ("must say which digit it reads", reads.smaller.get() && world.has_two_digits() && !text.contains("smaller")),
    ];
    faults.iter().find(|fault| fault.1).map_or(Ok(()), |fault| Err(format!("the wording {}: {text}", fault.0)))
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("NINEFOLD_SEEDS") else { return 0..1 };
    let (start, end) = range.split_once("..").expect("a range such as 0..100");
    start.parse().unwrap()..end.parse().unwrap()
}

/// How many cases were compared, and how many of them had both right and wrong answers.
fn check_everywhere(rule: &Rule, random: &mut Rng) -> [usize; 2] {
    let mut outcomes = Vec::new();
    for course in [Course::Drawn, Course::Path, Course::Loop] {
        let mut found = Vec::new();
        for world in WORLDS.iter() {
            if course == Course::Drawn || random.bool() {
                found.extend(check(rule, world, course, random).map(|is_telling| (world, is_telling)));
            }
        }
        let is_for_it = |it: &&Setting| !is_listed(&IMPOSSIBLE, it.0, rule) && !is_listed(&REFUSED, it.0, rule);
        // No loop can rise all the way round, so a loop need not have right answers.
        let settings =
            if course == Course::Loop || course == Course::Path && found.is_empty() { 0 } else { SETTINGS.len() };
        for (name, is_in) in SETTINGS[..settings].iter().filter(is_for_it) {
            let mut more = WORLDS.iter().filter(|world| is_in(world)).cycle().take(1000);
            while !found.iter().any(|&(world, is_telling)| is_telling && is_in(world)) {
                let world = more.next().unwrap_or_else(|| panic!("{name}, {course:?}: no case tells anything"));
                found.extend(check(rule, world, course, random).map(|is_telling| (world, is_telling)));
            }
        }
        outcomes.extend(found.into_iter().map(|outcome| outcome.1));
    }
    [outcomes.len(), outcomes.iter().filter(|&&is_telling| is_telling).count()]
}

fn check_all(rules: &[Rule]) {
    let only = std::env::var("NINEFOLD_RULE").ok();
    let (mut compared, mut telling, mut failed) = (0, 0, Vec::new());
    for rule in rules.iter().filter(|rule| only.as_deref().is_none_or(|only| only == rule.name)) {
        for seed in seeds() {
            let mut random =
                Rng::with_seed(rule.name.bytes().fold(seed, |it, byte| it.wrapping_mul(257) ^ byte as u64));
            match std::panic::catch_unwind(move || check_everywhere(rule, &mut random)) {
                Ok([all, told]) => (compared, telling) = (compared + all, telling + told),
                Err(_) => failed.push((rule.name, seed)),
            }
        }
    }
    println!("{compared} cases were compared, of which {telling} had both right and wrong answers");
    assert!(failed.is_empty(), "these rules failed with these seeds: {failed:?}");
}

#[test]
fn every_rule_that_requires_anything_has_a_brute_force() {
    let tables = [cells::RULES, divisions::RULES, layers::RULES, lines::RULES, whole_grid::RULES];
    for rule in library::rules().into_iter().filter(|rule| !TESTED_APART.contains(&rule.name)) {
        if !tables.iter().flat_map(|table| table.iter()).any(|known| known.name == rule.name) {
            let (program, _) = load(rule.example.unwrap());
            let own = program.rules.iter().find(|own| own.name == rule.name).unwrap();
            let requires = |stmt: &program::Stmt| !matches!(stmt.kind, program::StmtKind::Expect { .. });
            assert!(!own.body[..own.solving].iter().any(requires), "`{}` has no brute force", rule.name);
        }
    }
}
