//! Calls of the library's rules and of the language's shapes, and their arguments.

use crate::grid::Square;

/// An argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Int(i64),
    Cell(Square),
    Text(String),
    /// Printed as it stands: `true`, or a defined name.
    Name(String),
    /// A step to one of the eight cells around.
    Direction(Square),
    List(Vec<Value>),
    Map(Vec<(Square, Value)>),
    /// A map whose keys are printed as they stand, such as edges.
    Table(Vec<(String, Value)>),
    /// `name: value`.
    Named(&'static str, Box<Value>),
}

/// The two diagonals of a grid.
pub const FALLING: Value = Value::Direction((1, 1));
pub const RISING: Value = Value::Direction((-1, 1));

impl Value {
    pub fn flag(is_on: bool) -> Value {
        Value::Name(is_on.to_string())
    }

    pub fn named(self, name: &'static str) -> Value {
        Value::Named(name, Box::new(self))
    }

    pub fn for_each_cell(&mut self, visit: &mut impl FnMut(&mut Square)) {
        match self {
            Value::Int(_) | Value::Text(_) | Value::Name(_) | Value::Direction(_) | Value::Table(_) => {}
            Value::Cell(cell) => visit(cell),
            Value::List(items) => items.iter_mut().for_each(|item| item.for_each_cell(visit)),
            Value::Map(entries) => entries.iter_mut().for_each(|(cell, _)| visit(cell)),
            Value::Named(_, value) => value.for_each_cell(visit),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Int(number)
    }
}

impl From<Square> for Value {
    fn from(cell: Square) -> Value {
        Value::Cell(cell)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Value> + Clone> From<&[T]> for Value {
    fn from(items: &[T]) -> Value {
        items.to_vec().into()
    }
}

/// A value, or an option of one.
pub trait Argument {
    fn value(self) -> Option<Value>;
}

impl<T: Into<Value>> Argument for T {
    fn value(self) -> Option<Value> {
        Some(self.into())
    }
}

impl<T: Into<Value>> Argument for Option<T> {
    fn value(self) -> Option<Value> {
        self.map(Into::into)
    }
}

/// `call!("sum_line", line, 10; closed: yes)` is the clue `sum_line(line, 10, closed: yes)`. A `None` is left out.
macro_rules! call {
    ($rule:expr $(, $value:expr)* $(; $($name:ident: $named:expr),+)?) => {{
        use $crate::puzzle::clue as this;
        let arguments: [Option<this::Value>; _] = [
            $(this::Argument::value($value),)*
            $($(this::Argument::value($named).map(|value| value.named(stringify!($name))),)+)?
        ];
        this::Clue::Call($rule, arguments.into_iter().flatten().collect())
    }};
}

/// The same for a shape: `draw!("circle", cell; size: 80)`.
macro_rules! draw {
    ($($call:tt)+) => { $crate::puzzle::clue::call!($($call)+).recast($crate::puzzle::clue::Clue::Draw) };
}

pub(crate) use {call, draw};

/// Something that holds in every solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    Call(&'static str, Vec<Value>),
    Any(Vec<Clue>),
    All(Vec<Clue>),
    /// A call whose rule holds but is not drawn, because the import keeps the original's picture of it.
    Undrawn(&'static str, Vec<Value>),
    /// A rule's picture without the rule.
    Picture(&'static str, Vec<Value>),
    /// A shape of the language with its arguments. It constrains nothing.
    Draw(&'static str, Vec<Value>),
}

impl Clue {
    pub const NOTHING: Clue = Clue::All(Vec::new());

    /// The same clue with its plain calls made into another kind. Those inside alternatives stay as they are.
    pub fn recast(self, kind: fn(&'static str, Vec<Value>) -> Clue) -> Clue {
        match self {
            Clue::Call(rule, arguments) => kind(rule, arguments),
            Clue::All(parts) => parts.into_iter().map(|part| part.recast(kind)).collect(),
            other => other,
        }
    }

    pub fn undrawn(self) -> Clue {
        self.recast(Clue::Undrawn)
    }

    /// One clue for each statement that it is written as.
    pub fn statements(self) -> Vec<Clue> {
        if let Clue::All(parts) = self { parts.into_iter().flat_map(Clue::statements).collect() } else { vec![self] }
    }

    pub fn for_each_call(&mut self, visit: &mut impl FnMut(&mut &'static str, &mut Vec<Value>)) {
        match self {
            Clue::Call(rule, arguments) | Clue::Undrawn(rule, arguments) => visit(rule, arguments),
            Clue::Draw(..) | Clue::Picture(..) => {}
            Clue::Any(parts) | Clue::All(parts) => parts.iter_mut().for_each(|part| part.for_each_call(visit)),
        }
    }

    pub fn for_each_cell(&mut self, visit: &mut impl FnMut(&mut Square)) {
        self.for_each_call(&mut |_, arguments| arguments.iter_mut().for_each(|value| value.for_each_cell(visit)));
    }

    /// Whether it calls one of these rules, at any depth.
    pub fn calls(&self, rules: &[&str]) -> bool {
        match self {
            Clue::Call(rule, _) | Clue::Undrawn(rule, _) => rules.contains(rule),
            Clue::Draw(..) | Clue::Picture(..) => false,
            Clue::Any(parts) | Clue::All(parts) => parts.iter().any(|part| part.calls(rules)),
        }
    }
}

/// All of them hold.
impl FromIterator<Clue> for Clue {
    fn from_iter<I: IntoIterator<Item = Clue>>(parts: I) -> Clue {
        Clue::All(parts.into_iter().collect())
    }
}

/// The clues for these given digits, and for cells that are limited to these lists of digits.
pub fn givens(digits: Vec<(Square, Value)>, marks: Vec<(Square, Value)>) -> impl Iterator<Item = Clue> {
    let maps = [("givens", digits), ("pencil_marks", marks)].into_iter().filter(|(_, entries)| !entries.is_empty());
    maps.map(|(rule, entries)| Clue::Call(rule, vec![Value::Map(entries)]))
}
