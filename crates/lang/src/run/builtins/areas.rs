//! Connected areas of a set of cells, regions, and questions about paths.

use super::groups::as_groups;
use crate::run::interruption::{Run, no_value, unsupported};
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Space, SpaceId, Truth};
use indexmap::IndexMap;
use ninefold_syntax::program::{Builtin, Cell};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::rc::Rc;

/// A space, with what can be seen of its areas without search.
#[derive(Clone)]
pub(in crate::run) struct Areas {
    id: SpaceId,
    space: Rc<Space>,
    /// For each node, the lowest node that it surely reaches and the lowest that it may reach. The compiler does
    /// without them on an unknown space, so that every area has one form, which it can recognise.
    reach: Option<Rc<[(u32, u32)]>>,
    /// The pairs of surely reached nodes, lower first, whose groups a border parts.
    parted: Rc<FxHashSet<(u32, u32)>>,
}

impl Interpreter<'_> {
    pub(super) fn about_areas(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
        let cell = |position: usize| arguments[position].cell();
        Ok(match (builtin, &arguments[0]) {
            // Nothing steps off the grid.
            (Builtin::Joined | Builtin::Leads, _) if arguments[1..].iter().any(|it| matches!(it, Value::None)) => {
                Truth::FALSE.into()
            }
            (Builtin::Joined, Value::Path(path)) => self.path_joins(path, cell(1)?, cell(2)?).into(),
            (Builtin::Leads, Value::Path(path)) => self.path_leads(path, cell(1)?, cell(2)?).into(),
            (Builtin::Position, Value::Path(path)) => self.path_position(path, cell(1)?).into(),
            (Builtin::Areas, groups) if as_groups(groups).is_some() => groups.clone(),
            (Builtin::AreaAt, _) if let Some(groups) = as_groups(&arguments[1]) => {
                self.about_groups(builtin, groups, cell(0)?, cell(0)?)?
            }
            (Builtin::Joined | Builtin::Label, Value::List(groups)) => {
                self.about_groups(builtin, groups, cell(1)?, cell(arguments.len() - 1)?)?
            }
            (Builtin::Complement, cells) => {
                let member = self.membership(&*cells.list()?)?;
                self.grid.cells().map(|cell| (!member[cell.index()], cell.into())).collect::<List>().into()
            }
            (Builtin::Connected, cells) => {
                let areas = self.areas_of(cells)?;
                self.connected(&areas).into()
            }
            (Builtin::Areas, cells) => {
                let areas = self.areas_of(cells)?;
                self.all_areas(&areas)?.into()
            }
            (Builtin::AreaAt, _) => {
                let (root, areas) = (cell(0)?, self.areas_of(&arguments[1])?);
                areas.space.node_of(root).map_or_else(List::default, |root| self.area(&areas, root)).into()
            }
            (Builtin::Joined, regions @ Value::Regions(_)) => {
                let areas = self.areas_of(regions)?;
                let (a, b) = (self.region_node(&areas, cell(1)?)?, self.region_node(&areas, cell(2)?)?);
                let direct = areas.space.edge(a, b).filter(|&edge| areas.space.is_division || edge == Truth::TRUE);
                let direct = if a == b { Some(Truth::TRUE) } else { direct };
                direct.unwrap_or_else(|| self.in_area(&areas, a, b)).into()
            }
            (Builtin::Label, regions @ Value::Regions(_)) => {
                let areas = self.areas_of(regions)?;
                let node = self.region_node(&areas, cell(1)?)?;
                self.label(&areas, node)?.into()
            }
            _ => return Err(no_value("a layer is needed here, but there is none")),
        })
    }

    fn region_node(&self, areas: &Areas, cell: Cell) -> Run<u32> {
        areas.space.node_of(cell).ok_or_else(|| no_value(format!("{} is in no region", self.grid.name(cell))))
    }

    fn areas_of(&mut self, value: &Value) -> Run<Areas> {
        let id = match value {
            Value::Regions(id) => *id,
            _ => self.space_of(&*value.list()?)?,
        };
        if let Some(areas) = self.memo.latest_areas.as_ref().filter(|areas| areas.id == id) {
            return Ok(areas.clone());
        }
        let space = self.terms.space(id);
        self.charge(space.cells.len() / 4)?;
        let reach: Option<Rc<[(u32, u32)]>> = (self.layers.are_given || space.is_known()).then(|| {
            let sure = space.lowest_reached(|test| test == Truth::TRUE);
            sure.into_iter().zip(space.lowest_reached(|test| test != Truth::FALSE)).collect()
        });
        let mut parted = FxHashSet::default();
        if let Some(reach) = reach.as_ref().filter(|_| space.is_division && !space.is_known()) {
            let borders = space.edges.iter().filter(|edge| edge.2 == Truth::FALSE);
            let groups = borders.map(|&(a, b, _)| (reach[a as usize].0, reach[b as usize].0));
            parted.extend(groups.map(|(a, b)| (a.min(b), a.max(b))));
        }
        Ok(self.memo.latest_areas.insert(Areas { id, space, reach, parted: parted.into() }).clone())
    }

    fn space_of(&mut self, list: &List) -> Run<SpaceId> {
        let member = self.membership(list)?;
        let possible = member.into_iter().zip((0..).map(Cell)).filter(|entry| entry.0 != Truth::FALSE);
        let (present, cells): (Vec<Truth>, Vec<Cell>) = possible.unzip();
        let mut space = Space { cells, present, edges: Vec::new(), labels: Vec::new(), is_division: false };
        for (node, &cell) in (0..).zip(&space.cells) {
            let later = self.grid.neighbours(cell).filter(|&other| cell < other);
            space.edges.extend(
                later.filter_map(|other| space.cells.binary_search(&other).ok()).map(|b| (node, b as u32, Truth::TRUE)),
            );
        }
        space.edges.sort_unstable();
        Ok(self.terms.add_space(space))
    }

    fn connected(&mut self, areas: &Areas) -> Truth {
        if let Some(reach) = &areas.reach {
            let mut surely_present = reach.iter().zip(&areas.space.present).filter(|node| *node.1 == Truth::TRUE);
            let first = surely_present.next().map(|node| node.0.1);
            if surely_present.any(|node| Some(node.0.1) != first) {
                return Truth::FALSE;
            }
            if areas.space.is_known() {
                return Truth::TRUE;
            }
        }
        self.terms.connected(areas.id)
    }

    fn in_area(&mut self, areas: &Areas, root: u32, node: u32) -> Truth {
        match areas.reach.as_ref().map(|reach| (reach[root as usize], reach[node as usize])) {
            Some((a, b)) if a.1 != b.1 => Truth::FALSE,
            Some((a, b)) if a.0 == b.0 => areas.space.present[root as usize],
            Some((a, b)) if areas.parted.contains(&(a.0.min(b.0), a.0.max(b.0))) => Truth::FALSE,
            _ => self.terms.in_area(areas.id, root, node),
        }
    }

    fn area(&mut self, areas: &Areas, root: u32) -> List {
        if areas.reach.is_none() {
            self.terms.note_asked(areas.id, root);
        }
        (0..).zip(&areas.space.cells).map(|(node, &cell)| (self.in_area(areas, root, node), cell.into())).collect()
    }

    fn first_of_area(&mut self, areas: &Areas, node: u32) -> Truth {
        match areas.reach.as_ref().map(|reach| reach[node as usize]) {
            Some((sure, _)) if sure < node => Truth::FALSE,
            Some((_, possible)) if possible == node => areas.space.present[node as usize],
            _ => self.terms.first_of_area(areas.id, node),
        }
    }

    /// The areas in order of their first cells.
    fn all_areas(&mut self, areas: &Areas) -> Run<List> {
        let space = &areas.space;
        let mut all = List::default();
        if let Some(reach) = &areas.reach
            && !space.is_known()
            && self.goes_by_the_certain()
        {
            return Ok(certain_parts(space, reach));
        }
        if let Some(&label) = space.labels.first().filter(|_| areas.reach.is_none()) {
            for bit in 0..self.terms.values(label).len() {
                let members =
                    space.labels.iter().zip(&space.cells).map(|(&l, &cell)| (self.terms.is(l, 1 << bit), cell.into()));
                all.push(Truth::TRUE, members.collect::<List>().into());
            }
            return Ok(all);
        }
        for root in 0..space.cells.len() as u32 {
            let guard = self.first_of_area(areas, root);
            if guard != Truth::FALSE {
                self.charge(space.cells.len())?;
                all.push(guard, self.area(areas, root).into());
            }
        }
        Ok(all)
    }

    fn label(&mut self, areas: &Areas, node: u32) -> Run<Num> {
        if let Some(&label) = areas.space.labels.get(node as usize) {
            return Ok(self.terms.number_of(label));
        }
        match &areas.reach {
            Some(reach) if areas.space.is_known() => {
                let firsts = (0..=reach[node as usize].0).filter(|&other| reach[other as usize].0 == other);
                Ok(Num::Known(firsts.count() as i64))
            }
            _ => Err(unsupported(
                "only a fixed count of up to 64 regions has labels",
                "give the regions a `size` or a `count`",
            )),
        }
    }
}

/// The cells that are surely present, in groups that can never be joined to each other.
fn certain_parts(space: &Space, reach: &[(u32, u32)]) -> List {
    let mut parts = IndexMap::<u32, Vec<Cell>, FxBuildHasher>::default();
    for node in (0..reach.len()).filter(|&node| space.present[node] == Truth::TRUE) {
        parts.entry(reach[node].1).or_default().push(space.cells[node]);
    }
    parts.into_values().map(|cells| (Truth::TRUE, Value::list_of(cells))).collect()
}
