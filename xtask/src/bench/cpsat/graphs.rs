//! Constraints on graphs. A cycle is CP-SAT's circuit. Areas, for which it has nothing, are trees with depths.

use super::encoding::{Translation, values};
use super::proto::{Bool, FALSE, Int, Linear, TRUE};
use ninefold_engine::{GraphId, Lookup, Mask, Values, Var, bits};

/// What is known of a graph's areas.
#[derive(Default)]
pub struct Areas {
    /// For each node, the lowest node of its area, or itself if it is absent.
    labels: Vec<Int>,
    /// For each node, whether it is present and the lowest of its area.
    roots: Vec<Bool>,
    /// For the nodes that were asked about, which others are in their area.
    members: Vec<Option<Vec<Bool>>>,
}

/// Whether each node is present, and the edges that may be.
struct Presence {
    nodes: Vec<Bool>,
    edges: Vec<(usize, usize, Bool)>,
}

impl Presence {
    fn arcs(&self) -> impl Iterator<Item = (usize, usize, Bool)> {
        self.edges.iter().flat_map(|&(a, b, is_present)| [(a, b, is_present), (b, a, is_present)])
    }
}

impl Translation<'_> {
    fn presence(&mut self, graph: GraphId) -> Presence {
        let graph = self.model.graph(graph);
        let nodes = self.lits(graph.nodes.iter().copied());
        let edges = graph.edges.iter().map(|edge| {
            let ([a, b], when) = (edge.ends.map(|end| end as usize), self.lit(edge.when));
            (a, b, self.and(&[when, nodes[a], nodes[b]]))
        });
        let edges = edges.filter(|edge| edge.2 != FALSE).collect();
        Presence { nodes, edges }
    }

    /// Each present node is a root, or is joined to a node of less depth.
    fn forest(&mut self, guard: Bool, graph: &Presence, roots: &[Bool], most_nodes: usize) {
        let depths = Vec::from_iter(roots.iter().map(|_| self.proto.int(0..most_nodes.max(1) as i64)));
        let mut ways_up = Vec::from_iter(roots.iter().map(|&is_root| vec![is_root]));
        for (child, parent, is_present) in graph.arcs() {
            let is_parent = self.proto.bool();
            self.proto.any(&[is_parent], [is_present]);
            self.proto.less(&[is_parent], depths[parent], depths[child]);
            ways_up[child].push(is_parent);
        }
        for (ways_up, &is_present) in ways_up.into_iter().zip(&graph.nodes) {
            self.proto.equal(&[guard], Linear::total(ways_up), is_present);
        }
    }

    /// For each test, whether it is the first that holds.
    fn firsts(&mut self, tests: &[Bool]) -> Vec<Bool> {
        let mut none_before = TRUE;
        let is_first = |&test: &Bool| {
            let is_first = self.and(&[none_before, test]);
            none_before = self.and(&[none_before, !test]);
            is_first
        };
        tests.iter().map(is_first).collect()
    }

    pub fn connected(&mut self, guard: Bool, graph: GraphId) {
        let graph = self.presence(graph);
        let roots = match graph.nodes.iter().position(|&is_present| is_present == TRUE) {
            Some(root) => (0..graph.nodes.len()).map(|node| if node == root { TRUE } else { FALSE }).collect(),
            None => self.firsts(&graph.nodes),
        };
        self.forest(guard, &graph, &roots, roots.len());
    }

    pub fn cycle(&mut self, guard: Bool, graph: GraphId) {
        let graph = self.model.graph(graph);
        let absent = self.lits(graph.nodes.iter().map(|&node| !node));
        let mut arcs = Vec::from_iter((0..).zip(absent).map(|(node, is_absent)| (node, node, is_absent)));
        for edge in &graph.edges {
            let ([a, b], when, ways) = (edge.ends, self.lit(edge.when), [self.proto.bool(), self.proto.bool()]);
            self.proto.equal(&[guard], Linear::total(ways), when);
            arcs.extend([(a, b, ways[0]), (b, a, ways[1])]);
        }
        if !arcs.is_empty() {
            self.proto.circuit(&[guard], &arcs);
        }
    }

    fn labels(&mut self, id: GraphId) -> Vec<Int> {
        if !self.areas.contains_key(&id) {
            let graph = self.presence(id);
            let labels = Vec::from_iter((0..graph.nodes.len() as i64).map(|node| self.proto.int(0..=node)));
            let mut roots = Vec::new();
            for ((node, &label), &is_present) in (0..).zip(&labels).zip(&graph.nodes) {
                let is_lowest = self.proto.bool();
                self.proto.equal(&[is_lowest], label, node);
                self.proto.less(&[!is_lowest], label, node);
                self.proto.any(&[!is_present], [is_lowest]);
                roots.push(self.and(&[is_present, is_lowest]));
            }
            for &(a, b, is_present) in &graph.edges {
                self.proto.equal(&[is_present], labels[a], labels[b]);
            }
            self.forest(TRUE, &graph, &roots, roots.len());
            self.areas.insert(id, Areas { members: vec![None; labels.len()], labels, roots });
        }
        self.areas[&id].labels.clone()
    }

    /// For each node, whether it is in the area of `root`.
    pub fn area(&mut self, id: GraphId, root: u32) -> Vec<Bool> {
        let (labels, root) = (self.labels(id), root as usize);
        if let Some(known) = &self.areas[&id].members[root] {
            return known.clone();
        }
        let graph = self.presence(id);
        let mut inside = Vec::from_iter(labels.iter().map(|&label| self.are_equal(label, labels[root])));
        inside[root] = graph.nodes[root];
        // The labels imply these clauses, but propagate only their bounds.
        let mut ways_in = vec![Vec::new(); inside.len()];
        for (from, to, is_present) in graph.arcs() {
            self.proto.any(&[inside[from], is_present], [inside[to]]);
            ways_in[to].push(inside[from]);
        }
        for (node, ways_in) in ways_in.into_iter().enumerate().filter(|(node, _)| *node != root) {
            self.proto.any(&[inside[node]], ways_in);
            self.proto.any(&[inside[node]], [graph.nodes[node]]);
        }
        self.areas.entry(id).or_default().members[root] = Some(inside.clone());
        inside
    }

    /// For each node, the total of its area. Each node's value flows to the area's lowest node, which takes it all.
    pub fn area_totals(&mut self, id: GraphId, values: &[Lookup]) -> Vec<Int> {
        self.labels(id);
        let (graph, roots) = (self.presence(id), self.areas[&id].roots.clone());
        let highest = |it: &Lookup| bits(self.domain(it.var)).map(|bit| it.values.at(bit)).fold(0, i64::max);
        let most: i64 = values.iter().map(highest).sum();
        let totals = Vec::from_iter(roots.iter().map(|_| self.proto.int(0..=most)));
        let mut kept = Vec::from_iter(values.iter().zip(&graph.nodes).map(|(Lookup { var, values }, &is_present)| {
            let numbers =
                (0..Mask::BITS).map(|bit| if self.domain(*var) >> bit & 1 == 0 { 0 } else { values.at(bit).max(0) });
            self.term(is_present, &Lookup { var: *var, values: Values::Table(numbers.collect()) })
        }));
        for &(a, b, is_present) in &graph.edges {
            let flow = self.proto.int(-most..=most);
            self.proto.equal(&[!is_present], flow, 0);
            self.proto.equal(&[is_present], totals[a], totals[b]);
            kept[a] = std::mem::take(&mut kept[a]).plus(-1, flow);
            kept[b] = std::mem::take(&mut kept[b]).plus(1, flow);
        }
        for (node, kept) in kept.into_iter().enumerate() {
            self.proto.equal(&[roots[node]], kept.clone(), totals[node]);
            self.proto.equal(&[!roots[node]], kept, 0);
            self.proto.equal(&[!graph.nodes[node]], totals[node], 0);
        }
        totals
    }

    /// For each value, the nodes of an area agree on which of them holds it.
    pub fn areas_distinct(&mut self, guard: Bool, graph: GraphId, vars: &[Var]) {
        let graph = self.presence(graph);
        for bit in bits(self.union(vars.iter().copied())) {
            let holders = Vec::from_iter(vars.iter().map(|_| self.proto.int(0..vars.len() as i64)));
            for ((node, var), &holder) in (0..).zip(vars).zip(&holders) {
                let holds = self.lit(var.is(bit));
                self.proto.equal(&[holds], holder, node);
            }
            for &(a, b, is_present) in &graph.edges {
                self.proto.equal(&[guard, is_present], holders[a], holders[b]);
            }
        }
    }

    pub fn division(&mut self, guard: Bool, graph: GraphId) {
        let labels = self.labels(graph);
        for edge in &self.model.graph(graph).edges {
            let ([a, b], when) = (edge.ends.map(|end| labels[end as usize]), self.lit(edge.when));
            let is_inside = self.are_equal(a, b);
            self.proto.any(&[guard, is_inside], [when]);
        }
    }

    pub fn regions(
        &mut self,
        guard: Bool,
        id: GraphId,
        labels: &[Var],
        count: u32,
        size: Option<u32>,
        anchors: &[u32],
    ) {
        let graph = self.presence(id);
        (0..).zip(anchors).for_each(|(bit, &node)| self.proto.equal(&[guard], self.int(labels[node as usize]), bit));
        for (&is_present, &label) in graph.nodes.iter().zip(labels) {
            self.proto.any(&[guard], [is_present]);
            self.proto.less(&[guard], self.int(label), i64::from(count));
        }
        for edge in &self.model.graph(id).edges {
            let ([a, b], when) = (edge.ends.map(|end| labels[end as usize]), self.lit(edge.when));
            for value in values(self.union([a, b])) {
                let [a, b] = [a, b].map(|var| self.lit(var.is(value as u32)));
                self.proto.equivalent(&[guard, when], a, b);
                self.proto.any(&[guard, a, b], [when]);
            }
        }
        let (mut roots, mut earlier) = (vec![Vec::new(); labels.len()], None);
        for bit in 0..count {
            let members = self.lits(labels.iter().map(|label| label.is(bit)));
            let (least, most) = size.map_or((1, i64::MAX), |size| (size.max(1).into(), size.into()));
            self.proto.between(&[guard], Linear::total(members.iter().copied()), least, most);
            if let Some(&anchor) = anchors.get(bit as usize) {
                roots[anchor as usize].push(FALSE);
                continue;
            }
            let firsts = self.firsts(&members);
            for (node, &is_first) in firsts.iter().enumerate() {
                roots[node].push(!is_first);
                let before = earlier.as_ref().map_or(vec![TRUE], |earlier: &Vec<Bool>| earlier[..node].to_vec());
                self.proto.any(&[guard, is_first], before);
            }
            earlier = Some(members);
        }
        let roots = Vec::from_iter(roots.iter().map(|is_no_first| !self.and(is_no_first)));
        self.forest(guard, &graph, &roots, size.map_or(labels.len(), |size| size as usize));
    }
}
