//! `inspect`: what is wrong with a source, and all that it takes to show its puzzle.

use super::document::{Document, own_files};
use super::editing::value_json;
use super::{Failure, Reply, fields, fingerprint};
use crate::diagnostic::shortened;
use crate::{Diagnostic, Error, ErrorKind, Puzzle};
use ninefold_lang::{Drawing, Halt, Layer, LayerKind};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Cell, Expr, ExprKind, Grid, Shape, StmtKind};
use ninefold_syntax::tooling::{self, Outline};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::HashSet;

/// With more clues than this that cannot be drawn, there is no picture.
const MOST_UNDRAWABLE: usize = 20;

pub(super) fn inspect(document: &Document, request: &Value) -> Reply {
    #[derive(Deserialize)]
    struct Fields {
        picture_only: Option<bool>,
    }
    let picture_only = fields::<Fields>(request)?.picture_only == Some(true);
    let outline = tooling::outline(document.source, &document.vocabulary());
    let mut found = Vec::new();
    let mut described = Value::Null;
    if let Some(program) = noted(document.program(outline.is_template), &mut found)? {
        let compiles = !picture_only && !outline.is_template;
        let puzzle = if compiles { noted(document.puzzle(), &mut found)? } else { None };
        match &puzzle {
            Some(puzzle) => found.extend_from_slice(puzzle.warnings()),
            None => found.extend(program.warnings.iter().map(|warning| placed(warning, &program))),
        }
        described = describe(document, program, puzzle.as_deref(), &outline, &mut found)?.unwrap_or_default();
    }
    let mut seen = HashSet::new();
    found.retain(|one| seen.insert(one.to_string()));
    let diagnostics: Vec<_> = found.iter().map(|one| document.diagnostic(one)).collect();
    Ok(json!({ "diagnostics": diagnostics, "template": outline.is_template, "puzzle": described }))
}

/// A fault in the source is a finding here, not a failure.
fn noted<T>(result: Result<T, Error>, found: &mut Vec<Diagnostic>) -> Result<Option<T>, Failure> {
    match result {
        Err(error) if error.kind() == ErrorKind::BadInput => {
            found.extend_from_slice(error.diagnostics());
            Ok(None)
        }
        other => Ok(Some(other?)),
    }
}

fn placed(found: &ninefold_syntax::Diagnostic, program: &Program) -> Diagnostic {
    Diagnostic::of_language(found, &program.sources, false)
}

/// Draws the program, and takes out of it each clue that cannot be drawn.
fn lenient_drawing(program: &mut Program, found: &mut Vec<Diagnostic>) -> Option<Drawing> {
    for _ in 0..=MOST_UNDRAWABLE {
        let mistake = match ninefold_lang::drawing(program) {
            Ok(drawing) => return Some(drawing),
            Err(Halt::Mistake(mistake)) => mistake,
            Err(Halt::Stopped) => return None,
        };
        found.push(placed(&mistake, program));
        let places = [Some(mistake.span), mistake.related.as_ref().map(|related| related.0)];
        let stmt = program.clues.iter_mut().map(|clue| &mut clue.stmt).find(|stmt| {
            let (whole, mut places) = (stmt.span, places.iter().flatten());
            matches!(stmt.kind, StmtKind::Call { .. } | StmtKind::Draw { .. })
                && places.any(|at| at.file == whole.file && (whole.start..whole.end).contains(&at.start))
        })?;
        let test = Expr { kind: ExprKind::Bool(false), span: stmt.span };
        stmt.kind = StmtKind::If { test, then: Vec::new(), otherwise: Vec::new() };
    }
    None
}

