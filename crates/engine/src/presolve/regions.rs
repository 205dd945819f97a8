//! A graph that is divided into a known number of regions, each a connected set of nodes with one label.

use super::Builder;
use crate::mask::below;
use crate::propagators::{Equality, FirstUses, Growth, Neighbours, Network, Polyomino, Reach};
use crate::{Lit, Var};
use std::sync::Arc;

impl Builder {
    /// An edge is present exactly if its ends have one label, and the nodes of each label hang together.
    pub fn regions(&mut self, guard: Lit, network: &Arc<Network>, labels: &[Var], count: u32, size: Option<u32>) {
        if count > 64 || size.is_some_and(|size| u64::from(size) * u64::from(count) != labels.len() as u64) {
            return self.clause(guard, []);
        }
        network.nodes.iter().for_each(|&node| self.clause(guard, [node]));
        labels.iter().for_each(|var| self.clause(guard, [var.within(below(count))]));
        for edge in &network.edges {
            let vars = edge.ends.map(|end| labels[end as usize]);
            self.add(guard, Equality { holds: edge.when, vars });
        }
        self.add(guard, FirstUses { labels: labels.to_vec(), count });
        // These reason about parts that have no label yet.
        self.division(guard, network);
        size.inspect(|&size| self.add(guard, Growth::new(network.clone(), size as usize)));
        let neighbours = Neighbours::of(network);
        for label in 0..count {
            let members: Vec<Lit> = labels.iter().map(|var| var.is(label)).collect();
            if let (Some(size @ 1..), Some(neighbours)) = (size, &neighbours) {
                self.add(guard, Polyomino::new(members, neighbours.clone(), size));
                continue;
            }
            let region = Arc::new(Network::new(members.clone(), network.edges.clone()));
            self.count(guard, members, size.unwrap_or(1).max(1), size.unwrap_or(u32::MAX));
            size.inspect(|&size| self.add(guard, Reach::new(region.clone(), Var::CONSTANT, size)));
            self.connected(guard, &region);
        }
    }
}
