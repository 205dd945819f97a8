//! Undoing what chat, mail and word processors do to a puzzle that is pasted into them.

use crate::reading::{Result, fault};
use serde_json::Value as Json;
use std::borrow::Cow;

/// Characters with no width, which pages put into long words so that they can be broken.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{2060}', '\u{ad}'];
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
const HARD_SPACE: char = '\u{a0}';
pub const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '„', '‘', '’'];

/// The same lines with Unix endings, and without code fences, a mail's `>`, quotation marks around the whole,
/// invisible characters and DOS's end-of-file mark.
pub fn cleaned(text: &str) -> Cow<'_, str> {
    let text = text.trim_end_matches('\u{1a}');
    if text.is_ascii()
        && !text.contains('\r')
        && !text.contains('`')
        && !text.trim_start().starts_with(['>', '"', '\''])
    {
        return text.into();
    }
    let text = text.replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
    // One line that starts with `>` may be a killer in ISS's short form.
    let is_quoted = text.lines().all(|line| line.is_empty() || line == ">" || line.starts_with("> "));
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let line = if is_quoted { line.strip_prefix("> ").unwrap_or("\n") } else { line };
        match line {
            _ if line.starts_with("```") => plain.push('\n'),
            // Three empty cells in a row look like an ellipsis to a word processor.
            _ if line.contains('…') && !line.contains(|c: char| c.is_alphabetic() || c == '"') => {
                plain.push_str(&line.replace('…', "..."));
            }
            _ => plain.push_str(line),
        }
    }
    let inside = plain.trim_end().strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES));
    // The marks around a CSV file's first and last field belong to those fields.
    let is_whole = |inside: &&str| !inside.contains(QUOTES) || inside.starts_with('{');
    inside.filter(is_whole).map(str::to_owned).unwrap_or(plain).into()
}

/// JSON, also after a word processor has curled all its quotation marks or hardened its spaces.
pub fn read_json(text: &str) -> Result<Json> {
    let mut text = if text.contains('"') { Cow::from(text) } else { text.replace(CURLY_QUOTES, "\"").into() };
    // Hard spaces that stand only inside strings are the author's own.
    let outside_strings =
        |text: &str| String::from_iter(text.replace(r"\\", "").replace("\\\"", "").split('"').step_by(2));
    if text.contains(HARD_SPACE) && outside_strings(&text).contains(HARD_SPACE) {
        text = text.replace(HARD_SPACE, " ").into();
    }
    serde_json::from_str(&text).map_err(|error| {
        let cause = if error.is_eof() { "is truncated" } else { "is not valid" };
        let (line, column) = (error.line().max(1), error.column().max(1));
        let faulty = text.lines().nth(line - 1).unwrap_or_default();
        let error = fault!("this JSON {cause}: {error}").at((line as u32, column as u32));
        if faulty.contains(CURLY_QUOTES) {
            error.hint("this line has curly quotation marks; JSON needs straight ones")
        } else if ["TRUE", "FALSE", "NULL", "True", "False", "None"].iter().any(|word| faulty.contains(word)) {
            error.hint("JSON has `true`, `false` and `null` in lower case")
        } else {
            error
        }
    })
}
