//! `find`: which layer or helper it stands for.

use super::{Interpreter, Run, Value, unsupported};
use crate::answer::Source;
use crate::term::{LEAF_VALUES, Truth};
use crate::{Layer, LayerKind, LayerValue};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Builtin, Cell, Expr, ExprKind, Sharing};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// No puzzle has more layers.
const MOST_LAYERS: usize = 1000;

/// The `find` that is being run.
#[derive(Clone)]
pub(crate) struct Finding {
    pub name: Arc<str>,
    pub sharing: Sharing,
    /// The statement, and what follows its colon.
    pub span: Span,
    pub kind_span: Span,
    /// Whether it makes a list of layers, and how many it has made.
    pub is_list: bool,
    made: u32,
}

impl Interpreter<'_> {
    pub(super) fn eval_find(&mut self, name: &Arc<str>, sharing: Sharing, layers: &Expr, span: Span) -> Run<Value> {
        let is_list = !matches!(layers.kind, ExprKind::Builtin(..));
        if sharing == Sharing::OwnOfFile {
            self.layers.helpers.rewind(span);
        }
        let finding = Finding { name: name.clone(), sharing, span, kind_span: layers.span, is_list, made: 0 };
        let outer = self.layers.finding.replace(finding);
        let value = self.eval(layers);
        self.layers.finding = outer;
        let value = value?;
        if is_list && !matches!(&value, Value::List(list) if list.is_certain()) {
            return Err(unsupported(
                "how many layers there are depends on the solution",
                "declare a fixed list of them",
            ));
        }
        Ok(value)
    }

    /// The layer that a constructor under the current `find` stands for.
    pub(super) fn declare(&mut self, constructor: Builtin, arguments: &[Value]) -> Run<Value> {
        if constructor == Builtin::NewPath
            && arguments.iter().any(|end| matches!(end, Value::Choice(_)))
            && self.layers.list.iter().any(|declared| matches!(declared.layer.source, Source::Argument(_)))
        {
            return self.declare_with_open_ends(arguments);
        }
        arguments.iter().try_for_each(|argument| self.charge_whole(argument))?;
        let kind = self.layer_kind(constructor, arguments)?;
        let Some(finding) = &mut self.layers.finding else { unreachable!("layers are made only under `find`") };
        let source = Source::Find(finding.name.clone(), finding.made);
        finding.made += 1;
        let finding = finding.clone();
        if finding.sharing.is_own() {
            self.visitor.clone().find(self, &finding, None)?;
            return self.helper(&finding, kind);
        }
        self.charge(self.layers.list.len())?;
        let same = self.layers.list.iter().position(|other| other.layer.source == source && other.layer.kind == kind);
        let index = match same.or_else(|| self.path_with_other_ends(&source, &kind)) {
            Some(index) => index,
            None => self.add_found(&finding, source, kind)?,
        };
        self.visitor.clone().find(self, &finding, Some(index))?;
        Ok(self.layers.list[index].value.clone())
    }

    /// The number that stands for an argument that is left open, as a layer of its own.
    pub(super) fn open_argument(&mut self, tag: usize, values: &[i64]) -> Value {
        let layer = Layer::of_argument(tag, values);
        match self.layers.list.iter().find(|declared| declared.layer == layer) {
            Some(declared) => declared.value.clone(),
            None => self.add_layer(layer, &LayerValue::Open),
        }
    }

    fn add_found(&mut self, finding: &Finding, source: Source, kind: LayerKind) -> Run<usize> {
        if self.layers.list.len() >= MOST_LAYERS {
            return Err(unsupported(format!("a puzzle has at most {MOST_LAYERS} layers"), "declare fewer"));
        }
        if self.layers.are_given {
            return Err(unsupported(
                "this layer is one too many",
                "declare fewer layers, with arguments that are known",
            ));
        }
        let Finding { name: base, is_list, .. } = finding;
        // No layer of a list takes the list's own name, or `--on` that name would judge one of them in silence.
        let mut names =
            (1..).map(|number| if number > 1 || *is_list { format!("{base}{number}") } else { base.to_string() });
        let taken: FxHashSet<&str> = self.layers.list.iter().map(|other| other.layer.name.as_str()).collect();
        let name = names.find(|name| !taken.contains(name.as_str())).unwrap_or_default();
        self.add_layer(Layer { name, kind, source }, &LayerValue::Open);
        Ok(self.layers.list.len() - 1)
    }

    /// A path whose ends a generator has left to the solver. It may end wherever they could be, and does where they are.
    fn declare_with_open_ends(&mut self, ends: &[Value]) -> Run<Value> {
        let cases = |end: &Value| if let Value::Choice(cases) = end { cases.to_vec() } else { Vec::new() };
        let possible = |end: &Value| match end {
            Value::Choice(cases) => Value::list_of(cases.iter().map(|case| case.1.clone())),
            known => known.clone(),
        };
        let value = self.declare(Builtin::NewPath, &ends.iter().map(possible).collect::<Vec<_>>())?;
        let Value::Path(path) = &value else { return Ok(value) };
        for (end, is_last) in ends.iter().zip([false, true]) {
            let actual = cases(&self.path_end(path, is_last)?);
            for (guard, wanted) in cases(end).into_iter().filter(|_| !actual.is_empty()) {
                let cell = wanted.cell()?;
                let there = actual.iter().find(|case| case.1.as_cell() == Some(cell));
                self.define(guard, there.map_or(Truth::FALSE, |case| case.0));
            }
        }
        Ok(value)
    }

    /// A known path that was found for other clues, and has the right ends for these too.
    fn path_with_other_ends(&mut self, source: &Source, kind: &LayerKind) -> Option<usize> {
        let (LayerKind::Path { from, to }, true) = (kind, self.layers.are_given) else { return None };
        (0..self.layers.list.len()).find(|&index| {
            let declared = &self.layers.list[index];
            let (Value::Path(path), true) = (declared.value.clone(), declared.layer.source == *source) else {
                return false;
            };
            let mut end = |last| self.path_end(&path, last).ok()?.as_cell();
            end(false).is_some_and(|cell| from.contains(&cell)) && end(true).is_some_and(|cell| to.contains(&cell))
        })
    }

    pub(super) fn layer_named(&self, name: &str) -> Value {
        let is_named = |source: &Source| matches!(source, Source::Find(found, _) if **found == *name);
        let declared = self.layers.list.iter().find(|declared| is_named(&declared.layer.source));
        declared.map_or(Value::None, |declared| declared.value.clone())
    }

    fn layer_kind(&self, constructor: Builtin, arguments: &[Value]) -> Run<LayerKind> {
        if !arguments.iter().all(Value::is_known) {
            return Err(unsupported(
                "a layer's arguments cannot depend on the solution",
                "say the rest with `require`",
            ));
        }
        Ok(match constructor {
            Builtin::NewShading => LayerKind::Shading,
            Builtin::NewLoop => LayerKind::Loop,
            Builtin::NewPath => LayerKind::Path { from: self.ends(&arguments[0])?, to: self.ends(&arguments[1])? },
            Builtin::NewRegions => self.regions_kind(arguments[0].as_int(), arguments[1].as_int())?,
            Builtin::NewNumber => LayerKind::Number(layer_values(&arguments[0])?),
            _ => LayerKind::Numbers(layer_values(&arguments[0])?),
        })
    }

    fn ends(&self, allowed: &Value) -> Run<Vec<Cell>> {
        let mut cells = Vec::new();
        match allowed {
            Value::None => cells.extend(self.grid.cells()),
            _ => allowed.for_each_cell(&mut |cell| cells.push(cell)),
        }
        cells.sort_unstable();
        cells.dedup();
        if cells.last().is_none_or(|cell| cell.0 >= self.grid.area()) {
            return Err(unsupported(
                "this path has no grid cell to end in",
                "give each end one or more cells of the grid",
            ));
        }
        Ok(cells)
    }

    fn regions_kind(&self, size: Option<i64>, count: Option<i64>) -> Run<LayerKind> {
        let area = i64::from(self.grid.area());
        let fits = match (size, count) {
            (Some(size), _) => size > 0 && area % size == 0 && count.is_none_or(|count| count == area / size),
            (None, count) => count.is_none_or(|count| (1..=area).contains(&count)),
        };
        if !fits {
            return Err(unsupported(
                format!("{area} cells cannot be divided this way"),
                "check the size and the count",
            ));
        }
        Ok(LayerKind::Regions { size: size.map(|size| size as u32), count: count.map(|count| count as u32) })
    }
}

fn layer_values(list: &Value) -> Run<Vec<i64>> {
    let mut values = list.list()?.items.iter().map(Value::int).collect::<Run<Vec<_>>>()?;
    values.sort_unstable();
    values.dedup();
    if !(1..=LEAF_VALUES).contains(&values.len()) {
        let message = format!("a layer needs 1 to {LEAF_VALUES} numbers to choose from, not {}", values.len());
        return Err(unsupported(message, "for a larger number, find its tens and its ones apart"));
    }
    Ok(values)
}
