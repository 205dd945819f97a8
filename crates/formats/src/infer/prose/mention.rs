//! The words that state each standard rule, and a text's mention of one.

use super::words::standard;
use crate::drawing::HUES;
use crate::infer::genres::{Genre, Numbers, PLAIN, TOPICS, Topic};
use crate::puzzle::Puzzle;
use std::collections::HashSet;
use std::sync::LazyLock;

pub(super) type Words = HashSet<String>;

pub(super) fn set(words: &str) -> Words {
    words.split_whitespace().map(standard).collect()
}

/// A topic with its words in their standard form.
pub(super) struct Vocabulary {
    pub(super) topic: &'static Topic,
    pub(super) names: Words,
    pub(super) needs: Vec<Words>,
    pub(super) all: Words,
}

pub(super) static VOCABULARIES: LazyLock<Vec<Vocabulary>> = LazyLock::new(|| {
    let vocabulary = |topic: &'static Topic| {
        let needs = topic.needs.replace(',', " ");
        let colours = if topic.genre == Genre::Houses { String::new() } else { HUES.join(" ") };
        let all = set(&[PLAIN, topic.names, &needs, topic.words, &colours].join(" "));
        Vocabulary { topic, names: set(topic.names), needs: topic.needs.split(',').map(set).collect(), all }
    };
    TOPICS.iter().map(vocabulary).collect()
});

impl Vocabulary {
    pub(super) fn is_stated_by(&self, words: &[String]) -> bool {
        has(words, &self.names) || self.needs.iter().all(|group| has(words, group))
    }

    pub(super) fn covers(&self, words: &[String], grid_numbers: &[i64]) -> bool {
        let numbers = numbers(words);
        let allows = |number: &i64| match self.topic.numbers {
            Numbers::Among(allowed) => allowed.contains(number),
            Numbers::OfGrid => grid_numbers.contains(number),
            Numbers::One => *number == numbers[0],
            Numbers::Any => true,
        };
        words.iter().all(|word| self.all.contains(word) || word.parse::<i64>().is_ok())
            && numbers.iter().all(allows)
            && (matches!(self.topic.genre, Genre::AllGiven | Genre::NotAllGiven) || !says_all_are_given(words))
    }
}

/// That the text states a standard rule.
#[derive(Clone)]
pub struct Mention {
    pub genre: Genre,
    /// Whether every sentence that has it was understood. If not, the rule may well be another.
    pub is_sure: bool,
    pub(super) vocabulary: &'static Vocabulary,
    pub(super) words: Vec<String>,
    pub(super) sentences: Vec<usize>,
}

impl Mention {
    /// Whether it has one of these words.
    pub fn says(&self, words: &str) -> bool {
        words.split(' ').map(standard).any(|word| self.words.contains(&word))
    }

    /// Whether it is about all lines, whatever else they are.
    pub fn is_of_all_lines(&self) -> bool {
        self.is_sure && self.colours().is_empty() && self.words.windows(2).any(|pair| pair == ["all", "line"])
    }

    pub fn colours(&self) -> Vec<&'static str> {
        colours(&self.words)
    }

    pub fn numbers(&self) -> Vec<i64> {
        numbers(&self.words)
    }

    pub(super) fn states_no_rule(&self) -> bool {
        self.vocabulary.topic.rules.is_empty()
    }

    /// Whether the puzzle has a clue of its kind.
    pub fn is_met_by(&self, puzzle: &Puzzle) -> bool {
        puzzle.calls(&Vec::from_iter(self.vocabulary.topic.rules.split_whitespace()))
    }

    /// Whether these words could go on about the same clues.
    pub(super) fn goes_with(&self, words: &[String]) -> bool {
        pub(super) fn agree<T: PartialEq>(a: &[T], b: &[T]) -> bool {
            a.is_empty() || b.iter().all(|item| a.contains(item))
        }
        let has_parameter = matches!(self.vocabulary.topic.numbers, Numbers::One);
        self.genre != Genre::AllGiven
            && agree(&self.colours(), &colours(words))
            && (!has_parameter || agree(&self.numbers(), &numbers(words)))
    }
}

pub(super) fn has(words: &[String], group: &Words) -> bool {
    words.iter().any(|word| group.contains(word))
}

pub(super) fn colours(words: &[String]) -> Vec<&'static str> {
    static NAMES: LazyLock<[String; HUES.len()]> = LazyLock::new(|| HUES.map(standard));
    HUES.into_iter().zip(&*NAMES).filter(|(_, word)| words.contains(word)).map(|(name, _)| name).collect()
}

pub(super) fn numbers(words: &[String]) -> Vec<i64> {
    words.iter().filter_map(|word| word.parse().ok()).collect()
}

/// "All circles are given" forbids something wherever there is none.
pub(super) fn says_all_are_given(words: &[String]) -> bool {
    let after_all = words.iter().skip_while(|word| *word != "all").take(7);
    let near: Vec<&str> = after_all.map(String::as_str).collect();
    near.windows(2).any(|pair| matches!(pair, ["are" | "been" | "is", "given"]))
}
