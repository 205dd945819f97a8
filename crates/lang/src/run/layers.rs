//! `find`: declaring layers, and giving them unknown or known values.

use super::interruption::{Run, unsupported};
use super::path::{OpenPath, Path};
use super::value::{List, Map};
use super::{Interpreter, Purpose, Value};
use crate::term::{LEAF_VALUES, Leaf, Num, Origin, Space, SpaceId, Truth};
use crate::{Halt, Layer, LayerKind, LayerValue};
use ninefold_syntax::program::{Builtin, Cell, Expr, Sharing};
use ninefold_syntax::{Diagnostic, Fix, Span};
use rustc_hash::FxHashSet;
use std::rc::Rc;
use std::sync::Arc;

/// No puzzle has more layers.
const MOST_LAYERS: usize = 1000;

pub(crate) struct Declared {
    pub layer: Layer,
    pub unknowns: Unknowns,
    pub(super) value: Value,
}

/// The `find` that is being run.
#[derive(Clone)]
pub(super) struct Finding {
    pub name: Arc<str>,
    pub sharing: Sharing,
    pub span: Span,
    /// Whether it makes a list of layers, and how many it has made.
    is_list: bool,
    made: u32,
}

/// What the solver chooses for a layer.
pub(crate) enum Unknowns {
    /// An answer gave it.
    None,
    Numbers(Vec<Leaf>),
    Shading(Vec<Truth>),
    Path(Rc<OpenPath>),
    Regions(SpaceId),
}

