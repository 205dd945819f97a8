//! *Measures*: totals that are taken of every area of a space at once, such as the size. Each node has its area's.

use super::{LEAF_VALUES, Leaf, Num, Origin, SpaceId, Terms};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::rc::Rc;

/// A measure that may be larger would need too many leaves at each node.
const MOST_RUNGS: i64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MeasureId(u32);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Measure {
    pub space: SpaceId,
    /// What each node adds. None is negative, and each fits a leaf.
    pub amounts: Rc<[Num]>,
    /// The total is held on a ladder with so many rungs of this height. A ladder that is too short stays full.
    pub rungs: u32,
    pub height: u32,
}

#[derive(Default)]
pub(super) struct Measures {
    list: IndexSet<Measure, FxBuildHasher>,
    ladders: FxHashMap<(MeasureId, u32), Rc<[Leaf]>>,
}

impl Terms {
    /// The total of the amounts, which are not negative; or with `is_capped`, 1 for any total above 0.
    pub fn new_measure(&mut self, space: SpaceId, amounts: Rc<[Num]>, is_capped: bool) -> Option<MeasureId> {
        let fits = |&amount: &Num| self.sole_leaf(amount).is_some() || self.few_values(amount).is_some();
        amounts.iter().all(fits).then_some(())?;
        let most = if is_capped { 1 } else { amounts.iter().map(|&amount| self.bounds(amount).1).sum::<i64>() };
        let height = most.clamp(1, LEAF_VALUES as i64 - 1);
        let rungs = Some((most + height - 1) / height).filter(|rungs| (1..=MOST_RUNGS).contains(rungs))?;
        let measure = Measure { space, amounts, rungs: rungs as u32, height: height as u32 };
        Some(MeasureId(self.measures.list.insert_full(measure).0 as u32))
    }

    pub fn measure(&self, id: MeasureId) -> &Measure {
        &self.measures.list[id.0 as usize]
    }

    pub fn rungs_at(&mut self, id: MeasureId, node: u32) -> Rc<[Leaf]> {
        self.measures.ladders.get(&(id, node)).cloned().unwrap_or_else(|| {
            let &Measure { rungs, height, .. } = self.measure(id);
            let ladder =
                self.new_ladder(i64::from(rungs * height), |rung| Origin::Measured { measure: id, node, rung });
            self.measures.ladders.entry((id, node)).or_insert(ladder).clone()
        })
    }

    /// The measure of the node's area, or 0 if it is absent.
    pub fn measured_at(&mut self, id: MeasureId, node: u32) -> Num {
        let rungs = self.rungs_at(id, node);
        self.total_of_leaves(&rungs)
    }
}
