//! Exports keep the solutions, or say what they leave out.

use crate::support::*;
use ninefold::{Export, ExportFormat, Input, Options, Puzzle, Rule, Verdict};
use serde_json::{Value, json};

const BY_NAME: [ExportFormat; 2] = [ExportFormat::Iss, ExportFormat::FPuzzles];

fn parse(text: &str) -> Puzzle {
    Puzzle::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn export(text: &str, format: ExportFormat) -> Export {
    parse(text).export(format, &Options::new().threads(1)).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn count(text: &str) -> u64 {
    parse(text).count(&Options::new().threads(1)).unwrap().count()
}

fn rules_lost(export: &Export) -> Vec<&String> {
    export.omitted().iter().filter(|omitted| !omitted.starts_with("the fog")).collect()
}

/// The JSON in a SudokuPad link.
fn document(export: &Export) -> Value {
    let link = export.text().split('?').next().unwrap();
    let payload = link.strip_prefix("https://sudokupad.app/scl").unwrap().replace("%2F", "/");
    serde_json::from_str(&String::from_utf16(&lz_str::decompress_from_base64(&payload).unwrap()).unwrap()).unwrap()
}

#[test]
fn every_example_keeps_its_solution_or_names_what_is_lost() {
    let (options, mut whole) = (Options::new().threads(1).verdict_only(), [0; 2]);
    for (name, example) in Rule::all().iter().filter_map(|rule| Some((rule.name(), rule.example()?))) {
        let puzzle = parse(example);
        for (format, whole) in BY_NAME.into_iter().zip(&mut whole) {
            let Ok(export) = puzzle.export(format, &options) else { continue };
            let copy = parse(export.text());
            if rules_lost(&export).is_empty() {
                assert_eq!(copy.unread(), [""; 0], "{name} {format:?}");
                let solved = copy.solve(&options).unwrap();
                assert_eq!(solved.verdict(), Verdict::Unique, "{name} {format:?}");
                // An example has one solution, so any that it accepts is that one.
                let digits = json!({ "digits": solved.solutions()[0].digits() }).to_string();
                assert_eq!(puzzle.check(&digits, &options).unwrap().ok(), Some(true), "{name} {format:?}");
                *whole += 1;
            } else {
                assert!(rules_lost(&export).iter().all(|lost| copy.unread().contains(lost)), "{name} {format:?}");
            }
        }
    }
    assert!(whole[0] >= 80 && whole[1] >= 40, "{whole:?}");
}

#[test]
fn whole_solution_sets_are_kept() {
    for case in include_str!("exports.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (said_by, clues) = case.split_once(' ').unwrap();
        let text = format!("grid: 4x4\n{}\n", clues.trim().replace("; ", "\n"));
        let solutions = count(&text);
        for (format, letter) in BY_NAME.into_iter().zip(['i', 'f']) {
            let Ok(export) = parse(&text).export(format, &Options::new()) else {
                assert!(!said_by.contains(letter), "{case}");
                continue;
            };
            assert_eq!(export.omitted().is_empty(), said_by.contains(letter), "{case}\n{format:?} {export:?}");
            let copy = Input::from_text("copy", export.text()).remove(0).unwrap().as_nine().to_owned();
            if export.omitted().is_empty() {
                assert_eq!(count(&copy), solutions, "{case}\n{copy}");
            }
            let is_digits_only = parse(&text).layers().count() == 1;
            for solution in parse(&text).solve(&Options::new()).unwrap().solutions().iter().filter(|_| is_digits_only) {
                let digits = json!({ "digits": solution.digits() }).to_string();
                assert_eq!(parse(&copy).check(&digits, &Options::new()).unwrap().ok(), Some(true), "{case}\n{copy}");
            }
        }
    }
}

#[test]
fn the_rules_text_names_unusual_digits() {
    let rules = |text| document(&export(text, ExportFormat::SudokuPad))["metadata"]["rules"].to_string();
    assert!(rules("grid: 4x4\ndigits: 0..3\nsudoku()").contains("The digits run from 0 to 3."));
    assert!(!rules("grid: 4x4\nsudoku()").contains("The digits run"));
}

#[test]
fn a_link_has_holes_blank_cells_and_letters() {
    let twin = "grid: 4x4 at r1c1, r3c3\nsudoku()\ngivens({r1c2: 1, r2c2: 4, r4c3: 3, r5c5: 1, r6c3: 4})";
    let link = export(twin, ExportFormat::SudokuPad);
    let board = document(&link);
    assert_eq!(board["metadata"]["solution"], "2143..3421..431243123421..2314..4132");
    // Seven boxes, and the rows and columns of both grids in place of the app's own.
    assert_eq!((board["cages"].as_array().unwrap().len(), &board["metadata"]["norowcol"]), (23, &json!(true)));
    assert!(link.text().ends_with("?setting-nogrid=1") && link.omitted().is_empty());

    let gaps = "grid: 2x3\ndigits: A..B\nblank_cells([r1c3, r2c1])\nrows_and_columns()\ngivens({r1c1: A})";
    let board = document(&export(gaps, ExportFormat::SudokuPad));
    assert_eq!((&board["metadata"]["solution"], &board["cells"][0][0]["value"]), (&json!("ab..ab"), &json!("A")));
    assert!(board["metadata"]["rules"].as_str().unwrap().contains("letter tool"));
}

#[test]
fn the_program_names_what_it_leaves_out() {
    let puzzle = format!("{EMPTY}rule thermo(line: [Cell]) {{ require digit(line[1]) == 4 }}\nthermo([r1c1, r1c2])\n");
    let lost = "the puzzle's own rule `thermo`: ISS has no such rule";
    let text = run("convert - --to iss", &puzzle).exits(0).complains(lost).out;
    assert!(!text.contains(".Thermo"), "{text}");
    run("solve -", text).says("unread").says(lost);
    assert_eq!(run("convert - --to iss --json", &puzzle).exits(0).json()["omitted"], json!([lost]));
    assert_eq!(run("convert - --to fpuzzles --json", UNIQUE).exits(0).json()["omitted"], json!([]));
    run("convert - --to fpuzzles", "grid: 4x6\nsudoku()").exits(2).complains("square").complains("SudokuPad");
    run("convert - --to iss", "grid: 20x20\nsudoku()").exits(2).complains("at most 16");
}

#[test]
fn our_own_link_loses_nothing_but_comments() {
    let source = std::fs::read_to_string(example("pacman.nine")).unwrap();
    let export = export(&source, ExportFormat::SudokuPad);
    let public = source.split_inclusive('\n').filter(|line| !line.starts_with("# "));
    assert_eq!(Input::from_text("link", export.text()).remove(0).unwrap().as_nine(), public.collect::<String>());
    let document = document(&export);
    assert!(document["metadata"]["solution"].as_str().unwrap().starts_with("587126943139457862"));
    assert!(document["metadata"]["rules"].as_str().unwrap().contains("ghost"));
    assert_eq!((&document["cells"][0][8], &document["regions"]), (&json!({"value": "3"}), &Value::Null));
    assert!(export.text().len() < 12_000, "{}", export.text().len());
}

#[test]
fn a_link_carries_its_imports_with_their_meanings() {
    let folder = Folder::with(&[
        (
            "a.nine",
            "import \"deep.nine\"\nlet least = 2\n## Big.\nrule big(at: Cell) { require digit(at) > least\nodd(at) }\nlet spare = 1\n",
        ),
        (
            "b.nine",
            "grid: 6x6\nlet least = 1\nrule middling(at: Cell) { require (least) < digit(at) < most }\nlet most = 4\nodd(r1c1)\n",
        ),
        ("deep.nine", "rule unused() { }\n"),
        (
            "puzzle.nine",
            &format!(
                "import \"a.nine\"\nimport \"b.nine\"\n{EMPTY}rule odd(at: Cell) {{ even(at) }}\nbig(r1c1)\nmiddling(r2c3)\nodd(r4c4)\n"
            ),
        ),
    ]);
    let link = folder.run("convert puzzle.nine --to sudokupad").exits(0).out;
    let counted = folder.run("count puzzle.nine --json").json()["count"].clone();
    assert!(counted.as_u64() > Some(0) && run("count - --json", &link).json()["count"] == counted);
    let nine = run("convert - --to nine", &link).says("## Big.\nrule big").out;
    assert!(!["import", "spare", "unused", "6x6"].iter().any(|word| nine.contains(word)), "{nine}");
}

#[test]
fn no_export_carries_a_private_comment() {
    let own = "# SECRET\nimport \"a.nine\"\ngrid: 4x4 # SECRET\nsudoku()\n## SECRET\nbig(r1c1)\n\
        for c in [r2c2] { # SECRET\n  require digit(c) > 1\n}\n# unread: a ghost\n# recognised: boxes\n";
    let imported = "# unread: SECRET\n## Big.\nrule big(at: Cell) {\n  require digit(at) > 2 # SECRET\n}\n";
    let folder = Folder::with(&[("p.nine", own), ("a.nine", imported), ("site/page.html", "\"NINEFOLD_PUZZLE\"")]);
    for format in ["sudokupad", "fpuzzles", "iss", "html --site site"] {
        let text = folder.run(&format!("convert p.nine --to {format}")).exits(0).out;
        let payload = text.split_once("/scl").or(text.split_once("?load=")).map(|link| link.1.replace("%2F", "/"));
        let unpack = |payload: String| String::from_utf16(&lz_str::decompress_from_base64(payload.trim()).unwrap());
        let content = payload.map_or(Ok(text), unpack).unwrap();
        assert!(!content.contains("SEC") && content.contains("a ghost"), "{format}: {content}");
    }
    let link = folder.run("convert p.nine --to sudokupad").out;
    let copy = Input::from_text("link", &link).remove(0).unwrap();
    assert_eq!((copy.unread(), copy.recognised()), (&["a ghost".to_owned()][..], &["boxes".to_owned()][..]));
    assert!(copy.as_nine().contains("## Big.\nrule big"), "{}", copy.as_nine());
}

#[test]
fn only_a_proved_or_stored_solution_is_checked() {
    let stored = format!("solution: \"{UNIQUE_DIGITS}\"\n");
    for (text, expected) in [
        (UNIQUE.to_owned(), Ok(UNIQUE_DIGITS)),
        (format!("solution: \"{}\"\n{UNIQUE}", "1".repeat(16)), Ok(UNIQUE_DIGITS)),
        (format!("{stored}{EMPTY}# unread: a secret\n"), Ok(UNIQUE_DIGITS)),
        (EMPTY.to_owned(), Err("several solutions")),
        (format!("{UNIQUE}even(r1c1)\n"), Err("no solution")),
        (format!("{UNIQUE}# unread: a secret\n"), Err("unread")),
        (format!("{stored}{EMPTY}even(r1c1)\n"), Err("breaks a rule")),
        ("grid: 1x1\ndigits: -1..0\ngivens({r1c1: -1})".to_owned(), Err("no sign")),
        ("grid: 1x3\ndigits: 0..11\ngivens({r1c1: 0, r1c2: 11, r1c3: 9})".to_owned(), Ok("0b9")),
    ] {
        let export = export(&text, ExportFormat::SudokuPad);
        assert_eq!(document(&export)["metadata"]["solution"].as_str(), expected.ok(), "{text}");
        assert_eq!(export.omitted().len(), usize::from(expected.is_err()), "{export:?}");
        assert!(expected.err().is_none_or(|cause| export.omitted()[0].contains(cause)), "{export:?}");
    }
}

#[test]
fn an_export_that_carries_one_of_several_solutions_says_so() {
    let stored = format!("solution: \"{UNIQUE_DIGITS}\"\n");
    let (several, one) = (format!("{stored}{EMPTY}"), format!("{stored}{UNIQUE}"));
    let folder = Folder::with(&[("several", &several), ("one", &one), ("site/page.html", "\"NINEFOLD_PUZZLE\"")]);
    for format in ["sudokupad", "fpuzzles", "html --site site"] {
        let line = folder.run(&format!("convert several --json --to {format}")).complains("several solutions").json();
        assert_eq!(line["omitted"], json!(["any solution but the stored one: the puzzle has several solutions"]));
        assert_eq!(folder.run(&format!("convert one --to {format}")).exits(0).err, "");
    }
}

#[test]
fn no_export_searches_for_ever() {
    let start = |format| std::thread::spawn(move || run(&format!("convert - --threads 1 --to {format}"), endless()));
    let [link, picture] = ["sudokupad", "svg --solution"].map(start).map(|thread| thread.join().unwrap());
    link.exits(0).says("sudokupad.app").complains("the search ended before");
    picture.exits(3).complains("out of time");
}

#[test]
fn an_f_puzzles_link_is_plain_base_64() {
    let link = |number| export(&format!("title: \"{number} \u{7fff}\u{ffff}\"\n{EMPTY}"), ExportFormat::FPuzzles);
    let payloads = Vec::from_iter((0..20).map(|number| link(number).text().split_once('=').unwrap().1.to_owned()));
    assert!(payloads.iter().any(|payload| payload.contains("//")));
    assert!(payloads.iter().all(|payload| !payload.contains('%') && payload.len() % 4 == 0), "{payloads:?}");
}

#[test]
fn fog_is_exported() {
    let text = format!("{UNIQUE}fog([r1c1])\nfog_trigger([r1c2], [r4c3, r4c4])\n");
    let document = document(&export(&text, ExportFormat::SudokuPad));
    assert_eq!(
        (&document["foglight"], &document["triggereffect"][0]["effect"]["cells"]),
        (&json!([[0, 0]]), &json!("r4c3r4c4"))
    );
    assert_eq!(document["regions"].as_array().unwrap().len(), 4);
    run("convert - --to nine", export(&text, ExportFormat::FPuzzles).text())
        .says("fog([r1c1])\nfog_trigger([r1c2], [r4c3, r4c4])");
    assert_eq!(export(&text, ExportFormat::Iss).omitted(), ["the fog: ISS has none"]);
}

#[test]
fn fog_outside_the_grid_gets_a_border_of_cells() {
    let text =
        format!("{UNIQUE}fog([r1c1])\ndraw outside_fog(0, 2, [r1c2]), caption(150, -50, \"7\")\n# unread: a 7\n");
    let document = document(&export(&format!("solution: \"{UNIQUE_DIGITS}\"\n{text}"), ExportFormat::SudokuPad));
    assert_eq!(document["metadata"]["solution"], format!("....{UNIQUE_DIGITS}"));
    assert_eq!(
        (&document["foglight"], &document["cells"][1][0]),
        (&json!([[1, 0], [0, 0], [0, 2], [0, 3]]), &json!({"value": "1"}))
    );
    let last = document["triggereffect"].as_array().unwrap().last().unwrap();
    assert_eq!((&last["trigger"]["cell"], &last["effect"]["cells"]), (&json!("r2c2"), &json!("r1c2")));
    assert!((0.0..1.0).contains(&document["overlays"][0]["center"][0].as_f64().unwrap()));
    assert!(!document["metadata"]["rules"].as_str().unwrap().contains("a 7"));
    assert!(export(&text, ExportFormat::FPuzzles).omitted().iter().any(|lost| lost.contains("fog outside")));
}

#[test]
fn an_automaton_on_region_labels_is_read_if_it_only_compares_them() {
    let unread = |moves: &str| {
        let machine = format!("grid: 2x2\nrows_and_columns()\nstate_machine([r1c1, r1c2], [0], [3], {moves})");
        let text = export(&machine, ExportFormat::Iss).text().replace("R1C", "CC") + ".ChaosConstruction";
        Input::from_text("test", &text).remove(0).unwrap().unread().len()
    };
    assert_eq!(["[[0, 1, 1], [0, 2, 2], [1, 3, 1], [2, 3, 2]]", "[[0, 1, 1], [1, 3, 1]]"].map(unread), [0, 1]);
}

#[test]
fn the_known_faults_of_iss_are_kept_out_of_its_way() {
    let iss = |text: &str| export(text, ExportFormat::Iss).text().to_owned();
    assert_eq!(
        iss("sudoku()\nsame_digits([[r1c1, r1c2], [r4c4, r5c7], [r8c8, r9c9]])").matches(".SameValues~2").count(),
        2
    );
    assert!(iss("grid: 2x3\ndigits: 1..4\nsudoku()\nsum_cage([r1c1, r2c1, r1c3], 7)").contains("~Raw"));
    assert!(iss("sudoku()\nregex_line([r1c1], \"(12+)?\")").contains(".NFA~"));
}
