//! Which standard rules a rules text states, and which of its sentences may say more.
//!
//! A sentence is understood only if it can be cut, at its pauses and conjunctions, into stretches that each keep to
//! plain words and the words of one rule. That errs on the side of reporting: one unusual word is enough.

mod mention;
mod secrets;
mod words;

pub use mention::Mention;

use super::genres::{Genre, MODIFIERS, PLAIN};
use crate::puzzle::Puzzle;
use mention::{VOCABULARIES, Vocabulary, Words, has, numbers, says_all_are_given, set};
use secrets::Secret;
use std::collections::HashSet;
use std::sync::LazyLock;
use words::PAUSE;

/// No sentence that states only standard rules has more words, and no such text more sentences.
const LONGEST: usize = 120;
/// How many stretches of one text are tried. Real texts need a few hundred.
const MOST_STRETCHES: u32 = 3000;
/// Where a sentence may turn to another rule.
const JOINTS: [&str; 8] = [PAUSE, "(", ")", "and", "while", "whilst", "but", "wherea"];

static CHANGES: LazyLock<Words> = LazyLock::new(|| set(MODIFIERS));

/// A rules text, read.
#[derive(Default)]
pub struct Prose {
    pub mentions: Vec<Mention>,
    /// Each with whether it was understood.
    sentences: Vec<(String, bool)>,
    /// The words of those that were not.
    other_words: Words,
    secrets: Vec<Secret>,
    /// Whether it says that digits repeat in rows.
    pub denies_rows: bool,
    grid_numbers: Vec<i64>,
    stretches: u32,
}

impl Prose {
    /// Reads the puzzle's rules text. Its grid and digits must be set.
    pub fn of(puzzle: &Puzzle) -> Prose {
        let (box_height, box_width) = puzzle.boxes.unwrap_or((puzzle.grid.height, puzzle.grid.width));
        let mut grid_numbers = [puzzle.grid.height, puzzle.grid.width, box_height, box_width].map(i64::from).to_vec();
        grid_numbers.extend([*puzzle.digits.start(), *puzzle.digits.end()]);
        let mut prose = Prose { grid_numbers, ..Prose::default() };
        words::sentences(&puzzle.rules).into_iter().for_each(|sentence| prose.add(sentence));
        prose
    }

    /// The sentences that were not understood, or that name a rule which is not met, as they are listed as unread.
    pub fn unexplained(&self, is_met: impl Fn(usize, &Mention) -> bool) -> Vec<String> {
        let mentions = || self.mentions.iter().enumerate().filter(|(_, mention)| mention.is_sure);
        let met: Vec<Genre> =
            mentions().filter(|(index, mention)| is_met(*index, mention)).map(|(_, mention)| mention.genre).collect();
        // A heading or a remark names no colour and no number, and goes with any clues of its kind.
        let is_remark = |mention: &Mention| {
            mention.colours().is_empty() && mention.numbers().is_empty() && mention.genre != Genre::AllGiven
        };
        let is_open =
            |mention: &Mention| !(mention.states_no_rule() || (is_remark(mention) && met.contains(&mention.genre)));
        let unmet = mentions().filter(|(index, mention)| !is_met(*index, mention) && is_open(mention));
        let doubted: HashSet<usize> = unmet.flat_map(|(_, mention)| mention.sentences.iter().copied()).collect();
        let sentences = self.sentences.iter().enumerate();
        let open = sentences.filter(|(index, (_, is_understood))| !is_understood || doubted.contains(index));
        open.map(|(_, (sentence, _))| format!("the rules text \"{sentence}\"")).collect()
    }

    /// Whether it is about nothing but rows, columns, boxes and fog.
    pub fn names_no_clues(&self) -> bool {
        self.sentences.iter().all(|(_, is_understood)| *is_understood)
            && self.mentions.iter().all(|mention| mention.genre == Genre::Houses || mention.states_no_rule())
    }

    /// Whether a mention can be taken at its word: no other sentence may be changing what it says.
    pub fn is_safe(&self, mention: &Mention) -> bool {
        let follows_doubt = |sentence: &usize| self.sentences.get(sentence + 1).is_some_and(|(_, known)| !known);
        let is_heading = mention.words.len() <= 4 && mention.sentences.iter().any(follows_doubt);
        let subjects = [&mention.vocabulary.names, &mention.vocabulary.needs[0], &*CHANGES];
        mention.is_sure && !is_heading && subjects.iter().all(|words| words.is_disjoint(&self.other_words))
    }

