//! Text to tokens. Brackets and quotation marks are matched here, so the parser may rely on them.

use super::token::{self, Kind, Token};
use super::{Parsed, fail};
use crate::{Diagnostic, FileId, Span, limits};
use std::ops::Range;

const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// Something that waits to be closed.
#[derive(Clone, Copy)]
enum Open {
    Bracket {
        at: usize,
        closer: char,
    },
    /// A `{` in the text that starts at `quote`.
    Hole {
        at: usize,
        quote: usize,
    },
}

struct Lexer<'a> {
    text: &'a str,
    file: FileId,
    at: usize,
    open: Vec<Open>,
    holes: usize,
    tokens: Vec<Token>,
}

/// The tokens of a part of `text`, the last of which is [`Kind::End`]. No more than `most` may come before it.
pub fn lex(text: &str, range: Range<usize>, file: FileId, most: usize) -> Parsed<Vec<Token>> {
    let tokens = Vec::with_capacity(most.min(range.len() / 2) + 1);
    let mut lexer = Lexer { text: &text[..range.end], file, at: range.start, open: Vec::new(), holes: 0, tokens };
    let mut starts_line = true;
    loop {
        lexer.take_items(most, &mut starts_line);
        let (Some(c), start) = (lexer.peek(), lexer.at) else { break };
        lexer.at += c.len_utf8();
        match c {
            ' ' => {}
            '\n' if lexer.holes > 0 => break,
            '\n' => starts_line = true,
            '#' if lexer.holes == 0 => lexer.skip_while(|c| c != '\n'),
            _ if !c.is_ascii_graphic() && is_blank(c) => {}
            _ if lexer.tokens.len() >= most => {
                let message = format!("a puzzle's files together hold at most {} words and symbols", limits::TOKENS);
                return fail(Diagnostic::error(lexer.span_of_char(start), message));
            }
            _ => {
                let nested = !lexer.open.is_empty();
                let kind = lexer.token(c, start)?;
                lexer.tokens.push(Token { kind, start: start as u32, end: lexer.at as u32, starts_line, nested });
                starts_line = false;
            }
        }
    }
    if let Some(&open) = lexer.open.last() {
        return fail(lexer.never_closed(open));
    }
    let end = lexer.tokens.last().map_or(range.start as u32, |last| last.end);
    lexer.tokens.push(Token { kind: Kind::End, start: end, end, starts_line: true, nested: false });
    Ok(lexer.tokens)
}

/// Spaces of every width, and the byte-order mark.
fn is_blank(c: char) -> bool {
    c != '\n' && (c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}'))
}

