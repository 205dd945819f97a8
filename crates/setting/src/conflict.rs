//! The fewest requirements that leave a puzzle, or an answer to it, with no solution.

use crate::citation::{Citation, cite};
use crate::fact::{self, Fact};
use crate::search::check;
use crate::search::{self, End, Limit};
use crate::{Fault, Stop};
use indexmap::IndexMap;
use ninefold_engine::{Lit, Mode, Solver};
use ninefold_lang::{Answer, Form, Halt, Lowered, Pieces};
use ninefold_syntax::Program;
use rustc_hash::FxHashMap;

/// The work of a search with switches, which names the pieces that its proof used, but is slow on a hard proof.
const CORE_WORK: u64 = 20_000_000;
/// The work of each trial in the first round. Each further round gives those that are left eight times as much.
const FIRST_WORK: u64 = 30_000_000;
/// A part with more pieces than this is narrowed down only as far as a core does.
const MOST_PIECES_TRIED: usize = 12;

/// Requirements that cannot all be met.
#[derive(Clone, Debug, Default)]
pub struct Conflict {
    /// The clues and parts of rules, in the order of the file.
    pub parts: Vec<Citation>,
    /// Whether it is proved that the others can be met without any one of them.
    pub minimal: bool,
}

/// Finds requirements that rule out every solution that extends `answer`. The caller has proved that there is none.
/// A stop leaves the set larger than it need be.
pub fn conflict(program: &Program, answer: &Answer, stop: Stop) -> Result<Conflict, Fault> {
    let pieces = Pieces::new(program, true, Some(stop))?;
    let facts = fact::of_answer(&pieces, answer, &pieces.lower_on_all_layers(&[], &[])?);
    let trials = Trials { pieces: &pieces, facts: &facts, stop };
    trials.conflict(trials.first_core()?.as_deref())
}

/// Searches for a solution of some pieces that agrees with some facts.
pub struct Trials<'a> {
    pub pieces: &'a Pieces<'a>,
    pub facts: &'a [Fact],
    pub stop: Stop<'a>,
}

