//! Clues that a unique puzzle could do without.
//!
//! Another rule may read a clue, so that the puzzle without it is stricter in some way, or miswritten. Each removal is
//! therefore made in the program, which is then compiled and solved afresh.

use super::{compile, two_solutions};
use crate::reach::Reach;
use crate::search::{End, Limit};
use crate::sorted;
use crate::{Citation, Fault, Stop};
use ninefold_lang::{Answer, Compiled, Halt, Layer, LayerValue, listed_source};
use ninefold_syntax::program::{Cell, Expr, ExprKind, RuleId, Slot, Stmt, StmtKind};
use ninefold_syntax::{Program, Span};
use rustc_hash::FxHashSet;
use std::mem::discriminant;
use std::sync::Arc;

/// The work of each trial in the first round. Each further round gives those that are left eight times as much.
const FIRST_WORK: u64 = 100_000_000;
/// In characters. A longer clue is cut short in its label.
const LONGEST_LABEL: usize = 72;

/// A clue, or one item of a list or map that is written in it.
struct Removal {
    clue: usize,
    /// The argument's position, and the item's.
    item: Option<(usize, usize)>,
    citation: Citation,
}

/// The clues without each of which `answer` is still the one solution, and whether all have been tried.
pub fn redundant(
    program: &Program,
    compiled: &Compiled,
    names: &[&str],
    answer: &Answer,
    stop: Stop,
) -> Result<(Vec<Citation>, bool), Fault> {
    let mut open: Vec<Removal> = telling_clues(program).into_iter().flat_map(|clue| removals(program, clue)).collect();
    let (mut found, mut work) = (Vec::new(), FIRST_WORK);
    while !open.is_empty() && !stop() {
        for removal in std::mem::take(&mut open) {
            match is_same(&removal.apply(program), compiled, names, answer, Limit { work, stop })? {
                Some(true) => found.push(removal),
                Some(false) => {}
                None => open.push(removal),
            }
        }
        work = work.saturating_mul(8);
    }
    found.sort_by_key(|removal| (removal.clue, removal.item));
    Ok((found.into_iter().map(|removal| removal.citation).collect(), open.is_empty()))
}

/// The clues that bear on the solutions, themselves or through `every`. Fog, for one, is only there to be shown.
fn telling_clues(program: &Program) -> Vec<usize> {
    let reaches: Vec<Reach> = program.clues.iter().map(|clue| Reach::of(program, &clue.stmt)).collect();
    let listed: FxHashSet<RuleId> = reaches.iter().flat_map(|reach| reach.lists.iter().copied()).collect();
    let tells = |reach: &Reach| reach.requires || reach.declares || !reach.calls.is_disjoint(&listed);
    (0..reaches.len()).filter(|&clue| tells(&reaches[clue])).collect()
}

/// Whether the program has just the one solution of the original, if the limit allows an answer.
fn is_same(
    program: &Program,
    original: &Compiled,
    names: &[&str],
    answer: &Answer,
    limit: Limit,
) -> Result<Option<bool>, Fault> {
    let compiled = match if (limit.stop)() { Err(Halt::Stopped) } else { compile(program, limit.stop) } {
        Ok(compiled) => compiled,
        Err(Halt::Stopped) => return Ok(None),
        Err(Halt::Mistake(_)) => return Ok(Some(false)),
    };
    let position = |compiled: &Compiled, name: &str| compiled.layers.iter().position(|layer| layer.name == name);
    let layers: Option<Vec<_>> =
        names.iter().map(|name| position(original, name).zip(position(&compiled, name))).collect();
    let Some(layers) = layers else { return Ok(Some(false)) };
    let (answers, end) = two_solutions(program, &compiled, names, limit)?;
    // Without the clue, a choice may be among other items.
    let chosen = |layer: &Layer, flags: &[Option<bool>]| {
        let items = layer.kind.items().iter().zip(flags).filter(|item| *item.1 == Some(true));
        FxHashSet::from_iter(items.map(|item| item.0.clone()))
    };
    let agrees = |other: &Answer| {
        layers.iter().all(|&(old, new)| match (&answer[old], &other[new]) {
            (LayerValue::Chosen(ours), LayerValue::Chosen(theirs)) => {
                chosen(&original.layers[old], ours) == chosen(&compiled.layers[new], theirs)
            }
            (ours, theirs) => discriminant(ours) == discriminant(theirs) && original.wiring.same(old, ours, theirs),
        })
    };
    Ok(match &answers[..] {
        _ if !answers.iter().all(agrees) => Some(false),
        _ if end == End::Stopped => None,
        found => Some(found.len() == 1),
    })
}

impl Removal {
    fn apply(&self, program: &Program) -> Program {
        let mut program = program.clone();
        let Some((argument, item)) = self.item else {
            program.clues.remove(self.clue);
            return program;
        };
        let mut list = match &mut program.clues[self.clue].stmt.kind {
            StmtKind::Call { args, .. } => &mut args[argument],
            StmtKind::For { binder, .. } => &mut binder.source,
            _ => unreachable!("only calls and loops have items"),
        };
        if let ExprKind::Global(id, _) = list.kind {
            list = &mut Arc::make_mut(&mut program.globals[id.0 as usize]).body;
        }
        match &mut list.kind {
            ExprKind::List(items) => drop(items.remove(item)),
            ExprKind::Map(entries) => drop(entries.remove(item)),
            _ => unreachable!("only lists and maps have items"),
        }
        program
    }
}

