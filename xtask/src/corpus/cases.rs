//! What a corpus holds, and what is expected of it.

use crate::table::{self, read_text};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

/// Lines of a classic list that one process takes: enough to hide its start, and few enough to share out.
const LINES_AT_ONCE: usize = 250;

/// The right answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// One solution, with these digits where they are known.
    Unique(Option<Vec<i64>>),
    /// Exactly this many, which is not 1.
    Count(u64),
    Several,
    /// Several by the constraints that it states. Rules inferred from its text may leave just these digits.
    Told(Vec<i64>),
    /// Nobody knows, but the puzzle must be read.
    Anything,
    /// These digits, which the file holds, obey all rules that can be read.
    Saved(Vec<i64>),
    /// The puzzle is miswritten.
    Error,
}

impl Expected {
    fn new(solutions: &str, solution: Option<Vec<i64>>) -> Result<Self> {
        Ok(match solutions {
            "1" => Self::Unique(solution),
            "2+" => Self::Several,
            "?" => Self::Anything,
            "error" => Self::Error,
            count => Self::Count(count.parse().with_context(|| format!("`{count}` is no number of solutions"))?),
        })
    }

    /// The limit under which `count` tells whether it holds, unless `solve` is the command for it.
    pub fn count_limit(&self) -> Option<u64> {
        match self {
            Self::Count(count @ 1..) => Some(count + 1),
            Self::Several | Self::Anything => Some(2),
            _ => None,
        }
    }
}

pub enum Source {
    File(PathBuf),
    Text(String),
}

impl Source {
    /// The corpus was written for Ninefold 0.1, so a file that must now say `find shared` gets that upgrade step.
    pub fn of_file(path: PathBuf) -> Result<Self> {
        let asks = |error: ninefold::Error| error.to_string().contains("`find shared ");
        if path.extension().is_some_and(|it| it == "nine") && ninefold::Puzzle::open(&path).is_err_and(asks) {
            return Ok(Self::Text(ninefold_syntax::share_numbers(&table::read_text(&path)?)));
        }
        Ok(Self::File(path))
    }
}

/// One run of the program. All its puzzles are for `solve`, or all for `count`.
pub struct Case {
    pub source: Source,
    pub digits_only: bool,
    /// The name and the answer of each puzzle in the source.
    pub puzzles: Vec<(String, Expected)>,
}

fn location(corpus: &Path, folder: &str) -> PathBuf {
    corpus.join(if folder == "vectors" { "../formats/iss.md" } else { folder })
}

pub fn exist(corpus: &Path, folder: &str) -> bool {
    location(corpus, folder).exists()
}

pub fn read(corpus: &Path, folder: &str) -> Result<Vec<Case>> {
    let path = location(corpus, folder);
    let cases = match folder {
        "vectors" => vectors(&read_text(&path)?)?,
        "sudokupad" => super::drawn::cases(&path)?,
        "classic" => classics(&path)?,
        _ => tabled(corpus, folder)?,
    };
    ensure!(!cases.is_empty(), "found no puzzle in {}", path.display());
    Ok(cases)
}

fn tabled(corpus: &Path, folder: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for row in table::read(&corpus.join(folder))? {
        let name = format!("{folder}/{}", row.file);
        let expected = match row.solution {
            Some(digits) if folder == "sudokumaker" => Expected::Saved(digits),
            Some(digits) if folder == "fpuzzles" && row.solutions == "2+" => Expected::Told(digits),
            solution => Expected::new(&row.solutions, solution).with_context(|| name.clone())?,
        };
        let source = Source::of_file(corpus.join(&name))?;
        let puzzles = vec![(name, expected)];
        cases.push(Case { source, digits_only: matches!(folder, "flagship" | "invented"), puzzles });
    }
    let notations = format!("{folder}/notations");
    if corpus.join(&notations).is_dir() {
        cases.extend(tabled(corpus, &notations)?);
    }
    Ok(cases)
}

/// Each line is `puzzle:count`, then `:solution` if the count is 1. The program gets the lines as they stand.
fn classics(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in table::files(folder, "txt")? {
        let text = read_text(&path)?;
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let name = format!("classic/{}:{number}", path.file_name().unwrap_or_default().display());
            let mut fields = line.split(':').skip(1);
            let (count, solution) = (fields.next().unwrap_or(""), fields.next().unwrap_or(""));
            let expected = table::grid(solution).and_then(|solution| Expected::new(count, solution));
            lines.push((line, (name.clone(), expected.context(name)?)));
        }
        let (counted, solved): (Vec<_>, _) = lines.into_iter().partition(|(_, (_, to))| to.count_limit().is_some());
        for chunk in solved.chunks(LINES_AT_ONCE).chain(counted.chunks(LINES_AT_ONCE)) {
            let (lines, puzzles): (Vec<_>, _) = chunk.iter().cloned().unzip();
            cases.push(Case { source: Source::Text(lines.join("\n")), digits_only: false, puzzles });
        }
    }
    Ok(cases)
}

/// The code blocks of sections 9 and 10. A line ends with the right count and the puzzle.
fn vectors(page: &str) -> Result<Vec<Case>> {
    let sections = page.split("\n## ").filter(|section| section.starts_with("9. ") || section.starts_with("10. "));
    let blocks = sections.flat_map(|section| section.split("```").skip(1).step_by(2));
    let mut cases = Vec::new();
    for line in blocks.flat_map(str::lines) {
        let [.., count, puzzle] = line.split_whitespace().collect::<Vec<_>>()[..] else { continue };
        let text = puzzle.strip_prefix("4:").map_or(puzzle.to_owned(), |rest| format!(".Shape~4x4{rest}"));
        let puzzles = vec![(format!("vector {text}"), Expected::new(count, None)?)];
        cases.push(Case { source: Source::Text(text), digits_only: false, puzzles });
    }
    Ok(cases)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_take_the_count_beside_the_puzzle() {
        let page = "\n## 8. Other\n```\n5 .No\n```\n## 9. Vectors\nA 7 b\n```text\n288 4:\nerror 4:.X\n```\n\
                    ## 10. Departures\n```text\n0 12 .Y\n```\n";
        let found: Vec<_> = vectors(page).unwrap().into_iter().flat_map(|case| case.puzzles).collect();
        let expected = [
            ("vector .Shape~4x4".to_owned(), Expected::Count(288)),
            ("vector .Shape~4x4.X".to_owned(), Expected::Error),
            ("vector .Y".to_owned(), Expected::Count(12)),
        ];
        assert_eq!(found, expected);
    }
}
