//! In Play the stored solution wins: a clue that it breaks is taken to be misread, and has no say.

use crate::document::Document;
use crate::offsets::Offsets;
use crate::{Failure, Reply};
use ninefold_core::internal::{Budget, digits_of};
use ninefold_core::{Breach, Puzzle};
use ninefold_lang::Work;
use serde_json::{Value, json};
use std::sync::Arc;

/// A digit for each cell of the grid, or `None` where it is not checked.
pub(crate) type Digits = Vec<Option<i64>>;

/// Whether its rules were inferred or are partly unread, so that what follows from them may not be so.
pub(crate) fn may_be_misread(puzzle: &Puzzle) -> bool {
    puzzle.is_inferred || !puzzle.unread().is_empty()
}

/// The stored solution as a player can enter it: a given digit cannot be changed, so it stands.
pub(crate) fn stored_digits(puzzle: &Puzzle) -> Reply<Option<Digits>> {
    let Some(stored) = puzzle.stored() else { return Ok(None) };
    let givens = puzzle.work(&Value::Null)?;
    Ok(Some(digits_of(&givens.answer).iter().zip(stored).map(|(given, own)| given.or(*own)).collect()))
}

/// The stored solution, where it alone says what is right: it breaks a rule, or some rule may be missing. A puzzle
/// that was inferred but has further layers has been written on since, and lacks none.
pub(crate) fn deciding(puzzle: &Puzzle, budget: Budget) -> Reply<Option<Digits>> {
    let Some(stored) = stored_digits(puzzle)? else { return Ok(None) };
    let may_lack_a_rule = !puzzle.unread().is_empty() || (puzzle.is_inferred && puzzle.compiled.layers.len() == 1);
    let decides = may_lack_a_rule || !is_possible(puzzle, &work_of(puzzle, &stored)?, budget)?;
    Ok(decides.then_some(stored))
}

/// A puzzle without the clues that rule out its solution, and an answer as far as it concerns that puzzle.
pub(crate) struct Trusted {
    /// Each of its clues is on the line that it has in the whole source.
    pub puzzle: Arc<Puzzle>,
    pub answer: Value,
}

impl Trusted {
    /// Without `searches`, only the clues go that could complain of the solution. With it, so do any from which a
    /// deduction could go against it.
    pub fn new(document: &Document, solution: Option<&Digits>, mut answer: Value, searches: bool) -> Reply<Self> {
        let whole = document.puzzle()?;
        let Some(solution) = solution else { return Ok(Self { puzzle: whole, answer }) };
        let (mut puzzle, mut source, options) = (whole.clone(), document.source.clone(), document.options());
        while let Some(lines) = misread_lines(&puzzle, solution, searches.then(|| Budget::start(&options)))? {
            source = without_lines(&puzzle, &source, &lines);
            puzzle = Document::of_source(source.clone(), document.host.clone()).puzzle()?;
        }
        if let Some(layers) = answer.get_mut("layers").and_then(Value::as_object_mut) {
            // A layer goes with the clues that find it.
            let has = |puzzle: &Puzzle, name: &str| puzzle.layers().any(|layer| layer == name);
            layers.retain(|name, _| has(&puzzle, name) || !has(&whole, name));
        }
        if let Some(digits) = answer.get_mut("digits").and_then(Value::as_array_mut).filter(|_| may_be_misread(&whole))
        {
            // A cell that the solution leaves out may hold what the rules as read know nothing of, such as two digits.
            digits.iter_mut().zip(solution).filter(|pair| pair.1.is_none()).for_each(|pair| *pair.0 = Value::Null);
        }
        Ok(Self { puzzle, answer })
    }
}

/// Where some clues start that rule the solution out, if any do.
fn misread_lines(puzzle: &Puzzle, solution: &Digits, search: Option<Budget>) -> Reply<Option<Vec<u32>>> {
    let work = work_of(puzzle, solution)?;
    let mut lines = Vec::from_iter(puzzle.check_work(&work)?.broken().iter().filter_map(Breach::line));
    if let Some(budget) = search.filter(|_| lines.is_empty())
        && !is_possible(puzzle, &work, budget)?
    {
        // One of the clues that clash is enough, and the most general come first.
        let last = puzzle.clash(&work.answer, budget)?.iter().filter_map(Breach::line).max();
        lines.push(last.ok_or_else(|| Failure::bad_input("the rules as read do not fit the stored solution"))?);
    }
    Ok(Some(lines).filter(|lines| !lines.is_empty()))
}

/// The source with the clues that start on these lines taken out, but for their line ends.
fn without_lines(puzzle: &Puzzle, source: &str, lines: &[u32]) -> String {
    let (mut rest, offsets) = (source.to_owned(), Offsets::new(source));
    for clue in &puzzle.program.clues {
        let line = offsets.line(clue.stmt.span.start as usize);
        if lines.contains(&line) {
            let range = offsets.line_start(line)..clue.stmt.span.end as usize;
            let blank =
                source[range.clone()].bytes().map(|byte| if b"\r\n".contains(&byte) { byte as char } else { ' ' });
            rest.replace_range(range, &String::from_iter(blank));
        }
    }
    rest
}

/// Whether some solution extends the work.
fn is_possible(puzzle: &Puzzle, work: &Work, budget: Budget) -> Reply<bool> {
    puzzle.is_completable(work, budget)?.ok_or_else(Failure::stopped)
}

/// Read as any answer is, since a request may have sent them.
fn work_of(puzzle: &Puzzle, digits: &Digits) -> Reply<Work> {
    Ok(puzzle.work(&json!({ "digits": digits }))?)
}
