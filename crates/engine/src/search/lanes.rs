//! Depth-first search on sixteen nodes at once. Lanes that fall idle take the latest node from a shared stack.

use super::branching::Brancher;
use super::ranking::Ranking;
use super::session::{End, Session};
use crate::Mask;
use crate::lanes::{LANES, Lanes, Plan, Row, RowLit, Vector, lanes, on_level};
use crate::mask::is_single;
use fearless_simd::{Level, Simd};

/// A node is split once a sweep changes no more rows than this. Waiting for the fixed point costs more than it saves.
const NEARLY_SETTLED: u16 = 4;
/// The first guesses are made on little evidence. So after this many conflicts, and then after ever more, a search
/// that has done less than a certain share of its tree starts again.
const FIRST_RESTART: u64 = 50;
const RESTART_GROWTH: u64 = 3;
const RESTART_BELOW: f32 = 0.2;

/// What is known of a node, apart from its domains.
#[derive(Clone, Copy, Default)]
struct Node {
    /// The part of the whole tree that lies under it, if all branches were alike.
    share: f32,
    /// The latest guess, which this node follows or denies.
    guess: Option<RowLit>,
    /// Whether a guess above it was on a variable that is not shown.
    may_repeat: bool,
}

pub struct LaneSearch {
    level: Level,
    plan: Plan,
    ranking: Ranking,
    rows: Vec<Lanes>,
    nodes: [Node; LANES],
    /// A bit for each lane that holds a node.
    busy: u16,
    /// Nodes that wait for a lane, and their domains end to end.
    waiting: Vec<Node>,
    stack: Vec<u16>,
    /// The domains under the assumptions. Each solution is written over them.
    domains: Vec<Mask>,
    shown: Vec<Row>,
    /// Whether shown variables are guessed first, so that solutions need not be remembered.
    is_dense: bool,
    found: u64,
    /// The share of the tree that is done, and the conflicts, since the last start.
    done: f32,
    conflicts: u64,
    restart_at: u64,
}

impl LaneSearch {
    pub fn new(level: Level, plan: Plan, brancher: &Brancher) -> Self {
        Self {
            level,
            ranking: Ranking::new(&plan, brancher),
            rows: vec![Lanes::default(); plan.vars.len()],
            waiting: Vec::with_capacity(4 * LANES),
            stack: Vec::with_capacity(4 * LANES * plan.vars.len()),
            plan,
            nodes: Default::default(),
            busy: 0,
            domains: Vec::new(),
            shown: Vec::new(),
            is_dense: false,
            found: 0,
            done: 0.0,
            conflicts: 0,
            restart_at: 0,
        }
    }

    pub fn follow(&mut self, brancher: &Brancher) {
        self.ranking = Ranking::new(&self.plan, brancher);
    }

    /// The share of the tree that is done.
    pub fn done(&self) -> f32 {
        self.done
    }

    /// Begins a call of `search`. The store is at a fixed point of the base level.
    pub fn begin(&mut self, session: &Session) {
        let open = (0..).map(Row).zip(&self.plan.vars[..self.plan.open]);
        self.shown = open.filter(|&(_, &var)| session.projection.shows(var)).map(|(row, _)| row).collect();
        (self.is_dense, self.found, self.restart_at) = (false, 0, FIRST_RESTART);
        self.ranking.put_first(&[]);
        self.start(session);
    }

    /// Drops the tree, and starts from the domains in the store.
    fn start(&mut self, session: &Session) {
        session.state.store.domains().clone_into(&mut self.domains);
        for (row, var) in self.rows.iter_mut().zip(&self.plan.vars) {
            *row = Lanes([self.domains[var.index()] as u16; LANES]);
        }
        self.waiting.clear();
        self.stack.clear();
        (self.nodes[0], self.busy) = (Node { share: 1.0, ..Node::default() }, 1);
        (self.done, self.conflicts) = (0.0, 0);
    }

    /// Carries on for about `budget` work. The store is left at the root, with the solutions of this turn forbidden.
    pub fn take_turn(&mut self, session: &mut Session, budget: u64) -> Result<(), End> {
        let deadline = session.state.stats.work.saturating_add(budget);
        loop {
            on_level!(self.level, simd => self.advance(simd, session, deadline))?;
            session.state.backtrack(0, |_, _| {});
            let turns_dense = !self.is_dense && self.found >= session.schedule.dense_after;
            if !turns_dense && session.state.stats.work >= deadline {
                return session.forbid_remembered();
            }
            if turns_dense {
                self.is_dense = true;
                self.ranking.put_first(&self.shown);
            }
            self.ranking.restart();
            session.state.stats.restarts += 1;
            session.assume()?;
            self.start(session);
        }
    }

