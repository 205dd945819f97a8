//! What one load has checked of the library, kept for the next, so that a batch checks each rule once.
//!
//! Only a puzzle with no imports takes part. Then file 0 is the puzzle and all else is the library's, which sees nothing
//! of the puzzle but the names of its cells. Nothing of file 0 is kept: its rules and functions leave vacant places.

use super::Checker;
use crate::files::Files;
use crate::program::{Expr, ExprKind, Global, GlobalId, Grid, RuleId};
use crate::{FileId, Span};
use std::cell::RefCell;
use std::sync::Arc;

/// How many sizes of grid are remembered.
const MOST_KEPT: usize = 8;

thread_local! {
    static KEPT: RefCell<Vec<Checker>> = const { RefCell::new(Vec::new()) };
}

/// The places of an earlier puzzle's own definitions. They hold empty ones until they are taken again.
#[derive(Default)]
pub(super) struct Vacancies {
    pub rules: Vec<RuleId>,
    pub globals: Vec<GlobalId>,
}

fn is_own(span: Span) -> bool {
    span.file == FileId(0)
}

impl Checker {
    /// A checker for this puzzle, which may know part of the library already.
    pub(super) fn recalled(mut files: Files, grid: Grid) -> Checker {
        let fits = |kept: &Checker| (kept.grid.height, kept.grid.width) == (grid.height, grid.width);
        let take = |kept: &mut Vec<Checker>| kept.iter().position(fits).map(|index| kept.remove(index));
        let Some(mut checker) = (files.modules.len() == 1).then(|| KEPT.with_borrow_mut(take)).flatten() else {
            return Checker::new(files, grid);
        };
        files.sources.extend(checker.files.sources.drain(1..));
        let extras = super::extras_by_name(&grid);
        Checker { files, grid, extras, rechecks: 0, deepest: 0, trial: false, cell_orders: Vec::new(), ..checker }
    }

    /// Notes that the body of a definition is about to be checked.
    pub(super) fn note_entry(&mut self, name: Span) {
        self.has_own_definitions |= is_own(name);
        // A trial lets some errors pass.
        self.is_forgettable |= self.trial && !is_own(name);
    }

    /// Keeps a checker that found no error.
    pub(super) fn remember(mut self) {
        let has_own = std::mem::take(&mut self.has_own_definitions) || !self.layers.is_empty();
        if self.files.modules.len() == 1 && !self.is_forgettable && (!has_own || self.forget_puzzle().is_some()) {
            KEPT.with_borrow_mut(|kept| {
                kept.truncate(MOST_KEPT - 1);
                kept.insert(0, self);
            });
        }
    }

    /// Gives nothing if a function of the library was checked for the calls of one of the puzzle's rules.
    fn forget_puzzle(&mut self) -> Option<()> {
        let own_rules = Vec::from_iter(self.rule_ids.extract_if(|&name, _| is_own(name)).map(|entry| entry.1));
        let own_functions = self.instances.extract_if(|key, _| is_own(key.0)).filter_map(|entry| entry.1.global());
        let nothing = Expr { kind: ExprKind::None, span: Span { file: FileId(0), start: 0, end: 0 } };
        let empty = Arc::new(Global { body: nothing, slots: 0, is_of_grid: false });
        for id in own_functions {
            self.globals[id.0 as usize] = empty.clone();
            self.vacancies.globals.push(id);
        }
        let mut types = self.instances.keys().flat_map(|key| &key.1);
        (own_rules.is_empty() || !types.any(|ty| ty.has_call_of(&own_rules))).then_some(())?;
        own_rules.iter().for_each(|id| self.rules[id.0 as usize].vacate());
        self.vacancies.rules.extend(own_rules);
        self.reached.retain(|&name| !is_own(name));
        self.layers.retain(|&name, _| !is_own(name));
        Some(())
    }
}