    /// Whether it has one of these words anywhere.
    pub fn says(&self, words: &str) -> bool {
        !set(words).is_disjoint(&self.other_words) || self.mentions.iter().any(|mention| mention.says(words))
    }

    /// Whether the player must find out which clues of this genre, known by these colours, there are or hold.
    pub fn keeps_secret(&self, genre: Genre, colours: &[&str]) -> bool {
        self.secrets.iter().any(|secret| secret.covers(genre, colours))
    }

    /// Whether it gives the marks of a genre some rule that is not understood, and never names the genre.
    pub fn has_other_use_for(&self, genre: Genre) -> bool {
        self.mentions.iter().all(|mention| mention.genre != genre) && !set(genre.nouns()).is_disjoint(&self.other_words)
    }

    /// Whether a sentence that is not understood may change what clues mean.
    pub fn may_change_clues(&self) -> bool {
        !CHANGES.is_disjoint(&self.other_words)
    }

    fn add(&mut self, sentence: &str) {
        let all = words::words(sentence);
        let words = without_examples(&all);
        let is_short = words.len() <= LONGEST && self.sentences.len() <= LONGEST;
        let follows_understood = self.sentences.last().is_some_and(|(_, is_understood)| *is_understood);
        let is_understood = match &words[..] {
            [] => follows_understood,
            [only] if only.parse::<u8>().is_ok() => true,
            _ => is_short && (self.understand(&words, &mut HashSet::new()) || self.understand_after_heading(sentence)),
        };
        if !is_understood && is_short {
            self.suspect(&words);
        }
        if !is_understood && self.sentences.len() <= LONGEST {
            let stated = VOCABULARIES.iter().filter(|vocabulary| vocabulary.is_stated_by(&words));
            self.secrets.extend(Secret::in_sentence(&words, stated.map(|it| it.topic.genre).collect()));
            self.denies_rows |= denies_rows(&words);
        }
        if !is_understood {
            self.other_words.extend(all);
        }
        self.sentences.push((sentence.to_owned(), is_understood));
    }

    /// Setters give rules names of their own. Such a heading says nothing if a whole rule follows it.
    fn understand_after_heading(&mut self, sentence: &str) -> bool {
        let words = words::after_heading(sentence).map_or(Vec::new(), |rest| without_examples(&words::words(rest)));
        let is_stated = |vocabulary: &Vocabulary| vocabulary.needs.iter().all(|group| has(&words, group));
        VOCABULARIES.iter().any(is_stated) && self.understand(&words, &mut HashSet::new())
    }

    /// Notes the mentions in these words if all are understood. `failed` holds the lengths of ends that are not.
    fn understand(&mut self, words: &[String], failed: &mut HashSet<usize>) -> bool {
        if words.is_empty() || failed.contains(&words.len()) {
            return words.is_empty();
        }
        let ends = (1..=words.len()).rev().filter(|&end| words.get(end).is_none_or(|word| JOINTS.contains(&&**word)));
        for (stretch, rest) in ends.map(|end| words.split_at(end)) {
            self.stretches += 1;
            if self.stretches > MOST_STRETCHES {
                return false;
            }
            let Some(vocabulary) = self.topic_of(stretch) else { continue };
            let before = self.mentions.clone();
            vocabulary.into_iter().for_each(|vocabulary| self.mention(vocabulary, stretch, true));
            // "A king's or a knight's move" is two rules.
            if vocabulary.is_some_and(|vocabulary| vocabulary.topic.genre == Genre::AntiKnight) {
                let kings = VOCABULARIES.iter().filter(|other| other.topic.genre == Genre::AntiKing);
                kings.filter(|king| has(stretch, &king.needs[0])).for_each(|king| self.mention(king, stretch, true));
            }
            if self.understand(rest, failed) {
                return true;
            }
            self.mentions = before;
        }
        failed.insert(words.len());
        false
    }

