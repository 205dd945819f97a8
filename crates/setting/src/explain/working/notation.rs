//! Formulas as a player would write them: arithmetic in signs, and the rest in words.

use super::conditions::predicate;
use super::look::Look;
use super::part::Part;
use crate::words::{self, list, signed};
use crate::{citation, fact};
use indexmap::IndexMap;
use ninefold_engine::Mask;
use ninefold_lang::Pieces;
use ninefold_lang::formula::Operator::*;

/// How tightly a text holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Binding {
    Words,
    Sum,
    Product,
    Whole,
}

/// It gives nothing for what has no plain wording.
#[derive(Clone, Copy)]
pub struct Notation<'n> {
    pub pieces: &'n Pieces<'n>,
    /// If there is one, the numbers that it knows stand in for their names.
    pub known: Option<&'n Look<'n>>,
}

impl<'n> Notation<'n> {
    pub fn new(pieces: &'n Pieces<'n>) -> Self {
        Self { pieces, known: None }
    }

    pub fn filled(look: &'n Look<'n>) -> Self {
        Self { pieces: look.pieces, known: Some(look) }
    }

    pub fn number(self, part: &Part) -> Option<String> {
        self.within(part, Binding::Words)
    }

    /// The same for one that has been stated before, so that it need not name all its cells again.
    pub fn brief(self, part: &Part) -> Option<String> {
        self.number(part).map(|text| if text.starts_with("the total score") { "the total score".into() } else { text })
    }

    pub fn within(self, part: &Part, around: Binding) -> Option<String> {
        let (text, binding) = self.spell(part)?;
        Some(if binding < around { format!("({text})") } else { text })
    }

    pub fn all(self, parts: &[Part], around: Binding) -> Option<Vec<String>> {
        parts.iter().map(|part| self.within(part, around)).collect()
    }

    fn spell(self, part: &Part) -> Option<(String, Binding)> {
        let parts = &part.parts;
        let is_arithmetic =
            matches!(part.operator, Sum | Negate | Product | Over | Quotient | Remainder | Power | Abs | Named(_));
        let is_spelt = is_arithmetic && !part.is_amount(self.pieces)
            || matches!(part.operator, Min | Max) && !has_conditions(parts);
        if let Some(value) =
            self.known.filter(|_| !is_spelt).and_then(|look| look.values(part).single()).or(part.constant())
        {
            return Some((signed(value), if value < 0 { Binding::Sum } else { Binding::Whole }));
        }
        if part.is_amount(self.pieces) {
            return Some((format!("the score of {}", words::name(self.pieces, part.scope[0])), Binding::Whole));
        }
        let operand = |index: usize, around| self.within(&parts[index], around);
        let of_items = |noun: &str| Some((format!("the {noun} {}", self.items(parts)?), Binding::Words));
        Some(match &part.operator {
            &Unknown(unknown) => (words::name(self.pieces, unknown), Binding::Whole),
            Named(_) => self.spell(&parts[0])?,
            Described(words) => (words.to_string(), Binding::Whole),
            Sum => self.sum(parts)?,
            Negate => (format!("−{}", operand(0, Binding::Product)?), Binding::Sum),
            Product if has_conditions(parts) && self.known.is_none() => of_items("product of")?,
            Product => (self.all(parts, Binding::Product)?.join(" × "), Binding::Product),
            Over => (self.all(parts, Binding::Whole)?.join(" / "), Binding::Product),
            Quotient => (format!("⌊{}⌋", self.all(parts, Binding::Whole)?.join("/")), Binding::Whole),
            Remainder => (self.all(parts, Binding::Whole)?.join(" mod "), Binding::Sum),
            Power if parts[1].constant() == Some(2) => (operand(0, Binding::Whole)? + "²", Binding::Whole),
            Power => (self.all(parts, Binding::Whole)?.join(" to the power "), Binding::Words),
            Abs => (format!("|{}|", operand(0, Binding::Words)?), Binding::Whole),
            Min => of_items(if parts.len() == 2 { "smaller of" } else { "smallest of" })?,
            Max => of_items(if parts.len() == 2 { "larger of" } else { "largest of" })?,
            CountDistinct => of_items("number of different values among")?,
            Count => (self.count(parts)?, Binding::Words),
            &When(absent) => (
                format!("{} if {}, or else {absent}", operand(1, Binding::Sum)?, self.test(&parts[0], true)?),
                Binding::Words,
            ),
            Cases => (self.cases(parts)?, Binding::Words),
            _ => return None,
        })
    }

