use crate::{nine, only, refused};
use serde_json::{Value, json};

const SOLVED: [i64; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

/// A 4x4 with boxes, these saved digits and these further constraints.
pub fn document(digits: &[i64], constraints: Value) -> Value {
    let cells: Vec<_> = digits.iter().map(|digit| json!({"value": digit})).collect();
    let usual = [json!({"type": 0}), json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]})];
    let constraints = [&usual[..], constraints.as_array().unwrap()].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": constraints}})
}

fn after_houses(digits: &[i64], constraints: Value) -> String {
    nine(&document(digits, constraints).to_string()).split_once("sudoku()\n").unwrap().1.to_owned()
}

#[test]
fn a_link_reads_as_its_json() {
    let json = document(&SOLVED, json!([{"type": 13}])).to_string();
    let payload = lz_str::compress_to_encoded_uri_component(json.as_str());
    let link = format!("https://sudokumaker.app/?puzzle={}", payload.replace('+', "%2B"));
    assert_eq!(nine(&link), "grid: 4x4\nsolution: \"1234341221434321\"\n\nsudoku()\nanti_knight()\n");
    assert_eq!(nine(&link), nine(&json));
    refused(&link[..80], "Sudoku Maker link is truncated");
}

#[test]
fn places_and_types() {
    for (constraint, expected) in [
        (json!({"type": 10}), "diagonal(down_right)\n"),
        (json!({"type": 12, "disabled": true}), ""),
        (json!({"type": 16, "groups": [6, 24]}), "groups_in_blocks([[1, 2], [3, 4]])\n"),
        (
            json!({"type": 200, "clues": [{"edge": 9, "value": 1}, {"edge": 14, "value": 2}]}),
            "white_dot(r2c1, r2c2)\nwhite_dot(r2c3, r3c3, 2)\n",
        ),
        (json!({"type": 300, "slow": true, "thermometers": [[0, 5], [3]]}), "slow_thermo([r1c1, r2c2])\n"),
        (json!({"type": 301, "cages": [{"cells": [0, 1], "value": 0}]}), "cage([r1c1, r1c2])\n"),
        (json!({"type": 302, "groups": [[0, 6], [1, 7]]}), "clone([r1c1, r1c2], [r2c3, r2c4])\n"),
        (json!({"type": 303, "clues": [{"corner": 7, "digits": [1]}]}), "quadruple([r1c2, r1c3, r2c2, r2c3], [1])\n"),
        (json!({"type": 304, "cages": [{"cells": [0], "value": "1203"}]}), "look_and_say([r1c1], [[1, 2], [0, 3]])\n"),
        (json!({"type": 401, "lines": [[0, 1]]}), "whisper([r1c1, r1c2], difference: 5)\n"),
        (json!({"type": 405, "lines": [[0, 1, 2]]}), "sequence_line([r1c1, r1c2, r1c3])\n"),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [20, 10]}), "modular_line([r1c1, r1c2], modulus: 2)\n"),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [6, 24]}), "group_line([r1c1, r1c2], [[1, 2], [3, 4]])\n"),
        (json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1]]}]}), "arrow([r1c1], [r1c2])\n"),
        (
            json!({"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 5}, {"outerCell": 1}]}),
            "little_killer(r2c1, up_right, 5)\n",
        ),
        (json!({"type": 501, "clues": [{"outerCell": 32, "value": 0}]}), "sandwich(r4c2, up, 0)\n"),
        (json!({"type": 601, "cells": [0]}), "column_indexer([r1c1])\n"),
    ] {
        assert_eq!(after_houses(&[], json!([constraint])), expected);
    }
    let twice = json!([{"type": 404, "singleRegionTotals": true, "lines": [[1, 2, 5]]}]);
    assert!(after_houses(&[], twice).starts_with("undrawn equal_sums([[r1c2, r2c2], [r1c3]])\n"));
}

#[test]
fn a_negative_rule_spares_the_marks_that_it_should() {
    let black = |frees| json!({"type": 201, "clues": [{"edge": 1, "value": 2}], "overrideNegativeDifferences": frees});
    for (constraints, expected) in [
        (json!([{"type": 15}]), "nonconsecutive()\n"),
        (json!([{"type": 15}, black(true)]), "all_white_dots_given()\n"),
        (json!([{"type": 15}, black(false)]), "negative_rule(differences: [1], except: [])\n"),
        (json!([{"type": 201, "negative": [3]}, black(true)]), "negative_rule(ratios: [3], except: [])\n"),
        (json!([{"type": 202, "negative": [10, 5]}]), "all_xv_given()\n"),
        (json!([{"type": 202, "negative": [5]}]), "negative_rule(totals: [5], except: [])\n"),
    ] {
        let text = after_houses(&[], constraints);
        assert!(text.ends_with(expected), "{text}");
    }
}

