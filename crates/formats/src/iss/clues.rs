//! The items that may stand anywhere: blocks here, and the rest by way of their own modules.

use super::board::{Board, require};
use super::items::Item;
use super::layout::TOP_LEVEL;
use super::{codes, local, outside, tables};
use crate::puzzle::{Cell, Clue, Value, call};
use crate::{ReadError, Result, excerpt};

/// How many cells all the copies made by `Replicate` may name, since nested ones multiply.
const MOST_COPIED_CELLS: usize = 500_000;

pub struct Translator<'a> {
    board: &'a Board,
    allows_rank_ties: bool,
    copied_cells: usize,
    pub definitions: tables::Definitions,
}

impl<'a> Translator<'a> {
    pub fn new(board: &'a Board, top_level: &[Item]) -> Self {
        let allows_rank_ties = top_level.iter().any(|item| item.kind == "FullRankTies" && item.argument(0) == "any");
        Translator { board, allows_rank_ties, copied_cells: 0, definitions: Default::default() }
    }

    pub fn clue(&mut self, item: &Item) -> Result<Clue> {
        match item.kind() {
            "Or" => {
                let options = self.children(item)?.into_iter().map(|option| gather_givens(self.board, vec![option]));
                Ok(Clue::Any(options.map(Clue::All).collect()))
            }
            "And" | "Container" => Ok(Clue::All(self.children(item)?)),
            "Replicate" => self.replicate(item),
            "Pair" | "PairX" | "Binary" | "BinaryX" => tables::pairs(self.board, item, &mut self.definitions),
            "NFA" => tables::automaton(self.board, item, &mut self.definitions),
            "Regex" => tables::regex(self.board, item),
            _ if outside::is_outside(item) => outside::clue(self.board, item, self.allows_rank_ties),
            kind => local::clue(self.board, item)?.ok_or_else(|| {
                ReadError::new(format!("`{}` is not a constraint type that Ninefold knows", excerpt(kind)))
                    .hint(
                        "names are case-sensitive, such as `Cage` or `AntiKnight`; a newer ISS may have added this one",
                    )
                    .at(item.position)
            }),
        }
    }

    fn children(&mut self, block: &Item) -> Result<Vec<Clue>> {
        let child = |item: &Item| {
            require(!TOP_LEVEL.contains(&item.kind()), format_args!("this cannot stand inside `{}`", block.kind))
                .and_then(|()| self.clue(item))
                .map_err(|error| item.blame(error))
        };
        block.children.iter().map(child).collect()
    }

    fn replicate(&mut self, item: &Item) -> Result<Clue> {
        require(!holds_outside_clue(item), "an outside clue cannot be replicated")?;
        let board = self.board;
        let origin = board.cell(if item.argument(1).is_empty() { "R1C1" } else { item.argument(1) })?;
        let pattern = Clue::All(self.children(item)?);
        let mut copies = Vec::new();
        for places in codes::set_bits(item.argument(0))? {
            let offset = board.later(origin, places).and_then(|target| board.offset(origin, target));
            let offset = offset.ok_or_else(|| ReadError::new("a target lies beyond the last cell"))?;
            let mut copy = pattern.clone();
            let mut inside = true;
            copy.for_each_cell(&mut |cell| {
                self.copied_cells += 1;
                match board.offset(origin, *cell).and(board.shift(*cell, offset)) {
                    Some(moved) => *cell = moved,
                    None => inside = false,
                }
            });
            self.copied_cells += blocks_in(&copy);
            require(inside, "a copy leaves the grid or group of its origin")?;
            require(self.copied_cells <= MOST_COPIED_CELLS, "this makes too many copies")?;
            copies.push(copy);
        }
        Ok(Clue::All(copies))
    }
}

fn holds_outside_clue(item: &Item) -> bool {
    outside::is_outside(item) || item.children.iter().any(holds_outside_clue)
}

fn blocks_in(clue: &Clue) -> usize {
    match clue {
        Clue::Call(..) | Clue::Undrawn(..) | Clue::Draw(..) | Clue::Picture(..) => 0,
        Clue::Any(parts) | Clue::All(parts) => 1 + parts.iter().map(blocks_in).sum::<usize>(),
    }
}

/// Flattens clues that all hold, and states what they leave each cell as givens, parity marks and pencil marks.
pub fn gather_givens(board: &Board, clues: Vec<Clue>) -> Vec<Clue> {
    let mut allowed = Vec::new();
    let mut others = Vec::with_capacity(clues.len() + 2);
    flatten(clues, &mut allowed, &mut others);
    allowed.sort_unstable();
    let with_parity = |parity| board.puzzle.digits.clone().filter(|d| d % 2 == parity).map(|d| 1 << d).sum::<Digits>();
    let (mut givens, mut marks, mut parities) = (Vec::with_capacity(allowed.len()), Vec::new(), Vec::new());
    for same in allowed.chunk_by(|a, b| a.0 == b.0) {
        let (cell, digits) = (same[0].0, same.iter().fold(Digits::MAX, |all, entry| all & entry.1));
        match digits.count_ones() {
            1 => givens.push((cell, listed(digits))),
            3.. if digits == with_parity(1) => parities.push(call!("odd", cell)),
            3.. if digits == with_parity(0) => parities.push(call!("even", cell)),
            _ => marks.push((cell, listed(digits))),
        }
    }
    let maps = [("givens", givens), ("pencil_marks", marks)].into_iter().filter(|(_, entries)| !entries.is_empty());
    maps.map(|(rule, entries)| call!(rule, Value::Map(entries))).chain(parities).chain(others).collect()
}

fn flatten(clues: Vec<Clue>, allowed: &mut Vec<(Cell, Digits)>, others: &mut Vec<Clue>) {
    for clue in clues {
        match clue {
            Clue::All(parts) => flatten(parts, allowed, others),
            Clue::Call("pencil_marks", ref arguments) if let [Value::Map(entries)] = &arguments[..] => {
                allowed.extend(entries.iter().map(|(cell, digits)| (*cell, unlisted(digits))));
            }
            _ => others.push(clue),
        }
    }
}

/// A set of digits, each as its own bit.
type Digits = u32;

/// The one digit, or else a list of them.
pub fn listed(digits: Digits) -> Value {
    if digits.is_power_of_two() {
        return Value::Int(digits.ilog2().into());
    }
    Value::List((0..=digits.max(1).ilog2()).filter(|d| digits >> d & 1 == 1).map(|d| Value::Int(d.into())).collect())
}

fn unlisted(digits: &Value) -> Digits {
    match digits {
        Value::Int(digit) => 1 << digit,
        Value::List(digits) => digits.iter().map(unlisted).sum(),
        _ => 0,
    }
}
