use super::*;
use crate::NoImports;

fn word(text: &str) -> Value {
    Value::Word(text.into())
}

/// The value that this expression spells.
fn value(expression: &str) -> Value {
    let text = format!("f(x: {expression})");
    outline(&text, &Vocabulary::default()).clues.remove(0).arguments.remove(0).1
}

fn try_edit(text: &str, change: &Edit) -> Result<Edited, String> {
    edit(text, change, &vocabulary("", text, &NoImports)).map_err(|error| error.message)
}

/// The text after an edit. It must fare alike with CRLF.
#[track_caller]
fn after(text: &str, change: impl Fn(usize) -> Edit) -> String {
    let run = |text: &str| try_edit(&text.replace('‸', ""), &change(text.find('‸').unwrap_or(0))).unwrap().text;
    let plain = run(text);
    if text.contains('\n') {
        assert_eq!(run(&text.replace('\n', "\r\n")), plain.replace('\n', "\r\n"));
    }
    plain
}

#[track_caller]
fn typed(text: &str, digits: &[(&str, Option<i64>)]) -> String {
    let entries: Vec<_> = digits.iter().map(|&(cell, digit)| (word(cell), digit.map(Value::Int))).collect();
    after(text, |_| Edit::RuleEntries { rule: "givens".into(), entries: entries.clone() })
}

#[track_caller]
fn changed(text: &str, name: &str, expression: Option<&str>) -> String {
    after(text, |at| Edit::Arguments { at, arguments: vec![(name.into(), expression.map(value))] })
}

#[track_caller]
fn added(text: &str, rule: &str, arguments: &[(&str, &str)]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|&(name, expression)| (name.into(), value(expression))).collect();
    after(text, |_| Edit::Add { rule: rule.into(), arguments: arguments.clone() })
}

#[test]
fn typed_digits_go_into_reading_order() {
    assert_eq!(typed("sudoku()\n", &[("r2c1", Some(4)), ("r1c1", Some(5))]), "sudoku()\ngivens({r1c1: 5, r2c1: 4})\n");
    assert_eq!(typed("givens({R1C1: 5,  r3c1: 1})", &[("r2c2", Some(7))]), "givens({R1C1: 5, r2c2: 7,  r3c1: 1})");
    assert_eq!(typed("givens({R1C1 : 5})", &[("r1c1", Some(6))]), "givens({R1C1 : 6})");
    assert_eq!(typed("givens({r3c1: 1, r1c1: 2})", &[("r2c1", Some(3))]), "givens({r3c1: 1, r1c1: 2, r2c1: 3})");
    assert_eq!(typed("givens({})", &[("r2c1", Some(3))]), "givens({r2c1: 3})");
}

#[test]
fn only_a_declared_group_has_extra_cells() {
    let found = outline("extra side: 3\nf(x: [side[2], rows[2]])", &Vocabulary::default());
    assert_eq!(found.clues[0].arguments[0].1, Value::List(vec![word("side[2]"), Value::Code("rows[2]".into())]));
    assert_eq!(typed("givens({side[2]: 1})", &[("side[2]", Some(4))]), "givens({side[2]: 4})");
}

#[test]
fn a_map_by_rows_keeps_its_rows_and_comments() {
    let text = "givens({\n\t# née\n\tr1c2: 1, r1c5: 2, # top, é\n\tr3c3: 3, r3c4: 4,\n})\n";
    assert_eq!(
        typed(text, &[("r1c9", Some(9)), ("r2c2", Some(8)), ("r3c1", Some(7)), ("r9c9", Some(6))]),
        "givens({\n\t# née\n\tr1c2: 1, r1c5: 2, r1c9: 9, # top, é\n\tr2c2: 8,\n\tr3c1: 7, r3c3: 3, r3c4: 4,\n\tr9c9: 6,\n})\n"
    );
    assert_eq!(typed(text, &[("r3c3", None), ("r3c4", None)]), "givens({\n\t# née\n\tr1c2: 1, r1c5: 2, # top, é\n})\n");
    assert_eq!(
        typed(text, &[("r1c2", None), ("r1c5", None), ("r3c4", None)]),
        "givens({\n\t# née\n\t# top, é\n\tr3c3: 3,\n})\n"
    );
}

