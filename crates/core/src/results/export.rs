//! What an export gives.

use crate::Diagnostic;

/// A puzzle in another tool's format.
///
/// ```
/// # use ninefold_core as ninefold;
/// use ninefold::{ExportFormat, Options, Puzzle};
///
/// let puzzle = Puzzle::parse("grid: 4x4\nsudoku()\nthermo([r1c1, r1c2])")?;
/// let export = puzzle.export(ExportFormat::Iss, &Options::new())?;
/// assert_eq!(export.text(), ".Shape~4x4\n.Thermo~R1C1~R1C2\n");
/// assert!(export.omitted().is_empty());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Export {
    pub(crate) file: String,
    pub(crate) text: String,
    pub(crate) omitted: Vec<String>,
    /// Whether it states as rules what was only inferred.
    pub(crate) states_guesses: bool,
}

impl Export {
    /// The link or the text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What the format cannot say, and why. No rule is added or changed: the digits of every solution still fit.
    pub fn omitted(&self) -> &[String] {
        &self.omitted
    }

    /// The same, as a warning for each, and one if the export states rules that were only inferred.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let omissions =
            self.omitted.iter().map(|omitted| Diagnostic::warning(format!("the export leaves out {omitted}")));
        let guesses = self.states_guesses.then(|| {
            Diagnostic::warning("the export states rules that were only inferred from a drawing and its text")
                .with_hint("`convert --to nine` lists them, to be checked")
        });
        omissions.chain(guesses).map(|warning| warning.in_file(&self.file)).collect()
    }
}
