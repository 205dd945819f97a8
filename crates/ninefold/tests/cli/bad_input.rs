//! Miswritten puzzles and command lines.

use crate::support::*;

/// The mistake is on the third line, and the complaint has its place, that line, a cause and a suggestion.
#[track_caller]
fn refused(clue: &str, column: Option<u32>, cause: &str) -> Run {
    let folder = Folder::with(&[("draft.nine", &format!("{EMPTY}{clue}\n"))]);
    let place = format!("draft.nine:3:{}", column.map_or(String::new(), |column| column.to_string()));
    let line = folder.run("solve draft.nine --json").exits(2).json();
    assert!(line["error"].as_str().unwrap().starts_with(&place) && line.get("verdict").is_none(), "{line}");
    let run = folder.run("solve draft.nine").exits(2).complains(&place).complains(clue).complains("help: ");
    assert!(line["diagnostics"][0]["message"].as_str().unwrap().contains(cause), "{line}");
    assert_eq!(run.out, "");
    run
}

#[test]
fn a_misspelt_rule() {
    refused("detecter(r1c1)", Some(1), "detecter").complains("`detector`");
}

#[test]
fn a_cell_off_the_grid() {
    refused("givens({r5c1: 1})", Some(9), "r5c1");
}

#[test]
fn a_dot_between_cells_that_are_not_neighbours() {
    refused("white_dot(r1c1, r3c3)", None, "r3c3");
}

#[test]
fn a_beam_that_meets_no_detector() {
    refused("emitter(r1c1, energy: 2, toward: right)", None, "detector");
}

#[test]
fn too_few_sources() {
    refused("radiation(sources: [r2c1], scientist: r1c2, exit: r3c1, dosimeter: [r2c3, r2c4])", None, "source");
}

#[test]
fn a_rule_that_can_have_no_effect_gets_a_warning_and_the_verdict_stands() {
    let puzzle = format!("{UNIQUE}rule idle(at: Cell) {{ require digit(at) < 10 }}\nidle(r1c2)\n");
    let line = run("solve - --json", puzzle).exits(0).complains("warning: ").complains("<stdin>:5:1").json();
    assert_eq!((&line["verdict"], &line["warnings"][0]["line"]), (&"unique".into(), &5.into()));
}

#[test]
fn a_file_that_holds_no_puzzle() {
    let folder = Folder::with(&[("empty.nine", ""), ("folder/x", "")]);
    folder.run("solve missing.nine").exits(2).complains("missing.nine").complains("no such file");
    folder.run(&format!("solve {CLASSIC}")).exits(2).complains("pipe the grid in");
    folder.run("solve folder").exits(2).complains("cannot read");
    folder.run("solve empty.nine").exits(2).complains("empty.nine");
    run("solve -", [0x89, b'P', b'N', b'G', 0, 0xff]).exits(2).complains("error");
}

#[test]
fn a_place_after_wide_characters_counts_characters() {
    run("solve -", format!("{EMPTY}require true else \"数独\" mark [r9c9]\n")).exits(2).complains("<stdin>:3:30");
}

#[test]
fn a_bad_option() {
    for (line, complaint) in [
        ("solve - --timeout -1", "seconds above 0"),
        ("solve - --timeout NaN", "seconds above 0"),
        ("solve - --threads 0", "1 or more"),
        ("count - --limit 0", "1 or more"),
        ("convert - --to gif", "nine"),
        ("solve", "<FILE>"),
        ("slove -", "solve"),
    ] {
        run(line, UNIQUE).exits(2).complains(complaint);
    }
    run("solve - --timeout 1e300", UNIQUE).exits(0);
}
