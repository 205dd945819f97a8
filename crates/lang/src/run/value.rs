//! What expressions give. Any part of a value may depend on the solution.

use super::Run;
use super::builtins::products::Factors;
use super::fractions::Ratio;
use super::interruption::{no_value, too_large};
use super::order::{Order, Stretch};
use super::partial::Partial;
use super::path::Path;
use crate::term::{Id, Num, SpaceId, Truth};
use ninefold_syntax::program::{Cell, Direction};
use std::rc::Rc;

/// Each payload is one whole word, so that a value travels in two registers.
#[derive(Debug, Default)]
pub(crate) enum Value {
    #[default]
    None,
    Int(i64),
    OpenInt(Id),
    /// A number that need not be whole. A known one is not, and is in lowest terms.
    Fraction(Rc<Ratio>),
    /// A product that may be too large to work out. It can only be compared.
    Product(Factors),
    Test(Truth),
    /// The index of a cell, an edge or a corner.
    Cell(usize),
    /// A place in [`Direction::NAMED`].
    Direction(usize),
    Regions(SpaceId),
    Text(Rc<String>),
    List(Rc<List>),
    Map(Rc<Map>),
    Path(Rc<Path>),
    /// The arguments of a rule call.
    Call(Rc<Vec<Value>>),
    /// One of several values, none of them a `Choice`. No two guards hold at once.
    Choice(Rc<Vec<(Truth, Value)>>),
    Partial(Rc<Partial>),
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        match self {
            Value::None => Value::None,
            Value::Int(value) => Value::Int(*value),
            Value::OpenInt(id) => Value::OpenInt(*id),
            Value::Fraction(ratio) => Value::Fraction(ratio.clone()),
            Value::Product(factors) => Value::Product(factors.clone()),
            Value::Test(test) => Value::Test(*test),
            Value::Cell(cell) => Value::Cell(*cell),
            Value::Direction(way) => Value::Direction(*way),
            Value::Regions(space) => Value::Regions(*space),
            Value::Text(text) => Value::Text(text.clone()),
            Value::List(list) => Value::List(list.clone()),
            Value::Map(map) => Value::Map(map.clone()),
            Value::Path(path) => Value::Path(path.clone()),
            Value::Call(arguments) => Value::Call(arguments.clone()),
            Value::Choice(cases) => Value::Choice(cases.clone()),
            Value::Partial(partial) => Value::Partial(partial.clone()),
        }
    }
}

/// The items whose guards hold: in order, unless `order` says otherwise.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub items: Vec<Value>,
    /// Empty if every item is certain; otherwise one for each item, and never `FALSE`.
    guards: Vec<Truth>,
    pub order: Option<Box<Order>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Map {
    pub keys: List,
    pub values: Vec<Value>,
}

impl Drop for List {
    fn drop(&mut self) {
        while let Some(item) = self.items.pop() {
            item.discard();
        }
    }
}

impl List {
    #[inline]
    pub fn with_capacity(items: usize) -> List {
        List { items: Vec::with_capacity(items), guards: Vec::new(), order: None }
    }

    #[inline]
    pub fn is_certain(&self) -> bool {
        self.guards.is_empty()
    }

    #[inline]
    pub fn guard(&self, index: usize) -> Truth {
        self.guards.get(index).copied().unwrap_or(Truth::TRUE)
    }

    #[inline(always)]
    pub fn push(&mut self, guard: Truth, item: Value) {
        if guard == Truth::TRUE && self.is_certain() { self.items.push(item) } else { self.push_guarded(guard, item) }
    }

    fn push_guarded(&mut self, guard: Truth, item: Value) {
        if guard != Truth::FALSE {
            if self.guards.is_empty() {
                self.guards.reserve(self.items.capacity());
            }
            self.guards.resize(self.items.len(), Truth::TRUE);
            self.guards.push(guard);
            self.items.push(item);
        }
    }

