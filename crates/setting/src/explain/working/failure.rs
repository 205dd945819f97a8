//! Why a claim cannot be met: the sum that is too small, the digit that repeats, the cell that is cut off.

use super::look::Look;
use super::notation::Notation;
use super::part::Part;
use super::problem::{Claim, LONGEST_SHOWN, Problem};
use super::values::Values;
use crate::citation;
use crate::words::{self, signed};
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator::*;
use ninefold_lang::formula::Phrase;
use ninefold_syntax::program::Comparison;

/// In characters. A longer side of a comparison is not repeated.
const LONGEST_SUBJECT: usize = 44;
const LONGEST_REASON: usize = 480;

impl Problem<'_> {
    /// Why a claim fails, where its bounds or its values show that.
    pub fn why_it_fails(&self, claim: &Claim, domains: &[Mask]) -> String {
        let look = Look::new(self.pieces, domains);
        let apart = || {
            let (&Compare(comparison), tight) = (&claim.test.operator, self.sides_apart(claim, domains)?) else {
                return None;
            };
            let sides = [&claim.test.parts[0], &claim.test.parts[1]];
            Some(format!("with no repeat, {}", self.sides(sides, tight, comparison, false, domains)?))
        };
        let plain = || self.repeat(claim, &look).or_else(|| self.reason(&claim.test, &look));
        let reason = match self.is_gap(claim, domains) || !claim.fails(&look) {
            true => apart().or_else(plain),
            false => plain(),
        };
        let reason = reason.filter(|text| !text.is_empty() && text.len() <= LONGEST_REASON);
        // A formula that was too long to state may be short by now.
        let asked = || {
            let test = Some(claim.test.pruned(&look)).filter(|test| matches!(test.operator, Compare(_)))?;
            self.spell(&test, LONGEST_SHOWN).filter(|spelt| spelt.1.is_empty()).map(|spelt| spelt.0)
        };
        let has_words =
            !claim.complaint.is_empty() || claim.piece.is_some_and(|piece| citation::has_complaint(self.pieces, piece));
        match reason {
            Some(reason) if claim.text.is_some() => reason,
            Some(reason) if let Some(asked) = asked() => format!("it takes {asked}, but {reason}"),
            Some(reason) if !matches!(claim.test.operator, Any | Compare(_)) || !has_words => {
                format!("{reason}, and so {}", self.complaint(claim, domains))
            }
            _ => self.complaint(claim, domains),
        }
    }

    /// If a claim leaves no difference between two digits that must differ, a clause that says so.
    fn repeat(&self, claim: &Claim, look: &Look) -> Option<String> {
        let (both, house, rest) = self.difference(&claim.whole).filter(|_| claim.lemma.is_some())?;
        let lead = if rest[0].has(&|part| part.is_amount(self.pieces)) { "the score" } else { "the other term" };
        (look.values(rest[0]).single() == Some(0)).then(|| {
            format!("{lead} is 0, so {} are equal, though both are in {house}", words::names(self.pieces, &both, "and"))
        })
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

    /// Why a test that is decided comes out as it does.
    fn reason(&self, test: &Part, look: &Look) -> Option<String> {
        let (notation, holds, parts) = (Notation::new(self.pieces), look.verdict(test)?, &test.parts);
        let reason = |part: &Part| self.reason(part, look);
        let all = |parts: Vec<&Part>| {
            let reasons: indexmap::IndexSet<String> = parts.into_iter().map(reason).collect::<Option<_>>()?;
            (reasons.len() <= 4).then(|| Vec::from_iter(reasons.into_iter().filter(|it| !it.is_empty())).join(", and "))
        };
        let cell = |graph: &ninefold_lang::formula::Graph, node: u32| {
            self.pieces.program.grid.name(graph.nodes[node as usize].0)
        };
        match &test.operator {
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
                self.sides(sides, sides.map(|side| look.values(side)), comparison, holds, look.domains)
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
            Among if parts[0].constant().is_none() => {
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

    fn sides(
        &self,
        sides: [&Part; 2],
        values: [Values; 2],
        comparison: Comparison,
        holds: bool,
        domains: &[Mask],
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
            let has_open = sides[at].scope.iter().any(|&it| !domains[it].is_power_of_two());
            let is_open = is_apart && values != other && sides[at].unknown().is_none() && has_open;
            let lead = if values.single().is_some() && !is_open { "" } else { lead };
            let amount = match sides[at].unknown() {
                Some(unknown) if !is_apart || lead.is_empty() => {
                    words::values(self.pieces, unknown, domains[unknown], "or")
                }
                _ if !is_apart && !lead.is_empty() && values == Values::range(values.min, values.max) => {
                    let [least, most] = [(values.min, false), (values.max, true)]
                        .map(|end| self.worked(sides[at], end.0, end.1, domains));
                    format!("from {least} to {most}")
                }
                _ if !is_apart && !lead.is_empty() => {
                    values.words_beside(other)? + &self.addends(sides[at], &look).unwrap_or_default()
                }
                // The least or the most of remainders says nothing of the digits that give it.
                _ if has_open && (lead.is_empty() || sides[at].has(&|part| part.operator == Remainder)) => {
                    values.words()?
                }
                _ => format!("{lead}{}", self.worked(sides[at], bound, is_high, domains)),
            };
            Some(format!("{} is {amount}", subject(at)))
        };
        if values.iter().any(|side| side.is_empty()) {
            return None;
        }
        let is_told = |at: usize| {
            sides[at].constant().is_some()
                || sides[1 - at].unknown().is_none()
                    && sides[at].unknown().is_some_and(|it| domains[it].is_power_of_two())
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
