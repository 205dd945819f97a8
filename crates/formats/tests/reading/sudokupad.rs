//! SudokuPad's encodings and grids. What is inferred with a stored solution is tested with the whole program.

use crate::{nine, only, refused};
use ninefold_formats::Format;
use serde_json::{Value, json};

/// A canvas with a 4×4 Sudoku whose top left cell is at `[margin, margin]`.
fn canvas(margin: usize, fields: Value) -> Value {
    let side = 4 + 2 * margin;
    let region = |(top, left)| {
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| [margin + top + row, margin + left + column])
    };
    let mut document = json!({
        "cells": vec![vec![json!({}); side]; side],
        "regions": ([(0, 0), (0, 2), (2, 0), (2, 2)].map(region)),
        "metadata": { "rules": "Normal sudoku rules apply." },
    });
    for (key, value) in fields.as_object().unwrap() {
        match document.get_mut(key).and_then(Value::as_object_mut) {
            Some(metadata) => metadata.extend(value.as_object().unwrap().clone()),
            None => document[key] = value.clone(),
        }
    }
    document
}

fn compressed(text: &str) -> String {
    lz_str::compress_to_base64(text)
}

#[test]
fn every_encoding_reads_the_same() {
    let mut document = canvas(
        0,
        json!({
            "metadata": { "title": "It's / 100%", "solution": "1234341221434321" },
            "lines": [{ "color": "#123456", "thickness": 8, "wayPoints": [[0.5, 0.5], [0.5, 1.5]] }],
            "overlays": [{ "center": [1, 1], "width": 1, "height": 1, "rounded": true, "backgroundColor": "#000000" }],
        }),
    );
    document["cells"][0][1]["value"] = json!(2);
    let plain = document.to_string();
    let short = "{id:'a',ce:[[,{v:2},,],[,,,],[,,,],[,,,]],\
        re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]],\
        l:[{c:123456,th:8,wp:[[0.5,0.5],[0.5,1.5]]}],o:[{ct:[1,1],w:1,h:1,r:t,c2:#0}],";
    let with_metadata = format!(
        "{short}metadata:{{t:'It\\'s / 100%',solution:1234341221434321,rules:['Normal sudoku rules apply.']}}}}"
    );
    let with_cages = format!(
        "{short}ca:[{{v:\"title: It's / 100%\"}},{{v:\"rules: Normal sudoku rules apply.\"}},{{v:\"solution: 1234341221434321\"}}]}}"
    );
    let escaped = |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let expected = nine(&plain);
    for part in ["title: \"It's / 100%\"", "solution: \"1234341221434321\"", "sudoku()\ngivens({r1c2: 2})", "#123456"] {
        assert!(expected.contains(part), "{expected}");
    }
    for text in [
        with_metadata.clone(),
        with_cages.clone(),
        format!("https://sudokupad.app/scl{}", compressed(&plain)),
        format!("https://beta.sudokupad.app/sudoku/ctc{}?setting-nogrid=1", compressed(&with_metadata)),
        format!("https://app.crackingthecryptic.com/?puzzleid=scl{}", escaped(&compressed(&with_cages))),
        format!("sudokupad://puzzle/scl{}", compressed(&plain).replace('+', " ")),
        format!("https://sudokupad.app/scl{}", escaped(&plain)),
        format!("scl{}", compressed(&with_metadata)),
    ] {
        let reading = only(&text).unwrap_or_else(|error| panic!("{text}\n{error:?}"));
        assert_eq!((reading.nine.as_str(), reading.format), (expected.as_str(), Format::SudokuPad), "{text}");
    }
}

#[test]
fn the_compact_form_states_its_rules() {
    let reading = only("https://sudokupad.app/scf1C3*xwtA**B*aMe").unwrap();
    let clues = "sudoku()\ngivens({r1c1: 1, r1c2: 2, r1c4: 3})\ndiagonal(down_right)\ndiagonal(up_right)\nwindoku()\n";
    assert_eq!(reading.nine, format!("title: \"A*B\"\nauthor: \"Me\"\ngrid: 9x9\n\n{clues}"));
    assert!(reading.unread.is_empty() && reading.recognised.is_empty());
    let full = format!("scf{}5x", "0".repeat(80));
    assert!(nine(&full).contains("givens({r9c9: 5})\ndiagonal("));
    refused("https://sudokupad.app/scf12z*", "`z` among its digits");
    refused("https://sudokupad.app/scf9k2j8h1", "short link");
}

