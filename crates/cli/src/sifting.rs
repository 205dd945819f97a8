//! `solve --json` on a list. Neighbours that differ only in their givens share their set-up, and are searched together.

use crate::arguments::Search;
use crate::console::{CONSOLE, Report};
use crate::json;
use crate::status::Status;
use crate::task::{self, Conditions, Job};
use ninefold_core::internal::{Family, Pattern, SolvedJson, break_if};
use ninefold_core::{Error, Input, Options, Solved};
use std::iter::Peekable;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Fewer siblings would leave lanes idle, and not repay compiling their rules.
const FEWEST_SIBLINGS: usize = 16;
/// So many keep the lanes busy until nearly the end, and still take only milliseconds.
const LARGEST_GROUP: usize = 400;

/// Gathers the siblings that are at hand, and never waits for more.
pub fn groups(mut jobs: Peekable<impl Iterator<Item = Job>>, search: &Search) -> impl Iterator<Item = Vec<Job>> {
    let mut latest: Option<Arc<Family>> = None;
    std::iter::from_fn(move || {
        let mut group = vec![jobs.next()?];
        let Some(pattern) = listed(&group[0]).and_then(Pattern::of) else { return Some(group) };
        let is_sibling = |job: &Job| listed(job).and_then(|input| pattern.entries(input)).is_some();
        while group.len() < LARGEST_GROUP
            && jobs.size_hint().0 > 0
            && let Some(sibling) = jobs.next_if(is_sibling)
        {
            group.push(sibling);
        }
        let known = latest.clone().filter(|family| family.pattern == pattern);
        let found = || unless_it_panics(|| Family::of(listed(&group[0])?, &options(search))).flatten().map(Arc::new);
        if let Some(family) = known.or_else(|| (group.len() >= FEWEST_SIBLINGS).then(found).flatten()) {
            group.iter_mut().for_each(|job| job.family = Some(family.clone()));
            latest = Some(family);
        }
        Some(group)
    })
}

/// The reports of the group's easy puzzles. Each gets an equal share of the search's time.
pub fn settle(group: &[Job], search: &Search) -> Option<Vec<Option<Report>>> {
    let (family, started) = (group[0].family.as_ref()?, Instant::now());
    let members: Vec<_> = group.iter().map(listed).collect::<Option<_>>()?;
    let (mut reports, mut share) = (Vec::from_iter(group.iter().map(|_| None)), None);
    let mut keep = |index: usize, result| {
        let share = *share.get_or_insert_with(|| started.elapsed() / group.len() as u32);
        reports[index] = Some(report(family, &group[index], result, share));
    };
    unless_it_panics(|| family.settle(&members, &options(search), &mut keep))?;
    Some(reports)
}

/// The report of a puzzle that was not easy, if it has a family.
pub fn finish(job: &Job, search: &Search, conditions: Conditions) -> Option<Report> {
    let (family, member, started) = (job.family.as_ref()?, listed(job)?, Instant::now());
    let options = search.timeout.into_iter().fold(task::watched(job, search, conditions), Options::timeout);
    let result = unless_it_panics(|| family.solve(member, &options))??;
    Some(report(family, job, result, started.elapsed()))
}

fn listed(job: &Job) -> Option<&Input> {
    job.input.as_ref().ok().filter(|input| input.line().is_some())
}

fn options(search: &Search) -> Options {
    let options = Options::new().on(&search.on).watch(|_| break_if(CONSOLE.is_interrupted()));
    search.timeout.into_iter().fold(options, Options::timeout)
}

/// After a panic each puzzle is tried alone, so that a fault with one loses no others.
fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn report(family: &Family, job: &Job, result: Result<Solved, Error>, time: Duration) -> Report {
    let time = job.reading + time;
    match result {
        Ok(solved) => {
            let fields = SolvedJson::new(&solved, family.rules.matches_stored(&solved));
            let output = json::spliced_line(job, &fields.to_json(), time);
            Report { output, status: Status::of_verdict(solved.verdict()), ..Report::default() }
        }
        Err(error) => {
            Report { output: json::puzzle_line(job, json::failure(&error), &[], time), ..Report::of_error(&error) }
        }
    }
}
