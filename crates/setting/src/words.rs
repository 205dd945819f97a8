//! Unknowns, values and complaints as English.

use crate::fact::{self, YES};
use indexmap::IndexMap;
use ninefold_engine::Mask;
use ninefold_lang::{LayerKind, Pick, Pieces, Place, describe};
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

/// "1 cell", "2 cells".
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

/// What to call an unknown that is a number, or where one is that is a yes or a no.
pub fn name(pieces: &Pieces, unknown: usize) -> String {
    let (grid, about) = (&pieces.program.grid, &pieces.unknowns[unknown]);
    let layer = &pieces.layers[about.layer];
    match (about.place, &layer.kind) {
        (Place::Cell(cell), LayerKind::Numbers(_)) => format!("{}[{}]", layer.name, grid.name(cell)),
        (Place::Cell(cell), _) => grid.name(cell),
        (Place::Edge(a, b), _) => format!("{}–{}", grid.name(a), grid.name(b)),
        (Place::Whole, _) => format!("`{}`", layer.name),
        (Place::Item(item), kind) => describe(grid, &kind.items()[item as usize]),
        (Place::Figure(cell, power), kind) => {
            let (LayerKind::Number(set) | LayerKind::Numbers(set)) = kind else { unreachable!("it has figures") };
            let whole = cell.map_or(format!("`{}`", layer.name), |cell| format!("{}[{}]", layer.name, grid.name(cell)));
            let whole = if set.bounds().0 < 0 { format!("({whole} + {})", -set.bounds().0) } else { whole };
            let unit = ["units", "tens", "hundreds", "thousands"].get(power as usize);
            format!("the {} figure of {whole}", unit.map_or(format!("{}s", 10_i64.pow(power)), |unit| unit.to_string()))
        }
    }
}

/// "r1c1, r1c2 and r1c3", with the given word for "and".
pub fn names(pieces: &Pieces, unknowns: &[usize], word: &str) -> String {
    list(unknowns.iter().map(|&unknown| name(pieces, unknown)), word)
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

/// What the changes say, as in "r1c1 and r1c2 are shaded, and r2c1 is 5".
pub fn changes(pieces: &Pieces, changes: &[Narrowing]) -> String {
    /// Changes share a clause if they have these alike: the layer, whether they are about edges, whether they are
    /// told by what is lost, and the values named.
    type Key = (usize, bool, bool, Mask);
    let mut groups = IndexMap::<Key, Vec<usize>>::new();
    for &(unknown, before, after) in changes {
        let (about, lost) = (&pieces.unknowns[unknown], before & !after);
        let by_loss = after == 0 || !after.is_power_of_two() && lost.count_ones() < after.count_ones();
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
    let clauses: Vec<String> = groups.iter().map(clause).collect();
    if clauses.len() > 1 && clauses.iter().any(|clause| clause.contains(", ") || clause.contains(" and ")) {
        clauses.join("; ")
    } else {
        list(clauses, "and")
    }
}

/// A further sentence for what follows, if anything does.
pub fn so(pieces: &Pieces, follows: &[Narrowing]) -> String {
    if follows.is_empty() { String::new() } else { format!(" So {}.", changes(pieces, follows)) }
}

/// That these unknowns, which are all of cells or all of edges of one layer, are yes or are no.
fn flags(pieces: &Pieces, unknowns: &[usize], yes: bool) -> String {
    let about = &pieces.unknowns[unknowns[0]];
    let (layer, subject) = (&pieces.layers[about.layer], names(pieces, unknowns, "and"));
    let (name, is) = (&layer.name, if unknowns.len() == 1 { "is" } else { "are" });
    match (&layer.kind, about.place, yes) {
        (LayerKind::Shading, _, true) if name.starts_with("shad") => format!("{subject} {is} shaded"),
        (LayerKind::Shading, _, false) if name.starts_with("shad") => format!("{subject} {is} unshaded"),
        (LayerKind::Shading, _, true) => format!("{subject} {is} in `{name}`"),
        (LayerKind::Shading, _, false) => format!("{subject} {is} not in `{name}`"),
        (LayerKind::Chosen { pick, .. }, ..) => match (pick, yes) {
            (Pick::One, true) => format!("`{name}` is {subject}"),
            (Pick::One, false) => format!("`{name}` is not {}", some_names(pieces, unknowns, "or")),
            (Pick::Walls, true) if name.starts_with("wall") => format!("there is a wall on {subject}"),
            (Pick::Walls, false) if name.starts_with("wall") => {
                format!("there is no wall on {}", names(pieces, unknowns, "or"))
            }
            (_, true) => format!("{subject} {is} among `{name}`"),
            (_, false) => format!("{} {is} not among `{name}`", some_names(pieces, unknowns, "and")),
        },
        (LayerKind::Regions { .. }, _, true) => format!("a region joins {}", runs(pieces, unknowns)),
        (LayerKind::Regions { .. }, _, false) => format!("a border parts {subject}"),
        (_, Place::Edge(..), true) => format!("the {name} runs {}", runs(pieces, unknowns)),
        (_, Place::Edge(..), false) => format!("the {name} does not run {}", names(pieces, unknowns, "or")),
        (_, _, true) => format!("the {name} visits {subject}"),
        (_, _, false) => format!("the {name} avoids {subject}"),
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

/// What is wrong where a piece does not hold. A lone letter for a wrong number is put into words.
pub fn complaint(pieces: &Pieces, piece: usize) -> String {
    // A list that is not known yet is needless after a plural, as in "the sources … share a flux".
    let text = pieces.list[piece].complaint.replace("s … ", "s ");
    let letters = text.split(|c: char| !c.is_alphanumeric()).filter(|word| matches!(*word, "x" | "y")).count();
    match text.strip_suffix(" x") {
        Some(start) if letters == 1 => format!("{start} something else"),
        _ if letters == 1 => text.replace(" x, not ", " something other than "),
        _ => text,
    }
}

/// What is wrong where one of the pieces does not hold. Many of one statement go by the first.
pub fn complaints(pieces: &Pieces, chosen: &[usize]) -> String {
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
