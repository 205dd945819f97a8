//! What one cell holds so far, and where there is still space in it.

use crate::path::{Point, Rect};
use crate::scene::Colour;

/// A cell with more things than this is past helping, and looking for space in it would only be slow.
const MOST_TAKEN: usize = 24;
/// The width and height that a digit needs.
pub const DIGIT: Point = Point(38.0, 46.0);

/// Corners, as shares of a cell's width and height, in the order in which they are tried.
pub type Corners = [Point; 4];
pub const TOP_LEFT_FIRST: Corners = [Point(0.0, 0.0), Point(1.0, 0.0), Point(0.0, 1.0), Point(1.0, 1.0)];
pub const TOP_RIGHT_FIRST: Corners = [Point(1.0, 0.0), Point(1.0, 1.0), Point(0.0, 1.0), Point(0.0, 0.0)];
pub const BOTTOM_RIGHT_FIRST: Corners = [Point(1.0, 1.0), Point(0.0, 1.0), Point(1.0, 0.0), Point(0.0, 0.0)];

pub struct Room {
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

impl Room {
    pub fn new(square: Rect) -> Self {
        let (ground, backdrop) = (Colour::WHITE, Colour::WHITE);
        Self {
            square,
            ground,
            backdrop,
            is_busy: false,
            is_dark: false,
            widest_ring: f64::MAX,
            digit: None,
            taken: Vec::new(),
        }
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
        !self.taken.iter().any(|taken| taken.meets(rect))
    }

    pub fn take(&mut self, rect: Rect) {
        if self.taken.len() < MOST_TAKEN {
            self.taken.push(rect);
        }
    }

    /// Takes space for something of this size: in a corner if one is free, and otherwise anywhere clear of the digit.
    /// Gives the space, and the scale to which the thing must shrink for it.
    pub fn fit(&mut self, size: Point, margin: f64, corners: Corners) -> (Rect, f64) {
        const STEPS: u32 = 8;
        let (inner, digit) = (self.square.grown(-margin), Rect::around(self.square.centre(), DIGIT.0, DIGIT.1));
        let at = |share: Point, scale: f64| {
            let slack = inner.size() - size * scale;
            let corner = inner.0 + Point(slack.0 * share.0, slack.1 * share.1);
            Rect(corner, corner + size * scale)
        };
        let is_free = |rect: &Rect| self.is_free(rect.grown(2.0));
        let in_a_corner = |scale| corners.into_iter().map(|share| at(share, scale)).find(is_free);
        let anywhere = |scale| {
            let shares = (0..=STEPS)
                .flat_map(|y| (0..=STEPS).map(move |x| Point(x.into(), y.into()) * (1.0 / f64::from(STEPS))));
            shares.map(|share| at(share, scale)).find(|rect| !rect.meets(digit) && is_free(rect))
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
