//! Colours as drawings give them, and as a rules text names them.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 4]);

#[rustfmt::skip]
const NAMED: [(&str, u32); 20] = [
    ("black", 0x000000), ("white", 0xffffff), ("gray", 0x808080), ("grey", 0x808080), ("silver", 0xc0c0c0),
    ("lightgray", 0xd3d3d3), ("lightgrey", 0xd3d3d3), ("red", 0xff0000), ("orange", 0xffa500), ("gold", 0xffd700),
    ("yellow", 0xffff00), ("green", 0x008000), ("lime", 0x00ff00), ("teal", 0x008080), ("cyan", 0x00ffff),
    ("blue", 0x0000ff), ("purple", 0x800080), ("magenta", 0xff00ff), ("pink", 0xffc0cb), ("brown", 0xa52a2a),
];

/// Every word that [`Colour::names`] gives.
pub const NAMES: [&str; 15] = [
    "white", "black", "grey", "red", "pink", "orange", "peach", "brown", "yellow", "gold", "green", "teal", "blue",
    "purple", "lavender",
];

impl Colour {
    pub const BLACK: Colour = Colour([0, 0, 0, 255]);
    pub const WHITE: Colour = Colour([255; 4]);

    /// Reads a CSS colour. What paints nothing, or is no colour, is `None`.
    pub fn parse(text: &str) -> Option<Colour> {
        let text = text.trim().to_ascii_lowercase();
        let mut channels: Vec<u8> = if let Some(hex) = text.strip_prefix('#') {
            let digits: Vec<u8> =
                hex.chars().map(|c| c.to_digit(16).map(|digit| digit as u8)).collect::<Option<_>>()?;
            match digits.len() {
                3 | 4 => digits.iter().map(|digit| digit * 17).collect(),
                6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
                _ => return None,
            }
        } else if let Some(list) = text.strip_prefix("rgba(").or(text.strip_prefix("rgb(")) {
            let numbers = list.split([',', ' ', '/', ')']).filter(|number| !number.is_empty()).enumerate();
            let channel = |(place, number): (usize, &str)| {
                number
                    .parse::<f64>()
                    .ok()
                    .map(|number| (if place == 3 { number * 255.0 } else { number }).round() as u8)
            };
            numbers.map(channel).collect::<Option<_>>()?
        } else {
            NAMED.iter().find(|(name, _)| *name == text)?.1.to_be_bytes()[1..].to_vec()
        };
        if channels.len() == 3 {
            channels.push(255);
        }
        Some(Colour(channels.try_into().ok()?)).filter(|colour| colour.0[3] > 0)
    }

    /// The same colour with this share of its opacity.
    pub fn faded(self, share: f64) -> Colour {
        let [red, green, blue, alpha] = self.0;
        Colour([red, green, blue, (f64::from(alpha) * share.min(1.0)).round() as u8])
    }

    pub fn css(self) -> String {
        let shown = if self.0[3] == 255 { &self.0[..3] } else { &self.0[..] };
        shown.iter().fold("#".to_owned(), |text, channel| format!("{text}{channel:02x}"))
    }

    /// Whether it is grey or black.
    pub fn is_neutral(self) -> bool {
        ["grey", "black"].contains(&self.name())
    }

    /// What it is most likely called.
    pub fn name(self) -> &'static str {
        self.names()[0]
    }

    /// What people may call it when they see it on white paper, the likeliest first.
    pub fn names(self) -> &'static [&'static str] {
        let opacity = f64::from(self.0[3]) / 255.0;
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