    /// Like terms that are told in words go together.
    fn sum(self, terms: &[Part]) -> Option<(String, Binding)> {
        let is_worded = |term: &&Part| self.known.is_none() && matches!(term.operator, When(_) | Described(_));
        let is_amount = |term: &&Part| self.known.is_none() && term.is_amount(self.pieces);
        let (amounts, rest): (Vec<&Part>, Vec<&Part>) = terms.iter().partition(is_amount);
        let (mut worded, mut plain): (Vec<&Part>, Vec<&Part>) = rest.into_iter().partition(is_worded);
        if worded.len() == 1 {
            worded.clear();
            plain = terms.iter().filter(|term| !is_amount(term)).collect();
        }
        if self.known.is_some() && plain.len() > 6 {
            plain.retain(|term| self.number(term).as_deref() != Some("0"));
        }
        let mut told = Vec::new();
        for term in plain {
            told.push(match term.operator {
                Negate => format!("− {}", self.within(&term.parts[0], Binding::Product)?),
                _ => format!(
                    "+ {}",
                    self.within(term, if term.operator == Sum { Binding::Sum } else { Binding::Product })?
                ),
            });
        }
        let cells = Vec::from_iter(amounts.iter().map(|amount| words::name(self.pieces, amount.scope[0])));
        let total = if amounts.len() > 1 { "total " } else { "" };
        told.extend((!amounts.is_empty()).then(|| format!("+ the {total}score of {}", self.cells(cells))));
        if !worded.is_empty() {
            let items = self.items(&Vec::from_iter(worded.into_iter().cloned()))?;
            told.push(items.strip_prefix("the values").map_or(
                format!(
                    "+ the total of {}",
                    items.replacen("the cells that", "the digits that", 1).replacen(
                        "other cells that",
                        "other digits that",
                        1
                    )
                ),
                |rest| format!("+ the total value{rest}"),
            ));
        }
        let (text, binding) = (
            told.join(" "),
            if told.len() > 1 || told.iter().any(|it| it.starts_with('−')) { Binding::Sum } else { Binding::Whole },
        );
        Some((
            text.strip_prefix("+ ")
                .map_or(if text.is_empty() { "0".into() } else { text.replacen("− ", "−", 1) }, String::from),
            binding,
        ))
    }

    pub fn cases(self, cases: &[Part]) -> Option<String> {
        let (tests, values): (Vec<&Part>, Vec<&Part>) = cases.chunks(2).map(|case| (&case[0], &case[1])).unzip();
        let value = |part: &Part| if part.is_test { self.inner(part, true) } else { self.within(part, Binding::Sum) };
        let values: Vec<String> = values.into_iter().map(value).collect::<Option<_>>()?;
        if let [then, otherwise] = &values[..] {
            return Some(format!("{then} if {}, or else {otherwise}", self.test(tests[0], true)?));
        }
        let masks: Option<Vec<(usize, Mask)>> = tests.iter().map(|test| test.mask()).collect();
        if let Some(masks) = masks.filter(|all| all.iter().all(|it| it.0 == all[0].0 && it.1.is_power_of_two())) {
            let picks = masks.iter().map(|&(unknown, mask)| words::values(self.pieces, unknown, mask, "or"));
            return Some(format!(
                "{} as {} is {}",
                list(values, "or"),
                words::name(self.pieces, masks[0].0),
                list(picks, "or")
            ));
        }
        let case = |(value, test): (String, &Part)| Some(format!("{value} if {}", self.test(test, true)?));
        Some(list(values.into_iter().zip(tests).map(case).collect::<Option<Vec<_>>>()?, "or"))
    }

    /// The items of a list. Those that count under like conditions go together.
    pub fn items(self, items: &[Part]) -> Option<String> {
        let mut groups = IndexMap::<Option<String>, Vec<String>>::new();
        for item in items {
            let (condition, name) = match (&item.operator, &item.parts[..]) {
                (When(_), [test, item]) => {
                    let (test, name) = (self.test(test, true)?, self.within(item, Binding::Sum)?);
                    match predicate(&test)
                        .filter(|it| name.split(|c: char| !c.is_alphanumeric()).any(|word| word == it.0))
                    {
                        Some((_, predicate)) => (Some(predicate), name),
                        None => (None, format!("{name} (if {test})")),
                    }
                }
                _ => (None, self.within(item, Binding::Sum)?),
            };
            groups.entry(condition).or_default().push(name);
        }
        let group = |(condition, names): (Option<String>, Vec<String>)| {
            let cells: Option<Vec<String>> =
                names.iter().map(|it| it.strip_prefix("the value of ").map(String::from)).collect();
            let (lead, names) =
                cells.filter(|cells| cells.len() > 1).map_or(("", names), |cells| ("the values of ", cells));
            lead.to_string()
                + &match (condition, &names[..]) {
                    (None, _) => self.cells(names),
                    (Some(condition), [only]) => format!("{only} (if it is {condition})"),
                    (Some(condition), _) => format!("{} that are {condition}", self.those(names, &condition)),
                }
        };
        Some(list(groups.into_iter().map(group), "and"))
    }

