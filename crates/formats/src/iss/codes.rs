//! What ISS packs into base64url characters: sets of bits, text and automata.

use crate::{ReadError, Result};

fn sextets(code: &str) -> Result<Vec<u8>> {
    let sextet = |byte: u8| match byte {
        b'A'..=b'Z' => byte - b'A',
        b'a'..=b'z' => byte - b'a' + 26,
        b'0'..=b'9' => byte - b'0' + 52,
        b'-' => 62,
        b'_' => 63,
        _ => 64,
    };
    let sextets: Vec<u8> = code.bytes().map(sextet).collect();
    match sextets.iter().position(|&sextet| sextet == 64).and_then(|at| code[at..].chars().next()) {
        Some(c) => Err(ReadError::new(format!("`{c}` cannot be part of its code"))),
        None => Ok(sextets),
    }
}

/// The members of a set with six to a character, the lowest bit first.
pub fn set_bits(code: &str) -> Result<Vec<usize>> {
    let sextets = sextets(code)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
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
        self.left = self.left.checked_sub(width).ok_or_else(|| ReadError::new("its code is truncated"))?;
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

/// A state machine whose symbols count from 0.
#[derive(Default)]
pub struct Automaton {
    pub symbols: usize,
    pub starts: Vec<usize>,
    pub ends: Vec<usize>,
    /// Each is a state, the next state and the symbol that leads there. They are sorted.
    pub moves: Vec<[u32; 3]>,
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

    let mut moves = Vec::new();
    let mut state = 0;
    while record_width > 0 && bits.left >= record_width {
        let first = moves.len();
        let mut add = |symbol, target| moves.push([state, target as u32, symbol as u32]);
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
