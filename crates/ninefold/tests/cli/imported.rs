//! What an import must not infer, the board that it finds, and the data that it leaves for a new rule.

use crate::sudokupad::{SOLUTION, read};
use crate::support::*;
use serde_json::{Value, json};

fn line(colour: &str, points: &str) -> String {
    format!("{{c:'{colour}',th:9,wp:{points}}}")
}

#[test]
fn no_rule_is_added_that_gives_away_a_secret_or_merely_holds() {
    let grey = format!("l:[{}]", line("#ccc", "[[0.5,0.5],[0.5,2.5]]"));
    let has_renban = |more: &str| {
        let rules = format!("A renban line holds a set of consecutive digits. {more}");
        read(&rules, &grey, SOLUTION).as_nine().contains("renban(")
    };
    assert_eq!(["", "Ghosts lie between the lines.", "One red line is a liar."].map(has_renban), [true, true, false]);
    for secret in
        ["Each line is either a renban or a palindrome.", "One clue is wrong.", "Deduce which type a line is."]
    {
        assert!(!has_renban(secret), "{secret}");
    }
    let circle = |at: usize| format!("{{ct:[{}.5,{}.5],w:0.7,h:0.7,c2:CFCFCF,r:t}}", at / 6, at % 6);
    let circles = format!("u:[{}]", [0, 4, 7, 9, 14, 15, 18].map(circle).join(","));
    let has_odd = |rules| read(rules, &circles, SOLUTION).as_nine().contains("odd(");
    assert_eq!(["Ghosts roam.", "Grey circles contain 1 or 5."].map(has_odd), [true, false]);
}

/// Each square of a canvas is a sign of the solution. These boxes are its 2×2 regions.
fn board(rows: &[&str], boxes: &[(usize, usize)], rules: &str, has_solution: bool) -> String {
    let region = |&(top, left): &(usize, usize)| [0, 1, 2, 3].map(|at| [top + at / 2, left + at % 2]);
    json!({
        "cells": vec![vec![json!({}); rows[0].len()]; rows.len()],
        "regions": Vec::from_iter(boxes.iter().map(region)),
        "metadata": { "rules": rules, "solution": if has_solution { rows.concat() } else { String::new() } },
    })
    .to_string()
}

fn converted(document: String) -> String {
    let nine = run("convert - --to nine", document).exits(0).out;
    run("convert - --to svg", &nine).exits(0);
    nine
}

const BOXES: [(usize, usize); 4] = [(0, 0), (0, 2), (2, 0), (2, 2)];

#[test]
fn a_rule_for_the_whole_grid_needs_all_digits_and_its_regions() {
    let knights = ["1234", "4321", "3412", "2143"];
    let with = |boxes, rules| converted(board(&knights, boxes, rules, true));
    assert!(with(&BOXES, "Ghosts a knight's move apart are not the same digit.").contains("anti_knight()"));
    assert!(!with(&BOXES, "No two 4s are a knight's move apart.").contains("anti_knight()"));
    assert!(!with(&[], "Disjoint groups apply.").contains("disjoint_groups()"));
}

#[test]
fn the_board_is_the_one_that_the_regions_show() {
    let twins = ["1234..", "3412..", "214312", "432134", "..1243", "..3421"];
    let boxes = [&BOXES[..], &[(2, 4), (4, 2), (4, 4)]].concat();
    for has_solution in [true, false] {
        let nine = converted(board(&twins, &boxes, "Both grids are Sudokus.", has_solution));
        assert!(nine.contains("grid: 4x4 at r1c1, r3c3\n") && nine.contains("\nsudoku()\n"), "{nine}");
        assert!(!nine.contains("digits:"), "{nine}");
    }
    let rows = ["1234", "3412", "2143", "4321", ".3.."];
    let clued = converted(board(&rows, &BOXES, "Fill the cell below the grid too.", true));
    for part in ["grid: 5x4\nholes: r5c1, r5c3, r5c4\ndigits: 1..4\n", "no_repeats([r1c2, r2c2, r3c2, r4c2])"] {
        assert!(clued.contains(part), "{clued}");
    }
    assert!(converted(board(&rows, &BOXES, "The last row is for notes.", true)).contains("grid: 4x4\n"));
    let doubtful = converted(board(&rows, &[], "Ghosts roam.", false));
    assert!(doubtful.contains("digits: 0..9\n") && !doubtful.contains("rows_and_columns"), "{doubtful}");
}

