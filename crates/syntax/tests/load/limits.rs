//! No input panics, hangs or overflows a small stack.

use crate::{TOUR, accepted, refused};
use ninefold_syntax::{NoImports, load};

fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn deep_nesting_ends_in_a_message() {
    on_small_stack(|| {
        let forms = [
            ("require ", "(", "true", ")"),
            ("require ", "[", "1", "]"),
            ("require ", "abs(", "1", ")"),
            ("require ", "not ", "true", ""),
            ("require ", "-", "1", ""),
            ("require ", "1 + ", "1", ""),
            ("require ", "", "cells", ".reversed"),
            ("require ", "", "cells", "[1]"),
            ("require ", "true implies ", "true", ""),
            ("require ", "if true then true else ", "true", ""),
            ("require ", "\"{", "true", "}\""),
            ("require ", "fold s = 0 for c in cells then ", "1", ""),
            ("require all([true ", "for c in cells ", "])", ""),
            ("", "if true { ", "", "}"),
            ("", "if true {} else ", "{}", ""),
        ];
        for (start, opener, middle, closer) in forms {
            let text = format!("{start}{}{middle}{}", opener.repeat(20_000), closer.repeat(20_000));
            assert!(refused(&text).errors[0].message.contains("deep"), "{opener}{middle}{closer}");
        }
    });
}

#[test]
fn long_chains_of_definitions_end_in_a_message() {
    on_small_stack(|| {
        type Link = fn(usize) -> String;
        let chains: [(&str, Link); 3] = [
            ("let a0 = 1\n", |i| format!("let a{i} = a{}\n", i - 1)),
            ("let a0(x) = x\n", |i| format!("let a{i}(x) = a{}(x)\n", i - 1)),
            ("rule a0() {}\n", |i| format!("rule a{i}() {{ a{}() }}\n", i - 1)),
        ];
        for (base, link) in chains {
            let mut lines: Vec<String> = [base.to_owned()].into_iter().chain((1..2_000).map(link)).collect();
            accepted(&lines[..50].concat());
            assert!(refused(&lines.concat()).errors[0].message.contains("deep"));
            lines.reverse();
            assert!(refused(&lines.concat()).errors[0].message.contains("deep"));
        }
    });
}

#[test]
fn too_many_tokens_end_in_a_message() {
    let failure = refused(&format!("let a = [{}]", "1,".repeat(2_500_000)));
    assert_eq!(failure.errors[0].message, "a puzzle's files together hold at most 5000000 words and symbols");
}

#[test]
fn names_may_be_as_many_as_the_file_holds() {
    let each = |form: &str| String::from_iter((0..5000).map(|number| form.replace('$', &number.to_string())));
    assert_eq!(
        accepted(&format!("rule a() {{\n{}require x0 < f4999(1) }}\na()", each("let x$ = $\nlet f$(y) = x$\n")))
            .clues
            .len(),
        1
    );
    assert_eq!(accepted(&format!("rule a({}) {{}}\na({})", each("x$: Int, "), each("x$: 1, "))).clues.len(), 1);
    assert_eq!(accepted(&each("extra x$: 1\n")).grid.extras.len(), 5000);
}

#[test]
fn a_local_function_sees_only_the_names_before_it() {
    let rule = |test: &str| {
        format!(
            "rule a() {{\nlet x = 1\nlet f(y) = x + y\nlet g(x) = f(x.row)\nlet x = r1c1\nlet h(y) = z\nlet z = 1\n{test} }}\na()"
        )
    };
    let failure = refused(&rule("require g(x) == h(z)"));
    assert_eq!(Vec::from_iter(failure.errors.iter().map(|error| &error.message)), ["nothing is called `z` here"]);
}

#[test]
fn a_function_is_checked_once_for_each_list_of_types() {
    let doubling: String = (1..40).map(|i| format!("let f{i}(x) = f{0}(x) + f{0}(x)\n", i - 1)).collect();
    assert_eq!(accepted(&format!("let f0(x) = x\n{doubling}require f39(1) > 0")).globals.len(), 40);
}

#[test]
fn folds_that_keep_being_checked_again_end_in_a_message() {
    let text = format!("require ({}1) == 1", "fold s = none for c in cells then ".repeat(60));
    assert!(refused(&text).errors[0].message.contains("too many different types"));
}

#[test]
fn mutated_files_load_or_fail_cleanly() {
    let pieces: Vec<&str> = TOUR.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    let words: Vec<&str> = TOUR.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
    let oddities = ["\u{feff}", "“", "\r", "×", "\\", "\0", "é", "?", "none", "[]", "99999999999999999999", "r0c0"];
    let mut random = fastrand::Rng::with_seed(9);
    let mut loaded = 0;
    for _ in 0..3_000 {
        let mut text: Vec<String> = pieces.iter().map(|piece| piece.to_string()).collect();
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..text.len());
            let sign = text[at].trim_start_matches(char::is_alphanumeric);
            text[at] = match random.u8(..6) {
                0 => String::new(),
                1 => random.choice(&pieces).unwrap().to_string(),
                2 => format!("{}{sign}", random.choice(oddities).unwrap()),
                _ => format!("{}{sign}", random.choice(&words).unwrap()),
            };
        }
        match load("test.nine", &text.concat(), &NoImports) {
            Ok(_) => loaded += 1,
            Err(failure) => {
                assert!(!failure.errors.is_empty());
                for span in failure.errors.iter().map(|error| error.span) {
                    let text = &failure.sources[span.file.0 as usize].text;
                    assert!(text.get(span.start as usize..span.end as usize).is_some(), "{failure}");
                }
            }
        }
    }
    assert!((1..3_000).contains(&loaded));
}
