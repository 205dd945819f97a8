//! A rules text as sentences, and those as words in a standard form.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Each line is a word, and others that mean the same in a rules text.
const SYNONYMS: &str = "\
    sum add total totalling summation
    repeat repetition duplicate duplication reappear recur
    distinct unique nonrepeating
    same identical matching
    adjacent neighbour neighbor adjoining successive bordering
    difference differ
    larger greater higher bigger
    smaller lower less lesser fewer
    increase ascend rise grow
    double twice
    not no never without non cannot nor neither
    all every
    given shown marked indicated provided displayed
    centre center central middle midpoint
    colour color
    grey gray silver
    pink magenta fuchsia
    purple violet
    lavender lilac
    teal turquoise cyan aqua
    gold golden
    peach beige salmon
    green lime
    thermo thermometer
    box boxes
    cage caged
    region regional
    palindrome palindromic
    entropic entropy
    modular mod modulo
    quadruple quad
    index indexer indexing indices
    maximum max
    minimum min
    separate seperate
    x xs xes
    v vs
    xv xvs
    1 1s
    3 three
    4 four
    5 five 5s
    6 six
    7 seven
    8 eight
    9 nine 9s
    10 ten";

/// Words that are one name when they stand together.
#[rustfmt::skip]
const COMPOUNDS: [(&str, &str); 34] = [
    ("little killer", "littlekiller"), ("region sum", "regionsum"), ("anti knight", "antiknight"),
    ("anti king", "antiking"), ("not consecutive", "nonconsecutive"), ("between line", "betweenline"),
    ("double arrow", "doublearrow"), ("slow thermo", "slowthermo"), ("numbered room", "numberedroom"),
    ("counting circle", "countingcircle"), ("flat mate", "flatmate"), ("lock out", "lockout"), ("re appear", "repeat"),
    ("for example", "eg"), ("for instance", "eg"), ("e g", "eg"), ("i e", "ie"), ("more than once", "repeat"),
    ("extra region", "extraregion"), ("at least", "least"), ("global entropic", "globalentropy"),
    ("not necessarily", "necessarily"), ("necessarily consecutive", "strictly"), ("not matter", "regardless"),
    ("not particular", "any"), ("not equal", "strictly"), ("not inclusive", "strictly"),
    ("different digit", "distinct"), ("different number", "distinct"), ("distinct sum", "uniquesum"),
    ("in addition", "also"), ("in other word", "ie"), ("note that", "note"), ("locked out", "lockout"),
];

/// Stands for a comma, a colon, a dash and the like.
pub const PAUSE: &str = ",";
/// Stands for the size of a grid or a box, such as 3x3, but not for 2x2.
const SIZE: &str = "nxn";
/// Stands for the name of a cell.
const CELL: &str = "rxcy";
/// How many words a "not" may stand before the "repeat" that it denies.
const REACH_OF_NOT: usize = 5;

/// The sentences of a text, as they are written.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    for line in text.lines().flat_map(|line| line.split("\\n")) {
        let mut start = 0;
        for (at, _) in line.match_indices(['.', '!', '?']) {
            let closers = line[at + 1..].bytes().take_while(|byte| b")\"'".contains(byte)).count();
            let (end, last) = (at + 1 + closers, line[start.min(at)..at].rsplit([' ', '(']).next().unwrap_or_default());
            let is_short_form = ["e.g", "eg", "i.e", "ie", "ex"].iter().any(|form| last.eq_ignore_ascii_case(form));
            let lacks_space = last.len() > 2 && line[end..].starts_with(char::is_uppercase);
            if (line[end..].starts_with(char::is_whitespace) || lacks_space) && !is_short_form {
                sentences.push(&line[start..end]);
                start = end;
            }
        }
        sentences.push(&line[start..]);
    }
    sentences.into_iter().map(str::trim).filter(|sentence| sentence.contains(char::is_alphanumeric)).collect()
}

/// What follows a short heading, such as "Tinsel:", if the sentence has one.
pub fn after_heading(sentence: &str) -> Option<&str> {
    let (heading, rest) = sentence.split_once(": ").or_else(|| sentence.trim_start_matches('-').split_once(" - "))?;
    (heading.split_whitespace().count() <= 5 && !heading.contains(char::is_numeric)).then_some(rest)
}

