//! Tells the formats apart by their content.

use crate::link::{self, WHAT_WE_READ};
use crate::sudokupad::{self, dialect};
use crate::{Format, ReadError, Reading, Referee, Result, classic, fpuzzles, iss, notes, pasted, sudokumaker};

/// The bytes of a text that is read whole.
pub const LARGEST_TEXT: usize = 256 << 20;
/// The bytes of one puzzle in another format than ours, or of one answer.
pub const LARGEST_PUZZLE: usize = 16 << 20;
/// The lines of such a puzzle.
const MOST_LINES: usize = 1_000_000;
/// The lines of a list that is read whole: more than the 9×9 grids that fit into [`LARGEST_TEXT`].
const MOST_LISTED_LINES: usize = 4_000_000;
/// The bytes at the start of a long text that show whether it is a list.
const HEAD: usize = 1 << 19;
/// The bytes of all puzzles from one text of links, which are held at once.
const MOST_UNPACKED: usize = 128 << 20;

const ONLY_LISTS: &str = "only a list of puzzles or a `.nine` file may be that long";
const SETTINGS: [&str; 9] = ["title", "author", "rules", "grid", "digits", "boxes", "wrap", "code", "version"];
const KEYWORDS: [&str; 11] =
    ["rule", "let", "require", "expect", "find", "for", "if", "set", "draw", "extra", "import"];

/// The puzzles in a text. There is at least one result, and in a list each bad puzzle has its own error.
///
/// What looks like a `.nine` file comes back unchanged, faults included, but for a chat's or a mail's quoting.
pub fn read(text: &str) -> Vec<Result<Reading>> {
    read_tested(text, None)
}

/// Like [`read`], but infers more of a drawing's rules, because it can test them against a stored solution.
pub fn read_tested(text: &str, referee: Referee) -> Vec<Result<Reading>> {
    if text.len() > LARGEST_TEXT {
        return vec![Err(ReadError::new(format!("this is larger than {} MB", LARGEST_TEXT >> 20)))];
    }
    if text.len() > LARGEST_PUZZLE && !head(text, LARGEST_PUZZLE).lines().any(is_surely_nine) && !is_list(text) {
        let error = ReadError::new(format!("this is larger than {} MB", LARGEST_PUZZLE >> 20));
        return vec![Err(error.hint(ONLY_LISTS))];
    }
    let has_too_many = |end| text.bytes().filter(|&byte| byte == end).count() > MOST_LISTED_LINES;
    if text.len() > LARGEST_PUZZLE && b"\n\r".iter().copied().any(has_too_many) && is_list(text) {
        let error = ReadError::new(format!("this list has more than {MOST_LISTED_LINES} lines"));
        return vec![Err(error.hint("a list may be longer if it has each grid on one line"))];
    }
    if text.starts_with(r"{\rtf") {
        return vec![Err(ReadError::new("this is a rich text (RTF) file").hint("save it again as plain text"))];
    }
    let content = pasted::plain_lines(text);
    let own = if text.trim_start().starts_with(['`', '>']) { &content } else { text };
    let nine = || vec![Ok(nine(own))];
    let of_grids = |grids: Vec<(u32, Result<classic::Grid>)>| {
        numbered(grids.into_iter().map(|(line, grid)| (line, grid.map(classic::Grid::into_reading))).collect())
    };
    if let Some(games) = classic::open_sudoku(&content) {
        return of_grids(games);
    }
    let is_json = content.trim_start().starts_with('{');
    if !is_json && content.lines().any(is_surely_nine) {
        return nine();
    }
    if is_json {
        return vec![json(&content).and_then(|json| document(&json, referee))];
    }
    if content.lines().nth(MOST_LINES).is_some() && !is_list(text) {
        let error = ReadError::new(format!("this has more than {MOST_LINES} lines"));
        return vec![Err(error.hint(ONLY_LISTS))];
    }
    let links = links(&content);
    if !links.is_empty() {
        return read_links(&links, referee);
    }
    if iss::recognises(&content) {
        return iss::list(&content).map_or_else(|| vec![iss::read(&content)], numbered);
    }
    let grids = classic::read(&content);
    if grids.iter().all(|(_, grid)| grid.is_err()) && content.lines().any(is_perhaps_nine) {
        return nine();
    }
    if grids.iter().all(|(_, grid)| grid.is_err())
        && let Some(from_link) = pasted::from_inner_link(&content)
        && (grids.is_empty() || !is_cited(from_link.trim().lines().next().unwrap_or_default()))
    {
        return read_links(&pasted::links(&from_link), referee);
    }
    if grids.is_empty() {
        let message =
            if content.trim().is_empty() { "this is empty" } else { "this is not a puzzle in a known format" };
        return vec![Err(ReadError::new(message).hint(WHAT_WE_READ))];
    }
    of_grids(grids)
}

