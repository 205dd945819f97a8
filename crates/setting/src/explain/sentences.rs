//! The text of a step, and of the links of a chain.

use super::board::{Basis, Board, Chain, Deduction};
use super::clues::Reason;
use super::minimal::fewest_pieces;
use super::repertoire::Repertoire;
use super::technique::Manner;
use super::working::shape_of;
use super::{Link, Technique, phrases, tell};
use crate::citation::name;
use crate::words::{self, Narrowing, capital, list};
use ninefold_engine::Mask;
use ninefold_lang::Halt;
use std::slice::from_ref;

/// Once so many of the moves that make one step are written out, those that read like one of them are only named.
const MOST_MOVES_TOLD: usize = 4;

/// One deduction of a step.
#[derive(Clone)]
pub struct Line {
    pub deduction: Deduction,
    /// The domains before it.
    pub domains: Vec<Mask>,
    pub changes: Vec<Narrowing>,
    /// Why it holds, if that has been worked out already.
    pub reason: Option<Reason>,
}

/// The text of a step of like deductions, which make these changes together.
pub fn step(repertoire: &mut Repertoire, lines: &[Line], changes: &[Narrowing]) -> String {
    let (pieces, first) = (repertoire.pieces, &lines[0].deduction);
    let (technique, conclusion) = (first.technique, words::changes(pieces, changes));
    if first.facts.is_empty() {
        let (clause, working) = phrases::contradiction(repertoire, first, &lines[0].domains);
        return [vec![format!("Contradiction: {clause}.")], working].concat().join("\n");
    }
    let is_apart = |line: &Line| {
        line.deduction.technique > Technique::SimpleClue
            || line.deduction.technique == Technique::OnlyPlace
            || tell::stands_alone(repertoire, &line.deduction)
    };
    let body = match (&first.basis, technique) {
        (_, Technique::Given) => conclusion + ".",
        (_, Technique::HiddenSingle) if lines.len() > 1 => {
            let single = |line: &Line| {
                format!("{} ({})", words::changes(pieces, &line.changes), name(pieces, line.deduction.pieces[0]))
            };
            // A last line with no fact is a cell that they leave with no candidate, which is told afterwards.
            let singles = lines.iter().filter(|line| !line.deduction.facts.is_empty()).map(single);
            format!("{}, each the only place for its digit there.", list(singles, "and"))
        }
        _ if lines.iter().any(is_apart) => {
            let sentences = lines.iter().enumerate().map(|(index, line)| (index, sentence(repertoire, line)));
            sentences.map(|(index, text)| if index > 0 { capital(&text) } else { text }).collect::<Vec<_>>().join("\n")
        }
        _ => {
            let alike: Vec<Deduction> = lines.iter().map(|line| line.deduction.clone()).collect();
            phrases::reason(repertoire, &alike, &lines[0].domains, false).after(&conclusion, "\n")
        }
    };
    let is_plural = lines.len() > 1 && technique.is(Manner::Plural);
    match technique.is(Manner::Unnamed) {
        true => capital(&body),
        false => format!("{}{}: {body}", capital(technique.name()), if is_plural { "s" } else { "" }),
    }
}

/// The text of a step that rules out a supposition, which comes to this end.
pub fn summary(repertoire: &Repertoire, technique: Technique, [all, first]: [&[Narrowing]; 2], end: &str) -> String {
    let (name, conclusion) = (capital(technique.name()), words::changes(repertoire.pieces, all));
    format!("{name}: {conclusion}. If {}, {end}.", opposite(repertoire, first))
}

/// The text of a step of like chains, which make these changes together, and their links.
pub fn chains(
    repertoire: &mut Repertoire,
    lines: &[Line],
    board: &Board,
    changes: &[Narrowing],
) -> Result<(String, Vec<Link>), Halt> {
    let (technique, mut text) = (lines[0].deduction.technique, String::new());
    // Suppositions that lead to the very same links are told as one.
    let mut told = Vec::<(Vec<Narrowing>, String, Vec<Link>)>::new();
    for line in lines {
        let Basis::Chain(chain) = &line.deduction.basis else { continue };
        let mut own = Vec::new();
        let end = links(repertoire, chain, board, 0, &mut own)?;
        if told.is_empty() {
            let moves = if chain.length() > 1 { format!("then in {} moves ", chain.length()) } else { String::new() };
            text = summary(repertoire, technique, [changes, &line.changes], &(moves + &end));
        }
        let rest = String::from_iter(own.iter().map(|link| format!("{} ", link.text)));
        let rest = rest.split_once(". ").unwrap_or_default().1.to_string();
        match told.iter_mut().find(|other| other.1 == rest) {
            Some(same) => {
                same.0.extend(&line.changes);
                let also = format!(", or that {}. ", opposite(repertoire, &line.changes));
                same.2[0].text = format!("{} ", same.2[0].text).replacen(". ", &also, 1).trim_end().into();
            }
            None => told.push((line.changes.clone(), rest, own)),
        }
    }
    let (mut all, mut shapes, mut alike) = (Vec::new(), Vec::new(), Vec::new());
    for (changes, rest, links) in told {
        let shape = shape_of(&rest);
        if technique == Technique::OneMove && shapes.len() >= MOST_MOVES_TOLD && shapes.contains(&shape) {
            alike.extend(changes.iter().map(|change| opposite(repertoire, from_ref(change))));
        } else {
            shapes.push(shape);
            all.extend(links);
        }
    }
    if let Some(last) = all.last_mut().filter(|_| !alike.is_empty()) {
        last.text += &format!(" It goes the same way if {}.", list(alike, "or if"));
    }
    text += &match lines {
        [_] => String::new(),
        [_, second] => format!(" It also fails if {}.", opposite(repertoire, &second.changes)),
        _ => format!(" The other {} fail too.", lines.len() - 1),
    };
    Ok((text, all))
}

