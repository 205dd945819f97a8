//! The grammar of a constraint string: `.Type~argument~argument`, and blocks closed by `.End`.

use crate::reading::{ReadError, Result, ensure, fault};
use crate::text::excerpt;
use std::borrow::Cow;

const DEEPEST_BLOCK: usize = 24;
/// Keeps all arithmetic on clues far from overflow.
const LARGEST_NUMBER: u64 = 1_000_000_000;

/// A part of the text, unless it had to be put together.
pub type Word<'a> = Cow<'a, str>;

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub kind: Word<'a>,
    pub arguments: Vec<Word<'a>>,
    pub children: Vec<Item<'a>>,
    pub position: (u32, u32),
}

impl<'a> Item<'a> {
    /// The first word is the type, and the others are its arguments.
    pub fn new(mut words: impl Iterator<Item = Word<'a>>, position: (u32, u32)) -> Self {
        let kind = words.next().filter(|kind| !kind.is_empty()).unwrap_or("Given".into());
        let mut arguments = Vec::with_capacity(12);
        arguments.extend(words);
        Item { kind, arguments, children: Vec::new(), position }
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// An argument, which is empty if it is missing.
    pub fn argument(&self, index: usize) -> &str {
        self.arguments.get(index).map_or("", |word| word)
    }

    pub fn arguments_from(&self, index: usize) -> &[Word<'a>] {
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
        ReadError { message: format!("in `{}`: {}", self.quoted(), error.message), ..error }.at(self.position)
    }

    pub fn quoted(&self) -> String {
        excerpt(&self.arguments.iter().fold(format!(".{}", self.kind), |text, argument| text + "~" + argument))
    }

    /// What a later sibling must share to replace this one. ISS also replaces outside clues, but two clues that a
    /// setter wrote for one line are both kept here.
    fn replacement_key(&self) -> Option<(&str, &str)> {
        match self.kind() {
            kind @ ("RegionSize" | "FullRankTies") => Some((kind, "")),
            kind @ ("Quad" | "Var") => Some((kind, self.argument(0))),
            _ => None,
        }
    }
}

pub fn number(text: &str) -> Result<i64> {
    match text.parse::<i64>() {
        Ok(number) if number.unsigned_abs() <= LARGEST_NUMBER => Ok(number),
        Ok(_) => Err(fault!("{text} is too large")),
        Err(_) if text.is_empty() => Err(fault!("a number is missing")),
        Err(_) => Err(fault!("`{}` is not a whole number", excerpt(text))),
    }
}

pub fn within(number: i64, lowest: i64, highest: i64, what: &str) -> Result<i32> {
    ensure!((lowest..=highest).contains(&number), "{what} must be from {lowest} to {highest}, not {number}");
    Ok(number as i32)
}

/// The items of a constraint string whose first line has this number, with blocks still open.
pub fn split(text: &str, first_line: u32) -> Vec<Item<'_>> {
    let mut items = Vec::with_capacity(32);
    // The place of the full stop before each part. Only white space comes before the first.
    let (mut line, mut column) = (first_line, 0);
    for part in text.split('.') {
        let (position, trimmed) = ((line, column), part.trim());
        let is_plain = trimmed.bytes().fold(true, |plain, byte| plain & byte.is_ascii_graphic());
        if !is_plain {
            let words = trimmed.split('~').map(|word| word.split_whitespace().collect::<String>().into());
            items.push(Item::new(words, position));
        } else if !trimmed.is_empty() {
            items.push(Item::new(words(trimmed), position));
        }
        if is_plain && trimmed.len() == part.len() {
            column += part.len() as u32 + 1;
            continue;
        }
        match part.rsplit_once('\n') {
            Some((before, last)) => {
                (line, column) = (line + before.split('\n').count() as u32, last.chars().count() as u32)
            }
            None => column += part.chars().count() as u32,
        }
        column += 1;
    }
    items
}

/// `part.split('~')` for ASCII. Words are too short for that function's way of searching.
fn words(part: &str) -> impl Iterator<Item = Word<'_>> {
    let mut start = 0;
    part.as_bytes().split(|&byte| byte == b'~').map(move |word| {
        start += word.len() + 1;
        part[start - 1 - word.len()..start - 1].into()
    })
}

/// Puts each block's items inside it. Those that a later sibling replaces are left out, and named in `unread`.
pub fn nest<'a>(items: Vec<Item<'a>>, unread: &mut Vec<String>) -> Result<Vec<Item<'a>>> {
    let mut siblings = Vec::with_capacity(items.len());
    let mut open: Vec<(Item, Vec<Item>)> = Vec::new();
    for item in items {
        match item.kind() {
            "Or" | "And" | "Replicate" | "Container" if open.len() == DEEPEST_BLOCK => {
                return Err(item.blame(fault!("blocks are nested more than {DEEPEST_BLOCK} deep")));
            }
            "Or" | "And" | "Replicate" | "Container" => open.push((item, std::mem::take(&mut siblings))),
            "End" => {
                let (mut block, outer) = open.pop().ok_or_else(|| item.blame(fault!("no block is open")))?;
                let children = std::mem::replace(&mut siblings, outer);
                if block.kind == "Container" && open.last().is_none_or(|(parent, _)| parent.kind != "Or") {
                    siblings.extend(children);
                } else {
                    block.children = if block.kind == "Or" { children } else { without_replaced(children, unread) };
                    siblings.push(block);
                }
            }
            _ => siblings.push(item),
        }
    }
    match open.pop() {
        Some((block, _)) => Err(block.blame(fault!("no `.End` closes this block").hint("is the text truncated?"))),
        None => Ok(without_replaced(siblings, unread)),
    }
}

fn without_replaced<'a>(mut items: Vec<Item<'a>>, unread: &mut Vec<String>) -> Vec<Item<'a>> {
    let mut latest = std::collections::BTreeMap::new();
    let mut replaced = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let Some((kind, place)) = item.replacement_key() else { continue };
        if let Some(earlier) = latest.insert((kind, place.to_ascii_uppercase()), index) {
            replaced.push(earlier);
            if items[earlier].arguments != item.arguments {
                let (earlier, later) = (items[earlier].quoted(), item.quoted());
                unread.push(format!("`{earlier}`, which ISS replaces with the later `{later}`"));
            }
        }
    }
    replaced.sort_unstable();
    let mut indices = 0..;
    items.retain(|_| indices.next().is_some_and(|index| replaced.binary_search(&index).is_err()));
    items
}
