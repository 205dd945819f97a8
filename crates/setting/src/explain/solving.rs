//! Solving as a player does: always by the easiest technique that yields anything.

use super::board::{Basis, Board, Deduction};
use super::choice::{Choice, Memory};
use super::local_solver::volume;
use super::lookahead::Lookahead;
use super::repertoire::{LastChecked, Repertoire};
use super::technique::{LADDER, Manner, cases_grade, chain_grade};
use super::{Ending, Technique, cases, counts, one_move};
use crate::fact::Fact;
use crate::search::{End, check};
use ninefold_engine::Mask;
use ninefold_lang::Halt;

/// The effort for a whole path, which is several seconds. Near its end, the path is finished by the boldest cases.
const MOST_EFFORT: u64 = 3_600_000_000;
/// Those take about so many times the work of finding a solution.
const FINISHING: u64 = 3;
/// They start sooner if this much effort has not settled one part in so many of what is open at the start.
const MOST_EFFORT_IN_VAIN: u64 = 1_000_000_000;
const LEAST_PROGRESS: u32 = 60;
/// They start so long after cases were first needed anyway.
const MOST_EFFORT_WITH_CASES: u64 = 400_000_000;
/// About a third of a second.
const EFFORT_FOR_HINT: u64 = 150_000_000;
/// From then on, a clue is tried in every way only if that tends to take no more work.
const HASTY_ALLOWANCE: u64 = 20_000;
/// The same before then, for more than one clue alone.
const USUAL_ALLOWANCE: u64 = 700_000;
/// No more is spent on looking for one chain.
const MOST_EFFORT_FOR_CHAIN: u64 = 900_000_000;
/// A survey that takes no more work is made just to look for single moves.
const CHEAP_SURVEY: u64 = 3_000_000;
/// How many values are put to counting before chains are tried, and before cases are.
const FEW_COUNTED: usize = 16;
const MANY_COUNTED: usize = 256;

/// Like deductions that were made at once.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// Where they start in the board's log. Their bookkeeping follows them.
    pub start: usize,
    /// In tenths.
    pub grade: u32,
}

pub struct Solving<'k, 'a> {
    pub repertoire: &'k mut Repertoire<'a>,
    pub board: Board,
    pub rounds: Vec<Round>,
    /// The unknowns that are to be filled in.
    goals: Vec<usize>,
    /// Whether cases are written out, which only a reader needs.
    is_read: bool,
    last_checked: LastChecked,
    lookahead: Option<Lookahead>,
    memory: Memory,
    /// The length of the trail when no single move was last found, and whether the latest supposition was one.
    one_move_checked: Option<usize>,
    has_one_moves: bool,
    /// How often counting is passed over, and how often it will be after its next failure.
    counting_rest: (u32, u32),
    /// A count that was found on this board, and put off for a chain.
    spare_count: Option<Deduction>,
    /// The effort at which cases were first needed.
    first_cases: Option<u64>,
    /// The effort and the volume of the board when it last made some progress.
    advanced: (u64, u32),
}

impl<'k, 'a> Solving<'k, 'a> {
    pub fn new(repertoire: &'k mut Repertoire<'a>, board: Board, goals: Vec<usize>, is_read: bool) -> Self {
        let (last_checked, advanced) =
            (vec![None; repertoire.reasoners.len()], (0, open_volume(repertoire, &board.domains)));
        let (rounds, lookahead, memory, one_move_checked, counting_rest, spare_count) = Default::default();
        Self {
            repertoire,
            board,
            rounds,
            goals,
            is_read,
            last_checked,
            lookahead,
            memory,
            one_move_checked,
            has_one_moves: true,
            counting_rest,
            spare_count,
            first_cases: None,
            advanced,
        }
    }

