//! Why a claim cannot be met: the sum that is too small, the digit that repeats, the cell that is cut off.

use super::look::Look;
use super::notation::Notation;
use super::part::Part;
use super::problem::{Claim, Problem};
use super::values::{Values, signed};
use crate::citation;
use crate::fact::Fact;
use crate::words;
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator::*;
use ninefold_lang::formula::Phrase;
use ninefold_syntax::program::Comparison;

/// In characters. A longer side of a comparison is not repeated.
const LONGEST_SUBJECT: usize = 44;
const LONGEST_REASON: usize = 480;

impl Problem<'_> {
    /// Why a claim that fails does so. `supposed` is the unknown whose value the reader has just been told.
    pub fn failure(&self, claim: &Claim, domains: &[Mask], supposed: Option<usize>) -> String {
        let reason = self.look(domains, |look| {
            claim.is_clear().then(|| self.reason(&claim.test, look, domains, supposed)).flatten()
        });
        let reason = reason.map(|it| {
            if claim.text.is_some() { it } else { format!("{it}, and so {}", self.complaint(claim, domains)) }
        });
        reason.filter(|text| text.len() <= LONGEST_REASON).unwrap_or_else(|| self.complaint(claim, domains))
    }

    /// A claim's complaint, with the numbers that these domains give.
    pub fn complaint(&self, claim: &Claim, domains: &[Mask]) -> String {
        let look = Look::new(self.pieces, domains);
        let number = |part: &Part| {
            let values = look.values(part);
            let side = claim
                .whole
                .parts
                .iter()
                .filter(|_| matches!(claim.whole.operator, Compare(_)))
                .map(|side| look.values(side));
            let other =
                side.clone().any(|side| side == values).then(|| side.clone().find(|&side| side != values)).flatten();
            match (part.unknown(), other) {
                (Some(unknown), _) => Some(words::values(self.pieces, unknown, domains[unknown], "or")),
                _ if values.single().is_some() || part.table.is_some() => values.words(),
                (_, Some(other)) if values.max <= other.min => Some(format!("at most {}", signed(values.max))),
                (_, Some(other)) if values.min >= other.max => Some(format!("at least {}", signed(values.min))),
                _ => values.words().filter(|_| claim.fails(&look)),
            }
        };
        let phrase = |phrase: &Phrase| match phrase {
            Phrase::Text(text) => Some(text.clone()),
            Phrase::Number(formula) => number(&Part::of(self.pieces, formula)),
        };
        let filled: Option<String> = claim.complaint.iter().map(phrase).collect();
        let plain = || claim.piece.map_or("the total is missed".into(), |piece| citation::breach(self.pieces, piece));
        filled.filter(|text| !text.is_empty()).unwrap_or_else(plain)
    }

    /// A sentence for candidates that a claim is known to rule out, if its complaint speaks of just their values.
    pub fn complaint_about(&self, claim: &Claim, lost: Fact) -> Option<String> {
        let domains = self.assume(self.domains, lost.unknown, lost.mask);
        let number = |phrase: &Phrase| {
            if let Phrase::Number(formula) = phrase { Some(Part::of(self.pieces, formula)) } else { None }
        };
        let numbers = Vec::from_iter(claim.complaint.iter().filter_map(number));
        let is_own = |part: &Part| part.scope == [lost.unknown];
        let is_told = |part: &Part| is_own(part) || Look::new(self.pieces, &domains).values(part).single().is_some();
        let case = self.case(lost.unknown, lost.mask, self.domains[lost.unknown]);
        let repeat = if self.houses.is_empty() { "" } else { ", unless a digit repeats" };
        (numbers.iter().any(is_own) && numbers.iter().all(is_told))
            .then(|| format!("If {case}, then {}{repeat}.", self.complaint(claim, &domains)))
    }

    /// Why a test that is decided comes out as it does.
    fn reason(&self, test: &Part, look: &Look, domains: &[Mask], supposed: Option<usize>) -> Option<String> {
        let (notation, holds, parts) = (Notation::new(self.pieces), look.verdict(test)?, &test.parts);
        let reason = |part: &Part| self.reason(part, look, domains, supposed);
        let all = |parts: Vec<&Part>| {
            let reasons: indexmap::IndexSet<String> = parts.into_iter().map(reason).collect::<Option<_>>()?;
            (reasons.len() <= 4).then(|| Vec::from_iter(reasons.into_iter().filter(|it| !it.is_empty())).join(", and "))
        };
        let cell = |graph: &ninefold_lang::formula::Graph, node: u32| {
            self.pieces.program.grid.name(graph.nodes[node as usize].0)
        };
        match &test.operator {
            // The reader has just been told.
            Is(unknown, _) if supposed == Some(*unknown) => Some(String::new()),
            Compare(_) | Among
                if parts
                    .iter()
                    .all(|it| it.constant().is_some() || it.unknown().is_some_and(|it| Some(it) == supposed)) =>
            {
                Some(String::new())
            }
            Not => reason(&parts[0]),
            All | Any | When(_) => {
                let is_decisive = |part: &&Part| look.verdict(part) == Some(holds);
                match test.operator {
                    When(_) if look.verdict(&parts[0]) == Some(false) => reason(&parts[0]),
                    When(_) => reason(&parts[1]),
                    _ if holds == (test.operator == Any) => {
                        parts.iter().filter(is_decisive).take(4).filter_map(reason).min_by_key(String::len)
                    }
                    _ if parts.iter().all(|part| part.mask().is_some()) => notation.test(test, holds),
                    _ => all(parts.iter().collect()),
                }
            }
            Cases => all(look.cases(test).iter().map(|case| &case[1]).collect()),
            Compare(_) if parts[0].is_test => {
                let state = |side: &Part| match look.verdict(side)? {
                    true if side.operator == Any => {
                        notation.test(side.parts.iter().find(|it| look.verdict(it) == Some(true))?, true)
                    }
                    holds => notation.test(side, holds),
                };
                Some(
                    parts
                        .iter()
                        .rev()
                        .filter(|side| side.constant().is_none())
                        .map(state)
                        .collect::<Option<Vec<_>>>()?
                        .join(", although "),
                )
            }
            &Compare(comparison) => {
                let sides = [&parts[0], &parts[1]];
                self.sides(sides, sides.map(|side| look.values(side)), comparison, holds, (domains, supposed))
            }
            Distinct if !holds => {
                let known =
                    Vec::from_iter(look.items(parts).into_iter().filter(|item| item.0 && item.2.single().is_some()));
                let twin = |(at, item): (usize, &(bool, _, Values))| {
                    Some((known[..at].iter().position(|it| it.2 == item.2)?, at))
                };
                let (a, b) = known.iter().enumerate().find_map(twin)?;
                Some(format!(
                    "{} and {} are both {}",
                    notation.number(known[a].1)?,
                    notation.number(known[b].1)?,
                    known[a].2.words()?
                ))
            }
            Among if parts[0].constant().is_none() && (supposed.is_none() || parts[0].unknown() != supposed) => {
                let list = if holds { "one" } else { "none" };
                Some(format!(
                    "{} is {}, which is {list} of those",
                    notation.number(&parts[0])?,
                    look.values(&parts[0]).words()?
                ))
            }
            Among if !holds => {
                Some(format!("none of {} can be {}", notation.items(&parts[1..])?, look.values(&parts[0]).words()?))
            }
            Connected(graph) => {
                look.parted(graph).map(|[a, b]| format!("{} is cut off from {}", cell(graph, a), cell(graph, b)))
            }
            _ => notation.test(test, holds),
        }
    }

    /// A comparison that fails only because digits cannot repeat, and why.
    pub fn fails_without_repeats(&self, claim: &Claim, domains: &[Mask], supposed: Option<usize>) -> Option<String> {
        let (&Compare(comparison), [left, right]) = (&claim.test.operator, &claim.test.parts[..]) else { return None };
        let is_due = self.look(domains, |look| look.verdict(&claim.guard) == Some(true));
        if !is_due || left.is_test || claim.text.is_none() || self.houses.is_empty() {
            return None;
        }
        let (sides, loose) = ([left, right], self.look(domains, |look| [left, right].map(|side| look.values(side))));
        [true, false].into_iter().find_map(|is_left_low| {
            let gap = match comparison {
                Comparison::Equal => 1,
                Comparison::GreaterOrEqual | Comparison::Greater if is_left_low => {
                    i64::from(comparison == Comparison::GreaterOrEqual)
                }
                Comparison::LessOrEqual | Comparison::Less if !is_left_low => {
                    i64::from(comparison == Comparison::LessOrEqual)
                }
                _ => return None,
            };
            let [low, high] = if is_left_low { [0, 1] } else { [1, 0] };
            let mut tight = loose;
            tight[high] = Values::range(self.extreme(sides[high], domains, false)?.0, loose[high].max);
            tight[low] = Values::range(loose[low].min, self.extreme(sides[low], domains, true)?.0);
            let is_short = tight[low].max + gap <= tight[high].min;
            Some(format!(
                "with no repeat, {}",
                is_short.then(|| self.sides(sides, tight, comparison, false, (domains, supposed)))??
            ))
        })
    }

    fn sides(
        &self,
        sides: [&Part; 2],
        values: [Values; 2],
        comparison: Comparison,
        holds: bool,
        (domains, supposed): (&[Mask], Option<usize>),
    ) -> Option<String> {
        let look = Look::new(self.pieces, domains);
        let subject = |at: usize| match (&sides[at].operator, Notation::new(self.pieces).number(sides[at])) {
            (Named(name), _) if matches!(sides[1 - at].operator, Named(_)) => name.to_string(),
            (Named(name), _) => name.split(" of ").next().unwrap_or(name).into(),
            (_, Some(text)) if text.contains(" if ") => ["the left side", "the right side"][at].into(),
            (_, Some(text)) if text.chars().count() <= LONGEST_SUBJECT => text,
            (Count | CountDistinct, _) if sides[1 - at].operator != sides[at].operator => "the count".into(),
            (Sum, _) if sides[1 - at].constant().is_some() => "the total".into(),
            _ => ["the left side", "the right side"][at].into(),
        };
        let is_left_low = values[0].max <= values[1].min;
        let is_apart = is_left_low || values[1].max <= values[0].min;
        if let Some(text) =
            self.last_term(sides, &look).filter(|_| !is_apart && comparison == Comparison::Equal && !holds)
        {
            return Some(text);
        }
        let clause = |at: usize| {
            let (is_high, other, values) = (is_left_low == (at == 0), values[1 - at], values[at]);
            let (bound, lead) = if is_high { (values.max, "at most ") } else { (values.min, "at least ") };
            let is_open = is_apart
                && values != other
                && sides[at].unknown().is_none()
                && sides[at].scope.iter().any(|&it| !domains[it].is_power_of_two());
            let lead = if values.single().is_some() && !is_open { "" } else { lead };
            let amount = match sides[at].unknown() {
                Some(unknown) if !is_apart || lead.is_empty() => {
                    words::values(self.pieces, unknown, domains[unknown], "or")
                }
                _ if !is_apart && !lead.is_empty() && values == Values::range(values.min, values.max) => {
                    let [least, most] = [(values.min, false), (values.max, true)]
                        .map(|end| self.worked(sides[at], end.0, end.1, &look, domains));
                    format!("from {least} to {most}")
                }
                _ if !is_apart && !lead.is_empty() => {
                    values.words_beside(other)? + &self.addends(sides[at], &look).unwrap_or_default()
                }
                _ => format!("{lead}{}", self.worked(sides[at], bound, is_high, &look, domains)),
            };
            Some(format!("{} is {amount}", subject(at)))
        };
        if values.iter().any(|side| side.is_empty()) {
            return None;
        }
        let is_told = |at: usize| {
            sides[at].constant().is_some()
                || sides[at].unknown().is_some_and(|it| Some(it) == supposed || self.domains[it].is_power_of_two())
        };
        let Some(told) = [1, 0].into_iter().filter(|&at| is_told(at)).min_by_key(|&at| sides[at].constant().is_none())
        else {
            let first = usize::from(sides[0].unknown().is_some());
            return Some(format!(
                "{}, {} {}",
                clause(first)?,
                if values[0] == values[1] { "and" } else { "while" },
                clause(1 - first)?
            ));
        };
        let verdict = match comparison {
            _ if holds => String::new(),
            _ if comparison == Comparison::NotEqual => ", which it must not be".into(),
            Comparison::Equal if values[told].single().is_some() => format!(", not {}", signed(values[told].min)),
            _ if !is_apart => " instead".into(),
            _ if values[0] == values[1] && matches!(comparison, Comparison::Less | Comparison::Greater) => {
                format!(
                    ", which is too {}",
                    if (comparison == Comparison::Less) == (told == 1) { "large" } else { "small" }
                )
            }
            _ => format!(", which is too {}", if is_left_low == (told == 1) { "small" } else { "large" }),
        };
        Some(clause(1 - told)? + &verdict)
    }

    /// If one term of an equation is open, and is more than a digit: what it would have to be, and what it can be.
    fn last_term(&self, sides: [&Part; 2], look: &Look) -> Option<String> {
        let terms = [sides[0].terms(1), sides[1].terms(-1)].concat();
        let (open, known): (Vec<_>, Vec<_>) = terms.iter().partition(|term| look.values(term.0).single().is_none());
        let [&(term, sign)] = open[..] else { return None };
        let needed = -sign * known.iter().map(|&&(term, sign)| sign * look.values(term).min).sum::<i64>();
        let name =
            Notation::new(self.pieces).brief(term).filter(|name| name.len() <= LONGEST_SUBJECT && known.len() > 1)?;
        let values = look.values(term).words().filter(|_| term.unknown().is_none())?;
        Some(format!(
            "{name} would have to be {}, but it can only be {values}{}",
            signed(needed),
            self.addends(term, look).unwrap_or_default()
        ))
    }
}
