//! What each form of a template lets the generator choose.

use crate::{SEEDS, made, seeded};
use ninefold_setting::generate::Request;
use ninefold_setting::grade;
use ninefold_syntax::program::Cell;
use std::collections::BTreeSet;

const SMALL: &str = "grid: 4x4\nsudoku()\n";
const MEDIUM: &str = "grid: 6x6\nsudoku()\n";

#[test]
fn no_clue_is_left_that_a_person_could_do_without() {
    for seed in SEEDS {
        let request = Request { difficulty: Some(1.0..=2.9), ..seeded(seed) };
        let made = made(&format!("{MEDIUM}? of cage(?area(1..3), total: ?)"), &request);
        for cage in 1..made.program.clues.len() {
            let mut fewer = made.program.clone();
            fewer.clues.remove(cage);
            assert!(!grade(&fewer, 2.9, &|| false).unwrap().solved, "{}", made.text);
        }
    }
}

#[test]
fn counts_are_kept_even_where_fewer_would_do() {
    for seed in SEEDS {
        let made = made(&format!("{SMALL}givens({{9 of ?: ?}})\n2..3 of white_dot(?, ?)"), &seeded(seed));
        assert_eq!(made.givens().len(), 9);
        assert!((2..=3).contains(&made.calls("white_dot").len()), "{}", made.text);
    }
}

#[test]
fn shapes_hang_together_and_keep_apart() {
    let template =
        format!("{MEDIUM}givens(?)\n3 of renban(?path(3..4))\n3 of thermo(?line(3))\n4 of cage(?area(4), ?)");
    for seed in SEEDS {
        let made = made(&template, &seeded(seed));
        let grid = &made.program.grid;
        for (rule, sizes) in [("renban", 3..=4), ("thermo", 3..=3), ("cage", 4..=4)] {
            let shapes = made.calls(rule);
            assert!(shapes.iter().all(|shape| sizes.contains(&shape.len())), "{}", made.text);
            assert_eq!(shapes.concat().len(), BTreeSet::from_iter(shapes.concat()).len(), "{}", made.text);
        }
        let distance = |step: &[Cell]| {
            let [(a, b), (c, d)] = [step[0], step[1]].map(|cell| grid.position(cell));
            (a - c).pow(2) + (b - d).pow(2)
        };
        assert!(made.calls("renban").iter().flat_map(|line| line.windows(2)).all(|step| distance(step) == 1));
        assert!(made.calls("thermo").iter().flat_map(|line| line.windows(2)).all(|step| distance(step) <= 2));
        for cage in made.calls("cage") {
            // Four cells with three joints or more are connected.
            assert!(cage.iter().flat_map(|&a| cage.iter().filter(move |&&b| grid.adjacent(a, b))).count() >= 6);
        }
    }
}

#[test]
fn a_list_limits_the_choice() {
    for seed in SEEDS {
        let made = made(&format!("{SMALL}givens({{? of ? in rows[1] + rows[3] + rows[4]: ? in 2..4}})"), &seeded(seed));
        assert!(made.givens().into_iter().all(|cell| cell.0 / 4 != 1 && made.digit(cell) > 1), "{}", made.text);
    }
}

#[test]
fn extra_cells_can_be_chosen_too() {
    let made = made(&format!("extra spare: 2\n{SMALL}givens({{? of ? in cells + spare: ?}})"), &seeded(1));
    assert!(made.text.contains("spare[1]: ") && made.text.contains("spare[2]: "), "{}", made.text);
}

#[test]
fn the_values_of_a_written_layout_are_found() {
    let pattern = "givens({r1c1: ?, r1c4: ?, r2c2: ?, r3c3: ?, r4c2: ?, r4c5: ?, r5c6: ?, r6c1: ?, r6c4: ?, r2c6: ?})";
    let cages = "cage([r1c1, r1c2], ?)\ncage([r2c2, r2c3], ?)\ncage([r3c1, r4c1], ?)\ncage([r3c3, r3c4, r2c4], ?)";
    for seed in SEEDS {
        assert_eq!(made(&format!("{MEDIUM}{pattern}"), &seeded(seed)).givens().len(), 10);
        assert_eq!(made(&format!("{SMALL}{cages}"), &seeded(seed)).calls("cage").len(), 4);
    }
}

