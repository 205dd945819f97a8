//! SudokuPad's shortened JSON.

use crate::reading::{Result, fault};
use serde_json::{Map, Value as Json};

const DEEPEST: usize = 64;

#[rustfmt::skip]
const KEYS: [(&str, &str); 25] = [
    ("a", "arrows"), ("c", "color"), ("c1", "borderColor"), ("c2", "backgroundColor"), ("ca", "cages"),
    ("ce", "cells"), ("cs", "cellSize"), ("ct", "center"), ("d", "duration"), ("d2", "d"),
    ("fs", "fontSize"), ("h", "height"), ("hl", "headLength"), ("l", "lines"), ("o", "overlays"),
    ("r", "rounded"), ("re", "regions"), ("t", "title"), ("te", "text"), ("th", "thickness"),
    ("u", "underlays"), ("v", "value"), ("vd", "videos"), ("w", "width"), ("wp", "wayPoints"),
];

/// Whether the text starts as the dialect does, and JSON does not: with a key that has no quotes.
pub fn is_shortened(text: &str) -> bool {
    let key = text.trim_start().strip_prefix('{').and_then(|rest| rest.split_once(':')).map(|(key, _)| key.trim());
    key.is_some_and(|key| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// The document that the text stands for.
pub fn parse(text: &str) -> Result<Json> {
    let mut parser = Parser { rest: text };
    let parsed =
        parser.value(0).and_then(|json| parser.peek().map_or(Ok(json), |_| Err("there is more after its end")));
    parsed.map_err(|cause| {
        let cause = if parser.rest.is_empty() { "it is truncated" } else { cause };
        let mut read = text[..text.len() - parser.rest.len()].split('\n');
        let position =
            (read.clone().count() as u32, read.next_back().map_or(0, |line| line.chars().count()) as u32 + 1);
        fault!("this is not valid as SudokuPad's shortened JSON: {cause}").at(position)
    })
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn takes(&mut self, sign: char) -> bool {
        self.peek();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Result<Json, &'static str> {
        match self.peek() {
            _ if depth > DEEPEST => Err("its brackets are nested too deeply"),
            Some('{') => self.object(depth),
            Some('[') => self.array(depth),
            Some(quote @ ('\'' | '"')) => self.string(quote).map(Json::String),
            _ => bare(self.word()).ok_or("a value is missing"),
        }
    }

    fn object(&mut self, depth: usize) -> Result<Json, &'static str> {
        let mut fields = Map::new();
        self.takes('{');
        while !self.takes('}') {
            let key = match self.peek() {
                Some(quote @ ('\'' | '"')) => self.string(quote)?,
                _ => self.word().to_owned(),
            };
            if !self.takes(':') {
                return Err("a `:` is missing");
            }
            let long = KEYS.iter().find(|(short, _)| *short == key).map(|(_, long)| (*long).to_owned());
            fields.insert(long.unwrap_or(key), self.value(depth + 1)?);
            if !self.takes(',') && self.peek() != Some('}') {
                return Err("a `,` or `}` is missing");
            }
        }
        Ok(fields.into())
    }

    fn array(&mut self, depth: usize) -> Result<Json, &'static str> {
        let mut items = Vec::new();
        self.takes('[');
        while !(items.is_empty() && self.takes(']')) {
            let is_empty = matches!(self.peek(), Some(',' | ']'));
            items.push(if is_empty { Map::new().into() } else { self.value(depth + 1)? });
            if self.takes(']') {
                break;
            } else if !self.takes(',') {
                return Err("a `,` or `]` is missing");
            }
        }
        Ok(items.into())
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.find([',', ':', ']', '}']).unwrap_or(self.rest.len()));
        self.rest = rest;
        word.trim()
    }

    fn string(&mut self, quote: char) -> Result<String, &'static str> {
        let mut json = String::from('"');
        let mut characters = self.rest[1..].chars();
        while let Some(character) = characters.next() {
            match character {
                '\\' => match characters.next() {
                    Some('\'') | None => json.push('\''),
                    Some(escaped) => json.extend(['\\', escaped]),
                },
                _ if character == quote => {
                    let text = serde_json::from_str(&(json + "\"")).map_err(|_| "a text has a bad `\\` escape")?;
                    self.rest = characters.as_str();
                    return Ok(text);
                }
                '"' | '\0'..' ' => json += &format!("\\u{:04x}", character as u32),
                _ => json.push(character),
            }
        }
        self.rest = "";
        Err("a text does not end")
    }
}

fn bare(word: &str) -> Option<Json> {
    Some(match word {
        "" => return None,
        "t" | "true" => true.into(),
        "f" | "false" => false.into(),
        "null" => Json::Null,
        "#0" => "#000000".into(),
        "#F" => "#FFFFFF".into(),
        // Six digits are a colour even if they look like a number, and a long number is a solution.
        _ if word.len() >= 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit()) => word.into(),
        _ => serde_json::from_str(word).ok().filter(Json::is_number).unwrap_or_else(|| word.into()),
    })
}
