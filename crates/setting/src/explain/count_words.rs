//! A count in words: what is added up, what that leaves, and how little or how much its cells can make.

use super::argument::{Argument, Words, name};
use super::counts::{Count, best, gains, needed};
use super::ledger::{Entry, Kind};
use crate::fact::{self, Fact};
use crate::words::{self, capital, list, signed};
use indexmap::IndexMap;
use ninefold_engine::Mask;
use ninefold_lang::Pieces;
use std::rc::Rc;

/// A clue with no more summands is written out.
const MOST_WRITTEN: usize = 14;
/// Of the candidates that go, the costs of so many kinds are given.
const MOST_COSTS: usize = 6;

struct Teller<'a> {
    pieces: &'a Pieces<'a>,
    count: &'a Count<'a>,
    /// 1 if the cells cannot make enough, and −1 if they make too much. All weights are told times this.
    sign: i64,
}

/// The numbers as a multiple of the smallest such numbers, whose total is not negative.
fn factored(numbers: &[i64]) -> (i64, Vec<i64>) {
    fn gcd(a: i64, b: i64) -> i64 {
        if b == 0 { a.abs() } else { gcd(b, a % b) }
    }
    let factor = numbers.iter().fold(0, |all, &number| gcd(all, number)).max(1);
    let factor = if numbers.iter().sum::<i64>() < 0 { -factor } else { factor };
    (factor, numbers.iter().map(|number| number / factor).collect())
}

fn times(weight: i64, what: String) -> String {
    match weight.abs() {
        1 => what,
        2 => format!("twice {what}"),
        many => format!("{many} times {what}"),
    }
}

