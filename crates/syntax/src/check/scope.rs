//! The local names in sight. A lookup costs the same however many there are.

use crate::ast::Definition;
use crate::program::Slot;
use crate::types::Type;
use rustc_hash::FxHashMap;
use std::{ops::Range, rc::Rc};

pub enum Local {
    Variable(Slot, Type),
    Function(Rc<Definition>),
}

impl Local {
    fn is_function(&self) -> bool {
        matches!(self, Self::Function(_))
    }
}

#[derive(Default)]
pub struct Scope {
    /// Innermost last.
    locals: Vec<(Rc<str>, Local)>,
    /// Where each name stands in `locals`, rising: as a variable, and as a function.
    positions: [FxHashMap<Rc<str>, Vec<usize>>; 2],
    /// What the local functions under way cannot see, because it was named after them. The ends never fall.
    hidden: Vec<Range<usize>>,
}

impl Scope {
    pub fn len(&self) -> usize {
        self.locals.len()
    }

    pub fn at(&self, position: usize) -> &Local {
        &self.locals[position].1
    }

    pub fn push(&mut self, name: Rc<str>, local: Local) {
        self.positions[usize::from(local.is_function())].entry(name.clone()).or_default().push(self.locals.len());
        self.locals.push((name, local));
    }

    pub fn truncate(&mut self, length: usize) {
        for (name, local) in self.locals.drain(length..) {
            self.positions[usize::from(local.is_function())].get_mut(&name).and_then(Vec::pop);
        }
    }

    /// Hides the names so far that follow `position`, until [`reveal`](Self::reveal).
    pub fn hide_after(&mut self, position: usize) {
        self.hidden.push(position + 1..self.locals.len());
    }

    pub fn reveal(&mut self) {
        self.hidden.pop();
    }

    /// The position of the innermost variable, or function, of this name.
    pub fn find(&self, name: &str, is_function: bool) -> Option<usize> {
        let mut positions = &self.positions[usize::from(is_function)].get(name)?[..];
        for hidden in self.hidden.iter().rev() {
            if hidden.contains(positions.last()?) {
                positions = &positions[..positions.partition_point(|&position| position < hidden.start)];
            }
        }
        positions.last().copied()
    }

    /// The names of the variables, or functions, in sight.
    pub fn names(&self, is_function: bool) -> impl Iterator<Item = &str> {
        let is_seen =
            move |&(position, (name, _)): &(usize, &(Rc<str>, Local))| self.find(name, is_function) == Some(position);
        self.locals.iter().enumerate().filter(is_seen).map(|(_, (name, _))| &**name)
    }
}
