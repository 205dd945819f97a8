//! What one cell holds so far, and where there is still space in it.

use crate::geometry::{Rect, Size, grown, meets};
use crate::scene::Colour;

/// A cell with more things than this is past helping, and looking for space in it would only be slow.
const MOST_TAKEN: usize = 24;
/// The width and height that a digit needs.
pub const DIGIT: Size = Size::new(38.0, 46.0);

/// Corners, as shares of a cell's width and height, in the order in which they are tried.
pub type Corners = [(f64, f64); 4];
pub const TOP_LEFT_FIRST: Corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)];
pub const TOP_RIGHT_FIRST: Corners = [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)];
pub const BOTTOM_RIGHT_FIRST: Corners = [(1.0, 1.0), (0.0, 1.0), (1.0, 0.0), (0.0, 0.0)];

pub struct CellSpace {
    pub square: Rect,
    /// The colour of its background.
    pub ground: Colour,
    /// The colour behind its digit.
    pub backdrop: Colour,
    /// Whether something is drawn that may cross a small text.
    pub is_busy: bool,
    /// Whether something dark is drawn that may cross its digit.
    pub is_dark: bool,
    /// The size of the largest shape that has space in it, if a pill limits that.
    pub widest_ring: f64,
    /// The digit that the picture shows in it.
    pub digit: Option<String>,
    taken: Vec<Rect>,
}

impl CellSpace {
    pub fn new(square: Rect) -> Self {
        let (ground, backdrop, widest_ring) = (Colour::WHITE, Colour::WHITE, f64::MAX);
        Self { square, ground, backdrop, is_busy: false, is_dark: false, widest_ring, digit: None, taken: Vec::new() }
    }

    pub fn tint(&mut self, colour: Colour) {
        (self.ground, self.backdrop) = (colour.on(self.ground), colour.on(self.backdrop));
    }

    /// Notes that something of this colour passes through.
    pub fn cross(&mut self, colour: Colour) {
        self.is_busy = true;
        self.is_dark |= colour.is_dark();
    }

    /// What a text of this colour needs round it, if it is small and near the cell's edge.
    pub fn halo_at_edge(&self, text: Colour) -> Option<Colour> {
        halo(text, self.ground, self.is_busy)
    }

    pub fn halo_in_middle(&self, text: Colour) -> Option<Colour> {
        halo(text, self.backdrop, self.is_dark)
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        !self.taken.iter().any(|taken| meets(*taken, rect))
    }

    pub fn take(&mut self, rect: Rect) {
        if self.taken.len() < MOST_TAKEN {
            self.taken.push(rect);
        }
    }

    /// Takes space for something of this size: in a corner if one is free, and otherwise anywhere clear of the digit.
    /// Gives the space, and the scale to which the thing must shrink for it.
    pub fn fit(&mut self, size: Size, margin: f64, corners: Corners) -> (Rect, f64) {
        let eighths = || (0..=8).map(|count| f64::from(count) / 8.0);
        let (inner, digit) = (grown(self.square, -margin), Rect::from_center_size(self.square.center(), DIGIT));
        let at = |share: (f64, f64), scale: f64| {
            let slack = inner.size() - size * scale;
            Rect::from_origin_size(inner.origin() + (slack.width * share.0, slack.height * share.1), size * scale)
        };
        let is_free = |rect: &Rect| self.is_free(grown(*rect, 2.0));
        let in_a_corner = |scale| corners.into_iter().map(|share| at(share, scale)).find(is_free);
        let anywhere = |scale| {
            let shares = eighths().flat_map(|y| eighths().map(move |x| (x, y)));
            shares.map(|share| at(share, scale)).find(|rect| !meets(*rect, digit) && is_free(rect))
        };
        let mut scales = [1.0, 0.8, 0.6, 0.45, 0.3].into_iter().filter(|_| self.taken.len() < MOST_TAKEN);
        let found = scales.find_map(|scale| Some((in_a_corner(scale).or_else(|| anywhere(scale))?, scale)));
        let found = found.unwrap_or((at(corners[0], 1.0), 1.0));
        self.take(found.0);
        found
    }
}

/// A light text is taken to be meant for its dark ground.
fn halo(text: Colour, ground: Colour, is_crossed: bool) -> Option<Colour> {
    let halo = if ground.is_dark() { Some(Colour::WHITE) } else { is_crossed.then_some(ground) };
    halo.filter(|_| text.is_dark())
}
