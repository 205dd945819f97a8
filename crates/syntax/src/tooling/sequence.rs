//! Adds and removes items between brackets, and leaves the comments and line breaks around them alone.

use super::Change;
use super::layout::{INDENT, WIDTH, indent_at, line_end, line_start};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Items are numbered as they were read, and new ones from there on.
    Item(usize),
    Comma,
    Space,
    Break,
    Comment,
}

struct Token {
    kind: Kind,
    text: String,
    /// Where it is in the source, unless it is new.
    origin: Option<Range<usize>>,
}

impl Token {
    fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), origin: None }
    }
}

/// Where a new item goes, by the number of its neighbour.
#[derive(Clone, Copy)]
pub enum Beside {
    After(usize),
    Before(usize),
    /// There is no other item.
    Nothing,
}

/// The inside of a list, a map or a call's brackets.
pub struct Sequence<'a> {
    text: &'a str,
    inside: Range<usize>,
    tokens: Vec<Token>,
    numbered: usize,
    /// Whether each item had a line of its own.
    is_column: bool,
}

impl<'a> Sequence<'a> {
    /// Between the `items` there are only commas, blanks and comments.
    pub fn new(text: &'a str, inside: Range<usize>, items: &[Range<usize>]) -> Self {
        let mut tokens = Vec::new();
        let (mut at, mut items) = (inside.start, items.iter().enumerate().peekable());
        let numbered = items.len();
        while at < inside.end {
            let rest = &text[at..items.peek().map_or(inside.end, |item| item.1.start)];
            let (kind, length) = match items.next_if(|item| item.1.start == at) {
                Some((number, item)) => (Kind::Item(number), item.len()),
                None if rest.starts_with(',') => (Kind::Comma, 1),
                None if rest.starts_with('\n') => (Kind::Break, 1),
                None if rest.starts_with("\r\n") => (Kind::Break, 2),
                None if rest.starts_with('#') => (Kind::Comment, line_end(text, at) - at),
                None => {
                    let is_end =
                        |&(offset, c): &(usize, char)| ",#\n".contains(c) || rest[offset..].starts_with("\r\n");
                    (Kind::Space, rest.char_indices().find(is_end).map_or(rest.len(), |found| found.0))
                }
            };
            tokens.push(Token { kind, text: text[at..at + length].to_owned(), origin: Some(at..at + length) });
            at += length;
        }
        let mut sequence = Self { text, inside, tokens, numbered, is_column: false };
        let mut lines = sequence.tokens.split(|token| token.kind == Kind::Break).map(items_in);
        sequence.is_column = lines.next() == Some(0) && lines.all(|items| items <= 1);
        sequence
    }

    fn find(&self, item: usize) -> usize {
        self.tokens.iter().position(|token| token.kind == Kind::Item(item)).expect("the item is still there")
    }

    fn kind(&self, index: usize) -> Option<Kind> {
        self.tokens.get(index).map(|token| token.kind)
    }

    /// The comma that follows the item at `index`.
    fn comma_after(&self, index: usize) -> Option<usize> {
        let next =
            (index + 1..self.tokens.len()).find(|&at| matches!(self.kind(at), Some(Kind::Comma | Kind::Item(_))));
        next.filter(|&at| self.kind(at) == Some(Kind::Comma))
    }

    /// The tokens of the line that holds `index`, without its breaks.
    fn line(&self, index: usize) -> Range<usize> {
        let is_break = |token: &Token| token.kind == Kind::Break;
        let start = self.tokens[..index].iter().rposition(is_break).map_or(0, |at| at + 1);
        start..self.tokens[index..].iter().position(is_break).map_or(self.tokens.len(), |length| index + length)
    }

    fn width(&self, line: &Range<usize>) -> usize {
        let before = &self.text[line_start(self.text, self.inside.start)..self.inside.start];
        let own: usize = self.tokens[line.clone()].iter().map(|token| token.text.chars().count()).sum();
        own + if line.start == 0 { before.chars().count() } else { 0 }
    }

    fn indent(&self, line: &Range<usize>) -> String {
        match self.tokens.get(line.start) {
            _ if line.start == 0 => format!("{}{INDENT}", indent_at(self.text, self.inside.start)),
            Some(Token { kind: Kind::Space, text, .. }) => text.clone(),
            _ => String::new(),
        }
    }

