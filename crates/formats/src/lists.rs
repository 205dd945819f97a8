//! Small jobs on lists. All keep the order in which items first come.

use indexmap::{IndexMap, IndexSet};
use std::hash::Hash;

/// Each item once.
pub fn without_repeats<T: Eq + Hash + Copy>(items: &[T]) -> Vec<T> {
    Vec::from_iter(items.iter().copied().collect::<IndexSet<_>>())
}

pub fn has_repeats<T: Eq + Hash + Copy>(items: &[T]) -> bool {
    without_repeats(items).len() < items.len()
}

/// Each key with its items.
pub fn grouped<K: Eq + Hash, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups = IndexMap::<K, Vec<T>>::new();
    items.into_iter().for_each(|(key, item)| groups.entry(key).or_default().push(item));
    groups.into_iter().collect()
}

/// The groups that the items form, where two belong together if they touch.
pub fn clusters<T>(items: impl IntoIterator<Item = T>, touch: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut left: Vec<T> = items.into_iter().collect();
    let mut clusters = Vec::new();
    while !left.is_empty() {
        let mut cluster = vec![left.remove(0)];
        let mut next = 0;
        while next < cluster.len() {
            let touching: Vec<T> = left.extract_if(.., |other| touch(&cluster[next], other)).collect();
            cluster.extend(touching);
            next += 1;
        }
        clusters.push(cluster);
    }
    clusters
}
