//! A list of areas that serves as regions: the boxes, the pieces of a jigsaw, or shapes that the solver places.

use crate::run::interruption::Run;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::{Builtin, Cell};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(in crate::run) struct Groups {
    list: Rc<List>,
    /// For each cell: the areas that may hold it, in order, each with the test that it is there and does.
    holding: FxHashMap<Cell, Vec<(usize, Truth)>>,
    /// Whether no two share a cell.
    are_apart: bool,
}

impl Groups {
    pub fn holding(&self, cell: Cell) -> &[(usize, Truth)] {
        self.holding.get(&cell).map_or(&[], |groups| groups)
    }
}

/// The list, unless it is one of cells.
pub(super) fn as_groups(value: &Value) -> Option<&Rc<List>> {
    let Value::List(list) = value else { return None };
    let is_area = |item: &Value| item.may_be(|case| matches!(case, Value::List(_) | Value::Path(_)));
    (list.items.is_empty() || list.items.iter().any(is_area)).then_some(list)
}

impl Interpreter<'_> {
    pub(in crate::run) fn groups(&mut self, list: &Rc<List>) -> Run<Rc<Groups>> {
        if let Some(groups) = self.memo.latest_groups.as_ref().filter(|groups| Rc::ptr_eq(&groups.list, list)) {
            return Ok(groups.clone());
        }
        let (caveats, mut holding) = (self.caveats, FxHashMap::<Cell, Vec<_>>::default());
        for (index, (guard, area)) in list.iter().enumerate() {
            let mut members = Vec::new();
            for (is_so, area) in area.cases() {
                let is_so = self.terms.and(guard, is_so);
                self.under(is_so, |this| {
                    let area = area.list()?;
                    this.charge(area.items.len())?;
                    for (is_listed, cell) in area.iter() {
                        for (is_it, cell) in cell.cases() {
                            members
                                .extend(cell.as_cell().map(|cell| (cell, this.terms.all([is_so, is_listed, is_it]))));
                        }
                    }
                    Ok(())
                })?;
            }
            members.sort_unstable();
            for same in members.chunk_by(|a, b| a.0 == b.0) {
                holding.entry(same[0].0).or_default().push((index, self.terms.any(same.iter().map(|way| way.1))));
            }
        }
        let are_apart = self.layers.tilings.iter().any(|tiling| Rc::ptr_eq(tiling, list));
        let groups = Rc::new(Groups { list: list.clone(), holding, are_apart });
        self.memo.latest_groups = Some(groups.clone()).filter(|_| caveats == self.caveats);
        Ok(groups)
    }

    /// `area_at`, `label` or `joined`. Where areas overlap, a cell belongs to the first that holds it.
    pub(super) fn about_groups(&mut self, builtin: Builtin, list: &Rc<List>, a: Cell, b: Cell) -> Run<Value> {
        let are_apart = self.layers.tilings.iter().any(|tiling| Rc::ptr_eq(tiling, list));
        let minds_order = builtin == Builtin::Label || builtin == Builtin::AreaAt && !are_apart;
        let in_order = (minds_order && !list.stretches().is_empty()).then(|| self.in_order(list)).transpose()?;
        let groups = self.groups(&in_order.map_or_else(|| list.clone(), Rc::new))?;
        let (areas, mut tests): (Vec<usize>, Vec<Truth>) = groups.holding(a).iter().copied().unzip();
        self.charge(areas.len())?;
        if builtin == Builtin::Joined {
            let both =
                |&(area, has_b): &(usize, Truth)| Some(self.terms.and(tests[areas.binary_search(&area).ok()?], has_b));
            let ways: Vec<Truth> = groups.holding(b).iter().filter_map(both).collect();
            return Ok(self.terms.any(ways).into());
        }
        let is_held = self.terms.any(tests.iter().copied());
        if !groups.are_apart {
            tests = self.first_among(&tests).0;
        }
        let mut cases = Vec::new();
        if builtin == Builtin::Label {
            let name = self.grid.name(a);
            self.no_value_when(!is_held, || format!("{name} is in no region"))?;
            let positions = self.positions(&groups.list)?;
            cases.extend(tests.into_iter().zip(areas.into_iter().map(|area| positions[area].into())));
        } else {
            cases.extend(tests.into_iter().zip(areas.into_iter().map(|area| groups.list.items[area].clone())));
            cases.push((!is_held, List::default().into()));
        }
        self.merge(cases)
    }
}
