//! How steps read: the working that they show, and what they never say.

use crate::support::*;
use ninefold_lang::Place;
use ninefold_setting::{Ending, Explanation, Remaining, Request, Role, Technique, explain};

/// What is wrong with a text, if anything is.
fn flaw(text: &str) -> Option<&'static str> {
    let words = Vec::from_iter(text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()));
    let is_call = |(at, _): (usize, &str)| text[..at].ends_with(char::is_alphabetic);
    let repeats = |case: &str| {
        let (supposed, rest) = case.split_once(", ").unwrap_or_default();
        !supposed.is_empty()
            && rest.trim_start_matches("then ").strip_prefix(supposed).is_some_and(|it| it.starts_with('.'))
    };
    let restates = |claim: &str| {
        let (finding, asked) =
            (text.split('.').next().unwrap_or_default(), claim.split('.').next().unwrap_or_default());
        finding.to_lowercase() == asked.to_lowercase()
    };
    let counts_flags = text.contains("shaded")
        && ["0 + 0 + 1", "0 + 1 + 1", "0+1"].iter().any(|sum| text.contains(sum))
        && !text.contains("total");
    [
        (words.iter().any(|word| ["x", "y", "z"].contains(word)), "a letter for a value"),
        (text.contains(['`', '…']) || text.contains("==") || text.match_indices('(').any(is_call), "source code"),
        (words.iter().any(|word| word.contains('_')), "an identifier"),
        (counts_flags, "a yes or a no as a digit"),
        (text.split("If ").skip(1).any(repeats) || text.split("requires that ").skip(1).any(restates), "a tautology"),
        (text.match_indices('[').any(is_call), "a cell of a list"),
        (has_wrong_sum(text), "a sum that is wrong"),
        (text.contains("a search"), "the word of a search"),
    ]
    .into_iter()
    .find_map(|(is_there, flaw)| is_there.then_some(flaw))
}

/// Whether some whole numbers that are only added, taken away and multiplied are given a total that they do not have.
fn has_wrong_sum(text: &str) -> bool {
    let is_wrong = |(at, _): (usize, &str)| {
        let (sum, rest) = (text[..at].rsplit([',', '.', ':', ';']).next()?, &text[at + " = ".len()..]);
        let sum = ["at most ", "at least ", " is ", " as "].iter().find_map(|lead| Some(sum.rsplit_once(lead)?.1))?;
        let total: i64 = rest.split([',', '.', ';']).next()?.parse().ok()?;
        let product = |term: &str| term.split(" × ").map(|it| it.parse::<i64>().ok()).product::<Option<i64>>();
        Some(sum.replace(" − ", " + -").split(" + ").map(product).sum::<Option<i64>>()? != total)
    };
    text.match_indices(" = ").filter_map(is_wrong).any(|is_wrong| is_wrong)
}

/// Panics if a step or a link has a flaw. A rule's own wording is quoted as it is.
pub fn check_wording(name: &str, explanation: &Explanation) {
    for step in &explanation.steps {
        let own = step.text.split("\nThe rule: ").next().unwrap();
        for text in step.chain.iter().map(|link| link.text.as_str()).chain([own, &step.finding]) {
            assert_eq!(flaw(text), None, "{name}: {text}");
        }
    }
}

fn fixture(name: &str, request: Request) -> Explanation {
    let text = std::fs::read_to_string(repository().join(format!("crates/setting/tests/puzzles/{name}.nine"))).unwrap();
    explain(&load(&text), request, NEVER).unwrap()
}

fn assert_says(explanation: &Explanation, words: &str) {
    let texts = Vec::from_iter(explanation.steps.iter().map(|step| &step.text));
    assert!(texts.iter().any(|text| text.contains(words)), "no step says: {words}\n{texts:#?}");
}

#[test]
fn each_kind_of_flaw_is_seen() {
    for text in [
        "r3c1 holds x, but its irradiance is y.",
        "`digit(a) < 3` does not hold.",
        "r1c1 is 5, by white_dot.",
        "r1c1 is shaded, since the cells can make 1 only as 0 + 0 + 1.",
        "If r1c1 is 2, then r1c1 is 2.",
        "r1c1 is not 2.\nThe clue requires that r1c1 is not 2.",
        "small[4] is 2.",
        "If r1c1 is 2, then the total is at most 2 + 3 × 4 = 15, not 16.",
        "No short chain shows it: a search meets 40 dead ends.",
    ] {
        assert!(flaw(text).is_some(), "{text}");
    }
}

#[test]
fn no_step_of_an_example_has_a_flaw() {
    let folders = ["examples", "examples/language"].map(|folder| std::fs::read_dir(repository().join(folder)).unwrap());
    for path in folders.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "nine") {
            let (program, looks) = (load(&std::fs::read_to_string(&path).unwrap()), std::cell::Cell::new(0));
            let explanation =
                explain(&program, Request::default(), &|| looks.replace(looks.get() + 1) > 10_000).unwrap();
            check_wording(&path.display().to_string(), &explanation);
        }
    }
}

