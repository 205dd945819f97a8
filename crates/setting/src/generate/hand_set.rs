//! The clues that a setter has written out. New ones must leave each of them necessary, and open no other way in.

use super::aim::tenths;
use super::budgets::NEARBY_SOLUTION;
use super::draft::Draft;
use super::generator::{Generator, Result, Solved};
use super::literal::Literal;
use super::solving::Found;
use crate::explain::Skill;
use crate::reach::Reach;
use crate::{Request, Role, Step, Technique, explain};
use ninefold_lang::evaluate;
use ninefold_syntax::Span;
use ninefold_syntax::program::{Builtin, Cell, Clue, Expr, ExprKind, Stmt, StmtKind};
use ninefold_syntax::template::Template;
use std::rc::Rc;

/// A call that names its cells, or one entry of the last resort.
#[derive(Clone)]
pub struct HandSetClue {
    /// Its statement.
    pub span: Span,
    /// The entry's position and text.
    pub entry: Option<(usize, Span)>,
    pub cells: Vec<Cell>,
    /// The latest solution of the other clues that breaks this one, and so shows that it is necessary.
    witness: Option<Rc<Solved>>,
}

#[derive(Default)]
pub struct HandSet {
    /// Those that the other written clues do not make spare already.
    pub clues: Vec<HandSetClue>,
    /// How a person breaks in by them alone, if that can be done.
    pub break_in: Option<BreakIn>,
}

pub struct BreakIn {
    /// The statements of its clues.
    clues: Vec<Span>,
    skill: Skill,
}

/// How many hand-set clues are spare, and how many digits can be had without their break-in.
pub type Harm = (usize, usize);

impl Generator<'_> {
    pub fn study_hand_set(&mut self) -> Result<()> {
        let bare = Draft::empty(self.plan);
        self.hand_set.clues = written_clues(self.template, self.request.last_resort);
        let spare = self.spare_hand_set(&bare)?;
        self.hand_set
            .clues
            .retain(|clue| spare.iter().all(|other| (other.span, other.entry) != (clue.span, clue.entry)));
        if self.hand_set.clues.iter().all(|clue| clue.entry.is_some()) {
            return Ok(());
        }
        self.load(&bare, &[])?;
        let request = Request { up_to: Some(f64::from(self.aim.full.path) / 10.0), ..Request::default() };
        let steps = self.unless_miswritten(explain(&self.program, request, &self.stop_signal()))?;
        let steps = steps.map(|path| path.steps).unwrap_or_default();
        let Some(position) = steps.iter().position(|step| step.role == Role::BreakIn) else { return Ok(()) };
        let is_own = |span: &Span| self.hand_set.clues.iter().any(|clue| clue.span == *span && clue.entry.is_none());
        let own = |steps: &[Step]| Vec::from_iter(steps.iter().flat_map(|step| self.cited(step)).filter(is_own));
        // A step that cites houses alone builds on those before it.
        let (step, cited) = (&steps[position], own(&steps[position..=position]));
        let clues = if cited.is_empty() { own(&steps[..position]) } else { cited };
        if !clues.is_empty() {
            let skill = Skill { step: tenths(step.grade), path: u32::MAX };
            (self.hand_set.break_in, self.aim) = (Some(BreakIn { clues, skill }), self.aim.reaching(skill.step));
        }
        Ok(())
    }

    /// The statements of [`Self::program`] on which a step rests.
    fn cited(&self, step: &Step) -> impl Iterator<Item = Span> {
        step.clues.iter().filter_map(|citation| Some(self.program.clues[citation.clue?].stmt.span))
    }

    /// Whether a step rests on a clue of the setter's break-in. [`Self::program`] may be the printed puzzle, in which
    /// a clue has the same text and another place.
    pub fn follows_break_in(&self, step: &Step) -> bool {
        let own =
            || self.hand_set.break_in.iter().flat_map(|it| &it.clues).map(|&it| quote(&self.template.program, it));
        self.cited(step).any(|span| own().any(|text| text == quote(&self.program, span)))
    }

    pub fn harm(&mut self, draft: &Draft) -> Result<Harm> {
        Ok((self.spare_hand_set(draft)?.len(), self.other_ways_in(draft)?.len()))
    }

    /// The cells that can be filled in without the setter's break-in, and by steps that are no harder.
    pub fn other_ways_in(&mut self, draft: &Draft) -> Result<Vec<Cell>> {
        let Some(BreakIn { clues, skill }) = &self.hand_set.break_in else { return Ok(Vec::new()) };
        let (clues, skill) = (clues.clone(), *skill);
        self.load(draft, &[])?;
        self.program.clues.retain(|clue| !clues.contains(&clue.stmt.span));
        let mut settled = |skill| -> Result<Vec<Cell>> {
            Ok(self.trial_of_program(None, skill)?.map(|trial| trial.settled_cells()).unwrap_or_default())
        };
        let (mut cells, given) = (settled(skill)?, settled(Skill { step: Technique::Given.grade(), ..skill })?);
        cells.retain(|cell| !given.contains(cell));
        Ok(cells)
    }

    /// Those that are proved to follow from the draft's other clues.
    pub fn spare_hand_set(&mut self, draft: &Draft) -> Result<Vec<HandSetClue>> {
        let mut spare = Vec::new();
        for index in 0..self.hand_set.clues.len() {
            let clue = self.hand_set.clues[index].clone();
            self.load(draft, &[])?;
            deny(&mut self.program.clues, &clue);
            let still_shows = |witness: &Rc<Solved>| {
                evaluate(&self.program, &witness.layers, &witness.answer, None).is_ok_and(|it| it.broken.is_empty())
            };
            if !clue.witness.as_ref().is_some_and(still_shows) {
                match self.any_solution(4 * NEARBY_SOLUTION)? {
                    Found::Some(witness) => self.hand_set.clues[index].witness = Some(Rc::new(witness)),
                    Found::Nothing => spare.push(clue),
                    Found::Unknown => {}
                }
            }
        }
        Ok(spare)
    }
}

