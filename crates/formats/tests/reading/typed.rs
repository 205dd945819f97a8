//! Every format as people type, paste and save it: the same puzzle as the clean text, or a message with the cause.

use crate::{classic, fpuzzles, sudokumaker};
use ninefold_formats::{ReadError, decode, read, read_grid, read_json};
use serde_json::json;

const ISS: &str = ".Shape~4x4\n.~R1C1_1\n.Thermo~R2C1~R2C2~R2C3\n.Cage~5~R4C1~R4C2\n.AntiKing\n.Renban~R3C3~R3C4";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Line,
    Rows,
    Iss,
    Json,
    Link,
}
use Kind::*;

const ALL: &[Kind] = &[Line, Rows, Iss, Json, Link];

fn samples() -> Vec<(Kind, String)> {
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&cell| char::from(cell).to_string())).join(" ");
    let json = fpuzzles::document(r#" "antiking": true, "thermometer": [{"lines": [["R2C1", "R2C2"]]}]"#);
    let maker = sudokumaker::document(&[0; 16], json!([{"type": 13, "disabled": false}]));
    let pad = json!({
        "cells": [[{"value": 1}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}], [{}, {}, {}, {}]],
        "overlays": [{"center": [0.5, 0.5], "width": 0.5, "height": 0.5, "rounded": true}],
    });
    let packed = |json: &serde_json::Value| lz_str::compress_to_base64(json.to_string().as_str());
    vec![
        (Line, classic::LINE.into()),
        (Rows, Vec::from_iter(classic::LINE.as_bytes().chunks(9).map(row)).join("\n")),
        (Iss, ISS.into()),
        (Link, format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", ISS.replace('\n', ""))),
        (Json, json.replace(", ", ",\n  ")),
        (Link, fpuzzles::link(&json)),
        (Json, format!("{maker:#}")),
        (Link, format!("https://sudokumaker.app/?puzzle={}", packed(&maker).replace('+', "%2B"))),
        (Json, format!("{pad:#}")),
        (Link, format!("https://sudokupad.app/scl{}", packed(&pad))),
    ]
}

fn wrapped(text: &str, width: usize, end: &str) -> String {
    Vec::from_iter(text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap())).join(end)
}

