//! What expressions give on known values, what a miswritten puzzle is told, and what the evaluator sees.

mod aids;
mod calls;
mod drawing;
mod forms;
mod helpers;
mod order;
mod wordings;

use ninefold_engine::{Observer, Solution, Solver, Stats};
use ninefold_lang::{Breach, Compiled, Halt, LayerValue, Options, compile, evaluate};
use ninefold_syntax::{NoImports, Program};
use std::ops::ControlFlow;

fn load(text: &str) -> Program {
    ninefold_syntax::load("test.nine", text, &NoImports).unwrap_or_else(|failure| panic!("{failure}\n{text}"))
}

/// What the evaluator says of a grid, written with `.` for an open cell, and of the further layers.
fn breaches(text: &str, digits: &str, layers: &[LayerValue]) -> Vec<Breach> {
    let program = load(text);
    let compiled = compile(&program, Options::default()).unwrap();
    let digits = digits.chars().filter(|&c| c != ' ').map(|c| c.to_digit(10).map(i64::from)).collect();
    let answer = [&[LayerValue::Numbers(digits)], layers].concat();
    evaluate(&program, &compiled.layers, &answer, None).unwrap().broken
}

/// How many solutions it has on all layers. The evaluator must accept each.
fn count(text: &str) -> usize {
    struct Judge<'a>(&'a Program, &'a Compiled, usize);
    impl Observer for Judge<'_> {
        fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
            assert_eq!(self.1.evaluate(self.0, &self.1.wiring.answer(solution), None).unwrap().broken, []);
            self.2 += 1;
            ControlFlow::Continue(())
        }

        fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }
    let program = load(text);
    let compiled = compile(&program, Options::default()).unwrap_or_else(|halt| panic!("{halt:?}\n{text}"));
    let shown: Vec<_> = (0..compiled.layers.len()).flat_map(|layer| compiled.wiring.vars(layer)).collect();
    let mut judge = Judge(&program, &compiled, 0);
    Solver::new(compiled.model.clone(), &shown).search(&[], &mut judge);
    judge.2
}

/// The mistake's message, and the text that it points at.
fn mistake(text: &str) -> (String, String) {
    blamed(text, compile(&load(text), Options::default()))
}

fn blamed<T>(text: &str, result: Result<T, Halt>) -> (String, String) {
    let Err(Halt::Mistake(mistake)) = result else { panic!("no mistake in {text}") };
    assert!(mistake.hint.is_some(), "no suggestion for {text}");
    (mistake.message, text[mistake.span.start as usize..mistake.span.end as usize].to_string())
}

#[test]
fn a_private_rule_goes_by_the_name_of_its_caller() {
    let text = "grid: 1x2\nrule _low(c: Cell) { require digit(c) == 1 }\nrule lowly(c: Cell) { _low(c) }\nlowly(r1c1)";
    assert_eq!(breaches(text, "21", &[])[0].rule, "lowly");
}

#[test]
fn the_layers_of_a_list_are_numbered_from_one() {
    let text = "grid: 1x2\nfind picks: [number(1..2) for _ in cells]\nfind pick: number(1..2)";
    let program = load(text);
    let layers = compile(&program, Options::default()).unwrap().layers;
    assert_eq!(layers.iter().map(|layer| &layer.name).collect::<Vec<_>>(), ["digits", "picks1", "picks2", "pick"]);
}

