//! The things in a puzzle that a setter would point at, and what to call them.

use super::{Amendment, argument, arguments, is_written, leaves, text_at, written};
use crate::reach::Reach;
use crate::{Citation, sorted};
use ninefold_lang::listed_source;
use ninefold_syntax::program::{Cell, Expr, ExprKind, Grid, Rule, RuleId, Shape, Slot, Stmt, StmtKind};
use ninefold_syntax::{Program, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// In characters. A longer clue is cut short in its label.
const LONGEST_LABEL: usize = 72;
/// Parameters that say where a clue is, and not what it is.
const PLACES: [&str; 3] = ["cells", "at", "among"];

/// How much of a clue a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// One item of a list or a map that is a clue in its own right: the argument's position, and the item's.
    Item(usize, usize),
    /// One argument with cells, such as an exit, in a clue that has other parts.
    Argument(usize),
    /// A clue that has no parts.
    Clue,
    /// A clue that has.
    Compound,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// An index into the program's clues.
    pub clue: usize,
    pub extent: Extent,
    pub span: Span,
    /// The rule that the setter called.
    pub rule: String,
    /// From the source, as in `givens r1c9: 3`.
    pub label: String,
    /// As in "given".
    pub noun: String,
    /// As in "the given in r1c9".
    pub name: String,
    /// In the order written.
    pub cells: Vec<Cell>,
}

impl Part {
    pub fn citation(&self) -> Citation {
        let Self { label, rule, name, .. } = self.clone();
        Citation { label, name, rule, cells: self.sorted_cells(), clue: Some(self.clue), ..Citation::default() }
    }

    pub fn sorted_cells(&self) -> Vec<Cell> {
        sorted(self.cells.iter().copied())
    }

    /// The puzzle without it. An argument cannot be left out.
    pub fn dropped(&self, program: &Program) -> Option<Amendment> {
        let (position, item) = match self.extent {
            Extent::Item(position, item) => (position, item),
            Extent::Argument(_) => return None,
            Extent::Clue | Extent::Compound => return Some(Amendment::Drop(self.clue)),
        };
        let mut list = argument(program, self.clue, position).clone();
        match &mut list.kind {
            ExprKind::List(items) => drop(items.remove(item)),
            ExprKind::Map(entries) => drop(entries.remove(item)),
            _ => unreachable!("only lists and maps have items"),
        }
        Some(Amendment::Rewrite(self.clue, vec![(position, list)]))
    }
}

/// The rule that a clue calls, if it is a call.
pub fn call_of(program: &Program, clue: usize) -> Option<&Rule> {
    let StmtKind::Call { rule, .. } = program.clues[clue].stmt.kind else { return None };
    Some(&program.rules[rule.0 as usize])
}

/// The parts of the clues that bear on the solutions, themselves or through `every`. Fog, for one, is only there to
/// be shown.
pub fn parts(program: &Program) -> Vec<Part> {
    let reaches: Vec<Reach> = program.clues.iter().map(|clue| Reach::of(program, &clue.stmt)).collect();
    let listed: FxHashSet<RuleId> = reaches.iter().flat_map(|reach| reach.lists.iter().copied()).collect();
    let tells = |reach: &Reach| reach.requires || reach.declares || !reach.calls.is_disjoint(&listed);
    let telling = (0..reaches.len()).filter(|&clue| tells(&reaches[clue]));
    let mut parts = Vec::from_iter(telling.flat_map(|clue| parts_of(program, clue)));
    // Two lines may start in one cell.
    let mut uses = FxHashMap::<String, usize>::default();
    parts.iter().for_each(|part| *uses.entry(part.name.clone()).or_default() += 1);
    parts.iter_mut().filter(|part| uses[&part.name] > 1).for_each(|part| part.name.clone_from(&part.label));
    parts
}

