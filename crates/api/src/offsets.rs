//! Between bytes, which Rust counts, and the UTF-16 units that JavaScript counts.

/// The lines and the wide characters of a text.
pub(crate) struct Offsets {
    line_starts: Vec<usize>,
    /// The end of each character that is not ASCII, in bytes and in units.
    wide: Vec<(usize, usize)>,
}

impl Offsets {
    pub fn new(text: &str) -> Self {
        let (mut line_starts, mut wide, mut units) = (vec![0], Vec::new(), 0);
        for (start, c) in text.char_indices() {
            let end = start + c.len_utf8();
            units += c.len_utf16();
            if !c.is_ascii() {
                wide.push((end, units));
            } else if c == '\n' || c == '\r' && !text[end..].starts_with('\n') {
                line_starts.push(end);
            }
        }
        Self { line_starts, wide }
    }

    pub fn units(&self, byte: usize) -> usize {
        let before = &self.wide[..self.wide.partition_point(|wide| wide.0 <= byte)];
        before.last().map_or(byte, |&(bytes, units)| units + (byte - bytes))
    }

    pub fn byte(&self, unit: usize) -> usize {
        let before = &self.wide[..self.wide.partition_point(|wide| wide.1 <= unit)];
        before.last().map_or(unit, |&(bytes, units)| bytes.saturating_add(unit - units))
    }

    /// The line of a byte, from 1.
    pub fn line(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= byte) as u32
    }

    /// The first byte of a line.
    pub fn line_start(&self, line: u32) -> usize {
        self.line_starts.get((line as usize).saturating_sub(1)).copied().unwrap_or(0)
    }
}
