//! What a deduction by one or a few clues rests on, in words.

use super::board::{Basis, Deduction};
use super::repertoire::Repertoire;
use super::working::{House, Problem};
use super::{Technique, areas, arithmetic, routes};
use crate::citation::{self, is_house};
use crate::fact::{self, Fact};
use crate::words::{self, capital, list};
use ninefold_engine::Mask;
use ninefold_lang::{Form, Pieces, Telling};

/// How many parts of formulas may be looked at for one proof in a step, in a link of a chain, and in a hurry.
const STEP_WORK: u64 = 300_000;
const LINK_WORK: u64 = 30_000;
const HURRIED_WORK: u64 = 100_000;
/// Clues that read more unknowns than this in all are not worked through, or than the second after a stop.
const LARGEST_WORKED: usize = 2000;
const LARGEST_HURRIED: usize = 100;
/// A complaint about no more yeses and noes says all that there is to say.
const MOST_PLAIN_FLAGS: usize = 8;
/// Of the things that a path's own form rules out in one step, so many are looked into.
const MOST_OBSTACLES: usize = 5;

/// Why a deduction holds.
#[derive(Default)]
pub struct Reason {
    /// What follows the finding after a comma.
    pub clause: Option<String>,
    /// What follows that, in short paragraphs.
    pub working: Vec<String>,
}

impl From<String> for Reason {
    fn from(clause: String) -> Self {
        Self { clause: Some(clause), working: Vec::new() }
    }
}

impl Reason {
    /// The finding with its reason. `gap` parts the paragraphs.
    pub fn after(self, finding: &str, gap: &str) -> String {
        let first = self.clause.map_or(format!("{finding}."), |clause| format!("{finding}, {clause}."));
        Vec::from_iter(std::iter::once(first).chain(self.working)).join(gap)
    }
}

/// Whether these pieces are about so few yeses and noes that their complaints are reason enough.
pub fn are_plain(pieces: &Pieces, used: &[usize]) -> bool {
    used.iter().map(|&piece| &pieces.list[piece]).all(|piece| {
        let is_small =
            piece.scope.len() <= MOST_PLAIN_FLAGS && !piece.scope.iter().any(|&it| fact::is_number(pieces, it));
        piece.telling == Telling::Whole && (is_small || matches!(piece.form, Form::Holds(_)))
    })
}

/// Why a deduction follows from its clues, on the domains from before it.
pub fn reason(repertoire: &Repertoire, deduction: &Deduction, domains: &[Mask], is_link: bool) -> Reason {
    let (pieces, used) = (repertoire.pieces, &deduction.pieces);
    let otherwise = || format!("or else {}", breach(pieces, used));
    if are_plain(pieces, used) {
        return otherwise().into();
    }
    if let Some(reason) = of_shape(pieces, deduction, domains) {
        return reason;
    }
    // Formulas that are far too large to show would take seconds to work through.
    let clues = || used.iter().map(|&piece| &pieces.list[piece]).filter(|piece| piece.form != Form::Distinct);
    let size: usize = clues().map(|piece| piece.scope.len()).sum();
    let is_of_every_area = clues().any(|it| it.cells.is_empty() && it.form == Form::AreaSum(None));
    // Links come by the thousand, so after a stop none is.
    let is_too_dear = if (repertoire.hurry)() {
        is_link || size > LARGEST_HURRIED
    } else {
        size > LARGEST_WORKED || size > LARGEST_HURRIED && is_link && is_of_every_area
    };
    if is_too_dear {
        return if deduction.facts.is_empty() { Reason::default() } else { otherwise().into() };
    }
    let work = if is_link {
        LINK_WORK
    } else if (repertoire.hurry)() {
        HURRIED_WORK
    } else {
        STEP_WORK
    };
    let reasoner = if let Basis::Reasoner(index) = deduction.basis { Some(&repertoire.reasoners[index]) } else { None };
    let equation = reasoner.and_then(|it| Some((it, it.equation.as_ref()?)));
    let (mut problem, mut premises) =
        (Problem::new(pieces, if equation.is_some() { &[] } else { used }, domains, work), Vec::new());
    if let Some((reasoner, equation)) = equation {
        let sum = arithmetic::equation(pieces, reasoner);
        if equation.terms.len() == 1 && !deduction.facts.is_empty() {
            return format!("since {sum}").into();
        }
        premises.push(capital(&sum) + ".");
        // The houses that were added up come first, and are not those in which digits must differ.
        problem = Problem::of_sum(
            pieces,
            used.get(reasoner.pieces.len()..).unwrap_or_default(),
            domains,
            work,
            &equation.terms,
            equation.total,
        );
        let cells = Vec::from_iter(equation.terms.iter().map(|term| term.0));
        problem.houses.extend(equation.is_distinct.then(|| House { name: "it".into(), cells }));
    }
    let working = problem.working(&deduction.facts);
    if working.is_outright && premises.is_empty() {
        return format!("as {} says outright", citation::name(pieces, used[0])).into();
    }
    let is_stated = working.is_stated || !premises.is_empty();
    premises.extend(working.premises);
    let clause = match (
        is_stated || deduction.facts.is_empty(),
        used.iter().all(|&it| citation::has_complaint(pieces, it) || is_house(pieces, it)),
    ) {
        (true, _) => None,
        (_, true) => Some(otherwise()),
        _ => Some(format!("by {}", names(pieces, used))),
    };
    let paragraphs = [premises, working.argument].map(|sentences| sentences.join(" "));
    Reason {
        clause,
        working: paragraphs
            .into_iter()
            .filter(|it| !it.is_empty() && *it != format!("But {}.", breach(pieces, used)))
            .collect(),
    }
}