    /// Makes one more round, or says why there is none. One that needs a technique above `ceiling` is not looked
    /// for, and then the path ends early, as a hint does.
    pub fn advance(&mut self, ceiling: u32) -> Result<Option<Ending>, Halt> {
        if self.board.is_broken {
            return Ok(Some(Ending::Contradiction));
        }
        let is_full = self.goals.iter().all(|&goal| self.board.filled[goal]);
        if is_full && self.has_solution()? {
            return Ok(Some(Ending::Solved));
        }
        self.repertoire.notice_cages(&self.board);
        self.last_checked.resize(self.repertoire.reasoners.len(), None);
        for (technique, _, grade, _) in LADDER {
            check(self.repertoire.stop)?;
            if grade > ceiling {
                return Ok(Some(Ending::Hinted));
            }
            // Where the survey is dear, single moves wait for the one that chains need.
            let is_dear = self.lookahead.as_ref().is_some_and(|lookahead| lookahead.survey_work > CHEAP_SURVEY);
            if technique == Technique::Chain && is_dear {
                self.has_one_moves = true;
                if let found @ [_, ..] = &self.find(Technique::OneMove)?[..] {
                    return self.make(found.to_vec(), 0).map(|()| None);
                }
            }
            let found = self.find(technique)?;
            if !found.is_empty() {
                return self.make(found, grade).map(|()| None);
            }
        }
        let (end, dead_ends) = self.search()?;
        if end == End::Satisfied {
            return Ok(Some(Ending::Ambiguous));
        }
        self.make(vec![cases::by_search(self.repertoire, Vec::new(), dead_ends)], 0).map(|()| None)
    }

    /// The difficulty of the rounds so far, in tenths.
    pub fn difficulty(&self) -> u32 {
        super::summary::difficulty(self.rounds.iter().map(|round| round.grade))
    }

    /// The first goal that the latest round filled in with something that a player writes down.
    pub fn latest_mark(&self) -> Option<usize> {
        let mut filled = self.board.log[self.rounds.last()?.start..].iter().flat_map(|done| &done.filled).copied();
        filled.find(|&unknown| {
            self.goals.contains(&unknown) && self.repertoire.is_mark(unknown, self.board.domains[unknown])
        })
    }

    /// Whether a hint has taken long, and its latest round rules out a digit. The next hint can go on from that.
    pub fn has_enough_for_a_hint(&self) -> bool {
        let latest = self.rounds.last().and_then(|round| self.board.log.get(round.start));
        let is_digit = |loss: &(usize, Mask)| self.repertoire.pieces.unknowns[loss.0].layer == 0;
        self.repertoire.effort.get() > EFFORT_FOR_HINT
            && !self.board.is_broken
            && latest.is_some_and(|latest| self.board.trail[latest.start..].iter().any(is_digit))
    }

    /// Whether any solution agrees with the board.
    pub fn has_solution(&mut self) -> Result<bool, Halt> {
        Ok(self.search()?.0 == End::Satisfied)
    }

    fn search(&mut self) -> Result<(End, u64), Halt> {
        let lookahead = lookahead_of(&mut self.lookahead, self.repertoire)?;
        lookahead.settle(&self.board);
        let found = lookahead.search(self.repertoire, &[], true, u64::MAX);
        if found.0 == End::Stopped { Err(Halt::Stopped) } else { Ok(found) }
    }

    /// The effort from which the path is finished in haste.
    fn deadline(&self) -> u64 {
        let solving_work = self.lookahead.as_ref().map_or(0, |lookahead| lookahead.solving_work);
        let by_cases = self.first_cases.map_or(u64::MAX, |effort| effort + MOST_EFFORT_WITH_CASES);
        MOST_EFFORT
            .saturating_sub(FINISHING * solving_work)
            .min(self.advanced.0 + MOST_EFFORT_IN_VAIN + solving_work)
            .min(by_cases)
    }

    fn is_hasty(&self) -> bool {
        self.repertoire.effort.get() > self.deadline()
    }

