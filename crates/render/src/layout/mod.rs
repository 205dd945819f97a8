//! From what the rules draw to a scene. Layout knows shapes and no rule: its job is to keep apart whatever clues
//! happen to meet.

mod answer;
mod cages;
mod canvas;
mod contour;
mod coordinates;
mod digits;
mod emblems;
mod fog;
pub mod frame;
mod free;
mod grid;
mod joints;
mod lanes;
mod lines;
mod outside;
mod rings;
mod routes;
mod space;
mod style;
mod text;

pub use answer::{Answer, Layer};
pub use fog::cover_with_fog;

use crate::font;
use crate::scene::Scene;
use canvas::Canvas;
use ninefold_syntax::program::{Mark, Shape, Spot, StmtKind};
use ninefold_syntax::{Diagnostic, Program};

/// As an outline, each character takes about a kilobyte.
const MOST_CHARACTERS: usize = 100_000;

/// The picture of a puzzle, or of an answer to it, and warnings of what cannot be drawn as it is written.
pub fn lay_out(program: &Program, marks: &[Mark], answer: Option<&Answer>) -> (Scene, Vec<Diagnostic>) {
    use Shape::*;
    let canvas = &mut Canvas::new(program, marks);
    let mut marks = by_statement(program, marks);
    check_texts(canvas, &mut marks);
    let of = |shapes: &[Shape]| marks.iter().filter(|mark| shapes.contains(&mark.shape)).collect::<Vec<_>>();
    let is_in_a_cell = |mark: &&Mark| matches!(mark.cells[..], [place] if program.grid.spot(place) == Spot::Cell);
    let placed = |shapes: &[Shape]| of(shapes).into_iter().partition::<Vec<_>, _>(is_in_a_cell);

    // Each step takes the room that it needs in its cells, so what cannot move goes first.
    grid::draw(canvas, &of(&[Border]), of(&[PlainGrid]).is_empty());
    grid::tints_and_walls(canvas, &of(&[Tint, Edge]));
    let digits = digits::claim(canvas, &of(&[DigitText]), answer.map_or(&[], |answer| &answer.digits));
    joints::draw(canvas, &placed(&[Circle, Square, Diamond, Text, Icon, Arrow]).1);
    let mut rims = lines::pills(canvas, &of(&[Line, ArrowLine]));
    rings::draw(canvas, &placed(&[Circle, Square, Diamond]).0, &mut rims);
    lines::draw(canvas, &of(&[Line, ArrowLine]), &rims);
    lines::pointers(canvas, &placed(&[Arrow]).0, &rims);
    let (fitted, movable): (Vec<_>, _) = placed(&[Icon, Text]).0.into_iter().partition(|mark| emblems::is_fitted(mark));
    emblems::draw_fitted(canvas, &fitted);
    free::draw(canvas, &of(&[Figure, Caption]));
    let notes = answer.map(|answer| answer::draw(canvas, answer)).unwrap_or_default();
    cages::draw(canvas, &of(&[Outline, CornerText]));
    answer.inspect(|answer| answer::numbers(canvas, answer));
    emblems::draw(canvas, &movable, &rims);
    outside::draw(canvas, &of(&[OutsideText]));
    digits::draw(canvas, &digits);
    let (mut scene, warnings) = canvas.finish(&notes);
    if answer.is_none() {
        fog::make_room(&mut scene, &marks);
    }
    (scene, warnings)
}

/// What one clue draws stays together. Each shape of a `draw a, b` at the top of a file is a clue of its own, so here
/// they all count as the first.
fn by_statement(program: &Program, marks: &[Mark]) -> Vec<Mark> {
    let mut firsts = vec![0];
    for (index, pair) in program.clues.windows(2).enumerate() {
        let (a, b) = (&pair[0].stmt, &pair[1].stmt);
        let between = program.sources[a.span.file.0 as usize].text.get(a.span.end as usize..b.span.start as usize);
        let goes_on =
            matches!(a.kind, StmtKind::Draw { .. }) && between.is_some_and(|text| text.trim_start().starts_with(','));
        firsts.push(if goes_on { firsts[index] } else { index + 1 });
    }
    marks.iter().map(|mark| Mark { clue: firsts[mark.clue], ..mark.clone() }).collect()
}

/// Warns of missing glyphs, and leaves out the texts for which there is no allowance.
fn check_texts(canvas: &mut Canvas, marks: &mut [Mark]) {
    let mut characters = 0;
    for mark in marks.iter_mut().filter(|mark| !matches!(mark.shape, Shape::Icon | Shape::Figure)) {
        characters += mark.text.chars().count();
        if characters > MOST_CHARACTERS && !mark.text.is_empty() {
            let warning =
                format!("a picture has at most {MOST_CHARACTERS} characters, so this text and later ones are left out");
            canvas.warn(mark, warning, "put long texts in the `rules` setting");
            mark.text.clear();
        } else if let Some(warning) = lack_of_glyphs(&mark.text) {
            canvas.warn(mark, warning, "use another character, or draw it as an `icon`");
        }
    }
}

/// A warning, if the font lacks some of the text's characters.
pub fn lack_of_glyphs(text: &str) -> Option<String> {
    const MOST_LISTED: usize = 8;
    let missing = font::missing(text);
    let name = |&character: &char| format!("{character} (U+{:04X})", u32::from(character));
    let mut names: Vec<_> = missing.iter().take(MOST_LISTED).map(name).collect();
    names.extend((missing.len() > MOST_LISTED).then(|| format!("{} more", missing.len() - MOST_LISTED)));
    (!names.is_empty())
        .then(|| format!("the font of pictures lacks {}, so PNG and PDF show a box instead", names.join(", ")))
}
