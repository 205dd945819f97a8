//! Reading with the evaluator as the judge of what an import guesses.

use ninefold_formats::{ReadError, Reading};
use ninefold_syntax::NoImports;

/// The puzzles in a text, in any format.
pub(crate) fn read(text: &str) -> Vec<Result<Reading, ReadError>> {
    ninefold_formats::read_tested(text, Some(&holds))
}

fn holds(nine: &str, digits: &[Option<i64>]) -> bool {
    let Ok(program) = ninefold_syntax::load("<guess>", nine, &NoImports) else { return false };
    ninefold_lang::evaluate_digits(&program, digits).is_ok_and(|judgement| judgement.broken.is_empty())
}
