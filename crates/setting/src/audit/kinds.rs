//! The kinds of clue that a puzzle uses, and the further ones that could be written like them.

use crate::amend::{Amendment, Extent, Number, Part, Placing, TURNS, argument, call_of};
use crate::sorted;
use indexmap::IndexMap;
use ninefold_syntax::program::{Cell, Direction, Expr, ExprKind, Grid};
use ninefold_syntax::{Program, Span};
use rustc_hash::FxHashSet;

/// So many clues with only one or two numbers between them have those as a part of their kind, as X and V do.
const FEWEST_ALIKE: usize = 4;
/// So many clues of a kind lend their shapes, the smallest first.
const MOST_EXAMPLES: usize = 24;

/// The calls of one rule, or the items of one of its parameters.
pub struct Kind<'a> {
    program: &'a Program,
    examples: Vec<&'a Part>,
    /// Those of the examples.
    numbers: Vec<Number>,
}

/// A clue that could be added, before its number is chosen.
pub struct Sketch<'a> {
    pub example: &'a Part,
    /// Where a copy of the example goes. With none, the example itself gets the number that it lacks.
    placing: Option<Placing>,
    /// A number like the one that is to be chosen.
    pub number: Option<&'a Number>,
}

/// All but that of the rule that gives digits.
pub fn kinds<'a>(program: &'a Program, parts: &'a [Part], digit_rule: &str) -> Vec<Kind<'a>> {
    let mut groups = IndexMap::<_, Vec<&Part>>::new();
    let is_example =
        |part: &&Part| part.rule != digit_rule && !part.cells.is_empty() && call_of(program, part.clue).is_some();
    for part in parts.iter().filter(is_example) {
        match part.extent {
            Extent::Item(position, _) => groups.entry((&part.rule, Some(position))).or_default().push(part),
            Extent::Clue => groups.entry((&part.rule, None)).or_default().push(part),
            Extent::Argument(_) | Extent::Compound => {}
        }
    }
    let numbers = Number::all(program, parts);
    let kind = |mut examples: Vec<&'a Part>| {
        examples.sort_by_key(|part| part.cells.len());
        let own = numbers.iter().filter(|number| examples.iter().any(|part| part.span == number.part));
        Kind { program, numbers: own.cloned().collect(), examples }
    };
    groups.into_values().map(kind).collect()
}

