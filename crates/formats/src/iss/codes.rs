//! What ISS packs into base64url characters: sets of bits, text and automata.

use crate::reading::{Result, ensure, fault};
use std::collections::{BTreeMap, BTreeSet};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const MOST_SYMBOLS: usize = 16;
const MOST_STATES: usize = 4096;

fn sextets(code: &str) -> Result<Vec<u8>> {
    let mut values = [None; 128];
    (0..).zip(ALPHABET).for_each(|(value, &byte)| values[usize::from(byte)] = Some(value));
    let sextet =
        |c: char| values.get(c as usize).copied().flatten().ok_or_else(|| fault!("`{c}` cannot be part of its code"));
    code.chars().map(sextet).collect()
}

/// From its bits, the highest first.
fn character<'a>(bits: impl Iterator<Item = &'a bool>) -> char {
    char::from(ALPHABET[bits.fold(0, |number, &bit| 2 * number + usize::from(bit))])
}

/// Whole bytes, from the highest bit.
fn code_of_bytes(mut bits: Vec<bool>) -> String {
    bits.resize(bits.len().next_multiple_of(8).next_multiple_of(6), false);
    bits.chunks(6).map(|six| character(six.iter())).collect()
}

/// The lowest `width` bits of a number, the highest first.
fn bits_of(number: usize, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |place| number >> place & 1 == 1)
}

/// The members of a set with six to a character, the lowest bit first.
pub fn set_bits(code: &str) -> Result<Vec<usize>> {
    let sextets = sextets(code)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

pub fn code_of_set(is_member: &[bool]) -> String {
    String::from_iter(is_member.chunks(6).map(|six| character(six.iter().rev()))).trim_end_matches('A').to_owned()
}

/// Whole bytes, read from the highest bit.
struct Bits {
    sextets: std::vec::IntoIter<u8>,
    /// The lowest `held` bits of `window` come next.
    window: usize,
    held: usize,
    left: usize,
}

impl Bits {
    fn new(code: &str) -> Result<Bits> {
        let sextets = sextets(code.trim_end_matches('='))?;
        Ok(Bits { left: 6 * sextets.len() / 8 * 8, sextets: sextets.into_iter(), window: 0, held: 0 })
    }

    /// At most 16 bits.
    #[inline]
    fn take(&mut self, width: usize) -> Result<usize> {
        self.left = self.left.checked_sub(width).ok_or_else(|| fault!("its code is truncated"))?;
        while self.held < width {
            self.window = self.window << 6 | usize::from(self.sextets.next().unwrap_or(0));
            self.held += 6;
        }
        self.held -= width;
        Ok(self.window >> self.held & ((1 << width) - 1))
    }
}

pub fn text(code: &str) -> Result<String> {
    let mut bits = Bits::new(code)?;
    (0..bits.left / 8).map(|_| Ok(char::from(bits.take(8)? as u8))).collect()
}

pub fn code_of_text(text: &str) -> String {
    code_of_bytes(text.bytes().flat_map(|byte| bits_of(byte.into(), 8)).collect())
}

/// A state machine whose symbols count from 0.
#[derive(Default)]
pub struct Automaton {
    pub symbols: usize,
    pub starts: BTreeSet<i64>,
    pub ends: BTreeSet<i64>,
    /// Each is a state, the next state and the symbol that leads there.
    pub moves: Vec<(i64, i64, usize)>,
}

/// Its moves are sorted.
pub fn automaton(code: &str) -> Result<Automaton> {
    if code.is_empty() {
        return Ok(Automaton::default());
    }
    let mut bits = Bits::new(code)?;
    let format = bits.take(2)?;
    ensure!(format <= 1, "version {format} of the automaton format is not supported");
    let packed = format == 1;
    let (state_width, symbols) = (bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, other_ends) = (bits.take(state_width)?, bits.take(state_width)?);
    let mut ends = BTreeSet::from_iter(starts as i64..(starts + other_ends) as i64);
    for start in (0..starts as i64).rev() {
        ends.extend((bits.take(1)? == 1).then_some(start));
    }
    let record_width = if packed { symbols } else { bits.take(4)? };
    let symbol_width = symbols.next_power_of_two().ilog2() as usize;

    let mut moves = Vec::new();
    let mut state = 0;
    while record_width > 0 && bits.left >= record_width {
        let first = moves.len();
        let mut add = |symbol, target| moves.push((state, target as i64, symbol));
        if packed {
            let present = bits.take(symbols)?;
            for symbol in (0..symbols).filter(|symbol| present >> symbol & 1 == 1) {
                add(symbol, bits.take(state_width)?);
            }
        } else {
            for _ in 0..bits.take(record_width)? {
                add(bits.take(symbol_width)?, bits.take(state_width)?);
            }
        }
        moves[first..].sort_unstable();
        state += 1;
    }
    while bits.left > 0 {
        ensure!(bits.take(1)? == 0, "its code is truncated or damaged");
    }
    Ok(Automaton { symbols, starts: (0..starts as i64).collect(), ends, moves })
}

/// In the plain format, unless it is too large for that.
pub fn code_of_automaton(Automaton { symbols, starts, ends, moves }: &Automaton) -> Option<String> {
    let width_of = |number: usize| usize::BITS - number.leading_zeros();
    let moves = BTreeSet::from_iter(moves.iter().map(|&(from, to, symbol)| (from, symbol, to)));
    let others = BTreeSet::from_iter(moves.iter().flat_map(|&(from, _, to)| [from, to]));
    let (other_ends, rest): (Vec<i64>, Vec<i64>) = others.difference(starts).partition(|state| ends.contains(state));
    let states: Vec<i64> = starts.iter().chain(&other_ends).chain(&rest).copied().collect();
    let numbers: BTreeMap<i64, usize> = states.iter().copied().zip(0..).collect();
    let moves_from = |state: i64| moves.range((state, 0, i64::MIN)..=(state, usize::MAX, i64::MAX));
    let count_width = width_of(states.iter().map(|&state| moves_from(state).count()).max().unwrap_or(0));
    if *symbols > MOST_SYMBOLS || states.len() > MOST_STATES || count_width > 15 {
        return None;
    }
    // Each field is a number and its width.
    let state_width = width_of(states.len()).max(1);
    let mut fields = vec![(0, 2), (state_width as usize - 1, 4), (symbols - 1, 4)];
    fields.extend([(starts.len(), state_width), (other_ends.len(), state_width)]);
    fields.extend(starts.iter().rev().map(|start| (ends.contains(start).into(), 1)));
    fields.push((count_width as usize, 4));
    for &state in &states {
        fields.push((moves_from(state).count(), count_width));
        for (_, symbol, to) in moves_from(state) {
            fields.extend([(*symbol, width_of(symbols - 1)), (numbers[to], state_width)]);
        }
    }
    Some(code_of_bytes(fields.into_iter().flat_map(|(number, width)| bits_of(number, width)).collect()))
}
