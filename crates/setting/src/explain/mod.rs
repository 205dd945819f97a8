//! A solve path for people.
//!
//! `solving` fills a `board` by the easiest technique of the `repertoire` that yields anything. The classic techniques work on
//! `houses`, `quotas`, `wings` and `paths`, with `ties` for the layers of a cell, and regions have their `shapes`. Any other
//! clue, and any small set of clues, gets a `reasoner`: a solver that sees those clues alone.
//! Facts that are no candidates are `tallies`, and the `bonds` of `twins` and `colours`. `counts` weigh many houses and
//! clues at once. When they all stall, `chains` and `cases` suppose something and rule it out. Afterwards `prune` drops what
//! led nowhere, `tell` puts the rest into words, with the `working` of each clue, and `summary` picks the key steps.
//!
//! A new technique needs a case of `Technique` and a row in `LADDER`. Then either `Repertoire::patterns` finds it as an
//! `argument` with words of its own, or it joins `by_reasoner_or_search!` and `groups` makes its reasoners.

mod areas;
mod argument;
mod arithmetic;
mod board;
mod bonds;
mod cases;
mod chains;
mod choice;
mod clues;
mod colours;
mod count_words;
mod counts;
mod groups;
mod houses;
mod kinship;
mod ledger;
mod leftovers;
mod local_solver;
mod lookahead;
mod minimal;
mod names;
mod needs;
mod one_move;
mod outline;
mod passages;
mod paths;
mod phrases;
mod prune;
mod quotas;
mod reasoner;
mod repertoire;
mod routes;
mod sentences;
mod shapes;
mod solving;
mod step;
mod summary;
mod surroundings;
mod tallies;
mod technique;
mod tell;
mod ties;
mod trial;
mod twins;
mod wings;
mod witnesses;
mod working;

pub use step::{Change, Ending, Explanation, Link, Remaining, Role, Step};
pub use technique::{LEVELS, Level, Technique};
pub(crate) use trial::{Skill, Trial};

use crate::Stop;
use crate::fact::{self, Fact, NO};
use board::{Board, Deduction};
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
    /// Pencil marks: a layer, a place and the only values that it may have.
    pub candidates: &'a [Remaining],
    /// The grade of the hardest step that may be made.
    pub up_to: Option<f64>,
    /// Whether to give only the steps that it takes to fill in one more thing.
    pub hint: bool,
    /// Whether a way to a contradiction leaves out even the digits that it does not need.
    pub is_direct: bool,
}

/// How hard a puzzle is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// As in [`Explanation::difficulty`].
    pub difficulty: f64,
    /// Whether the steps fill in every layer.
    pub solved: bool,
}

/// The puzzle in the pieces that steps cite, and with the tallies that their notes are about.
pub fn pieces<'a>(program: &'a Program, worded: bool, stop: Stop<'a>) -> Result<Pieces<'a>, Halt> {
    let mut pieces = Pieces::new(program, worded, Some(stop))?;
    pieces.add_tallies(&tallies::place);
    Ok(pieces)
}

/// The unknowns of these layers, or with none, of all.
fn goals(pieces: &Pieces, layers: &[usize]) -> Vec<usize> {
    let is_goal = |&unknown: &usize| layers.is_empty() || layers.contains(&pieces.unknowns[unknown].layer);
    (0..pieces.unknowns.len()).filter(|&unknown| !pieces.is_tally(unknown)).filter(is_goal).collect()
}

