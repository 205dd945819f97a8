//! Resolves names, checks types and builds the [`Program`], in one pass that starts from the clues.
//!
//! A definition is checked when it is first reached, and a function again for each new list of argument types.
//! An expression with an error gets [`Type::Any`], so that one slip gives one message.

mod builtin;
mod call;
mod definition;
mod expression;
mod layers;
mod memory;
mod names;
mod operator;
mod picture;
mod scope;
pub(crate) mod signature;
mod statement;
mod template;
mod uses;
mod wording;

pub use template::template;
pub use uses::{Use, uses};

use crate::ast::{self, Body, Definition, Kind, Name};
use crate::files::Files;
use crate::program::{Clue, Expr, ExprKind, Global, Grid, Program, RuleId, Slot, Stmt};
use crate::settings::Settings;
use crate::types::Type;
use crate::{Diagnostic, Failure, FileId, Span, library, limits};
use definition::{Instance, RuleState};
use rustc_hash::{FxHashMap, FxHashSet};
use scope::{Local, Scope};
use std::{fmt::Display, mem, rc::Rc, sync::Arc};

struct Typed {
    expr: Expr,
    ty: Type,
}

/// An expression before it is given its place.
type Lowered = (ExprKind, Type);

/// Stands for an expression whose error has been reported.
const BROKEN: Lowered = (ExprKind::None, Type::Any);

#[derive(Default)]
struct Frame {
    scope: Scope,
    slots: u32,
}

/// Definitions are told apart by the span of their name.
struct Checker {
    files: Files,
    grid: Grid,
    /// The grid's groups of extra cells, by name.
    extras: FxHashMap<String, u32>,
    library_files: FxHashMap<usize, FileId>,
    /// By file and first byte. `None` if it does not parse.
    library_definitions: FxHashMap<(usize, usize), Option<Rc<Definition>>>,
    rules: Vec<RuleState>,
    rule_ids: FxHashMap<Span, RuleId>,
    globals: Vec<Arc<Global>>,
    instances: FxHashMap<(Span, Vec<Type>), Instance>,
    /// The definitions whose checking has begun.
    reached: FxHashSet<Span>,
    /// Those whose checking has not ended, outermost first.
    active: Vec<Name>,
    /// The type of each `find` that has been checked, by the place of its name.
    layers: FxHashMap<Span, Type>,
    rechecks: u32,
    frame: Frame,
    depth: u32,
    deepest: u32,
    /// Whether the clues are done, and what they did not reach is being checked for its errors alone.
    trial: bool,
    errors: Vec<Diagnostic>,
    /// The tests in the puzzle's own file that put two cells in order, and whether each is all of a `require`.
    cell_orders: Vec<(Span, bool)>,
    wording_warnings: Vec<Diagnostic>,
    /// Kept only for [`uses()`].
    uses: Option<Vec<Use>>,
    vacancies: memory::Vacancies,
    has_own_definitions: bool,
    /// Whether some of the library may have been checked in a way that another puzzle cannot rely on.
    is_forgettable: bool,
}

pub fn puzzle(files: Files, settings: Settings, written: &[ast::Clue]) -> Result<Program, Failure> {
    let mut checker = Checker::recalled(files, settings.grid.clone());
    let (clues, _) = checker.clues(written);
    checker.finish(settings, clues)
}

/// The errors, if any, in one definition of the library and those that it reaches.
pub fn library_entry(entry: &library::Entry) -> Failure {
    let mut checker = Checker::new(Files::default(), Settings::sized(9, 9).grid);
    checker.trial = true;
    if let Some(definition) = checker.library_definition(entry) {
        checker.try_out(&definition);
        checker.word_rules();
    }
    Failure::new(checker.files.sources, checker.errors)
}

impl Checker {
    fn new(files: Files, grid: Grid) -> Self {
        Self {
            files,
            extras: extras_by_name(&grid),
            grid,
            library_files: FxHashMap::default(),
            library_definitions: FxHashMap::default(),
            rules: Vec::new(),
            rule_ids: FxHashMap::default(),
            globals: Vec::new(),
            instances: FxHashMap::default(),
            reached: FxHashSet::default(),
            active: Vec::new(),
            layers: FxHashMap::default(),
            rechecks: 0,
            frame: Frame::default(),
            depth: 0,
            deepest: 0,
            trial: false,
            errors: Vec::new(),
            cell_orders: Vec::new(),
            wording_warnings: Vec::new(),
            uses: None,
            vacancies: memory::Vacancies::default(),
            has_own_definitions: false,
            is_forgettable: false,
        }
    }

