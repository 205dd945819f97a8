//! Why a path or a loop cannot be drawn, as far as a look at the grid shows it.

use crate::fact::{Fact, NO, YES};
use crate::words;
use ninefold_engine::Mask;
use ninefold_lang::{LayerKind, Pieces, Place};
use ninefold_syntax::program::Cell;

/// A longer wall is not listed.
const MOST_IN_A_WALL: usize = 24;
/// So many rounds of forced steps are followed in search of an obstacle.
const MOST_ROUNDS: usize = 4;

/// The stops and steps that a path may still use, each with whether it must.
struct Network {
    stops: Vec<(Cell, bool)>,
    /// For each stop: where a step leads, whether it must be taken, and its unknown.
    exits: Vec<Vec<(usize, bool, usize)>>,
}

impl Network {
    fn new(pieces: &Pieces, layer: usize, domains: &[Mask]) -> Self {
        let left = || pieces.unknowns.iter().zip(domains).filter(|it| it.0.layer == layer && *it.1 != NO);
        let stop = |(about, &domain): (&ninefold_lang::Unknown, &Mask)| match about.place {
            Place::Cell(cell) => Some((cell, domain == YES)),
            _ => None,
        };
        let stops = Vec::from_iter(left().filter_map(stop));
        let mut network = Self { exits: vec![Vec::new(); stops.len()], stops };
        for (unknown, about) in
            pieces.unknowns.iter().enumerate().filter(|it| it.1.layer == layer && domains[it.0] != NO)
        {
            if let Place::Edge(a, b) = about.place
                && let [Some(a), Some(b)] = [a, b].map(|cell| network.index(cell))
            {
                for (from, to) in [(a, b), (b, a)] {
                    network.exits[from].push((to, domains[unknown] == YES, unknown));
                    network.stops[from].1 |= domains[unknown] == YES;
                }
            }
        }
        // A stop with two steps takes no third.
        let full = Vec::from_iter((0..network.stops.len()).map(|stop| network.exits(stop, true) >= 2));
        for (stop, exits) in network.exits.iter_mut().enumerate() {
            exits.retain(|exit| exit.1 || !full[stop] && !full[exit.0]);
        }
        network
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        self.stops.iter().position(|stop| stop.0 == cell)
    }

    fn exits(&self, stop: usize, are_taken: bool) -> usize {
        self.exits[stop].iter().filter(|exit| exit.1 || !are_taken).count()
    }

    /// The stops that `from` reaches without passing `barred`, by any steps or by those that are taken.
    fn reached(&self, from: usize, barred: Option<usize>, are_taken: bool) -> Vec<usize> {
        let (mut reached, mut is_seen, mut next) = (vec![from], vec![false; self.stops.len()], 0);
        barred.into_iter().chain([from]).for_each(|stop| is_seen[stop] = true);
        while let Some(&stop) = reached.get(next) {
            let others = self.exits[stop].iter().filter(|exit| exit.1 || !are_taken).map(|exit| exit.0);
            reached.extend(others.filter(|&other| !std::mem::replace(&mut is_seen[other], true)));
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
    let (mut domains, mut forced) = (domains.to_vec(), Vec::new());
    supposed.into_iter().for_each(|fact| domains[fact.unknown] &= fact.mask);
    for _ in 0..=MOST_ROUNDS {
        let network = Network::new(pieces, layer, &domains);
        if let Some(obstacle) = plain_obstacle(pieces, layer, &network, &ends) {
            let forced = Some(words::changes(pieces, &forced)).filter(|text| !text.is_empty());
            return Some(
                forced.map(|it| format!("{it}, having no other way, and then ")).unwrap_or_default() + &obstacle,
            );
        }
        let is_forced = |&stop: &usize| {
            let (cell, is_visited) = network.stops[stop];
            is_visited && network.exits(stop, false) == 2 && !ends.iter().any(|ends| ends.contains(&cell))
        };
        for exit in (0..network.stops.len()).filter(is_forced).flat_map(|stop| &network.exits[stop]) {
            forced.extend((std::mem::replace(&mut domains[exit.2], YES) != YES).then_some((exit.2, YES | NO, YES)));
        }
    }
    None
}

fn plain_obstacle(pieces: &Pieces, layer: usize, network: &Network, ends: &[&[Cell]]) -> Option<String> {
    let path = words::layer(pieces, layer);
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
            format!(" (from the side of {} it cannot step to {names})", name(room[0]))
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
    let pocket =
        |gate: usize| {
            let beyond =
                |&(next, ..): &(usize, bool, usize)| {
                    let room = network.reached(next, Some(gate), false);
                    let stop = room.iter().copied().filter(|&stop| network.stops[stop].1).min()?;
                    let rest = visited.iter().any(|other| *other != gate && !room.contains(other));
                    (!room.iter().any(|&stop| may_end(stop)) && (rest || !ends.is_empty() && !may_end(gate)))
                        .then_some((room.len(), stop, gate))
                };
            network.exits[gate].iter().filter_map(beyond).min()
        };
    let in_pocket = || {
        let (_, stop, gate) = (0..network.stops.len()).filter_map(pocket).min()?;
        let wall = wall(&network.reached(stop, Some(gate), false), Some(gate));
        Some(format!("{path} can reach {} only through {}, and could not come back{wall}", name(stop), name(gate)))
    };
    visited.iter().find_map(at_a_stop).or_else(|| visited.iter().find_map(closed)).or_else(cut_off).or_else(in_pocket)
}
