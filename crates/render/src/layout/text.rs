//! Texts that fit their space.

use super::style::Ink;
use crate::font::{self, CAPITAL};
use crate::geometry::{Point, Size, rounded, turned};
use crate::scene::Figure;

const LEADING: f64 = 1.08;
/// A text shrinks no further to fit, and overflows instead.
const SMALLEST: f64 = 9.0;

/// Lines of text.
pub struct Block {
    pub lines: Vec<String>,
    pub size: f64,
}

impl Block {
    /// Broken only at its own line ends.
    pub fn line(text: &str, size: f64) -> Self {
        Self { lines: text.lines().map(str::to_owned).collect(), size }
    }

    /// Broken at spaces, and made smaller, until it fits.
    pub fn fitted(text: &str, mut size: f64, (width, height): (f64, f64)) -> Self {
        let longest_word = text.split_whitespace().map(|word| font::width(word, 1.0)).fold(0.0, f64::max);
        size = size.min((width / longest_word - 0.01).max(SMALLEST));
        loop {
            let block = Self { lines: font::wrapped(text, size, width), size };
            if block.extent().height <= height || size <= SMALLEST {
                return block;
            }
            size = (size * 0.92).max(SMALLEST);
        }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { size: self.size * factor, ..self }
    }

    /// Its width, and its height from the top of a digit to the last baseline.
    pub fn extent(&self) -> Size {
        let width = self.lines.iter().map(|line| font::width(line, self.size)).fold(0.0, f64::max);
        Size::new(width, self.size * (CAPITAL + LEADING * self.lines.len().saturating_sub(1) as f64))
    }

    /// Its lines, with their middle at the height of `at`.
    pub fn figures(&self, at: Point, Ink { fill, halo, anchor, angle }: Ink) -> Vec<Figure> {
        let middle = (self.lines.len() as f64 - 1.0) / 2.0;
        let figure = |(i, line): (usize, &String)| {
            let Point { x, y } = at + turned((0.0, (i as f64 - middle) * LEADING * self.size), angle);
            let [x, y, size] = [x, y, self.size].map(rounded);
            Figure::Text { text: line.clone(), x, y, size, anchor, angle, fill, halo }
        };
        let is_seen = |line: &str| !line.trim().is_empty() && self.size > 0.0 && fill.visible().is_some();
        self.lines.iter().enumerate().filter(|(_, line)| is_seen(line)).map(figure).collect()
    }
}
