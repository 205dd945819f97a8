//! In Play the stored solution wins: a clue that it breaks is taken to be misread, and has no say.

use super::document::Document;
use super::offsets::Offsets;
use super::playing::{digits, may_be_misread};
use super::{Failure, options};
use crate::budget::Budget;
use crate::{Breach, Puzzle};
use ninefold_lang::Work;
use ninefold_setting::search::End;
use serde_json::{Value, json};
use std::ops::ControlFlow;
use std::sync::Arc;

/// A digit for each cell of the grid, or `None` where it is not checked.
pub(super) type Digits = Vec<Option<i64>>;

/// The stored solution as a player can enter it: a given digit cannot be changed, so it stands.
pub(super) fn stored_digits(puzzle: &Puzzle) -> Result<Option<Digits>, Failure> {
    let Some(stored) = puzzle.stored() else { return Ok(None) };
    let givens = puzzle.work(&json!({}))?;
    Ok(Some(digits(&givens.answer).iter().zip(stored).map(|(given, own)| given.or(*own)).collect()))
}

/// The stored solution, where it alone says what is right: it breaks a rule, or some rule may be missing. A puzzle
/// that was inferred but has further layers has been written on since, and lacks none.
pub(super) fn deciding(puzzle: &Puzzle, budget: Budget) -> Result<Option<Digits>, Failure> {
    let Some(stored) = stored_digits(puzzle)? else { return Ok(None) };
    let may_lack_a_rule = !puzzle.unread().is_empty() || (puzzle.is_inferred && puzzle.compiled.layers.len() == 1);
    let decides = may_lack_a_rule || !is_possible(puzzle, &puzzle.work(&json!({ "digits": stored }))?, budget)?;
    Ok(decides.then_some(stored))
}

/// A puzzle without the clues that rule out its solution, and an answer as far as it concerns that puzzle.
pub(super) struct Trusted {
    /// Each of its clues is on the line that it has in the whole source.
    pub puzzle: Arc<Puzzle>,
    pub answer: Value,
}

impl Trusted {
    /// Without `searches`, only the clues go that could complain of the solution. With it, so do any from which a
    /// deduction could go against it.
    pub fn new(
        document: &Document,
        solution: Option<&Digits>,
        answer: &Value,
        searches: bool,
    ) -> Result<Self, Failure> {
        let (whole, mut answer) = (document.puzzle()?, answer.clone());
        let Some(solution) = solution else { return Ok(Self { puzzle: whole, answer }) };
        let (mut puzzle, mut source, options) = (whole.clone(), document.source.to_owned(), options(document.host));
        while let Some(lines) = misread_lines(&puzzle, solution, searches.then(|| Budget::start(&options)))? {
            source = without_lines(&puzzle, &source, &lines);
            puzzle = document.with_source(&source).puzzle()?;
        }
        if let Some(layers) = answer.get_mut("layers").and_then(Value::as_object_mut) {
            // A layer goes with the clues that find it.
            layers.retain(|name, _| puzzle.layer_index(name).is_ok() || whole.layer_index(name).is_err());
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
fn misread_lines(puzzle: &Puzzle, solution: &Digits, search: Option<Budget>) -> Result<Option<Vec<u32>>, Failure> {
    let work = puzzle.work(&json!({ "digits": solution }))?;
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
        let line = offsets.line(clue.stmt.span.start as usize) as u32;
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
fn is_possible(puzzle: &Puzzle, work: &Work, budget: Budget) -> Result<bool, Failure> {
    let claims = puzzle.compiled.wiring.assume_work(work);
    match budget.search(&mut puzzle.solver(&[], &budget.signal()), &claims, |_| Ok(ControlFlow::Break(())))?.0 {
        End::Stopped => Err(Failure::stopped()),
        end => Ok(end == End::Satisfied),
    }
}
