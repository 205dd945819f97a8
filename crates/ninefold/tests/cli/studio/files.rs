//! Opening and saving files, and what a source may read.

use super::{Studio, assert_fails, result};
use crate::support::{CLASSIC, Folder, UNIQUE};
use serde_json::{Value, json};
use std::fs;

fn read(studio: &Studio) -> Value {
    let id = &result(studio.post("files", json!({ "op": "list" })))["files"][0]["id"];
    result(studio.post("files", json!({ "op": "read", "id": id })))
}

fn save(studio: &Studio, file: &Value, source: &str, force: bool) -> Value {
    let request = json!({ "op": "save", "id": file["id"], "stamp": file["stamp"], "source": source, "force": force });
    studio.post("files", request)
}

fn text(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn saving_keeps_line_ends_and_asks_before_it_overwrites_a_change() {
    let folder = Folder::with(&[("a.nine", "\u{feff}# é\r\nsudoku()\r\n")]);
    let studio = Studio::start(folder.path(), Some("a.nine"));
    let file = read(&studio);
    assert_eq!((&file["source"], &file["writable"]), (&json!("# é\nsudoku()\n"), &json!(true)));
    let saved = result(save(&studio, &file, "# è\nsudoku(\n", false));
    assert_eq!(text(&folder, "a.nine"), "\u{feff}# è\r\nsudoku(\r\n");
    assert_eq!(saved["stamp"], read(&studio)["stamp"]);

    fs::write(folder.path().join("a.nine"), "# theirs\n").unwrap();
    assert_fails(&save(&studio, &saved, UNIQUE, false), "conflict", "a.nine has changed on disk");
    assert_eq!(text(&folder, "a.nine"), "# theirs\n");
    result(save(&studio, &saved, UNIQUE, true));
    assert_eq!(text(&folder, "a.nine"), UNIQUE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_is_decoded_as_the_command_line_decodes_it() {
    let folder = Folder::with(&[("a.nine", "import \"b.nine\"\n")]);
    let studio = Studio::start(folder.path(), Some("a.nine"));
    let id = read(&studio)["id"].clone();
    let ways = |bytes: &[u8]| {
        ["a.nine", "b.nine"].iter().for_each(|name| fs::write(folder.path().join(name), bytes).unwrap());
        let base64 = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes);
        [("files", json!({ "op": "read", "id": id })), ("api", json!({ "op": "open", "base64": base64 }))]
            .map(|(route, request)| studio.post(route, request))
    };
    let text = "sudoku()\n# é\n";
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes));
    ways(&wide).into_iter().for_each(|reply| assert_eq!(result(reply)["source"], text));

    let cause = "line 2 is not UTF-8 text: save as UTF-8";
    let [opened, dropped] = ways(b"sudoku()\n# \xe9\n");
    assert_fails(&opened, "storage", cause);
    assert_eq!(dropped["error"]["message"], cause);
    let importing = studio.post("api", json!({ "op": "analyse", "source": "import \"b.nine\"", "file": id }));
    assert_fails(&importing, "bad_input", cause);
    folder.run("solve a.nine").exits(2).complains(cause);
}

#[test]
fn a_missing_file_starts_a_new_puzzle() {
    let folder = Folder::with(&[]);
    let studio = Studio::start(folder.path(), Some("new.nine"));
    let file = read(&studio);
    assert!(file["stamp"].is_null() && file["source"].as_str().unwrap().contains("sudoku()"));
    assert!(!folder.path().join("new.nine").exists());
    result(save(&studio, &file, UNIQUE, false));
    assert_eq!(text(&folder, "new.nine"), UNIQUE);
    assert_fails(&save(&studio, &file, "", false), "conflict", "has changed");
    folder.run("studio --no-open --port 0 nowhere/new.nine").exits(2).complains("no such folder");
    folder.run("studio --no-open --port 0 .").exits(2).complains("it is a folder");
}

