//! What a clue can be: the values for each `?` in a puzzle that leaves only numbers open.

use crate::amend::{MOST_OPEN, Number, Offer, Sweep, Tester, Verdict, may_stay_open, parts_of};
use crate::conflict::unless_stopped;
use crate::domain::Domain;
use crate::{Fault, Stop};
use ninefold_lang::Halt;
use ninefold_syntax::program::{Builtin, Cell, Expr, ExprKind};
use ninefold_syntax::template::{Hole, Part, Template};
use ninefold_syntax::{Diagnostic, Imports, Program, Span};

/// The work of each value in the first round. Each further round gives those that are left eight times as much, so
/// that one hard value does not hold up the easy ones.
const FIRST_WORK: u64 = 20_000_000;

/// A puzzle with a `?` for some numbers, and nothing else left open.
pub struct OpenNumbers {
    /// With 0 for each.
    program: Program,
    /// Each with the values to try, ascending.
    numbers: Vec<(Number, Vec<i64>)>,
}

/// What is known so far of one `?`.
#[derive(Clone, Debug)]
pub struct Choices {
    /// As in "the total of the cage at r1c1".
    pub label: String,
    /// Those of its clue, sorted.
    pub cells: Vec<Cell>,
    /// Where it is written.
    pub span: Span,
    /// The values that are tried, ascending.
    pub tried: Vec<i64>,
    /// Those that leave a solution, ascending.
    pub offers: Vec<Offer>,
    /// Those that are neither found to nor ruled out, ascending.
    pub open: Vec<i64>,
}

impl Choices {
    /// Whether every value has its verdict.
    pub fn is_complete(&self) -> bool {
        self.open.is_empty() && self.offers.iter().all(|offer| offer.verdict != Verdict::Unknown)
    }
}

impl OpenNumbers {
    /// Nothing if the template leaves nothing open, or more than numbers.
    pub fn new(template: &Template, imports: &dyn Imports) -> Result<Option<Self>, Halt> {
        let mut domains = Vec::new();
        for clue in &template.open {
            let Some(holes) = holes(&clue.arguments).filter(|_| clue.count.is_none()) else { return Ok(None) };
            for (hole, span) in holes {
                match Domain::of_hole(&template.program, hole, span, clue.slots)? {
                    Domain::Numbers(values) => domains.push((span, values)),
                    _ => return Ok(None),
                }
            }
        }
        domains.sort_by_key(|domain| domain.0.start);
        // Each 0 is as long as its `?`, so that places in the text stay what they are.
        let source = &template.program.sources[0];
        let mut text = source.text.to_string();
        for (span, _) in &domains {
            let range = span.start as usize..span.end as usize;
            text.replace_range(range.clone(), &"0".repeat(range.len()));
        }
        let loaded = (!domains.is_empty()).then(|| ninefold_syntax::load(&source.name, &text, imports).ok());
        let Some(mut program) = loaded.flatten() else { return Ok(None) };
        program.sources[0] = source.clone();
        let parts = Vec::from_iter((0..program.clues.len()).flat_map(|clue| parts_of(&program, clue)));
        let written = Number::all(&program, &parts);
        let number = |(span, values)| Some((written.iter().find(|number| number.span == span)?.clone(), values));
        Ok(domains.into_iter().map(number).collect::<Option<_>>().map(|numbers| Self { program, numbers }))
    }

    /// The puzzle with 0 for each `?`. Spans refer to its sources.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The puzzle in which every `?` but one is an unknown.
    fn with_others_unknown(&self, kept: usize) -> Result<Program, Halt> {
        let mut program = self.program.clone();
        for (index, (number, values)) in self.numbers.iter().enumerate().filter(|entry| entry.0 != kept) {
            let open = unknown(2 * index + 1, values, number.span).filter(|_| may_stay_open(&program, number.clue));
            let open = open.ok_or_else(|| {
                Diagnostic::error(number.span, "this number cannot stay open while the values of another are tried")
                    .hint("write `?` for one number at a time")
            })?;
            program = number.set(&program, &open);
        }
        Ok(program)
    }

    fn tester<'a>(&self, on: &'a [String], stop: Stop<'a>) -> Tester<'a> {
        let mut tester = Tester::new(on, stop);
        tester.open_tags = 2 * self.numbers.len() + 1;
        tester
    }

