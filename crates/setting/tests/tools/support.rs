//! Loading puzzles, and asking the engine plain questions about them.

use ninefold_engine::{Lit, Mask, Observer, Solution, Solver, Stats, Var};
use ninefold_lang::{Lowered, Pieces};
use ninefold_setting::{AuditRequest, Finding, Verdict, audit};
use ninefold_syntax::tooling::Change;
use ninefold_syntax::{NoImports, Program};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

pub const PAC_MAN: &str = include_str!("pacman.nine");
pub const NEVER: &dyn Fn() -> bool = &|| false;

pub fn load(text: &str) -> Program {
    ninefold_syntax::load("test.nine", text, &NoImports).unwrap_or_else(|failure| panic!("{failure}\n{text}"))
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn all_layers(program: &Program) -> Vec<usize> {
    (0..Pieces::new(program, false, None).unwrap().layers.len()).collect()
}

pub fn full_domains(pieces: &Pieces) -> Vec<Mask> {
    pieces.unknowns.iter().map(|unknown| Mask::MAX >> (64 - unknown.values.len())).collect()
}

/// A solver for some pieces alone, on unknowns with these domains.
pub struct Judge {
    solver: Solver,
    vars: Vec<(usize, Var)>,
    domains: Vec<Mask>,
}

impl Judge {
    pub fn new(pieces: &Pieces, chosen: &[usize], domains: &[Mask]) -> Self {
        let Lowered { mut model, vars, .. } = pieces.lower(chosen, &[]).unwrap();
        vars.iter().for_each(|&(unknown, var)| model.restrict(var.within(domains[unknown])));
        let shown: Vec<Var> = vars.iter().map(|entry| entry.1).collect();
        Self { solver: Solver::new(model, &shown), vars, domains: domains.to_vec() }
    }

    pub fn has_solution(&mut self) -> bool {
        !self.solutions(&[], 1).is_empty()
    }

    /// Whether the unknown takes one of these bits in some solution.
    pub fn allows(&mut self, unknown: usize, mask: Mask) -> bool {
        let lit = self.vars.iter().find(|entry| entry.0 == unknown).map(|entry| entry.1.within(mask));
        self.domains[unknown] & mask != 0 && !self.solutions(lit.as_slice(), 1).is_empty()
    }

    /// Whether propagation alone rules out these bits of the unknown.
    pub fn sees_at_once(&mut self, unknown: usize, mask: Mask) -> bool {
        let lit = self.vars.iter().find(|entry| entry.0 == unknown).map(|entry| entry.1.within(mask));
        lit.is_some_and(|lit| self.solver.probe(&[lit]).is_none())
    }

    /// Up to `most` solutions, as a mask for each unknown. One that no piece reads keeps its domain.
    pub fn solutions(&mut self, assumptions: &[Lit], most: usize) -> Vec<Vec<Mask>> {
        let mut collector = Collector { vars: &self.vars, domains: &self.domains, most, found: Vec::new() };
        self.solver.search(assumptions, &mut collector);
        collector.found
    }
}

struct Collector<'a> {
    vars: &'a [(usize, Var)],
    domains: &'a [Mask],
    most: usize,
    found: Vec<Vec<Mask>>,
}

impl Observer for Collector<'_> {
    fn solution(&mut self, solution: &Solution) -> ControlFlow<()> {
        let mut masks = self.domains.to_vec();
        self.vars.iter().for_each(|&(unknown, var)| masks[unknown] = 1 << solution.bit(var));
        self.found.push(masks);
        if self.found.len() < self.most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn tick(&mut self, _: &Stats) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// For each unknown, the bits that it takes in any solution, found by listing them all.
pub fn enumerated(program: &Program) -> Vec<Mask> {
    let pieces = Pieces::new(program, false, None).unwrap();
    let all: Vec<usize> = (0..pieces.list.len()).collect();
    let solutions = Judge::new(&pieces, &all, &full_domains(&pieces)).solutions(&[], usize::MAX);
    (0..pieces.unknowns.len())
        .map(|unknown| solutions.iter().fold(0, |union, solution| union | solution[unknown]))
        .collect()
}

/// All the solutions of a text, found by listing them. One that is miswritten has no list.
pub fn solutions(text: &str) -> Option<Vec<Vec<Mask>>> {
    let program = ninefold_syntax::load("test.nine", text, &NoImports).ok()?;
    let pieces = Pieces::new(&program, false, None).ok()?;
    let all: Vec<usize> = (0..pieces.list.len()).collect();
    Some(Judge::new(&pieces, &all, &full_domains(&pieces)).solutions(&[], usize::MAX))
}

/// What that list says, if it is not empty.
pub fn verdict(text: &str) -> Option<Verdict> {
    let count = solutions(text)?.len();
    (count > 0).then_some(if count == 1 { Verdict::Unique } else { Verdict::Multiple })
}

pub fn changed(text: &str, changes: &[Change]) -> String {
    let mut text = text.to_owned();
    changes.iter().rev().for_each(|change| text.replace_range(change.range.clone(), &change.insert));
    text
}

pub const AUDIT: AuditRequest = AuditRequest { on: &[], digit_rule: "givens", imports: &NoImports };

pub fn finding(text: &str) -> Finding {
    let audit = audit(&load(text), AUDIT, NEVER, &mut |_| ()).unwrap();
    assert!(audit.complete);
    audit.finding
}

/// Small puzzles with several solutions, and every kind of layer between them.
pub const AMBIGUOUS: [&str; 5] = [
    "grid: 4x4\nsudoku()\ngivens({r1c1: 1})\nthermo([r2c2, r2c3])",
    "grid: 4x4\nsudoku()\nfind s: shading\nwall(s)\nkiller_areas(s, {r1c1: 7, r4c4: 3})\ngivens({r1c1: 1, r2c2: 3})",
    "grid: 4x4\nsudoku()\nfind p: path(from: r1c1, to: r4c4)\nsnake_path(p)\nrequire sum(digit(c) for c in p) == 15",
    "grid: 2x3\ndigits: 1..3\nfind r: regions(size: 3)\nfor a in areas(r) { require distinct(digit(c) for c in a) }\ngivens({r1c1: 1, r1c2: 1})",
    "grid: 4x4\nsudoku()\nfind n: number(1..12)\nrequire digit(r1c1) + digit(r1c2) + digit(r2c1) == 2 * n",
];
