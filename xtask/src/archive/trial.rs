//! What becomes of one payload.

use ninefold::{Error, Input, Options, Verdict};
use serde_json::{Value, json};
use std::panic::catch_unwind;

/// How far a payload got.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Crashed,
    Refused,
    /// It was read, but its text does not load or its picture fails.
    Broken,
    Drawn,
}

#[derive(Default)]
pub struct Trial {
    pub name: String,
    pub is_held_out: bool,
    /// The model's label, if it is in the sample.
    pub label: Option<bool>,
    pub stage: Stage,
    pub error: String,
    pub rules: String,
    pub has_solution: bool,
    /// Whether a player who entered the stored solution would hear a complaint.
    pub refuses_solution: bool,
    pub recognised: Vec<String>,
    pub unread: Vec<String>,
    /// `None` if it was not searched.
    pub verdict: Option<Verdict>,
    /// Whether it has just one solution, which is the stored one.
    pub is_solved: bool,
}

impl Trial {
    pub fn of(payload: &str, work: u64) -> Trial {
        let attempt = || {
            let mut trial = Trial { stage: Stage::Refused, ..Trial::default() };
            trial.error = trial.run(payload, work).err().map(|error| error.to_string()).unwrap_or_default();
            trial
        };
        catch_unwind(attempt).unwrap_or_default()
    }

    fn run(&mut self, payload: &str, work: u64) -> Result<(), Error> {
        let input = Input::from_text("payload", payload).swap_remove(0)?;
        self.stage = Stage::Broken;
        (self.recognised, self.unread) = (input.recognised().to_vec(), input.unread().to_vec());
        let puzzle = input.compile(&Options::new())?;
        puzzle.picture()?.svg();
        self.stage = Stage::Drawn;
        let setting = |name| input.as_nine().lines().find_map(|line| line.strip_prefix(name));
        self.rules = setting("rules: ").unwrap_or_default().replace("\\n", "\n");
        if let Some(stored) = setting("solution: ").map(|stored| stored.trim_matches('"')) {
            let signs = stored.split(if stored.contains(',') { "," } else { "" }).filter(|sign| !sign.is_empty());
            let answer = json!({ "digits": Vec::from_iter(signs.map(|sign| sign.parse::<i64>().ok())) });
            self.has_solution = true;
            self.refuses_solution = puzzle.check(&answer.to_string(), &Options::new())?.ok() != Some(true);
        }

        // A puzzle with unread rules is seldom unique, and that mostly shows at once.
        let work = if self.unread.is_empty() { work } else { work / 10 };
        if work > 0 && (self.has_solution || self.unread.is_empty()) {
            let solved = puzzle.solve(&crate::mutate::solvers::within(work - 1))?;
            self.verdict = Some(solved.verdict());
            self.is_solved = puzzle.matches_stored(&solved) == Some(true);
        }
        Ok(())
    }

    pub fn json(&self) -> Value {
        json!({
            "error": self.error, "stored": self.has_solution, "recognised": self.recognised, "unread": self.unread,
            "verdict": self.verdict.map(|verdict| verdict.to_string()), "solved": self.is_solved,
            "name": self.name, "seems_standard": super::standard::seems_standard(&self.rules),
        })
    }
}
