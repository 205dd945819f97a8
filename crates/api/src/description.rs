//! All that a page needs to show a puzzle. A cell is given by its name: "r1c9", or "NAME[3]" for an extra one.

use crate::aids::Aid;
use crate::document::{Document, own_files};
use crate::editing::Value;
use crate::layers::{Blanks, Layer};
use indexmap::{IndexMap, IndexSet};
use ninefold_core::internal::{rules_of, shortened};
use ninefold_lang::Drawing;
use ninefold_render::scene::Scene;
use ninefold_syntax::Program;
use ninefold_syntax::program::{Cell, Grid, Shape};
use ninefold_syntax::tooling::{self, Outline};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Description {
    /// A hash of the source that ignores comments and layout: the key for saved progress.
    key: String,
    title: Option<String>,
    author: Option<String>,
    /// The text for players. Line breaks part its paragraphs.
    rules: String,
    /// Those that the source has, as an edit would set them.
    settings: IndexMap<String, String>,
    height: u32,
    width: u32,
    /// The squares that have no cell. A list of digits has an entry for each all the same.
    holes: Vec<String>,
    /// What a cell may hold, ascending.
    digits: Vec<i64>,
    /// How players see each of those.
    symbols: Vec<String>,
    blanks: Blanks,
    wrap: Wrap,
    /// All but `digits`.
    layers: Vec<Layer>,
    /// Each is a layer too.
    extras: Vec<ExtraCells>,
    givens: IndexMap<String, i64>,
    /// The cells of the solution code, if there is one.
    code: Vec<String>,
    fog: Option<Fog>,
    /// Some of its rules were guessed from a drawing.
    inferred: bool,
    /// Rules that Ninefold does not know. No verdict, check or hint covers them.
    unread: Vec<String>,
    scene: Scene,
    clues: Vec<Clue>,
    /// Without their values.
    aids: Vec<Aid>,
    /// The source has a `solution` setting that checks some cell.
    stored_solution: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Wrap {
    horizontal: bool,
    vertical: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ExtraCells {
    name: String,
    height: u32,
    width: u32,
    cells: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Fog {
    lit: Vec<String>,
    /// With none, a right digit in a cell that is not given lights its 3×3.
    triggers: Vec<Trigger>,
    /// A square beyond the grid is listed once for each set of cells that lights it.
    outside: Vec<OutsideFog>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Trigger {
    when: Vec<String>,
    cells: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct OutsideFog {
    row: i64,
    column: i64,
    when: Vec<String>,
}

/// A statement at the top of the source.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Clue {
    index: usize,
    /// Null unless it is a plain call of a rule.
    rule: Option<String>,
    /// Its text, on one line and shortened.
    label: String,
    from: usize,
    to: usize,
    /// The cells, edges and corners that it names, in the order written. If it names none, or works some out, those that
    /// it draws on follow.
    cells: IndexSet<String>,
    /// By parameter. Those left to their defaults are absent.
    arguments: IndexMap<String, Value>,
}

pub(crate) fn describe(
    document: &Document,
    outline: &Outline,
    program: &Program,
    layers: &[ninefold_lang::Layer],
    drawing: &Drawing,
    scene: Scene,
    aids: Vec<Aid>,
) -> Description {
    let ninefold_formats::Reading { recognised, unread, .. } = ninefold_formats::nine(&document.source);
    let grid = &program.grid;
    let extras = grid.extras.iter().map(|group| ExtraCells {
        name: group.name.clone(),
        height: group.count.div_ceil(group.width),
        width: group.width,
        cells: (group.first.0..group.first.0 + group.count).map(|index| grid.name(Cell(index))).collect(),
    });
    let essence: String = own_files(program).iter().map(|file| tooling::essence(&file.1)).collect();
    Description {
        key: ninefold_formats::fingerprint(essence.as_bytes()),
        title: program.title.clone(),
        author: program.author.clone(),
        rules: rules_of(program, &drawing.marks, &unread),
        settings: outline.settings.iter().cloned().collect(),
        height: grid.height,
        width: grid.width,
        holes: grid.squares().filter(|&square| grid.is_hole(square)).map(|hole| grid.name(hole)).collect(),
        digits: (grid.lowest..=grid.highest).collect(),
        symbols: (grid.lowest..=grid.highest).map(|digit| grid.symbol(digit)).collect(),
        blanks: Blanks::new(grid, layers),
        wrap: Wrap { horizontal: grid.wraps_horizontally, vertical: grid.wraps_vertically },
        layers: layers.iter().skip(1).map(|layer| Layer::new(grid, layer)).collect(),
        extras: extras.collect(),
        givens: drawing.givens.iter().map(|&(cell, digit)| (grid.name(cell), digit)).collect(),
        code: names(grid, &program.code),
        fog: fog(grid, drawing),
        inferred: !recognised.is_empty(),
        unread,
        scene,
        clues: clues(document, program, drawing, outline),
        aids,
        stored_solution: program.solution.iter().flatten().any(Option::is_some),
    }
}

pub(crate) fn names<'a>(grid: &Grid, cells: impl IntoIterator<Item = &'a Cell>) -> Vec<String> {
    cells.into_iter().map(|&cell| grid.name(cell)).collect()
}

fn fog(grid: &Grid, drawing: &Drawing) -> Option<Fog> {
    let marks = |shape| drawing.marks.iter().filter(move |mark| mark.shape == shape);
    marks(Shape::Fog).chain(marks(Shape::OutsideFog)).next()?;
    let lit = match marks(Shape::Fog).next() {
        Some(_) => names(grid, marks(Shape::Fog).flat_map(|mark| &mark.cells)),
        None => names(grid, &Vec::from_iter(grid.cells())),
    };
    let triggers =
        marks(Shape::Reveal).map(|mark| Trigger { when: names(grid, &mark.cells), cells: names(grid, &mark.more) });
    let outside = marks(Shape::OutsideFog).map(|mark| OutsideFog {
        row: mark.point.1,
        column: mark.point.0,
        when: names(grid, &mark.cells),
    });
    Some(Fog { lit, triggers: triggers.collect(), outside: outside.collect() })
}

fn clues(document: &Document, program: &Program, drawing: &Drawing, outline: &Outline) -> Vec<Clue> {
    let mut drawn = vec![Vec::new(); program.clues.len()];
    drawing.marks.iter().for_each(|mark| drawn[mark.clue].extend(&mark.cells));
    let clues = program.clues.iter().zip(drawn).enumerate().map(|(index, (clue, drawn))| {
        let range = clue.stmt.span.start as usize..clue.stmt.span.end as usize;
        let written = outline.clues.binary_search_by_key(&range.start, |written| written.range.start);
        let written = written.ok().map(|position| &outline.clues[position]);
        let arguments = written.map_or(&[][..], |written| &written.arguments);
        let mut cells = IndexSet::from_iter(arguments.iter().flat_map(|argument| argument.1.cells()).map(String::from));
        if cells.is_empty() || arguments.iter().any(|argument| argument.1.is_computed()) {
            cells.extend(drawn.into_iter().map(|cell| program.grid.name(cell)));
        }
        let words = document.source[range.clone()].split_whitespace().take(40);
        Clue {
            index,
            rule: written.map(|written| written.rule.clone()),
            label: shortened(&Vec::from_iter(words).join(" ").replace("( ", "(").replace("{ ", "{")),
            from: document.offsets.units(range.start),
            to: document.offsets.units(range.end),
            cells,
            arguments: arguments.iter().map(|(name, value)| (name.clone(), Value::of(value))).collect(),
        }
    });
    clues.collect()
}
