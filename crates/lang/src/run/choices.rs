//! Layers that choose among the items of a list: one of them, some, shapes that lie apart, or walls. Each item has a flag.

use super::find::depends_on_solution;
use super::value::List;
use super::{Finding, Interpreter, Run, Unknowns, Value, unsupported};
use crate::term::{Num, Truth};
use crate::{LayerKind, LayerValue, Pick};
use indexmap::IndexSet;
use ninefold_syntax::program::{Builtin, Cell, Data, Spot};
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use std::rc::Rc;

/// No layer chooses among more items.
const MOST_ITEMS: usize = 100_000;

impl From<&Data> for Value {
    fn from(item: &Data) -> Value {
        match *item {
            Data::Int(number) => number.into(),
            Data::Fraction(above, below) => super::fractions::Ratio { above: Num::Known(above), below }.into(),
            Data::Bool(holds) => Truth::of(holds).into(),
            Data::Cell(cell) => cell.into(),
            Data::Direction(way) => way.into(),
            Data::Text(ref text) => Value::Text(Rc::new(text.clone())),
            Data::List(ref items) => Value::list_of(items),
            Data::None | Data::Map(_) | Data::Unknown => Value::None,
        }
    }
}

impl Value {
    /// The same as plain data.
    pub fn data(&self) -> Data {
        let all = |values: &[Value]| values.iter().map(Value::data).collect::<Vec<_>>();
        match *self {
            _ if !self.is_known() => Data::Unknown,
            Value::None => Data::None,
            Value::Int(number) => Data::Int(number),
            Value::Fraction(ref ratio) if let Num::Known(above) = ratio.above => Data::Fraction(above, ratio.below),
            Value::Test(test) => Data::Bool(test == Truth::TRUE),
            Value::Cell(cell) => Data::Cell(Cell(cell as u32)),
            Value::Direction(_) if let Ok(way) = self.direction() => Data::Direction(way),
            Value::Text(ref text) => Data::Text(text.to_string()),
            Value::List(ref list) => Data::List(all(&list.items)),
            Value::Map(ref map) => Data::Map(all(&map.keys.items).into_iter().zip(all(&map.values)).collect()),
            _ => Data::Unknown,
        }
    }
}

pub(super) fn can_be_item(data: &Data) -> bool {
    match data {
        Data::List(items) => items.iter().all(can_be_item),
        _ => !matches!(data, Data::Map(_) | Data::Unknown),
    }
}

