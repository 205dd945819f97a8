//! Guesses, and the reasons for making them.

use super::genres::Genre;
use super::prose::Mention;
use crate::puzzle::Clue;

/// That some marks are clues of one kind. It stands or falls as a whole.
#[derive(Clone, Default)]
pub struct Guess {
    /// What it is called in the list of what was recognised.
    pub name: String,
    /// For each clue, the ways to read it, the likeliest first.
    pub parts: Vec<Vec<Clue>>,
    pub marks: Vec<usize>,
    /// Whether the library's picture would lose something of the original's.
    pub keeps_drawing: bool,
}

impl Guess {
    pub fn new(genre: Genre, clues: impl IntoIterator<Item = Clue>) -> Guess {
        Guess::named(genre.topic().label, clues)
    }

    pub fn named(name: impl Into<String>, clues: impl IntoIterator<Item = Clue>) -> Guess {
        Guess { name: name.into(), parts: clues.into_iter().map(|clue| vec![clue]).collect(), ..Guess::default() }
    }

    pub fn of(self, marks: impl IntoIterator<Item = usize>) -> Guess {
        Guess { marks: marks.into_iter().collect(), ..self }
    }

    /// Adds a clue that can be read in one way only.
    pub fn add(&mut self, clue: Clue, marks: impl IntoIterator<Item = usize>) {
        self.parts.push(vec![clue]);
        self.marks.extend(marks);
    }

    pub fn keeping_drawing(self, keeps_drawing: bool) -> Guess {
        Guess { keeps_drawing, ..self }
    }
}

/// A reason to try a rule.
#[derive(Clone, Copy)]
pub struct Lead<'a> {
    pub genre: Genre,
    /// What the text says, and its number. There is none if the drawing merely has the rule's usual look.
    pub mention: Option<(usize, &'a Mention)>,
}

impl Lead<'_> {
    pub fn from_looks(genre: Genre) -> Self {
        Lead { genre, mention: None }
    }

    pub fn says(self, words: &str) -> bool {
        self.mention.is_some_and(|(_, mention)| mention.says(words))
    }

    pub fn numbers(self) -> Vec<i64> {
        self.mention.map_or(Vec::new(), |(_, mention)| mention.numbers())
    }

    pub fn is_sure(self) -> bool {
        self.mention.is_some_and(|(_, mention)| mention.is_sure)
    }

    pub fn colours(self) -> Vec<&'static str> {
        self.mention.map_or(Vec::new(), |(_, mention)| mention.colours())
    }
}
