//! What ISS packs into base64url characters: sets of bits, text and automata.

use crate::{ReadError, Result};
use std::collections::BTreeMap;

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn sextets(code: &str) -> Result<Vec<usize>> {
    let sextet = |c| ALPHABET.find(c).ok_or_else(|| ReadError::new(format!("`{c}` cannot be part of its code")));
    code.chars().map(sextet).collect()
}

/// The members of a set with six to a character, the lowest bit first.
pub fn set_bits(code: &str) -> Result<Vec<usize>> {
    let sextets = sextets(code)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

/// Whole bytes, read from the highest bit.
struct Bits {
    sextets: Vec<usize>,
    next: usize,
}

impl Bits {
    fn new(code: &str) -> Result<Bits> {
        Ok(Bits { sextets: sextets(code.trim_end_matches('='))?, next: 0 })
    }

    fn left(&self) -> usize {
        6 * self.sextets.len() / 8 * 8 - self.next
    }

    fn take(&mut self, width: usize) -> Result<usize> {
        if width > self.left() {
            return Err(ReadError::new("its code is truncated"));
        }
        let bits = self.next..self.next + width;
        self.next = bits.end;
        Ok(bits.fold(0, |number, bit| number << 1 | self.sextets[bit / 6] >> (5 - bit % 6) & 1))
    }
}

pub fn text(code: &str) -> Result<String> {
    let mut bits = Bits::new(code)?;
    (0..bits.left() / 8).map(|_| Ok(char::from(bits.take(8)? as u8))).collect()
}

/// A state machine whose symbols count from 0.
#[derive(Default)]
pub struct Automaton {
    pub symbols: usize,
    pub starts: Vec<usize>,
    pub ends: Vec<usize>,
    /// The symbols that lead from one state to another.
    pub moves: BTreeMap<(usize, usize), Vec<usize>>,
}

pub fn automaton(code: &str) -> Result<Automaton> {
    if code.is_empty() {
        return Ok(Automaton::default());
    }
    let mut bits = Bits::new(code)?;
    let packed = match bits.take(2)? {
        format @ (0 | 1) => format == 1,
        format => return Err(ReadError::new(format!("version {format} of the automaton format is not supported"))),
    };
    let (state_width, symbols) = (bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, other_ends) = (bits.take(state_width)?, bits.take(state_width)?);
    let mut ends = members(&mut bits, starts)?;
    ends.extend(starts..starts + other_ends);
    let record_width = if packed { symbols } else { bits.take(4)? };
    let symbol_width = symbols.next_power_of_two().ilog2() as usize;

    let mut moves: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    let mut state = 0;
    while record_width > 0 && bits.left() >= record_width {
        let mut add = |symbol, target| moves.entry((state, target)).or_default().push(symbol);
        if packed {
            for symbol in members(&mut bits, symbols)? {
                add(symbol, bits.take(state_width)?);
            }
        } else {
            for _ in 0..bits.take(record_width)? {
                add(bits.take(symbol_width)?, bits.take(state_width)?);
            }
        }
        state += 1;
    }
    while bits.left() > 0 {
        if bits.take(1)? == 1 {
            return Err(ReadError::new("its code is truncated or damaged"));
        }
    }
    Ok(Automaton { symbols, starts: (0..starts).collect(), ends, moves })
}

/// The members of a mask whose last bit stands for 0, in ascending order.
fn members(bits: &mut Bits, width: usize) -> Result<Vec<usize>> {
    let flags = (0..width).map(|_| bits.take(1)).collect::<Result<Vec<_>>>()?;
    Ok((0..width).filter(|member| flags[width - 1 - member] == 1).collect())
}
