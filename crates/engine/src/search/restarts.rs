//! When the learning search takes back its guesses, and in which of two moods it guesses.
//!
//! As in CaDiCaL, a *focused* spell restarts whenever recent clauses are worse than usual, which suits proofs. A *stable*
//! one restarts seldom and follows saved phases, which suits finding solutions. Each also gets the other out of a rut.

/// A focused spell restarts when the glue of recent clauses is this many times the usual, as in Glucose.
const WORSE: f32 = 1.1;
/// How many conflicts count as recent, and as usual.
const RECENT: f32 = 32.0;
const USUAL: f32 = 5000.0;
/// The fewest conflicts between two restarts of a focused spell, and how many there are in a stable one.
const FOCUSED_GAP: u64 = 10;
const STABLE_GAP: u64 = 200;
/// The conflicts of the first spell of each mood. The nth is n times as long. Most of our work is proof.
const FOCUSED_SPELL: u64 = 1000;
const STABLE_SPELL: u64 = 20;
/// Fewer conflicts say little about the glue to come.
const TELLING: u64 = 50;

#[derive(Default)]
pub struct Restarts {
    conflicts: u64,
    since_restart: u64,
    recent_glue: f32,
    usual_glue: f32,
    /// How many spells are over, and the conflicts at the start of this one. The first is stable.
    spells: u64,

    spell_start: u64,
}

impl Restarts {
    pub fn is_stable(&self) -> bool {
        self.spells.is_multiple_of(2)
    }

    pub fn usual_glue(&self) -> Option<f32> {
        (self.conflicts >= TELLING).then_some(self.usual_glue)
    }

    /// Notes a learnt clause, and says whether to restart.
    pub fn is_due_after(&mut self, glue: u16) -> bool {
        self.conflicts += 1;
        self.since_restart += 1;
        let (glue, count) = (f32::from(glue), self.conflicts as f32);
        self.recent_glue += (glue - self.recent_glue) / count.min(RECENT);
        self.usual_glue += (glue - self.usual_glue) / count.min(USUAL);
        let length = (self.spells / 2 + 1) * if self.is_stable() { STABLE_SPELL } else { FOCUSED_SPELL };
        let is_due = if self.conflicts >= self.spell_start + length {
            (self.spells, self.spell_start) = (self.spells + 1, self.conflicts);
            true
        } else if self.is_stable() {
            self.since_restart >= STABLE_GAP
        } else {
            self.since_restart >= FOCUSED_GAP && self.recent_glue > WORSE * self.usual_glue
        };
        if is_due {
            self.since_restart = 0;
        }
        is_due
    }
}
