//! The comments in which a converted file says what was inferred and what is missing.

const UNREAD: &str = "unread:";
/// The heading of the list that older conversions hold, one `# - item` a line.
const OLDER_HEADING: &str = "Not read from the original, so any rule in these is missing:";

pub fn written(recognised: &[String], unread: &[String]) -> String {
    let list = |heading: &str, mark: &str, items: &[String]| {
        let lines: String = items.iter().map(|item| format!("# {mark} {}\n", one_line(item))).collect();
        if lines.is_empty() { lines } else { format!("\n# {heading}\n{lines}") }
    };
    list("These rules were inferred from the original's drawing and text.", "recognised:", recognised)
        + &list("Any rule in these is missing. Write it here, then delete its line.", UNREAD, unread)
}

/// What the comments of a `.nine` text list as unread.
pub fn unread_in(nine: &str) -> Vec<String> {
    let mut unread = Vec::new();
    let mut in_older_list = false;
    for line in nine.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')) {
        let comment = line.trim().strip_prefix('#').unwrap_or_default().trim_start();
        let listed = comment.strip_prefix("- ").filter(|_| in_older_list);
        in_older_list = listed.is_some() || comment == OLDER_HEADING;
        let item = listed.or(comment.strip_prefix(UNREAD)).map(str::trim);
        unread.extend(item.filter(|item| !item.is_empty()).map(str::to_owned));
    }
    unread
}

/// Text that cannot break out of a comment.
pub fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c == '\u{2028}' || c == '\u{2029}', " ")
}