impl Kind<'_> {
    /// The number that a copy of this example chooses afresh, if it has one.
    fn number_of(&self, example: &Part) -> Option<&Number> {
        let number = self.numbers.iter().rfind(|number| number.part == example.span)?;
        let values = self.numbers.iter().filter(|other| other.argument == number.argument).map(|other| other.value);
        let values = Vec::from_iter(values);
        (values.len() < FEWEST_ALIKE || sorted(values).len() > 2).then_some(number)
    }

    /// Each example in each place and turn where it keeps clear of the other `parts`, and each that lacks a number
    /// which another has.
    pub fn sketches(&self, parts: &[Part]) -> Vec<Sketch<'_>> {
        let (program, grid) = (self.program, &self.program.grid);
        let mut sketches = Vec::new();
        for &example in self.examples.iter().filter(|part| part.extent == Extent::Clue) {
            let is_lacking = |number: &&Number| {
                self.numbers.iter().all(|own| own.part != example.span)
                    && matches!(argument(program, example.clue, number.argument).kind, ExprKind::None)
                    && argument(program, number.clue, number.argument).span == number.span
            };
            let number = self.numbers.iter().find(is_lacking);
            sketches.extend(number.map(|number| Sketch { example, placing: None, number: Some(number) }));
        }

        // Shapes of one kind keep apart, and so do all marks on one cell. Dots may share a cell.
        let is_dot = |part: &Part| part.cells.len() == 2 && (part.extent != Extent::Clue || !has_list(program, part));
        let marked = parts.iter().filter(|part| part.cells.len() == 1).map(|part| part.cells[0]);
        let covered = self.examples.iter().filter(|part| !is_dot(part)).flat_map(|part| part.cells.iter().copied());
        let (marked, covered) = (FxHashSet::from_iter(marked), FxHashSet::from_iter(covered));
        let pairs = FxHashSet::from_iter(parts.iter().filter(|part| is_dot(part)).map(Part::sorted_cells));
        let as_written = |part: &&Part| part.placing(program, *part.targets(grid).first().and(part.cells.first())?, 0);
        let is_outside = self.examples.iter().filter_map(as_written).all(|placing| comes_from_outside(grid, &placing));
        let is_free = |example: &Part, placing: &Placing| match placing.cells[..] {
            _ if is_outside => comes_from_outside(grid, placing),
            [only] => !marked.contains(&only),
            _ if is_dot(example) => !pairs.contains(&sorted(placing.cells.iter().copied())),
            _ => !placing.cells.iter().any(|cell| covered.contains(cell)),
        };
        let key = |placing: &Placing| (placing.cells.clone(), placing.directions.clone());
        let written = FxHashSet::from_iter(self.examples.iter().filter_map(as_written).map(|placing| key(&placing)));
        let mut seen = FxHashSet::default();
        for &example in self.examples.iter().take(MOST_EXAMPLES) {
            let number = self.number_of(example);
            let fixed =
                self.numbers.iter().find(|own| own.part == example.span && number.is_none()).map(|own| own.value);
            let places = example.targets(grid).into_iter().flat_map(|(to, _)| (0..TURNS).map(move |turn| (to, turn)));
            for placing in places.filter_map(|(to, turn)| example.placing(program, to, turn)) {
                let is_new = !written.contains(&key(&placing)) && seen.insert((key(&placing), fixed, number.is_some()));
                if is_new && is_free(example, &placing) {
                    sketches.push(Sketch { example, placing: Some(placing), number });
                }
            }
        }
        sketches
    }
}

fn has_list(program: &Program, part: &Part) -> bool {
    let count = call_of(program, part.clue).map_or(0, |rule| rule.parameters.len());
    (0..count).any(|position| matches!(argument(program, part.clue, position).kind, ExprKind::List(_)))
}

/// Whether it starts at the border and points into the grid, as a clue outside does.
fn comes_from_outside(grid: &Grid, placing: &Placing) -> bool {
    let is_behind = |way: &Direction| grid.shift(placing.cells[0], (-way.down).into(), (-way.right).into()).is_some();
    placing.directions.first().is_some_and(|way| !is_behind(way))
}

impl Sketch<'_> {
    pub fn cells(&self) -> &[Cell] {
        self.placing.as_ref().map_or(&self.example.cells, |placing| &placing.cells)
    }

    /// With this for its number, if it has one to choose.
    pub fn amendment(&self, program: &Program, value: &ExprKind) -> Amendment {
        // The new number has no text.
        let fresh =
            self.number.map(|like| Expr { kind: value.clone(), span: Span { end: like.span.start, ..like.span } });
        match (&self.placing, self.number) {
            (Some(placing), like) => {
                let is_like = |leaf: &Expr| like.is_some_and(|like| like.span == leaf.span);
                self.example.copied(program, placing, &|leaf| fresh.clone().filter(|_| is_like(leaf)))
            }
            (None, like) => {
                Amendment::Rewrite(self.example.clue, Vec::from_iter(like.map(|it| it.argument).zip(fresh)))
            }
        }
    }

    /// What it adds, in words. A whole new clue goes by its text instead.
    pub fn words(&self, program: &Program, value: Option<i64>) -> Option<String> {
        let of = value.map_or(String::new(), |value| format!(" of {value}"));
        let (noun, place) = match (&self.placing, self.example.extent) {
            (Some(_), Extent::Clue) => return None,
            (Some(placing), _) => (self.example.noun.clone(), placing.place(&program.grid)),
            (None, _) => {
                let parameter = &call_of(program, self.example.clue)?.parameters[self.number?.argument];
                (parameter.replace('_', " "), format!("for {}", self.example.name))
            }
        };
        Some(format!("{} {noun}{of} {place}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }))
    }
}
