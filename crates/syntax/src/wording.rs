//! The `##` text above a definition. The build script shares this file.

use std::ops::Range;

/// What follows `##` in each such line above the line that holds byte `start`.
pub fn lines_above(text: &str, start: usize) -> Vec<Range<usize>> {
    let before = text[..start].rsplit('\n').skip(1).map(str::trim);
    let lines = before.take_while(|line| line.starts_with('#')).filter_map(|line| line.strip_prefix("##"));
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let mut lines: Vec<_> = lines.map(|line| offset(line)..offset(line) + line.len()).collect();
    lines.reverse();
    lines
}

/// Those lines as they are written, run together. An empty one parts paragraphs.
pub fn above(text: &str, start: usize) -> String {
    let lines: Vec<&str> = lines_above(text, start).into_iter().map(|line| text[line].trim()).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| paragraph.join(" ")).collect::<Vec<_>>().join("\n\n")
}
