//! Working an expression out again part by part, to learn how each of its terms was written.

use super::formula::{Formula, Operator};
use super::readback::Readback;
use crate::run::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, Expr, ExprKind, Qualifier, Slot};
use rustc_hash::FxHashMap;

/// After so many of the interpreter's steps, terms are only read back.
const MOST_STEPS: u64 = 400_000;
/// A pattern with more layouts has no formula.
const MOST_LAYOUTS: usize = 400;

/// What gives a variable its value: a `let` with this name, or else a loop's source.
pub(super) type Definition<'p> = (Option<String>, &'p Expr);

pub(super) struct Tracer<'t, 'p> {
    pub readback: &'t mut Readback,
    /// The variables of the current frame that have not been traced yet.
    pub definitions: FxHashMap<Slot, Definition<'p>>,
    /// Whether the rules say a word to players.
    pub is_spoken: &'t dyn Fn(&str) -> bool,
}

impl Tracer<'_, '_> {
    /// The formula of a number or a test. Of any other value, it only learns the parts.
    pub fn trace(&mut self, run: &mut Interpreter, expr: &Expr) -> Option<Formula> {
        let value = run.eval_leniently(expr).ok()?;
        if value.is_known() { self.readback.value(&mut run.terms, &value) } else { self.spell(run, expr, &value) }
    }

    /// The same, but a test that can never hold still shows what it compares.
    pub fn trace_test(&mut self, run: &mut Interpreter, test: &Expr) -> Option<Formula> {
        let value = run.eval_leniently(test).ok()?;
        self.spell(run, test, &value)
    }

    fn spell(&mut self, run: &mut Interpreter, expr: &Expr, value: &Value) -> Option<Formula> {
        let is_affordable = run.meter.steps + run.terms.effort < MOST_STEPS;
        match is_affordable.then(|| self.as_written(run, expr, value)).flatten() {
            Some(formula) => {
                self.readback.learn(&run.terms, value, &formula);
                Some(formula)
            }
            None => self.readback.value(&mut run.terms, value),
        }
    }

