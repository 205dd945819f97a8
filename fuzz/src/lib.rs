//! What must hold for any input: each stage ends with a result or a message, and what one makes the next accepts.

pub mod json;
mod program;

use libfuzzer_sys::Corpus;
use ninefold_formats::{Format, decode, read_tested};
use ninefold_syntax::NoImports;
use std::hash::{DefaultHasher, Hash, Hasher};

pub use program::run;

/// Compiling costs far more than reading, so only one import in so many is taken that far.
const COMPILED_IMPORTS: u64 = 8;
/// The puzzles of a list that are loaded.
const FIRST_FEW: usize = 2;

/// Reads a file. An input that has strayed into another format than `wanted` is left to that format's target.
pub fn import(bytes: &[u8], wanted: Format) -> Corpus {
    let Ok(text) = decode(bytes) else { return Corpus::Keep };
    let readings = read_tested(&text, Some(&holds));
    assert!(!readings.is_empty(), "neither a puzzle nor a message");
    for error in readings.iter().filter_map(|reading| reading.as_ref().err()) {
        assert!(!error.message.is_empty() && error.message.len() < 2000, "not a sentence: {}", error.message);
    }
    for reading in readings.iter().flatten().take(FIRST_FEW) {
        if reading.format != wanted {
            return Corpus::Reject;
        }
        let program = ninefold_syntax::load("import.nine", &reading.nine, &NoImports)
            .unwrap_or_else(|failure| panic!("an import does not load: {failure}\n{}", reading.nine));
        if one_in(COMPILED_IMPORTS, &reading.nine) {
            run(&program);
        }
    }
    Corpus::Keep
}

/// The judge of an import's guesses, as in the program.
fn holds(nine: &str, digits: &[Option<i64>]) -> bool {
    let program = ninefold_syntax::load("guess.nine", nine, &NoImports).ok();
    let judgement = program.and_then(|program| ninefold_lang::evaluate_digits(&program, digits).ok());
    judgement.is_some_and(|judgement| judgement.broken.is_empty())
}

/// A choice that is the same whenever an input is run again.
pub fn one_in(chances: u64, text: &str) -> bool {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish().is_multiple_of(chances)
}
