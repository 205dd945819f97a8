//! A stop signal for work that comes before the search, and so has no observer.

/// Asking may read a clock, so it waits for about this many parts of a model: a few milliseconds at most.
const WORK_BETWEEN_ASKING: usize = 2000;

pub struct Poll<'a> {
    stop: &'a dyn Fn() -> bool,
    work: usize,
}

impl<'a> Poll<'a> {
    pub fn new(stop: &'a dyn Fn() -> bool) -> Self {
        Self { stop, work: 0 }
    }

    /// Counts work, and gives nothing if it is time to stop.
    pub fn after(&mut self, work: usize) -> Option<()> {
        self.work = self.work.saturating_add(work + 1);
        if self.work < WORK_BETWEEN_ASKING {
            return Some(());
        }
        self.work = 0;
        (!(self.stop)()).then_some(())
    }
}
