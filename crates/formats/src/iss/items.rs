//! The grammar of a constraint string: `.Type~argument~argument`, and blocks closed by `.End`.

use crate::{ReadError, Result, excerpt};
use std::collections::HashSet;

const DEEPEST_BLOCK: usize = 24;
/// Keeps all arithmetic on clues far from overflow.
const LARGEST_NUMBER: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: String,
    pub arguments: Vec<String>,
    pub children: Vec<Item>,
    pub position: (u32, u32),
}

impl Item {
    pub fn new(kind: &str, arguments: Vec<String>, position: (u32, u32)) -> Item {
        let kind = if kind.is_empty() { "Given" } else { kind };
        Item { kind: kind.to_owned(), arguments, children: Vec::new(), position }
    }

    /// An argument, which is empty if it is missing.
    pub fn argument(&self, index: usize) -> &str {
        self.arguments.get(index).map_or("", String::as_str)
    }

    pub fn arguments_from(&self, index: usize) -> &[String] {
        self.arguments.get(index..).unwrap_or_default()
    }

    pub fn number(&self, index: usize) -> Result<i64> {
        number(self.argument(index))
    }

    /// An argument such as `1_2_3`.
    pub fn numbers(&self, index: usize) -> Result<Vec<i64>> {
        self.argument(index).split('_').map(number).collect()
    }

    /// Says that an error is about this item, unless it is about one inside it.
    pub fn blame(&self, error: ReadError) -> ReadError {
        if error.position.is_some() {
            return error;
        }
        let text = self.arguments.iter().fold(format!(".{}", self.kind), |text, argument| text + "~" + argument);
        ReadError { message: format!("in `{}`: {}", excerpt(&text), error.message), ..error }.at(self.position)
    }

    /// What a later sibling must share to replace this one.
    fn replacement_key(&self) -> Option<(String, String, Option<usize>)> {
        let (place, end) = match self.kind.as_str() {
            "RegionSize" | "FullRankTies" => ("", None),
            "Quad" | "Var" => (self.argument(0), None),
            "Sandwich" | "LittleKiller" => (self.argument(1), None),
            _ if self.is_two_ended() => (self.argument(0), Some((1..=2).find(|&end| !self.argument(end).is_empty())?)),
            _ => return None,
        };
        Some((self.kind.clone(), place.to_ascii_uppercase(), end))
    }

    pub fn is_two_ended(&self) -> bool {
        ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank"].contains(&self.kind.as_str())
    }

    /// A clue at both ends of a line as two items, since each end is replaced by itself.
    fn ends(self) -> Vec<Item> {
        if !self.is_two_ended() || self.argument(1).is_empty() || self.argument(2).is_empty() {
            return vec![self];
        }
        let without = |index: usize| {
            let mut end = self.clone();
            end.arguments[index].clear();
            end
        };
        vec![without(2), without(1)]
    }
}

pub fn number(text: &str) -> Result<i64> {
    match text.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= LARGEST_NUMBER => Ok(number),
        Ok(_) => Err(ReadError::new(format!("{text} is too large"))),
        Err(_) if text.is_empty() => Err(ReadError::new("a number is missing")),
        Err(_) => Err(ReadError::new(format!("`{}` is not a whole number", excerpt(text)))),
    }
}

/// The items of a constraint string whose first line has this number, with blocks still open.
pub fn split(text: &str, first_line: u32) -> Vec<Item> {
    let mut pieces: Vec<((u32, u32), String)> = Vec::new();
    for (line, content) in (first_line..).zip(text.lines()) {
        for (column, character) in (1..).zip(content.chars()).filter(|(_, c)| !c.is_whitespace()) {
            match pieces.last_mut() {
                Some((_, piece)) if character != '.' => piece.push(character),
                _ => pieces.push(((line, column), String::new())),
            }
        }
    }
    let item = |(position, piece): &((u32, u32), String)| {
        let mut parts = piece.split('~');
        Item::new(parts.next().unwrap_or_default(), parts.map(str::to_owned).collect(), *position)
    };
    pieces.iter().filter(|(_, piece)| !piece.is_empty()).map(item).collect()
}

/// Puts each block's items inside it, and drops those that a later sibling replaces.
pub fn nest(items: Vec<Item>) -> Result<Vec<Item>> {
    let mut siblings = Vec::new();
    let mut open: Vec<(Item, Vec<Item>)> = Vec::new();
    for item in items {
        match item.kind.as_str() {
            "Or" | "And" | "Replicate" | "Container" if open.len() == DEEPEST_BLOCK => {
                return Err(item.blame(ReadError::new(format!("blocks are nested more than {DEEPEST_BLOCK} deep"))));
            }
            "Or" | "And" | "Replicate" | "Container" => open.push((item, std::mem::take(&mut siblings))),
            "End" => {
                let (mut block, outer) = open.pop().ok_or_else(|| item.blame(ReadError::new("no block is open")))?;
                let children = std::mem::replace(&mut siblings, outer);
                if block.kind == "Container" && open.last().is_none_or(|(parent, _)| parent.kind != "Or") {
                    siblings.extend(children);
                } else {
                    block.children = if block.kind == "Or" { children } else { without_replaced(children) };
                    siblings.push(block);
                }
            }
            _ => siblings.push(item),
        }
    }
    match open.pop() {
        Some((block, _)) => {
            Err(block.blame(ReadError::new("no `.End` closes this block").hint("is the text truncated?")))
        }
        None => Ok(without_replaced(siblings)),
    }
}

fn without_replaced(items: Vec<Item>) -> Vec<Item> {
    let mut seen = HashSet::new();
    let latest_first = items.into_iter().flat_map(Item::ends).rev();
    let mut kept: Vec<_> =
        latest_first.filter(|item| item.replacement_key().is_none_or(|key| seen.insert(key))).collect();
    kept.reverse();
    kept
}
