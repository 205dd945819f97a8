//! Backtracking with no reasons: try a guess, then its negation.

use super::branching::Brancher;
use super::session::{BASE, End, Session};
use crate::Lit;

/// Each solution keeps the turn going for this fraction of its budget.
const EXTENSIONS_A_TURN: u64 = 8;
/// How many learnt clauses are worth their upkeep in a search that adds none.
const LEARNT_KEPT: usize = 200;

/// One level above the base.
#[derive(Clone, Copy)]
struct Branch {
    guess: Lit,
    /// Whether the guess has been searched, so that the level now holds its negation.
    closed: bool,
}

/// Searches from the root for about `budget` work, and returns there with the searched branches forbidden.
/// It sheds learnt clauses only if it is the favoured search, as the other needs them back. Gives the part of the tree
/// that it searched, if all branches were alike.
pub fn take_turn(session: &mut Session, brancher: &mut Brancher, budget: u64, is_favoured: bool) -> Result<f32, End> {
    if is_favoured && session.state.clauses.learnt_count() > LEARNT_KEPT {
        let state = &mut *session.state;
        state.backtrack(0, |_, _| {});
        state.clauses.forget(&mut state.store, LEARNT_KEPT).map_err(|_| End::Refuted)?;
    }
    if session.state.store.level() == 0 {
        session.assume()?;
    }
    let shown_first = session.is_dense();
    brancher.begin(&session.state.store, |var| !shown_first || session.projection.shows(var));
    let mut deadline = session.state.stats.work.saturating_add(budget);
    let mut path: Vec<Branch> = Vec::new();
    loop {
        if !session.propagate()? {
            if let Some(branch) = path.last() {
                brancher.blame(branch.guess.var, session.state.store.conflict);
            }
        } else if let Some(guess) = brancher.choose(session.state) {
            session.state.stats.decisions += 1;
            session.state.decide(guess);
            path.push(Branch { guess, closed: false });
            continue;
        } else {
            let level = session.report()?;
            path.truncate((level - BASE) as usize);
            // Only the other side of a guess on an unshown variable can hold the same shown values again.
            if path.iter().any(|branch| !branch.closed && !session.projection.shows(branch.guess.var)) {
                session.block(level);
            } else {
                // While solutions flow at no cost in memory, learning could do no better.
                deadline = deadline.max(session.state.stats.work.saturating_add(budget / EXTENSIONS_A_TURN));
            }
        }
        let open = path.iter().rposition(|branch| !branch.closed).ok_or(End::Explored)?;
        path.truncate(open + 1);
        path[open].closed = true;
        if session.state.stats.work >= deadline || session.is_dense() != shown_first {
            let done = path.iter().rev().fold(0.0, |below, branch| (below + f32::from(branch.closed)) / 2.0);
            return leave(session, &path).map(|()| done);
        }
        session.state.backtrack(BASE + open as u32, |_, _| {});
        session.state.decide(!path[open].guess);
    }
}

/// Forbids each closed guess together with the open ones above it. Closed ones above it follow from their own clauses.
/// Everything under a closed guess has been searched, so these clauses lose no solution that is still to be reported.
fn leave(session: &mut Session, path: &[Branch]) -> Result<(), End> {
    session.state.backtrack(0, |_, _| {});
    session.state.stats.restarts += 1;
    let mut guesses = Vec::new();
    for branch in path {
        guesses.push(branch.guess);
        if branch.closed {
            session.forbid(&guesses)?;
            guesses.pop();
        }
    }
    Ok(())
}