    fn find(&mut self, technique: Technique) -> Result<Vec<Deduction>, Halt> {
        let is_hasty = self.is_hasty();
        match technique {
            Technique::OneMove | Technique::Counting | Technique::Chain | Technique::WholeRule if is_hasty => {
                Ok(Vec::new())
            }
            Technique::OneMove => self.one_moves(),
            Technique::Counting => Ok(Vec::from_iter(self.count())),
            Technique::Chain => self.chains(),
            Technique::Cases => {
                let lookahead = lookahead_of(&mut self.lookahead, self.repertoire)?;
                let find = if is_hasty { cases::boldest } else { cases::best };
                self.first_cases.get_or_insert(self.repertoire.effort.get());
                Ok(Vec::from_iter(find(self.repertoire, lookahead, &self.board, &self.goals)?))
            }
            // The few twins of a classic have better-known names.
            Technique::SameDigit if !self.repertoire.has_clues() => Ok(Vec::new()),
            _ if is_hasty => self.directly(technique, HASTY_ALLOWANCE),
            _ => self.directly(technique, if technique > Technique::OneMove { USUAL_ALLOWANCE } else { u64::MAX }),
        }
    }

    fn one_moves(&mut self) -> Result<Vec<Deduction>, Halt> {
        let (repertoire, board) = (&mut *self.repertoire, &self.board);
        // A clue would see these too, through its houses, and take the credit.
        let has_subset = |technique| !repertoire.patterns(technique, board).is_empty();
        if !repertoire.has_clues() || [Technique::HiddenPair, Technique::NakedTriple].into_iter().any(has_subset) {
            return Ok(Vec::new());
        }
        let mut suspects = Vec::new();
        if repertoire.reasoners.iter().any(|reasoner| !reasoner.is_exact && reasoner.technique < Technique::OneMove) {
            let lookahead = lookahead_of(&mut self.lookahead, repertoire)?;
            if self.has_one_moves || lookahead.survey_work <= CHEAP_SURVEY {
                let mut failing = lookahead.leads(repertoire, board)?;
                failing.retain(|lead| lead.fails && lead.supposed.mask.is_power_of_two());
                failing.sort_by_key(|lead| lead.reach);
                suspects.extend(failing.iter().map(|lead| lead.supposed));
            }
        }
        let found = one_move::find(repertoire, board, self.one_move_checked, &suspects)?;
        self.has_one_moves = !found.is_empty();
        self.one_move_checked = if found.is_empty() { Some(board.trail.len()) } else { self.one_move_checked };
        Ok(found)
    }

    /// A count that is better than a chain would be. Where there has been none, it is looked for ever less often.
    fn count(&mut self) -> Option<Deduction> {
        let (rest, next_rest) = self.counting_rest;
        self.spare_count = (rest == 0).then(|| self.repertoire.counts().direct(&self.board, FEW_COUNTED)).flatten();
        let found = self.spare_count.take_if(|found| counts::is_tempting(found, &self.board));
        self.counting_rest = match rest {
            _ if found.is_some() => (0, 0),
            0 => (next_rest, 2 * next_rest + 1),
            _ => (rest - 1, next_rest),
        };
        found
    }

    /// Chains of easy links, or else any count, or else any chains.
    fn chains(&mut self) -> Result<Vec<Deduction>, Halt> {
        lookahead_of(&mut self.lookahead, self.repertoire)?.hunt(self.repertoire, &self.board);
        let deadline = self.deadline().min(self.repertoire.effort.get() + MOST_EFFORT_FOR_CHAIN);
        let (repertoire, board) = (&mut *self.repertoire, &self.board);
        repertoire.reasoners.iter_mut().for_each(|reasoner| reasoner.idle /= 2);
        let lookahead = lookahead_of(&mut self.lookahead, repertoire)?;
        let mut found = Choice::new(repertoire, (lookahead, &mut self.memory), board, deadline)?.near()?;
        let is_open = (0..board.domains.len()).any(|it| board.domains[it] & !lookahead.possible[it] != 0);
        if found.is_empty() && is_open && repertoire.effort.get() < deadline {
            found.extend(self.spare_count.take().or_else(|| repertoire.counts().direct(board, MANY_COUNTED)));
        }
        if found.is_empty() && is_open && repertoire.effort.get() < deadline {
            found = Choice::new(repertoire, (lookahead, &mut self.memory), board, deadline)?.far()?;
        }
        self.has_one_moves |= found.first().is_some_and(|first| first.technique == Technique::OneMove);
        Ok(found)
    }

