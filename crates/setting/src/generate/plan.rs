//! A template, cut into groups: the things that come and go as a whole.
//!
//! A repeated clue is a group. So is a repeated item or an open map entry inside a single clue, and so is that clue
//! itself, with a count of one. Whatever is open inside a repeated thing belongs to that thing's group.

use super::domain::Domain;
use super::literal::Literal;
use super::{Failure, Request};
use crate::domain::known;
use crate::reach::Reach;
use ninefold_lang::drawing;
use ninefold_syntax::program::{Cell, Expr, RuleId, Stmt, StmtKind};
use ninefold_syntax::template::{Count, OpenClue, Part, Template};
use ninefold_syntax::{Diagnostic, Span};
use std::sync::Arc;

pub struct Plan {
    pub groups: Vec<Group>,
    /// For each open clue: its own group, and the form of each argument.
    pub clues: Vec<(usize, Vec<ArgumentPattern>)>,
    /// The written clues that only demand something of the open ones, such as "all are given".
    pub readers: Vec<usize>,
    /// The written clues that read a layer which only open ones find, each with the groups of those.
    pub dependants: Vec<(usize, Vec<usize>)>,
    /// The cells that are written out in the open clues.
    pub fixed_cells: Vec<Cell>,
    /// Whether there are icons or hand-set marks, which new clues could get in the way of.
    pub has_obstacles: bool,
}

pub struct Group {
    pub span: Span,
    pub rule: RuleId,
    pub least: usize,
    pub most: usize,
    /// Whether the template counts it with `of`, or with a bare `?`.
    pub is_repeated: bool,
    /// The group of the clue that it stands in, unless it is that clue.
    pub within: Option<usize>,
    /// One for each of its holes.
    pub domains: Vec<Domain>,
    /// Whether it is a last resort.
    pub is_last_resort: bool,
    /// Whether it demands nothing, and so is there for other clues to use.
    pub is_marker: bool,
}

/// How to make an argument from chosen values.
pub enum ArgumentPattern {
    Fixed(Expr),
    /// One of the values of the group at hand.
    Hole(usize),
    Collection {
        is_map: bool,
        entries: Vec<EntryPattern>,
    },
}

/// An item of a list, or a key and its value. With a group, it is there once for each of that group's copies.
pub struct EntryPattern {
    pub group: Option<usize>,
    pub forms: Vec<ArgumentPattern>,
}

const ONCE: Count = Count { least: 1, most: 1 };

impl Plan {
    pub fn new(template: &Template, request: &Request) -> Result<Plan, Failure> {
        let program = &template.program;
        if template.open.is_empty() {
            let error = Diagnostic::error(super::WHOLE_FILE, "this file leaves nothing open, so it is no template");
            return Err(error.hint("write `?` for what should be chosen, as in `givens(?)`").into());
        }
        if request.symmetry.is_some_and(super::Symmetry::needs_square) && program.grid.height != program.grid.width {
            let error = Diagnostic::error(super::WHOLE_FILE, "this symmetry needs a square grid");
            return Err(error.hint("choose a half turn, or a mirror from left to right or top to bottom").into());
        }
        if request.symmetry.is_some_and(|symmetry| !symmetry.fits(&program.grid)) {
            let error = Diagnostic::error(super::WHOLE_FILE, "the board itself does not have this symmetry");
            return Err(error.hint("choose one that takes each cell to a cell, and not to a hole").into());
        }
        let (mut groups, mut clues, mut called) = (Vec::new(), Vec::new(), Vec::new());
        let (mut found_by_open, mut fixed_cells, mut has_icons) = (Vec::new(), Vec::new(), false);
        for clue in &template.open {
            let call = Stmt::new(StmtKind::Call { rule: clue.rule, args: Vec::new(), drawn: true }, clue.span);
            let reach = Reach::of(program, &call);
            let is_last_resort = program.rules[clue.rule.0 as usize].name == request.last_resort;
            let is_marker = !reach.requires && !reach.declares;
            called.extend(reach.calls);
            found_by_open.extend(reach.finds.into_iter().map(|name| (name, groups.len())));
            has_icons |= reach.draws_icon;
            clue.arguments.iter().for_each(|part| add_fixed_cells(part, &mut fixed_cells));
            let mut cutter = Cutter { template, clue, groups: &mut groups, is_last_resort, is_marker };
            let own = cutter.add_group(clue.count, None, clue.span);
            clues.push((own, clue.arguments.iter().map(|part| cutter.form(part, own)).collect::<Result<_, _>>()?));
        }
        let only_reads = |&clue: &usize| {
            let reach = Reach::of(program, &program.clues[clue].stmt);
            !reach.declares && called.iter().any(|rule| reach.lists.contains(rule))
        };
        let written = Vec::from_iter(program.clues.iter().map(|clue| Reach::of(program, &clue.stmt)));
        // Nothing for a layer that is always there.
        let finders = |name| {
            let groups = found_by_open.iter().filter(|found| found.0 == name).map(|found| found.1);
            (!written.iter().any(|reach| reach.finds.contains(&name))).then(|| Vec::from_iter(groups))
        };
        let reads = written.iter().enumerate().flat_map(|(clue, reach)| reach.reads.iter().map(move |it| (clue, it)));
        let dependants = reads.filter_map(|(clue, read)| Some((clue, finders(read.0.clone())?)));
        let dependants = dependants.filter(|dependant| !dependant.1.is_empty()).collect();
        for wish in &template.wishes {
            let test = Stmt::new(StmtKind::Require { test: wish.test.clone(), complaint: None, mark: None }, wish.span);
            let is_missing = |read: &(Arc<str>, Span)| finders(read.0.clone()).is_some_and(|it| it.is_empty());
            if let Some((name, span)) = Reach::of(program, &test).reads.into_iter().find(is_missing) {
                let place = if span.file == wish.span.file { span } else { wish.span };
                let error = Diagnostic::error(place, format!("no clue of this template has a layer `{name}`"));
                return Err(error.hint("call a rule that finds it, or take the wish out").into());
            }
        }
        let has_marks = !drawing(program).is_ok_and(|drawn| drawn.marks.is_empty());
        let has_obstacles = has_icons || has_marks || !fixed_cells.is_empty();
        let readers = (0..program.clues.len()).filter(only_reads).collect();
        Ok(Plan { groups, clues, readers, dependants, fixed_cells, has_obstacles })
    }
}

