//! The rule reference, generated from the library.

use crate::generated;
use anyhow::Result;
use ninefold_syntax::library::{self, RuleInfo};

const INTRODUCTION: &str = "\
# Rule library

<!-- Generated from rules/ by `cargo xtask rules-doc`. Change the rules, not this page. -->

Any puzzle can call these rules. Each is described in the words that players read for its example; the words change with the
arguments and the grid. `ninefold rules NAME` also shows a rule's definition.
[The language reference](language.md) explains the types.

| To get | Write |
|---|---|
| A total that is only bounded | `cage(cells, under: 10)`, `little_killer(r1c1, down_right, over: 20, under: 30)` |
| A clue with no total | `cage(cells)`, `x_sum(r1c1, right)` |
| A total that the solver finds, drawn as `?` | `find n: number(3..17)` and `cage(cells, n)`, or any other calculation |
| A total in letters | [`coded_clues([\"A\", \"B\"])`](#coded_clues) and `cage(cells, coded(\"AB\"))` |
| A genre with no clues, or with only some | `cave()`, `nurikabe()`, `galaxies()`, `galaxies(dots, unclued: true)` |
| A genre on part of the grid | `yin_yang(among: grids[1])`, `fillomino(among: not shading)`. Other cells stay unshaded, or are regions of one cell |
| A modifier of your own | [`hidden_modifier`](#hidden_modifier), or [`modifier_cells`](#modifier_cells) and a `set` |
| An outside clue of your own | [`outside_clue`](#outside_clue), with [`sandwiched`](#sandwiched), [`first_x`](#first_x), [`skyline`](#skyline) or [`fits_total`](#fits_total) |
| A line of sight | [`sight`](#sight), [`seen_from`](#seen_from) |

Cages, lines and outside clues pass over a blank cell. A cell whose digit is itself a clue, as in a circle, or that has a dot or a mark,
is never blank. A rule that has no meaning beside blank cells or holes says so.
";

pub fn run(arguments: &generated::Arguments) -> Result<()> {
    generated::update("docs/rules.md", &page(), "rules-doc", arguments)
}

fn page() -> String {
    let mut rules = library::rules();
    rules.sort_by_key(|rule| rule.file);
    let topics: Vec<_> = rules.chunk_by(|a, b| a.file == b.file).collect();
    let mut page = format!("{INTRODUCTION}\n| Topic | Rules |\n|---|---|\n");
    for rules in &topics {
        let links: Vec<_> = rules.iter().map(|rule| format!("[`{0}`](#{0})", rule.name)).collect();
        page += &format!("| {} | {} |\n", topic(&rules[0]), links.join(", "));
    }
    for rules in &topics {
        // The word "rules" keeps a topic's anchor apart from that of a rule with the same name.
        page += &format!("\n## {} rules\n", topic(&rules[0]));
        page.extend(rules.iter().map(entry));
    }
    page += "\n## Helper functions\n\nFor use in your own rules.\n";
    page.extend(library::functions().iter().map(entry));
    page
}

fn topic(rule: &RuleInfo) -> String {
    let mut topic = rule.file.replace(['_', '-'], " ");
    if let Some(initial) = topic.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    topic
}

fn entry(rule: &RuleInfo) -> String {
    let example = rule.example.map_or(String::new(), |text| format!("\n```nine\n{}\n```\n", text.trim_end()));
    let wording = ninefold::Rule::named(rule.name).map_or(rule.wording.into(), |rule| rule.wording().to_owned());
    format!("\n### {}\n\n`{}`\n\n{}\n{example}", rule.name, rule.signature, wording.trim())
}