#[test]
fn another_format_is_never_overwritten_and_save_as_makes_only_new_files() {
    let folder = Folder::with(&[("in/grid.txt", CLASSIC), ("in/old.nine", "# old")]);
    let studio = Studio::start(folder.path(), Some("in/grid.txt"));
    let file = read(&studio);
    assert_eq!((&file["format"], &file["writable"]), (&json!("classic"), &json!(false)));
    assert_fails(&save(&studio, &file, UNIQUE, true), "storage", "another tool's format");
    assert_fails(&save(&studio, &json!({ "id": "in/old.nine" }), UNIQUE, true), "bad_input", "not open");

    let save_as = |name: &str| studio.post("files", json!({ "op": "save_as", "name": name, "source": UNIQUE }));
    assert_fails(&save_as("old"), "conflict", "old.nine is already there");
    for name in ["../up", "/up", "a\\b", ".hidden", " "] {
        assert_fails(&save_as(name), "bad_input", "a file's name");
    }
    result(save(&studio, &result(save_as("mine")), "sudoku()", false));
    let texts = ["in/grid.txt", "in/old.nine", "in/mine.nine"].map(|name| text(&folder, name));
    assert_eq!(texts, [CLASSIC, "# old", "sudoku()"]);
}

#[test]
fn a_source_imports_only_what_lies_with_the_opened_file() {
    let folder = Folder::with(&[
        ("in/a.nine", "import \"../shared.nine\"\n"),
        ("in/mine.nine", "rule mine() { sudoku() }"),
        ("in/notes.txt", "secret"),
        ("shared.nine", "rule shared() { sudoku() }"),
        ("private.nine", "secret"),
    ]);
    let studio = Studio::start(folder.path(), Some("in/a.nine"));
    let id = read(&studio)["id"].clone();
    let run = |op: &str, source: &str, file: &Value| {
        studio.post("api", json!({ "op": op, "source": source, "file": file, "seed": 1 }))
    };
    let sound = "grid: 4x4\nimport \"../shared.nine\"\nimport \"mine.nine\"\nmine()\nshared()";
    assert_eq!(result(run("inspect", sound, &id))["diagnostics"], json!([]));
    assert_eq!(result(run("rules", sound, &id))["rules"][1]["name"], "mine");
    assert_fails(&run("analyse", sound, &Value::Null), "bad_input", "not read from a file");

    fs::write(folder.path().join("in/mine.nine"), "rule mine() { require false }").unwrap();
    assert_eq!(result(run("audit", sound, &id))["verdict"], "none");
    let absolute = folder.path().join("private.nine").display().to_string().replace('\\', "/");
    for path in ["notes.txt", "../private.nine", "../missing.nine", "x/../../private.nine", &absolute] {
        for op in ["analyse", "generate"] {
            assert_fails(&run(op, &format!("import \"{path}\""), &id), "bad_input", "reads only `.nine` files");
        }
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real/a.nine", "sudoku()")]);
    let (real, link) = (folder.path().join("real/a.nine"), folder.path().join("link.nine"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real/a.nine", &link).unwrap();
    let studio = Studio::start(folder.path(), Some("link.nine"));
    result(save(&studio, &read(&studio), UNIQUE, false));
    assert!(link.is_symlink());
    assert_eq!(
        (&*text(&folder, "real/a.nine"), real.metadata().unwrap().permissions().mode() & 0o777),
        (UNIQUE, 0o640)
    );
    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert_fails(&save(&studio, &read(&studio), "", true), "storage", "read-only");
}

/// A limit on the size of files makes a write fail part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_loses_nothing() {
    let folder = Folder::with(&[("a.nine", UNIQUE)]);
    let studio = Studio::limited(folder.path(), "trap '' XFSZ; ulimit -f 2", "a.nine");
    let large = "#".repeat(10_000);
    assert_fails(&save(&studio, &read(&studio), &large, false), "storage", "cannot save");
    assert_eq!((&*text(&folder, "a.nine"), fs::read_dir(folder.path()).unwrap().count()), (UNIQUE, 1));

    result(studio.post("store", json!({ "op": "put", "key": "draft", "value": "small", "seen": {} })));
    assert_fails(
        &studio.post("store", json!({ "op": "put", "key": "draft", "value": large, "seen": {} })),
        "storage",
        "cannot use",
    );
    assert_eq!(result(studio.post("store", json!({ "op": "get", "key": "draft" })))["value"], "small");
}
