//! Guesses: which the text allows, and whether the stored solution does.

use super::{Inquiry, Role};
use crate::colour::Colour;
use crate::prose::{Claim, Kind};
use crate::puzzle::Clue;

/// How often the referee may be asked about one puzzle.
pub const MOST_TRIALS: u32 = 300;
/// How many claims of a kind are paired with how many groups of marks. Any others stay unread.
const MOST_LEADS: usize = 12;
const MOST_GROUPS: usize = 40;
/// How many cells must bear out a guess from looks alone, when the text has rules that may be about them.
const CONVINCING: usize = 7;
/// Rules that look at other clues, and the clues that they look at.
const READERS: [&str; 3] = ["all_white_dots_given", "all_black_dots_given", "all_xv_given"];
const READ: [&str; 3] = ["white_dot", "black_dot", "xv"];

/// That some items are clues of one kind. It stands or falls as a whole.
#[derive(Clone, Default)]
pub struct Guess {
    /// What it is called in the list of what was recognised.
    pub name: String,
    /// For each clue, the ways to read it, the likeliest first.
    pub parts: Vec<Vec<Clue>>,
    pub items: Vec<usize>,
    /// Whether the library's picture would lose something of the original's.
    pub keeps_drawing: bool,
}

impl Guess {
    pub fn new(name: impl Into<String>, clues: impl IntoIterator<Item = Clue>) -> Guess {
        Guess { name: name.into(), parts: clues.into_iter().map(|clue| vec![clue]).collect(), ..Guess::default() }
    }

    pub fn of(self, items: impl IntoIterator<Item = usize>) -> Guess {
        Guess { items: items.into_iter().collect(), ..self }
    }

    pub fn keeping_drawing(self, keeps_drawing: bool) -> Guess {
        Guess { keeps_drawing, ..self }
    }
}

/// A reason to try a rule.
#[derive(Clone, Copy)]
pub struct Lead<'a> {
    pub kind: Kind,
    /// What the text says, and its number. There is none if the drawing merely has the rule's usual look.
    pub claim: Option<(usize, &'a Claim)>,
}

impl Lead<'_> {
    pub fn from_looks(kind: Kind) -> Self {
        Lead { kind, claim: None }
    }

    pub fn says(self, words: &str) -> bool {
        self.claim.is_some_and(|(_, claim)| claim.says(words))
    }

    pub fn numbers(self) -> Vec<i64> {
        self.claim.map_or(Vec::new(), |(_, claim)| claim.numbers())
    }

    pub fn is_sure(self) -> bool {
        self.claim.is_some_and(|(_, claim)| claim.is_sure)
    }

    fn colours(self) -> Vec<&'static str> {
        self.claim.map_or(Vec::new(), |(_, claim)| claim.colours())
    }
}

