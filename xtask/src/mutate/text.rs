//! A puzzle in ISS's text, as a list of items that can be edited without knowing what they mean.

use std::fmt;
use std::ops::{Range, RangeInclusive};

const BLOCKS: [&str; 3] = ["Or", "And", "Replicate"];
const OUTSIDE: [&str; 7] =
    ["XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom", "FullRank", "Sandwich", "LittleKiller"];
/// Items that other items rest on, rather than clues.
const FRAME: [&str; 8] =
    ["Shape", "Var", "NoBoxes", "RegionSize", "Jigsaw", "ChaosConstruction", "Doppelganger", "End"];

/// One `.Type~argument~argument`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub kind: String,
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub items: Vec<Item>,
}

/// The row and column of a grid cell's name, from 1.
pub fn position(argument: &str) -> Option<(i32, i32)> {
    let place = |digit: u8| char::from(digit).to_digit(17).map(|place| place as i32);
    match *argument.split('_').next()?.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => place(row).zip(place(column)),
        _ => None,
    }
}

pub fn cell_name((row, column): (i32, i32)) -> String {
    let digit = |place: i32| char::from_digit(place as u32, 17).unwrap_or('0');
    format!("R{}C{}", digit(row), digit(column))
}

impl Text {
    /// None if it is in one of ISS's other notations.
    pub fn parse(file: &str) -> Option<Self> {
        let text: String = file.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect();
        let item = |written: &str| {
            let mut parts = written.split('~').map(String::from);
            let kind = parts.next().filter(|kind| !kind.is_empty()).unwrap_or("Given".into());
            Item { kind, arguments: parts.collect() }
        };
        let items: Vec<_> = text.strip_prefix('.')?.split('.').filter(|item| !item.is_empty()).map(item).collect();
        items.iter().all(|item| item.kind.chars().all(|c| c.is_ascii_alphabetic())).then_some(Self { items })
    }

    pub fn has(&self, kind: &str) -> bool {
        self.items.iter().any(|item| item.kind == kind)
    }

    fn shape(&self, argument: usize) -> Option<&str> {
        Some(self.items.iter().find(|item| item.kind == "Shape")?.arguments.get(argument)?)
    }

    pub fn size(&self) -> (i32, i32) {
        let sides = self.shape(0).and_then(|sides| sides.split_once('x'));
        sides.and_then(|(height, width)| height.parse().ok().zip(width.parse().ok())).unwrap_or((9, 9))
    }

    pub fn digits(&self) -> RangeInclusive<i64> {
        let range = self.shape(1).unwrap_or("");
        let (lowest, highest) = range.split_once('-').unwrap_or(("1", range));
        lowest.parse().unwrap_or(1)..=highest.parse().unwrap_or(self.size().0.max(self.size().1).into())
    }

    /// The item at `start`, with all that it holds if it opens a block.
    pub fn extent(&self, start: usize) -> Range<usize> {
        let mut depth = 0;
        let last = self.items[start..].iter().position(|item| {
            depth += i32::from(BLOCKS.contains(&&*item.kind)) - i32::from(item.kind == "End");
            depth <= 0
        });
        start..start + last.unwrap_or(0) + 1
    }

    /// Without about half of its clues, but with the item at `kept`, whose new place is returned too.
    pub fn halved(&self, kept: usize, random: &mut fastrand::Rng) -> (Self, usize) {
        let (mut text, mut place) = (self.clone(), kept);
        for extent in self.clues().into_iter().rev().map(|start| self.extent(start)) {
            if !extent.contains(&kept) && (self.items[extent.start].kind == "Given" || random.bool()) {
                place -= if extent.start < kept { extent.len() } else { 0 };
                text.items.drain(extent);
            }
        }
        (text, place)
    }

    /// The places of the items that are clues and stand in no block.
    pub fn clues(&self) -> Vec<usize> {
        let next = |&start: &usize| Some(self.extent(start).end).filter(|&end| end < self.items.len());
        let starts = std::iter::successors((!self.items.is_empty()).then_some(0), next);
        starts.filter(|&start| !FRAME.contains(&&*self.items[start].kind)).collect()
    }

    /// The same puzzle, in which no outside clue replaces an earlier one for ISS.
    pub fn with_outside_clues_apart(&self) -> Self {
        let bare = |kind: &str| Item { kind: kind.into(), arguments: Vec::new() };
        let apart = |item: &Item| match OUTSIDE.contains(&&*item.kind) {
            true => vec![bare("And"), item.clone(), bare("End")],
            false => vec![item.clone()],
        };
        Self { items: self.items.iter().flat_map(apart).collect() }
    }

    /// With one more given, in the grid's cell of this index.
    pub fn pin(&mut self, index: usize, digit: i64) {
        let width = self.size().1;
        let cell = cell_name((index as i32 / width + 1, index as i32 % width + 1));
        self.items.push(Item { kind: "Given".into(), arguments: vec![format!("{cell}_{digit}")] });
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.items.is_empty() {
            return f.write_str(".Shape~9x9");
        }
        for Item { kind, arguments } in &self.items {
            write!(f, ".{kind}")?;
            arguments.iter().try_for_each(|argument| write!(f, "~{argument}"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_one_clue() {
        let text = Text::parse("# note\n.Shape~4x6~0-7\n.Or.And.~R1C1_2.End.X~R1C1~R1C2.End.AntiKing").unwrap();
        assert_eq!((text.size(), text.digits()), ((4, 6), 0..=7));
        assert_eq!([1, 2, 3].map(|start| text.extent(start)), [1..7, 2..5, 3..4]);
        let (halved, place) = text.halved(5, &mut fastrand::Rng::with_seed(1));
        assert!(halved.to_string().starts_with(".Shape~4x6~0-7.Or.And.Given~R1C1_2.End.X~R1C1~R1C2.End"));
        assert_eq!(halved.items[place].kind, "X");
    }
}