#[test]
fn what_is_open_inside_a_repeated_clue_is_chosen_with_it() {
    let made =
        made(&format!("{SMALL}givens(?)\n2..5 of quadruple(? in blocks(2, 2), [2..3 of ? in digits])"), &seeded(1));
    assert!((2..=5).contains(&made.calls("quadruple").len()), "{}", made.text);
}

#[test]
fn a_rule_that_wants_all_clues_given_gets_them() {
    for seed in SEEDS {
        let made = made(&format!("{MEDIUM}givens(?)\nall_white_dots_given()\n? of white_dot(?, ?)"), &seeded(seed));
        assert!(made.calls("white_dot").len() > 5, "{}", made.text);
    }
}

#[test]
fn wishes_shape_the_solution_and_leave_no_trace() {
    let template = "grid: 4x4
## A walk from corner to somewhere, over small digits.
rule walk(to: Cell) {
  find route: path(from: r1c1, to: to)
  snake_path(route)
  require all(digit(c) < 4 for c in route)
}

sudoku()
# Few of these, please.
givens(?)  # Really.
walk(?)
? of cage(?area(2), ?)

let long_enough = 4
wish route.length >= long_enough
wish digit(r4c4) == 2
wish every(cage).length >= 2
";
    for seed in SEEDS {
        let made = made(template, &seeded(seed));
        assert!(made.path().len() >= 4 && made.digit(Cell(15)) == 2 && made.calls("cage").len() >= 2, "{}", made.text);
        assert!(made.text.starts_with(template.split("# Few").next().unwrap()), "{}", made.text);
        assert!(
            ["wish", "long_enough", "Few", "Really", "?"].iter().all(|trace| !made.text.contains(trace)),
            "{}",
            made.text
        );
    }
}

#[test]
fn the_order_of_a_list_is_kept_where_it_matters() {
    let rule = "rule falling(line: [Cell]) { require all(a > b for a, b in pairs(line)) }";
    let made = made(&format!("{SMALL}{rule}\ngivens(?)\nfalling([3 of ?])"), &seeded(1));
    assert!(made.calls("falling")[0].is_sorted_by(|a, b| a > b), "{}", made.text);
}

#[test]
fn markers_that_nothing_uses_are_dropped() {
    let template = include_str!("../../../../examples/templates/tunnelling-6x6.nine");
    let made = made(template, &seeded(1));
    assert!((1..=made.calls("emitter").len()).contains(&made.calls("detector").len()), "{}", made.text);
}

#[test]
fn clues_that_work_only_as_a_set_are_found() {
    for clue in ["shikaku(circles: ?)", "shikaku(sizes: {? of ?: ? in 2..4})"] {
        let made = made(&format!("{SMALL}givens(?)\n{clue}"), &seeded(1));
        assert!(made.calls("shikaku")[0].len() >= 4, "{}", made.text);
    }
}

#[test]
fn a_written_clue_may_read_the_layer_of_an_open_one() {
    let maze =
        "maze_path(?, ?, walls: [? of ? in edges], diagonal: false)\npath_whisper(path, 2)\nwish path.length >= 6";
    let made = made(&format!("{SMALL}givens(?)\n{maze}"), &seeded(1));
    assert!(made.path().len() >= 6, "{}", made.text);
    assert!(made.path().windows(2).all(|step| made.digit(step[0]).abs_diff(made.digit(step[1])) >= 2), "{}", made.text);
}

#[test]
fn a_wish_may_ask_for_a_clue_that_needs_a_marker() {
    let beams =
        "? of detector(?)\n? of emitter(?, ? in 1..3, ?)\nwish any(e.toward == up_left for e in every(emitter))";
    assert!(made(&format!("{SMALL}givens(?)\n{beams}"), &seeded(1)).text.contains("up_left"));
}
