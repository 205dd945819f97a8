//! What becomes of one payload.

use ninefold::{Error, Input, Options, Verdict};
use serde_json::{Value, json};
use std::ops::ControlFlow;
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

/// Which puzzles to search, and for how long.
#[derive(Clone, Copy)]
pub struct Effort {
    /// For a puzzle with nothing unread.
    pub work: u64,
    /// For one with unread rules and a stored solution. It is seldom unique, and that mostly shows at once.
    pub work_if_unread: u64,
}

impl Trial {
    pub fn of(name: &str, payload: &str, effort: Effort) -> Trial {
        let attempt = || {
            let mut trial = Trial { stage: Stage::Refused, ..Trial::default() };
            if let Err(error) = trial.run(name, payload, effort) {
                trial.error = error.to_string();
            }
            trial
        };
        catch_unwind(attempt).unwrap_or_default()
    }

    fn run(&mut self, name: &str, payload: &str, effort: Effort) -> Result<(), Error> {
        let input = Input::from_text(name, payload).swap_remove(0)?;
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

        let work = if self.unread.is_empty() { effort.work } else { effort.work_if_unread };
        if work > 0 && (self.has_solution || self.unread.is_empty()) {
            let watch = move |progress: &ninefold::Progress| match progress.work() < work {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            let solved = puzzle.solve(&Options::new().threads(1).verdict_only().watch(watch))?;
            self.verdict = Some(solved.verdict());
            self.is_solved = puzzle.matches_stored(&solved) == Some(true);
        }
        Ok(())
    }

    /// Whether nothing is unread, and yet the verdict is not that of a published puzzle.
    pub fn is_false_complete(&self) -> bool {
        let is_right = self.is_solved || (!self.has_solution && self.verdict == Some(Verdict::Unique));
        self.unread.is_empty() && self.verdict.is_some_and(|verdict| verdict != Verdict::Unknown) && !is_right
    }

    pub fn json(&self) -> Value {
        json!({
            "error": self.error, "stored": self.has_solution, "recognised": self.recognised, "unread": self.unread,
            "verdict": self.verdict.map(|verdict| verdict.to_string()), "solved": self.is_solved,
        })
    }
}
