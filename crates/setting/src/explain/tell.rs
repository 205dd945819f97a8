//! From deductions to the steps that a person reads.

use super::board::{Basis, Board, Deduction, LogEntry};
use super::minimal::fewest_pieces;
use super::names::Names;
use super::outline::Outline;
use super::prune::Batch;
use super::repertoire::Repertoire;
use super::sentences::{self, Line};
use super::technique::Manner;
use super::{Change, Remaining, Role, Step, Technique, areas, clues, phrases, summary};
use crate::citation::cite;
use crate::fact;
use crate::reach::Reach;
use crate::sorted;
use crate::words::{self, Narrowing};
use ninefold_lang::{Form, Halt};
use ninefold_syntax::program::{Cell, Rule};
use std::collections::VecDeque;
use std::ops::Range;

/// Rounds of one technique are merged until a step has so many deductions.
const MOST_MERGED: usize = 5;
/// In bytes. A rule whose wording is no longer than this is quoted when a step first uses it.
const LONGEST_WORDING: usize = 500;

/// Makes the batches on the board, and tells each as a step, or several like ones as one. A whole path has key steps.
pub fn steps(
    repertoire: &mut Repertoire,
    board: &mut Board,
    batches: Vec<Batch>,
    is_whole: bool,
) -> Result<Vec<Step>, Halt> {
    let (mut steps, mut quoted, mut skimped) = (Vec::new(), Vec::new(), Vec::new());
    let apart = |(alike, grade): Batch| match alike.iter().any(|deduction| stands_alone(repertoire, deduction)) {
        true => alike.into_iter().map(|deduction| (vec![deduction], grade)).collect(),
        false => vec![(alike, grade)],
    };
    let (mut batches, names) =
        (VecDeque::from_iter(batches.into_iter().flat_map(apart)), Names::new(repertoire.pieces));
    while let Some(batch) = batches.pop_front() {
        let (before, planned, grade, first) = (board.afresh(), batch.0[0].technique, batch.1, board.log.len());
        let lines = make_step(repertoire, board, batch, &mut batches)?;
        let Some(technique) = lines.first().map(|line| line.deduction.technique) else { continue };
        let grade = if technique == planned { grade } else { technique.grade() };
        let (changes, own) = (narrowings(board, first..board.log.len()), board.log.len());
        let mut chain = Vec::new();
        let mut text = match &lines[0].deduction.basis {
            Basis::Chain(_) => {
                let text;
                (text, chain) = sentences::chains(repertoire, &lines, &before, &changes)?;
                let is_skimped = repertoire.left_for_links.get() == 0;
                skimped.extend(is_skimped.then(|| (steps.len(), lines.clone(), before.clone(), changes.clone())));
                text
            }
            Basis::Search(_) => {
                let supposed = lines[0].deduction.facts.first().map(|&fact| !fact);
                let Outline { links, cases, .. } = Outline::new(repertoire, &before, supposed)?;
                let end = cases.map_or("easy steps lead to a contradiction".into(), |cases| {
                    format!("{cases}, and each case fails")
                });
                chain = links;
                match supposed {
                    Some(_) => sentences::summary(repertoire, technique, [&changes; 2], &format!("then {end}")),
                    None => format!("Contradiction: {end}."),
                }
            }
            _ => sentences::step(repertoire, &lines, &changes),
        };
        repertoire.tidy(board);
        let follows = narrowings(board, own..board.log.len());
        text += &aftermath(repertoire, board, own, &follows);
        let rules = first_uses(repertoire, &lines, &mut quoted);
        let made: Vec<Deduction> = lines.into_iter().map(|line| line.deduction).collect();
        let used = sorted(made.iter().flat_map(|deduction| &deduction.pieces).copied());
        let is_routine = made.iter().all(|deduction| is_routine(repertoire, deduction, &before));
        let said = chain.iter().fold(text.clone(), |all, link| all + " " + &link.text);
        text += &(names.whereabouts(&used, &said) + &rules);
        chain.iter_mut().for_each(|link| link.text = names.spoken(&link.text));
        let mut cells = cells(repertoire, &made);
        if !is_routine {
            cells = sorted(names.cells_in(&said).chain(names.cells_of(&used)).chain(cells));
        }
        if matches!(technique, Technique::AreaSum | Technique::AreasApart) {
            let used = made.iter().flat_map(|deduction| areas::among(repertoire.pieces, &deduction.pieces));
            let extents = used.flat_map(|area| areas::extent(repertoire.pieces, area, &before.domains).cells);
            cells = sorted(extents.chain(cells));
        }
        let finding = match &changes[..] {
            [] => text.lines().next().unwrap_or_default().to_string(),
            _ => words::capital(&words::changes(repertoire.pieces, &changes)) + ".",
        };
        let (text, finding, clues) = (names.spoken(&text), names.spoken(&finding), cite(repertoire.pieces, &used));
        let role = if is_routine { Role::Routine } else { Role::Ordinary };
        // An only place is seen from the candidates of its whole house.
        let reads = used.iter().flat_map(|&piece| &repertoire.pieces.list[piece].scope).copied();
        let reads = Vec::from_iter(reads.chain(changes.iter().map(|change| change.0)));
        let is_about_digits = reads.iter().any(|&it| repertoire.is_number[it]);
        let is_seen = |&unknown: &usize| !is_routine && unknown < repertoire.pieces.program.grid.cell_count() as usize;
        let open = sorted(cells.iter().map(|cell| cell.index()).chain(reads.into_iter().filter(is_seen)));
        let open = open.into_iter().filter(|&cell| is_about_digits && !before.filled[cell]);
        let candidates = remaining(repertoire, &before, open);
        let notes = as_changes(repertoire, board, &changes, true);
        let noted = as_changes(repertoire, board, &follows, true);
        let (colours, links) = picture(repertoire, &made);
        let (changes, follows) = (public(repertoire, board, &changes), public(repertoire, board, &follows));
        let grade = f64::from(grade) / 10.0;
        steps.push(Step {
            technique,
            grade,
            role,
            finding,
            text,
            clues,
            cells,
            candidates,
            changes,
            notes,
            colours,
            links,
            follows,
            noted,
            chain,
        });
    }
    if is_whole {
        summary::pick_keys(&mut steps);
    }
    // Which steps are key is known only now, and those are the ones that get read.
    for (index, lines, before, changes) in skimped {
        if matches!(steps[index].role, Role::BreakIn | Role::Key) && !(repertoire.hurry)() {
            repertoire.left_for_links.set(clues::WORK_OF_KEY_LINKS);
            steps[index].chain = sentences::chains(repertoire, &lines, &before, &changes)?.1;
            steps[index].chain.iter_mut().for_each(|link| link.text = names.spoken(&link.text));
        }
    }
    Ok(steps)
}