    /// Also gives, for each written clue, the index of the first that it becomes.
    fn clues(&mut self, written: &[ast::Clue]) -> (Vec<Clue>, Vec<usize>) {
        self.refuse_hidden_extras();
        let (mut clues, mut starts) = (Vec::with_capacity(written.len()), Vec::with_capacity(written.len()));
        let mut stmts = Vec::new();
        for clue in written {
            starts.push(clues.len());
            self.frame = Frame::default();
            self.clue(clue, &mut stmts);
            clues.extend(stmts.drain(..).map(|stmt| Clue { stmt, slots: self.frame.slots }));
        }
        (clues, starts)
    }

    /// Checks what the clues did not reach, and puts the program together.
    fn finish(mut self, settings: Settings, clues: Vec<Clue>) -> Result<Program, Failure> {
        let Settings { mut grid, title, author, rules_text, code, solution, locks } = settings;
        let blanking = clues.iter().find(|clue| clue.stmt.blanks(&|rule| self.rules[rule.0 as usize].rule.blanks));
        grid.has_blanks |= blanking.is_some();
        // Being blank is one more value of a cell.
        if grid.has_blanks && grid.blank() - grid.lowest == crate::limits::DIGITS {
            let span = blanking.map_or(Span { file: FileId(0), start: 0, end: 0 }, |clue| clue.stmt.span);
            let message = format!("where a cell may be blank, there are at most {} digits", crate::limits::DIGITS - 1);
            self.report(Diagnostic::error(span, message).hint("narrow the `digits` setting"));
        }
        let mut warnings = self.warnings();
        self.word_rules();
        self.is_forgettable |= !self.wording_warnings.is_empty();
        warnings.append(&mut self.wording_warnings);
        let rules = self.rules.iter().map(|state| state.rule.clone()).collect();
        let globals = self.globals.clone();

        self.trial = true;
        let definitions: Vec<_> = self.files.modules.iter().flat_map(|module| module.definitions.clone()).collect();
        for definition in &definitions {
            self.try_out(definition);
        }
        if !self.errors.is_empty() {
            return Err(Failure::new(self.files.sources, self.errors));
        }
        let own_text = mem::take(&mut self.files.sources[0].text);
        let mut sources = self.files.sources.clone();
        sources[0].text = own_text;
        let imported = self.files.imported.clone();
        self.remember();
        Ok(Program {
            sources,
            imported,
            grid,
            title,
            author,
            rules_text,
            code,
            solution,
            locks,
            rules,
            globals,
            clues,
            warnings,
        })
    }

    fn clue(&mut self, clue: &ast::Clue, out: &mut Vec<Stmt>) {
        match clue {
            ast::Clue::Stmt(stmt) => self.statement(stmt, out),
            ast::Clue::Value(definition, advice) => {
                let span = definition.span;
                let (kind, _) = self.global_value(definition, span);
                let if_none = advice.as_ref().map(|advice| self.advice(advice));
                let kind = crate::program::StmtKind::Let { slot: self.new_slot(), value: Expr { kind, span }, if_none };
                out.push(Stmt::new(kind, span));
            }
        }
    }

    fn refuse_hidden_extras(&mut self) {
        let clashes = self.grid.extras.iter().filter_map(|group| self.files.modules[0].get(&group.name, false));
        for Name { text, span } in clashes.map(|definition| definition.name.clone()).collect::<Vec<_>>() {
            self.report(extra_clash(&text, span));
        }
    }

    /// The warnings about the puzzle's own rules, once its clues are checked.
    fn warnings(&self) -> Vec<Diagnostic> {
        let warning = |definition: &Rc<Definition>| {
            let Body::Rule(_, body) = &definition.body else { return None };
            let Name { text, span } = &definition.name;
            if !self.reached.contains(span) {
                let warning =
                    Diagnostic::warning(*span, format!("the rule `{text}` is never used, so it does not apply"));
                let arguments = if definition.parameters().is_empty() { "" } else { "…" };
                return Some(warning.hint(format!("call it on a line of its own: `{text}({arguments})`")));
            }
            let is_marker = self.rules[self.rule_ids[span].0 as usize].listed;
            (!is_marker && !has_effect(body)).then(|| {
                Diagnostic::warning(*span, format!("the rule `{text}` has no effect"))
                    .hint("say what must hold with `require`")
            })
        };
        let orders = self.cell_orders.iter().filter(|order| order.1).map(|&(span, _)| {
            Diagnostic::warning(span, "this compares where two cells are, not what they hold")
                .hint("for what a cell holds, write `digit(…)`")
        });
        self.files.modules[0].definitions.iter().filter_map(warning).chain(orders).collect()
    }