    /// What patterns and reasoners find with no supposition.
    fn directly(&mut self, technique: Technique, allowance: u64) -> Result<Vec<Deduction>, Halt> {
        let (repertoire, board) = (&mut *self.repertoire, &self.board);
        match technique {
            Technique::SameDigit => repertoire.notice_bonds(board),
            Technique::Shapes => repertoire.notice_shapes(board)?,
            _ => {}
        }
        let mut found = repertoire.patterns(technique, board);
        if technique.is(Manner::OneAtATime) && !found.is_empty() {
            return Ok(found);
        }
        for index in repertoire.reasoners_for(technique) {
            check(repertoire.stop)?;
            let Some(deduction) = repertoire.consult(index, technique, board, &mut self.last_checked, allowance)?
            else {
                continue;
            };
            if deduction.facts.is_empty() {
                return Ok(vec![deduction]);
            }
            // A clue whose digits another is about to change will have more to say afterwards.
            let is_read = |fact: &Fact| {
                repertoire.is_number[fact.unknown] && repertoire.reasoners[index].scope.contains(&fact.unknown)
            };
            let is_stale = found.iter().flat_map(|other| &other.facts).any(is_read);
            if !is_stale
                && found.first().is_none_or(|first| repertoire.statement(first) == repertoire.statement(&deduction))
            {
                found.push(repertoire.earliest_facts(deduction, board));
            }
            if technique.is(Manner::OneAtATime) {
                break;
            }
        }
        Ok(found)
    }

    fn make(&mut self, found: Vec<Deduction>, least: u32) -> Result<(), Halt> {
        let grade = |found: &Deduction| match &found.basis {
            Basis::Chain(chain) if found.technique != Technique::OneMove => {
                chain.links.iter().map(own_grade).fold(chain_grade(chain.length()), u32::max)
            }
            Basis::Search(dead_ends) => cases_grade(*dead_ends),
            _ => own_grade(found),
        };
        let grade = found.iter().map(grade).fold(least, u32::max);
        let round = Round { start: self.board.log.len(), grade };
        for (index, mut deduction) in found.into_iter().enumerate() {
            if index > 0 && self.board.clashes_with(&deduction) {
                continue;
            }
            if let (Some(lookahead), true) = (&mut self.lookahead, self.is_read) {
                deduction = cases::written_out(self.repertoire, lookahead, &self.board, deduction)?;
            }
            self.board.apply(deduction);
        }
        self.repertoire.tidy(&mut self.board);
        self.rounds.push(round);
        let [left, all] = [&self.board.domains, &self.repertoire.full].map(|it| open_volume(self.repertoire, it));
        if !self.is_hasty() && left + all / LEAST_PROGRESS <= self.advanced.1 {
            self.advanced = (self.repertoire.effort.get(), left);
        }
        Ok(())
    }
}

/// The volume of the digits, and of the yeses and noes. Other numbers can shrink for long and lead nowhere.
fn open_volume(repertoire: &Repertoire, domains: &[Mask]) -> u32 {
    let counts = |unknown: &usize| !repertoire.is_number[*unknown] || repertoire.pieces.unknowns[*unknown].layer == 0;
    (0..domains.len()).filter(counts).map(|unknown| volume(&[domains[unknown]])).sum()
}

/// That of its technique, or more for a long argument.
fn own_grade(deduction: &Deduction) -> u32 {
    deduction.technique.grade() + if let Basis::Argument(argument) = &deduction.basis { argument.surcharge } else { 0 }
}

fn lookahead_of<'s>(lookahead: &'s mut Option<Lookahead>, repertoire: &Repertoire) -> Result<&'s mut Lookahead, Halt> {
    Ok(match lookahead {
        Some(lookahead) => lookahead,
        None => lookahead.insert(Lookahead::new(repertoire)?),
    })
}
