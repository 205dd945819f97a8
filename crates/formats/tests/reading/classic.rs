use crate::{nine, refused};
use ninefold_formats::{read, read_grid};

/// Its fifth row and its fifth column are empty, which several forms find hard.
pub const LINE: &str = "1..4..7...5...9..3..91...5.2..5..8.................2.43..6..9...7...2..5..23...78";

/// The grid with each row joined by `between`, and `blank` in its empty cells.
fn rows(blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = LINE.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn plain(blank: &str, between: &str) -> String {
    rows(blank, between).join("\n") + "\n"
}

fn boxed(blank: &str, bar: &str, border: &str) -> String {
    let framed = |row: &String| format!("{bar} {} {bar} {} {bar} {} {bar}\n", &row[..5], &row[6..11], &row[12..]);
    let bands = rows(blank, " ").chunks(3).map(|band| band.iter().map(framed).collect()).collect::<Vec<String>>();
    format!("{border}\n{}{border}\n", bands.join(&format!("{border}\n")))
}

fn each_row(blank: &str, between: &str, write: impl Fn(usize, &str) -> String) -> String {
    rows(blank, between).iter().enumerate().map(|(index, row)| write(index + 1, row) + "\n").collect()
}

#[test]
fn other_programs_files_read_as_the_clean_line() {
    let cells = |write: fn(char) -> String| Vec::from_iter(LINE.chars().map(write));
    let game = cells(|cell| if cell == '.' { "9|0|1|".into() } else { format!("{cell}|0|0|") }).concat();
    let progress = cells(|cell| if cell == '.' { "u9".into() } else { cell.into() });
    let progress = Vec::from_iter(progress.chunks(9).map(|row| row.join(" "))).join("\n").replacen("u9", "68", 3);
    let slots = |cell| ('1'..='9').map(|digit| if ['.', digit].contains(&cell) { digit } else { '.' }).collect();
    for form in [
        format!("[Puzzle]\n{}[State]\n{}", plain(".", ""), plain("9", "")),
        format!("<?xml version=\"1.0\"?>\n<opensudoku><game data=\"{}\"/></opensudoku>", LINE.replace('.', "0")),
        format!("<opensudoku><folder><game data=\"version: 2&#10;{game}\" /></folder></opensudoku>"),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", LINE.replace('.', "0")),
        progress,
    ] {
        assert_eq!(nine(&form), nine(LINE), "{form}");
    }
    let sukaku = read(&format!("{}\n", cells(slots).concat()).repeat(3));
    assert_eq!(Vec::from_iter(sukaku.into_iter().map(|reading| reading.unwrap().nine)), vec![nine(LINE); 3]);
    refused(&format!("https://www.sudokuwiki.org/SudokuX.htm?bd={LINE}"), "classic solver");
    refused(&format!("<opensudoku>{}", "<a>".repeat(100_000)), "holds no game");
    let sudocue = nine(&format!("#AA. Setter\n#DA small test\n#LEasy\n{}", plain(".", "")));
    assert!(sudocue.starts_with("title: \"A small test\"\nauthor: \"A. Setter\"\n"), "{sudocue}");
}

#[test]
fn candidates_and_two_character_cells() {
    let row = "| 138 4 123456789 | 123456789 123456789 123456789 | 123456789 123456789 123456789 |\n";
    let marks =
        nine(&format!(".---.---.---.\n{row}{}'---'---'---'", row.replace("138 4", "123456789 123456789").repeat(8)));
    assert!(marks.ends_with("givens({r1c2: 4})\npencil_marks({r1c1: [1, 3, 8]})\n"), "{marks}");
    // As long as the pencil marks of an 8x8.
    let large = nine(&format!("..0216{}", "..".repeat(253)));
    assert_eq!(large, "grid: 16x16\n\nsudoku()\ngivens({r1c2: 2, r1c3: 16})\n");
}

#[test]
fn every_form_reads_as_the_clean_line() {
    let clean = nine(LINE);
    assert!(clean.starts_with("grid: 9x9\n\nsudoku()\ngivens({\n  r1c1: 1, r1c4: 4, r1c7: 7, r2c2: 5,"), "{clean}");
    let mut forms = vec![
        format!("{LINE}\r\n"),
        format!("{LINE}:1:{}", "123456789".repeat(9)),
        format!("{},{LINE}", "123456789".repeat(9)),
        format!("17,\"{LINE}\",hard"),
        format!("  {LINE}  # 2.6"),
        format!("```\n{LINE}\n```"),
        format!("{}\n{}\n{}", &LINE[..27], &LINE[27..54], &LINE[54..]),
        rows(".", "").join(" "),
        rows("0", "").join("/"),
        rows("0", ",").join(","),
        rows("", ";").join(";"),
        rows("0", " ").join(" "),
        rows(".", "").join("\r"),
        rows(".", "").join("\n\n"),
        plain(" ", ""),
        plain(" ", " "),
        each_row(" ", "", |_, row| row.trim_end().to_owned()),
        boxed(".", "|", "+-------+-------+-------+"),
        boxed(" ", "|", "+-------+-------+-------+"),
        boxed("-", "|", "-------------------------"),
        boxed("0", "│", "├───────┼───────┼───────┤"),
        boxed(".", " ", ""),
        format!("sep=;\n{}", plain("", ";")),
        format!("2024\n{}", plain(".", "")),
        format!("A,B,C,D,E,F,G,H,I\n{}", plain("", ",")),
        format!("1;2;3;4;5;6;7;8;9\n{}", plain("", ";")),
        format!(",1,2,3,4,5,6,7,8,9\n{}", each_row("", ",", |number, row| format!("{number},{row}"))),
        format!("{},,,,,,,,\n", plain("", ",")),
        each_row("", ",", |_, row| format!("{row},")),
        each_row("", "\",\"", |_, row| format!("\"{row}\"")),
        each_row("0", ".0,", |_, row| format!("{row}.0")),
        each_row(" ", " | ", |_, row| format!("| {row} |")),
        format!("[{}]", each_row("0", ", ", |_, row| format!("[{row}],")).trim_end_matches([',', '\n'])),
    ];
    for blank in ["0", ".", "-", "_", "*", "x", "?"] {
        forms.extend([rows(blank, "").concat(), plain(blank, ""), plain(blank, " "), plain(blank, ", ")]);
    }
    forms.extend([" ", "o", "+"].map(|blank| LINE.replace('.', blank)));
    forms.extend([plain("", ","), plain("", ";"), plain("", "\t")]);
    for form in forms {
        assert_eq!(nine(&form), clean, "{form}");
    }
}

#[test]
fn a_title_above_the_grid_is_kept() {
    let titled = format!("title: \"Sunday puzzle no. 12\"\n{}", nine(LINE));
    for grid in [LINE.to_owned(), plain(".", ""), plain("0", " "), plain(" ", ""), boxed(".", "|", "-------")] {
        assert_eq!(nine(&format!("Sunday puzzle no. 12\n{grid}")), titled, "{grid}");
    }
    assert_eq!(nine(&format!("Sunday puzzle no. 12,,,,,,,,\n,,,,,,,,\n{}", plain("", ","))), titled);
    assert!(nine(&format!("https://example.org/daily\n{LINE}")).ends_with(&nine(LINE)));
}

#[test]
fn other_sizes() {
    assert_eq!(nine("1...\n..2.\n....\n...4"), nine("1.....2........4"));
    assert!(nine(&format!("6{}", ".".repeat(35))).starts_with("grid: 6x6\n"));
    let big = |first: &str, between: &str| {
        let row = |cells: usize| vec!["."; cells].join(between);
        nine(&format!("{first}{between}{}\n{}", row(14), (row(16) + "\n").repeat(15)))
    };
    for (first, between) in [("AP", ""), ("1G", ""), ("1 16", " "), ("1,16", ","), ("A P", " ")] {
        assert_eq!(big(first, between), "grid: 16x16\n\nsudoku()\ngivens({r1c1: 1, r1c2: 16})\n", "{first}");
    }
    assert!(
        nine(&format!("01F{}", ".".repeat(253)))
            .ends_with("digits: 0..15\n\nsudoku()\ngivens({r1c1: 0, r1c2: 1, r1c3: 15})\n")
    );
}

#[test]
fn a_completed_grid_is_not_a_jigsaw_layout() {
    assert!(nine("1234341221434321").contains("givens"));
    assert!(nine("1122112233443344").contains("jigsaw"));
}

#[test]
fn a_bad_line_of_a_list_gets_its_own_error() {
    let results =
        read(&format!("puzzle,level\n{LINE},1\n{},2\n\n{},3\n{LINE},4\n", &LINE[1..], LINE.replace('9', "o")));
    let outcome = |index: usize| results[index].as_ref().map(|reading| reading.line).map_err(|error| error.position);
    assert_eq!([0, 1, 2, 3].map(outcome), [Ok(Some(2)), Err(Some((3, 1))), Err(Some((5, 15))), Ok(Some(6))]);
    assert_eq!(results.len(), 4);
}

#[test]
fn lists_of_any_length_stay_lists() {
    for (grid, count) in [(LINE, 2), (LINE, 9), (LINE, 81), ("1.....2........4", 4), ("1.....2........4", 16)] {
        let results = read(&format!("{grid}\n").repeat(count));
        assert_eq!(Vec::from_iter(results.into_iter().map(|result| result.unwrap().nine)), vec![nine(grid); count]);
    }
    let results = read(&format!("Grid 01\n{0}Grid 02\n{0}\n{0}", plain("0", "")));
    assert_eq!(Vec::from_iter(results.into_iter().map(|result| result.unwrap().line)), [Some(2), Some(12), Some(22)]);
}

#[test]
fn a_line_may_be_broken_anywhere() {
    for place in [5, 9, 40] {
        assert_eq!(nine(&format!("{}\n{}", &LINE[..place], &LINE[place..])), nine(LINE), "{place}");
    }
}

#[test]
fn a_solution_never_stands_in_for_a_lost_puzzle() {
    let results = read(&format!("{LINE},{0}\nNaN,{0}\n", "123456789".repeat(9)));
    assert!(results[0].is_ok() && results[1].is_err());
}

#[test]
fn slips_are_named_with_their_place() {
    refused(&LINE[1..], "80 cells");
    refused(&LINE[..64], "r2c7 holds 9");
    refused(&rows(".", "")[1..].join("\n"), "8 rows of 9 cells");
    assert_eq!(refused(&plain(".", "").replace("2..5..8..", "2..5..8."), "8 cells").position, Some((4, 1)));
    assert_eq!(refused(&plain("0", "").replace("200500", "2O0500"), "`O`").position, Some((4, 2)));
    assert_eq!(refused(&plain("", ",").replace("2,,,5", "2,n/a,,5"), "`n`").position, Some((4, 3)));
    refused(&plain("", ",").replace("2,,,5", "2,,,15"), "r4c4 holds 15");
}

#[test]
fn answers() {
    let expected = Ok(vec![Some(1), None, Some(3), None, Some(2), Some(1)]);
    for text in ["1.3.21", "103\r\n021", "My answer\n1 . 3\n-----\n. 2 1", "1,,3\n,2,1", "│1 ·│3│\n│· 2│1│"]
    {
        assert_eq!(read_grid(text, 2, 3, 1), expected, "{text}");
    }
    assert_eq!(read_grid("0.", 1, 2, 0), Ok(vec![Some(0), None]));
    assert_eq!(read_grid("-1 12", 1, 2, -3), Ok(vec![Some(-1), Some(12)]));
    assert_eq!(read_grid(&boxed(" ", "|", "+---+"), 9, 9, 1), read_grid(LINE, 9, 9, 1));
    assert!(read_grid("12\n3123", 2, 3, 1).unwrap_err().message.contains("2 cells, not 3"));
    assert!(read_grid("12312", 2, 3, 1).unwrap_err().message.contains("5 cells, not 6"));
}
