//! The techniques of one puzzle, ready to be tried on any board.

use super::Technique;
use super::board::{Basis, Board, Deduction};
use super::counts::Counts;
use super::houses::{Houses, pattern};
use super::kinship::Kinship;
use super::ledger::Ledger;
use super::local_solver::volume;
use super::paths::Paths;
use super::quotas::Quotas;
use super::reasoner::{Care, Reasoner};
use super::shapes::{FEW_SHAPES, Shapes};
use super::tallies::Tallies;
use super::technique::by_reasoner_or_search;
use super::ties::Ties;
use super::wings::Wings;
use super::{areas, clues, groups, passages, tallies};
use crate::Stop;
use crate::fact::{self, Fact, YES};
use ninefold_engine::Mask;
use ninefold_lang::{Form, Halt, LayerKind, Pieces, Place, Total};
use rustc_hash::FxHashMap;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

/// A clue about at most so many yeses and noes is a simple one, however many are open.
const MOST_SIMPLE_FLAGS: usize = 6;
/// A rule on a whole layer is tried in every way once no more of its yeses and noes, or of all its unknowns, are open.
const MOST_OPEN_FLAGS: usize = 12;
const MOST_OPEN: usize = 30;
/// With more open edges between regions, a clue is left to the regions' shapes.
const MOST_OPEN_BORDERS: usize = 16;
/// Nobody tries every way to meet two clues, or a clue and a house, whose candidates have more [`volume`] than this.
const LARGEST_PAIR: u32 = 8 * 44;
const LARGEST_WITH_HOUSE: u32 = 8 * 60;
/// The work allowed to make the steps of a path easier to read.
const MOST_POLISHING: u64 = 200_000_000;

pub struct Repertoire<'a> {
    pub pieces: &'a Pieces<'a>,
    pub stop: Stop<'a>,
    /// Whether to leave out work that only polishes a step.
    pub hurry: Stop<'a>,
    /// Each unknown's domain before anything is known.
    pub full: Vec<Mask>,
    pub is_number: Rc<[bool]>,
    pub reasoners: Vec<Reasoner>,
    /// For each unknown, the reasoners that read it.
    pub readers: Vec<Vec<usize>>,
    /// For each piece, the totals that follow from it.
    pub totals: Vec<Vec<Total>>,
    /// The work spent on finding steps, and on making them easier to read, in the engine's units.
    pub effort: Cell<u64>,
    pub polishing: Cell<u64>,
    /// The work that has gone into the proofs that steps show.
    pub proving: Cell<u64>,
    /// What is left of that for the links of chains.
    pub left_for_links: Cell<u64>,
    pub kinship: Kinship,
    tallies: Tallies,
    ledger: OnceCell<Ledger>,
    houses: Houses,
    paths: Paths,
    ties: Ties,
    pub quotas: Quotas,
    pub shapes: Shapes,
    /// For each technique, the reasoners that may use it.
    by_technique: FxHashMap<Technique, Vec<usize>>,
    /// The reasoners of the area sums whose areas are not closed yet.
    open_areas: Vec<usize>,
}

/// For each reasoner, the length of a board's trail when it last had nothing to add, if it has looked at all.
pub type LastChecked = Vec<Option<usize>>;

