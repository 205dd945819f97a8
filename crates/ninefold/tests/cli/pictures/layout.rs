//! What holds for any picture.

use super::*;

fn svg(text: &str) -> String {
    Puzzle::parse(text).unwrap().picture().unwrap().svg()
}

fn texts(svg: &str) -> Vec<(&str, [f64; 4])> {
    svg.lines().filter_map(|line| Some((*attributes(line, "aria-label").first()?, extent(line)))).collect()
}

/// The extents of the shapes that have this attribute.
fn shapes(svg: &str, attribute: &str) -> Vec<[f64; 4]> {
    svg.lines().filter(|line| line.starts_with("<path") && line.contains(attribute)).map(extent).collect()
}

fn overlap(a: [f64; 4], b: [f64; 4]) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

#[test]
fn no_text_covers_another() {
    let heap = "grid: 4x4\ngivens({r1c1: 4})\nfor n in 10..19 { draw corner_text(r1c1, n), outside_text(r1c1, up, n) }";
    for (svg, least) in [(fixture("crowded").picture().unwrap().svg(), 30), (svg(heap), 21)] {
        let texts = texts(&svg);
        assert!(texts.len() >= least, "{}", texts.len());
        for (i, a) in texts.iter().enumerate() {
            assert_eq!(texts[..i].iter().find(|b| overlap(a.1, b.1)), None, "{a:?}");
        }
    }
}

#[test]
fn an_icon_makes_room_for_a_digit() {
    let icon = "grid: 4x4\ndraw icon(r1c1, \"M0 0H100V100H0Z\", fill: \"#123456\")\n";
    assert_eq!(shapes(&svg(icon), "#123456"), [[10.0, 10.0, 90.0, 90.0]]);
    let shared = svg(&format!("{icon}givens({{r1c1: 1}})"));
    let badge = shapes(&shared, "#123456")[0];
    assert!(!overlap(badge, texts(&shared)[0].1) && badge[2] - badge[0] > 30.0 && badge[2] < 100.0, "{badge:?}");
}

#[test]
fn one_draw_statement_stays_together() {
    let together = svg("grid: 4x4\ndraw circle([r1c1, r1c2], fill: \"#123456\"), text([r1c1, r1c2], 1)");
    assert_eq!(shapes(&together, "#123456"), [[85.0, 35.0, 115.0, 65.0]]);
}

#[test]
fn a_dot_across_the_wrap_is_on_both_sides() {
    let svg = svg("grid: 4x4\nwrap: horizontal\nwhite_dot(r1c4, r1c1)");
    assert_eq!(shapes(&svg, "fill=\"#ffffff\""), [[-14.0, 36.0, 14.0, 64.0], [386.0, 36.0, 414.0, 64.0]]);
    assert_eq!(shapes(&svg, "dasharray").len(), 1);
}

#[test]
fn an_arrow_starts_at_the_rim_of_its_circle() {
    let shafts = shapes(&svg("grid: 4x4\narrow([r1c1], [r1c2, r1c3])"), "stroke-width=\"5\"");
    assert!((90.0..92.0).contains(&shafts[0][0]), "{shafts:?}");
}

#[test]
fn lines_along_the_same_cells_lie_side_by_side() {
    let svg = svg("grid: 4x4\nrenban([r1c1, r1c2])\nrenban([r1c2, r1c1])");
    let line = svg.lines().find(|line| line.contains("#f38bf3")).unwrap();
    let (lines, width) = (shapes(&svg, "#f38bf3"), attributes(line, "stroke-width")[0].parse::<f64>().unwrap());
    assert!((lines[0][1] - lines[1][1]).abs() > width, "{lines:?}");
}

#[test]
fn fog_hides_clues_but_not_in_the_solution() {
    let puzzle = Puzzle::parse(&format!("{}fog([r1c1])\ncage([r4c3, r4c4], 3)", crate::support::UNIQUE)).unwrap();
    assert_eq!(attributes(&puzzle.picture().unwrap().svg(), "aria-label"), ["1"]);
    assert_eq!(texts(&solved(&puzzle).svg()).len(), 17);
}

