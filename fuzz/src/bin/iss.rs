//! The Interactive Sudoku Solver's text, links and other notations.
#![no_main]

use libfuzzer_sys::Corpus;
use ninefold_formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus { ninefold_fuzz::import(bytes, Format::Iss) });