/// All of the argument but its premises.
pub fn argument(pieces: &Pieces, count: &Count) -> Argument {
    let leaning = |kind| {
        count.weights.iter().filter(|it| it.0.kind == kind).map(|it| it.1 * it.0.summands.len() as i64).sum::<i64>()
    };
    let teller = Teller { pieces, count, sign: if leaning(Kind::Clue) < 0 { -1 } else { 1 } };
    let bounding = teller.bounding_houses();
    let is_bounding = |entry: &Entry| matches!(entry.kind, Kind::Digit(_)) && bounding.contains_key(&entry.piece);
    let added = Vec::from_iter(count.weights.iter().copied().filter(|it| !is_bounding(it.0)));
    let scores = gains(count.ledger, added.iter());
    let counted = Vec::from_iter((0..scores.len()).filter(|&block| scores[block].iter().any(|&score| score != 0)));
    let is_plain = teller.is_plain(&added);
    let total = teller.sign * added.iter().map(|&(entry, weight)| needed(entry, weight)).sum::<i64>();
    let (limit, extreme) = if teller.sign > 0 { ("at least", "at most") } else { ("at most", "at least") };
    let limit = if added.iter().all(|it| it.0.min == it.0.max) { String::new() } else { format!("{limit} ") };
    let cells = |blocks: &[usize]| Vec::from_iter(blocks.iter().map(|&block| count.ledger.blocks[block].unknowns[0]));
    let sum = |blocks: &[usize]| match is_plain {
        true => teller.sum(blocks.iter().map(|&block| (block, teller.sign * factored(&scores[block]).0))),
        false => format!("the score of {}", words::names(pieces, &cells(blocks), "and")),
    };
    let leaves = match is_plain {
        _ if counted.is_empty() => format!("That makes {limit}{}, and every cell cancels out.", signed(total)),
        true => format!("With like cells cancelled, {} is {limit}{}.", sum(&counted), signed(total)),
        false => format!("That makes {limit}{}. A cell's score is what it adds to that.", signed(total)),
    };
    let is_digit = |&block: &usize| {
        let unknowns = &count.ledger.blocks[block].unknowns;
        unknowns.len() == 1 && factored(&scores[block]).1 == *pieces.unknowns[unknowns[0]].values
    };
    let leaves = if is_plain && !counted.iter().all(is_digit) {
        leaves + " Each cell counts as it does in the clues."
    } else {
        leaves
    };
    let mut lines = vec![format!("{} {leaves}", teller.additions(&added))];
    let (mut loose, mut parts) = (counted.clone(), Vec::new());
    // What is taken away is easier to read the other way round.
    let contrary = if teller.sign > 0 { "at least" } else { "at most" };
    let claim = |inside: &[usize], bound: i64| {
        let taken = inside.iter().map(|&block| (block, -teller.sign * factored(&scores[block]).0));
        match inside {
            [] => format!("what it adds is {extreme} {}", signed(bound)),
            _ if is_plain && taken.clone().all(|term| term.1 > 0) => {
                format!("{} takes away {contrary} {}", teller.sum(taken), signed(-bound))
            }
            _ => format!("{} is {extreme} {}", sum(inside), signed(bound)),
        }
    };
    let mut bounds = IndexMap::new();
    for (&house, blocks) in &bounding {
        let own = Vec::from_iter(count.weights.iter().copied().filter(|it| is_bounding(it.0) && it.0.piece == house));
        let most = |(block, gains): (usize, &Vec<i64>)| {
            best(if blocks.contains(&block) { &count.gains[block] } else { gains }, count.live[block])
        };
        let most: i64 = gains(count.ledger, own.iter()).iter().enumerate().map(most).sum();
        let bound = teller.sign * (most - own.iter().map(|&(entry, weight)| needed(entry, weight)).sum::<i64>());
        let inside = Vec::from_iter(loose.extract_if(.., |block| blocks.contains(block)));
        lines.push(format!("With no repeat in {}, {}.", name(pieces, house), claim(&inside, bound)));
        bounds.insert(house, (inside, bound));
        parts.push(bound);
    }
    let mut by_bound = IndexMap::<(bool, i64), Vec<usize>>::new();
    for &block in &loose {
        let key = (count.live[block].is_power_of_two(), teller.sign * best(&scores[block], count.live[block]));
        by_bound.entry(key).or_default().push(block);
    }
    by_bound.sort_keys();
    let has_rest = by_bound.keys().any(|key| key.1 == 0);
    by_bound.retain(|key, _| key.1 != 0);
    let clause = |(&(is_known, bound), blocks): (&(bool, i64), &Vec<usize>)| {
        let (ending, each) = if blocks.len() == 1 { ("s", "") } else { ("", " each") };
        let (verb, how) =
            if bound < 0 { (format!("take{ending} away"), contrary) } else { (format!("add{ending}"), extreme) };
        let how = if is_known { String::new() } else { format!("{how} ") };
        format!("{} {verb} {how}{}{each}", words::names(pieces, &cells(blocks), "and"), bound.abs())
    };
    let rest = by_bound.iter().map(clause).chain(has_rest.then(|| format!("each other cell adds {extreme} 0")));
    let rest = Vec::from_iter(rest).join("; ");
    lines.extend((!loose.is_empty()).then(|| format!("By the candidates, {rest}.")));
    parts.extend(by_bound.iter().map(|(key, blocks)| key.1 * blocks.len() as i64));
    parts.retain(|&part| part != 0);

    let slack = count.slack();
    let added_up = Vec::from_iter(parts.iter().map(|&part| signed(part))).join(" + ").replace("+ −", "− ");
    let added_up = if parts.len() > 1 { added_up + " = " } else { String::new() };
    let reach = total + teller.sign * slack;
    let start = format!("the count is {extreme} {added_up}{}, and must be {limit}{}", signed(reach), signed(total));
    let case = |(&(cost, house), lost): (&(i64, Option<usize>), &Vec<Fact>)| {
        let mut alike = IndexMap::<Mask, Vec<usize>>::new();
        lost.iter().for_each(|lost| alike.entry(lost.mask).or_default().push(lost.unknown));
        let supposed = |(&mask, cells): (&Mask, &Vec<usize>)| {
            format!("{} is {}", words::names(pieces, cells, "or"), words::values(pieces, cells[0], mask, "or"))
        };
        let supposed = match fact::is_number(pieces, lost[0].unknown) {
            true => list(alike.iter().map(supposed), "or"),
            false => list(lost.iter().map(|lost| words::state(pieces, lost.unknown, lost.mask)), "or"),
        };
        let paid = |house: usize| format!("{}, and ", claim(&bounds[&house].0, bounds[&house].1 - teller.sign * cost));
        let (paid, count) = (house.map(paid).unwrap_or_default(), signed(reach - teller.sign * cost));
        format!(" If {supposed}, then {paid}the count is {extreme} {count}.")
    };
    let costs = teller.costs(&bounding);
    let mut cases = String::from_iter(costs.iter().take(MOST_COSTS).map(case));
    cases.extend((costs.len() > MOST_COSTS).then_some(" The other candidates that go cost as much or more."));
    let reason = match slack {
        ..0 => start,
        _ => format!("{start}. That leaves {slack} to spare.{cases}").trim_end_matches('.').to_string(),
    };
    let line = |text: String| Rc::new(move |_: &Pieces| text.clone()) as Words;
    let side = |sign: i64| {
        counted.iter().copied().filter(|&it| sign * teller.sign * factored(&scores[it]).0 > 0).collect::<Vec<_>>()
    };
    let colours = [1, -1].map(|sign| cells(&side(sign))).into_iter().filter(|cells| !cells.is_empty()).collect();
    let argument = Argument::new(Vec::new(), cells(&counted), move |_| reason.clone());
    Argument { lines: lines.into_iter().map(line).collect(), colours, is_obscure: !is_plain, ..argument }
}

