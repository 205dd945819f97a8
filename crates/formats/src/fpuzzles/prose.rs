//! Finds the sentences of a rules text that may state a rule which the constraints lack.
//!
//! A sentence counts as explained only if it keeps to plain words and to those that describe one kind of clue which
//! the puzzle has. That errs on the side of reporting: one unusual word is enough.

use crate::puzzle::Puzzle;

/// Words that state no rule by themselves.
const PLAIN: &str = "a add all allowed along already also an and any anywhere appear applies apply are as at be \
    being between bold both box but by can cannot cell classic clue column considered constraint contain containing \
    corner correct could default digit do does drawn e each either empty etc every exactly example exported fill for \
    from g given grid has have how however i ie if in indicate indicated inside instance into is it its itself just \
    known likewise located marked may mean must necessarily need net never no normal not note number of on once one \
    only or other outlined permitted place placed possible present provided puzzle region regular repeat repeating \
    represent row rule s show shown since so some standard such sudoku sudokulab t tell that the their them \
    themselves then there these they this those through to true usual valid value variant well what when whenever \
    where wherever which will with within without would written x you";

/// The words for each kind of clue, after the rules that give it.
#[rustfmt::skip]
const TOPICS: &[(&[&str], &str)] = &[
    (&["jigsaw", "rows_and_columns"], "border boxless irregular irregularly jigsaw latin shaped square thick"),
    (&["pencil_marks"], "candidate mark pencil pencilmark small"),
    (&["cage"], "area cage corresponding dashed dotted equal killer left present printed small sum top total up upper"),
    (&["extra_region"], "additional among area colored coloured extra gray grey set shaded"),
    (&["thermo"], "away beginning bulb circle consecutively end gray grey increase increasing line move read round \
        shape start starting strictly thermo thermometer tip towards"),
    (&["slow_thermo"], "bulb decrease end increase same slow starting stay thermo thermometer tip"),
    (&["palindrome"], "backward direction end form forward gray grey line palindrome palindromic read same sequence \
        way"),
    (&["between_line"], "attached circle circled connected connecting end fall filled gray greater grey inclusive \
        larger less lie line non numerically smaller strictly than thin two"),
    (&["lockout_line"], "blue connected connecting defined diamond differ difference directly end endpoint equal \
        fall higher least lie line lockout lower more outside range segment strictly than two"),
    (&["arrow"], "arrow attached body bottom bulb circle circled connected constitutes corresponding equal left line pill read \
        right sum top total two up"),
    (&["double_arrow"], "arrow circle double end equal line sum two"),
    (&["white_dot", "black_dot"], "adjacent black circle connect connected consecutive differ difference dot double \
        condition existing joined kropki negative neither pair ratio satisfy separate separated symbol twice two white"),
    (&["all_white_dots_given", "nonconsecutive"], "adjacent consecutive edge neighboring neighbouring non \
        nonconsecutive orthogonally share touch two"),
    (&["all_black_dots_given"], "adjacent anti double negative orthogonally ratio two"),
    (&["xv", "all_xv_given"], "adjacent connected joined negative pair respectively separated sum symbol total two up v vs \
        xv"),
    (&["odd", "even"], "bordered circle even filled gray grey odd opaque shaded square"),
    (&["minimum", "maximum"], "adjacent around arrow bordering facing fortress gray greater grey higher horizontally \
        inward larger less lower max maximum min minimum neighbor neighbour orthogonally outward pointing shaded \
        smaller square symbol than unshaded vertically white"),
    (&["quadruple"], "around circle circled four immediately large least many meet more order quad quadruple \
        somewhere surrounding than time touching twice white"),
    (&["clone"], "area arrangement clone corresponding exact gray grey identical position reflection relative \
        rotation same shaded shape two"),
    (&["little_killer"], "arrow diagonal direction give killer little next outside pointed sum total"),
    (&["sandwich"], "arrow corresponding give including outside sandwich sandwiched sum total"),
    (&["x_sum"], "adjacent closest corresponding counting direction edge first nearest outside side sum total"),
    (&["skyscraper"], "before behind block building corresponding direction height hide higher looking many obscure \
        outside point see seen shorter skyscraper smaller taller view visible"),
    (&["renban"], "appearing consecutive distinct form integer line magenta non nonrepeating order pair pink purple \
        renban run sequence set"),
    (&["nabner"], "consecutive gold line nabner non position regardless same set two yellow"),
    (&["whisper"], "absolute adjacent connected differ difference differing dutch five german greater green least \
        line more neighboring neighbouring orange pair stripe successive thinner two whisper"),
    (&["region_sum_line"], "blue border different divide enter equal line multiple n new particular passes same \
        segment sum time total visit"),
    (&["entropic_line", "modular_line"], "adjacent complete contiguous entropic group high include line low medium \
        middle mod modular modulo orange peach residue sequential set teal three"),
    (&["zipper"], "center central centre distance equal equidistant lavender length line middle odd pair purple same \
        sum zipper"),
    (&["row_indexer", "column_indexer", "box_indexer"], "blue c green index indexer indexing location position r red \
        respective respectively"),
    (&["anti_knight"], "anti antiknight apart away chess different equal identical knight move same see separated \
        single two"),
    (&["anti_king"], "anti antiking apart away chess diagonally different equal identical king move same see \
        separated single touch two"),
    (&["disjoint_groups"], "different disjoint group position relative respective same set two"),
    (&["diagonal"], "blue diagonal long main two"),
];