    /// Its items, if all are certain.
    #[inline]
    pub fn certain(&self) -> Option<&[Value]> {
        self.is_certain().then_some(&self.items)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Truth, &Value)> + ExactSizeIterator + Clone {
        self.items.iter().enumerate().map(|(index, item)| (self.guard(index), item))
    }

    /// Other items under the same guards.
    pub fn with_items(&self, items: Vec<Value>) -> List {
        List { items, guards: self.guards.clone(), order: self.order.clone() }
    }

    pub fn reversed(&self) -> List {
        let mut list: List = self.iter().rev().map(|(guard, item)| (guard, item.clone())).collect();
        self.order.iter().for_each(|order| list.set_order(order.reversed(self.items.len())));
        list
    }

    /// A list whose order is open is not certain, even if all its items are.
    pub fn set_order(&mut self, mut order: Order) {
        order.stretches.retain(|stretch| !stretch.items().is_empty());
        if !order.stretches.is_empty() {
            self.guards.resize(self.items.len(), Truth::TRUE);
        }
        self.order = (order.is_ring || !order.stretches.is_empty()).then(|| order.into());
    }

    /// The parts of it that follow an unknown path.
    pub fn stretches(&self) -> &[Stretch] {
        self.order.as_ref().map_or(&[], |order| &order.stretches)
    }

    pub fn is_ring(&self) -> bool {
        self.order.as_ref().is_some_and(|order| order.is_ring)
    }
}

impl FromIterator<(Truth, Value)> for List {
    fn from_iter<I: IntoIterator<Item = (Truth, Value)>>(entries: I) -> List {
        let (mut list, entries) = (List::default(), entries.into_iter());
        list.items.reserve(entries.size_hint().0);
        entries.for_each(|(guard, item)| list.push(guard, item));
        list
    }
}

impl Value {
    pub fn list_of<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Value {
        List { items: items.into_iter().map(Into::into).collect(), guards: Vec::new(), order: None }.into()
    }

    /// Drops it. Most values own nothing, and this finds that out without a call.
    #[inline(always)]
    pub fn discard(self) {
        use Value::*;
        if matches!(self, None | Int(_) | OpenInt(_) | Test(_) | Cell(_) | Direction(_) | Regions(_)) {
            std::mem::forget(self);
        }
    }

    /// Whether nothing in it depends on the solution.
    pub fn is_known(&self) -> bool {
        let all_known = |values: &[Value]| values.iter().all(Value::is_known);
        match self {
            Value::None | Value::Int(_) | Value::Cell(_) | Value::Direction(_) | Value::Text(_) => true,
            Value::Test(test) => test.known().is_some(),
            Value::Fraction(ratio) => matches!(ratio.above, Num::Known(_)),
            Value::Product(factors) => factors.iter().all(|factor| matches!(factor, (Truth::TRUE, Num::Known(_)))),
            Value::List(list) => list.is_certain() && all_known(&list.items),
            Value::Map(map) => map.keys.is_certain() && all_known(&map.keys.items) && all_known(&map.values),
            Value::Call(arguments) => all_known(arguments),
            Value::Path(path) => path.cells.is_certain(),
            Value::OpenInt(_) | Value::Regions(_) | Value::Choice(_) | Value::Partial(_) => false,
        }
    }

