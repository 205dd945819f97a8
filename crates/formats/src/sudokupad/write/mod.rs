//! A SudokuPad link: the picture, the rules text, what the app can check, and the `.nine` source.

mod shapes;

use super::own;
use crate::json::without_nulls;
use crate::lists::has_repeats;
use crate::lz;
use crate::writing::{Arguments, Canvas, Clues, Solution, Source, Written, disjoint_groups};
use ninefold_render::scene::{Depth, Figure, Item, Scene};
use ninefold_syntax::program::{Cell, Claim, Grid, Shape};
use serde_json::{Value as Json, json};

const LARGE_DIGITS: &str = "Digits above 9 are written as letters: A is 10, B is 11, and so on. \
    To type them, switch on the letter tool in the settings.";
const LETTERS: &str = "To type letters, switch on the letter tool in the settings.";

/// The link. `layers` are those beside the digits, and `nine` is the source, with no `import`.
pub fn write(
    source: &Source,
    scene: &Scene,
    givens: &[(Cell, i64)],
    solution: &Solution,
    layers: &[&str],
    nine: &str,
) -> Written {
    let clues = &Clues::new(source);
    let (grid, mut omitted) = (clues.grid, Vec::new());
    let symbol = |digit| symbol(grid, digit);
    let signs = Vec::from_iter(clues.digits().map(symbol));
    let has_symbols = !signs.contains(&None) && !has_repeats(&signs);
    let written = |digit: i64| symbol(digit).filter(|_| has_symbols).map_or(grid.symbol(digit), String::from);
    let mut cells = vec![json!({}); grid.area() as usize];
    for &(cell, digit) in givens.iter().filter(|given| clues.is_on_grid(given.0)) {
        cells[cell.index()] = json!({ "value": written(digit) });
    }

    // The app would rule the holes too.
    let has_own_lines = source.marks(Shape::PlainGrid).next().is_some() || !grid.is_rectangle();
    let regions = clues.main_regions();
    let is_whole = regions.iter().map(Vec::len).sum::<usize>() == cells.len();
    // The app draws a solid border around each of its regions.
    let shows_regions = is_whole && !clues.wraps() && !has_own_lines && region_clues(source).count() == 1;
    let canvas = Canvas::around_fog(clues);
    let places = |cells: &[Cell]| canvas.places(cells);
    let unseen = regions.iter().filter(|_| !shows_regions).cloned().chain(further_houses(clues));
    let unseen = unseen.filter(|cells| cells.iter().all(|&cell| clues.is_on_grid(cell)));
    let cages =
        unseen.map(|cells| json!({ "cells": places(&cells), "hidden": true, "unique": true, "type": "rowcol" }));

    let is_given = |x: f64, y: f64| {
        grid.cell((y / 100.0).floor() as i64 + 1, (x / 100.0).floor() as i64 + 1)
            .is_some_and(|cell| cells[cell.index()] != json!({}))
    };
    let is_the_apps = |item: &&Item| match item.figure {
        Figure::Text { x, y, .. } => item.depth == Depth::Digit && is_given(x, y),
        Figure::Path { .. } if item.depth != Depth::Grid || !grid.is_rectangle() => false,
        Figure::Path { .. } => match item.clue {
            Some(clue) => shows_regions && region_clues(source).any(|other| other == clue),
            None => shapes::is_grid_line(item, grid) && (shows_regions || shapes::is_thin(item)),
        },
    };
    let (lines, overlays) = shapes::of(scene.items.iter().filter(|item| !is_the_apps(item)), canvas.place((0, 0)));

    let unless_empty = |list: Vec<Json>| Some(list).filter(|list| !list.is_empty());
    let mut document = without_nulls(json!({
        "cells": canvas.filled(|cell| cell.map_or(json!({}), |cell| cells[cell.index()].clone())),
        "regions": shows_regions.then(|| Vec::from_iter(regions.iter().map(|region| places(region)))),
        "cages": unless_empty(cages.collect()),
        "lines": unless_empty(lines),
        "overlays": unless_empty(overlays),
        "triggereffect": unless_empty(canvas.triggers()),
        "foglight": canvas.lit(),
    }));

    let mut metadata = about(clues, has_symbols);
    match solution {
        Ok(_) if !has_symbols => omitted.push("the solution check: SudokuPad has no sign for some digits".into()),
        Ok(digits) => {
            let sign = |cell: Cell| match digits.get(cell.index()).copied().flatten() {
                Some(digit) if digit == grid.blank() => '.',
                digit => digit.and_then(symbol).unwrap_or('?'),
            };
            let signs = canvas.filled(|cell| cell.map_or('.', sign)).concat();
            metadata["solution"] = String::from_iter(signs).to_lowercase().into();
        }
        Err(why) => omitted.push(format!("the solution check: {why}")),
    }
    omitted
        .extend(layers.iter().map(|layer| format!("the check of `{layer}`: SudokuPad checks only the grid's digits")));
    document["metadata"] = metadata;
    let drawing = own::fingerprint(&document);
    // The app keeps a player's progress under the id.
    document["id"] = format!("ninefold_{drawing}").into();
    document["metadata"]["ninefold"] = json!({ "version": own::VERSION, "source": nine, "drawing": drawing });
    let settings = if has_own_lines { "?setting-nogrid=1" } else { "" };
    // Web servers collapse a `//` in a path.
    let path = lz::compress(&document).replace("//", "/%2F");
    Written { text: format!("https://sudokupad.app/scl{path}{settings}"), omitted }
}