fn add_fixed_cells(part: &Part, cells: &mut Vec<Cell>) {
    match part {
        Part::Fixed(expr) => cells.extend(Literal::of_literal(expr).iter().flat_map(Literal::cells)),
        Part::List(items) => items.iter().for_each(|item| add_fixed_cells(item, cells)),
        Part::Map(entries) => entries.iter().flat_map(|it| [&it.0, &it.1]).for_each(|it| add_fixed_cells(it, cells)),
        Part::Hole(..) | Part::Items(..) | Part::Entries(..) => {}
    }
}

impl Group {
    /// Whether it is a clue that is not repeated.
    pub fn is_single(&self) -> bool {
        !self.is_repeated && self.within.is_none()
    }

    /// Whether each copy counts against the allowance.
    pub fn is_counted(&self) -> bool {
        self.is_last_resort && !self.is_single()
    }
}

struct Cutter<'a> {
    template: &'a Template,
    clue: &'a OpenClue,
    groups: &'a mut Vec<Group>,
    is_last_resort: bool,
    is_marker: bool,
}

impl Cutter<'_> {
    fn add_group(&mut self, count: Option<Count>, within: Option<usize>, span: Span) -> usize {
        let Count { least, most } = count.unwrap_or(ONCE);
        let (rule, is_last_resort, is_marker) = (self.clue.rule, self.is_last_resort, self.is_marker);
        let (least, most, is_repeated) = (least as usize, most as usize, count.is_some());
        let domains = Vec::new();
        self.groups.push(Group { span, rule, least, most, is_repeated, within, domains, is_last_resort, is_marker });
        self.groups.len() - 1
    }

    fn form(&mut self, part: &Part, group: usize) -> Result<ArgumentPattern, Failure> {
        let may_split = self.groups[group].is_single();
        let entries = match part {
            Part::Fixed(expr) => return Ok(ArgumentPattern::Fixed(expr.clone())),
            Part::List(items) => items.iter().map(|item| self.entry(&[item], None, group)).collect(),
            Part::Map(entries) => {
                let entry = |(key, value): &(Part, Part)| {
                    let is_open = !matches!((key, value), (Part::Fixed(_), Part::Fixed(_)));
                    let own = (may_split && is_open).then(|| self.add_group(None, Some(group), self.clue.span));
                    self.entry(&[key, value], own, group)
                };
                entries.iter().map(entry).collect()
            }
            Part::Items(count, item, span) if may_split => {
                let own = self.add_group(Some(*count), Some(group), *span);
                self.entry(&[item], Some(own), group).map(|entry| vec![entry])
            }
            Part::Entries(count, entry, span) if may_split => {
                let own = self.add_group(Some(*count), Some(group), *span);
                self.entry(&[&entry[0], &entry[1]], Some(own), group).map(|entry| vec![entry])
            }
            _ => {
                let domain = self.domain(part)?;
                self.groups[group].domains.push(domain);
                return Ok(ArgumentPattern::Hole(self.groups[group].domains.len() - 1));
            }
        };
        Ok(ArgumentPattern::Collection { is_map: matches!(part, Part::Map(_) | Part::Entries(..)), entries: entries? })
    }

    fn entry(&mut self, parts: &[&Part], own: Option<usize>, outer: usize) -> Result<EntryPattern, Failure> {
        let forms = parts.iter().map(|part| self.form(part, own.unwrap_or(outer))).collect::<Result<_, _>>()?;
        Ok(EntryPattern { group: own, forms })
    }

    fn domain(&self, part: &Part) -> Result<Domain, Failure> {
        let (program, slots) = (&self.template.program, self.clue.slots);
        let (height, width) = program.grid.part_size;
        let longer_side = height.max(width);
        let (is_map, count, parts): (_, _, Vec<&Part>) = match part {
            Part::Fixed(expr) => return Ok(Domain::Values(vec![known(program, expr, slots)?])),
            Part::Hole(hole, span) => return Ok(Domain::of_hole(program, hole, *span, slots)?),
            Part::List(items) => (false, ONCE, items.iter().collect()),
            Part::Map(entries) => (true, ONCE, entries.iter().flat_map(|(key, value)| [key, value]).collect()),
            Part::Items(count, item, _) => (false, *count, vec![item]),
            Part::Entries(count, entry, _) => (true, *count, entry.iter().collect()),
        };
        let rounds =
            if count == Count::ANY { 1..=longer_side as usize } else { count.least as usize..=count.most as usize };
        let parts = parts.into_iter().map(|part| self.domain(part)).collect::<Result<_, _>>()?;
        Ok(Domain::Collection { is_map, rounds, parts })
    }
}
