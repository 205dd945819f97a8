//! Walks that solve nothing: to a program's picture, its wordings, its aids, its calls and the values of its arguments.

pub mod aids;
pub mod arguments;
pub mod calls;
pub mod drawing;
pub mod wordings;

use crate::Halt;
use crate::run::{Goal, Interpreter, Plain, Visitor};
use std::rc::Rc;

/// Walks to the goal, once the cells have their values.
fn survey(run: &mut Interpreter, goal: Goal, visitor: Rc<dyn Visitor>) -> Result<(), Halt> {
    run.walk(Goal::Sets, Rc::new(Plain))?;
    run.walk(goal, visitor)
}
