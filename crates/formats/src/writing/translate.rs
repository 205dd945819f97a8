//! Going through a puzzle's claims for a format that knows rules by name, and listing what it cannot say.

use super::arguments::{Arguments, are_plain};
use super::clues::Clues;
use crate::lists::grouped;
use crate::text::excerpt;
use ninefold_syntax::program::{Call, Claim};
use ninefold_syntax::tooling::without_comments;

/// Why a call has no exact counterpart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The format lacks the rule, but may have the rules that it calls.
    NoSuchRule,
    Because(&'static str),
}

/// What says exactly the same as a call.
pub type Translation<Item> = Result<Vec<Item>, Gap>;

/// A format that knows rules by name.
pub trait Target {
    type Item;
    const NAME: &str;

    fn clues(&self) -> &Clues<'_>;

    /// For a call of a library rule. `is_listed` is false within a `require`.
    fn call(&self, call: &Call, is_listed: bool) -> Translation<Self::Item>;

    /// One item that holds if all of one option does, if the format has such conditions.
    fn any(&self, options: Vec<Vec<Self::Item>>) -> Option<Self::Item>;
}

/// The rules that look only at digits, so that `set value` does not change their meaning.
#[rustfmt::skip]
const ON_DIGITS: &[&str] = &[
    "sudoku", "rows_and_columns", "givens", "no_repeats", "jigsaw", "diagonal", "disjoint_groups", "extra_region",
    "anti_knight", "anti_king", "anti_taxicab", "odd", "even", "pencil_marks", "palindrome", "clone", "all_equal",
    "same_digits", "quadruple", "contains", "contains_exactly", "look_and_say", "counting_circles", "equality_cage",
    "row_indexer", "column_indexer", "box_indexer", "value_indexer", "entropic_line", "group_line", "global_entropy",
    "global_modular", "groups_in_blocks", "dutch_flatmates", "connected_digits", "skyscraper", "hidden_skyscraper",
    "numbered_room", "full_rank", "no_rank_ties", "pair_table", "all_pairs_table", "regex_line", "state_machine",
    "segmented_state_machine", "chaos_construction", "same_region", "different_regions", "windoku",
    "anti_move", "index_line",
];

/// The rules that mean something else on a grid that wraps.
#[rustfmt::skip]
const ACROSS_EDGES: &[&str] = &[
    "anti_knight", "anti_king", "nonconsecutive", "all_dots_given", "all_white_dots_given", "all_black_dots_given",
    "all_xv_given", "negative_rule", "maximum", "minimum", "global_entropy", "global_modular", "groups_in_blocks",
    "dutch_flatmates", "connected_digits", "little_killer", "chaos_construction", "chaos_arrow", "chaos_count",
    "same_region", "different_regions", "region_counter", "anti_taxicab", "anti_move", "magic_square",
];

/// The rules that read the puzzle's marks or regions.
#[rustfmt::skip]
const ON_OTHER_CLUES: &[&str] = &[
    "all_dots_given", "all_white_dots_given", "all_black_dots_given", "all_xv_given", "maximum", "minimum",
    "region_sum_line", "box_indexer",
];

const CONDITION: Gap = Gap::Because("it holds only on a condition");
pub const ACROSS_THE_WRAP: Gap = Gap::Because("it reaches across the wrap");

/// What the format can say of the puzzle's rules, and the rules that it cannot.
pub fn translate<T: Target>(target: &T) -> (Vec<T::Item>, Vec<String>) {
    let (source, mut items, mut gaps) = (target.clues().source, Vec::new(), Vec::new());
    for (clue, claims) in source.program.clues.iter().zip(&source.calls.clues) {
        for claim in claims {
            let why = match add(target, claim, true, &mut items) {
                None => continue,
                Some(Gap::NoSuchRule) => format!("{} has no such rule", T::NAME),
                Some(Gap::Because(why)) => why.to_owned(),
            };
            let what = match claim {
                Claim::Call(call) if call.built_in => format!("`{}`", call.rule),
                Claim::Call(call) => format!("the puzzle's own rule `{}`", call.rule),
                _ => {
                    let text =
                        &source.program.sources[0].text[clue.stmt.span.start as usize..clue.stmt.span.end as usize];
                    let text = without_comments(text).unwrap_or_default();
                    format!("`{}`", excerpt(text.lines().next().unwrap_or_default()))
                }
            };
            gaps.push(((what, why), ()));
        }
    }
    let counted = |((what, why), clues): (_, Vec<()>)| match clues.len() {
        1 => format!("{what}: {why}"),
        count => format!("{what} ({count} clues): {why}"),
    };
    let mut omitted = Vec::from_iter(grouped(gaps).into_iter().map(counted));
    omitted.extend(target.clues().wraps().then(|| format!("the wrap: grids in {} do not wrap", T::NAME)));
    omitted.extend(source.unread.iter().map(|rule| format!("{rule}: it is unread")));
    (items, omitted)
}

/// Adds what can be said of a claim, and gives the first reason why that is not all.
fn add<T: Target>(target: &T, claim: &Claim, is_listed: bool, items: &mut Vec<T::Item>) -> Option<Gap> {
    let (parts, is_listed) = match claim {
        Claim::Other => return Some(Gap::NoSuchRule),
        Claim::All(parts) => (parts, false),
        Claim::Call(call) => match of_call(target, call, is_listed) {
            Err(Gap::NoSuchRule) => (&call.body, is_listed),
            translation => return translation.map(|said| items.extend(said)).err(),
        },
        Claim::Any(options) => {
            let option = |option| {
                let mut items = Vec::new();
                add(target, option, false, &mut items).map_or(Ok(items), Err)
            };
            let options = options.iter().map(option).collect::<Result<_, _>>();
            return options.and_then(|options| target.any(options).ok_or(CONDITION)).map(|any| items.push(any)).err();
        }
    };
    parts.iter().map(|part| add(target, part, is_listed, items)).fold(None, Option::or)
}

fn of_call<T: Target>(target: &T, call: &Call, is_listed: bool) -> Translation<T::Item> {
    if !call.built_in || !are_plain(call, target.clues().grid) {
        return Err(Gap::NoSuchRule);
    }
    let (rule, clues, translation) = (call.rule.as_str(), target.clues(), target.call(call, is_listed));
    match translation {
        Err(Gap::NoSuchRule) => translation,
        _ if clues.source.calls.sets_digits && !["sudoku", "rows_and_columns", "givens"].contains(&rule) => {
            Err(Gap::Because("the puzzle's cells may hold two digits"))
        }
        _ if clues.source.calls.sets_values && !ON_DIGITS.contains(&rule) => {
            Err(Gap::Because("it reads values, and the puzzle changes what cells count as"))
        }
        _ if clues.has_open_calls && ON_OTHER_CLUES.contains(&rule) => {
            Err(Gap::Because("it reads clues whose places depend on the solution"))
        }
        _ if rule == "region_sum_line" && clues.finds_regions() && !call.flag("by_boxes") => {
            Err(Gap::Because("it follows regions that the solver finds"))
        }
        _ if clues.wraps() && ACROSS_EDGES.contains(&rule) => Err(ACROSS_THE_WRAP),
        _ => translation,
    }
}