impl Interpreter<'_> {
    /// `arguments` are the choices, and then any `count` and `cover`.
    pub(super) fn declare_choice(
        &mut self,
        finding: &Finding,
        constructor: Builtin,
        arguments: &[Value],
    ) -> Run<Value> {
        let (pick, items) = match constructor {
            Builtin::NewWalls => (Pick::Walls, self.grid.all(Spot::Edge).into_iter().map(Data::Cell).collect()),
            _ if !arguments[0].is_known() => return Err(depends_on_solution()),
            Builtin::NewShapes => (Pick::Shapes, shapes(&*arguments[0].list()?)?),
            Builtin::NewOneOf => (Pick::One, items(&*arguments[0].list()?)?),
            _ => (Pick::Some, items(&*arguments[0].list()?)?),
        };
        if !(1..=MOST_ITEMS).contains(&items.len()) {
            let message = format!("a layer needs 1 to {MOST_ITEMS} items to choose from, not {}", items.len());
            return Err(unsupported(message, "check the list that it is given"));
        }
        if pick == Pick::One && items.iter().all(|item| matches!(item, Data::Int(_))) {
            return self.declare_numbers(finding, arguments, false);
        }
        let value = self.layer_for(finding, LayerKind::Chosen { items: items.into(), pick }, &[])?;
        for (is_so, count) in
            arguments.get(1).into_iter().flat_map(Value::cases).filter(|case| !matches!(case.1, Value::None))
        {
            let length = self.length(&*value.list()?);
            let as_many = self.equal(&length.into(), &count)?;
            let test = self.terms.implies(is_so, as_many);
            self.demand(finding, test, &[], |this| {
                let wanted = if count.is_known() { this.show(&count) } else { "the right number of".into() };
                format!(
                    "`{}` does not have {wanted} {}",
                    finding.name,
                    if pick == Pick::Shapes { "shapes" } else { "items" }
                )
            });
        }
        for (is_so, cover) in
            arguments.get(2).into_iter().flat_map(Value::cases).filter(|case| !matches!(case.1, Value::None))
        {
            self.under(is_so, |this| this.demand_cover(finding, is_so, &value, &cover))?;
        }
        Ok(value)
    }

    fn demand_cover(&mut self, finding: &Finding, is_so: Truth, shapes: &Value, cover: &Value) -> Run<()> {
        let (groups, wanted) = (self.groups(&shapes.list()?)?, self.membership(&*cover.list()?)?);
        for cell in (0..self.grid.cell_count()).map(Cell) {
            let (covered, wanted) =
                (self.terms.any(groups.holding(cell).iter().map(|group| group.1)), wanted[cell.index()]);
            for (given, then, verb) in
                [(wanted, covered, "no shape of `{}` covers"), (covered, wanted, "a shape of `{}` lies on")]
            {
                let test = self.terms.any([!is_so, !given, then]);
                let complaint = |this: &Self| format!("{} {}", verb.replace("{}", &finding.name), this.grid.name(cell));
                self.demand(finding, test, &[cell], complaint);
            }
        }
        Ok(())
    }

    /// What makes the flags of a new layer a value of its kind. The evaluator checks that of an answer by itself.
    pub(super) fn demand_form(&mut self, finding: &Finding, kind: &LayerKind, flags: &[Truth]) {
        let name = &finding.name;
        match kind {
            LayerKind::Chosen { pick: Pick::One, .. } => {
                let count = self.terms.count(flags.iter().copied());
                let one = self.terms.equal(count, Num::Known(1));
                self.add_demand(finding, Truth::TRUE, one, &[], format!("`{name}` is not just one of its choices"));
            }
            LayerKind::Chosen { pick: Pick::Shapes, .. } => {
                let mut over = BTreeMap::<Cell, Vec<Truth>>::new();
                for (shape, &flag) in flags.iter().enumerate() {
                    kind.places_of(shape).into_iter().for_each(|cell| over.entry(cell).or_default().push(flag));
                }
                for (cell, flags) in over {
                    let apart = self.terms.at_most_one(flags);
                    let complaint = format!("two shapes of `{name}` overlap in {}", self.grid.name(cell));
                    self.add_demand(finding, Truth::TRUE, apart, &[cell], complaint);
                }
            }
            _ => {}
        }
    }

    pub(super) fn chosen(&mut self, kind: &LayerKind, pick: Pick, known: &LayerValue) -> (Value, Unknowns) {
        let given = |item: usize| if let LayerValue::Chosen(known) = known { known[item] } else { None };
        let flags = (0..kind.items().len()).map(|item| {
            let cell = || self.grid.cells_at(kind.places_of(item)).first().copied();
            given(item).map_or_else(|| self.terms.new_flag(cell()), Truth::of)
        });
        let flags: Vec<Truth> = flags.collect();
        let possible = flags.iter().zip(kind.items()).filter(|item| *item.0 != Truth::FALSE);
        let mut cases: Vec<(Truth, Value)> = possible.map(|(&flag, item)| (flag, item.into())).collect();
        let value = match pick {
            Pick::One if cases.len() == 1 => cases.swap_remove(0).1,
            Pick::One => Value::Choice(Rc::new(cases)),
            _ => {
                let list: Rc<List> = Rc::new(cases.into_iter().collect());
                self.layers.tilings.extend((pick == Pick::Shapes).then(|| list.clone()));
                Value::List(list)
            }
        };
        (value, Unknowns::Chosen(flags))
    }
}

/// Each different item once.
fn items(list: &List) -> Run<Vec<Data>> {
    let items: IndexSet<Data, FxBuildHasher> = list.items.iter().map(Value::data).collect();
    if !items.iter().all(can_be_item) {
        let hint = "list cells, directions, numbers, texts, or lists of those";
        return Err(unsupported("a layer cannot choose among these", hint));
    }
    Ok(items.into_iter().collect())
}

/// Each different set of cells once, in the order of their first cells.
fn shapes(list: &List) -> Run<Vec<Data>> {
    let mut shapes = Vec::new();
    for shape in &list.items {
        let mut cells = shape.list()?.items.iter().map(Value::cell).collect::<Run<Vec<_>>>()?;
        cells.sort_unstable();
        cells.dedup();
        shapes.extend(Some(cells).filter(|cells| !cells.is_empty()));
    }
    shapes.sort_unstable();
    shapes.dedup();
    Ok(shapes.into_iter().map(|cells| Data::List(cells.into_iter().map(Data::Cell).collect())).collect())
}
