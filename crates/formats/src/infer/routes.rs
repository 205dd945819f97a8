//! Lines as the cells that they run through. A line may be drawn in several strands, and several lines as one.

use crate::grid::Square;
use crate::lists::clusters;
use std::collections::HashSet;

pub type Route = Vec<Square>;

pub fn is_loop(route: &[Square]) -> bool {
    route.len() > 2 && route.first() == route.last()
}

pub fn ends(route: &[Square]) -> [Square; 2] {
    [route[0], route[route.len() - 1]]
}

pub fn reversed(route: &[Square]) -> Route {
    route.iter().rev().copied().collect()
}

/// A route in strands, less the steps on which the pen only went back along it.
pub fn without_retracing(route: &[Square]) -> Vec<Route> {
    let mut seen = HashSet::new();
    let mut strands: Vec<Route> = Vec::new();
    let mut goes_on = false;
    for step in route.windows(2) {
        let is_new = seen.insert((step[0].min(step[1]), step[0].max(step[1])));
        match strands.last_mut().filter(|_| goes_on) {
            Some(strand) if is_new => strand.push(step[1]),
            _ => strands.extend(is_new.then(|| step.to_vec())),
        }
        goes_on = is_new;
    }
    strands
}

/// The routes that make up one network each: those of which one ends on another.
pub fn networks(routes: impl IntoIterator<Item = Route>) -> Vec<Vec<Route>> {
    let ends_on = |a: &Route, b: &Route| ends(a).iter().any(|end| b.contains(end));
    clusters(routes, |a, b| ends_on(a, b) || ends_on(b, a))
}

/// The same routes, joined wherever just two meet end to end.
pub fn joined(routes: &[Route]) -> Vec<Route> {
    let is_joint = |square: &Square| routes.iter().flatten().filter(|other| *other == square).count() == 2;
    let mut left = routes.to_vec();
    let mut whole = Vec::new();
    while !left.is_empty() {
        let mut route = left.remove(0);
        for _ in 0..2 {
            while let Some(next) = left.iter().position(|next| {
                let end = ends(&route)[1];
                is_joint(&end) && ends(next).contains(&end)
            }) {
                let next = left.remove(next);
                let next = if route.last() == next.first() { next } else { reversed(&next) };
                route.extend(&next[1..]);
            }
            route.reverse();
        }
        whole.push(route);
    }
    whole
}

/// The same network as lines that go straight on wherever they cross, however it was drawn.
pub fn straightened(network: &[Route]) -> Vec<Route> {
    let mut steps: Vec<[Square; 2]> = network.iter().flat_map(|route| route.windows(2)).map(ends).collect();
    let all = steps.clone();
    let mut lines = Vec::new();
    while let Some(step) = steps.pop() {
        let mut line = step.to_vec();
        for _ in 0..2 {
            while let [.., before, end] = line[..] {
                let is_bend = all.iter().filter(|step| step.contains(&end)).count() == 2;
                let ahead = (2 * end.0 - before.0, 2 * end.1 - before.1);
                let goes_on = |step: &[Square; 2]| step.contains(&end) && (is_bend || step.contains(&ahead));
                let Some(next) = steps.iter().position(goes_on) else { break };
                line.extend(steps.swap_remove(next).into_iter().filter(|square| *square != end));
            }
            line.reverse();
        }
        lines.push(line);
    }
    lines
}

/// The stretches of a route between its stops.
pub fn cut(route: &[Square], is_stop: impl Fn(&Square) -> bool) -> Vec<Route> {
    let mut route = route.to_vec();
    if let Some(stop) = route.iter().position(&is_stop).filter(|_| is_loop(&route)) {
        route.pop();
        route.rotate_left(stop);
        route.push(route[0]);
    }
    let inner = (1..route.len() - 1).filter(|&place| is_stop(&route[place]));
    let places: Vec<_> = [0].into_iter().chain(inner).chain([route.len() - 1]).collect();
    places.windows(2).map(|pair| route[pair[0]..=pair[1]].to_vec()).collect()
}

/// Leads each strand back to a root, through the strands from which it branches. A strand that reaches none is `None`.
/// One that is `directed` is never walked backwards.
pub fn rooted(strands: &[(Route, bool)], is_root: impl Fn(&Square) -> bool) -> Vec<Option<Route>> {
    let ways = |(route, directed): &(Route, bool)| {
        [Some(route.clone()), (!directed).then(|| reversed(route))].into_iter().flatten()
    };
    let mut whole: Vec<_> = strands.iter().map(|strand| ways(strand).find(|way| is_root(&way[0]))).collect();
    loop {
        let grown = |way: Route| {
            let stems = || whole.iter().flatten();
            // A strand that starts where another ends goes on from it, whatever else passes by.
            let stem = stems()
                .find(|stem| stem.last() == way.first())
                .or_else(|| stems().find(|stem| stem.contains(&way[0])))?;
            Some([&stem[..stem.iter().rposition(|square| *square == way[0])?], &way[..]].concat())
        };
        let mut open = (0..strands.len()).filter(|&index| whole[index].is_none());
        let Some((index, route)) = open.find_map(|index| Some((index, ways(&strands[index]).find_map(grown)?))) else {
            return whole;
        };
        whole[index] = Some(route);
    }
}

/// The routes that are not just the start of another.
pub fn longest(routes: &[Route]) -> Vec<Route> {
    let is_covered = |index: usize, route: &Route| {
        let mut others = routes.iter().enumerate();
        others.any(|(other, longer)| longer.starts_with(route) && (longer.len() > route.len() || other < index))
    };
    (0..).zip(routes).filter(|(index, route)| !is_covered(*index, route)).map(|(_, route)| route.clone()).collect()
}