#[test]
fn the_grid_is_found_inside_a_border() {
    let mut document = canvas(
        1,
        json!({
            "metadata": { "solution": ".......1234..3412..2143..4321......." },
            "foglight": [[0, 0], [1, 1]],
            "triggereffect": [{ "trigger": { "cell": "r2c2" }, "effect": { "type": "foglight", "cells": "r3c2r3c3" } }],
            "lines": [{ "d": "M64 64h64v32z", "fill": "#f008" }],
        }),
    );
    (document["cells"][1][2]["value"], document["cells"][0][1]["value"]) = (json!(2), json!(10));
    let reading = only(&document.to_string()).unwrap();
    for part in [
        "grid: 4x4\nsolution: \"1234341221434321\"\n\nsudoku()\ngivens({r1c2: 2})\n",
        "fog([r1c1])\nfog_trigger([r1c1], [r2c1, r2c2])\n",
        "figure(\"M0 0h100v50z\", colour: \"none\", fill: \"#ff000088\"",
        "caption(50, -50, \"10\"",
    ] {
        assert!(reading.nine.contains(part), "{part}\n{}", reading.nine);
    }
    assert_eq!(reading.unread, ["the red shape", "the label \"10\" outside the grid"]);
}

#[test]
fn other_digits_and_regions() {
    let with = |fields: Value| nine(&canvas(0, fields).to_string());
    let letters = |rules: &str| with(json!({ "metadata": { "solution": "wordrdwoowdrdrow", "rules": rules } }));
    assert!(letters("Use the letters of WORD.").contains("digits: \"DORW\"\nsolution: \"WORDRDWOOWDRDROW\""));
    assert!(letters("Find the four letters.").contains("digits: \"ABCDEFGHIJKLMNOPQRSTUVWXYZ\""));
    assert!(with(json!({ "metadata": { "solution": "0123230110323210" } })).contains("digits: 0..3\n"));
    assert!(
        with(json!({ "metadata": { "rules": "Place 0-3 in each row, column and box." } })).contains("digits: 0..3\n")
    );
    assert!(
        with(json!({ "metadata": { "solution": "123" } })).contains("# unread: the stored solution, which does not")
    );

    let rows: Vec<Vec<_>> = (0..3).map(|row| (0..4).map(|column| [row, column]).collect()).collect();
    let one_left_out = with(json!({ "regions": rows }));
    assert!(
        one_left_out.contains("boxes: none\n\nrows_and_columns()\njigsaw(")
            && one_left_out.contains("[r4c1, r4c2, r4c3, r4c4]")
    );
    let wall = |points: Value| json!({ "color": "#000", "thickness": 4, "wayPoints": points });
    let only_drawn =
        with(json!({ "regions": [], "lines": [wall(json!([[2, 0], [2, 4]])), wall(json!([[0, 2], [4, 2]]))] }));
    assert!(only_drawn.contains("\nsudoku()\n") && !only_drawn.contains("unread"), "{only_drawn}");
    assert!(with(json!({ "regions": [] })).contains("# unread: the rules text \"Normal sudoku rules apply.\""));
}

#[test]
fn a_sentence_counts_as_read_only_if_it_says_no_more_than_its_rule() {
    let unread = |rules: &str| {
        let fields = json!({
            "metadata": { "rules": rules },
            "cages": [{ "cells": [[0, 0], [0, 1]], "value": 3, "unique": true }],
            "lines": [{ "color": "#d23be7", "thickness": 8, "wayPoints": [[1.5, 0.5], [1.5, 1.5]] }],
        });
        only(&canvas(0, fields).to_string()).unwrap().unread
    };
    let standard = "Normal Sudoku rules apply: place 1-4 once each in every row, column and box.\n\
        𝗞𝗶𝗹𝗹𝗲𝗿: Digits in a cage don’t repeat, and add up to its total (e.g. 1+2=3).\n\
        Ribbons - A purple line holds a set of consecutive digits, in any order. Lines do not branch. Have fun!";
    assert_eq!(unread(standard), [""; 0]);
    for other in [
        "All cages have different sums.",
        "Digits in a cage do not sum to its total.",
        "All possible cages are given.",
        "One of the cages lies.",
        "No purple line can contain a repeated digit, nor any consecutive digits.",
        "Digits on a green line differ by at least 2.",
        "Place 1-7 in every row and column.",
        "Digits may repeat in rows and columns.",
    ] {
        let unread = unread(&format!("{standard}\n{other}"));
        assert!(unread.contains(&format!("the rules text \"{other}\"")), "{other}\n{unread:?}");
    }
}

#[test]
fn a_line_in_any_css_colour_is_drawn_and_listed() {
    for (written, css) in
        [("LightBlue", "#add8e6"), ("hsl(240, 100%, 50%)", "#0000ff"), ("rgb(0 0 255 / 0.5)", "#0000ff80")]
    {
        let line = json!({ "color": written, "thickness": 8, "wayPoints": [[0.5, 0.5], [0.5, 1.5]] });
        let reading = only(&canvas(0, json!({ "lines": [line] })).to_string()).unwrap();
        assert_eq!(reading.unread, ["the blue line at r1c1"], "{written}");
        assert!(reading.nine.contains(&format!("colour: \"{css}\"")), "{}", reading.nine);
    }
}

#[test]
fn a_converted_file_still_says_what_was_inferred() {
    let reading = only(&canvas(0, json!({})).to_string()).unwrap();
    assert_eq!(reading.recognised, ["rows, columns and boxes"]);
    assert_eq!(only(&reading.nine).unwrap().recognised, reading.recognised);
    assert!(only(&reading.nine.replace("# recognised:", "#")).unwrap().recognised.is_empty());
}

