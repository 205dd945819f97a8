//! What it is like to solve a generated puzzle.

use crate::{made, seeded};
use ninefold_setting::generate::Request;
use ninefold_setting::{Ending, Role, Technique};
use std::collections::BTreeSet;

const RADIATION: &str = include_str!("../../../../examples/templates/radiation-4x4.nine");

#[test]
fn by_default_it_needs_no_chain_and_breaks_in_by_its_own_rule() {
    let doubled = "grid: 6x6\nsudoku()\ndoublers()\ngivens(?)\n? of cage(?area(2..3), ?)";
    for (template, rule) in [(doubled, "cage"), (RADIATION, "radiation")] {
        let made = made(template, &seeded(1));
        let path = made.explained();
        assert_eq!((path.ending, Some(path.difficulty)), (Ending::Solved, made.difficulty), "{}", made.text);
        assert!(path.steps.iter().all(|step| step.technique < Technique::Chain), "{}", made.text);
        let break_in = path.steps.iter().find(|step| step.role == Role::BreakIn).unwrap();
        assert!(break_in.clues.iter().any(|clue| clue.rule == rule), "{}", made.text);
        assert_eq!(made.shortfalls, [""; 0]);
    }
}

#[test]
fn no_given_or_other_clue_lies_on_an_icon() {
    let made = made(&RADIATION.replace("0..1 of", "1 of"), &seeded(2));
    let cells = [made.calls("radiation").concat(), made.givens()].concat();
    assert_eq!((cells.len(), BTreeSet::from_iter(&cells).len()), (9, 9), "{}", made.text);
}

#[test]
fn the_easiest_killer_has_givens_to_start_from() {
    let request = Request { difficulty: Some(1.0..=1.9), ..seeded(1) };
    let made = made("grid: 6x6\nsudoku()\ngivens(?)\n? of cage(?area(2..3), ?)", &request);
    assert!(made.explained().difficulty <= 1.9 && !made.calls("cage").is_empty(), "{}", made.text);
}
