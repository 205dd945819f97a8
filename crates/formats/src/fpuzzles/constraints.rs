//! The keys of an f-puzzles document that list constraints.

use super::entry::Entry;
use crate::json::{integer, is_set, text};
use crate::puzzle::{Cell, Clue, Value, call, opened, without_repeats};
use crate::{ReadError, Result, excerpt};

/// Those that are lines and nothing else, with their rules.
const LINES: [(&str, &str); 9] = [
    ("thermometer", "thermo"),
    ("slowthermometer", "slow_thermo"),
    ("palindrome", "palindrome"),
    ("betweenline", "between_line"),
    ("entropicline", "entropic_line"),
    ("modularline", "modular_line"),
    ("zipperline", "zipper"),
    ("doublearrow", "double_arrow"),
    ("lockout", "lockout_line"),
];

#[rustfmt::skip]
const OTHERS: [&str; 25] = [
    "killercage", "extraregion", "arrow", "difference", "ratio", "xv", "odd", "even", "minimum", "maximum",
    "quadruple", "clone", "littlekillersum", "sandwichsum", "xsum", "skyscraper", "renban", "nabner", "whispers",
    "germanwhispers", "dutchwhispers", "regionsumline", "rowindexer", "columnindexer", "boxindexer",
];

/// Every key that [`Constraints::add`] reads.
pub fn keys() -> impl Iterator<Item = &'static str> {
    OTHERS.into_iter().chain(LINES.map(|(key, _)| key))
}

pub struct Constraints<'a> {
    pub regions: &'a [Vec<Cell>],
    pub clues: &'a mut Vec<Clue>,
    pub unread: &'a mut Vec<String>,
}

impl Constraints<'_> {
    pub fn add(&mut self, key: &str, entry: Entry) -> Result<()> {
        let cells = || entry.cells("cells").map(|cells| without_repeats(&cells));
        let clue = match key {
            "killercage" => match self.number(key, entry) {
                None if is_set(&entry.json["value"]) => {
                    let corner = cells()?.into_iter().min().map(Value::from);
                    let label = corner.into_iter().chain([Value::Text(text(&entry.json["value"]))]).collect();
                    Clue::All(vec![call!("cage", cells()?), Clue::Draw("corner_text", label)])
                }
                None | Some(0) => call!("cage", cells()?),
                Some(total) => call!("cage", cells()?, total),
            },
            "extraregion" => call!("extra_region", cells()?),
            "arrow" => self.arrow(entry)?,
            "difference" => self.dot("white_dot", key, 1, entry)?,
            "ratio" => self.dot("black_dot", key, 2, entry)?,
            "xv" => match (entry.pair()?, text(&entry.json["value"]).to_ascii_uppercase().as_str()) {
                ((a, b), "X") => call!("xv", a, b, 10),
                ((a, b), "V") => call!("xv", a, b, 5),
                (_, "") => return Ok(()),
                _ => {
                    self.skip_value(key, entry);
                    return Ok(());
                }
            },
            "odd" => call!("odd", entry.cell()?),
            "even" => call!("even", entry.cell()?),
            "minimum" => call!("minimum", entry.cell()?),
            "maximum" => call!("maximum", entry.cell()?),
            "quadruple" => call!("quadruple", cells()?, entry.digits("values")?),
            "clone" => match (entry.cells("cells")?, entry.cells("cloneCells")?) {
                (cells, copy) if cells.len() == copy.len() => call!("clone", cells, copy),
                _ => return Err(ReadError::new("`cells` and `cloneCells` differ in length")),
            },
            "littlekillersum" => self.outside("little_killer", key, entry)?,
            "sandwichsum" => self.outside("sandwich", key, entry)?,
            "xsum" => self.outside("x_sum", key, entry)?,
            "skyscraper" => self.outside("skyscraper", key, entry)?,
            "rowindexer" => call!("row_indexer", cells()?),
            "columnindexer" => call!("column_indexer", cells()?),
            "boxindexer" => call!("box_indexer", cells()?),
            _ => Clue::All(entry.lines()?.into_iter().filter_map(|line| self.line(key, entry, line)).collect()),
        };
        self.clues.push(clue);
        Ok(())
    }

    fn line(&mut self, key: &str, entry: Entry, line: Vec<Cell>) -> Option<Clue> {
        Some(match key {
            "renban" => call!("renban", without_repeats(&line)),
            "nabner" => call!("nabner", without_repeats(&line)),
            "regionsumline" => call!("region_sum_line", opened(line, self.regions)),
            "whispers" | "germanwhispers" | "dutchwhispers" => {
                let usual = i64::from(entry.size.div_ceil(2)) - i64::from(key == "dutchwhispers");
                call!("whisper", line, Value::named("difference", self.number_or(usual, key, entry)?))
            }
            _ => call!(LINES.iter().find(|(name, _)| *name == key)?.1, line),
        })
    }

    fn arrow(&mut self, entry: Entry) -> Result<Clue> {
        let (bulb, lines) = (entry.cells("cells")?, entry.lines()?);
        if lines.is_empty() {
            self.unread.push(format!("the arrow circle at {}, which has no line", place(entry)));
        }
        Ok(Clue::All(lines.iter().map(|line| call!("arrow", &bulb[..], &line[1..])).collect()))
    }

    fn dot(&mut self, rule: &'static str, key: &str, usual: i64, entry: Entry) -> Result<Clue> {
        let (a, b) = entry.pair()?;
        Ok(match self.number_or(usual, key, entry) {
            Some(number) if number == usual => call!(rule, a, b),
            Some(number) => call!(rule, a, b, number),
            None => Clue::All(Vec::new()),
        })
    }

    fn outside(&mut self, rule: &'static str, key: &str, entry: Entry) -> Result<Clue> {
        let (start, toward) = entry.sight(rule == "little_killer")?;
        if !is_set(&entry.json["value"]) {
            self.unread.push(format!("the {key} at {}, which has no number", place(entry)));
        }
        Ok(match self.number(key, entry) {
            Some(number) if number != 0 || rule == "sandwich" => call!(rule, start, Value::name(toward), number),
            _ => Clue::All(Vec::new()),
        })
    }

    /// The entry's number. Any other value is reported as unread.
    fn number(&mut self, key: &str, entry: Entry) -> Option<i64> {
        let value = &entry.json["value"];
        if is_set(value) && integer(value).is_none() {
            self.skip_value(key, entry);
        }
        integer(value)
    }

    fn number_or(&mut self, usual: i64, key: &str, entry: Entry) -> Option<i64> {
        if is_set(&entry.json["value"]) { self.number(key, entry) } else { Some(usual) }
    }

    fn skip_value(&mut self, key: &str, entry: Entry) {
        self.unread.push(format!(
            "the value \"{}\" of the {key} at {}",
            excerpt(&text(&entry.json["value"])),
            place(entry)
        ));
    }
}

/// The name of an entry's first cell.
pub fn place(entry: Entry) -> String {
    let candidates = [&entry.json["cell"], &entry.json["cells"][0], &entry.json["lines"][0][0]];
    candidates
        .into_iter()
        .find(|name| is_set(name))
        .map_or("no cell".into(), |name| excerpt(&text(name)).to_lowercase())
}