/// What was supposed, for these changes to follow from its failure.
fn opposite(repertoire: &Repertoire, changes: &[Narrowing]) -> String {
    let supposed: Vec<Narrowing> =
        changes.iter().map(|&(unknown, before, after)| (unknown, before, before & !after)).collect();
    words::changes(repertoire.pieces, &supposed)
}

fn sentence(repertoire: &mut Repertoire, Line { deduction, domains, changes, reason }: &Line) -> String {
    let reason = reason.clone().unwrap_or_else(|| phrases::reason(repertoire, from_ref(deduction), domains, false));
    // These rule digits out, and only by the way leave a cell with one.
    let rules_out = deduction.rules_out();
    let left: Vec<Narrowing> =
        changes.iter().copied().filter(|change| rules_out && change.2.is_power_of_two()).collect();
    let so = words::so(repertoire.pieces, &left);
    let said = if rules_out { as_losses(changes) } else { changes.clone() };
    reason.after(&words::changes(repertoire.pieces, &said), "\n") + &so
}

/// The changes in a form that is told by what they rule out.
fn as_losses(changes: &[Narrowing]) -> Vec<Narrowing> {
    changes.iter().map(|&(unknown, before, after)| (unknown, before & !after, 0)).collect()
}

/// Tells a chain that starts from the board, and says how it ends.
fn links(
    repertoire: &mut Repertoire,
    chain: &Chain,
    board: &Board,
    depth: usize,
    told: &mut Vec<Link>,
) -> Result<String, Halt> {
    let (mut board, mut end) = (board.afresh(), String::new());
    for run in chain.links.chunk_by(|_, next| next.is_routine()) {
        let mut link = run[0].clone();
        link.pieces = fewest_pieces(repertoire, &link, &board)?;
        let before = board.clone();
        let changes = narrow(&mut board, &run[..1]);
        let public = tell::public(repertoire, &board, &changes);
        let conclusion =
            words::changes(repertoire.pieces, &if link.rules_out() { as_losses(&changes) } else { changes });
        let mut text = match &link.basis {
            Basis::Supposed => format!("Suppose that {conclusion}."),
            Basis::Chain(inner) => {
                links(repertoire, inner, &before, depth + 1, told)?;
                format!("Therefore {conclusion}.")
            }
            _ if link.facts.is_empty() => {
                let working;
                (end, working) = phrases::contradiction(repertoire, &link, &before.domains);
                [vec![format!("But then {end}.")], working].concat().join(" ")
            }
            _ => phrases::reason(repertoire, from_ref(&link), &before.domains, true)
                .after(&format!("Then {conclusion}"), " "),
        };
        // Of the bookkeeping, a reader needs to hear of struck digits and of what another layer takes over.
        let mut follows = Vec::new();
        for routine in &run[1..] {
            let changes = as_losses(&narrow(&mut board, from_ref(routine)));
            follows.extend(changes.into_iter().filter(|_| routine.technique != Technique::OnlyExits));
        }
        follows.sort_unstable();
        text += &words::so(repertoire.pieces, &follows);
        told.push(Link { depth, text, cells: tell::cells(repertoire, from_ref(&link)), changes: public });
    }
    Ok(end)
}

/// Narrows the board's domains by what the deductions conclude.
fn narrow(board: &mut Board, deductions: &[Deduction]) -> Vec<Narrowing> {
    let facts = deductions.iter().flat_map(|deduction| &deduction.facts);
    let change = |fact: &crate::fact::Fact| {
        let before = board.domains[fact.unknown];
        board.domains[fact.unknown] &= fact.mask;
        board.filled[fact.unknown] = !board.is_open(fact.unknown);
        (fact.unknown, before, before & fact.mask)
    };
    facts.map(change).collect()
}