#[test]
fn a_picture_holds_nothing_that_lies_in_the_fog() {
    let fog = "grid: 4x4\nsudoku()\nfog([r1c1, r1c2])\ndraw outside_fog(0, 3, [r1c1])\n";
    let files = |clues: &str| {
        let picture = Puzzle::parse(&format!("{fog}{clues}")).unwrap().picture().unwrap();
        (picture.svg(), ninefold::Picture::pdf(&[picture], ninefold::Paper::A4))
    };
    let line = |end| format!("draw figure(\"M50 50H350V{end}\", size: 20, dash: 30)");
    let word = |word| format!("draw caption(120, 50, \"WW {word}\", size: 45, anchor: \"start\")");
    let outside = |total| format!("draw caption(250, -50, {total}, size: 40)");
    for (one, other) in [(line(150), line(350)), (word("in"), word("on")), (outside(12), outside(34))] {
        assert!(files(&one) == files(&other), "{}\n{}", files(&one).0, files(&other).0);
    }
    assert!(files(&line(150)) != files("") && files(&word("in")) != files(""));
}

#[test]
fn a_puzzle_s_words_never_become_markup() {
    let svg = svg("title: \"</title><script>&\"\ngrid: 4x4\ndraw caption(0, 0, \"\\\"><a>'\")");
    assert!(svg.contains("<title>&#60;/title&#62;&#60;script&#62;&#38;</title>"), "{svg}");
    assert_eq!(attributes(&svg, "aria-label"), ["&#34;&#62;&#60;a&#62;&#39;"]);
    assert!(!svg.contains("<text") && !svg.contains("font"));
}

#[test]
fn what_cannot_be_drawn_gets_a_warning_at_its_place() {
    let text = "grid: 4x4\ndraw text(r1c1, \"é𝗕数\")\ndraw icon(r2c2, \"M0 0 <\")\ndraw figure(\"M0 0A1e300 1e300 0 1 1 9 9\")";
    let picture = Puzzle::parse(text).unwrap().picture().unwrap();
    let mut warnings: Vec<_> =
        picture.warnings().iter().map(|found| (found.position().unwrap().0, found.message())).collect();
    warnings.sort();
    let [(2, glyph), (3, outline), (4, arc)] = warnings[..] else { panic!("{warnings:?}") };
    assert!(glyph.contains("lacks 数 (U+6570), so") && outline.contains("left out") && arc.contains("too large"));
}

#[test]
fn svg_leaves_to_the_viewer_only_what_the_font_lacks() {
    let text = "grid: 4x4\ndraw text(r1c1, \"🐍<\"), text(r2c2, \"12\")";
    let svg = Puzzle::parse(text).unwrap().picture().unwrap().svg();
    assert!(svg.contains(">🐍&#60;</text>") && svg.matches("<text").count() == 1, "{svg}");
}

#[test]
fn odd_shapes_stay_within_reason() {
    let text = "grid: 1x1\nwrap: both\nextra far: 3\n\
        draw line([r1c1]), arrow_line([r1c1, r1c1]), arrow_line([r1c1, far[3]], size: 0), edge(r1c1, r1c1), text(r1c1, \"\")\n\
        draw circle([r1c1, r1c1], size: 100000), square(r1c1, size: 0), icon(r1c1, \"\"), icon(r1c1, \"M5 5\", colour: \"none\")\n\
        draw corner_text(r1c1, 1, size: 100000), caption(100000, -100000, 1, size: 0), outline([r1c1, far[1]], dash: 1)";
    let picture = Puzzle::parse(text).unwrap().picture().unwrap();
    let svg = picture.svg();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    assert!(attributes(&svg, "viewBox")[0].split(' ').all(|side| side.parse::<f64>().unwrap().abs() < 3000.0));
    assert!(picture.png(Some(40)).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_png_that_would_be_painted_over_and_over_is_refused() {
    let picture = Puzzle::parse("for i in 1..100 { draw circle(r5c5, size: 800 + i, fill: \"red\") }")
        .unwrap()
        .picture()
        .unwrap();
    assert!(picture.png(Some(8000)).unwrap_err().to_string().contains("at most 1,000,000,000 pixels"));
}

#[test]
fn endless_text_is_left_out_with_a_warning() {
    let text = format!("draw caption(0, 0, 1)\ndraw caption(0, 0, \"{}\")", "a".repeat(100_000));
    let picture = Puzzle::parse(&text).unwrap().picture().unwrap();
    assert_eq!(attributes(&picture.svg(), "aria-label"), ["1"]);
    assert!(picture.warnings()[0].message().contains("at most 100000 characters"));
}