pub fn quote(program: &ninefold_syntax::Program, span: Span) -> &str {
    &program.sources[span.file.0 as usize].text[span.start as usize..span.end as usize]
}

fn written_clues(template: &Template, last_resort: &str) -> Vec<HandSetClue> {
    let (program, mut found) = (&template.program, Vec::new());
    for Clue { stmt, .. } in &program.clues {
        let StmtKind::Call { rule, args, .. } = &stmt.kind else { continue };
        let clue = |entry, parts: &[Expr]| {
            let cells = parts.iter().filter_map(Literal::of_literal).flat_map(|part| part.cells()).collect();
            HandSetClue { span: stmt.span, entry, cells, witness: None }
        };
        match &args[..] {
            [Expr { kind: ExprKind::Map(entries), .. }] if program.rules[rule.0 as usize].name == last_resort => {
                found.extend(entries.iter().enumerate().map(|(index, (key, value))| {
                    clue(Some((index, Span { end: value.span.end, ..key.span })), std::slice::from_ref(key))
                }));
            }
            _ if Reach::of(program, stmt).requires => found.push(clue(None, args)),
            _ => {}
        }
    }
    found.retain(|clue| !clue.cells.is_empty());
    found
}

/// Makes the clues require that this one is broken. If its rule cannot be a test, they no longer compile.
fn deny(clues: &mut Vec<Clue>, denied: &HandSetClue) {
    let Some(position) = clues.iter().position(|clue| clue.stmt.span == denied.span) else { return };
    let Clue { stmt, slots } = clues.remove(position);
    let StmtKind::Call { rule, mut args, drawn } = stmt.kind else { return };
    let at = |kind| Expr { kind, span: denied.span };
    let mut add = |kind| clues.push(Clue { stmt: Stmt::new(kind, denied.span), slots });
    if let (Some((index, _)), ExprKind::Map(entries)) = (denied.entry, &mut args[0].kind) {
        let entry = entries.remove(index);
        let others = std::mem::replace(&mut args, vec![at(ExprKind::Map(vec![entry]))]);
        add(StmtKind::Call { rule, args: others, drawn });
    }
    let test = at(ExprKind::Builtin(Builtin::Not, vec![at(ExprKind::Holds { rule, drawn: false, args })]));
    add(StmtKind::Require { test, complaint: Some(at(ExprKind::Text("".into()))), mark: None });
}
