//! Pictures as PNG and PDF.

use super::Picture;
use crate::{Diagnostic, Error, Puzzle};
use ninefold_render::{layout, pdf, png};

/// The size of a PDF's pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

/// What a printed page shows beside the picture and its title.
#[derive(Clone, Debug)]
pub(super) struct Page {
    file: String,
    author: Option<String>,
    rules: String,
    is_solution: bool,
}

impl Page {
    pub(super) fn new(puzzle: &Puzzle, is_solution: bool) -> Self {
        let rules = puzzle.rules_text();
        Self { file: puzzle.name().into(), author: puzzle.program.author.clone(), rules, is_solution }
    }
}

impl Picture {
    /// The bytes of a PNG file of this width in pixels, or else of 1,200 or more along its longer side. No side is
    /// longer than 8,000.
    ///
    /// # Errors
    /// If its shapes together cover more than a thousand million pixels.
    pub fn png(&self, width: Option<u32>) -> Result<Vec<u8>, Error> {
        png::paint(&self.scene, width).ok_or_else(|| {
            let error = Diagnostic::error("the shapes of a PNG can cover at most 1,000,000,000 pixels together");
            error.with_hint("make it narrower, or use SVG or PDF").in_file(&self.page.file).into()
        })
    }

    /// The bytes of a PDF file. Each puzzle has a page with its title, author and rules. Solutions go at the back, and
    /// are numbered in the order in which they are given, as the puzzles are.
    pub fn pdf(pictures: &[Picture], paper: Paper) -> Vec<u8> {
        let (solutions, puzzles): (Vec<_>, Vec<_>) = pictures.iter().partition(|picture| picture.page.is_solution);
        let [puzzles, solutions] = [puzzles, solutions].map(|all| all.into_iter().map(Self::entry).collect::<Vec<_>>());
        let points = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        pdf::paint(&puzzles, &solutions, points)
    }

    /// A warning, if the title, author or rules on its page of a PDF have characters that the font lacks.
    pub fn pdf_warning(&self) -> Option<Diagnostic> {
        let pdf::Entry { title, author, rules, .. } = self.entry();
        let lack = layout::lack_of_glyphs(&[title.unwrap_or_default(), author.unwrap_or_default(), rules].concat())?;
        Some(Diagnostic::warning(format!("in the title, author or rules, {lack}")).in_file(&self.page.file))
    }

    fn entry(&self) -> pdf::Entry<'_> {
        let Page { author, rules, .. } = &self.page;
        pdf::Entry { title: self.title.as_deref(), author: author.as_deref(), rules, scene: &self.scene }
    }
}
