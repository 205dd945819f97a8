//! The complaints that a player's unfinished work gets.

use crate::support::{example, kept_puzzle};
use ninefold::{Options, Puzzle};
use serde_json::{Value, json};

/// Digits as `r1c1=5 r1c2=3`, and layers as JSON.
fn complaints(puzzle: &Puzzle, entered: &str, layers: Value) -> Vec<String> {
    let digit = |cell: String| entered.split(' ').find_map(|entry| entry.strip_prefix(&cell));
    let names = (1..=puzzle.height()).flat_map(|r| (1..=puzzle.width()).map(move |c| format!("r{r}c{c}=")));
    let answer = json!({"digits": names.map(digit).collect::<Vec<_>>(), "layers": layers});
    let checked = puzzle.check(&answer.to_string(), &Options::new()).unwrap();
    checked.broken().iter().map(|breach| breach.message().to_string()).collect()
}

fn cells(names: &str) -> Vec<&str> {
    names.split_whitespace().collect()
}

/// Runs of cells with commas between them.
fn runs(drawn: &str) -> Vec<Vec<&str>> {
    drawn.split_terminator(',').map(cells).collect()
}

#[test]
fn a_pacman_player_is_told_of_each_slip_in_the_path() {
    let puzzle = Puzzle::open(example("pacman.nine")).unwrap();
    for (steps, expected) in [
        ("r5c2 r6c2 r6c3 r7c3", &[][..]),
        ("r5c2 r5c3", &["the ghost in r5c4 catches Pac-Man in r5c3"]),
        ("r5c2 r5c1", &["Pac-Man's path leaves the wall at r5c1"]),
        ("r4c2 r5c2 r6c2", &["the path runs on past its end in r5c2"]),
        ("r3c6 r4c6 r5c6, r4c6 r4c5", &["the path branches at r4c6"]),
        ("r2c8 r1c8 r1c9 r1c1 r1c2 r2c2 r3c2 r3c1 r3c9 r4c9 r5c9 r6c9", &[]),
        ("r7c3 r8c3 r9c3", &["Pac-Man does not step through the dot between r8c3 and r8c4"]),
    ] {
        assert_eq!(complaints(&puzzle, "", json!({"path": {"steps": runs(steps)}})), expected, "{steps}");
    }
    let touching = complaints(&puzzle, "", json!({"path": {"steps": runs("r3c4 r3c5 r3c6 r4c6 r4c5")}}));
    assert!(touching.contains(&"the path touches itself between r3c5 and r4c5".into()), "{touching:?}");
    let off_the_wall = json!({"path": {"steps": runs("r5c2 r6c2")}, "shading": {"unshaded": ["r6c2"]}});
    assert_eq!(complaints(&puzzle, "", off_the_wall), ["Pac-Man's path leaves the wall at r6c2"]);
}

#[test]
fn a_pacman_player_is_told_of_each_slip_in_the_shading_and_digits() {
    let puzzle = Puzzle::open(example("pacman.nine")).unwrap();
    for (digits, shaded, unshaded, expected) in [
        ("", "r7c9 r8c9 r8c1", "", "the 2×2 block r7c9, r7c1, r8c9 and r8c1 is fully shaded"),
        ("", "", "r1c4", "the wall is in pieces: r1c5 and r2c2 are not connected"),
        ("r1c3=9 r2c3=8", "", "r2c3", "the area of r1c3 sums to at least 17, not 16"),
        ("r1c3=9 r2c3=1", "r1c2 r1c4 r2c4 r3c3", "r2c3", "the area of r1c3 sums to 10, not 16"),
        (
            "r7c9=4 r6c1=4",
            "",
            "r7c9 r7c8 r6c8 r5c8 r4c8 r4c9 r4c1 r6c1",
            "a digit repeats within an unshaded area, in r6c1 and r7c9",
        ),
        ("r1c1=3", "", "", "a digit repeats in row 1, in r1c1 and r1c9"),
    ] {
        let found =
            complaints(&puzzle, digits, json!({"shading": {"shaded": cells(shaded), "unshaded": cells(unshaded)}}));
        assert!(found.contains(&expected.into()), "{expected}: {found:?}");
    }
}

#[test]
fn a_radiation_player_is_told_of_a_wrong_irradiance_and_dose() {
    let puzzle = Puzzle::open(kept_puzzle("radiation-4x4.nine")).unwrap();
    for (digits, steps, expected) in [
        ("r1c3=3 r3c3=1 r2c3=4", "r2c4 r2c3", &[][..]),
        ("r1c3=3 r3c3=1 r2c3=2", "r2c4 r2c3", &["r2c3 is on the path and holds 2, but its irradiance is at least 4"]),
        ("r1c3=3 r3c3=1 r2c4=2", "", &["r2c4 is on the path and holds 2, but its irradiance is 1"]),
        ("", "r3c4 r3c3", &["the path enters the source in r3c3"]),
        (
            "r4c2=2",
            "r2c4 r2c3 r2c2 r1c2",
            &["the dosimeter in r4c2 and r4c3 shows at least 21, but the path sums to at most 16"],
        ),
    ] {
        assert_eq!(complaints(&puzzle, digits, json!({"path": {"steps": runs(steps)}})), expected, "{digits}");
    }
}

