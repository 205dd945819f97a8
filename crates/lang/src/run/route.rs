//! The arguments of `path` and `loop`. The layer may do whatever they might allow, and demands say the rest, so any of
//! them may depend on the solution.

use super::path::Path;
use super::{Finding, Interpreter, Run, Value, unsupported};
use crate::layer::stops;
use crate::term::Truth;
use crate::{LayerKind, Steps};
use ninefold_syntax::program::{Cell, Spot};
use std::collections::BTreeMap;

/// For two cells, lower first: that a step may go from the first to the second, and that one may go back.
type Allowed = BTreeMap<(Cell, Cell), [Truth; 2]>;

impl Interpreter<'_> {
    /// `rest` is `steps`, `through` and `crossing`.
    pub(super) fn declare_route(&mut self, finding: &Finding, ends: Option<&[Value]>, rest: &[Value]) -> Run<Value> {
        let allowed = if let Value::None = rest[0] { None } else { Some(self.allowed_steps(&rest[0])?) };
        let steps: Steps = allowed.as_ref().map_or_else(|| self.grid_edges(), |steps| steps.keys().copied().collect());
        let stops = stops(self.grid, &steps);
        self.charge(steps.len())?;
        let mut ends = ends.into_iter().flatten().map(|end| self.among_stops(end, &stops, Truth::TRUE));
        let ends = ends.next().transpose()?.zip(ends.next().transpose()?);

        let possible = |tests: &[Truth]| {
            Vec::from_iter(stops.iter().zip(tests).filter(|stop| *stop.1 != Truth::FALSE).map(|stop| *stop.0))
        };
        let kind = match &ends {
            Some((from, to)) => LayerKind::Path { from: possible(from), to: possible(to), steps },
            None => LayerKind::Loop { steps },
        };
        let tests = ends.iter().flat_map(|(from, to)| from.iter().chain(to));
        let mut open: Vec<Truth> =
            tests.chain(allowed.iter().flat_map(|steps| steps.values().flatten())).copied().collect();
        open.retain(|test| test.known().is_none());
        if matches!(&kind, LayerKind::Path { from, to, .. } if from.is_empty() || to.is_empty())
            && !self.layers.are_given
        {
            return Err(unsupported(
                "this path has no grid cell to end in",
                "give each end one or more cells of the grid",
            ));
        }

        let value = self.layer_for(finding, kind, &open)?;
        let Value::Path(path) = &value else { return Ok(value) };
        for (is_last, end) in ends.into_iter().flat_map(|(from, to)| [(false, from), (true, to)]) {
            self.demand_end(finding, path, is_last, &stops, &end)?;
        }
        for (&stop, wanted) in stops.iter().zip(self.among_stops(&rest[1], &stops, Truth::FALSE)?) {
            if wanted != Truth::FALSE {
                let test = self.terms.implies(wanted, path.visits(stop));
                self.demand(finding, test, &[stop], |this| {
                    format!("the {} misses {}", finding.noun(), this.grid.name(stop))
                });
            }
        }
        if let Some(allowed) = allowed {
            self.demand_steps(finding, path, &allowed);
            let may_cross = self.switch(&rest[2])?;
            self.demand_no_crossing(finding, path, may_cross);
        }
        Ok(value)
    }

    /// A test that is false if it is left out.
    pub(super) fn switch(&mut self, test: &Value) -> Run<Truth> {
        let given = self.for_cases(test, &mut |_, case| {
            Ok(if let Value::None = case { Truth::FALSE.into() } else { case.clone() })
        })?;
        self.test_of(&given)
    }

    /// For each stop, that it is the cell or among the cells. If they are left out, each has `otherwise`.
    fn among_stops(&mut self, cells: &Value, stops: &[Cell], otherwise: Truth) -> Run<Vec<Truth>> {
        let mut ways = vec![Vec::new(); stops.len()];
        for (guard, case) in cells.cases() {
            let list = match case {
                Value::None => {
                    ways.iter_mut().for_each(|ways| ways.push(self.terms.and(guard, otherwise)));
                    continue;
                }
                Value::Cell(_) => Value::list_of([case]).list()?,
                _ => case.list()?,
            };
            let member = self.under(guard, |this| this.membership(&list))?.unwrap_or_default();
            for (cell, member) in (0..).map(Cell).zip(member).filter(|entry| entry.1 != Truth::FALSE) {
                let Ok(stop) = stops.binary_search(&cell) else {
                    let message = format!("this path cannot visit {}", self.grid.name(cell));
                    return Err(unsupported(
                        message,
                        "it visits the grid's cells, or its corners if it runs along the lines",
                    ));
                };
                ways[stop].push(self.terms.and(guard, member));
            }
        }
        Ok(ways.into_iter().map(|ways| self.terms.any(ways)).collect())
    }

    fn allowed_steps(&mut self, steps: &Value) -> Run<Allowed> {
        let mut written = Vec::new();
        for (case, steps) in steps.cases() {
            let list = steps.list()?;
            for (index, (guard, item)) in list.iter().enumerate() {
                let guard = self.terms.and(case, guard);
                match &steps {
                    Value::Map(map) => {
                        for (is_so, ahead) in map.values[index].cases() {
                            for (is_listed, to) in ahead.list()?.iter() {
                                written.push((self.terms.all([guard, is_so, is_listed]), item.clone(), to.clone()));
                            }
                        }
                    }
                    _ => {
                        let Some([a, b]) = item.as_items() else {
                            let hint = "write each as two cells, such as `[r1c1, r9c9]`; `pairs(line)` has the steps of a line";
                            return Err(unsupported("a step joins two cells", hint));
                        };
                        written.extend([(guard, a.clone(), b.clone()), (guard, b.clone(), a.clone())]);
                    }
                }
            }
        }
        let (mut allowed, mut spot) = (Allowed::new(), None);
        for (guard, from, to) in written {
            for (is_from, from) in from.cases() {
                self.charge(to.cases().len())?;
                for (is_to, to) in to.cases() {
                    // A step that leads off the grid, or nowhere, is none.
                    let (Some(from), Some(to)) = (from.as_cell(), to.as_cell()) else { continue };
                    let is_stop = |place: Cell| match self.grid.spot(place) {
                        Spot::Cell => place.0 < self.grid.area() && *spot.get_or_insert(Spot::Cell) == Spot::Cell,
                        other => other == Spot::Corner && *spot.get_or_insert(other) == other,
                    };
                    if ![from, to].into_iter().all(is_stop) {
                        let message =
                            format!("a path cannot step from {} to {}", self.grid.name(from), self.grid.name(to));
                        return Err(unsupported(message, "its steps all join cells of the grid, or all join corners"));
                    }
                    let test = self.terms.all([guard, is_from, is_to]);
                    if from != to && test != Truth::FALSE {
                        let way = &mut allowed.entry((from.min(to), from.max(to))).or_insert([Truth::FALSE; 2])
                            [usize::from(from > to)];
                        *way = self.terms.or(*way, test);
                    }
                }
            }
        }
        Ok(allowed)
    }

    fn demand_end(
        &mut self,
        finding: &Finding,
        path: &Path,
        is_last: bool,
        stops: &[Cell],
        allowed: &[Truth],
    ) -> Run<()> {
        let mut tests = Vec::new();
        for (is_there, end) in self.path_end(path, is_last)?.cases() {
            let stop = stops.binary_search(&end.cell()?);
            tests.push(self.terms.implies(is_there, stop.map_or(Truth::FALSE, |stop| allowed[stop])));
        }
        let test = self.terms.all(tests);
        let certain = stops.iter().zip(allowed).filter(|stop| *stop.1 == Truth::TRUE);
        let certain: Vec<Cell> = certain.map(|stop| *stop.0).collect();
        self.demand(finding, test, &certain, |this| {
            let place =
                if let [only] = certain[..] { format!("in {}", this.grid.name(only)) } else { "where it must".into() };
            format!("the {} does not {} {place}", finding.noun(), if is_last { "end" } else { "start" })
        });
        Ok(())
    }

    fn demand_steps(&mut self, finding: &Finding, path: &Path, allowed: &Allowed) {
        for (a, b, used) in path.steps() {
            let [there, back] = allowed.get(&(a, b)).copied().unwrap_or([Truth::FALSE; 2]);
            let ways = match there == back {
                true => vec![(a, b, used, there, ["between", "and"])],
                false => [(a, b, there), (b, a, back)]
                    .map(|(from, to, may)| (from, to, self.path_leads(path, from, to), may, ["from", "to"]))
                    .into(),
            };
            for (from, to, is_taken, may, [first, second]) in ways {
                let test = self.terms.implies(is_taken, may);
                self.demand(finding, test, &[a, b], |this| {
                    let [from, to] = [from, to].map(|cell| this.grid.name(cell));
                    format!("the {} cannot step {first} {from} {second} {to}", finding.noun())
                });
            }
        }
    }

    /// The two diagonals of a 2×2 block cross.
    fn demand_no_crossing(&mut self, finding: &Finding, path: &Path, may_cross: Truth) {
        for (a, b, used) in path.steps() {
            for (top, bottom) in
                [(a, b), (b, a)].into_iter().filter(|step| self.grid.shift(step.0, 1, 1) == Some(step.1))
            {
                let Some((right, below)) = self.grid.shift(top, 0, 1).zip(self.grid.shift(top, 1, 0)) else { continue };
                if [right, below].iter().any(|cell| [a, b].contains(cell)) {
                    continue;
                }
                let other = self.path_joins(path, right, below);
                let test = self.terms.any([may_cross, !used, !other]);
                self.demand(finding, test, &[top, right, below, bottom], |this| {
                    let [a, b, c, d] = [top, bottom, right, below].map(|cell| this.grid.name(cell));
                    format!("the {} crosses itself between {a}–{b} and {c}–{d}", finding.noun())
                });
            }
        }
    }
}
