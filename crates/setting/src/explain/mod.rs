//! A solve path for people.
//!
//! `climb` fills a `board` by the easiest technique of the `kit` that yields anything. The classic techniques work on
//! `houses` and `paths`. Any other clue, and any small set of clues, gets a `reasoner`: a solver that sees those clues
//! alone. When they all stall, `chains` and `cases` suppose something and rule it out. Afterwards `prune` drops what
//! led nowhere, and `tell` puts the rest into words.

mod areas;
mod arithmetic;
mod board;
mod cases;
mod chains;
mod climb;
mod groups;
mod houses;
mod kit;
mod leftovers;
mod needs;
mod paths;
mod phrases;
mod prune;
mod reasoner;
mod scout;
mod sentences;
mod sparing;
mod step;
mod technique;
mod tell;

pub use step::{Change, Ending, Explanation, Link, Step};
pub use technique::Technique;

use crate::Stop;
use crate::fact::{self, Fact, NO};
use board::Board;
use climb::Climb;
use kit::Kit;
use ninefold_lang::{Answer, Halt, Pieces, Place};
use ninefold_syntax::Program;

/// What to explain.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    /// The layers to fill in. None means all.
    pub layers: &'a [usize],
    /// A well-formed partial answer to start from.
    pub answer: Option<&'a Answer>,
    /// More to start from, such as parts of a path: a layer, a place and its value.
    pub marks: &'a [(usize, Place, i64)],
    /// Whether to give only the steps that it takes to fill in one more thing.
    pub hint: bool,
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// The grade of its hardest step, from 1 to 10.
    pub difficulty: f64,
    /// Whether the steps fill in every layer.
    pub solved: bool,
}

/// The difficulty that [`explain`] gives, without the words. It ends as soon as a step above `ceiling` is needed, and
/// the difficulty is then only a lower bound.
pub fn grade(program: &Program, ceiling: f64, stop: Stop) -> Result<Grade, Halt> {
    let pieces = Pieces::new(program, false, Some(stop))?;
    let mut kit = Kit::new(&pieces, stop)?;
    let board = kit.empty_board();
    let mut climb = Climb::new(&mut kit, board, (0..pieces.unknowns.len()).collect(), false);
    let ceiling = (ceiling * 10.0 + 1e-6) as u32;
    let (hardest, solved) = loop {
        match climb.advance(ceiling)? {
            Some(Ending::Paused) => break (ceiling + 1, false),
            Some(ending) => break (climb.hardest(), ending == Ending::Solved),
            None if climb.hardest() > ceiling => break (climb.hardest(), false),
            None => {}
        }
    };
    Ok(Grade { difficulty: f64::from(hardest) / 10.0, solved })
}

/// Solves the puzzle step by step, as far as logic goes. A stop leaves the steps so far.
pub fn explain(program: &Program, request: Request, stop: Stop) -> Result<Explanation, Halt> {
    // What has been found is told even after a stop, which takes little time.
    let is_telling = std::cell::Cell::new(false);
    let (hurry, stop) = (stop, &|| !is_telling.get() && stop());
    let pieces = Pieces::new(program, true, Some(stop))?;
    let mut kit = Kit::new(&pieces, stop)?;
    kit.hurry = hurry;
    let mut start = starting_board(&kit, request)?;
    let is_goal =
        |&unknown: &usize| request.layers.is_empty() || request.layers.contains(&pieces.unknowns[unknown].layer);
    let goals: Vec<usize> = (0..pieces.unknowns.len()).filter(is_goal).collect();

    let mut climb = Climb::new(&mut kit, start.clone(), goals.clone(), true);
    let (mut next_mark, mut on_track) = (None, None);
    let mut ascend = || {
        if request.answer.is_some() || !request.marks.is_empty() {
            on_track = Some(!climb.board.is_broken && climb.has_solution()?);
        }
        loop {
            if let Some(ending) = climb.advance(u32::MAX)? {
                return Ok(ending);
            }
            next_mark = climb.latest_mark().filter(|_| request.hint && !climb.board.is_broken);
            if next_mark.is_some() {
                return Ok(Ending::Paused);
            }
        }
    };
    let ending = match ascend() {
        Err(Halt::Stopped) => Ending::Stopped,
        result => result?,
    };
    is_telling.set(true);
    let (difficulty, Climb { board, rounds, .. }) = (climb.hardest(), climb);
    let batches = match ending {
        Ending::Ambiguous | Ending::Stopped => prune::unpruned(&board, &rounds),
        _ => prune::rounds(&mut kit, &start, board, &rounds, next_mark),
    };
    let mut steps = tell::steps(&mut kit, &mut start, batches)?;
    if let (Ending::Solved, Some(last)) = (ending, steps.last_mut()) {
        // Where a path does not go was left out unless it mattered, and goes without saying once it is drawn.
        let rest =
            goals.into_iter().filter(|&goal| start.is_open(goal)).map(|goal| Fact::new(goal, NO)).collect::<Vec<_>>();
        let first = start.log.len();
        start.suppose(rest);
        last.follows.extend(tell::public(&kit, &start, &tell::narrowings(&start, first..start.log.len())));
    }
    Ok(Explanation { steps, ending, difficulty: f64::from(difficulty) / 10.0, on_track })
}

/// What the player has filled in, with its bookkeeping. A hint takes the givens as read too.
fn starting_board(kit: &Kit, request: Request) -> Result<Board, Halt> {
    let (pieces, mut board) = (kit.pieces, kit.empty_board());
    let mut facts = match request.answer {
        Some(answer) => fact::of_answer(answer, &pieces.lower_on_all_layers(&[], &[])?),
        None => Vec::new(),
    };
    for &(layer, place, value) in request.marks {
        let found =
            pieces.unknowns.iter().enumerate().find(|(_, unknown)| (unknown.layer, unknown.place) == (layer, place));
        let bit = |values: &[i64]| values.binary_search(&value).map_or(0, |bit| 1 << bit);
        facts.push(found.map_or(Fact::new(0, 0), |(index, unknown)| Fact::new(index, bit(&unknown.values))));
    }
    board.suppose(facts);
    let mut with_givens = board.clone();
    for given in kit.patterns(Technique::Given, &board) {
        with_givens.apply(given);
    }
    kit.tidy(&mut with_givens);
    if request.hint && !with_givens.is_broken {
        return Ok(with_givens.afresh());
    }
    kit.tidy(&mut board);
    Ok(board.afresh())
}