#[test]
fn a_sketch_that_no_path_or_division_has_is_faulted() {
    let ring = runs("r1c1 r1c2 r2c2 r2c1 r1c1");
    for (layer, drawn, expected) in [
        ("path", json!({"steps": ring}), "the path closes into a loop through r1c1"),
        ("loop", json!({"steps": ring, "on": ["r4c4"]}), "the loop closes without r4c4"),
        ("loop", json!({"on": ["r1c1"], "off": ["r1c2"]}), "the loop has no way on from r1c1"),
        ("path", json!({"steps": runs("r1c1 r1c2"), "off": ["r1c2"]}), "r1c2 is both on the path and off it"),
        ("path(from: r1c1, to: r4c4)", json!({"off": cells("r1c3 r2c2 r3c1")}), "the path has no way on from r1c1"),
        ("path", json!({"on": cells("r1c1 r4c4"), "off": cells("r1c2 r2c1")}), "the path cannot join r1c1 and r4c4"),
        (
            "regions",
            json!({"joined": ring, "parted": runs("r1c1 r1c2")}),
            "a border parts r1c1 and r1c2, but they are in one region",
        ),
        ("regions(size: 2)", json!({"joined": ring}), "the region of r1c1 has 4 cells, more than 2"),
        (
            "regions(size: 4)",
            json!({"parted": runs("r1c2 r1c1 r2c1")}),
            "the closed area at r1c1 has size 1, but a region has size 4",
        ),
    ] {
        let puzzle = Puzzle::parse(&format!("grid: 4x4\nfind it: {layer}")).unwrap();
        assert_eq!(complaints(&puzzle, "", json!({"it": drawn})), [expected]);
    }
}

#[test]
fn rules_see_the_order_of_a_path_and_the_regions_so_far() {
    let rising = "find it: path(from: r1c1, to: r4c4)
        for a in cells { for b in neighbours(a) { if leads(it, a, b) { require digit(a) < digit(b) else \"falls\" } } }
        require position(it, r2c2) != 3 else \"third\"";
    let puzzle = Puzzle::parse(&format!("grid: 4x4\n{rising}")).unwrap();
    assert_eq!(complaints(&puzzle, "r3c4=3 r4c4=2", json!({"it": {"steps": runs("r4c4 r3c4")}})), ["falls"]);
    assert_eq!(complaints(&puzzle, "", json!({"it": {"steps": runs("r1c1 r1c2 r2c2")}})), ["third"]);

    let puzzle = Puzzle::parse("grid: 4x4\nchaos_construction()\nsame_region([r3c3, r4c4])").unwrap();
    let joined = json!({"regions": {"joined": runs("r1c1 r1c2 r2c2")}});
    assert_eq!(complaints(&puzzle, "r1c1=1 r2c2=1", joined), ["a digit repeats in this region, at r1c1 and r2c2"]);
    let parted = json!({"regions": {"joined": runs("r3c3 r3c4"), "parted": runs("r3c4 r4c4")}});
    assert_eq!(complaints(&puzzle, "", parted), ["r3c3 and r4c4 lie in different regions"]);
}

#[test]
fn digits_clash_across_empty_cells() {
    let puzzle = Puzzle::parse("thermo([r1c1, r1c2, r1c3, r1c4])").unwrap();
    assert_eq!(complaints(&puzzle, "r1c1=3 r1c4=6", json!({})), [""; 0]);
    let answer = format!("3..5{}", ".".repeat(77));
    let checked = puzzle.check(&answer, &Options::new()).unwrap();
    let [breach] = checked.broken() else { panic!("{checked:?}") };
    assert!(breach.message().starts_with("no digit fits in r1c") && breach.cells().len() == 4, "{breach:?}");
    let dot = Puzzle::parse("black_dot(r1c1, r1c2)").unwrap();
    assert_eq!(complaints(&dot, "r1c2=5", json!({})), ["r1c1 and r1c2 hold ? and 5, which are not in the ratio 1:2"]);
}

#[test]
fn with_every_digit_a_drawn_path_is_finished_or_completed() {
    let puzzle = Puzzle::open(kept_puzzle("radiation-4x4.nine")).unwrap();
    let judged = |steps| {
        let answer = json!({"digits": "1432234132144123", "layers": {"path": {"steps": runs(steps)}}});
        let checked = puzzle.check(&answer.to_string(), &Options::new()).unwrap();
        (checked.ok(), checked.is_complete(), checked.completable())
    };
    assert_eq!(judged("r2c4 r2c3 r2c2 r1c2"), (Some(true), true, None));
    assert_eq!(judged("r2c3 r2c2"), (Some(true), false, Some(true)));

    let puzzle = Puzzle::parse("grid: 2x3\nfind it: path(from: r1c1, to: r1c3)\nrequire it.length != 5").unwrap();
    let digits = "r1c1=1 r1c2=1 r1c3=1 r2c1=1 r2c2=1 r2c3=1";
    let found = complaints(&puzzle, digits, json!({"it": {"on": ["r2c2"]}}));
    assert_eq!(found, ["no solution has both these digits and what is drawn"]);
}
