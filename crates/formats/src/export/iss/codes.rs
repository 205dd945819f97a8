//! What ISS packs into base64url characters: tables of pairs, text and automata.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const MOST_SYMBOLS: usize = 16;
const MOST_STATES: usize = 4096;

/// Six bits to a character, the lowest first.
pub fn pair_key(digits: RangeInclusive<i64>, is_allowed: impl Fn(i64, i64) -> bool) -> String {
    let pairs = digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
    let bits: Vec<bool> = pairs.map(|(a, b)| is_allowed(a, b)).collect();
    let key: String = bits.chunks(6).map(|six| character(six.iter().rev())).collect();
    key.trim_end_matches('A').to_owned()
}

/// From its bits, the highest first.
fn character<'a>(bits: impl Iterator<Item = &'a bool>) -> char {
    char::from(ALPHABET[bits.fold(0, |number, &bit| 2 * number + usize::from(bit))])
}

#[derive(Default)]
struct Bits(Vec<bool>);

impl Bits {
    fn put(&mut self, number: usize, width: u32) {
        self.0.extend((0..width).rev().map(|place| number >> place & 1 == 1));
    }

    /// As whole bytes.
    fn code(mut self) -> String {
        self.0.resize(self.0.len().next_multiple_of(8).next_multiple_of(6), false);
        self.0.chunks(6).map(|six| character(six.iter())).collect()
    }
}

pub fn text(text: &str) -> String {
    let mut bits = Bits::default();
    text.bytes().for_each(|byte| bits.put(byte.into(), 8));
    bits.code()
}

/// A state machine. A move is a state, a symbol counted from 0, and the next state.
pub struct Automaton {
    pub starts: BTreeSet<i64>,
    pub ends: BTreeSet<i64>,
    pub moves: BTreeSet<(i64, usize, i64)>,
    pub symbols: usize,
}

fn width_of(number: usize) -> u32 {
    usize::BITS - number.leading_zeros()
}

impl Automaton {
    /// Its code in the plain format, unless it is too large for that.
    pub fn code(&self) -> Option<String> {
        let moved = self.moves.iter().flat_map(|&(from, _, to)| [from, to]);
        let others: BTreeSet<i64> = moved.filter(|state| !self.starts.contains(state)).collect();
        let (ends, rest): (Vec<i64>, Vec<i64>) = others.into_iter().partition(|state| self.ends.contains(state));
        let states: Vec<i64> = self.starts.iter().chain(&ends).chain(&rest).copied().collect();
        let numbers: BTreeMap<i64, usize> = states.iter().copied().zip(0..).collect();
        let moves_from = |state: i64| self.moves.range((state, 0, i64::MIN)..=(state, usize::MAX, i64::MAX));
        let count_width = width_of(states.iter().map(|&state| moves_from(state).count()).max().unwrap_or(0));
        if self.symbols > MOST_SYMBOLS || states.len() > MOST_STATES || count_width > 15 {
            return None;
        }
        let (mut bits, state_width) = (Bits::default(), width_of(states.len()).max(1));
        bits.put(0, 2);
        bits.put(state_width as usize - 1, 4);
        bits.put(self.symbols - 1, 4);
        bits.put(self.starts.len(), state_width);
        bits.put(ends.len(), state_width);
        bits.0.extend(self.starts.iter().rev().map(|start| self.ends.contains(start)));
        bits.put(count_width as usize, 4);
        for &state in &states {
            bits.put(moves_from(state).count(), count_width);
            for (_, symbol, to) in moves_from(state) {
                bits.put(*symbol, width_of(self.symbols - 1));
                bits.put(numbers[to], state_width);
            }
        }
        Some(bits.code())
    }
}
