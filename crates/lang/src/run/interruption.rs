//! How running a rule can end early.

use crate::Halt;
use ninefold_syntax::Span;

pub(crate) type Run<T> = Result<T, Box<Interruption>>;

#[derive(Debug)]
pub(crate) enum Interruption {
    /// Something has no value. The nearest enclosing unknown guard turns this into a requirement that the guard
    /// is false. With none, the compiler reports a mistake and the evaluator a broken rule.
    NoValue(Cause),
    /// The language cannot do what the rule asks, whatever the solution.
    Unsupported(Cause),
    Halt(Halt),
}

#[derive(Clone, Debug)]
pub(crate) struct Cause {
    pub message: String,
    pub hint: Option<&'static str>,
    /// Filled in by the innermost expression on the way out.
    pub span: Option<Span>,
}

pub(crate) fn no_value(message: impl Into<String>) -> Box<Interruption> {
    Box::new(Interruption::NoValue(Cause { message: message.into(), hint: None, span: None }))
}

pub(crate) fn unsupported(message: impl Into<String>, hint: &'static str) -> Box<Interruption> {
    Box::new(Interruption::Unsupported(Cause { message: message.into(), hint: Some(hint), span: None }))
}

pub(crate) fn too_large() -> Box<Interruption> {
    unsupported("this number can be too large", "keep numbers within 15 digits")
}

impl Interruption {
    pub fn is_missing_value(&self) -> bool {
        matches!(self, Interruption::NoValue(_))
    }

    /// Notes where it happened, unless a smaller place is known.
    pub fn at(mut self: Box<Self>, span: Span) -> Box<Self> {
        if let Interruption::NoValue(cause) | Interruption::Unsupported(cause) = &mut *self {
            cause.span.get_or_insert(span);
        }
        self
    }
}

impl From<Halt> for Box<Interruption> {
    fn from(halt: Halt) -> Self {
        Box::new(Interruption::Halt(halt))
    }
}
