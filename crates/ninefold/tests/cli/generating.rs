//! `generate`, and templates where a puzzle is wanted.

use crate::support::*;
use ninefold::{Error, Options, Puzzle, Recipe, Template, Verdict};

const GIVENS: &str = "grid: 4x4\nsudoku()\ngivens(?)\n";

/// Why a template gives no puzzle that is unique and free of warnings.
pub fn fault(template: &str) -> Option<String> {
    let attempt = || -> Result<Option<String>, Error> {
        let generated = Template::parse(template)?.generate(&Recipe::new(1), &Options::new())?;
        let Some(nine) = generated.nine() else { return Ok(generated.reason().map(ToString::to_string)) };
        let puzzle = Puzzle::parse(nine)?;
        let verdict = puzzle.solve(&Options::new())?.verdict();
        let warning = puzzle.warnings().first().map(ToString::to_string);
        Ok(if verdict == Verdict::Unique { warning } else { Some(format!("{verdict}:\n{nine}")) })
    };
    attempt().unwrap_or_else(|error| Some(error.to_string()))
}

#[test]
fn what_is_printed_is_a_puzzle_that_says_how_to_make_it_again() {
    let first = run("generate - --symmetry half-turn --most-givens 6", GIVENS).exits(0).out;
    run("solve -", &first).exits(0).says("unique");
    let options = first.lines().next().unwrap().strip_prefix("# Generated with ").unwrap().split(". ").next().unwrap();
    assert_eq!(run(&format!("generate - {options}"), GIVENS).exits(0).out, first);
}

#[test]
fn a_seed_gives_one_puzzle_whatever_the_threads_and_the_other_seeds() {
    let puzzles = |options: &str| -> Vec<_> {
        let lines = run(&format!("generate - --json {options}"), GIVENS).exits(0).lines();
        lines.iter().map(|line| (line["seed"].as_u64().unwrap(), line["nine"].to_string())).collect()
    };
    let alone = puzzles("--seed 5 --count 4 --threads 1");
    assert_eq!(alone.iter().map(|puzzle| puzzle.0).collect::<Vec<_>>(), [5, 6, 7, 8]);
    assert_eq!(puzzles("--seed 5 --count 4 --threads 3"), alone);
    assert_eq!(puzzles("--seed 7 --timeout 1000"), alone[2..3]);
}

#[test]
fn puzzles_are_saved_without_replacing_other_files() {
    let folder = Folder::with(&[("plain.nine", GIVENS), ("new/plain-3.nine", "# my notes")]);
    let saved = folder.run("generate plain.nine --seed 1 --count 2 --out new").exits(0).out;
    assert_eq!(saved.replace('\\', "/"), "new/plain-1.nine\nnew/plain-2.nine\n");
    folder.run("solve new/plain-1.nine new/plain-2.nine").exits(0);
    folder.run("generate plain.nine --seed 2 --out new").exits(0);
    folder.run("generate plain.nine --seed 3 --out new").exits(2).complains("cannot save").says("givens({");
}

#[test]
fn a_template_may_import_its_rules() {
    let rules = "rule small(at: Cell) { require digit(at) <= 2 }\n";
    let template = format!("import \"mine.nine\"\n{GIVENS}2..5 of small(?)\n");
    let folder = Folder::with(&[("mine.nine", rules), ("small.nine", &template)]);
    folder.run("generate small.nine --seed 1 --out .").exits(0);
    folder.run("solve small-1.nine").exits(0);
}

#[test]
fn a_difficulty_is_met_and_reported() {
    let line = run("generate - --seed 1 --json --difficulty ..1.9", GIVENS).exits(0).json();
    assert!((1.0..=1.9).contains(&line["difficulty"].as_f64().unwrap()), "{line}");
    for range in ["3", "5..2", "0..11", "nan..3"] {
        run(&format!("generate - --difficulty {range}"), GIVENS).exits(2).complains("--difficulty");
    }
}

#[test]
fn each_way_to_get_no_puzzle_has_its_status() {
    let impossible = format!("{GIVENS}wish digit(r1c1) == digit(r1c2)\n");
    let line = run("generate - --seed 1 --json", impossible).exits(1).complains("no layout met this wish").json();
    assert!(line["nine"].is_null() && line["reason"].as_str().unwrap().starts_with("<stdin>:4:1: "), "{line}");
    let stopped = format!("generate {} --seed 1 --timeout 0.000001", example("templates/pacman-9x9.nine"));
    run(&stopped, "").exits(3).complains("out of time");
    run("generate -", UNIQUE).exits(2).complains("leaves nothing open");
    run("generate -", CLASSIC).exits(2).complains("another format");
    assert!(run("generate - --json", "sudoku()\ngivns(?)").exits(2).json()["error"].is_string());
}

#[test]
fn other_commands_say_that_a_template_is_one() {
    for command in ["solve -", "count -", "convert - --to nine"] {
        run(command, GIVENS).exits(2).complains("this file is a template").complains("ninefold generate");
    }
}

/// Most of the full grids are only read here; `cargo xtask bench-generate` runs them.
#[test]
fn every_template_among_the_examples_works() {
    let entries = ["templates", "templates/invented"].map(|folder| std::fs::read_dir(example(folder)).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let paths = Vec::from_iter(paths);
    assert!(paths.len() >= 16);
    for path in paths {
        assert!(Template::open(&path).unwrap().warnings().is_empty());
        let text = std::fs::read_to_string(&path).unwrap();
        if !text.contains("grid: 9x9") || path.ends_with("killer.nine") {
            assert_eq!(fault(&text), None, "{}", path.display());
        }
    }
}
