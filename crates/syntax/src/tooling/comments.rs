//! Taking a setter's private comments out of a source.

use crate::parse;

/// The words before which `##` lines are a wording.
const WORDED: [&str; 3] = ["rule", "aid", "let"];

/// The text with no comment but the `##` wordings. `None` if brackets or quotation marks do not match, since a
/// comment cannot then be told from a text.
pub fn without_comments(text: &str) -> Option<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let words = parse::words(&text)?;
    let start_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let (mut kept, mut from) = (String::with_capacity(text.len()), 0);
    // Only spaces and comments lie between words. The last word is empty, and the rest of the text precedes it.
    for (index, word) in words.iter().enumerate() {
        let to = if word.is_empty() { text.len() } else { start_of(word) };
        let gap = &text[from..to];
        if gap.contains('#') {
            let line_end = text[to..].find('\n').map_or(text.len(), |end| to + end);
            let mut line = words[index..].iter().take_while(|word| start_of(word) < line_end);
            kept += &emptied(gap, index == 0, line.any(|word| WORDED.contains(word)));
        } else {
            kept += gap;
        }
        kept += word;
        from = to + word.len();
    }
    Some(kept)
}

/// The space between two words, in which a line that held only a comment is gone altogether.
fn emptied(gap: &str, starts_text: bool, is_worded: bool) -> String {
    let lines = Vec::from_iter(gap.split('\n'));
    let is_alone = |index: usize| index > 0 || starts_text;
    let is_comment = |index: usize| is_alone(index) && lines[index].contains('#');
    let last = lines.len() - 1;
    let wording_from = (0..last).rev().take_while(|&index| is_worded && is_comment(index)).last().unwrap_or(usize::MAX);
    let kept = lines.iter().enumerate().filter_map(|(index, &line)| match line.split_once('#') {
        None => Some(line),
        Some((_, comment)) if index >= wording_from && comment.starts_with('#') => Some(line),
        Some(_) => (!is_alone(index) || index == last).then_some(""),
    });
    kept.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::without_comments;

    #[test]
    fn only_wordings_stay() {
        for (text, expected) in [
            ("# a\nf() # b\n  # c\ng([1, # d\n2])\n# e", "f()\ng([1,\n2])\n"),
            ("## Says.\n# a\n## More.\nrule r() { ## b\n}\n", "## Says.\n## More.\nrule r() {\n}\n"),
            ("## a\n\nrule r() {}\n## b\nr()\n## c\n", "\nrule r() {}\nr()\n"),
            ("f() ## a\nrule r() {\n  ## Helps.\n  aid \"A\": 1\n}", "f()\nrule r() {\n  ## Helps.\n  aid \"A\": 1\n}"),
            ("rules: \"one\n# two\" # a\r\nf(\"#{1}#\")\r# b\rg()", "rules: \"one\n# two\"\nf(\"#{1}#\")\ng()"),
            ("# a", ""),
        ] {
            assert_eq!(without_comments(text).as_deref(), Some(expected), "{text}");
        }
        assert_eq!(without_comments("f(\"a) # b"), None);
    }
}
