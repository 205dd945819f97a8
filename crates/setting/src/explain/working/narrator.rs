//! A proof in words. Every move is made again on the candidates that the text has left so far, and a proof with a move
//! that does not follow from those is not told.

use super::moves::{Move, Outcome};
use super::problem::Problem;
use super::proof::{Cause, End, Line, Proof, covers, strike};
use super::sight::{Failure, narrowed};
use super::ways::{EASY_EFFORT, Listing};
use crate::fact::{self, Fact};
use crate::words::{self, Narrowing, capital, list};
use crate::{citation, sorted};
use ninefold_engine::Mask;

/// In characters. An argument that costs no more is read at one go.
const SHORT: usize = 900;
/// What it costs a reader to try one choice, in characters.
const COST_OF_A_CHOICE: usize = 6;
/// With no proof, the ways of all the clues together are listed, if there are no more, of no more unknowns.
const MOST_ON_TRUST: usize = 10;

#[derive(Default)]
pub struct Narration {
    pub paragraphs: Vec<String>,
    /// The claims that it uses, and those of them that it meets only with no repeat.
    pub claims: Vec<usize>,
    pub unrepeated: Vec<usize>,
    /// Other unknowns whose candidates it uses.
    pub unknowns: Vec<usize>,
    /// How hard it is to check, in characters.
    pub cost: usize,
    /// Whether it is a proof at all.
    pub is_argued: bool,
}

impl Narration {
    pub fn is_short(&self) -> bool {
        self.cost <= SHORT
    }
}

struct Narrator<'n, 'p> {
    problem: &'n Problem<'p>,
    told: Narration,
    /// Claims whose lemma is needed.
    bounded: Vec<usize>,
}

/// A text's words in no order, and without its cells. Arguments about cells that play the same part have the same.
pub fn shape_of(text: &str) -> String {
    let is_cell =
        |word: &&str| word.starts_with('r') && word.contains('c') && word.contains(|c: char| c.is_ascii_digit());
    let words = text.split([' ', ',', '.', ';', '(', ')', '|', '\n']).filter(|word| !is_cell(word) && !word.is_empty());
    let mut words = Vec::from_iter(words.filter(|word| !["at", "least", "most", "Then"].contains(word)));
    words.sort_unstable();
    words.join(" ")
}

fn claims_of(proof: &Proof, claims: &mut Vec<usize>) {
    for line in &proof.lines {
        match &line.cause {
            Cause::Move(made) => claims.extend(made.claim()),
            Cause::Refutation(inner) => claims_of(inner, claims),
        }
    }
    match &proof.end {
        End::Shown => {}
        End::Dead(made) => claims.extend(made.claim()),
        End::Cases(cover, cases) => {
            claims.extend(cover.iter().filter_map(Move::claim));
            cases.iter().for_each(|case| claims_of(&case.1, claims));
        }
    }
}