/// Makes the deductions of one step: those of this batch, and of like ones that follow. A deduction whose working is too
/// long for one step goes back on the queue once its first part is made.
fn make_step(
    repertoire: &mut Repertoire,
    board: &mut Board,
    (mut alike, grade): Batch,
    batches: &mut VecDeque<Batch>,
) -> Result<Vec<Line>, Halt> {
    let (technique, mut lines) = (alike[0].technique, Vec::new());
    loop {
        for mut deduction in alike {
            let (domains, position, mut reason) = (board.domains.clone(), board.log.len(), None);
            deduction.pieces = fewest_pieces(repertoire, &deduction, board)?;
            if stands_alone(repertoire, &deduction)
                && let Some(worked) = clues::first_part(repertoire, &deduction, &domains)
            {
                reason = Some(worked.reason);
                if let Some(shown) = worked.shown {
                    batches.push_front((vec![deduction.clone()], grade));
                    deduction.facts = shown;
                }
            } else if stands_alone(repertoire, &deduction)
                && deduction.facts.iter().all(|&fact| board.holds(fact))
                && !deduction.facts.is_empty()
            {
                let unknowns = Vec::from_iter(
                    deduction
                        .facts
                        .iter()
                        .map(|fact| fact.unknown)
                        .filter(|&it| !board.filled[it] && !board.is_open(it)),
                );
                deduction.basis = Basis::Pattern { premises: Vec::new(), unknowns, values: 0 };
                (deduction.technique, deduction.pieces) = (Technique::NakedSingle, Vec::new());
            }
            if board.apply(deduction.clone()) {
                lines.push(Line { deduction, domains, changes: narrowings(board, position..position + 1), reason });
            }
        }
        // A step's own clues must force all of it, so it ends where bookkeeping by other clues is due.
        let is_open = matches!(technique, Technique::OnlyExits | Technique::DeadEnd)
            || repertoire.is_tidy(board) && lines.len() < MOST_MERGED && technique.is(Manner::Merged);
        let is_own = |line: &Line| line.deduction.technique == technique && !stands_alone(repertoire, &line.deduction);
        let is_like =
            |next: &Deduction| next.technique == technique && !next.facts.is_empty() && !stands_alone(repertoire, next);
        let goes_on = is_open && !lines.is_empty() && lines.iter().all(is_own);
        let Some(next) = batches.pop_front_if(|next| goes_on && is_like(&next.0[0])) else { return Ok(lines) };
        alike = next.0;
    }
}