/// The items of a clue that are clues in their own right, and the clue itself unless it is just those.
fn removals(program: &Program, clue: usize) -> Vec<Removal> {
    let statement = &program.clues[clue].stmt;
    let (rule, lists): (&str, Vec<(&Expr, Option<String>)>) = match &statement.kind {
        StmtKind::Call { rule, args, .. } => {
            let named = (0..).zip(args).map(|(slot, list)| (list, item_by_item(program, *rule, Slot(slot))));
            (&program.rules[rule.0 as usize].name, named.collect())
        }
        StmtKind::For { binder, body } if has_effect(program, body) => {
            ("for", vec![(&binder.source, Some(String::new()))])
        }
        _ if has_effect(program, std::slice::from_ref(statement)) => ("require", Vec::new()),
        _ => return Vec::new(),
    };
    let citation = |label, cells| Citation { label, cells, rule: rule.into(), clue: Some(clue), ..Default::default() };
    let mut found = Vec::new();
    for (argument, (list, name)) in lists.iter().enumerate() {
        let (items, name): (Vec<[&Expr; 2]>, _) = match (&written(program, list).kind, name) {
            (ExprKind::Map(entries), _) => (entries.iter().map(|(key, value)| [key, value]).collect(), ""),
            (ExprKind::List(items), Some(name)) => (items.iter().map(|item| [item, item]).collect(), name.as_str()),
            _ => continue,
        };
        for (item, [first, last]) in items.into_iter().enumerate() {
            let cells = sorted([first, last].map(|part| cells_in(program, part)).concat());
            let text = quote(program, Span { end: last.span.end, ..first.span });
            let label = [rule, name, &text].into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
            if !cells.is_empty() {
                found.push(Removal { clue, item: Some((argument, item)), citation: citation(label, cells) });
            }
        }
    }
    if found.is_empty() || lists.len() > 1 && found.len() > 1 {
        let cells = sorted(lists.iter().flat_map(|list| cells_in(program, list.0)));
        found.push(Removal { clue, item: None, citation: citation(quote(program, statement.span), cells) });
    }
    found
}

/// The expression, or the body of the top-level value that it names.
fn written<'a>(program: &'a Program, expr: &'a Expr) -> &'a Expr {
    match &expr.kind {
        ExprKind::Global(id, arguments) if arguments.is_empty() => &program.globals[id.0 as usize].body,
        _ => expr,
    }
}

/// If the rule asks something of each item of the parameter in turn, the parameter's name. The cells of a cage or a
/// line are no such items: the rule asks something of them together.
fn item_by_item(program: &Program, rule: RuleId, slot: Slot) -> Option<String> {
    fn find(program: &Program, statements: &[Stmt], slot: Slot) -> Option<String> {
        let is_slot = |expr: &Expr| matches!(expr.kind, ExprKind::Local(other) if other == slot);
        statements.iter().find_map(|statement| match &statement.kind {
            StmtKind::For { binder, body } => match listed_source(binder).filter(|source| is_slot(source)) {
                Some(source) if has_effect(program, body) => Some(quote(program, source.span)),
                _ => find(program, body, slot),
            },
            StmtKind::If { then, otherwise, .. } => {
                find(program, then, slot).or_else(|| find(program, otherwise, slot))
            }
            StmtKind::Call { rule, args, .. } => {
                item_by_item(program, *rule, Slot(args.iter().position(is_slot)? as u32))
            }
            _ => None,
        })
    }
    find(program, &program.rules[rule.0 as usize].body, slot)
}

/// Whether the statements require something or set a value.
fn has_effect(program: &Program, statements: &[Stmt]) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StmtKind::Require { .. } | StmtKind::SetValue { .. } => true,
        StmtKind::For { body, .. } => has_effect(program, body),
        StmtKind::If { then, otherwise, .. } => has_effect(program, then) || has_effect(program, otherwise),
        StmtKind::Call { rule, .. } => has_effect(program, &program.rules[rule.0 as usize].body),
        _ => false,
    })
}

/// The cells that are written out in an argument.
fn cells_in(program: &Program, expr: &Expr) -> Vec<Cell> {
    match &written(program, expr).kind {
        ExprKind::Cell(cell) => vec![*cell],
        ExprKind::List(items) => items.iter().flat_map(|item| cells_in(program, item)).collect(),
        ExprKind::Map(entries) => {
            entries.iter().flat_map(|(key, value)| [key, value]).flat_map(|part| cells_in(program, part)).collect()
        }
        _ => Vec::new(),
    }
}

/// The source text, on one line.
fn quote(program: &Program, span: Span) -> String {
    let text =
        program.sources[span.file.0 as usize].text.get(span.start as usize..span.end as usize).unwrap_or_default();
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
