//! Lines, and the rules that a clue spells out.

use super::groups::{equal_sums, indexes};
use super::houses;
use super::writer::{ItemText, Writer, item, never};
use crate::iss::codes::{self, Automaton};
use crate::lists::has_repeats;
use crate::text::joined;
use crate::writing::{Arguments, Gap, Translation};
use ninefold_syntax::pattern;
use ninefold_syntax::program::{Call, Cell, Data};

const LONGEST_STRETCH: i64 = 30;

pub fn write(iss: &Writer, call: &Call, is_listed: bool) -> Translation<ItemText> {
    let rule = call.rule.as_str();
    let has_line = call.arguments.iter().any(|argument| argument.0 == "line");
    let line = &if has_line { call.cells("line") } else { Vec::new() }[..];
    let spaced = |steps: usize| line.iter().zip(line.iter().skip(steps)).map(|(&a, &b)| [a, b]).collect::<Vec<_>>();
    let within = |steps: usize| (1..=steps.min(line.len())).flat_map(spaced).collect::<Vec<_>>();
    let in_groups = |groups: &[Vec<i64>]| {
        let group = |digit| groups.iter().position(|group| group.contains(&digit));
        iss.pairs(&within(groups.len() - 1), "groups", |a, b| group(a) != group(b))
    };
    Ok(match rule {
        "slow_thermo" => iss.pairs(&spaced(1), "slow%20thermo", |a, b| a <= b),
        "ambiguous_thermo" if line.len() > 1 => {
            let backwards = Vec::from_iter(line.iter().rev().copied());
            iss.either([line, &backwards].map(|line| iss.on("Thermo", line)))
        }
        "parity_line" => iss.pairs(&spaced(1), "parity", |a, b| (a + b) % 2 == 1),
        "same_difference_line" if line.len() < 3 => Vec::new(),
        "same_difference_line" => {
            let gaps = 0..=iss.clues.grid.highest - iss.clues.grid.lowest;
            iss.either(gaps.map(|gap| iss.pairs(&spaced(1), "same%20difference", |a, b| (a - b).abs() == gap)))
        }
        "index_line" => (1..).zip(line).flat_map(|(place, &cell)| indexes(iss, cell, line, place)).collect(),
        "whisper" if call.number("difference") < 1 => Vec::new(),
        "renban" if has_repeats(line) => never(),
        "nabner" => iss.pairs(&within(line.len()), "nabner", |a, b| (a - b).abs() >= 2),
        "entropic_line" if !iss.has_type(call, is_listed) || line.len() < 3 => in_groups(&iss.clues.thirds()),
        "group_line" => {
            let (groups, members) = (call.table("groups"), call.table("groups").concat());
            let leaves_some_out = iss.clues.digits().any(|digit| !members.contains(&digit));
            let limited = line.iter().filter(|_| leaves_some_out);
            let limits = limited.flat_map(|&cell| iss.limit(cell, |digit| members.contains(&digit)));
            limits.chain(in_groups(&groups)).collect()
        }
        "sequence_line" => {
            let steps = line.windows(3).map(|cells| iss.weighted_sum(0, &[1, -2, 1], cells));
            steps.collect::<Result<Vec<_>, _>>()?.concat()
        }
        "lockout_line" => match (call.number("difference").max(1), line) {
            (difference, [_, _, _, ..]) => iss.on(format_args!("Lockout~{difference}"), line),
            (difference, _) => {
                iss.pairs(&[[line[0], line[line.len() - 1]]], "lockout", |a, b| (a - b).abs() >= difference)
            }
        },
        "arrow" => arrow(iss, &call.cells("bulb"), line)?,
        "double_arrow" if line.len() == 2 => iss.sum(0, line),
        "region_sum_line" => region_sum(iss, line),
        "sum_line" if call.number("total") > LONGEST_STRETCH => {
            return Err(Gap::Because("ISS takes no total above 30"));
        }
        "sum_line" => {
            let end = if call.flag("closed") { "~LOOP" } else { "" };
            item(format!("SumLine~{}~{}{end}", call.number("total"), iss.names(line)))
        }
        "pair_table" | "all_pairs_table" => {
            let (allowed, steps) = (call.table("allowed"), if rule == "pair_table" { 1 } else { line.len() });
            iss.pairs(&within(steps), "", |a, b| allowed.iter().any(|pair| pair[..] == [a, b]))
        }
        "regex_line" if let Data::Text(pattern) = call.get("pattern") => regex(iss, pattern, line)?,
        "state_machine" => machine(iss, call, &[line.to_vec()])?,
        "segmented_state_machine" => machine(iss, call, &call.groups("segments"))?,
        _ => return Err(Gap::NoSuchRule),
    })
}