    /// Whether it was written over several lines.
    pub fn has_breaks(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == Kind::Break)
    }

    /// Whether two items are on one line.
    pub fn share_line(&self, a: usize, b: usize) -> bool {
        self.line(self.find(a)).contains(&self.find(b))
    }

    pub fn remove(&mut self, item: usize) {
        let mut index = self.find(item);
        let earlier = || self.tokens[..index].iter().rposition(|token| token.kind == Kind::Comma);
        if let Some(comma) = self.comma_after(index).or_else(earlier) {
            self.tokens.remove(comma);
            index -= usize::from(comma < index);
        }
        self.tokens.remove(index);
        let line = self.line(index);
        let is_space = |at: &usize| self.kind(*at) == Some(Kind::Space);
        let after = (index..line.end).take_while(is_space).count();
        let before = (line.start..index).rev().take_while(is_space).count();
        let (was_first, was_last) = (index - before == line.start, index + after == line.end);
        let is_beneath_comment = line.start >= 2 && self.kind(line.start - 2) == Some(Kind::Comment);
        let spare = match (was_first, was_last) {
            (true, true) if line.start > 0 && (line.end < self.tokens.len() || !is_beneath_comment) => {
                if line.end < self.tokens.len() { line.start..line.end + 1 } else { line.start - 1..line.end }
            }
            (true, true) => line,
            (true, false) => index..index + after,
            (false, _) => index - before..index,
        };
        self.tokens.drain(spare);
    }

    /// Adds an item and gives its number. It gets a line of its own where that is wanted or is the custom, or where
    /// the line would grow too long, provided that no other item has to move.
    pub fn insert(&mut self, beside: Beside, text: &str, wants_line: bool) -> usize {
        let number = self.numbered;
        self.numbered += 1;
        let item = Token::new(Kind::Item(number), text);
        let (comma, space) = (|| Token::new(Kind::Comma, ","), |text: String| Token::new(Kind::Space, text));
        let new_line = || Token::new(Kind::Break, "\n");
        let (Beside::After(neighbour) | Beside::Before(neighbour)) = beside else {
            let (at, tokens) = match self.tokens.iter().rposition(|token| token.kind == Kind::Break) {
                Some(last) => (last, vec![new_line(), space(self.indent(&(0..0))), item, comma()]),
                None => (0, vec![item]),
            };
            self.tokens.splice(at..at, tokens);
            return number;
        };
        let index = self.find(neighbour);
        let line = self.line(index);
        let overflows = self.has_breaks() && self.width(&line) + text.chars().count() + 2 > WIDTH;
        let wants_line = wants_line || self.is_column || overflows;
        let indent = space(self.indent(&line));
        let starts_line = line.start > 0 && (line.start..index).all(|at| self.kind(at) == Some(Kind::Space));
        let old_comma = self.comma_after(index);
        let (at, tokens) = match beside {
            Beside::Before(_) if wants_line && starts_line => (line.start, vec![indent, item, comma(), new_line()]),
            Beside::Before(_) => (index, vec![item, comma(), space(" ".into())]),
            _ if wants_line && items_in(&self.tokens[index..line.end]) == 1 && old_comma < Some(line.end) => {
                let mut tokens = vec![new_line(), indent, item];
                tokens.extend(old_comma.map(|_| comma()));
                self.tokens.splice(line.end..line.end, tokens);
                (index + 1, Vec::from_iter(old_comma.is_none().then(comma)))
            }
            _ => (index + 1, vec![comma(), space(" ".into()), item]),
        };
        self.tokens.splice(at..at, tokens);
        number
    }

    /// What has been done to it.
    pub fn changes(self) -> Vec<Change> {
        let (mut changes, mut at, mut fresh) = (Vec::new(), self.inside.start, String::new());
        let end = Token { origin: Some(self.inside.end..self.inside.end), ..Token::new(Kind::Space, "") };
        for token in self.tokens.into_iter().chain([end]) {
            let Some(origin) = token.origin else {
                fresh += &token.text;
                continue;
            };
            if origin.start > at || !fresh.is_empty() {
                changes.push(Change::new(at..origin.start, std::mem::take(&mut fresh)));
            }
            at = origin.end;
        }
        changes
    }
}

fn items_in(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| matches!(token.kind, Kind::Item(_))).count()
}
