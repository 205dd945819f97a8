//! Small jobs on text.

use std::fmt::Display;

/// The start of some input, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    cut(text, LONGEST).replace(char::is_control, " ")
}

/// The text, or so many of its characters and an ellipsis.
pub fn cut(text: &str, longest: usize) -> String {
    text.char_indices().nth(longest).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// Text that cannot break out of a comment.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c == '\u{2028}' || c == '\u{2029}', " ")
}

/// Without a link's `%` escapes.
pub fn unescaped(text: &str) -> String {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Its decimal digits, if it has nothing else.
pub fn digits_of(text: &str) -> Option<Vec<i64>> {
    text.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect()
}

/// The number that a clue's text is, if it is one.
pub fn whole_number(text: &str) -> Option<i64> {
    text.trim().parse().ok().filter(|number| (0..100_000).contains(number))
}

/// The 64-bit FNV-1a hash. Links and saved progress hold these, so it must never change.
pub fn fingerprint(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