#[test]
fn f_puzzles_takes_its_digits_from_the_text() {
    let rules = "Place the digits 0-3 instead of 1-4.";
    let document = json!({ "size": 4, "grid": vec![vec![Value::Null; 4]; 4], "ruleset": rules });
    assert!(converted(document.to_string()).contains("digits: 0..3\n"));
}

#[test]
fn unread_marks_become_data() {
    let lines = [
        // A crossing that the pen drew as two bends, and a line in two strokes that ends on its mark.
        line("#f44", "[[0.5,1.5],[1.5,1.5],[1.5,0.5]]"),
        line("#f44", "[[2.5,1.5],[1.5,1.5],[1.5,2.5]]"),
        line("#44f", "[[5.5,0.5],[5.3,1.3]]"),
        line("#44f", "[[5.3,1.3],[5.5,2.5]]"),
        line("#2a2", "[[1,3],[1,5.2]]"),
        line("#fa0", "[[3.1,0.1],[3.1,1.9],[3.9,1.9],[3.9,0.1],[3.1,0.1]]"),
    ];
    let shapes = "{ct:[5.5,2.5],w:0.5,h:0.5,c2:#0},{ct:[4.5,4.5],w:0.5,h:0.5,c2:#0,angle:45},\
        {ct:[2,2],w:0.3,h:0.3,c2:#0,r:t},{ct:[2.5,4],w:0.3,h:0.3,c2:#0,r:t},{ct:[3,4.5],text:'Q'},\
        {ct:[-0.5,2.5],text:'7'},{ct:[-1.5,2.5],text:'17'},{ct:[3.5,6.5],text:'4'},{ct:[0.2,5.2],text:'8'}";
    let arrow = "{c:'#f44',th:2,wp:[[3.7,3.3],[3.3,3.7]]}";
    let cages = "{ce:[[4,5],[5,5]],v:30},{ce:[[0,0]],v:'A'}";
    let fields = format!("l:[{}],o:[{shapes}],a:[{arrow}],ca:[{cages}]", lines.join(","));
    let input = read("Ghosts roam.", &fields, "");
    let facts = [
        "red_lines.length == 2 and all(l[2] == r2c2 and distance2(l[1], l[3]) == 4 for l in red_lines)",
        "blue_lines == [[r6c3, r6c2, r6c1]]",
        "green_walls == [r1.5c4, r1.5c5]",
        "orange_cages == [[r4c1, r4c2]]",
        "black_squares == [r6c3] and black_diamonds == [r5c5]",
        "black_circles_on_corners == [r2.5c2.5] and black_circles_on_edges == [r3c4.5]",
        "black_labels_on_edges[r3.5c5] == \"Q\" and black_top_left_numbers[r1c6] == 8",
        "black_numbers_outside == [[17, 7], [4]]",
        "black_numbers_outside_lines == [columns[3], rows[4].reversed]",
        "red_pointers[r4c4] == up_right",
        "cages == [[r5c6, r6c6], [r1c1]] and cage_totals[r5c6] == 30 and cage_labels[r1c1] == \"A\"",
    ];
    let checks = String::from_iter(facts.map(|fact| format!("expect {fact} else \"not so\"\n")));
    let compiled = ninefold::Puzzle::parse(&format!("{}{checks}", input.as_nine()));
    assert!(compiled.is_ok(), "{}\n{}", compiled.err().unwrap(), input.as_nine());
}