impl Problem<'_> {
    pub fn narrate(&self, proof: &Proof, is_contradiction: bool) -> Option<Narration> {
        let mut claims = Vec::new();
        claims_of(proof, &mut claims);
        let told = Narration { claims: sorted(claims), is_argued: true, ..Narration::default() };
        let mut narrator = Narrator { problem: self, told, bounded: Vec::new() };
        let mut paragraphs = match (&proof.lines[..], &proof.end) {
            // The finding has said what follows.
            ([Line { cause: Cause::Move(Move::Limit(claim, lost, hardest)), .. }], End::Shown) => {
                let failure = narrator.dead(&Move::Fails(*claim, *hardest), &narrowed(self.domains, *lost))?;
                vec![format!("If {}, then {failure}.", self.case(*lost, self.domains[lost.unknown]))]
            }
            ([Line { cause: Cause::Move(Move::Glance(claim)), .. }], End::Shown) => {
                let (table, own) = (self.table(*claim, self.domains)?, &self.claims[*claim]);
                narrator.proof(proof, self.domains.to_vec(), "", false)?;
                let rows = table.is_listed(EASY_EFFORT).then(|| self.rows(own, &table, self.domains));
                let is_needed = |rows: &String| {
                    rows.contains(" works only as ") || !self.is_plain_to_see(own, &table, self.domains)
                };
                Vec::from_iter(rows.filter(is_needed).map(|rows| capital(&rows) + "."))
            }
            _ => narrator.proof(proof, self.domains.to_vec(), "", false)?,
        };
        let has_cases = matches!(proof.end, End::Cases(..)) && !is_contradiction;
        paragraphs.extend(has_cases.then(|| "Every case that stands gives the finding.".into()));
        // The facts of a puzzle with no solution would follow from anything.
        (is_contradiction || !matches!(proof.end, End::Dead(_))).then_some(())?;
        let Narrator { mut told, bounded, .. } = narrator;
        let lemmas = sorted(bounded).into_iter().filter_map(|claim| self.claims[claim].lemma.clone());
        let sets = told.claims.iter().filter_map(|&claim| self.catalogue(&self.claims[claim]));
        told.paragraphs = lemmas.chain(sets).chain(paragraphs).collect();
        told.cost += told.paragraphs.iter().map(String::len).sum::<usize>() + 30 * told.claims.len();
        Some(told)
    }

    /// What can be said where no proof is found.
    pub fn on_trust(&self, facts: &[Fact]) -> Narration {
        let sights = Vec::from_iter((0..self.claims.len()).map(|claim| self.sight(claim, self.domains)));
        let claims = Vec::from_iter((0..sights.len()).filter(|&claim| !sights[claim].open.is_empty()));
        let open = sorted(sights.iter().flat_map(|sight| &sight.open).copied());
        let is_plain =
            (2..=MOST_ON_TRUST).contains(&open.len()) && open.iter().all(|&it| fact::is_number(self.pieces, it));
        let ways = (is_plain && !facts.is_empty()).then(|| self.ways(&claims, &open, self.domains)).flatten();
        let table = ways.filter(|ways| (1..=MOST_ON_TRUST).contains(&ways.len()));
        let table = table.map(|ways| self.summed_up(&open, (0..open.len()).collect(), ways, Listing::InOrder, 0));
        let text = match table {
            Some(table) => format!("With every choice tried, {}.", self.as_tuples(&table, self.domains)),
            None => "It takes too many cases to write out.".into(),
        };
        let is_needed = !self.is_partial && claims.iter().all(|&claim| !self.claims[claim].is_wide());
        Narration {
            paragraphs: Vec::from_iter(is_needed.then_some(text)),
            unrepeated: claims.clone(),
            claims,
            ..Narration::default()
        }
    }
}

impl Narrator<'_, '_> {
    /// The paragraphs of a proof, whose cases have labels that start with this one.
    fn proof(&mut self, proof: &Proof, mut domains: Vec<Mask>, label: &str, is_supposed: bool) -> Option<Vec<String>> {
        let pieces = self.problem.pieces;
        let (mut paragraphs, mut sentences) = (Vec::new(), Vec::<String>::new());
        // The shape of the latest argument, and what others like it have ruled out.
        let (mut latest, mut likewise) = (None, Vec::<Narrowing>::new());
        let flush = |likewise: &mut Vec<Narrowing>| {
            (!likewise.is_empty()).then(|| format!("Likewise, {}.", words::changes(pieces, &std::mem::take(likewise))))
        };
        for line in &proof.lines {
            // A table may have ruled out more than it did in the search.
            if line.lost.iter().all(|lost| domains[lost.unknown] & lost.mask == 0) {
                continue;
            }
            (!domains.contains(&0)).then_some(())?;
            let before = domains.clone();
            let lead = if is_supposed && sentences.is_empty() { "then " } else { "" };
            let (told, is_repeatable) = match &line.cause {
                Cause::Move(made) => {
                    let text = self.made(made, &line.lost, &mut domains)?;
                    (
                        vec![capital(&format!("{lead}{text}."))],
                        matches!(made, Move::Limit(..) | Move::Glance(_)) && line.lost.len() == 1,
                    )
                }
                Cause::Refutation(inner) => (self.refutation(line.lost[0], inner, &mut domains)?, true),
            };
            let shape = is_repeatable.then(|| (line.lost[0].mask, shape_of(&told.join(" "))));
            if shape.is_some() && shape == latest {
                likewise.extend(changes(&line.lost, &before, &domains));
                continue;
            }
            sentences.extend(flush(&mut likewise));
            latest = shape;
            if matches!(line.cause, Cause::Refutation(_)) {
                paragraphs.extend((!sentences.is_empty()).then(|| std::mem::take(&mut sentences).join(" ")));
                paragraphs.extend(told);
                sentences.extend(paragraphs.pop());
            } else {
                sentences.extend(told);
            }
        }
        sentences.extend(flush(&mut likewise));
        (!domains.contains(&0) || matches!(proof.end, End::Dead(Move::Empty(_)))).then_some(())?;
        let mut cases = Vec::new();
        match &proof.end {
            End::Shown => {}
            End::Dead(made) => {
                let lead = if is_supposed || !sentences.is_empty() { "But then" } else { "But" };
                sentences.push(format!("{lead} {}.", self.dead(made, &domains)?));
            }
            End::Cases(cover, all) => {
                sentences.push(self.cover(cover.as_ref(), all, &domains)?);
                cases = self.cases(all, &domains, label)?;
            }
        }
        paragraphs.extend((!sentences.is_empty()).then(|| sentences.join(" ")));
        Some([paragraphs, cases].concat())
    }

