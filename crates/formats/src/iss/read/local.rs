//! Groups of cells, marks between them, and lines.

use super::givens;
use super::items::{Item, number, within};
use super::setup::Setup;
use crate::grid::{Frame, Square, are_neighbours, step};
use crate::iss::table::{Form, Need, Type};
use crate::lists::{has_repeats, without_repeats};
use crate::puzzle::{Clue, Value, call};
use crate::reading::{Result, ensure, fault};
use crate::text::digits_of;

pub fn clue(setup: &Setup, &Type { name, rule, form, .. }: &Type, item: &Item) -> Result<Clue> {
    let (cell, cells) = (|at| setup.cell(item.argument(at)), |from| setup.cells(item.arguments_from(from)));
    match name {
        "EqualityCage" => ensure!(item.arguments.len().is_multiple_of(2), "it needs an even number of cells"),
        "Modular" => ensure!(item.number(0)? >= 1, "the modulus must be at least 1"),
        "RegionSumLine" => ensure!(setup.group("CC").is_none(), "this cannot be combined with `ChaosConstruction`"),
        _ => {}
    }
    Ok(match (name, form) {
        ("Given", _) => givens::clue(setup, item)?,
        ("Cage", _) => cage(cells(1)?, if item.argument(0).is_empty() { 0 } else { item.number(0)? }),
        ("Sum", _) if let Some((total, weights)) = item.argument(0).split_once("_=_") => {
            weighted_sum(cells(1)?, weights, total)?
        }
        ("EqualSum", _) => {
            let segments = item.arguments.split(|name| name == "-").map(|names| setup.cells(names));
            call!(rule, segments.collect::<Result<Vec<_>>>()?)
        }
        ("LookAndSay", _) => call!(rule, cells(1)?, look_and_say(item.argument(0))?),
        ("Quad", _) => quadruple(setup, item)?,
        ("SameValues", _) => same_values(cells(1)?, item.number(0)?)?,
        ("Indexing", _) => indexing(setup, item.argument(0), cells(1)?)?,
        ("Whisper", _) if item.number(0).is_err() => call!(rule, cells(0)?; difference: 5),
        ("Lockout", _) => call!(rule, cells(1)?; difference: item.number(0)?.max(1)),
        ("Arrow", _) => call!(rule, vec![cell(0)?], cells(1)?),
        ("PillArrow", _) => pill_arrow(cells(1)?, item.number(0)?)?,
        ("SumLine", _) => {
            let total = i64::from(within(item.number(0)?, 1, 30, "the total")?);
            match item.arguments_from(1) {
                [names @ .., last] if last == "LOOP" => {
                    call!(rule, setup.cells(names)?, total; closed: Value::flag(true))
                }
                names => call!(rule, setup.cells(names)?, total),
            }
        }

        (_, Form::Set) => call!(rule, without_repeats(&cells(0)?)),
        (_, Form::Pointers(count)) => call!(rule, cell(0)?, (count > 1).then(|| cell(1)).transpose()?, cells(count)?),
        (_, Form::Total) => call!(rule, cells(1)?, item.number(0)?),
        (_, Form::Parameter(name)) => call!(rule, cells(1)?, Value::Int(item.number(0)?).named(name)),
        (_, Form::Digits) => call!(rule, cells(1)?, item.numbers(0)?),
        (_, Form::Edges(number)) => {
            let cells = without_repeats(&cells(0)?);
            let pairs = cells.iter().enumerate().flat_map(|(index, a)| cells[index + 1..].iter().map(move |b| (a, b)));
            let marks = pairs.filter(|(a, b)| are_neighbours(a, b)).map(|(a, b)| call!(rule, *a, *b, number)).collect();
            ensure!(marks != Clue::NOTHING, "no two of its cells are neighbours");
            marks
        }
        _ => call!(rule, cells(0)?),
    })
}

fn cage(cells: Vec<Square>, total: i64) -> Clue {
    match total {
        0 => call!("cage", without_repeats(&cells)),
        _ if !has_repeats(&cells) => call!("cage", cells, total),
        // A cell listed twice counts twice in the total, and is no repeat of itself.
        _ => Clue::All(vec![call!("no_repeats", without_repeats(&cells)), call!("sum_cage", cells, total)]),
    }
}

fn weighted_sum(cells: Vec<Square>, weights: &str, total: &str) -> Result<Clue> {
    let weights = weights.split('_').map(number).collect::<Result<Vec<_>>>()?;
    ensure!(weights.len() == cells.len(), "{} coefficients for {} cells", weights.len(), cells.len());
    ensure!(weights.iter().all(|weight| weight.abs() <= 100), "a coefficient must be from -100 to 100");
    Ok(call!("weighted_sum", cells, weights, number(total)?))
}

fn look_and_say(clue: &str) -> Result<Vec<Vec<i64>>> {
    let digits = digits_of(clue).filter(|digits| !digits.is_empty() && digits.len().is_multiple_of(2));
    let digits = digits.ok_or_else(|| fault!("the clue must be pairs of digits: a count, then a value"))?;
    let counted: Vec<i64> = digits.chunks(2).filter(|pair| pair[0] > 0).map(|pair| pair[1]).collect();
    ensure!(!has_repeats(&counted), "a value is counted twice");
    Ok(digits.chunks(2).map(<[i64]>::to_vec).collect())
}

fn quadruple(setup: &Setup, item: &Item) -> Result<Clue> {
    let cells = Vec::from_iter(Frame::new(setup.cell(item.argument(0))?, (2, 2)).squares());
    ensure!(setup.is_with(cells[3], cells[0]), "its 2x2 block does not fit in the grid");
    let digits = item.arguments_from(1).iter().map(|digit| setup.value(number(digit)?)).collect::<Result<Vec<_>>>()?;
    ensure!(!digits.is_empty(), "its values are missing");
    Ok(call!("quadruple", cells, digits))
}

fn same_values(cells: Vec<Square>, parts: i64) -> Result<Clue> {
    ensure!(parts > 0 && cells.len() as i64 % parts == 0, "{} cells do not make {parts} equal parts", cells.len());
    Ok(match cells.len() / parts as usize {
        1 => call!("all_equal", cells),
        size => call!("same_digits", Vec::from_iter(cells.chunks(size))),
    })
}

fn indexing(setup: &Setup, kind: &str, cells: Vec<Square>) -> Result<Clue> {
    setup.meets(Need::Sudoku)?;
    ensure!(cells.iter().all(|&cell| setup.puzzle.grid.contains(cell)), "only grid cells can index");
    ensure!(kind == "R" || kind == "C", "the first argument must be `R` or `C`");
    Ok(call!(if kind == "R" { "row_indexer" } else { "column_indexer" }, cells))
}

fn pill_arrow(mut cells: Vec<Square>, size: i64) -> Result<Clue> {
    let size = within(size, 2, 3, "the length of the pill")? as usize;
    ensure!(cells.len() > size, "its line is missing");
    let (pill, line) = cells.split_at_mut(size);
    pill.sort_unstable();
    let is_joined = pill.windows(2).all(|pair| matches!(step(pair[0], pair[1]), (0, 1) | (1, 0 | 1)));
    ensure!(is_joined, "the pill must read to the right or downwards, without gaps");
    Ok(call!("arrow", &*pill, &*line))
}
