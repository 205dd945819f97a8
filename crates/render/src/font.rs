//! The one font of all pictures. It has no kerning, so a text is as wide as its characters, here and in a browser.

use crate::geometry::{Point, Vec2};
use crate::path::Path;
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// Ninefold Sans, as a TrueType file.
pub(crate) static FILE: &[u8] = include_bytes!("../font/NinefoldSans.ttf");

/// The height of a digit or a capital, as a share of the size.
pub(crate) const CAPITAL: f64 = 0.727;

pub(crate) static FACE: LazyLock<Face> = LazyLock::new(|| Face::parse(FILE, 0).expect("the built-in font is sound"));

/// The character that is drawn for this one. Setters use mathematical letters for bold and italic type.
pub(crate) fn plain(character: char) -> char {
    const LETTERS: &[u8; 52] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    match character {
        '\u{1d400}'..='\u{1d6a3}' => LETTERS[(character as usize - 0x1d400) % LETTERS.len()].into(),
        '\u{1d7ce}'..='\u{1d7ff}' => b"0123456789"[(character as usize - 0x1d7ce) % 10].into(),
        '✅' => '✔',
        '❌' => '✘',
        '⭐' => '★',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The glyph for a character: a box if the font lacks it, and none if it is not meant to be seen.
pub(crate) fn glyph(character: char) -> Option<GlyphId> {
    let is_invisible =
        matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    let character = plain(character);
    (!is_invisible && !character.is_control()).then(|| FACE.glyph_index(character).unwrap_or_default())
}

/// The characters of a text that are drawn as boxes, in order and without repeats.
pub(crate) fn missing(text: &str) -> Vec<char> {
    let mut seen = std::collections::HashSet::new();
    text.chars().filter(|&character| glyph(character) == Some(GlyphId(0)) && seen.insert(character)).collect()
}

/// As a share of the size.
pub(crate) fn advance(glyph: GlyphId) -> f64 {
    f64::from(FACE.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(FACE.units_per_em())
}

pub(crate) fn width(text: &str, size: f64) -> f64 {
    text.chars().filter_map(glyph).map(advance).sum::<f64>() * size
}

/// The text broken into lines no wider than `room`: at line ends, at spaces, and within a word that is too long alone.
pub(crate) fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let (mut line, mut used) = (String::new(), 0.0);
        for word in paragraph.split([' ', '\t']).filter(|word| !word.is_empty()) {
            let space = (!line.is_empty() && used + width(" ", size) + width(word, size) <= room).then_some(' ');
            for (i, character) in space.into_iter().chain(word.chars()).enumerate() {
                let wide = glyph(character).map_or(0.0, advance) * size;
                if !line.is_empty() && space.is_none() && (i == 0 || used + wide > room) {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(character);
                used += wide;
            }
        }
        lines.push(line);
    }
    lines
}

/// The text's outline, starting at the origin, which is level with the middle of a digit.
pub(crate) fn outline(text: &str, size: f64) -> Path {
    let scale = size / f64::from(FACE.units_per_em());
    let mut pen = Pen { path: Path::default(), origin: Point::new(0.0, size * CAPITAL / 2.0), scale };
    for glyph in text.chars().filter_map(glyph) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.origin.x += advance(glyph) * size;
    }
    pen.path
}

struct Pen {
    path: Path,
    origin: Point,
    scale: f64,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        self.origin + Vec2::new(x.into(), (-y).into()) * self.scale
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.0.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.0.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quadratic(self.point(x1, y1), self.point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.0.curve_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.0.close_path();
    }
}
