//! The files in which other programs save classic grids.

use super::grid::{Found, Grid};
use super::list::from_word;
use super::symbols::Symbol;
use crate::reading::{ReadError, Result, fault};
use quick_xml::{Reader, events::Event};
use std::borrow::Cow;

/// The same lines, with all but SadMan's `[Puzzle]` section blank if there is one. The others hold progress.
pub fn puzzle_section(text: &str) -> Cow<'_, str> {
    let opens_puzzle = |line: &str| line.trim().eq_ignore_ascii_case("[puzzle]");
    if !text.contains('[') || !text.lines().any(opens_puzzle) {
        return text.into();
    }
    let mut is_inside = false;
    let kept = text.lines().map(|line| {
        let is_heading = line.trim().strip_prefix('[').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        is_inside = if is_heading { opens_puzzle(line) } else { is_inside };
        if is_inside && !is_heading { line } else { "" }
    });
    kept.collect::<Vec<_>>().join("\n").into()
}

/// The description and the author among SudoCue's first lines, each of which is `#`, a letter and a value.
pub fn header(text: &str) -> Option<(String, String)> {
    let lines = text.lines().map_while(|line| line.strip_prefix('#'));
    let fields: Vec<_> = lines.map(|line| line.split_at_checked(1)).collect::<Option<_>>()?;
    let field = |code| fields.iter().find(|field| field.0 == code).map_or("", |field| field.1).trim().to_owned();
    // One such line is as likely a plain comment.
    let is_header = fields.len() > 1 && fields.iter().all(|(code, _)| "ABCDHLNSTU".contains(code));
    is_header.then(|| (field("D"), field("A")))
}

/// The games of an OpenSudoku file, if the text is one.
pub fn open_sudoku(text: &str) -> Option<Found> {
    if !text.trim_start().starts_with('<') || !text.contains("<opensudoku") {
        return None;
    }
    let (mut reader, mut games) = (Reader::from_str(text), Found::new());
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = (reader.buffer_position() as usize).clamp(counted, text.len());
        let passed = &text.as_bytes()[std::mem::replace(&mut counted, start)..start];
        line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() == b"game" => {
                let data = tag.try_get_attribute("data").ok().flatten().and_then(|data| data.unescape_value().ok());
                games.push((line, game(&data.unwrap_or_default())));
            }
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(error) => return Some(vec![(line, Err(fault!("this XML is not valid: {error}")))]),
        }
    }
    Some(if games.is_empty() { vec![(1, Err(fault!("this OpenSudoku file holds no game")))] } else { games })
}

/// A plain grid, or after a version `digit|notes|editable|` for each cell. Only givens are not editable.
fn game(data: &str) -> Result<Grid> {
    let Some(versioned) = data.strip_prefix("version: ") else {
        return from_word(data.trim()).map_err(ReadError::without_position);
    };
    let fields = versioned.split_once(char::is_whitespace).unwrap_or_default().1.trim().split_terminator('|');
    let cell = |fields: &[&str]| match *fields {
        [digit, _, "0"] => digit.parse().ok().map(Symbol::Number),
        [_, _, "1"] => Some(Symbol::Blank('.')),
        _ => None,
    };
    let cells: Option<Vec<_>> = Vec::from_iter(fields).chunks(3).map(cell).collect();
    Grid::new(&cells.ok_or_else(|| fault!("this OpenSudoku game is damaged, or of a newer version"))?)
}
