//! Arguments as a puzzle file has them.

use crate::grid::{Cell, Way};
use crate::state::{Line, State};
use std::collections::BTreeMap;

/// A value as a puzzle file has it. An empty text stands for an argument that is left out.
pub trait Written {
    fn written(&self) -> String;
}

/// The argument `among`.
#[derive(Clone)]
pub enum Part {
    Whole,
    Listed(Vec<Cell>),
    /// The cells that do not hold this digit.
    Without(i64),
}

impl Part {
    pub fn cells(&self, s: &State) -> Vec<Cell> {
        match self {
            Part::Whole => s.cells(),
            Part::Listed(cells) => cells.clone(),
            Part::Without(digit) => s.cells_where(|c| !s.holds(c, *digit)),
        }
    }
}

/// A layer's name, or another expression.
pub struct Name(pub &'static str);

macro_rules! written {
    ($($(<$generic:ident>)? for $type:ty: $it:ident => $text:expr;)*) => {
        $(impl $(<$generic: Written>)? Written for $type {
            fn written(&self) -> String {
                let $it = self;
                $text
            }
        })*
    };
}

written! {
    for i64: it => it.to_string();
    for bool: it => it.to_string();
    for &str: it => format!("{it:?}");
    for f64: it => it.to_string();
    for Part: it => match it {
        Part::Whole => String::new(),
        Part::Listed(cells) => cells.written(),
        Part::Without(digit) => format!("[c for c in cells if not holds(c, {digit})]"),
    };
    for Name: it => it.0.to_string();
    for Cell: it => format!("r{}c{}", it.0, it.1);
    for Way: it => format!("direction({}, {})", it.0, it.1);
    for Line: it => it.0.as_ref().map_or("p".to_string(), Vec::written);
    <T> for Option<T>: it => it.as_ref().map_or(String::new(), T::written);
    <T> for Vec<T>: it => format!("[{}]", Vec::from_iter(it.iter().map(T::written)).join(", "));
    <T> for BTreeMap<Cell, T>: it => {
        format!("{{{}}}", Vec::from_iter(it.iter().map(|(c, x)| format!("{}: {}", c.written(), x.written()))).join(", "))
    };
}