    fn refutation(&mut self, lost: Fact, proof: &Proof, domains: &mut [Mask]) -> Option<Vec<String>> {
        let before = domains.to_vec();
        let mut told = self.supposing(lost, proof, &before, "")?;
        strike(domains, &[lost]);
        let so = words::so(self.problem.pieces, &changes(&[lost], &before, domains));
        match told.len() {
            1 => told[0] += &so,
            _ => told.push(so.trim_start().into()),
        }
        Some(told)
    }

    fn supposing(&mut self, case: Fact, proof: &Proof, domains: &[Mask], label: &str) -> Option<Vec<String>> {
        let case = Some(Fact::new(case.unknown, case.mask & domains[case.unknown])).filter(|case| case.mask != 0)?;
        self.told.unknowns.push(case.unknown);
        let supposed = self.problem.case(case, domains[case.unknown]);
        let mut told = self.proof(proof, narrowed(domains, case), label, true)?;
        let first = told.first().map_or(format!("If {supposed}, that is the finding already."), |first| {
            match first.strip_prefix("But then ") {
                Some(end) => format!("If {supposed}, then {end}"),
                None => format!("Suppose that {supposed}. {first}"),
            }
        });
        told.splice(..told.len().min(1), [first]);
        Some(told)
    }

    /// A sentence that says why there are just these cases.
    fn cover(&mut self, cover: Option<&Move>, cases: &[(Fact, Proof)], domains: &[Mask]) -> Option<String> {
        let (problem, first) = (self.problem, cases[0].0);
        let mut otherwise = domains.to_vec();
        strike(&mut otherwise, &Vec::from_iter(cases.iter().map(|case| case.0)));
        let Some(cover) = cover else {
            let state = match fact::is_number(problem.pieces, first.unknown) {
                true => problem.states(&[first.unknown], domains),
                false => format!(
                    "either {} or not",
                    words::changes(problem.pieces, &[(first.unknown, Mask::MAX, fact::YES)])
                ),
            };
            return (otherwise[first.unknown] == 0).then(|| format!("Now {state}."));
        };
        let failure = self.dead(cover, &otherwise)?;
        Some(match *cover {
            Move::Hidden(house, digit) => {
                let places = words::names(problem.pieces, &problem.houses[house].places(domains, digit), "or");
                let digit = words::values(problem.pieces, first.unknown, digit, "or");
                format!("Now the {digit} of {} is in {places}.", problem.house_name(house))
            }
            _ => {
                let cases = cases.iter().map(|case| problem.case(case.0, domains[case.0.unknown]));
                format!("Now {}, or else {failure}.", list(cases, "or"))
            }
        })
    }

