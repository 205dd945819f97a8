//! Undoing what chat, mail and word processors do to a puzzle that is pasted into them.

use crate::link::{COMPRESSED_JSON, is_link, is_payload};
use crate::{ReadError, Result};
use serde_json::Value as Json;
use std::borrow::Cow;

/// Characters with no width, which pages put into long words so that they can be broken.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{2060}', '\u{ad}'];
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '„', '‘', '’'];

fn is_fence(line: &str) -> bool {
    line.starts_with("```")
}

/// The same lines with Unix endings, and without code fences, a mail's `>`, quotation marks around the whole,
/// invisible characters and DOS's end-of-file mark.
pub fn plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_end_matches('\u{1a}');
    if text.is_ascii() && !text.contains(['\r', '`']) && !text.trim_start().starts_with(['>', '"', '\'']) {
        return text.into();
    }
    let text = text.replace(INVISIBLE, "").replace("\r\n", "\n").replace('\r', "\n");
    // One line that starts with `>` may be a killer in ISS's short form.
    let is_quoted = text.lines().all(|line| line.is_empty() || line == ">" || line.starts_with("> "));
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let line = if is_quoted { line.strip_prefix("> ").unwrap_or("\n") } else { line };
        match line {
            _ if is_fence(line) => plain.push('\n'),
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
    let as_typed = || {
        let straight = if text.contains('"') { text.into() } else { text.replace(CURLY_QUOTES, "\"") };
        serde_json::from_str(&straight.replace('\u{a0}', " "))
    };
    let error = match serde_json::from_str(text).or_else(|_| as_typed()) {
        Ok(json) => return Ok(json),
        Err(error) => error,
    };
    let cause = if error.is_eof() { "is truncated" } else { "is not valid" };
    let (line, column) = (error.line().max(1), error.column().max(1));
    let faulty = text.lines().nth(line - 1).unwrap_or_default();
    let hint = if faulty.contains(CURLY_QUOTES) {
        Some("this line has curly quotation marks; JSON needs straight ones")
    } else {
        ["TRUE", "FALSE", "NULL", "True", "False", "None"]
            .iter()
            .any(|word| faulty.contains(word))
            .then_some("JSON has `true`, `false` and `null` in lower case")
    };
    let error = ReadError::new(format!("this JSON {cause}: {error}")).at((line as u32, column as u32));
    Err(ReadError { hint: hint.map(String::from), ..error })
}

/// The links that start a line, each joined with the lines onto which it was wrapped.
pub fn links(text: &str) -> Vec<(u32, String)> {
    let mut links: Vec<(u32, String)> = Vec::new();
    let (mut is_open, mut after_gap, mut has_gaps) = (false, false, false);
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim().trim_matches(|c| QUOTES.contains(&c) || c == '<' || c == '>');
        if is_link(line) || is_payload(line) {
            links.push((number, line.to_owned()));
            (is_open, has_gaps) = (true, false);
        } else if let Some((_, link)) = links.last_mut().filter(|_| is_open && !line.is_empty()) {
            // A compressed puzzle marks its own end, but an ISS link that lacks its rest would pass for a whole one.
            let spans_gap =
                || has_gaps || line.contains(['~', '.']) || link.get(..200).unwrap_or(link).contains(COMPRESSED_JSON);
            is_open = !line.starts_with('#') && !line.contains(' ') && (!after_gap || spans_gap());
            has_gaps |= after_gap;
            link.push_str(if is_open { line } else { "" });
        }
        after_gap = line.is_empty();
    }
    for (_, link) in &mut links {
        // Spaces stand for `+` in a link that has none, and otherwise for line breaks.
        if link.contains(COMPRESSED_JSON) && (link.contains('+') || link.contains("%2B")) {
            link.retain(|c| !c.is_whitespace());
        }
    }
    links
}

/// The text from the first link that stands within a line, as in a message, in Markdown or in a saved shortcut.
pub fn from_inner_link(text: &str) -> Option<String> {
    let start = text.find("https://").or_else(|| text.find("http://"))?;
    let (link, later_lines) = text[start..].split_once('\n').unwrap_or((&text[start..], ""));
    let end = link.find(|c: char| c.is_whitespace() || QUOTES.contains(&c) || ")<>".contains(c));
    let earlier_lines = "\n".repeat(text[..start].matches('\n').count());
    Some(match end.filter(|&end| !link[end..].trim().is_empty()) {
        Some(end) => format!("{earlier_lines}{}", &link[..end]),
        None => format!("{earlier_lines}{link}\n{later_lines}"),
    })
}

/// Why a link cannot be read, if its letters have all been put into one case.
pub fn recased(link: &str) -> Option<ReadError> {
    let lacks = |case: fn(&u8) -> bool| !link.bytes().skip("https://".len()).any(|byte| case(&byte));
    let case = match (lacks(u8::is_ascii_lowercase), lacks(u8::is_ascii_uppercase)) {
        (true, false) => "upper",
        (false, true) if link.contains("n4i") || link.contains('~') => "lower",
        _ => return None,
    };
    let error = ReadError::new(format!("this link is all in {case} case, which has spoilt the puzzle in it"));
    Some(error.hint("copy the link again, with its capitals as they were"))
}
