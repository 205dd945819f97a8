//! The compiler's visitor: it collects requirements, and looks out for what the setter may not have meant.

use crate::run::{Finding, Goal, Interpreter, Run, Value, Visitor};
use crate::term::Truth;
use crate::{Halt, Layer, LayerKind, Pick};
use ninefold_syntax::program::{Advice, Expr, Sharing};
use ninefold_syntax::{Diagnostic, Fix, Severity, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;

/// Further warnings are left out.
pub(super) const MOST_WARNINGS: usize = 50;

#[derive(Default)]
pub(super) struct Review {
    pub warnings: RefCell<Vec<Diagnostic>>,
    /// The clues that find a layer.
    pub declaring: RefCell<FxHashSet<usize>>,
    /// For each layer of numbers, the `find` that made it without saying whether it is shared. It is kept only in the
    /// walk to the requirements, as that runs each statement just as often as the puzzle does.
    pub claimed: RefCell<Option<FxHashMap<usize, Span>>>,
    layers_seen: RefCell<FxHashSet<usize>>,
}

impl Visitor for Review {
    fn advise(&self, run: &mut Interpreter, test: &Expr, advice: &Advice, span: Span) -> Run<()> {
        // A case that the solver may never choose is no slip of the setter's.
        let is_wanted =
            self.warnings.borrow().len() < MOST_WARNINGS && !run.is_trying_choices() && run.guards.is_empty();
        if is_wanted && matches!(run.eval_leniently(test)?, Value::Test(Truth::FALSE)) {
            let warning = Diagnostic { severity: Severity::Warning, ..run.diagnose(test, advice, span)? };
            let mut warnings = self.warnings.borrow_mut();
            if warnings.last() != Some(&warning) {
                warnings.push(warning);
            }
            let Span { start, end, .. } = run.program.clues[run.site.clue].stmt.span;
            run.charge((end - start) as usize)?;
        }
        Ok(())
    }

    fn find(&self, run: &mut Interpreter, finding: &Finding, layer: Option<usize>) -> Run<()> {
        let Some(index) = layer else { return Ok(()) };
        self.declaring.borrow_mut().insert(run.site.clue);
        if self.layers_seen.borrow_mut().insert(index) && !finding.is_list {
            self.warnings.borrow_mut().extend(namesake_warning(run, index, finding.kind_span));
        }
        let has_numbers = matches!(
            run.layers.list[index].layer.kind,
            LayerKind::Number(_) | LayerKind::Numbers(_) | LayerKind::Chosen { pick: Pick::One | Pick::Some, .. }
        );
        let mut claimed = self.claimed.borrow_mut();
        let claimed = claimed.as_mut().filter(|_| has_numbers && finding.sharing == Sharing::Unstated);
        let first = claimed.and_then(|claimed| claimed.insert(index, finding.span));
        first.map_or(Ok(()), |first| refuse_sharing(run, first, finding))
    }
}

impl Review {
    /// For each clue, whether it is there for its requirements: it has some, sets no value, and no other rule reads it.
    pub fn only_require(&self, run: &mut Interpreter) -> Vec<bool> {
        let clues = &run.program.clues;
        let mut only: Vec<bool> = (0..clues.len()).map(|clue| !self.declaring.borrow().contains(&clue)).collect();
        for goal in [Goal::Sets, Goal::Requirements].into_iter().chain(run.rules_read().into_iter().map(Goal::CallsOf))
        {
            for (only, clue) in only.iter_mut().zip(clues) {
                *only &= run.leads_to(goal, &clue.stmt) == (goal == Goal::Requirements);
            }
        }
        only
    }
}

/// Two paths of one name with ends of their own are meant to be two. If one leaves all open, it was more likely
/// meant to be the other.
fn namesake_warning(run: &Interpreter, index: usize, span: Span) -> Option<Diagnostic> {
    let area = run.grid.cells().count();
    let is_plain = |steps: &[_]| *steps == *crate::sketch::grid_edges(run.grid);
    let is_bare = |layer: &Layer| match &layer.kind {
        LayerKind::Path { from, to, steps } => from.len() == area && to.len() == area && is_plain(steps),
        LayerKind::Loop { steps } => is_plain(steps),
        kind => *kind == LayerKind::Regions { size: None, count: None },
    };
    let (new, mut earlier) = (&run.layers.list[index].layer, run.layers.list[..index].iter().map(|other| &other.layer));
    let first = earlier.find(|other| other.source == new.source && (is_bare(other) || is_bare(new)))?;
    let message = format!("this is a new layer, `{}`, and not `{}`, which has other arguments", new.name, first.name);
    let hint = format!("to share it, write `find {}: …` once at the top of the file; otherwise rename one", first.name);
    Some(Diagnostic::warning(span, message).hint(hint))
}

/// Numbers that a second `find` would share without saying so may as well be meant as a helper of each call, and tying
/// those together loses solutions in silence.
fn refuse_sharing(run: &Interpreter, first: Span, Finding { name, span, .. }: &Finding) -> Run<()> {
    let mut places = vec![first, *span];
    places.sort_by_key(|place| (place.file.0, place.start));
    places.dedup();
    let fix = |word: &str, meaning: &str| {
        let after_find = |place: &Span| Span { start: place.start + 4, end: place.start + 4, ..*place };
        let edits = places.iter().map(|place| (after_find(place), format!(" {word}"))).collect();
        Fix { label: format!("{meaning}: find {word} {name}"), edits }
    };
    let related = match first == *span {
        true => (run.program.clues[run.site.clue].stmt.span, "this clue finds it a second time".to_string()),
        false => (first, "it is also found here".to_string()),
    };
    let error = Diagnostic::error(*span, format!("`{name}` is found more than once: is it the same each time?"));
    let error = error.hint(format!(
        "write `find shared {name}: …` if all clues have the same one, or `find own {name}: …` if each has its own"
    ));
    let fixes = [fix("shared", "The same for all clues"), fix("own", "One for each clue")].into();
    Err(Halt::from(Diagnostic { related: Some(related), fixes, ..error }).into())
}