fn arrow(iss: &Writer, bulb: &[Cell], line: &[Cell]) -> Translation<ItemText> {
    let cells = [bulb, line].concat();
    let reads_onwards = bulb.windows(2).all(|pair| pair[0] < pair[1] && iss.clues.touch(pair[0], pair[1]));
    match bulb.len() {
        1 => Ok(iss.on("Arrow", &cells)),
        places @ (2 | 3) if reads_onwards => Ok(iss.on(format_args!("PillArrow~{places}"), &cells)),
        places => {
            let weights: Vec<i64> =
                (0..places as u32).rev().map(|place| 10_i64.pow(place)).chain(line.iter().map(|_| -1)).collect();
            let later_places = bulb[1..].iter().filter(|_| iss.clues.grid.highest > 9);
            let limits = later_places.flat_map(|&cell| iss.limit(cell, |digit| digit <= 9));
            Ok(limits.chain(iss.weighted_sum(0, &weights, &cells)?).collect())
        }
    }
}

fn region_sum(iss: &Writer, line: &[Cell]) -> Vec<ItemText> {
    let (clues, regions) = (iss.clues, iss.clues.fixed_regions());
    // As in the library, where the regions of several jigsaws may overlap.
    let region = |cell: &Cell| {
        (1..).zip(&regions).filter(|(_, region)| region.contains(cell)).map(|(number, _)| number).sum::<u32>()
    };
    let segments: Vec<_> = line.chunk_by(|a, b| region(a) == region(b)).map(<[Cell]>::to_vec).collect();
    let is_one_jigsaw = clues.grid.box_size.is_none() && clues.every("jigsaw").count() == 1;
    let knows_regions = iss.has_boxes || (iss.is_sudoku && is_one_jigsaw && houses::layout(iss, &regions).is_some());
    let is_plain = !clues.has("chaos_construction") && line.iter().all(|cell| region(cell) > 0);
    if knows_regions && is_plain && segments.len() > 1 {
        iss.on("RegionSumLine", line)
    } else {
        equal_sums(iss, &segments)
    }
}

fn regex(iss: &Writer, pattern: &str, line: &[Cell]) -> Translation<ItemText> {
    let is_value = |symbol: char| symbol.to_digit(36).is_some_and(|value| iss.clues.digits().contains(&value.into()));
    // ISS lets an optional group leak, and reads ranges by their characters' codes.
    let is_safe = pattern.chars().all(|symbol| is_value(symbol) || ".[]^()|*+?".contains(symbol));
    if is_safe && !pattern.is_empty() && ![")?", ")*", "+?", "*?"].iter().any(|risk| pattern.contains(risk)) {
        return Ok(iss.on(format_args!("Regex~{}", codes::code_of_text(pattern)), line));
    }
    let machine = pattern::compile(pattern).map_err(|_| Gap::Because("its pattern cannot be read"))?;
    let mut automaton = Automaton {
        starts: machine.starts.iter().map(|&state| state.into()).collect(),
        ends: (0..).zip(&machine.accepts).filter(|(_, accepts)| **accepts).map(|(state, _)| state).collect(),
        moves: Default::default(),
        symbols: iss.clues.digits().count(),
    };
    for (from, moves) in (0..).zip(&machine.moves) {
        for &(numbers, to) in moves {
            let allowed = iss.clues.digits().enumerate().filter(|(_, digit)| numbers >> digit & 1 == 1);
            automaton.moves.extend(allowed.map(|(symbol, _)| (from, to.into(), symbol)));
        }
    }
    nfa(iss, &automaton, &[line.to_vec()])
}

fn machine(iss: &Writer, call: &Call, segments: &[Vec<Cell>]) -> Translation<ItemText> {
    let symbols = iss.clues.digits().count() + usize::from(segments.len() > 1);
    let symbol = |number: &i64| usize::try_from(number - iss.clues.grid.lowest).ok().filter(|&symbol| symbol < symbols);
    let table = call.table("moves");
    let steps = table.iter().filter_map(|step| step.split_first_chunk());
    let moves = steps.flat_map(|(&[from, to], read)| read.iter().filter_map(symbol).map(move |it| (from, to, it)));
    let [starts, ends] = ["starts", "ends"].map(|name| call.numbers(name).into_iter().collect());
    nfa(iss, &Automaton { starts, ends, moves: moves.collect(), symbols }, segments)
}

fn nfa(iss: &Writer, automaton: &Automaton, segments: &[Vec<Cell>]) -> Translation<ItemText> {
    // Both would be errors: a machine that lacks a start, and one that never reads the break between segments.
    let reads_breaks = automaton.moves.iter().any(|step| step.2 == automaton.symbols - 1);
    if automaton.starts.is_empty() || (segments.len() > 1 && !reads_breaks) {
        return Ok(never());
    }
    let code = codes::code_of_automaton(automaton).ok_or(Gap::Because("its state machine is too large for ISS"))?;
    let segment = |cells: &Vec<Cell>| cells.iter().map(|&cell| format!("~{}", iss.name(cell))).collect::<String>();
    Ok(item(format!("NFA~{code}~_{}", joined(segments.iter().map(segment), "~-"))))
}
