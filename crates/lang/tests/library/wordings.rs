//! What players read and see where a rule has unusual arguments, digits or company.

use crate::load;
use ninefold_lang::{Wordings, drawing};

fn printed(text: &str) -> Vec<String> {
    Wordings::of(&load(text).0).printed().map(String::from).collect()
}

fn texts(text: &str) -> Vec<String> {
    let marks = drawing(&load(text).0).unwrap().marks;
    let is_text = |shape| shape == ninefold_syntax::program::Shape::CornerText;
    marks.into_iter().filter(|mark| is_text(mark.shape) && !mark.text.is_empty()).map(|mark| mark.text).collect()
}

#[test]
fn arguments_are_stated() {
    let text = "grid: 6x6\nwhisper([r2c1, r2c2, r2c3], 2)\nlying_cage([r4c1, r4c2], 7, off_by: 1)
        negative_rule(totals: [7])\nloop(may_touch: true)\nconnected_digits([1, 2, 3])
        suspect_cages([[r5c1, r5c2], [r6c1, r6c2], [r5c5, r5c6]], [5, 5, 5], liars: 2)";
    let expected = [
        "Neighbouring digits on an orange line differ by at least 2.",
        "Digits do not repeat in a red cage, but its digits do not add up to its total.",
        "A red number with ±1 is off by 1, either up or down.",
        "No two neighbouring digits add up to 7.",
        "Draw one closed loop in orthogonal steps, which enters no cell twice. It may touch itself.",
        "The cells that hold the digits 1 to 3 form one orthogonally connected area.",
        "Digits do not repeat in a cage, and add up to its total. But exactly two of the totals marked * are wrong.",
    ];
    assert_eq!(printed(text), expected);
    assert_eq!(texts(text), ["7±1", "5*", "5*", "5*"]);
}

#[test]
fn wordings_follow_the_digits_and_the_other_clues() {
    for (text, words) in [
        ("digits: 0..9\nglobal_entropy()", "0–2, 3–6 and 7–9"),
        ("digits: 0..6\nmodular_line(rows[1])", "each of (1, 4), (2, 5) and (0, 3, 6)"),
        ("digits: 2..8\nequality_cage([r1c1, r1c2])", "low (2–4) and half high (6–8). The 5 cannot appear."),
        ("digits: 0..8\nsudoku()\nsandwich(r1c1, right, 5)", "between the 0 and the 8 in its row or column."),
        (
            "digits: 0..8\nskyscraper(r1c1, right, 5)",
            "One of the same height is hidden too. A height of 0 is never seen.",
        ),
        ("black_dot(r1c1, r1c2, 3)\nblack_dot(r2c1, r2c2)\nall_dots_given()", "neither is 2 or 3 times the other."),
        ("xv(r1c1, r1c2, 5)\nnegative_rule(totals: [5], except: [[r1c2, r1c1]])", "unless an X or a V joins them."),
        ("xv(r1c1, r1c2, 5)\nnegative_rule(totals: [5], except: [[r2c2, r2c1]])", "unless a grey diamond joins them."),
        ("chaos_construction()\ndoublers()", "one doubler in every row, column and region,"),
        ("grid: 5x5\ndoublers()", "one doubler in every row and column,"),
        ("find p: loop\nwhisper(p, 2)", "Neighbouring digits on the loop differ by at least 2."),
        ("find p: loop\ndouble_arrow(p)", "The loop starts at its first cell in reading order"),
        ("find p: path\nregex_line(p, \"1.*\")", "along the path match the regular expression 1.*."),
        ("pair_table([r1c1, r1c2], [[1, 2], [1, 4], [2, 1]])", "1 (2 or 4), 2 (1), 3 (nothing),"),
        (
            "sudoku()\nchaos_construction()\nregion_sum_line(rows[1], true)\nregion_sum_line(rows[2], false)",
            "The borders of the regions that you find cut a light blue line marked B into pieces",
        ),
        ("thermo([r1c1, r1c4])", "counts only the cells that have a bead."),
        ("arrow([r1c2, r1c1], [r2c1])", "read from the end with a spot."),
    ] {
        assert!(printed(text).join(" ").contains(words), "{text}\n{:?}", printed(text));
    }
}

#[test]
fn clues_that_differ_look_different() {
    let text = "whisper([r1c1, r1c2])\nwhisper([r2c1, r2c2], 2)\nwhisper([r3c1, r3c2], 2)";
    let expected = [
        "Neighbouring digits on a plain green line differ by at least 5.",
        "Neighbouring digits on a green line marked 2 differ by at least 2.",
    ];
    assert_eq!((printed(text), texts(text)), (expected.map(String::from).into(), vec!["2".into(), "2".into()]));
    let text = "for i, groups in numbered([[[1], [2]], [[3], [4]], [[1], [2]]]) { group_line(rows[i], groups) }";
    assert_eq!(texts(text), ["A", "B", "A"]);
    assert!(
        printed(text)[1].starts_with("On a pink line marked B, any two cells in a row hold one digit from each of (3)")
    );
    let text = "cage([r1c1, r1c3], 5)\nsum_cage([r3c1, r3c3], 5)\ncage([r5c1, r5c2])";
    assert_eq!(texts(text), ["5", "&1", "&1", "Σ5", "&2", "&2"]);
    assert_eq!(printed(text).len(), 3);
}

#[test]
fn a_total_is_written_as_the_setter_gave_it() {
    let text = r#"coded_clues(["A", "B"])
        find n: number(3..17)
        cage([r1c1, r1c2], coded("BA"))
        cage([r2c1, r2c2], n)
        cage([r3c1, r3c2], over: 5, under: coded("A"))
        sum_cage([r4c1, r4c2])
        cage([r5c1, r5c2], 7.5)"#;
    assert_eq!(texts(text), ["BA", "?", ">5 <A", "Σ?", "7.5"]);
    for words in ["A question mark stands for a number that is not given.", "A clue with < or > only says"] {
        assert_eq!(printed(text).iter().filter(|paragraph| paragraph.starts_with(words)).count(), 1, "{words}");
    }
}

#[test]
fn letters_are_explained_and_drawn() {
    let text = "grid: 4x4\ndigits: \"WORD\"\nsudoku()\ncontains([r1c1, r1c2], [W, D])";
    assert_eq!(printed(text)[1], "The digits are written as letters: W is 1, O is 2, R is 3 and D is 4.");
    assert_eq!(texts(text), ["W D…"]);
}
