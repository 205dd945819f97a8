//! The candidates of one layer, for people to read.

use super::Found;
use crate::plain::{printable, wrapped};
use ninefold_core::{Candidates, Place, Puzzle};

/// The most items to list of those that some solutions choose and others do not.
const MOST_ITEMS: usize = 40;

/// The places of a layer of yeses and noes that are the same in every solution, under the keys of a partial answer.
pub fn forced(layer: &Found) -> impl Iterator<Item = (&'static str, Vec<&Place>)> {
    let keys: &[(&str, bool, i64)] = match layer[0].place() {
        Place::Shaded(_) => &[("shaded", false, 1), ("unshaded", false, 0)],
        Place::Chosen(_) => &[("chosen", false, 1), ("unchosen", false, 0)],
        Place::Joined(..) => &[("joined", true, 1), ("parted", true, 0)],
        _ => &[("on", false, 1), ("off", false, 0), ("steps", true, 1)],
    };
    keys.iter().map(move |&(key, of_pairs, value)| {
        let is_pair = |one: &Candidates| matches!(one.place(), Place::Step(..) | Place::Joined(..));
        let fits = |one: &&Candidates| is_pair(one) == of_pairs && [one.possible(), one.open()].concat() == [value];
        (key, layer.iter().filter(fits).map(|one| one.place()).collect())
    })
}

/// Something for each square of the grid. A hole has the default.
pub fn by_square<T: Clone + Default>(puzzle: &Puzzle, layer: &Found, show: impl Fn(&Candidates) -> T) -> Vec<T> {
    let mut squares = vec![T::default(); puzzle.height() * puzzle.width()];
    for one in layer {
        if let Place::Number(cell) | Place::Shaded(cell) | Place::Visited(cell) = one.place() {
            cell.index().into_iter().for_each(|index| squares[index] = show(one));
        }
    }
    squares
}

/// The figures of each wide number, the highest first.
pub fn by_number(layer: &Found) -> impl Iterator<Item = &Found> {
    layer.chunk_by(|a, b| a.place().cells() == b.place().cells())
}

pub fn name(place: &Place) -> String {
    let cells = place.cells().iter().map(ToString::to_string).collect::<Vec<_>>().join("–");
    match place {
        Place::Chosen(item) => printable(&item.to_string()),
        Place::Figure { unit, .. } => format!("{cells} {unit}s").trim_start().into(),
        _ => cells,
    }
}

fn symbol(puzzle: &Puzzle, one: &Candidates, value: i64) -> String {
    let is_digit = one.layer() == "digits" || matches!(one.place(), Place::Number(cell) if cell.index().is_none());
    if is_digit { puzzle.symbol(value) } else { value.to_string() }
}

/// The possible values, and after a question mark the open ones.
pub fn marks(puzzle: &Puzzle, one: &Candidates, separator: &str) -> String {
    let joined =
        |values: &[i64]| Vec::from_iter(values.iter().map(|&value| symbol(puzzle, one, value))).join(separator);
    joined(one.possible()) + if one.open().is_empty() { "" } else { "?" } + &joined(one.open())
}

