//! Which definition each name stands for, so that imports can be written into one file.

use super::Checker;
use crate::ast::{self, Definition, Name};
use crate::files::Files;
use crate::program::Grid;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A name in one of the user's files that is not a local one.
pub struct Use {
    pub name: Name,
    pub is_called: bool,
    /// `None` if it is the library's or built in.
    pub meaning: Option<Rc<Definition>>,
}

/// What the names mean in the puzzle's own file, and in the imported definitions that it reaches.
pub fn uses(files: Files, grid: Grid, written: &[ast::Clue]) -> Vec<Use> {
    let mut checker = Checker { uses: Some(Vec::new()), ..Checker::new(files, grid) };
    checker.clues(written);
    checker.trial = true;
    // Trying a rule out also reaches the defaults that no call needs.
    let mut pending = checker.files.modules[0].definitions.clone();
    let (mut tried, mut uses) = (FxHashSet::default(), Vec::new());
    loop {
        checker.word_rules();
        let found = checker.uses.replace(Vec::new()).unwrap_or_default();
        pending.extend(found.iter().filter_map(|found| found.meaning.clone()));
        uses.extend(found);
        match pending.pop() {
            Some(definition) if tried.insert(definition.name.span) => checker.try_out(&definition),
            Some(_) => {}
            None => return uses,
        }
    }
}
