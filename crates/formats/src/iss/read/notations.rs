//! The sections of an ISS text, and the notations other than constraint strings that one may be in.

use super::items::{self, Item};
use crate::classic;

use crate::iss::table;
use crate::reading::{ReadError, Result, fault};
use crate::text::excerpt;
use std::collections::BTreeMap;
use std::fmt::Display;

const KILLER_SIDE: usize = 9;
const KILLER_CELLS: usize = KILLER_SIDE * KILLER_SIDE;

/// Lines with no blank line or comment between them.
struct Section<'a> {
    line: u32,
    text: &'a str,
}

enum Notation {
    Constraints,
    ForcedGrid,
    ShortKiller,
    LongKiller,
    /// A jigsaw layout of this side, after a grid of givens if the section is twice as long.
    Layout(usize),
    PencilMarks(usize),
}

/// Whether the text has a section that is more than a plain grid.
pub fn recognises(text: &str) -> bool {
    sections(text).iter().any(|section| section.notation().is_some())
}

/// The items of all sections, with blocks still open.
pub fn items(text: &str) -> Result<Vec<Item<'_>>> {
    let mut items = Vec::new();
    for section in sections(text) {
        let translated = match section.notation() {
            Some(Notation::Constraints) => {
                items.extend(items::split(section.text, section.line));
                continue;
            }
            Some(Notation::ForcedGrid) => plain_grid(&String::from_iter(&section.symbols()[1..])),
            Some(Notation::ShortKiller) => short_killer(&section.symbols()),
            Some(Notation::LongKiller) => long_killer(&String::from_iter(&section.symbols())),
            Some(Notation::Layout(side)) => layout(&section.symbols(), side),
            Some(Notation::PencilMarks(side)) => Ok(pencil_marks(&section.symbols(), side)),
            None => plain_grid(section.text),
        };
        let position = (section.line, 1);
        let translated = translated.map_err(|error| ReadError { position: Some(position), ..error })?;
        items.extend(translated.into_iter().map(|(kind, arguments)| {
            Item::new([kind.into()].into_iter().chain(arguments.into_iter().map(Into::into)), position)
        }));
    }
    Ok(items)
}

fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    let (mut open, mut start, mut end) = (false, 0, 0);
    for (line, content) in (1..).zip(text.split_inclusive('\n')) {
        let was_open = std::mem::replace(&mut open, content.trim_start().starts_with(|c| c != '#'));
        // A title may stand right above a constraint string.
        let follows_title = sections.len() == 1 && sections[0].line + 1 == line && is_title(sections[0].text);
        if follows_title {
            sections.clear();
        }
        if open && (!was_open || follows_title) {
            sections.push(Section { line, text: "" });
            start = end;
        }
        end += content.len();
        if let Some(section) = sections.last_mut().filter(|_| open) {
            section.text = &text[start..end];
        }
    }
    sections
}

/// Whether a line is words rather than any notation: it has a run of small letters and none of their punctuation.
fn is_title(line: &str) -> bool {
    let has_word = line.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_lowercase));
    let is_row = line.trim().len() > 3 && line.trim().bytes().all(|b| b.is_ascii_lowercase() || b == b'.');
    has_word && !is_row && line.trim_start().starts_with(char::is_alphabetic) && !line.contains(['~', '<', '>', '^'])
}

impl Section<'_> {
    /// The text without its white space.
    fn symbols(&self) -> Vec<char> {
        self.text.chars().filter(|c| !c.is_whitespace()).collect()
    }

    fn notation(&self) -> Option<Notation> {
        if self.text.trim_start().starts_with('.') && self.text.contains('~') {
            return Some(Notation::Constraints);
        }
        let symbols = &self.symbols()[..];
        let has = |wanted: &str| wanted.chars().any(|c| symbols.contains(&c));
        let is_name = |name: &[char]| name[0].is_ascii_uppercase() && name.iter().any(char::is_ascii_lowercase);
        let names_type = symbols.windows(4).any(|run| run[0] == '.' && is_name(&run[1..]));
        let is_word =
            matches!(symbols, ['.', rest @ ..] if rest.len() > 2 && rest.iter().all(char::is_ascii_alphabetic));
        match symbols {
            ['=', rest @ ..] if side_of(rest.len(), 2).is_some() && !rest.contains(&'=') => Some(Notation::ForcedGrid),
            ['3', 'x', '3', ':', ..] => Some(Notation::LongKiller),
            _ if symbols.len() == KILLER_CELLS && has("<>^") && !has("~") => Some(Notation::ShortKiller),
            ['.', second, ..] if is_word || (names_type && second.is_ascii_uppercase()) => Some(Notation::Constraints),
            _ if let Some(side) = Self::layout_side(symbols) => Some(Notation::Layout(side)),
            _ => self.pencil_side(symbols).map(Notation::PencilMarks),
        }
    }

    fn layout_side(symbols: &[char]) -> Option<usize> {
        let length = symbols.len();
        let side = side_of(length, 2).or(side_of(length / 2, 2).filter(|_| length.is_multiple_of(2)))?;
        let layout = &symbols[length - side * side..];
        let balanced = layout.iter().all(|name| layout.iter().filter(|other| *other == name).count() == side);
        // A completed grid is balanced too, but its equal digits do not cling together.
        let beside = (1..layout.len()).filter(|&i| i % side > 0 && layout[i] == layout[i - 1]).count();
        let below = (side..layout.len()).filter(|&i| layout[i] == layout[i - side]).count();
        (side > 1 && balanced && beside + below >= layout.len() / 3).then_some(side)
    }

    fn pencil_side(&self, symbols: &[char]) -> Option<usize> {
        let side = side_of(symbols.len(), 3).filter(|side| (5..=9).contains(side))?;
        let digit = |c: &char| c.to_digit(10).map_or(0, |digit| digit as usize);
        let plain = symbols.iter().all(|c| *c == '.' || (c.is_ascii_digit() && digit(c) <= side));
        // Nine classic grids are as long, but their digits do not each keep to one slot.
        let in_slots = symbols.iter().enumerate().all(|(i, c)| [0, i % side + 1].contains(&digit(c)));
        let is_one_line = self.text.lines().count() == 1 && classic::in_pairs(self.text.trim()).is_none();
        (plain && (in_slots || is_one_line)).then_some(side)
    }
}