impl Trials<'_> {
    /// The pieces that a proof uses that the whole puzzle has no solution, if one is found quickly.
    pub fn first_core(&self) -> Result<Option<Vec<usize>>, Halt> {
        let core = self.core(&Vec::from_iter(0..self.pieces.list.len()), CORE_WORK)?;
        if core.is_none() {
            check(self.stop)?;
        }
        Ok(core)
    }

    /// A conflict within the [`first_core`](Self::first_core).
    pub fn conflict(&self, core: Option<&[usize]>) -> Result<Conflict, Fault> {
        let all: Vec<usize> = (0..self.pieces.list.len()).collect();
        // Parts stay whole at first, since the more each says, the fewer are needed.
        let is_used = |part: &Vec<usize>| core.is_none_or(|core| part.iter().any(|piece| core.contains(piece)));
        let mut chosen: Vec<usize> =
            self.parts(&all).into_iter().chain(self.small_clues(&all)).filter(is_used).flatten().collect();
        chosen = crate::sorted(chosen);
        let minimal = unless_stopped(self.shrink(&mut chosen))?.is_some();
        if minimal {
            unless_stopped(self.narrow(&mut chosen))?;
        }
        Ok(Conflict { parts: cite(self.pieces, &chosen), minimal })
    }

    /// Drops whole parts until each that is left is needed.
    fn shrink(&self, chosen: &mut Vec<usize>) -> Result<(), Halt> {
        // A clue is listed as a whole, so no other may stay just because a part of it has gone.
        self.drop_parts(chosen, self.small_clues(chosen), FIRST_WORK)?;
        let mut doubtful = self.parts(chosen);
        let mut work = FIRST_WORK;
        while !doubtful.is_empty() {
            doubtful = self.drop_parts(chosen, doubtful, work)?;
            work = work.saturating_mul(8);
        }
        Ok(())
    }

    /// Drops those single pieces of the parts that are quickly seen to be needless.
    fn narrow(&self, chosen: &mut Vec<usize>) -> Result<(), Halt> {
        if let Some(core) = self.core(chosen, CORE_WORK)? {
            *chosen = core;
        }
        let small = self.parts(chosen).into_iter().filter(|part| (2..=MOST_PIECES_TRIED).contains(&part.len()));
        self.drop_parts(chosen, small.flatten().map(|piece| vec![piece]).collect(), FIRST_WORK / 8).map(drop)
    }

    /// Drops each of `parts` without which there is still no solution, and returns those on which it gave up.
    fn drop_parts(
        &self,
        chosen: &mut Vec<usize>,
        mut parts: Vec<Vec<usize>>,
        work: u64,
    ) -> Result<Vec<Vec<usize>>, Halt> {
        let mut doubtful = Vec::new();
        // While parts keep going, twice as many are tried at once.
        let mut batch = 1;
        while !parts.is_empty() {
            check(self.stop)?;
            let tried = parts.split_off(parts.len().saturating_sub(batch));
            let dropped = tried.concat();
            let rest: Vec<usize> = chosen.iter().copied().filter(|piece| !dropped.contains(piece)).collect();
            match self.solve(&rest, work)? {
                End::Exhausted => (*chosen, batch) = (rest, batch * 2),
                _ if tried.len() > 1 => {
                    parts.extend(tried);
                    batch = 1;
                }
                end => {
                    doubtful.extend(tried.into_iter().filter(|_| end == End::Stopped));
                    batch = 1;
                }
            }
        }
        Ok(doubtful)
    }

    /// Sorts pieces into parts: what one statement says of one subject, or one house. The last is tried first, so
    /// the houses, which go without saying and speed every search, come first.
    pub fn parts(&self, chosen: &[usize]) -> Vec<Vec<usize>> {
        let (mut parts, mut places) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
        for (index, piece) in chosen.iter().map(|&index| (index, &self.pieces.list[index])) {
            let house = (piece.form == Form::Distinct && piece.scope.len() > 2).then_some(index);
            let place = *places.entry((piece.subject, piece.origin, house)).or_insert(parts.len());
            parts.resize_with(parts.len().max(place + 1), Vec::new);
            parts[place].push(index);
        }
        parts.sort_by_key(|part| self.pieces.list[part[0]].form != Form::Distinct);
        parts
    }

    /// The pieces of each clue that has cells of its own, and only a few pieces.
    fn small_clues(&self, chosen: &[usize]) -> Vec<Vec<usize>> {
        let mut clues = IndexMap::<usize, Vec<usize>>::new();
        chosen.iter().for_each(|&piece| clues.entry(self.pieces.list[piece].subject).or_default().push(piece));
        clues.retain(|&subject, own| !self.pieces.subjects[subject].cells.is_empty() && own.len() <= MOST_PIECES_TRIED);
        clues.into_values().collect()
    }

    pub fn solve(&self, chosen: &[usize], work: u64) -> Result<End, Halt> {
        let mut solver = self.solver(self.pieces.lower(chosen, &[])?);
        Ok(search::first(&mut solver, &[], Limit { work, stop: self.stop }, |_| ()))
    }

    /// Those of the pieces that a proof uses that they have no solution, if one is found within the work.
    pub fn core(&self, chosen: &[usize], work: u64) -> Result<Option<Vec<usize>>, Halt> {
        // A layer's form cannot be switched off.
        let (forms, chosen): (Vec<usize>, Vec<usize>) =
            chosen.iter().partition(|&&piece| self.pieces.list[piece].origin.is_none());
        let groups: Vec<&[usize]> = chosen.chunks(1).collect();
        let mut lowered = self.pieces.lower(&forms, &groups)?;
        let switches = std::mem::take(&mut lowered.switches);
        let mut solver = self.solver(lowered);
        solver.set_mode(Mode::Learning);
        let mut core: Option<Vec<Lit>> = None;
        // A proof from a core alone often uses less again.
        loop {
            let assumptions = core.as_ref().unwrap_or(&switches);
            if search::first(&mut solver, assumptions, Limit { work, stop: self.stop }, |_| ()) != End::Exhausted {
                break;
            }
            let smaller = crate::sorted(solver.core());
            let is_last = 10 * smaller.len() >= 9 * assumptions.len();
            core = Some(smaller);
            if is_last {
                break;
            }
        }
        let used = |core: Vec<Lit>| {
            let used = chosen.iter().zip(&switches).filter(|entry| core.binary_search(entry.1).is_ok());
            forms.iter().chain(used.map(|entry| entry.0)).copied().collect()
        };
        Ok(core.map(used))
    }

    fn solver(&self, Lowered { mut model, vars, .. }: Lowered) -> Solver {
        for fact in self.facts {
            match vars.binary_search_by_key(&fact.unknown, |entry| entry.0) {
                Ok(index) => model.restrict(vars[index].1.within(fact.mask)),
                Err(_) if fact.mask == 0 => model.restrict(Lit::FALSE),
                Err(_) => {}
            }
        }
        Solver::unless_stopped(model, &[], self.stop)
    }
}

pub fn unless_stopped<T>(result: Result<T, impl Into<Fault>>) -> Result<Option<T>, Fault> {
    let result = result.map_err(Into::into);
    if matches!(result, Err(Fault::Halt(Halt::Stopped))) { Ok(None) } else { result.map(Some) }
}
