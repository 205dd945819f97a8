//! From deductions to the steps that a person reads.

use super::board::{Basis, Board, Chain, Deduction};
use super::kit::Kit;
use super::prune::Batch;
use super::{Change, Link, Step, Technique, phrases};
use crate::citation::cite;
use crate::conflict::Trials;
use crate::fact::{self, Fact};
use crate::search::End;
use crate::words::{self, Narrowing, capital};
use ninefold_engine::Mask;
use ninefold_lang::Halt;
use ninefold_syntax::program::Cell;

/// The work allowed to see whether a step can do without one of its pieces.
const TRIAL_WORK: u64 = 1_000_000;
/// The work allowed to find the pieces that a search used. Failing that, it cites them all.
const CORE_WORK: u64 = 4_000_000;

/// Makes the batches on the board, and tells each as a step.
pub fn steps(kit: &mut Kit, board: &mut Board, batches: Vec<Batch>) -> Result<Vec<Step>, Halt> {
    let mut steps = Vec::new();
    let mut batches = batches.into_iter().peekable();
    while let Some((mut alike, grade)) = batches.next() {
        let (before, first, technique) = (board.domains.clone(), board.log.len(), alike[0].technique);
        // A path's forced moves come one out of another, and rest on nothing but the path.
        let goes_on = |next: &Batch| {
            matches!(technique, Technique::OnlyExits | Technique::DeadEnd)
                && next.0[0].technique == technique
                && !next.0[0].facts.is_empty()
        };
        while let Some(next) = batches.next_if(goes_on) {
            alike.extend(next.0);
        }
        let (mut made, mut lines) = (Vec::new(), Vec::new());
        for mut deduction in alike {
            let (domains, position) = (board.domains.clone(), board.log.len());
            deduction.pieces = fewest_pieces(kit, &deduction, &domains)?;
            if board.apply(deduction.clone()) {
                lines.push((domains, narrowings(board, position..position + 1)));
                made.push(deduction);
            }
        }
        if made.is_empty() {
            continue;
        }
        let (changes, own) = (narrowings(board, first..board.log.len()), board.log.len());
        let mut text = text(kit, &made, &lines, &before, &changes);
        kit.tidy(board);
        let follows = narrowings(board, own..board.log.len());
        let is_news = |change: &&Narrowing| {
            let is_implied = board.log[own..]
                .iter()
                .any(|done| done.deduction.technique == Technique::SimpleClue && done.filled.contains(&change.0));
            is_implied && kit.is_mark(change.0, change.2)
        };
        let marks: Vec<Narrowing> = follows.iter().filter(is_news).copied().collect();
        if !marks.is_empty() {
            text += &format!(" So {}.", words::changes(kit.pieces, &marks));
        }
        if let Some(Basis::Emptied(_)) = board.log.last().map(|done| &done.deduction.basis) {
            let last = board.log[board.log.len() - 1].deduction.clone();
            text += &format!(" But then {}.", phrases::contradiction(kit, &last, &before));
        }
        let mut chain = Vec::new();
        if let Basis::Chain(proof) = &made[0].basis {
            links(kit, proof, before, 0, &mut chain)?;
        }
        let clues = cite(kit.pieces, &made.iter().flat_map(|deduction| &deduction.pieces).copied().collect::<Vec<_>>());
        let cells = cells(kit, &made);
        let (changes, follows) = (public(kit, board, &changes), public(kit, board, &follows));
        steps.push(Step { technique, grade: f64::from(grade) / 10.0, text, clues, cells, changes, follows, chain });
    }
    Ok(steps)
}

/// What some deductions of the log did to each unknown.
fn narrowings(board: &Board, range: std::ops::Range<usize>) -> Vec<Narrowing> {
    let start = |position: usize| board.log.get(position).map_or(board.trail.len(), |done| done.start);
    let domain_at = |unknown: usize, at: usize| {
        board.trail[at..].iter().filter(|loss| loss.0 == unknown).fold(board.domains[unknown], |all, loss| all | loss.1)
    };
    let (from, to) = (start(range.start), start(range.end));
    let filled = board.log[range].iter().flat_map(|done| &done.filled).copied();
    let mut unknowns: Vec<usize> = board.trail[from..to].iter().map(|loss| loss.0).chain(filled).collect();
    unknowns.sort_unstable();
    unknowns.dedup();
    unknowns.into_iter().map(|unknown| (unknown, domain_at(unknown, from), domain_at(unknown, to))).collect()
}

