//! From the tree of items to clues: blocks here, and the rest by way of their own modules.

use super::givens::gathered;
use super::items::Item;
use super::labels::Labels;
use super::relations::{self, Definitions};
use super::setup::Setup;
use super::{layout, local, outside};
use crate::grid::{moved, step};
use crate::iss::codes;
use crate::iss::table::{Need, Type};
use crate::puzzle::{Clue, Puzzle};
use crate::reading::{Result, ensure, fault};
use crate::text::excerpt;

/// How many cells all the copies made by `Replicate` may name, since nested ones multiply.
const MOST_COPIED_CELLS: usize = 500_000;

pub fn puzzle(items: &[Item], mut unread: Vec<String>) -> Result<Puzzle> {
    let setup = Setup::new(items)?;
    let allows_rank_ties = items.iter().any(|item| item.kind == "FullRankTies" && item.argument(0) == "any");
    let definitions = Definitions::default();
    let mut reader = Reader { setup: &setup, top_level: items, allows_rank_ties, copied_cells: 0, definitions };
    let mut clues = reader.clues(items, None)?;
    let definitions = reader.definitions.values;
    if let Some(labels) = Labels::of(&setup, &definitions) {
        let lost = items.iter().zip(&mut clues).filter_map(|(item, clue)| labels.strip_numbers(clue).then_some(item));
        unread.extend(lost.map(|item| format!("`{}`, as far as it reads region labels as numbers", item.quoted())));
    }
    let clues = setup.is_sudoku.then(|| setup.puzzle.houses()).into_iter().chain(gathered(&setup, clues)).collect();
    let mut puzzle = Puzzle { clues, definitions, unread, ..setup.puzzle };
    layout::tie_mirror_groups(&mut puzzle);
    Ok(puzzle)
}

struct Reader<'a> {
    setup: &'a Setup,
    top_level: &'a [Item<'a>],
    allows_rank_ties: bool,
    copied_cells: usize,
    definitions: Definitions,
}

impl Reader<'_> {
    /// One for each item. `block` is the type of the item that holds them.
    fn clues(&mut self, items: &[Item], block: Option<&str>) -> Result<Vec<Clue>> {
        items.iter().map(|item| self.clue(item, block).map_err(|error| item.blame(error))).collect()
    }

    fn clue(&mut self, item: &Item, block: Option<&str>) -> Result<Clue> {
        let Some(kind) = Type::named(item.kind()) else {
            let hint = "names are case-sensitive, such as `Cage` or `AntiKnight`; a newer ISS may have added this one";
            let error = fault!("`{}` is not a constraint type that Ninefold knows", excerpt(item.kind()));
            return Err(error.hint(hint).at(item.position));
        };
        let (setup, is_global) = (self.setup, kind.needs.contains(&Need::TopLevel));
        ensure!(!is_global || block.is_none(), "this cannot stand inside `{}`", block.unwrap_or_default());
        kind.needs.iter().try_for_each(|&need| setup.meets(need))?;
        match kind.name {
            "Or" => {
                let options = self.clues(&item.children, Some(kind.name))?.into_iter();
                Ok(Clue::Any(options.map(|option| gathered(setup, vec![option]).collect()).collect()))
            }
            "And" | "Container" => self.clues(&item.children, Some(kind.name)).map(Clue::All),
            "Replicate" => self.replicate(item),
            "Pair" | "PairX" | "Binary" | "BinaryX" => relations::pairs(setup, kind.rule, item, &mut self.definitions),
            "NFA" => relations::automaton(setup, item, &mut self.definitions),
            "Regex" => relations::regex(setup, item),
            _ if is_global => layout::clue(setup, kind, item, self.top_level),
            _ if kind.is_outside() => outside::clue(setup, kind, item, self.allows_rank_ties),
            _ => local::clue(setup, kind, item),
        }
    }

    fn replicate(&mut self, item: &Item) -> Result<Clue> {
        ensure!(!holds_outside_clue(item), "an outside clue cannot be replicated");
        let setup = self.setup;
        let origin = setup.cell(if item.argument(1).is_empty() { "R1C1" } else { item.argument(1) })?;
        let (frame, count) = setup.home(origin);
        let pattern = Clue::All(self.clues(&item.children, Some(item.kind()))?);
        let copy = |places: usize| {
            ensure!(frame.index(origin) + places < count, "a target lies beyond the last cell");
            let offset = step(origin, frame.nth(frame.index(origin) + places));
            let (mut copy, mut is_inside) = (pattern.clone(), true);
            copy.for_each_cell(&mut |cell| {
                is_inside &= setup.is_with(*cell, origin) && setup.is_with(moved(*cell, offset), origin);
                (*cell, self.copied_cells) = (moved(*cell, offset), self.copied_cells + 1);
            });
            self.copied_cells += blocks_in(&copy);
            ensure!(is_inside, "a copy leaves the grid or group of its origin");
            ensure!(self.copied_cells <= MOST_COPIED_CELLS, "this makes too many copies");
            Ok(copy)
        };
        codes::set_bits(item.argument(0))?.into_iter().map(copy).collect()
    }
}

fn holds_outside_clue(item: &Item) -> bool {
    Type::named(item.kind()).is_some_and(Type::is_outside) || item.children.iter().any(holds_outside_clue)
}

fn blocks_in(clue: &Clue) -> usize {
    match clue {
        Clue::Call(..) | Clue::Undrawn(..) | Clue::Draw(..) | Clue::Picture(..) => 0,
        Clue::Any(parts) | Clue::All(parts) => 1 + parts.iter().map(blocks_in).sum::<usize>(),
    }
}
