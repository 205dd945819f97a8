//! Areas that the solution chooses and that have a total. One whose border is known is as good as a cage.

use super::Technique;
use super::board::{Board, Deduction};
use super::groups::houses_among;
use super::houses::Houses;
use super::reasoner::{Equation, Reasoner};
use crate::fact::Fact;
use ninefold_engine::Mask;
use ninefold_lang::{Area, Form, Pieces};
use ninefold_syntax::program::Cell;

/// What is known of an area.
pub struct Extent {
    /// The cells that surely belong to it, sorted.
    pub cells: Vec<Cell>,
    /// The cells beside it that may.
    pub fringe: Vec<Cell>,
    /// What is known of its cells and of their neighbours.
    facts: Vec<Fact>,
}

/// The areas whose totals are among these pieces.
pub fn among<'a>(pieces: &'a Pieces, used: &'a [usize]) -> impl Iterator<Item = &'a Area> {
    used.iter()
        .filter_map(|&piece| if let Form::AreaSum(area) = &pieces.list[piece].form { area.as_ref() } else { None })
}

pub fn extent(pieces: &Pieces, area: &Area, domains: &[Mask]) -> Extent {
    let mut extent = Extent { cells: Vec::new(), fringe: Vec::new(), facts: Vec::new() };
    let (mut open, mut seen) = (vec![area.root], vec![false; area.members.len()]);
    while let Some(cell) = open.pop() {
        let (unknown, inside) = area.members[cell.index()];
        if std::mem::replace(&mut seen[cell.index()], true) {
            continue;
        }
        if domains[unknown] & !inside == 0 {
            extent.cells.push(cell);
            open.extend(pieces.program.grid.neighbours(cell));
        } else if domains[unknown] & inside != 0 {
            extent.fringe.push(cell);
        }
        extent.facts.push(Fact::new(unknown, domains[unknown]));
    }
    extent.cells.sort_unstable();
    extent
}

/// If the area of an area sum's reasoner is closed, reasoners for it as a cage: alone, and with each house.
pub fn as_cage(pieces: &Pieces, houses: &Houses, sum: &Reasoner, board: &Board) -> Option<Vec<Reasoner>> {
    let area = among(pieces, &sum.pieces).next()?;
    let extent = Some(extent(pieces, area, &board.domains)).filter(|extent| extent.fringe.is_empty())?;
    let cells: Vec<usize> = extent.cells.iter().map(|cell| cell.index()).collect();
    let is_distinct = |&piece: &usize| matches!(&pieces.list[piece].form, Form::DistinctAmong(Some(members)) if *members == area.members);
    let equation = Equation {
        terms: cells.iter().map(|&cell| (cell, 1)).collect(),
        total: area.total,
        is_distinct: sum.pieces.iter().any(is_distinct),
    };
    let cage = |technique, house: &[usize]| {
        let mut cage = Reasoner::new(technique, sum.pieces.clone(), crate::sorted([&cells[..], house].concat()));
        (cage.equation, cage.conditions, cage.is_exact) = (Some(equation.clone()), extent.facts.clone(), true);
        cage.houses = houses_among(houses, &cage);
        cage
    };
    let homes = houses.full().filter(|house| cells.iter().filter(|&&cell| house.has(cell)).count() > 1);
    let cages = std::iter::once(cage(Technique::Combinations, &[]))
        .chain(homes.map(|house| cage(Technique::ClueAndHouse, &house.cells)));
    Some(cages.filter(|_| (1..=super::groups::LARGEST_PLAIN).contains(&cells.len())).collect())
}

/// Whether all that the deduction says is that cells join its area, or all that they stay out.
pub fn says_only(area: &Area, deduction: &Deduction, joins: bool) -> bool {
    !deduction.facts.is_empty() && deduction.facts.iter().all(|fact| membership(area, fact) == Some(joins))
}

/// If the fact is about whether a cell can belong to such an area, whether it does.
pub fn membership(area: &Area, fact: &Fact) -> Option<bool> {
    area.members.iter().find(|member| member.0 == fact.unknown).map(|member| member.1 & fact.mask != 0)
}

/// Whether the fact is about a cell that lies beside each of the deduction's areas.
pub fn lies_between(pieces: &Pieces, deduction: &Deduction, domains: &[Mask], fact: &Fact) -> bool {
    among(pieces, &deduction.pieces).all(|area| {
        extent(pieces, area, domains).fringe.iter().any(|cell| area.members[cell.index()].0 == fact.unknown)
    })
}
