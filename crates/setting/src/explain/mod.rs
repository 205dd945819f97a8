//! A solve path for people.
//!
//! `solving` fills a `board` by the easiest technique of the `repertoire` that yields anything. The classic techniques work on
//! `houses` and `paths`. Any other clue, and any small set of clues, gets a `reasoner`: a solver that sees those clues
//! alone. When they all stall, `chains` and `cases` suppose something and rule it out. Afterwards `prune` drops what
//! led nowhere, and `tell` puts the rest into words.
//!
//! A new technique needs a case of `Technique` and a row in `LADDER`. Then either `Repertoire::patterns` finds it and
//! `phrases::of_pattern` words it, or it joins `by_reasoner_or_search!` and `groups` makes its reasoners.

mod areas;
mod arithmetic;
mod board;
mod cases;
mod chains;
mod groups;
mod houses;
mod leftovers;
mod lookahead;
mod minimal;
mod needs;
mod paths;
mod phrases;
mod prune;
mod reasoner;
mod repertoire;
mod sentences;
mod solving;
mod step;
mod technique;
mod tell;

pub use step::{Change, Ending, Explanation, Link, Step};
pub use technique::{LEVELS, Level, Technique};

use crate::Stop;
use crate::fact::{self, Fact, NO};
use board::Board;
use ninefold_lang::{Answer, Halt, Pieces, Place};
use ninefold_syntax::Program;
use repertoire::Repertoire;
use solving::Solving;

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
    let mut repertoire = Repertoire::new(&pieces, stop)?;
    let board = repertoire.empty_board();
    let mut solving = Solving::new(&mut repertoire, board, (0..pieces.unknowns.len()).collect(), false);
    let ceiling = (ceiling * 10.0 + 1e-6) as u32;
    let (hardest, solved) = loop {
        match solving.advance(ceiling)? {
            Some(Ending::Hinted) => break (ceiling + 1, false),
            Some(ending) => break (solving.hardest(), ending == Ending::Solved),
            None if solving.hardest() > ceiling => break (solving.hardest(), false),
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
    let mut repertoire = Repertoire::new(&pieces, stop)?;
    repertoire.hurry = hurry;
    let mut start = starting_board(&repertoire, request)?;
    let is_goal =
        |&unknown: &usize| request.layers.is_empty() || request.layers.contains(&pieces.unknowns[unknown].layer);
    let goals: Vec<usize> = (0..pieces.unknowns.len()).filter(is_goal).collect();

    let mut solving = Solving::new(&mut repertoire, start.clone(), goals.clone(), true);
    let (mut next_mark, mut on_track) = (None, None);
    let mut ascend = || {
        if request.answer.is_some() || !request.marks.is_empty() {
            on_track = Some(!solving.board.is_broken && solving.has_solution()?);
        }
        loop {
            if let Some(ending) = solving.advance(u32::MAX)? {
                return Ok(ending);
            }
            next_mark = solving.latest_mark().filter(|_| request.hint && !solving.board.is_broken);
            if next_mark.is_some() {
                return Ok(Ending::Hinted);
            }
        }
    };
    let ending = match ascend() {
        Err(Halt::Stopped) => Ending::Stopped,
        result => result?,
    };
    is_telling.set(true);
    let (difficulty, Solving { board, rounds, .. }) = (solving.hardest(), solving);
    let batches = match ending {
        Ending::Ambiguous | Ending::Stopped => prune::unpruned(&board, &rounds),
        _ => prune::rounds(&mut repertoire, &start, board, &rounds, next_mark),
    };
    let mut steps = tell::steps(&mut repertoire, &mut start, batches)?;
    if let (Ending::Solved, Some(last)) = (ending, steps.last_mut()) {
        // Where a path does not go, and what is not chosen, was left out unless it mattered. It now goes unsaid.
        let rest =
            goals.into_iter().filter(|&goal| start.is_open(goal)).map(|goal| Fact::new(goal, NO)).collect::<Vec<_>>();
        let first = start.log.len();
        start.suppose(rest);
        last.follows.extend(tell::public(&repertoire, &start, &tell::narrowings(&start, first..start.log.len())));
    }
    Ok(Explanation { steps, ending, difficulty: f64::from(difficulty) / 10.0, on_track })
}

/// What the player has filled in, with its bookkeeping. A hint takes the givens as read too.
fn starting_board(repertoire: &Repertoire, request: Request) -> Result<Board, Halt> {
    let (pieces, mut board) = (repertoire.pieces, repertoire.empty_board());
    let mut facts = match request.answer {
        Some(answer) => fact::of_answer(pieces, answer, &pieces.lower_on_all_layers(&[], &[])?),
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
    for given in repertoire.patterns(Technique::Given, &board) {
        with_givens.apply(given);
    }
    repertoire.tidy(&mut with_givens);
    if request.hint && !with_givens.is_broken {
        return Ok(with_givens.afresh());
    }
    repertoire.tidy(&mut board);
    Ok(board.afresh())
}
