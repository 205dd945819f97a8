//! From a file's bytes to its text: UTF-8, or UTF-16 if a byte-order mark says so.

use crate::reading::{Result, fault};
use encoding_rs::{DecoderResult, UTF_8};

/// The text of a whole file, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut text = String::new();
    Decoder::default().push(bytes, true, &mut text).map(|()| text)
}

/// Decodes a file piece by piece.
pub struct Decoder {
    inner: encoding_rs::Decoder,
    /// The line that the text has reached.
    line: u32,
    last_byte: u8,
}

impl Default for Decoder {
    fn default() -> Self {
        Decoder { inner: UTF_8.new_decoder(), line: 1, last_byte: 0 }
    }
}

impl Decoder {
    /// Appends what these further bytes say, up to any fault. Nothing may be pushed after a fault or the last piece.
    pub fn push(&mut self, bytes: &[u8], is_last: bool, text: &mut String) -> Result<()> {
        let start = text.len();
        text.reserve(self.inner.max_utf8_buffer_length_without_replacement(bytes.len()).unwrap_or(0));
        let (result, _) = self.inner.decode_to_string_without_replacement(bytes, text, is_last);
        // No text holds a zero.
        let zero = text[start..].find('\0').inspect(|at| text.truncate(start + at));
        for byte in text[start..].bytes() {
            let ends_line = byte == b'\r' || (byte == b'\n' && self.last_byte != b'\r');
            (self.line, self.last_byte) = (self.line.saturating_add(ends_line.into()), byte);
        }
        if result == DecoderResult::InputEmpty && zero.is_none() {
            return Ok(());
        }
        Err(fault!("line {} is not UTF-8 text: save as UTF-8", self.line).at((self.line, 1)))
    }
}
