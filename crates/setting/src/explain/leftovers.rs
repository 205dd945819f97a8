//! Innies and outies: what is left when sums are taken from the known total of some houses.

use super::houses::{House, Houses};
use super::reasoner::Equation;
use crate::citation::Line;
use crate::fact;
use ninefold_lang::{Form, Pieces};
use std::collections::BTreeMap;

/// A leftover with more cells than this says too little, unless they lie in one house.
const MOST_CELLS: usize = 5;

/// Each useful equation, with the houses and the sums from which it follows.
pub fn equations(pieces: &Pieces, houses: &Houses) -> Vec<(Equation, Vec<usize>)> {
    let total = |(index, piece): (usize, &ninefold_lang::Piece)| {
        if let Form::Sum(total) = piece.form { Some((index, total)) } else { None }
    };
    let sums: Vec<(usize, i64)> = pieces.list.iter().enumerate().filter_map(total).collect();
    let mut found = BTreeMap::new();
    for zone in if sums.is_empty() { Vec::new() } else { zones(pieces, houses) } {
        for overhang in [false, true] {
            let most = if zone.len() == 1 && !overhang { zone[0].cells.len() } else { MOST_CELLS };
            if let Some((equation, used)) =
                leftover(pieces, &zone, &sums, overhang).filter(|left| left.0.terms.len() <= most)
            {
                found.entry(equation).or_insert(used);
            }
        }
    }
    let mut found: Vec<(Equation, Vec<usize>)> = found.into_iter().collect();
    found.sort_by_key(|(equation, used)| (equation.terms.len(), used.len()));
    found
}

/// Each full house, each run of rows or of columns, and each two or three boxes that touch. Smaller ones come first.
fn zones<'a>(pieces: &Pieces, houses: &'a Houses) -> Vec<Vec<&'a House>> {
    let mut zones: Vec<Vec<&House>> = houses.full().map(|house| vec![house]).collect();
    for lines in (0..houses.grids).flat_map(|grid| [Line::Row, Line::Column].map(|line| houses.lines(line, grid))) {
        zones.extend((2..lines.len()).flat_map(|length| lines.windows(length).map(<[_]>::to_vec)));
    }
    let grid = &pieces.program.grid;
    let boxes = Vec::from_iter((0..houses.grids).flat_map(|grid| houses.lines(Line::Box, grid)));
    let cell = |unknown: &usize| ninefold_syntax::program::Cell(*unknown as u32);
    let touch =
        |a: &House, b: &House| a.cells.iter().map(cell).any(|a| grid.neighbours(a).any(|next| b.has(next.index())));
    for &middle in &boxes {
        let beside: Vec<&House> =
            boxes.iter().copied().filter(|other| other.piece != middle.piece && touch(middle, other)).collect();
        for (index, &first) in beside.iter().enumerate() {
            zones.push(vec![middle, first]);
            zones.extend(beside[index + 1..].iter().map(|&last| vec![first, middle, last]));
        }
    }
    // The boxes of two grids may overlap, and a cell must not count twice.
    let cells = |zone: &[&House]| Vec::from_iter(zone.iter().flat_map(|house| house.cells.iter().copied()));
    zones.retain(|zone| houses.grids == 1 || crate::sorted(cells(zone)).len() == cells(zone).len());
    zones.sort_by_key(Vec::len);
    zones
}

/// Takes away disjoint sums that lie wholly in the zone or, if they may overhang, mostly so.
fn leftover(pieces: &Pieces, zone: &[&House], sums: &[(usize, i64)], overhang: bool) -> Option<(Equation, Vec<usize>)> {
    let mut signs = vec![0; pieces.unknowns.len()];
    zone.iter().flat_map(|house| &house.cells).for_each(|&cell| signs[cell] = 1);
    let (inside, mut taken) = (signs.clone(), vec![false; signs.len()]);
    let mut total: i64 = zone.iter().flat_map(|house| fact::values(pieces, house.cells[0], house.needs)).sum();
    let mut used: Vec<usize> = zone.iter().map(|house| house.piece).collect();
    for &(piece, sum) in sums {
        let cells = &pieces.list[piece].scope;
        let within = cells.iter().filter(|&&cell| inside[cell] == 1).count();
        if (within == cells.len() || overhang && 2 * within > cells.len()) && !cells.iter().any(|&cell| taken[cell]) {
            cells.iter().for_each(|&cell| (signs[cell], taken[cell]) = (signs[cell] - 1, true));
            total -= sum;
            used.push(piece);
        }
    }
    let mut terms: Vec<(usize, i64)> = signs.into_iter().enumerate().filter(|term| term.1 != 0).collect();
    if terms.iter().all(|term| term.1 < 0) {
        terms.iter_mut().for_each(|term| term.1 = 1);
        total = -total;
    }
    (used.len() > zone.len() && !terms.is_empty()).then_some((Equation { terms, total, is_distinct: false }, used))
}
