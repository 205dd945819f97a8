//! From a file's bytes to its text.

use crate::{ReadError, Result};

/// What Windows-1252 puts at 0x80 to 0x9F. Everywhere else it agrees with Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}', '‘', '’',
    '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => eight_bit(rest),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(ReadError::new("this file is in UTF-32").hint("save it again as UTF-8"));
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => {
            return Err(ReadError::new("this is a rich text (RTF) file").hint("save it again as plain text"));
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=127, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=127, 0, _, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => eight_bit(bytes),
    };
    if text.contains('\0') {
        return Err(ReadError::new("this is not a text file")
            .hint("pictures and workbooks cannot be read: save the puzzle as plain text or CSV"));
    }
    Ok(text)
}

fn eight_bit(bytes: &[u8]) -> String {
    let legacy = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(legacy).collect(), str::to_owned)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| {
        ReadError::new("this file starts as UTF-16 text, but is damaged or cut short").hint("save it again as UTF-8")
    })
}