#[test]
fn digits_stay_in_the_clue_that_has_them_and_an_emptied_clue_goes() {
    let text = "givens({r1c1: 1})\ngivens({r2c2: 2}) # late\nsudoku()\n";
    assert_eq!(typed(text, &[("r2c2", Some(3))]), text.replace(": 2", ": 3"));
    assert_eq!(typed(text, &[("r1c1", None), ("r2c2", None)]), "# late\nsudoku()\n");
    assert_eq!(typed("sudoku()\n", &[("r1c1", None)]), "sudoku()\n");
}

#[test]
fn a_map_that_outgrows_its_line_is_laid_out_by_rows() {
    let cells = (1..=3).flat_map(|row| (1..=5).map(move |column| format!("r{row}c{column}")));
    let text = cells.fold("sudoku()\n".to_owned(), |text, cell| typed(&text, &[(&cell, Some(1))]));
    let row = |row| format!("  {}\n", Vec::from_iter((1..=5).map(|column| format!("r{row}c{column}: 1,"))).join(" "));
    assert_eq!(text, format!("sudoku()\ngivens({{\n{}{}{}}})\n", row(1), row(2), row(3)));
}

#[test]
fn only_the_items_that_differ_are_rewritten() {
    let text = "‸thermo([R1C1,   r1c2, # bend\n  r2c2])";
    assert_eq!(changed(text, "line", Some("[r1c1, r1c2, r2c2, r3c2]")), "thermo([R1C1,   r1c2, # bend\n  r2c2, r3c2])");
    assert_eq!(changed(text, "line", Some("[r1c1, r1c2]")), "thermo([R1C1,   r1c2 # bend\n])");
    assert_eq!(changed(text, "line", Some("[r1c1, r2c1, r2c2]")), "thermo([R1C1,   r2c1, # bend\n  r2c2])");
    assert_eq!(changed("‸thermo(rows[1])", "line", Some("[r1c1]")), "thermo([r1c1])");
    assert_eq!(changed("‸thermo(([r1c2]))", "line", Some("[r1c1]")), "thermo([r1c1])");
}

#[test]
fn arguments_are_added_by_name_and_dropped() {
    let rule = "rule f(a: Int, b: Int = 1, c: Int = 2) {}\n";
    let run =
        |call: &str, name, expression| changed(&format!("{rule}‸{call}"), name, expression)[rule.len()..].to_owned();
    assert_eq!(run("f(1)", "c", Some("-3")), "f(1, c: -3)");
    assert_eq!(run("f(1, 2, 3)", "b", None), "f(1, c: 3)");
    assert_eq!(run("f(\n  a: 1, # one\n)", "b", Some("5")), "f(\n  a: 1, # one\n  b: 5,\n)");
    assert_eq!(run("f(\n  a: 1 # one\n)", "b", Some("5")), "f(\n  a: 1, # one\n  b: 5\n)");
    assert_eq!(run("f(\n  a: 1,\n  b: 5,\n)", "b", None), "f(\n  a: 1,\n)");
}

#[test]
fn a_new_clue_joins_its_kind() {
    let dot = [("b", "r1c2"), ("a", "r1c1")];
    assert_eq!(added("", "white_dot", &dot), "white_dot(r1c1, r1c2)\n");
    assert_eq!(added("grid: 4x4\n", "white_dot", &dot), "grid: 4x4\n\nwhite_dot(r1c1, r1c2)\n");
    assert_eq!(added("\nsudoku() # é", "white_dot", &dot), "\nsudoku() # é\nwhite_dot(r1c1, r1c2)\n");
    assert_eq!(
        added("white_dot(r2c1, r2c2) # é\nsudoku()\n", "white_dot", &[dot[0], dot[1], ("difference", "2")]),
        "white_dot(r2c1, r2c2) # é\nwhite_dot(r1c1, r1c2, difference: 2)\nsudoku()\n"
    );
    let edited = try_edit("# é\r\nsudoku()", &Edit::Add { rule: "anti_king".into(), arguments: Vec::new() }).unwrap();
    assert_eq!(&edited.text[edited.at.unwrap()..], "anti_king()\r\n");
}

