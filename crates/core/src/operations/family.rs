//! Puzzles that differ only in their givens, and so share one compiled program.

use crate::budget::Budget;
use crate::input::answer::digits_of;
use crate::{Error, ErrorKind, Input, Options, Progress, Puzzle, Solved};
use ninefold_engine::{Batch, Lit, Solver};
use ninefold_lang::{Answer, LayerValue};
use ninefold_setting::search::{End, verified_answer};

/// The call of `givens`, as an import writes it.
const OPENING: &str = "\ngivens({";
const CLOSING: &str = "})";

/// An imported puzzle but for its givens. The puzzles of one file that fit it are *siblings*.
#[derive(Clone, PartialEq, Eq)]
pub struct Pattern {
    name: String,
    /// The text on either side of the entries of the call's map.
    before: String,
    after: String,
}

impl Pattern {
    /// Gives nothing if the puzzle has no givens.
    pub fn of(input: &Input) -> Option<Self> {
        let text = Some(input.as_nine()).filter(|_| input.is_imported())?;
        let (before, rest) = text.split_at(text.find(OPENING)? + OPENING.len());
        Some(Self { name: input.name.clone(), before: before.into(), after: rest[rest.find(CLOSING)?..].into() })
    }

    /// The entries of a sibling's map.
    pub fn entries<'a>(&self, input: &'a Input) -> Option<&'a str> {
        let entries = input.as_nine().strip_prefix(&self.before)?.strip_suffix(&self.after)?;
        (input.name == self.name && !entries.contains('}')).then_some(entries)
    }
}

/// The siblings of one puzzle, whatever its rules. It finds what [`Puzzle::solve`] does under
/// [`verdict_only`](Options::verdict_only), and the evaluator judges each solution as always.
pub struct Family {
    /// What its members have in common.
    pub pattern: Pattern,
    /// The puzzle with no givens.
    pub rules: Puzzle,
    judged: Vec<usize>,
}

/// One puzzle's given digits, each after the index of its cell.
struct Givens(Vec<(usize, i64)>);

impl Family {
    /// Gives nothing if the puzzle has something to warn of, or if some rule depends on what is given.
    pub fn of(founder: &Input, options: &Options) -> Option<Self> {
        let (pattern, whole) = (Pattern::of(founder)?, founder.compile(options).ok()?);
        let (before, after) = (pattern.before.strip_suffix(&OPENING[1..])?, pattern.after.strip_prefix(CLOSING)?);
        let clue = whole.program.clues.iter().position(|clue| clue.stmt.span.start as usize == before.len())?;
        let mut bare = founder.clone();
        bare.reading.nine = format!("{before}{after}");
        let rules = bare.compile(options).ok()?;
        let is_plain = whole.compiled.only_requires[clue] && whole.warnings().is_empty() && rules.warnings().is_empty();
        is_plain.then_some(Self { pattern, judged: rules.judged_layers(options).ok()?, rules })
    }

    /// Gives nothing unless each entry has a cell of its own on the grid, and a digit that the grid has.
    fn givens(&self, member: &Input) -> Option<Givens> {
        let grid = &self.rules.program.grid;
        let mut digits: Vec<(usize, i64)> = Vec::with_capacity(32);
        let mut rest = self.pattern.entries(member)?.as_bytes().trim_ascii();
        while !rest.is_empty() {
            let (row, column) = (number_after(b"r", &mut rest)?, number_after(b"c", &mut rest)?);
            let digit = number_after(b": ", &mut rest).filter(|digit| (grid.lowest..=grid.highest).contains(digit))?;
            let cell = grid.cell(row, column)?.index();
            digits.iter().all(|earlier| earlier.0 != cell).then_some(())?;
            digits.push((cell, digit));
            rest = rest.strip_prefix(b",").unwrap_or(rest).trim_ascii_start();
        }
        Some(Givens(digits))
    }

    fn pins(&self, givens: &Givens) -> Vec<Lit> {
        let mut digits = vec![None; self.rules.program.grid.area() as usize];
        givens.0.iter().for_each(|&(cell, digit)| digits[cell] = Some(digit));
        self.rules.compiled.wiring.assume(&vec![LayerValue::Numbers(digits)])
    }

