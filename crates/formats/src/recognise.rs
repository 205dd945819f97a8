//! Tells the formats apart by their content.

use crate::link::{self, WHAT_WE_READ};
use crate::{Format, ReadError, Reading, Result, classic, fpuzzles, iss, notes};
use std::borrow::Cow;

const SETTINGS: [&str; 9] = ["title", "author", "rules", "grid", "digits", "boxes", "wrap", "code", "version"];
const KEYWORDS: [&str; 11] =
    ["rule", "let", "require", "expect", "find", "for", "if", "set", "draw", "extra", "import"];

/// The puzzles in a text. There is at least one result, and in a list each bad puzzle has its own error.
///
/// What looks like a `.nine` file comes back unchanged, faults included.
pub fn read(text: &str) -> Vec<Result<Reading>> {
    let nine = || vec![Ok(nine(text))];
    let content = text.trim_start_matches('\u{feff}');
    let first_line = content.lines().map(str::trim).find(|line| !line.is_empty() && !is_fence(line));
    let is_json = first_line.is_some_and(|line| line.starts_with('{'));
    if !is_json && content.split('\n').flat_map(|line| line.split('\r')).any(is_surely_nine) {
        return nine();
    }
    let content = plain_lines(content);
    if is_json {
        return vec![json(&content)];
    }
    let links = links(&content);
    if !links.is_empty() {
        return numbered(links.iter().map(|(line, link)| (*line, link::read(link))).collect());
    }
    if iss::recognises(&content) {
        return vec![iss::read(&content)];
    }
    let grids = classic::read(&content);
    if grids.iter().all(|(_, grid)| grid.is_err()) && content.lines().any(is_perhaps_nine) {
        return nine();
    }
    if grids.is_empty() {
        let message =
            if content.trim().is_empty() { "this is empty" } else { "this is not a puzzle in a known format" };
        return vec![Err(ReadError::new(message).hint(WHAT_WE_READ))];
    }
    numbered(grids.into_iter().map(|(line, grid)| (line, grid.map(classic::Grid::into_reading))).collect())
}

/// A `.nine` text as it stands.
pub fn nine(text: &str) -> Reading {
    let unread = notes::unread_in(text);
    Reading { nine: text.to_owned(), format: Format::Nine, line: None, recognised: Vec::new(), unread }
}

/// Reads the JSON of any tool.
pub fn document(json: &serde_json::Value) -> Result<Reading> {
    fpuzzles::read(json)
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// The same lines with Unix endings, emptied of what a chat's code fences and DOS's end-of-file mark add.
fn plain_lines(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') && !text.contains('`') {
        return text.trim_end_matches('\u{1a}').into();
    }
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
    text.split(['\n', '\r']).map(|line| if is_fence(line) { "" } else { line }).collect::<Vec<_>>().join("\n").into()
}

fn json(text: &str) -> Result<Reading> {
    let json = serde_json::from_str(text).map_err(|error| {
        let cause = if error.is_eof() { "is truncated" } else { "is not valid" };
        ReadError::new(format!("this JSON {cause}: {error}")).at((error.line() as u32, error.column().max(1) as u32))
    })?;
    document(&json)
}

/// Gives each of several results its line.
fn numbered(results: Vec<(u32, Result<Reading>)>) -> Vec<Result<Reading>> {
    let several = results.len() > 1;
    let place = |(line, result): (u32, Result<Reading>)| match result {
        Ok(reading) => Ok(Reading { line: several.then_some(line), ..reading }),
        Err(error) => Err(error.at((line, 1))),
    };
    results.into_iter().map(place).collect()
}

/// The links that start a line, each joined with the lines onto which it was wrapped.
fn links(text: &str) -> Vec<(u32, String)> {
    let mut links: Vec<(u32, String)> = Vec::new();
    let mut open = false;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim().trim_matches(['"', '<', '>']);
        if link::is_link(line) || link::is_payload(line) {
            links.push((number, line.to_owned()));
            open = true;
        } else if let Some((_, link)) = links.last_mut().filter(|_| open && is_rest_of_link(line)) {
            link.push_str(line);
        } else {
            open = false;
        }
    }
    // A link to some other site above a grid only says where the grid is from.
    let has_grid = || iss::recognises(text) || classic::read(text).iter().any(|(_, grid)| grid.is_ok());
    let cited = |link: &str| !link.contains(['?', '~']) && !link.contains("N4I");
    if !links.is_empty() && links.iter().all(|(_, link)| cited(link)) && has_grid() {
        links.clear();
    }
    links
}

fn is_rest_of_link(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#') && !line.contains(' ')
}

fn split_name(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(line.len()))
}

/// A call, a rule or a setting, which no title above a grid would resemble.
fn is_surely_nine(line: &str) -> bool {
    let (name, rest) = split_name(line.trim_start().strip_prefix("undrawn ").unwrap_or(line));
    let setting = rest.strip_prefix(':').map(str::trim_start).filter(|_| SETTINGS.contains(&name));
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && (rest.starts_with('(')
            || (name == "rule" && split_name(rest).1.starts_with('('))
            || setting.is_some_and(|value| value.starts_with('"') || (name == "grid" && value.contains('x'))))
}

fn is_perhaps_nine(line: &str) -> bool {
    let (name, rest) = split_name(line);
    KEYWORDS.contains(&name)
        || (SETTINGS.contains(&name.to_ascii_lowercase().as_str()) && rest.trim_start().starts_with([':', '=']))
        || (!name.is_empty() && (rest.starts_with('(') || rest.trim() == "()"))
        || line.trim() == "sudoku"
}