#[test]
fn a_sum_is_worked_with_the_puzzles_numbers() {
    let radiation = fixture("radiation-9x9", Request::default());
    assert_says(&radiation, "r3c1 = its irradiance = ⌊r6c1/9⌋");
    assert_says(&radiation, "the irradiance is at most ⌊7/4⌋ + ⌊8/5⌋ + ⌊7/4⌋ + 4 = 7, not 8");
    let tunnelling = fixture("tunnelling-9x9", Request::default());
    assert_says(&tunnelling, "so the total score is not 0, and is at least 3");
    let is_one_beam = |step: &ninefold_setting::Step| step.text.matches("The beam from").count() <= 2;
    assert!(tunnelling.steps.iter().all(is_one_beam));
}

#[test]
fn a_rule_with_no_else_shows_its_working_too() {
    for (clue, words) in [
        ("require (digit(r1c1) + digit(r2c1) + digit(r3c1)) * digit(r3c2) == 49", "only as (1 + 2 + 4) × 7"),
        (
            "require digit(r1c1) == count(digit(c) > 5 for c in [r5c5, r6c6])",
            "the number of cells among r5c5 and r6c6 that are 6 to 9",
        ),
        (
            "find lake: shading\nrequire count(c in lake for c in rows[1]) == digit(r2c1) + 7",
            "the cells of row 1 that are in the lake",
        ),
    ] {
        let program = load(&format!("sudoku()\n{clue}"));
        let explanation = explain(&program, Request { up_to: Some(2.7), ..Request::default() }, NEVER).unwrap();
        check_wording(clue, &explanation);
        assert_says(&explanation, words.trim_start_matches("the "));
    }
}

#[test]
fn the_break_in_comes_first_among_five_to_ten_key_steps() {
    let explanation = fixture("tunnelling-9x9", Request::default());
    let keys = Vec::from_iter(explanation.steps.iter().filter(|step| matches!(step.role, Role::BreakIn | Role::Key)));
    assert!(
        (5..=10).contains(&keys.len())
            && keys[0].role == Role::BreakIn
            && keys[1..].iter().all(|it| it.role == Role::Key)
    );
    let hardest = explanation.steps.iter().map(|step| step.grade).fold(0.0, f64::max);
    assert!(keys.iter().any(|step| step.grade == hardest));
}

#[test]
fn much_hard_work_raises_the_difficulty() {
    let explanation = fixture("tunnelling-9x9-hard", Request::default());
    assert!(explanation.steps.iter().all(|step| step.grade < explanation.difficulty));
}

#[test]
fn a_solver_of_a_lower_grade_is_stuck_with_candidates_left() {
    let stuck = fixture("tunnelling-9x9", Request { up_to: Some(2.7), ..Request::default() });
    assert!(stuck.ending == Ending::Stuck && stuck.steps.iter().all(|step| step.grade <= 2.7));
    let again = fixture("tunnelling-9x9", Request { candidates: &stuck.left, up_to: Some(2.7), ..Request::default() });
    assert!(
        again.steps.iter().all(|step| step.grade < 1.5) && again.left == stuck.left && again.on_track == Some(true)
    );
    assert_eq!(
        fixture("tunnelling-9x9", Request { candidates: &stuck.left, ..Request::default() }).ending,
        Ending::Solved
    );
}

#[test]
fn a_hint_does_not_just_restate_a_clue() {
    let hint = explain(&load(PAC_MAN), Request { hint: true, ..Request::default() }, NEVER).unwrap();
    assert!(hint.ending == Ending::Hinted && hint.steps.iter().all(|step| step.technique > Technique::Direct));
}

/// The first step by a clue on a 6×6 grid, from these pencil marks of some cells.
fn first_working(clue: &str, marks: &[(u32, Vec<i64>)]) -> Option<String> {
    let pencil = |(cell, values): &(u32, Vec<i64>)| Remaining {
        layer: 0,
        place: Place::Cell(ninefold_syntax::program::Cell(*cell)),
        values: values.clone(),
    };
    let (program, candidates) =
        (load(&format!("grid: 6x6\nsudoku()\n{clue}")), Vec::from_iter(marks.iter().map(pencil)));
    let explanation =
        explain(&program, Request { candidates: &candidates, up_to: Some(2.9), ..Request::default() }, NEVER).unwrap();
    check_wording(clue, &explanation);
    explanation.steps.into_iter().next().map(|step| step.text)
}

