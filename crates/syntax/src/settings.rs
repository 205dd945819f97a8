//! The board and the texts that a file's settings describe.

use crate::ast::{CodeLine, Setting, SettingValue};
use crate::program::{Cell, ExtraGroup, Grid, Lock};
use crate::{Diagnostic, Span, limits};

pub struct Settings {
    pub grid: Grid,
    pub title: Option<String>,
    pub author: Option<String>,
    pub rules_text: Option<String>,
    pub code: Vec<Cell>,
    pub solution: Option<Vec<Option<i64>>>,
    pub locks: Vec<Lock>,
}

type Checked = Result<(), Box<Diagnostic>>;

fn ensure(holds: bool, error: impl FnOnce() -> Diagnostic) -> Checked {
    if holds { Ok(()) } else { Err(Box::new(error())) }
}

/// The settings may come in any order.
pub fn apply(written: &[Setting], locks: &[Lock]) -> Result<Settings, Vec<Diagnostic>> {
    let size = written.iter().find_map(|setting| match setting.value {
        SettingValue::Grid(rows, columns) => Some((rows, columns, setting.span)),
        _ => None,
    });
    let mut settings = match size {
        None => Settings::sized(9, 9),
        Some((rows @ 1..=limits::SIDE, columns @ 1..=limits::SIDE, _)) => Settings::sized(rows as u32, columns as u32),
        Some((.., span)) => {
            let message = format!("a grid has 1 to {0} rows and 1 to {0} columns", limits::SIDE);
            return Err(vec![Diagnostic::error(span, message)]);
        }
    };
    let mut errors = Vec::new();
    let mut seen = rustc_hash::FxHashMap::default();
    for setting in written {
        let (name, span) = (&*setting.name.text, setting.name.span);
        if let Some(first) = seen.insert((name, matches!(setting.value, SettingValue::Extra(..))), span) {
            let error = Diagnostic::error(span, format!("`{name}` is set twice")).hint("remove one of them");
            errors.push(Diagnostic { related: Some((first, "it is also set here".into())), ..error });
        } else if let Err(error) = settings.set(setting) {
            errors.push(*error);
        }
    }
    for setting in written {
        if let (SettingValue::Solution(text), true) = (&setting.value, errors.is_empty()) {
            settings.solution = solution(text, &settings.grid, setting.span).map_err(|error| errors.push(*error)).ok();
        }
    }
    settings.locks = locks.to_vec();
    if errors.is_empty() { Ok(settings) } else { Err(errors) }
}

/// One character a cell, with `A` for 10 and so on; or else numbers with commas or spaces between them.
fn solution(text: &str, grid: &Grid, span: Span) -> Result<Vec<Option<i64>>, Box<Diagnostic>> {
    let area = grid.area() as usize;
    let mut entries: Vec<&str> =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|s| !s.is_empty()).collect();
    if entries.len() != area && !text.contains(',') {
        entries = text.matches(|c: char| !c.is_whitespace()).collect();
    }
    ensure(entries.len() == area, || {
        Diagnostic::error(span, format!("the solution has {} cells, but the grid has {area}", entries.len()))
            .hint("write one character a cell, or numbers with commas between them; `.` leaves a cell out")
    })?;
    let read = |(cell, entry): (Cell, &str)| {
        let letter = || entry.parse::<char>().ok()?.to_digit(36).map(i64::from);
        let digit = entry.parse().ok().or_else(letter).filter(|digit| (grid.lowest..=grid.highest).contains(digit));
        ensure(digit.is_some() || matches!(entry, "." | "?"), || {
            Diagnostic::error(span, format!("the solution has `{}` in {}", entry.escape_debug(), grid.name(cell)))
                .hint(format!("the digits run from {} to {}, and `.` leaves a cell out", grid.lowest, grid.highest))
        })?;
        Ok(digit)
    };
    grid.cells().zip(entries).map(read).collect()
}

