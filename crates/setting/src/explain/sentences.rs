//! The text of a step, and of the links of a chain.

use super::board::{Basis, Board, Chain, Deduction};
use super::minimal::fewest_pieces;
use super::repertoire::Repertoire;
use super::technique::Manner;
use super::{Link, Technique, arithmetic, phrases, tell};
use crate::citation::label;
use crate::words::{self, Narrowing, capital, list};
use ninefold_engine::Mask;
use ninefold_lang::Halt;
use std::slice::from_ref;

/// One deduction of a step.
pub struct Line {
    pub deduction: Deduction,
    /// The domains before it.
    pub domains: Vec<Mask>,
    pub changes: Vec<Narrowing>,
}

/// The text of a step of like deductions, which make these changes together.
pub fn step(repertoire: &mut Repertoire, lines: &[Line], changes: &[Narrowing]) -> String {
    let (pieces, first) = (repertoire.pieces, &lines[0].deduction);
    let (technique, conclusion) = (first.technique, words::changes(pieces, changes));
    if first.facts.is_empty() {
        return format!("Contradiction: {}.", phrases::contradiction(repertoire, first));
    }
    let reads_numbers = |line: &Line| match line.deduction.basis {
        Basis::Reasoner(index) => repertoire.reads_numbers(index),
        _ => technique > Technique::SimpleClue,
    };
    let body = match (&first.basis, technique) {
        (_, Technique::Given) => conclusion + ".",
        (&Basis::Search(dead_ends), _) => {
            format!("{conclusion}. If {}, {}.", opposite(repertoire, changes), phrases::no_short_chain(dead_ends))
        }
        (_, Technique::HiddenSingle) if lines.len() > 1 => {
            let single = |line: &Line| {
                format!("{} ({})", words::changes(pieces, &line.changes), label(pieces, line.deduction.pieces[0]))
            };
            format!("{}, each the only place for its digit there.", list(lines.iter().map(single), "and"))
        }
        _ if lines.iter().any(reads_numbers) => {
            let sentences = lines.iter().enumerate().map(|(index, line)| (index, sentence(repertoire, line)));
            sentences.map(|(index, text)| if index > 0 { capital(&text) } else { text }).collect::<Vec<_>>().join("\n")
        }
        _ => {
            let alike: Vec<Deduction> = lines.iter().map(|line| line.deduction.clone()).collect();
            format!("{conclusion}, {}.", phrases::reason(repertoire, &alike, &lines[0].domains))
        }
    };
    let is_plural = lines.len() > 1 && technique.is(Manner::Plural);
    match technique.is(Manner::Unnamed) {
        true => capital(&body),
        false => format!("{}{}: {body}", capital(technique.name()), if is_plural { "s" } else { "" }),
    }
}

/// The text of a step whose chain has so many links and comes to this end.
pub fn summary(
    repertoire: &Repertoire,
    technique: Technique,
    changes: &[Narrowing],
    length: usize,
    end: &str,
) -> String {
    let (name, conclusion) = (capital(technique.name()), words::changes(repertoire.pieces, changes));
    let (supposed, moves) = (opposite(repertoire, changes), words::counted(length, "move"));
    format!("{name}: {conclusion}. Supposing that {supposed} leads in {moves} to this: {end}.")
}

/// What was supposed, for these changes to follow from its failure.
fn opposite(repertoire: &Repertoire, changes: &[Narrowing]) -> String {
    let supposed: Vec<Narrowing> =
        changes.iter().map(|&(unknown, before, after)| (unknown, before, before & !after)).collect();
    words::changes(repertoire.pieces, &supposed)
}

fn sentence(repertoire: &mut Repertoire, Line { deduction, domains, changes }: &Line) -> String {
    let reason = phrases::reason(repertoire, from_ref(deduction), domains);
    let remark =
        arithmetic::remark(repertoire, deduction, domains).map(|remark| format!(" {remark}")).unwrap_or_default();
    // These rule digits out, and only by the way leave a cell with one.
    let rules_out = deduction.rules_out();
    let left: Vec<Narrowing> =
        changes.iter().copied().filter(|change| rules_out && change.2.is_power_of_two()).collect();
    let so = words::so(repertoire.pieces, &left);
    let said = if rules_out { as_losses(changes) } else { changes.clone() };
    format!("{}, {reason}.{remark}{so}", words::changes(repertoire.pieces, &said))
}

/// The changes in a form that is told by what they rule out.
fn as_losses(changes: &[Narrowing]) -> Vec<Narrowing> {
    changes.iter().map(|&(unknown, before, after)| (unknown, before & !after, 0)).collect()
}

/// Tells a chain that starts from the board, and says how it ends.
pub fn links(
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
        let conclusion =
            words::changes(repertoire.pieces, &if link.rules_out() { as_losses(&changes) } else { changes });
        let mut text = match &link.basis {
            Basis::Supposed => format!("Suppose that {conclusion}."),
            Basis::Chain(inner) => {
                links(repertoire, inner, &before, depth + 1, told)?;
                format!("Therefore {conclusion}.")
            }
            _ if link.facts.is_empty() => {
                end = phrases::contradiction(repertoire, &link);
                format!("But then {end}.")
            }
            _ => format!("Then {conclusion}, {}.", phrases::reason(repertoire, from_ref(&link), &before.domains)),
        };
        // Of the bookkeeping, a reader needs to hear of struck digits and of what another layer takes over.
        let mut follows = Vec::new();
        for routine in &run[1..] {
            let changes = as_losses(&narrow(&mut board, from_ref(routine)));
            follows.extend(changes.into_iter().filter(|_| routine.technique != Technique::OnlyExits));
        }
        follows.sort_unstable();
        text += &words::so(repertoire.pieces, &follows);
        told.push(Link { depth, text, cells: tell::cells(repertoire, from_ref(&link)) });
    }
    Ok(end)
}

/// Narrows the board's domains by what the deductions conclude.
fn narrow(board: &mut Board, deductions: &[Deduction]) -> Vec<Narrowing> {
    let facts = deductions.iter().flat_map(|deduction| &deduction.facts);
    let change = |fact: &crate::fact::Fact| {
        let before = board.domains[fact.unknown];
        board.domains[fact.unknown] &= fact.mask;
        (fact.unknown, before, before & fact.mask)
    };
    facts.map(change).collect()
}