    /// Searches until it is time to pause or to start again. A dense search does neither.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, session: &mut Session, deadline: u64) -> Result<(), End> {
        loop {
            let swept = self.plan.sweep(self.level, &mut self.rows);
            session.state.stats.work += self.plan.work();
            session.state.stats.propagations += 1;
            for lane in lanes(self.busy & swept.failed) {
                session.state.stats.conflicts += 1;
                self.conflicts += 1;
                self.ranking.blame(
                    self.nodes[lane].guess,
                    self.plan.scope(swept.culprits.0[lane]),
                    self.nodes[lane].share,
                );
                self.close(lane);
            }
            // While half the lanes are idle, a hasty guess costs nothing.
            let patience = if self.busy.count_ones() as usize <= LANES / 2 { u16::MAX } else { NEARLY_SETTLED };
            let calm = Vector::load(simd, &swept.changes).at_most(Vector::splat(simd, patience));
            let calm = self.busy & calm.lane_bits();
            if calm != 0 {
                let choices = self.ranking.choose(simd, &self.rows);
                for lane in lanes(calm) {
                    let row = Row(choices.0[lane]);
                    if self.busy >> lane & 1 == 0 {
                        // It was dropped as a repeat.
                    } else if row.index() < self.plan.open {
                        self.branch(lane, row, session);
                    } else if swept.changes.0[lane] == 0 {
                        self.report(lane, session)?;
                    }
                }
            }
            self.refill();
            if self.busy == 0 {
                return Err(End::Explored);
            }
            session.tick()?;
            if self.is_dense {
                continue;
            }
            if self.found >= session.schedule.dense_after || session.state.stats.work >= deadline {
                return Ok(());
            }
            if self.conflicts >= self.restart_at {
                self.restart_at *= RESTART_GROWTH;
                if self.done < RESTART_BELOW {
                    return Ok(());
                }
            }
        }
    }

    #[inline(always)]
    fn close(&mut self, lane: usize) {
        self.busy &= !(1 << lane);
        self.done += self.nodes[lane].share;
    }

    /// Splits the node in `lane` on `row`.
    #[inline(always)]
    fn branch(&mut self, lane: usize, row: Row, session: &mut Session) {
        let is_shown = session.projection.shows(self.plan.vars[row.index()]);
        if !is_shown && self.is_remembered(lane, session) {
            return self.close(lane);
        }
        session.state.stats.decisions += 1;
        session.state.stats.work += self.rows.len() as u64;
        let domain = self.rows[row.index()].0[lane];
        let guess = self.ranking.guess(row, lane, domain);
        let node = &mut self.nodes[lane];
        let share = node.share / domain.count_ones() as f32;
        let rest = Node {
            share: node.share - share,
            guess: Some(RowLit { row, mask: guess }),
            may_repeat: node.may_repeat || !is_shown,
        };
        *node = Node { share, ..rest };
        self.waiting.push(rest);
        let start = self.stack.len();
        self.stack.extend(self.rows.iter().map(|row| row.0[lane % LANES]));
        self.stack[start + row.index()] = domain & !guess;
        self.rows[row.index()].0[lane] = guess;
    }

    #[inline(always)]
    fn refill(&mut self) {
        for lane in lanes(!self.busy) {
            let Some(node) = self.waiting.pop() else { return };
            let start = self.stack.len() - self.rows.len();
            for (row, &domain) in self.rows.iter_mut().zip(&self.stack[start..]) {
                row.0[lane % LANES] = domain;
            }
            self.stack.truncate(start);
            self.nodes[lane] = node;
            self.busy |= 1 << lane;
        }
    }

    fn read(&mut self, lane: usize) {
        for (row, var) in self.rows.iter().zip(&self.plan.vars[..self.plan.open]) {
            self.domains[var.index()] = row.0[lane].into();
        }
    }

    /// Whether the shown variables of `lane` are fixed, as in a solution that the session remembers.
    fn is_remembered(&mut self, lane: usize, session: &mut Session) -> bool {
        session.remembers_any() && self.shown.iter().all(|row| is_single(self.rows[row.index()].0[lane].into())) && {
            self.read(lane);
            session.remembers(&self.domains)
        }
    }

    fn report(&mut self, lane: usize, session: &mut Session) -> Result<(), End> {
        self.close(lane);
        self.read(lane);
        if session.remembers(&self.domains) {
            return Ok(());
        }
        self.found += 1;
        session.report_from_lanes(&self.domains, !self.is_dense)?;
        if self.is_dense && self.nodes[lane].may_repeat {
            self.drop_repeats(lane);
        }
        Ok(())
    }

    /// Drops every node whose shown variables are as in `lane`.
    fn drop_repeats(&mut self, lane: usize) {
        for other in lanes(self.busy) {
            if self.shown.iter().all(|row| self.rows[row.index()].0[other] == self.rows[row.index()].0[lane]) {
                self.close(other);
            }
        }
        let (width, mut kept) = (self.rows.len(), 0);
        for index in 0..self.waiting.len() {
            let domains = &self.stack[index * width..];
            if !self.shown.iter().all(|row| domains[row.index()] == self.rows[row.index()].0[lane]) {
                if kept < index {
                    self.stack.copy_within(index * width..(index + 1) * width, kept * width);
                    self.waiting[kept] = self.waiting[index];
                }
                kept += 1;
            }
        }
        self.waiting.truncate(kept);
        self.stack.truncate(kept * width);
    }
}