impl Interpreter<'_> {
    /// Adds the grid's digits and those of each extra group, all unknown.
    pub fn add_unknown_digits(&mut self) {
        self.terms.reserve(self.grid.cell_count() as usize);
        let extras = self.grid.extras.iter().map(|group| (group.name.as_str(), group.first, group.count));
        for (name, first, count) in std::iter::once(("digits", Cell(0), self.grid.area())).chain(extras) {
            let kind = LayerKind::Digits { first, count };
            self.add_layer(Layer { name: name.to_string(), kind, declared_as: (name.into(), 0) }, &LayerValue::Open);
        }
    }

    /// Adds a layer with what is known of it, which must be well formed. Digit layers come first, in order.
    pub fn add_layer(&mut self, layer: Layer, known: &LayerValue) -> Value {
        let declared = self.new_layer(layer, known);
        let value = declared.value.clone();
        self.layers.push(declared);
        value
    }

    pub(super) fn new_layer(&mut self, layer: Layer, known: &LayerValue) -> Declared {
        let (value, unknowns) = match &layer.kind {
            LayerKind::Digits { first, count } => {
                let cells = (first.0..first.0 + count).map(|cell| Some(Cell(cell)));
                let (numbers, unknowns) = self.numbers(cells, (self.grid.lowest..=self.grid.highest).collect(), known);
                self.values.extend_from_slice(&numbers);
                self.digits.extend_from_slice(&numbers);
                (Value::None, unknowns)
            }
            LayerKind::Number(values) => {
                let (numbers, unknowns) = self.numbers([None], values[..].into(), known);
                (numbers[0].into(), unknowns)
            }
            LayerKind::Numbers(values) => {
                let (numbers, unknowns) = self.numbers(self.grid.cells().map(Some), values[..].into(), known);
                let keys = self.grid.cells().map(|cell| (Truth::TRUE, cell.into())).collect();
                (Map { keys, values: numbers.into_iter().map(Value::from).collect() }.into(), unknowns)
            }
            LayerKind::Shading => self.shading(known),
            LayerKind::Path { from, to } => self.path(Some((from, to)), known),
            LayerKind::Loop => self.path(None, known),
            LayerKind::Regions { size, count } => {
                self.regions(count.or(size.map(|size| self.grid.area() / size)), known)
            }
        };
        Declared { layer, unknowns, value }
    }

    fn numbers(
        &mut self,
        cells: impl IntoIterator<Item = Option<Cell>>,
        values: Rc<[i64]>,
        known: &LayerValue,
    ) -> (Vec<Num>, Unknowns) {
        let cells = cells.into_iter();
        let mut leaves = Vec::with_capacity(cells.size_hint().0);
        let numbers = cells.enumerate().map(|(index, cell)| {
            if let LayerValue::Numbers(known) = known
                && let Some(value) = known[index]
            {
                return Num::Known(value);
            }
            let leaf = self.terms.new_leaf(values.clone(), Origin::Chosen(cell));
            leaves.push(leaf);
            self.terms.number_of(leaf)
        });
        (numbers.collect(), Unknowns::Numbers(leaves))
    }

    fn shading(&mut self, known: &LayerValue) -> (Value, Unknowns) {
        let given = |cell: Cell| if let LayerValue::Shading(known) = known { known[cell.index()] } else { None };
        let shaded: Vec<Truth> = self
            .grid
            .cells()
            .map(|cell| given(cell).map_or_else(|| self.terms.new_flag(Some(cell)), Truth::of))
            .collect();
        let list: List = shaded.iter().copied().zip(self.grid.cells().map(Value::from)).collect();
        (list.into(), Unknowns::Shading(shaded))
    }

    fn path(&mut self, ends: Option<(&Vec<Cell>, &Vec<Cell>)>, known: &LayerValue) -> (Value, Unknowns) {
        if let LayerValue::Path(order) = known {
            return (Value::Path(Rc::new(Path::known(order.clone(), ends.is_none()))), Unknowns::None);
        }
        let open = Rc::new(self.new_path(ends.map(|(from, to)| (&from[..], &to[..]))));
        (Value::Path(Rc::new(Path::open(open.clone()))), Unknowns::Path(open))
    }

    fn regions(&mut self, count: Option<u32>, known: &LayerValue) -> (Value, Unknowns) {
        let grid_edges = self.grid_edges();
        let edges = grid_edges.iter().map(|&(a, b)| match known {
            LayerValue::Regions(labels) => (a.0, b.0, Truth::of(labels[a.index()] == labels[b.index()])),
            _ => (a.0, b.0, self.terms.new_flag(Some(a))),
        });
        let edges = edges.collect();
        let mut labels = Vec::new();
        if let (Some(count), LayerValue::Open) = (count.filter(|&count| count as usize <= LEAF_VALUES), known) {
            let values: Rc<[i64]> = (1..=count.into()).collect();
            labels
                .extend(self.grid.cells().map(|cell| self.terms.new_leaf(values.clone(), Origin::Chosen(Some(cell)))));
        }
        let cells: Vec<Cell> = self.grid.cells().collect();
        let space = self.terms.add_space(Space { present: vec![Truth::TRUE; cells.len()], cells, edges, labels });
        (Value::Regions(space), Unknowns::Regions(space))
    }

    /// Each pair of neighbours in the grid, lower cell first, sorted.
    pub(super) fn grid_edges(&mut self) -> Rc<[(Cell, Cell)]> {
        self.grid_edges.get_or_insert_with(|| crate::sketch::grid_edges(self.grid).into()).clone()
    }

    pub(super) fn eval_find(&mut self, name: &Arc<str>, sharing: Sharing, layers: &Expr, span: Span) -> Run<Value> {
        let is_list = !matches!(layers.kind, ninefold_syntax::program::ExprKind::Builtin(..));
        if sharing == Sharing::OwnOfFile {
            self.helpers.rewind(span);
        }
        let outer = self.finding.replace(Finding { name: name.clone(), sharing, span, is_list, made: 0 });
        let (known, value) = (self.layers.len(), self.eval(layers));
        self.finding = outer;
        let value = value?;
        if self.purpose == Purpose::Compile && !is_list && self.layers.len() > known {
            self.warn_of_namesake(layers.span);
        }
        if is_list && !matches!(&value, Value::List(list) if list.is_certain()) {
            return Err(unsupported(
                "how many layers there are depends on the solution",
                "declare a fixed list of them",
            ));
        }
        Ok(value)
    }

    /// Two paths of one name with ends of their own are meant to be two. If one leaves all open, it was more likely
    /// meant to be the other.
    fn warn_of_namesake(&mut self, span: Span) {
        let area = self.grid.area() as usize;
        let is_bare = |layer: &Layer| match &layer.kind {
            LayerKind::Path { from, to } => from.len() == area && to.len() == area,
            kind => *kind == LayerKind::Regions { size: None, count: None },
        };
        let Some((Declared { layer: new, .. }, earlier)) = self.layers.split_last() else { return };
        let mut namesakes =
            earlier.iter().map(|other| &other.layer).filter(|other| other.declared_as == new.declared_as);
        if let Some(first) = namesakes.find(|other| is_bare(other) || is_bare(new)) {
            let message =
                format!("this is a new layer, `{}`, and not `{}`, which has other arguments", new.name, first.name);
            let hint = format!(
                "to share it, write `find {}: …` once at the top of the file; otherwise rename one",
                first.name
            );
            self.warnings.push(Diagnostic::warning(span, message).hint(hint));
        }
    }

    /// The layer that a constructor under the current `find` stands for.
    pub(super) fn declare(&mut self, constructor: Builtin, arguments: &[Value]) -> Run<Value> {
        if constructor == Builtin::NewPath
            && arguments.iter().any(|end| matches!(end, Value::Choice(_)))
            && self.layers.iter().any(|declared| declared.layer.name.starts_with(crate::trial::OPEN_NUMBER))
        {
            return self.declare_with_open_ends(arguments);
        }
        arguments.iter().try_for_each(|argument| self.charge_whole(argument))?;
        let kind = self.layer_kind(constructor, arguments)?;
        let Some(finding) = &mut self.finding else { unreachable!("layers are made only under `find`") };
        let (declared_as, is_list) = ((finding.name.clone(), finding.made), finding.is_list);
        finding.made += 1;
        let finding = finding.clone();
        if finding.sharing.is_own() {
            return self.helper(&finding, kind);
        }
        self.declares[self.clue] = true;
        self.charge(self.layers.len())?;
        let same =
            self.layers.iter().position(|other| other.layer.declared_as == declared_as && other.layer.kind == kind);
        if finding.sharing == Sharing::Unstated && matches!(kind, LayerKind::Number(_) | LayerKind::Numbers(_)) {
            self.claim_numbers(same.unwrap_or(self.layers.len()), &finding)?;
        }
        if let Some(index) = same {
            return Ok(self.layers[index].value.clone());
        }
        if self.purpose == Purpose::Evaluate
            && let Some(path) = self.path_with_other_ends(&declared_as, &kind)
        {
            return Ok(path);
        }
        if self.layers.len() >= MOST_LAYERS {
            return Err(unsupported(format!("a puzzle has at most {MOST_LAYERS} layers"), "declare fewer"));
        }
        if self.purpose == Purpose::Evaluate {
            return Err(unsupported(
                "this layer is one too many",
                "declare fewer layers, with arguments that are known",
            ));
        }
        let base = &declared_as.0;
        // No layer of a list takes the list's own name, or `--on` that name would judge one of them in silence.
        let mut names =
            (1..).map(|number| if number > 1 || is_list { format!("{base}{number}") } else { base.to_string() });
        let taken: FxHashSet<&str> = self.layers.iter().map(|other| other.layer.name.as_str()).collect();
        let name = names.find(|name| !taken.contains(name.as_str())).unwrap_or_default();
        Ok(self.add_layer(Layer { name, kind, declared_as }, &LayerValue::Open))
    }

    /// Refuses numbers that a second `find` would share without saying so. They may as well be meant as a helper of
    /// each call, and tying those together loses solutions in silence.
    fn claim_numbers(&mut self, layer: usize, Finding { name, span, .. }: &Finding) -> Run<()> {
        let Some(first) = self.claimed_numbers.as_mut().and_then(|claimed| claimed.insert(layer, *span)) else {
            return Ok(());
        };
        let mut places = vec![first, *span];
        places.sort_by_key(|place| (place.file.0, place.start));
        places.dedup();
        let fix = |word: &str, meaning: &str| {
            let after_find = |place: &Span| Span { start: place.start + 4, end: place.start + 4, ..*place };
            let edits = places.iter().map(|place| (after_find(place), format!(" {word}"))).collect();
            Fix { label: format!("{meaning}: find {word} {name}"), edits }
        };
        let related = match first == *span {
            true => (self.program.clues[self.clue].stmt.span, "this clue finds it a second time".to_string()),
            false => (first, "it is also found here".to_string()),
        };
        let error = Diagnostic::error(*span, format!("`{name}` is found more than once: is it the same each time?"));
        let error = error.hint(format!(
            "write `find shared {name}: …` if all clues have the same one, or `find own {name}: …` if each has its own"
        ));
        let fixes = [fix("shared", "The same for all clues"), fix("own", "One for each clue")].into();
        Err(Halt::from(Diagnostic { related: Some(related), fixes, ..error }).into())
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
    fn path_with_other_ends(&mut self, declared_as: &(Arc<str>, u32), kind: &LayerKind) -> Option<Value> {
        let LayerKind::Path { from, to } = kind else { return None };
        let namesakes = self.layers.iter().filter(|other| other.layer.declared_as == *declared_as);
        let values: Vec<Value> = namesakes.map(|other| other.value.clone()).collect();
        values.into_iter().find(|value| {
            let Value::Path(path) = value else { return false };
            let mut end = |last| self.path_end(path, last).ok()?.as_cell();
            end(false).is_some_and(|cell| from.contains(&cell)) && end(true).is_some_and(|cell| to.contains(&cell))
        })
    }

    pub(super) fn layer_named(&self, name: &str) -> Value {
        let declared = self.layers.iter().find(|declared| *declared.layer.declared_as.0 == *name);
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