/// The colours and links of a step that is one argument.
fn picture(repertoire: &Repertoire, made: &[Deduction]) -> (Vec<Vec<Cell>>, Vec<(Cell, Cell)>) {
    let [Deduction { basis: Basis::Argument(argument), .. }] = made else { return Default::default() };
    let cell = |unknown: usize| repertoire.pieces.unknowns[unknown].place.cells().next();
    let colours = argument.colours.iter().map(|colour| sorted(colour.iter().copied().filter_map(cell)));
    let links = argument.links.iter().filter_map(|&[a, b]| cell(a).zip(cell(b)));
    (colours.filter(|colour| !colour.is_empty()).collect(), links.collect())
}

/// Whether a deduction has working of its own to show, and so is a step by itself.
pub fn stands_alone(repertoire: &Repertoire, deduction: &Deduction) -> bool {
    matches!(deduction.basis, Basis::Reasoner(_)) && !clues::are_plain(repertoire.pieces, &deduction.pieces)
}

/// Whether any solver sees it at once: a single, a forced move of a path, or the last gap in a clue.
fn is_routine(repertoire: &Repertoire, deduction: &Deduction, before: &Board) -> bool {
    match deduction.basis {
        _ if deduction.facts.is_empty() => false,
        Basis::Reasoner(index) if deduction.technique == Technique::SimpleClue => {
            let open = repertoire.reasoners[index].scope.iter().filter(|&&unknown| before.is_open(unknown));
            open.count() <= 1 || !repertoire.reads_numbers(index)
        }
        _ => deduction.technique.grade() < Technique::SimpleClue.grade(),
    }
}

/// What these unknowns can still be.
pub fn remaining(repertoire: &Repertoire, board: &Board, unknowns: impl Iterator<Item = usize>) -> Vec<Remaining> {
    let left = |unknown: usize| {
        let about = &repertoire.pieces.unknowns[unknown];
        Remaining {
            layer: about.layer,
            place: about.place,
            values: fact::values(repertoire.pieces, unknown, board.domains[unknown]),
        }
    };
    unknowns.map(left).collect()
}

/// What is worth saying of the bookkeeping from position `first` of the log: marks on another layer, and a collapse.
fn aftermath(repertoire: &Repertoire, board: &Board, first: usize, follows: &[Narrowing]) -> String {
    let implied = || board.log[first..].iter().filter(|done| done.deduction.technique == Technique::SimpleClue);
    let is_news = |change: &Narrowing| {
        let is_implied = |done: &&LogEntry| done.deduction.facts.iter().any(|fact| fact.unknown == change.0);
        let is_digit = repertoire.pieces.unknowns[change.0].layer == 0;
        (is_digit || !repertoire.is_number[change.0] && repertoire.is_mark(change.0, change.2))
            && implied().any(|it| is_implied(&it))
    };
    let marks: Vec<Narrowing> = follows.iter().copied().filter(is_news).collect();
    let mut text = words::so(repertoire.pieces, &marks);
    if let Some(last) = board.log.last().filter(|last| matches!(last.deduction.basis, Basis::Emptied(_))) {
        text += &format!(" But then {}.", phrases::contradiction(repertoire, &last.deduction, &board.domains).0);
    }
    text
}

