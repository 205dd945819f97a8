//! Templates that give no puzzle. Wording is behaviour.

use crate::{attempt, seeded};
use ninefold_setting::generate::{Failure, Request, Symmetry};

/// Whether it counts as a mistake, the text that it points at, and the message and hint.
#[track_caller]
fn fails(clues: &str, request: Request, is_mistake: bool, place: &str, words: &str) {
    let template = format!("grid: 4x4\nsudoku()\n{clues}");
    let found = match attempt(&template, &request) {
        Err(Failure::Mistake(found)) if is_mistake => found,
        Err(Failure::NoPuzzle(found)) if !is_mistake => found,
        other => panic!("{other:?}"),
    };
    assert_eq!(&template[found.span.start as usize..found.span.end as usize], place);
    assert!(format!("{} {:?}", found.message, found.hint).contains(words), "{found:?}");
}

#[test]
fn written_clues_that_clash() {
    fails("givens({r1c1: 1, r1c2: 1})\n? of odd(?)", seeded(1), false, "", "have no solution");
}

#[test]
fn a_clue_that_never_fits() {
    let cage = "cage(?area(5), ?)";
    fails(cage, seeded(1), false, cage, "no choice for this clue had a solution");
    let many = "9 of cage(?area(2), ?)";
    fails(many, seeded(1), false, many, "no solution was found with 9 of these");
    let sources = "radiation([3 of ?], ?, ?, ? in blocks(1, 2))";
    fails(sources, seeded(1), false, sources, "radiation needs 4 different sources");
}

#[test]
fn a_wish_out_of_reach() {
    let wish = "wish digit(r1c1) + digit(r1c2) >= 12";
    fails(&format!("givens(?)\n{wish}"), seeded(1), false, wish, "the nearest missed it by 5");
    let wish = "wish digit(cells[99]) == 1";
    fails(&format!("givens(?)\n{wish}"), seeded(1), false, wish, "has no value");
}

#[test]
fn clues_that_cannot_make_it_unique() {
    fails("? of odd(?)", seeded(1), false, "", "no choice had just one solution");
    fails("givens(?)", Request { most_last_resorts: Some(3), ..seeded(1) }, false, "", "with at most 3 givens");
}

#[test]
fn a_difficulty_out_of_reach() {
    fails(
        "givens({16 of ?: ?})",
        Request { difficulty: Some(9.0..=10.0), ..seeded(1) },
        false,
        "",
        "the hardest was 1.0",
    );
}

#[test]
fn slips_in_the_template_or_the_request() {
    fails("givens({r1c1: 1})", seeded(1), true, "", "leaves nothing open");
    fails("? of odd(? in [])", seeded(1), true, "[]", "must list 1 to");
    let unknown = "[c for c in cells if digit(c) > 2]";
    fails(&format!("? of odd(? in {unknown})"), seeded(1), true, unknown, "must be known before");
    fails("? of odd(?)\nwish path.length > 3", seeded(1), true, "path", "no clue of this template has a layer `path`");
    fails("? of thermo(?line(17))", seeded(1), true, "?line(17)", "only 16 cells");
    fails("givens({r1c1: 7})\n? of odd(?)", seeded(1), true, "r1c1", "cannot hold 7");
    let few = Request { most_last_resorts: Some(2), ..seeded(1) };
    fails("givens({5 of ?: ?})", few, true, "{5 of ?: ?}", "has at least 5 givens, but at most 2");
    let few = Request { most_last_resorts: Some(2), ..seeded(1) };
    fails(
        "for c in [r2c2, r3c3] { givens({c: 1}) }\ngivens({r1c1: 2, r1c2: ?})",
        few,
        true,
        "",
        "has at least 3 givens",
    );
    let turned = attempt("grid: 4x6\ngivens(?)", &Request { symmetry: Some(Symmetry::Diagonal), ..seeded(1) });
    assert!(matches!(turned, Err(Failure::Mistake(found)) if found.message.contains("square grid")));
}
