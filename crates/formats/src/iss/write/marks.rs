//! Marks on one cell or between two, and the rules that say that all are given.

use super::writer::{ItemText, Writer, item, never};
use crate::iss::table::{Form, TYPES};
use crate::text::joined;
use crate::writing::{Arguments, Gap, Translation};
use ninefold_syntax::program::{Call, Cell};

const NEGATIVES: [&str; 2] = ["all_dots_given", "all_xv_given"];

pub fn write(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let clues = iss.clues;
    let marked =
        |rules: &[&str]| rules.iter().flat_map(|rule| clues.every(rule)).map(Arguments::edge).collect::<Vec<_>>();
    let dotted = || marked(&["white_dot", "black_dot"]);
    // ISS's own marks free their edge from its negative rules, and those within a `require` must not.
    let is_seen = is_listed || !NEGATIVES.iter().any(|rule| clues.has(rule));
    let mark = |is_usual: bool, label, is_allowed: &dyn Fn(i64, i64) -> bool| {
        let (a, b) = (call.cell("a"), call.cell("b"));
        let fits = |form| matches!(form, Form::Edges(number) if number.is_none_or(|it| it == call.last_number()));
        match TYPES.iter().find(|kind| kind.rule == call.rule && fits(kind.form)) {
            Some(kind) if is_usual && is_seen && clues.touch(a, b) => iss.on(kind.name, &[a, b]),
            _ => iss.pairs(&[[a, b]], label, is_allowed),
        }
    };
    Ok(match call.rule.as_str() {
        "givens" => givens(iss, &call.digits_by_cell("digits")),
        "pencil_marks" => givens(iss, &call.digits_by_cell("marks")),
        "odd" => iss.limit(call.cell("at"), |digit| digit % 2 == 1),
        "even" => iss.limit(call.cell("at"), |digit| digit % 2 == 0),
        "white_dot" => mark(call.last_number() == 1, "difference", &|a, b| (a - b).abs() == call.last_number()),
        "black_dot" => mark(call.last_number() == 2, "ratio", &|a, b| in_ratio(a, b, &[call.last_number()])),
        "xv" => mark(true, "total", &|a, b| a + b == call.last_number()),
        "greater_than" => mark(true, "greater", &|a, b| a > b),
        "maximum" | "minimum" => {
            let (at, same) = (call.cell("at"), Vec::from_iter(clues.every(&call.rule).map(|call| call.cell("at"))));
            let rising = |other| iss.on("Thermo", &if call.rule == "maximum" { [other, at] } else { [at, other] });
            clues.grid.neighbours(at).filter(|other| !same.contains(other)).flat_map(rising).collect()
        }
        "nonconsecutive" if !is_listed => unmarked(iss, &[], |a, b| (a - b).abs() == 1),
        "all_dots_given" if is_listed && are_usual(iss) => item("StrictKropki"),
        "all_white_dots_given" => unmarked(iss, &dotted(), |a, b| (a - b).abs() == 1),
        "all_black_dots_given" => {
            let shown: Vec<i64> = clues.every("black_dot").map(|dot| dot.number("ratio")).collect();
            unmarked(iss, &dotted(), |a, b| in_ratio(a, b, if shown.is_empty() { &[2] } else { &shown }))
        }
        "all_xv_given" if !is_listed => unmarked(iss, &marked(&["xv"]), |a, b| a + b == 5 || a + b == 10),
        "negative_rule" => {
            let pairs = call.groups("except").into_iter().filter_map(|pair| <[Cell; 2]>::try_from(pair).ok());
            let except: Vec<_> = pairs.map(|[a, b]| [a.min(b), a.max(b)]).collect();
            let [differences, ratios, totals] = ["differences", "ratios", "totals"].map(|name| call.numbers(name));
            unmarked(iss, &except, |a, b| {
                differences.contains(&(a - b).abs()) || in_ratio(a, b, &ratios) || totals.contains(&(a + b))
            })
        }
        _ => return Err(Gap::NoSuchRule),
    })
}

fn in_ratio(a: i64, b: i64, ratios: &[i64]) -> bool {
    ratios.iter().any(|ratio| a == ratio * b || b == ratio * a)
}

/// Whether all dots are ISS's own: for a difference of 1 or a ratio of 2.
fn are_usual(iss: &Writer) -> bool {
    iss.clues.every("white_dot").all(|dot| dot.number("difference") == 1)
        && iss.clues.every("black_dot").all(|dot| dot.number("ratio") == 2)
}

fn givens(iss: &Writer, allowed: &[(Cell, Vec<i64>)]) -> Vec<ItemText> {
    if allowed.iter().any(|(_, digits)| digits.is_empty()) {
        return never();
    }
    let entries = allowed.iter().map(|(cell, digits)| format!("~{}_{}", iss.name(*cell), joined(digits, "_")));
    if allowed.is_empty() { Vec::new() } else { item(String::from_iter(entries)) }
}

/// A ban on all neighbours but those listed.
fn unmarked(iss: &Writer, except: &[[Cell; 2]], is_banned: impl Fn(i64, i64) -> bool) -> Vec<ItemText> {
    let grid = iss.clues.grid;
    let edges = grid.cells().flat_map(|a| grid.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]));
    iss.pairs(&edges.filter(|edge| !except.contains(edge)).collect::<Vec<_>>(), "unmarked", |a, b| !is_banned(a, b))
}
