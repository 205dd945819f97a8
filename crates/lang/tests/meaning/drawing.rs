//! What `draw` statements give.

use crate::{blamed, load};
use ninefold_lang::{LayerValue, Options, Style, compile, drawing, drawing_of};
use ninefold_syntax::program::{Cell, Shape};

fn shapes(text: &str) -> Vec<Shape> {
    drawing(&load(text)).unwrap().marks.iter().map(|mark| mark.shape).collect()
}

#[test]
fn a_mark_has_its_arguments_options_and_clue() {
    let text = r##"grid: 2x2
        givens({r1c2: 2})
        draw caption(-50, 125, "{1 + 2}!", size: 30, anchor: "end", halo: "#fff", angle: -90, colour: none)
        draw reveal([r1c1], [r2c1, r2c2]), edge(r1c1, r2c1, dash: 8), figure("M0.5 0L100 0", fill: "none")"##;
    let drawn = drawing(&load(text)).unwrap();
    let [given, caption, reveal, edge, figure] = &drawn.marks[..] else { panic!("{drawn:?}") };
    assert_eq!((given.shape, &*given.text, &drawn.givens[..]), (Shape::DigitText, "2", &[(Cell(1), 2)][..]));
    assert_eq!((caption.point, &*caption.text, caption.clue), ((-50, 125), "3!", 1));
    let (anchor, halo) = (Some("end".into()), Some("#fff".into()));
    assert_eq!(caption.style, Style { size: Some(30), angle: Some(-90), anchor, halo, ..Style::default() });
    assert_eq!((&reveal.cells[..], &reveal.more[..]), (&[Cell(0)][..], &[Cell(2), Cell(3)][..]));
    assert_eq!((&edge.cells[..], edge.style.dash), (&[Cell(0), Cell(2)][..], Some(8)));
    assert_eq!((&*figure.text, figure.style.fill.as_deref()), ("M0.5 0L100 0", Some("none")));
}

#[test]
fn an_undrawn_rule_holds_and_keeps_its_wording() {
    let text = "grid: 1x2\n## Low.\nrule low(c: Cell) { require digit(c) == 1\n draw circle(c) }
        rule wrapped() { low(r1c1)\n low(r1c1) }\nundrawn wrapped()\ndraw plain_grid()";
    assert_eq!(shapes(text), [Shape::PlainGrid]);
    assert_eq!(super::wordings::printed(text), ["Low."]);
    assert_eq!(crate::breaches(text, "21", &[]).len(), 1);
}

#[test]
fn what_depends_on_the_solution_is_drawn_only_with_it() {
    let text = r#"grid: 1x2
        let label = "is {digit(r1c1)}"
        draw text(r1c1, label), circle(r1c1, size: 10 * digit(r1c1)), square(r1c1)
        for c in cells { if digit(c) == 2 { draw tint([c]) } }"#;
    assert_eq!(shapes(text), [Shape::Square]);
    let program = load(text);
    let layers = compile(&program, Options::default()).unwrap().layers;
    let marks = drawing_of(&program, &layers, &vec![LayerValue::Numbers(vec![Some(1), Some(2)])]).unwrap().marks;
    assert_eq!((marks.len(), &*marks[0].text, &marks[3].cells[..]), (4, "is 1", &[Cell(1)][..]));
}

#[test]
fn a_mistake_in_a_draw_is_shown_in_place_and_stops_no_solving() {
    for (shape, message, place) in [
        ("circle(r1c1, fill: \"blu\")", "\"blu\" is not a colour", "\"blu\""),
        ("line([r1c1], depth: \"top\")", "\"top\" is not a depth", "\"top\""),
        ("circle(r1c1, size: 1 - 2)", "this must be from 0 to 100000, but is -1", "1 - 2"),
        ("circle(step(r1c1, up))", "a cell is needed here, but there is none", "step(r1c1, up)"),
        ("text(r1c1, [1][2])", "there is no item 2 in a list of 1", "[1][2]"),
    ] {
        let text = format!("rule marked() {{ draw {shape} }}\nmarked()");
        assert_eq!(blamed(&text, drawing(&load(&text))), (message.into(), place.into()));
        assert!(compile(&load(&text), Options::default()).unwrap().warnings.is_empty());
    }
}

#[test]
fn a_clue_is_drawn_while_it_is_still_miswritten() {
    assert!(!shapes("emitter(r1c1, 3, right)").is_empty());
    let text = "rule first(cells: [Cell]) {\n expect cells.length > 0 else \"empty\" hint \"fill it\"
        draw circle(cells.last) }\nfirst([])";
    assert_eq!(blamed(text, drawing(&load(text))).0, "empty");
}

#[test]
fn a_runaway_picture_is_refused() {
    let text = "for _ in 1..1000000 { draw plain_grid() }";
    assert_eq!(blamed(text, drawing(&load(text))).0, "the picture has more than 200000 shapes");
}

#[test]
fn a_call_that_is_a_test_is_drawn_on_request() {
    let text = "## Low.\nrule low(c: Cell) { require digit(c) == 1\n draw circle(c) }
        rule some(row: Int) { let line = rows[row]\n require any(drawn low(c) for c in line if c.column < 3) }
        require low(r9c9) or not drawn low(r1c1) or drawn low(r1c2)\nsome(2)\nundrawn some(3)";
    let drawn = drawing(&load(text)).unwrap();
    let found: Vec<_> = drawn.marks.iter().map(|mark| (mark.cells[0].0, mark.clue)).collect();
    assert_eq!((found, super::wordings::printed(text).len()), (vec![(0, 0), (1, 0), (9, 1), (10, 1)], 1));
}
