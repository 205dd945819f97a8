//! Pictures that have been looked at. `INSTA_UPDATE=always` accepts a change, here and in docs/images.

use super::*;
use crate::support::kept_puzzle;
use ninefold::Rule;
use std::collections::BTreeSet;

fn digest(text: &str) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    format!("{:08x}", text.bytes().fold(2_166_136_261, mix))
}

/// The paint of a line of SVG.
fn look(line: &str) -> String {
    let names = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
    names.iter().flat_map(|name| attributes(line, name)).filter(|&value| value != "none").collect::<Vec<_>>().join(" ")
}

fn items(svg: &str) -> impl Iterator<Item = &str> {
    svg.lines().filter(|line| line.contains("<path"))
}

/// A line for each thing drawn: its text or a digest of its outline, its extent and its paint.
fn listing(picture: &Picture) -> String {
    let line = |item: &str| {
        let name = attributes(item, "aria-label").first().map_or(digest(item), |text| format!("{text:?}"));
        format!("{name} {:?} {}\n", extent(item).map(|at| at.round() as i32), look(item))
    };
    items(&picture.svg()).map(line).collect()
}

#[test]
fn clues_that_meet() {
    insta::assert_snapshot!("crowded", listing(&fixture("crowded").picture().unwrap()));
    insta::assert_snapshot!("wrapped", listing(&fixture("wrapped").picture().unwrap()));
    insta::assert_snapshot!("layers", listing(&solved(&fixture("layers"))));
}

#[test]
fn flagship_puzzles() {
    for name in ["pacman-6x6", "radiation-4x4", "tunnelling-4x4"] {
        let puzzle = Puzzle::open(kept_puzzle(&format!("{name}.nine"))).unwrap();
        let (picture, solution) = (listing(&puzzle.picture().unwrap()), listing(&solved(&puzzle)));
        insta::assert_snapshot!(name, format!("{picture}\nSolution\n{solution}"));
    }
}

/// A line for each rule: a digest of its example's picture, and the paints of its shapes other than the grid's.
#[test]
fn every_library_rule() {
    let plain = Puzzle::parse("sudoku()").unwrap().picture().unwrap().svg();
    let usual: BTreeSet<_> = items(&plain).map(look).collect();
    let line = |rule: &Rule| {
        let picture = Puzzle::parse(rule.example().unwrap()).unwrap().picture().unwrap();
        assert!(picture.warnings().is_empty() && picture.pdf_warning().is_none(), "{}", rule.name());
        let svg = picture.svg();
        let looks: BTreeSet<_> = items(&svg).filter(|item| item.starts_with("<path")).map(look).collect();
        let own: Vec<_> = looks.difference(&usual).map(|look| format!(" [{look}]")).collect();
        format!("{} {}{}\n", rule.name(), digest(&svg), own.concat())
    };
    insta::assert_snapshot!("library", Rule::all().iter().map(line).collect::<String>());
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    let (pacman, peaks) = (open("examples/pacman.nine"), open("examples/peaks.nine"));
    let pictures = [
        ("pacman", pacman.picture().unwrap()),
        ("pacman-solution", solved(&pacman)),
        ("peaks", peaks.picture().unwrap()),
    ];
    for (name, picture) in pictures {
        let path = root().join(format!("docs/images/{name}.svg"));
        if std::env::var_os("INSTA_UPDATE").is_some_and(|value| value == "always") {
            std::fs::write(&path, picture.svg()).unwrap();
        }
        let kept = std::fs::read_to_string(&path).unwrap();
        assert!(kept.lines().eq(picture.svg().lines()), "{name}.svg is out of date; INSTA_UPDATE=always renews it");
    }
}
