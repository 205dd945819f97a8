//! Cells that are known to lie in different regions *anchor* them: each gives its region a label from the start. The
//! area of an anchor is then just the cells with its label. That changes the labels' order, so no rule may read it.

use super::lowering::Lowering;
use crate::LayerKind;
use crate::run::{Declared, Requirement, Unknowns};
use crate::term::{Node, Num, Space, SpaceId, Terms, Truth};
use ninefold_engine::{Constraint, Lit, Var};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The anchors of some regions, and the label of each node once it has one.
pub(super) struct Anchored {
    pub anchors: Vec<u32>,
    pub labels: Vec<Var>,
}

pub(super) type Anchors = FxHashMap<SpaceId, Anchored>;

/// Anchors for those regions of which the requirements keep at least half apart.
pub(super) fn find_anchors<'a>(
    terms: &Terms,
    layers: impl Iterator<Item = &'a Declared>,
    requirements: &[Requirement],
) -> Anchors {
    let anchored = |declared: &Declared| {
        let (Unknowns::Regions(id), LayerKind::Regions { .. }) = (&declared.unknowns, &declared.layer.kind) else {
            return None;
        };
        let space = terms.space(*id);
        let count = terms.values(*space.labels.first()?).len();
        let mut apart = vec![BTreeSet::new(); space.cells.len()];
        let tests = requirements.iter().filter(|it| it.guard == Truth::TRUE).flat_map(|it| terms.conjuncts(it.test));
        for nodes in tests.filter_map(|test| kept_apart(terms, *id, &space, test)) {
            nodes.iter().for_each(|&node| apart[node as usize].extend(nodes.iter().filter(|&&other| other != node)));
        }
        let mut anchors = clique(&apart);
        anchors.truncate(count);
        (2 * anchors.len() >= count).then_some((*id, Anchored { anchors, labels: Vec::new() }))
    };
    layers.filter_map(anchored).collect()
}

/// Nodes that are all in different regions if the test holds.
fn kept_apart(terms: &Terms, id: SpaceId, space: &Space, test: Truth) -> Option<Vec<u32>> {
    match *terms.node(test.id()) {
        Node::InArea(own, root, node) if own == id && test.is_negated() => Some(vec![root, node]),
        Node::Is(..) => space.edges.iter().find(|edge| edge.2 == !test).map(|edge| vec![edge.0, edge.1]),
        Node::Distinct(ref items) if !test.is_negated() => Some(
            items
                .iter()
                .filter(|item| item.0 == Truth::TRUE)
                .filter_map(|item| labelled(terms, space, item.1))
                .collect(),
        ),
        _ => None,
    }
}

/// The node whose label the number is.
fn labelled(terms: &Terms, space: &Space, number: Num) -> Option<u32> {
    space.labels.binary_search(&terms.as_leaf(number)?).ok().map(|node| node as u32)
}

/// Many nodes of which every two are apart, found greedily.
fn clique(apart: &[BTreeSet<u32>]) -> Vec<u32> {
    let mut nodes: Vec<u32> = (0..apart.len() as u32).filter(|&node| !apart[node as usize].is_empty()).collect();
    nodes.sort_by_key(|&node| Reverse(apart[node as usize].len()));
    let mut clique = Vec::new();
    for node in nodes {
        clique.extend(clique.iter().all(|member| apart[node as usize].contains(member)).then_some(node));
    }
    clique
}

impl Lowering<'_> {
    /// Whether something has asked for the labels of anchored regions as ranks, which they are not.
    pub(super) fn has_misread_labels(&self) -> bool {
        self.anchors.keys().any(|&id| self.terms.space(id).labels.iter().any(|&label| self.has_var(label)))
    }

    /// That two nodes share a region, if the regions are anchored.
    pub(super) fn in_anchored_area(&mut self, id: SpaceId, root: u32, node: u32) -> Option<Lit> {
        let Anchored { anchors, labels } = self.anchors.get(&id)?;
        let [first, second] = [root, node].map(|node| labels[node as usize]);
        let label_of = |node: u32| anchors.iter().position(|&anchor| anchor == node).map(|label| label as u32);
        if let Some(lit) = label_of(root).map(|label| second.is(label)).or(label_of(node).map(|label| first.is(label)))
        {
            return Some(lit);
        }
        let pair = (first.min(second), first.max(second));
        Some(self.alike_labels.get(&pair).copied().unwrap_or_else(|| {
            let (lit, count) = (self.model.new_bool(), self.model.domain(first).count_ones());
            self.post(lit, Constraint::Pair { first, second, allowed: (0..count).map(|bit| 1 << bit).collect() });
            self.post(!lit, Constraint::Distinct(vec![first, second]));
            *self.alike_labels.entry(pair).or_insert(lit)
        }))
    }

    /// The variables of the numbers, if all are labels of one set of anchored regions. Only their equality may be read.
    pub(super) fn anchored_labels(&self, numbers: impl Iterator<Item = Num> + Clone) -> Option<Vec<Var>> {
        self.anchors.iter().find_map(|(&id, anchored)| {
            let space = self.terms.space(id);
            numbers
                .clone()
                .map(|number| Some(anchored.labels[labelled(&self.terms, &space, number)? as usize]))
                .collect()
        })
    }
}
