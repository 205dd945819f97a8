//! Rules that an item spells out: tables of pairs, automata and regular expressions.

use super::items::{Item, Word};
use super::setup::Setup;
use crate::iss::codes;
use crate::puzzle::{Clue, Value, call};
use crate::reading::{Result, ensure, fault};
use crate::text::unescaped;
use std::collections::{BTreeSet, HashMap};

/// The values that the file writes once.
#[derive(Default)]
pub struct Definitions {
    pub values: Vec<(String, Value)>,
    /// For each automaton's code, how many symbols it reads, and the arguments that state it.
    automata: HashMap<String, (usize, [Value; 3])>,
}

pub fn pairs(setup: &Setup, rule: &'static str, item: &Item, definitions: &mut Definitions) -> Result<Clue> {
    let old_alphabet = |c| match c {
        '-' => '_',
        '_' => '-',
        _ => c,
    };
    let key = item.argument(0);
    let key = if item.kind.starts_with("Binary") { key.chars().map(old_alphabet).collect() } else { key.to_owned() };
    let (values, lowest) = (setup.values(), setup.lowest());
    let bits = codes::set_bits(&key)?.into_iter().map(|bit| bit as i64).filter(|&bit| bit < values * values);
    let allowed: Vec<_> = bits.map(|bit| [lowest + bit / values, lowest + bit % values]).collect();
    let symmetric = || allowed.iter().all(|pair| allowed.binary_search(&[pair[1], pair[0]]).is_ok());
    ensure!(!item.kind.ends_with('X') || symmetric(), "its table must allow each pair in both orders");

    let table = define(definitions, item, "pairs", Value::List(allowed.iter().map(|pair| pair[..].into()).collect()));
    each_list(item, |names| Ok(call!(rule, setup.cells(names)?, table.clone())))
}

/// How many symbols the item's automaton reads, and its starts, ends and moves as named arguments.
fn machine(setup: &Setup, item: &Item, definitions: &mut Definitions) -> Result<(usize, [Value; 3])> {
    let machine = codes::automaton(item.argument(0))?;
    let states = |states: &BTreeSet<i64>| Value::List(states.iter().copied().map(Value::Int).collect());
    let written = |same: &[(i64, i64, usize)]| {
        let numbers = same.iter().map(|&(.., symbol)| setup.lowest() + symbol as i64);
        Value::List([same[0].0, same[0].1].into_iter().chain(numbers).map(Value::Int).collect())
    };
    let moves = machine.moves.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(written).collect();
    let moves = define(definitions, item, "moves", Value::List(moves));
    let ends = match machine.ends.len() {
        ..=8 => states(&machine.ends),
        _ => define(definitions, item, "ends", states(&machine.ends)),
    };
    let arguments = [("starts", states(&machine.starts)), ("ends", ends), ("moves", moves)];
    Ok((machine.symbols, arguments.map(|(name, value)| value.named(name))))
}

pub fn automaton(setup: &Setup, item: &Item, definitions: &mut Definitions) -> Result<Clue> {
    let code = item.argument(0);
    if !definitions.automata.contains_key(code) {
        let machine = machine(setup, item, definitions)?;
        definitions.automata.insert(code.to_owned(), machine);
    }
    let (symbols, rest) = &definitions.automata[code];
    each_list(item, |names| {
        let (rule, cells) = if names.iter().any(|name| name == "-") {
            ensure!(*symbols as i64 > setup.values(), "its automaton does not read segment breaks");
            let segment = |names: &[Word]| names.iter().map(|name| setup.cell(name)).collect::<Result<Vec<_>>>();
            let segments = names.split(|name| name == "-").map(segment).collect::<Result<Vec<_>>>()?;
            ("segmented_state_machine", segments.into())
        } else {
            ("state_machine", setup.cells(names)?.into())
        };
        Ok(Clue::Call(rule, [cells].into_iter().chain(rest.iter().cloned()).collect()))
    })
}

pub fn regex(setup: &Setup, item: &Item) -> Result<Clue> {
    let code = item.argument(0);
    let mut pattern = if code.contains('%') { unescaped(code) } else { codes::text(code)? };
    pattern.retain(|c| !c.is_whitespace());
    check_values(setup, &pattern)?;
    each_list(item, |names| Ok(call!("regex_line", setup.cells(names)?, Value::Text(pattern.to_ascii_uppercase()))))
}

/// Checks that a pattern names only values of the grid. Its syntax is the rule language's, which checks the rest.
fn check_values(setup: &Setup, pattern: &str) -> Result<()> {
    let check = |symbol: char| match symbol.to_digit(17) {
        Some(value) => setup.value(value.into()).map(drop),
        None => Err(fault!("`{symbol}` in its pattern is not a value")),
    };
    let symbols: Vec<char> = pattern.chars().collect();
    let mut in_count = false;
    for (index, &symbol) in symbols.iter().enumerate() {
        match symbol {
            '{' | '}' => in_count = symbol == '{',
            '-' if index > 0 && index + 1 < symbols.len() => {
                (symbols[index - 1]..=symbols[index + 1]).try_for_each(check)?
            }
            _ if in_count || ".[]^()|*+?".contains(symbol) => {}
            _ => check(symbol)?,
        }
    }
    Ok(())
}

/// One clue for each list of cells after the code. A name or an empty argument starts a new list.
fn each_list(item: &Item, clue: impl Fn(&[Word]) -> Result<Clue>) -> Result<Clue> {
    let lists = item.arguments_from(1).split(|argument| argument.is_empty() || argument.starts_with('_'));
    let clues = lists.filter(|names| !names.is_empty()).map(clue).collect::<Result<Vec<_>>>()?;
    ensure!(!clues.is_empty(), "its cells are missing");
    Ok(Clue::All(clues))
}

/// The name of a value that the file writes once, after the item's own name if it has one.
fn define(definitions: &mut Definitions, item: &Item, what: &str, value: Value) -> Value {
    // The language cannot tell the type of an empty list that stands alone.
    if value == Value::List(Vec::new()) {
        return value;
    }
    if let Some((name, _)) = definitions.values.iter().find(|(_, defined)| *defined == value) {
        return Value::Name(name.clone());
    }
    let label = unescaped(item.argument(1).strip_prefix('_').unwrap_or_default()).to_ascii_lowercase();
    let words = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(4);
    let number = (definitions.values.len() + 1).to_string();
    let name = Vec::from_iter([what, &number].into_iter().chain(words)).join("_");
    definitions.values.push((name.clone(), value));
    Value::Name(name)
}
