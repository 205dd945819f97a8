//! The state of one inference: which guesses the text allows, and whether the stored solution does.

use super::genres::Genre;
use super::guess::{Guess, Lead};
use super::places::cell_under;
use super::prose::Prose;
use crate::drawing::{Colour, Hue, Label, Mark, Point, Shape};
use crate::grid::{Frame, Square};
use crate::puzzle::{Clue, Puzzle, text_with_only};
use crate::reading::Referee;

/// How often the referee may be asked about one puzzle.
const MOST_TRIALS: u32 = 300;
/// How many mentions of a kind are paired with how many groups of marks. Any others stay unread.
const MOST_LEADS: usize = 12;
const MOST_GROUPS: usize = 40;
/// How many cells must bear out a guess from looks alone, when the text has rules that may be about them.
const CONVINCING: usize = 7;
/// Rules that look at other clues, and the clues that they look at.
const READERS: [&str; 3] = ["all_white_dots_given", "all_black_dots_given", "all_xv_given"];
const READ: [&str; 3] = ["white_dot", "black_dot", "xv"];
/// Rules that say nothing without regions.
const OF_REGIONS: [&str; 3] = ["disjoint_groups", "region_sum_line", "equal_sums"];

/// What becomes of a mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Unread,
    /// It is a clue, which the library draws in its place.
    Replaced,
    /// It is a clue, and stays as it was drawn.
    Kept,
}

pub struct Inference<'a> {
    pub puzzle: &'a mut Puzzle,
    pub grid: Frame,
    /// Guesses refer to these by position.
    pub marks: &'a [Mark],
    pub prose: &'a Prose,
    pub referee: Referee<'a>,
    /// Whether there is a solution, and a referee to hold guesses against it.
    pub can_test: bool,
    pub trials_left: u32,
    /// Whether every mark stays as it was drawn.
    pub keeps_drawing: bool,
    /// For each mark.
    pub roles: Vec<Role>,
    /// For each mention, whether a clue came of it.
    pub met: Vec<bool>,
    /// What the stored solution refuted, with its marks.
    pub refuted: Vec<(String, Vec<usize>)>,
}

impl<'a> Inference<'a> {
    pub fn new(puzzle: &'a mut Puzzle, marks: &'a [Mark], prose: &'a Prose, referee: Referee<'a>) -> Self {
        // A solution that checks only a few cells refutes too little.
        let is_known =
            4 * puzzle.solution.iter().flatten().count() > 3 * puzzle.solution.len().saturating_sub(puzzle.holes.len());
        Inference {
            grid: puzzle.grid,
            can_test: is_known && referee.is_some(),
            trials_left: MOST_TRIALS,
            keeps_drawing: false,
            roles: vec![Role::Unread; marks.len()],
            met: vec![false; prose.mentions.len()],
            refuted: Vec::new(),
            puzzle,
            marks,
            prose,
            referee,
        }
    }

