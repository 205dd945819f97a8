//! The leaves that a term depends on, as long as they are few.

use super::Leaf;

const FEW: usize = 4;

/// A sorted set of at most four leaves, or "many".
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support {
    len: u8,
    leaves: [Leaf; FEW],
}

impl Support {
    pub const NONE: Support = Support { len: 0, leaves: [Leaf(0); FEW] };
    pub const MANY: Support = Support { len: FEW as u8 + 1, ..Support::NONE };

    pub fn of(leaf: Leaf) -> Support {
        Support { len: 1, leaves: [leaf; FEW] }
    }

    /// The leaves, unless they are many.
    pub fn leaves(&self) -> Option<&[Leaf]> {
        self.leaves.get(..usize::from(self.len))
    }

    pub fn sole(&self) -> Option<Leaf> {
        (self.len == 1).then_some(self.leaves[0])
    }

    pub fn two(&self) -> Option<(Leaf, Leaf)> {
        (self.len == 2).then_some((self.leaves[0], self.leaves[1]))
    }

    pub fn with(mut self, other: Support) -> Support {
        let (Some(_), Some(others)) = (self.leaves(), other.leaves()) else { return Support::MANY };
        for &leaf in others {
            let len = usize::from(self.len);
            if let Err(place) = self.leaves[..len].binary_search(&leaf) {
                if len == FEW {
                    return Support::MANY;
                }
                self.leaves.copy_within(place..len, place + 1);
                self.leaves[place] = leaf;
                self.len += 1;
            }
        }
        self
    }
}

impl FromIterator<Support> for Support {
    fn from_iter<I: IntoIterator<Item = Support>>(supports: I) -> Support {
        supports.into_iter().fold(Support::NONE, Support::with)
    }
}
