//! What a document says beside its drawing. SudokuPad reads the same in an f-puzzles document.

use crate::json::items;
use crate::puzzle::Puzzle;
use crate::sudokupad::fields::{is_on, text};
use serde_json::{Map, Value as Json};

#[rustfmt::skip]
const TAGS: [&str; 14] = ["a", "b", "br", "div", "em", "i", "li", "ol", "p", "small", "span", "strong", "u", "ul"];

pub struct About(Json);

impl About {
    /// Older documents keep their metadata in the values of cages, as `key: text`.
    pub fn new(json: &Json, cage_values: impl Iterator<Item = String>) -> About {
        let mut about = Map::new();
        let mut rules = Vec::new();
        for value in cage_values {
            match value.split_once(':') {
                Some(("rules", paragraph)) => rules.push(without_tags(paragraph.trim())),
                Some((key, value)) => _ = about.insert(key.into(), value.strip_prefix(' ').unwrap_or(value).into()),
                None => {}
            }
        }
        about.insert("rules".to_owned(), rules.into());
        about.extend(["metaData", "metadata"].iter().filter_map(|key| json[key].as_object()).flat_map(Map::clone));
        About(about.into())
    }

    pub fn text(&self, key: &str) -> String {
        text(&self.0[key])
    }

    pub fn is_on(&self, key: &str) -> bool {
        is_on(&self.0[key])
    }

    /// Adds what no rule may be inferred from: a background picture, and the rules of a part of the grid.
    pub fn add_unread(&self, puzzle: &mut Puzzle) {
        if !self.0["bgimage"].is_null() {
            puzzle.unread.push("the background picture".to_owned());
        }
        for area in items(&self.0["grids"]).iter().filter(|area| !text(&area["rules"]).trim().is_empty()) {
            let [top, left, height, width] =
                ["top", "left", "height", "width"].map(|key| area[key].as_f64().unwrap_or(0.0));
            let place = format!("r{}c{} to r{}c{}", top + 1.0, left + 1.0, top + height, left + width);
            let rules = format!("{} ({place}): {}", text(&area["title"]), text(&area["rules"]));
            puzzle.unread.push(format!("the rules of an area, \"{}\"", rules.trim()));
            puzzle.rules += &format!("\n\n{}", rules.trim());
        }
    }
}

/// The text without HTML's common tags. Any other `<` is a sign of inequality.
fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (tag, rest) = piece.split_once('>').unwrap_or_default();
        let inside = tag.trim_matches(['/', ' ']);
        let (name, attributes) = inside.split_once(' ').unwrap_or((inside, "="));
        match TAGS.contains(&name) && !tag.starts_with(' ') && attributes.contains('=') {
            true => plain.extend([if ["br", "p", "li", "div"].contains(&name) { "\n" } else { "" }, rest]),
            false => plain.extend(["<", piece]),
        }
    }
    plain.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", " ").replace("&amp;", "&")
}
