//! Small jobs on lists. All keep the order in which items first come.

/// Each item once.
pub fn without_repeats<T: PartialEq + Copy>(items: &[T]) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(item) {
            seen.push(*item);
        }
    }
    seen
}

pub fn has_repeats<T: PartialEq + Copy>(items: &[T]) -> bool {
    without_repeats(items).len() < items.len()
}

/// Each key with its items.
pub fn grouped<K: PartialEq, T>(items: impl IntoIterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in items {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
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
