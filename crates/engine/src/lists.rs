//! Many short lists in one allocation.

/// A sequence of lists, stored end to end.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Sorts items into `count` lists by their keys, keeping their order.
    pub fn grouped(count: usize, keyed: &[(u32, T)]) -> Self {
        let mut starts = vec![0; count + 1];
        for &(key, _) in keyed {
            starts[key as usize] += 1;
        }
        for key in 0..count {
            starts[key + 1] += starts[key];
        }
        let mut items: Vec<T> = keyed.iter().map(|&(_, item)| item).collect();
        for &(key, item) in keyed.iter().rev() {
            starts[key as usize] -= 1;
            items[starts[key as usize] as usize] = item;
        }
        Self { starts, items }
    }

    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }

    /// Adds an item to the list that the next `push` ends.
    #[inline]
    pub fn add(&mut self, item: T) {
        self.items.push(item);
    }

    /// The same for several.
    #[inline]
    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
    }

    /// All lists, end to end.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    #[inline]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The list at `index`. Those past the end are empty.
    #[inline]
    pub fn get(&self, index: usize) -> &[T] {
        match self.starts.get(index..index + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| self.get(index))
    }
}
