use crate::{nine, only, refused};

/// An empty 4x4 with these further fields.
pub fn document(fields: &str) -> String {
    format!(r#"{{"size":4,"grid":[{}],{fields}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

pub fn link(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

fn clues(fields: &str) -> String {
    nine(&document(fields)).split_once("sudoku()\n").unwrap().1.to_owned()
}

fn unread(fields: &str) -> Vec<String> {
    only(&document(fields)).unwrap().unread
}

#[test]
fn every_wrapping_of_a_payload_reads_as_its_json() {
    let titles =
        (0..).map(|n| document(&format!(r#""antiking":true,"title":"é🐱 {{{n}}} \"\uffff\u7fff{}""#, '\u{ffff}')));
    let json = titles.take(5000).find(|json| link(json)[32..].contains("//") && link(json).contains('+')).unwrap();
    let payload = &link(&json)[32..];
    for text in [
        link(&json) + "&other=1",
        payload.to_owned(),
        format!("f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!("Try this:\n{}\n{}\n\nThanks", &link(&json)[..60], &link(&json)[60..]),
        format!("https://sudokupad.app/fpuzzles{}?setting-nogrid=1", payload.replace('+', "%2B").replace('/', "%2F")),
        format!("https://sudokupad.app/sudoku/fpuz{}", payload.replacen("//", "/", 1)),
        format!("https://app.crackingthecryptic.com/?puzzleid=fpuzzles{payload}"),
    ] {
        assert_eq!(nine(&text), nine(&json), "{text}");
    }
}

#[test]
fn only_given_digits_are_clues_and_null_is_no_region() {
    let json =
        document(r#""title":"""#).replacen("{},{},{}", r#"{"value":1,"given":true},{"value":2},{"region":null}"#, 1);
    let text = nine(&json);
    assert!(
        text.contains("boxes: none\n\nrows_and_columns()\njigsaw(") && text.contains("[r1c4, r2c3, r2c4]"),
        "{text}"
    );
    assert!(text.ends_with("givens({r1c1: 1})\n"));
}

#[test]
fn a_region_too_large_for_the_digits_is_no_rule() {
    let reading = only(&document(r#""title":"""#).replace("{}", r#"{"region":0}"#)).unwrap();
    assert!(reading.nine.contains("\nrows_and_columns()\n\n") && reading.unread[0].contains("16 cells"), "{reading:?}");
}

#[test]
fn quirks() {
    for (fields, expected) in [
        (
            r#""sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R2C5","value":5}]"#,
            "sandwich(r1c2, down, 0)\nsandwich(r2c4, left, 5)\n",
        ),
        (r#""littlekillersum":[{"cell":"R5C0","direction":"UR","value":"9"}]"#, "little_killer(r4c1, up_right, 9)\n"),
        (r#""killercage":[{"cells":["R1C1"],"value":"0"}]"#, "cage([r1c1])\n"),
        (
            r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"],["R1C1","R2C1"]]}]"#,
            "arrow([r1c1], [r1c2])\narrow([r1c1], [r2c1])\n",
        ),
        (r#""nonconsecutive":true"#, "nonconsecutive()\n"),
        (
            r#""nonconsecutive":true,"ratio":[{"cells":["R1C1","R1C2"],"value":"3"}]"#,
            "black_dot(r1c1, r1c2, 3)\nall_white_dots_given()\n",
        ),
        (r#""renban":[{"lines":[["R1C1","R1C2","R2C2","R1C1"]]}]"#, "renban([r1c1, r1c2, r2c2])\n"),
        (
            r#""regionsumline":[{"lines":[["R1C2","R1C3","R2C3","R2C2","R1C2"]]}]"#,
            "region_sum_line([r1c3, r2c3, r2c2, r1c2])\n",
        ),
        (r#""cage":[{"cells":["R1C1","R1C2"],"value":"7","unique":true}]"#, "cage([r1c1, r1c2], 7)\n"),
        (r#""metadata":{"antiknight":true,"antiking":false}"#, "anti_knight()\n"),
        (r#""cage":[{"value":"antiking: true"}]"#, "anti_king()\n"),
        (r#""cage":[{"cells":["R1C1","R1C2"],"value":"DR5"}]"#, "digital_root_cage([r1c1, r1c2], 5)\n"),
    ] {
        assert_eq!(clues(fields), expected);
    }
}

#[test]
fn what_may_be_a_lost_rule_is_reported() {
    let line = r#""lines":[["R1C1","R1C2"]]"#;
    let cage = r#""killercage":[{"cells":["R1C1","R1C2"]}]"#;
    for (fields, expected) in [
        (r#""prime":[{"cell":"R1C1"}]"#.to_owned(), "the unknown constraint `prime`"),
        (r#""negative":["maximum"]"#.to_owned(), "the unknown negative constraint `maximum`"),
        (
            r#""killercage":[{"cells":["R1C1"],"value":"<10"}]"#.to_owned(),
            "the value \"<10\" of the killercage at r1c1",
        ),
        (format!(r#""line":[{{{line}}}]"#), "the drawn line at r1c1"),
        (format!(r#""line":[{{{line},"fromConstraint":"Renban"}}]"#), "the drawn line at r1c1"),
        (
            format!(r#"{cage},"ruleset":"Digits do not repeat in cages. All cages have the same sum.""#),
            "the rules text \"All cages have the same sum.\"",
        ),
        (
            r#""ruleset":"Digits increase along thermometers.""#.to_owned(),
            "the rules text \"Digits increase along thermometers.\"",
        ),
        (
            r#""ratio":[{"cells":["R1C1","R1C2"]}],"ruleset":"All dots are given.""#.to_owned(),
            "the rules text \"All dots are given.\"",
        ),
    ] {
        assert_eq!(unread(&fields), [expected]);
        assert!(nine(&document(&fields)).contains(&format!("\n# unread: {expected}\n")));
    }
    for fields in [
        format!(r#""renban":[{{{line}}}],"line":[{{{line},"fromConstraint":"Renban"}}]"#),
        format!(r#"{cage},"ruleset":"Normal sudoku rules apply.\nDigits in a cage sum to its total.""#),
        r#""cage":[{"value":"msgcorrect: Well done"}],"prime":[],"disabledlogic":["tuples"]"#.to_owned(),
    ] {
        assert_eq!(unread(&fields), [""; 0], "{fields}");
    }
}

#[test]
fn faults_are_named() {
    let whole = document(r#""antiking":true"#);
    refused(&link(&whole)[..70], "truncated");
    refused(&whole[..30], "truncated");
    refused(&link("not JSON"), "damaged");
    refused(r#"{"size":4}"#, "4 rows of 4 cells");
    refused(r#"{"size":400}"#, "not 400");
    refused(
        &document(r#""odd":[{"cell":"R1C1"},{"cell":"R5C1"}]"#),
        "in odd 2 of this f-puzzles puzzle: R5C1 is outside",
    );
    refused(&document(r#""xsum":[{"cell":"R0C0","value":"3"}]"#), "R0C0");
    refused(&document(r#""thermometer":[{"cells":["R1C1","R1C2"]}]"#), "`lines` is missing");
}

#[test]
fn an_example_goes_with_the_sentence_before_it() {
    let rules = |text: &str| unread(&format!(r#""ruleset":"{text} For example, 1234 is fine.""#));
    assert_eq!(rules("Digits do not repeat in a row."), [""; 0]);
    assert_eq!(rules("Ghosts eat digits.").len(), 2);
}

#[test]
fn what_a_player_needs_is_kept() {
    for (fields, expected) in [
        (r#""solution":[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,"."]"#, "solution: \"123434122143432.\"\n"),
        (r#""cage":[{"value":"solution: 1234341221434321"}]"#, "solution: \"1234341221434321\"\n"),
        (r#""cage":[{"cells":["R4C4"],"value":"foglight: r1c1r1c2"}]"#, "sudoku()\nfog([r1c1, r1c2])\n"),
        (
            r#""triggereffect":[{"trigger":{"cell":"r1c1"},"effect":{"type":"foglight","cells":"r2c1-r2c3"}}]"#,
            "fog([])\nfog_trigger([r1c1], [r2c1, r2c2, r2c3])\n",
        ),
        (r#""solution":"0123230110323210""#, "digits: 0..4\nsolution: \"0123230110323210\"\n"),
        (r#""solution":[0,0,0,0,0,0,0,0,2,1,4,3,4,3,2,1]"#, "4x4\nsolution: \"........21434321\"\n"),
        (r#""killercage":[{"cells":["R1C1"],"value":"<3"}]"#, "draw corner_text(r1c1, \"<3\")\n"),
        (r#""fogofwar":["R1C1"],"foglight":["R4C4"]"#, "fog([r1c1, r1c2, r2c1, r2c2, r4c4])\n"),
        (
            r#""negative":["foglight"],"triggereffect":[
                {"trigger":{"cell":"r1c1"},"effect":{"type":"foglight","cells":"r2c1r2c2"}}]"#,
            "fog([])\nfog_trigger([r1c1], [r2c1, r2c2])\n",
        ),
        (
            r#""line":[{"lines":[["R1C1","R0C2"]],"outlineC":"red","width":0.5}]"#,
            "figure(\"M50 50L150 -50\", size: 25,",
        ),
        (r#""text":[{"cells":["R1C1","R1C2"],"value":"?"}]"#, "draw caption(100, 50, \"?\","),
        (r#""cage":[{"cells":["R1C2","R1C1"],"value":"<9"}]"#, "draw caption(4, 14, \"<9\","),
    ] {
        assert!(nine(&document(fields)).contains(expected), "{}", nine(&document(fields)));
    }
    assert!(!nine(&document(r#""solution":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]"#)).contains("solution"));
}
