//! `convert --to svg`, `png` and `pdf`.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};

fn bytes(run: &Run, field: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(run.json()[field].as_str().unwrap()).unwrap()
}

fn pdf(arguments: &str, input: &str) -> String {
    let run = run(&format!("convert - --to pdf --json{arguments}"), input).exits(0);
    String::from_utf8_lossy(&bytes(&run, "pdf")).into_owned()
}

#[test]
fn a_png_has_the_width_asked_for() {
    let png = bytes(&run("convert - --to png --width 64 --json", UNIQUE).exits(0), "png");
    assert_eq!((&png[..4], &png[16..24]), (&b"\x89PNG"[..], &[0, 0, 0, 64, 0, 0, 0, 64][..]));
}

#[test]
fn a_pdf_has_a_page_for_each_puzzle_and_the_solutions_at_the_back() {
    let list = format!("{CLASSIC}\n{CLASSIC}\n");
    assert!(pdf("", &list).contains("/Count 2\n"));
    let book = pdf(" --solution --paper letter", &list);
    assert!(book.starts_with("%PDF") && book.contains("/Count 3\n") && book.contains("/MediaBox [0 0 612 792]"));
}

#[test]
fn long_rules_flow_on_to_further_pages() {
    let text = format!("title: \"Long\"\nrules: \"{}\"\n{UNIQUE}", "Digits do not repeat. ".repeat(250));
    let pages = pdf("", &text);
    assert!(pages.contains("/Count 2\n") && pages.contains("/Title (Long)") && pages.contains("/ToUnicode"));
    run("convert - --to pdf --json", format!("author: \"数\"\n{UNIQUE}")).exits(0).complains("U+6570");
}

#[test]
fn a_solution_that_is_not_the_only_one_says_so() {
    assert!(run("convert - --to svg --solution", UNIQUE).exits(0).err.is_empty());
    run("convert - --to svg --solution", EMPTY).exits(1).says("One of several solutions").complains("several");
    let broken = format!("{EMPTY}givens({{r1c1: 1, r1c2: 1}})");
    assert_eq!(run("convert - --to svg --solution", &broken).exits(1).complains("no solution to draw").out, "");
    assert_eq!(run("convert - --to svg --solution --json", &broken).exits(1).json()["verdict"], "none");
}

#[test]
fn unread_rules_are_never_passed_over() {
    let unread = "# unread: A secret rule.\n";
    run("convert - --to svg --solution", format!("{unread}{UNIQUE}"))
        .says("only the rules that")
        .complains("were read");
    let stored = format!("{unread}solution: \"{UNIQUE_DIGITS}\"\n{EMPTY}");
    let line = run("convert - --to svg --solution --json", stored).exits(0).complains("stored solution").json();
    assert!(line["verdict"].is_null());
    assert!(super::attributes(line["svg"].as_str().unwrap(), "aria-label").concat().contains(UNIQUE_DIGITS));
}

#[test]
fn a_file_is_written_whole_or_not_at_all() {
    let folder = Folder::with(&[("good.nine", UNIQUE), ("bad.nine", "sudoko()"), ("out", "old")]);
    let written = || std::fs::read(folder.command("").get_current_dir().unwrap().join("out")).unwrap();
    folder.run("convert good.nine bad.nine --to pdf -o out").exits(2).complains("sudoko");
    assert_eq!(written(), b"old");
    assert_eq!(folder.run("convert good.nine --to svg -o out --json").exits(0).json()["output"], "out");
    assert_eq!(written(), folder.run("convert good.nine --to svg").out.as_bytes());
    folder.run("convert good.nine --to svg -o ./good.nine").exits(2).complains("would be lost");
    folder.run("convert good.nine --to svg -o nowhere/out").exits(2).complains("cannot write nowhere/out");
}

#[test]
fn options_that_do_not_fit_are_refused() {
    run("convert - --to nine --solution", UNIQUE).exits(2).complains("--solution means nothing");
    run("convert - --to svg --paper a4", UNIQUE).exits(2).complains("--paper means nothing");
    run("convert a b --to svg", "").exits(2).complains("holds one");
}
