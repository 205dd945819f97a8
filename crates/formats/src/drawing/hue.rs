//! Colours as a rules text names them.

use ninefold_render::scene::Colour;

/// Every word that [`Hue::names`] gives.
pub const HUES: [&str; 15] = [
    "white", "black", "grey", "red", "pink", "orange", "peach", "brown", "yellow", "gold", "green", "teal", "blue",
    "purple", "lavender",
];

pub trait Hue: Copy {
    /// What people may call it when they see it on white paper, the likeliest first.
    fn names(self) -> &'static [&'static str];

    /// What it is most likely called.
    fn name(self) -> &'static str {
        self.names()[0]
    }

    fn is(self, name: &str) -> bool {
        self.name() == name
    }

    /// Whether it is grey or black.
    fn is_neutral(self) -> bool {
        ["grey", "black"].contains(&self.name())
    }
}

/// What paints nothing has no name.
impl Hue for Option<Colour> {
    fn names(self) -> &'static [&'static str] {
        self.map_or(&[""], Hue::names)
    }
}

impl Hue for Colour {
    fn names(self) -> &'static [&'static str] {
        let opacity = self.opacity();
        let [red, green, blue] = [0, 1, 2].map(|channel| f64::from(self.0[channel]) / 255.0 * opacity + 1.0 - opacity);
        let (high, low) = (red.max(green).max(blue), red.min(green).min(blue));
        let (chroma, light) = (high - low, (high + low) / 2.0);
        if chroma < 0.05 || (chroma < 0.12 && light < 0.8) {
            return match light {
                0.975.. => &["white"],
                0.5.. => &["grey"],
                0.22.. => &["grey", "black"],
                _ => &["black", "grey"],
            };
        }
        let sixths = match high {
            _ if high == red => (green - blue) / chroma,
            _ if high == green => (blue - red) / chroma + 2.0,
            _ => (red - green) / chroma + 4.0,
        };
        match (sixths * 60.0).rem_euclid(360.0) {
            12.0..44.0 if light < 0.4 || chroma < 0.3 && light < 0.7 => &["brown", "orange", "gold"],
            12.0..44.0 if light > 0.75 => &["peach", "orange", "brown", "gold", "yellow", "pink"],
            12.0..44.0 => &["orange", "peach", "gold", "brown", "red", "yellow"],
            44.0..70.0 => &["yellow", "gold", "orange", "brown"],
            70.0..160.0 => &["green", "teal"],
            160.0..187.0 => &["teal", "blue", "green"],
            187.0..250.0 => &["blue", "teal", "lavender", "purple"],
            250.0..284.0 if light > 0.7 => &["lavender", "purple", "pink"],
            250.0..294.0 => &["purple", "pink", "lavender"],
            294.0..345.0 => &["pink", "purple", "red"],
            _ => &["red", "pink", "orange", "peach", "brown"],
        }
    }
}