impl<'a> Repertoire<'a> {
    pub fn new(pieces: &'a Pieces<'a>, stop: Stop<'a>) -> Result<Self, Halt> {
        let full = fact::full_domains(pieces);
        let is_number: Rc<[bool]> = (0..full.len()).map(|unknown| fact::is_number(pieces, unknown)).collect();
        let houses = Houses::new(pieces, &full);
        let mut skipped: Vec<bool> = pieces.list.iter().map(|piece| matches!(piece.form, Form::Holds(_))).collect();
        houses.list.iter().for_each(|house| skipped[house.piece] = true);
        let (totals, ties, tallies) = (pieces.totals(), Ties::new(pieces)?, Tallies::new(pieces, &houses));
        let quotas = Quotas::new(pieces, &houses, &totals, &tallies);
        ties.pieces().chain(quotas.pieces()).for_each(|piece| skipped[piece] = true);
        let found = groups::reasoners(pieces, &houses, &totals, &skipped);
        let (reasoners, by_technique, open_areas, effort, polishing, ledger) = Default::default();
        let (readers, kinship, shapes) = (vec![Vec::new(); full.len()], Kinship::new(pieces), Shapes::default());
        let (hurry, paths) = (stop, Paths::new(pieces));
        let mut repertoire = Self {
            pieces,
            stop,
            hurry,
            full,
            is_number,
            reasoners,
            readers,
            totals,
            effort,
            proving: Cell::new(0),
            left_for_links: Cell::new(clues::WORK_OF_ALL_LINKS),
            polishing,
            kinship,
            tallies,
            ledger,
            houses,
            paths,
            ties,
            quotas,
            shapes,
            by_technique,
            open_areas,
        };
        found.into_iter().for_each(|reasoner| repertoire.add(reasoner));
        let passages = passages::reasoners(pieces, &repertoire.houses, &repertoire.paths);
        passages.into_iter().for_each(|reasoner| repertoire.add(reasoner));
        repertoire.open_areas = repertoire.reasoners_for(Technique::AreaSum);
        Ok(repertoire)
    }

    fn add(&mut self, reasoner: Reasoner) {
        let may_be_simple =
            matches!(reasoner.technique, Technique::Clue | Technique::Combinations) && reasoner.is_exact;
        for technique in std::iter::once(reasoner.technique).chain(may_be_simple.then_some(Technique::SimpleClue)) {
            self.by_technique.entry(technique).or_default().push(self.reasoners.len());
        }
        reasoner.scope.iter().for_each(|&unknown| self.readers[unknown].push(self.reasoners.len()));
        self.reasoners.push(reasoner);
    }

    pub fn charge(&self, work: u64) {
        self.effort.update(|effort| effort + work);
    }

    /// Whether steps are now told as they were found.
    pub fn is_done_polishing(&self) -> bool {
        (self.hurry)() || self.polishing.get() > MOST_POLISHING
    }