/// As many cells as the longer side, as square as tiles the grid, wide before tall.
fn default_box(height: u32, width: u32) -> Option<(u32, u32)> {
    let size = height.max(width);
    let shapes = (2..size).filter(|&rows| size.is_multiple_of(rows)).map(|rows| (rows, size / rows));
    let tiling = shapes.filter(|&(rows, columns)| height.is_multiple_of(rows) && width.is_multiple_of(columns));
    tiling.min_by_key(|&(rows, columns)| (rows.abs_diff(columns), rows))
}

impl Settings {
    pub fn sized(height: u32, width: u32) -> Self {
        let grid = Grid {
            height,
            width,
            lowest: 1,
            highest: height.max(width).into(),
            box_size: default_box(height, width),
            wraps_horizontally: false,
            wraps_vertically: false,
            extras: Vec::new(),
        };
        Self { grid, title: None, author: None, rules_text: None, code: Vec::new(), solution: None, locks: Vec::new() }
    }

    fn set(&mut self, setting: &Setting) -> Checked {
        let (grid, span) = (&mut self.grid, setting.span);
        match setting.value {
            SettingValue::Title(ref text) => self.title = Some(text.clone()),
            SettingValue::Author(ref text) => self.author = Some(text.clone()),
            SettingValue::Rules(ref text) => self.rules_text = Some(text.clone()),
            SettingValue::Grid(..) | SettingValue::Version | SettingValue::Solution(_) => {}
            SettingValue::Digits(lowest, highest) => {
                ensure(lowest <= highest, || {
                    Diagnostic::error(span, "this range is empty").hint(format!("write `{highest}..{lowest}`"))
                })?;
                ensure(highest - lowest < limits::DIGITS, || {
                    Diagnostic::error(span, format!("a cell can hold at most {} different digits", limits::DIGITS))
                })?;
                (grid.lowest, grid.highest) = (lowest, highest);
            }
            SettingValue::Boxes(None) => grid.box_size = None,
            SettingValue::Boxes(Some((rows, columns))) => {
                let divides = |part: i64, whole: u32| part > 0 && i64::from(whole) % part == 0;
                ensure(divides(rows, grid.height) && divides(columns, grid.width), || {
                    let message = format!("{rows}x{columns} boxes do not tile a {}x{} grid", grid.height, grid.width);
                    Diagnostic::error(span, message).hint("sizes are rows by columns; `boxes: none` gives no boxes")
                })?;
                grid.box_size = Some((rows as u32, columns as u32));
            }
            SettingValue::Wrap { horizontal, vertical } => {
                (grid.wraps_horizontally, grid.wraps_vertically) = (horizontal, vertical);
            }
            SettingValue::Code(ref lines) => lines.iter().try_for_each(|line| self.add_code(line))?,
            SettingValue::Extra(first, columns) => {
                ensure(&*setting.name.text != "digits", || {
                    Diagnostic::error(setting.name.span, "`digits` is the grid's own layer").hint("choose another name")
                })?;
                let count = first.saturating_mul(columns.unwrap_or(1));
                let room = limits::EXTRA_CELLS - i64::from(grid.cell_count() - grid.area());
                ensure(count > 0, || Diagnostic::error(span, "a group of extra cells cannot be empty"))?;
                ensure(count <= room, || {
                    Diagnostic::error(span, format!("a puzzle has at most {} extra cells", limits::EXTRA_CELLS))
                })?;
                let (name, first) = (setting.name.text.to_string(), Cell(grid.cell_count()));
                let width = columns.map_or(grid.width, |columns| columns as u32);
                grid.extras.push(ExtraGroup { name, first, count: count as u32, width });
            }
        }
        Ok(())
    }

    fn add_code(&mut self, &CodeLine { is_row, number, span }: &CodeLine) -> Checked {
        let grid = &self.grid;
        let (word, count) = if is_row { ("row", grid.height) } else { ("column", grid.width) };
        ensure((1..=count.into()).contains(&number), || {
            Diagnostic::error(span, format!("there is no {word} {number}"))
                .hint(format!("{word}s run from 1 to {count}"))
        })?;
        self.code.extend((1..).map_while(|i| if is_row { grid.cell(number, i) } else { grid.cell(i, number) }));
        Ok(())
    }
}