#[test]
fn stated_bounds_and_ways_agree_with_brute_force() {
    // The first three share a box, and the last sees none of them.
    let (cells, names, weights) = ([0, 1, 6, 21], ["r1c1", "r1c2", "r2c1", "r4c4"], [1, 1, 2, 1]);
    let (mut seed, mut bounds, mut tables) = (1_u64, 0, 0);
    for total in (8..=26).cycle().take(120) {
        let mut digits = || loop {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let digits = Vec::from_iter((1..=6).filter(|digit| seed >> (40 + digit) & 1 == 1));
            if digits.len() > 1 {
                break digits;
            }
        };
        let marks = cells.map(|cell| (cell, digits()));
        let all = (0..6_i64.pow(4)).map(|code| [0, 1, 2, 3].map(|at| code / 6_i64.pow(at) % 6 + 1));
        let is_allowed = |way: &[i64; 4]| {
            (0..4).all(|at| marks[at].1.contains(&way[at])) && way[0] != way[1] && way[0] != way[2] && way[1] != way[2]
        };
        let (all, sum) = (Vec::from_iter(all.filter(is_allowed)), |way: &[i64; 4]| {
            (0..4).map(|at| way[at] * weights[at]).sum::<i64>()
        });
        let clue = format!("require digit(r1c1) + digit(r1c2) + 2 * digit(r2c1) + digit(r4c4) == {total}");
        // Only the start of an argument rests on nothing but the pencil marks.
        let Some(text) = first_working(&clue, &marks).and_then(|text| Some(text.lines().nth(2)?.to_string())) else {
            continue;
        };
        let text = text.split(". ").next().unwrap();
        let numbers =
            |text: &str| Vec::from_iter(text.split([' ', ',', '.']).filter_map(|word| word.parse::<i64>().ok()));
        if let Some((_, rows)) =
            text.split_once(" works only as ").filter(|it| it.0.starts_with("r1c1 + r1c2 + 2 × r2c1 + r4c4 ="))
        {
            let rows = numbers(rows);
            let is_listed = |way: &[i64; 4]| {
                let is_way = |row: &[i64]| [row[0], row[1], row[3], row[4]] == *way;
                let is_swapped =
                    |row: &[i64]| row[3] == way[2] && [row[0], row[1], row[4]].iter().all(|it| way.contains(it));
                rows.chunks_exact(5).any(|row| is_way(row) || text.contains("in some order") && is_swapped(row))
            };
            assert!(all.iter().filter(|way| sum(way) == total).all(is_listed), "{marks:?}: {text}");
            tables += 1;
        } else if let Some((case, failure)) = text.split_once(", or else ").or(text.split_once(", then "))
            && let Some(at) = names.iter().position(|name| case.contains(name))
            && let Some(&bound) = failure.split(" = ").nth(1).and_then(|it| numbers(it).first().copied()).as_ref()
            && failure.contains(" is at ")
        {
            let supposed = numbers(case);
            let ways = all.iter().filter(|way| supposed.contains(&way[at]));
            let holds = |way| if failure.contains("at most") { sum(way) <= bound } else { sum(way) >= bound };
            assert!(ways.into_iter().all(holds), "{marks:?}: {text}");
            bounds += 1;
        }
    }
    assert!(bounds >= 3 && tables >= 3, "{bounds} bounds and {tables} tables were checked");
}

#[test]
fn two_beams_are_argued_and_not_just_tabled() {
    let tunnelling = fixture("tunnelling-9x9", Request::default());
    assert_says(&tunnelling, "the score is 0, so r8c2 and r4c2 are equal, though both are in column 2");
    let is_asserted = |text: &String| text.contains("too many cases") || text.contains("every choice tried");
    assert!(!tunnelling.steps.iter().any(|step| is_asserted(&step.text)));
}

#[test]
fn a_sandwich_lists_its_layouts() {
    let program = load("grid: 6x6\nsudoku()\nsandwich(r1c1, right, 12)");
    let explanation = explain(&program, Request { up_to: Some(2.9), ..Request::default() }, NEVER).unwrap();
    assert_says(&explanation, "3, 4 and 5 in r1c2, r1c3 and r1c4");
}

#[test]
fn a_stop_during_the_telling_loses_only_working() {
    let program = load(PAC_MAN);
    let stopped_after = |allowed: u64| {
        let looks = std::cell::Cell::new(0);
        let explanation = explain(&program, Request::default(), &|| looks.replace(looks.get() + 1) >= allowed).unwrap();
        (explanation, looks.get())
    };
    // The last looks at the stop are all made while steps are told.
    let (whole, looks) = stopped_after(u64::MAX);
    let (hurried, _) = stopped_after(looks - 3);
    assert_eq!((hurried.ending, hurried.difficulty), (Ending::Solved, whole.difficulty));
    assert!(hurried.left == whole.left);
    check_wording("hurried", &hurried);
    crate::replay::verify("hurried", &program, &hurried);
}