    /// The rule that these words state or go on about. Plain words alone are understood, but about none.
    fn topic_of(&self, words: &[String]) -> Option<Option<&'static Vocabulary>> {
        static PLAIN_WORDS: LazyLock<Words> = LazyLock::new(|| set(PLAIN));
        let covers = |vocabulary: &&Vocabulary| vocabulary.covers(words, &self.grid_numbers);
        let stated = VOCABULARIES.iter().filter(|vocabulary| vocabulary.is_stated_by(words)).find(covers);
        if stated.is_none() && words.iter().all(|word| PLAIN_WORDS.contains(word)) && !says_all_are_given(words) {
            return Some(None);
        }
        let latest =
            self.mentions.iter().rev().filter(|mention| !matches!(mention.genre, Genre::NotAllGiven | Genre::Aside));
        let latest = latest.take(1).filter(|mention| mention.is_sure && mention.goes_with(words));
        // The wider vocabulary of its kind.
        let of_kind = |mention: &Mention| VOCABULARIES.iter().find(|other| other.topic.genre == mention.genre);
        let continued = || latest.filter_map(of_kind).find(covers);
        stated.or_else(continued).map(Some)
    }

    /// Notes the rules that a sentence with other words may be stating all the same.
    fn suspect(&mut self, words: &[String]) {
        let clauses: Vec<_> = words.split(|word| JOINTS.contains(&&**word)).collect();
        for vocabulary in VOCABULARIES.iter().filter(|vocabulary| vocabulary.is_stated_by(words)) {
            let stating =
                clauses.iter().copied().filter(|clause| vocabulary.needs.iter().all(|group| has(clause, group)));
            let stating: Vec<_> = stating.collect();
            for stretch in if stating.is_empty() { vec![words] } else { stating } {
                self.mention(vocabulary, stretch, false);
            }
        }
    }

    fn mention(&mut self, vocabulary: &'static Vocabulary, words: &[String], is_sure: bool) {
        let (genre, sentence) = (vocabulary.topic.genre, self.sentences.len());
        // All that is said of cages is one mention, since they have no colours to tell them apart.
        let reach = if genre == Genre::Cage { usize::MAX } else { 2 };
        let mut recent = self.mentions.iter_mut().rev().take(reach);
        let is_same = |other: &&mut Mention| other.genre == genre && other.is_sure == is_sure && other.goes_with(words);
        let Some(mention) = recent.find(is_same) else {
            let (words, sentences) = (words.to_vec(), vec![sentence]);
            return self.mentions.push(Mention { genre, is_sure, vocabulary, words, sentences });
        };
        mention.words.extend_from_slice(words);
        mention.sentences.push(sentence);
    }
}

/// The sentences of the rules text that the puzzle's clues do not explain.
pub fn unexplained(puzzle: &Puzzle) -> Vec<String> {
    Prose::of(puzzle).unexplained(|_, mention| mention.is_met_by(puzzle))
}

/// The first and last digit, if the text starts by giving them: with its rule for rows, or as enough to fill a `side`.
pub fn digit_range(text: &str, side: i64) -> Option<(i64, i64)> {
    let sentences = Vec::from_iter(words::sentences(text).into_iter().take(3).map(words::words));
    let range = |words: &Vec<String>| {
        let words = Vec::from_iter(words.iter().filter(|word| *word != "to" && *word != "through").cloned());
        words.windows(2).find_map(|pair| match numbers(pair)[..] {
            [first @ 0..=1, last @ 3..=25] => Some((first, last)),
            _ => None,
        })
    };
    let (verbs, nouns) = (set("place fill put enter use uses using"), set("digit number"));
    let others = sentences.iter().filter(|words| has(words, &verbs) && has(words, &nouns));
    let with_rows = sentences.iter().find(|words| words.iter().any(|word| word == "row")).and_then(range);
    with_rows.or_else(|| others.filter_map(range).find(|(first, last)| last - first + 1 >= side))
}

/// "Sudoku rules do not apply", or "twice in every row".
fn denies_rows(words: &[String]) -> bool {
    let has_run = |run: &str| {
        let run = words::words(run);
        words.windows(run.len()).any(|window| window == run)
    };
    ["sudoku rules do not apply", "twice in every row", "twice in each row"].into_iter().any(has_run)
}

/// An example adds nothing to the rule before it. It runs to the end of its brackets, or of the sentence.
fn without_examples(words: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    // How many brackets are open, and how many were where the example began.
    let (mut depth, mut example) = (0, None);
    for word in words {
        depth += i32::from(word == "(") - i32::from(word == ")");
        example = example.filter(|start| depth >= *start).or((word == "eg" || word == "exampl").then_some(depth));
        kept.extend(example.is_none().then(|| word.clone()));
    }
    let is_empty = kept.iter().all(|word| JOINTS.contains(&&**word) || word == "so") && kept.len() < words.len();
    if is_empty { Vec::new() } else { kept }
}
