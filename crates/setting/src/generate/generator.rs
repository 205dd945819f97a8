//! What all stages share: the template, the random numbers, the count of effort, and the evaluator's word on a draft.

use super::aim::Aim;
use super::draft::Draft;
use super::hand_set::HandSet;
use super::loosening::OpenHole;
use super::merit::Entry;
use super::plan::Plan;
use super::random::Random;
use super::{Failure, Progress, Request, Run};
use ninefold_lang::work_out;
use ninefold_lang::{Answer, Breach, Halt, Layer, LayerValue, evaluate};
use ninefold_syntax::program::{Clue, Comparison, Expr, ExprKind, Stmt, StmtKind};
use ninefold_syntax::template::Template;
use ninefold_syntax::{Diagnostic, Imports, Program};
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
/// One attempt in so many lets clues lie on icons and hand-set clues, in case the template leaves no other room.
const CARELESS_EVERY: u32 = 8;

/// One attempt.
pub struct Generator<'a> {
    pub run: &'a Run<'a>,
    pub imports: &'a dyn Imports,
    pub template: &'a Template,
    pub plan: &'a Plan,
    pub request: &'a Request<'a>,
    pub random: Random,
    pub aim: Aim,
    pub hand_set: HandSet,
    /// Whether only tidy drafts suit.
    pub minds_clutter: bool,
    /// The best puzzle that it has had.
    pub fallback: Option<Entry>,
    /// How many copies the last-resort groups may have between them.
    pub allowance: usize,
    /// Whether the plan's readers are left out.
    pub is_muted: bool,
    /// Whether counts and the rule against shapes that meet are lifted.
    pub ignores_limits: bool,
    /// The ambiguity that annealing has left, if there was any to begin with.
    pub annealed_to: Option<u32>,
    /// How many copies each group may have beyond its limit.
    pub extra_room: i64,
    /// Whether the last resort is held back.
    pub shuns_last_resort: bool,
    /// Whether a weak clue is as welcome as a strong one, since the puzzle is too easy.
    pub takes_any_offer: bool,
    /// For each group, how many tries in a row have found no item to offer.
    pub misses: Vec<u32>,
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
    pub fn new(run: &'a Run, attempt: u32, imports: &'a dyn Imports, watch: &'a dyn Fn(&Progress) -> bool) -> Self {
        let Run { template, request, ref plan, allowance, .. } = *run;
        let mut seeds = Random::new(request.seed);
        Self {
            run,
            imports,
            template,
            plan,
            request,
            random: Random::new((0..attempt).fold(0, |_, _| seeds.seed())),
            aim: Aim::new(request),
            hand_set: HandSet::default(),
            minds_clutter: plan.has_obstacles && !attempt.is_multiple_of(CARELESS_EVERY),
            fallback: None,
            allowance,
            is_muted: false,
            ignores_limits: false,
            annealed_to: None,
            extra_room: 0,
            shuns_last_resort: false,
            takes_any_offer: false,
            misses: vec![0; plan.groups.len()],
            mistake: None,
            has_compiled: vec![false; plan.groups.len()],
            open_holes: Vec::new(),
            work: 0,
            progress: Progress { attempt, stage: "" },
            watch,
            program: template.program.clone(),
        }
    }

    /// A draft may well be miswritten, and is then just a bad one.
    pub fn unless_miswritten<T>(&mut self, result: Result<T, Halt>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Halt::Stopped) => Err(Failure::Stopped),
            Err(Halt::Mistake(mistake)) => {
                self.mistake = Some(*mistake);
                Ok(None)
            }
        }
    }

    /// What a run of the interpreter over a draft's program counts as.
    pub fn work_of_a_walk(&self, draft: &Draft) -> u64 {
        WORK_OF_A_CLUE * (10 + self.template.program.clues.len() + draft.places().count()) as u64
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
            let lacks_layer = plan
                .dependants
                .iter()
                .any(|(clue, finders)| *clue == position && finders.iter().all(|&group| draft.0[group].is_empty()));
            clues.extend(written.filter(|_| !(lacks_layer || is_muted && plan.readers.contains(&position))).cloned());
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
        self.work += self.work_of_a_walk(draft);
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

    /// Whether the layout could have this draft instead: its solution would stand, no wish be missed by more, and
    /// it would be tidy.
    pub fn suits(&mut self, draft: &Draft, layout: &Layout) -> Result<bool> {
        let is_true = self.solves(draft, &layout.planted)? && are_within(self.gaps(&layout.planted), &layout.gaps);
        Ok(is_true && self.is_tidy(draft))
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
        let left = |most: usize, used: usize| most.min(u32::MAX as usize) as i64 + self.extra_room - used as i64;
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
}
