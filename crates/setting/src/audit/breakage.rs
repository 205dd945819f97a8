//! Why a puzzle has no solution, in the setter's words.

use super::{Auditor, Repair};
use crate::amend::{Extent, Part};
use crate::citation::{is_house, line_of};
use crate::conflict::Trials;
use crate::{Citation, Conflict, Ending, Fault, Request, Step, explain, sorted};
use ninefold_lang::{Halt, Pieces};

/// A proof with no more clues and houses than this is narrowed down at once, since that takes no time.
const SMALL_CORE: usize = 12;
/// With more than this, nearly every step leads to the contradiction, and it is slow to find the few that do not.
const LOCAL_CORE: usize = 24;

/// What is known of a puzzle with no solution.
#[derive(Clone, Debug, Default)]
pub struct Breakage {
    /// The clues of which one, changed or dropped, mends it. The likeliest comes first.
    pub repairs: Vec<Repair>,
    /// How many clues had changes that were still not judged when the work for repairs ran out.
    pub undecided: usize,
    /// The steps that lead a person to a contradiction.
    pub steps: Vec<Step>,
    /// Clues that cannot all hold.
    pub conflict: Conflict,
}

impl Auditor<'_> {
    /// Fills in `found`, the quickest things first. A stop is an error, and leaves the rest out.
    pub(super) fn examine(&self, found: &mut Breakage, report: &mut dyn FnMut(&Breakage)) -> Result<(), Fault> {
        let (stop, proof_work) = (self.tester.stop, self.tester.spent());
        let pieces = Pieces::new(self.program, true, Some(stop))?;
        let trials = Trials { pieces: &pieces, facts: &[], stop };
        let core = trials.first_core()?;
        let conflict = |found: &mut Breakage| {
            let Conflict { parts, minimal } = trials.conflict(core.as_deref())?;
            found.conflict = Conflict { parts: self.in_setters_words(&pieces, parts), minimal };
            if minimal { Ok(()) } else { Err(Fault::from(Halt::Stopped)) }
        };
        let core_size = core.as_ref().map_or(usize::MAX, |core| trials.parts(core).len());
        if core_size <= SMALL_CORE {
            conflict(found)?;
            report(found);
        }
        self.repair(&self.suspects(&pieces, core.as_deref()), proof_work, &mut |repairs, undecided| {
            (found.repairs, found.undecided) = (repairs, undecided);
            report(found);
        })?;
        let path = explain(self.program, Request { is_direct: core_size <= LOCAL_CORE, ..Request::default() }, stop)?;
        match path.ending {
            Ending::Contradiction => found.steps = path.steps,
            Ending::Stopped => return Err(Halt::Stopped.into()),
            _ => return Err(Fault::Internal("a puzzle with no solution led to no contradiction".into())),
        }
        if !found.conflict.minimal {
            report(found);
            conflict(found)?;
        }
        Ok(())
    }

    /// The parts that a change could mend, with those first that the proof uses. Rows, columns and boxes stay.
    fn suspects(&self, pieces: &Pieces, core: Option<&[usize]>) -> Vec<&Part> {
        let clue_of = |piece: usize| pieces.list[piece].origin.map(|origin| origin.0);
        let is_line = |&piece: &usize| is_house(pieces, piece) && line_of(pieces, &pieces.list[piece].scope).is_some();
        let of_lines = sorted((0..pieces.list.len()).filter(is_line).filter_map(clue_of));
        let is_used = |part: &Part| {
            let is_its = |&piece: &usize| {
                let cells = &pieces.subjects[pieces.list[piece].subject].cells;
                let meets = cells.is_empty() || part.cells.iter().any(|cell| cells.contains(cell));
                clue_of(piece) == Some(part.clue) && (part.extent == Extent::Clue || meets)
            };
            core.is_none_or(|core| core.iter().any(is_its))
        };
        let may_change = |part: &&Part| !(part.cells.is_empty() && of_lines.contains(&part.clue));
        let (mut used, unused): (Vec<&Part>, Vec<&Part>) =
            self.parts.iter().filter(may_change).partition(|it| is_used(it));
        // A clue may also act through a layer, a value or another rule.
        used.extend(unused.into_iter().filter(|part| !self.compiled.only_requires[part.clue]));
        used
    }

    /// Names each citation after the part that the setter wrote, and not after the rules that it calls in turn. Those
    /// of one part become one.
    fn in_setters_words(&self, pieces: &Pieces, citations: Vec<Citation>) -> Vec<Citation> {
        let mut worded: Vec<(Option<&Part>, Citation)> = Vec::new();
        for mut cited in citations {
            let own = || self.parts.iter().filter(|part| Some(part.clue) == cited.clue && !cited.is_line);
            let subject = sorted(pieces.subjects[pieces.list[cited.pieces[0]].subject].cells.iter().copied());
            let part = own().find(|part| match part.extent {
                Extent::Clue => !part.cells.is_empty(),
                Extent::Compound => false,
                _ => part.sorted_cells() == subject,
            });
            (cited.label, cited.name) = match (part, own().next_back()) {
                (Some(part), _) => (part.label.clone(), part.name.clone()),
                (None, Some(whole)) => (whole.name.clone(), String::new()),
                (None, None) => (cited.label.clone(), cited.label.clone()),
            };
            let is_same = |other: &Part| part.is_some_and(|part| std::ptr::eq(part, other));
            match worded.iter_mut().find(|earlier| earlier.0.is_some_and(is_same)) {
                Some((_, earlier)) => {
                    earlier.forbids += &format!(", or {}", cited.forbids);
                    earlier.cells = sorted(earlier.cells.iter().copied().chain(cited.cells));
                    earlier.pieces.extend(cited.pieces);
                }
                None => worded.push((part, cited)),
            }
        }
        worded.into_iter().map(|entry| entry.1).collect()
    }
}
