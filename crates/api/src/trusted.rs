//! In Play the stored solution wins: a clue that it breaks is taken to be misread, and has no say.

use crate::document::Document;
use crate::offsets::Offsets;
use crate::{Failure, Reply};
use ninefold_core::Puzzle;
use ninefold_core::internal::play::{Digits, may_be_misread, misread_lines};
use serde_json::Value;
use std::sync::Arc;

/// A puzzle without the clues that rule out its solution, and an answer as far as it concerns that puzzle.
pub(crate) struct Trusted {
    /// Each of its clues is on the line that it has in the whole source.
    pub puzzle: Arc<Puzzle>,
    pub answer: Value,
}

impl Trusted {
    /// Without `searches`, only the clues go that could complain of the solution. With it, so do any from which a
    /// deduction could go against it.
    pub fn new(document: &Document, solution: Option<&Digits>, mut answer: Value, searches: bool) -> Reply<Self> {
        let whole = document.puzzle()?;
        let Some(solution) = solution else { return Ok(Self { puzzle: whole, answer }) };
        let (mut puzzle, mut source, options) = (whole.clone(), document.source.clone(), document.options());
        while let Some(lines) = misread_lines(&puzzle, solution, searches.then_some(&options))? {
            if lines.is_empty() {
                return Err(Failure::bad_input("the rules as read do not fit the stored solution"));
            }
            source = without_lines(&puzzle, &source, &lines);
            puzzle = Document::of_source(source.clone(), document.host.clone()).puzzle()?;
        }
        // A layer goes with the clues that find it.
        let has = |puzzle: &Puzzle, name: &str| puzzle.layers().any(|layer| layer == name);
        if let Some(layers) = answer.get_mut("layers").and_then(Value::as_object_mut) {
            layers.retain(|name, _| has(&puzzle, name) || !has(&whole, name));
        }
        let steps = answer.get_mut("steps").and_then(Value::as_array_mut).into_iter().flatten();
        for changes in
            steps.filter_map(Value::as_object_mut).flat_map(|step| step.values_mut()).filter_map(Value::as_array_mut)
        {
            changes.retain(|change| change["layer"].as_str().is_none_or(|name| has(&puzzle, name)));
        }
        if let Some(digits) = answer.get_mut("digits").and_then(Value::as_array_mut).filter(|_| may_be_misread(&whole))
        {
            // A cell that the solution leaves out may hold what the rules as read know nothing of, such as two digits.
            digits.iter_mut().zip(solution).filter(|pair| pair.1.is_none()).for_each(|pair| *pair.0 = Value::Null);
        }
        Ok(Self { puzzle, answer })
    }
}

/// The source with the clues that start on these lines taken out, but for their line ends.
fn without_lines(puzzle: &Puzzle, source: &str, lines: &[u32]) -> String {
    let (mut rest, offsets) = (source.to_owned(), Offsets::new(source));
    for clue in &puzzle.program.clues {
        let line = offsets.line(clue.stmt.span.start as usize);
        if lines.contains(&line) {
            let range = offsets.line_start(line)..clue.stmt.span.end as usize;
            let blank =
                source[range.clone()].bytes().map(|byte| if b"\r\n".contains(&byte) { byte as char } else { ' ' });
            rest.replace_range(range, &String::from_iter(blank));
        }
    }
    rest
}
