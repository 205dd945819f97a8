//! Wording is behaviour. Each case in `errors.txt` is a snippet, then each of its errors after `>`.

use crate::{accepted, refused};

#[test]
fn each_slip_gets_its_message() {
    let mut wrong = String::new();
    for case in include_str!("errors.txt").split("\n\n") {
        let (expected, text): (Vec<&str>, Vec<&str>) = case.lines().partition(|line| line.starts_with("> "));
        let found = refused(&text.join("\n")).to_string().replace("test.nine:", "> ");
        if found != expected.join("\n") {
            wrong += &format!("{}\n{found}\n\n", text.join("\n"));
        }
    }
    assert!(wrong.is_empty(), "these cases now read:\n\n{wrong}");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    assert_eq!(refused(&"require nothing\n".repeat(500)).errors.len(), 20);
    assert_eq!(refused(&"require 1 = 1\n".repeat(500)).errors.len(), 20);
}

#[test]
fn an_error_in_a_function_names_the_call() {
    let failure = refused("let next(n) = n + 1\nrequire next(1) == next(r1c1)");
    let (call, _) = failure.errors[0].related.clone().unwrap();
    assert_eq!(failure.sources[0].position(call.start), (2, 20));
}

#[test]
fn idle_rules_get_warnings() {
    let warnings = |text| accepted(text).warnings.into_iter().map(|warning| warning.message).collect::<Vec<_>>();
    assert_eq!(warnings("rule a() { require true }"), ["the rule `a` is never used, so it does not apply"]);
    assert_eq!(warnings("rule a() { for c in cells { let x = 1 } }\na()"), ["the rule `a` has no effect"]);
    assert!(warnings(crate::TOUR).is_empty());
}

#[test]
fn requiring_an_order_of_cells_gets_a_warning() {
    let warnings = |text| accepted(text).warnings.into_iter().map(|warning| warning.message).collect::<Vec<_>>();
    assert_eq!(warnings("require r1c1 < r1c2"), ["this compares where two cells are, not what they hold"]);
    assert!(warnings("for c in cells { require c < r1c2 implies digit(c) < 3 }").is_empty());
}
