//! A player's work gets a complaint only if no solution extends it.

use super::parts::{assert_parts_pass, marks_of};
use super::solutions;
use fastrand::Rng;
use ninefold_engine::Mode;
use ninefold_lang::{Answer, Compiled, Marks, Options, Work, compile};
use ninefold_syntax::{NoImports, Program};
use std::path::Path;

fn solved(text: &str) -> (Program, Compiled, Vec<Answer>) {
    let program = ninefold_syntax::load("test.nine", text, &NoImports).unwrap();
    let compiled = compile(&program, Options::default()).unwrap();
    let all = solutions(&compiled.model, &compiled.wiring, compiled.layers.len(), &[], Mode::Auto).unwrap();
    (program, compiled, all)
}

#[test]
fn no_part_of_an_examples_solution_gets_a_complaint() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let own = ["pacman-6x6", "radiation-6x6", "tunnelling-4x4", "language/01-counting-loop", "language/02-maze"];
    let own = own.map(|name| std::fs::read_to_string(root.join(format!("examples/{name}.nine"))).unwrap());
    let library = ninefold_syntax::library::rules().into_iter().filter_map(|rule| rule.example);
    for text in library.chain(own.iter().map(String::as_str)) {
        let (program, compiled, all) = solved(text);
        let parts = if compiled.layers.len() > 1 { 8 } else { 3 } * super::seeds().count().div_ceil(1000);
        assert_parts_pass(&program, &compiled, &all[0], parts, &mut Rng::with_seed(super::seeds().start));
    }
}

/// Marks are taken from two solutions, so that they often clash.
#[test]
fn the_form_of_a_layer_is_faulted_only_if_no_value_has_the_marks() {
    let layers = [
        "path",
        "path(from: r1c1, to: r3c2)",
        "path(from: r2c2, to: [r1c1, r2c2, r3c1])",
        "path(from: r1c2, to: r1c2)",
        "loop",
        "loop(steps: king_steps)",
        "path(from: r1c1, steps: knight_steps + [[r2c2, r3c3]])",
        "regions",
        "regions(size: 3)",
        "regions(count: 3)",
    ];
    let (mut random, mut hopeless, mut faulted) = (Rng::with_seed(1), 0, 0);
    for (grid, layer) in ["3x3", "3x3\nwrap: horizontal"].iter().flat_map(|grid| layers.map(|layer| (grid, layer))) {
        let (program, compiled, all) = solved(&format!("grid: {grid}\ndigits: 1..1\nfind it: {layer}"));
        let whole: Vec<Marks> = all.iter().map(|answer| marks_of(&program, &compiled, answer)).collect();
        for _ in 0..150 {
            let [one, other] = [(); 2].map(|()| &whole[random.usize(..whole.len())]);
            let rate = random.u8(1..=4);
            let mixed =
                one.iter().zip(other).map(|(a, b)| (random.u8(..4) < rate).then(|| *[a, a, b][random.usize(..3)]));
            let mixed: Vec<_> = mixed.collect();
            let extends =
                |marks: &Marks| marks.iter().zip(&mixed).all(|(mark, made)| made.is_none_or(|it| it == *mark));
            let has_value = whole.iter().any(extends);
            let work = Work { answer: vec![all[0][0].clone()], marks: mixed.into_iter().flatten().collect() };
            let judgement = compiled.review(&program, &work, None).unwrap();
            let passes = judgement.broken.is_empty();
            assert!(passes || !has_value, "{layer} on {grid}: {judgement:?}\n{work:?}");
            if rate == 4 || passes && judgement.complete {
                assert_eq!(passes && judgement.complete, has_value, "{layer} on {grid}: {judgement:?}\n{work:?}");
            }
            hopeless += usize::from(!has_value);
            faulted += usize::from(!passes);
        }
    }
    assert!(10 * faulted > 9 * hopeless && hopeless > 500, "{faulted} of {hopeless} hopeless sketches were faulted");
}
