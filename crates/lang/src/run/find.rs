//! `find`: which layer or helper it stands for.

use super::{Demand, Goal, Interpreter, Run, Value, unsupported};
use crate::layer::{FindSite, Source};
use crate::term::{LEAF_VALUES, Truth};
use crate::{Layer, LayerKind, LayerValue, NumberSet};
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

impl Finding {
    /// What to call its layer in a sentence.
    pub(super) fn noun(&self) -> String {
        self.name.replace('_', " ")
    }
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
        arguments.iter().try_for_each(|argument| self.charge_whole(argument))?;
        let Some(finding) = &mut self.layers.finding else { unreachable!("layers are made only under `find`") };
        finding.made += 1;
        let finding = finding.clone();
        let kind = match constructor {
            Builtin::NewPath => return self.declare_route(&finding, Some(&arguments[..2]), &arguments[2..]),
            Builtin::NewLoop => return self.declare_route(&finding, None, arguments),
            Builtin::NewOneOf | Builtin::NewSomeOf | Builtin::NewShapes | Builtin::NewWalls => {
                return self.declare_choice(&finding, constructor, arguments);
            }
            _ if !arguments.iter().all(Value::is_known) => return Err(depends_on_solution()),
            Builtin::NewShading => LayerKind::Shading,
            Builtin::NewRegions => self.regions_kind(&arguments[0], &arguments[1])?,
            Builtin::NewNumber => return self.declare_numbers(&finding, arguments, false),
            Builtin::NewNumbers => return self.declare_numbers(&finding, arguments, true),
            _ => unreachable!("{constructor:?} makes no layer"),
        };
        self.layer_for(&finding, kind, &[])
    }

    /// The layer or helper of this kind. `open` tells apart the ways in which a path's arguments can be unknown.
    pub(super) fn layer_for(&mut self, finding: &Finding, kind: LayerKind, open: &[Truth]) -> Run<Value> {
        if finding.sharing.is_own() {
            self.visitor.clone().find(self, finding, None)?;
            return self.helper(finding, kind);
        }
        self.charge(self.layers.list.len())?;
        let source = Source::Find(finding.name.clone(), finding.made - 1);
        let site = (finding.span, Some(self.site.clue).filter(|_| !finding.sharing.is_of_file()));
        let index = match self.earlier_layer(&source, &kind, site, open) {
            Some(index) => index,
            None => self.add_found(finding, source.clone(), kind.clone())?,
        };
        if !self.layers.are_given {
            let declared = &mut self.layers.list[index];
            if !open.is_empty() && !declared.layer.sites.contains(&site) {
                declared.layer.sites.push(site);
            }
            if kind.steps().is_some() {
                let earlier = self.layers.routes.entry((source, site)).or_insert_with(|| (index, open.to_vec()));
                if earlier.1 != open || !open.is_empty() && self.layers.list[index].layer.kind != kind {
                    return Err(unsupported(
                        "one clue finds several paths here, and what it says of some depends on the solution",
                        "find them as a list, as in `find snakes: [path(from: head) for head in heads]`",
                    ));
                }
            }
            if self.layers.formed.insert(index) {
                let flags = self.layers.list[index].unknowns.flags().to_vec();
                self.demand_form(finding, &kind, &flags);
            }
        }
        self.visitor.clone().find(self, finding, Some(index))?;
        Ok(self.layers.list[index].value.clone())
    }

    fn earlier_layer(&mut self, source: &Source, kind: &LayerKind, site: FindSite, open: &[Truth]) -> Option<usize> {
        let among = |is_it: &dyn Fn(usize, &Layer) -> bool| {
            let mut layers = self.layers.list.iter().map(|declared| &declared.layer).enumerate();
            layers.position(|(index, layer)| layer.source == *source && is_it(index, layer))
        };
        let is_as_open = |index: usize, layer: &Layer| match open {
            [] => layer.sites.is_empty(),
            _ => self.layers.routes.values().any(|route| route.0 == index && route.1 == open),
        };
        among(&|_, layer| layer.sites.contains(&site))
            .or_else(|| among(&|index, layer| layer.kind == *kind && is_as_open(index, layer)))
            .or_else(|| self.path_of_other_clues(source, kind))
            .or_else(|| self.choice_of_other_clues(source, kind))
    }

    /// A choice that was made for a program with other clues, and has only items that these offer too.
    fn choice_of_other_clues(&self, source: &Source, kind: &LayerKind) -> Option<usize> {
        let (LayerKind::Chosen { items, pick }, true) = (kind, self.layers.are_given) else { return None };
        self.layers.list.iter().position(|declared| {
            let mut theirs = declared.layer.kind.items().iter().zip(declared.unknowns.flags());
            declared.layer.source == *source
                && matches!(declared.layer.kind, LayerKind::Chosen { pick: other, .. } if other == *pick)
                && theirs.all(|(item, &flag)| flag == Truth::FALSE || items.contains(item))
        })
    }

    /// A known path that was found for a program with other clues, and has the right ends for these too.
    fn path_of_other_clues(&mut self, source: &Source, kind: &LayerKind) -> Option<usize> {
        kind.steps().filter(|_| self.layers.are_given)?;
        (0..self.layers.list.len()).find(|&index| {
            let declared = &self.layers.list[index];
            let is_alike = declared.layer.source == *source && declared.layer.kind.is_loop() == kind.is_loop();
            let (Value::Path(path), true) = (declared.value.clone(), is_alike) else { return false };
            let LayerKind::Path { from, to, .. } = kind else { return true };
            let mut end = |last| self.path_end(&path, last).ok()?.as_cell();
            end(false).is_some_and(|cell| from.contains(&cell)) && end(true).is_some_and(|cell| to.contains(&cell))
        })
    }

    /// Asks that the test hold wherever the `find` is reached. A complaint about it names these cells.
    pub(super) fn demand(
        &mut self,
        finding: &Finding,
        test: Truth,
        cells: &[Cell],
        complaint: impl FnOnce(&Self) -> String,
    ) {
        let is_of_file = finding.sharing.is_of_file();
        if test != Truth::TRUE && (is_of_file || self.goal == Goal::Requirements) {
            let guard = if is_of_file { Truth::TRUE } else { self.condition_since((0, 0)) };
            let complaint = complaint(self);
            self.add_demand(finding, guard, test, cells, complaint);
        }
    }

    pub(super) fn add_demand(
        &mut self,
        finding: &Finding,
        guard: Truth,
        test: Truth,
        cells: &[Cell],
        complaint: String,
    ) {
        let span = finding.span;
        let holds_it = |clue: &ninefold_syntax::program::Clue| clue.stmt.span == span;
        let (clue, rule) = match finding.sharing.is_of_file() {
            true => (self.program.clues.iter().position(holds_it).unwrap_or(self.site.clue), None),
            false => (self.site.clue, self.site.rule),
        };
        let cells = self.grid.cells_at(cells.iter().copied());
        self.layers.demands.insert(Demand { guard, test, complaint, cells, clue, rule, span });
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
        self.add_layer(Layer::new(self.free_name(&finding.name, finding.is_list), kind, source), &LayerValue::Open);
        Ok(self.layers.list.len() - 1)
    }

    /// No layer of a list takes the list's own name, or `--on` that name would judge one of them in silence.
    pub(super) fn free_name(&self, base: &str, is_list: bool) -> String {
        let mut names =
            (1..).map(|number| if number > 1 || is_list { format!("{base}{number}") } else { base.to_string() });
        let taken: FxHashSet<&str> = self.layers.list.iter().map(|other| other.layer.name.as_str()).collect();
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    fn regions_kind(&self, size: &Value, count: &Value) -> Run<LayerKind> {
        let given = |number: &Value| if let Value::None = number { Ok(None) } else { number.int().map(Some) };
        let (size, count, area) = (given(size)?, given(count)?, self.grid.cells().count() as i64);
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

    /// `arguments` is a list of numbers, or the two ends of a range.
    pub(super) fn declare_numbers(
        &mut self,
        finding: &Finding,
        arguments: &[Value],
        for_each_cell: bool,
    ) -> Run<Value> {
        let whole = |number: &Value| {
            number
                .as_int()
                .ok_or_else(|| unsupported("this layer takes whole numbers", "for other values, write `one_of(…)`"))
        };
        let (mut listed, ends) = match arguments {
            [first, last] => (Vec::new(), Some((whole(first)?, whole(last)?))),
            _ => (arguments[0].list()?.items.iter().map(whole).collect::<Run<Vec<_>>>()?, None),
        };
        listed.sort_unstable();
        listed.dedup();
        let ends = ends.or(listed.first().copied().zip(listed.last().copied())).filter(|ends| ends.0 <= ends.1);
        let (lowest, highest) = ends.ok_or_else(|| {
            unsupported("this layer has no number to choose from", "write the lowest first, as in `1..9`")
        })?;
        let set = match listed.len() {
            0 if highest - lowest < LEAF_VALUES as i64 => NumberSet::Listed((lowest..=highest).collect()),
            1..=LEAF_VALUES => NumberSet::Listed(std::mem::take(&mut listed).into()),
            _ => NumberSet::Wide(lowest, highest),
        };
        let kind = if for_each_cell { LayerKind::Numbers(set) } else { LayerKind::Number(set) };
        let value = self.layer_for(finding, kind, &[])?;
        // A long list is a range without its gaps.
        let numbers = if let Value::Map(map) = &value { map.values.clone() } else { vec![value.clone()] };
        for number in numbers.iter().filter_map(Value::as_number).filter(|_| !listed.is_empty()) {
            self.charge(listed.len())?;
            let gaps = listed.windows(2).map(|pair| self.terms.within(number, pair[0] + 1, pair[1] - 1));
            let gaps: Vec<Truth> = gaps.collect();
            let in_gap = self.terms.any(gaps);
            self.demand(finding, !in_gap, &[], |_| format!("`{}` is none of the listed numbers", finding.name));
        }
        Ok(value)
    }
}

pub(super) fn depends_on_solution() -> Box<super::Interruption> {
    unsupported("what a layer chooses from cannot depend on the solution", "say the rest with `require`")
}
