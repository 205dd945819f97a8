//! Guesses at what a misspelt word meant.

/// Comparing two words takes the product of their lengths.
const LONGEST_WORD: usize = 100;

/// The word in `among` that is nearest to `word`, if one is near enough to be a slip. Case does not count.
pub fn closest<'a>(word: &str, among: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let allowed = (length / 3).min(4);
    let similar = among.into_iter().filter(|other| other.chars().count().abs_diff(length) <= allowed);
    let scored = similar.map(|other| (strsim::osa_distance(&word, &other.to_lowercase()), other));
    scored.filter(|&(distance, _)| distance <= allowed).min().map(|(_, other)| other)
}

/// A hint that offers the nearest word, if there is one.
pub(crate) fn did_you_mean<'a>(word: &str, among: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(word, among).map(|other| format!("did you mean `{other}`?"))
}

/// A hint that offers the nearest of a few choices, or else all of them.
pub(crate) fn one_of(word: &str, choices: &[&str]) -> String {
    did_you_mean(word, choices.iter().copied()).unwrap_or_else(|| format!("choose from {}", listed(choices)))
}

/// The words in backticks, with commas and a last "and".
pub(crate) fn listed(words: &[&str]) -> String {
    match words {
        [] => "nothing".into(),
        [only] => format!("`{only}`"),
        [most @ .., last] => format!("`{}` and `{last}`", most.join("`, `")),
    }
}
