//! The keys of a document that state rules.

use super::entry::Entry;
use crate::fpuzzles::table::{Form, KEYS, Key};
use crate::grid::Square;
use crate::json::{integer, is_set, text};
use crate::lists::without_repeats;
use crate::puzzle::{Clue, Puzzle, Value, call, draw};
use crate::reading::{Format, ReadError, Result, ensure};
use crate::sudokupad::About;
use crate::text::excerpt;

pub fn read(puzzle: &mut Puzzle, document: Entry, about: &About) -> Result<()> {
    for key @ &Key { name, rule, form, .. } in KEYS {
        let is_on = is_set(&document.json[name]) || (name.starts_with("anti") && about.is_on(name));
        match form {
            Form::Flag | Form::Diagonal(_) if !is_on => {}
            Form::Flag => {
                puzzle.clues.push(call!(if rule == "nonconsecutive" { puzzle.nonconsecutive() } else { rule }))
            }
            Form::Diagonal(toward) => puzzle.clues.push(call!(rule, Value::Direction(toward))),
            Form::Negative => {}
            _ => {
                for (number, json) in (1..).zip(document.list(name)?) {
                    let blame = |error: ReadError| error.within(&format!("{name} {number}"), Format::FPuzzles);
                    let clue = clue(puzzle, key, Entry { json, ..document }).map_err(blame)?;
                    puzzle.clues.push(clue);
                }
            }
        }
    }
    for name in document.list("negative")?.iter().map(text).filter(|name| name != "foglight") {
        match KEYS.iter().find(|key| key.form == Form::Negative && key.name == name) {
            Some(key) => puzzle.clues.push(call!(key.rule)),
            None => puzzle.unread.push(format!("the unknown negative constraint `{}`", excerpt(&name))),
        }
    }
    Ok(())
}

fn clue(puzzle: &mut Puzzle, &Key { name, rule, form, .. }: &Key, entry: Entry) -> Result<Clue> {
    let has_value = is_set(&entry.json["value"]);
    let number_or = |usual, puzzle: &mut Puzzle| if has_value { number(puzzle, name, entry) } else { Some(usual) };
    Ok(match (form, rule) {
        (_, "cage") => killer_cage(puzzle, entry)?,
        (_, "quadruple") => call!(rule, entry.distinct_cells()?, entry.digits("values")?),
        (_, "clone") => {
            let (cells, copy) = (entry.cells("cells")?, entry.cells("cloneCells")?);
            ensure!(cells.len() == copy.len(), "`cells` and `cloneCells` differ in length");
            call!(rule, cells, copy)
        }
        (_, "arrow") => {
            let (bulb, lines) = (entry.cells("cells")?, entry.lines()?);
            let bare = || format!("the arrow circle at {}, which has no line", entry.place());
            puzzle.unread.extend(lines.is_empty().then(bare));
            lines.iter().map(|line| call!(rule, &bulb[..], &line[1..])).collect()
        }
        (_, "xv") => match (entry.pair()?, text(&entry.json["value"]).to_ascii_uppercase().as_str()) {
            ([a, b], "X") => call!(rule, a, b, 10),
            ([a, b], "V") => call!(rule, a, b, 5),
            (_, other) => {
                puzzle.unread.extend((!other.is_empty()).then(|| odd_value(name, entry)));
                Clue::NOTHING
            }
        },
        (_, "whisper") => {
            let usual = i64::from((entry.grid.width + 1) / 2) - i64::from(name == "dutchwhispers");
            let whisper = |line| Some(call!(rule, line; difference: number_or(usual, puzzle)?));
            entry.lines()?.into_iter().filter_map(whisper).collect()
        }
        (_, "region_sum_line") => entry.lines()?.into_iter().map(|line| call!(rule, opened(line, puzzle))).collect(),
        (Form::Cell, _) => call!(rule, entry.cell()?),
        (Form::Cells, _) => call!(rule, entry.distinct_cells()?),
        (Form::Unordered, _) => entry.lines()?.iter().map(|line| call!(rule, without_repeats(line))).collect(),
        (Form::Dot(usual), _) => {
            let [a, b] = entry.pair()?;
            number_or(usual, puzzle)
                .map_or(Clue::NOTHING, |number| call!(rule, a, b, (number != usual).then_some(number)))
        }
        (form @ (Form::Outside(lowest) | Form::Slant(lowest)), _) => {
            let (start, toward) = entry.sight(matches!(form, Form::Slant(_)))?;
            puzzle.unread.extend((!has_value).then(|| format!("the {name} at {}, which has no number", entry.place())));
            let number = number(puzzle, name, entry).filter(|&number| number != 0 || lowest == 0);
            number.map_or(Clue::NOTHING, |number| call!(rule, start, Value::Direction(toward), number))
        }
        _ => entry.lines()?.into_iter().map(|line| call!(rule, line)).collect(),
    })
}

pub fn killer_cage(puzzle: &mut Puzzle, entry: Entry) -> Result<Clue> {
    let (total, cells, value) = (number(puzzle, "killercage", entry), entry.distinct_cells()?, &entry.json["value"]);
    let cage = call!("cage", &cells[..], total.filter(|&total| total != 0));
    let label = draw!("corner_text", cells.into_iter().min(), &*text(value));
    Ok(if total.is_none() && is_set(value) { Clue::All(vec![cage, label]) } else { cage })
}

/// The entry's number. Any other value is listed as unread.
fn number(puzzle: &mut Puzzle, key: &str, entry: Entry) -> Option<i64> {
    let value = &entry.json["value"];
    puzzle.unread.extend((is_set(value) && integer(value).is_none()).then(|| odd_value(key, entry)));
    integer(value)
}

fn odd_value(key: &str, entry: Entry) -> String {
    format!("the value \"{}\" of the {key} at {}", excerpt(&text(&entry.json["value"])), entry.place())
}

/// A loop as a line that starts where it enters a region, so that no run is cut in two.
fn opened(mut line: Vec<Square>, puzzle: &Puzzle) -> Vec<Square> {
    if line.first() == line.last() {
        line.pop();
        let entry = line.iter().position(|&cell| puzzle.region_of(cell) != puzzle.region_of(line[0]));
        line.rotate_left(entry.unwrap_or(0));
    }
    line
}