impl<'a> Inquiry<'a> {
    /// The claims of these kinds that are worth trying, the sure ones first.
    pub fn leads(&self, kinds: &[Kind]) -> Vec<Lead<'a>> {
        let claims = self.prose.claims.iter().enumerate().filter(|(_, claim)| kinds.contains(&claim.kind));
        let usable = claims.filter(|(_, claim)| self.can_test || self.prose.is_safe(claim));
        let mut leads: Vec<_> = usable.map(|claim| Lead { kind: claim.1.kind, claim: Some(claim) }).collect();
        leads.sort_by_key(|lead| !lead.is_sure());
        leads.truncate(MOST_LEADS);
        leads
    }

    /// Tries a rule for each of its claims, or else for its looks.
    pub fn try_leads(&mut self, kind: Kind, guess: impl Fn(&Self, Lead) -> Option<Guess>) {
        let leads = self.leads(&[kind]);
        for lead in if leads.is_empty() { vec![Lead::from_looks(kind)] } else { leads } {
            guess(self, lead).map(|guess| self.try_guess(lead, guess));
        }
    }

    /// Pairs groups of like marks with claims of these kinds, by the colours that the claims name.
    /// `usual` is what a group's look most often means.
    pub fn try_groups<G>(
        &mut self,
        groups: &[(Colour, G)],
        kinds: &[Kind],
        usual: impl Fn(Colour, &G) -> Option<Kind>,
        guess: impl Fn(&Self, Lead, Colour, &G) -> Option<Guess>,
    ) {
        let (leads, groups) = (self.leads(kinds), &groups[..groups.len().min(MOST_GROUPS)]);
        let rank = |name: &str, colour: Colour| colour.names().iter().position(|other| *other == name);
        let best = |name: &str| groups.iter().filter_map(|(colour, _)| rank(name, *colour)).min();
        let names = |lead: &Lead, colour| {
            lead.colours().iter().any(|name| rank(name, colour).is_some_and(|rank| Some(rank) == best(name)))
        };
        for (colour, group) in groups {
            let usual = usual(*colour, group);
            let named: Vec<_> = leads.iter().copied().filter(|lead| names(lead, *colour)).collect();
            let is_loose = |lead: &Lead| match lead.colours() {
                colours if colours.is_empty() => self.can_test || groups.len() == 1 || usual == Some(lead.kind),
                colours => {
                    self.can_test && colours.iter().any(|name| best(name).is_none() || rank(name, *colour).is_some())
                }
            };
            let mut loose: Vec<_> = leads.iter().copied().filter(is_loose).collect();
            loose.sort_by_key(|lead| usual != Some(lead.kind));
            loose.extend(usual.filter(|kind| loose.iter().all(|lead| lead.kind != *kind)).map(Lead::from_looks));

            let guesses = |leads: Vec<Lead<'a>>| -> Vec<_> {
                let usable = leads.into_iter().filter(|lead| self.can_test || lead.claim.is_some());
                usable.filter_map(|lead| Some((lead, guess(self, lead, *colour, group)?))).collect()
            };
            let named = guesses(named);
            // Marks may follow several rules at once, but only where the text leaves no doubt which marks it means.
            let takes_all = !named.is_empty() || groups.len() == 1;
            let guesses = if named.is_empty() { guesses(loose) } else { named };
            if !self.can_test && guesses.iter().any(|(lead, _)| lead.kind != guesses[0].0.kind) {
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
        if lead.claim.is_none() {
            let mut cells = 0;
            guess
                .parts
                .iter_mut()
                .filter_map(|ways| ways.first_mut())
                .for_each(|clue| clue.for_each_cell(&mut |_| cells += 1));
            if !self.can_test || !(self.prose.names_no_clues() || cells >= CONVINCING) {
                return false;
            }
            guess.name += ", from their look alone";
        }
        let is_taken = self.take(&guess);
        match lead.claim {
            Some((claim, _)) if is_taken => self.met[claim] = true,
            Some((_, claim)) if claim.is_sure && !guess.parts.is_empty() => self.refute(guess),
            _ => {}
        }
        is_taken
    }

    /// Notes a guess that failed, so that it is listed unless its items turn out to be something else.
    pub fn refute(&mut self, guess: Guess) {
        let witness = if self.can_test { "the stored solution" } else { "the grid" };
        self.refuted.push((format!("the guess \"{}\", which {witness} contradicts", guess.name), guess.items));
    }

    /// Adds the guess's clues, unless something refutes them.
    pub fn take(&mut self, guess: &Guess) -> bool {
        let Some(clues) = self.chosen(&guess.parts) else { return false };
        let is_kept = self.keeps_drawing || guess.keeps_drawing || clues.iter().any(has_undrawn);
        let is_known =
            |clue: &Clue| self.puzzle.clues.iter().any(|known| known.clone().undrawn() == clue.clone().undrawn());
        let new: Vec<_> = clues.into_iter().filter(|clue| !is_known(clue)).collect();
        if new.is_empty() {
            guess.items.iter().for_each(|&item| self.roles[item] = self.roles[item].max(Role::Replaced));
            return true;
        }
        // Marks that are a clue already are drawn already.
        let is_drawn = !guess.items.is_empty() && guess.items.iter().all(|&item| self.roles[item] != Role::Unread);
        let is_kept = is_kept || is_drawn;
        for &item in guess.items.iter().filter(|_| !is_drawn) {
            self.roles[item] = self.roles[item].max(if is_kept { Role::Kept } else { Role::Replaced });
        }
        let count = if guess.items.is_empty() { String::new() } else { format!(" ({})", new.len()) };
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
    pub fn holds(&mut self, clues: &[Clue]) -> bool {
        let Some(referee) = self.referee else { return true };
        let Some(left) = self.trials_left.checked_sub(1) else { return false };
        self.trials_left = left;
        let reads_marks = clues.iter().any(|clue| clue.calls(&READERS));
        let matters = |clue: &&Clue| clue.calls(&["jigsaw"]) || (reads_marks && clue.calls(&READ));
        let clues = self.puzzle.clues.iter().filter(matters).chain(clues).cloned().collect();
        referee(&self.puzzle.with_only(clues), &self.puzzle.solution)
    }
}

fn has_undrawn(clue: &Clue) -> bool {
    match clue {
        Clue::All(parts) => parts.iter().any(has_undrawn),
        other => matches!(other, Clue::Undrawn(..)),
    }
}
