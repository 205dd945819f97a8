//! Marks on one cell or between two, and the rules that say that all are given.

use super::{Arguments, Call, Cell, Gap, Iss, Item, Said, item, never};

const NEGATIVES: [&str; 2] = ["all_dots_given", "all_xv_given"];

pub fn say(iss: &Iss, call: &Call, is_listed: bool) -> Said<Item> {
    let context = iss.context;
    let marked =
        |rules: &[&str]| rules.iter().flat_map(|rule| context.every(rule)).map(Arguments::edge).collect::<Vec<_>>();
    let dotted = || marked(&["white_dot", "black_dot"]);
    // ISS's own marks free their edge from its negative rules, and those within a `require` must not.
    let is_seen = is_listed || !NEGATIVES.iter().any(|rule| context.has(rule));
    let mark = |kind: Option<&str>, label, is_allowed: &dyn Fn(i64, i64) -> bool| {
        let (a, b) = (call.cell("a"), call.cell("b"));
        kind.filter(|_| is_seen && context.touch(a, b))
            .map_or_else(|| iss.pairs(&[[a, b]], label, is_allowed), |kind| iss.on(kind, &[a, b]))
    };
    Ok(match call.rule.as_str() {
        "givens" => givens(iss, &call.digits_by_cell("digits")),
        "pencil_marks" => givens(iss, &call.digits_by_cell("marks")),
        "odd" => iss.limit(call.cell("at"), |digit| digit % 2 == 1),
        "even" => iss.limit(call.cell("at"), |digit| digit % 2 == 0),
        "white_dot" => {
            let difference = call.number("difference");
            mark((difference == 1).then_some("WhiteDot"), "difference", &|a, b| (a - b).abs() == difference)
        }
        "black_dot" => {
            let ratio = call.number("ratio");
            mark((ratio == 2).then_some("BlackDot"), "ratio", &|a, b| in_ratio(a, b, &[ratio]))
        }
        "xv" => {
            let total = call.number("total");
            mark(Some(if total == 10 { "X" } else { "V" }), "total", &|a, b| a + b == total)
        }
        "greater_than" => mark(Some("GreaterThan"), "greater", &|a, b| a > b),
        "maximum" | "minimum" => {
            let (at, same) =
                (call.cell("at"), context.every(&call.rule).map(|call| call.cell("at")).collect::<Vec<_>>());
            let others = context.grid.neighbours(at).filter(|other| !same.contains(other));
            others
                .flat_map(|other| iss.on("Thermo", &if call.rule == "maximum" { [other, at] } else { [at, other] }))
                .collect()
        }
        "nonconsecutive" if is_listed => vec![item(".AntiConsecutive".into())],
        "nonconsecutive" => unmarked(iss, &[], |a, b| (a - b).abs() == 1),
        "all_dots_given" if is_listed && are_usual(iss) => vec![item(".StrictKropki".into())],
        "all_white_dots_given" => unmarked(iss, &dotted(), |a, b| (a - b).abs() == 1),
        "all_black_dots_given" => {
            let shown: Vec<i64> = context.every("black_dot").map(|dot| dot.number("ratio")).collect();
            unmarked(iss, &dotted(), |a, b| in_ratio(a, b, if shown.is_empty() { &[2] } else { &shown }))
        }
        "all_xv_given" if is_listed => vec![item(".StrictXV".into())],
        "all_xv_given" => unmarked(iss, &marked(&["xv"]), |a, b| a + b == 5 || a + b == 10),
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
fn are_usual(iss: &Iss) -> bool {
    iss.context.every("white_dot").all(|dot| dot.number("difference") == 1)
        && iss.context.every("black_dot").all(|dot| dot.number("ratio") == 2)
}

fn givens(iss: &Iss, allowed: &[(Cell, Vec<i64>)]) -> Vec<Item> {
    if allowed.iter().any(|(_, digits)| digits.is_empty()) {
        return never();
    }
    let entries = allowed.iter().map(|(cell, digits)| format!("~{}_{}", iss.name(*cell), super::joined(digits, "_")));
    Vec::from_iter((!allowed.is_empty()).then(|| item(format!(".{}", entries.collect::<String>()))))
}

/// A ban on all neighbours but those listed.
fn unmarked(iss: &Iss, except: &[[Cell; 2]], is_banned: impl Fn(i64, i64) -> bool) -> Vec<Item> {
    let grid = iss.context.grid;
    let edges = grid.cells().flat_map(|a| grid.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]));
    iss.pairs(&edges.filter(|edge| !except.contains(edge)).collect::<Vec<_>>(), "unmarked", |a, b| !is_banned(a, b))
}
