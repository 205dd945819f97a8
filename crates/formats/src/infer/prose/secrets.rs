//! What a text leaves for the player to find out. The stored solution would tell, so it must not be asked.

use super::mention::{Mention, Words, colours, has, set};
use crate::infer::genres::Genre;
use std::sync::LazyLock;

/// Words after which to "lie" is to be somewhere.
const WHERE: &str = "between on in inside within outside along strictly numerically at under beneath below above \
    next adjacent entirely completely fully wholly exactly directly across beyond somewhere to upon orthogonally";

/// A sentence by which some clues are not what they seem.
pub(super) struct Secret {
    words: Vec<String>,
    /// The genres that it names.
    genres: Vec<Genre>,
    /// Whether some clues are false. Otherwise it is their kind that is hidden.
    is_lie: bool,
}

impl Secret {
    /// The secret in a sentence that was not understood, and that may be stating these genres.
    pub(super) fn in_sentence(words: &[String], genres: Vec<Genre>) -> Option<Secret> {
        static PLACES: LazyLock<Words> = LazyLock::new(|| set(WHERE));
        let says = |group: &str| has(words, &set(group));
        let is_verb = |at: usize| has(&words[at..=at], &set("lie lying"));
        let lies = (0..words.len()).any(|at| is_verb(at) && words.get(at + 1).is_none_or(|it| !PLACES.contains(it)));
        let is_lie = (lies || says("liar wrogn wrong incorrect false invalid")) && !says("fog");

        // Whatever states a slow thermometer has the words of a plain one too.
        let kinds = || genres.iter().filter(|genre| **genre != Genre::SlowThermo && !genre.nouns().is_empty());
        let is_rival = |a: &Genre| kinds().any(|b| a != b && a.nouns() == b.nouns());
        let is_sought = says("determine deduce discover identify decide figure") && says("which whether what");
        let hides_kind = (kinds().any(is_rival) && (is_sought || says("either")))
            || (is_sought && says("type kind constraint rule"));
        (is_lie || hides_kind).then(|| Secret { words: words.to_vec(), genres, is_lie })
    }

    /// Whether clues of this genre, known by these colours, may be among those that it is about.
    pub(super) fn covers(&self, genre: Genre, known_by: &[&str]) -> bool {
        let says = |group: &str| has(&self.words, &set(group));
        let is_named = says(genre.nouns()) || self.genres.iter().any(|other| other.nouns() == genre.nouns());
        let is_of_all = self.is_lie && says("clue constraint");
        let own = colours(&self.words);
        // A colour in the text gives the kind of a clue away already, but not whether it lies.
        let has_colour = own.iter().any(|it| known_by.contains(it)) || (self.is_lie && own.is_empty());
        let is_set_apart = !known_by.is_empty() && !has_colour;
        !genre.nouns().is_empty() && (is_named || is_of_all) && !is_set_apart
    }
}

impl Mention {
    /// Whether it limits a rule for the whole grid to some digits or cells, as in "no two 9s are a king's move apart".
    pub fn is_narrowed(&self) -> bool {
        use Genre::*;
        if self.is_sure || !matches!(self.genre, AntiKnight | AntiKing | NonConsecutive | Disjoint) {
            return false;
        }
        let numbers = Vec::from_iter(self.words.iter().filter_map(|it| it.trim_end_matches('s').parse::<u8>().ok()));
        // Two numbers are the range of the digits, or the legs of a knight's move.
        let is_range = matches!(numbers[..], [] | [0 | 1, _] | [2, 1]);
        !is_range || self.says("odd shaded unshaded circle cage prime high low either") || !self.colours().is_empty()
    }
}
