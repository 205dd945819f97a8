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

/// On a thread of its own, so that the numbers of rules and functions do not depend on earlier loads.
fn accepted(text: &str) -> Program {
    let loaded = std::thread::scope(|scope| scope.spawn(|| load("test.nine", text, &NoImports)).join().unwrap());
    loaded.unwrap_or_else(|failure| panic!("{failure}\nin:\n{text}"))
}

fn refused(text: &str) -> Failure {
    match load("test.nine", text, &NoImports) {
        Ok(_) => panic!("no error in:\n{text}"),
        Err(failure) => failure,
    }
}

/// The debug form on one line, without spans and purposes.
fn shape(value: &impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    let mut parts = text.split(", span: Span {");
    let head = parts.next().unwrap_or_default();
    let text: String = [head].into_iter().chain(parts.filter_map(|part| Some(part.split_once('}')?.1))).collect();
    let text =
        ["Showing", "Expecting", "Solving"].iter().fold(text, |it, name| it.replace(&format!(", purpose: {name}"), ""));
    text.replace("Expr { kind: ", "<").replace("Stmt { kind: ", "<").replace(" }", ">").replace(" { ", "<")
}
