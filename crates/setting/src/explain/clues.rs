//! What a deduction by one or a few clues rests on, in words.

use super::board::{Basis, Deduction};
use super::repertoire::Repertoire;
use super::working::{Problem, Working};
use super::{Technique, areas, arithmetic, passages, routes};
use crate::citation::{self, is_house};
use crate::fact::{self, Fact};
use crate::words::{self, capital, list};
use ninefold_engine::Mask;
use ninefold_lang::{Form, LayerKind, Piece, Pieces, Telling};

/// How many parts of formulas may be looked at in one search for a proof: in a step, in a link of a chain, and in a hurry.
const STEP_WORK: u64 = 1_200_000;
const LINK_WORK: u64 = 80_000;
const HURRIED_WORK: u64 = 100_000;
/// Each time that the proofs of a path's steps have taken so much more, the next get half as much.
const PATH_WORK: u64 = 6_000_000;
/// The work for the links of a whole path, after which a link only names what would go wrong; and that for the links of
/// a key step that is told again.
pub const WORK_OF_ALL_LINKS: u64 = 5_000_000;
pub const WORK_OF_KEY_LINKS: u64 = 1_500_000;
/// Clues that read more unknowns than this in all are not worked through, or than the second after a stop.
const LARGEST_WORKED: usize = 2000;
const LARGEST_HURRIED: usize = 100;
/// A complaint about no more yeses and noes says all that there is to say.
const MOST_PLAIN_FLAGS: usize = 8;
/// Of the things that a path's own form rules out in one step, so many are looked into.
const MOST_OBSTACLES: usize = 8;

/// Why a deduction holds.
#[derive(Clone, Default)]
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
    let otherwise = || format!("or else {}", breach(pieces, used)).into();
    if are_plain(pieces, used) {
        return otherwise();
    }
    let length = if is_link { Length::Link } else { Length::Whole };
    let worked = || worked(repertoire, deduction, domains, length).map(|worked| worked.reason);
    let unexplained = || if deduction.facts.is_empty() { Reason::default() } else { otherwise() };
    of_shape(pieces, deduction, domains).or_else(worked).unwrap_or_else(unexplained)
}

/// How much working is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    /// What is found with little work, for a link of a chain.
    Link,
    Whole,
    /// As much as makes one step.
    FirstPart,
}

pub struct Worked {
    pub reason: Reason,
    /// If the reason is for only some of the facts, those.
    pub shown: Option<Vec<Fact>>,
    /// Whether it leaves nothing to be taken on trust.
    pub is_proved: bool,
}

/// The start of the working of a deduction that is a step by itself, if that is how it is told.
pub fn first_part(repertoire: &Repertoire, deduction: &Deduction, domains: &[Mask]) -> Option<Worked> {
    let is_worked = deduction.technique > Technique::Direct
        && deduction.technique != Technique::DigitsInUse
        && deduction.facts.iter().any(|fact| domains[fact.unknown] & !fact.mask != 0)
        && of_shape(repertoire.pieces, deduction, domains).is_none();
    let worked = is_worked.then(|| worked(repertoire, deduction, domains, Length::FirstPart))??;
    (worked.is_proved || passages::junction(repertoire, deduction).is_none()).then_some(worked)
}

