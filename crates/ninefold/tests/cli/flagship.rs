//! The three flagship rule sets, against what was published.

use crate::support::*;
use serde_json::{Value, json};

const DIGITS: &str = "587126943139457862642893517796584231813672495254319786965741328471238659328965174";
const SHADING: &str = "##.##..##.#.#.###.####.#..#....##.##.#.#.##.#####.#.###.#.##.#...###..#.##...####";
const PATH: &str = "r5c2 r6c2 r6c3 r7c3 r8c3 r8c4 r8c5 r7c5 r7c6 r6c6 r5c6 r4c6 r3c6 r2c6 r2c7 r2c8 r1c8 r1c9 r1c1 r1c2 \
                    r2c2 r3c2 r3c1 r3c9 r4c9 r5c9 r6c9 r6c8 r7c8 r8c8 r9c8 r9c9 r9c1 r9c2";

fn pacman() -> String {
    std::fs::read_to_string(example("pacman.nine")).unwrap()
}

fn shading() -> Value {
    SHADING.match_indices('#').map(|(cell, _)| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)).collect()
}

#[test]
fn pacman_is_unique_with_the_published_shading_and_path() {
    let line = run("solve - --json", pacman()).exits(0).json();
    assert_eq!((&line["verdict"], &line["code"]), (&json!("unique"), &json!("642893517")));
    assert_eq!(joined(&line["digits"], ""), DIGITS);
    assert_eq!(line["layers"]["shading"], shading());
    assert_eq!(joined(&line["layers"]["path"], " "), PATH);
    assert_eq!(check(&pacman(), line, "--json").exits(0).json()["complete"], true);
}

#[test]
fn pacman_is_drawn_with_its_wall_its_path_and_its_code() {
    let run = run("solve -", pacman()).exits(0).says("by Math Pesto").says("Solution code: 642893517");
    run.says("┅░5░━░8░  7 │░1░ ░2░  6 │ 9  ░4░━░3░┅").says("┊ 1  ░3░  9 │░4░  5  ░7░━░8░━░6░  2 ┊");
}

#[test]
fn an_area_needs_no_clue() {
    // In the published solution r7c4 is an area of its own, and has no clue.
    let unshaded = |cell: &str| !shading().as_array().unwrap().contains(&cell.into());
    assert!(unshaded("r7c4") && !["r6c4", "r8c4", "r7c3", "r7c5"].into_iter().any(unshaded));
    let answer =
        json!({"digits": DIGITS, "layers": {"shading": shading(), "path": PATH.split(' ').collect::<Vec<_>>()}});
    check(&pacman(), answer, "").exits(0).says("this is a solution");
}

#[test]
fn a_repeat_in_an_area_that_wraps_is_rejected() {
    // r7c9 and r8c2 share no house, and only the step from r8c9 to r8c1 joins their area.
    let answer = |r8c2| {
        let mut digits = vec![None; 81];
        (digits[6 * 9 + 8], digits[7 * 9 + 1]) = (Some(8), Some(r8c2));
        json!({"digits": digits, "layers": {"shading": shading()}})
    };
    check(&pacman(), answer(7), "").exits(0);
    let line = check(&pacman(), answer(8), "--json").exits(1).json();
    assert!(marks(&line["broken"], &["r7c9", "r8c2"]), "{line}");
}

#[test]
fn pacman_digits_alone_are_judged_by_the_rules_for_wall_and_path() {
    check(&pacman(), DIGITS, "").exits(0);
    let line = check(&pacman().replace("r5c1: 38", "r5c1: 37"), DIGITS, "--json").exits(1).json();
    assert_eq!(line["completable"], false);
    assert!(line["broken"].as_array().unwrap().iter().any(|breach| breach["rule"] == "killer_areas"), "{line}");
}

#[test]
fn the_published_beam_reads_6_6_3() {
    let puzzle = "grid: 1x4\ndigits: 1..9\ngivens({r1c1: 6, r1c2: 1, r1c3: 5})\n\
                  emitter(r1c1, energy: 4, toward: right)\ndetector(r1c4)\n";
    assert_eq!(run("solve - --json", puzzle).exits(0).json()["digits"], json!([6, 1, 5, 3]));
    let line = check(puzzle, "6154", "--json").exits(1).json();
    assert_eq!(line["broken"][0]["rule"], "emitter");
    assert!(marks(&line["broken"], &["r1c4"]), "{line}");
}