/// The reasons that are seen on the grid, not worked out.
fn of_shape(pieces: &Pieces, deduction: &Deduction, domains: &[Mask]) -> Option<Reason> {
    let (facts, them) = (&deduction.facts, if deduction.facts.len() == 1 { "it" } else { "them" });
    match (deduction.technique, &pieces.list[*deduction.pieces.first()?].form) {
        (Technique::AreasApart, _) if !facts.is_empty() => {
            let totals = deduction.pieces.iter().filter_map(|&piece| arithmetic::total_of(pieces, piece));
            Some(format!("since {} cannot share an area", list(totals, "and")).into())
        }
        (Technique::AreaSum, _) if deduction.pieces.len() > 1 => {
            let area = areas::among(pieces, &deduction.pieces).next()?;
            let side = [(true, "without"), (false, "with")]
                .into_iter()
                .find(|side| areas::says_only(area, deduction, side.0))?;
            let clause = format!(
                "since the area of {} cannot make {} {} {them}",
                pieces.program.grid.name(area.root),
                area.total,
                side.1
            );
            Some(Reason { clause: Some(clause), working: vec![arithmetic::size(pieces, area, deduction, domains)?] })
        }
        (_, &Form::Layer(layer)) if deduction.pieces.len() == 1 => {
            let obstacle = |fact: &Fact| Some((!*fact, routes::obstacle(pieces, layer, domains, Some(!*fact))?));
            let mut found = Vec::from_iter(facts.iter().take(MOST_OBSTACLES).filter_map(obstacle));
            found.dedup_by_key(|it| {
                it.1.split(" (").next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "")
            });
            let case = |(fact, obstacle): &(Fact, String)| {
                format!("If {}, then {obstacle}.", words::state(pieces, fact.unknown, fact.mask))
            };
            let mut cases = Vec::from_iter(found.iter().map(case));
            cases.extend((found.len() < facts.len()).then(|| "The rest follows in the same way.".into()));
            Some(match &found[..] {
                [] => format!("or else {}", breach(pieces, &deduction.pieces)).into(),
                [(_, obstacle)] if facts.len() == 1 => format!("or else {obstacle}").into(),
                _ => Reason { clause: None, working: vec![cases.join(" ")] },
            })
        }
        _ => None,
    }
}

/// Why like deductions hold, each of which a clue says of one place alone.
pub fn stated(repertoire: &Repertoire, alike: &[Deduction], domains: &[Mask]) -> Reason {
    let (pieces, first) = (repertoire.pieces, &alike[0]);
    let used = Vec::from_iter(alike.iter().flat_map(|deduction| &deduction.pieces).copied());
    let problem = Problem::new(pieces, &first.pieces, domains, LINK_WORK);
    let (fact, likewise) = (first.facts[0], (alike.len() > 1).then(|| "The others go likewise.".to_string()));
    match problem.claims.first() {
        _ if are_plain(pieces, &used) && !fact::is_number(pieces, fact.unknown) => {
            format!("or else {}", breach(pieces, &used)).into()
        }
        Some(claim)
            if claim.guard.constant().is_none() && claim.test.constant().is_none()
                || claim.test.has(&|part| part.parts.len() > 1 && !part.is_test) =>
        {
            let working = problem.working(&[fact]);
            let argument = working.argument.into_iter().filter(|_| claim.guard.constant().is_none());
            let sentences = Vec::from_iter(working.premises.into_iter().chain(argument).chain(likewise));
            Reason { clause: None, working: vec![sentences.join(" ")] }
        }
        _ => {
            let names =
                indexmap::IndexSet::<String>::from_iter(used.iter().map(|&piece| citation::name(pieces, piece)));
            let others = ["", " and the others like it"][usize::from(names.len() > 1)];
            format!("by {}{others}", names[0]).into()
        }
    }
}

/// What players call the clues among these pieces.
pub fn names(pieces: &Pieces, used: &[usize]) -> String {
    let has_clue = used.iter().any(|&piece| pieces.list[piece].form != Form::Distinct);
    let names = used
        .iter()
        .filter(|&&piece| !has_clue || pieces.list[piece].form != Form::Distinct)
        .map(|&piece| citation::name(pieces, piece));
    list(indexmap::IndexSet::<String>::from_iter(names), "and")
}

/// What would be wrong with the clues among these pieces. The houses that come into it are only named.
pub fn breach(pieces: &Pieces, used: &[usize]) -> String {
    let used = crate::sorted(used.iter().copied());
    let (houses, mut clues): (Vec<usize>, Vec<usize>) = used.iter().partition(|&&piece| is_house(pieces, piece));
    // That an area has no repeat goes with its total.
    if clues.iter().any(|&piece| matches!(pieces.list[piece].form, Form::AreaSum(_))) {
        clues.retain(|&piece| !matches!(pieces.list[piece].form, Form::DistinctAmong(_)));
    }
    let broken = (!clues.is_empty()).then(|| words::complaints(pieces, &clues, citation::breach));
    let repeats = (!houses.is_empty()).then(|| format!("a digit repeats in {}", citation::labels(pieces, &houses)));
    Vec::from_iter(broken.into_iter().chain(repeats)).join(", or ")
}
