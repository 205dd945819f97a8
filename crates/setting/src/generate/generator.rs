//! What all stages share: the template, the random numbers, the count of effort, and the evaluator's word on a draft.

use super::allowance::allowance;
use super::draft::Draft;
use super::loosening::OpenHole;
use super::plan::Plan;
use super::random::Random;
use super::{Failure, Progress, Request};
use ninefold_lang::work_out;
use ninefold_lang::{Answer, Breach, Layer, LayerValue, evaluate};
use ninefold_syntax::program::{Cell, Clue, Comparison, Expr, ExprKind, Grid, Stmt, StmtKind};
use ninefold_syntax::template::Template;
use ninefold_syntax::{Diagnostic, Program};
use std::rc::Rc;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// A solution of some draft, with that draft's layers.
#[derive(Clone)]
pub struct Solved {
    pub layers: Rc<[Layer]>,
    pub answer: Answer,
}

/// For each wish, by how much it is missed. Nothing for one that cannot be judged yet.
pub type Gaps = Vec<Option<i64>>;

/// A draft, and the solution that it is meant to have.
#[derive(Clone)]
pub struct Layout {
    pub draft: Draft,
    pub planted: Rc<Solved>,
    pub gaps: Gaps,
}

/// What the evaluator's run over one clue counts as, in the engine's units of work.
const WORK_OF_A_CLUE: u64 = 1500;

pub struct Generator<'a> {
    pub template: &'a Template,
    pub plan: &'a Plan,
    pub request: &'a Request<'a>,
    pub random: Random,
    /// How many copies the last-resort groups may have between them.
    pub allowance: usize,
    /// Whether the plan's readers are left out.
    pub is_muted: bool,
    /// Whether counts and the rule against shapes that meet are lifted.
    pub ignores_limits: bool,
    /// The latest complaint of the compiler about a draft.
    pub mistake: Option<Diagnostic>,
    /// For each group, whether the compiler has accepted a random item of it. If so, its complaints are by the way.
    pub has_compiled: Vec<bool>,
    /// The holes that have been tested, and whether the solver can choose each.
    pub open_holes: Vec<(OpenHole, bool)>,
    pub work: u64,
    pub progress: Progress,
    watch: &'a dyn Fn(&Progress) -> bool,
    /// The template's program, with the clues of the latest draft.
    pub program: Program,
}

impl<'a> Generator<'a> {
    pub fn new(
        template: &'a Template,
        plan: &'a Plan,
        request: &'a Request,
        watch: &'a dyn Fn(&Progress) -> bool,
    ) -> Result<Self> {
        Ok(Self {
            template,
            plan,
            request,
            random: Random::new(request.seed),
            allowance: allowance(template, plan, request)?,
            is_muted: false,
            ignores_limits: false,
            mistake: None,
            has_compiled: vec![false; plan.groups.len()],
            open_holes: Vec::new(),
            work: 0,
            progress: Progress { attempt: 0, stage: "" },
            watch,
            program: template.program.clone(),
        })
    }

    pub fn stop_signal(&self) -> impl Fn() -> bool + use<'a> {
        let (watch, progress) = (self.watch, self.progress);
        move || watch(&progress)
    }

    /// Makes [`Self::program`] the draft's, with a clue for each wish that has a gap.
    pub fn load(&mut self, draft: &Draft, gaps: &[Option<i64>]) -> Result<()> {
        let Self { template, plan, is_muted, .. } = *self;
        let clues = &mut self.program.clues;
        clues.clear();
        let mut open = template.open.iter().zip(&plan.clues).peekable();
        for position in 0..=template.program.clues.len() {
            while let Some((clue, (group, forms))) = open.next_if(|(clue, _)| clue.position == position) {
                clues.extend(draft.copies(*group).map(|values| {
                    let args = forms.iter().map(|form| draft.argument(form, values, clue.span)).collect();
                    let kind = StmtKind::Call { rule: clue.rule, args, drawn: true };
                    Clue { stmt: Stmt::new(kind, clue.span), slots: clue.slots }
                }));
            }
            let written = template.program.clues.get(position);
            clues.extend(written.filter(|_| !(is_muted && plan.readers.contains(&position))).cloned());
        }
        for (wish, gap) in template.wishes.iter().zip(gaps) {
            let at = |kind| Expr { kind, span: wish.span };
            let test = match *gap {
                None => continue,
                Some(0) => wish.test.clone(),
                Some(gap) => {
                    let rest = vec![(Comparison::LessOrEqual, at(ExprKind::Int(gap)))];
                    at(ExprKind::Compare { first: wish.gap.clone().into(), rest })
                }
            };
            let kind = StmtKind::Require { test, complaint: Some(at(ExprKind::Text("".into()))), mark: None };
            clues.push(Clue { stmt: Stmt::new(kind, wish.span), slots: wish.slots });
        }
        self.work += WORK_OF_A_CLUE * (10 + clues.len() as u64);
        if (self.watch)(&self.progress) { Err(Failure::Stopped) } else { Ok(()) }
    }

    /// What a solution breaks of a draft. Nothing if the draft has other layers.
    pub fn breaches(&mut self, draft: &Draft, solved: &Solved) -> Result<Option<Vec<Breach>>> {
        self.load(draft, &[])?;
        Ok(evaluate(&self.program, &solved.layers, &solved.answer, None).ok().map(|judgement| judgement.broken))
    }

    pub fn solves(&mut self, draft: &Draft, solved: &Solved) -> Result<bool> {
        Ok(self.breaches(draft, solved)?.is_some_and(|broken| broken.is_empty()))
    }

    /// Whether the layout could have this draft instead: its solution would stand, and no wish be missed by more.
    pub fn suits(&mut self, draft: &Draft, layout: &Layout) -> Result<bool> {
        Ok(self.solves(draft, &layout.planted)? && are_within(self.gaps(&layout.planted), &layout.gaps))
    }

    /// The draft and its solution, with how far they are from each wish.
    pub fn measured(&mut self, draft: Draft, planted: Rc<Solved>) -> Result<Layout> {
        self.load(&draft, &[])?;
        Ok(Layout { draft, gaps: self.gaps(&planted).collect(), planted })
    }

    fn gaps(&self, solved: &Solved) -> impl Iterator<Item = Option<i64>> {
        self.template.wishes.iter().map(|wish| {
            let gap = work_out(&self.program, Some((&solved.layers, &solved.answer)), &wish.gap, wish.slots);
            if let ExprKind::Int(gap) = gap.ok()??.kind { Some(gap.max(0)) } else { None }
        })
    }

    /// Whether a group has more copies than the template or the request allows.
    pub fn is_over(&self, draft: &Draft, group: usize) -> bool {
        self.room(draft, group) < 0
    }

    /// How many more copies a group may have.
    pub fn room(&self, draft: &Draft, group: usize) -> i64 {
        let groups = &self.plan.groups;
        let left = |most: usize, used: usize| most.min(u32::MAX as usize) as i64 - used as i64;
        let own = left(groups[group].most, draft.count(group));
        if !groups[group].is_counted() {
            return own;
        }
        // What other groups still lack is set aside for them.
        let needs = |other: usize| {
            if other == group { draft.count(other) } else { draft.count(other).max(groups[other].least) }
        };
        own.min(left(self.allowance, (0..groups.len()).filter(|&other| groups[other].is_counted()).map(needs).sum()))
    }

    /// The groups with too few copies, each once for every copy that it lacks.
    pub fn lacking(&self, draft: &Draft) -> Vec<usize> {
        let groups = self.plan.groups.iter().enumerate();
        groups.flat_map(|(index, group)| vec![index; group.least.saturating_sub(draft.count(index))]).collect()
    }

    /// The groups whose number of copies is not fixed.
    pub fn elastic_groups(&self) -> Vec<usize> {
        let groups = &self.plan.groups;
        (0..groups.len()).filter(|&group| groups[group].least < groups[group].most).collect()
    }
}

