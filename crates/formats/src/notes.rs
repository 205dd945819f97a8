//! The comments in which a converted file says what was inferred and what is missing.

const UNREAD: &str = "unread:";
const RECOGNISED: &str = "recognised:";
/// The heading of the list that older conversions hold, one `# - item` a line.
const OLDER_HEADING: &str = "Not read from the original, so any rule in these is missing:";

pub fn written(recognised: &[String], unread: &[String]) -> String {
    let list = |heading: &str, mark: &str, items: &[String]| {
        let lines: String = items.iter().map(|item| format!("# {mark} {}\n", one_line(item))).collect();
        if lines.is_empty() { lines } else { format!("\n# {heading}\n{lines}") }
    };
    list(
        "These rules were inferred from the original's drawing and text. Check each, then delete its line.",
        RECOGNISED,
        recognised,
    ) + &list("Any rule in these is missing. Write it here, then delete its line.", UNREAD, unread)
}

/// What the comments of a `.nine` text list as inferred.
pub fn recognised_in(nine: &str) -> Vec<String> {
    items(comments(nine).filter_map(|comment| comment.strip_prefix(RECOGNISED)))
}

/// What the comments of a `.nine` text list as unread.
pub fn unread_in(nine: &str) -> Vec<String> {
    let mut in_older_list = false;
    items(comments(nine).filter_map(|comment| {
        let listed = comment.strip_prefix("- ").filter(|_| in_older_list);
        in_older_list = listed.is_some() || comment == OLDER_HEADING;
        listed.or(comment.strip_prefix(UNREAD))
    }))
}

/// For each line, its comment if that is all it has, and otherwise nothing.
fn comments(nine: &str) -> impl Iterator<Item = &str> {
    let lines = nine.lines().flat_map(|line| line.split('\r'));
    lines.map(|line| line.trim().strip_prefix('#').unwrap_or_default().trim_start())
}

fn items<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    texts.map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

/// Text that cannot break out of a comment.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c == '\u{2028}' || c == '\u{2029}', " ")
}