impl Lexer<'_> {
    #[inline]
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte @ ..128 => Some(byte.into()),
            _ => self.text[self.at..].chars().next(),
        }
    }

    /// Takes the short cell names, single figures, commas and spaces of which imported files mostly consist.
    #[inline(always)]
    fn take_items(&mut self, most: usize, starts_line: &mut bool) {
        let (bytes, nested, mut at) = (self.text.as_bytes(), !self.open.is_empty(), self.at);
        while let Some(&next) = bytes[at..].first_chunk::<5>().filter(|_| self.tokens.len() < most) {
            let (kind, length) = match next {
                [b' ', ..] => {
                    at += 1;
                    continue;
                }
                [b',', ..] => (Kind::Comma, 1),
                [b':', ..] => (Kind::Colon, 1),
                [b'r', b'0'..=b'9', b'c', b'0'..=b'9', b',' | b':' | b']' | b')'] => (Kind::Cell, 4),
                [b'0'..=b'9', b',' | b']' | b')', ..] => (Kind::Number, 1),
                _ => break,
            };
            let (start, starts_line) = (at as u32, std::mem::take(starts_line));
            at += length;
            self.tokens.push(Token { kind, start, end: at as u32, starts_line, nested });
        }
        self.at = at;
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while let Some(c) = self.peek().filter(|&c| wanted(c)) {
            self.at += c.len_utf8();
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.at += if found { wanted.len_utf8() } else { 0 };
        found
    }

    fn span_of_char(&self, at: usize) -> Span {
        let length = self.text[at..].chars().next().map_or(0, char::len_utf8);
        Span { file: self.file, start: at as u32, end: (at + length) as u32 }
    }

    /// The rest of the token whose first character `c` has been taken from `start`.
    #[inline(always)]
    fn token(&mut self, c: char, start: usize) -> Parsed<Kind> {
        Ok(match c {
            ',' => Kind::Comma,
            '0'..='9' => {
                self.skip_while(|c| c.is_ascii_digit());
                Kind::Number
            }
            'x' | 'X' if self.between_numbers() => Kind::By,
            '×' => Kind::By,
            _ if c.is_alphabetic() || c == '_' => {
                self.skip_while(|c| c.is_alphanumeric() || c == '_');
                if self.peek() == Some('.')
                    && let Some((_, length)) = token::between_parts(&self.text[start..])
                {
                    self.at = start + length;
                    return Ok(Kind::Between);
                }
                token::word(&self.text[start..self.at])
            }
            '"' | '“' | '”' | '„' => return self.text_piece(start, true),
            '(' => self.open(start, ')', Kind::OpenRound),
            '[' => self.open(start, ']', Kind::OpenSquare),
            '{' => self.open(start, '}', Kind::OpenCurly),
            ')' => return self.close(start, c, Kind::CloseRound),
            ']' => return self.close(start, c, Kind::CloseSquare),
            '}' => return self.close(start, c, Kind::CloseCurly),
            ':' => Kind::Colon,
            '?' => Kind::Question,
            '+' => Kind::Plus,
            '%' => Kind::Remainder,
            '-' if self.eat('>') => Kind::Stray,
            '-' | '−' | '–' => Kind::Minus,
            '*' if self.eat('*') => Kind::Stray,
            '*' => Kind::Times,
            '/' if self.eat('/') => Kind::Divide,
            '/' | '÷' => Kind::Over,
            '.' if !self.eat('.') => Kind::Dot,
            '.' if self.eat('.') || self.eat('=') => Kind::Stray,
            '.' => Kind::Range,
            '=' if self.eat('<') || self.eat('>') => Kind::Stray,
            '=' if !self.eat('=') => Kind::Assign,
            '=' if !self.eat('=') => Kind::Equal,
            '!' if self.eat('=') => Kind::NotEqual,
            '<' if self.eat('=') => Kind::LessOrEqual,
            '<' if !self.eat('>') => Kind::Less,
            '>' if self.eat('=') => Kind::GreaterOrEqual,
            '>' => Kind::Greater,
            '≠' => Kind::NotEqual,
            '≤' => Kind::LessOrEqual,
            '≥' => Kind::GreaterOrEqual,
            '\u{1b}' | '␛' => return fail(self.terminal_code(start)),
            '^' if self.text[self.at..].starts_with("[[") => return fail(self.terminal_code(start)),
            '^' => Kind::Power,
            '&' | '|' if self.eat(c) => Kind::Stray,
            _ => Kind::Stray,
        })
    }

    #[cold]
    fn terminal_code(&self, at: usize) -> Diagnostic {
        Diagnostic::error(self.span_of_char(at), "this is a terminal's colour code, not part of a puzzle")
            .hint("the text was copied from coloured output; copy it from the file, or print it without colours")
    }

    fn between_numbers(&self) -> bool {
        self.tokens.last().is_some_and(|last| last.kind == Kind::Number)
            && self.text[self.at..].trim_start_matches(is_blank).starts_with(|c: char| c.is_ascii_digit())
    }

    fn open(&mut self, at: usize, closer: char, kind: Kind) -> Kind {
        self.open.push(Open::Bracket { at, closer });
        kind
    }

    fn close(&mut self, at: usize, c: char, kind: Kind) -> Parsed<Kind> {
        let closes = |open: &Open| matches!(open, Open::Bracket { closer, .. } if *closer == c);
        match self.open.pop() {
            Some(open) if closes(&open) => Ok(kind),
            Some(Open::Hole { quote, .. }) if c == '}' => {
                self.holes -= 1;
                self.text_piece(quote, false)
            }
            Some(open) if self.open.iter().any(closes) => {
                let related = Some((self.span_of_char(at), format!("it is still open at this `{c}`")));
                fail(Diagnostic { related, ..self.never_closed(open) })
            }
            open => {
                let error = Diagnostic::error(self.span_of_char(at), format!("this `{c}` closes nothing"));
                fail(match open {
                    Some(Open::Bracket { at, closer }) => {
                        let related = Some((self.span_of_char(at), "this bracket is open".into()));
                        Diagnostic { related, ..error.hint(format!("write `{closer}`, or add its opening bracket")) }
                    }
                    _ => error.hint("remove it, or add its opening bracket"),
                })
            }
        }
    }

    fn never_closed(&self, open: Open) -> Diagnostic {
        match open {
            Open::Bracket { at, closer } => {
                let message = format!("this `{}` is never closed", &self.text[at..=at]);
                Diagnostic::error(self.span_of_char(at), message).hint(format!("add `{closer}`"))
            }
            Open::Hole { at, .. } => Diagnostic::error(self.span_of_char(at), "this `{` in a text is never closed")
                .hint("add `}` after the value, or write `\\{` for a plain brace"),
        }
    }

    /// The name of the setting whose value comes next.
    fn setting(&self) -> Option<&str> {
        match self.tokens[..] {
            [.., name, colon] if name.starts_line && !name.nested && colon.kind == Kind::Colon => {
                Some(&self.text[name.start as usize..name.end as usize])
            }
            _ => None,
        }
    }

    /// Goes on to the next hole or the end of the text that starts at `quote`. A setting's text has no holes,
    /// and that of `rules` or `solution` may have several lines.
    fn text_piece(&mut self, quote: usize, first: bool) -> Parsed<Kind> {
        let (plain, many_lines) =
            self.setting().map_or((false, false), |name| (true, matches!(name, "rules" | "solution")));
        let opened_curly = !self.text[quote..].starts_with('"');
        let ended = if first { Kind::Text } else { Kind::TextEnd };
        // A curly quote in a straight-quoted text is content, unless nothing else ends the text.
        let mut after_curly = None;
        while let Some(c) = self.peek().filter(|&c| c != '\n' || many_lines) {
            self.at += c.len_utf8();
            match c {
                '"' => return Ok(ended),
                _ if CURLY_QUOTES.contains(&c) && opened_curly => return Ok(ended),
                _ if CURLY_QUOTES.contains(&c) => after_curly = Some(self.at),
                '\\' => self.at += self.peek().filter(|&c| c != '\n').map_or(0, char::len_utf8),
                '{' if !plain => {
                    self.open.push(Open::Hole { at: self.at - 1, quote });
                    self.holes += 1;
                    return Ok(if first { Kind::TextStart } else { Kind::TextMiddle });
                }
                _ => {}
            }
        }
        if let Some(end) = after_curly {
            self.at = end;
            return Ok(ended);
        }
        fail(match self.open.last() {
            Some(&hole @ Open::Hole { .. }) => self.never_closed(hole),
            _ => Diagnostic::error(self.span_of_char(quote), "this text is never closed")
                .hint("add `\"` before the end of the line"),
        })
    }
}