/// Whether a text is meant as a puzzle in some format, even if it is miswritten.
pub fn resembles_puzzle(text: &str) -> bool {
    let start = if text.len() > LARGEST_PUZZLE { head(text, HEAD) } else { text };
    !matches!(&read(start)[..], [Err(error)] if error.hint.as_deref() == Some(WHAT_WE_READ))
}

/// The whole lines among the first `bytes` of a text.
fn head(text: &str, bytes: usize) -> &str {
    &text[..text.bytes().take(bytes).rposition(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(0)]
}

/// Whether a long text starts with several puzzles, and goes on in lines that could each be one.
fn is_list(text: &str) -> bool {
    let start = pasted::plain_lines(head(text, HEAD));
    let grids = || classic::read(&start).iter().filter(|(_, grid)| grid.is_ok()).count();
    (pasted::links(&start).len() > 1 || grids() > 1)
        && text.as_bytes().chunks_exact(LARGEST_PUZZLE).all(|part| part.contains(&b'\n') || part.contains(&b'\r'))
}

/// A `.nine` text as it stands.
pub fn nine(text: &str) -> Reading {
    let (recognised, unread) = (notes::recognised_in(text), notes::unread_in(text));
    Reading { nine: text.to_owned(), format: Format::Nine, line: None, recognised, unread }
}

/// JSON, or SudokuPad's shortened form of it.
pub fn json(text: &str) -> Result<serde_json::Value> {
    if dialect::is_shortened(text) { dialect::parse(text) } else { pasted::read_json(text) }
}

/// Reads the JSON of any tool.
pub fn document(json: &serde_json::Value, referee: Referee) -> Result<Reading> {
    if sudokupad::recognises(json) {
        return sudokupad::read(json, referee);
    }
    if sudokumaker::recognises(json) {
        return sudokumaker::read(json, referee);
    }
    fpuzzles::read(json, referee)
}

fn read_links(links: &[(u32, String)], referee: Referee) -> Vec<Result<Reading>> {
    let mut unpacked = 0;
    let mut read = |link| {
        if unpacked > MOST_UNPACKED {
            let message = format!("the links before this one unpack to more than {} MB", MOST_UNPACKED >> 20);
            return Err(ReadError::new(message).hint("share them out between several files"));
        }
        let reading = link::read(link, referee).map_err(|error| pasted::recased(link).unwrap_or(error));
        reading.inspect(|reading| unpacked += reading.nine.len())
    };
    numbered(links.iter().map(|(line, link)| (*line, read(link))).collect())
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

/// The links that hold the puzzles of a text.
fn links(text: &str) -> Vec<(u32, String)> {
    let mut links = pasted::links(text);
    // A link to some other site above a grid only says where the grid is from.
    let has_grid = || iss::recognises(text) || classic::read(text).iter().any(|(_, grid)| grid.is_ok());
    if !links.is_empty() && links.iter().all(|(_, link)| is_cited(link)) && has_grid() {
        links.clear();
    }
    links
}

fn is_cited(link: &str) -> bool {
    !link.contains(['?', '~']) && !link.contains(link::COMPRESSED_JSON)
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