/// Whether no wish is missed by more than is allowed.
pub fn are_within(gaps: impl IntoIterator<Item = Option<i64>>, allowed: &[Option<i64>]) -> bool {
    gaps.into_iter().zip(allowed).all(|(gap, allowed)| allowed.is_none_or(|most| gap.is_some_and(|gap| gap <= most)))
}

impl Layout {
    /// The first wish that it does not meet.
    pub fn unmet_wish(&self) -> Option<usize> {
        self.gaps.iter().position(|gap| *gap != Some(0))
    }
}

impl Solved {
    /// Its values for the layers of another draft, which are open where it has none.
    pub fn answer_for(&self, layers: &[Layer]) -> Answer {
        let value = |layer: &Layer| {
            let (own, value) = self.layers.iter().zip(&self.answer).find(|(own, _)| own.name == layer.name)?;
            let LayerValue::Chosen(flags) = value else { return Some(value.clone()) };
            // The other draft may offer other items.
            let chosen = Vec::from_iter(own.kind.items().iter().zip(flags).filter(|item| *item.1 == Some(true)));
            let is_chosen = |item| Some(chosen.iter().any(|chosen| chosen.0 == item));
            Some(LayerValue::Chosen(layer.kind.items().iter().map(is_chosen).collect()))
        };
        layers.iter().map(|layer| value(layer).unwrap_or(LayerValue::Open)).collect()
    }

    /// The grid cells in which some layer of the two differs.
    pub fn differences(&self, other: &Solved, grid: &Grid) -> Vec<Cell> {
        let theirs = other.answer_for(&self.layers);
        // What is not listed cell by cell shows in the cells that it touches.
        let mut places = Vec::new();
        for (layer, values) in self.layers.iter().zip(self.answer.iter().zip(&theirs)) {
            match values {
                (LayerValue::Chosen(a), LayerValue::Chosen(b)) => {
                    let items = (0..a.len()).filter(|&item| a.get(item) != b.get(item));
                    places.extend(items.flat_map(|item| layer.kind.places_of(item)));
                }
                (LayerValue::Path(a), LayerValue::Path(b)) => {
                    places.extend(a.iter().chain(b).filter(|stop| a.contains(stop) != b.contains(stop)));
                }
                _ => {}
            }
        }
        let touched = grid.cells_at(places);
        let differs = |cell: Cell, values: (&LayerValue, &LayerValue)| match values {
            (LayerValue::Numbers(a), LayerValue::Numbers(b)) => {
                a.len() == grid.area() as usize && a.get(cell.index()) != b.get(cell.index())
            }
            (LayerValue::Shading(a), LayerValue::Shading(b)) => a[cell.index()] != b[cell.index()],
            (LayerValue::Regions(a), LayerValue::Regions(b)) => a[cell.index()] != b[cell.index()],
            _ => false,
        };
        let is_different = |&cell: &Cell| self.answer.iter().zip(&theirs).any(|values| differs(cell, values));
        grid.cells().filter(|cell| touched.contains(cell) || is_different(cell)).collect()
    }
}
