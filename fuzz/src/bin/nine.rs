//! `.nine` files and templates.
#![no_main]

use ninefold_syntax::{NoImports, load, load_template};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = ninefold_formats::decode(bytes) else { return };
    if text.contains('?') {
        drop(load_template("fuzz.nine", &text, &NoImports));
    }
    match load("fuzz.nine", &text, &NoImports) {
        Ok(program) => ninefold_fuzz::run(&program),
        Err(failure) => {
            assert!(!failure.errors.is_empty(), "refused with no message");
            for error in &failure.errors {
                let source = &failure.sources[error.span.file.0 as usize].text;
                let span = error.span.start as usize..error.span.end as usize;
                assert!(source.get(span).is_some(), "a message points at no place: {error:?}");
            }
        }
    }
});
