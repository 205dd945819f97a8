//! Links: which tool made one, and the puzzle inside it.

use super::document;
use crate::lz::{self, COMPRESSED_JSON, Fault};
use crate::reading::{Format, ReadError, Reading, Referee, Result, WHAT_WE_READ, fault};
use crate::sudokupad::compact;
use crate::text::{excerpt, unescaped};
use crate::{classic, iss};

const SCHEMES: [&str; 3] = ["https://", "http://", "sudokupad://"];
const HOSTS: [&str; 7] = [
    "f-puzzles.com",
    "sudokupad.app",
    "crackingthecryptic.com",
    "sudokumaker.app",
    "sigh.github.io",
    "sudokupad.svencodes.com",
    "sudokuwiki.org",
];
/// The prefixes of SudokuPad's own format, and how it starts after them: compressed, shortened or as it stands.
const NATIVE: [&str; 2] = ["scl", "ctc"];
const NATIVE_STARTS: [&str; 4] = ["N4", "{", "%7B", "%7b"];
/// Anything longer is a damaged puzzle rather than the name of one, and is not for a server to see.
const LONGEST_SHORT_ID: usize = 200;

/// Whether a command-line argument is a link rather than a path.
pub fn is_link(arg: &str) -> bool {
    let arg = arg.trim();
    let (host, rest) = split_host(arg);
    without_scheme(arg).is_some() || (known_host(host).is_some() && !rest.is_empty())
}

/// Whether this is the part of a link that holds the puzzle, pasted alone.
pub fn is_payload(text: &str) -> bool {
    let has = |prefixes: &[&str], start: &str| {
        prefixes.iter().any(|prefix| text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(start)))
    };
    has(&["", "fpuzzles", "fpuz"], COMPRESSED_JSON)
        || NATIVE_STARTS.iter().any(|start| has(&NATIVE, start) || has(&["fpuzzles", "fpuz"], start))
        || (is_compact(text) && text.split('*').next().is_some_and(|digits| digits.chars().all(char::is_alphanumeric)))
}

/// Whether an id is a whole puzzle in SudokuPad's compact form. A short id may start with the same letters.
fn is_compact(id: &str) -> bool {
    id.strip_prefix("scf")
        .is_some_and(|rest| rest.contains('*') || (rest.len() > 12 && !rest.contains(['/', '-', '_'])))
}

/// Reads a link or a bare payload.
pub fn read(link: &str, referee: Referee) -> Result<Reading> {
    let lacks = |case: fn(&u8) -> bool| !link.bytes().skip("https://".len()).any(|byte| case(&byte));
    by_host(link, referee).map_err(|error| {
        let case = match (lacks(u8::is_ascii_lowercase), lacks(u8::is_ascii_uppercase)) {
            (true, false) => "upper",
            (false, true) if link.contains("n4i") || link.contains('~') => "lower",
            _ => return error,
        };
        fault!("this link is all in {case} case, which has spoilt the puzzle in it")
            .hint("copy the link again, with its capitals as they were")
    })
}

fn by_host(link: &str, referee: Referee) -> Result<Reading> {
    if link.starts_with(COMPRESSED_JSON) {
        return compressed(link, Format::FPuzzles, referee);
    }
    if is_payload(link) {
        return sudokupad(link, referee);
    }
    if let Some(id) = link.strip_prefix("sudokupad://puzzle/") {
        return sudokupad(id, referee);
    }
    let (host, rest) = split_host(link);
    let path = rest.split('?').next().unwrap_or_default().trim_start_matches('/');
    match (known_host(host), parameter(rest, "load"), parameter(rest, "q")) {
        (Some(host @ ("sudokupad.app" | "crackingthecryptic.com" | "sudokupad.svencodes.com")), ..) => {
            let folder = if host == "sudokupad.svencodes.com" { "puzzle/" } else { "sudoku/" };
            sudokupad(parameter(rest, "puzzleid").unwrap_or(path.strip_prefix(folder).unwrap_or(path)), referee)
        }
        // Its other solvers take the same parameter, and add rules of their own.
        (Some("sudokuwiki.org"), ..) if let Some(grid) = parameter(rest, "bd") => {
            match path.eq_ignore_ascii_case("sudoku.htm") {
                true => classic::word(grid),
                false => Err(fault!("of SudokuWiki's links, only those to its classic solver can be read")),
            }
        }
        (Some("sudokumaker.app"), ..) if let Some(payload) = parameter(rest, "puzzle") => {
            compressed(payload, Format::SudokuMaker, referee)
        }
        (_, Some(payload), _) => compressed(payload, Format::FPuzzles, referee),
        (known, _, Some(query)) if known == Some("sigh.github.io") || query.starts_with('.') => {
            iss::read(&unescaped(&query.replace('+', " "))).map_err(ReadError::without_position)
        }
        (Some("f-puzzles.com"), ..) if parameter(rest, "id").is_some() => Err(short_link(link)),
        (Some(_), ..) => Err(fault!("the link `{}` holds no puzzle", excerpt(link))
            .hint("copy the whole link, with the long part after the `?`")),
        (None, ..) if ["tinyurl.com", "bit.ly"].contains(&host) => Err(short_link(link)),
        (None, ..) => Err(fault!("links to {} cannot be read", excerpt(host)).hint(WHAT_WE_READ)),
    }
}

