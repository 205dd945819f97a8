//! Sudoku Maker links, and the JSON inside them.
#![no_main]

use libfuzzer_sys::Corpus;
use ninefold_formats::Format;
use ninefold_fuzz::{import, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus { import(bytes, Format::SudokuMaker) });

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    json::mutate(data, size, room, seed)
});
