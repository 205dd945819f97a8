//! What a file becomes.

use crate::{TOUR, accepted, shape};
use ninefold_syntax::program::{Cell, ExprKind, StmtKind};

fn lowered(expression: &str) -> String {
    let program = accepted(&format!("let a = true\nlet b = true\nlet n = 1\nrequire [{expression}] == []"));
    shape(&program.clues[0].stmt)
}

#[test]
fn short_forms_mean_their_long_ones() {
    let same = [
        ("1 + 2 * 3 - 4", "(1 + (2 * 3)) - 4"),
        ("8 // 2 % 3 * 2", "((8 // 2) % 3) * 2"),
        ("-n.abs * 2", "(-(abs(n))) * 2"),
        ("1..n + 1", "1..(n + 1)"),
        ("n in 1..2", "n in (1..2)"),
        ("not n == 1 and a", "(not (n == 1)) and a"),
        ("a or b and a", "a or (b and a)"),
        ("a implies b implies a", "not a or (not b or a)"),
        ("a or b implies a", "not (a or b) or a"),
        ("n not in [1]", "not (n in [1])"),
        ("min(1, n)", "min([1, n])"),
        ("cells.take(n: 2)", "take(cells, 2)"),
        ("sum(c.row for c in cells)", "sum([row(c) for c in cells])"),
        ("if a then 1 else 2 + 3", "if a then 1 else (2 + 3)"),
    ];
    for (short, long) in same {
        assert_eq!(lowered(short), lowered(long), "{short}");
    }
}

#[test]
fn types_choose_the_operator() {
    for (expression, builtin) in [
        ("not a", "Not"),
        ("not cells", "Complement"),
        ("n + n", "Add"),
        ("[] + [n]", "Join"),
        ("fold s = none for r in rows then if s == none then r else s + s", "Join"),
    ] {
        assert!(lowered(expression).contains(&format!("Builtin({builtin},")), "{expression}");
    }
    let program = accepted("let twice(x) = x + x\nrequire twice([1]) == [twice(1)]");
    let bodies = shape(&program.globals);
    assert!(bodies.contains("Builtin(Join,") && bodies.contains("Builtin(Add,"));
}

#[test]
fn arguments_come_in_parameter_order_with_defaults() {
    let program = accepted("rule r(a: Int, b: Int = 2, c: Int = 3) { require a < b }\nr(c: 30, a: 10)");
    assert_eq!(
        shape(&program.clues[0].stmt),
        "<Call<rule: RuleId(0), args: [<Int(10)>, <Int(2)>, <Int(30)>], drawn: true>>"
    );
}

#[test]
fn a_default_does_not_see_the_callers_variables() {
    let program = accepted("rule r(n: Int = width) { require n > 0 }\nfor width in [1] { r() }");
    assert_eq!(shape(&program.globals[0].body), "<Builtin(Width, [])>");
}

#[test]
fn a_local_function_sees_the_names_before_it() {
    let program = accepted("if true {\n let x = 1\n let f(y) = x + y\n let x = r1c1\n require f(2) == 3\n}");
    assert!(shape(&program.clues[0]).contains("Builtin(Add, [<Local(Slot(0))>, <Local(Slot(2))>])"));
}

#[test]
fn a_statement_ends_with_its_line() {
    let text = "rule mark(n: Int) { require n > 0 }\nrequire true\nmark(1)\naid \"A\": 1 for c in cells\nif true {}";
    assert_eq!(accepted(text).clues.len(), 4);
    assert_eq!(accepted("require cells\n .length >\n 1\n and true\n else \"no\"\n mark (r1c1)").clues.len(), 1);
}

#[test]
fn the_tour_has_its_settings_wording_and_clues() {
    let program = accepted(TOUR);
    assert_eq!(program.title.as_deref(), Some("A {tour}"));
    assert_eq!(program.rules_text.as_deref(), Some("One line.\nAnother."));
    assert_eq!(program.code, [12, 13, 14, 15, 16, 17, 4, 10, 16, 22, 28, 34].map(Cell));
    assert_eq!((program.grid.lowest, program.grid.highest, program.grid.cell_count()), (0, 5, 42));
    assert_eq!(program.rules[0].wording.passages.iter().filter(|passage| passage.starts_paragraph).count(), 2);
    assert_eq!(program.clues.len(), 10);
    let StmtKind::Let { value, .. } = &program.clues[1].stmt.kind else { panic!("`find` is a `Let`") };
    let ExprKind::Global(id, _) = value.kind else { panic!("of a global") };
    assert!(matches!(&program.globals[id.0 as usize].body.kind, ExprKind::Find { name, .. } if &**name == "wall"));
}

#[test]
fn default_boxes_tile_the_grid() {
    let cases = [("4x4", (2, 2)), ("6x6", (2, 3)), ("12x12", (3, 4)), ("6x9", (3, 3)), ("6x4", (3, 2))];
    for (size, expected) in cases {
        assert_eq!(accepted(&format!("grid: {size}")).grid.box_size, Some(expected), "{size}");
    }
    for size in ["1x1", "5x5", "1x4", "4x9"] {
        assert_eq!(accepted(&format!("grid: {size}")).grid.box_size, None, "{size}");
    }
}

#[test]
fn a_stored_solution_is_characters_or_numbers() {
    for written in ["1B.?", "1b\n..", "1, 11, ?, .", "1 11\n. ."] {
        let program = accepted(&format!("solution: \"{written}\"\ngrid: 2x2\ndigits: 1..12"));
        assert_eq!(program.solution, Some(vec![Some(1), Some(11), None, None]), "{written}");
    }
}
