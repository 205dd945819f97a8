//! The commands. Each is one file here, with its arguments, its work and its output, and an entry in [`Command`].
//!
//! One that works on puzzles implements [`Task`](crate::task::Task), and is run by [`batch::run`].

mod audit;
mod candidates;
mod check;
mod completions;
mod convert;
mod count;
mod explain;
mod generate;
mod manual;
mod rules;
mod solve;
mod studio;

use crate::batch;
use crate::console::CONSOLE;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Count(count::Count),
    Check(check::Check),
    Candidates(candidates::FindCandidates),
    Audit(audit::Audit),
    Explain(explain::Explain),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Rules(rules::Rules),
    Studio(studio::Studio),
    Completions(completions::Completions),
    Manual(manual::Manual),
}

impl Command {
    pub fn run(&self, json: bool) -> Status {
        match self {
            Self::Solve(task) => batch::run(task, json),
            Self::Count(task) => batch::run(task, json),
            Self::Check(task) => batch::run(task, json),
            Self::Candidates(task) => batch::run(task, json),
            Self::Audit(task) => batch::run(task, json),
            Self::Explain(task) => batch::run(task, json),
            Self::Generate(generate) => generate.run(json),
            Self::Convert(convert) => convert.execute(json),
            Self::Rules(rules) => CONSOLE.print(&rules.report(json)),
            Self::Studio(studio) => studio.run(json),
            Self::Completions(completions) => CONSOLE.print(&completions.report(json)),
            Self::Manual(manual) => CONSOLE.print(&manual.report(json)),
        }
    }
}
