//! The numbers that are written in clues.

use super::{
    Amendment, Extent, Offer, Part, Verdict, argument, call_of, contains, is_written, leaves, text_at, with_leaves,
};
use crate::words;
use ninefold_lang::Data;
use ninefold_syntax::program::{Cell, Expr, ExprKind};
use ninefold_syntax::tooling::Change;
use ninefold_syntax::{FileId, Program, Span};

#[derive(Clone, Debug)]
pub struct Number {
    pub clue: usize,
    /// The position of the argument that it is, or is in.
    pub argument: usize,
    pub span: Span,
    pub value: i64,
    /// The span of the smallest part that holds it.
    pub part: Span,
    /// As in "the total of the cage at r1c1".
    pub name: String,
    /// Those of its part, sorted.
    pub cells: Vec<Cell>,
    /// How many numbers the part has in this argument, with itself.
    pub company: usize,
}

impl Number {
    /// Those of the clues that these are the parts of, in the order of the parts.
    pub fn all(program: &Program, parts: &[Part]) -> Vec<Number> {
        parts.chunk_by(|a, b| a.clue == b.clue).flat_map(|parts| Self::of_clue(program, parts)).collect()
    }

    fn of_clue(program: &Program, parts: &[Part]) -> Vec<Number> {
        let (whole, mut numbers) = (&parts[parts.len() - 1], Vec::new());
        let parameters = call_of(program, whole.clue).map_or(&[][..], |rule| &rule.parameters);
        for (position, parameter) in parameters.iter().enumerate().filter(|it| is_written(program, whole.clue, it.0)) {
            let owner = |span: Span| {
                let is_item = |part: &&Part| matches!(part.extent, Extent::Item(own, _) if own == position);
                parts.iter().filter(is_item).find(|part| contains(part.span, span)).unwrap_or(whole)
            };
            let owned = leaves(argument(program, whole.clue, position)).into_iter().filter_map(|leaf| {
                let ExprKind::Int(value) = leaf.kind else { return None };
                Some((owner(leaf.span), leaf.span, value))
            });
            for group in Vec::from_iter(owned).chunk_by(|a, b| a.0.span == b.0.span) {
                for (index, &(part, span, value)) in group.iter().enumerate() {
                    let name = match part.extent {
                        Extent::Item(..) => part.name.clone(),
                        _ => format!("the {} of {}", parameter.replace('_', " "), part.name),
                    };
                    numbers.push(Number {
                        clue: whole.clue,
                        argument: position,
                        span,
                        value,
                        part: part.span,
                        name: if group.len() > 1 { format!("number {} of {name}", index + 1) } else { name },
                        cells: part.sorted_cells(),
                        company: group.len(),
                    });
                }
            }
        }
        numbers
    }

    /// The puzzle with this in its place.
    pub fn set(&self, program: &Program, value: &ExprKind) -> Program {
        let set = |leaf: &Expr| (leaf.span == self.span).then(|| Expr { kind: value.clone(), span: self.span });
        let changed = with_leaves(argument(program, self.clue, self.argument), &set);
        Amendment::Rewrite(self.clue, vec![(self.argument, changed)]).apply(program)
    }

    pub fn offer(&self, program: &Program, value: i64, verdict: Verdict) -> Offer {
        let shown = shown(program, self.span, value);
        let change = Change { range: self.span.start as usize..self.span.end as usize, insert: shown.clone() };
        let changes = Vec::from_iter((self.span.file == FileId(0)).then_some(change));
        Offer { value: Some(Data::Int(value)), shown, verdict, changes }
    }
}

/// A digit is shown as a letter where a letter is written.
pub(super) fn shown(program: &Program, span: Span, value: i64) -> String {
    let (grid, is_letter) = (&program.grid, text_at(program, span).starts_with(char::is_alphabetic));
    if is_letter && (grid.lowest..=grid.highest).contains(&value) { grid.symbol(value) } else { value.to_string() }
}

/// "3, 5 to 9 or 12", with the given word for "or". Whatever is not a number stands alone, and keeps its order.
pub fn in_runs(shown: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    let mut values =
        Vec::from_iter(shown.into_iter().map(|value| value.to_string()).map(|text| (text.parse::<i64>().ok(), text)));
    values.sort_by_key(|value| value.0);
    let runs = values.chunk_by(|a, b| a.0.is_some() && a.0.map(|number| number + 1) == b.0).flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{} to {}", first.1, last.1)],
        _ => run.iter().map(|value| value.1.clone()).collect(),
    });
    words::list(runs, word)
}
