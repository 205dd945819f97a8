//! Literals that turn parts of a puzzle on and off.

use super::lowering::Lowering;
use crate::run::Part;
use crate::term::{Leaf, Node, Origin, Terms, Truth};
use indexmap::IndexMap;
use ninefold_engine::Lit;
use ninefold_syntax::program::Cell;
use ninefold_syntax::{Program, Span};
use rustc_hash::{FxBuildHasher, FxHashSet};

/// One statement, as reached from one clue. It binds only while its literal holds.
#[derive(Clone, Debug)]
pub struct Switch {
    /// What to assume.
    pub lit: Lit,
    /// An index into the program's clues.
    pub clue: usize,
    /// The rule in which the statement stands.
    pub rule: String,
    /// The statement.
    pub span: Span,
    /// The cells whose digits or layers it names outright, sorted.
    pub cells: Vec<Cell>,
}

#[derive(Default)]
pub(super) struct Switches(IndexMap<Part, Switch, FxBuildHasher>);

impl Switches {
    /// The literal of `part`, which now covers `tests` too.
    pub fn of(&mut self, part: Part, tests: [Truth; 2], program: &Program, lowering: &mut Lowering) -> Lit {
        let switch = self.0.entry(part).or_insert_with(|| Switch {
            lit: lowering.model.new_bool(),
            clue: part.clue,
            rule: Part::rule_name(program, part.rule),
            span: part.span,
            cells: Vec::new(),
        });
        switch.cells.extend(cells_named(&lowering.terms, tests));
        switch.cells.sort_unstable();
        switch.cells.dedup();
        switch.lit
    }

    pub fn into_list(self) -> Vec<Switch> {
        self.0.into_values().collect()
    }
}

fn cells_named(terms: &Terms, tests: [Truth; 2]) -> Vec<Cell> {
    let leaves_under = |roots: Vec<_>| {
        terms.reachable(roots).into_iter().flat_map(|id| match *terms.node(id) {
            Node::Is(leaf, _) | Node::Leaf(leaf) | Node::Map(leaf, _) => vec![leaf],
            Node::Pair(first, second, _) => vec![first, second],
            _ => Vec::new(),
        })
    };
    let mut open: Vec<Leaf> = leaves_under(tests.map(Truth::id).to_vec()).collect();
    let (mut seen, mut cells) = (FxHashSet::default(), Vec::new());
    while let Some(leaf) = open.pop() {
        match terms.origin(leaf) {
            _ if !seen.insert(leaf) => {}
            Origin::Chosen(cell) => cells.extend(*cell),
            Origin::Tabled { inputs, .. } => open.extend(inputs.leaves().unwrap_or_default()),
            Origin::Holding(id) => open.extend(leaves_under(vec![*id])),
        }
    }
    cells
}