/// The names of variants, which say nothing beyond their usual rules.
const NAMES: &str = "antiking antiknight german killer kropki little palindrome quadruple renban sandwich thermo xv";

/// The rules that say that all marks of a kind are given.
const NEGATIVE_RULES: [&str; 3] = ["all_white_dots_given", "all_black_dots_given", "all_xv_given"];

pub fn unexplained(puzzle: &Puzzle) -> Vec<String> {
    let has = |rules: &[&str]| puzzle.clues.iter().any(|clue| clue.calls(rules));
    let mut topics: Vec<&str> = TOPICS.iter().filter(|(rules, _)| has(rules)).map(|(_, words)| *words).collect();
    topics.push("");
    // A sentence may also just list the variants, as in "Normal killer and arrow rules apply".
    let is_name = |word: &str| lists(NAMES, word) && topics.iter().any(|topic| lists(topic, word));
    let is_explained = |sentence: &str| {
        let sentence = sentence.to_lowercase();
        let words: Vec<&str> = sentence.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let rest: Vec<_> = words.iter().filter(|word| !lists(PLAIN, word)).collect();
        (rest.iter().all(|word| is_name(word)) || topics.iter().any(|topic| rest.iter().all(|word| lists(topic, word))))
            && (has(&NEGATIVE_RULES) || !says_all_are_given(&words))
    };
    let sentences = puzzle.rules.lines().flat_map(|line| line.split_inclusive(". ")).map(str::trim);
    // An example adds nothing to the sentence before it.
    let mut follows_explained = false;
    let mut unexplained = Vec::new();
    for sentence in sentences.filter(|sentence| !sentence.is_empty()) {
        follows_explained = is_explained(sentence) || follows_explained && is_example(sentence);
        unexplained.extend((!follows_explained).then(|| sentence.to_owned()));
    }
    unexplained
}

fn is_example(sentence: &str) -> bool {
    let sentence = sentence.to_lowercase();
    let start = sentence.trim_start_matches('(').trim_start_matches("so, ");
    ["for example", "for instance", "e.g."].iter().any(|opening| start.starts_with(opening))
}

/// Whether a vocabulary has the word or its singular.
fn lists(vocabulary: &str, word: &str) -> bool {
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    vocabulary.split(' ').any(|known| forms.contains(&Some(known)))
}

fn says_all_are_given(words: &[&str]) -> bool {
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let claims = has(&["negative"]) || (has(&["all", "every"]) && has(&["given", "shown", "marked"]));
    claims && !has(&["not", "no", "t"])
}
