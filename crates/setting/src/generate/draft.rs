//! A choice for what the template leaves open, and the clues that it stands for.

use super::domain::{Domain, crosses};
use super::literal::{Literal, footprint};
use super::plan::{ArgumentPattern, EntryPattern, Plan};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Cell, Expr, ExprKind, Grid};
use std::rc::Rc;

/// What is added or dropped in one go: a value for each hole of a group, and the same for each mirror image.
#[derive(Clone, Default)]
pub struct Item {
    pub copies: Vec<Vec<Literal>>,
}

impl Item {
    pub fn touches(&self, cells: &[Cell]) -> bool {
        self.copies.iter().flatten().any(|value| cells.iter().any(|&cell| value.has(cell)))
    }
}

/// A group, and a position among its items.
pub type ItemId = (usize, usize);

/// The items of each group. It may still have too few.
#[derive(Clone)]
pub struct Draft(pub Vec<Vec<Rc<Item>>>);

impl Draft {
    pub fn empty(plan: &Plan) -> Self {
        Self(vec![Vec::new(); plan.groups.len()])
    }

    pub fn copies(&self, group: usize) -> impl Iterator<Item = &Vec<Literal>> {
        self.0[group].iter().flat_map(|item| &item.copies)
    }

    pub fn count(&self, group: usize) -> usize {
        self.copies(group).count()
    }

    pub fn places(&self) -> impl Iterator<Item = ItemId> {
        self.0.iter().enumerate().flat_map(|(group, items)| (0..items.len()).map(move |index| (group, index)))
    }

    pub fn item(&self, (group, index): ItemId) -> &Rc<Item> {
        &self.0[group][index]
    }

    pub fn with(&self, group: usize, item: Item) -> Draft {
        let mut draft = self.clone();
        draft.0[group].push(Rc::new(item));
        draft
    }

    pub fn without(&self, (group, index): ItemId) -> Draft {
        let mut draft = self.clone();
        draft.0[group].remove(index);
        draft
    }

    /// Whether a new copy would lie just where another of its group does, or a shape of it meet one of the same rule.
    pub fn clashes(&self, plan: &Plan, grid: &Grid, group: usize, values: &[Literal], shapes_may_meet: bool) -> bool {
        let cells = footprint(values);
        let is_twin = |other: &Vec<Literal>| match cells.first() {
            Some(&first) => other.iter().any(|value| value.has(first)) && footprint(other) == cells,
            // A list of numbers may well hold one twice.
            None => plan.groups[group].within.is_none() && other == values,
        };
        if self.copies(group).any(is_twin) {
            return true;
        }
        let own = shapes(&plan.groups[group].domains, values);
        let meet = |a: &[Cell], b: &[Cell]| {
            a.iter().any(|cell| b.contains(cell)) || a.windows(2).any(|step| crosses(grid, [step[0], step[1]], b))
        };
        if (1..own.len()).any(|later| own[..later].iter().any(|earlier| meet(earlier, &own[later]))) {
            return true;
        }
        let kin = (0..plan.groups.len()).filter(|&other| plan.groups[other].rule == plan.groups[group].rule);
        let mut others =
            kin.flat_map(|other| self.copies(other).flat_map(move |copy| shapes(&plan.groups[other].domains, copy)));
        !shapes_may_meet && !own.is_empty() && others.any(|other| own.iter().any(|shape| meet(shape, &other)))
    }

    /// An argument of a clue whose own group has these `values`.
    pub fn argument(&self, form: &ArgumentPattern, values: &[Literal], span: Span) -> Expr {
        let kind = match form {
            ArgumentPattern::Fixed(expr) => return expr.clone(),
            ArgumentPattern::Hole(index) => return values[*index].expr(span),
            ArgumentPattern::Collection { is_map: false, entries } => ExprKind::List(
                self.spread(entries, values).map(|(forms, own)| self.argument(&forms[0], own, span)).collect(),
            ),
            ArgumentPattern::Collection { is_map: true, entries } => {
                let entry = |(forms, own): (&[ArgumentPattern], _)| {
                    (self.argument(&forms[0], own, span), self.argument(&forms[1], own, span))
                };
                ExprKind::Map(self.spread(entries, values).map(entry).collect())
            }
        };
        Expr { kind, span }
    }

    /// Each item or entry of a collection, with the values that fill its holes.
    pub fn spread<'a>(
        &'a self,
        entries: &'a [EntryPattern],
        outer: &'a [Literal],
    ) -> impl Iterator<Item = (&'a [ArgumentPattern], &'a [Literal])> {
        entries.iter().flat_map(move |entry| {
            let copies = entry.group.into_iter().flat_map(|group| self.copies(group)).map(Vec::as_slice);
            copies.chain(entry.group.is_none().then_some(outer)).map(|values| (&entry.forms[..], values))
        })
    }

    /// The same copies, in reading order.
    pub fn sorted(&self) -> Draft {
        let sorted = |group| {
            let mut copies: Vec<Vec<Literal>> = self.copies(group).cloned().collect();
            copies.sort_by_cached_key(|values| (footprint(values), values.clone()));
            vec![Rc::new(Item { copies })]
        };
        Draft((0..self.0.len()).map(sorted).collect())
    }
}

fn shapes(domains: &[Domain], values: &[Literal]) -> Vec<Vec<Cell>> {
    let of = |(domain, value): (&Domain, &Literal)| match (domain, value) {
        (Domain::Shape(..), _) => vec![value.cells()],
        (Domain::Collection { parts, .. }, Literal::List(values) | Literal::Map(values)) => {
            values.chunks(parts.len().max(1)).flat_map(|round| shapes(parts, round)).collect()
        }
        _ => Vec::new(),
    };
    domains.iter().zip(values).flat_map(of).collect()
}
