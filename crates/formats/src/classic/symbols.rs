//! The ways in which people separate the cells on a line, and what they write in them.

/// Vertical rules, which hold no cell.
const BARS: &str = "|¦!│┃║┆┊╎[]";
const BLANKS: &str = ".-_*?·•–xX";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// An empty cell, and how it was written.
    Blank(char),
    Number(i64),
    /// In upper case.
    Letter(char),
}

impl Symbol {
    /// A long list spends much of its time here, so the usual characters go first.
    #[inline]
    pub fn of(character: char) -> Option<Symbol> {
        match character {
            '0'..='9' => Some(Symbol::Number(character as i64 - '0' as i64)),
            '.' => Some(Symbol::Blank('.')),
            _ => Self::of_unusual(character),
        }
    }

    fn of_unusual(character: char) -> Option<Symbol> {
        match character {
            '０'..='９' => Some(Symbol::Number(character as i64 - '０' as i64)),
            _ if character.is_ascii_alphabetic() => Some(Symbol::Letter(character.to_ascii_uppercase())),
            _ if character == ' ' || BLANKS.contains(character) => Some(Symbol::Blank(character)),
            _ => None,
        }
    }

    fn of_field(field: &str, of: impl Fn(char) -> Option<Symbol>) -> Option<Symbol> {
        let field = field.trim().trim_matches(['"', '\'']).trim();
        let mut characters = field.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(Symbol::Blank(' ')),
            (Some(only), None) => of(only),
            _ if field.chars().all(|c| "._-".contains(c)) && field.len() == 2 => {
                field.chars().next().map(Symbol::Blank)
            }
            // A spreadsheet may write 5 as 5.0.
            _ => {
                let number = field.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && number.abs() < 100.0);
                let is_run_of_cells =
                    field.starts_with('.') || field.ends_with('.') || (field.len() > 2 && field.starts_with("00"));
                number.filter(|_| !is_run_of_cells).map(|number| Symbol::Number(number as i64))
            }
        }
    }

    /// Whether it is a letter other than the X that some write for an empty cell.
    pub fn is_letter(self) -> bool {
        matches!(self, Symbol::Letter(letter) if letter != 'X')
    }
}

/// How the cells on a line are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// One character each; spaces and bars mean nothing.
    Characters,
    /// Spaces or bars between them.
    Words,
    /// This character between them, so that an empty field is an empty cell.
    Fields(char),
}

impl Style {
    pub const ALL: [Style; 6] = [
        Style::Fields(','),
        Style::Fields(';'),
        Style::Fields('\t'),
        Style::Characters,
        Style::Words,
        Style::Fields('|'),
    ];

    /// The cells on a line, if it holds nothing else.
    pub fn cells(self, line: &str) -> Option<Vec<Symbol>> {
        self.cells_by(line, Symbol::of)
    }

    /// The same, given what a single character stands for.
    pub fn cells_by(self, line: &str, of: impl Fn(char) -> Option<Symbol> + Copy) -> Option<Vec<Symbol>> {
        let of_field = |field| Symbol::of_field(field, of);
        let is_gap = |c: char| c.is_whitespace() || is_bar(c);
        match self {
            Style::Characters => {
                let line = line.trim().trim_matches('"');
                line.chars().filter(|&c| !is_gap(c) && c != '/').map(of).collect()
            }
            Style::Words => line.split(is_gap).filter(|word| !word.is_empty()).map(of_field).collect(),
            Style::Fields('|') => {
                let inner = line.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?;
                inner.split(is_bar).filter(|field| !field.is_empty()).map(of_field).collect()
            }
            Style::Fields(separator) if line.contains(separator) => {
                // A row may be written as a program's list: `[5, 3, 0],`.
                let listed = line.trim().trim_end_matches(',').strip_suffix(']').map(|row| row.replace(['[', ']'], ""));
                listed.as_deref().unwrap_or(line).split(separator).map(|field| Symbol::of_field(field, of)).collect()
            }
            Style::Fields(_) => None,
        }
    }
}

pub fn is_bar(character: char) -> bool {
    BARS.contains(character)
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') || line.trim_start().starts_with("//")
}

/// Whether a line could be a horizontal rule. Dashes alone could also be a row of empty cells.
pub fn is_border(line: &str) -> bool {
    let is_stroke = |c: char| "-=_+—–".contains(c) || (('\u{2500}'..='\u{257f}').contains(&c) && !is_bar(c));
    line.contains(is_stroke)
        && line.chars().all(|c| is_stroke(c) || is_bar(c) || c.is_whitespace() || ".:'*".contains(c))
}

/// The digit in each cell of a grid whose longer side is `side`.
///
/// Letters alone count from A = 1, and beside numerals from A = 10. A 0 is an empty cell unless it is a digit.
pub fn digits(symbols: &[Symbol], side: usize, lowest: i64) -> Vec<Option<i64>> {
    let has_numerals = symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(1..)));
    let digit = |symbol: &Symbol| match *symbol {
        Symbol::Blank(_) => None,
        Symbol::Letter('X') if side < 24 || has_numerals => None,
        Symbol::Number(0) if lowest > 0 => None,
        Symbol::Number(number) => Some(number),
        Symbol::Letter(letter) => Some(letter as i64 - 'A' as i64 + if has_numerals { 10 } else { 1 }),
    };
    symbols.iter().map(digit).collect()
}
