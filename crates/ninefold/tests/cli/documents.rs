//! The examples, the rule library's examples, and the puzzles in the manual.

use crate::support::root;
use ninefold::{Error, Options, Puzzle, Rule, Verdict};
use std::path::{Path, PathBuf};
use std::time::Duration;

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if path.extension().is_some_and(|other| other == extension) {
            found.push(path);
        }
    }
    found.sort();
    found
}

/// Why the puzzle is not unique on all layers and free of warnings.
fn fault(puzzle: Result<Puzzle, Error>) -> Option<String> {
    // The time-out only turns a hang into a failure.
    let options = Options::new().timeout(Duration::from_secs(120));
    match puzzle.and_then(|puzzle| Ok((puzzle.solve(&options)?.verdict(), puzzle))) {
        Ok((Verdict::Unique, puzzle)) => puzzle.warnings().first().map(|warning| format!("warning: {warning}")),
        Ok((verdict, _)) => Some(verdict.to_string()),
        Err(error) => Some(error.to_string()),
    }
}

#[track_caller]
fn assert_all_unique(folder: &str) {
    let mut puzzles = files(&root().join(folder), "nine");
    puzzles.retain(|path| !path.starts_with(root().join("examples/templates")));
    assert!(!puzzles.is_empty());
    let fault = |path: &PathBuf| Some(format!("{}: {}", path.file_name()?.display(), fault(Puzzle::open(path))?));
    let faults: Vec<_> = puzzles.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_example_is_unique() {
    assert_all_unique("examples");
}

#[test]
fn every_example_of_the_library_is_unique() {
    assert_all_unique("rules/examples");
}

#[test]
fn every_library_rule_has_wording_and_an_example_that_calls_it() {
    let rules = Rule::all();
    let calls = |rule: &Rule| rule.example().is_some_and(|example| example.contains(&format!("{}(", rule.name())));
    let lacking = rules.iter().filter(|rule| rule.wording().is_empty() || !calls(rule));
    assert_eq!(lacking.map(Rule::name).collect::<Vec<_>>(), [""; 0]);
    assert!(!rules.is_empty());
}

/// A block marked `nine` must compile, and one marked `nine unique` must be unique too. One marked `nine template`
/// must give a puzzle.
#[test]
fn every_puzzle_in_the_manual_works() {
    let (mut blocks, mut faults) = (0, Vec::new());
    for page in files(&root().join("docs"), "md").into_iter().chain([root().join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap_or_else(|error| panic!("{}: {error}", page.display()));
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let Some(mark) = line.trim().strip_prefix("```nine") else { continue };
            let block = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
            let block = block.collect::<Vec<_>>().join("\n");
            let puzzle = Puzzle::parse(&block);
            let fault = match mark.trim() {
                "" => puzzle.err().map(|error| error.to_string()),
                "unique" => fault(puzzle),
                "template" => crate::generating::fault(&block),
                other => Some(format!("the mark `{other}` means nothing")),
            };
            faults.extend(fault.map(|fault| format!("{}:{number}: {fault}", page.file_name().unwrap().display())));
            blocks += 1;
        }
    }
    assert!(blocks > 0 && faults.is_empty(), "{}", faults.join("\n"));
}
