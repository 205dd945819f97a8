//! The notation of tests.

use super::notation::{Binding, Notation};
use super::part::Part;
use crate::words::{self, list};
use ninefold_lang::formula::Operator::*;
use ninefold_syntax::program::Comparison;

impl Notation<'_> {
    /// That a test holds, or that it does not.
    pub fn test(self, test: &Part, holds: bool) -> Option<String> {
        match test.mask() {
            Some((unknown, mask)) => Some(words::state(self.pieces, unknown, if holds { mask } else { !mask })),
            None => self.as_written(test, holds),
        }
    }

    pub fn inner(self, test: &Part, holds: bool) -> Option<String> {
        let text = self.test(test, holds)?;
        let is_loose =
            test.mask().is_none() && (text.contains(", or ") || text.contains(" and ") || text.contains(" if "));
        Some(if is_loose { format!("({text})") } else { text })
    }

    /// The same, with the arithmetic shown even if it is about one cell.
    pub fn as_written(self, test: &Part, holds: bool) -> Option<String> {
        let parts = &test.parts;
        let not = if holds { "" } else { " not" };
        Some(match &test.operator {
            Is(..) => self.test(test, holds)?,
            Not => self.as_written(&parts[0], !holds)?,
            Described(words) => words.replacen(" is", &format!(" is{not}"), 1),
            When(1) if holds => format!("{} if {}", self.inner(&parts[1], true)?, self.inner(&parts[0], true)?),
            All | Any | When(0) => {
                let is_all = (test.operator != Any) == holds;
                match self.alike(parts).filter(|_| parts.len() > 2 && test.operator != When(0)) {
                    Some((cells, said)) => {
                        let lead = [["none of", "not all of"], ["at least one of", "each of"]][usize::from(holds)]
                            [usize::from(test.operator == All)];
                        format!(
                            "{lead} {} {} {said}",
                            self.cells(cells),
                            if lead == "not all of" { "are" } else { "is" }
                        )
                    }
                    None if is_all => chained(parts.iter().map(|it| self.inner(it, holds)).collect::<Option<_>>()?),
                    None => parts.iter().map(|it| self.inner(it, holds)).collect::<Option<Vec<_>>>()?.join(", or "),
                }
            }
            Cases if holds => self.cases(parts)?,
            Distinct => {
                format!("{} are{not} {}different", self.items(parts)?, if parts.len() > 2 { "all " } else { "" })
            }
            Among if parts[1..].iter().all(|item| item.constant().is_some()) => {
                format!(
                    "{} is{not} {}",
                    self.within(&parts[0], Binding::Sum)?,
                    list(self.all(&parts[1..], Binding::Sum)?, "or")
                )
            }
            Among => format!("{} is{not} among {}", self.within(&parts[0], Binding::Sum)?, self.items(&parts[1..])?),
            InArea(graph, root, node) => {
                let [root, node] =
                    [root, node].map(|&node| self.pieces.program.grid.name(graph.nodes[node as usize].0));
                format!("{node} is{not} in the {} of {root}", if graph.is_division { "region" } else { "area" })
            }
            &Compare(comparison) => self.comparison(if holds { comparison } else { opposite(comparison) }, parts)?,
            _ => return None,
        })
    }

    fn comparison(self, comparison: Comparison, sides: &[Part]) -> Option<String> {
        if sides[0].is_test {
            let is_same = comparison == Comparison::Equal;
            return match sides.iter().position(|side| side.constant().is_some()) {
                Some(at) => self.test(&sides[1 - at], is_same == (sides[at].constant() == Some(1))),
                None => Some(format!("{} just if {}", self.inner(&sides[0], true)?, self.inner(&sides[1], is_same)?)),
            };
        }
        if let (Count, Some(number), None) = (&sides[0].operator, sides[1].constant(), self.known)
            && let Some((cells, said)) = self.alike(&sides[0].parts).filter(|_| comparison != Comparison::NotEqual)
        {
            let lead = ["exactly", "", "fewer than", "at most", "more than", "at least"][comparison as usize];
            let (cells, is) =
                (self.those(cells, &said).replacen("those of ", "", 1), if number == 1 { "is" } else { "are" });
            let count = if (lead, number) == ("exactly", 0) { "none".into() } else { format!("{lead} {number}") };
            return Some(format!("{count} of {cells} {is} {said}"));
        }
        let side = |side: &Part| match (&side.operator, self.known) {
            (Named(name), None) if comparison == Comparison::Equal && std::ptr::eq(side, &sides[1]) => {
                let own = self
                    .number(&sides[0])
                    .and_then(|left| Some(name.strip_suffix(&format!(" of {left}"))?.replacen("the", "its", 1)));
                Some(format!("{} = {}", own.as_deref().unwrap_or(name), self.number(side)?))
            }
            (Named(name), None) => Some(format!("{name} ({})", self.number(side)?)),
            (Cases | When(_), None) if !side.is_amount(self.pieces) => self.within(side, Binding::Sum),
            _ => self.number(side),
        };
        if let [Some(a), Some(b)] = [&sides[0], &sides[1]].map(|side| parity_of(side).and_then(|it| self.number(it))) {
            let kind = if comparison == Comparison::Equal { "the same" } else { "different" };
            if matches!(comparison, Comparison::Equal | Comparison::NotEqual) && self.known.is_none() {
                return Some(format!("{a} and {b} have {kind} parity"));
            }
        }
        Some(format!("{} {} {}", side(&sides[0])?, SIGNS[comparison as usize].0, side(&sides[1])?))
    }
}