fn public(kit: &Kit, board: &Board, changes: &[Narrowing]) -> Vec<Change> {
    let change = |&(unknown, before, after): &Narrowing| {
        let about = &kit.pieces.unknowns[unknown];
        let value =
            fact::values(kit.pieces, unknown, after).pop().filter(|_| after.is_power_of_two() && board.filled[unknown]);
        Change {
            layer: about.layer,
            place: about.place,
            value,
            removed: fact::values(kit.pieces, unknown, before & !after),
        }
    };
    changes.iter().map(change).collect()
}

/// The text of a step. `lines` has the domains before each deduction, and its changes.
fn text(
    kit: &mut Kit,
    made: &[Deduction],
    lines: &[(Vec<Mask>, Vec<Narrowing>)],
    before: &[Mask],
    changes: &[Narrowing],
) -> String {
    let (first, technique) = (&made[0], made[0].technique);
    let conclusion = words::changes(kit.pieces, changes);
    if first.facts.is_empty() {
        return format!("Contradiction: {}.", phrases::contradiction(kit, first, before));
    }
    let opposite = || {
        words::changes(
            kit.pieces,
            &changes.iter().map(|&(unknown, before, after)| (unknown, before, before & !after)).collect::<Vec<_>>(),
        )
    };
    match &first.basis {
        _ if technique == Technique::Given => return format!("Given: {conclusion}."),
        Basis::Chain(_) => {
            return format!("{}, since supposing that {} leads to a contradiction.", capital(&conclusion), opposite());
        }
        &Basis::Search(dead_ends) => {
            let ends = words::count(dead_ends.max(1) as usize, "dead end");
            return format!(
                "{}. If {}, every way to go on fails, but no short chain shows it: a search meets {ends}.",
                capital(&conclusion),
                opposite()
            );
        }
        _ => {}
    }
    let reads_numbers = |deduction: &Deduction| matches!(deduction.basis, Basis::Reasoner(index) if kit.reasoners[index].scope.iter().any(|&unknown| kit.is_number[unknown]));
    let body = if technique == Technique::HiddenSingle || reads_numbers(first) {
        let line = |(deduction, (domains, changes)): (&Deduction, &(Vec<Mask>, Vec<Narrowing>))| {
            let (reason, remark) = (
                phrases::reason(kit, std::slice::from_ref(deduction), domains),
                phrases::remark(kit, deduction, domains),
            );
            format!(
                "{}, {reason}.{}",
                words::changes(kit.pieces, changes),
                remark.map(|remark| format!(" {remark}")).unwrap_or_default()
            )
        };
        made.iter().zip(lines).map(line).collect()
    } else {
        vec![format!("{conclusion}, {}.", phrases::reason(kit, made, before))]
    };
    let rest: String = body[1..].iter().map(|line| format!("\n{}", capital(line))).collect();
    match technique {
        Technique::Direct
        | Technique::SimpleClue
        | Technique::Clue
        | Technique::ClueAndHouse
        | Technique::TwoClues
        | Technique::WholeLayer => capital(&body[0]) + &rest,
        Technique::HiddenSingle | Technique::NakedSingle if made.len() > 1 => {
            format!("{}s: {}{rest}", capital(technique.name()), body[0])
        }
        _ => format!("{}: {}{rest}", capital(technique.name()), body[0]),
    }
}

