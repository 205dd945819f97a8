//! A line of text, coloured or not.

#[derive(Clone, Copy)]
pub enum Ink {
    Plain,
    Faint,
    Route,
    Shade,
    OnShade,
    Marked,
}

pub struct Line {
    pub text: String,
    colour: bool,
}

impl Line {
    pub fn new(colour: bool) -> Self {
        Self { text: String::new(), colour }
    }

    pub fn push(&mut self, text: &str, ink: Ink) {
        let code = match ink {
            Ink::Plain => "",
            Ink::Faint => "2",
            Ink::Route => "1;38;5;208",
            Ink::Shade => "38;5;25;48;5;25",
            Ink::OnShade => "1;38;5;231;48;5;25",
            Ink::Marked => "1;38;5;231;48;5;160",
        };
        if self.colour && !code.is_empty() && !text.trim().is_empty() {
            self.text.extend(["\x1b[", code, "m", text, "\x1b[0m"]);
        } else {
            self.text.push_str(text);
        }
    }

    pub fn repeat(&mut self, glyph: &str, times: usize, ink: Ink) {
        self.push(&glyph.repeat(times), ink);
    }
}
