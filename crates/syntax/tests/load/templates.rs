//! What a template may say, and the messages for its slips.

use ninefold_syntax::template::{Count, Figure, Hole, Part};
use ninefold_syntax::{NoImports, load_template};

#[test]
fn a_hole_takes_its_parameters_type() {
    let text = "rule r(a: [Cell], b: {Cell: Int}, c: Bool = true) {}\nsudoku()\n2..5 of r(b: ?, a: ?line(3))";
    let [clue] = load_template("test.nine", text, &NoImports).unwrap().open.try_into().unwrap();
    assert_eq!((clue.position, clue.count), (1, Some(Count { least: 2, most: 5 })));
    assert_eq!(clue.written, [(Some("b".into()), 1), (Some("a".into()), 0)]);
    let [Part::Hole(Hole::Shape(Figure::Line, _), _), Part::Entries(Count::ANY, entry, _), Part::Fixed(_)] =
        &clue.arguments[..]
    else {
        panic!("{:?}", clue.arguments)
    };
    assert!(matches!(**entry, [Part::Hole(Hole::Cell, _), Part::Hole(Hole::Int, _)]));
}

#[test]
fn wish_and_of_are_still_free_as_names() {
    crate::accepted("rule wish(of: Int) { require of in [of, 2] }\nwish(of: 1)");
}

#[test]
fn each_slip_gets_its_message() {
    let cases = [
        ("cage([r1c1], ? + 1)", "1:14: nothing can be left open here"),
        ("rule r() { odd(?) }", "1:16: nothing can be left open here"),
        ("for c in cells { 2 of odd(?) }", "1:18: a count with `of` cannot stand here"),
        ("rule r() { wish true }", "1:12: `wish` belongs at the top of a file"),
        ("odd(3 of ?)", "1:7: a count with `of` cannot stand here"),
        ("thermo([r1c1, 3 of ?])", "1:17: a count with `of` cannot stand here"),
        ("thermo([3 of ?, r1c1])", "1:17: expected `]`, found `r1c1` (what is counted with `of` stands alone"),
        ("3 of odd(r1c1)", "1:6: only a rule call with something open can be repeated"),
        ("5..2 of odd(?)", "1:1: this range is empty (write `2..5`)"),
        ("5000 of odd(?)", "1:1: a template asks for at most 1000"),
        ("thermo(?lines(3))", "1:9: expected a shape, found `lines` (did you mean `line`?)"),
        ("thermo(?line)", "1:13: expected `(` and a number of cells"),
        ("thermo(?line(0..2))", "1:14: a shape has at least one cell"),
        ("odd(?area(2))", "1:5: this must be a cell, but it is a list of cells"),
        ("odd(? in 1..9)", "1:10: what follows `? in` must be a list of cells"),
        ("regex_line([r1c1], ?)", "1:20: a text cannot be left open"),
        ("odd(?, ?)", "1:8: `odd` takes only one argument"),
        ("odd(?)\nwish zigzag.length > 3", "2:6: nothing is called `zigzag` here"),
        ("odd(?)\nwish 3", "2:6: what follows `wish` must be a test"),
    ];
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let found = load_template("t", text, &NoImports).err().map(|failure| failure.to_string()).unwrap_or_default();
        (!found.starts_with(&format!("t:{expected}")) || found.contains('\n')).then(|| format!("{text}\n{found}\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}
