//! What one rule says of a path's way through one cell: it needs two steps there, and the rule must allow both.

use super::board::{Basis, Deduction};
use super::clues::{self, Reason};
use super::paths::{Junction, Paths};
use super::reasoner::Reasoner;
use super::repertoire::Repertoire;
use super::{Technique, groups};
use crate::{fact, sorted, words};
use indexmap::IndexMap;
use ninefold_engine::Mask;
use ninefold_lang::{Pieces, Place};

/// No more unknowns are tried around one cell.
const LARGEST_PASSAGE: usize = 20;

/// A reasoner for each cell of a path, and each rule that ties the steps there to digits.
pub fn reasoners(pieces: &Pieces, houses: &super::houses::Houses, paths: &Paths) -> Vec<Reasoner> {
    let is_step = |unknown: &&usize| matches!(pieces.unknowns[**unknown].place, Place::Edge(..));
    let mut around = IndexMap::<_, Vec<usize>>::new();
    for (index, piece) in pieces.list.iter().enumerate().filter(|entry| entry.1.scope.len() <= LARGEST_PASSAGE) {
        let steps = Vec::from_iter(piece.scope.iter().filter(is_step).copied());
        if let (Some(&first), true) = (steps.first(), piece.scope.iter().any(|&it| fact::is_number(pieces, it))) {
            for junction in paths.junctions_of(first).filter(|it| steps.iter().all(|step| it.exits.contains(step))) {
                around.entry((junction.on, piece.origin.map(|origin| origin.0))).or_default().push(index);
            }
        }
    }
    let reasoner = |((on, _), group): ((usize, _), Vec<usize>)| {
        let junction = paths.junctions_of(on).next()?;
        let read = group.iter().flat_map(|&piece| &pieces.list[piece].scope);
        let scope = sorted(read.chain(&junction.exits).chain([&on]).copied());
        let mut reasoner = Reasoner::new(Technique::Passage, group, scope);
        reasoner.houses = [vec![junction.piece], groups::houses_among(houses, &reasoner)].concat();
        (reasoner.junction, reasoner.is_exact) = (Some(junction.clone()), true);
        (reasoner.scope.len() <= LARGEST_PASSAGE && reasoner.pieces.len() > 1).then_some(reasoner)
    };
    around.into_iter().filter_map(reasoner).collect()
}

/// The cell that a deduction takes the path through, unless it can do without.
pub fn junction<'r>(repertoire: &'r Repertoire, deduction: &Deduction) -> Option<&'r Junction> {
    let Basis::Reasoner(index) = deduction.basis else { return None };
    repertoire.reasoners[index].junction.as_ref().filter(|junction| deduction.pieces.contains(&junction.piece))
}

/// What stands in the path's way, as a clause, with the steps and the candidates that it has.
pub fn obstacle(repertoire: &Repertoire, deduction: &Deduction, junction: &Junction, domains: &[Mask]) -> Reason {
    let (pieces, cell) = (repertoire.pieces, words::name(repertoire.pieces, junction.on));
    let path = words::layer(pieces, pieces.unknowns[junction.on].layer);
    let others = Vec::from_iter(deduction.pieces.iter().copied().filter(|&piece| piece != junction.piece));
    let ends = |mask: Mask| {
        let exits = junction.exits.iter().filter(|&&exit| domains[exit] == mask);
        let ends = exits.flat_map(|&exit| pieces.unknowns[exit].place.cells()).map(|it| pieces.program.grid.name(it));
        Vec::from_iter(ends.filter(|end| *end != cell))
    };
    let needs = if junction.fewest == 2 { "two steps" } else { "a step" };
    let joins = |verb: &str, ends: Vec<String>, word| {
        (!ends.is_empty()).then(|| format!("it {verb} {}", words::list(ends, word)))
    };
    let ways = [joins("already joins", ends(fact::YES), "and"), joins("may join", ends(fact::YES | fact::NO), "or")];
    let mut working =
        format!("To visit {cell}, {path} needs {needs}: {}.", words::list(ways.into_iter().flatten(), "and"));
    let digits = sorted(
        others.iter().filter(|&&it| !crate::citation::is_house(pieces, it)).flat_map(|&it| &pieces.list[it].scope),
    );
    let digits = digits.into_iter().filter(|&&it| repertoire.is_number[it] && domains[it] != repertoire.full[it]);
    let known = Vec::from_iter(digits.map(|&it| words::state(pieces, it, domains[it])));
    working.extend((!known.is_empty()).then(|| format!(" So far, {}.", known.join("; "))));
    let clause = match &others[..] {
        [] => format!("{path} has no way through {cell}"),
        _ => format!("on every way of {path} through {cell}, {}", clues::breach(pieces, &others)),
    };
    Reason { clause: Some(clause), working: vec![working] }
}
