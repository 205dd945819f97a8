//! Stored puzzles from before `find shared` and `find own`, when every `find` in a rule was shared.

use crate::parse;

/// The same puzzle with the meaning that it had in Ninefold 0.1: each `find` of numbers inside braces says `shared`.
/// A text whose brackets do not match is left as it is, and the language asks which is meant once they do.
pub fn share_numbers(text: &str) -> String {
    let words = parse::words(text).unwrap_or_default();
    let (mut upgraded, mut copied, mut depth) = (String::new(), 0, 0);
    for (index, word) in words.iter().enumerate() {
        depth += i32::from(*word == "{") - i32::from(*word == "}");
        if let ["find", name, ":", rest @ ..] = &words[index..]
            && depth > 0
            && matches!(rest.iter().find(|word| !matches!(**word, "[" | "(")), Some(&("number" | "numbers")))
        {
            let at = name.as_ptr().addr() - text.as_ptr().addr();
            upgraded.extend([&text[copied..at], "shared "]);
            copied = at;
        }
    }
    upgraded + &text[copied..]
}