#[test]
fn a_removed_clue_takes_its_lines_but_no_comment_beside_it() {
    let remove = |text| after(text, |at| Edit::Remove { at: vec![at, at] });
    assert_eq!(remove("# a\nthermo([\n  ‸r1c1,\n])\nsudoku()\n"), "# a\nsudoku()\n");
    assert_eq!(remove("sudoku()\n  ‸anti_king()  # why\n"), "sudoku()\n  # why\n");
}

#[test]
fn settings_are_set_in_their_usual_order() {
    let set = |text, name: &str, value: Option<&str>| {
        after(text, |_| Edit::Setting { name: name.into(), value: value.map(Into::into) })
    };
    assert_eq!(
        set("# c\ngrid: 4x4 # g\n", "title", Some("A \"b\" {c}")),
        "# c\ntitle: \"A \\\"b\\\" {c}\"\ngrid: 4x4 # g\n"
    );
    assert_eq!(set("grid: 4x4 # g\n", "wrap", Some("both")), "grid: 4x4 # g\nwrap: both\n");
    assert_eq!(set("grid: 4x4 # g\n", "grid", Some("6x6")), "grid: 6x6 # g\n");
    assert_eq!(set("rules: \"a\nb\"\n", "rules", Some("c\\n\nd")), "rules: \"c\\\\n\nd\"\n");
    assert_eq!(set("title: \"x\"\nsudoku()\n", "title", None), "sudoku()\n");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let add = |rule: &str, arguments| Edit::Add { rule: rule.into(), arguments };
    let grid = |value: &str| Edit::Setting { name: "grid".into(), value: Some(value.into()) };
    for (text, change, cause) in [
        ("sudoku(", add("sudoku", vec![]), "mend the source first"),
        ("", add("nothing", vec![]), "there is no rule `nothing`"),
        ("", add("thermo", vec![]), "needs a value for `line`"),
        ("", add("sudoku", vec![("x".into(), Value::None)]), "no parameter `x`"),
        ("", add("thermo", vec![("line".into(), Value::Code("[".into()))]), "cannot be written"),
        ("\n\nsudoku()", Edit::Remove { at: vec![0] }, "no clue here"),
        ("", grid("big"), "cannot be written"),
        ("", grid("4x4\nsudoku()"), "no value for `grid`"),
        ("givens(f)", Edit::Entries { at: 0, parameter: "digits".into(), entries: vec![] }, "not written out"),
    ] {
        let message = try_edit(text, &change).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

fn random_value(random: &mut fastrand::Rng, shape: u8) -> Value {
    let cell = |random: &mut fastrand::Rng| word(&format!("r{}c{}", random.u8(1..4), random.u8(1..4)));
    let length = random.usize(0..6);
    match shape {
        0 => Value::List((0..length).map(|_| cell(random)).collect()),
        1 => Value::List((0..length).map(|_| random_value(random, 0)).collect()),
        _ => {
            let mut entries: Vec<_> = (0..length).map(|_| (cell(random), Value::Int(random.i64(-1..3)))).collect();
            entries.sort_by_key(|entry| entry.0.position());
            entries.dedup_by_key(|entry| entry.0.position());
            Value::Map(entries)
        }
    }
}

/// A value with random blanks between its words, and comments among the outermost ones.
fn scattered(random: &mut fastrand::Rng, value: &Value, is_outermost: bool) -> String {
    let (brackets, items): (_, Vec<_>) = match value {
        Value::List(items) => (["[", "]"], items.iter().map(|item| scattered(random, item, false)).collect()),
        Value::Map(entries) => (["{", "}"], entries.iter().map(|(key, value)| format!("{key}: {value}")).collect()),
        plain => return plain.to_string(),
    };
    let gaps = ["", "", " ", " ", "\n", "\n  ", "\r\n\t", "\u{a0}", " # é, ]\n", "\n  # 🙂\r\n  "];
    let (mut text, count) = (brackets[0].to_owned(), items.len());
    let gap = |random: &mut fastrand::Rng| gaps[random.usize(..if is_outermost { 10 } else { 8 })];
    for (index, item) in items.into_iter().enumerate() {
        text.extend([gap(random), &item, if random.u8(..4) == 0 { gap(random) } else { "" }]);
        text.extend((index + 1 < count || random.bool()).then_some(','));
    }
    text + gap(random) + brackets[1]
}

#[test]
fn any_value_in_any_layout_becomes_any_other_and_keeps_its_comments() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..6000 {
        let [old, new] = [0; 2].map(|_| random_value(&mut random, (round % 3) as u8));
        let text = format!("# é\nthermo({})\nsudoku()\n", scattered(&mut random, &old, true));
        let change = Edit::Arguments { at: 5, arguments: vec![("line".into(), Some(new.clone()))] };
        let edited = try_edit(&text, &change).unwrap_or_else(|error| panic!("{error}\n{text}\n{new}"));
        let found = outline(&edited.text, &Vocabulary::default()).clues.remove(0);
        assert_eq!((&found.arguments[0].1, Some(found.range.start)), (&new, edited.at), "{text}\n{}", edited.text);
        let comments =
            |text: &str| Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('#')?.1.to_owned())));
        assert_eq!(comments(&edited.text), comments(&text), "{text}\n{}", edited.text);
        assert!(edited.changes.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start));
        assert_eq!(edited.changes.is_empty(), old == new);
    }
}

