//! Imported puzzles have exactly the solutions that their formats define.

use ninefold::{Input, Options, Puzzle};
use serde_json::{Value, json};

fn count(text: &str) -> u64 {
    let puzzle = Puzzle::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let counted = puzzle.count(&Options::new()).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert!(counted.is_complete(), "{text}");
    counted.count()
}

/// Each line is a count or `error`, and a constraint string in which `4:` stands for a 4x4 Sudoku.
fn check_vectors(vectors: &str) {
    for line in vectors.lines().filter(|line| !line.is_empty()) {
        let (expected, text) = line.split_once(' ').unwrap();
        let text = text.trim().replace("4:", ".Shape~4x4");
        match expected.parse::<u64>() {
            Ok(expected) => assert_eq!(count(&text), expected, "{text}"),
            Err(_) => assert!(Input::from_text("vector", &text)[0].is_err(), "{text}"),
        }
    }
}

#[test]
fn counts_agree_with_iss() {
    check_vectors(include_str!("imports/iss-agrees.txt"));
}

#[test]
fn where_iss_departs_from_its_rules_the_rule_wins() {
    check_vectors(include_str!("imports/iss-departs.txt"));
}

type Grid = [[i64; 4]; 4];
type Test = fn(&Grid) -> bool;

/// All 288 Sudokus of 4x4, found without the solver.
fn all_grids() -> Vec<Grid> {
    let mut grids = vec![[[0; 4]; 4]];
    for (row, column) in (0..16).map(|index| (index / 4, index % 4)) {
        let extend = |mut grid: Grid| {
            let boxed = |i: usize| grid[row / 2 * 2 + i / 2][column / 2 * 2 + i % 2];
            let seen: Vec<i64> = (0..4).flat_map(|i| [grid[row][i], grid[i][column], boxed(i)]).collect();
            (1..=4).filter(move |digit| !seen.contains(digit)).map(move |digit| {
                grid[row][column] = digit;
                grid
            })
        };
        grids = grids.into_iter().flat_map(extend).collect();
    }
    grids
}

/// Whether every two neighbours pass, apart from the first two cells of the grid.
fn unmarked(g: &Grid, test: fn(i64, i64) -> bool) -> bool {
    (0..4).all(|a| (0..3).all(|b| ((a, b) == (0, 0) || test(g[a][b], g[a][b + 1])) && test(g[b][a], g[b + 1][a])))
}