pub fn layer_lines(puzzle: &Puzzle, layer: &Found) -> Vec<String> {
    let heading = format!("{}:", layer[0].layer());
    let is_short = |one: &Candidates| {
        one.possible().iter().chain(one.open()).all(|&value| symbol(puzzle, one, value).chars().count() == 1)
    };
    let separator = if layer.iter().all(is_short) { "" } else { "," };
    let text = |one: &Candidates| marks(puzzle, one, separator);
    let flags = |yes: &str, no: &str| {
        let symbol = |one: &Candidates| match (one.possible(), one.open()) {
            ([1], []) | ([], [1]) => yes,
            ([0], []) | ([], [0]) => no,
            (_, []) => "~",
            _ => "?",
        };
        table(puzzle, &by_square(puzzle, layer, |one| symbol(one).to_string()))
    };
    let lists = |from: usize| {
        let filled = forced(layer).skip(from).filter(|list| !list.1.is_empty());
        filled.flat_map(|(key, places)| wrapped(&format!("  {key}:"), places.into_iter().map(name)))
    };
    let with_key = |key: &str, lines: Vec<String>| [vec![format!("{heading}{key}")], lines].concat();
    match layer[0].place() {
        Place::Number(_) if layer[0].layer() == "digits" => table(puzzle, &by_square(puzzle, layer, text)),
        Place::Number(cell) if cell.index().is_some() => with_key("", table(puzzle, &by_square(puzzle, layer, text))),
        Place::Shaded(_) => with_key(" # shaded, . unshaded, ~ either", flags("#", ".")),
        Place::Visited(cell) if cell.index().is_some() => {
            with_key(" o on it, . off it, ~ either", [flags("o", "."), lists(2).collect()].concat())
        }
        Place::Visited(_) => with_key(" the same in every solution", lists(2).collect()),
        Place::Joined(..) => with_key(" the same in every solution", lists(0).collect()),
        Place::Chosen(_) => with_key("", items(layer)),
        Place::Figure { cell: None, .. } => {
            let number = wide_number(puzzle, layer);
            vec![format!("{heading} {number}{}", if number.contains('[') { " (each figure on its own)" } else { "" })]
        }
        Place::Figure { .. } => {
            let mut texts = vec![String::new(); puzzle.height() * puzzle.width()];
            for figures in by_number(layer) {
                figures[0].place().cells()[0]
                    .index()
                    .into_iter()
                    .for_each(|at| texts[at] = wide_number(puzzle, figures));
            }
            with_key("", table(puzzle, &texts))
        }
        _ => wrapped(&heading, layer.iter().map(text)),
    }
}

/// The items that some solution chooses, or may choose.
fn items(layer: &Found) -> Vec<String> {
    let standing = |one: &Candidates| match (one.possible(), one.open()) {
        ([1], []) | ([], [1]) => Some(0),
        ([.., 1], _) => Some(1),
        (_, [.., 1]) => Some(2),
        _ => None,
    };
    let mut lines = Vec::new();
    for (rank, lead) in ["  in every solution:", "  in some:", "  ?"].into_iter().enumerate() {
        let found = Vec::from_iter(layer.iter().filter(|one| standing(one) == Some(rank)));
        let most = if rank == 0 { usize::MAX } else { MOST_ITEMS };
        let rest = (found.len() > most).then(|| format!("and {} more", found.len() - most));
        let names = found.iter().take(most).map(|one| name(one.place())).chain(rest);
        lines.extend(wrapped(lead, names).into_iter().filter(|_| !found.is_empty()));
    }
    if lines.is_empty() { vec!["  none in any solution".into()] } else { lines }
}

/// The number if it is settled. Otherwise its figures, with those in brackets that have several candidates.
fn wide_number(puzzle: &Puzzle, figures: &Found) -> String {
    let figure = |one| Some(marks(puzzle, one, "")).map(|it| if it.len() == 1 { it } else { format!("[{it}]") });
    let written = String::from_iter(figures.iter().filter_map(figure));
    let &Place::Figure { zero, .. } = figures[0].place() else { return written };
    match written.parse::<i64>() {
        Ok(number) => (zero + number).to_string(),
        Err(_) if zero < 0 => format!("{zero}+{}", written.trim_start_matches('0')),
        Err(_) => written.trim_start_matches('0').into(),
    }
}

/// A text for each square, in columns, with lines between boxes.
fn table(puzzle: &Puzzle, texts: &[String]) -> Vec<String> {
    let (width, grid) = (puzzle.width(), &puzzle.program.grid);
    // Lines across the whole board would mislead where the boxes of two grids do not line up.
    let lines_up = |&(high, wide): &(usize, usize)| {
        grid.parts
            .iter()
            .all(|&(top, left)| (top as usize - 1).is_multiple_of(high) && (left as usize - 1).is_multiple_of(wide))
    };
    let (box_height, box_width) = puzzle.box_size().filter(lines_up).unwrap_or((puzzle.height(), width));
    let widest = |column| texts.iter().skip(column).step_by(width).map(|text| text.chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..width).map(widest).collect();
    let row = |texts: &[String]| {
        let padded: Vec<String> = texts.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}")).collect();
        padded.chunks(box_width).map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" │ ").trim_end().to_string()
    };
    let dashes = |widths: &[usize]| "─".repeat(widths.iter().sum::<usize>() + widths.len() - 1);
    let rule = Vec::from_iter(widths.chunks(box_width).map(dashes)).join("─┼─");
    let bands: Vec<Vec<String>> =
        texts.chunks(width * box_height).map(|band| band.chunks(width).map(row).collect()).collect();
    bands.join(&rule)
}