fn curled(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    text.chars().map(|c| if c == '"' { marks.next().unwrap() } else { c }).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Its name, what it is done to, the change, and words of the message if it cannot be undone.
type Habit = (&'static str, &'static [Kind], fn(&str) -> Vec<u8>, Option<&'static str>);

const HABITS: &[Habit] = &[
    ("curly quotes", ALL, |text| curled(text).into(), None),
    ("one curly quote", &[Json], |text| text.replacen('"', "“", 1).into(), Some("curly")),
    ("tabs", ALL, |text| format!("\t{}\t", text.replace(' ', "\t").replace('\n', "\n\t")).into(), None),
    ("hard spaces", ALL, |text| text.replace(' ', "\u{a0}").into(), None),
    ("CRLF", ALL, |text| format!("{text}\n").replace('\n', "\r\n").into(), None),
    ("CR", ALL, |text| format!("{text}\n").replace('\n', "\r").into(), None),
    ("byte-order mark", ALL, |text| format!("\u{feff}{text}").into(), None),
    ("UTF-16", ALL, |text| utf16(&format!("\u{feff}{text}\r\n"), u16::to_le_bytes), None),
    ("UTF-16 with no mark", ALL, |text| utf16(text, u16::to_be_bytes), Some("save as UTF-8")),
    (
        "UTF-32",
        ALL,
        |text| format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        Some("save as UTF-8"),
    ),
    ("rich text", &[Iss, Json, Link], |text| format!("{{\\rtf1\\ansi {text}}}").into(), Some("rich text")),
    ("upper case", &[Line, Rows], |text| text.replace('.', "X").into(), None),
    ("upper case", &[Iss], |text| text.to_uppercase().into(), Some("case-sensitive")),
    ("upper case", &[Json], |text| text.to_uppercase().into(), Some("lower case")),
    ("upper case", &[Link], |text| text.to_uppercase().into(), Some("all in upper case")),
    ("lower case", &[Link], |text| text.to_lowercase().into(), Some("all in lower case")),
    ("upper-case host", &[Link], |text| (text[..22].to_uppercase() + &text[22..]).into(), None),
    ("ellipses", &[Line], |text| text.replace("...", "…").into(), None),
    ("invisible characters", ALL, |text| wrapped(text, 7, "\u{200b}").into(), None),
    ("broken over lines", &[Line, Iss, Link], |text| wrapped(text, 35, " \r\n  ").into(), None),
    ("broken over narrow lines", &[Line, Link], |text| wrapped(text, 20, "\n").into(), None),
    ("broken by empty lines", &[Link], |text| wrapped(text, 62, "\n\n").into(), None),
    ("broken in a reply", &[Line, Link], |text| format!("> {}", wrapped(text, 62, "\n> ")).into(), None),
    ("in a reply", ALL, |text| format!("> {}\n>\n", text.replace('\n', "\n> ")).into(), None),
    ("in a code fence", ALL, |text| format!("```text\n{text}\n```\n").into(), None),
    ("in backticks", ALL, |text| format!("`{text}`").into(), None),
    ("in quotation marks", ALL, |text| format!("“{text}”\n").into(), None),
    ("in a sentence", &[Link], |text| format!("Try this: {text} and tell me.\nThanks").into(), None),
    ("in Markdown", &[Link], |text| format!("[My puzzle]({text})").into(), None),
    ("in a shortcut", &[Link], |text| format!("[InternetShortcut]\r\nURL={text}\r\n").into(), None),
];

/// Holds each habit against each sample of these kinds, as `reader` reads it.
fn try_habits<T: PartialEq + std::fmt::Debug>(kinds: &[Kind], reader: impl Fn(&str) -> Result<T, ReadError>) {
    for (kind, clean) in samples().into_iter().filter(|sample| kinds.contains(&sample.0)) {
        let expected = reader(&clean).unwrap();
        for (name, _, change, cause) in HABITS.iter().filter(|habit| habit.1.contains(&kind)) {
            match (decode(&change(&clean)).and_then(|text| reader(&text)), cause) {
                (Ok(found), None) => assert_eq!(found, expected, "{name}: {clean}"),
                (Err(error), Some(cause)) if format!("{error:?}").contains(cause) => {}
                (found, _) => panic!("{name}: {clean}\n{found:?}"),
            }
        }
    }
}

#[test]
fn puzzles() {
    try_habits(ALL, |text| read(text).into_iter().map(|reading| Ok(reading?.nine)).collect::<Result<Vec<_>, _>>());
}

#[test]
fn answers() {
    try_habits(&[Line, Rows], |text| read_grid(text, 9, 9, 1));
    assert_eq!(read_json("{“digits”:\u{a0}[1]}"), read_json(r#"{"digits": [1]}"#));
}

#[test]
fn json_keeps_the_hard_spaces_and_curly_quotes_of_its_own_strings() {
    assert_eq!(read_json("{\"a\": \"\\\"“b\u{a0}c”\"}"), Ok(json!({ "a": "\"“b\u{a0}c”" })));
}

#[test]
fn a_nine_file_loses_only_its_quoting() {
    assert_eq!(crate::nine("```nine\ngrid: 4x4\nsudoku()\n```\n"), "\ngrid: 4x4\nsudoku()\n\n");
    assert_eq!(crate::nine("> grid: 4x4\n>\n> sudoku()\n"), "grid: 4x4\n\nsudoku()\n");
}

#[test]
fn spaces_beside_plus_signs_were_line_breaks() {
    let links = (0..).map(|n| {
        fpuzzles::link(&fpuzzles::document(&format!(
            r#""title":"{n} ÿ\u7fff~{n}{}""#,
            char::from_u32(0x7000 + n).unwrap()
        )))
    });
    let link = links.take(1000).find(|link| link.contains('+')).unwrap();
    assert_eq!(crate::nine(&wrapped(&link, 40, " ")), crate::nine(&link));
}