    fn cases(&mut self, cases: &[(Fact, Proof)], domains: &[Mask], outer: &str) -> Option<Vec<String>> {
        let (mut paragraphs, mut shapes) = (Vec::new(), Vec::<(String, String)>::new());
        for (index, (case, proof)) in cases.iter().enumerate() {
            // Letters and numbers take turns, as in "(b2)".
            let label = match outer.ends_with(char::is_alphabetic) {
                true => format!("{outer}{}", index + 1),
                false => format!("{outer}{}", char::from(b'a' + (index % 23) as u8)),
            };
            let mut told = self.supposing(*case, proof, domains, &label)?;
            let shape = shape_of(&told.join(" ").replace(&format!("({label}"), "("));
            if let Some((like, _)) = shapes.iter().find(|other| other.1 == shape) {
                told = vec![format!("If {}, it goes as in ({like}).", self.problem.case(*case, domains[case.unknown]))];
            }
            told[0] = format!("({label}) {}", told[0]);
            paragraphs.extend(told);
            shapes.push((label, shape));
        }
        Some(paragraphs)
    }

    /// A clause for a move, which makes at least these values go.
    fn made(&mut self, made: &Move, lost: &[Fact], domains: &mut [Mask]) -> Option<String> {
        let (problem, pieces, before) = (self.problem, self.problem.pieces, &domains.to_vec());
        let Outcome::Loses(mut found) = problem.outcome(made, domains) else { return None };
        let left = |lost: &Fact| Fact::new(lost.unknown, lost.mask & before[lost.unknown]);
        lost.iter().all(|lost| covers(&found, left(lost))).then_some(())?;
        found.retain(|found| lost.iter().any(|lost| lost.unknown == found.unknown));
        strike(domains, &found);
        self.told.unknowns.extend(found.iter().map(|lost| lost.unknown));
        let result = words::changes(pieces, &changes(&found, before, domains));
        Some(match *made {
            Move::Naked(house, ref cells) => {
                self.told.unknowns.extend(cells);
                let digits = words::values(pieces, cells[0], cells.iter().fold(0, |all, &it| all | before[it]), "and");
                let (names, house) = (words::names(pieces, cells, "and"), problem.house_name(house));
                match cells.len() {
                    1 => format!("{result}, since {names} is the {digits} of {house}"),
                    _ => format!("{result}, since {names} take up {digits} in {house}"),
                }
            }
            Move::Hidden(house, digits) => {
                let (places, name) = (problem.houses[house].places(before, digits), problem.house_name(house));
                let digits = words::values(pieces, places[0], digits, "and");
                match places.len() {
                    1 => format!("{result}, the only place for {digits} in {name}"),
                    _ => format!(
                        "{result}, since {name} can hold {digits} only in {}",
                        words::names(pieces, &places, "and")
                    ),
                }
            }
            Move::Glance(claim)
                if problem.table(claim, before).is_some_and(|table| {
                    table.is_listed(EASY_EFFORT) && !problem.is_plain_to_see(&problem.claims[claim], &table, before)
                }) =>
            {
                format!("{}. So {result}", self.rows(claim, before)?)
            }
            Move::Glance(claim) => {
                let others = problem.claims[claim].scope.iter().copied();
                let others = others.filter(|&it| found.len() > 1 || found.iter().all(|lost| lost.unknown != it));
                let others = Vec::from_iter(others.filter(|&it| before[it] != fact::full_domain(pieces, it)));
                let repeat = self.repeat_in_glance(claim, &found, before);
                self.heed_lemma(claim, before);
                let states = Some(problem.states(&others, before)).filter(|_| !others.is_empty());
                match (problem.claims[claim].quotation(), states) {
                    (Some(text), Some(states)) => format!("{result}, since {text}{repeat}, and {states}"),
                    (Some(text), None) => format!("{result}, since {text}{repeat}"),
                    (None, Some(states)) => format!("{result}, by {}{repeat}, since {states}", self.name(claim)),
                    (None, None) => format!("{result}, by {}{repeat}", self.name(claim)),
                }
            }
            Move::Ways(claim, _) => {
                let table = problem.table(claim, before)?;
                let mut text = self.rows(claim, before)?;
                let mut unexplained = before.clone();
                strike(&mut unexplained, &table.lost);
                for (house, digits, cells) in &table.taken {
                    let lost = found.iter().filter(|lost| cells.contains(&lost.unknown));
                    let used = lost.fold(0, |all, lost| all | lost.mask & unexplained[lost.unknown] & digits);
                    cells.iter().for_each(|&cell| unexplained[cell] &= !used);
                    if used != 0 {
                        let (digits, house) =
                            (words::values(pieces, cells[0], used, "and"), problem.house_name(*house));
                        let each = if table.rows.len() > 1 { "Each" } else { "That" };
                        text += &format!(". {each} uses the {digits} of {house}");
                    }
                }
                format!("{text}. So {result}")
            }
            Move::Limit(claim, lost, hardest) => {
                let lost = Fact::new(lost.unknown, lost.mask & before[lost.unknown]);
                let failure = self.dead(&Move::Fails(claim, hardest), &narrowed(before, lost))?;
                match fact::is_number(pieces, lost.unknown) && !result.contains(" is not ") {
                    _ if failure == words::state(pieces, lost.unknown, lost.mask) => {
                        format!("{result}, as {} says outright", self.name(claim))
                    }
                    true => format!(
                        "{result}: if {}, {failure}",
                        problem.case(lost, before[lost.unknown]).replacen(&words::name(pieces, lost.unknown), "it", 1)
                    ),
                    false => format!("{result}, or else {failure}"),
                }
            }
            Move::Fails(..) | Move::Empty(_) => return None,
        })
    }

