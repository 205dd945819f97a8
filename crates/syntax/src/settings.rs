//! The board and the texts that a file's settings describe.

use crate::ast::{CodeLine, Setting, SettingValue, Square};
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
    let sized = written.iter().find_map(|setting| match setting.value {
        SettingValue::Grid(rows, columns, ref places) => Some(Settings::laid_out(rows, columns, places, setting.span)),
        _ => None,
    });
    let mut settings = sized.unwrap_or_else(|| Ok(Settings::sized(9, 9))).map_err(|error| vec![*error])?;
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
    let grid = &settings.grid;
    settings.code.retain(|&square| !grid.is_hole(square));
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
    // Holes may be left out.
    let (area, cells) = (grid.area() as usize, grid.cells().count());
    let mut entries: Vec<&str> =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|s| !s.is_empty()).collect();
    if ![area, cells].contains(&entries.len()) && !text.contains(',') {
        entries = text.matches(|c: char| !c.is_whitespace()).collect();
    }
    ensure([area, cells].contains(&entries.len()), || {
        Diagnostic::error(span, format!("the solution has {} cells, but the grid has {cells}", entries.len()))
            .hint("write one character a cell, or numbers with commas between them; `.` leaves a cell out")
    })?;
    let (has_holes, mut entries) = (entries.len() == area, entries.into_iter());
    let read = |cell: Cell| {
        let entry = if has_holes || !grid.is_hole(cell) { entries.next().unwrap_or_default() } else { "." };
        let letter = entry.parse::<char>().ok();
        let digit = match letter {
            Some(letter) if !grid.symbols.is_empty() => grid.digit_shown_as(letter),
            _ => entry.parse().ok().or_else(|| letter?.to_digit(36).map(i64::from)),
        };
        let digit = digit.filter(|digit| (grid.lowest..=grid.highest).contains(digit) && !grid.is_hole(cell));
        ensure(digit.is_some() || matches!(entry, "." | "?" | "-"), || {
            let [lowest, highest] = [grid.lowest, grid.highest].map(|digit| grid.symbol(digit));
            Diagnostic::error(span, format!("the solution has `{}` in {}", entry.escape_debug(), grid.name(cell))).hint(
                match grid.is_hole(cell) {
                    true => "that square has no cell, so write `.`".to_string(),
                    false => format!("the digits run from {lowest} to {highest}, and `.` leaves a cell out"),
                },
            )
        })?;
        Ok(digit.or((entry == "-" && !grid.is_hole(cell)).then(|| grid.blank())))
    };
    grid.squares().map(read).collect()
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
            symbols: Vec::new(),
            has_blanks: false,
            holes: Vec::new(),
            part_size: (height, width),
            parts: vec![(1, 1)],
            box_size: default_box(height, width),
            wraps_horizontally: false,
            wraps_vertically: false,
            extras: Vec::new(),
        };
        Self { grid, title: None, author: None, rules_text: None, code: Vec::new(), solution: None, locks: Vec::new() }
    }

    /// A grid of this size at each place, on the smallest board that holds them all.
    fn laid_out(rows: i64, columns: i64, places: &[Square], span: Span) -> Result<Self, Box<Diagnostic>> {
        let sides = 1..=limits::SIDE;
        ensure(sides.contains(&rows) && sides.contains(&columns), || {
            Diagnostic::error(span, format!("a grid has 1 to {0} rows and 1 to {0} columns", limits::SIDE))
        })?;
        let mut settings = Self::sized(rows as u32, columns as u32);
        let grid = &mut settings.grid;
        grid.parts.retain(|_| places.is_empty());
        for &Square { row, column, span } in places {
            ensure(
                (1..=limits::SIDE + 1 - rows).contains(&row) && (1..=limits::SIDE + 1 - columns).contains(&column),
                || {
                    Diagnostic::error(
                        span,
                        format!("a {rows}x{columns} grid that starts here does not fit on the board"),
                    )
                    .hint(format!("all grids together lie between r1c1 and r{0}c{0}", limits::SIDE))
                },
            )?;
            let place = (row as u32, column as u32);
            ensure(!grid.parts.contains(&place), || Diagnostic::error(span, "two grids start in this cell"))?;
            grid.parts.push(place);
            grid.height = grid.height.max(place.0 + rows as u32 - 1);
            grid.width = grid.width.max(place.1 + columns as u32 - 1);
        }
        if !places.is_empty() {
            let mut holes = vec![true; grid.area() as usize];
            grid.tiles(grid.part_size).iter().flatten().for_each(|cell| holes[cell.index()] = false);
            grid.holes = if holes.contains(&true) { holes } else { Vec::new() };
        }
        Ok(settings)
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
            SettingValue::Symbols(ref symbols) => {
                ensure((1..=limits::DIGITS).contains(&(symbols.len() as i64)), || {
                    Diagnostic::error(span, format!("a cell can hold 1 to {} different symbols", limits::DIGITS))
                })?;
                for (index, symbol) in symbols.iter().enumerate() {
                    ensure(!symbols[..index].contains(symbol), || {
                        Diagnostic::error(span, format!("`{symbol}` is listed twice")).hint("list each symbol once")
                    })?;
                    ensure(symbol.is_alphanumeric(), || {
                        Diagnostic::error(span, format!("`{}` cannot stand for a digit", symbol.escape_debug()))
                            .hint("use letters and figures, as in `digits: \"ABCDEF\"`")
                    })?;
                }
                grid.lowest = i64::from(symbols[0] != '0');
                (grid.highest, grid.symbols) = (grid.lowest + symbols.len() as i64 - 1, symbols.clone());
                for (digit, symbol) in (grid.lowest..).zip(symbols) {
                    ensure(symbol.to_digit(10).is_none_or(|figure| i64::from(figure) == digit), || {
                        Diagnostic::error(span, format!("`{symbol}` would stand for {digit}"))
                            .hint("figures come first and in order, as in `digits: \"0123456789ABCDEF\"`")
                    })?;
                }
            }
            SettingValue::Holes(ref squares) => {
                grid.holes.resize(grid.area() as usize, false);
                for &Square { row, column, span } in squares {
                    let off =
                        || Diagnostic::error(span, format!("this is off the {}x{} grid", grid.height, grid.width));
                    let square = grid.square(row, column).ok_or_else(off)?;
                    grid.holes[square.index()] = true;
                }
                ensure(grid.holes.contains(&false), || Diagnostic::error(span, "this leaves the grid no cell"))?;
            }
            SettingValue::Boxes(None) => grid.box_size = None,
            SettingValue::Boxes(Some((rows, columns))) => {
                let divides = |part: i64, whole: u32| part > 0 && i64::from(whole) % part == 0;
                let (height, width) = grid.part_size;
                ensure(divides(rows, height) && divides(columns, width), || {
                    let message = format!("{rows}x{columns} boxes do not tile a {height}x{width} grid");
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
        self.code.extend((1..).map_while(|i| if is_row { grid.square(number, i) } else { grid.square(i, number) }));
        Ok(())
    }
}