/// The wording of each rule that these lines are the first to use, unless its complaint says as much.
fn first_uses(repertoire: &Repertoire, lines: &[Line], quoted: &mut Vec<String>) -> String {
    let (pieces, program) = (repertoire.pieces, repertoire.pieces.program);
    let is_own = |line: &&Line| {
        line.deduction.technique != Technique::Given && !matches!(line.deduction.basis, Basis::Search(_))
    };
    let used = lines.iter().filter(is_own).flat_map(|line| &line.deduction.pieces);
    let is_unfamiliar = |&&piece: &&usize| {
        !matches!(pieces.list[piece].form, Form::Distinct | Form::Sum(_) | Form::AreaSum(Some(_)) | Form::Connected)
            && (!clues::are_plain(pieces, &[piece])
                || pieces.list[piece].scope.iter().any(|&it| repertoire.is_number[it]))
    };
    let mut quote = |(rule, clue): (&str, Option<usize>)| {
        let mut texts = pieces.wordings().of_rule(rule, clue).filter(|text| text.len() <= LONGEST_WORDING);
        let text = texts.find(|text| !quoted.iter().any(|earlier| earlier == text))?;
        quoted.push(text.to_string());
        Some(format!("\nThe rule: {}", text.replace("\n\n", " ")))
    };
    let rules = used
        .filter(is_unfamiliar)
        .map(|&piece| &pieces.list[piece])
        .filter_map(|it| Some((&*it.rule, Some(it.origin?.0))));
    let mut text: String = rules.filter_map(&mut quote).collect();
    if !text.is_empty() {
        // A rule that changes values is no piece of its own, and yet the step may rest on it.
        let sets_values = |rule: &&Rule| rule.body.iter().any(|statement| Reach::of(program, statement).sets);
        let rules = program.rules.iter().map(AsRef::<Rule>::as_ref).filter(sets_values);
        text.extend(rules.map(|rule| (&*rule.name, None)).filter_map(quote));
    }
    text
}

/// What some deductions of the log did to each unknown.
pub fn narrowings(board: &Board, range: Range<usize>) -> Vec<Narrowing> {
    let start = |position: usize| board.log.get(position).map_or(board.trail.len(), |done| done.start);
    let domain_at = |unknown: usize, at: usize| {
        board.trail[at..].iter().filter(|loss| loss.0 == unknown).fold(board.domains[unknown], |all, loss| all | loss.1)
    };
    let (from, to) = (start(range.start), start(range.end));
    let filled = board.log[range].iter().flat_map(|done| &done.filled).copied();
    let unknowns = sorted(board.trail[from..to].iter().map(|loss| loss.0).chain(filled));
    unknowns.into_iter().map(|unknown| (unknown, domain_at(unknown, from), domain_at(unknown, to))).collect()
}

pub fn public(repertoire: &Repertoire, board: &Board, changes: &[Narrowing]) -> Vec<Change> {
    as_changes(repertoire, board, changes, false)
}

/// Those about tallies, or else the others.
fn as_changes(repertoire: &Repertoire, board: &Board, changes: &[Narrowing], of_tallies: bool) -> Vec<Change> {
    let change = |&(unknown, before, after): &Narrowing| {
        let (about, values) =
            (&repertoire.pieces.unknowns[unknown], |mask| fact::values(repertoire.pieces, unknown, mask));
        let value = values(after).pop().filter(|_| after.is_power_of_two() && board.filled[unknown]);
        Change { layer: about.layer, place: about.place, value, removed: values(before & !after) }
    };
    changes.iter().filter(|change| repertoire.pieces.is_tally(change.0) == of_tallies).map(change).collect()
}

/// Where to look: the cells of a pattern or a small clue, and those that change.
pub fn cells(repertoire: &Repertoire, made: &[Deduction]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for deduction in made.iter().filter(|deduction| !deduction.is_routine()) {
        let mut unknowns: Vec<usize> = deduction.facts.iter().map(|fact| fact.unknown).collect();
        let of_pieces = deduction.pieces.iter().flat_map(|&piece| &repertoire.pieces.list[piece].cells);
        match &deduction.basis {
            Basis::Pattern { unknowns: spots, .. } if spots.is_empty() => cells.extend(of_pieces),
            Basis::Pattern { unknowns: spots, .. } => unknowns.extend(spots),
            Basis::Argument(argument) => unknowns.extend(&argument.unknowns),
            Basis::Emptied(unknown) => unknowns.push(*unknown),
            &Basis::Reasoner(index) if repertoire.reasoners[index].is_exact => {
                unknowns.extend(&repertoire.reasoners[index].scope)
            }
            Basis::Reasoner(_) => cells.extend(of_pieces),
            Basis::Chain(chain) => cells.extend(self::cells(repertoire, &chain.links)),
            _ => {}
        }
        cells.extend(unknowns.iter().flat_map(|&unknown| &repertoire.pieces.unknowns[unknown].cells));
    }
    sorted(cells)
}