/// The difficulty that [`explain`] gives, without the words. It ends as soon as a step above `ceiling` is needed, and
/// the difficulty is then only a lower bound.
pub fn grade(program: &Program, ceiling: f64, stop: Stop) -> Result<Grade, Halt> {
    let pieces = pieces(program, false, stop)?;
    let mut repertoire = Repertoire::new(&pieces, stop)?;
    let board = repertoire.empty_board();
    let mut solving = Solving::new(&mut repertoire, board, goals(&pieces, &[]), false);
    let ceiling = (ceiling * 10.0 + 1e-6) as u32;
    let (hardest, solved) = loop {
        match solving.advance(ceiling)? {
            Some(Ending::Hinted) => break (ceiling + 1, false),
            Some(ending) => break (solving.difficulty(), ending == Ending::Solved),
            None if solving.difficulty() > ceiling => break (solving.difficulty(), false),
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
    let pieces = pieces(program, true, stop)?;
    let mut repertoire = Repertoire::new(&pieces, stop)?;
    repertoire.hurry = hurry;
    let (mut start, taken_as_read) = starting_board(&repertoire, request)?;
    let known = (0..pieces.unknowns.len()).filter(|&it| start.filled[it] && !fact::is_void(&pieces, it));
    let known = Vec::from_iter(known.map(|it| (it, repertoire.full[it], start.domains[it])));
    let known = tell::public(&repertoire, &start, &known);
    let ceiling = request.up_to.map_or(u32::MAX, |grade| (grade * 10.0 + 1e-6) as u32);
    let goals = goals(&pieces, request.layers);

    let mut solving = Solving::new(&mut repertoire, start.clone(), goals.clone(), true);
    let (mut next_mark, mut on_track) = (None, None);
    let mut ascend = || {
        if request.answer.is_some() || !request.marks.is_empty() || !request.candidates.is_empty() {
            on_track = Some(!solving.board.is_broken && solving.has_solution()?);
        }
        loop {
            if let Some(ending) = solving.advance(ceiling)? {
                return Ok(if ending == Ending::Hinted { Ending::Stuck } else { ending });
            }
            // A chain's grade is known only once it is found.
            if let Some(round) = solving.rounds.pop_if(|round| round.grade > ceiling) {
                solving.board.log.truncate(round.start);
                return Ok(Ending::Stuck);
            }
            next_mark = solving.latest_mark().filter(|_| request.hint && !solving.board.is_broken);
            if next_mark.is_some() || request.hint && solving.has_enough_for_a_hint() {
                return Ok(Ending::Hinted);
            }
        }
    };
    let ending = match ascend() {
        Err(Halt::Stopped) => Ending::Stopped,
        result => result?,
    };
    is_telling.set(true);
    let (difficulty, Solving { board, rounds, .. }) = (solving.difficulty(), solving);
    let batches = match ending {
        Ending::Hinted if next_mark.is_none() => prune::unpruned(&board, &rounds),
        Ending::Ambiguous | Ending::Stuck | Ending::Stopped => prune::unpruned(&board, &rounds),
        Ending::Contradiction if request.is_direct => {
            prune::rounds(&mut repertoire, &start, board, &rounds, Some(prune::NO_MARK))
        }
        _ => prune::rounds(&mut repertoire, &start, board, &rounds, next_mark),
    };
    let mut steps = tell::steps(&mut repertoire, &mut start, batches, !request.hint)?;
    if let (Ending::Solved, Some(last)) = (ending, steps.last_mut()) {
        // Where a path does not go, and what is not chosen, was left out unless it mattered. It now goes unsaid.
        let rest =
            goals.into_iter().filter(|&goal| start.is_open(goal)).map(|goal| Fact::new(goal, NO)).collect::<Vec<_>>();
        let first = start.log.len();
        start.suppose(rest);
        last.follows.extend(tell::public(&repertoire, &start, &tell::narrowings(&start, first..start.log.len())));
    }
    if let Some(last) = steps.last_mut() {
        last.follows.extend(taken_as_read);
    }
    let left = tell::remaining(&repertoire, &start, (0..pieces.unknowns.len()).filter(|&it| !pieces.is_tally(it)));
    Ok(Explanation { steps, ending, difficulty: f64::from(difficulty) / 10.0, on_track, known, left })
}

/// What the player has filled in, with its bookkeeping. A hint takes the givens as read too, and all else that a clue
/// says outright, unless no more than that is missing. The changes are for the latter.
fn starting_board(repertoire: &Repertoire, request: Request) -> Result<(Board, Vec<Change>), Halt> {
    let (pieces, mut board) = (repertoire.pieces, repertoire.empty_board());
    let mut facts = match request.answer {
        Some(answer) => fact::of_answer(pieces, answer, &pieces.lower_on_all_layers(&[], &[])?),
        None => Vec::new(),
    };
    let marks = request.marks.iter().map(|&(layer, place, value)| Remaining { layer, place, values: vec![value] });
    let fact = |Remaining { layer, place, values }: &Remaining| {
        let found = pieces.unknowns.iter().position(|unknown| (unknown.layer, unknown.place) == (*layer, *place));
        let bits = |unknown: usize| {
            values.iter().filter_map(move |value| pieces.unknowns[unknown].values.binary_search(value).ok())
        };
        found.map(|unknown| Fact::new(unknown, bits(unknown).fold(0, |mask, bit| mask | 1 << bit)))
    };
    facts.extend(marks.map(|mark| fact(&mark).unwrap_or(Fact::new(0, 0))));
    board.suppose(facts);
    // A last pencil mark is not filled in until a step says so.
    for pencilled in request.candidates.iter().filter_map(fact) {
        board.apply(Deduction::routine(Technique::Given, 0, vec![pencilled], Vec::new()));
    }
    let mut read = board.clone();
    repertoire.tidy(&mut board);
    let mut taken = Vec::new();
    for technique in [Technique::Given, Technique::Direct].into_iter().filter(|_| request.hint) {
        let first = read.log.len();
        while repertoire.patterns(technique, &read).into_iter().filter(|stated| read.apply(stated.clone())).count() > 0
        {
        }
        repertoire.tidy(&mut read);
        let is_last = technique == Technique::Direct && (0..read.filled.len()).all(|it| read.filled[it]);
        if read.is_broken || is_last {
            break;
        }
        if technique == Technique::Direct {
            taken = tell::public(repertoire, &read, &tell::narrowings(&read, first..read.log.len()));
        }
        board = read.clone();
    }
    Ok((board.afresh(), taken))
}