    /// The cells of which these tests say the same, and what they say.
    pub fn alike(self, tests: &[Part]) -> Option<(Vec<String>, String)> {
        let texts: Vec<String> = tests.iter().map(|test| self.test(test, true)).collect::<Option<_>>()?;
        let split: Vec<(&str, String)> = texts.iter().map(|text| predicate(text)).collect::<Option<_>>()?;
        let said = split.first().filter(|first| split.iter().all(|other| other.1 == first.1))?.1.clone();
        Some((split.into_iter().map(|it| it.0.to_string()).collect(), said))
    }

    fn count(self, tests: &[Part]) -> Option<String> {
        let (sure, tests): (Vec<Part>, Vec<Part>) = tests.iter().cloned().partition(|test| test.constant().is_some());
        let lead = if sure.is_empty() { String::new() } else { format!("{} + ", sure.len()) };
        Some(
            lead + &match self.alike(&tests) {
                Some((cells, said)) => format!(
                    "the number of {} that are {said}",
                    self.those(cells, &said).trim_start_matches("the ").replacen("those of", "cells among", 1)
                ),
                None => {
                    let tests: Vec<String> = tests.iter().map(|test| self.test(test, true)).collect::<Option<_>>()?;
                    format!("the number of these that hold ({})", tests.join("; "))
                }
            },
        )
    }

    /// The cells that a condition picks from. If it is about the area of a cell, that one may be counted apart.
    pub fn those(self, names: Vec<String>, condition: &str) -> String {
        let is_apart = condition.starts_with("in the")
            && condition.rsplit_once(" of ").is_some_and(|it| !names.iter().any(|name| name == it.1));
        let is_all = names.len() * 4 > self.pieces.program.grid.area() as usize * 3
            && names.iter().all(|it| !it.contains([' ', '–']));
        match self.cells(names) {
            _ if is_all => if is_apart { "the other cells" } else { "the cells" }.into(),
            house if house.starts_with("the cells") => house,
            cells => format!("those of {cells}"),
        }
    }

    /// A list of names, which goes by its row, column or box if it is one.
    pub fn cells(self, names: Vec<String>) -> String {
        let grid = &self.pieces.program.grid;
        let cell = |name: &String| grid.cells().find(|&cell| grid.name(cell) == *name).map(|cell| cell.index());
        let may_be_line = (4..=grid.width.max(grid.height) as usize).contains(&names.len());
        let cells: Option<Vec<usize>> = if may_be_line { names.iter().map(cell).collect() } else { None };
        match cells.and_then(|cells| citation::line_of(self.pieces, &crate::sorted(cells))) {
            Some(line) => format!("the cells of {}", line.name(self.pieces)),
            None => list(names, "and"),
        }
    }
}

fn has_conditions(items: &[Part]) -> bool {
    items.iter().any(|item| matches!(item.operator, When(_)))
}

/// For each table of scores in these formulas, a clause that gives it.
pub fn legends(pieces: &Pieces, parts: &[&Part]) -> Vec<String> {
    let (mut tables, mut open) = (IndexMap::<Vec<i64>, Vec<usize>>::new(), parts.to_vec());
    while let Some(part) = open.pop() {
        match &part.table {
            Some(table) if part.is_amount(pieces) => {
                tables.entry(table.iter().map(|it| it.min).collect()).or_default().push(part.scope[0])
            }
            _ if matches!(part.operator, Described(_))
                || part.is_test && part.table.is_some() && parts.iter().all(|root| !std::ptr::eq(*root, part)) => {}
            _ => open.extend(part.parts.iter().rev()),
        }
    }
    let legend = |(table, cells): (&Vec<i64>, &Vec<usize>)| {
        let mut scores = IndexMap::<i64, Mask>::new();
        table.iter().enumerate().for_each(|(bit, &score)| *scores.entry(score).or_default() |= 1 << bit);
        let (single, shared): (Vec<_>, Vec<_>) = scores.iter().partition(|score| score.1.is_power_of_two());
        let digits = |mask| words::values(pieces, cells[0], mask, "and");
        let mut said =
            Vec::from_iter(shared.iter().map(|&(&score, &mask)| format!("{} score {}", digits(mask), signed(score))));
        let singles = single
            .iter()
            .flat_map(|it| fact::values(pieces, cells[0], *it.1))
            .map(|it| words::value(pieces, cells[0], it));
        let verb = if single.len() == 1 { "scores" } else { "score" };
        let is_run =
            single.len() > 3 && single.windows(2).all(|two| (two[0].0 + 1, two[0].1 << 1) == (*two[1].0, *two[1].1));
        let told = |items: Vec<String>| {
            if is_run { format!("{} to {}", items[0], items[items.len() - 1]) } else { list(items, "and") }
        };
        said.extend((!single.is_empty()).then(|| {
            format!("{} {verb} {}", told(singles.collect()), told(single.iter().map(|it| signed(*it.0)).collect()))
        }));
        let place =
            if tables.len() > 1 { format!("in {}, ", words::names(pieces, cells, "and")) } else { String::new() };
        place + &said.join(", and ")
    };
    tables.iter().map(legend).collect()
}