#[test]
fn faults_are_named() {
    refused(r#"{"cells": []}"#, "a list of rows");
    refused(&json!({ "cells": vec![vec![json!({}); 26]; 2] }).to_string(), "2x26");
    refused(&json!({ "cells": vec![vec![json!({}); 65]; 2] }).to_string(), "canvas");
    assert_eq!(refused("{id:'a',\nce:[[,]] x}", "a `,` or `}` is missing").position, Some((2, 10)));
    refused("{id:'a',ce:[[,", "truncated");
    refused(&format!("{{ce:{}", "[".repeat(1000)), "nested too deeply");
    let link = format!("https://sudokupad.app/scl{}", compressed(&canvas(0, json!({})).to_string()));
    refused(&link[..link.len() - 20], "SudokuPad link is truncated");
}

#[test]
fn our_own_link_gives_its_source_unless_another_tool_has_changed_it() {
    let own = |fields: Value| canvas(0, json!({ "metadata": { "ninefold": fields } })).to_string();
    let reading = only(&own(json!({ "version": 1, "source": "anti_king()\n# unread: more\n" }))).unwrap();
    assert_eq!((reading.format, &reading.unread[..]), (Format::Nine, &["more".to_owned()][..]));
    let changed = only(&own(json!({ "version": 1, "source": "anti_king()", "drawing": "0" }))).unwrap();
    assert!(changed.format == Format::SudokuPad && !changed.nine.contains("anti_king"), "{changed:?}");
    refused(&own(json!({ "version": 3, "source": "" })), "newer Ninefold");
}

#[test]
fn numbers_in_a_link_of_version_1_stay_shared() {
    let source = "rule same() {\n  find total: number(2..8)\n}\nsame()\nsame()\n";
    let read = |version| {
        nine(&canvas(0, json!({ "metadata": { "ninefold": { "version": version, "source": source } } })).to_string())
    };
    assert_eq!([read(1), read(2)], [source.replace("find", "find shared"), source.into()]);
}

#[test]
fn fog_covers_the_border_too() {
    let lit = Vec::from_iter((0..36).map(|at| [at / 6, at % 6]).filter(|at| ![[0, 1], [5, 5]].contains(at)));
    let with = |fields| nine(&canvas(1, fields).to_string());
    let usual = with(json!({ "foglight": lit }));
    let lamps = "draw outside_fog(0, 1, [r1c1])\ndraw outside_fog(0, 1, [r1c2])\ndraw outside_fog(5, 5, [r4c4])\n";
    assert!(usual.contains(lamps), "{usual}");
    let trigger = json!({ "trigger": { "cell": "r3c3" }, "effect": { "type": "foglight", "cells": "r1c2" } });
    let tied = with(json!({ "foglight": lit, "triggereffect": [trigger] }));
    let ties = "fog_trigger([r2c2], [])\ndraw outside_fog(0, 1, [r2c2])\ndraw outside_fog(5, 5, [])\n";
    assert!(tied.contains(ties), "{tied}");
}

#[test]
fn what_sudokupad_reads_beside_the_drawing() {
    let read = |fields| only(&canvas(0, fields).to_string()).unwrap();
    let label = json!({ "center": [0.2, 0.3], "text": "FOGLIGHT", "width": 0.25, "height": 0.25 });
    let lit = read(json!({ "cages": [{ "cells": [[0, 0], [0, 1]] }], "overlays": [label] }));
    assert!(lit.nine.contains("fog([r1c1, r1c2])") && lit.unread.is_empty(), "{lit:?}");

    let area = json!({ "title": "Top", "top": 0, "left": 0, "width": 4, "height": 2, "rules": "Anti-knight." });
    let areas = read(json!({ "metadata": { "grids": [area] } }));
    assert_eq!(areas.unread, ["the rules of an area, \"Top (r1c1 to r2c4): Anti-knight.\""]);
    assert!(areas.nine.contains("\\nTop (r1c1 to r2c4): Anti-knight.\"\n") && !areas.nine.contains("anti_knight"));

    let mut tagged = canvas(0, json!({ "cages": [{ "value": "rules: <b>So</b> r1c1<r1c2, a<b and c>d.<br/>Go" }] }));
    tagged["metadata"] = json!({});
    assert!(nine(&tagged.to_string()).starts_with("rules: \"So r1c1<r1c2, a<b and c>d.\\nGo\"\n"));

    let mut pointed = canvas(0, json!({}));
    pointed["cells"][3][3] = json!({ "value": 1.0 });
    assert!(nine(&pointed.to_string()).contains("r4c4: 1"));

    let json = canvas(0, json!({})).to_string();
    assert_eq!(nine(&format!("https://sudokupad.svencodes.com/puzzle/ctc{json}")), nine(&json));
    let json = crate::fpuzzles::document(r#""antiking":true"#);
    assert_eq!(nine(&format!("https://sudokupad.app/fpuz{}", json.replace('"', "%22").replace('\n', ""))), nine(&json));
}