#[test]
fn each_fpuzzles_key_means_what_plain_enumeration_says() {
    let line = |key: &str| json!({key: [{"lines": [["R1C2", "R2C3", "R3C2"]]}]});
    let cells = |key: &str, value: &str| json!({key: [{"cells": ["R1C2", "R1C3"], "value": value}]});
    let outside = |key: &str, value: &str| json!({key: [{"cell": "R5C2", "direction": "UR", "value": value}]});
    let first_two = json!([{"cells": ["R1C1", "R1C2"], "value": "V"}]);
    #[rustfmt::skip]
    let cases: [(Value, Test); 30] = [
        (line("thermometer"), |g| g[0][1] < g[1][2] && g[1][2] < g[2][1]),
        (line("slowthermometer"), |g| g[0][1] <= g[1][2] && g[1][2] <= g[2][1]),
        (json!({"palindrome": [{"lines": [["R1C2", "R2C3", "R3C4"]]}]}), |g| g[0][1] == g[2][3]),
        (line("betweenline"), |g| (g[0][1] - g[1][2]) * (g[1][2] - g[2][1]) > 0),
        (line("lockout"), |g| (g[0][1] - g[2][1]).abs() >= 2 && (g[0][1] - g[1][2]) * (g[1][2] - g[2][1]) < 0),
        (line("whispers"), |g| (g[0][1] - g[1][2]).abs() >= 2 && (g[1][2] - g[2][1]).abs() >= 2),
        (line("renban"), |g| [6, 24].contains(&(g[0][1] * g[1][2] * g[2][1]))),
        (line("entropicline"), |g| [8, 12].contains(&(g[0][1] * g[1][2] * g[2][1])) && g[0][1].min(g[1][2]).min(g[2][1]) == 1),
        (line("modularline"), |g| (1 << (g[0][1] % 3) | 1 << (g[1][2] % 3) | 1 << (g[2][1] % 3)) == 7),
        (line("zipperline"), |g| g[0][1] + g[2][1] == g[1][2]),
        (line("doublearrow"), |g| g[0][1] + g[2][1] == g[1][2]),
        (json!({"nabner": [{"lines": [["R1C2", "R2C3"]]}]}), |g| (g[0][1] - g[1][2]).abs() >= 2),
        (json!({"regionsumline": [{"lines": [["R1C1", "R2C2", "R3C3"]]}]}), |g| g[0][0] + g[1][1] == g[2][2]),
        (cells("killercage", "5"), |g| g[0][1] + g[0][2] == 5),
        (cells("cage", "DR4"), |g| g[0][1] + g[0][2] == 4),
        (cells("difference", "2"), |g| (g[0][1] - g[0][2]).abs() == 2),
        (cells("ratio", "3"), |g| g[0][1] * g[0][2] == 3),
        (json!({"xv": first_two, "negative": ["xv"]}), |g| g[0][0] + g[0][1] == 5 && unmarked(g, |a, b| a + b != 5)),
        (json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": 4}], "negative": ["ratio"]}), |g| g[0][0] * g[0][1] == 4 && unmarked(g, |a, b| a * b != 4)),
        (json!({"maximum": [{"cell": "R1C1"}, {"cell": "R1C2"}]}), |g| g[0][0] > g[1][0] && g[0][1] > g[1][1].max(g[0][2])),
        (json!({"minimum": [{"cell": "R1C1"}], "odd": [{"cell": "R2C1"}]}), |g| g[0][0] < g[1][0].min(g[0][1]) && g[1][0] % 2 == 1),
        (json!({"quadruple": [{"cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1]}]}), |g| g[1][1] * g[2][2] == 1 || g[1][2] * g[2][1] == 1),
        (json!({"clone": [{"cells": ["R1C1", "R1C2"], "cloneCells": ["R3C3", "R3C4"]}]}), |g| g[0][..2] == g[2][2..]),
        (outside("littlekillersum", "3"), |g| g[3][2] + g[2][3] == 3),
        (outside("sandwichsum", "5"), |g| g[0][1] * g[3][1] == 4),
        (outside("xsum", "6"), |g| (0..g[3][1] as usize).map(|i| g[3 - i][1]).sum::<i64>() == 6),
        (outside("skyscraper", "3"), |g| (0..4).filter(|&r| (r + 1..4).all(|s| g[s][1] < g[r][1])).count() == 3),
        (json!({"rowindexer": [{"cells": ["R2C3"]}]}), |g| g[g[1][2] as usize - 1][2] == 2),
        (json!({"columnindexer": [{"cells": ["R2C3"]}]}), |g| g[1][g[1][2] as usize - 1] == 3),
        (json!({"boxindexer": [{"cells": ["R2C3"]}]}), |g| g[(g[1][2] as usize - 1) / 2][2 + (g[1][2] as usize - 1) % 2] == 3),
    ];
    let grids = all_grids();
    assert_eq!(grids.len(), 288);
    for (mut document, test) in cases {
        document["size"] = json!(4);
        document["grid"] = json!(vec![vec![json!({}); 4]; 4]);
        let text = document.to_string();
        assert_eq!(count(&text), grids.iter().filter(|grid| test(grid)).count() as u64, "{text}");
        let puzzle = Puzzle::parse(&text).unwrap();
        for grid in grids.iter().step_by(7) {
            let answer: String = grid.as_flattened().iter().map(i64::to_string).collect();
            assert_eq!(puzzle.check(&answer, &Options::new()).unwrap().ok(), Some(test(grid)), "{text}\n{answer}");
        }
    }
}

#[test]
fn each_sudoku_maker_entry_means_what_plain_enumeration_says() {
    let dots = |kind: u32, edge: u32, value: u32| json!({"type": kind, "clues": [{"edge": edge, "value": value}]});
    let region_sum = |lines: Value, once| json!([{"type": 404, "lines": lines, "singleRegionTotals": once}]);
    #[rustfmt::skip]
    let cases: [(Value, Test); 13] = [
        (json!([{"type": 302, "groups": [[0, 6, 9]]}]), |g| g[0][0] == g[1][2] && g[0][0] == g[2][1]),
        (json!([{"type": 306, "cells": [0, 6, 13]}]), |g| matches!([g[0][0], g[1][2], g[3][1]], [3, 3, 3] | [1, 2, 2] | [2, 1, 2] | [2, 2, 1])),
        (json!([{"type": 408, "bulbsWithArrows": [{"bulbCells": [0, 1], "arrows": [[1, 5, 9, 10, 14, 15]]}]}]), |g| 10 * g[0][0] + g[0][1] == g[1][1] + g[2][1] + g[2][2] + g[3][2] + g[3][3]),
        (json!([{"type": 400, "lines": [[4, 5, 6], [5, 9]]}]), |g| g[2][1] == g[1][3]),
        (json!([{"type": 400, "lines": [[4, 5]]}, {"type": 400, "lines": [[5, 9]]}]), |g| (g[1][1] - g[1][0]).abs() * (g[1][1] - g[2][1]).abs() == 1),
        (region_sum(json!([[1, 4, 0, 1, 2, 3]]), false), |g| g[0][0] + g[0][1] + g[1][0] == g[0][2] + g[0][3]),
        (region_sum(json!([[4, 5, 6], [5, 9]]), false), |g| g[1][0] + g[1][1] == g[1][2] && g[1][2] == g[2][1]),
        (region_sum(json!([[0, 5, 6, 1]]), false), |g| g[0][0] + g[1][1] == g[1][2] && g[1][2] == g[0][1]),
        (region_sum(json!([[1, 6, 5]]), true), |g| g[0][1] + g[1][1] == g[1][2]),
        (json!([{"type": 102, "cells": [0]}, {"type": 102, "cells": [1]}]), |_| false),
        (json!([{"type": 103, "cells": [0, 1]}, {"type": 103, "cells": [0]}]), |g| g[0][0] < g[0][1].min(g[1][0]) && g[0][1] < g[1][1].min(g[0][2])),
        (json!([{"type": 200, "negative": [3]}, dots(200, 1, 3)]), |_| false),
        (json!([{"type": 202, "negative": [7]}, dots(202, 1, 5)]), |g| g[0][0] + g[0][1] == 5 && unmarked(g, |a, b| a + b != 7)),
    ];
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    for (mut constraints, test) in cases {
        constraints.as_array_mut().unwrap().push(boxes.clone());
        let puzzle = json!({"size": 4, "cells": [], "constraints": constraints});
        let text = json!({"formatVersion": "1.6.0", "puzzle": puzzle}).to_string();
        assert_eq!(count(&text), all_grids().iter().filter(|grid| test(grid)).count() as u64, "{text}");
        assert_eq!(Puzzle::parse(&text).unwrap().unread(), [""; 0], "{text}");
    }
}

#[test]
fn sudoku_maker_needs_both_crusts_and_sees_no_skyscraper_of_0() {
    let row = |lowest: u32, kind: u32, value: u32| {
        let constraints = json!([{"type": 2003}, {"type": kind, "clues": [{"outerCell": 5, "value": value}]}]);
        let puzzle = json!({
            "type": "custom", "width": 3, "height": 1, "minDigit": lowest, "maxDigit": 4, "cells": [],
            "constraints": constraints,
        });
        count(&json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string())
    };
    // 124 and 421; and any three of 1 to 4 in rising order.
    assert_eq!([row(1, 501, 2), row(0, 503, 3)], [2, 4]);
}

/// These rules take a shortcut while every cell counts as its digit. Adding 1 to all values must not fool them.
#[test]
fn shortcuts_on_digits_give_way_to_changed_values() {
    for (plain, raised) in [
        ("renban([r1c1, r1c2, r1c3])", "renban([r1c1, r1c2, r1c3])"),
        ("nabner([r1c1, r1c3])", "nabner([r1c1, r1c3])"),
        ("lunchbox([r1c1, r1c2, r1c3], 3)", "lunchbox([r1c1, r1c2, r1c3], 4)"),
        (
            "no_repeats([r1c1, r1c2])\nrequire digit(r1c1) != 4 and digit(r1c2) != 4 and digit(r1c1) + digit(r1c2) != 3",
            "rellik_cage([r1c1, r1c2], 5)",
        ),
    ] {
        let grid = "grid: 1x3\ndigits: 1..5\n";
        let raise = "for c in cells { set value(c) = digit(c) + 1 }\n";
        assert_eq!(count(&format!("{grid}{raise}{raised}")), count(&format!("{grid}{plain}")), "{raised}");
    }
}

#[test]
fn a_sum_line_may_hold_negative_values() {
    let grid = "grid: 1x3\ndigits: 1..4\ngivens({r1c1: 3, r1c2: 1, r1c3: 2})\nset value(r1c2) = -digit(r1c2)\n";
    let holds = |clue: &str| count(&format!("{grid}sum_line([r1c1, r1c2, r1c3], {clue})"));
    assert_eq!(["4", "2", "3", "1, closed: true", "2, closed: true"].map(holds), [1, 1, 0, 0, 1]);
}
