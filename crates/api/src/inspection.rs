//! `inspect`: what is wrong with a source, and all that it takes to show its puzzle.

use crate::description::{Description, describe};
use crate::document::{self, Document};
use crate::{Reply, aids};
use ninefold_core::{Diagnostic, Error, ErrorKind};
use ninefold_lang::{Drawing, Halt};
use ninefold_syntax::program::{Expr, ExprKind, StmtKind};
use ninefold_syntax::{Program, tooling};
use serde::Serialize;
use std::collections::HashSet;

/// With more clues than this that cannot be drawn, there is no picture.
const MOST_UNDRAWABLE: usize = 20;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Inspection {
    diagnostics: Vec<document::Diagnostic>,
    /// The source has `?`s. `puzzle` then shows its fixed clues, and only `generate` takes it.
    template: bool,
    /// Null if it cannot be drawn. It can stand beside errors, as when a beam has no detector yet, so that the grid
    /// stays editable; then, as with `picture_only`, its `layers` and `aids` are empty.
    puzzle: Option<Description>,
}

/// It never fails on a miswritten source.
pub(crate) fn inspect(document: &Document, picture_only: Option<bool>) -> Reply<Inspection> {
    let outline = tooling::outline(&document.source, &document.vocabulary());
    let (mut found, mut described) = (Vec::new(), None);
    if let Some(mut program) = noted(document.program(outline.is_template), &mut found)? {
        let compiles = picture_only != Some(true) && !outline.is_template;
        let puzzle = if compiles { noted(document.puzzle(), &mut found)? } else { None };
        match &puzzle {
            Some(puzzle) => found.extend_from_slice(puzzle.warnings()),
            None => found.extend(program.warnings.iter().map(|warning| placed(warning, &program))),
        }
        if let Some(drawing) = lenient_drawing(&mut program, &mut found) {
            let (scene, warnings) = ninefold_render::layout::lay_out(&program, &drawing.marks, None);
            found.extend(warnings.iter().map(|warning| placed(warning, &program)));
            let aids = noted(puzzle.as_deref().map_or(Ok(Vec::new()), aids::list), &mut found)?.unwrap_or_default();
            let layers = puzzle.as_ref().map_or(&[][..], |puzzle| &puzzle.compiled.layers);
            described = Some(describe(document, &outline, &program, layers, &drawing, scene, aids));
        }
    }
    let mut seen = HashSet::new();
    found.retain(|one| seen.insert(one.to_string()));
    let diagnostics = found.iter().map(|one| document.diagnostic(one)).collect();
    Ok(Inspection { diagnostics, template: outline.is_template, puzzle: described })
}

/// A fault in the source is a finding here, not a failure.
fn noted<T>(result: Result<T, Error>, found: &mut Vec<Diagnostic>) -> Reply<Option<T>> {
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
