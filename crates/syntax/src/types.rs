//! Types, and what to call them in front of a setter.

use crate::program::RuleId;
use std::{fmt, rc::Rc};

/// `T` and `T?` fit each other, so they are one type here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Fits everything: `none`, an item of `[]`, or an expression whose error is already reported.
    Any,
    Int,
    Bool,
    Cell,
    Direction,
    Text,
    Path,
    Regions,
    List(Rc<Type>),
    Map(Rc<Type>, Rc<Type>),
    /// What `zip` makes of two lists of different types. When run, it is a list of two items.
    Pair(Rc<Type>, Rc<Type>),
    /// A call that `every` listed.
    Call(RuleId),
}

impl Type {
    pub fn list(self) -> Type {
        Type::List(Rc::new(self))
    }

    pub fn map_to(self, value: Type) -> Type {
        Type::Map(Rc::new(self), Rc::new(value))
    }

    /// The most exact type that holds the values of both.
    pub fn join(&self, other: &Type) -> Option<Type> {
        Some(match (self, other) {
            (Type::Any, known) | (known, Type::Any) => known.clone(),
            _ if self == other => self.clone(),
            (Type::List(a), Type::List(b)) => a.join(b)?.list(),
            (Type::Path, Type::List(item)) | (Type::List(item), Type::Path) => item.join(&Type::Cell)?.list(),
            (Type::Map(a, x), Type::Map(b, y)) => a.join(b)?.map_to(x.join(y)?),
            (Type::Pair(a, x), Type::Pair(b, y)) => Type::Pair(a.join(b)?.into(), x.join(y)?.into()),
            _ => return None,
        })
    }

    /// A path serves as a list of cells, but no list as a path. Likewise a list of areas serves as regions.
    pub fn fits(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::List(_), Type::Path) => false,
            (Type::List(area), Type::Regions) => area.is_cells(),
            (Type::List(a), Type::List(b)) => a.fits(b),
            (Type::Map(a, x), Type::Map(b, y)) | (Type::Pair(a, x), Type::Pair(b, y)) => a.fits(b) && x.fits(y),
            _ => self.join(other).is_some(),
        }
    }

    /// Whether it is, or holds, a call of one of these rules.
    pub fn has_call_of(&self, rules: &[RuleId]) -> bool {
        match self {
            Type::Call(rule) => rules.contains(rule),
            Type::List(item) => item.has_call_of(rules),
            Type::Map(a, b) | Type::Pair(a, b) => a.has_call_of(rules) || b.has_call_of(rules),
            _ => false,
        }
    }

    /// Whether it is a list of cells, or a path that stands for one.
    pub fn is_cells(&self) -> bool {
        matches!(self, Type::Path) || self.is_list_of(&Type::Cell)
    }

    pub fn is_list_of(&self, wanted: &Type) -> bool {
        self.list_item().is_some_and(|item| item.fits(wanted))
    }

    /// The type of its items, if it can be a list.
    pub fn list_item(&self) -> Option<&Type> {
        match self {
            Type::Any => Some(self),
            Type::List(item) => Some(item),
            _ => None,
        }
    }

    /// What `for` and `in` see in it.
    pub fn member(&self) -> Option<Type> {
        match self {
            Type::Path => Some(Type::Cell),
            Type::Map(key, _) => Some(Type::clone(key)),
            _ => self.list_item().cloned(),
        }
    }

    pub fn depth(&self) -> u32 {
        match self {
            Type::List(item) => 1 + item.depth(),
            Type::Map(a, b) | Type::Pair(a, b) => 1 + a.depth().max(b.depth()),
            _ => 0,
        }
    }

    fn noun(&self, plural: bool) -> String {
        let s = if plural { "s" } else { "" };
        match self {
            Type::Any => format!("value{s}"),
            Type::Int => format!("number{s}"),
            Type::Bool => format!("test{s}"),
            Type::Cell => format!("cell{s}"),
            Type::Direction => format!("direction{s}"),
            Type::Text => format!("text{s}"),
            Type::Path => format!("path{s}"),
            Type::Regions => format!("division{s} into regions"),
            Type::List(item) if **item == Type::Any => format!("list{s}"),
            Type::List(item) => format!("list{s} of {}", item.noun(true)),
            Type::Map(key, _) if **key == Type::Any => format!("map{s}"),
            Type::Map(key, value) => format!("map{s} from {} to {}", key.noun(true), value.noun(true)),
            Type::Pair(a, b) => format!("pair{s} of {a} and {b}"),
            Type::Call(_) => format!("rule call{s}"),
        }
    }

    /// How to get from this type to `wanted`, for the usual slips.
    pub fn advice(&self, wanted: &Type) -> Option<&'static str> {
        Some(match (self, wanted) {
            (Type::Cell, Type::Int) => "a cell's digit is `digit(cell)`",
            (Type::Direction, Type::Int) => "a diagonal direction is one word, such as `up_right`",
            (Type::Bool, Type::Int) => "`count` counts true tests, and `if test then 1 else 0` turns one into a number",
            (Type::Int, Type::Bool) => "compare it with something, as in `== 5`",
            (Type::Int, Type::Cell) => "a cell is written like `r1c2`",
            (Type::List(item), Type::Cell) if **item == Type::Cell => "the edge between two cells is `edge(a, b)`",
            (Type::Regions, Type::List(_)) => "the list of its regions is `areas(regions)`",
            (Type::Text, Type::Int | Type::Cell | Type::Direction) => "leave out the quotation marks",
            (_, Type::Text) => "text goes in quotation marks, with values in braces: \"{total}\"",
            (Type::List(item), Type::Bool) if **item == Type::Bool => "put `all(…)` or `any(…)` around it",
            (Type::List(item), Type::Int) if **item == Type::Int => "`sum(…)` adds up a list",
            (Type::List(item), Type::List(wanted)) if (&**item, &**wanted) == (&Type::Cell, &Type::Int) => {
                "their digits are `[digit(c) for c in cells]`"
            }
            (Type::Path, Type::List(item)) if **item == Type::Int => "its digits are `[digit(c) for c in path]`",
            (_, Type::List(item)) if **item != Type::Any && self.fits(item) => "a list goes in square brackets: `[…]`",
            (_, Type::Map(..)) => "a map is written like `{r1c1: 5, r1c2: 3}`",
            _ => return None,
        })
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}", self.noun(false))
    }
}
