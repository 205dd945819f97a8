//! `explain` and `grade`.

use crate::replay::verify;
use crate::support::*;
use crate::wording::check_wording;
use ninefold_lang::LayerValue;
use ninefold_setting::{Ending, Explanation, Request, Technique, explain, grade};

/// The first needs only singles, the second chains, and the third cases.
const EASY: &str = "grid: 4x4\nsudoku()\ngivens({r1c1: 1, r2c3: 2, r3c4: 3, r4c2: 4})";
const RADIATION: &str = include_str!("radiation.nine");
const HARD: &str = include_str!("tunnelling-hard.nine");

/// The verified solve path of a puzzle, which must end as its solutions say.
fn explained(name: &str, text: &str) -> Explanation {
    let program = load(text);
    let explanation = explain(&program, Request::default(), NEVER).unwrap();
    let domains = verify(name, &program, &explanation);
    check_wording(name, &explanation);
    match explanation.ending {
        Ending::Solved => assert!(domains.iter().all(|domain| domain.is_power_of_two()), "{name} is not filled in"),
        Ending::Ambiguous => {
            let truth = ninefold_setting::candidates(&program, &all_layers(&program), NEVER, &mut |_| ()).unwrap();
            assert_eq!(domains, truth.possible, "{name} ends before logic does");
        }
        Ending::Contradiction => assert_eq!(enumerated(&program)[0], 0, "{name} has a solution"),
        ending => panic!("{name} ends as {ending:?}"),
    }
    explanation
}

fn uses(explanation: &Explanation, technique: Technique) -> bool {
    explanation.steps.iter().any(|step| step.technique == technique)
}

fn says(explanation: &Explanation, words: &str) -> bool {
    explanation.steps.iter().any(|step| step.text.contains(words))
}

#[test]
fn each_step_of_each_library_example_is_forced_by_its_clues() {
    // Most examples end within this many looks at the stop signal. A higher effort follows the hard ones further.
    let effort = std::env::var("NINEFOLD_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for path in std::fs::read_dir(repository().join("rules/examples")).unwrap().map(|entry| entry.unwrap().path()) {
        let (program, looks) = (load(&std::fs::read_to_string(&path).unwrap()), std::cell::Cell::new(0_u64));
        let explanation =
            explain(&program, Request::default(), &|| looks.replace(looks.get() + 1) > 2500 * effort).unwrap();
        let domains = verify(&path.display().to_string(), &program, &explanation);
        check_wording(&path.display().to_string(), &explanation);
        let is_solved = explanation.ending == Ending::Solved && domains.iter().all(|domain| domain.is_power_of_two());
        assert!(is_solved || explanation.ending == Ending::Stopped, "{}", path.display());
    }
}

#[test]
#[ignore = "it takes minutes, and needs puzzles that are not in the repository"]
fn each_step_of_each_puzzle_in_a_folder_is_forced_by_its_clues() {
    let folder = std::env::var("NINEFOLD_PUZZLES").expect("NINEFOLD_PUZZLES names a folder of .nine files");
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let (name, program) = (path.display().to_string(), load(&std::fs::read_to_string(&path).unwrap()));
        let explanation = explain(&program, Request { layers: &[0], ..Request::default() }, NEVER).unwrap();
        verify(&name, &program, &explanation);
        check_wording(&name, &explanation);
        println!("{name}: {} steps", explanation.steps.len());
    }
}

#[test]
fn each_step_of_each_cookbook_puzzle_is_forced_by_its_clues() {
    let page = std::fs::read_to_string(repository().join("docs/cookbook.md")).unwrap();
    for (puzzle, _) in page.split("```nine unique\n").skip(1).filter_map(|rest| rest.split_once("```")) {
        assert_eq!(explained(puzzle, puzzle).ending, Ending::Solved, "{puzzle}");
    }
}

#[test]
fn houses_may_have_blank_cells_and_lie_in_several_grids() {
    let all_but =
        |digit, row, kept| without(digit, &format!("[c for c in cells if c.row == {row} and c.column not in {kept}]"));
    let some_blank =
        "grid: 2x4\ndigits: 1..3\nboxes: none\nfind gaps: shading\nblank_cells(gaps)\nrows_and_columns()\n";
    let staggered = "grid: 5x5\ndigits: 1..4\nholes: r1c1, r2c5, r3c2, r4c3, r5c4\nrows_and_columns()\n";
    for (puzzle, words) in [
        (format!("{some_blank}givens({{r1c1: 1, r1c2: 2, r1c3: 3}})"), "r1c4 is blank"),
        // Two cells that are 1 or blank are no pair.
        (format!("{some_blank}require all(not holds(c, d) for c in [r1c1, r1c2] for d in [2, 3])"), "r1c1"),
        // The same positions in these rows are different columns.
        (format!("{staggered}{}{}", all_but(1, 1, "[2, 3]"), all_but(1, 2, "[1, 2]")), "r1c4"),
        (format!("{staggered}{}{}", all_but(1, 1, "[2, 3]"), all_but(1, 2, "[2, 3]")), "X-wing"),
        ("grid: 4x4 at r1c1, r3c3\nsudoku()\ngivens({r5c3: 1, r5c4: 2, r5c5: 3})".into(), "of grid 2"),
        ("grid: 4x4 at r1c1, r2c3\nsudoku()\ncage([r1c1, r1c2], 3)\ncage([r3c3, r3c4], 5)".into(), "r1c1"),
    ] {
        let explanation = explained(&puzzle, &puzzle);
        assert!(
            says(&explanation, words),
            "{puzzle}\n{:#?}",
            Vec::from_iter(explanation.steps.iter().map(|step| &step.text))
        );
    }
}