/// The one character that stands for a digit.
fn symbol(grid: &Grid, digit: i64) -> Option<char> {
    let symbol = match grid.symbols[..] {
        [] => char::from_digit(digit.try_into().ok()?, 36),
        _ => grid.symbol(digit).parse().ok().filter(char::is_ascii_alphanumeric),
    };
    symbol.map(|symbol| symbol.to_ascii_uppercase())
}

/// The clues that draw the borders of regions.
fn region_clues<'a>(source: &'a Source) -> impl Iterator<Item = usize> + 'a {
    let has_boxes = source.program.grid.box_size.is_some();
    let draws_regions = move |claims: &[Claim]| match claims {
        [Claim::Call(call)] => {
            call.built_in && call.drawn && (call.rule == "jigsaw" || (call.rule == "sudoku" && has_boxes))
        }
        _ => false,
    };
    source.calls.clues.iter().enumerate().filter(move |(_, claims)| draws_regions(claims)).map(|(clue, _)| clue)
}

/// The other groups in which the app can point out repeats. Under fog that would give them away.
fn further_houses(clues: &Clues) -> Vec<Vec<Cell>> {
    let cages = ["cage", "extra_region", "no_repeats"].into_iter().flat_map(|rule| clues.every(rule));
    let cages = cages.map(|call| call.cells("cells")).filter(|cells| cells.len() > 1 && !clues.source.has_fog());
    let diagonals = clues.every("diagonal").flat_map(|call| clues.diagonals(call));
    let disjoint = clues.every("disjoint_groups").flat_map(|call| disjoint_groups(call.groups("regions")));
    // The app's own rows and columns run across the whole board.
    let has_own_lines = clues.grid.parts.len() > 1 && clues.has("rows_and_columns");
    let lines = [clues.rows(), clues.columns()].concat().into_iter().filter(|_| has_own_lines);
    cages.chain(diagonals).chain(disjoint).chain(lines).collect()
}

fn about(clues: &Clues, has_symbols: bool) -> Json {
    let typing = match clues.grid {
        Grid { symbols, .. } if has_symbols && !symbols.is_empty() => LETTERS,
        Grid { highest: 10.., .. } if has_symbols => LARGE_DIGITS,
        _ => "",
    };
    let rules = [clues.source.rules_text, typing].join("\n\n");
    // Without these flags, the app would guess from the rules text.
    without_nulls(json!({
        "source": "Ninefold",
        "rules": rules.trim(),
        "antiknight": clues.has("anti_knight"),
        "antiking": clues.has("anti_king"),
        "norowcol": !clues.has("rows_and_columns") || clues.grid.parts.len() > 1,
        "title": clues.source.program.title,
        "author": clues.source.program.author,
    }))
}