/// Its items, then its arguments, and last the clue itself.
pub fn parts_of(program: &Program, clue: usize) -> Vec<Part> {
    let (statement, called) = (&program.clues[clue].stmt, call_of(program, clue));
    // For each argument, its name in a label if it is a list of clues.
    let (rule, listed): (&str, Vec<Option<String>>) = match &statement.kind {
        StmtKind::Call { rule, args, .. } => {
            let listed = (0..args.len() as u32).map(|slot| item_by_item(program, *rule, Slot(slot)));
            (&program.rules[rule.0 as usize].name, listed.collect())
        }
        StmtKind::For { body, .. } if has_effect(program, body) => ("for", vec![Some(String::new())]),
        _ if has_effect(program, std::slice::from_ref(statement)) => ("require", Vec::new()),
        _ => return Vec::new(),
    };
    let parameter = |position: usize| called.map(|called| called.parameters[position].as_str());
    let part = |extent, span, label: String, noun: &str, cells: Vec<Cell>| {
        let noun = noun.replace('_', " ").trim().to_owned();
        let is_named = called.is_some() && !cells.is_empty();
        let name = if is_named { format!("the {noun} {}", place(&program.grid, &cells)) } else { label.clone() };
        Part { clue, extent, span, rule: rule.into(), label, noun, name, cells }
    };
    let label = |words: [&str; 3]| Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ");

    let (mut items, mut placed, mut all_cells) = (Vec::new(), Vec::new(), Vec::new());
    for (position, list_name) in listed.iter().enumerate().filter(|entry| is_written(program, clue, entry.0)) {
        let value = argument(program, clue, position);
        let (entries, list_name): (Vec<[&Expr; 2]>, &str) = match (&value.kind, list_name) {
            (ExprKind::Map(entries), _) => (entries.iter().map(|(key, value)| [key, value]).collect(), ""),
            (ExprKind::List(items), Some(name)) => (items.iter().map(|item| [item, item]).collect(), name),
            _ => (Vec::new(), ""),
        };
        let is_alone = arguments(program, clue).len() == 1;
        let noun = parameter(position).filter(|name| !is_alone && !PLACES.contains(name)).unwrap_or(rule);
        let before = items.len();
        for (item, [first, last]) in entries.into_iter().enumerate() {
            let mut cells = cells_in(program, first);
            cells.extend(cells_in(program, last).into_iter().filter(|_| first.span != last.span));
            let span = Span { end: last.span.end, ..first.span };
            if !cells.is_empty() {
                let label = label([rule, list_name, &quote(program, span)]);
                items.push(part(Extent::Item(position, item), span, label, singular(noun), cells));
            }
        }
        let cells = cells_in(program, value);
        all_cells.extend(&cells);
        if items.len() == before && !cells.is_empty() {
            let label = label([rule, parameter(position).unwrap_or_default(), &quote(program, value.span)]);
            placed.push(part(Extent::Argument(position), value.span, label, noun, cells));
        }
    }
    // The two cells of a dot belong together. The two ends of a path do not.
    if items.is_empty() && !(placed.len() > 1 && Reach::of(program, statement).declares) {
        return vec![part(Extent::Clue, statement.span, quote(program, statement.span), rule, all_cells)];
    }
    let whole = part(Extent::Compound, statement.span, quote(program, statement.span), rule, all_cells);
    let whole = Part { name: whole.noun.clone(), ..whole };
    items.into_iter().chain(placed).chain([whole]).collect()
}

/// As in "in r1c1", "on r1c1 and r1c2" or "at r1c1".
pub(super) fn place(grid: &Grid, cells: &[Cell]) -> String {
    match *cells {
        [only] if only.0 < grid.cell_count() => format!("in {}", grid.name(only)),
        [first, second] => format!("on {} and {}", grid.name(first), grid.name(second)),
        _ => format!("at {}", grid.name(cells[0])),
    }
}

fn singular(noun: &str) -> &str {
    noun.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u'])).unwrap_or(noun)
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
    let Rule { body, parameters, .. } = &*program.rules[rule.0 as usize];
    let outlines = |statement: &Stmt| match &statement.kind {
        StmtKind::Draw { shape: Shape::Outline, args, .. } => matches!(args[0].kind, ExprKind::Local(it) if it == slot),
        _ => false,
    };
    find(program, body, slot).filter(|_| parameters[slot.0 as usize] != "line" && !body.iter().any(outlines))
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
    let of_leaf = |leaf: &Expr| match written(program, leaf) {
        Expr { kind: ExprKind::Cell(cell), .. } => vec![*cell],
        named @ Expr { kind: ExprKind::List(_) | ExprKind::Map(_), .. } => cells_in(program, named),
        _ => Vec::new(),
    };
    leaves(expr).into_iter().flat_map(of_leaf).collect()
}

/// The source text, on one line.
fn quote(program: &Program, span: Span) -> String {
    let line = text_at(program, span).split_whitespace().collect::<Vec<_>>().join(" ");
    match line.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