#[test]
fn rules_are_found_in_half_typed_source() {
    let text = "thermo([r1c1,\n## Mine.\nrule cage(\n  at: Cell, # (\n  n: Int? = none,\n) {\n  require digit(at\n\
                let twice(n) = 2 * n\nrule good(m: {Cell: [Int]}) {}\n";
    let found = vocabulary("", text, &NoImports);
    let cage = found.rule("cage").unwrap();
    assert_eq!((&*cage.signature, &*cage.wording, cage.topic), ("cage(at: Cell, n: Int? = none)", "Mine.", None));
    assert_eq!((cage.parameters[1].optional, cage.parameters[1].default.as_deref()), (true, Some("none")));
    assert!(matches!(found.rule("good").unwrap().parameters[0].ty, TypeTree::Map(..)));
    assert_eq!(found.functions()[0].signature, "twice(n)");
    assert_eq!(found.rules().count(), crate::library::rules().len() + 1);
}

#[test]
fn every_word_has_help() {
    let words = [Vocabulary::default().functions(), Vocabulary::shapes(), Vocabulary::keywords()].concat();
    let is_librarys = |word: &Word| crate::library::functions().iter().any(|info| info.name == word.name);
    let lacking = words.into_iter().filter(|word| word.help.is_empty() && !is_librarys(word));
    assert_eq!(lacking.map(|word| word.name).collect::<Vec<_>>(), [""; 0], "add them to help.txt");
}

#[test]
fn the_essence_ignores_only_comments_layout_and_said_sharing() {
    assert_eq!(essence("f([a,b,]) # c\r\n"), essence("f(\n  [a, b]\n)"));
    assert_eq!(essence("find shared n: number(1..2)"), essence("find n: number(1..2)"));
    assert_ne!(essence("find own n: number(1..2)"), essence("find n: number(1..2)"));
    assert!(essence("find shared: shading").contains("shared"));
    assert_ne!(essence("f(\"a  b\")"), essence("f(\"a b\")"));
}
