//! Pictures of puzzles and their solutions.

#[cfg(feature = "print")]
mod print;
mod solution;

#[cfg(feature = "print")]
pub use print::Paper;
pub use solution::DrawnSolution;

use crate::{Diagnostic, Error, Puzzle, Solution};
use ninefold_lang::Drawing;
use ninefold_render::layout::{self, Answer};
use ninefold_render::scene::Scene;
use ninefold_syntax::Program;
use ninefold_syntax::program::{Mark, Shape};

/// A puzzle or its solution, as its rules draw it.
///
/// ```
/// # use ninefold_core as ninefold;
/// let puzzle = ninefold::Puzzle::parse("grid: 4x4\nsudoku()\nthermo([r1c1, r1c2, r2c2])")?;
/// let svg = puzzle.picture()?.svg();
/// assert!(svg.starts_with("<svg"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    scene: Scene,
    title: Option<String>,
    warnings: Vec<Diagnostic>,
    #[cfg(feature = "print")]
    page: print::Page,
}

impl Picture {
    /// The text of an SVG file, which needs no font.
    pub fn svg(&self) -> String {
        ninefold_render::svg::paint(&self.scene, self.title.as_deref())
    }

    /// What could not be drawn as it is written, such as a character that the font lacks.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl Puzzle {
    /// The puzzle as a player first sees it: with fog, if it has any.
    ///
    /// # Errors
    /// If one of its `draw` statements is miswritten.
    pub fn picture(&self) -> Result<Picture, Error> {
        let drawing = self.drawing(None)?;
        let mut picture = self.lay_out(&drawing, None);
        layout::cover_with_fog(&mut picture.scene, &self.program.grid, &drawing.marks);
        Ok(picture)
    }

    /// All that is drawn, fog or not. A solution must be one of this puzzle.
    pub(crate) fn scene(&self, solution: Option<&Solution>) -> Result<Scene, Error> {
        let answer = solution.map(|solution| self.to_draw(solution));
        Ok(layout::lay_out(&self.program, &self.drawing(solution)?.marks, answer.as_ref()).0)
    }

    /// The rules for players: the `rules` setting, or else the rules' own wordings.
    pub(crate) fn rules_text(&self) -> String {
        let marks = self.drawing(None).map(|drawing| drawing.marks).unwrap_or_default();
        rules_of(&self.program, &marks, self.unread())
    }

    pub(crate) fn drawing(&self, solution: Option<&Solution>) -> Result<Drawing, Error> {
        let drawing = match solution {
            Some(solution) => ninefold_lang::drawing_of(&self.program, &self.compiled.layers, &solution.answer),
            None => ninefold_lang::drawing(&self.program),
        };
        drawing.map_err(|halt| self.failed(halt))
    }

    fn lay_out(&self, drawing: &Drawing, answer: Option<&Answer>) -> Picture {
        let (scene, warnings) = layout::lay_out(&self.program, &drawing.marks, answer);
        let warning = |found| Diagnostic::of_language(found, &self.program.sources, self.imported);
        Picture {
            scene,
            title: self.program.title.clone(),
            warnings: warnings.iter().map(warning).collect(),
            #[cfg(feature = "print")]
            page: print::Page::new(self, answer.is_some()),
        }
    }
}

/// The `rules` setting, or else a paragraph for each rule, for unusual digits, for the wrap and for each unread rule.
pub fn rules_of(program: &Program, marks: &[Mark], unread: &[String]) -> String {
    if let Some(text) = &program.rules_text {
        return text.clone();
    }
    let (lowest, highest) = (program.grid.lowest, program.grid.highest);
    let is_usual = (lowest, highest) == (1, program.grid.part_size.0.max(program.grid.part_size.1).into());
    let [lowest, highest] = [lowest, highest].map(|digit| program.grid.symbol(digit));
    let digits = (!is_usual).then(|| format!("The digits run from {lowest} to {highest}."));
    let wrap = match (program.grid.wraps_horizontally, program.grid.wraps_vertically) {
        (false, false) => None,
        (true, false) => Some(("its dotted", "row")),
        (false, true) => Some(("its dotted", "column")),
        (true, true) => Some(("all its", "row or column")),
    };
    let wrap = wrap.map(|(which, line)| {
        format!("The grid wraps at {which} edges: the first and last cell of a {line} are neighbours.")
    });
    // The unread list would tell what lies under the fog.
    let has_fog = marks.iter().any(|mark| matches!(mark.shape, Shape::Fog | Shape::OutsideFog));
    let unread = if has_fog { &[] } else { unread };
    let wordings = ninefold_lang::Wordings::of(program);
    let paragraphs = wordings.printed().chain(digits.iter().chain(&wrap).chain(unread).map(String::as_str));
    paragraphs.collect::<Vec<_>>().join("\n\n")
}
