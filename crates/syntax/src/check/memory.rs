//! What one load has checked of the library, kept for the next, so that a batch checks each rule once.
//!
//! Only a puzzle with no definitions or imports takes part. Then file 0 is the puzzle and all else is the library's,
//! which sees nothing of the puzzle but the names of its cells.

use super::Checker;
use crate::files::Files;
use crate::program::Grid;
use std::cell::RefCell;

/// How many sizes of grid are remembered.
const MOST_KEPT: usize = 8;

thread_local! {
    static KEPT: RefCell<Vec<Checker>> = const { RefCell::new(Vec::new()) };
}

impl Checker {
    /// A checker for this puzzle, which may know part of the library already.
    pub(super) fn recalled(mut files: Files, grid: Grid) -> Checker {
        let fits = |kept: &Checker| (kept.grid.height, kept.grid.width) == (grid.height, grid.width);
        let take = |kept: &mut Vec<Checker>| kept.iter().position(fits).map(|index| kept.remove(index));
        let Some(mut checker) = has_only_clues(&files).then(|| KEPT.with_borrow_mut(take)).flatten() else {
            return Checker::new(files, grid);
        };
        files.sources.extend(checker.files.sources.drain(1..));
        let extras = super::extras_by_name(&grid);
        Checker { files, grid, extras, rechecks: 0, deepest: 0, trial: false, cell_orders: Vec::new(), ..checker }
    }

    /// Keeps a checker that found no error.
    pub(super) fn remember(self) {
        if has_only_clues(&self.files) {
            KEPT.with_borrow_mut(|kept| {
                kept.truncate(MOST_KEPT - 1);
                kept.insert(0, self);
            });
        }
    }
}

fn has_only_clues(files: &Files) -> bool {
    matches!(&files.modules[..], [puzzle] if puzzle.definitions.is_empty())
}