fn describe(
    document: &Document,
    mut program: Program,
    puzzle: Option<&Puzzle>,
    outline: &Outline,
    found: &mut Vec<Diagnostic>,
) -> Result<Option<Value>, Failure> {
    let Some(drawing) = lenient_drawing(&mut program, found) else { return Ok(None) };
    let (scene, warnings) = ninefold_render::layout::lay_out(&program, &drawing.marks, None);
    found.extend(warnings.iter().map(|warning| placed(warning, &program)));
    let ninefold_formats::Reading { recognised, unread, .. } = ninefold_formats::nine(document.source);
    let aids = puzzle.map(|puzzle| noted(puzzle.aid_list(), found)).transpose()?.flatten().unwrap_or_default();
    let grid = &program.grid;
    let layers = puzzle.map_or(&[][..], |puzzle| &puzzle.compiled.layers[1..]);
    let extras = grid.extras.iter().map(|group| {
        let cells = Vec::from_iter((group.first.0..group.first.0 + group.count).map(Cell));
        let height = group.count.div_ceil(group.width);
        json!({ "name": group.name, "height": height, "width": group.width, "cells": names(grid, &cells) })
    });
    let essence: String = own_files(&program).iter().map(|file| tooling::essence(&file.1)).collect();
    // What is unread may lie under the fog, so it then stays out of the rules text.
    let fog = fog(grid, &drawing);
    Ok(Some(json!({
        "key": fingerprint(essence.as_bytes()),
        "title": program.title,
        "author": program.author,
        "rules": crate::picture::rules_of(&program, if fog.is_some() { &[] } else { &unread }),
        "settings": outline.settings.iter().map(|(name, value)| (name.clone(), json!(value))).collect::<Map<_, _>>(),
        "height": grid.height,
        "width": grid.width,
        "box": grid.box_size,
        "digits": Vec::from_iter(grid.lowest..=grid.highest),
        "wrap": { "horizontal": grid.wraps_horizontally, "vertical": grid.wraps_vertically },
        "layers": layers.iter().map(|one| layer(grid, one)).collect::<Value>(),
        "extras": extras.collect::<Value>(),
        "givens": drawing.givens.iter().map(|&(cell, digit)| (grid.name(cell), json!(digit))).collect::<Map<_, _>>(),
        "code": names(grid, &program.code),
        "fog": fog,
        "inferred": !recognised.is_empty(),
        "unread": unread,
        "scene": scene,
        "clues": clues(document, &program, &drawing, outline),
        "aids": aids,
        "stored_solution": program.solution.iter().flatten().any(Option::is_some),
    })))
}

pub(super) fn names<'a>(grid: &Grid, cells: impl IntoIterator<Item = &'a Cell>) -> Value {
    cells.into_iter().map(|&cell| grid.name(cell)).collect()
}

fn layer(grid: &Grid, layer: &Layer) -> Value {
    let ends = |cells: &[Cell]| names(grid, if cells.len() == grid.area() as usize { &[] } else { cells });
    let mut object = match &layer.kind {
        LayerKind::Digits { .. } => json!({ "kind": "extra" }),
        LayerKind::Shading => json!({ "kind": "shading" }),
        LayerKind::Path { from, to } => json!({ "kind": "path", "from": ends(from), "to": ends(to) }),
        LayerKind::Loop => json!({ "kind": "loop" }),
        LayerKind::Regions { .. } => json!({ "kind": "regions" }),
        LayerKind::Number(values) => json!({ "kind": "number", "values": values }),
        LayerKind::Numbers(values) => json!({ "kind": "numbers", "values": values }),
    };
    object["name"] = json!(layer.name);
    object
}

fn fog(grid: &Grid, drawing: &Drawing) -> Option<Value> {
    let marks = |shape| drawing.marks.iter().filter(move |mark| mark.shape == shape);
    marks(Shape::Fog).chain(marks(Shape::OutsideFog)).next()?;
    let triggers =
        marks(Shape::Reveal).map(|mark| json!({ "when": names(grid, &mark.cells), "cells": names(grid, &mark.more) }));
    let lit = names(grid, marks(Shape::Fog).flat_map(|mark| &mark.cells));
    let lit = if marks(Shape::Fog).next().is_some() { lit } else { names(grid, &Vec::from_iter(grid.cells())) };
    let outside = marks(Shape::OutsideFog)
        .map(|mark| json!({ "row": mark.point.1, "column": mark.point.0, "when": names(grid, &mark.cells) }));
    Some(json!({ "lit": lit, "triggers": triggers.collect::<Value>(), "outside": outside.collect::<Value>() }))
}

fn clues(document: &Document, program: &Program, drawing: &Drawing, outline: &Outline) -> Value {
    let mut drawn = vec![Vec::new(); program.clues.len()];
    drawing.marks.iter().for_each(|mark| drawn[mark.clue].extend(&mark.cells));
    let clues = program.clues.iter().zip(drawn).enumerate().map(|(index, (clue, drawn))| {
        let range = clue.stmt.span.start as usize..clue.stmt.span.end as usize;
        let written = outline.clues.binary_search_by_key(&range.start, |written| written.range.start);
        let written = written.ok().map(|position| &outline.clues[position]);
        let arguments = written.map_or(&[][..], |written| &written.arguments);
        let mut cells: Vec<_> = arguments.iter().flat_map(|argument| argument.1.cells()).map(str::to_owned).collect();
        if cells.is_empty() {
            cells.extend(drawn.into_iter().map(|cell| program.grid.name(cell)));
        }
        let mut seen = HashSet::new();
        cells.retain(|cell| seen.insert(cell.clone()));
        let words = document.source[range.clone()].split_whitespace().take(40);
        json!({
            "index": index,
            "rule": written.map(|written| &written.rule),
            "label": shortened(&Vec::from_iter(words).join(" ").replace("( ", "(").replace("{ ", "{")),
            "from": document.offsets.units(range.start),
            "to": document.offsets.units(range.end),
            "cells": cells,
            "arguments": arguments.iter().map(|(name, value)| (name.clone(), value_json(value))).collect::<Map<_, _>>(),
        })
    });
    clues.collect()
}