    /// The marks of one form, with their positions.
    pub fn all<T: 'a>(&self, pick: fn(&Mark) -> Option<&T>) -> impl Iterator<Item = (usize, &'a T)> + use<'a, T> {
        self.marks.iter().enumerate().filter_map(move |(id, mark)| Some((id, pick(mark)?)))
    }

    /// Those of them that are not yet part of a clue.
    pub fn unread<T: 'a>(&self, pick: fn(&Mark) -> Option<&T>) -> impl Iterator<Item = (usize, &'a T)> {
        self.all(pick).filter(|(id, _)| self.roles[*id] == Role::Unread)
    }

    /// The unread labels within this distance of a point.
    pub fn labels_near(&self, point: Point, distance: f64) -> Vec<(usize, &'a Label)> {
        self.unread(Mark::label).filter(|(_, label)| label.at.distance(point) < distance).collect()
    }

    /// The shapes of about a cell's size in the middle of cells.
    pub fn in_cells(&self, is_wanted: impl Fn(&Shape) -> bool) -> Vec<(usize, Square, &'a Shape)> {
        let fits = |shape: &Shape| {
            shape.side().is_some_and(|side| (0.3..0.97).contains(&side) || (shape.is_round() && side == 1.0))
        };
        let shapes = self.all(Mark::shape).filter(|(_, shape)| is_wanted(shape) && fits(shape));
        shapes.filter_map(|(id, shape)| Some((id, cell_under(self.grid, shape.centre)?, shape))).collect()
    }

    /// Whether the puzzle has this clue, drawn or not.
    pub fn has(&self, clue: &Clue) -> bool {
        self.puzzle.clues.iter().any(|known| known.clone().undrawn() == clue.clone().undrawn())
    }

    /// The mentions of these kinds that are worth trying, the sure ones first.
    pub fn leads(&self, genres: &[Genre]) -> Vec<Lead<'a>> {
        let mentions = self.prose.mentions.iter().enumerate().filter(|(_, mention)| genres.contains(&mention.genre));
        let usable = mentions.filter(|(_, mention)| self.can_test || self.prose.is_safe(mention));
        let usable = usable.filter(|(_, mention)| !mention.is_narrowed());
        let mut leads: Vec<_> = usable.map(|mention| Lead { genre: mention.1.genre, mention: Some(mention) }).collect();
        leads.sort_by_key(|lead| !lead.is_sure());
        leads.truncate(MOST_LEADS);
        leads
    }

    /// Notes whether clues came of all that the text says of these genres.
    pub fn set_met(&mut self, genres: &[Genre], is_met: bool) {
        self.leads(genres).iter().filter_map(|lead| lead.mention).for_each(|(mention, _)| self.met[mention] = is_met);
    }

    /// Tries a guess for each mention of its kind.
    pub fn try_if_stated(&mut self, genre: Genre, guess: &Guess) {
        self.leads(&[genre]).into_iter().for_each(|lead| _ = self.try_guess(lead, guess.clone()));
    }

    /// Tries a rule for each of its mentions, or else for its looks.
    pub fn try_leads(&mut self, genre: Genre, guess: impl Fn(&Self, Lead) -> Guess) {
        let leads = self.leads(&[genre]);
        for lead in if leads.is_empty() { vec![Lead::from_looks(genre)] } else { leads } {
            self.try_guess(lead, guess(self, lead));
        }
    }

    /// Pairs groups of like marks with mentions of these kinds, by the colours that the mentions name.
    /// `usual` is what a group's look most often means.
    pub fn try_groups<G>(
        &mut self,
        groups: &[(Colour, G)],
        genres: &[Genre],
        usual: impl Fn(Colour) -> Option<Genre>,
        guess: impl Fn(&Self, Lead, Colour, &G) -> Option<Guess>,
    ) {
        let (leads, groups) = (self.leads(genres), &groups[..groups.len().min(MOST_GROUPS)]);
        let rank = |name: &str, colour: Colour| colour.names().iter().position(|other| *other == name);
        let best = |name: &str| groups.iter().filter_map(|(colour, _)| rank(name, *colour)).min();
        let names = |lead: &Lead, colour| {
            lead.colours().iter().any(|name| rank(name, colour).is_some_and(|rank| Some(rank) == best(name)))
        };
        for (colour, group) in groups {
            let usual = usual(*colour);
            let named: Vec<_> = leads.iter().copied().filter(|lead| names(lead, *colour)).collect();
            let is_loose = |lead: &Lead| match lead.colours() {
                colours if colours.is_empty() => self.can_test || groups.len() == 1 || usual == Some(lead.genre),
                colours => {
                    self.can_test && colours.iter().any(|name| best(name).is_none() || rank(name, *colour).is_some())
                }
            };
            let mut loose: Vec<_> = leads.iter().copied().filter(is_loose).collect();
            loose.sort_by_key(|lead| usual != Some(lead.genre));
            loose.extend(usual.filter(|genre| loose.iter().all(|lead| lead.genre != *genre)).map(Lead::from_looks));

            let guesses = |leads: Vec<Lead<'a>>| -> Vec<_> {
                let usable = leads.into_iter().filter(|lead| self.can_test || lead.mention.is_some());
                usable.filter_map(|lead| Some((lead, guess(self, lead, *colour, group)?))).collect()
            };
            let named = guesses(named);
            // Marks may follow several rules at once, but only where the text leaves no doubt which marks it means.
            let takes_all = !named.is_empty() || groups.len() == 1;
            let guesses = if named.is_empty() { guesses(loose) } else { named };
            if !self.can_test && guesses.iter().any(|(lead, _)| lead.genre != guesses[0].0.genre) {
                continue;
            }
            let mut is_read = false;
            for (lead, guess) in guesses {
                if !is_read || (takes_all && lead.is_sure()) {
                    is_read |= self.try_guess(lead, guess);
                }
            }
        }
    }

    /// Takes the guess if the lead is good enough and nothing refutes it.
    pub fn try_guess(&mut self, lead: Lead, mut guess: Guess) -> bool {
        if self.prose.keeps_secret(lead.genre, &lead.colours()) {
            return false;
        }
        if lead.mention.is_none() {
            let mut cells = 0;
            let likeliest = guess.parts.iter_mut().filter_map(|ways| ways.first_mut());
            likeliest.for_each(|clue| clue.for_each_cell(&mut |_| cells += 1));
            let is_convincing = cells >= CONVINCING && !self.prose.has_other_use_for(lead.genre);
            if !self.can_test || !(self.prose.names_no_clues() || is_convincing) {
                return false;
            }
            guess.name += ", from their look alone";
        }
        if self.is_empty_here(&guess) {
            return false;
        }
        let is_taken = self.take(&guess);
        match lead.mention {
            Some((mention, _)) if is_taken => self.met[mention] = true,
            Some((_, mention)) if mention.is_sure && !guess.parts.is_empty() => self.refute(guess),
            _ => {}
        }
        is_taken
    }

    /// Whether it is about regions and there are none, so that any solution would bear it out.
    pub fn is_empty_here(&self, guess: &Guess) -> bool {
        self.puzzle.regions.is_empty() && guess.parts.iter().flatten().any(|clue| clue.calls(&OF_REGIONS))
    }

    /// Notes a guess that failed, so that it is listed unless its marks turn out to be something else.
    pub fn refute(&mut self, guess: Guess) {
        let witness = if self.can_test { "the stored solution" } else { "the grid" };
        self.refuted.push((format!("the guess \"{}\", which {witness} contradicts", guess.name), guess.marks));
    }

    /// Adds the guess's clues, unless something refutes them.
    pub fn take(&mut self, guess: &Guess) -> bool {
        let Some(clues) = self.chosen(&guess.parts) else { return false };
        let has_undrawn = Clue::All(clues.clone()).statements().iter().any(|clue| matches!(clue, Clue::Undrawn(..)));
        let is_kept = self.keeps_drawing || guess.keeps_drawing || has_undrawn;
        let new: Vec<_> = clues.into_iter().filter(|clue| !self.has(clue)).collect();
        if new.is_empty() {
            guess.marks.iter().for_each(|&id| self.roles[id] = self.roles[id].max(Role::Replaced));
            return true;
        }
        // Marks that are a clue already are drawn already.
        let is_drawn = !guess.marks.is_empty() && guess.marks.iter().all(|&id| self.roles[id] != Role::Unread);
        let is_kept = is_kept || is_drawn;
        for &id in guess.marks.iter().filter(|_| !is_drawn) {
            self.roles[id] = self.roles[id].max(if is_kept { Role::Kept } else { Role::Replaced });
        }
        let count = if guess.marks.is_empty() { String::new() } else { format!(" ({})", new.len()) };
        self.puzzle.recognised.push(guess.name.clone() + &count);
        self.puzzle.clues.extend(new.into_iter().map(|clue| if is_kept { clue.undrawn() } else { clue }));
        true
    }

    /// A way to read each part that holds.
    fn chosen(&mut self, parts: &[Vec<Clue>]) -> Option<Vec<Clue>> {
        let likeliest: Vec<Clue> = parts.iter().map(|ways| ways.first().cloned()).collect::<Option<_>>()?;
        if likeliest.is_empty() {
            return None;
        }
        if self.holds(&likeliest) {
            return Some(likeliest);
        }
        if !self.can_test || parts.iter().all(|ways| ways.len() == 1) {
            return None;
        }
        parts.iter().map(|ways| ways.iter().find(|way| self.holds(std::slice::from_ref(way))).cloned()).collect()
    }

    /// Whether the clues are well written, and any stored solution breaks none.
    fn holds(&mut self, clues: &[Clue]) -> bool {
        let Some(referee) = self.referee else { return true };
        let Some(left) = self.trials_left.checked_sub(1) else { return false };
        self.trials_left = left;
        let reads_marks = clues.iter().any(|clue| clue.calls(&READERS));
        let matters = |clue: &&Clue| clue.calls(&["jigsaw"]) || (reads_marks && clue.calls(&READ));
        let clues = self.puzzle.clues.iter().filter(matters).chain(clues).cloned().collect();
        referee(&text_with_only(self.puzzle, clues), &self.puzzle.solution)
    }
}
