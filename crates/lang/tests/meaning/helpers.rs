//! `find shared`, `find own`, and values that are missing where nothing reads them.

use super::{breaches, count, load, mistake};
use ninefold_lang::{Halt, Options, compile};

const SAME_TOTAL: &str = "grid: 4x4
rule same_total(a: [Cell], b: [Cell]) {
  find total: number(2..8)
  require sum(digit(c) for c in a) == total
  require sum(digit(c) for c in b) == total
}
sudoku()
same_total([r1c1, r1c3], [r2c2, r2c4])
same_total([r3c1, r3c2], [r4c3, r4c4])
";

fn with_word(word: &str) -> String {
    SAME_TOTAL.replace("find total", &format!("find {word} total"))
}

/// The puzzle that says the same of the four totals `a`, `b`, `c` and `d`, with no `find`.
fn plainly(test: &str) -> String {
    let totals = "let a = digit(r1c1) + digit(r1c3)\nlet b = digit(r2c2) + digit(r2c4)
        let c = digit(r3c1) + digit(r3c2)\nlet d = digit(r4c3) + digit(r4c4)";
    format!("grid: 4x4\nsudoku()\n{totals}\nrequire {test}")
}

#[test]
fn numbers_that_two_calls_find_must_say_whose_they_are() {
    let Err(Halt::Mistake(mistake)) = compile(&load(SAME_TOTAL), Options::default()) else { panic!("it compiles") };
    assert_eq!(mistake.message, "`total` is found more than once: is it the same each time?");
    let fixed = mistake.fixes.iter().map(|fix| {
        let [(place, text)] = &fix.edits[..] else { panic!("{fix:?}") };
        format!("{}{text}{}", &SAME_TOTAL[..place.start as usize], &SAME_TOTAL[place.end as usize..])
    });
    assert_eq!(fixed.collect::<Vec<_>>(), [with_word("shared"), with_word("own")]);
}

#[test]
fn every_way_of_sharing_numbers_by_accident_is_refused() {
    for text in [
        "rule a() { find n: number(1..2) }\nrule b() { find n: number(1..2) }\na()\nb()",
        "for c in cells { find n: number(1..9)\n require digit(c) == n }",
        "rule a() { find n: numbers(1..2) }\na()\na()",
        "rule a() { find n: [number(1..2) for _ in 1..2] }\na()\nrequire a()",
    ] {
        assert_eq!(mistake(text).0, "`n` is found more than once: is it the same each time?", "{text}");
    }
}

#[test]
fn what_is_found_once_or_is_no_number_needs_no_word() {
    for (text, layers) in [
        ("rule a(c: Cell) { find n: number(1..2)\n set value(c) = n\n require value(c) == 1 }\na(r1c1)", 2),
        ("find n: number(1..2)\nrule a() { find n: number(1..2) }\na()", 2),
        ("rule a() { find s: shading\n find p: loop\n find g: regions }\na()\na()", 4),
        ("find shared: shading\nfind own: number(1..2)", 3),
    ] {
        assert_eq!(compile(&load(text), Options::default()).unwrap().layers.len(), layers, "{text}");
    }
}

#[test]
fn each_word_has_its_meaning() {
    assert_eq!(count(&with_word("own")), count(&plainly("a == b and c == d")));
    assert_eq!(count(&with_word("shared")), count(&plainly("a == b == c == d")));
    assert!(count(&with_word("own")) > count(&with_word("shared")));
}

#[test]
fn the_upgrade_keeps_the_old_meaning() {
    assert_eq!(ninefold_syntax::share_numbers(SAME_TOTAL), with_word("shared"));
    let untouched = "find n: number(1..2)\nrule a() { find s: shading\n find own m: number(1..2) } # { find x: number";
    assert_eq!(ninefold_syntax::share_numbers(untouched), untouched);
    let list = "for c in cells { find n: [numbers(0..1) for _ in 1..2] }";
    assert_eq!(ninefold_syntax::share_numbers(list), list.replace("find n", "find shared n"));
}

