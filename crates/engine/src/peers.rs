//! Which variables always differ.

use crate::lists::Lists;
use crate::{Var, bits};

/// Beyond this many variables with peers, the matrix would be too large, and only the lists know the rest.
const MAX_MEMBERS: usize = 4096;
const NO_PLACE: u32 = u32::MAX;

#[derive(Default)]
pub struct Peers {
    lists: Lists<Var>,
    /// The variables of the matrix, and for each variable of the model its place among them.
    members: Vec<Var>,
    places: Vec<u32>,
    /// For each member, a bit set of `stride` words with its peers.
    matrix: Vec<u64>,
    stride: usize,
}

impl Peers {
    /// Takes lists of variables that all differ.
    pub fn new(var_count: usize, cliques: &Lists<Var>) -> Self {
        let (mut members, mut places) = (Vec::with_capacity(var_count), vec![NO_PLACE; var_count]);
        for &var in cliques.items() {
            if places[var.index()] == NO_PLACE && members.len() < MAX_MEMBERS {
                places[var.index()] = members.len() as u32;
                members.push(var);
            }
        }
        let stride = members.len().div_ceil(64);
        let (mut matrix, mut set, mut beyond) = (vec![0; members.len() * stride], vec![0; stride], Vec::new());
        let mut placed = Vec::with_capacity(64);
        for clique in cliques.iter() {
            placed.clear();
            placed.extend(clique.iter().map(|var| places[var.index()] as usize));
            placed.retain(|&place| place != NO_PLACE as usize);
            placed.iter().for_each(|place| set[place / 64] |= 1 << (place % 64));
            for word in placed.iter().map(|place| place / 64) {
                let others = std::mem::take(&mut set[word]);
                if others != 0 {
                    placed.iter().for_each(|place| matrix[place * stride + word] |= others);
                }
            }
            for &var in clique.iter().filter(|var| placed.len() < clique.len() && places[var.index()] == NO_PLACE) {
                let others = clique.iter().filter(|&&other| other != var);
                beyond.extend(others.flat_map(|&other| [(var.0, other), (other.0, var)]));
            }
        }
        (0..members.len()).for_each(|place| matrix[place * stride + place / 64] &= !(1 << (place % 64)));
        let mut peers = Self { lists: Lists::default(), members, places, matrix, stride };
        let beyond = if beyond.is_empty() { Lists::default() } else { Lists::grouped(var_count, &beyond) };
        // Whole words of members let a set's bits be looked up with no check.
        peers.members.resize(64 * stride, Var::CONSTANT);
        let mut lists = Lists::with_capacity(var_count, 24 * peers.members.len());
        for index in 0..var_count {
            for (&(mut set), members) in peers.set(Var(index as u32)).iter().zip(peers.members.as_chunks::<64>().0) {
                lists.extend((0..set.count_ones()).map(|_| {
                    let member = members[set.trailing_zeros() as usize % 64];
                    set &= set.wrapping_sub(1);
                    member
                }));
            }
            lists.push(beyond.get(index).iter().copied());
        }
        peers.lists = lists;
        peers
    }

    #[inline]
    pub fn of(&self, var: Var) -> &[Var] {
        self.lists.get(var.index())
    }

    #[inline]
    fn set(&self, var: Var) -> &[u64] {
        match self.places.get(var.index()) {
            Some(&place) if place != NO_PLACE => &self.matrix[place as usize * self.stride..][..self.stride],
            _ => &[],
        }
    }

    /// Whether the two are known to differ.
    #[inline]
    pub fn differ(&self, first: Var, second: Var) -> bool {
        let place = self.places.get(second.index()).copied().unwrap_or(NO_PLACE) as usize;
        self.set(first).get(place / 64).is_some_and(|word| word >> (place % 64) & 1 != 0)
    }

    /// The variables that are known to differ from two or more of `vars`.
    pub fn shared_by_several(&self, vars: &[Var]) -> impl Iterator<Item = Var> {
        (0..self.stride).flat_map(move |word| {
            let sets = vars.iter().filter_map(|&var| self.set(var).get(word));
            let (_, twice) = sets.fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
            bits(twice).map(move |bit| self.members[64 * word + bit as usize])
        })
    }
}
