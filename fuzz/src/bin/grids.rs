//! Classic grids, lists of them, and plain answers.
#![no_main]

use libfuzzer_sys::Corpus;
use ninefold_formats::{Format, List, decode, read_answer, read_grid};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if let Ok(text) = decode(bytes) {
        let (height, width, lowest) = [(9, 9, 1), (4, 4, 1), (2, 3, 0), (16, 16, 1)][text.len() % 4];
        if let Ok(digits) = read_grid(&text, height, width, lowest) {
            assert_eq!(digits.len(), (height * width) as usize);
        }
        let settings = ["grid: 4x4 at r1c1, r3c3", "grid: 4x4\ndigits: A..D\nholes: r2c2\nblank_cells([r1c1])"];
        let grid = ninefold_syntax::load("board", settings[text.len() % 2], &ninefold_syntax::NoImports).unwrap().grid;
        if let Ok(digits) = read_answer(&text, &grid) {
            assert_eq!(digits.len(), grid.area() as usize);
        }
        if let Some((list, _)) = List::open(&text) {
            (1..).zip(text.lines()).for_each(|(number, line)| drop(list.line(number, line)));
        }
    }
    ninefold_fuzz::import(bytes, Format::Classic)
});
