//! Why a path or a loop cannot be drawn, as far as a look at the grid shows it.

use crate::fact::{Fact, NO, YES};
use crate::words;
use ninefold_engine::Mask;
use ninefold_lang::{LayerKind, Pieces, Place};
use ninefold_syntax::program::Cell;

/// A longer wall is not listed.
const MOST_IN_A_WALL: usize = 24;

/// The stops and steps that a path may still use, each with whether it must.
struct Network {
    stops: Vec<(Cell, bool)>,
    steps: Vec<([usize; 2], bool)>,
}

impl Network {
    fn new(pieces: &Pieces, layer: usize, domains: &[Mask]) -> Self {
        let left = || pieces.unknowns.iter().zip(domains).filter(|it| it.0.layer == layer && *it.1 != NO);
        let stop = |(about, &domain): (&ninefold_lang::Unknown, &Mask)| match about.place {
            Place::Cell(cell) => Some((cell, domain == YES)),
            _ => None,
        };
        let mut network = Self { stops: left().filter_map(stop).collect(), steps: Vec::new() };
        for (about, &domain) in left() {
            if let Place::Edge(a, b) = about.place
                && let [Some(a), Some(b)] = [a, b].map(|cell| network.index(cell))
            {
                network.steps.push(([a, b], domain == YES));
                [a, b].into_iter().for_each(|end| network.stops[end].1 |= domain == YES);
            }
        }
        // A stop with two steps takes no third.
        let full = Vec::from_iter((0..network.stops.len()).map(|stop| network.exits(stop, true) >= 2));
        network.steps.retain(|step| step.1 || !step.0.iter().any(|&end| full[end]));
        network
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.stops.iter().position(|stop| stop.0 == cell)
    }

    fn exits(&self, stop: usize, are_taken: bool) -> usize {
        self.steps.iter().filter(|step| step.0.contains(&stop) && (step.1 || !are_taken)).count()
    }

    /// The stops that `from` reaches without passing `barred`, by any steps or by those that are taken.
    fn reached(&self, from: usize, barred: Option<usize>, are_taken: bool) -> Vec<usize> {
        let (mut reached, mut next) = (vec![from], 0);
        while let Some(&stop) = reached.get(next) {
            for step in self.steps.iter().filter(|step| step.0.contains(&stop) && (step.1 || !are_taken)) {
                let other = step.0[0] + step.0[1] - stop;
                reached.extend((Some(other) != barred && !reached.contains(&other)).then_some(other));
            }
            next += 1;
        }
        reached
    }
}

/// What is wrong with the layer once `supposed` holds too, if it is a path or a loop and that is plain to see.
pub fn obstacle(pieces: &Pieces, layer: usize, domains: &[Mask], supposed: Option<Fact>) -> Option<String> {
    let ends: Vec<&[Cell]> = match &pieces.layers[layer].kind {
        LayerKind::Path { from, to, .. } => vec![from, to],
        LayerKind::Loop { .. } => Vec::new(),
        _ => return None,
    };
    let mut domains = domains.to_vec();
    supposed.into_iter().for_each(|fact| domains[fact.unknown] &= fact.mask);
    let (network, path) = (Network::new(pieces, layer, &domains), words::layer(pieces, layer));
    let name = |stop: usize| pieces.program.grid.name(network.stops[stop].0);
    let visited = Vec::from_iter((0..network.stops.len()).filter(|&stop| network.stops[stop].1));
    let may_end = |stop: usize| ends.iter().any(|ends| ends.contains(&network.stops[stop].0));
    let is_end = |stop: usize| ends.iter().any(|ends| **ends == [network.stops[stop].0]);
    let outside = |some: &[usize]| visited.iter().copied().find(|stop| !some.contains(stop));

    let at_a_stop = |&stop: &usize| match (network.exits(stop, true), network.exits(stop, false)) {
        (3.., _) => Some(format!("{path} branches at {}", name(stop))),
        (2, _) if is_end(stop) => Some(format!("{path} runs on past its end in {}", name(stop))),
        (_, 0 | 1) if !may_end(stop) => Some(format!("{path} cannot both enter and leave {}", name(stop))),
        _ => None,
    };
    let closed = |&stop: &usize| {
        let piece = network.reached(stop, None, true);
        let is_ring = piece.iter().all(|&stop| network.exits(stop, true) == 2);
        match (is_ring, ends.is_empty()) {
            (true, false) => Some(format!("{path} closes into a loop through {}", name(stop))),
            (true, true) => outside(&piece).map(|missed| format!("{path} closes too soon, without {}", name(missed))),
            _ if piece.iter().filter(|&&stop| is_end(stop)).count() == 2 => {
                outside(&piece).map(|missed| format!("{path} joins its ends too soon, without {}", name(missed)))
            }
            _ => None,
        }
    };
    // The stops around some others that the path cannot step to from them.
    let wall = |room: &[usize], gate: Option<usize>| {
        let inside = |cell: Cell| network.index(cell).is_some_and(|stop| room.contains(&stop));
        let steps = pieces.layers[layer].kind.steps().into_iter().flat_map(|steps| steps.iter());
        let around = steps.filter(|step| inside(step.0) != inside(step.1)).map(|&(a, b)| if inside(a) { b } else { a });
        let around = crate::sorted(around.filter(|&cell| gate.is_none() || network.index(cell) != gate));
        let names = words::list(around.iter().map(|&cell| pieces.program.grid.name(cell)), "or");
        if (1..=MOST_IN_A_WALL).contains(&around.len()) {
            format!(" (from that side it cannot get through {names})")
        } else {
            String::new()
        }
    };
    let cut_off = || {
        let first = *visited.first()?;
        let lost = outside(&network.reached(first, None, false))?;
        let mut sides = [first, lost].map(|stop| network.reached(stop, None, false));
        sides.sort_by_key(Vec::len);
        Some(format!(
            "{path} has no way left to {} from {}{}",
            name(sides[1][0]),
            name(sides[0][0]),
            wall(&sides[0], None)
        ))
    };
    let pocket = |gate: usize| {
        let beyond = |&stop: &usize| {
            let room = network.reached(stop, Some(gate), false);
            let rest = visited.iter().any(|other| *other != gate && !room.contains(other));
            (!room.iter().any(|&stop| may_end(stop)) && (rest || !ends.is_empty() && !may_end(gate)))
                .then_some((room.len(), stop))
        };
        visited.iter().filter(|&&stop| stop != gate).filter_map(beyond).min().map(|(size, stop)| (size, stop, gate))
    };
    let in_pocket = || {
        let (_, stop, gate) =
            (0..network.stops.len()).filter(|_| visited.len() * network.stops.len() < 2500).filter_map(pocket).min()?;
        let wall = wall(&network.reached(stop, Some(gate), false), Some(gate));
        Some(format!("{path} can reach {} only through {}, and could not come back{wall}", name(stop), name(gate)))
    };
    visited.iter().find_map(at_a_stop).or_else(|| visited.iter().find_map(closed)).or_else(cut_off).or_else(in_pocket)
}
