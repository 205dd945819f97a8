//! Unknowns, values and complaints as English.

use crate::fact::{self, YES};
use indexmap::IndexMap;
use ninefold_engine::Mask;
use ninefold_lang::{Form, LayerKind, Pick, Pieces, Place, describe};
use ninefold_syntax::program::Cell;

/// "a, b and c", with the given word for "and".
pub fn list(items: impl IntoIterator<Item = impl ToString>, word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {word} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The text with its first letter a capital, unless that belongs to a cell's name or another name from the file.
pub fn capital(text: &str) -> String {
    let word = text.split([' ', ',', ':']).next().unwrap_or_default();
    match word.chars().all(|letter| letter.is_ascii_lowercase()) && !word.is_empty() {
        true => text[..1].to_uppercase() + &text[1..],
        false => text.to_string(),
    }
}

/// A number with a true minus sign.
pub fn signed(value: i64) -> String {
    value.to_string().replace('-', "−")
}

/// "1 cell", "2 cells".
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// What to call a layer, as in "the water". A name that is no word gives way to the layer's kind.
pub fn layer(pieces: &Pieces, layer: usize) -> String {
    let layer = &pieces.layers[layer];
    let word = layer.name.trim_end_matches(|c: char| c.is_ascii_digit() && !layer.name.contains(' '));
    let kind = match layer.kind {
        LayerKind::Path { .. } => "path",
        LayerKind::Loop { .. } => "loop",
        LayerKind::Shading => "shading",
        LayerKind::Regions { .. } => "regions",
        LayerKind::Chosen { .. } => "choice",
        _ => "unknown number",
    };
    let is_short = |other: &&ninefold_lang::Layer| other.name.len() <= 2 && matches!(other.kind, LayerKind::Number(_));
    if is_short(&layer) && word == layer.name && pieces.layers.iter().filter(is_short).count() > 1 {
        return format!("the number {}", word.to_uppercase());
    }
    let noun = if word.chars().count() > 2 { word.trim_matches('_').replace('_', " ") } else { kind.into() };
    match layer.name[word.len()..].parse::<usize>() {
        Ok(number) => {
            let ending =
                if (11..14).contains(&(number % 100)) { None } else { ["th", "st", "nd", "rd"].get(number % 10) };
            format!("the {number}{} of the {noun}", ending.unwrap_or(&"th"))
        }
        Err(_) => format!("the {noun}"),
    }
}

/// What to call an unknown that is a number, or where one is that is a yes or a no.
pub fn name(pieces: &Pieces, unknown: usize) -> String {
    let (grid, about) = (&pieces.program.grid, &pieces.unknowns[unknown]);
    let number = |cell: Option<Cell>| {
        layer(pieces, about.layer) + &cell.map_or(String::new(), |cell| format!(" of {}", grid.name(cell)))
    };
    match (about.place, &pieces.layers[about.layer].kind) {
        (Place::Cell(cell), LayerKind::Numbers(_)) => number(Some(cell)),
        (Place::Cell(cell), _) => grid.name(cell),
        (Place::Edge(a, b), _) => format!("{}–{}", grid.name(a), grid.name(b)),
        (Place::Whole, _) => of_its_clue(pieces, unknown).unwrap_or_else(|| number(None)),
        (Place::Item(item), kind) => describe(grid, &kind.items()[item as usize]),
        (Place::Figure(cell, power), kind) => {
            let (LayerKind::Number(set) | LayerKind::Numbers(set)) = kind else { unreachable!("it has figures") };
            let whole =
                if set.bounds().0 < 0 { format!("({} + {})", number(cell), -set.bounds().0) } else { number(cell) };
            let unit = ["units", "tens", "hundreds", "thousands"].get(power as usize);
            format!("the {} figure of {whole}", unit.map_or(format!("{}s", 10_i64.pow(power)), |unit| unit.to_string()))
        }
    }
}

/// For one of a list of numbers, a name by the one clue that reads it, as in "the kind at r1c1".
fn of_its_clue(pieces: &Pieces, unknown: usize) -> Option<String> {
    let name = &pieces.layers[pieces.unknowns[unknown].layer].name;
    let list = Some(name.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|list| list.len() < name.len())?;
    let readers = pieces.list.iter().filter(|it| it.form != Form::Distinct && it.scope.binary_search(&unknown).is_ok());
    let starts = crate::sorted(readers.map(|piece| pieces.subjects[piece.subject].cells.first().copied()));
    let [Some(cell)] = starts[..] else { return None };
    let is_alone = |other: usize| {
        let about = &pieces.layers[pieces.unknowns[other].layer];
        other == unknown || !about.name.starts_with(list)
    };
    let own = pieces
        .list
        .iter()
        .filter(|it| it.form != Form::Distinct && pieces.subjects[it.subject].cells.first() == Some(&cell));
    own.flat_map(|piece| &piece.scope).copied().all(is_alone).then_some(())?;
    let noun = list.trim_matches('_').strip_suffix('s').filter(|noun| noun.len() > 2)?;
    Some(format!("the {} at {}", noun.replace('_', " "), pieces.program.grid.name(cell)))
}

/// "r1c1, r1c2 and r1c3", with the given word for "and".
pub fn names(pieces: &Pieces, unknowns: &[usize], word: &str) -> String {
    // A layer is named once, as in "the paint of r1c1 and r1c2".
    let lead = unknowns
        .first()
        .map(|&first| format!("{} of ", layer(pieces, pieces.unknowns[first].layer)))
        .unwrap_or_default();
    let name = |(index, &unknown): (usize, &usize)| name(pieces, unknown).replacen(&lead, "", index.min(1));
    list(unknowns.iter().enumerate().map(name), word)
}

/// The same for items, of which there may be thousands. Past the first few they are only counted.
fn some_names(pieces: &Pieces, unknowns: &[usize], word: &str) -> String {
    let most = if pieces.unknowns[unknowns[0]].cells.len() > 2 { 3 } else { 12 };
    if unknowns.len() <= most + 1 {
        return names(pieces, unknowns, word);
    }
    let named = unknowns[..most].iter().map(|&unknown| name(pieces, unknown));
    list(named.chain([format!("{} others", unknowns.len() - most)]), word)
}

/// "1, 2 or 5", and "1 to 6" for a long run.
pub fn values(pieces: &Pieces, unknown: usize, mask: Mask, word: &str) -> String {
    let (values, show) = (fact::values(pieces, unknown, mask), |value: &i64| self::value(pieces, unknown, *value));
    let goes_on = |a: &i64, b: &i64| a + 1 == *b && show(b) != BLANK;
    let runs = values.chunk_by(goes_on).flat_map(|run| match run {
        [first, _, _, .., last] if show(first) == first.to_string() => vec![format!("{first} to {last}")],
        _ => run.iter().map(show).collect(),
    });
    list(runs, word)
}

const BLANK: &str = "blank";

/// One value of an unknown, which for a cell's digit may be a letter or a blank.
pub fn value(pieces: &Pieces, unknown: usize, value: i64) -> String {
    match fact::kind(pieces, unknown) {
        LayerKind::Digits { .. } if value == pieces.program.grid.blank() => BLANK.into(),
        LayerKind::Digits { .. } => pieces.program.grid.symbol(value),
        _ => value.to_string(),
    }
}

/// An unknown's domain before and after a change.
pub type Narrowing = (usize, Mask, Mask);

/// What those of the changes say that are about tallies, as in "1 and 2 each occur 0 or 6 times in the grid".
fn tallies(pieces: &Pieces, changes: &[Narrowing]) -> Vec<String> {
    let of_tally = |tally: &ninefold_lang::Tally| {
        let mut alike = IndexMap::<(bool, Mask), Mask>::new();
        for &(unknown, before, after) in changes {
            let key = (after == 0, if after == 0 { before } else { after });
            let bit = tally.counts.iter().position(|count| count.0 == unknown);
            bit.into_iter().for_each(|bit| *alike.entry(key).or_default() |= 1 << bit);
        }
        let clause = |((is_lost, times), digits): ((bool, Mask), Mask)| {
            // That it is not absent is that it occurs.
            let verb = match (is_lost != (times == 1), digits.is_power_of_two()) {
                (true, true) => "does not occur",
                (true, false) => "do not occur",
                (false, true) => "occurs",
                (false, false) => "each occur",
            };
            let times = match times {
                0b1 => String::new(),
                0b10 => " once".into(),
                _ => format!(" {} times", values(pieces, tally.counts[0].0, times, "or")),
            };
            format!("{} {verb}{times}", values(pieces, tally.cells[0], digits, "and"))
        };
        let clauses = Vec::from_iter(alike.into_iter().map(clause));
        (!clauses.is_empty()).then(|| format!("in {}, {}", tally.name, clauses.join("; ")))
    };
    pieces.tallies.iter().filter_map(of_tally).collect()
}

/// What the changes say, as in "r1c1 and r1c2 are shaded, and r2c1 is 5".
pub fn changes(pieces: &Pieces, changes: &[Narrowing]) -> String {
    /// Changes share a clause if they have these alike: the layer, whether they are about edges, whether they are
    /// told by what is lost, and the values named.
    type Key = (usize, bool, bool, Mask);
    let mut groups = IndexMap::<Key, Vec<usize>>::new();
    for &(unknown, before, after) in changes.iter().filter(|change| !pieces.is_tally(change.0)) {
        let (about, lost) = (&pieces.unknowns[unknown], before & !after);
        let by_loss = after == 0 || !after.is_power_of_two() && lost.count_ones() < after.count_ones();
        let lost = lost & fact::full_domain(pieces, unknown);
        let key = (about.layer, matches!(about.place, Place::Edge(..)), by_loss, if by_loss { lost } else { after });
        groups.entry(key).or_default().push(unknown);
    }
    let clause = |(&(_, _, by_loss, mask), unknowns): (&Key, &Vec<usize>)| {
        let (subject, is) = (names(pieces, unknowns, "and"), if unknowns.len() == 1 { "is" } else { "are" });
        let values = values(pieces, unknowns[0], mask, "or");
        match fact::is_number(pieces, unknowns[0]) {
            true if by_loss => format!("{subject} {is} not {values}"),
            true => format!("{subject} {is} {values}"),
            false => flags(pieces, unknowns, (mask == YES) != by_loss),
        }
    };
    let clauses: Vec<String> = groups.iter().map(clause).chain(tallies(pieces, changes)).collect();
    if clauses.len() > 1 && clauses.iter().any(|clause| clause.contains(", ") || clause.contains(" and ")) {
        clauses.join("; ")
    } else {
        list(clauses, "and")
    }
}

/// That an unknown takes one of these bits, in the form "r1c1 is …" wherever there is one.
pub fn state(pieces: &Pieces, unknown: usize, mask: Mask) -> String {
    let (full, about, subject) = (fact::full_domain(pieces, unknown), &pieces.unknowns[unknown], name(pieces, unknown));
    let (mask, not) = (mask & full, if mask & YES == 0 { "not " } else { "" });
    let with_parity =
        |odd: i64| (0..).zip(about.values.iter()).map(|(bit, value)| Mask::from(value & 1 == odd) << bit).sum::<Mask>();
    let said = match (fact::kind(pieces, unknown), about.place) {
        _ if fact::is_number(pieces, unknown) => match mask {
            0 => "none of its values".into(),
            _ if mask.count_ones() > 2 && mask == with_parity(1) => "odd".into(),
            _ if mask.count_ones() > 2 && mask == with_parity(0) => "even".into(),
            _ if (full & !mask).is_power_of_two() && mask.count_ones() > 2 => {
                format!("not {}", values(pieces, unknown, full & !mask, "or"))
            }
            _ => values(pieces, unknown, mask, "or"),
        },
        (LayerKind::Path { .. } | LayerKind::Loop { .. }, Place::Cell(_)) => {
            format!("{not}on {}", layer(pieces, about.layer))
        }
        (LayerKind::Path { .. } | LayerKind::Loop { .. }, _) => format!("{not}part of {}", layer(pieces, about.layer)),
        (LayerKind::Regions { .. }, _) => if mask == YES { "within one region" } else { "across a border" }.into(),
        _ => return flags(pieces, &[unknown], mask == YES),
    };
    format!("{subject} is {said}")
}

/// A further sentence for what follows, if anything does.
pub fn so(pieces: &Pieces, follows: &[Narrowing]) -> String {
    if follows.is_empty() { String::new() } else { format!(" So {}.", changes(pieces, follows)) }
}

/// That these unknowns, which are all of cells or all of edges of one layer, are yes or are no.
fn flags(pieces: &Pieces, unknowns: &[usize], yes: bool) -> String {
    let about = &pieces.unknowns[unknowns[0]];
    let (layer, subject) = (&pieces.layers[about.layer], names(pieces, unknowns, "and"));
    let (name, is) = (&self::layer(pieces, about.layer), if unknowns.len() == 1 { "is" } else { "are" });
    let (word, not) = (&name["the ".len()..], if yes { "" } else { "not " });
    match (&layer.kind, about.place, yes) {
        (LayerKind::Shading, ..) if word.starts_with("shad") => {
            format!("{subject} {is} {}shaded", if yes { "" } else { "un" })
        }
        (LayerKind::Shading, ..) if word.ends_with("ed") && !word.contains(" of ") => {
            format!("{subject} {is} {not}{word}")
        }
        (LayerKind::Shading, ..) if word.ends_with('s') => format!("{subject} {is} {not}among {name}"),
        (LayerKind::Shading, ..) => format!("{subject} {is} {not}in {name}"),
        (LayerKind::Chosen { pick, .. }, ..) => match (pick, yes) {
            (Pick::One, true) => format!("{name} is {subject}"),
            (Pick::One, false) => format!("{name} is not {}", some_names(pieces, unknowns, "or")),
            (Pick::Walls, true) if word.starts_with("wall") => format!("there is a wall on {subject}"),
            (Pick::Walls, false) if word.starts_with("wall") => {
                format!("there is no wall on {}", names(pieces, unknowns, "or"))
            }
            (_, true) => format!("{subject} {is} among {name}"),
            (_, false) => format!("{} {is} not among {name}", some_names(pieces, unknowns, "and")),
        },
        (LayerKind::Regions { .. }, _, true) => format!("a region joins {}", runs(pieces, unknowns)),
        (LayerKind::Regions { .. }, _, false) => format!("a border parts {subject}"),
        (_, Place::Edge(..), true) => format!("{name} runs {}", runs(pieces, unknowns)),
        (_, Place::Edge(..), false) => format!("{name} does not run {}", names(pieces, unknowns, "or")),
        (_, _, true) => format!("{name} visits {subject}"),
        (_, _, false) => format!("{name} avoids {subject}"),
    }
}

/// Edges strung together, as in "r1c1–r1c2–r2c2 and r5c5–r5c6".
fn runs(pieces: &Pieces, edges: &[usize]) -> String {
    let mut left: Vec<Vec<Cell>> = edges.iter().map(|&edge| pieces.unknowns[edge].place.cells().collect()).collect();
    let mut runs = Vec::new();
    while !left.is_empty() {
        let mut run = left.remove(0);
        for _ in 0..2 {
            run.reverse();
            while let Some(next) = left.iter().position(|edge| edge.contains(&run[run.len() - 1])) {
                let edge = left.remove(next);
                run.push(edge[usize::from(edge[0] == run[run.len() - 1])]);
            }
        }
        runs.push(run.iter().map(|&cell| pieces.program.grid.name(cell)).collect::<Vec<_>>().join("–"));
    }
    list(runs, "and")
}

/// What is wrong where one of the pieces does not hold. Many of one statement go by the first.
pub fn complaints(pieces: &Pieces, chosen: &[usize], complaint: impl Fn(&Pieces, usize) -> String) -> String {
    let mut statements = IndexMap::<_, Vec<usize>>::new();
    for &piece in chosen {
        statements.entry(pieces.list[piece].origin.map(|origin| origin.1)).or_default().push(piece);
    }
    let said = statements.values().flat_map(|alike| match alike.len() {
        1 | 2 => alike.iter().map(|&piece| complaint(pieces, piece)).collect(),
        many => vec![format!("{} (likewise in {} more places)", complaint(pieces, alike[0]), many - 1)],
    });
    let mut said: Vec<String> = said.collect();
    said.dedup();
    said.join(", or ")
}