#[rustfmt::skip]
const VALUES: &[(&str, &str)] = &[
    ("[[1, 9] < [2, 1], [1] < [1, 0], [1, 2] < [1, 2], [1, 2] <= [1, 2], [] > [0]]", "true, true, false, true and false"),
    ("selections([3, -1, 2, 1], 3)", "[3], [3, -1 and 1] and [2 and 1]"),
    ("[selections([], 0).length, selections([], 1).length, selections(1..9, 20).length]", "1, 0 and 22"),
    ("[7 // 2, -7 // 2, 7 // -2, 7 % 3, -7 % 3, 7 % -3]", "3, -4, -4, 1, 2 and -2"),
    ("[abs(-3), min(4, 2), max([1, 5, 3]), product([2, 3, 4]), sum([]), count([true, false, true])]", "3, 2, 5, 24, 0 and 2"),
    ("[digit(c) for c in boxes[2]]", "3, 4, 1 and 2"),
    ("number(columns[2])", "2413"),
    ("neighbours(r1c1)", "r1c4, r1c2 and r2c1"),
    ("ray(r2c3, right)", "r2c4, r2c1 and r2c2"),
    ("ray(r2c4, down_right)", "r3c1 and r4c2"),
    ("[distance2(r1c1, r1c4), distance2(r1c1, r4c3)]", "1 and 13"),
    ("[blocks(2, 2).length, blocks(1, 4).length, blocks(5, 1).length]", "12, 4 and 0"),
    ("[step(r1c1, up), shift(r1c1, 1, -1), cell(5, 1)]", "none, r2c4 and none"),
    ("[take(1..4, 2), drop(1..4, 3), take(1..2, 9), drop(1..2, 9)]", "[1 and 2], [4], [1 and 2] and [nothing]"),
    ("[pairs(1..3).length, all_pairs(1..4).length, windows(1..4, 3).length, chunks(1..5, 2).last.length]", "2, 6, 2 and 1"),
    ("zip(1..3, [7, 8])", "[1 and 7] and [2 and 8]"),
    ("[index_of([5, 6, 6], 6), index_of([5], 6)]", "2 and none"),
    ("sorted(unique([3, 1, 3, 2]))", "1, 2 and 3"),
    ("[before_first(1..5, [4, 3]), through_first(1..5, [4, 3]), through_first(1..2, [9])]", "[1 and 2], [1, 2 and 3] and none"),
    ("runs(1..6, [1, 2, 4, 6])", "[1 and 2], [4] and [6]"),
    ("fold s = 0 for n in 1..4 then s * 2 + n", "26"),
    ("[matches([1, 2, 2], \"12*\"), matches([1, 2, 3], \"12*\"), accepts([4, 4], [0], [0], [[0, 1, 4], [1, 0, 4]])]", "true, false and true"),
    ("[follows(n, [[[1], [2], [3, 4], []], [[], [5], [6]]]) for n in [[1, 1, 2, 4], [2, 3], [2, 3, 1], [5, 6, 6], [6]]]", "true, true, false, true and false"),
    ("areas([r1c1, r1c4, r2c2, r3c2, r4c1])", "[r1c1 and r1c4], [r2c2 and r3c2] and [r4c1]"),
    ("[connected([r2c1, r2c4]), connected([r1c1, r4c1]), connected([])]", "true, false and true"),
    ("area_at(r3c3, [r1c1])", "nothing"),
    ("trace(r1c2, down, {r3c2: {down: left}, r3c4: {left: up}, r2c4: {up: none}})", "r1c2, r2c2, r2c4, r3c1, r3c2 and r3c4"),
    ("[count_distinct([1, 2, 1]), count([distinct([r1c1, r1c1]), [1, 2] in [[2, 1], [1, 2]]])]", "2 and 1"),
];

#[test]
fn expressions_have_their_documented_values() {
    for (expression, expected) in VALUES {
        let text =
            format!("grid: 4x4\nwrap: horizontal\nlet it = {expression}\nrequire digit(r1c1) == 2 else \"{{it}}\"");
        assert_eq!(breaches(&text, "1234 3412 2143 4321", &[])[0].message, *expected, "{expression}");
    }
}

#[test]
fn what_certainly_has_no_value_is_a_mistake() {
    for (text, message, place) in [
        ("require [1, 2][0] == digit(r1c1)", "there is no item 0 in a list of 2, as lists count from 1", "[1, 2][0]"),
        ("require [1, 2][3] == digit(r1c1)", "there is no item 3 in a list of 2", "[1, 2][3]"),
        ("require digit(r1c1) // 0 == 1", "this divides by zero", "digit(r1c1) // 0"),
        ("require digit(step(r1c1, up)) == 1", "a cell is needed here, but there is none", "digit(step(r1c1, up))"),
        ("require {r1c1: 1}[r2c2] == 1", "there is no entry for r2c2", "{r1c1: 1}[r2c2]"),
        ("find g: regions(size: 7)", "81 cells cannot be divided this way", "regions(size: 7)"),
    ] {
        assert_eq!(mistake(text), (message.to_string(), place.to_string()));
    }
}

#[test]
fn too_much_is_refused() {
    for (text, message) in [
        ("require sum(1..1000000000000) == 1", "more than 2000000 items"),
        ("require product(digit(c) for c in cells) + 1 == 2", "can be too large"),
        ("require 1000000000 * 1000000000 * 1000000000 == 1", "can be too large"),
        ("require 7 // number(rows[1]) == 1", "too many possible values"),
        ("for a in 1..2000000 { for b in 1..0 { require true }\n let n = (1..2000000).length }", "too many steps"),
        (
            "let a = [r1c1 for _ in 1..1000]\nlet b = [a for _ in a]\nexpect false else \"{[b for _ in a]}\"",
            "too many steps",
        ),
        (&format!("for i in 1..1000000 {{ require \"{}\" != \"\" }}", "a".repeat(100_000)), "too many steps"),
        ("find w: [number(0..1) for _ in 1..1000]", "at most 1000 layers"),
        ("grid: 25x25\nfind w: [regions(size: 25) for _ in 1..250]", "too large a model"),
    ] {
        let found = mistake(text).0;
        assert!(found.contains(message), "{text}: {found}");
    }
}