#[test]
fn a_helper_of_any_kind_never_makes_two_solutions() {
    for (helper, test) in [
        ("number(1..9)", "h > 1"),
        ("numbers(0..3)", "h[at] > 1"),
        ("[number(1..3) for _ in 1..2]", "h[1] < h[2]"),
        ("shading", "at in h"),
        ("path(from: at)", "h.length > 2"),
        ("loop", "at in h"),
        ("regions", "area_at(at, h).length == 2"),
    ] {
        let rule = format!("rule a(at: Cell) {{ find own h: {helper}\n require {test} }}");
        let text = format!("grid: 2x2\nrows_and_columns()\n{rule}\na(r1c1)\na(r2c2)");
        assert_eq!(compile(&load(&text), Options::default()).unwrap().layers.len(), 1);
        assert_eq!(count(&text), 2, "{helper}");
    }
}

#[test]
fn an_answer_breaks_the_clue_whose_helper_has_no_value_that_fits() {
    assert_eq!(breaches(&with_word("own"), "1234 4321 2143 3412", &[]), []);
    for digits in ["1234 3412 2143 4321", "1.3. .4.2 .... ...."] {
        let broken = breaches(&with_word("own"), digits, &[]);
        let found: Vec<_> = broken.iter().map(|it| (&*it.rule, &*it.message, it.clue, it.cells.len())).collect();
        assert_eq!(found, [("same_total", "no choice of total fits", Some(1), 4)]);
    }
}

#[test]
fn a_rule_with_a_helper_can_lie() {
    let text = with_word("own").replace("\nsame_total([r3", "\nrequire not same_total([r3");
    assert_eq!(count(&text), count(&plainly("a == b and c != d")));
    let text = "rule a() { find own s: shading\n require r1c1 in s }\nrequire not a()";
    assert!(mistake(text).0.contains("single small numbers as helpers"));
}

#[test]
fn a_value_that_a_helper_sets_is_the_one_that_its_rule_tests() {
    let text = "grid: 1x2\ndigits: 1..6
        rule scaled(at: Cell) { find own factor: number(1..3)\n set value(at) = factor * digit(at)\n require factor > 1 }
        scaled(r1c1)\nscaled(r1c2)\nrequire value(r1c1) == 6 and value(r1c2) == 4";
    // 2 or 3, beside 2.
    assert_eq!(count(text), 2);
}

#[test]
fn a_helper_at_the_top_of_a_file_is_one_for_all_clues() {
    let text = "grid: 1x2\ndigits: 1..3\nfind own n: number(1..3)\nset value(r1c1) = n
        require digit(r1c1) == n\nrequire digit(r1c2) == n";
    assert_eq!(count(text), 3);
    assert_eq!(breaches(text, "12", &[]).len(), 1);
}

#[test]
fn what_has_no_value_matters_only_where_it_is_used() {
    let with = |body: &str| {
        count(&format!(
            "grid: 4x4\nsudoku()\nrule points(at: Cell) {{\nlet beam = ray(at, right)\n{body}\n}}\npoints(r1c1)"
        ))
    };
    let unread = "\nrequire digit(at) > 0";
    assert_eq!(with("let target = beam[digit(at)]\nif digit(at) <= beam.length { require digit(target) > 1 }"), 240);
    assert_eq!(with("let target = beam[digit(at)]\nrequire digit(target) > 1"), 168);
    assert_eq!(with(&format!("let target = beam[digit(at)]\nlet seen = digit(target){unread}")), 288);
    assert_eq!(with(&format!("let never = beam[9]{unread}")), 288);
    assert_eq!(with(&format!("if beam[digit(at)] == r1c2 {{ draw circle(at) }}{unread}")), 288);
    assert_eq!(with(&format!("for c in [beam[digit(at)]] {{ aid \"Target\": c }}{unread}")), 288);
    assert_eq!(with("let target = beam[digit(at)] else \"no target\""), 216);
}