    /// A quick test that two values are the same, which may miss that they are.
    #[inline]
    pub fn is_identical(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Test(a), Value::Test(b)) => a == b,
            (Value::Cell(a), Value::Cell(b)) => a == b,
            (Value::Direction(a), Value::Direction(b)) => a == b,
            (Value::List(a), Value::List(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    #[inline]
    pub fn as_number(&self) -> Option<Num> {
        match *self {
            Value::Int(value) => Some(Num::Known(value)),
            Value::OpenInt(id) => Some(Num::Open(id)),
            _ => None,
        }
    }

    /// A known number, or a known cell's place. Values of one type are equal just when these are.
    #[inline]
    pub fn as_key(&self) -> Option<i64> {
        match *self {
            Value::Int(value) => Some(value),
            Value::Cell(cell) => Some(cell as i64),
            _ => None,
        }
    }

    /// Its items, if it is a list in which all are certain.
    #[inline]
    pub fn as_items(&self) -> Option<&[Value]> {
        if let Value::List(list) = self { list.certain() } else { None }
    }

    #[inline]
    pub fn as_int(&self) -> Option<i64> {
        if let Value::Int(value) = *self { Some(value) } else { None }
    }

    #[inline]
    pub fn as_cell(&self) -> Option<Cell> {
        if let Value::Cell(cell) = *self { Some(Cell(cell as u32)) } else { None }
    }

    /// Its cases, or else itself as the one case.
    pub fn cases(&self) -> Vec<(Truth, Value)> {
        if let Value::Choice(cases) = self { cases.to_vec() } else { vec![(Truth::TRUE, self.clone())] }
    }

    /// Whether it, or one of its cases, passes the test.
    pub fn may_be(&self, test: impl Fn(&Value) -> bool) -> bool {
        if let Value::Choice(cases) = self { cases.iter().any(|case| test(&case.1)) } else { test(self) }
    }

    // The type checker leaves `none` as the only other value that these can meet, once cases are split.

    #[inline]
    pub fn int(&self) -> Run<i64> {
        self.as_int().ok_or_else(|| match self {
            Value::Fraction(_) => no_value("a whole number is needed here, but this is a fraction"),
            Value::Product(_) => too_large(),
            _ => no_value("a number is needed here, but there is none"),
        })
    }

    #[inline]
    pub fn cell(&self) -> Run<Cell> {
        self.as_cell().ok_or_else(|| no_value("a cell is needed here, but there is none"))
    }

    pub fn direction(&self) -> Run<Direction> {
        match *self {
            Value::Direction(index) => Ok(Direction::NAMED[index].1),
            _ => Err(no_value("a direction is needed here, but there is none")),
        }
    }

    #[inline]
    pub fn list(&self) -> Run<Rc<List>> {
        match self {
            Value::List(list) => Ok(list.clone()),
            Value::Path(path) => Ok(path.cells.clone()),
            Value::Map(map) => Ok(Rc::new(map.keys.clone())),
            _ => Err(no_value("a list is needed here, but there is none")),
        }
    }

    /// Calls `visit` on each cell that is certainly part of the value.
    pub fn for_each_cell(&self, visit: &mut dyn FnMut(Cell)) {
        let mut of_list = |list: &List| {
            list.iter().filter(|entry| entry.0 == Truth::TRUE).for_each(|entry| entry.1.for_each_cell(visit));
        };
        match self {
            Value::Cell(cell) => visit(Cell(*cell as u32)),
            Value::List(list) => of_list(list),
            Value::Map(map) => of_list(&map.keys),
            Value::Path(path) => of_list(&path.cells),
            _ => {}
        }
    }
}

impl From<Num> for Value {
    #[inline]
    fn from(number: Num) -> Value {
        match number {
            Num::Known(value) => Value::Int(value),
            Num::Open(id) => Value::OpenInt(id),
        }
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(value: i64) -> Value {
        Value::Int(value)
    }
}

impl From<Truth> for Value {
    #[inline]
    fn from(test: Truth) -> Value {
        Value::Test(test)
    }
}

impl From<Cell> for Value {
    #[inline]
    fn from(cell: Cell) -> Value {
        Value::Cell(cell.index())
    }
}

impl From<Direction> for Value {
    #[inline]
    fn from(direction: Direction) -> Value {
        Value::Direction(Direction::NAMED.iter().take_while(|named| named.1 != direction).count())
    }
}

impl From<Option<Cell>> for Value {
    #[inline]
    fn from(cell: Option<Cell>) -> Value {
        cell.map_or(Value::None, Value::from)
    }
}

impl From<List> for Value {
    #[inline]
    fn from(list: List) -> Value {
        Value::List(Rc::new(list))
    }
}

impl From<Map> for Value {
    #[inline]
    fn from(map: Map) -> Value {
        Value::Map(Rc::new(map))
    }
}