#[test]
fn a_value_that_the_answer_lacks_breaks_the_rule() {
    let text = "grid: 1x3\nrule pointer(at: Cell) { require digit(rows[1][digit(at) + 1]) == 1 }\npointer(r1c1)";
    assert_eq!(breaches(text, "211", &[]), []);
    let broken = breaches(text, "311", &[]);
    assert_eq!((&*broken[0].rule, &*broken[0].message), ("pointer", "there is no item 4 in a list of 3"));
}

#[test]
fn a_partial_answer_breaks_only_what_is_certain() {
    let text = "grid: 1x4\nlet total = sum(digit(c) for c in cells)\nrequire total == 8 else \"it is {total}\"";
    assert_eq!(breaches(text, "41..", &[]), []);
    assert_eq!(breaches(text, "43..", &[])[0].message, "it is at least 9");
    assert_eq!(breaches(&text.replace("== 8", "< 9"), "43..", &[])[0].message, "it is 9 to 15");
}

#[test]
fn a_repeat_shows_in_an_area_that_is_still_growing() {
    let text = "grid: 1x4\nfind s: shading\nfor a in areas(s) { require distinct(digit(c) for c in a) }";
    let shading = |last| [LayerValue::Shading(vec![None, Some(true), Some(true), last])];
    assert_eq!(breaches(text, ".121", &shading(None)), []);
    assert_eq!(breaches(text, ".121", &shading(Some(true))).len(), 1);
}

#[test]
fn the_order_of_clues_matters_neither_to_every_nor_to_value() {
    let text = "grid: 1x3\nrule dot(at: Cell) { draw circle(at) }\nrule both() { dot(r1c1)\n dot(r1c3) }
        require sum(value(d.at) for d in every(dot)) == 0 else \"{[value(d.at) for d in every(dot)]}\"
        both()\nset value(r1c3) = 2 * value(r1c3)\nset value(r1c3) = value(r1c3) - 9";
    assert_eq!(breaches(text, "123", &[])[0].message, "1 and -3");
}

#[test]
fn a_clue_that_any_answer_obeys_gets_a_warning() {
    let warnings = |text: &str| compile(&load(text), Options::default()).unwrap().warnings.len();
    assert_eq!(warnings("require digit(r1c1) + digit(r1c2) < 19"), 1);
    assert_eq!(warnings("require digit(r1c1) * digit(r1c2) != 11"), 1);
    assert_eq!(warnings("require digit(r1c1) + digit(r1c2) < 18"), 0);
}

#[test]
fn a_bare_path_beside_a_namesake_with_ends_gets_a_warning() {
    let warnings = |first: &str, second: &str| {
        let text = format!("rule a() {{ find way: {first} }}\nrule b() {{ find way: {second} }}\na()\nb()\nb()");
        let warnings = compile(&load(&text), Options::default()).unwrap().warnings;
        warnings.into_iter().map(|warning| warning.message).collect::<Vec<_>>()
    };
    let expected = ["this is a new layer, `way2`, and not `way`, which has other arguments"];
    assert_eq!(warnings("path(from: r1c1, to: r2c2)", "path"), expected);
    assert_eq!(warnings("regions", "regions(count: 2)"), expected);
    assert!(warnings("path(from: r1c1)", "path(from: r1c2)").is_empty());
    assert!(warnings("path", "path").is_empty());
}

#[test]
fn the_compiler_stops_when_asked() {
    let program =
        load("for a in cells { for b in cells { for c in cells { require digit(a) + digit(b) != digit(c) } } }");
    assert!(matches!(compile(&program, Options { stop: Some(&|| true) }), Err(Halt::Stopped)));
}

#[test]
fn an_area_that_may_join_the_first_is_not_judged_as_a_later_one() {
    let text = "grid: 1x4\ndigits: 1..2
        for area in areas([c for c in cells if digit(c) == 2]).but_first { require area.length < 2 }";
    assert_eq!(breaches(text, "2.22", &[]), []);
    assert_eq!(breaches(text, "2122", &[]).len(), 1);
}

#[test]
fn many_comparisons_share_one_long_count() {
    let text = |side, limits| {
        format!(
            "grid: {side}x{side}\ndigits: 1..1\nfind s: shading\nfind limits: [number(0..2) for _ in 1..{limits}]\n\
             for most in limits {{ require s.length <= most }}"
        )
    };
    // With no cell shaded, one, or two.
    assert_eq!(count(&text(5, 6)), 3_usize.pow(6) + 25 * 2_usize.pow(6) + 300);
    let size = |limits| compile(&load(&text(12, limits)), Options::default()).unwrap().model.size();
    assert!(size(106) - size(6) < 100 * 144 / 2);
}
