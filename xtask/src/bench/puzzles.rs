//! The puzzles to time, and the family of each.

use crate::table::{self, Row};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// The list of classic grids, which is also their family. It has a target of its own.
pub const CLASSICS: &str = "hardest-1106";

/// A puzzle belongs to the first family that has one of its ISS constraint types.
const FAMILIES: [(&str, &str); 9] = [
    ("unknown regions", "ChaosConstruction"),
    ("connected cells", "ConnectedValues"),
    ("automata", "NFA Regex"),
    ("either-or, extra cells", "Or Var"),
    ("outside clues", "Sandwich Lunchbox XSum Skyscraper HiddenSkyscraper NumberedRoom FullRank"),
    ("counting, indexing", "CountingCircles CountDistinct LookAndSay Indexing ValueIndexing Doppelganger Quad"),
    ("sums", "Cage Sum LittleKiller Arrow DoubleArrow PillArrow RegionSumLine SumLine EqualSum Zipper RellikCage"),
    (
        "lines, pairs",
        "Thermo Whisper Renban Between Lockout Palindrome Modular Entropic WhiteDot BlackDot X V GreaterThan Pair \
         PairX Binary BinaryX AntiConsecutive",
    ),
    ("jigsaws", "Jigsaw"),
];
const NO_FAMILY: &str = "houses, other";

pub struct Entry {
    /// Its folder and file, such as `iss/killer.iss`.
    pub name: String,
    pub path: PathBuf,
    pub family: &'static str,
    pub expected: Row,
}

impl Entry {
    /// Whether the verdict fits the number of solutions that the corpus lists.
    pub fn allows(&self, verdict: &str) -> bool {
        match (self.expected.solutions.as_str(), verdict) {
            ("?", _) | (_, "unknown") => true,
            ("0", verdict) => verdict == "none",
            ("1", verdict) => verdict == "unique",
            (_, verdict) => verdict == "multiple",
        }
    }
}

/// `iss/`, `index/` and the classics. Each classic is written to a file under `scratch`, since the peer reads files.
pub fn read(corpus: &Path, scratch: &Path) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for folder in ["iss", "index"] {
        for expected in table::read(&corpus.join(folder))? {
            let name = format!("{folder}/{}", expected.file);
            entries.push(Entry { path: corpus.join(&name), name, family: family(&expected), expected });
        }
    }
    std::fs::create_dir_all(scratch.join(CLASSICS)).with_context(|| format!("cannot create {}", scratch.display()))?;
    for (number, line) in (1..).zip(table::read_text(&corpus.join(format!("classic/{CLASSICS}.txt")))?.lines()) {
        let name = format!("{CLASSICS}/{number}.txt");
        let mut fields = line.split(':');
        let [grid, solutions, solution] = [(); 3].map(|()| fields.next().unwrap_or(""));
        let path = scratch.join(&name);
        std::fs::write(&path, grid).with_context(|| format!("cannot write {}", path.display()))?;
        let expected = Row { solutions: solutions.into(), solution: table::grid(solution)?, ..Row::default() };
        entries.push(Entry { name, path, family: CLASSICS, expected });
    }
    Ok(entries)
}

fn family(row: &Row) -> &'static str {
    let has = |kind: &str| row.constraint_types.iter().any(|own| own == kind);
    FAMILIES.iter().find(|(_, kinds)| kinds.split(' ').any(has)).map_or(NO_FAMILY, |family| family.0)
}

/// The families of `iss/` and `index/`.
pub fn variant_families() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().map(|family| family.0).chain([NO_FAMILY])
}
