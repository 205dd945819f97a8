//! Colours.

use serde::Serialize;
use std::fmt;

/// Red, green, blue and opacity. Only parsed colours reach an output, so none can carry markup. It displays as
/// `#rrggbb`, or `#rrggbbaa` if it is not opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// Ink.
    pub const BLACK: Self = Self::rgb(0x000000);
    /// Paper.
    pub const WHITE: Self = Self::rgb(0xffffff);
    /// What paints nothing.
    pub(crate) const NONE: Self = Self([0; 4]);

    pub(crate) const fn rgb(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// A CSS colour.
    pub fn parse(text: &str) -> Option<Self> {
        let svgtypes::Color { red, green, blue, alpha } = text.parse().ok()?;
        Some(Self([red, green, blue, alpha]))
    }

    pub(crate) fn opaque(self) -> Self {
        self.with_alpha(u8::MAX)
    }

    pub(crate) const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    /// The same colour with this share of its opacity.
    pub fn faded(self, share: f64) -> Self {
        self.with_alpha((f64::from(self.0[3]) * share.min(1.0)).round() as u8)
    }

    /// From 0 to 1.
    pub fn opacity(self) -> f64 {
        f64::from(self.0[3]) / 255.0
    }

    /// Itself, unless it paints nothing.
    pub fn visible(self) -> Option<Self> {
        (self.0[3] > 0).then_some(self)
    }

    /// How it looks on an opaque ground.
    pub(crate) fn on(self, ground: Self) -> Self {
        let mix = |i: usize| f64::from(self.0[i]) * self.opacity() + f64::from(ground.0[i]) * (1.0 - self.opacity());
        Self([0, 1, 2, 3].map(|i| mix(i).round() as u8)).opaque()
    }

    /// Whether black text is hard to read on it, in colour or in greyscale.
    pub(crate) fn is_dark(self) -> bool {
        let [red, green, blue, _] = self.on(Self::WHITE).0.map(f64::from);
        0.299 * red + 0.587 * green + 0.114 * blue < 165.0
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0[..] };
        f.write_str("#")?;
        shown.iter().try_for_each(|part| write!(f, "{part:02x}"))
    }
}
