//! What aids show for a player's work.

use crate::{blamed, load, mistake};
use ninefold_lang::{Aid, LayerValue, Options, Place, Work, compile};
use ninefold_syntax::program::Cell;

const RADIATION: &str = "grid: 4x4\nsudoku()\nradiation([r1c3, r2c1, r3c3, r4c1], r2c4, r1c2, [r4c2, r4c3])";

fn digits(grid: &str) -> Work {
    let digits = grid.chars().filter(|&c| c != ' ').map(|c| c.to_digit(10).map(i64::from));
    Work { answer: vec![LayerValue::Numbers(digits.collect())], marks: Vec::new() }
}

fn aid(text: &str, name: &str, work: &Work, codes: &[String]) -> Aid {
    let program = load(text);
    let aids = compile(&program, Options::default()).unwrap().aids(&program, work, codes).unwrap();
    aids.into_iter().find(|aid| aid.name == name).unwrap()
}

/// The aid's values on cells, and then its lines.
fn shown(text: &str, name: &str, work: &Work) -> String {
    let (aid, grid) = (aid(text, name, work, &[]), load(text).grid);
    let in_cell = |(cell, values)| format!("{}={}", grid.name(cell), Vec::from_iter(values).join("/"));
    aid.cells.into_iter().map(in_cell).chain(aid.lines).collect::<Vec<_>>().join(" ")
}

fn rows(table: &ninefold_lang::Table) -> Vec<String> {
    table.rows.iter().map(|row| row.join(",")).collect()
}

#[test]
fn what_is_open_or_missing_is_left_out_and_namesakes_merge() {
    let text = r#"grid: 1x3
        aid "A": digit(c) + 1 for c in cells
        aid "A": [7, 4][digit(c)] for c in cells
        aid "A": "first {digit(r1c1)}"
        for c in cells { aid "A": {c: digit(c)} }
        aid "A": sum(so_far(digit(c) for c in cells))"#;
    assert_eq!(shown(text, "A", &digits("...")), "0");
    assert_eq!(shown(text, "A", &digits(".13")), "r1c2=2/7 r1c3=4 r1c2: 1 r1c3: 3 4");
    assert_eq!(shown(text, "A", &digits("2..")), "r1c1=3/4 first 2 r1c1: 2 2");
}

#[test]
fn a_miswritten_aid_or_lock_is_shown_in_place_and_stops_no_solving() {
    for (text, message, place) in [
        ("aid \"A\": 1 // (c.row - 1) for c in cells", "this divides by zero", "1 // (c.row - 1)"),
        ("aid \"Sums\": 1\nlock \"Sum\": \"1\"", "the puzzle has no aid \"Sum\"", "\"Sum\""),
    ] {
        let program = load(text);
        let listed = compile(&program, Options::default()).unwrap().aid_list(&program, &[]);
        assert_eq!(blamed(text, listed), (message.into(), place.into()));
    }
    assert!(mistake("require known(digit(r1c1))").0.contains("only in an aid"));
}

#[test]
fn column_3_of_the_warm_up_unlocks_the_flux_patterns() {
    let program = load(include_str!("../../../../examples/radiation-4x4.nine"));
    let compiled = compile(&program, Options::default()).unwrap();
    let solution = "4123 3214 1432 2341";
    let mut work = digits(solution);
    work.answer.push(LayerValue::Path([14, 10, 6, 5, 9].map(Cell).into()));
    assert_eq!(compiled.evaluate(&program, &work.answer, None).unwrap().broken, []);
    let code = solution.split(' ').map(|row| &row[2..3]).collect::<Vec<_>>().join(" ");

    let patterns =
        |code| aid(include_str!("../../../../examples/radiation-9x9.nine"), "Flux patterns", &Work::default(), &[code]);
    let locked = patterns("1234".into());
    assert!(locked.lock.unwrap().contains("column 3") && locked.tables.is_empty());
    let open = patterns(code);
    assert_eq!((open.lock, open.tables.len(), &*open.tables[4].caption), (None, 9, "Flux 5"));
    assert_eq!(rows(&open.tables[4]), [",1,1,1,", "1,2,5,2,1", "1,5,Φ,5,1", "1,2,5,2,1", ",1,1,1,"]);
}

#[test]
fn irradiance_and_dose_grow_with_the_work() {
    assert_eq!(shown(RADIATION, "Irradiance", &Work::default()) + &shown(RADIATION, "Dose", &Work::default()), "");
    let mut work = digits("..3. .341 ..1. ....");
    let irradiance = shown(RADIATION, "Irradiance", &work);
    assert!(irradiance.contains("r2c2=1… r2c3=4… r2c4=1 "), "{irradiance}");
    let step = |a, b| (1, Place::Edge(Cell(a), Cell(b)), 1);
    work.marks.push(step(6, 7));
    assert_eq!(shown(RADIATION, "Dose", &work), "5…");
    work = Work { marks: vec![step(6, 7), step(5, 6), step(1, 5)], ..digits(".43. .341 ..1. ....") };
    assert_eq!(shown(RADIATION, "Dose", &work), "12");
}

#[test]
fn a_beam_shows_its_value_and_the_wkb_figure_of_each_loss() {
    let text = "grid: 1x4\ndigits: 1..9\ndetector(r1c4)\nemitter(r1c1, energy: 4, toward: right)";
    assert_eq!(shown(text, "Beam", &digits("615.")), "r1c1=→6 r1c2=→6 r1c3=→3 r1c4=→3");
    assert_eq!(shown(text, "Beam", &digits("6.5.")), "r1c1=→6");
    assert_eq!(shown(text, "Loss and WKB", &digits(".15.")), "r1c3=3 (3.45)");

    // The electron's mass, the charge and ħ in SI units, and a barrier of 0.775 nm.
    let decades = |ev: f64| 2.0 * 0.775e-9 * (2.0 * 9.1093837e-31 * ev * 1.602176634e-19).sqrt() / 1.054571817e-34;
    let row = |n: i32| format!("{n},{},{:.2}", n + 2, decades(n.into()) / std::f64::consts::LN_10);
    let table = &aid(text, "Loss and WKB", &Work::default(), &[]).tables[0];
    assert_eq!(rows(table)[1..], (1..=8).map(row).collect::<Vec<_>>());
}

#[test]
fn each_area_shows_its_running_sum_once() {
    let text = "grid: 1x6\nwrap: horizontal\nfind wall: shading\nkiller_areas(wall, {r1c6: 9})";
    let sums = |grid, shading: &str| {
        let mut work = digits(grid);
        work.answer.push(LayerValue::Shading(shading.chars().map(|c| (c != '?').then_some(c == '#')).collect()));
        shown(text, "Area sums", &work)
    };
    assert_eq!(sums("1.3..5", ".#.???"), "r1c3=3… r1c6=6…");
    assert_eq!(sums("1.3..5", ".#.##?"), "r1c3=3 r1c6=6");
}