#[test]
fn pac_man_is_solved_with_no_supposition_and_in_its_own_words() {
    let explanation = explained("pacman", PAC_MAN);
    assert_eq!(explanation.ending, Ending::Solved);
    assert!(!uses(&explanation, Technique::Chain) && !uses(&explanation, Technique::Cases));
    for words in [
        "r2c1 is unshaded, or else the 2×2 block r2c1, r2c2, r3c1 and r3c2 is fully shaded",
        "and so the wall is in pieces",
        "r2c6 is shaded, since the 15 in r1c6 and the 14 in r2c5 cannot share an area",
        "= 34 works only as 4 + 6 + 7 + 8 + 9",
        "must end in the dead end r9c2",
    ] {
        assert!(says(&explanation, words), "no step says: {words}");
    }
}

#[test]
fn hard_steps_show_their_chains() {
    let explanation = explained("hard", HARD);
    assert_eq!(explained("radiation", RADIATION).ending, Ending::Solved);
    assert!(
        explanation.ending == Ending::Solved && uses(&explanation, Technique::Cases) && explanation.difficulty >= 8.0
    );
    for step in explanation.steps.iter().filter(|step| step.technique == Technique::Chain) {
        assert!(
            step.chain[0].text.starts_with("Suppose that") && step.chain.last().unwrap().text.starts_with("But then")
        );
    }
    assert!(explanation.steps.iter().flat_map(|step| &step.chain).any(|link| link.depth > 0));
}

/// Pencil marks that take a digit from these cells.
fn without(digit: u32, cells: &str) -> String {
    format!("for c in {cells} {{ require digit(c) != {digit} }}\n")
}