    /// All are traced, even if some are no numbers or tests.
    fn trace_all<'e>(
        &mut self,
        run: &mut Interpreter,
        all: impl IntoIterator<Item = &'e Expr>,
    ) -> Option<Vec<Formula>> {
        all.into_iter().map(|expr| self.trace(run, expr)).collect::<Vec<_>>().into_iter().collect()
    }

    fn as_written(&mut self, run: &mut Interpreter, expr: &Expr, value: &Value) -> Option<Formula> {
        match &expr.kind {
            ExprKind::Local(slot) => {
                let (name, definition) = self.definitions.remove(slot)?;
                let formula = self.trace(run, definition)?;
                Some(self.named(run, &name?, &[], formula))
            }
            ExprKind::And(tests) => Some(Formula::new(Operator::All, self.trace_all(run, tests)?)),
            ExprKind::Or(tests) => Some(Formula::new(Operator::Any, self.trace_all(run, tests)?)),
            ExprKind::Compare { first, rest } => {
                // A function that is known to be 0 keeps its name.
                let side = |side: &Expr| match side.kind {
                    ExprKind::CallLocal(..) => self.trace_test(run, side),
                    _ => self.trace(run, side),
                };
                let sides: Vec<_> =
                    std::iter::once(&**first).chain(rest.iter().map(|step| &step.1)).map(side).collect();
                let sides: Vec<Formula> = sides.into_iter().collect::<Option<_>>()?;
                let steps = rest.iter().zip(sides.windows(2));
                let mut tests =
                    Vec::from_iter(steps.map(|(step, two)| Formula::new(Operator::Compare(step.0), two.to_vec())));
                if tests.len() == 1 { tests.pop() } else { Some(Formula::new(Operator::All, tests)) }
            }
            ExprKind::If { test, then, otherwise } => match self.trace(run, test)? {
                Formula { operator: Operator::Constant(holds), .. } => {
                    self.trace(run, if holds == 1 { then } else { otherwise })
                }
                test => {
                    let [then, otherwise] = self.trace_all(run, [&**then, otherwise])?.try_into().ok()?;
                    Some(Formula::new(Operator::Cases, [test.clone(), then, test.negated(), otherwise]))
                }
            },
            ExprKind::ListOf { item, qualifiers } | ExprKind::MapOf { value: item, qualifiers, .. } => {
                self.turns(run, qualifiers, item);
                None
            }
            ExprKind::Fold { state, start, binder, next } => {
                run.eval_leniently(&binder.source).ok()?.as_items()?;
                self.trace_all(run, [&**start, &binder.source]);
                *run.slot(*state) = run.eval_leniently(start).ok()?;
                let turn = &mut |run: &mut Interpreter| {
                    self.trace(run, next);
                    *run.slot(*state) = run.eval_leniently(next)?;
                    Ok(())
                };
                run.for_each(binder, turn).ok().and(None)
            }
            ExprKind::CallLocal(function, arguments) => {
                let arguments = self.arguments(run, arguments)?;
                function.parameters.iter().zip(&arguments).for_each(|(&slot, value)| *run.slot(slot) = value.clone());
                let formula = self.trace(run, &function.body)?;
                Some(self.named(run, &run.quote(expr.span), &arguments, formula))
            }
            ExprKind::Global(id, arguments) => {
                let (global, arguments) = (run.program.globals[id.0 as usize].clone(), self.arguments(run, arguments)?);
                let outer = std::mem::take(&mut self.definitions);
                let is_found = matches!(global.body.kind, ExprKind::Find { .. });
                let body = |run: &mut Interpreter| Ok((!is_found).then(|| self.trace(run, &global.body)).flatten());
                let formula = run.in_frame(global.slots, arguments.iter().cloned(), body);
                self.definitions = outer;
                Some(self.named(run, &run.quote(expr.span), &arguments, formula.ok()??))
            }
            ExprKind::Builtin(builtin, arguments) => self.builtin(run, *builtin, arguments, value),
            ExprKind::List(items) => self.trace_all(run, items).and(None),
            _ => None,
        }
    }

    fn arguments(&mut self, run: &mut Interpreter, arguments: &[Expr]) -> Option<Vec<Value>> {
        self.trace_all(run, arguments);
        arguments.iter().map(|argument| run.eval_leniently(argument).ok()).collect()
    }

    fn turns(&mut self, run: &mut Interpreter, qualifiers: &[Qualifier], item: &Expr) {
        let Some((first, rest)) = qualifiers.split_first() else { return drop(self.trace(run, item)) };
        match (first, self.trace(run, first.operand())) {
            (Qualifier::For(binder), _) => drop(run.for_each(binder, &mut |run| {
                self.turns(run, rest, item);
                Ok(())
            })),
            (_, Some(Formula { operator: Operator::Constant(0), .. })) => {}
            _ => self.turns(run, rest, item),
        }
    }

    /// That some numbers follow one of the plans, as a choice among all the ways to lay a plan along them.
    fn layouts(&mut self, run: &mut Interpreter, numbers: &[Num], plans: &Value) -> Option<Formula> {
        let mut layouts = Vec::new();
        for plan in plans.as_items()? {
            let entry = |entry: &Value| entry.as_items()?.iter().map(Value::as_int).collect::<Option<Vec<i64>>>();
            let plan: Vec<Vec<i64>> = plan.as_items()?.iter().map(entry).collect::<Option<_>>()?;
            for start in 0..(numbers.len() + 3).saturating_sub(plan.len()) {
                let entry = |at: usize| &plan[(at + 1).saturating_sub(start).min(plan.len() - 1)];
                let tests = Vec::from_iter(numbers.iter().enumerate().map(|(at, &it)| run.terms.among(it, entry(at))));
                if !tests.contains(&Truth::FALSE) {
                    let tests = tests.into_iter().map(|test| self.readback.test(&mut run.terms, test));
                    layouts.push(Formula::new(Operator::All, tests));
                }
            }
            (layouts.len() <= MOST_LAYOUTS).then_some(())?;
        }
        Some(Formula::new(Operator::Any, layouts))
    }

    /// Gives a number the name at the start of `source`, if players know that word.
    fn named(&self, run: &Interpreter, source: &str, arguments: &[Value], formula: Formula) -> Formula {
        let name = source.split('(').next().unwrap_or_default().replace('_', " ");
        let of = match arguments {
            _ if formula.is_test || !(self.is_spoken)(&name) => return formula,
            [] => String::new(),
            [cell @ Value::Cell(_)] => format!(" of {}", run.show(cell)),
            _ => return formula,
        };
        Formula::new(Operator::Named(format!("the {name}{of}").into()), [formula])
    }

    fn builtin(&mut self, run: &mut Interpreter, builtin: Builtin, written: &[Expr], value: &Value) -> Option<Formula> {
        use Operator::*;
        let parts = self.trace_all(run, written);
        let argument = |run: &mut Interpreter, index: usize| run.eval_leniently(&written[index]).ok();
        let mut of_list = |operator, absent| {
            let list = argument(run, written.len() - 1)?.list().ok()?;
            Some(Formula::new(operator, self.readback.items(&mut run.terms, &list, absent)?))
        };
        let operator = match builtin {
            Builtin::Add => Sum,
            Builtin::Multiply => Product,
            Builtin::Over => Over,
            Builtin::Divide => Quotient,
            Builtin::Remainder => Remainder,
            Builtin::Power => Power,
            Builtin::Negate => Negate,
            Builtin::Abs => Abs,
            Builtin::Not => return Some(parts?.remove(0).negated()),
            Builtin::Subtract => {
                let [from, taken] = parts?.try_into().ok()?;
                return Some(Formula::new(Sum, [from, Formula::new(Negate, [taken])]));
            }
            Builtin::Sum => return of_list(Sum, 0),
            Builtin::Product => return of_list(Product, 1),
            Builtin::Min => return of_list(Min, 0),
            Builtin::Max => return of_list(Max, 0),
            Builtin::All => return of_list(All, 1),
            Builtin::Any => return of_list(Any, 0),
            Builtin::Count => return of_list(Count, 0),
            Builtin::Distinct => return of_list(Distinct, 0),
            Builtin::CountDistinct => return of_list(CountDistinct, 0),
            Builtin::In => {
                let (items, sought) = (of_list(Among, 0)?, self.trace(run, &written[0])?);
                return Some(Formula::new(Among, std::iter::once(sought).chain(items.parts.iter().cloned())));
            }
            Builtin::Follows => {
                let (numbers, plans) = (argument(run, 0)?.list().ok()?, argument(run, 1)?);
                let numbers: Vec<Num> = numbers.certain()?.iter().map(Value::as_number).collect::<Option<_>>()?;
                return self.layouts(run, &numbers, &plans);
            }
            Builtin::Length => {
                let list = argument(run, 0)?.list().ok()?;
                let present = list.iter().map(|(guard, _)| self.readback.test(&mut run.terms, guard));
                return Some(Formula::new(Count, present));
            }
            Builtin::Value | Builtin::Position => {
                let cell = argument(run, written.len() - 1).filter(Value::is_known)?;
                let formula = self.readback.value(&mut run.terms, value)?;
                let words = match (builtin, &formula.operator) {
                    (Builtin::Position, _) => format!("the position of {}", run.show(&cell)),
                    (_, Unknown(_) | Described(_)) => return None,
                    (_, Product | Sum) if run.terms.sole_leaf(value.as_number().unwrap_or(Num::Known(0))).is_some() => {
                        return None;
                    }
                    _ => format!("the value of {}", run.show(&cell)),
                };
                return Some(Formula::new(Described(words.into()), [formula]));
            }
            Builtin::Leads => {
                let &Value::Test(test) = value else { return None };
                let [a, b] = [1, 2].map(|index| argument(run, index).filter(Value::is_known).map(|it| run.show(&it)));
                let words = format!("{} is the next cell after {}", b?, a?);
                return (test != Truth::FALSE)
                    .then(|| Formula::new(Described(words.into()), [self.readback.test(&mut run.terms, test)]));
            }
            _ => return None,
        };
        Some(Formula::new(operator, parts?))
    }
}
