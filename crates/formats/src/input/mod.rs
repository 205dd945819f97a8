//! Tells the formats apart by their content.

mod document;
mod encoding;
mod link;
mod scan;

pub use encoding::{Decoder, decode};
pub use link::is_link;

use crate::classic::{self, List};
use crate::puzzle::notes;
use crate::reading::{Format, Reading, Referee, Result, WHAT_WE_READ, fault};
use crate::{iss, pasted};
use scan::Link;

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
/// The settings that give a `.nine` file away. `solution` does not, since it may head a pasted grid.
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
    puzzles(text, referee).unwrap_or_else(|error| vec![Err(error)])
}

fn puzzles(text: &str, referee: Referee) -> Result<Vec<Result<Reading>>> {
    check_size(text)?;
    if text.starts_with(r"{\rtf") {
        return Err(fault!("this is a rich text (RTF) file").hint("save it again as plain text"));
    }
    let content = &*pasted::cleaned(text);
    let nine = || Ok(vec![Ok(notes::nine(if text.trim_start().starts_with(['`', '>']) { content } else { text }))]);
    let of_grids = |grids: classic::Found| numbered(grids, |grid| grid.map(classic::Grid::into_reading));
    if let Some(games) = classic::open_sudoku(content) {
        return Ok(of_grids(games));
    }
    if content.trim_start().starts_with('{') {
        return Ok(vec![document::read(&document::parse(content)?, referee)]);
    }
    let filled_lines = || content.lines().filter(|line| !line.is_empty());
    if filled_lines().any(is_surely_nine) {
        return nine();
    }
    if content.lines().nth(MOST_LINES).is_some() && !is_list(text) {
        return Err(fault!("this has more than {MOST_LINES} lines").hint(ONLY_LISTS));
    }
    let (links, mentions): (Vec<_>, Vec<_>) = scan::links(content).into_iter().partition(|link| link.starts_line);
    if !links.iter().all(Link::is_citation) {
        return Ok(read_links(&links, referee));
    }
    if iss::recognises(content) {
        return Ok(iss::list(content).map_or_else(|| vec![iss::read(content)], |list| numbered(list, |puzzle| puzzle)));
    }
    let grids = classic::read(content);
    match mentions.first() {
        _ if classic::count(&grids) > 0 => Ok(of_grids(grids)),
        _ if !links.is_empty() => Ok(read_links(&links, referee)),
        _ if filled_lines().any(is_perhaps_nine) => nine(),
        Some(link) if grids.is_empty() || !link.is_citation() => Ok(read_links(&mentions[..1], referee)),
        _ if !grids.is_empty() => Ok(of_grids(grids)),
        _ if content.trim().is_empty() => Err(fault!("this is empty").hint(WHAT_WE_READ)),
        _ => Err(fault!("this is not a puzzle in a known format").hint(WHAT_WE_READ)),
    }
}

fn check_size(text: &str) -> Result<()> {
    let has_too_many = |end| text.bytes().filter(|&byte| byte == end).count() > MOST_LISTED_LINES;
    match text.len() {
        ..=LARGEST_PUZZLE => Ok(()),
        length if length > LARGEST_TEXT => Err(fault!("this is larger than {} MB", LARGEST_TEXT >> 20)),
        _ if !head(text, LARGEST_PUZZLE).lines().any(is_surely_nine) && !is_list(text) => {
            Err(fault!("this is larger than {} MB", LARGEST_PUZZLE >> 20).hint(ONLY_LISTS))
        }
        _ if (has_too_many(b'\n') || has_too_many(b'\r')) && is_list(text) => {
            Err(fault!("this list has more than {MOST_LISTED_LINES} lines")
                .hint("a list may be longer if it has each grid on one line"))
        }
        _ => Ok(()),
    }
}

impl List {
    /// If `head` is the start of a list: its form, and the puzzles so far.
    pub fn open(head: &str) -> Option<(List, Vec<Result<Reading>>)> {
        let readings = classic::is_surely_list(head).then(|| read(head))?;
        let grids = readings.iter().flatten().filter(|reading| reading.format == Format::Classic).count();
        (grids > 1).then(|| (List::like(head), readings))
    }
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
    let start = pasted::cleaned(head(text, HEAD));
    (scan::links(&start).iter().filter(|link| link.starts_line).count() > 1
        || classic::count(&classic::read(&start)) > 1)
        && text.as_bytes().chunks_exact(LARGEST_PUZZLE).all(|part| part.contains(&b'\n') || part.contains(&b'\r'))
}

fn read_links(links: &[Link], referee: Referee) -> Vec<Result<Reading>> {
    let mut unpacked = 0;
    numbered(links.iter().map(|link| (link.line, &link.text)).collect(), |link| {
        if unpacked > MOST_UNPACKED {
            let error = fault!("the links before this one unpack to more than {} MB", MOST_UNPACKED >> 20);
            return Err(error.hint("share them out between several files"));
        }
        link::read(link, referee).inspect(|reading| unpacked += reading.nine.len())
    })
}

/// Reads what was found on these lines. If there are several, each result has its line.
fn numbered<T>(found: Vec<(u32, T)>, mut read: impl FnMut(T) -> Result<Reading>) -> Vec<Result<Reading>> {
    let several = found.len() > 1;
    let place = |(line, puzzle)| match read(puzzle) {
        Ok(reading) => Ok(Reading { line: several.then_some(line), ..reading }),
        Err(error) => Err(error.at((line, 1))),
    };
    found.into_iter().map(place).collect()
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
