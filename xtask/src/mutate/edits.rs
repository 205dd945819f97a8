//! The ways in which a clue is dropped, moved or changed.

use super::text::{Item, Text, cell_name, position};
use fastrand::Rng;

/// Types whose arguments have the same form, so that one can take another's place.
const ALIKE: [&str; 9] = [
    "Thermo Renban Palindrome Zipper Between Arrow DoubleArrow RegionSumLine Entropic AllDifferent CountingCircles \
     CountDistinct ValueIndexing EqualityCage",
    "Cage Sum RellikCage Lunchbox SumLine ContainAtLeast ContainExact",
    "Whisper Modular Lockout",
    "WhiteDot BlackDot X V GreaterThan",
    "XSum Skyscraper HiddenSkyscraper NumberedRoom",
    "AntiKnight AntiKing AntiConsecutive AntiTaxicab StrictKropki StrictXV GlobalEntropy GlobalMod DutchFlatmates \
     Windoku DisjointSets RegionSameValues",
    "Or And",
    "Pair PairX",
    "Binary BinaryX",
];
/// Types whose first argument is a code or a layout.
const CODED: [&str; 7] = ["Pair", "PairX", "Binary", "BinaryX", "NFA", "Replicate", "Jigsaw"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Dropped,
    Moved,
    Changed,
}

/// The puzzle with the item at `place` edited, unless the edit that was drawn does not suit it.
pub fn mutant(original: &Text, place: usize, random: &mut Rng) -> Option<(Text, Edit)> {
    let mut text = original.clone();
    let item = &mut text.items[place];
    let edit = match random.u8(..10) {
        0 if item.kind == "Given" => drop_argument(item, 0, random).map(|()| Edit::Dropped),
        0 => Some(Edit::Dropped).inspect(|_| drop(text.items.drain(original.extent(place)))),
        1 | 2 => shift(item, original.size(), random).map(|()| Edit::Moved),
        3 => move_one_cell(item, original.size(), random).map(|()| Edit::Moved),
        4..=6 => change_value(item, random).map(|()| Edit::Changed),
        7 => change_kind(item, random).map(|()| Edit::Changed),
        8 => drop_argument(item, 3, random).map(|()| Edit::Changed),
        _ => swap_cells(item, random).map(|()| Edit::Changed),
    }?;
    (text != *original).then_some((text, edit))
}

/// The places of the arguments that name a cell, on the grid or off it.
fn cells(item: &Item) -> Vec<usize> {
    let is_extra = |argument: &str| argument.len() <= 6 && (argument.starts_with('V') || argument.starts_with("CC"));
    let places = usize::from(CODED.contains(&&*item.kind))..item.arguments.len();
    places.filter(|&place| position(&item.arguments[place]).is_some() || is_extra(&item.arguments[place])).collect()
}

/// Moves the grid cell that an argument starts with, if that keeps it on the grid.
fn move_cell(argument: &mut String, (down, right): (i32, i32), (height, width): (i32, i32)) -> Option<()> {
    let (row, column) = position(argument)?;
    let (row, column) = (row + down, column + right);
    ((1..=height).contains(&row) && (1..=width).contains(&column))
        .then(|| argument.replace_range(..4, &cell_name((row, column))))
}

fn shift(item: &mut Item, size: (i32, i32), random: &mut Rng) -> Option<()> {
    let step = (random.i32(-2..=2), random.i32(-2..=2));
    let is_line = |argument: &str| argument.strip_prefix(['R', 'C']).is_some_and(|rest| rest.parse::<u8>().is_ok());
    for argument in &mut item.arguments {
        if position(argument).is_some() {
            move_cell(argument, step, size)?;
        } else if is_line(argument) {
            let (letter, lines) = if random.bool() { ('R', size.0) } else { ('C', size.1) };
            *argument = format!("{letter}{}", random.i32(1..=lines));
        }
    }
    Some(())
}

fn move_one_cell(item: &mut Item, size: (i32, i32), random: &mut Rng) -> Option<()> {
    let place = random.choice(cells(item))?;
    move_cell(&mut item.arguments[place], (random.i32(-1..=1), random.i32(-1..=1)), size)?;
    // No setter puts one cell into a clue twice, and some such clues send ISS into an endless loop.
    (item.arguments.iter().filter(|&other| *other == item.arguments[place]).count() == 1).then_some(())
}

fn swap_cells(item: &mut Item, random: &mut Rng) -> Option<()> {
    let (a, b) = (random.choice(cells(item))?, random.choice(cells(item))?);
    item.arguments.swap(a, b);
    // The order of givens means nothing.
    (item.kind != "Given").then_some(())
}

/// Takes away one of its cells, if it has at least `fewest`.
fn drop_argument(item: &mut Item, fewest: usize, random: &mut Rng) -> Option<()> {
    let cells = Some(cells(item)).filter(|cells| cells.len() >= fewest)?;
    item.arguments.remove(random.choice(cells)?);
    Some(())
}

fn change_kind(item: &mut Item, random: &mut Rng) -> Option<()> {
    let mut groups = ALIKE.iter().map(|kinds| Vec::from_iter(kinds.split(' ')));
    item.kind = random.choice(groups.find(|kinds| kinds.contains(&&*item.kind))?)?.into();
    Some(())
}

fn change_value(item: &mut Item, random: &mut Rng) -> Option<()> {
    if CODED.contains(&&*item.kind) {
        let code = item.arguments.iter_mut().take(2).find(|code| !code.contains('x') || code.len() > 5)?;
        let mut letters: Vec<char> = code.chars().collect();
        let (a, b) = (random.choice(0..letters.len())?, random.choice(0..letters.len())?);
        letters.swap(a, b);
        *code = letters.into_iter().collect();
        return Some(());
    }
    if item.kind == "FullRankTies" {
        item.arguments = vec![random.choice(["none", "any", "only-unclued"])?.into()];
        return Some(());
    }
    let has_number = |argument: &&mut String| argument.split('_').any(|part| part.parse::<i64>().is_ok());
    let argument = random.choice(Vec::from_iter(item.arguments.iter_mut().filter(has_number)))?;
    let mut parts: Vec<String> = argument.split('_').map(String::from).collect();
    let numbers = parts.iter_mut().filter_map(|part| Some((part.parse::<i64>().ok()?, part)));
    let (number, part) = random.choice(Vec::from_iter(numbers))?;
    *part = (number + random.choice([-2, -1, -1, 1, 1, 2, -2 * number])?).to_string();
    let keeps_sign = number < 0 || !part.starts_with('-') || ["Diagonal", "Sum"].contains(&&*item.kind);
    *argument = parts.join("_");
    keeps_sign.then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edit_occurs_and_touches_one_clue() {
        let original = Text::parse(".Shape~4x4.Cage~7~R1C1~R1C2~R2C2.AntiKing").unwrap();
        let mut random = Rng::with_seed(1);
        let mutants: Vec<_> = (0..200).filter_map(|_| mutant(&original, 1, &mut random)).collect();
        for edit in [Edit::Dropped, Edit::Moved, Edit::Changed] {
            assert!(mutants.iter().any(|mutant| mutant.1 == edit), "{edit:?}");
        }
        for (text, _) in mutants {
            let on_grid = |(row, column)| (1..=4).contains(&row) && (1..=4).contains(&column);
            assert!(text.items[1].arguments.iter().filter_map(|argument| position(argument)).all(on_grid));
            assert_eq!((text.items.first(), text.items.last()), (original.items.first(), original.items.last()));
        }
    }
}
