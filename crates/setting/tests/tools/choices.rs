//! The values of a `?`.

use crate::support::*;
use ninefold_setting::{Choices, OpenNumbers, Verdict};
use ninefold_syntax::NoImports;

fn open(text: &str) -> Option<OpenNumbers> {
    OpenNumbers::new(&ninefold_syntax::load_template("test.nine", text, &NoImports).unwrap(), &NoImports).unwrap()
}

fn values(found: &Choices) -> Vec<(i64, Verdict)> {
    found.offers.iter().map(|offer| (offer.shown.parse().unwrap(), offer.verdict)).collect()
}

#[test]
fn choices_are_what_writing_in_each_value_finds() {
    let drafts = [
        "givens({r1c1: 1, r2c3: 2, r3c4: 3})\ncage([r3c1, r4c1, r4c2], total: ?)",
        "givens({r1c1: 1, r2c3: 2, r4c2: ?})",
        "givens({r1c1: 4, r2c3: 2, r3c2: 1})\ndetector(r1c4)\nemitter(r1c1, energy: ?, toward: right)",
        "givens({r1c1: 1, r2c2: 3, r3c4: 3})\nfind s: shading\nwall(s)\nkiller_areas(s, {r1c1: 7, r4c4: ?})",
        "givens({r1c1: 1, r2c3: 2})\nproduct_cage([r3c1, r3c2], total: ?)\nsandwich(r4c1, right, 0)",
        "givens({r1c1: 1, r2c3: 2})\nmodular_line([r3c1, r3c2, r3c3, r4c3], modulus: ?)",
        // With a number below 3 there is no mark, which one model with an unknown number would not see.
        "rule mark(c: Cell) {}\nrule maybe(n: Int) { if n >= 3 { mark(r1c1) } }\nmaybe(?)\nrequire every(mark).length == 1",
    ];
    for draft in drafts {
        let text = format!("grid: 4x4\nsudoku()\n{draft}");
        let found = open(&text).unwrap().choices(&[], NEVER, &mut |_| ()).unwrap();
        let truth = Vec::from_iter((0..=16).filter_map(|n| Some((n, verdict(&text.replace('?', &n.to_string()))?))));
        assert!(found[0].is_complete() && !truth.is_empty(), "{draft}");
        assert_eq!(values(&found[0]), truth, "{draft}");
        let first = &found[0].offers[0];
        assert_eq!(changed(&text, &first.changes), text.replace('?', &first.shown));
    }
}

#[test]
fn while_one_number_is_tried_the_others_may_be_anything() {
    let text = |a: &str, b: &str| {
        format!(
            "grid: 4x4\nsudoku()\ngivens({{r1c1: 1, r2c3: 2, r3c4: 3}})\ncage([r4c1, r4c2], {a})\ncage([r3c1, r4c3], {b})"
        )
    };
    let found = open(&text("?", "? in 0..99")).unwrap().choices(&[], NEVER, &mut |_| ()).unwrap();
    let count =
        |a: i64| (0..=8).map(|b| solutions(&text(&a.to_string(), &b.to_string())).unwrap().len()).sum::<usize>();
    let truth = (0..=16).filter(|&a| count(a) > 0);
    assert_eq!(
        values(&found[0]),
        Vec::from_iter(truth.map(|a| (a, if count(a) == 1 { Verdict::Unique } else { Verdict::Multiple })))
    );
    assert_eq!((found[1].label.as_str(), found[1].tried.len()), ("the total of the cage on r3c1 and r4c3", 100));
}

#[test]
fn a_stop_leaves_values_open_and_claims_no_more_than_it_proved() {
    let text = "grid: 4x4\nsudoku()\ncage([r1c1, r1c2], ?)";
    let is_over = std::cell::Cell::new(false);
    let mut watch = |so_far: &[Choices]| is_over.set(!so_far[0].offers.is_empty());
    let found = open(text).unwrap().choices(&[], &|| is_over.get(), &mut watch).unwrap();
    assert_eq!((values(&found[0]), &found[0].open[..]), (vec![(3, Verdict::Multiple)], &[4, 5, 6, 7][..]));
    assert!(!found[0].is_complete());
}

#[test]
fn a_template_that_leaves_more_than_numbers_open_has_no_choices() {
    for clues in
        ["", "givens(?)", "odd(?)", "2 of cage([r1c1, r1c2], ?)", "cage([r1c1, r1c2], ?)\nwish digit(r1c1) == 1"]
    {
        assert!(open(&format!("grid: 4x4\nsudoku()\n{clues}")).is_none(), "{clues}");
    }
}