fn side_of(length: usize, power: u32) -> Option<usize> {
    (1..=16_usize).find(|side| side.pow(power) == length)
}

/// Items as a type and its arguments.
type Translated = Vec<(&'static str, Vec<String>)>;

fn shape(side: usize) -> (&'static str, Vec<String>) {
    ("Shape", vec![format!("{side}x{side}")])
}

fn cell_name(index: usize, side: usize) -> String {
    table::cell_name(((index / side) as i32, (index % side) as i32))
}

/// The argument of `Given` that limits a cell to these digits.
fn given(index: usize, side: usize, digits: impl IntoIterator<Item = impl Display>) -> String {
    digits.into_iter().fold(cell_name(index, side), |given, digit| format!("{given}_{digit}"))
}

fn plain_grid(text: &str) -> Result<Translated> {
    let mut grids = classic::read(text).into_iter();
    let (Some((_, grid)), None) = (grids.next(), grids.next()) else {
        return Err(fault!("`{}` is neither ISS constraints nor one grid", excerpt(text.trim()))
            .hint("each constraint starts with a full stop, and a comment with #"));
    };
    let classic::Grid { side, digits, marks, .. } = grid?;
    let givens = digits.iter().enumerate().filter_map(|(index, digit)| Some(given(index, side, [(*digit)?])));
    let givens = givens.chain(marks.iter().map(|(index, digits)| given(*index, side, digits)));
    Ok(vec![shape(side), ("Given", givens.collect())])
}

fn layout(symbols: &[char], side: usize) -> Result<Translated> {
    let (givens, layout) = symbols.split_at(symbols.len() - side * side);
    let mut items = if givens.is_empty() { vec![shape(side)] } else { plain_grid(&String::from_iter(givens))? };
    items.extend([("NoBoxes", Vec::new()), ("Jigsaw", vec![String::from_iter(layout)])]);
    Ok(items)
}

fn pencil_marks(symbols: &[char], side: usize) -> Translated {
    let limit = |(index, marks): (usize, &[char])| given(index, side, marks.iter().filter(|c| ('1'..='9').contains(c)));
    vec![shape(side), ("Given", symbols.chunks(side).enumerate().map(limit).collect())]
}

/// One cage for each different key, which is its total and something to tell it from the others.
fn cages(keys: impl IntoIterator<Item = (usize, (u64, u64))>) -> Translated {
    let mut cages: BTreeMap<(u64, u64), Vec<String>> = BTreeMap::new();
    for (index, (total, id)) in keys {
        cages.entry((id, total)).or_insert_with(|| vec![total.to_string()]).push(cell_name(index, KILLER_SIDE));
    }
    [shape(KILLER_SIDE)].into_iter().chain(cages.into_values().map(|arguments| ("Cage", arguments))).collect()
}

fn short_killer(symbols: &[char]) -> Result<Translated> {
    let head_of = |start: usize| {
        let mut index = start;
        for _ in 0..KILLER_CELLS {
            let (down, right) = match symbols[index] {
                '<' => (0, -1),
                '>' => (0, 1),
                '^' => (-1, 0),
                'v' => (1, 0),
                '`' => (-1, -1),
                '\'' => (-1, 1),
                ',' => (1, -1),
                '.' => (1, 1),
                total @ 'a'..='j' => return Some((u64::from(total.to_digit(36)?) + 26, index as u64)),
                total => return Some((total.to_digit(36).filter(|_| !total.is_lowercase())?.into(), index as u64)),
            };
            let moved = |place: usize, by| place.checked_add_signed(by).filter(|&place| place < KILLER_SIDE);
            index = moved(index / KILLER_SIDE, down)? * KILLER_SIDE + moved(index % KILLER_SIDE, right)?;
        }
        None
    };
    let key = |index| {
        let lost = || fault!("in this compact killer, {} does not lead to a cage total", cell_name(index, KILLER_SIDE));
        head_of(index).map(|head| (index, head)).ok_or_else(lost)
    };
    Ok(cages((0..KILLER_CELLS).map(key).collect::<Result<Vec<_>>>()?))
}

fn long_killer(text: &str) -> Result<Translated> {
    let fields: Vec<&str> = text.trim_end_matches(':').split(':').collect();
    let [_, flag @ ("" | "d"), "k", codes @ ..] = &fields[..] else {
        return Err(fault!("the SumoCue variant `{}` is not supported", excerpt(text))
            .hint("a killer starts with `3x3::k:`, or `3x3:d:k:` with diagonals"));
    };
    let numbers: Option<Vec<u64>> = codes.iter().map(|code| code.parse().ok()).collect();
    let numbers = numbers
        .filter(|numbers| numbers.len() == KILLER_CELLS)
        .ok_or_else(|| fault!("this SumoCue killer needs {KILLER_CELLS} numbers, and has {} fields", codes.len()))?;
    let mut items = cages(numbers.iter().map(|n| (n / 256, n % 256)).enumerate().filter(|(_, (total, _))| *total > 0));
    if *flag == "d" {
        items.extend(["1", "-1"].map(|slope| ("Diagonal", vec![slope.to_owned()])));
    }
    Ok(items)
}