    /// The names of the puzzle's layers. It is a mistake if some `?` is miswritten with every value.
    pub fn layers(&self, stop: Stop) -> Result<Vec<String>, Halt> {
        let (tester, mut names) = (self.tester(&[], stop), Vec::new());
        for (index, (number, values)) in self.numbers.iter().enumerate() {
            let program = self.with_others_unknown(index)?;
            let mut compiled = values.iter().map(|&value| tester.compile(&number.set(&program, &ExprKind::Int(value))));
            let first = compiled.next().expect("a `?` has a value");
            let sound =
                first.or_else(|why| compiled.find(|it| !matches!(it, Err(Halt::Mistake(_)))).unwrap_or(Err(why)))?;
            names = tester.judged(&sound).into_iter().map(|layer| sound.layers[layer].name.clone()).collect();
        }
        Ok(names)
    }

    /// Tries each value of each `?`, while the other `?`s may be anything. Solutions are told apart on the layers with
    /// these names, or with none, on all. `report` is called whenever more is found. A stop leaves some values open.
    pub fn choices(
        &self,
        on: &[String],
        stop: Stop,
        report: &mut dyn FnMut(&[Choices]),
    ) -> Result<Vec<Choices>, Fault> {
        let (tester, mut sweeps) = (self.tester(on, stop), Vec::new());
        for (index, (number, values)) in self.numbers.iter().enumerate() {
            let program = self.with_others_unknown(index)?;
            sweeps.push((Sweep::new(&program, number.clone(), values.clone()), program));
        }
        let mut known = Vec::from_iter(sweeps.iter().enumerate().map(|(index, it)| self.known(index, &it.0)));
        report(&known);
        let mut work = FIRST_WORK;
        while !known.iter().all(Choices::is_complete) && !stop() {
            for (index, (sweep, program)) in sweeps.iter_mut().enumerate() {
                let mut tell = |sweep: &Sweep| {
                    known[index] = self.known(index, sweep);
                    report(&known);
                };
                unless_stopped(sweep.round((&tester, program), work, [usize::MAX; 2], &mut tell))?;
                tell(sweep);
            }
            work = work.saturating_mul(8);
        }
        Ok(known)
    }

    fn known(&self, index: usize, Sweep { number, found, open, .. }: &Sweep) -> Choices {
        let offer = |(value, verdict)| number.offer(&self.program, value, verdict);
        Choices {
            label: number.name.clone(),
            cells: number.cells.clone(),
            span: number.span,
            tried: self.numbers[index].1.clone(),
            offers: crate::sorted(found.iter().copied()).into_iter().map(offer).collect(),
            open: open.clone(),
        }
    }
}

/// The holes in some arguments, unless they have a list or a map of open length.
fn holes<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Option<Vec<(&'a Hole, Span)>> {
    let of_part = |part: &'a Part| match part {
        Part::Fixed(_) => Some(Vec::new()),
        Part::Hole(hole, span) => Some(vec![(hole, *span)]),
        Part::List(items) => holes(items),
        Part::Map(entries) => holes(Vec::from_iter(entries.iter().flat_map(|(key, value)| [key, value]))),
        Part::Items(..) | Part::Entries(..) => None,
    };
    Some(parts.into_iter().map(of_part).collect::<Option<Vec<_>>>()?.concat())
}

/// An unknown with just these values, which takes this tag and the next. A long run is the sum of two.
fn unknown(tag: usize, values: &[i64], span: Span) -> Option<ExprKind> {
    let (least, most, wide) = (values[0], values[values.len() - 1], MOST_OPEN as i64);
    match values.len() {
        1 => Some(ExprKind::Int(least)),
        2..=MOST_OPEN => Some(ExprKind::OpenArgument { tag, values: values.to_vec() }),
        many if many <= MOST_OPEN * MOST_OPEN && most - least + 1 == many as i64 => {
            let starts = crate::sorted((least..=most).step_by(MOST_OPEN).map(|start| start.min(most + 1 - wide)));
            let halves = [(tag, starts), (tag + 1, (0..wide).collect())];
            let open = |(tag, values)| Expr { kind: ExprKind::OpenArgument { tag, values }, span };
            Some(ExprKind::Builtin(Builtin::Add, halves.map(open).into()))
        }
        _ => None,
    }
}
