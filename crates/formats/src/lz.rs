//! lz-string's base64 form, in which links hold JSON.
//!
//! Decompression is ours: its output can grow with the square of the input, and `lz-str` has no way to cap it.

use std::ops::Range;

/// How any JSON object starts, once it is compressed.
pub const COMPRESSED_JSON: &str = "N4I";
/// In UTF-16 code units. Real puzzles stay below a tenth of this.
pub const LONGEST_OUTPUT: usize = 4 << 20;
/// How many slashes are tried as the one that a web server collapsed from two.
const SLASH_REPAIRS: usize = 400;
/// No longer link, packed or unpacked, is repaired, since each try unpacks it again.
const LONGEST_REPAIRED: usize = 400_000;

/// Why there is no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    CutShort,
    Damaged,
    TooLarge,
}

/// Without the padding, of which `lz_str` writes too much.
pub fn compress(json: &serde_json::Value) -> String {
    lz_str::compress_to_base64(json.to_string().as_str()).trim_end_matches('=').to_owned()
}

/// What `parse` makes of the text in a payload, even if one of its slashes has been lost.
pub fn unpack<T>(payload: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, Fault> {
    let parsed = |payload: &str, longest| parse(&decompress(payload, longest)?).ok_or(Fault::Damaged);
    parsed(payload, LONGEST_OUTPUT).or_else(|fault| {
        let slashes = payload.match_indices('/').take(if payload.len() > LONGEST_REPAIRED { 0 } else { SLASH_REPAIRS });
        let mut repairs = slashes.map(|(at, _)| format!("{}/{}", &payload[..at], &payload[at..]));
        repairs.find_map(|repaired| parsed(&repaired, LONGEST_REPAIRED).ok()).ok_or(fault)
    })
}

/// Decompresses up to the end mark. The URI form, which has `-` for `/`, is read too.
pub fn decompress(payload: &str, longest: usize) -> Result<String, Fault> {
    let mut bits = payload.bytes().map_while(sextet).flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |number, place| Ok(number | usize::from(bits.next().ok_or(Fault::CutShort)?) << place))
    };
    let mut output: Vec<u16> = Vec::new();
    // Codes 0 to 2 are commands. Each later one is a stretch of the output so far.
    let mut phrases: Vec<Range<usize>> = vec![0..0; 3];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        match number(phrases.len().ilog2() + 1)? {
            code @ (0 | 1) => {
                output.push(number(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&output)),
            code if code < phrases.len() => output.extend_from_within(phrases[code].clone()),
            code => {
                // The phrase that this very step defines: the previous one and its own first unit.
                let previous = previous.clone().filter(|_| code == phrases.len()).ok_or(Fault::Damaged)?;
                output.extend_from_within(previous);
                output.push(output[start]);
            }
        }
        if let Some(previous) = previous.replace(start..output.len()) {
            phrases.push(previous.start..start + 1);
        }
        if output.len() > longest {
            return Err(Fault::TooLarge);
        }
    }
}

fn sextet(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_reference_crate() {
        let mut random = fastrand::Rng::with_seed(1);
        let letters = ['a', 'a', 'a', 'b', '{', 'é', '’', '🐱'];
        for length in 0..300 {
            let text: String = (0..length).map(|_| letters[random.usize(..letters.len())]).collect();
            assert_eq!(decompress(&lz_str::compress_to_base64(text.as_str()), LONGEST_OUTPUT), Ok(text));
        }
    }

    #[test]
    fn notices_a_missing_end() {
        assert_eq!(decompress("N4IgzglgXgpiBcAWAvkA", LONGEST_OUTPUT).as_deref(), Ok(r#"{"size":4}"#));
        assert_eq!(decompress("N4IgzglgXgpiBc", LONGEST_OUTPUT), Err(Fault::CutShort));
    }

    #[test]
    fn caps_the_output() {
        let payload = lz_str::compress_to_base64("a".repeat(1000).as_str());
        assert_eq!(decompress(&payload, 999), Err(Fault::TooLarge));
        assert!(decompress(&payload, 1000).is_ok());
    }
}
