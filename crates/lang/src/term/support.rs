//! The leaves that a term depends on, as long as they are few.

use super::Leaf;

const FEW: usize = 4;

/// A sorted set of at most four leaves, or "many".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    len: u32,
    leaves: [Leaf; FEW],
}

impl Support {
    pub const NONE: Support = Support { len: 0, leaves: [Leaf(0); FEW] };
    pub const MANY: Support = Support { len: FEW as u32 + 1, ..Support::NONE };

    pub fn of(leaf: Leaf) -> Support {
        Support { len: 1, leaves: [leaf; FEW] }
    }

    /// The leaves, unless they are many.
    #[inline]
    pub fn leaves(&self) -> Option<&[Leaf]> {
        self.leaves.get(..self.len as usize)
    }

    #[inline]
    pub fn sole(&self) -> Option<Leaf> {
        (self.len == 1).then_some(self.leaves[0])
    }

    #[inline]
    pub fn two(&self) -> Option<(Leaf, Leaf)> {
        (self.len == 2).then_some((self.leaves[0], self.leaves[1]))
    }

    #[inline]
    pub fn with(mut self, other: Support) -> Support {
        self.add(&other);
        self
    }

    fn add(&mut self, other: &Support) {
        let Some(others) = other.leaves() else { return self.len = Support::MANY.len };
        for &leaf in others {
            let Some(own) = self.leaves() else { return };
            if !own.contains(&leaf) {
                let mut carried = leaf;
                for (index, place) in self.leaves.iter_mut().enumerate() {
                    if index >= self.len as usize || *place > carried {
                        std::mem::swap(place, &mut carried);
                    }
                }
                self.len += 1;
            }
        }
    }
}

impl FromIterator<Support> for Support {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Support>>(supports: I) -> Support {
        let mut all = Support::NONE;
        for support in supports {
            all.add(&support);
            if all.leaves().is_none() {
                break;
            }
        }
        all
    }
}
