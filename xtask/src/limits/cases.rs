//! Reading xtask/limits.txt, whose head explains its form, and writing out the large inputs that it describes.

use anyhow::{Context, Result, bail};
use std::collections::HashMap;
use std::path::Path;

pub enum Expected {
    /// Refused as bad input, with these words.
    Refused(String),
    /// Any result or refusal.
    Ends,
    /// A result.
    Loads,
    /// A result, with `N` at this size and at ten times this size.
    Grows(usize),
}

pub struct Case {
    pub name: String,
    pub expected: Expected,
    pub arguments: Vec<String>,
    pattern: String,
}

pub fn parse(text: &str) -> Result<Vec<Case>> {
    let case = |section: &str| {
        let (heading, pattern) = section.split_once('\n').unwrap_or((section, ""));
        let [name, expected, arguments] = heading.split(" | ").collect::<Vec<_>>()[..] else {
            bail!("a heading has three parts: {heading}");
        };
        let expected = match expected.split_once(": ") {
            Some(("refused", words)) => Expected::Refused(words.into()),
            Some(("grows", size)) => Expected::Grows(size.parse()?),
            None if expected == "ends" => Expected::Ends,
            None if expected == "loads" => Expected::Loads,
            _ => bail!("`{expected}` is no expectation"),
        };
        let arguments = arguments.split(' ').map(String::from).collect();
        Ok(Case { name: name.into(), expected, arguments, pattern: pattern.trim_end().into() })
    };
    text.split("\n== ").skip(1).map(case).collect()
}

impl Case {
    /// Writes its files. The first is called `input`.
    pub fn write(&self, folder: &Path, size: usize) -> Result<()> {
        let text = format!("input\n{}\n", expanded(&self.pattern, size).with_context(|| self.name.clone())?);
        for file in text.split("\n-- ") {
            let (name, content) = file.split_once('\n').unwrap_or((file, ""));
            std::fs::write(folder.join(name), content).with_context(|| format!("cannot write {name}"))?;
        }
        Ok(())
    }
}

fn expanded(pattern: &str, size: usize) -> Result<String> {
    let Some((before, rest)) = pattern.split_once('«') else { return Ok(pattern.into()) };
    let mut depth = 1;
    let closes = |character| {
        depth += i32::from(character == '«') - i32::from(character == '»');
        depth == 0
    };
    let (inside, after) = rest.split_once(closes).context("a « is not closed")?;
    let (count, piece) = inside.split_once('|').context("a « needs a count")?;
    let piece = expanded(piece, size)?;
    let middle = match count {
        "lz" => compressed(&piece),
        _ => repeated(&piece, if count == "N" { size } else { count.parse()? }),
    };
    Ok(format!("{before}{middle}{}", expanded(after, size)?))
}

fn repeated(piece: &str, count: usize) -> String {
    if !piece.contains('$') {
        return piece.repeat(count);
    }
    (1..=count).map(|n| piece.replace("$+", &(n + 1).to_string()).replace('$', &n.to_string())).collect()
}

/// ASCII text in lz-string's base64 form. The `lz-str` crate takes minutes over millions of equal characters.
fn compressed(text: &str) -> String {
    const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const EMPTY: usize = 0;
    let mut bits = Vec::new();
    let mut put = |number: usize, width: u32| bits.extend((0..width).map(|place| number >> place & 1));
    // Each phrase's code, by the code of all but its last byte. Codes 0 to 2 are commands.
    let (mut phrases, mut codes, mut previous) = (HashMap::new(), 3usize, None);
    let mut bytes = text.bytes().peekable();
    while let Some(&first) = bytes.peek() {
        let mut code = EMPTY;
        while let Some(&longer) = bytes.peek().and_then(|&byte| phrases.get(&(code, byte))) {
            (code, _) = (longer, bytes.next());
        }
        put(code, codes.ilog2() + 1);
        if code == EMPTY {
            put(bytes.next().unwrap_or_default().into(), 8);
            phrases.insert((EMPTY, first), codes);
            (code, codes) = (codes, codes + 1);
        }
        if let Some(previous) = previous.replace(code) {
            phrases.entry((previous, first)).or_insert(codes);
            codes += 1;
        }
    }
    put(2, codes.ilog2() + 1);
    let letter = |six: &[usize]| ALPHABET[(0..6).fold(0, |sum, place| 2 * sum + six.get(place).unwrap_or(&0))];
    bits.chunks(6).map(letter).map(char::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_repeat_and_count() {
        assert_eq!(
            expanded("a«2|[«N|$>$+ »]»b«lz|{\"size\":4}»", 2).unwrap(),
            "a[1>2 2>3 ][1>2 2>3 ]bN4IgzglgXgpiBcAWAvkA"
        );
    }

    #[test]
    fn the_list_of_cases_is_well_formed() {
        assert!(parse(include_str!("../../limits.txt")).unwrap().len() > 50);
    }
}