    /// Checks what the clues left unchecked in a definition.
    fn try_out(&mut self, definition: &Rc<Definition>) {
        let span = definition.name.span;
        if definition.kind() == Kind::Rule {
            let rule = self.rule_id(definition);
            self.reach_rule(rule, span);
            for parameter in definition.parameters() {
                self.default_argument(parameter, span);
            }
        } else if !self.reached.contains(&span) {
            self.try_function(definition, None);
        }
    }

    fn in_library(&self, span: Span) -> bool {
        self.files.sources[span.file.0 as usize].built_in
    }

    /// An error around an earlier one is taken to follow from it.
    fn report(&mut self, error: Diagnostic) -> Lowered {
        let Span { file, start, end } = error.span;
        let is_within = |inner: Span| inner.file == file && start <= inner.start && inner.end <= end;
        if !self.has_enough_errors() && !self.errors.iter().any(|known| is_within(known.span)) {
            self.errors.push(error);
        }
        BROKEN
    }

    fn has_enough_errors(&self) -> bool {
        self.errors.len() >= limits::ERRORS
    }

    /// Reports that `what` must be `wanted` and is not.
    fn mismatch(&mut self, found: &Typed, what: impl Display, wanted: impl Display, like: &Type) -> Lowered {
        let error = Diagnostic::error(found.expr.span, format!("{what} must be {wanted}, but this is {}", found.ty));
        self.report(Diagnostic { hint: found.ty.advice(like).map(String::from), ..error })
    }

    fn conform(&mut self, found: Typed, wanted: &Type, what: impl Display) -> Expr {
        if !found.ty.fits(wanted) {
            self.mismatch(&found, what, wanted, wanted);
        }
        found.expr
    }

    fn want(&mut self, expr: &ast::Expr, wanted: &Type, what: impl Display) -> Expr {
        let found = self.expression(expr);
        self.conform(found, wanted, what)
    }

    /// Notes that code runs `levels` below the present depth, and tells whether that is allowed.
    fn reach(&mut self, levels: u32, span: Span) -> bool {
        let allowed = self.depth + levels <= limits::DEPTH;
        if allowed {
            self.deepest = self.deepest.max(self.depth + levels);
        } else {
            let message = format!("this is nested more than {} deep, counting the definitions it uses", limits::DEPTH);
            if !self.errors.iter().any(|known| known.message == message) {
                self.report(Diagnostic::error(span, message).hint("use lists and loops instead of long chains"));
            }
        }
        allowed
    }

    /// Spends one of the repeated checks that a puzzle is allowed.
    fn may_recheck(&mut self, span: Span) -> bool {
        self.rechecks = self.rechecks.saturating_add(1);
        if self.rechecks == limits::INSTANCES + 1 {
            self.report(Diagnostic::error(span, "this puzzle uses its functions with too many different types"));
        }
        self.rechecks <= limits::INSTANCES
    }

    fn new_slot(&mut self) -> Slot {
        self.frame.slots += 1;
        Slot(self.frame.slots - 1)
    }

    fn bind(&mut self, name: &Name, ty: Type) -> Slot {
        let slot = self.new_slot();
        if &*name.text != "_" {
            self.frame.scope.push(name.text.clone(), Local::Variable(slot, ty));
        }
        slot
    }

    /// Runs `check`, then forgets the names that it bound and the levels that it went down.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (names, depth) = (self.frame.scope.len(), self.depth);
        let checked = check(self);
        self.frame.scope.truncate(names);
        self.depth = depth;
        checked
    }
}

fn extras_by_name(grid: &Grid) -> FxHashMap<String, u32> {
    grid.extras.iter().map(|group| group.name.clone()).zip(0..).collect()
}

fn extra_clash(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{name}` already names a group of extra cells")).hint("rename one of them")
}

fn has_effect(body: &[ast::Stmt]) -> bool {
    body.iter().any(|stmt| match &stmt.kind {
        ast::StmtKind::Define(definition, None) => {
            matches!(&definition.body, Body::Value(ast::Expr { kind: ast::ExprKind::Find(..), .. }))
        }
        ast::StmtKind::For(_, body) => has_effect(body),
        ast::StmtKind::If { then, otherwise, .. } => has_effect(then) || has_effect(otherwise),
        _ => true,
    })
}