impl Teller<'_> {
    /// The houses whose digits serve only to bound their own cells, each with its open blocks. No two share any.
    fn bounding_houses(&self) -> IndexMap<usize, Vec<usize>> {
        let (count, mut houses) = (self.count, IndexMap::<usize, Vec<usize>>::new());
        for (entry, _) in count.weights.iter().filter(|it| matches!(it.0.kind, Kind::Digit(_))) {
            let open = entry.summands.iter().map(|it| it.0).filter(|&block| !count.live[block].is_power_of_two());
            houses.entry(entry.piece).or_insert_with(|| open.collect());
        }
        let (mut apart, has_clue) =
            (IndexMap::<usize, Vec<usize>>::new(), count.weights.iter().any(|it| it.0.kind == Kind::Clue));
        for (house, blocks) in houses.into_iter().filter(|_| has_clue) {
            if apart.values().flatten().all(|block| !blocks.contains(block)) {
                apart.insert(house, blocks);
            }
        }
        apart
    }

    /// The candidates that go, by the least that those of a cell would cost, and by the house whose bound would pay.
    fn costs(&self, bounding: &IndexMap<usize, Vec<usize>>) -> IndexMap<(i64, Option<usize>), Vec<Fact>> {
        let (count, slack, mut costs) = (self.count, self.count.slack(), IndexMap::<_, Vec<Fact>>::new());
        for (index, block) in count.ledger.blocks.iter().enumerate().filter(|it| !count.gains[it.0].is_empty()) {
            let (gains, live) = (&count.gains[index], count.live[index]);
            let house = bounding.iter().find(|house| house.1.contains(&index)).map(|house| *house.0);
            for (position, &unknown) in block.unknowns.iter().enumerate() {
                let mut least = IndexMap::<usize, i64>::new();
                for state in block.states().filter(|state| live >> state & 1 == 1) {
                    let own = least.entry(block.bit(position, state)).or_insert(i64::MAX);
                    *own = (best(gains, live) - gains[state]).min(*own);
                }
                least.retain(|_, cost| *cost > slack);
                if let Some(&cost) = least.values().min() {
                    costs
                        .entry((cost, house))
                        .or_default()
                        .push(Fact::new(unknown, least.keys().map(|bit| 1 << bit).sum()));
                }
            }
        }
        costs.sort_keys();
        costs
    }

    /// Whether the entries all count each cell by its one value, so that what they leave can be written as a sum.
    fn is_plain(&self, added: &[(&Entry, i64)]) -> bool {
        let mut units = IndexMap::new();
        added.iter().flat_map(|it| &it.0.summands).all(|(block, numbers)| {
            let unit = factored(numbers).1;
            unit.iter().any(|&number| number > 1) && *units.entry(*block).or_insert_with(|| unit.clone()) == unit
        })
    }

    /// As in "r1c1 + 2 × r1c2 − r2c2".
    fn sum(&self, terms: impl Iterator<Item = (usize, i64)>) -> String {
        let mut terms =
            Vec::from_iter(terms.map(|(block, factor)| (self.count.ledger.blocks[block].unknowns[0], factor)));
        terms.sort_by_key(|&(cell, factor)| (factor < 0, cell));
        let term = |(cell, factor): (usize, i64)| {
            let times = if factor.abs() == 1 { String::new() } else { format!("{} × ", factor.abs()) };
            format!(" {} {times}{}", if factor < 0 { "−" } else { "+" }, words::name(self.pieces, cell))
        };
        String::from_iter(terms.into_iter().map(term)).trim_start_matches([' ', '+']).to_string()
    }

    /// As in "Add up the cage at r1c1 (20) and the 1s and 2s of row 2 (2), and take away box 1 (45)."
    fn additions(&self, added: &[(&Entry, i64)]) -> String {
        let mut groups = IndexMap::<(usize, i64, Option<usize>), Vec<&Entry>>::new();
        for (index, &(entry, weight)) in added.iter().enumerate() {
            let own = (!matches!(entry.kind, Kind::Digit(_))).then_some(index);
            groups.entry((entry.piece, weight, own)).or_default().push(entry);
        }
        let item = |(&(piece, weight, _), entries): (&(usize, i64, _), &Vec<&Entry>)| {
            let (first, source) = (entries[0], name(self.pieces, piece));
            let bound = signed(entries.iter().map(|entry| needed(entry, weight) / weight).sum());
            let limit = if first.min == first.max {
                ""
            } else if weight > 0 {
                "at least "
            } else {
                "at most "
            };
            let digit =
                |entry: &&Entry| if let Kind::Digit(digit) = entry.kind { Some(format!("{digit}s")) } else { None };
            let terms = || first.summands.iter().map(|(block, numbers)| (*block, factored(numbers).0));
            let is_written = terms().count() <= MOST_WRITTEN && self.is_plain(&[(first, 1)]);
            times(
                weight,
                match first.kind {
                    Kind::Digit(_) => {
                        format!("the {} of {source} ({limit}{bound})", list(entries.iter().filter_map(digit), "and"))
                    }
                    Kind::Clue if is_written => format!("{source} ({} is {limit}{bound})", self.sum(terms())),
                    _ => format!("{source} ({limit}{bound})"),
                },
            )
        };
        let side = |verb: &str, sign: i64| {
            let items = Vec::from_iter(groups.iter().filter(|group| group.0.1 * self.sign * sign > 0).map(item));
            (!items.is_empty()).then(|| format!("{verb} {}", list(items, "and")))
        };
        capital(&Vec::from_iter(side("add up", 1).into_iter().chain(side("take away", -1))).join("; then ")) + "."
    }
}
