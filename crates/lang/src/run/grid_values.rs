//! Values that depend on nothing but the grid: `rows`, or the library's `orthogonal_steps`. A thread keeps those of its
//! latest grid, so that the evaluator and later puzzles need not work them out again.

use super::{Interpreter, Run, Value};
use ninefold_syntax::program::{Builtin, Global, Grid};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// These bound the memory that stays in use.
const MOST_CELLS: u32 = 1024;
const MOST_STEPS: u64 = 50_000;
const MOST_VALUES: usize = 64;

pub(super) struct GridValues {
    grid: Grid,
    pub built_in: RefCell<Vec<(Builtin, Value)>>,
    defined: RefCell<Vec<(Arc<Global>, Value)>>,
}

thread_local! {
    static LATEST: RefCell<Option<Rc<GridValues>>> = const { RefCell::new(None) };
}

impl GridValues {
    pub fn of(grid: &Grid) -> Rc<Self> {
        LATEST.with_borrow_mut(|latest| {
            latest.clone().filter(|latest| latest.grid == *grid).unwrap_or_else(|| {
                let (built_in, defined) = Default::default();
                let values = Rc::new(Self { grid: grid.clone(), built_in, defined });
                *latest = (grid.cell_count() <= MOST_CELLS).then(|| values.clone());
                values
            })
        })
    }
}

impl Interpreter<'_> {
    /// The value of a definition that has no parameters and [is of the grid](Global::is_of_grid). One that can be kept
    /// counts as no steps, so that no limit depends on what a thread has seen before.
    pub(super) fn grid_value(&mut self, global: &Arc<Global>) -> Run<Value> {
        if let Some(kept) = self.grid_values.defined.borrow().iter().find(|kept| Arc::ptr_eq(&kept.0, global)) {
            return Ok(kept.1.clone());
        }
        let before = (self.meter.steps, self.terms.effort);
        let value = self.in_frame(global.slots, [], |this| this.eval(&global.body))?;
        if self.meter.steps - before.0 <= MOST_STEPS && value.is_known() {
            (self.meter.steps, self.terms.effort) = before;
            let mut defined = self.grid_values.defined.borrow_mut();
            if defined.len() == MOST_VALUES {
                defined.clear();
            }
            defined.push((global.clone(), value.clone()));
        }
        Ok(value)
    }
}
