//! The `##` text above a definition. The build script shares this file.

/// The `##` lines above the line that holds byte `start`, run together. An empty one parts paragraphs.
pub fn above(text: &str, start: usize) -> String {
    let before = text[..start].trim_start_matches('\u{feff}').rsplit('\n').skip(1).map(str::trim);
    let comments = before.take_while(|line| line.starts_with('#'));
    let mut lines: Vec<&str> = comments.filter_map(|line| line.strip_prefix("##")).map(str::trim).collect();
    lines.reverse();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| paragraph.join(" ")).collect::<Vec<_>>().join("\n\n")
}
