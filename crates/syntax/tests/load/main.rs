//! Loading as a caller sees it.

mod errors;
mod imports;
mod library;
mod limits;
mod lowering;
mod pattern;
mod templates;
mod typed_forms;

use ninefold_syntax::{Failure, NoImports, Program, load};

/// A puzzle that uses every construct, and nothing from the library.
const TOUR: &str = include_str!("tour.nine");

fn accepted(text: &str) -> Program {
    load("test.nine", text, &NoImports).unwrap_or_else(|failure| panic!("{failure}\nin:\n{text}"))
}

fn refused(text: &str) -> Failure {
    match load("test.nine", text, &NoImports) {
        Ok(_) => panic!("no error in:\n{text}"),
        Err(failure) => failure,
    }
}

/// The debug form on one line, without spans.
fn shape(value: &impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    let mut parts = text.split(", span: Span {");
    let head = parts.next().unwrap_or_default();
    let text: String = [head].into_iter().chain(parts.filter_map(|part| Some(part.split_once('}')?.1))).collect();
    text.replace("Expr { kind: ", "<").replace("Stmt { kind: ", "<").replace(" }", ">").replace(" { ", "<")
}
