//! Helping a reader to find on the grid what a step speaks of, even where the puzzle draws nothing.

use crate::citation::{self, is_house};
use crate::words::{capital, list};
use indexmap::IndexMap;
use ninefold_lang::{Form, Pieces};
use ninefold_syntax::program::Cell;
use rustc_hash::FxHashMap;

/// The cells of a larger clue are not listed, and nor are those of more clues.
const LARGEST_LISTED: usize = 20;
const MOST_LISTED: usize = 6;
/// A step that uses more pieces is about the whole puzzle.
const MOST_LOOKED_UP: usize = 100;

pub struct Names<'n> {
    pieces: &'n Pieces<'n>,
    cells: FxHashMap<String, Cell>,
}

impl<'n> Names<'n> {
    pub fn new(pieces: &'n Pieces<'n>) -> Self {
        let grid = &pieces.program.grid;
        Self { pieces, cells: (0..grid.cell_count()).map(Cell).map(|cell| (grid.name(cell), cell)).collect() }
    }

    /// The cells that a text names.
    pub fn cells_in(&self, text: &str) -> impl Iterator<Item = Cell> {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"[]_.".contains(letter));
        words.filter_map(|word| self.cells.get(word.trim_end_matches('.')).copied())
    }

    /// The cells of the clues among these pieces.
    pub fn cells_of(&self, used: &[usize]) -> impl Iterator<Item = Cell> {
        let clues = used.iter().filter(|&&piece| !is_house(self.pieces, piece)).map(|&piece| &self.pieces.list[piece]);
        clues.filter(|piece| piece.cells.len() <= LARGEST_LISTED).flat_map(|piece| &piece.cells).copied()
    }

    /// A paragraph that says where the clues and groups are that a text speaks of without naming all their cells.
    pub fn whereabouts(&self, used: &[usize], text: &str) -> String {
        let (pieces, grid) = (self.pieces, &self.pieces.program.grid);
        let (mut places, lower) = (IndexMap::<String, Vec<Cell>>::new(), text.to_lowercase());
        for &index in used.iter().filter(|_| used.len() <= MOST_LOOKED_UP) {
            let (piece, name) = (&pieces.list[index], citation::name(pieces, index));
            let written = &pieces.subjects[piece.subject].cells;
            let is_stated = lower.contains(&format!("{name} requires"));
            if name.starts_with("the ") && name != "the rule" && !is_stated && lower.contains(&name) {
                // A line is best given from end to end, as it was written.
                let own = match piece.form {
                    Form::Distinct => piece.scope.iter().flat_map(|&it| pieces.unknowns[it].place.cells()).collect(),
                    _ if written.len() > 1 => written.clone(),
                    _ => piece.cells.clone(),
                };
                places.entry(name).or_insert(own);
            }
        }
        places.retain(|name, cells| {
            (2..=LARGEST_LISTED).contains(&cells.len())
                && !cells.iter().all(|&cell| name.contains(&grid.name(cell)))
                && !text.contains(&list(cells.iter().map(|&cell| grid.name(cell)), "and"))
        });
        let sentence = |(name, cells): (&String, &Vec<Cell>)| {
            format!("The cells of {name} are {}.", list(cells.iter().map(|&cell| grid.name(cell)), "and"))
        };
        match places.len() {
            1..=MOST_LISTED => format!("\n{}", Vec::from_iter(places.iter().map(sentence)).join(" ")),
            _ => String::new(),
        }
    }

    /// The text with each cell outside the grid named in words, as in "small cell 4".
    pub fn spoken(&self, text: &str) -> String {
        let grid = &self.pieces.program.grid;
        let say = |text: String, cell: Cell| match grid.group_of(cell) {
            Some(group) => {
                let noun = group.name.trim_matches('_').replace('_', " ");
                let (name, spoken) = (grid.name(cell), format!("{noun} cell {}", cell.0 - group.first.0 + 1));
                let start = |text: String, gap: &str| {
                    text.replace(&format!("{gap}{name}"), &format!("{gap}{}", capital(&spoken)))
                };
                [". ", "\n"].into_iter().fold(format!("\n{text}"), start)[1..].replace(&name, &spoken)
            }
            None => text,
        };
        self.cells_in(text).fold(text.into(), say)
    }
}