/// Tells a chain that starts from `domains`. Bookkeeping goes unsaid.
fn links(kit: &mut Kit, chain: &Chain, mut domains: Vec<Mask>, depth: usize, told: &mut Vec<Link>) -> Result<(), Halt> {
    for link in &chain.links {
        let mut link = link.clone();
        link.pieces = fewest_pieces(kit, &link, &domains)?;
        let changes: Vec<Narrowing> = link
            .facts
            .iter()
            .map(|fact| (fact.unknown, domains[fact.unknown], domains[fact.unknown] & fact.mask))
            .collect();
        let conclusion = words::changes(kit.pieces, &changes);
        let text = match &link.basis {
            Basis::Routine(_) => None,
            Basis::Supposed => Some(format!("Suppose that {conclusion}.")),
            Basis::Chain(inner) => {
                links(kit, inner, domains.clone(), depth + 1, told)?;
                Some(format!("So {conclusion}."))
            }
            _ if link.facts.is_empty() => Some(format!("But then {}.", phrases::contradiction(kit, &link, &domains))),
            _ => Some(format!("Then {conclusion}, {}.", phrases::reason(kit, std::slice::from_ref(&link), &domains))),
        };
        told.extend(text.map(|text| Link { depth, text, cells: cells(kit, std::slice::from_ref(&link)) }));
        changes.iter().for_each(|&(unknown, _, after)| domains[unknown] = after);
    }
    Ok(())
}

/// Where to look: the cells of a pattern or a small clue, and those that change.
fn cells(kit: &Kit, made: &[Deduction]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for deduction in made {
        let mut unknowns: Vec<usize> = deduction.facts.iter().map(|fact| fact.unknown).collect();
        match &deduction.basis {
            Basis::Pattern { unknowns: spots, .. } => unknowns.extend(spots),
            Basis::Emptied(unknown) => unknowns.push(*unknown),
            &Basis::Reasoner(index) if kit.reasoners[index].is_exact => unknowns.extend(&kit.reasoners[index].scope),
            Basis::Chain(chain) => cells.extend(self::cells(
                kit,
                &chain.links.iter().filter(|link| !link.is_routine()).cloned().collect::<Vec<_>>(),
            )),
            _ => {}
        }
        if deduction.facts.is_empty()
            || matches!(deduction.basis, Basis::Reasoner(index) if !kit.reasoners[index].is_exact)
        {
            cells.extend(deduction.pieces.iter().flat_map(|&piece| &kit.pieces.list[piece].cells));
        }
        cells.extend(unknowns.iter().flat_map(|&unknown| kit.pieces.unknowns[unknown].place.cells()));
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The deduction's pieces, less those that it is quickly seen to do without.
fn fewest_pieces(kit: &Kit, deduction: &Deduction, domains: &[Mask]) -> Result<Vec<usize>, Halt> {
    let mut pieces = deduction.pieces.clone();
    let known = |unknowns: &mut dyn Iterator<Item = usize>, denied: Option<&Fact>| -> Vec<Fact> {
        unknowns.map(|unknown| Fact::new(unknown, domains[unknown])).chain(denied.map(|&fact| !fact)).collect()
    };
    let goals = || deduction.facts.iter().map(Some).chain(deduction.facts.is_empty().then_some(None));
    match deduction.basis {
        Basis::Search(_) => {
            let facts = known(&mut (0..domains.len()), deduction.facts.first());
            return Ok(Trials { pieces: kit.pieces, facts: &facts, stop: kit.stop }
                .core(&pieces, CORE_WORK)?
                .unwrap_or(pieces));
        }
        Basis::Reasoner(index) if kit.reasoners[index].is_exact && kit.reasoners[index].equation.is_none() => {
            for piece in deduction.pieces.iter().rev().take(if pieces.len() > 1 { usize::MAX } else { 0 }) {
                let others: Vec<usize> = pieces.iter().copied().filter(|other| other != piece).collect();
                let mut is_needed = others.is_empty();
                for goal in goals() {
                    let facts = known(&mut kit.reasoners[index].scope.iter().copied(), goal);
                    is_needed = is_needed
                        || Trials { pieces: kit.pieces, facts: &facts, stop: kit.stop }.solve(&others, TRIAL_WORK)?
                            != End::Exhausted;
                }
                if !is_needed {
                    pieces = others;
                }
            }
        }
        _ => {}
    }
    Ok(pieces)
}