    /// Words for it, if a glance rules values out only because two digits differ.
    fn repeat_in_glance(&mut self, index: usize, found: &[Fact], domains: &[Mask]) -> &'static str {
        let (problem, claim) = (self.problem, &self.problem.claims[index]);
        let open = &problem.sight(index, domains).open;
        let fits = |one: Fact| {
            let domains = narrowed(domains, one);
            let other = open.iter().copied().find(|&it| it != one.unknown).unwrap_or(one.unknown);
            fact::singles(domains[other])
                .any(|bit| !problem.look(&narrowed(&domains, Fact::new(other, bit)), |look| claim.fails(look)))
        };
        let is_used = found.iter().any(|lost| fact::singles(lost.mask).any(|bit| fits(Fact::new(lost.unknown, bit))));
        self.told.unrepeated.extend(is_used.then_some(index));
        if is_used { " with no repeat" } else { "" }
    }

    /// A table rests on its claim's lemma if that has settled a term.
    fn heed_lemma(&mut self, claim: usize, domains: &[Mask]) {
        let open = self.problem.claims[claim].scope.iter().filter(|&&unknown| !domains[unknown].is_power_of_two());
        self.bounded.extend((open.count() > self.problem.sight(claim, domains).open.len()).then_some(claim));
    }

    fn rows(&mut self, claim: usize, domains: &[Mask]) -> Option<String> {
        let table = self.problem.table(claim, domains)?;
        self.told.cost += COST_OF_A_CHOICE * table.effort;
        self.told.unrepeated.push(claim);
        self.heed_lemma(claim, domains);
        let rows = self.problem.rows(&self.problem.claims[claim], &table, domains);
        // An equation says for itself which claim it is.
        Some(if rows.contains(" = ") && self.problem.claims[claim].legends.is_empty() {
            rows
        } else {
            self.by(claim) + &rows
        })
    }

    /// A clause for a move that fails.
    fn dead(&mut self, made: &Move, domains: &[Mask]) -> Option<String> {
        let (problem, pieces) = (self.problem, self.problem.pieces);
        matches!(problem.outcome(made, domains), Outcome::Fails).then_some(())?;
        Some(match (made, made.claim()) {
            (&Move::Naked(house, ref cells), _) => {
                self.told.unknowns.extend(cells);
                let digits = words::values(pieces, cells[0], cells.iter().fold(0, |all, &it| all | domains[it]), "and");
                let (names, house) = (words::names(pieces, cells, "and"), problem.house_name(house));
                match cells.len() {
                    2 => format!("{names} are both {digits}, in {house}"),
                    _ => format!("{names} have only {digits} between them, in {house}"),
                }
            }
            (&Move::Hidden(house, digits), _) => {
                let (places, cell) = (problem.houses[house].places(domains, digits), problem.houses[house].cells[0]);
                let (house, digits) = (problem.house_name(house), words::values(pieces, cell, digits, "and"));
                match places.is_empty() {
                    true => format!("{house} has no place for {digits}"),
                    false => format!("{house} has only {} for {digits}", words::names(pieces, &places, "and")),
                }
            }
            (&Move::Empty(unknown), _) if fact::is_number(pieces, unknown) => {
                format!("{} has no candidate left", words::name(pieces, unknown))
            }
            (&Move::Empty(unknown), _) => format!("nothing is left for {}", words::name(pieces, unknown)),
            (_, index) => self.broken(index?, made, domains)?,
        })
    }

    /// A clause for a claim that fails.
    fn broken(&mut self, index: usize, made: &Move, domains: &[Mask]) -> Option<String> {
        let (problem, claim) = (self.problem, &self.problem.claims[index]);
        let failure = match *made {
            Move::Fails(_, hardest) => problem.failure(index, domains, hardest)?,
            _ => Failure::NoWay,
        };
        let open = problem.sight(index, domains).open.len();
        if let Some(text) =
            claim.quotation().filter(|_| open <= 2 && (failure >= Failure::NoWay || claim.scope.len() <= 2))
        {
            let all = Vec::from_iter(claim.test.scope.iter().map(|&it| Fact::new(it, domains[it])));
            let repeat = self.repeat_in_glance(index, &all, domains);
            let text = if text.contains(" is ") || text.contains(", ") || text.contains(" have ") {
                format!("“{text}”")
            } else {
                text.into()
            };
            return Some(format!("{text} cannot hold{repeat}, as {}", problem.states(&claim.test.scope, domains)));
        }
        if failure == Failure::NoWay {
            return self.rows(index, domains);
        }
        self.bounded.push(index);
        self.told.unrepeated.extend((failure == Failure::NoRepeat).then_some(index));
        self.told.cost += if failure == Failure::Gap { 40 * COST_OF_A_CHOICE } else { 0 };
        let by = if claim.text.is_some() { self.by(index) } else { String::new() };
        Some(by + &problem.why_it_fails(claim, domains))
    }

    /// Words that say which claim is meant, unless there is just one.
    fn by(&self, claim: usize) -> String {
        match self.problem.claims[claim].quotation() {
            _ if self.told.claims.len() == 1 => String::new(),
            Some(text) if !text.contains(' ') || !text.contains([',', ';']) && !text.contains(" is ") => {
                format!("for {text}, ")
            }
            _ => format!("by {}, ", self.name(claim)),
        }
    }

    fn name(&self, index: usize) -> String {
        let problem = self.problem;
        let name = |index: usize| {
            problem.claims[index].piece.map_or("the sum".into(), |it| citation::name(problem.pieces, it))
        };
        let others = || self.told.claims.iter().filter(|&&other| other != index && name(other) == name(index));
        let scope = &problem.claims[index].scope;
        let is_own = |unknown: &usize| others().all(|&other| !problem.claims[other].scope.contains(unknown));
        let subject = |index: usize| problem.claims[index].test.parts.iter().find_map(|side| side.unknown());
        let own = subject(index).filter(|&own| others().all(|&other| subject(other) != Some(own)));
        match own.or_else(|| scope.iter().copied().find(is_own)).filter(|_| others().next().is_some()) {
            Some(own) if name(index) == "the rule" => format!("the rule for {}", words::name(problem.pieces, own)),
            Some(own) => format!("what {} asks of {}", name(index), words::name(problem.pieces, own)),
            None => name(index),
        }
    }
}

/// What these losses did to their unknowns.
fn changes(lost: &[Fact], before: &[Mask], after: &[Mask]) -> Vec<Narrowing> {
    sorted(lost.iter().map(|lost| lost.unknown)).into_iter().map(|it| (it, before[it], after[it])).collect()
}
