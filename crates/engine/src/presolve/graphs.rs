//! Constraints on graphs. What is local becomes clauses and counts, which give the best reasons.

use super::Builder;
use crate::propagators::{
    AreasDistinct, Connected, Division, Flood, Neighbours, Network, NoShortLoop, Polyomino, Shape,
};
use crate::state::View;
use crate::{Edge, Graph, Lit, Var};
use std::sync::Arc;

/// The area of one root, in hidden variables.
pub struct Extent {
    /// The nodes that it may have, the root first.
    pub nodes: Vec<u32>,
    /// Those nodes by their place in `nodes`, each present exactly if it is inside.
    pub network: Arc<Network>,
}

impl Builder {
    pub fn network(&self, Graph { mut nodes, mut edges }: Graph) -> Arc<Network> {
        nodes.iter_mut().for_each(|node| *node = self.simplify(*node));
        edges.iter_mut().for_each(|edge| edge.when = self.simplify(edge.when));
        Arc::new(Network::new(nodes, edges))
    }

    pub fn connected(&mut self, guard: Lit, network: &Arc<Network>) {
        self.add(guard, Connected::new(network.clone(), Shape::Any));
    }

    pub fn areas_distinct(&mut self, guard: Lit, network: &Arc<Network>, vars: &[Var]) {
        self.add(guard, AreasDistinct::new(network.clone(), vars.to_vec()));
    }

    pub fn division(&mut self, guard: Lit, network: &Arc<Network>) {
        self.add(guard, Division::new(network.clone()));
    }

    /// Two edges at each present node make rings, and being connected leaves one.
    pub fn cycle(&mut self, guard: Lit, network: &Arc<Network>) {
        for node in network.node_ids() {
            let edges: Vec<Lit> =
                network.links(node).iter().map(|link| link.when).filter(|&when| when != Lit::FALSE).collect();
            edges.iter().for_each(|&edge| self.clause(guard, [!edge, network.node(node)]));
            let present = self.all_of(&[guard, network.node(node)]);
            self.count(present, edges, 2, 2);
        }
        self.add(guard, NoShortLoop::new(network.clone()));
        self.add(guard, Connected::new(network.clone(), Shape::Cycle));
    }

    pub fn area(&mut self, guard: Lit, network: &Network, root: u32, inside: &[Lit]) {
        let active = self.all_of(&[guard, network.node(root)]);
        // Unless a guard may switch it off, the area needs no literals beside the model's own.
        let given = |builder: &mut Self, node: u32| {
            if guard == Lit::TRUE { inside[node as usize] } else { builder.hidden_bool() }
        };
        let extent = self.extent_in(active, network, root, usize::MAX, given);
        let mut hidden = vec![Lit::FALSE; inside.len()];
        extent.nodes.iter().zip(&extent.network.nodes).for_each(|(&node, &lit)| hidden[node as usize] = lit);
        for (&shown, hidden) in inside.iter().zip(hidden) {
            self.clause(guard, [!shown, hidden]);
            self.clause(guard, [shown, !hidden]);
        }
    }

    /// The area of `root` if `active` holds, and otherwise nothing. Being active must imply that the root is
    /// present and that its area has at most `max_size` nodes.
    pub fn extent(&mut self, active: Lit, network: &Network, root: u32, max_size: usize) -> Extent {
        self.extent_in(active, network, root, max_size, |builder, _| builder.hidden_bool())
    }

    /// The same, with the literal that `inside` gives for each node but the root. The inside is connected, holds the
    /// root and is closed under present links, so it is the root's area. Nodes too far for `max_size` count as outside.
    fn extent_in(
        &mut self,
        active: Lit,
        network: &Network,
        root: u32,
        max_size: usize,
        inside: impl Fn(&mut Self, u32) -> Lit,
    ) -> Extent {
        let mut flood = Flood::new(network);
        flood.fill(network, root, |link| network.is_possible(self, link));
        let len = flood.order.partition_point(|&node| flood.way_back(node).count() < max_size.max(1));
        let nodes = flood.order[..len].to_vec();
        let mut places = vec![None; network.nodes.len()];
        (0..).zip(&nodes).for_each(|(place, &node)| places[node as usize] = Some(place));
        let inside: Vec<Lit> =
            nodes.iter().map(|&node| if node == root { active } else { inside(self, node) }).collect();
        let mut edges = Vec::new();
        for (place, (&node, &lit)) in (0..).zip(nodes.iter().zip(&inside)) {
            self.clause(lit, [network.node(node)]);
            self.clause(lit, [active]);
            for link in network.links(node) {
                let other = places[link.to as usize];
                let joins = other.map_or(Lit::FALSE, |other: u32| inside[other as usize]);
                self.clause(lit, [!link.when, !network.node(link.to), joins]);
                edges.extend(
                    other.filter(|&other| other > place).map(|other| Edge { ends: [place, other], when: link.when }),
                );
            }
        }
        let network = Arc::new(Network::new(inside, edges));
        self.connected(Lit::TRUE, &network);
        Extent { nodes, network }
    }

    /// Posts that a graph is connected. If the model also says how many nodes it has, that limits their reach.
    pub fn connected_with_size(&mut self, guard: Lit, network: &Arc<Network>) {
        let open = network.nodes.iter().filter(|node| node.var != Var::CONSTANT);
        let mut open: Vec<Lit> = open.map(|node| node.var.within(node.mask & self.domain(node.var))).collect();
        open.sort_unstable();
        let sure = network.nodes.iter().filter(|&&node| node == Lit::TRUE).count() as u32;
        let size = self.exact_counts.iter().find(|(lits, _)| *lits == open).map(|(_, count)| count + sure);
        if let Some(size @ 1..) = size
            && network.edges.iter().all(|edge| edge.when == Lit::TRUE)
            && let Some(neighbours) = Neighbours::of(network)
        {
            return self.add(guard, Polyomino::new(network.nodes.clone(), neighbours, Var::CONSTANT, size));
        }
        self.connected(guard, network);
    }
}