/// The working of a deduction from the formulas of its clues, unless those are far too large.
pub fn worked(repertoire: &Repertoire, deduction: &Deduction, domains: &[Mask], length: Length) -> Option<Worked> {
    let (pieces, used) = (repertoire.pieces, &deduction.pieces);
    let work = work_for(repertoire, deduction, length == Length::Link)?;
    let reasoner = if let Basis::Reasoner(index) = deduction.basis { Some(&repertoire.reasoners[index]) } else { None };
    let mut sum = None;
    let problem = if let Some((reasoner, equation)) = reasoner.and_then(|it| Some((it, it.equation.as_ref()?))) {
        let text = arithmetic::equation(pieces, reasoner);
        if equation.terms.len() == 1 && !deduction.facts.is_empty() {
            return Some(Worked { reason: format!("since {text}").into(), shown: None, is_proved: true });
        }
        sum = Some(capital(&text) + ".");
        // The houses that were added up come first, and are not those in which digits must differ.
        let houses = used.get(reasoner.pieces.len()..).unwrap_or_default();
        Problem::of_sum(pieces, houses, domains, work, &equation.terms, equation.total, equation.is_distinct)
    } else if let Some(junction) = passages::junction(repertoire, deduction) {
        let others = Vec::from_iter(used.iter().copied().filter(|&piece| piece != junction.piece));
        let mut problem = Problem::new(pieces, &others, domains, work);
        problem.add_junction(junction.piece, junction.on, &junction.exits, (junction.fewest, junction.most));
        problem
    } else {
        Problem::new(pieces, used, domains, work)
    };
    let Working { premises, argument, shown, outright, is_stated, is_proved, spent } =
        problem.working(&deduction.facts, length == Length::FirstPart);
    match length {
        Length::Link => repertoire.left_for_links.update(|left| left.saturating_sub(spent)),
        _ => repertoire.proving.update(|all| all + spent),
    }
    if let (Some(when), None) = (outright, &sum) {
        let reason = format!("as {} says outright{when}", names(pieces, used)).into();
        return Some(Worked { reason, shown, is_proved });
    }
    let has_complaints = used.iter().all(|&it| citation::has_complaint(pieces, it) || is_house(pieces, it));
    let clause = match has_complaints {
        _ if is_stated || sum.is_some() || deduction.facts.is_empty() => None,
        true => Some(format!("or else {}", breach(pieces, used))),
        false => Some(format!("by {}", names(pieces, used))),
    };
    let premises = Vec::from_iter(sum.into_iter().chain(premises)).join(" ");
    let is_news = |text: &String| !text.is_empty() && *text != format!("But {}.", breach(pieces, used));
    let working = [premises].into_iter().chain(argument).filter(is_news).collect();
    Some(Worked { reason: Reason { clause, working }, shown, is_proved })
}

/// How much work a proof may take. Formulas that are far too large to show would take seconds to work through.
fn work_for(repertoire: &Repertoire, deduction: &Deduction, is_link: bool) -> Option<u64> {
    let used = deduction.pieces.iter().map(|&piece| &repertoire.pieces.list[piece]);
    let clues = || used.clone().filter(|piece| !matches!(piece.form, Form::Distinct | Form::Layer(_)));
    let size: usize = clues().map(|piece| piece.scope.len()).sum();
    let is_of_every_area = clues().any(|it| it.cells.is_empty() && it.form == Form::AreaSum(None));
    match ((repertoire.hurry)(), is_link) {
        // Links come by the thousand, so after a stop none is worked through.
        (true, _) => (!is_link && size <= LARGEST_HURRIED).then_some(HURRIED_WORK),
        (false, true) if repertoire.left_for_links.get() == 0 => None,
        (false, true) => (size <= if is_of_every_area { LARGEST_HURRIED } else { LARGEST_WORKED }).then_some(LINK_WORK),
        (false, false) => {
            (size <= LARGEST_WORKED).then_some(STEP_WORK >> (repertoire.proving.get() / PATH_WORK).min(5))
        }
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
            // A step is taken or not for the same reason as the cell that it leads to.
            let is_cell = |fact: &&Fact| matches!(pieces.unknowns[fact.unknown].place, ninefold_lang::Place::Cell(_));
            let first = facts.iter().filter(is_cell).chain(facts.iter().filter(|fact| !is_cell(fact)));
            let mut found = Vec::from_iter(first.take(MOST_OBSTACLES).filter_map(obstacle));
            // One wall is named once.
            found.dedup_by_key(|it| it.1.rsplit(" step to ").next().map(String::from));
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
            let working = problem.working(&[fact], false);
            let sentences = Vec::from_iter(working.premises.into_iter().chain(working.argument).chain(likewise));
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
    // A clue that reads all of a fixed number of regions leans on that number too.
    let is_leant_on = |form: &Piece| match form.form {
        Form::Layer(layer) if matches!(pieces.layers[layer].kind, LayerKind::Regions { count: Some(_), .. }) => {
            clues.iter().any(|&clue| form.scope.iter().all(|it| pieces.list[clue].scope.binary_search(it).is_ok()))
        }
        _ => false,
    };
    clues.extend(pieces.list.iter().position(is_leant_on).filter(|form| !clues.contains(form)));
    let broken = (!clues.is_empty()).then(|| words::complaints(pieces, &clues, citation::breach));
    let repeats = (!houses.is_empty()).then(|| format!("a digit repeats in {}", citation::labels(pieces, &houses)));
    Vec::from_iter(broken.into_iter().chain(repeats)).join(", or ")
}