    /// Searches many members at once. Each that proves easy goes to `report`, with its index, as soon as it is judged:
    /// holding hundreds of results would overflow the processor's cache. The time-out is for them all.
    pub fn settle(&self, members: &[&Input], options: &Options, report: &mut dyn FnMut(usize, Result<Solved, Error>)) {
        let (rules, budget) = (&self.rules, Budget::start(options));
        let stop = &budget.signal();
        let givens = Vec::from_iter(members.iter().map(|member| self.givens(member)));
        let cases = Vec::from_iter(givens.iter().map(|it| it.as_ref().map_or(vec![Lit::FALSE], |it| self.pins(it))));
        let mut found = vec![Vec::new(); cases.len()];
        let batch = Batch::new(rules.compiled.model.clone(), &rules.shown(&self.judged), stop);
        let ends = batch.filter(|_| !stop()).map_or(vec![None; cases.len()], |mut batch| {
            batch.search(&cases, stop, &mut |case, solution| found[case].push(rules.compiled.wiring.answer(solution)))
        });
        let judged = |answer| {
            let evaluate = |answer: &_| rules.compiled.evaluate(&rules.program, answer, Some(stop));
            let verified = verified_answer(answer, evaluate).map_err(|fault| rules.failed(fault))?;
            verified.ok_or_else(|| Error::stopped(rules.name()))
        };
        for (index, ((givens, answers), end)) in givens.into_iter().zip(found).zip(ends).enumerate() {
            let (Some(givens), Some(end)) = (givens, end) else { continue };
            let progress = Progress::new(answers.len() as u64, end);
            match answers.into_iter().map(judged).collect::<Result<Vec<_>, _>>() {
                Ok(answers) => report(index, self.solved(&givens, End::Exhausted, &answers, progress)),
                Err(error) if error.kind() == ErrorKind::Stopped => return,
                Err(error) => report(index, Err(error)),
            }
        }
    }

    /// Searches one member in full, on one thread. Gives nothing if it must be compiled by itself.
    pub fn solve(&self, member: &Input, options: &Options) -> Option<Result<Solved, Error>> {
        let (rules, givens, options) = (&self.rules, self.givens(member)?, options.clone().threads(1));
        let (budget, mut model) = (Budget::start(&options), rules.compiled.model.clone());
        self.pins(&givens).into_iter().for_each(|pin| model.restrict(pin));
        let mut solver = Solver::unless_stopped(model, &rules.shown(&self.judged), &budget.signal());
        let raced = rules.race(&mut solver, &self.judged, 2, budget, Progress::default());
        Some(raced.and_then(|(end, answers, progress)| {
            Ok(rules.with_known_digits(self.solved(&givens, end, &answers, progress)?, &solver))
        }))
    }

    /// The evaluator has judged the answers by all but the givens.
    fn solved(&self, givens: &Givens, end: End, answers: &[Answer], progress: Progress) -> Result<Solved, Error> {
        let keeps = |answer: &Answer| givens.0.iter().all(|&(cell, digit)| digits_of(answer)[cell] == Some(digit));
        if !answers.iter().all(keeps) {
            return Err(Error::internal(self.rules.name(), "the solver offered a solution that changes a given"));
        }
        Ok(self.rules.verdict(&self.judged, end, answers, progress))
    }
}

/// Takes `prefix` and a number of one or two figures from the start of `text`.
fn number_after(prefix: &[u8], text: &mut &[u8]) -> Option<i64> {
    let (number, rest) = match text.strip_prefix(prefix)? {
        [tens @ b'1'..=b'9', units @ b'0'..=b'9', rest @ ..] => (10 * (tens - b'0') + (units - b'0'), rest),
        [units @ b'0'..=b'9', rest @ ..] => (units - b'0', rest),
        _ => return None,
    };
    *text = rest;
    Some(number.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Verdict;
    use ninefold_formats::{Format, Reading};

    fn import(rules: &str, entries: &str) -> Input {
        let nine = format!("grid: 4x4\n\nsudoku()\ngivens({{{entries}}})\n{rules}\n");
        Input::new("list", Reading { format: Format::Iss, ..ninefold_formats::nine(&nine) }, false)
    }

    #[test]
    fn members_share_the_rules_and_keep_their_own_givens() {
        let entries =
            ["r1c1: 1, r3c3: 4", "\n  r3c3: 4, r4c2: 4,\n  r3c4: 2,\n", "r1c1: 2", "r1c1: 5", "r1c1: 1, r1c1: 1"];
        let (members, options) = (entries.map(|it| import("thermo([r1c1, r1c2, r2c2, r2c1])", it)), Options::new());
        let family = Family::of(&members[0], &options).unwrap();
        let verdict = |result: Option<Result<Solved, Error>>| Some(result?.unwrap().verdict());
        let expected = [Some(Verdict::Multiple), Some(Verdict::Unique), Some(Verdict::None), None, None];
        let members = members.each_ref();
        assert_eq!(members.map(|member| verdict(family.solve(member, &options))), expected);
        let mut settled = [None; 5];
        family.settle(&members, &options, &mut |index, result| settled[index] = verdict(Some(result)));
        assert_eq!(settled, expected);
        assert!(family.solve(&import("", "r1c1: 1"), &options).is_none());
    }

    #[test]
    fn rules_that_read_the_givens_share_nothing() {
        let found = |rules| Family::of(&import(rules, "r1c1: 1"), &Options::new()).is_some();
        assert!(found("require digit(r2c2) == 2") && !found("require digit(r2c2) == given_cells.length + 1"));
    }
}