#[test]
fn only_a_finished_grid_without_repeats_is_a_solution() {
    let has_solution = |digits: &[i64]| nine(&document(digits, json!([])).to_string()).contains("solution:");
    assert_eq!([&SOLVED[..], &SOLVED[..15], &[1; 16]].map(has_solution), [true, false, false]);
}

#[test]
fn a_pill_is_read_in_reading_order() {
    let pill = |bulb| json!([{"type": 408, "bulbsWithArrows": [{"bulbCells": bulb, "arrows": [[1, 5, 10, 15, 11]]}]}]);
    for bulb in [[0, 1], [1, 0]] {
        assert_eq!(after_houses(&[], pill(bulb)), "arrow([r1c1, r1c2], [r2c2, r3c3, r4c4, r3c4])\n");
    }
}

#[test]
fn a_lockout_line_is_in_doubt_only_where_a_digit_could_equal_an_end() {
    let doubts = |digits, line| {
        only(&document(digits, json!([{"type": 407, "lines": [line]}])).to_string()).unwrap().unread.len()
    };
    assert_eq!([doubts(&[], [0, 1, 2]), doubts(&[], [0, 1, 6]), doubts(&SOLVED, [0, 1, 6])], [0, 1, 0]);
}

#[test]
fn what_may_be_a_lost_rule_is_reported_and_never_enforced() {
    let script = json!({"name": "Primes", "backend": {"code": "while (true) {}"}});
    for (constraint, expected) in [
        (json!({"type": 1000, "definition": script}), "the custom JavaScript constraint \"Primes\""),
        (json!({"type": 777}), "the unknown constraint of type 777"),
        (json!({"type": 400, "lines": [], "mayRepeat": true}), "the unknown setting `mayRepeat` of the renban lines"),
        (
            json!({"type": 300, "solverIgnored": true, "thermometers": [[0, 1]]}),
            "the thermometers, which the solver is told to ignore",
        ),
        (json!({"type": 2000, "lines": [[{"x": 0, "y": 0}, {"x": 1, "y": 1}]]}), "the cosmetic lines"),
        (json!({"type": 2001, "name": "Odd", "cages": [{"cells": [0]}]}), "the cosmetic cages \"Odd\""),
        (json!({"type": 2002, "params": [{"type": "text", "text": "?"}], "symbols": [[1, 1]]}), "the cosmetic symbols"),
    ] {
        assert_eq!(only(&document(&[], json!([constraint])).to_string()).unwrap().unread, [expected]);
        let text = after_houses(&[], json!([constraint]));
        assert!(
            text.lines().all(|line| line.is_empty() || line.starts_with('#') || line.starts_with("draw ")),
            "{text}"
        );
    }
}

#[test]
fn fog_and_its_triggers() {
    let lights = json!({"type": 4000, "cells": [0]});
    assert_eq!(after_houses(&[], json!([lights, {"type": 4001, "patterns": [0, 1, 2]}])), "fog([r1c1])\n");
    let (when, reveals) = (json!([{"label": "A", "cells": [0, 1]}]), json!([{"label": "A", "cells": [0, 15]}]));
    let listed = json!([lights, {"type": 4001, "triggers": when, "effects": reveals}]);
    assert_eq!(after_houses(&[], listed), "fog([r1c1])\nfog_trigger([r1c1, r1c2], [r4c4])\n");
    let knights = after_houses(&[], json!([lights, {"type": 4001, "patterns": [3], "overrides": [1]}]));
    assert!(knights.contains("fog_trigger([r1c1], [r2c3, r3c2])") && !knights.contains("([r1c2]"), "{knights}");
}

#[test]
fn faults_are_named() {
    let with = |constraint| document(&[], json!([constraint])).to_string();
    refused(&with(json!({"type": 101, "cells": [16]})), "constraint 3 (the odd cells) of this Sudoku Maker puzzle: 16");
    refused(&with(json!({"type": 202, "clues": [{"edge": 0, "value": 5}]})), "0 is not an inner edge");
    refused(&with(json!({"type": 502, "clues": [{"outerCell": 7, "value": 5}]})), "just outside");
    refused(r#"{"formatVersion": "2.0.0", "puzzle": {}}"#, "version 2.0.0");
    refused(r#"{"formatVersion": "1.6.0", "puzzle": {"size": 99, "cells": []}}"#, "`size` must be from 1 to 25");
}
