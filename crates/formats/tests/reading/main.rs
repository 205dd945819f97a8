//! What each format reads as. That the result has the right solutions is tested with the whole program.

mod classic;
mod fpuzzles;
mod iss;
mod sudokumaker;
mod sudokupad;
mod typed;

use ninefold_formats::{Decoder, Format, ReadError, Reading, decode, is_link, read};

fn only(text: &str) -> Result<Reading, ReadError> {
    let mut results = read(text);
    assert_eq!(results.len(), 1, "{text}\n{results:?}");
    results.remove(0)
}

#[track_caller]
fn nine(text: &str) -> String {
    only(text).unwrap_or_else(|error| panic!("{text}\n{error:?}")).nine
}

#[track_caller]
fn refused(text: &str, cause: &str) -> ReadError {
    let error = only(text).expect_err(text);
    assert!(error.message.contains(cause), "{text}\n{error:?}");
    error
}

#[test]
fn nine_files_come_back_unchanged_even_if_broken() {
    let broken = ["sudoku(", "grid: 99x", "title: \"open", "require", "let x =", "Grid: 9x9", "digits: 1..", "sudoku"];
    for text in broken.into_iter().chain(["# https://example.org/?q=.A\r\nsudoku()\r\n", "rule a() {\n}\n"]) {
        let reading = only(text).unwrap();
        assert_eq!((reading.nine.as_str(), reading.format), (text, Format::Nine));
    }
}

#[test]
fn a_nine_file_keeps_its_unread_rules_until_their_lines_go() {
    let unread = |text: &str| only(text).unwrap().unread;
    assert_eq!(unread("sudoku()\r\n  # unread: the red line \r\n#unread: fog\n# unread:\n"), ["the red line", "fog"]);
    assert!(unread("sudoku()\n# - a list\n# nothing is unread: good\n").is_empty());
}

#[test]
fn other_text_is_refused() {
    refused(" \n", "empty");
    refused("Dear Anna,\nhere it is.", "not a puzzle in a known format");
    refused("https://sudokupad.app/etg05f8sm8", "short link");
    refused("https://f-puzzles.com/?id=abcdefg", "short link");
    refused("https://sudokupad.app/sclN4IglgJiBcIC4CcCuBTEBfIA", "no `cells`");
    refused("https://example.org/puzzle", "example.org");
}

#[test]
fn links_are_told_from_paths() {
    assert!(["https://example.org", "www.f-puzzles.com/?load=N4I", "sudokupad.app/abc"].map(is_link) == [true; 3]);
    assert!(["puzzle.nine", "-", "http.txt", "saved/sudokupad.app", "sudokupad.app"].map(is_link) == [false; 5]);
}

#[test]
fn text_is_utf_8_or_has_a_byte_order_mark() {
    let text = "title: \"Café – 1\"";
    let utf16 =
        |mark: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(format!("{mark}{text}").encode_utf16().flat_map(bytes));
    let marked = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16("\u{feff}", order));
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes()].into_iter().chain(marked) {
        assert_eq!(decode(&bytes).as_deref(), Ok(text));
        let (mut decoder, mut pieces) = (Decoder::default(), String::new());
        bytes.iter().for_each(|&byte| decoder.push(&[byte], false, &mut pieces).unwrap());
        assert_eq!(pieces, text);
    }
    for (bytes, line) in [
        (&b"title: \"Caf\xe9 \x96 1\""[..], 1),
        (b"# \xef\xbf\xbd\r\n\r# \xff\n", 3),
        (b"\n# \xc3", 2),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1),
        (b"\xff\xfe\n\0b", 2),
        (&utf16("", u16::to_le_bytes), 1),
    ] {
        let error = decode(bytes).unwrap_err();
        assert_eq!(error.message, format!("line {line} is not UTF-8 text: save as UTF-8"));
    }
}

#[test]
fn damaged_input_never_panics() {
    let samples = [
        ".Shape~4x4~0-4.Var~A~x~2x3.Or.Cage~5~R1C1~VA2.Replicate~F.Quad~R1C1~2.End.End.XSum~R1~3~4.Doppelganger"
            .to_owned(),
        ".Shape~2x3~3~Raw.NFA~QO_ToA~_~R1C1~-~R1C2.Regex~MS4qW14xXQ~R1C1.Pair~Oj~~R1C1~R2C1.Sum~0_=_2~R1C1".to_owned(),
        ".Shape~4x4.ChaosConstruction.ChaosArrow~R1C1~1~CC1~CC2~-~CC1.Jigsaw~0001201122312333.Windoku".to_owned(),
        "Title\n,A,B,C,D\n1,1,,,\n2,,2,,\n3,,,,4\n4,3,,,\n".to_owned(),
        "+---+---+\n|1  |   |\n|   |2  |\n+---+---+\n|  3|   |\n|   |  4|\n+---+---+".to_owned(),
        format!("{0}:1:x\n{0}\n", classic::LINE),
        fpuzzles::document(
            r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"]]}],"xsum":[{"cell":"R0C1","value":3}]"#,
        ),
        fpuzzles::link(&fpuzzles::document(r#""regionsumline":[{"lines":[["R1C1","R1C3","R1C1"]]}]"#)),
    ];
    let noise: Vec<char> = "0019.~-_,;|x \n\t\"=<é─RCA".chars().collect();
    let mut random = fastrand::Rng::with_seed(7);
    for sample in samples.iter().cycle().take(8000) {
        let mut text: Vec<char> = sample.chars().collect();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=text.len());
            let end = text.len().min(start + [0, 1, 1, 5, 500][random.usize(..5)]);
            text.splice(start..end, random.choice(&noise).copied().filter(|_| random.bool()));
        }
        let text = String::from_iter(text);
        assert!(!read(&text).is_empty(), "{text}");
        assert!(ninefold_formats::read_grid(&text, 4, 4, 1).iter().all(|grid| grid.len() == 16), "{text}");
    }
}