    pub fn counts(&self) -> Counts<'_> {
        let ledger = self.ledger.get_or_init(|| Ledger::new(self.pieces, &self.houses, &self.totals));
        Counts { pieces: self.pieces, ledger, effort: &self.effort }
    }

    /// Whether there is anything but full houses.
    pub fn has_clues(&self) -> bool {
        !self.reasoners.is_empty() || self.houses.list.iter().any(|house| house.needs == 0)
    }

    /// Reads the bonds between cells off the clues. All later boards must know as much as this one.
    pub fn notice_bonds(&mut self, board: &Board) {
        self.charge(50 * self.reasoners.len() as u64);
        self.kinship.survey(&self.houses, &mut self.reasoners, board, self.stop);
    }

    /// Adds reasoners for the areas that the board has closed. All later boards must know as much.
    pub fn notice_cages(&mut self, board: &Board) {
        for index in std::mem::take(&mut self.open_areas) {
            match areas::as_cage(self.pieces, &self.houses, &self.reasoners[index], board) {
                Some(cages) => cages.into_iter().for_each(|cage| self.add(cage)),
                None => self.open_areas.push(index),
            }
        }
    }

    /// Cuts a deduction by a wide clue down to what it shows first, since the rest often rests on that.
    pub fn earliest_facts(&self, mut deduction: Deduction, board: &Board) -> Deduction {
        if !matches!(deduction.basis, Basis::Reasoner(index) if !self.reasoners[index].is_exact) {
            return deduction;
        }
        let area = areas::among(self.pieces, &deduction.pieces).next();
        let rank = |fact: &Fact| match (deduction.technique, area) {
            _ if self.is_number[fact.unknown] => 3,
            (Technique::AreasApart, _) => u8::from(!areas::lies_between(self.pieces, &deduction, &board.domains, fact)),
            (_, Some(area)) => u8::from(areas::membership(area, fact) != Some(true)),
            _ if fact.mask & YES == 0 => 2,
            _ => u8::from(matches!(self.pieces.unknowns[fact.unknown].place, Place::Edge(..))),
        };
        let first = deduction.facts.iter().map(rank).min();
        deduction.facts = deduction.facts.iter().copied().filter(|fact| Some(rank(fact)) == first).collect();
        deduction
    }

    pub fn empty_board(&self) -> Board {
        let is_digit = |unknown: usize| matches!(fact::kind(self.pieces, unknown), LayerKind::Digits { .. });
        let awaits_step = (0..self.full.len()).map(|it| is_digit(it) || !self.houses.of[it].is_empty());
        let mut board = Board::new(self.full.clone(), awaits_step.collect());
        board.filled =
            (0..self.full.len()).map(|it| fact::is_void(self.pieces, it) || self.pieces.is_tally(it)).collect();
        board
    }

    /// Whether a player would write the unknown down once it has this value. That a path stays away, or that an
    /// item is not chosen, goes unwritten.
    pub fn is_mark(&self, unknown: usize, value: Mask) -> bool {
        let kind = fact::kind(self.pieces, unknown);
        value == YES || !matches!(kind, LayerKind::Path { .. } | LayerKind::Loop { .. } | LayerKind::Chosen { .. })
    }

    /// Does the bookkeeping for all that has been filled in or struck out.
    pub fn tidy(&self, board: &mut Board) {
        while (!board.untidy.is_empty() || board.tidied < board.trail.len()) && !board.is_broken {
            for unknown in std::mem::take(&mut board.untidy) {
                self.houses.strike(board, unknown);
                self.quotas.strike(board, unknown);
                self.paths.tidy(board, unknown);
                tallies::count(self.pieces, board, unknown);
            }
            while let Some(&(unknown, _)) = board.trail.get(board.tidied) {
                board.tidied += 1;
                self.ties.tidy(board, unknown);
                tallies::strike(self.pieces, board, unknown);
            }
        }
    }

    /// Whether no bookkeeping can be due.
    pub fn is_tidy(&self, board: &Board) -> bool {
        let may_follow = |loss: &(usize, Mask)| self.ties.binds(loss.0) || self.pieces.is_tally(loss.0);
        board.untidy.is_empty() && !board.trail[board.tidied..].iter().any(may_follow)
    }

    /// Lists the shapes of the regions. All later boards must know as much as this one.
    pub fn notice_shapes(&mut self, board: &Board) -> Result<(), Halt> {
        self.shapes.survey(self.pieces, board, self.stop).map(|work| self.charge(work))
    }

    /// A house, a path or a region that has no way left, as far as that is seen at a glance.
    pub fn dead_end(&self, board: &Board) -> Option<Deduction> {
        let found = [Technique::HiddenSingle, Technique::OnlyExits, Technique::OnlyPlace].into_iter();
        found.flat_map(|technique| self.patterns(technique, board)).find(|it| it.facts.is_empty()).or_else(|| {
            self.charge(self.shapes.work() / 4);
            self.shapes.deduce(Technique::Shapes, 0, board)
        })
    }

    /// What a technique finds that needs no reasoner. Deductions that come together are alike.
    pub fn patterns(&self, technique: Technique, board: &Board) -> Vec<Deduction> {
        let (houses, wings) = (&self.houses, Wings { houses: &self.houses, board });
        let one = match technique {
            Technique::Given | Technique::Direct => return self.stated(technique, board),
            Technique::HiddenSingle => return houses.hidden_singles(board),
            Technique::NakedSingle => return houses.naked_singles(board),
            Technique::OnlyExits => return self.paths.only_exits(board),
            Technique::DeadEnd => return self.paths.dead_ends(board),
            Technique::OnlyPlace => {
                self.charge(self.quotas.work());
                return self.quotas.only_places(board);
            }
            Technique::Pointing => houses.pointing(board).or_else(|| {
                self.charge(3 * self.quotas.work());
                self.quotas.pointing(board)
            }),
            Technique::Shapes | Technique::WholeRule => {
                self.charge(self.shapes.work());
                let most = if technique == Technique::Shapes { FEW_SHAPES } else { usize::MAX - 1 };
                self.shapes.deduce(technique, most, board)
            }
            Technique::NakedPair => houses.naked_subset(board, technique, 2),
            Technique::NakedTriple => houses.naked_subset(board, technique, 3),
            Technique::NakedQuad => houses.naked_subset(board, technique, 4),
            Technique::HiddenPair => houses.hidden_subset(board, technique, 2),
            Technique::HiddenTriple => houses.hidden_subset(board, technique, 3),
            Technique::HiddenQuad => houses.hidden_subset(board, technique, 4),
            Technique::XWing => houses.fish(board, technique, 2),
            Technique::Swordfish => houses.fish(board, technique, 3),
            Technique::Jellyfish => houses.fish(board, technique, 4),
            Technique::Tally => {
                self.charge(
                    10 * self.pieces.tallies.iter().map(|it| it.cells.len() * it.counts.len()).sum::<usize>() as u64,
                );
                return self.tallies.deduce(self.pieces, houses, board);
            }
            Technique::DigitsInUse => tallies::crowding(self.pieces, &self.totals, board),
            Technique::SameDigit | Technique::Classes => {
                self.charge(if technique == Technique::SameDigit { 1000 } else { 200 } * houses.seers().len() as u64);
                self.kinship.deduce(technique, houses, board)
            }
            Technique::Skyscraper | Technique::Kite | Technique::TurbotFish => wings.two_links(technique),
            Technique::XyWing | Technique::XyzWing => wings.wing(technique),
            Technique::WWing => wings.w_wing(),
            Technique::Colouring => wings.colouring(),
            by_reasoner_or_search!() => None,
        };
        one.into_iter().collect()
    }

    /// What the clues of one statement say outright.
    fn stated(&self, technique: Technique, board: &Board) -> Vec<Deduction> {
        let stated = self.pieces.list.iter().enumerate().filter_map(|(index, piece)| {
            let Form::Holds(mask) = piece.form else { return None };
            let fact = Fact::new(piece.scope[0], mask);
            let is_given = self.is_number[fact.unknown] && mask.is_power_of_two();
            let is_news = !board.holds(fact) || is_given && !board.filled[fact.unknown];
            (is_news && is_given == (technique == Technique::Given))
                .then(|| pattern(technique, vec![index], vec![fact], Vec::new(), Vec::new(), 0))
        });
        let ends = self.paths.ends().filter(|end| technique == Technique::Direct && !board.holds(end.facts[0]));
        let mut found: Vec<Deduction> = ends.chain(stated).collect();
        if let Some(clash) = found.iter().find(|deduction| board.clashes_with(deduction)) {
            let known = board.facts([clash.facts[0].unknown]);
            return vec![pattern(technique, clash.pieces.clone(), Vec::new(), known, Vec::new(), 0)];
        }
        let first = found.first().map(|first| self.statement(first));
        found.retain(|other| technique == Technique::Given || Some(self.statement(other)) == first);
        found
    }

    /// Whether the reasoner with this index looks at numbers.
    pub fn reads_numbers(&self, index: usize) -> bool {
        self.reasoners[index].scope.iter().any(|&unknown| self.is_number[unknown])
    }

    /// The statement behind a deduction, by which like ones are told.
    pub fn statement(&self, deduction: &Deduction) -> Option<ninefold_syntax::Span> {
        deduction.pieces.first().and_then(|&piece| self.pieces.list[piece].origin).map(|origin| origin.1)
    }

    /// The reasoners that may use a technique.
    pub fn reasoners_for(&self, technique: Technique) -> Vec<usize> {
        self.by_technique.get(&technique).cloned().unwrap_or_default()
    }

    /// What a reasoner deduces on the real board, if that would count as this technique and it has something new to look at.
    pub fn consult(
        &mut self,
        index: usize,
        technique: Technique,
        board: &Board,
        last_checked: &mut LastChecked,
        allowance: u64,
    ) -> Result<Option<Deduction>, Halt> {
        let reasoner = &self.reasoners[index];
        if last_checked[index].is_some_and(|since| !board.has_changed(&reasoner.scope, since)) {
            return Ok(None);
        }
        let open = reasoner.scope.iter().filter(|&&unknown| board.is_open(unknown)).count();
        let is_simple = reasoner.is_exact
            && match reasoner.technique {
                Technique::Combinations => open <= 1,
                Technique::Clue => open <= 2 || reasoner.scope.len() <= MOST_SIMPLE_FLAGS && !self.reads_numbers(index),
                _ => false,
            };
        if is_simple != (technique == Technique::SimpleClue) {
            return Ok(None);
        }
        if !self.applies(index, board) {
            return Ok(None);
        }
        self.with_reasoner(index, |reasoner| {
            let own = reasoner.own(&board.domains);
            reasoner.solver().settle(&own);
        })?;
        let found = self.ask(index, technique, board, allowance)?;
        if found.is_none() {
            last_checked[index] = Some(board.trail.len());
        }
        Ok(found)
    }

    /// Whether a reasoner's conditions hold, and its candidates are few enough.
    fn applies(&self, index: usize, board: &Board) -> bool {
        let reasoner = &self.reasoners[index];
        let size = || reasoner.scope.iter().map(|&unknown| volume(&[board.domains[unknown]])).sum::<u32>();
        let is_border = |it: &&usize| matches!(fact::kind(self.pieces, **it), LayerKind::Regions { .. });
        let open_borders = || reasoner.scope.iter().filter(is_border).filter(|&&it| board.is_open(it)).count();
        reasoner.conditions.iter().all(|&condition| board.holds(condition))
            && (!reasoner.is_exact || reasoner.scope.len() <= MOST_OPEN_BORDERS || open_borders() <= MOST_OPEN_BORDERS)
            && match reasoner.technique {
                Technique::TwoClues => size() <= LARGEST_PAIR,
                Technique::ClueAndHouse => size() <= LARGEST_WITH_HOUSE,
                _ => true,
            }
    }

    fn with_reasoner<T>(&mut self, index: usize, task: impl FnOnce(&mut Reasoner) -> T) -> Result<T, Halt> {
        let reasoner = &mut self.reasoners[index];
        let before = reasoner.spent();
        reasoner.prepare(self.pieces, &self.totals)?;
        let result = task(reasoner);
        self.effort.update(|effort| effort + reasoner.spent() - before + 30);
        Ok(result)
    }

    /// What a reasoner deduces. It tries every value if it is small enough, and that tends to be within the allowance.
    pub fn ask(
        &mut self,
        index: usize,
        technique: Technique,
        board: &Board,
        allowance: u64,
    ) -> Result<Option<Deduction>, Halt> {
        if !self.applies(index, board) {
            return Ok(None);
        }
        let (reasoner, stop) = (&self.reasoners[index], self.stop);
        let open = || reasoner.scope.iter().filter(|&&unknown| board.is_open(unknown));
        let is_flag = |unknown: &&usize| !self.is_number[**unknown];
        let has_shrunk = || {
            open().count() <= MOST_OPEN
                || reasoner.scope.iter().any(|it| is_flag(&it)) && open().filter(is_flag).count() <= MOST_OPEN_FLAGS
        };
        let searches = reasoner.is_exact || technique == Technique::WholeRule && has_shrunk();
        let allowance = (searches && !reasoner.is_propagated).then_some(allowance);
        self.with_reasoner(index, |reasoner| {
            reasoner.deduce(&board.domains, allowance, stop).map(|facts| reasoner.deduction(index, technique, facts))
        })
    }

    /// Whether a reasoner sees that its clues cannot be met.
    pub fn is_refuted(&mut self, index: usize, board: &Board, allowance: u64) -> Result<bool, Halt> {
        let (stop, applies) = (self.stop, self.applies(index, board));
        self.with_reasoner(index, |reasoner| {
            let searches = reasoner.is_exact && !reasoner.is_propagated && reasoner.solver().is_cheap(allowance);
            let own = reasoner.own(&board.domains);
            applies && reasoner.solver().refutes(&own, searches, stop)
        })
    }

    /// The facts of the board, as it was before a deduction, on which the deduction rests.
    pub fn premises(&mut self, deduction: &Deduction, board: &Board, care: Care) -> Vec<Fact> {
        match &deduction.basis {
            Basis::Supposed => Vec::new(),
            Basis::Routine(premises) | Basis::Pattern { premises, .. } => premises.clone(),
            Basis::Emptied(unknown) => vec![Fact::new(*unknown, 0)],
            Basis::Argument(argument) => argument.premises.clone(),
            Basis::Chain(chain) => chain.premises.clone(),
            Basis::Search(_) => board.facts(0..board.domains.len()),
            &Basis::Reasoner(index) => {
                let premises = self.with_reasoner(index, |reasoner| reasoner.premises(board, &deduction.facts, care));
                premises.expect("a reasoner that has deduced something is prepared")
            }
        }
    }
}
