//! A program as rule calls.

use crate::load;
use ninefold_lang::{Claim, Data, calls};
use ninefold_syntax::program::Cell;

/// The claims without their arguments, and with the bodies of the puzzle's own rules.
fn outline(claims: &[Claim]) -> String {
    let one = |claim: &Claim| match claim {
        Claim::Call(call) if call.built_in => call.rule.clone(),
        Claim::Call(call) => format!("own {}({})", call.rule, outline(&call.body)),
        Claim::Any(claims) => format!("any({})", outline(claims)),
        Claim::All(claims) => format!("all({})", outline(claims)),
        Claim::Other => "other".into(),
    };
    claims.iter().map(one).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_clue_is_its_calls_or_something_else() {
    for (clue, expected) in [
        ("for c in [r1c1, r1c2] { if c.column == 2 { odd(c) } }", "odd"),
        ("rule odd(at: Cell) { even(at)\n require digit(at) > 2 }\nodd(r1c1)", "own odd(even other)"),
        ("require odd(r1c1) or even(r1c2) and odd(r1c3)", "any(odd all(even odd))"),
        ("require not odd(r1c1)", "other"),
        ("if digit(r1c1) == 1 { odd(r1c2) }", "other"),
        ("find wall: shading", "other"),
        ("expect digit(r1c1) > 1 else \"low\"", "other"),
        ("for n in [[1, 2][digit(r1c1)]] { odd(r1c2) }", "odd other"),
        ("draw circle(r1c1)", ""),
    ] {
        assert_eq!(outline(&calls(&load(clue)).unwrap().clues[0]), expected, "{clue}");
    }
}

#[test]
fn a_call_has_its_arguments_by_name_with_defaults() {
    let found = calls(&load("undrawn white_dot(r1c1, b: step(r1c1, right))")).unwrap();
    let [Claim::Call(call)] = &found.clues[0][..] else { panic!("{found:?}") };
    let expected = [("a", Data::Cell(Cell(0))), ("b", Data::Cell(Cell(1))), ("difference", Data::Int(1))];
    assert_eq!(call.arguments, expected.map(|(name, value)| (name.to_string(), value)));
    assert!(!call.drawn && !found.sets_values && calls(&load("multiplier(r1c1)")).unwrap().sets_values);
}
