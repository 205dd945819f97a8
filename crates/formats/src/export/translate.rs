//! Going through a puzzle's claims for a format that knows rules by name, and listing what it cannot say.

use super::Arguments as _;
use super::arguments::are_plain;
use super::{Context, Source};
use ninefold_syntax::program::{Call, Calls, Claim};
use ninefold_syntax::tooling::without_comments;

/// Why a call has no exact counterpart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// The format lacks the rule, but may have the rules that it calls.
    NoSuchRule,
    Because(&'static str),
}

pub type Said<Item> = Result<Vec<Item>, Gap>;

pub trait Dialect {
    type Item;
    const NAME: &str;

    /// What says exactly the same as a call of a library rule. `is_listed` is false within a `require`.
    fn call(&self, call: &Call, is_listed: bool) -> Said<Self::Item>;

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
];

/// The rules that mean something else on a grid that wraps.
#[rustfmt::skip]
const ACROSS_EDGES: &[&str] = &[
    "anti_knight", "anti_king", "nonconsecutive", "all_dots_given", "all_white_dots_given", "all_black_dots_given",
    "all_xv_given", "negative_rule", "maximum", "minimum", "global_entropy", "global_modular", "groups_in_blocks",
    "dutch_flatmates", "connected_digits", "little_killer", "chaos_construction", "chaos_arrow", "chaos_count",
    "same_region", "different_regions", "region_counter", "anti_taxicab",
];

/// The rules that read the puzzle's marks or regions.
#[rustfmt::skip]
const ON_OTHER_CLUES: &[&str] = &[
    "all_dots_given", "all_white_dots_given", "all_black_dots_given", "all_xv_given", "maximum", "minimum",
    "region_sum_line", "box_indexer",
];

const CONDITION: Gap = Gap::Because("it holds only on a condition");

/// What the format can say of the puzzle's rules, and the rules that it cannot.
pub fn translate<D: Dialect>(dialect: &D, source: &Source, context: &Context) -> (Vec<D::Item>, Vec<String>) {
    let walk = Walk { dialect, calls: source.calls, context };
    let mut items = Vec::new();
    // Each omission, and how many clues share it.
    let mut gaps: Vec<(String, String, usize)> = Vec::new();
    for (clue, claims) in source.program.clues.iter().zip(&source.calls.clues) {
        for claim in claims {
            let Some(gap) = walk.claim(claim, true, &mut items) else { continue };
            let what = match claim {
                Claim::Call(call) if call.built_in => format!("`{}`", call.rule),
                Claim::Call(call) => format!("the puzzle's own rule `{}`", call.rule),
                _ => {
                    let text =
                        &source.program.sources[0].text[clue.stmt.span.start as usize..clue.stmt.span.end as usize];
                    let text = without_comments(text).unwrap_or_default();
                    format!("`{}`", crate::excerpt(text.lines().next().unwrap_or_default()))
                }
            };
            let why = match gap {
                Gap::NoSuchRule => format!("{} has no such rule", D::NAME),
                Gap::Because(why) => why.to_owned(),
            };
            match gaps.iter_mut().find(|known| known.0 == what && known.1 == why) {
                Some(known) => known.2 += 1,
                None => gaps.push((what, why, 1)),
            }
        }
    }
    let counted = |(what, why, count)| {
        if count == 1 { format!("{what}: {why}") } else { format!("{what} ({count} clues): {why}") }
    };
    let mut omitted: Vec<_> = gaps.into_iter().map(counted).collect();
    omitted.extend(context.wraps().then(|| format!("the wrap: grids in {} do not wrap", D::NAME)));
    omitted.extend(source.unread.iter().map(|rule| format!("{rule}: it is unread")));
    (items, omitted)
}

struct Walk<'a, D> {
    dialect: &'a D,
    calls: &'a Calls,
    context: &'a Context<'a>,
}

impl<D: Dialect> Walk<'_, D> {
    /// Adds what can be said of a claim, and gives the first reason why that is not all.
    fn claim(&self, claim: &Claim, is_listed: bool, items: &mut Vec<D::Item>) -> Option<Gap> {
        match claim {
            Claim::Other => Some(Gap::NoSuchRule),
            Claim::All(parts) => self.all(parts, false, items),
            Claim::Call(call) => match self.call(call, is_listed) {
                Ok(said) => {
                    items.extend(said);
                    None
                }
                Err(Gap::NoSuchRule) => self.all(&call.body, is_listed, items),
                Err(gap) => Some(gap),
            },
            Claim::Any(options) => {
                let option = |option| {
                    let mut items = Vec::new();
                    self.claim(option, false, &mut items).map_or(Ok(items), Err)
                };
                let options = options.iter().map(option).collect::<Result<_, _>>();
                options.and_then(|options| self.dialect.any(options).ok_or(CONDITION)).map(|any| items.push(any)).err()
            }
        }
    }

    fn all(&self, claims: &[Claim], is_listed: bool, items: &mut Vec<D::Item>) -> Option<Gap> {
        let mut first = None;
        for claim in claims {
            first = first.or(self.claim(claim, is_listed, items));
        }
        first
    }

    fn call(&self, call: &Call, is_listed: bool) -> Said<D::Item> {
        if !call.built_in || !are_plain(call) {
            return Err(Gap::NoSuchRule);
        }
        let (rule, said) = (call.rule.as_str(), self.dialect.call(call, is_listed));
        match said {
            Err(Gap::NoSuchRule) => said,
            _ if self.calls.sets_digits && !["sudoku", "rows_and_columns", "givens"].contains(&rule) => {
                Err(Gap::Because("the puzzle's cells may hold two digits"))
            }
            _ if self.calls.sets_values && !ON_DIGITS.contains(&rule) => {
                Err(Gap::Because("it reads values, and the puzzle changes what cells count as"))
            }
            _ if self.context.has_open_calls && ON_OTHER_CLUES.contains(&rule) => {
                Err(Gap::Because("it reads clues whose places depend on the solution"))
            }
            _ if rule == "region_sum_line" && self.context.finds_regions() && !call.flag("by_boxes") => {
                Err(Gap::Because("it follows regions that the solver finds"))
            }
            _ if self.context.wraps() && ACROSS_EDGES.contains(&rule) => {
                Err(Gap::Because("it reaches across the wrap"))
            }
            _ => said,
        }
    }
}