/// The words of a sentence, with its pauses and brackets.
pub fn words(sentence: &str) -> Vec<String> {
    static JOINED: LazyLock<Vec<(Vec<String>, String)>> = LazyLock::new(|| {
        COMPOUNDS.iter().map(|(parts, name)| (parts.split(' ').map(standard).collect(), standard(name))).collect()
    });
    let mut words: Vec<String> = Vec::new();
    for word in spelt_out(sentence).split_whitespace().map(standard) {
        words.push(word);
        if let Some((parts, name)) = JOINED.iter().find(|(parts, _)| words.ends_with(parts)) {
            words.splice(words.len() - parts.len().., [name.clone()]);
        }
        deny_repeats(&mut words);
    }
    // The number of an item in a list.
    let is_numbered = words.len() > 1 && words[0].parse::<u8>().is_ok() && words[1] == ")";
    words.split_off(if is_numbered { 2 } else { 0 })
}

/// Turns a final "not … repeat" or "not … the same digit" into "distinct".
fn deny_repeats(words: &mut Vec<String>) {
    let length = match &words[..] {
        [.., last] if last == "repeat" => 1,
        [.., same, noun] if same == "same" && ["digit", "number", "value"].map(standard).contains(noun) => 2,
        _ => return,
    };
    let before = words.iter().enumerate().rev().skip(length).take(REACH_OF_NOT);
    let in_clause = |(_, word): &(usize, &String)| ![PAUSE, "(", ")", "and", "but"].contains(&word.as_str());
    if let Some((not, _)) = before.take_while(in_clause).find(|(_, word)| *word == "not") {
        words.splice(words.len() - length.., ["distinct".to_owned()]);
        words.remove(not);
    }
}

/// Lower-case words and signs with spaces between them.
fn spelt_out(sentence: &str) -> String {
    let plain: String = sentence.chars().map(plain_letter).flat_map(char::to_lowercase).collect();
    #[rustfmt::skip]
    let forms = [
        ("can't", "cannot"), ("won't", "not"), ("n't", " not"), ("'s ", " "), ("' ", " "), ("x-sum", "xsum"), (" - ", " , "),
        ("&", " and "), ("=", " equal "), ("+", " plus "), ("*", " "), ("<", " smaller "), (">", " larger "),
    ];
    let plain = forms.iter().fold(plain + " ", |text, (form, words)| text.replace(form, words));
    let mut spelt = String::new();
    for (c, next) in plain.chars().zip(plain.chars().skip(1)) {
        match c {
            ':' if next.is_ascii_digit() => spelt.push(' '),
            ',' | ';' | ':' | '—' => spelt += " , ",
            '(' | '[' => spelt += " ( ",
            ')' | ']' => spelt += " ) ",
            '?' if !next.is_whitespace() || spelt.ends_with(' ') => spelt += " questionmark ",
            _ => spelt.push(if c.is_alphanumeric() { c } else { ' ' }),
        }
    }
    spelt
}

/// The plain form of a curly quote, a dash, or one of the mathematical letters that setters use for bold headings.
fn plain_letter(c: char) -> char {
    match c {
        '’' | '‘' | '`' | '´' => '\'',
        '–' => '-',
        '×' => 'x',
        '\u{1d400}'..='\u{1d6a3}' => char::from(b'a' + ((c as u32 - 0x1d400) % 26) as u8),
        '\u{1d7ce}'..='\u{1d7ff}' => char::from(b'0' + ((c as u32 - 0x1d7ce) % 10) as u8),
        _ => c,
    }
}

/// The one form of a word, its endings and its synonyms.
pub fn standard(word: &str) -> String {
    static FIRST_OF: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let lines = SYNONYMS.lines().map(|line| line.split_whitespace().map(stem).collect::<Vec<_>>());
        lines.flat_map(|line| line.clone().into_iter().map(move |word| (word, line[0].clone()))).collect()
    });
    let are_numbers = |(a, b): (&str, &str)| a.parse::<u8>().is_ok() && b.parse::<u8>().is_ok();
    if word != "2x2" && word.split_once('x').is_some_and(are_numbers) {
        return SIZE.to_owned();
    }
    if word.strip_prefix('r').and_then(|rest| rest.split_once('c')).is_some_and(are_numbers) {
        return CELL.to_owned();
    }
    let stem = stem(word);
    FIRST_OF.get(&stem).cloned().unwrap_or(stem)
}

fn stem(word: &str) -> String {
    let mut stem = word;
    for (ending, shortest_rest) in [("s", 3), ("ly", 4), ("ing", 3), ("ed", 3), ("e", 4)] {
        let rest = stem.strip_suffix(ending).filter(|rest| rest.len() >= shortest_rest && !stem.ends_with("ss"));
        stem = rest.unwrap_or(stem);
    }
    match stem.as_bytes() {
        [_, _, .., b'm', b'm'] => stem[..stem.len() - 1].to_owned(),
        [_, _, _, .., b'y'] if stem != CELL => format!("{}i", &stem[..stem.len() - 1]),
        _ => stem.to_owned(),
    }
}
