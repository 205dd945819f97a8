//! Ways to meet some clues that have been seen, kept as bit sets. They spare a search for each value that they show.

use ninefold_engine::{Mask, bits};

/// No more are kept.
pub const MOST_WAYS: usize = 2048;

pub struct Witnesses {
    /// For each unknown, where its bits start in a chunk; and last a chunk's length.
    starts: Vec<usize>,
    /// For each 64 ways and each bit of each unknown, the ways that have it.
    chunks: Vec<u64>,
    /// For each unknown, the bits that any way has.
    seen: Vec<Mask>,
    count: usize,
    /// If they are all the ways within some domains, those.
    pub whole_within: Option<Vec<Mask>>,
}

/// Whether each domain lies within its counterpart.
pub fn is_within(domains: &[Mask], outer: &[Mask]) -> bool {
    domains.iter().zip(outer).all(|(domain, outer)| domain & !outer == 0)
}

impl Witnesses {
    pub fn new(full: &[Mask]) -> Self {
        let mut starts = vec![0];
        full.iter().for_each(|domain| starts.push(starts[starts.len() - 1] + (64 - domain.leading_zeros()) as usize));
        Self { starts, chunks: Vec::new(), seen: vec![0; full.len()], count: 0, whole_within: None }
    }

    fn stride(&self) -> usize {
        self.starts[self.seen.len()].max(1)
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn is_whole(&self, domains: &[Mask]) -> bool {
        self.whole_within.as_ref().is_some_and(|outer| is_within(domains, outer))
    }

    /// Adds a way, given as the bit of each unknown. If there is no room, the oldest go.
    pub fn add(&mut self, way: impl Iterator<Item = u32>) {
        let stride = self.stride();
        if self.count == MOST_WAYS {
            self.chunks.drain(..stride);
            (self.count, self.whole_within) = (self.count - 64, None);
        }
        self.chunks.resize((self.count / 64 + 1) * stride, 0);
        let chunk = &mut self.chunks[self.count / 64 * stride..];
        for (position, bit) in way.enumerate() {
            chunk[self.starts[position] + bit as usize] |= 1 << (self.count % 64);
            self.seen[position] |= 1 << bit;
        }
        self.count += 1;
    }

    /// Each chunk that has ways within the domains, with those ways.
    fn live<'a>(&'a self, domains: &'a [Mask]) -> impl Iterator<Item = (&'a [u64], u64)> {
        self.chunks.chunks(self.stride()).enumerate().rev().filter_map(move |(index, chunk)| {
            let mut live = u64::MAX >> (64 * (index + 1)).saturating_sub(self.count);
            for ((&start, seen), domain) in self.starts.iter().zip(&self.seen).zip(domains) {
                bits(seen & !domain).for_each(|bit| live &= !chunk[start + bit as usize]);
                if live == 0 {
                    return None;
                }
            }
            Some((chunk, live))
        })
    }

    pub fn any(&self, domains: &[Mask]) -> bool {
        self.live(domains).next().is_some()
    }

    /// For each unknown, the bits that it has in the ways within the domains.
    pub fn shown(&self, domains: &[Mask]) -> Vec<Mask> {
        let mut shown = vec![0; domains.len()];
        for (chunk, live) in self.live(domains) {
            for (position, shown) in shown.iter_mut().enumerate() {
                let has = |&bit: &u32| chunk[self.starts[position] + bit as usize] & live != 0;
                *shown |= bits(domains[position] & self.seen[position] & !*shown)
                    .filter(has)
                    .map(|bit| 1 << bit)
                    .sum::<Mask>();
            }
            if shown == domains {
                break;
            }
        }
        shown
    }

    /// The ways within the domains.
    pub fn ways(&self, domains: &[Mask]) -> Vec<Vec<u32>> {
        let way = |chunk: &[u64], index: u32| {
            let bit = |(&start, &seen): (&usize, &Mask)| {
                bits(seen).find(|&bit| chunk[start + bit as usize] >> index & 1 == 1)
            };
            self.starts.iter().zip(&self.seen).filter_map(bit).collect()
        };
        self.live(domains).flat_map(|(chunk, live)| bits(live).map(move |index| way(chunk, index))).collect()
    }

    /// Forgets the ways outside the domains, if that is most of them.
    pub fn thin(&mut self, domains: &[Mask]) {
        let live = || self.live(domains).map(|(_, live)| live.count_ones() as usize).sum::<usize>();
        if self.count > 64 && 2 * live() < self.count {
            let (ways, is_whole) = (self.ways(domains), self.is_whole(domains));
            self.clear();
            ways.into_iter().rev().for_each(|way| self.add(way.into_iter()));
            self.whole_within = is_whole.then(|| domains.to_vec());
        }
    }

    pub fn clear(&mut self) {
        self.chunks.clear();
        self.seen.fill(0);
        (self.count, self.whole_within) = (0, None);
    }
}