/// In the order of [`Comparison`].
const SIGNS: [(&str, &str); 6] = [
    ("=", "equal to"),
    ("≠", "different from"),
    ("<", "less than"),
    ("≤", "at most"),
    (">", "greater than"),
    ("≥", "at least"),
];

fn opposite(comparison: Comparison) -> Comparison {
    use Comparison::*;
    [NotEqual, Equal, GreaterOrEqual, Greater, LessOrEqual, Less][comparison as usize]
}

/// What a formula takes the remainder of, if it divides by 2.
fn parity_of(part: &Part) -> Option<&Part> {
    (part.operator == Remainder && part.parts[1].constant() == Some(2)).then(|| &part.parts[0])
}

/// If a test is about the cell or the edge that it starts with: that, and what it is said to be.
pub fn predicate(test: &str) -> Option<(&str, String)> {
    let (subject, rest) = test.split_once(' ').filter(|split| split.0.contains(char::is_alphabetic))?;
    let (verb, rest) = rest.split_once(' ')?;
    let said =
        if verb == "is" { rest.into() } else { format!("{} {rest}", SIGNS.iter().find(|sign| sign.0 == verb)?.1) };
    let said: String =
        said.replace(&format!(" and {subject} is "), " and ").replace(&format!(", or {subject} is "), " or ");
    (!said.contains(subject) && !said.contains(" is ") && !said.contains(['=', '≠', '<', '>', '≤', '≥']))
        .then_some((subject, said))
}

/// Tests that all hold. "a < b" and "b < c" become "a < b < c".
pub fn chained(tests: Vec<String>) -> String {
    let mut joined: Vec<String> = Vec::new();
    for test in tests {
        let equals = Vec::from_iter(
            joined
                .last()
                .filter(|it| !it.contains(['<', '≤', '>', '≥', ',', '(']))
                .into_iter()
                .flat_map(|it| it.split(" = ")),
        );
        let equal =
            test.split_once(" = ").filter(|it| equals.len() > 1 && equals.contains(&it.0) && !it.1.contains(','));
        let equal = equal.map(|(_, other)| if equals.contains(&other) { String::new() } else { format!(" = {other}") });
        let rest = equal.or_else(|| {
            [" < ", " ≤ ", " > ", " ≥ "].into_iter().find_map(|sign| {
                let (start, last) = (test.split_once(sign)?.0, joined.last().filter(|it| !it.contains(','))?);
                ["<", "≤", ">", "≥"]
                    .iter()
                    .any(|sign| last.ends_with(&format!(" {sign} {start}")))
                    .then(|| test[start.len()..].to_string())
            })
        });
        match (rest, joined.last_mut()) {
            (Some(rest), Some(last)) => *last += &rest,
            _ => joined.push(test),
        }
    }
    if joined.len() > 1 && joined.iter().any(|test| test.contains(" and ") || test.contains(", or ")) {
        joined.join("; ")
    } else {
        list(joined, "and")
    }
}