fn short_link(link: &str) -> ReadError {
    fault!("`{}` is a short link: the puzzle is on a server, not in the link", excerpt(link))
        .hint("open it in a browser, and use the long link to which it leads")
}

/// The refusal of an id that the program can fetch, though the library cannot.
fn on_sudokupads_server(id: &str) -> ReadError {
    let id = unescaped(id.split('#').next().unwrap_or_default().trim_matches('/'));
    if id.is_empty() {
        return fault!("this SudokuPad link holds no puzzle").hint("copy the whole link");
    }
    let error = short_link(&id).hint("use the puzzle's long link, or let the `ninefold` program fetch this one");
    ReadError { short_link: (id.len() <= LONGEST_SHORT_ID).then(|| id.into()), ..error }
}

fn sudokupad(id: &str, referee: Referee) -> Result<Reading> {
    let fpuzzles = id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz"));
    let native = NATIVE.iter().find_map(|prefix| id.strip_prefix(prefix));
    let plain = unescaped(fpuzzles.or(native).unwrap_or(id));
    match native {
        _ if plain.starts_with('{') => {
            document::read(&document::parse(&plain).map_err(ReadError::without_position)?, referee)
        }
        _ if let Some(payload) = fpuzzles => compressed(payload, Format::FPuzzles, referee),
        Some(payload) if plain.starts_with('N') && id.len() > 20 => compressed(payload, Format::SudokuPad, referee),
        _ if is_compact(&plain) => compact::read(&plain["scf".len()..]),
        _ if id.starts_with("packN") => Err(fault!("this SudokuPad link is a pack of several puzzles")
            .hint("open the pack in SudokuPad, and use the link of one puzzle")),
        _ => Err(on_sudokupads_server(id)),
    }
}

/// Reads the JSON in an lz-string payload, whichever tool wrote it. Messages name `tool`.
fn compressed(payload: &str, tool: Format, referee: Referee) -> Result<Reading> {
    let payload = unescaped(payload).replace(' ', "+");
    let error = match lz::unpack(&payload, |text| document::parse(text).ok()) {
        Ok(json) => return document::read(&json, referee),
        Err(Fault::CutShort) => fault!("this {tool} link is truncated: it stops after {} characters", payload.len()),
        Err(Fault::Damaged) => fault!("this {tool} link is damaged: it does not unpack to a puzzle"),
        Err(Fault::TooLarge) => fault!("this {tool} link unpacks to more than any puzzle needs"),
    };
    Err(error.hint("copy the whole link again; chat and mail programs often cut long ones"))
}

fn without_scheme(link: &str) -> Option<&str> {
    let has = |scheme: &&str| link.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    SCHEMES.into_iter().find(has).map(|scheme| &link[scheme.len()..])
}

fn split_host(link: &str) -> (&str, &str) {
    let link = without_scheme(link).unwrap_or(link);
    link.split_at(link.bytes().position(|byte| byte == b'/' || byte == b'?').unwrap_or(link.len()))
}

fn known_host(host: &str) -> Option<&'static str> {
    // No host name is longer.
    let host = Some(host).filter(|host| host.len() <= 253)?.to_ascii_lowercase();
    let is_subdomain = |start: &str| start.is_empty() || (start.ends_with('.') && !start.contains(' '));
    HOSTS.into_iter().find(|known| host.strip_suffix(known).is_some_and(is_subdomain))
}

fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let query = link.split_once('?')?.1.split('#').next()?;
    query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}