#[test]
fn familiar_techniques_go_by_their_names() {
    let lines =
        |rows: &str, columns: &str| format!("[c for c in cells if c.row in {rows} and c.column not in {columns}]");
    let cases = [
        (without(5, "[c for c in boxes[1] if c.row > 1]"), "Pointing: r1c4, r1c5, r1c6, r1c7, r1c8 and r1c9 are not 5"),
        ("for c in [r1c1, r1c9] { require digit(c) < 3 }".into(), "since r1c1 and r1c9 take up 1 and 2 in row 1"),
        (
            without(1, &lines("[1]", "[1, 9]")) + &without(2, &lines("[1]", "[1, 9]")),
            "Hidden pair: r1c1 and r1c9 are 1 or 2",
        ),
        (without(5, &lines("[1, 5]", "[1, 9]")), "since rows 1 and 5 can hold their 5s only in columns 1 and 9"),
        (without(5, &lines("[1, 5, 9]", "[1, 5, 9]")), "Swordfish"),
        ("cage([r1c1, r1c2, r1c3], 7)".into(), "= 7 works only as 1 + 2 + 4"),
        (
            "cage([r1c1, r1c2, r1c3, r1c4], 20)\ncage([r1c5, r1c6, r1c7, r1c8], 20)".into(),
            "r1c9 is 5, since taking the sums 20 at r1c1 and 20 at r1c5, which make 40, from the 45 of row 1 leaves 5",
        ),
    ];
    for (clues, words) in cases {
        let program = load(&format!("sudoku()\n{clues}"));
        let explanation = explain(&program, Request::default(), NEVER).unwrap();
        assert!(
            says(&explanation, words),
            "no step says: {words}\n{:#?}",
            explanation.steps.iter().map(|step| &step.text).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_new_rule_is_told_in_its_own_words() {
    let text = "grid: 4x4\nsudoku()\n## A steep step climbs by three.\nrule steep(a: Cell, b: Cell) {\n\
                require digit(b) == digit(a) + 3 else \"the step from {a} to {b} is too flat\" }\nsteep(r1c1, r1c2)";
    let step = explained("steep", text).steps.remove(0);
    let told = "r1c1 is 1 and r1c2 is 4.\nThe clue on r1c1 and r1c2 requires that r1c2 = r1c1 + 3.\n\
                r1c2 = r1c1 + 3 works only as 4 = 1 + 3.\nThe rule: A steep step climbs by three.";
    assert_eq!((step.text.as_str(), step.clues[0].label.as_str()), (told, "steep(r1c1, r1c2)"));
}

#[test]
fn a_rule_that_changes_values_is_quoted_with_the_first_that_may_read_them() {
    let text = "grid: 4x4\nsudoku()\n## Red counts double.\nrule red(at: Cell) { set value(at) = 2 * digit(at) }\n\
                red(r1c1)\ncage([r1c1, r1c2], 11)";
    let step = explained("red", text).steps.remove(0);
    assert!(step.text.starts_with("r1c1 is 4 and r1c2 is 3"), "{}", step.text);
    assert!(step.text.ends_with("\nThe rule: Red counts double."), "{}", step.text);
}

#[test]
fn several_solutions_are_never_told_apart_by_a_guess() {
    for text in AMBIGUOUS {
        assert_eq!(explained(text, text).ending, Ending::Ambiguous);
    }
}

#[test]
fn a_broken_puzzle_ends_in_a_contradiction() {
    let broken = [
        "sudoku()\ngivens({r1c1: 1, r1c9: 1})",
        "grid: 4x4\ngivens({r1c1: 1})\ngivens({r1c1: 2})",
        "grid: 4x4\nsudoku()\nthermo([r1c1, r1c2, r1c3])\nthermo([r1c3, r2c3, r3c3])",
        "grid: 4x4\nsudoku()\nfind p: path(from: r1c1, to: r4c4)\noff_path(p, [r1c1])",
        "grid: 4x4\nsudoku()\nfind p: path(from: r1c1, to: r4c4)\nrequire p.length == 8",
        "grid: 4x4\nsudoku()\nrequire 1 > 2",
    ];
    for text in broken {
        assert_eq!(explained(text, text).ending, Ending::Contradiction);
    }
}

#[test]
fn each_hint_fills_in_something_new() {
    let program = load(PAC_MAN);
    let mut marks = Vec::new();
    for _ in 0..12 {
        let hint = explain(&program, Request { marks: &marks, hint: true, ..Request::default() }, NEVER).unwrap();
        assert_eq!(hint.ending, Ending::Hinted);
        let changes = hint.steps.iter().flat_map(|step| step.changes.iter().chain(&step.follows));
        let filled: Vec<_> = changes.filter_map(|change| Some((change.layer, change.place, change.value?))).collect();
        assert!(!filled.is_empty() && filled.iter().all(|mark| !marks.contains(mark)) && hint.on_track != Some(false));
        marks.extend(filled);
    }
}

#[test]
fn a_partial_answer_is_where_the_path_starts() {
    let program = load(EASY);
    let from_start = explain(&program, Request::default(), NEVER).unwrap();
    let first = &from_start.steps[1].changes[0];
    let (cell, digit) = (first.place.cells().next().unwrap().index(), first.value.unwrap());
    let from = |digit| {
        let answer = vec![LayerValue::Numbers((0..16).map(|other| (other == cell).then_some(digit)).collect())];
        explain(&program, Request { answer: Some(&answer), ..Request::default() }, NEVER).unwrap()
    };
    let right = from(digit);
    assert_eq!((right.ending, right.on_track), (Ending::Solved, Some(true)));
    assert!(right.steps.iter().flat_map(|step| &step.changes).all(|change| change.place != first.place));
    let wrong = from(digit % 4 + 1);
    assert_eq!((wrong.ending, wrong.on_track), (Ending::Contradiction, Some(false)));
}

#[test]
fn a_grade_is_the_difficulty_of_the_explanation() {
    for text in [EASY, RADIATION] {
        let program = load(text);
        let (graded, explanation) =
            (grade(&program, 10.0, NEVER).unwrap(), explain(&program, Request::default(), NEVER).unwrap());
        assert_eq!((graded.difficulty, graded.solved), (explanation.difficulty, true));
        assert!(grade(&program, graded.difficulty, NEVER).unwrap().solved);
        let capped = grade(&program, graded.difficulty - 0.1, NEVER).unwrap();
        assert!(!capped.solved && capped.difficulty > graded.difficulty - 0.05);
    }
    assert!(grade(&load(EASY), 10.0, NEVER).unwrap().difficulty < 2.0);
}

#[test]
fn a_stop_leaves_the_steps_so_far() {
    let (program, asked) = (load(HARD), std::cell::Cell::new(0));
    let stop = || asked.replace(asked.get() + 1) > 3000;
    let explanation = explain(&program, Request::default(), &stop).unwrap();
    assert!(explanation.ending == Ending::Stopped && !explanation.steps.is_empty());
    verify("stopped", &program, &explanation);
}
