//! The words and signs of the language.

/// Only the words here are reserved. The parser knows the others by where they stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Kind {
    Name, Number, Cell,
    /// An edge or a corner, such as `r2.5c3`.
    Between,
    /// A text without holes, with its quotation marks.
    Text,
    /// The pieces of a text around its holes: `"…{`, `}…{` and `}…"`.
    TextStart, TextMiddle, TextEnd,
    If, Then, Else, For, In, Not, And, Or, Implies, True, False, None, Let, Require,
    OpenRound, CloseRound, OpenSquare, CloseSquare, OpenCurly, CloseCurly,
    Comma, Colon, Dot, Range, Assign, Question,
    Plus, Minus, Times, Over, Divide, Remainder, Power,
    Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual,
    /// The `x` of `9x9`.
    By,
    /// Something that is no part of the language.
    Stray,
    End,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
    pub starts_line: bool,
    /// Whether a bracket is open before it.
    pub nested: bool,
}

/// What kind of word this is.
pub fn word(text: &str) -> Kind {
    match text {
        _ if cell_parts(text).is_some() => Kind::Cell,
        "if" => Kind::If,
        "then" => Kind::Then,
        "else" => Kind::Else,
        "for" => Kind::For,
        "in" => Kind::In,
        "not" => Kind::Not,
        "and" => Kind::And,
        "or" => Kind::Or,
        "implies" => Kind::Implies,
        "true" => Kind::True,
        "false" => Kind::False,
        "none" => Kind::None,
        "let" => Kind::Let,
        "require" => Kind::Require,
        _ => Kind::Name,
    }
}

/// The row and column in a cell's name. One too large for any grid may be changed for another such.
#[inline]
pub fn cell_parts(text: &str) -> Option<(i64, i64)> {
    if let [b'r', row @ b'0'..=b'9', b'c', column @ b'0'..=b'9'] = *text.as_bytes() {
        return Some(((row - b'0').into(), (column - b'0').into()));
    }
    fn number(bytes: &[u8], letter: u8) -> Option<(i64, &[u8])> {
        let (_, bytes) = bytes.split_first().filter(|(first, _)| first.eq_ignore_ascii_case(&letter))?;
        let (digits, rest) = bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let value = digits.iter().fold(0_i64, |n, digit| n.saturating_mul(10).saturating_add((digit - b'0').into()));
        (!digits.is_empty()).then_some((value, rest))
    }
    let (row, rest) = number(text.as_bytes(), b'r')?;
    let (column, rest) = number(rest, b'c')?;
    rest.is_empty().then_some((row, column))
}

/// Twice the row and column of the edge or corner whose name starts the text, and the length of that name.
pub fn between_parts(text: &str) -> Option<((i64, i64), usize)> {
    fn halves(text: &str, letter: char) -> Option<(i64, &str)> {
        let text = text.strip_prefix([letter, letter.to_ascii_uppercase()])?;
        let (figures, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let whole = 2 * i64::from(figures.parse::<u32>().ok()?);
        Some(rest.strip_prefix(".5").map_or((whole, rest), |rest| (whole + 1, rest)))
    }
    let (row, rest) = halves(text, 'r')?;
    let (column, rest) = halves(rest, 'c')?;
    let is_whole_name = !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    (is_whole_name && (row | column) & 1 == 1).then_some(((row, column), text.len() - rest.len()))
}

/// The cause and the cure, for a sign that people bring from other languages.
pub fn slip(text: &str) -> Option<(&'static str, &'static str)> {
    Some(match text {
        "=" => ("`=` does not compare", "write `==` to compare, and `name: value` to name an argument"),
        "===" => ("there is no `===`", "write `==`"),
        "&&" | "&" => ("there is no such operator", "write `and`"),
        "||" | "|" => ("there is no such operator", "write `or`"),
        "!" => ("there is no `!`", "write `not`"),
        "<>" => ("there is no `<>`", "write `!=`"),
        "=<" => ("there is no `=<`", "write `<=`"),
        "=>" | "->" => ("there is no such operator", "write `>=` to compare, or `implies` for \"if … then\""),
        "**" => ("there is no `**`", "write `^` for a power, as in `n ^ 2`"),
        "..." | "…" | "..=" => ("a range has two dots", "write `1..9`, which includes both ends"),
        ";" => ("there is no `;`", "end a statement with its line, and part items with commas"),
        "'" | "‘" | "’" | "`" => ("text goes in double quotation marks", "write \"…\""),
        _ => return None,
    })
}
