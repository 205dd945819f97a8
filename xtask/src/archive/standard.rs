//! Whether a rules text seems to state only standard rules, judged without the reader that is being measured.

/// How words begin that belong to rules of other kinds: things to find or draw, lies, changed values and arithmetic.
const OTHER_RULES: &str = "\
    shade_ shading unshaded colour_ color_ colouring coloring draw_ loop path snake yin nurikabe cave island galax \
    tetromino pentomino omino chaos construct divide_the determin deduc discover unknown solver find_ identify locate_ \
    hidden invisible missing liar lie_about lying wrogn wrong false incorrect doubler negat_ negator halver multipl \
    product prime power root factor divis average median cipher letter schr value_of count counts except unless \
    either wrap toroid rotat reflect symmetr magic battle star_ stars mine japanese 2_digit two_digit three_digit \
    coordinate exactly_one at_least_one same_sum same_total same_difference unique_sum distance_between position_of \
    see_ sees rank but_not only_ not_apply parity polar also_ act_ acts behave highest lowest largest smallest";

/// Longer texts almost always explain something new.
const MOST_WORDS: usize = 110;

pub fn seems_standard(rules: &str) -> bool {
    let lower = rules.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let text = format!("_{}_", words.join("_"));
    let is_other = |start: &str| text.contains(&format!("_{start}"));
    (1..=MOST_WORDS).contains(&words.len()) && !OTHER_RULES.split_whitespace().any(is_other)
}
