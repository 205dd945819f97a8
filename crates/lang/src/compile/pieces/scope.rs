//! What a piece reads, and which definitions it needs in order to stand alone.

use super::{Content, sorted};
use crate::run::{Declared, Requirement, Unknowns};
use crate::term::{Leaf, Num, Terms};
use rustc_hash::{FxHashMap, FxHashSet};

/// Tells a player's unknowns from the *hidden* leaves, such as a path's direction, that only definitions give meaning.
pub(super) struct Leaves {
    /// How many cells the grid has. Their digits are the first unknowns.
    pub area: usize,
    unknowns: FxHashMap<Leaf, usize>,
    /// For each definition and for each layer's form, the leaves that it reads.
    of_definition: Vec<Vec<Leaf>>,
    of_form: Vec<Vec<Leaf>>,
    /// For each hidden leaf, the definitions and the forms that read it.
    definitions: FxHashMap<Leaf, Vec<usize>>,
    forms: FxHashMap<Leaf, Vec<usize>>,
    /// Definitions that read no hidden leaf. They are part of the form of the layers that they read.
    overt: Vec<usize>,
}

impl Leaves {
    pub fn new(terms: &Terms, leaves: &[Leaf], definitions: &[Requirement], layers: &[Declared], area: usize) -> Self {
        let unknowns: FxHashMap<Leaf, usize> = leaves.iter().copied().zip(0..).collect();
        let of_definition: Vec<_> = definitions.iter().map(|one| terms.chosen_under([one.guard, one.test])).collect();
        let of_form: Vec<_> = layers.iter().map(|layer| of_layer(terms, layer)).collect();
        let readers = |lists: &[Vec<Leaf>]| {
            let mut readers = FxHashMap::<Leaf, Vec<usize>>::default();
            for (index, list) in lists.iter().enumerate() {
                list.iter()
                    .filter(|leaf| !unknowns.contains_key(leaf))
                    .for_each(|&leaf| readers.entry(leaf).or_default().push(index));
            }
            readers
        };
        let (definitions, forms) = (readers(&of_definition), readers(&of_form));
        let is_overt = |&index: &usize| of_definition[index].iter().all(|leaf| unknowns.contains_key(leaf));
        let overt = (0..of_definition.len()).filter(is_overt).collect();
        Self { area, unknowns, of_definition, of_form, definitions, forms, overt }
    }

    pub fn unknown(&self, leaf: Leaf) -> Option<usize> {
        self.unknowns.get(&leaf).copied()
    }

    /// The definitions that read a wide number alone, or with its figures. No piece brings them unless it reads the number.
    pub fn of_wide_numbers(&self, terms: &mut Terms, layers: &[Declared]) -> Vec<usize> {
        let numbers = layers
            .iter()
            .flat_map(|layer| if let Unknowns::Wide(numbers) = &layer.unknowns { &numbers[..] } else { &[] });
        let parts = Vec::from_iter(numbers.flat_map(|&number| terms.expand([(number, 1)]).1));
        let own: FxHashSet<Leaf> = parts.iter().filter_map(|part| terms.as_leaf(Num::Open(part.0))).collect();
        let is_plain = |leaf: &Leaf| own.contains(leaf) || self.unknowns.contains_key(leaf);
        let readers = own.iter().filter_map(|leaf| self.definitions.get(leaf)).flatten();
        sorted(readers.filter(|&&index| self.of_definition[index].iter().all(is_plain)))
    }

    /// Adds the definitions and forms that the content needs, and gives the unknowns that all of it reads.
    pub fn complete(&self, terms: &Terms, content: &mut Content) -> Vec<usize> {
        let mut open = terms.chosen_under(content.requirements.iter().flat_map(|one| [one.guard, one.test]));
        let mut definitions = FxHashSet::default();
        if !content.forms.is_empty() {
            let own = &self.of_form[content.forms[0]];
            open.extend(own);
            // One that reads nothing at all is false, and no form can do without it.
            let is_own = |&&index: &&usize| self.of_definition[index].first().is_none_or(|leaf| own.contains(leaf));
            definitions.extend(self.overt.iter().filter(is_own));
        } else {
            let is_read = |&&index: &&usize| {
                let read = &self.of_definition[index];
                !self.of_form.iter().any(|own| read.first().is_some_and(|leaf| own.contains(leaf)))
            };
            definitions.extend(self.overt.iter().filter(is_read));
        }
        definitions.iter().for_each(|&index: &usize| open.extend(&self.of_definition[index]));
        let (mut seen, mut scope) = (FxHashSet::default(), Vec::new());
        while let Some(leaf) = open.pop() {
            if !seen.insert(leaf) {
                continue;
            }
            scope.extend(self.unknown(leaf));
            for &index in self.definitions.get(&leaf).into_iter().flatten().filter(|&&index| definitions.insert(index))
            {
                open.extend(&self.of_definition[index]);
            }
            for &layer in self.forms.get(&leaf).into_iter().flatten() {
                if !content.forms.contains(&layer) {
                    content.forms.push(layer);
                    open.extend(&self.of_form[layer]);
                }
            }
        }
        content.definitions = sorted(&definitions);
        sorted(&scope)
    }
}

/// The leaves that the form of a path or of regions ties together.
fn of_layer(terms: &Terms, layer: &Declared) -> Vec<Leaf> {
    match &layer.unknowns {
        Unknowns::Path(path) => {
            let hidden = path.ends.iter().flatten().chain(path.forwards.get()).flatten();
            terms.chosen_under(path.on.iter().chain(&path.used).chain(hidden).copied())
        }
        Unknowns::Regions(space) => {
            let space = terms.space(*space);
            [terms.chosen_under(space.edges.iter().map(|edge| edge.2)), space.labels.clone()].concat()
        }
        _ => Vec::new(),
    }
}
