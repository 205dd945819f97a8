//! Finding the links in a text.

use super::link::{is_link, is_payload};
use crate::lz::COMPRESSED_JSON;
use crate::pasted::QUOTES;

/// A link, joined with the lines onto which it was wrapped.
pub struct Link {
    pub line: u32,
    pub text: String,
    /// Otherwise it stands within its line, as in a message, in Markdown or in a saved shortcut.
    pub starts_line: bool,
}

impl Link {
    /// Whether it can hold no puzzle, and so may only say where a grid beside it is from.
    pub fn is_citation(&self) -> bool {
        !self.text.contains(['?', '~']) && !self.text.contains(COMPRESSED_JSON)
    }
}

pub fn links(text: &str) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let (mut is_open, mut after_gap, mut has_gaps) = (false, false, false);
    for (number, whole) in (1..).zip(text.lines()) {
        if whole.is_empty() {
            after_gap = true;
            continue;
        }
        let line = whole.trim().trim_matches(|c| QUOTES.contains(&c) || c == '<' || c == '>');
        // A compressed puzzle marks its own end, but an ISS link that lacks its rest would pass for a whole one.
        let spans_gap = |link: &str| {
            has_gaps || line.contains(['~', '.']) || link.get(..200).unwrap_or(link).contains(COMPRESSED_JSON)
        };
        let goes_on =
            |link: &&mut Link| !line.starts_with('#') && !line.contains(' ') && (!after_gap || spans_gap(&link.text));
        if is_link(line) || is_payload(line) {
            links.push(Link { line: number, text: line.to_owned(), starts_line: true });
            (is_open, has_gaps) = (true, false);
        } else if let Some(link) = links.last_mut().filter(|_| is_open && !line.is_empty()).filter(goes_on) {
            link.text += line;
            has_gaps |= after_gap;
        } else if whole.contains('/')
            && let Some(start) = whole.find("https://").or_else(|| whole.find("http://"))
        {
            let rest = whole[start..].trim_end();
            let end = rest.find(|c: char| c.is_whitespace() || QUOTES.contains(&c) || ")<>".contains(c));
            links.push(Link { line: number, text: rest[..end.unwrap_or(rest.len())].to_owned(), starts_line: false });
            (is_open, has_gaps) = (end.is_none(), false);
        } else {
            is_open &= line.is_empty();
        }
        after_gap = line.is_empty();
    }
    for Link { text, .. } in &mut links {
        // Spaces stand for `+` in a link that has none, and otherwise for line breaks.
        if text.contains(COMPRESSED_JSON) && (text.contains('+') || text.contains("%2B")) {
            text.retain(|c| !c.is_whitespace());
        }
    }
    links
}
