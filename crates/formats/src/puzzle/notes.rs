//! The comments in which a converted file says what was inferred and what is missing.

use crate::reading::{Format, Reading};
use crate::text::one_line;
use ninefold_syntax::tooling::without_comments;

pub const UNREAD: &str = "unread:";
const RECOGNISED: &str = "recognised:";

pub fn written(recognised: &[String], unread: &[String]) -> String {
    let list = |heading: &str, mark: &str, items: &[String]| {
        let lines: String = items.iter().map(|item| format!("# {mark} {}\n", one_line(item))).collect();
        if lines.is_empty() { lines } else { format!("\n# {heading}\n{lines}") }
    };
    let check = "These rules were inferred from the original's drawing and text. Check each, then delete its line.";
    let write = "Any rule in these is missing. Write it here, then delete its line.";
    list(check, RECOGNISED, recognised) + &list(write, UNREAD, unread)
}

/// A `.nine` text as it stands.
pub fn nine(text: &str) -> Reading {
    let (recognised, unread) = (listed(text, RECOGNISED), listed(text, UNREAD));
    Reading { nine: text.to_owned(), format: Format::Nine, line: None, recognised, unread }
}

/// What follows this mark in the comments that have a line to themselves.
pub fn listed(text: &str, mark: &str) -> Vec<String> {
    let comments = text.lines().flat_map(|line| line.split('\r')).filter_map(|line| line.trim().strip_prefix('#'));
    let items = comments.filter_map(|comment| comment.trim_start().strip_prefix(mark)).map(str::trim);
    items.filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// A `.nine` text as other people may have it: without the setter's comments. Wordings stay, and so do the notes on
/// what was inferred or is unread, by which a verdict is judged. They are those of `own`, the puzzle's own file.
///
/// `None` if brackets or quotation marks do not match.
pub fn for_others(nine: &str, own: &str) -> Option<String> {
    Some(without_comments(nine)? + &written(&listed(own, RECOGNISED), &listed(own, UNREAD)))
}
